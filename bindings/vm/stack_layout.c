// Stops the build if Lua's own structs are not as vm/stack.h takes them to be.
#define STACK_LAYOUT_ONLY
#include "vm/stack.h"

#include <lstate.h>

#define SAME_PLACE(ours, our_member, theirs, their_member)                                         \
    _Static_assert(offsetof(ours, our_member) == offsetof(theirs, their_member), #their_member)

SAME_PLACE(StackSlot, tag, TValue, tt_);
SAME_PLACE(StackHead, top, lua_State, top);
SAME_PLACE(StackHead, call, lua_State, ci);
SAME_PLACE(StackHead, to_close, lua_State, tbclist);
SAME_PLACE(TableHead, array_size, Table, alimit);
SAME_PLACE(TableHead, array, Table, array);
SAME_PLACE(ClosureHead, first_upvalue, CClosure, upvalue);
SAME_PLACE(UserdataHead, user_values, Udata, nuvalue);
_Static_assert(sizeof(StackSlot) == sizeof(StackValue) && sizeof(StackSlot) == sizeof(TValue) &&
                   offsetof(CallInfo, func) == 0,
               "slots");
// NOLINTBEGIN(misc-redundant-expression): that the two sides are equal is the point.
_Static_assert(USERDATA_OFFSET(0) == udatamemoffset(0) && USERDATA_OFFSET(3) == udatamemoffset(3),
               "userdata");
_Static_assert(SLOT_FALSE == LUA_VFALSE && SLOT_TRUE == LUA_VTRUE && SLOT_INTEGER == LUA_VNUMINT &&
                   SLOT_TABLE == ctb(LUA_VTABLE) && SLOT_FLOAT == LUA_VNUMFLT &&
                   SLOT_USERDATA == ctb(LUA_VUSERDATA),
               "tags");
// NOLINTEND(misc-redundant-expression)
