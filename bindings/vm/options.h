// Reading a constructor's table of options. Most options are left out of most calls, so that is
// found out inline. A name has at most 40 bytes.
#pragma once

#include "core/base.h"
#include "vm/stack.h"

struct ApiType;

typedef struct {
    const char *name; // "x?" is optional, "x" is required.
    const char *type, *summary;
} ApiOption;

// A plain table with known keys: the options of a constructor, or a result.
typedef struct {
    const char *name; // "ghost.BodyOptions"
    const char *summary;
    const ApiOption *options;
} ApiOptions;

typedef struct {
    lua_State *L;
    int index;       // 0: the table was left out.
    uint64_t absent; // The option_bit of each name that it cannot have.
} Options;

// Refuses an unknown key, offering the nearest, and a missing required one. Accepts nil.
Options options_open(lua_State *L, int index, const ApiOptions *description);
// "option '<name>' must be <expected>, got <the value on top of the stack>".
_Noreturn void option_bad(Options options, const char *name, const char *expected);
double option_amount(Options options, const char *name, double fallback); // 0 or more.
float option_between(Options options, const char *name, float low, float high, float fallback);
// Pushes a table and returns its index, or returns 0 if it is not given.
int option_table(Options options, const char *name, const char *expected);

// For the functions below. Each `pop` checks the value on top of the stack.
bool option_find(lua_State *L, int table, const char *name);
double option_pop_number(Options options, const char *name);
lua_Integer option_pop_integer(Options options, const char *name, lua_Integer low,
                               lua_Integer high);
bool option_pop_flag(Options options, const char *name);
const char *option_pop_name(Options options, const char *name);
int option_pop_choice(Options options, const char *name, const char *const *names);
size_t option_pop_floats(Options options, const char *name, float *out, size_t fewest, size_t most);
Handle option_pop_view(Options options, const char *name, const struct ApiType *type);

static inline uint64_t option_bit(const char *name) {
    uint64_t hash = (uint8_t)name[0];
    if (name[0] && name[1])
        hash |= (uint64_t)(uint8_t)name[1] << 8 | (uint64_t)(uint8_t)name[2] << 16;
    return (uint64_t)1 << (hash * 0x9E3779B97F4A7C15u >> 58);
}

// Pushes the option and returns true if it is given. Otherwise pushes nothing.
static inline bool option_push(Options options, const char *name) {
    return !(options.absent & option_bit(name)) && options.index &&
           option_find(options.L, options.index, name);
}
static inline bool option_given(Options options, const char *name) {
    bool given = option_push(options, name);
    if (given) lua_pop(options.L, 1);
    return given;
}
static inline double option_number(Options options, const char *name, double fallback) {
    return option_push(options, name) ? option_pop_number(options, name) : fallback;
}
static inline float option_float(Options options, const char *name, float fallback) {
    return (float)option_number(options, name, fallback);
}
static inline lua_Integer option_integer(Options options, const char *name, lua_Integer low,
                                         lua_Integer high, lua_Integer fallback) {
    return option_push(options, name) ? option_pop_integer(options, name, low, high) : fallback;
}
static inline bool option_flag(Options options, const char *name, bool fallback) {
    return option_push(options, name) ? option_pop_flag(options, name) : fallback;
}
static inline const char *option_name(Options options, const char *name, const char *fallback) {
    return option_push(options, name) ? option_pop_name(options, name) : fallback;
}
static inline int option_choice(Options options, const char *name, const char *const *names,
                                int fallback) {
    return option_push(options, name) ? option_pop_choice(options, name, names) : fallback;
}
// Reads a list of `fewest` to `most` numbers into `out`. Returns how many, 0 if it is not given.
static inline size_t option_floats(Options options, const char *name, float *out, size_t fewest,
                                   size_t most) {
    return option_push(options, name) ? option_pop_floats(options, name, out, fewest, most) : 0;
}
// A live handle, or {0} if it is not given.
static inline Handle option_view(Options options, const char *name, const struct ApiType *type) {
    return option_push(options, name) ? option_pop_view(options, name, type) : (Handle){0};
}
