// What is left of an object that was destroyed after a handler was given it as one side of a
// contact or an overlap. Until the tick's events end, its fields read as they last were and changes
// to it do nothing, so the other side's handler works whichever runs first.
#pragma once

#include "core/array.h"
#include "vm/api.h"

typedef struct {
    uint32_t generation, delivery; // Of the object that was met, and when.
    uint32_t first;                // The place of its first kept value, or 0.
} Meeting;

// A zeroed one is empty.
typedef struct {
    ARRAY(Meeting) meetings[2]; // By slot, for bodies and for entities.
    uint32_t delivery;          // How many times the events have been delivered to the end.
    uint32_t count;             // Of the kept values.
} Remains;

// Notes that the value at `index`, an entity, a body or no view, is being given to such a handler.
void remains_expect(lua_State *L, int index);
bool remains_expected(lua_State *L, const ApiType *type, Handle handle);
// Keeps the fields of a live object, and then `extras` values, which it pops.
void remains_keep(lua_State *L, const ApiType *type, Handle handle, int extras);
// Pushes a kept value of the view at `index`: its fields count from 0, and the extras
// follow. False, pushing nothing, if it has no remains.
bool remains_push(lua_State *L, int index, ptrdiff_t which);
ptrdiff_t remains_first_extra(const ApiType *type);
bool remains_exist(lua_State *L, int index);
// Ends a tick's events.
void remains_forget(lua_State *L);
