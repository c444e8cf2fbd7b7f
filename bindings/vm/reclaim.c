// The managers mark what they use. The views of the rest are left to the scripts alone for one full
// collection, and an object whose view does not come through it is freed.
#include "vm/reclaim.h"

#include "assets/kind.h"
#include "audio/audio.h"
#include "input/input.h"
#include "map/terrain.h"
#include "particles/particles.h"
#include "render/marks.h"
#include "text/labels.h"
#include "ui/ui.h"
#include "vm/vm.h"
#include "world/world.h"

// A kind is due when it has grown by this many bytes, and by a quarter.
#define LEAST_GROWTH ((size_t)32 << 20)

typedef struct {
    const ApiType *type;
    Handle handle;
} Candidate;

static size_t memory_of(const Simulation *sim, MarkKind kind) {
    switch (kind) {
    case MARK_EMITTER: return particles_emitter_memory(sim->particles);
    case MARK_LABEL: return labels_memory(sim->labels);
    case MARK_DRAWABLE: return render_made_memory(sim->host->render);
    default: return assets_made_memory(sim->assets);
    }
}

static void free_object(const Simulation *sim, const Candidate *object) {
    Error unused;
    switch (object->type->mark) {
    case MARK_EMITTER: particles_remove(sim->particles, object->handle); break;
    case MARK_LABEL: label_destroy(sim->labels, object->handle); break;
    case MARK_DRAWABLE: render_drawable_destroy(sim->host->render, object->handle); break;
    default: (void)assets_free(sim->assets, object->handle, &unused);
    }
}

// A made map has one tileset, and any number of tiles from it.
static void mark_tilesets(const Assets *assets, MarkSet *marks) {
    AssetInfo asset;
    for (uint32_t cursor = 0; assets_next(assets, &cursor, &asset);) {
        const Map *map = assets_map(assets, asset.handle);
        const MapTile *tile = map && map->made ? map_tile(map, 1) : NULL;
        if (tile && tile->texture) marks_add(marks, MARK_ASSET, *tile->texture);
    }
}

static void mark_used(const Simulation *sim, MarkSet *marks) {
    world_mark(sim->world, marks);
    particles_mark(sim->particles, marks);
    terrain_mark(sim->terrain, marks);
    audio_mark(sim->audio, marks);
    ui_mark(sim->ui, marks);
    labels_mark(sim->labels, marks);
    render_mark(sim->host->render, marks);
    mark_tilesets(sim->assets, marks);
    marks_add(marks, MARK_ASSET, input_cursor(sim->input).texture);
}

// The API's types in turn, then NULL.
static const ApiType *nth_type(size_t n) {
    for (const ApiModule *const *module = api_modules; *module; module++)
        for (const ApiType *const *type = (*module)->types; type && *type; type++)
            if (n-- == 0) return *type;
    return NULL;
}

static uint32_t slots_to_check(lua_State *L, const ApiType *type, MarkKind first) {
    return type->reclaimed && type->mark >= first ? view_slot_end(L, type) : 0;
}

// Pushes scratch memory with the objects, of the kinds from `first` on, that no manager uses.
static Candidate *push_candidates(lua_State *L, MarkKind first, size_t *count) {
    const Simulation *sim = api_sim(L);
    const ApiType *type;
    size_t most = 0;
    for (size_t i = 0; (type = nth_type(i)); i++) most += slots_to_check(L, type, first);
    Candidate *candidates = api_scratch(L, most, sizeof *candidates);
    MarkSet marks = {0};
    mark_used(sim, &marks);
    *count = 0;
    for (size_t i = 0; (type = nth_type(i)); i++) {
        MarkKind kind = type->mark;
        for (uint32_t slot = 0, end = slots_to_check(L, type, first); slot < end;
             slot++, lua_pop(L, 1)) {
            const View *view = view_push_slot(L, type, slot);
            if (!view || marks_has(&marks, kind, view->handle)) continue;
            if (kind == MARK_ASSET ? assets_is_made(sim->assets, view->handle)
                                   : type->alive(sim, view->handle))
                candidates[(*count)++] = (Candidate){type, view->handle};
        }
    }
    marks_free(&marks);
    return candidates;
}

// A destroyed entity's view stays until its slot is used again. Its data and handlers must not keep
// objects for so long.
static void empty_dead_views(lua_State *L, const ApiType *type) {
    for (uint32_t slot = view_slot_end(L, type); slot-- > 0; lua_pop(L, 1)) {
        const View *view = view_push_slot(L, type, slot);
        if (!view || type->alive(api_sim(L), view->handle)) continue;
        for (int which = 1; which <= type->user_values; which++) {
            lua_pushnil(L);
            lua_setiuservalue(L, -2, which);
        }
    }
}

// The weak table goes by key, so that what a finalizer is yet to see stays in it.
static void drop_unreached_views(lua_State *L, const Candidate *candidates, size_t count) {
    const ApiType *type;
    for (size_t i = 0; (type = nth_type(i)); i++)
        if (type->in_late_events && type->user_values > 0) empty_dead_views(L, type);
    api_push_weak_table(L, "k");
    for (size_t i = 0; i < count; i++) {
        view_push_slot(L, candidates[i].type, candidates[i].handle.slot);
        lua_pushboolean(L, true);
        lua_rawset(L, -3);
    }
    // Nothing can raise from here on.
    for (size_t i = 0; i < count; i++) {
        lua_pushboolean(L, false);
        view_set_slot(L, candidates[i].type, candidates[i].handle.slot);
    }
    lua_gc(L, LUA_GCCOLLECT);
    for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) {
        const View *view = lua_touserdata(L, -2);
        lua_pushvalue(L, -2);
        view_set_slot(L, view->type, view->handle.slot);
    }
}

// Frees objects of the kinds from `first` on, and returns whether there were any.
static bool reclaim(lua_State *L, MarkKind first) {
    Vm *vm = vm_of(L);
    const Simulation *sim = api_sim(L);
    // A loader runs in the middle of the asset manager's work, and a reload may yet be undone.
    if (vm->phase == PHASE_ASIDE || vm->interceptor) return false;
    luaL_checkstack(L, 8, NULL);
    int top = lua_gettop(L);
    size_t count;
    const Candidate *candidates = push_candidates(L, first, &count);
    if (count > 0) drop_unreached_views(L, candidates, count);
    bool freed = false;
    for (size_t i = 0; i < count; i++, lua_pop(L, 1)) {
        if (view_push_slot(L, candidates[i].type, candidates[i].handle.slot)) continue;
        free_object(sim, &candidates[i]);
        freed = true;
    }
    lua_settop(L, top);
    for (MarkKind kind = first; kind < MARK_KINDS; kind++)
        vm->least_memory[kind] = memory_of(sim, kind);
    return freed;
}

// Assets are the one kind that `draw` can make, and that it may free.
bool reclaim_all(lua_State *L) {
    MarkKind first = api_context(L)->drawing ? MARK_ASSET : 0;
    bool freed = false;
    while (reclaim(L, first)) freed = true; // What was freed may have used others.
    return freed;
}

void reclaim_or_raise(lua_State *L, const Error *err) {
    if (!reclaim_all(L)) api_raise(L, err);
}

int reclaim_return(lua_State *L, const ApiType *type, Handle made) {
    view_push(L, type, made);
    if (type->mark == MARK_ASSET) watchdog_check(L);
    if (!type->reclaimed) return 1;
    MarkKind kind = type->mark;
    size_t memory = memory_of(api_sim(L), kind), *least = &vm_of(L)->least_memory[kind];
    *least = MIN(*least, memory);
    // How many assets there are depends on `draw`, so it sets no moment for the other kinds.
    if (memory - *least > MAX(LEAST_GROWTH, *least / 4))
        reclaim(L, kind == MARK_ASSET ? MARK_ASSET : 0);
    return 1;
}
