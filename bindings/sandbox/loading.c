// Loading scripts: only text, and only from the game's mounts.
#include "sandbox/sandbox.h"

#include "core/text.h"
#include "pak/pak.h"
#include "sim/outbox.h"
#include "vm/protect.h"

#include <lualib.h>

#define TOP_LEVEL_STEPS ((int64_t)PROTECT_STEPS * 10) // For a script that a mod has replaced.

static const char last_read_key, package_key;

// Pushes a script's text as UTF-8. A "#!" line becomes a comment.
static Bytes push_source(lua_State *L, const char *path, int depth) {
    Error err;
    Buffer file = {0}, text = {0};
    bool ok = paks_read_below(api_host(L)->paks, path, depth, &file, &err) &&
              (script_decode(buffer_bytes(&file), &text, &err) || error_prefix(&err, "%s", path));
    buffer_free(&file);
    if (!ok) {
        buffer_free(&text);
        api_raise(L, &err);
    }
    api_push_buffer(L, &text);
    int bad_line = utf8_explain_first_bad(api_bytes(L, -1), &err);
    if (bad_line)
        outbox_log(api_sim(L), LOG_WARN, "game", "%s:%d: %s", path, bad_line, err.message);
    return api_bytes(L, -1);
}

bool script_decode(Bytes file, Buffer *out, Error *err) {
    if (file.size > 0 && file.data[0] == LUA_SIGNATURE[0])
        return error_set(err, "this is compiled Lua; Ghost runs only source text");
    if (!text_decode(file, out, err)) return false;
    if (out->size >= 2 && out->data[0] == '#') out->data[0] = out->data[1] = '-';
    return true;
}

static int compile(lua_State *L, const char *path, Bytes source) {
    const char *name = lua_pushfstring(L, "@%s", path);
    int status = luaL_loadbufferx(L, (const char *)source.data, source.size, name, "t");
    lua_remove(L, -2);
    return status;
}

static void run_at_depth(lua_State *L, const char *path, int depth, int arguments) {
    int first = lua_gettop(L) - arguments + 1;
    Bytes source = push_source(L, path, depth);
    lua_insert(L, first);
    int writer = lua_setwriter(L, LUA_WRITER_LOAD);
    if (vm_of(L)->loader) {
        vm_of(L)->loader->run_file(L, path, arguments ? lua_tostring(L, first + 1) : NULL, source);
    } else {
        if (compile(L, path, source) != LUA_OK) lua_error(L);
        lua_insert(L, first + 1);
        lua_call(L, arguments, 1);
    }
    lua_setwriter(L, writer);
    lua_copy(L, -1, first);
    lua_settop(L, first);
}

// Arguments: the path, the depth, and then the file's own.
static int try_file(lua_State *L) {
    run_at_depth(L, lua_tostring(L, 1), (int)lua_tointeger(L, 2), lua_gettop(L) - 2);
    return 1;
}

// A mod's script that fails gives way to the one that it replaces.
void sandbox_run_file(lua_State *L, const char *path, int arguments) {
    const Paks *paks = api_host(L)->paks;
    int first = lua_gettop(L) - arguments + 1, depth = 0;
    for (; paks_can_fall_back(paks, path, depth); depth++) {
        luaL_checkstack(L, arguments + 3, NULL);
        lua_pushcfunction(L, try_file);
        lua_pushstring(L, path);
        lua_pushinteger(L, depth);
        for (int i = 0; i < arguments; i++) lua_pushvalue(L, first + i);
        if (protect_call(L, arguments + 2, TOP_LEVEL_STEPS, 0)) {
            lua_copy(L, -1, first);
            lua_settop(L, first);
            return;
        }
        Error why;
        error_set(&why, "%s", lua_tostring(L, -2));
        paks_fall_back(paks, path, depth, &why);
        lua_pop(L, 2);
    }
    run_at_depth(L, path, depth, arguments);
}

static bool is_loading(lua_State *L, const char *path) {
    enum { DEEPEST = 1000 }; // Reaching a level walks all those above it.
    lua_Debug call;
    for (int level = 1; level < DEEPEST && lua_getstack(L, level, &call); level++) {
        lua_getinfo(L, "S", &call);
        bool is_file = strcmp(call.what, "main") == 0 && call.source[0] == '@';
        if (is_file && strcmp(call.source + 1, path) == 0) return true;
    }
    return false;
}

// Arguments: the module's name and its file.
static int run_module(lua_State *L) {
    const char *name = luaL_checkstring(L, 1), *path = luaL_checkstring(L, 2);
    if (is_loading(L, path))
        api_fail(L, "'%s' is required while it is still loading: two files require each other",
                 name);
    lua_pushvalue(L, 1);
    lua_pushvalue(L, 2);
    sandbox_run_file(L, path, 2);
    return 1;
}

// Pushes the first file that `templates` gives for the module and returns true, or pushes why there
// is none.
static bool find_module(lua_State *L, const char *name, const char *templates) {
    const Paks *paks = api_host(L)->paks;
    const char *paths = luaL_gsub(L, templates, "?", luaL_gsub(L, name, ".", "/"));
    Error why = {""};
    for (const char *at = paths; *at; at += *at == ';') {
        size_t length = strcspn(at, ";");
        const char *candidate = lua_pushlstring(L, at, length);
        at += length;
        char path[PAK_PATH_MAX];
        Error err;
        if (pak_path_normalize(candidate, path, &err)) {
            if (paks_has_either_case(paks, path)) return lua_pushstring(L, path);
            paks_explain_missing(paks, path, &err);
        }
        error_append(&why, "%s%s", why.message[0] ? "\n\t" : "", err.message);
        lua_pop(L, 1);
    }
    if (text_has_extension(name, ".lua")) error_append(&why, "\n\tleave '.lua' out of the name");
    lua_pushstring(L, why.message);
    return false;
}

static int search_mounts(lua_State *L) {
    const char *name = luaL_checkstring(L, 1);
    lua_rawgetp(L, LUA_REGISTRYINDEX, &package_key);
    if (lua_getfield(L, -1, "path") != LUA_TSTRING) api_fail(L, "package.path must be a string");
    if (!find_module(L, name, lua_tostring(L, -1))) return 1;
    lua_pushcfunction(L, run_module);
    lua_insert(L, -2);
    return 2;
}

static int search_path(lua_State *L) {
    if (find_module(L, luaL_checkstring(L, 1), luaL_checkstring(L, 2))) return 1;
    lua_pushnil(L);
    lua_insert(L, -2);
    return 2;
}

// "enemies/bat" and "enemies.bat" are one module.
static int require_once(lua_State *L) {
    const char *name = luaL_checkstring(L, 1);
    lua_settop(L, 1);
    if (strpbrk(name, "/\\")) {
        name += text_starts_with(name, "./") ? 2 : 0;
        luaL_gsub(L, luaL_gsub(L, name, "/", "."), "\\", ".");
        lua_replace(L, 1);
        lua_settop(L, 1);
    }
    lua_pushvalue(L, lua_upvalueindex(1));
    lua_insert(L, 1);
    if (vm_of(L)->loader) return vm_of(L)->loader->require(L);
    lua_call(L, 1, LUA_MULTRET);
    return lua_gettop(L);
}

// Has reload follow the chunk on top of the stack, if it is named after one of the game's files.
static void follow_chunk(lua_State *L, const char *name, Bytes source, bool is_files_text) {
    char path[PAK_PATH_MAX];
    Error unused;
    const Paks *paks = api_host(L)->paks;
    if (!vm_of(L)->loader || vm_of(L)->phase != PHASE_SIMULATE || !strchr(name, '.') ||
        !pak_path_normalize(name + (*name == '@' || *name == '='), path, &unused) ||
        !paks_has_either_case(paks, path))
        return;
    Buffer file = {0}, text = {0};
    is_files_text = is_files_text || (paks_read(paks, path, &file, &unused) &&
                                      script_decode(buffer_bytes(&file), &text, &unused) &&
                                      bytes_same(buffer_bytes(&text), source));
    buffer_free(&file);
    buffer_free(&text);
    vm_of(L)->loader->follow_chunk(L, path, source, !is_files_text);
}

void sandbox_note_read(lua_State *L) {
    if (vm_of(L)->phase != PHASE_SIMULATE || !text_has_extension(lua_tostring(L, 1), ".lua"))
        return;
    api_store(L, &last_read_key);
    lua_pushvalue(L, -2);
    lua_rawseti(L, -2, 1);
    lua_pushfstring(L, "@%s", lua_tostring(L, 1));
    lua_rawseti(L, -2, 2);
    lua_pop(L, 1);
}

// Without trust only text is loaded: bytecode is not verified, and can do anything.
static int load_text(lua_State *L) {
    if (lua_gettop(L) < 3) lua_settop(L, 3);
    int count = lua_gettop(L);
    api_store(L, &last_read_key);
    if (lua_isnil(L, 2) && lua_rawgeti(L, -1, 1) == LUA_TSTRING && lua_rawequal(L, -1, 1)) {
        lua_rawgeti(L, -2, 2);
        lua_replace(L, 2);
    }
    lua_settop(L, count);
    bool is_text = lua_type(L, 1) == LUA_TSTRING && *lua_tostring(L, 1) != LUA_SIGNATURE[0];
    if (is_text && text_starts_with(lua_tostring(L, 1), "\xEF\xBB\xBF")) {
        lua_pushlstring(L, lua_tostring(L, 1) + 3, lua_rawlen(L, 1) - 3); // A byte order mark.
        lua_replace(L, 1);
    }
    if (!vm_of(L)->desc.trust) {
        lua_pushliteral(L, "t");
        lua_replace(L, 3);
    }
    int results = sandbox_original(L);
    if (results == 1 && is_text && lua_type(L, 2) == LUA_TSTRING)
        follow_chunk(L, lua_tostring(L, 2), api_bytes(L, 1), false);
    return results;
}

static int compile_mounted(lua_State *L) {
    const char *path = api_name(L, 1);
    Bytes source = push_source(L, path, 0);
    if (compile(L, path, source) != LUA_OK) lua_error(L);
    follow_chunk(L, path, source, true);
    return 1;
}

static int load_file(lua_State *L) {
    bool has_environment = lua_gettop(L) >= 3;
    luaL_checkstring(L, 1);
    lua_pushcfunction(L, compile_mounted);
    lua_pushvalue(L, 1);
    if (lua_pcall(L, 1, 1, 0) != LUA_OK) {
        lua_pushnil(L);
        lua_insert(L, -2);
        return 2;
    }
    if (has_environment) {
        lua_pushvalue(L, 3);
        lua_setupvalue(L, -2, 1);
    }
    return 1;
}

static int do_file(lua_State *L) {
    lua_settop(L, 1);
    compile_mounted(L);
    int below = lua_gettop(L) - 1;
    lua_call(L, 0, LUA_MULTRET);
    return lua_gettop(L) - below;
}

static void set_text(lua_State *L, int table, const char *key, const char *text) {
    lua_pushstring(L, text);
    lua_setfield(L, table, key);
}

void loading_open(lua_State *L) {
    bool trust = vm_of(L)->desc.trust;
    lua_getglobal(L, LUA_LOADLIBNAME);
    int package = lua_gettop(L), searchers = package + 1;
    lua_pushvalue(L, package);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &package_key);
    lua_getfield(L, package, "searchers");
    // After the one for package.preload comes the one for mounts, and Lua's own only under trust.
    for (int i = 4; i >= 2; i--) {
        lua_rawgeti(L, searchers, trust ? i : 0);
        lua_rawseti(L, searchers, i + trust);
    }
    lua_pushcfunction(L, search_mounts);
    lua_rawseti(L, searchers, 2);
    lua_getfield(L, package, "path");
    const char *own = trust ? lua_pushfstring(L, ";%s", lua_tostring(L, -1)) : "";
    set_text(L, package, "path", lua_pushfstring(L, "?.lua;?/init.lua%s", own));
    sandbox_replace(L, NULL, "require", require_once);
    sandbox_replace(L, NULL, "loadfile", load_file);
    sandbox_replace(L, NULL, "dofile", do_file);
    sandbox_replace(L, NULL, "load", load_text);
    if (!trust) {
        set_text(L, package, "cpath", "");
        set_text(L, package, "loadlib", NULL);
        sandbox_replace(L, LUA_LOADLIBNAME, "searchpath", search_path);
    }
    lua_settop(L, package - 1);
}
