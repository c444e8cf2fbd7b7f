// Finds where a script uses `ghost` and `require`, following local aliases through their scopes.
#pragma once

#include "core/arena.h"
#include "core/array.h"
#include "syntax/lexer.h"

#include <lua.h>

// How a pak is mounted. Each is NULL unless it is given as a literal.
typedef struct {
    const char *at, *key, *public_key;
    bool computed; // One of them may be given in another way.
} MountLiterals;

// One mention of ghost.<module>.<member>. The texts are in the arena.
typedef struct {
    const char *file;
    int line;
    const char *module;   // Or USE_REQUIRE, or USE_PACKAGE.
    const char *member;   // NULL if only the module is named.
    const char *texts[2]; // A call's first arguments, where they are literal strings.
    MountLiterals mount;  // From a table that is the second argument.
    bool aliasing;        // It is only being given a local name.
    bool nested;          // In a function or some other block, or after `and` or `or`.
    bool excused;         // Failure is expected there, or the line asks not to be checked.
} Use;

#define USE_REQUIRE "(require)"
#define USE_PACKAGE "(package)"

typedef ARRAY(Use) Uses;

// The source must compile. `L` is only for reading string literals. False if memory ran out.
bool uses_find(lua_State *L, const char *file, Bytes source, Arena *arena, Uses *out);
// Pushes one value, and returns the text of a string token. NULL if it is malformed.
const char *uses_push_literal(lua_State *L, Token token);
