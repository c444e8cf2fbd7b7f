#include "vm/remains.h"

#include "vm/publish.h"
#include "vm/vm.h"

// One list holds, for each object, its view and then its values.
static const char remains_key;

// NULL unless the object has been met in the present delivery of events.
static Meeting *find_meeting(lua_State *L, const ApiType *type, Handle handle) {
    Remains *remains = &vm_of(L)->remains;
    bool side = type == api_context(L)->body_owner;
    if (!type->in_late_events || handle_is_none(handle) ||
        handle.slot >= remains->meetings[side].capacity)
        return NULL;
    Meeting *meeting = &remains->meetings[side].items[handle.slot];
    bool same = meeting->generation == handle.generation && meeting->delivery == remains->delivery;
    return same ? meeting : NULL;
}

static Meeting *add_meeting(lua_State *L, const View *view) {
    Remains *remains = &vm_of(L)->remains;
    bool side = view->type == api_context(L)->body_owner;
    if (!ARRAY_RESERVE(&remains->meetings[side], view->handle.slot + 1))
        api_fail(L, "not enough memory");
    Meeting *meeting = &remains->meetings[side].items[view->handle.slot];
    *meeting = (Meeting){view->handle.generation, remains->delivery};
    return meeting;
}

void remains_expect(lua_State *L, int index) {
    const View *view = lua_touserdata(L, index);
    const Simulation *sim = api_sim(L);
    if (view && view->type->alive(sim, view->handle)) add_meeting(L, view);
}

bool remains_expected(lua_State *L, const ApiType *type, Handle handle) {
    return find_meeting(L, type, handle);
}

ptrdiff_t remains_first_extra(const ApiType *type) {
    ptrdiff_t count = 0;
    while (type->fields[count].name) count++;
    return count;
}

// Its arguments are the view, where getters expect it, and the extras.
static int keep(lua_State *L) {
    const View *view = lua_touserdata(L, 1);
    int extras = lua_gettop(L) - 1, store = extras + 2;
    api_store(L, &remains_key);
    uint32_t *count = &vm_of(L)->remains.count;
    lua_pushvalue(L, 1);
    lua_rawseti(L, store, ++*count);
    uint32_t first = *count + 1;
    for (const ApiField *field = view->type->fields; field->name; field++) {
        field->get(L, view->handle, field->which);
        lua_rawseti(L, store, ++*count);
        lua_settop(L, store);
    }
    for (int i = 0; i < extras; i++) {
        lua_pushvalue(L, 2 + i);
        lua_rawseti(L, store, ++*count);
    }
    add_meeting(L, view)->first = first;
    return 0;
}

void remains_keep(lua_State *L, const ApiType *type, Handle handle, int extras) {
    lua_pushcfunction(L, keep);
    view_push(L, type, handle);
    lua_rotate(L, -extras - 2, 2);
    lua_call(L, extras + 1, 0);
}

static uint32_t first_value(lua_State *L, int index) {
    const View *view = view_at(L, index);
    const Meeting *meeting = view ? find_meeting(L, view->type, view->handle) : NULL;
    return meeting ? meeting->first : 0;
}

bool remains_exist(lua_State *L, int index) { return first_value(L, index) > 0; }

bool remains_push(lua_State *L, int index, ptrdiff_t which) {
    uint32_t first = first_value(L, index);
    if (first == 0) return false;
    api_store(L, &remains_key);
    lua_rawgeti(L, -1, first + which);
    lua_remove(L, -2);
    return true;
}

void remains_forget(lua_State *L) {
    Remains *remains = &vm_of(L)->remains;
    remains->delivery++;
    api_store(L, &remains_key);
    while (remains->count > 0) {
        lua_pushnil(L);
        lua_rawseti(L, -2, remains->count--);
    }
    lua_pop(L, 1);
}
