// One reload, from the changed files to the report.
#include "core/checksum.h"
#include "pak/pak.h"
#include "reload/slot.h"
#include "reload/unit.h"
#include "syntax/lexer.h"

void reload_note_changes(Vm *vm, const char *const *paths, size_t count) {
    Reload *reload = vm->reload;
    for (size_t i = 0; i < count; i++) {
        if (reload_has_changed(reload, paths[i])) continue;
        const char *path = name_map_put(&reload->is_changed, paths[i], 0);
        if (path) (void)ARRAY_PUSH(&reload->changed, path);
        Script *script = scripts_find(&reload->scripts, paths[i]);
        if (script) script->is_pending = true;
    }
}

static bool is_blank(Bytes source) {
    Lexer lexer = lexer_of(source);
    return lexer_next(&lexer).kind == TOKEN_END;
}

static void compile_edit(Reload *reload, Script *script) {
    Bytes source = script_read(&reload->scratch, script->path);
    Bytes old = buffer_bytes(&script->current->source);
    if (is_blank(source) && !is_blank(old))
        luaL_error(reload->scratch.L, "%s:1: the file is empty, which would wipe its state",
                   script->path);
    if (bytes_same(source, old)) return;
    script->edit = script_add_version(&reload->scratch, &reload->scripts, script, source);
    script->is_stale = true;
    SCRATCH_PUSH(&reload->scratch, &reload->attempt.edited, script);
}

// A file that is gone is no edit. Its module stays loaded.
static void compile_edits(Reload *reload) {
    ARRAY_EACH (Script *, script, &reload->scripts.list)
        if ((*script)->is_pending && (*script)->current && !(*script)->is_derived)
            (*script)->is_gone = !paks_has(api_host(reload->scratch.L)->paks, (*script)->path);
    reload->attempt.has_gone_files = moves_follow(reload);
    ARRAY_EACH (Script *, script, &reload->scripts.list)
        if ((*script)->is_pending && (*script)->current && !(*script)->is_derived &&
            !(*script)->is_gone)
            compile_edit(reload, *script);
}

// What the units that run again may have changed for those that were loaded after them.
typedef struct {
    KeyMap globals;
    bool shared_tables; // Such as a registry, which any later top level may have read.
} Influence;

static void extend_reach(Reload *reload, const UnitRun *run, Influence *reach) {
    lua_State *L = reload->scratch.L;
    ARRAY_EACH (const FileRun, file, &run->files) file->script->is_stale = true;
    lua_pushglobaltable(L);
    ARRAY_EACH (const uint32_t, place, &run->snapshot.writes) {
        const SnapshotNode *node = &run->snapshot.nodes.items[*place];
        const SnapshotEntry *entries = node_entries(&run->snapshot, node);
        for (uint32_t i = 0; node->address == lua_topointer(L, -1) && i < node->count; i++)
            key_map_put(&reload->scratch, &reach->globals,
                        identity_of_value(&run->snapshot, entries[i].key), 1);
        snapshot_push(L, &run->snapshot, value_of_node(*place));
        reach->shared_tables |= lua_istable(L, -1) && serial_is_games(vm_serial(L, -1)) &&
                                !slot_table_weakness(L, lua_gettop(L));
        lua_pop(L, 1);
    }
    lua_pop(L, 1);
}

static bool is_within(const UnitRun *run, const Influence *reach) {
    ARRAY_EACH (const FileRun, file, &run->files) {
        Lexer lexer = lexer_of(buffer_bytes(&file->version->source));
        for (Token token;
             reach->globals.count > 0 && (token = lexer_next(&lexer)).kind != TOKEN_END;)
            if (token.kind == TOKEN_WORD &&
                key_map_get(&reach->globals, checksum_add(0, token.text.data, token.text.size)))
                return true;
    }
    return reach->shared_tables;
}

static bool holds_edit(const UnitRun *run) {
    ARRAY_EACH (const FileRun, file, &run->files)
        if (file->script->edit) return true;
    return false;
}

static bool requires_stale(const UnitRun *run) {
    ARRAY_EACH (Script *, required, &run->required)
        if ((*required)->is_stale) return true;
    return false;
}

static void add_unit(Reload *reload, UnitRun *run) {
    run->is_chosen = true;
    SCRATCH_PUSH(&reload->scratch, &reload->attempt.units, (Unit){run});
    run_take_snapshot(reload, run);
    snapshot_refresh(reload->scratch.L, &run->snapshot);
}

// The units that hold or read an edited file, and those that may have used what these make.
static void choose_units(Reload *reload, ChangeReport *report) {
    Influence reach = {0};
    ARRAY_EACH (UnitRun *, run, &reload->units) (*run)->is_chosen = false;
    for (size_t pass = 0, before = SIZE_MAX; before != reload->attempt.units.count; pass++) {
        before = reload->attempt.units.count;
        ARRAY_EACH (UnitRun *, place, &reload->units) {
            UnitRun *run = *place;
            if (run->is_chosen) continue;
            bool reads_edit = pass == 0 && readings_changed(reload, run, report);
            if (!reads_edit && !holds_edit(run) && !requires_stale(run) &&
                (pass > 0 || !is_within(run, &reach)))
                continue;
            add_unit(reload, run);
            reload->attempt.units.items[reload->attempt.units.count - 1].is_edited =
                reads_edit || holds_edit(run);
            extend_reach(reload, run, &reach);
        }
    }
}

// If the old source can no longer run, its run on record is the base. A unit that was not edited
// is then left as it is.
static void run_units(Reload *reload) {
    lua_State *L = reload->scratch.L;
    ARRAY_EACH (Unit, unit, &reload->attempt.units) {
        unit->has_base = run_again(reload, RUN_BASE, unit->recorded, &unit->base);
        unit->has_base ? merge_bind_base(reload, unit->base) : lua_pop(L, 1);
    }
    ARRAY_EACH (Unit, unit, &reload->attempt.units) {
        if (!unit->has_base && !unit->is_edited) continue;
        if (!run_again(reload, RUN_EDIT, unit->has_base ? unit->base : unit->recorded, &unit->edit))
            lua_error(L);
        merge_edit(reload, unit);
    }
}

static void mark_required(const UnitRun *run, int by) {
    for (size_t i = 0; run && i < run->required.count; i++)
        run->required.items[i]->required_by |= by;
}

// A module that nothing requires any more is unloaded, as if its source had been edited to nothing.
static bool unload_modules(Reload *reload) {
    enum { BEFORE = 1, NOW = 2 };
    ARRAY_EACH (Script *, script, &reload->scripts.list) (*script)->required_by = 0;
    ARRAY_EACH (UnitRun *, run, &reload->units) mark_required(*run, (*run)->is_chosen ? 0 : NOW);
    ARRAY_EACH (Unit, unit, &reload->attempt.units) {
        mark_required(unit->edit ? unit->edit->earlier : NULL, BEFORE);
        mark_required(unit->edit ? unit->edit : unit->recorded, NOW);
    }
    ARRAY_EACH (UnitRun *, run, &reload->units) {
        const Script *script = (*run)->files.count > 0 ? (*run)->files.items->script : NULL;
        if (!script || script->required_by != BEFORE || script->required_in_play ||
            !(*run)->parent || (*run)->is_chosen)
            continue;
        add_unit(reload, *run);
        Unit *unit = &reload->attempt.units.items[reload->attempt.units.count - 1];
        unit->is_unloaded = true;
        run_take_snapshot(reload, unit->edit = run_create(reload, RUN_EDIT, *run));
        ARRAY_EACH (Call, call, &(*run)->calls) call->is_repeated = false;
        merge_edit(reload, unit);
        if (!script->module) return true;
        lua_State *L = reload->scratch.L;
        lua_getfield(L, LUA_REGISTRYINDEX, LUA_LOADED_TABLE);
        lua_pushstring(L, script->module);
        lua_pushnil(L);
        journal_set(L, lua_gettop(L) - 2);
        lua_pop(L, 1);
        return true;
    }
    return false;
}

static void put_on_record(Reload *reload) {
    ARRAY_EACH (Unit, unit, &reload->attempt.units) {
        if (!unit->edit) continue;
        UnitRun **place = reload->units.items;
        while (*place != unit->recorded) place++;
        unit->edit->earlier = NULL;
        unit->edit->parent = unit->recorded->parent;
        reload_replace_unit(reload, place, unit->is_unloaded ? NULL : unit->edit);
        if (!unit->is_unloaded) unit->edit = NULL;
    }
    ARRAY_EACH (Script *, script, &reload->attempt.edited) (*script)->current = (*script)->edit;
    ARRAY_EACH (Script *, script, &reload->scripts.list) (*script)->is_pending = false;
    ARRAY_FREE(&reload->changed);
    name_map_free(&reload->is_changed);
}

static int apply(lua_State *L) {
    Reload *reload = reload_of(L);
    ChangeReport *report = lua_touserdata(L, 1);
    luaL_checkstack(L, 3 * LUA_MINSTACK, NULL);
    compile_edits(reload);
    choose_units(reload, report);
    run_units(reload);
    while (unload_modules(reload)) continue;
    ARRAY_EACH (Unit, unit, &reload->attempt.units)
        if (unit->edit) call_log_make_deferred(reload, unit);
    if (lua_journallost(L)) scratch_exhausted(&reload->scratch);
    // How many objects the rest makes depends on what the collector has left.
    reload->attempt.last_serial = serials_mark(L);
    ARRAY_EACH (Unit, unit, &reload->attempt.units)
        if (unit->edit) call_log_retire_removed(reload, unit);
    startup_report(reload);
    journal_keep_originals(L);
    walk_heap(reload);
    report_success(reload, report);
    put_on_record(reload);
    serials_rewind(L, reload->attempt.last_serial);
    return 0;
}

bool reload_apply(lua_State *L, ChangeReport *report) {
    Reload *reload = reload_of(L);
    reload->scratch.L = L;
    uint64_t mark = serials_mark(L);
    journal_keep_originals(L);
    serials_rewind(L, mark);
    lua_journallost(L);
    reload->attempt = (Attempt){.is_active = true, .first_serial = mark + 1};
    lua_watchall(L, true);
    lua_pushcfunction(L, apply);
    lua_pushlightuserdata(L, report);
    bool ok = lua_pcall(L, 1, 0, 0) == LUA_OK;
    lua_watchall(L, false);
    reload->scratch.L = L;
    reload->is_writing = false;
    reload_end_attempt(reload);
    if (!ok) journal_undo_to(L, 0);
    return ok;
}
