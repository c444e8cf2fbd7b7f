// A survey of the game's own Lua data, for a recording to hold and a replay to compare.
//
// Lua remembers who last wrote each field and upvalue (cmake/patches/lua/95-writers.patch). A value
// counts only if the simulation wrote it, so what `draw` wrote does not, and nor does a constant
// from a file's top level. A replay looks each recorded value up by its path, so it matters not
// how much a survey covers, or in which order.
//
// A survey is a series of blocks: one for the roots, then one for each table, breadth first. A
// block is its entries, SURVEY_END, and a byte that is 1 if the table may have others. An entry is
// a tag, a key and the value's bytes. The block of a function or coroutine follows its entry at
// once.
#pragma once

#include "vm/vm.h"

// These numbers are stored in recordings.
typedef enum {
    SURVEY_END = 0,
    SURVEY_NIL = 1,
    SURVEY_FALSE = 2,
    SURVEY_TRUE = 3,
    SURVEY_INTEGER = 4,
    SURVEY_FLOAT = 5,
    SURVEY_STRING = 6,
    SURVEY_LONG_STRING = 7, // Its hash.
    SURVEY_TABLE = 8,
    SURVEY_FUNCTION = 9,
    SURVEY_COROUTINE = 10,
    SURVEY_HANDLE = 11,
    SURVEY_TYPE = 15,      // The mask of those above.
    SURVEY_COUNTS = 16,    // The simulation wrote it.
    SURVEY_OPENED = 32,    // It has a block.
    SURVEY_NUMBERED = 64,  // Its key is a varint, and no string.
    SURVEY_IN_ENTITY = 128 // It is an entity's `data`.
} SurveyTag;

enum { SURVEY_DEEPEST = 24 }; // Functions within functions.

// Appends a survey of at most `most` values. Returns how many it looked at, or 0 on failure.
size_t survey_take(void *script, size_t most, Buffer *out);
// False if a value differs: "player.score is 0, and was 10".
bool survey_matches(void *script, Bytes survey, Error *err);

// For survey_check.c.

// Pushes a table of the tables from which all the game's data is reached.
void survey_push_roots(lua_State *L);
// Gives the tag of the value on top of the stack, and appends its bytes. An entity with data gives
// way to that data, and a wrapped coroutine to its thread.
unsigned survey_describe(lua_State *L, Buffer *out);
// Pushes the first local of this name in a suspended coroutine. Returns its place, or 0 for none.
int survey_push_local(lua_State *L, lua_State *thread, Bytes name);
// Whether the key at `index` can be part of a path.
bool survey_can_name(lua_State *L, int index);
