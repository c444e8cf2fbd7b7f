// Reads what lua_dump writes, to tell compiled functions apart. Nothing else in Lua's API separates
// two functions on one line, or two versions of one function.
#pragma once

#include "core/array.h"
#include "core/buffer.h"

#include <lua.h>

typedef struct {
    int first_line, last_line;
    uint64_t body;        // A hash of what it does, which moving it does not change.
    uint64_t fingerprint; // The same with its line numbers.
    uint32_t lineage;     // The same in every version of the function. Not set here.
} Code;

typedef ARRAY(Code) Codes;
typedef ARRAY(int) LineNumbers;

// Replaces the contents of `out` with the dump of the Lua function on top of the stack.
bool bytecode_dump(lua_State *L, Buffer *out);
// Describes the dumped function, and appends it and those within it to `all`, unless that is NULL,
// in the order in which they start.
bool bytecode_read(Bytes dump, Code *outermost, Codes *all);
// Appends the lines that have code, in no order and some more than once.
bool bytecode_lines(Bytes dump, LineNumbers *lines);
