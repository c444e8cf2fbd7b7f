// The check of each use of `ghost` against the API's description.
#include "tools/check/checker.h"

#include "core/nearest.h"
#include "core/text.h"
#include "vm/api.h"
#include "vm/description.h"

#include <lualib.h>

enum { MODULES = 2 }; // Their place on the stack.

// Looks through the list on top of the stack, and pushes the item of that name if there is one.
static bool find_named(lua_State *L, const char *name, Nearest *nearest) {
    for (lua_Integer i = 1; lua_rawgeti(L, -1, i) == LUA_TTABLE; i++, lua_pop(L, 2)) {
        lua_getfield(L, -1, "name");
        const char *known = lua_tostring(L, -1);
        if (strcmp(known, name) == 0) {
            lua_pop(L, 1);
            return true;
        }
        nearest_offer(nearest, known);
    }
    lua_pop(L, 1);
    return false;
}

// The API's modules are on top of the stack, and more may be left above them.
static bool is_in_api(lua_State *L, const Use *use, Error *err) {
    Nearest nearest = nearest_to(use->module);
    if (!find_named(L, use->module, &nearest)) {
        error_set(err, "ghost has no field '%s'", use->module);
        return nearest_suggest(&nearest, err);
    }
    if (!use->member) return true;
    nearest = nearest_to(use->member);
    lua_getfield(L, -1, "functions");
    if (find_named(L, use->member, &nearest)) return true;
    lua_getfield(L, -2, "fields");
    if (find_named(L, use->member, &nearest)) return true;
    error_set(err, "ghost.%s has no field '%s'", use->module, use->member);
    return nearest_suggest(&nearest, err);
}

static const ApiOptions *options_named(Bytes type) {
    for (const ApiModule *const *module = api_modules; *module; module++)
        for (const ApiOptions *const *options = (*module)->options; options && *options; options++)
            if (text_equals(type, (*options)->name)) return *options;
    return NULL;
}

static void check_keys(Checker *checker, const Use *use, const Argument *table, const char *type) {
    Bytes name = {(const uint8_t *)type, strcspn(type, "?[")};
    const ApiOptions *options = strchr(type, '|') ? NULL : options_named(name);
    for (size_t i = 0; options && i < table->count; i++) {
        const Argument *item = &table->items[i];
        if (type[name.size] == '[') check_keys(checker, use, item, options->name);
        if (type[name.size] == '[' || !item->key) continue;
        Nearest nearest = nearest_to(item->key);
        const ApiOption *option = options->options;
        for (Error known; option->name; option++) {
            error_set(&known, "%.*s", (int)strcspn(option->name, "?"), option->name);
            if (strcmp(known.message, item->key) == 0) break;
            nearest_offer(&nearest, known.message);
        }
        if (option->name) {
            check_keys(checker, use, item, option->type);
            continue;
        }
        Error err;
        error_set(&err, "ghost.%s.%s has no option '%s'", use->module, use->member, item->key);
        nearest_suggest(&nearest, &err);
        checker_fault(checker, use->file, item->line, &err);
    }
}

// What the use names is on top of the stack.
static void check_arguments(Checker *checker, const Use *use) {
    static const char *const actions[] = {"action", "negative", "positive", NULL};
    lua_State *L = checker->L;
    if (!use->member || lua_getfield(L, -1, "params") != LUA_TTABLE) return;
    size_t most = lua_rawlen(L, -1), given = use->arguments.count;
    for (size_t i = 0; i < MIN(most, given); i++, lua_pop(L, 3)) {
        lua_rawgeti(L, -1, (lua_Integer)i + 1);
        lua_getfield(L, -1, "name");
        lua_getfield(L, -2, "type");
        if (strcmp(lua_tostring(L, -2), "...") == 0) return;
        if (text_index(actions, lua_tostring(L, -2)) >= 0)
            checker_check_action(checker, use, &use->arguments.items[i]);
        check_keys(checker, use, &use->arguments.items[i], lua_tostring(L, -1));
    }
    if (given <= most) return;
    Error err;
    error_set(&err, "ghost.%s.%s takes %zu argument%s, and is given %zu", use->module, use->member,
              most, most == 1 ? "" : "s", given);
    checker_warn(checker, use->file, use->line, &err);
}

static int check_api(lua_State *L) {
    Checker *checker = lua_touserdata(L, 1);
    luaL_openlibs(L);
    checker_check_globals(checker);
    checker_bind_actions(checker);
    description_push(L);
    ARRAY_EACH (const Use, use, &checker->found.uses) {
        Error err;
        if (use->module[0] == '(' || use->excused) continue;
        if (is_in_api(L, use, &err))
            check_arguments(checker, use);
        else
            checker_fault(checker, use->file, use->line, &err);
        lua_settop(L, MODULES);
    }
    return 0;
}

bool checker_check_api(Checker *checker, Error *err) {
    lua_State *L = checker->L;
    lua_pushcfunction(L, check_api);
    lua_pushlightuserdata(L, checker);
    return lua_pcall(L, 1, 0, 0) == LUA_OK || error_set(err, "%s", lua_tostring(L, -1));
}
