// What tells one object from another without its address.
#include "vm/publish.h"
#include "vm/vm.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

// What has no serial of its own ranks after all that has.
#define SERIAL_FOREIGN (SERIAL_ASIDE << 1)

static bool is_light_function(lua_State *L, int index) {
    if (!lua_iscfunction(L, index)) return false;
    if (!lua_getupvalue(L, index, 1)) return true;
    lua_pop(L, 1);
    return false;
}

static bool is_view(const View *view, size_t size) {
    if (size < sizeof *view) return false;
    for (const ApiModule *const *module = api_modules; *module; module++)
        for (const ApiType *const *type = (*module)->types; type && *type; type++)
            if (*type == view->type) return true;
    return false;
}

// Only a trusted script can get hold of other userdata than views, or of other libraries.
static lua_Unsigned serial_of(lua_State *L, const void *object, int type, size_t size) {
    if (type == LUA_TTABLE || type == LUA_TFUNCTION) return heap_header(object)->serial;
    if (type == LUA_TTHREAD) return heap_header(lua_getextraspace(object))->serial;
    const Vm *vm = vm_of(L);
    if (type == LUA_TUSERDATA && (vm->desc.trust ? is_view(object, size) : size >= sizeof(View)))
        return ((const View *)object)->serial;
    for (size_t i = 0; i < COUNT_OF(vm->library); i++)
        if (vm->library[i] == object) return SERIAL_FOREIGN + i;
    uint32_t place = vm->desc.trust ? (uint32_t)((uintptr_t)object - (uintptr_t)lua_newstate) : 0;
    return SERIAL_FOREIGN + COUNT_OF(vm->library) + place;
}

uint64_t vm_serial(lua_State *L, int index) {
    const View *view = view_at(L, index);
    if (view) return view->serial;
    bool is_foreign = lua_isuserdata(L, index) || is_light_function(L, index);
    int type = is_foreign ? LUA_TLIGHTUSERDATA : lua_type(L, index);
    return serial_of(L, lua_topointer(L, index), type, 0);
}

void vm_order_by_serials(lua_State *L) { lua_setserial(L, serial_of); }

void vm_number_library(lua_State *L) {
    Vm *vm = vm_of(L);
    size_t count = 0;
    lua_getfield(L, LUA_REGISTRYINDEX, LUA_LOADED_TABLE);
    for (lua_pushnil(L); lua_nextinorder(L, -2); lua_pop(L, 1))
        for (lua_pushnil(L); lua_nextinorder(L, -2); lua_pop(L, 1))
            if (is_light_function(L, -1) && count < COUNT_OF(vm->library))
                vm->library[count++] = lua_topointer(L, -1);
    lua_pop(L, 1);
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
    return vm->loader ? vm->loader->shown_serial(L, index) : vm_serial(L, index);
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
