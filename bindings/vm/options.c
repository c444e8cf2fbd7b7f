#include "vm/options.h"

#include "core/nearest.h"
#include "core/text.h"
#include "vm/tables.h"
#include "vm/vm.h"

#include <math.h>
#include <stdio.h>

enum { LONGEST_NAME = 64 };

// Copies an option's name without its "?".
static void plain_name(const ApiOption *option, char name[LONGEST_NAME]) {
    snprintf(name, LONGEST_NAME, "%.*s", (int)strcspn(option->name, "?"), option->name);
}

// Pushes a table of the description's names, whose array part lists the required ones. The registry
// gets it only once it is whole.
static void push_known_names(lua_State *L, const ApiOptions *description) {
    lua_newtable(L);
    vm_disown(L);
    lua_Integer required = 0;
    for (const ApiOption *option = description->options; option->name; option++) {
        char name[LONGEST_NAME];
        plain_name(option, name);
        lua_pushboolean(L, true);
        lua_setfield(L, -2, name);
        if (strchr(option->name, '?')) continue;
        lua_pushstring(L, name);
        lua_rawseti(L, -2, ++required);
    }
    lua_pushvalue(L, -1);
    lua_rawsetp(L, LUA_REGISTRYINDEX, description);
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
_Noreturn static void refuse_unknown(lua_State *L, int index, const ApiOptions *description) {
    api_store(L, description);
    int names = lua_gettop(L);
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

Options options_open(lua_State *L, int index, const ApiOptions *description) {
    Options options = {L, lua_isnoneornil(L, index) ? 0 : lua_absindex(L, index), UINT64_MAX};
    if (options.index && !lua_istable(L, index)) api_bad_argument(L, index, "a table of options");
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    const TableHead *names = table_in_registry(L, description);
    if (!names) {
        push_known_names(L, description);
        names = stack_slot(L, -1)->pointer;
        lua_pop(L, 1);
    }
    StackSlot key;
    const TableHead *given = options.index ? stack_slot(L, options.index)->pointer : NULL;
    for (unsigned cursor = 0; given && table_next_key(given, &cursor, &key);) {
        if ((key.tag & 15) != LUA_TSTRING || !table_get(names, &key))
            refuse_unknown(L, options.index, description);
        options.absent &= ~option_bit(table_key_text(&key));
    }
    const StackSlot *required;
    for (key = (StackSlot){.integer = 1, .tag = SLOT_INTEGER}; (required = table_get(names, &key));
         key.integer++)
        if (!given || !table_get(given, required))
            api_fail(L, "option '%s' is required", table_key_text(required));
    return options;
}

bool option_find(lua_State *L, int table, const char *name) {
    const StackSlot *value = table_get_named(L, stack_slot(L, table)->pointer, name);
    if (value) stack_push(L, value);
    return value;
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

double option_pop_number(Options options, const char *name) {
    double number = lua_tonumber(options.L, -1);
    if (lua_type(options.L, -1) != LUA_TNUMBER || !isfinite((float)number))
        option_bad(options, name, "a finite number");
    lua_pop(options.L, 1);
    return number;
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

lua_Integer option_pop_integer(Options options, const char *name, lua_Integer low,
                               lua_Integer high) {
    lua_Integer value = 0;
    if (!api_to_integer(options.L, -1, low, high, &value))
        refuse_under(options, name, api_push_integer_range(options.L, low, high));
    lua_pop(options.L, 1);
    return value;
}

bool option_pop_flag(Options options, const char *name) {
    if (!lua_isboolean(options.L, -1)) option_bad(options, name, "true or false");
    bool flag = lua_toboolean(options.L, -1);
    lua_pop(options.L, 1);
    return flag;
}

const char *option_pop_name(Options options, const char *name) {
    const char *text = api_to_name(options.L, -1); // The table keeps it alive.
    if (!text) {
        bool is_string = lua_type(options.L, -1) == LUA_TSTRING;
        option_bad(options, name, is_string ? "a string with no NUL byte" : "a string");
    }
    lua_pop(options.L, 1);
    return text;
}

int option_pop_choice(Options options, const char *name, const char *const *names) {
    const char *text = option_pop_name(options, name);
    int choice = text_index(names, text);
    if (choice >= 0) return choice;
    Error err;
    error_set(&err, "option '%s' cannot be '%.100s'", name, text);
    nearest_suggest_from(names, text, &err);
    api_raise(options.L, &err);
}

size_t option_pop_floats(Options options, const char *name, float *out, size_t fewest,
                         size_t most) {
    lua_State *L = options.L;
    size_t count = lua_istable(L, -1) ? lua_rawlen(L, -1) : 0;
    if (!lua_istable(L, -1) || count < fewest || count > most) {
        const char *form = fewest == most ? "a list of %d numbers" : "a list of %d to %d numbers";
        refuse_under(options, name, lua_pushfstring(L, form, (int)fewest, (int)most));
    }
    api_read_floats(L, lua_gettop(L), name, out, count);
    lua_pop(L, 1);
    return count;
}

Handle option_pop_view(Options options, const char *name, const ApiType *type) {
    if (!view_test(options.L, -1, type))
        refuse_under(options, name, lua_pushfstring(options.L, "a %s", type->name));
    Handle handle = view_check(options.L, -1, type);
    lua_pop(options.L, 1);
    return handle;
}
