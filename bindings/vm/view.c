// Views: the read-only Lua values of handles.
#include "core/nearest.h"
#include "core/text.h"
#include "vm/publish.h"
#include "vm/remains.h"
#include "vm/tables.h"
#include "vm/vm.h"

// The registry holds a record for each type. Its views stand at their
// slot plus FIRST_VIEW, so that one object is always the same value.
enum { METATABLE = 1, DEPARTED, MADE_COUNT, FIRST_VIEW };

#define SERIAL_DISOWNED ((uint64_t)1 << 63)

static const char types_by_name_key, is_view_key;

// Not the type's own address, which a binding may give to api_store.
static const void *record_key(const ApiType *type) { return &type->summary; }

const View *view_at(lua_State *L, int index) {
    if (lua_type(L, index) != LUA_TUSERDATA || !lua_getmetatable(L, index)) return NULL;
    bool marked = lua_rawgetp(L, -1, &is_view_key) != LUA_TNIL;
    lua_pop(L, 2);
    return marked ? lua_touserdata(L, index) : NULL;
}

_Noreturn static void refuse_dead(lua_State *L, const View *view) {
    Error err;
    error_set(&err, "%s %u has been destroyed", view->type->name, view_number(view));
    if (view->type->explain_dead) view->type->explain_dead(api_sim(L), view->handle, &err);
    api_raise(L, &err);
}

Handle view_check_any(lua_State *L, int index, const ApiType *type) {
    const View *view = view_test(L, index, type);
    if (!view) api_bad_argument(L, index, lua_pushfstring(L, "a %s", type->name));
    return view->handle;
}

void view_refuse(lua_State *L, int index, const ApiType *type) {
    view_check_any(L, index, type);
    refuse_dead(L, lua_touserdata(L, index));
}

const char *view_key_text(lua_State *L) {
    return lua_type(L, 2) == LUA_TSTRING ? lua_tostring(L, 2) : vm_describe(L, 2);
}

// Offers `ghost.physics.impulse(body, ...)` to one who wrote `body:impulse(...)`.
static bool suggest_function(const ApiType *type, const char *key, Error *err) {
    for (const ApiModule *const *module = api_modules; *module; module++)
        for (const ApiFunction *f = (*module)->functions; f && f->name; f++) {
            const char *mention = f->params ? strstr(f->params, type->name) : NULL;
            if (strcmp(f->name, key) != 0 || !mention) continue;
            if (memchr(f->params, ',', (size_t)(mention - f->params))) continue;
            error_append(err, "; handles have no methods: pass it to ghost.%s.%s", (*module)->name,
                         key);
            return true;
        }
    return false;
}

_Noreturn static void refuse_unknown(lua_State *L, const ApiType *type) {
    const char *key = view_key_text(L);
    Nearest nearest = nearest_to(key);
    nearest_offer(&nearest, "alive");
    for (const ApiField *field = type->fields; field && field->name; field++)
        nearest_offer(&nearest, field->name);
    Error err;
    error_set(&err, "%s has no field '%s'", type->name, key);
    if (!suggest_function(type, key, &err)) nearest_suggest(&nearest, &err);
    api_raise(L, &err);
}

static int read_view(lua_State *L) {
    const View *view = lua_touserdata(L, 1);
    const ApiField *field = view_field_named(L, 1);
    if (field) {
        if (view->type->alive(api_sim(L), view->handle))
            field->get(L, view->handle, field->which);
        else if (!remains_push(L, 1, field - view->type->fields))
            refuse_dead(L, view);
    } else if (lua_toboolean(L, -1)) {
        lua_pushboolean(L, view->type->alive(api_sim(L), view->handle));
    } else {
        refuse_unknown(L, view->type);
    }
    return 1;
}

void view_refuse_write(lua_State *L, const char *owner, const char *key, const char *setter) {
    if (setter) api_fail(L, "%s.%s is read-only; change it with %s", owner, key, setter);
    api_fail(L, "%s is read-only, so '%s' cannot be set", owner, key);
}

static int write_view(lua_State *L) {
    const View *view = lua_touserdata(L, 1);
    const ApiField *field = view_field_named(L, 1);
    view_refuse_write(L, view->type->name, view_key_text(L), field ? field->setter : NULL);
}

static int name_view(lua_State *L) {
    vm_describe(L, 1);
    return 1;
}

static void push_metatable(lua_State *L, const ApiType *type) {
    static const luaL_Reg methods[] = {
        {"__index", read_view}, {"__newindex", write_view}, {"__tostring", name_view}, {0}};
    lua_createtable(L, 0, 6);
    lua_newtable(L);
    for (const ApiField *field = type->fields; field && field->name; field++) {
        lua_pushlightuserdata(L, (void *)field);
        lua_setfield(L, -2, field->name);
    }
    lua_pushboolean(L, true);
    lua_setfield(L, -2, "alive");
    luaL_setfuncs(L, methods, 1);
    for (const ApiField *field = type->fields; field && field->name; field++) {
        if (!field->read) continue;
        lua_pushlightuserdata(L, (void *)&field->read);
        lua_setfield(L, -2, field->name);
        lua_setreaders(L, true);
    }
    lua_pushstring(L, type->name);
    lua_setfield(L, -2, "__name");
    lua_pushboolean(L, false);
    lua_setfield(L, -2, "__metatable");
    lua_pushboolean(L, true);
    lua_rawsetp(L, -2, &is_view_key);
}

void view_push_all(lua_State *L, const ApiType *type) {
    lua_rawgetp(L, LUA_REGISTRYINDEX, record_key(type));
}

void view_register(lua_State *L, const ApiType *type) {
    lua_createtable(L, FIRST_VIEW, 0);
    push_metatable(L, type);
    lua_rawseti(L, -2, METATABLE);
    api_push_weak_table(L, "v");
    lua_rawseti(L, -2, DEPARTED);
    lua_rawsetp(L, LUA_REGISTRYINDEX, record_key(type));
    api_store(L, &types_by_name_key);
    lua_pushlightuserdata(L, (void *)type);
    lua_setfield(L, -2, type->name);
    lua_pop(L, 1);
}

const ApiType *view_type_named(lua_State *L, const char *name) {
    api_store(L, &types_by_name_key);
    lua_getfield(L, -1, name);
    const ApiType *type = lua_touserdata(L, -1);
    lua_pop(L, 2);
    return type;
}

static lua_Integer departed_key(Handle handle) {
    return (lua_Integer)((uint64_t)handle.generation << 32 | handle.slot);
}

static void push_new(lua_State *L, int record, const ApiType *type, Handle handle) {
    size_t size = sizeof(View) + (view_is_counted(type) ? sizeof(uint32_t) : 0);
    View *view = lua_newuserdatauv(L, size, type->user_values);
    *view = (View){type, handle, heap_next_serial(&vm_of(L)->heap)};
    if (view_is_counted(type)) view->number[0] = handle.slot + 1;
    lua_rawgeti(L, record, METATABLE);
    lua_setmetatable(L, -2);
}

void view_disown(lua_State *L, uint64_t identity) {
    Heap *heap = &vm_of(L)->heap;
    heap->serials[heap->stream]--;
    ((View *)lua_touserdata(L, -1))->serial = identity | SERIAL_DISOWNED;
}

// Pushes the view of an object whose slot has passed to another. The table of such views is weak,
// so a new one takes no serial: whether it is new depends on the collector.
static void push_departed(lua_State *L, int record, const ApiType *type, Handle handle) {
    lua_rawgeti(L, record, DEPARTED);
    if (lua_rawgeti(L, -1, departed_key(handle)) != LUA_TNIL) return;
    push_new(L, record, type, handle);
    view_disown(L, (uint64_t)departed_key(handle));
    lua_pushvalue(L, -1);
    lua_rawseti(L, -4, departed_key(handle));
}

// Of the new view on top of the stack.
static void number_by_making(lua_State *L, int record) {
    View *view = lua_touserdata(L, -1);
    lua_rawgeti(L, record, MADE_COUNT);
    view->number[0] = (uint32_t)lua_tointeger(L, -1) + 1;
    lua_pushinteger(L, view->number[0]);
    lua_rawseti(L, record, MADE_COUNT);
    lua_pop(L, 1);
}

// Pushes a view that is not the one in its slot. `held`, on top of the stack, is that one or NULL.
static void push_other(lua_State *L, const View *held, const ApiType *type, Handle handle) {
    int record = lua_gettop(L) - 1;
    bool passed_on = held ? held->handle.generation > handle.generation : view_is_counted(type);
    if (passed_on && !type->alive(api_sim(L), handle)) {
        push_departed(L, record, type, handle);
        return;
    }
    if (held && type->in_late_events) {
        lua_rawgeti(L, record, DEPARTED);
        lua_pushvalue(L, -2);
        lua_rawseti(L, -2, departed_key(held->handle));
    }
    push_new(L, record, type, handle);
    if (view_is_counted(type)) number_by_making(L, record);
    lua_pushvalue(L, -1);
    lua_rawseti(L, record, FIRST_VIEW + (lua_Integer)handle.slot);
}

void view_push(lua_State *L, const ApiType *type, Handle handle) {
    if (handle_is_none(handle)) {
        lua_pushnil(L);
        return;
    }
    luaL_checkstack(L, 8, NULL);
    const TableHead *all = table_in_registry(L, record_key(type));
    const StackSlot *slot = all ? table_item(all, FIRST_VIEW + (lua_Integer)handle.slot) : NULL;
    const View *usual = slot && slot->tag == SLOT_USERDATA ? slot_block(slot) : NULL;
    if (usual && usual->handle.generation == handle.generation && !(usual->serial & SERIAL_ASIDE)) {
        stack_push(L, slot);
        return;
    }
    int record = lua_gettop(L) + 1;
    if (lua_rawgetp(L, LUA_REGISTRYINDEX, record_key(type)) == LUA_TNIL)
        api_fail(L, "no module describes the type %s", type->name);
    lua_rawgeti(L, record, FIRST_VIEW + (lua_Integer)handle.slot);
    View *view = lua_touserdata(L, -1);
    Heap *heap = &vm_of(L)->heap;
    if (!view || view->handle.generation != handle.generation) {
        push_other(L, view, type, handle);
    } else if ((view->serial & (SERIAL_ASIDE | SERIAL_DISOWNED)) == SERIAL_ASIDE &&
               heap->stream == STREAM_SIMULATION) {
        view->serial = heap_next_serial(heap); // As if `draw` had not seen it first.
        vm_order_by_serials(L);
    }
    lua_copy(L, -1, record);
    lua_settop(L, record);
}

uint32_t view_slot_end(lua_State *L, const ApiType *type) {
    lua_Integer end = FIRST_VIEW;
    lua_rawgetp(L, LUA_REGISTRYINDEX, record_key(type));
    for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) end = MAX(end, lua_tointeger(L, -2) + 1);
    lua_pop(L, 1);
    return (uint32_t)(end - FIRST_VIEW);
}

View *view_push_slot(lua_State *L, const ApiType *type, uint32_t slot) {
    lua_rawgetp(L, LUA_REGISTRYINDEX, record_key(type));
    lua_rawgeti(L, -1, FIRST_VIEW + (lua_Integer)slot);
    lua_remove(L, -2);
    return lua_touserdata(L, -1);
}

void view_set_slot(lua_State *L, const ApiType *type, uint32_t slot) {
    lua_rawgetp(L, LUA_REGISTRYINDEX, record_key(type));
    lua_insert(L, -2);
    lua_rawseti(L, -2, FIRST_VIEW + (lua_Integer)slot);
    lua_pop(L, 1);
}
