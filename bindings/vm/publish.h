// Builds the read-only `ghost` table and the types of views from the API's description.
#pragma once

#include "vm/api.h"

void publish_api(lua_State *L);
// Pushes the module that scripts/modules/<name>.lua makes.
void publish_push_script_module(lua_State *L, const char *name);
// Whether the table at `index` is `ghost` or one of its modules.
bool publish_is_read_only(lua_State *L, int index);
// The description and full name of the `ghost` function that is running, or NULL.
const ApiFunction *publish_running(lua_State *L, const char **name);

void view_register(lua_State *L, const ApiType *type);
// Pushes the host's own table that holds the views of this type, among other values.
void view_push_all(lua_State *L, const ApiType *type);
// The type that scripts know by this name, or NULL.
const ApiType *view_type_named(lua_State *L, const char *name);
// The view at `index`, of any type, or NULL.
const View *view_at(lua_State *L, int index);
// In `__index` or `__newindex`: pushes what the table in `upvalue` holds for the key, and returns
// it if it is a field.
static inline const ApiField *view_field_named(lua_State *L, int upvalue) {
    lua_pushvalue(L, 2);
    lua_rawget(L, lua_upvalueindex(upvalue));
    return lua_touserdata(L, -1);
}
// In `__index` or `__newindex`: the key, as a message shows it.
const char *view_key_text(lua_State *L);
// Raises the error for a write to the field `key` of `owner`.
_Noreturn void view_refuse_write(lua_State *L, const char *owner, const char *key,
                                 const char *setter);
// Keeps the metatable on top of the stack from scripts, even from `debug.getmetatable`.
void publish_hide_metatable(lua_State *L);
bool publish_has_hidden_metatable(lua_State *L, int index); // Every userdata's is.
