// Looking at Lua values without running a script: what the console and the inspector share.
#pragma once

#include "sim/probe.h"
#include "vm/show.h"
#include "vm/vm.h"

extern const ScriptProbe script_probe;

#define VALUE_LONGEST_KEY 40

// As show_value, but a table shows only its size.
const char *value_push_summary(lua_State *L, int index, size_t longest);
ProbedKind value_kind(lua_State *L, int index);

// Tables, live views, `ghost` modules and the tables of scope_push_locals have members.
bool value_has_members(lua_State *L, int index);
// Pushes the list of their keys, and returns its length.
lua_Integer value_push_keys(lua_State *L, int index);
// Replaces the key on top of the stack with that member, or nil.
void value_get_member(lua_State *L, int index);
// Appends the value in full, over several lines if need be. With `by_script`, a table's own
// `__tostring` is used.
void value_pretty_print(lua_State *L, int index, bool by_script, Buffer *out);

// scope.c

// Pushes a table through which a script's top-level locals are read and written.
void scope_push_locals(lua_State *L, const char *path);
// If the value is such a table, pushes its cells, as reload_push_locals gives them.
bool scope_push_cells(lua_State *L, int index);
// Pushes the three tables in which a line's names are looked for, in that order: the main file's
// locals, the globals and the console's own names.
void scope_push_tables(lua_State *L, Picked picked);
// Pushes the environment of a line.
void scope_push_environment(lua_State *L, Picked picked);
void scope_push_picked(lua_State *L, Picked picked);

// browse.c

void probe_browse(void *script, Picked picked, const ProbeVisitor *visitor);

// complete.c

size_t probe_complete(void *script, Picked picked, Bytes text, Buffer *out);
bool probe_peek(void *script, Picked picked, Bytes line, Buffer *out);

// Enters the VM aside. An error only ends the entry.
bool probe_enter(void *script, VmEntry entry, void *data);
