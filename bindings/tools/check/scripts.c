// The check of scripts: their syntax, the API that they name, and what they require.
#include "tools/check/checker.h"

#include "core/nearest.h"
#include "core/text.h"
#include "sandbox/sandbox.h"
#include "vm/description.h"

#include <lualib.h>
#include <stdio.h>

static bool compiles(lua_State *L, const char *file, Bytes source, Error *err) {
    // Lua shortens a long name, so the chunk has none, and its messages start with ":line:".
    bool ok = luaL_loadbufferx(L, (const char *)source.data, source.size, "=", "t") == LUA_OK;
    const char *why = ok ? NULL : lua_tostring(L, -1);
    if (why) error_set(err, "%s%s%s", file, why[0] == ':' ? "" : ": ", why);
    lua_pop(L, 1);
    return ok;
}

static void read_script(Checker *checker, const char *name) {
    CheckReport *report = checker->report;
    const char *file = arena_text(&report->storage, name);
    Buffer bytes = {0}, source = {0};
    Error err;
    report->scripts++;
    if (paks_read(checker->paks, name, &bytes, &err) &&
        script_decode(buffer_bytes(&bytes), &source, &err) &&
        compiles(checker->L, name, buffer_bytes(&source), &err))
        report->failed |= !file || !uses_find(checker->L, file, buffer_bytes(&source),
                                              &report->storage, &checker->uses);
    else
        checker_fault(checker, name, 1, &err);
    buffer_free(&bytes);
    buffer_free(&source);
}

void checker_read_scripts(Checker *checker) {
    ARRAY_EACH (const char *, name, &checker->files.names)
        if (text_has_extension(*name, ".lua") && checker_note(checker, &checker->visited, *name))
            read_script(checker, *name);
}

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

static int check_api(lua_State *L) {
    Checker *checker = lua_touserdata(L, 1);
    luaL_openlibs(L);
    description_push(L);
    ARRAY_EACH (const Use, use, &checker->uses) {
        Error err;
        if (use->module[0] != '(' && !use->excused && !is_in_api(L, use, &err))
            checker_fault(checker, use->file, use->line, &err);
        lua_settop(L, 2);
    }
    return 0;
}

bool checker_check_api(Checker *checker, Error *err) {
    lua_State *L = checker->L;
    lua_pushcfunction(L, check_api);
    lua_pushlightuserdata(L, checker);
    return lua_pcall(L, 1, 0, 0) == LUA_OK || error_set(err, "%s", lua_tostring(L, -1));
}

// Gives the script's name in `found`, which is "" if there is none.
static void check_require(Checker *checker, const Use *use, char found[PAK_PATH_MAX]) {
    static const char *const built_in[] = {"_G",      "coroutine", "debug", "io",   "math", "os",
                                           "package", "string",    "table", "utf8", NULL};
    const char *module = use->texts[0];
    *found = 0;
    if (text_index(built_in, module) >= 0) return;
    char stem[PAK_PATH_MAX], name[PAK_PATH_MAX + 16];
    snprintf(stem, sizeof stem, "%s", module + (text_starts_with(module, "./") ? 2 : 0));
    for (char *c = stem; (c = strpbrk(c, ".\\"));) *c = '/';
    static const char *const endings[] = {"/init.lua", ".lua"};
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        snprintf(name, sizeof name, "%s%s", stem, endings[i]);
        if (paks_has_either_case(checker->paks, name)
                ? pak_path_normalize(name, found, &(Error){0})
                : checker_find_elsewhere(checker, name, found))
            return;
    }
    *found = 0;
    Error why;
    paks_explain_missing(checker->paks, name, &why);
    error_prefix(&why, "module '%s' not found", module);
    checker_report_missing(checker, use, name, &why);
}

// A script that never names `ghost` may be a tool or a library for plain Lua, which finds its
// modules in ways of its own. Once the game requires it, what it requires outside any block counts.
void checker_check_requires(Checker *checker) {
    NameMap game_scripts = {0};
    checker_note(checker, &game_scripts, paks_main_script(checker->paks));
    ARRAY_EACH (const Use, use, &checker->uses)
        if (use->module[0] != '(') checker_note(checker, &game_scripts, use->file);
    bool own_search = false;
    ARRAY_EACH (const Use, use, &checker->uses)
        own_search |= !strcmp(use->module, USE_PACKAGE) && checker_noted(&game_scripts, use->file);
    NameMap required = {0};
    for (bool grew = !own_search; grew;) {
        grew = false;
        ARRAY_EACH (const Use, use, &checker->uses) {
            bool counts = checker_noted(&game_scripts, use->file) ||
                          (!use->nested && checker_noted(&required, use->file));
            if (!counts || strcmp(use->module, USE_REQUIRE) != 0 || !use->texts[0]) continue;
            char found[PAK_PATH_MAX];
            check_require(checker, use, found);
            if (*found && !use->excused && !checker->report->failed)
                grew |= checker_note(checker, &required, found);
        }
    }
    name_map_free(&required);
    name_map_free(&game_scripts);
}
