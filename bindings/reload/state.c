// The lifetime of all that reload keeps in a VM.
#include "reload/slot.h"
#include "reload/unit.h"

#include <string.h>

static const char swaps_key;

bool reload_open(Vm *vm) {
    static const lua_Watcher watcher = {journal_wants, startup_note_function, run_capture_locals};
    vm->reload = region_alloc(region_of(vm), 1, sizeof(Reload));
    if (!vm->reload) return false;
    vm->loader = &reload_loader;
    lua_setwatcher(vm->L, &watcher);
    return true;
}

bool reload_is_applying(lua_State *L) { return reload_of(L) && reload_of(L)->attempt.is_active; }

bool reload_has_made(const Reload *reload, int index) {
    uint64_t serial = vm_serial(reload->scratch.L, index);
    return serial >= reload->attempt.first_serial && serial <= serials_mark(reload->scratch.L);
}

const char *reload_script_path(lua_State *L, size_t place) {
    const Reload *reload = reload_of(L);
    return reload && place < reload->scripts.list.count ? reload->scripts.list.items[place]->path
                                                        : NULL;
}

// A run that starts within another splits that one's span in two, and ending it must not fail.
UnitRun *run_create(Reload *reload, RunKind kind, UnitRun *earlier) {
    UnitRun *parent = reload->running, *run = region_alloc(region_of(reload), 1, sizeof *run);
    if (run && ARRAY_RESERVE(&run->made, 1) &&
        (!parent || ARRAY_RESERVE(&parent->made, parent->made.count + 1))) {
        run->kind = kind;
        run->earlier = earlier;
        return run;
    }
    run_free(reload->scratch.L, run);
    scratch_exhausted(&reload->scratch);
}

void run_free(lua_State *L, UnitRun *run) {
    if (!run) return;
    snapshot_free(L, &run->snapshot);
    lua_pushnil(L);
    lua_rawsetp(L, LUA_REGISTRYINDEX, run);
    ARRAY_FREE(&run->files);
    ARRAY_FREE(&run->roots);
    ARRAY_FREE(&run->calls);
    ARRAY_FREE(&run->required);
    ARRAY_FREE(&run->made);
    ARRAY_FREE(&run->draws.jumps);
    region_free(run);
}

void reload_replace_unit(Reload *reload, UnitRun **unit, UnitRun *run) {
    run_free(reload->scratch.L, *unit);
    *unit = run;
    if (!run)
        memmove(unit, unit + 1,
                (size_t)(reload->units.items + --reload->units.count - unit) * sizeof(UnitRun *));
}

bool run_has_made(const UnitRun *run, uint64_t serial) {
    size_t low = 0;
    for (size_t high = run->made.count; low < high;) {
        size_t middle = (low + high) / 2;
        if (run->made.items[middle].last < serial)
            low = middle + 1;
        else
            high = middle;
    }
    return low < run->made.count && run->made.items[low].first <= serial;
}

bool run_has_made_value(lua_State *L, const UnitRun *run, int index) {
    return lua_type(L, index) >= LUA_TTABLE && !lua_isuserdata(L, index) &&
           run_has_made(run, vm_serial(L, index));
}

void run_note_required(Reload *reload, UnitRun *run, Script *script) {
    if (run->required.count == 0 || run->required.items[run->required.count - 1] != script)
        KEEP_PUSH(&reload->scratch, &run->required, script);
}

void run_push_part(lua_State *L, const UnitRun *run, RunPart part) {
    uint64_t mark = serials_mark(L);
    api_store(L, run);
    heap_header(lua_topointer(L, -1))->serial = 0; // The journal leaves such a table out.
    if (lua_rawgeti(L, -1, part) == LUA_TNIL) {
        lua_newtable(L);
        heap_header(lua_topointer(L, -1))->serial = 0;
        lua_copy(L, -1, -2);
        lua_rawseti(L, -3, part);
    }
    lua_replace(L, -2);
    serials_rewind(L, mark);
}

void run_clear_part(lua_State *L, const UnitRun *run, RunPart part) {
    api_store(L, run);
    lua_pushnil(L);
    lua_rawseti(L, -2, part);
    lua_pop(L, 1);
}

void reload_end_attempt(Reload *reload) {
    lua_State *L = reload->scratch.L;
    ARRAY_EACH (Unit, unit, &reload->attempt.units) {
        run_free(L, unit->base);
        run_free(L, unit->edit);
    }
    ARRAY_EACH (UnitRun *, run, &reload->units)
        ARRAY_EACH (FileRun, file, &(*run)->files) file->version->in_use = true;
    scripts_sweep(&reload->scripts);
    arena_free(&reload->scratch.arena);
    reload->attempt = (Attempt){0};
    lua_pushnil(L);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &swaps_key);
}

void reload_push_swaps(lua_State *L) { api_store(L, &swaps_key); }

void reload_add_swap(lua_State *L) {
    reload_push_swaps(L);
    lua_insert(L, -3);
    lua_rawset(L, -3);
    lua_pop(L, 1);
}

Script *reload_running_script(lua_State *L, const Reload *reload, int *line) {
    lua_Debug frame;
    for (int level = 0; lua_getstack(L, level, &frame); level++) {
        lua_getinfo(L, "Sl", &frame);
        Script *script = scripts_of_chunk(&reload->scripts, frame.source);
        *line = frame.currentline;
        if (script) return script;
    }
    return NULL;
}

const OutlineLocal *root_local(const UnitRun *run, const Root *root) {
    size_t namesakes = 0;
    for (const Root *at = root; at > run->roots.items && at[-1].file == root->file; at--)
        namesakes += at[-1].name == root->name;
    ARRAY_EACH (const OutlineLocal, local, &run->files.items[root->file].version->outline.locals)
        if (root->name && text_equals(local->name, root->name) && namesakes-- == 0) return local;
    return NULL;
}

// Pushes a table of the values that Lua has compiled into the code, by name. A function that gives
// them is added to the source, and it alone is run.
static void push_constants(lua_State *L, const Outline *outline) {
    Buffer text = {0};
    buffer_append(&text, outline->functions.items->text.data, outline->functions.items->text.size);
    buffer_append_text(&text, "\nreturn function() return {");
    ARRAY_EACH (const OutlineLocal, local, &outline->locals)
        if (local->is_const)
            buffer_printf(&text, "%.*s = %.*s,", (int)local->name.size, local->name.data,
                          (int)local->name.size, local->name.data);
    buffer_append_text(&text, "} end");
    api_push_buffer(L, &text);
    if (luaL_loadbufferx(L, lua_tostring(L, -1), lua_rawlen(L, -1), "=constants", "t"))
        lua_error(L);
    lua_pushinner(L, lua_tagchunk(L, 0, NULL) - 1);
    lua_replace(L, -3);
    lua_pop(L, 1);
    lua_call(L, 0, 1);
}

// The table's metatable is the set of the cells that hold constants.
void reload_push_locals(lua_State *L, const char *path) {
    Reload *reload = reload_of(L);
    Script *script = reload ? scripts_find(&reload->scripts, path) : NULL;
    lua_newtable(L);
    if (!script || !script->current || script->current->lineages.count == 0) return;
    int locals = lua_gettop(L), constants = locals + 1;
    lua_newtable(L);
    reload->scratch.L = L;
    version_describe(&reload->scratch, script->current);
    push_constants(L, &script->current->outline);
    for (lua_pushnil(L); lua_next(L, constants + 1); lua_settop(L, constants + 2)) {
        slot_push_new_holder(L);
        lua_insert(L, -2);
        lua_setupvalue(L, -2, 1);
        lua_pushboolean(L, true);
        lua_rawsetp(L, constants, lua_topointer(L, -2));
        lua_setfield(L, locals, lua_tostring(L, -2));
    }
    lua_settop(L, constants);
    ARRAY_EACH (UnitRun *, run, &reload->units) {
        ARRAY_EACH (const Root, root, &(*run)->roots) {
            if ((*run)->files.items[root->file].script != script || !root->name) continue;
            run_push_part(L, *run, RUN_ROOTS);
            if (lua_rawgeti(L, -1, root - (*run)->roots.items + 1) == LUA_TNIL)
                snapshot_push(L, &(*run)->snapshot, root->value);
            lua_setfield(L, locals, root->name);
            lua_settop(L, constants);
        }
    }
    lua_setmetatable(L, locals);
}

void reload_refuse_constant(lua_State *L, const char *name) {
    if (!lua_getmetatable(L, -2)) return;
    if (lua_rawgetp(L, -1, lua_topointer(L, -2)) != LUA_TNIL)
        luaL_error(L, "'%s' is <const>: edit its file to change it", name);
    lua_pop(L, 2);
}
