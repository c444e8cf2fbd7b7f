// Finds where a script uses `ghost`, `require` and globals, following local aliases through their
// scopes.
#pragma once

#include "core/array.h"
#include "core/name_map.h"
#include "syntax/lexer.h"

#include <lua.h>

// What the source tells of an argument, or of an item of a table that is one.
typedef struct Argument {
    const char *key; // In a table, if it is written as a name.
    int line;
    const char *text;  // If it is a literal string.
    const char *sheet; // The literal name of the sheet that it is, if that is known.
    bool is_table;     // It is a table constructor, with these items.
    const struct Argument *items;
    size_t count;
} Argument;

// One mention of ghost.<module>.<member>. The texts are in the arena.
typedef struct {
    const char *file;
    int line;
    const char *module;   // Or USE_REQUIRE, or USE_PACKAGE.
    const char *member;   // NULL if only the module is named.
    const char *texts[2]; // A call's first arguments, where they are literal strings.
    Argument arguments;   // `is_table` if it is a call.
    bool aliasing;        // It is only being given a local name.
    bool nested;          // In a function or some other block, or after `and` or `or`.
    bool excused;         // Failure is expected there, or the line asks not to be checked.
} Use;

#define USE_REQUIRE "(require)"
#define USE_PACKAGE "(package)"

typedef ARRAY(Use) Uses;

// One mention of a global variable.
typedef struct {
    const char *file;
    int line;
    const char *name;       // NULL: the script sets globals whose names it computes.
    const char *like_local; // A local in scope whose name is nearly the same, or NULL.
    bool sets, nested, excused;
    bool tested; // The script allows for its being nil.
} GlobalUse;

// What has been found in all scripts.
typedef struct {
    Uses uses;
    ARRAY(GlobalUse) globals;
    NameMap words; // How often each name or short string is written.
} Mentions;

// The source must compile. `L` is only for reading string literals. False if memory ran out.
bool uses_find(lua_State *L, const char *file, Bytes source, Arena *arena, Mentions *out);
// Pushes one value, and returns the text of a string token. NULL if it is malformed.
const char *uses_push_literal(lua_State *L, Token token);
