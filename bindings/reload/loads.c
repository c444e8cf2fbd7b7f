// The first run of a script, however the game starts it, and where one unit ends and the next
// begins.
#include "reload/unit.h"

// A script that is run again and again keeps so many of its runs, if they only make values.
enum { MOST_RUNS_KEPT = 16 };

static int outlasts(void *run, const void *object) {
    uint64_t serial = heap_header(object)->serial;
    return serial_is_games(serial) && !run_has_made(run, serial);
}

static void drop_earlier_run(lua_State *L, Reload *reload, const UnitRun *run) {
    Script *script = run->files.items->script;
    size_t most = run->calls.count > 0 || run->has_writes || run->is_one_file ? 1 : MOST_RUNS_KEPT;
    if (++script->runs <= most || reload->attempt.is_active) return;
    ARRAY_EACH (UnitRun *, unit, &reload->units) {
        if ((*unit)->files.count == 0 || (*unit)->files.items->script != script) continue;
        if (!run->parent) lua_cutjournal(L, 0, outlasts, *unit);
        script->runs--;
        reload_replace_unit(reload, unit, NULL);
        return;
    }
}

// Closes the table that names a run. It does nothing if that run has come to its end.
static int abandon(lua_State *L) {
    Reload *reload = reload_of(L);
    UnitRun *run = reload->running;
    lua_rawgeti(L, 1, 1);
    if (!run || run != lua_touserdata(L, -1)) return 0;
    run_stop(L, reload);
    run_free(L, run);
    return 0;
}

// Calls argument 1 with the others, as a new unit.
static int run_unit(lua_State *L) {
    Reload *reload = reload_of(L);
    int count = lua_gettop(L), guard = count + 1;
    reload->scratch.L = L;
    luaL_checkstack(L, count + 2 * LUA_MINSTACK, NULL);
    uint64_t mark = serials_mark(L);
    // An error ends the run through this value, since catching it would lose the traceback.
    lua_createtable(L, 1, 0);
    api_store(L, &reload->units);
    lua_pushcfunction(L, abandon);
    lua_setfield(L, -2, "__close");
    lua_setmetatable(L, guard);
    lua_toclose(L, guard);
    serials_rewind(L, mark);
    UnitRun *run = run_create(reload, RUN_FIRST, NULL);
    lua_pushlightuserdata(L, run);
    lua_rawseti(L, guard, 1);
    run_begin(L, reload, run);
    for (int i = 1; i <= count; i++) lua_pushvalue(L, i);
    int writer = lua_setwriter(L, LUA_WRITER_LOAD);
    lua_call(L, count - 1, LUA_MULTRET);
    int results = lua_gettop(L) - guard;
    luaL_checkstack(L, 2 * LUA_MINSTACK, NULL);
    run_finish(L, reload, run, results);
    for (; !run->is_one_file && run->argument_count < count; lua_pop(L, 1)) {
        run_push_part(L, run, RUN_ARGUMENTS);
        lua_pushvalue(L, ++run->argument_count);
        lua_rawseti(L, -2, run->argument_count);
    }
    bool is_followed = run->files.count > 0 || run->has_readings;
    if (run->files.count > 0) drop_earlier_run(L, reload, run);
    if (is_followed) KEEP_PUSH(&reload->scratch, &reload->units, run);
    run_stop(L, reload);
    if (!is_followed) run_free(L, run);
    if (!reload->running && !reload->attempt.is_active) arena_free(&reload->scratch.arena);
    lua_setwriter(L, writer);
    return results;
}

// Calls the function under `arguments` values, and returns the number of its results.
static int call_as_unit(lua_State *L, int arguments) {
    int below = lua_gettop(L) - arguments - 1;
    lua_pushcfunction(L, run_unit);
    lua_insert(L, below + 1);
    // A coroutine that dies of an error closes none of its values.
    if (L == vm_of(L)->L)
        lua_call(L, arguments + 1, LUA_MULTRET);
    else if (lua_pcall(L, arguments + 1, LUA_MULTRET, 0) != LUA_OK)
        lua_error(L);
    return lua_gettop(L) - below;
}

// Files

typedef struct {
    const char *path, *module;
    Bytes source;
} ScriptText;

static int run_text(lua_State *L) {
    const ScriptText *text = lua_touserdata(L, 1);
    Reload *reload = reload_of(L);
    UnitRun *run = reload->running;
    reload->scratch.L = L;
    Script *script = scripts_add(&reload->scratch, &reload->scripts, text->path);
    const char *module =
        scripts_name_module(&reload->scratch, &reload->scripts, text->module, script);
    if (run->parent && run->files.count == 0) run_note_required(reload, run->parent, script);
    // A module whose file has moved is the same module under its new name.
    lua_getfield(L, LUA_REGISTRYINDEX, LUA_LOADED_TABLE);
    if (script->has_moved && module && script->module && module != script->module &&
        lua_getfield(L, -1, script->module) != LUA_TNIL)
        return 1;
    script->module = module;
    run->is_one_file |= run->kind == RUN_FIRST && run->files.count == 0 && !run->has_readings;
    run_file(L, reload, script, text->source);
    return 1;
}

static void load_file(lua_State *L, const char *path, const char *module, Bytes source) {
    lua_pushcfunction(L, run_text);
    lua_pushlightuserdata(L, &(ScriptText){path, module, source});
    if (reload_of(L)->running)
        lua_call(L, 1, 1);
    else
        call_as_unit(L, 1);
}

// Modules

// Arguments: Lua's own `require`, and a name. The first chunk that a searcher loads is the
// module's.
static int call_require(lua_State *L) {
    Reload *reload = reload_of(L);
    const UnitRun *run = reload->running;
    const char *name = lua_tostring(L, 2);
    size_t first = run->files.count;
    lua_pushvalue(L, 1);
    lua_pushvalue(L, 2);
    lua_call(L, 1, LUA_MULTRET);
    reload->scratch.L = L;
    if (run->files.count > first && !scripts_of_module(&reload->scripts, name))
        scripts_name_module(&reload->scratch, &reload->scripts, name,
                            run->files.items[first].script);
    return lua_gettop(L) - 2;
}

static int load_module(lua_State *L) {
    Reload *reload = reload_of(L);
    UnitRun *run = reload->running;
    const char *name = lua_tostring(L, 2);
    lua_getfield(L, LUA_REGISTRYINDEX, LUA_LOADED_TABLE);
    lua_getfield(L, -1, name);
    bool is_loaded = lua_toboolean(L, -1);
    uint64_t mark = serials_mark(L);
    if (run && run->kind == RUN_FIRST && !is_loaded) writes_collect(L, run);
    serials_rewind(L, mark);
    lua_settop(L, 2);
    Script *script = scripts_of_module(&reload->scripts, name);
    int results = 1;
    if (!is_loaded && run && run->kind == RUN_BASE && script && script->module) {
        run_module_again(L, reload, script); // Its file may be gone.
    } else if (!is_loaded) {
        lua_pushcfunction(L, call_require);
        lua_pushvalue(L, 1);
        lua_pushvalue(L, 2);
        if (!run || (run->kind == RUN_FIRST && !run->shares))
            call_as_unit(L, 2);
        else
            lua_call(L, 2, LUA_MULTRET);
        results = lua_gettop(L) - 2;
        script = scripts_of_module(&reload->scripts, name);
    } else {
        lua_call(L, 1, 1);
    }
    reload->scratch.L = L;
    if (script && run) run_note_required(reload, run, script);
    if (script && !run) script->required_in_play = true;
    return results;
}

// Chunks

enum { CHUNK = 1, CHUNK_SOURCE, CHUNK_SCRIPT, CHUNK_HAS_RUN };

static int all_results(lua_State *L, int status, lua_KContext context) {
    (void)status, (void)context;
    return lua_gettop(L);
}

// Runs the latest version of a chunk. One that may yield is no unit, as it could end at any time.
static int enter_chunk(lua_State *L) {
    Reload *reload = reload_of(L);
    int arguments = lua_gettop(L);
    reload->scratch.L = L;
    if (!reload->running && !lua_isyieldable(L) && vm_of(L)->phase == PHASE_SIMULATE) {
        lua_Debug frame;
        lua_getstack(L, 0, &frame);
        lua_getinfo(L, "f", &frame);
        lua_insert(L, 1);
        return call_as_unit(L, arguments);
    }
    Script *script = lua_touserdata(L, lua_upvalueindex(CHUNK_SCRIPT));
    Bytes source = api_bytes(L, lua_upvalueindex(CHUNK_SOURCE));
    bool is_fresh = !lua_toboolean(L, lua_upvalueindex(CHUNK_HAS_RUN));
    Version *version = run_choose_version(reload, script, is_fresh ? source : (Bytes){0});
    if (!bytes_same(source, buffer_bytes(&version->source))) {
        version_push_chunk(L, &reload->scripts, script, version);
        lua_upvaluejoin(L, -1, 1, lua_upvalueindex(CHUNK), 1);
        lua_replace(L, lua_upvalueindex(CHUNK));
        api_push_bytes(L, buffer_bytes(&version->source));
        lua_replace(L, lua_upvalueindex(CHUNK_SOURCE));
    }
    lua_pushboolean(L, true);
    lua_replace(L, lua_upvalueindex(CHUNK_HAS_RUN));
    lua_pushvalue(L, lua_upvalueindex(CHUNK));
    version_tag_chunk(L, &reload->scripts, version);
    if (reload->running) run_add_file(L, reload, script, version);
    lua_insert(L, 1);
    lua_callk(L, arguments, LUA_MULTRET, 0, all_results);
    return lua_gettop(L);
}

// What takes the chunk's place is a Lua function too, whose first upvalue is the chunk's _ENV.
static void follow_chunk(lua_State *L, const char *path, Bytes source, bool is_derived) {
    static const char wrap[] =
        "local enter = ... return function(...) local _ = _ENV return enter(...) end";
    Reload *reload = reload_of(L);
    if (is_derived && !reload->running) return;
    reload->scratch.L = L;
    int chunk = lua_gettop(L);
    uint64_t mark = serials_mark(L);
    Script *script = scripts_add(&reload->scratch, &reload->scripts, path);
    script->is_derived = is_derived;
    lua_Debug about;
    lua_pushvalue(L, chunk);
    lua_getinfo(L, ">S", &about);
    script_name_chunk(&reload->scratch, &reload->scripts, script, about.source);
    if (luaL_loadbufferx(L, wrap, sizeof wrap - 1, "=reload", "t") != LUA_OK) lua_error(L);
    lua_pushvalue(L, chunk);
    api_push_bytes(L, source);
    lua_pushlightuserdata(L, script);
    lua_pushboolean(L, false);
    lua_pushcclosure(L, enter_chunk, CHUNK_HAS_RUN);
    lua_call(L, 1, 1);
    lua_upvaluejoin(L, -1, 1, chunk, 1);
    heap_header(lua_topointer(L, -1))->serial = vm_serial(L, chunk);
    lua_replace(L, chunk);
    serials_rewind(L, mark);
}

const VmLoader reload_loader = {load_file, load_module, follow_chunk, readings_shown_serial,
                                draws_prepare};
