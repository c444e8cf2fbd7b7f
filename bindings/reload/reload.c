// One reload, from the changed files to the report.
#include "core/checksum.h"
#include "pak/pak.h"
#include "reload/slot.h"
#include "reload/unit.h"
#include "sandbox/sandbox.h"
#include "syntax/lexer.h"

static bool has_run(const UnitRun *run, const Script *script) {
    ARRAY_EACH (const FileRun, file, &run->files)
        if (file->script == script) return true;
    return false;
}

static bool is_loaded(const Reload *reload, const Script *script) {
    ARRAY_EACH (UnitRun *, run, &reload->units)
        if (has_run(*run, script)) return true;
    return false;
}

static bool is_blank(Bytes source) {
    Lexer lexer = lexer_of(source);
    return lexer_next(&lexer).kind == TOKEN_END;
}

// Pushes the file's text.
static Bytes push_source(lua_State *L, const char *path) {
    Error err;
    Buffer file = {0}, text = {0};
    bool ok = paks_read(api_host(L)->paks, path, &file, &err) &&
              (script_decode(buffer_bytes(&file), &text, &err) || error_prefix(&err, "%s:1", path));
    buffer_free(&file);
    if (!ok) {
        buffer_free(&text);
        luaL_error(L, "%s", err.message);
    }
    api_push_buffer(L, &text);
    return api_bytes(L, -1);
}

// A file that is gone is no edit. If a top level still requires it, that fails in its turn.
static void compile_edit(Reload *reload, Script *script) {
    lua_State *L = reload->scratch.L;
    if (!is_loaded(reload, script) || !paks_has(api_host(L)->paks, script->path)) return;
    Bytes source = push_source(L, script->path), old = buffer_bytes(&script->current->source);
    if (is_blank(source) && !is_blank(old))
        luaL_error(L, "%s:1: the file is empty, which would wipe its state", script->path);
    if (!bytes_same(source, old)) {
        script->edit = script_compile(&reload->scratch, &reload->scripts, script, source);
        SCRATCH_PUSH(&reload->scratch, &reload->attempt.edited, script);
    }
    lua_pop(L, 1);
}

static void note_globals(Reload *reload, const UnitRun *run, KeyMap *globals) {
    lua_State *L = reload->scratch.L;
    lua_pushglobaltable(L);
    ARRAY_EACH (const uint32_t, place, &run->snapshot.writes) {
        const SnapshotNode *node = &run->snapshot.nodes.items[*place];
        const SnapshotEntry *entries = node_entries(&run->snapshot, node);
        for (uint32_t i = 0; node->address == lua_topointer(L, -1) && i < node->count; i++)
            key_map_put(&reload->scratch, globals,
                        identity_of_value(&run->snapshot, entries[i].key), 1);
    }
    lua_pop(L, 1);
}

static bool mentions_any(const UnitRun *run, const KeyMap *words) {
    ARRAY_EACH (const FileRun, file, &run->files) {
        Lexer lexer = lexer_of(buffer_bytes(&file->version->source));
        for (Token token; words->count > 0 && (token = lexer_next(&lexer)).kind != TOKEN_END;)
            if (token.kind == TOKEN_WORD &&
                key_map_get(words, checksum_add(0, token.text.data, token.text.size)))
                return true;
    }
    return false;
}

static bool must_run_again(const Reload *reload, const UnitRun *run) {
    ARRAY_EACH (const FileRun, file, &run->files)
        if (file->script->edit) return true;
    ARRAY_EACH (const Unit, chosen, &reload->attempt.units)
        ARRAY_EACH (Script *, required, &run->required)
            if (has_run(chosen->recorded, *required)) return true;
    return false;
}

// The units that hold or read an edited file, then those that required one of theirs or name their
// globals.
static void choose_units(Reload *reload) {
    Scratch *scratch = &reload->scratch;
    bool *is_chosen = SCRATCH_NEW(scratch, bool, reload->units.count);
    KeyMap globals = {0};
    for (size_t pass = 0, before = SIZE_MAX; before != reload->attempt.units.count; pass++) {
        before = reload->attempt.units.count;
        for (size_t i = 0; i < reload->units.count; i++) {
            UnitRun *run = reload->units.items[i];
            if (is_chosen[i]) continue;
            is_chosen[i] =
                must_run_again(reload, run) ||
                (pass == 0 && (mentions_any(run, &globals) || readings_changed(scratch->L, run)));
            if (!is_chosen[i]) continue;
            SCRATCH_PUSH(scratch, &reload->attempt.units, (Unit){run});
            note_globals(reload, run, &globals);
        }
    }
}

// If the old source can no longer run, say because it names a file that has gone, its run on record
// is the base.
static UnitRun *make_base(Reload *reload, Unit *unit) {
    lua_State *L = reload->scratch.L;
    snapshot_refresh(L, &unit->recorded->snapshot);
    if (!run_again(reload, RUN_BASE, unit->recorded, &unit->base)) {
        lua_pop(L, 1);
        return unit->recorded;
    }
    merge_bind_base(reload, unit->base);
    return unit->base;
}

static int try_edits(lua_State *L) {
    Reload *reload = reload_of(L);
    for (size_t i = 0, count = reload->scripts.list.count; i < count; i++)
        if (reload->scripts.list.items[i]->is_pending)
            compile_edit(reload, reload->scripts.list.items[i]);
    choose_units(reload);
    ARRAY_EACH (Unit, unit, &reload->attempt.units) unit->base = make_base(reload, unit);
    ARRAY_EACH (Unit, unit, &reload->attempt.units) {
        if (!run_again(reload, RUN_EDIT, unit->base, &unit->edit)) lua_error(L);
        merge_edit(reload, unit);
    }
    ARRAY_EACH (Unit, unit, &reload->attempt.units) call_log_make_deferred(reload, unit);
    return 0;
}

static void put_on_record(Reload *reload) {
    ARRAY_EACH (Unit, unit, &reload->attempt.units)
        ARRAY_EACH (UnitRun *, run, &reload->units)
            if (*run == unit->recorded) *run = unit->edit;
    ARRAY_EACH (Script *, script, &reload->attempt.edited) {
        ARRAY_EACH (Version *, version, &(*script)->versions) (*version)->in_use = false;
        (*script)->current = (*script)->edit;
    }
}

static int replace_old_code(lua_State *L) {
    Reload *reload = reload_of(L);
    ARRAY_EACH (Unit, unit, &reload->attempt.units) call_log_retire_removed(reload, unit);
    reload_drop_runs(reload);
    walk_heap(reload);
    return 0;
}

static void commit(lua_State *L, Reload *reload, ChangeReport *report) {
    put_on_record(reload);
    slot_forget_undo(L);
    lua_pushcfunction(L, replace_old_code);
    bool finished = lua_pcall(L, 0, 0, 0) == LUA_OK;
    report_success(reload, report);
    if (finished) return;
    ARRAY_EACH (Script *, script, &reload->attempt.edited)
        ARRAY_EACH (Version *, version, &(*script)->versions) (*version)->in_use = true;
    buffer_append_text(&report->notices, "memory ran out, so some functions keep their old code\n");
}

static void roll_back(lua_State *L, Reload *reload, ChangeReport *report) {
    change_report_problem(report, lua_isstring(L, -1) ? lua_tostring(L, -1) : "error");
    slot_undo_to(L, 0);
    slot_forget_undo(L);
    for (size_t i = reload->attempt.units.count; i-- > 0;)
        if (reload->attempt.units.items[i].edit)
            call_log_cancel(L, reload->attempt.units.items[i].edit);
}

bool reload_is_applying(lua_State *L) { return reload_of(L)->attempt.is_active; }

void reload_apply(lua_State *L, const char *const *paths, size_t count, ChangeReport *report) {
    Reload *reload = reload_of(L);
    int top = lua_gettop(L);
    luaL_checkstack(L, 2 * LUA_MINSTACK, NULL);
    reload->scratch.L = L;
    reload_sweep(reload);
    for (size_t i = 0; i < count; i++) {
        Script *script = scripts_find(&reload->scripts, paths[i]);
        if (script) script->is_pending = true;
    }
    reload->attempt = (Attempt){.is_active = true, .first_serial = serials_mark(L) + 1};
    lua_pushcfunction(L, try_edits);
    bool ok = lua_pcall(L, 0, 0, 0) == LUA_OK;
    reload->scratch.L = L;
    // How many objects the rest makes depends on what the collector has left.
    uint64_t mark = serials_mark(L);
    if (!ok)
        roll_back(L, reload, report);
    else if (reload->attempt.units.count > 0)
        commit(L, reload, report);
    if (ok) report_unfollowed(reload, paths, count, report);
    ARRAY_EACH (Script *, script, &reload->scripts.list) (*script)->is_pending &= !ok;
    reload_sweep(reload);
    serials_rewind(L, mark);
    lua_settop(L, top);
}
