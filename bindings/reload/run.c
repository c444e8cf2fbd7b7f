// Runs top levels, the first time and again, and takes note of what they do.
#include "reload/slot.h"
#include "reload/unit.h"
#include "syntax/lexer.h"

#include <string.h>

// Pops the root's value.
static void add_root(lua_State *L, UnitRun *run, int file, int local) {
    run_push_part(L, run, RUN_ROOTS);
    lua_insert(L, -2);
    lua_rawseti(L, -2, (lua_Integer)run->roots.count + 1);
    lua_pop(L, 1);
    if (!ARRAY_PUSH(&run->roots, (Root){file, local})) api_fail(L, "not enough memory");
}

// What a top level calls after each of its `local` statements. The upvalue is its place in the run.
static int capture_local(lua_State *L) {
    UnitRun *run = reload_of(L)->running;
    lua_Integer file = lua_tointeger(L, lua_upvalueindex(1)), local = lua_tointeger(L, 1);
    if (run && (size_t)file < run->files.count && slot_is_lua_function(L, 2) &&
        (size_t)local < run->files.items[file].version->outline.locals.count) {
        lua_settop(L, 2);
        vm_disown(L);
        add_root(L, run, (int)file, (int)local);
    }
    lua_pushglobaltable(L);
    return 1;
}

static int claim_earlier_file(UnitRun *run, const Script *script) {
    for (size_t i = 0; run->earlier && i < run->earlier->files.count; i++) {
        FileRun *file = &run->earlier->files.items[i];
        if (file->script != script || file->is_repeated) continue;
        file->is_repeated = true;
        return (int)i;
    }
    return -1;
}

// `source` is what the file holds now, which may be an edit that no reload has applied.
static Version *choose_version(Reload *reload, const FileRun *file, Bytes source) {
    const UnitRun *run = reload->running;
    Script *script = file->script;
    if (run->kind == RUN_BASE && file->earlier >= 0)
        return run->earlier->files.items[file->earlier].version;
    if (run->kind == RUN_EDIT && script->edit) return script->edit;
    if (script->current &&
        (file->earlier >= 0 || bytes_same(source, buffer_bytes(&script->current->source))))
        return script->current;
    Version *version = script_compile(&reload->scratch, &reload->scripts, script, source);
    if (run->kind == RUN_EDIT) {
        script->edit = version;
        SCRATCH_PUSH(&reload->scratch, &reload->attempt.edited, script);
    } else if (run->kind == RUN_FIRST) {
        if (script->current) script->current->in_use = true;
        script->current = version;
    }
    return version;
}

// Adds the file to the run, and puts its chunk under the arguments.
static int open_file(lua_State *L, Reload *reload, const char *path, Bytes source, int arguments) {
    UnitRun *run = reload->running;
    uint64_t mark = serials_mark(L);
    FileRun file = {scripts_add(&reload->scratch, &reload->scripts, path)};
    file.earlier = claim_earlier_file(run, file.script);
    file.version = choose_version(reload, &file, source);
    // Each file draws the numbers that it drew before, whatever an edit did to the files before it.
    if (file.earlier >= 0) *vm_random(L) = run->earlier->files.items[file.earlier].random_at_start;
    file.random_at_start = file.random_at_end = *vm_random(L);
    int place = (int)run->files.count;
    KEEP_PUSH(&reload->scratch, &run->files, file);
    if (arguments > 0) {
        run_push_part(L, run, RUN_NAMES);
        lua_pushvalue(L, -1 - arguments);
        lua_rawseti(L, -2, place + 1);
        lua_pop(L, 1);
    }
    lua_pushinteger(L, place);
    lua_pushcclosure(L, capture_local, 1);
    version_push_chunk(L, file.version);
    serials_rewind(L, mark + file.version->serials);
    lua_insert(L, -2);
    if (version_has_captures(file.version))
        lua_setupvalue(L, -2, 1);
    else
        lua_pop(L, 1);
    lua_insert(L, -1 - arguments);
    return place;
}

static bool has_place(const char *message) {
    const char *colon = message + strcspn(message, ":\n");
    size_t digits = *colon == ':' ? strspn(colon + 1, "0123456789") : 0;
    return digits > 0 && colon[digits + 1] == ':';
}

static int place_error(lua_State *L) {
    const char *message =
        lua_type(L, 1) == LUA_TSTRING ? lua_tostring(L, 1) : vm_tostring(L, 1, NULL);
    int line;
    const Script *script = reload_running_script(L, reload_of(L), &line);
    if (script && !has_place(message))
        lua_pushfstring(L, "%s:%d: %s", script->path, line, message);
    else
        lua_pushstring(L, message);
    return 1;
}

static void note_error(lua_State *L, const UnitRun *run) {
    run_push_part(L, run, RUN_ERROR);
    lua_pushvalue(L, -2);
    if (lua_rawlen(L, -2) == 0)
        lua_rawseti(L, -2, 1);
    else
        lua_pop(L, 1);
    lua_pop(L, 1);
}

// A file saved in part may compile and stop short of its `return`.
static void check_result(lua_State *L, const UnitRun *run, const FileRun *file) {
    if (lua_istable(L, -1)) return;
    ARRAY_EACH (const Root, root, &run->earlier->roots) {
        if (root->file != file->earlier || root->local != ROOT_RESULT) continue;
        const Snapshot *snapshot = &run->earlier->snapshot;
        bool was_table =
            snapshot->nodes.items[value_made(snapshot, root->value)].kind == NODE_TABLE;
        bool is_main = run->files.items == file && run->argument_count == 0;
        if (!was_table || (!lua_isnil(L, -1) && !is_main)) return;
        lua_pushfstring(L, "%s:1: the file no longer returns a table", file->script->path);
        note_error(L, run);
        lua_error(L);
    }
}

// Only what an edited file prints is shown. An error is kept, in case a `pcall` swallows it.
static void call_again(lua_State *L, UnitRun *run, int place, int arguments) {
    Vm *vm = vm_of(L);
    FileRun file = run->files.items[place];
    const FileRun *earlier = file.earlier >= 0 ? &run->earlier->files.items[file.earlier] : NULL;
    int handler = lua_gettop(L) - arguments;
    lua_pushcfunction(L, place_error);
    lua_insert(L, handler);
    bool was_muted = vm->muted;
    vm->muted = run->kind == RUN_BASE || (earlier && !file.script->edit);
    int status = lua_pcall(L, arguments, 1, handler);
    vm->muted = was_muted;
    lua_remove(L, handler);
    *vm_random(L) = earlier ? earlier->random_at_end : file.random_at_start;
    if (status != LUA_OK && earlier && earlier->has_finished) note_error(L, run);
    if (status != LUA_OK) lua_error(L);
    check_result(L, run, &run->files.items[place]);
}

static void run_file(lua_State *L, Reload *reload, const char *path, Bytes source, int arguments) {
    UnitRun *run = reload->running;
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    reload->scratch.L = L;
    int place = open_file(L, reload, path, source, arguments);
    if (run->kind == RUN_FIRST)
        lua_call(L, arguments, 1);
    else
        call_again(L, run, place, arguments);
    reload->scratch.L = L;
    run->files.items[place].random_at_end = *vm_random(L);
    run->files.items[place].has_finished = true;
    lua_pushvalue(L, -1);
    add_root(L, run, place, ROOT_RESULT);
}

// The arguments are on top of the stack.
static void start_run(Reload *reload, UnitRun *run, int arguments) {
    lua_State *L = reload->scratch.L;
    run->argument_count = arguments;
    run->moment = simulation_moment(api_sim(L));
    run_push_part(L, run, RUN_ARGUMENTS);
    for (int i = 1; i <= arguments; i++) {
        lua_pushvalue(L, i - 2 - arguments);
        lua_rawseti(L, -2, i);
    }
    lua_pop(L, 1);
    writes_watch(reload, run);
    reload->running = run;
    call_log_start(reload);
}

void run_abandon(Reload *reload) {
    if (!reload->running) return;
    call_log_stop(reload);
    reload->running = NULL;
}

// A constant is compiled into the function on top of the stack. This puts a holder in its place.
static void hold_constant(lua_State *L) {
    lua_call(L, 0, 1);
    slot_push_new_holder(L);
    lua_insert(L, -2);
    lua_setupvalue(L, -2, 1);
}

static void take_snapshot(Reload *reload, UnitRun *run) {
    lua_State *L = reload->scratch.L;
    Capture capture = {&reload->scratch,  &reload->scripts, &run->snapshot,
                       run->first_serial, serials_mark(L),  .with_edits = run->kind == RUN_EDIT};
    capture_start(&capture);
    run_push_part(L, run, RUN_ROOTS);
    int list = lua_gettop(L);
    for (size_t i = 0; i < run->roots.count; i++, lua_settop(L, list)) {
        Root *root = &run->roots.items[i];
        lua_rawgeti(L, list, (lua_Integer)i + 1);
        bool is_variable = root->local != ROOT_RESULT;
        if (is_variable && !lua_upvalueid(L, -1, 1)) hold_constant(L);
        root->value = is_variable ? capture_add_variable(&capture, list + 1)
                                  : capture_add(&capture, list + 1);
        if (root->file == 0 && root->local == ROOT_RESULT) run->result = root->value;
    }
    run_push_part(L, run, RUN_CALLS);
    for (size_t i = 0; i < run->calls.count; i++, lua_pop(L, 1)) {
        lua_rawgeti(L, -1, (lua_Integer)i + 1);
        run->calls.items[i].record = capture_add_list(&capture, lua_gettop(L));
    }
    writes_capture(&capture, run);
    capture_finish(&capture);
    run_clear_part(L, run, RUN_ROOTS);
}

// The first run

typedef struct {
    const char *path;
    Bytes source;
} ScriptText;

static int abandon(lua_State *L) {
    Reload *reload = reload_of(L);
    reload->scratch.L = L;
    run_abandon(reload);
    return 0;
}

static void put_on_record(Reload *reload, UnitRun *run) {
    ARRAY_EACH (UnitRun *, unit, &reload->units) {
        if ((*unit)->files.items->script != run->files.items->script) continue;
        *unit = run;
        return;
    }
    KEEP_PUSH(&reload->scratch, &reload->units, run);
}

// Arguments: a Source, then the file's own.
static int run_first(lua_State *L) {
    const ScriptText *source = lua_touserdata(L, 1);
    int arguments = lua_gettop(L) - 1;
    Reload *reload = reload_of(L);
    reload->scratch.L = L;
    uint64_t mark = serials_mark(L);
    // An error ends the run through this value, since catching it would lose the traceback.
    lua_newtable(L);
    lua_createtable(L, 0, 1);
    lua_pushcfunction(L, abandon);
    lua_setfield(L, -2, "__close");
    lua_setmetatable(L, -2);
    lua_toclose(L, -1);
    for (int i = 0; i < arguments; i++) lua_pushvalue(L, 2 + i);
    UnitRun *run = run_create(reload, RUN_FIRST, NULL);
    start_run(reload, run, arguments);
    serials_rewind(L, mark);
    run->first_serial = mark + 1;

    run_file(L, reload, source->path, source->source, arguments);

    mark = serials_mark(L);
    run_abandon(reload);
    take_snapshot(reload, run);
    run_clear_part(L, run, RUN_WATCHED);
    put_on_record(reload, run);
    if (!reload->attempt.is_active) reload_sweep(reload);
    serials_rewind(L, mark);
    return 1;
}

void reload_run_file(lua_State *L, const char *path, Bytes source, int arguments) {
    Reload *reload = reload_of(L);
    if (reload->running) {
        run_file(L, reload, path, source, arguments);
        return;
    }
    luaL_checkstack(L, arguments + LUA_MINSTACK, NULL);
    lua_pushcfunction(L, run_first);
    lua_pushlightuserdata(L, &(ScriptText){path, source});
    lua_rotate(L, -2 - arguments, 2);
    // A coroutine that dies of an error closes none of its values.
    if (L == vm_of(L)->L)
        lua_call(L, arguments + 1, 1);
    else if (lua_pcall(L, arguments + 1, 1, 0) != LUA_OK)
        lua_error(L);
}

// Later runs

// A file that no top level requires any more stays loaded if the running game has asked for it.
static void run_files_still_wanted(lua_State *L, Reload *reload, UnitRun *run) {
    for (size_t i = 1; i < run->earlier->files.count; i++) {
        const FileRun *file = &run->earlier->files.items[i];
        if (file->is_repeated || !file->has_finished || !file->script->required_in_play) continue;
        lua_settop(L, 0);
        lua_getfield(L, LUA_REGISTRYINDEX, LUA_LOADED_TABLE);
        run_push_part(L, run->earlier, RUN_NAMES);
        if (lua_rawgeti(L, 2, (lua_Integer)i + 1) != LUA_TSTRING) continue;
        lua_pushvalue(L, -1);
        lua_pushstring(L, file->script->path);
        run_file(L, reload, file->script->path, (Bytes){0}, 2);
        if (lua_isnil(L, -1)) lua_pushboolean(L, true);
        lua_setfield(L, 1, lua_tostring(L, 3));
    }
}

static int repeat_run(lua_State *L) {
    UnitRun *run = lua_touserdata(L, 1), *earlier = run->earlier;
    Reload *reload = reload_of(L);
    ARRAY_EACH (FileRun, file, &earlier->files) file->is_repeated = false;
    uint64_t mark = serials_mark(L);
    writes_hide(L, &(earlier->kind == RUN_BASE ? earlier->earlier : earlier)->snapshot);
    run_push_part(L, earlier, RUN_ARGUMENTS);
    for (int i = 1; i <= earlier->argument_count; i++) lua_rawgeti(L, 2, i);
    start_run(reload, run, earlier->argument_count);
    serials_rewind(L, mark);
    run->first_serial = mark + 1;
    run_file(L, reload, earlier->files.items->script->path, (Bytes){0}, earlier->argument_count);
    run_files_still_wanted(L, reload, run);
    run_abandon(reload);
    run_push_part(L, run, RUN_ERROR);
    if (lua_rawgeti(L, -1, 1) != LUA_TNIL) lua_error(L);
    mark = serials_mark(L);
    take_snapshot(reload, run);
    serials_rewind(L, mark);
    return 0;
}

bool run_again(Reload *reload, RunKind kind, UnitRun *earlier, UnitRun **out) {
    lua_State *L = reload->scratch.L;
    UnitRun *run = *out = run_create(reload, kind, earlier);
    lua_Integer undo_mark = slot_undo_mark(L);
    Moment now = simulation_moment(api_sim(L));
    Rng random = *vm_random(L);
    simulation_set_moment(api_sim_to_change(L), earlier->moment);

    lua_pushcfunction(L, repeat_run);
    lua_pushlightuserdata(L, run);
    int status = lua_pcall(L, 1, 0, 0);

    simulation_set_moment(api_sim_to_change(L), now);
    *vm_random(L) = random;
    reload->scratch.L = L;
    run_abandon(reload);
    writes_restore(L, run);
    run_clear_part(L, run, RUN_WATCHED);
    slot_undo_to(L, undo_mark);
    return status == LUA_OK;
}
