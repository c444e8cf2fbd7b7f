// What tells one object from another without its address.
#include "vm/publish.h"
#include "vm/vm.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

// What Lua did not allocate ranks after all that it did, by its place in the executable.
#define SERIAL_FOREIGN (SERIAL_ASIDE << 1)

static bool is_light_function(lua_State *L, int index) {
    if (!lua_iscfunction(L, index)) return false;
    if (!lua_getupvalue(L, index, 1)) return true;
    lua_pop(L, 1);
    return false;
}

uint64_t vm_serial(lua_State *L, int index) {
    int type = lua_type(L, index);
    if (type == LUA_TTHREAD) return heap_header(lua_getextraspace(lua_tothread(L, index)))->serial;
    if (type == LUA_TTABLE || (type == LUA_TFUNCTION && !is_light_function(L, index)))
        return heap_header(lua_topointer(L, index))->serial;
    const View *view = view_at(L, index);
    if (view) return view->serial;
    return SERIAL_FOREIGN +
           (uint32_t)((uintptr_t)lua_topointer(L, index) - (uintptr_t)lua_newstate);
}

void vm_disown(lua_State *L) {
    Heap *heap = &vm_of(L)->heap;
    if (heap->stream != STREAM_SIMULATION) return;
    heap->serials[STREAM_SIMULATION]--;
    heap_header(lua_topointer(L, -1))->serial = ++heap->serials[STREAM_ASIDE];
}

static bool is_object(int type) { return type >= LUA_TTABLE || type == LUA_TLIGHTUSERDATA; }

uint64_t vm_shown_serial(lua_State *L, int index) {
    const Vm *vm = vm_of(L);
    return vm->shown_serial ? vm->shown_serial(L, index) : vm_serial(L, index);
}

static const char *push_identity(lua_State *L, int index) {
    char serial[32];
    snprintf(serial, sizeof serial, "0x%08" PRIx64, vm_shown_serial(L, index));
    int name_type = luaL_getmetafield(L, index, "__name");
    const char *name = name_type == LUA_TSTRING ? lua_tostring(L, -1) : luaL_typename(L, index);
    const char *text = lua_pushfstring(L, "%s: %s", name, serial);
    if (name_type != LUA_TNIL) lua_remove(L, -2);
    return text;
}

const char *vm_tostring(lua_State *L, int index, size_t *size) {
    index = lua_absindex(L, index);
    if (!is_object(lua_type(L, index))) return luaL_tolstring(L, index, size);
    if (luaL_getmetafield(L, index, "__tostring") != LUA_TNIL) {
        lua_pop(L, 1);
        return luaL_tolstring(L, index, size);
    }
    push_identity(L, index);
    return lua_tolstring(L, -1, size);
}
