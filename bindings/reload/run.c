// Runs top levels, the first time and again, and takes note of what they do.
#include "reload/slot.h"
#include "reload/unit.h"

#include <string.h>

// Pops the root's value.
static void add_root(lua_State *L, Reload *reload, int file, const char *name) {
    UnitRun *run = reload->running;
    run_push_part(L, run, RUN_ROOTS);
    lua_insert(L, -2);
    lua_rawseti(L, -2, (lua_Integer)run->roots.count + 1);
    lua_pop(L, 1);
    reload->scratch.L = L;
    if (name) name = scripts_keep_name(&reload->scratch, &reload->scripts, name);
    KEEP_PUSH(&reload->scratch, &run->roots, (Root){file, name});
}

void run_capture_locals(lua_State *L) {
    Reload *reload = reload_of(L);
    UnitRun *run = reload->running;
    lua_Debug frame;
    if (!run || !lua_getstack(L, 0, &frame) || !lua_getinfo(L, "f", &frame)) return;
    int file = (int)run->files.count - 1;
    while (file >= 0 && run->files.items[file].chunk != lua_topointer(L, -1)) file--;
    if (file < 0) return;
    run->files.items[file].chunk = NULL;
    uint64_t mark = serials_mark(L);
    lua_watchall(L, false); // These writes would pass for the chunk's own.
    slot_push_holder(L, -1, 1);
    add_root(L, reload, file, "_ENV");
    const char *name;
    for (int n = 1; (name = lua_getlocal(L, &frame, n)); n++, lua_pop(L, 1)) {
        if (name[0] == '(') continue;
        slot_push_new_holder(L);
        lua_joinid(L, lua_localid(L, &frame, n));
        add_root(L, reload, file, name);
    }
    lua_watchall(L, true);
    serials_rewind(L, mark);
}

// The next time that the script ran to its end in the run that this one repeats, or NULL.
static FileRun *find_earlier_file(const UnitRun *run, const Script *script) {
    for (size_t i = 0; run && run->earlier && i < run->earlier->files.count; i++) {
        FileRun *file = &run->earlier->files.items[i];
        if (file->script == script && !file->is_repeated && !file->chunk) return file;
    }
    return NULL;
}

Version *run_choose_version(Reload *reload, Script *script, Bytes source) {
    RunKind kind = reload->running ? reload->running->kind : RUN_FIRST;
    const FileRun *earlier = find_earlier_file(reload->running, script);
    if (kind == RUN_BASE && earlier) return earlier->version;
    if (kind == RUN_EDIT && script->edit) return script->edit;
    if (script->current && (!source.data || (earlier && !script->is_derived) ||
                            bytes_same(source, buffer_bytes(&script->current->source))))
        return script->current;
    Version *version = script_add_version(&reload->scratch, &reload->scripts, script, source);
    if (kind == RUN_EDIT) {
        script->edit = version;
        SCRATCH_PUSH(&reload->scratch, &reload->attempt.edited, script);
    } else if (kind == RUN_FIRST) {
        script->current = version;
    }
    return version;
}

void run_add_file(lua_State *L, Reload *reload, Script *script, Version *version) {
    UnitRun *run = reload->running;
    FileRun *earlier = find_earlier_file(run, script);
    if (earlier) earlier->is_repeated = true;
    if (version == script->edit) script->edit_run = run;
    int place = earlier ? (int)(earlier - run->earlier->files.items) : -1;
    KEEP_PUSH(&reload->scratch, &run->files,
              (FileRun){script, version, lua_topointer(L, -1), place});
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
        if (root->file != file->earlier || root->name) continue;
        const Snapshot *snapshot = &run->earlier->snapshot;
        bool was_table =
            snapshot->nodes.items[value_made(snapshot, root->value)].kind == NODE_TABLE;
        bool is_main = !file->script->module;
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
    if (status != LUA_OK && earlier && earlier->has_finished) note_error(L, run);
    if (status != LUA_OK) lua_error(L);
    check_result(L, run, &run->files.items[place]);
}

void run_file(lua_State *L, Reload *reload, Script *script, Bytes source) {
    UnitRun *run = reload->running;
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    reload->scratch.L = L;
    Version *version = run_choose_version(reload, script, source);
    version_push_chunk(L, &reload->scripts, script, version);
    int place = (int)run->files.count, arguments = script->module ? 2 : 0;
    run_add_file(L, reload, script, version);
    if (script->module) lua_pushstring(L, script->module), lua_pushstring(L, script->path);
    if (run->kind == RUN_FIRST)
        lua_call(L, arguments, 1);
    else
        call_again(L, run, place, arguments);
    run->files.items[place].has_finished = true;
    lua_pushvalue(L, -1);
    add_root(L, reload, place, NULL);
}

void run_module_again(lua_State *L, Reload *reload, Script *script) {
    run_file(L, reload, script, (Bytes){0});
    if (!script->module) return;
    int result = lua_gettop(L);
    lua_getfield(L, LUA_REGISTRYINDEX, LUA_LOADED_TABLE);
    lua_pushstring(L, script->module);
    if (!lua_isnil(L, result))
        lua_pushvalue(L, result);
    else if (lua_getfield(L, -2, script->module) == LUA_TNIL)
        lua_pop(L, 1), lua_pushboolean(L, true);
    lua_copy(L, -1, result);
    journal_set(L, result + 1);
    lua_pop(L, 1);
}

// Ends the run's last span of serials, or begins another.
static void set_making(lua_State *L, UnitRun *run, bool is_making) {
    uint64_t mark = serials_mark(L);
    Span *end = run->made.items + run->made.count;
    if (is_making)
        run->made.items[run->made.count++] =
            (Span){mark + 1, mark < SERIAL_ASIDE ? SERIAL_ASIDE - 1 : UINT64_MAX};
    else if ((end[-1].last = mark) < end[-1].first)
        run->made.count--;
}

void run_begin(lua_State *L, Reload *reload, UnitRun *run) {
    run->parent = reload->running;
    run->moment = simulation_moment(api_sim(L));
    run->began = serials_mark(L);
    run->journal_place = lua_markjournal(L);
    if (run->parent) set_making(L, run->parent, false);
    set_making(L, run, true);
    run->was_watching = lua_watchall(L, true);
    reload->running = run;
    call_log_start(reload);
}

void run_finish(lua_State *L, Reload *reload, UnitRun *run, int results) {
    uint64_t mark = serials_mark(L);
    if (!run->is_one_file && run->files.count > 0 && results > 0) {
        lua_pushvalue(L, -results);
        add_root(L, reload, 0, NULL);
    }
    writes_settle(L, run);
    serials_rewind(L, mark);
}

void run_stop(lua_State *L, Reload *reload) {
    UnitRun *run = reload->running, *parent = run->parent;
    reload->scratch.L = L;
    call_log_stop(reload);
    set_making(L, run, false);
    lua_watchall(L, run->was_watching);
    reload->running = parent;
    if (!parent) return;
    set_making(L, parent, true);
    parent->journal_place = lua_markjournal(L);
    parent->draws.is_in_step &= run->draws.is_in_step && run->draws.count == 0;
    call_log_start(reload);
}

void run_take_snapshot(Reload *reload, UnitRun *run) {
    lua_State *L = reload->scratch.L;
    if (run->snapshot.nodes.count > 0) return;
    uint64_t mark = serials_mark(L);
    ARRAY_EACH (FileRun, file, &run->files) version_describe(&reload->scratch, file->version);
    Capture capture = {&reload->scratch, &run->snapshot, run};
    capture_start(&capture);
    run_push_part(L, run, RUN_ROOTS);
    for (size_t i = 0; i < run->roots.count; i++, lua_pop(L, 1)) {
        Root *root = &run->roots.items[i];
        lua_rawgeti(L, -1, (lua_Integer)i + 1);
        root->value = (root->name ? capture_add_variable : capture_add)(&capture, lua_gettop(L));
    }
    run_push_part(L, run, RUN_CALLS);
    for (size_t i = 0; i < run->calls.count; i++, lua_pop(L, 1)) {
        lua_rawgeti(L, -1, (lua_Integer)i + 1);
        run->calls.items[i].record = capture_add_list(&capture, lua_gettop(L));
    }
    run_push_part(L, run, RUN_WRITES);
    int list = lua_gettop(L);
    for (lua_Integer i = 0; i < (lua_Integer)lua_rawlen(L, list); lua_settop(L, list)) {
        for (int part = 0; part < WRITES_PARTS; part++) lua_rawgeti(L, list, ++i);
        capture_add_writes(&capture, list + 1);
    }
    capture_finish(&capture);
    run_clear_part(L, run, RUN_ROOTS);
    run_clear_part(L, run, RUN_WRITES);
    serials_rewind(L, mark);
}

// A guard against new globals that was put up after the unit began must not stop its own.
static void hide_later_guard(lua_State *L, const UnitRun *recorded) {
    lua_pushglobaltable(L);
    if (!lua_getmetatable(L, -1) || vm_serial(L, -1) <= recorded->began) return;
    bool may_need_index = recorded->required.count > 0;
    may_need_index ? (void)lua_pushliteral(L, "__newindex") : slot_push_inner_key(L);
    lua_pushnil(L);
    journal_set(L, lua_gettop(L) - (may_need_index ? 2 : 3));
}

static int repeat_run(lua_State *L) {
    UnitRun *run = lua_touserdata(L, 1), *earlier = run->earlier;
    const UnitRun *recorded = earlier->kind == RUN_BASE ? earlier->earlier : earlier;
    Reload *reload = reload_of(L);
    luaL_checkstack(L, earlier->argument_count + 2 * LUA_MINSTACK, NULL);
    ARRAY_EACH (FileRun, file, &earlier->files) file->is_repeated = false;
    writes_hide(L, &recorded->snapshot);
    hide_later_guard(L, recorded);
    run_begin(L, reload, run);
    run->began = recorded->began;
    run->is_one_file = recorded->is_one_file;
    run->argument_count = recorded->argument_count;
    run_push_part(L, run, RUN_ARGUMENTS);
    run_push_part(L, recorded, RUN_ARGUMENTS);
    int below = lua_gettop(L);
    for (int i = 1; i <= run->argument_count; i++) {
        lua_rawgeti(L, below, i);
        lua_pushvalue(L, -1);
        lua_rawseti(L, below - 1, i);
    }
    if (run->is_one_file)
        run_module_again(L, reload, earlier->files.items->script);
    else
        lua_call(L, run->argument_count - 1, 1);
    // A file that no top level requires any more stays loaded if the running game has asked for it.
    ARRAY_EACH (const FileRun, file, &earlier->files) {
        if (file->is_repeated || !file->has_finished || !file->script->required_in_play) continue;
        run_module_again(L, reload, file->script);
        lua_pop(L, 1);
    }
    run_finish(L, reload, run, 1);
    run_stop(L, reload);
    run_push_part(L, run, RUN_ERROR);
    if (lua_rawgeti(L, -1, 1) != LUA_TNIL) lua_error(L);
    run_take_snapshot(reload, run);
    return 0;
}

bool run_again(Reload *reload, RunKind kind, UnitRun *earlier, UnitRun **out) {
    lua_State *L = reload->scratch.L;
    UnitRun *run = *out = run_create(reload, kind, earlier);
    int mark = lua_markjournal(L), handler = lua_gettop(L) + 1;
    Moment now = simulation_moment(api_sim(L));
    Rng *generator = api_sim(L)->random, random = *generator;
    simulation_set_moment(api_sim_to_change(L), earlier->moment);
    vm_of(L)->muted = kind == RUN_BASE;

    lua_pushcfunction(L, place_error);
    lua_pushcfunction(L, repeat_run);
    lua_pushlightuserdata(L, run);
    int status = lua_pcall(L, 1, 0, handler);
    lua_remove(L, handler);

    vm_of(L)->muted = false;
    simulation_set_moment(api_sim_to_change(L), now);
    *generator = random;
    reload->scratch.L = L;
    if (reload->running) run_stop(L, reload);
    journal_undo_to(L, mark);
    return status == LUA_OK;
}
