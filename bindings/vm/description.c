#include "vm/description.h"

#include "core/embedded.h"
#include "core/text.h"
#include "vm/vm.h"

#include <lualib.h>

// Adds a table with that name and summary to the list on top of the stack, and leaves it above.
static void open_item(lua_State *L, const char *name, const char *summary) {
    lua_newtable(L);
    lua_pushvalue(L, -1);
    lua_rawseti(L, -3, (lua_Integer)lua_rawlen(L, -3) + 1);
    api_set_text(L, "name", name);
    api_set_text(L, "summary", summary);
}

static void set_params(lua_State *L, const char *key, const char *list) {
    lua_newtable(L);
    for (ApiParam param; api_next_param(&list, &param); lua_pop(L, 1)) {
        open_item(L, NULL, NULL);
        api_push_bytes(L, param.name);
        lua_setfield(L, -2, "name");
        api_push_bytes(L, param.type);
        lua_setfield(L, -2, "type");
        lua_pushboolean(L, param.optional);
        lua_setfield(L, -2, "optional");
    }
    lua_setfield(L, -2, key);
}

static void set_fields(lua_State *L, const ApiField *field) {
    for (lua_newtable(L); field && field->name; field++, lua_pop(L, 1)) {
        open_item(L, field->name, field->summary);
        api_set_text(L, "type", field->type);
        api_set_text(L, "setter", field->setter);
    }
    lua_setfield(L, -2, "fields");
}

static void set_functions(lua_State *L, const ApiFunction *function) {
    for (lua_newtable(L); function && function->name; function++, lua_pop(L, 1)) {
        open_item(L, function->name, function->summary);
        api_set_text(L, "effect",
                     function->effect == API_DRAW     ? "draw"
                     : function->effect == API_CHANGE ? "change"
                                                      : "any");
        set_params(L, "params", function->params);
        set_params(L, "returns", function->returns);
    }
    lua_setfield(L, -2, "functions");
}

static void set_types(lua_State *L, const ApiType *const *type) {
    for (lua_newtable(L); type && *type; type++, lua_pop(L, 1)) {
        open_item(L, (*type)->name, (*type)->summary);
        set_fields(L, (*type)->fields);
    }
    lua_setfield(L, -2, "types");
}

static void set_options(lua_State *L, const ApiOptions *const *options) {
    for (lua_newtable(L); options && *options; options++, lua_pop(L, 1)) {
        open_item(L, (*options)->name, (*options)->summary);
        lua_newtable(L);
        for (const ApiOption *option = (*options)->options; option->name; option++, lua_pop(L, 1)) {
            open_item(L, option->name, option->summary);
            api_set_text(L, "type", option->type);
        }
        lua_setfield(L, -2, "fields");
    }
    lua_setfield(L, -2, "options");
}

static void set_events(lua_State *L, const ApiEvent *event) {
    for (lua_newtable(L); event && event->name; event++, lua_pop(L, 1)) {
        open_item(L, event->name, event->summary);
        set_params(L, "params", event->params);
    }
    lua_setfield(L, -2, "events");
}

static void push_parts(lua_State *L) {
    lua_newtable(L);
    for (const ApiModule *const *part = api_modules; *part; part++) {
        open_item(L, (*part)->name, (*part)->summary);
        set_fields(L, (*part)->fields);
        set_functions(L, (*part)->functions);
        set_types(L, (*part)->types);
        set_options(L, (*part)->options);
        set_events(L, (*part)->events);
        lua_pop(L, 1);
    }
}

static void push_script_modules(lua_State *L) {
    lua_newtable(L);
    for (const EmbeddedFile *file = embedded_files; file->name; file++) {
        if (!text_starts_with(file->name, "scripts/modules/")) continue;
        open_item(L, file->name, NULL);
        api_set_text(L, "source", (const char *)embedded_find(file->name).data);
        lua_pop(L, 1);
    }
}

void description_push(lua_State *L) {
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    vm_load_builtin(L, "api/model.lua");
    push_parts(L);
    push_script_modules(L);
    lua_call(L, 2, 1);
}

static int push_form(lua_State *L) {
    const char *form = lua_touserdata(L, 1);
    luaL_openlibs(L);
    vm_load_builtin(L, lua_pushfstring(L, "api/%s.lua", form));
    description_push(L);
    lua_call(L, 1, 1);
    return 1;
}

bool description_write(const char *form, Buffer *out, Error *err) {
    lua_State *L = luaL_newstate();
    if (!L) return error_out_of_memory(err);
    lua_pushcfunction(L, push_form);
    lua_pushlightuserdata(L, (void *)form);
    bool ok = lua_pcall(L, 1, 1, 0) == LUA_OK || error_set(err, "%s", lua_tostring(L, -1));
    if (ok) buffer_append_text(out, lua_tostring(L, -1));
    lua_close(L);
    return ok && (!out->failed || error_out_of_memory(err));
}
