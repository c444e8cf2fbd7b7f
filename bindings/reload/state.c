// The lifetime of all that reload keeps in a VM.
#include "reload/unit.h"

static const char reload_key, swaps_key;

uint64_t serials_mark(lua_State *L) { return vm_of(L)->heap.serials[vm_of(L)->heap.stream]; }

void serials_rewind(lua_State *L, uint64_t mark) {
    vm_of(L)->heap.serials[vm_of(L)->heap.stream] = mark;
}

bool reload_has_made(const Reload *reload, int index) {
    uint64_t serial = vm_serial(reload->scratch.L, index);
    return serial >= reload->attempt.first_serial && serial <= serials_mark(reload->scratch.L);
}

static void run_free(lua_State *L, UnitRun *run) {
    snapshot_free(L, &run->snapshot);
    lua_pushnil(L);
    lua_rawsetp(L, LUA_REGISTRYINDEX, run);
    ARRAY_FREE(&run->files);
    ARRAY_FREE(&run->roots);
    ARRAY_FREE(&run->calls);
    ARRAY_FREE(&run->required);
    region_free(run);
}

static void note_require(lua_State *L, const char *path) {
    Reload *reload = reload_of(L);
    Script *script = scripts_find(&reload->scripts, path);
    UnitRun *run = reload->running;
    if (script && !run) script->required_in_play = true;
    if (!script || !run) return;
    ARRAY_EACH (Script *, known, &run->required)
        if (*known == script) return;
    if (!ARRAY_PUSH(&run->required, script)) api_fail(L, "not enough memory");
}

Reload *reload_of(lua_State *L) {
    lua_rawgetp(L, LUA_REGISTRYINDEX, &reload_key);
    Reload *reload = lua_touserdata(L, -1);
    lua_pop(L, 1);
    if (reload) return reload;
    reload = lua_newuserdatauv(L, sizeof *reload, 0);
    *reload = (Reload){.scratch.L = L};
    lua_rawsetp(L, LUA_REGISTRYINDEX, &reload_key);
    vm_of(L)->on_require = note_require;
    vm_of(L)->shown_serial = readings_shown_serial;
    return reload;
}

const char *reload_script_path(lua_State *L, size_t place) {
    const Scripts *scripts = &reload_of(L)->scripts;
    return place < scripts->list.count ? scripts->list.items[place]->path : NULL;
}

UnitRun *run_create(Reload *reload, RunKind kind, UnitRun *earlier) {
    lua_State *L = reload->scratch.L;
    UnitRun *run = ARRAY_RESERVE(&reload->runs, reload->runs.count + 1)
                       ? region_alloc(region_of(reload), 1, sizeof *run)
                       : NULL;
    if (!run) scratch_exhausted(&reload->scratch);
    *run = (UnitRun){kind, earlier};
    reload->runs.items[reload->runs.count++] = run;
    lua_createtable(L, RUN_PARTS_END, 0);
    for (int part = 1; part < RUN_PARTS_END; part++) {
        lua_newtable(L);
        lua_rawseti(L, -2, part);
    }
    lua_rawsetp(L, LUA_REGISTRYINDEX, run);
    return run;
}

void run_push_part(lua_State *L, const UnitRun *run, RunPart part) {
    lua_rawgetp(L, LUA_REGISTRYINDEX, run);
    lua_rawgeti(L, -1, part);
    lua_replace(L, -2);
}

void run_clear_part(lua_State *L, const UnitRun *run, RunPart part) {
    lua_rawgetp(L, LUA_REGISTRYINDEX, run);
    lua_pushboolean(L, false);
    lua_rawseti(L, -2, part);
    lua_pop(L, 1);
}

void reload_drop_runs(Reload *reload) {
    size_t kept = 0;
    ARRAY_EACH (UnitRun *, run, &reload->runs) (*run)->is_needed = false;
    ARRAY_EACH (UnitRun *, run, &reload->units) (*run)->is_needed = true;
    ARRAY_EACH (UnitRun *, run, &reload->runs) {
        (*run)->earlier = NULL;
        if ((*run)->is_needed)
            reload->runs.items[kept++] = *run;
        else
            run_free(reload->scratch.L, *run);
    }
    reload->runs.count = kept;
}

void reload_sweep(Reload *reload) {
    reload_drop_runs(reload);
    ARRAY_EACH (UnitRun *, run, &reload->units)
        ARRAY_EACH (FileRun, file, &(*run)->files)
            file->version->in_use |= file->version != file->script->current;
    ARRAY_EACH (Script *, script, &reload->scripts.list) (*script)->edit = NULL;
    scripts_sweep(&reload->scripts);
    arena_free(&reload->scratch.arena);
    reload->attempt = (Attempt){0};
    lua_pushnil(reload->scratch.L);
    lua_rawsetp(reload->scratch.L, LUA_REGISTRYINDEX, &swaps_key);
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
        if (frame.source[0] != '@') continue;
        Script *script = scripts_find(&reload->scripts, frame.source + 1);
        *line = frame.currentline;
        if (script) return script;
    }
    return NULL;
}

void reload_push_locals(lua_State *L, const char *path) {
    const Reload *reload = reload_of(L);
    const Script *script = scripts_find(&reload->scripts, path);
    lua_newtable(L);
    lua_newtable(L); // Its metatable: the set of the cells that hold constants.
    ARRAY_EACH (UnitRun *, run, &reload->units) {
        ARRAY_EACH (const Root, root, &(*run)->roots) {
            const FileRun *file = &(*run)->files.items[root->file];
            if (file->script != script || root->local == ROOT_RESULT) continue;
            const OutlineLocal *local = &file->version->outline.locals.items[root->local];
            lua_pushlstring(L, (const char *)local->name.data, local->name.size);
            snapshot_push(L, &(*run)->snapshot, root->value);
            if (local->constant.data) {
                lua_pushvalue(L, -1);
                lua_pushboolean(L, true);
                lua_rawset(L, -5);
            }
            lua_rawset(L, -4);
        }
    }
    lua_setmetatable(L, -2);
}

void reload_refuse_constant(lua_State *L, const char *name) {
    if (!lua_getmetatable(L, -2)) return;
    lua_pushvalue(L, -2);
    if (lua_rawget(L, -2) != LUA_TNIL)
        luaL_error(L, "'%s' is <const>: edit its file to change it", name);
    lua_pop(L, 2);
}
