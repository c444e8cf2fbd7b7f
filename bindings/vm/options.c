// Reading a constructor's table of options.
#include "core/nearest.h"
#include "core/text.h"
#include "vm/vm.h"

#include <math.h>
#include <stdio.h>

enum { LONGEST_NAME = 64 };

// Copies an option's name without its "?".
static void plain_name(const ApiOption *option, char name[LONGEST_NAME]) {
    snprintf(name, LONGEST_NAME, "%.*s", (int)strcspn(option->name, "?"), option->name);
}

// Pushes a table of the description's names, whose array part lists the required ones.
static void push_known_names(lua_State *L, const ApiOptions *description) {
    api_store(L, description);
    if (lua_rawgeti(L, -1, 0) == LUA_TNIL) {
        lua_Integer required = 0;
        for (const ApiOption *option = description->options; option->name; option++) {
            char name[LONGEST_NAME];
            plain_name(option, name);
            lua_pushboolean(L, true);
            lua_setfield(L, -3, name);
            if (strchr(option->name, '?')) continue;
            lua_pushstring(L, name);
            lua_rawseti(L, -3, ++required);
        }
        lua_pushboolean(L, true);
        lua_rawseti(L, -3, 0);
    }
    lua_pop(L, 1);
}

// Whether the key on top of the stack is in the table of names.
static bool is_known(lua_State *L, int names) {
    if (lua_type(L, -1) != LUA_TSTRING) return false;
    lua_pushvalue(L, -1);
    bool known = lua_rawget(L, names) != LUA_TNIL;
    lua_pop(L, 1);
    return known;
}

// Names the first unknown key in `pairs` order, so that the message is the same in every run.
_Noreturn static void refuse_unknown(lua_State *L, int index, int names,
                                     const ApiOptions *description) {
    api_sorted_keys(L, index);
    for (lua_Integer i = 1; lua_rawgeti(L, -1, i) != LUA_TNIL && is_known(L, names); i++)
        lua_pop(L, 1);
    if (lua_type(L, -1) != LUA_TSTRING)
        api_fail(L, "options have names, as in { name = value }; this table has the key %s",
                 vm_describe(L, -1));
    Nearest nearest = nearest_to(lua_tostring(L, -1));
    for (const ApiOption *option = description->options; option->name; option++) {
        char name[LONGEST_NAME];
        plain_name(option, name);
        nearest_offer(&nearest, name);
    }
    api_fail_nearest(L, &nearest, "unknown option '%.100s'", nearest.wanted);
}

static uint64_t bit_of(const char *name) {
    uint64_t hash = 0;
    for (int i = 0; i < 3 && name[i]; i++) hash = hash << 8 | (uint8_t)name[i];
    return (uint64_t)1 << (hash * 0x9E3779B97F4A7C15u >> 58);
}

Options options_open(lua_State *L, int index, const ApiOptions *description) {
    Options options = {L, lua_isnoneornil(L, index) ? 0 : lua_absindex(L, index), UINT64_MAX};
    if (options.index && !lua_istable(L, index)) api_bad_argument(L, index, "a table of options");
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    push_known_names(L, description);
    int names = lua_gettop(L);
    for (lua_pushnil(L); options.index && lua_next(L, options.index);) {
        lua_pop(L, 1);
        if (!is_known(L, names)) refuse_unknown(L, options.index, names, description);
        options.absent &= ~bit_of(lua_tostring(L, -1));
    }
    for (lua_Integer i = 1; lua_rawgeti(L, names, i) != LUA_TNIL; i++, lua_pop(L, 1))
        if (!option_given(options, lua_tostring(L, -1)))
            api_fail(L, "option '%s' is required", lua_tostring(L, -1));
    lua_settop(L, names - 1);
    return options;
}

bool option_push(Options options, const char *name) {
    if (!options.index || options.absent & bit_of(name)) return false;
    lua_pushstring(options.L, name);
    if (lua_rawget(options.L, options.index) != LUA_TNIL) return true;
    lua_pop(options.L, 1);
    return false;
}

bool option_given(Options options, const char *name) {
    if (!option_push(options, name)) return false;
    lua_pop(options.L, 1);
    return true;
}

void option_bad(Options options, const char *name, const char *expected) {
    api_fail(options.L, "option '%s' must be %s, got %s", name, expected,
             vm_describe(options.L, -1));
}

// As option_bad, when `expected` has just been pushed above the value.
_Noreturn static void refuse_under(Options options, const char *name, const char *expected) {
    lua_pushvalue(options.L, -2);
    option_bad(options, name, expected);
}

double option_number(Options options, const char *name, double fallback) {
    if (!option_push(options, name)) return fallback;
    double number = lua_tonumber(options.L, -1);
    if (lua_type(options.L, -1) != LUA_TNUMBER || !isfinite((float)number))
        option_bad(options, name, "a finite number");
    lua_pop(options.L, 1);
    return number;
}

float option_float(Options options, const char *name, float fallback) {
    return (float)option_number(options, name, fallback);
}

double option_amount(Options options, const char *name, double fallback) {
    double amount = option_number(options, name, fallback);
    if (amount < 0 && option_push(options, name)) option_bad(options, name, "0 or more");
    return amount;
}

float option_between(Options options, const char *name, float low, float high, float fallback) {
    float value = option_float(options, name, fallback);
    if (value >= low && value <= high) return value;
    api_fail(options.L, "option '%s' must be from %.7g to %.7g, got %g", name, low, high, value);
}

int option_table(Options options, const char *name, const char *expected) {
    if (!option_push(options, name)) return 0;
    if (!lua_istable(options.L, -1)) option_bad(options, name, expected);
    return lua_gettop(options.L);
}

lua_Integer option_integer(Options options, const char *name, lua_Integer low, lua_Integer high,
                           lua_Integer fallback) {
    if (!option_push(options, name)) return fallback;
    lua_Integer value = 0;
    if (!api_to_integer(options.L, -1, low, high, &value))
        refuse_under(options, name, api_push_integer_range(options.L, low, high));
    lua_pop(options.L, 1);
    return value;
}

bool option_flag(Options options, const char *name, bool fallback) {
    if (!option_push(options, name)) return fallback;
    if (!lua_isboolean(options.L, -1)) option_bad(options, name, "true or false");
    bool flag = lua_toboolean(options.L, -1);
    lua_pop(options.L, 1);
    return flag;
}

const char *option_name(Options options, const char *name, const char *fallback) {
    if (!option_push(options, name)) return fallback;
    const char *text = api_to_name(options.L, -1); // The table keeps it alive.
    if (!text) {
        bool is_string = lua_type(options.L, -1) == LUA_TSTRING;
        option_bad(options, name, is_string ? "a string with no NUL byte" : "a string");
    }
    lua_pop(options.L, 1);
    return text;
}

int option_choice(Options options, const char *name, const char *const *names, int fallback) {
    const char *text = option_name(options, name, NULL);
    if (!text) return fallback;
    int choice = text_index(names, text);
    if (choice >= 0) return choice;
    Error err;
    error_set(&err, "option '%s' cannot be '%.100s'", name, text);
    nearest_suggest_from(names, text, &err);
    api_raise(options.L, &err);
}

size_t option_floats(Options options, const char *name, float *out, size_t fewest, size_t most) {
    lua_State *L = options.L;
    if (!option_push(options, name)) return 0;
    size_t count = lua_istable(L, -1) ? lua_rawlen(L, -1) : 0;
    if (!lua_istable(L, -1) || count < fewest || count > most) {
        const char *form = fewest == most ? "a list of %d numbers" : "a list of %d to %d numbers";
        refuse_under(options, name, lua_pushfstring(L, form, (int)fewest, (int)most));
    }
    api_read_floats(L, lua_gettop(L), name, out, count);
    lua_pop(L, 1);
    return count;
}

Handle option_view(Options options, const char *name, const ApiType *type) {
    if (!option_push(options, name)) return (Handle){0};
    if (!view_test(options.L, -1, type))
        refuse_under(options, name, lua_pushfstring(options.L, "a %s", type->name));
    Handle handle = view_check(options.L, -1, type);
    lua_pop(options.L, 1);
    return handle;
}
