#include "map/terrain.h"

#include "core/checksum.h"
#include "map/terrain_body.h"

#include <string.h>

// A changed chunk of a map that has a file, kept to change the reloaded map alike.
typedef struct ChunkEdit {
    Handle map;
    uint32_t revision; // Of the map that it has been made in.
    size_t layer;
    ChunkPlace place;
    TileCell in_file[CHUNK_CELLS], in_play[CHUNK_CELLS];
    char layer_name[];
} ChunkEdit;

struct Terrain {
    const Log *log;
    uint32_t assets_revision;
    uint64_t history; // A sum of every change.
    ARRAY(ChunkEdit *) edits;
    ARRAY(MapBody) bodies;
    Outliner outliner;
};

Terrain *terrain_create(Region *region, const Log *log) {
    Terrain *terrain = region_alloc(region, 1, sizeof *terrain);
    if (terrain) terrain->log = log;
    return terrain;
}

uint64_t terrain_checksum(const Terrain *terrain, uint64_t sum) {
    return CHECKSUM_VALUE(sum, terrain->history);
}

void terrain_mark(const Terrain *terrain, MarkSet *marks) {
    ARRAY_EACH (const MapBody, body, &terrain->bodies) marks_add(marks, MARK_ASSET, body->desc.map);
}

// Finds a layer again after a reload, and updates its place. Names need not be unique, so its old
// place comes first.
static MapLayer *find_layer(const Map *map, const char *name, size_t *place) {
    if (!map) return NULL;
    if (*place >= map->layer_count || strcmp(map->layers[*place].name, name) != 0) {
        int found = map_find_layer(map, name);
        *place = found < 0 ? SIZE_MAX : (size_t)found;
    }
    return *place < map->layer_count ? &map->layers[*place] : NULL;
}

// Changing tiles

static bool has_cell(const Map *map, const MapLayer *layer, int x, int y) {
    return map->infinite ||
           (x >= 0 && y >= 0 && x * layer->cell_width < map->width * map->tile_width &&
            y * layer->cell_height < map->height * map->tile_height);
}

static void repeat_edit(Terrain *terrain, Assets *assets, ChunkEdit *edit) {
    edit->revision = assets_revision(assets, edit->map);
    Map *map = assets_edit(assets, edit->map, &map_kind);
    MapLayer *layer = find_layer(map, edit->layer_name, &edit->layer);
    if (!layer || layer->kind > LAYER_VALUES) return;
    int left = edit->place.x * CHUNK_SIDE, top = edit->place.y * CHUNK_SIDE;
    Error err;
    TileChunk *chunk = grid_claim(&layer->grid, map->store, left, top, &err);
    if (!chunk) LOG(terrain->log, LOG_WARN, "map", "changed tiles are lost: %s", err.message);
    if (!chunk || chunk->edit) return;
    chunk->edit = edit;
    layer->changes = assets_stamp(assets);
    for (int i = 0; i < CHUNK_CELLS; i++) {
        TileCell in_file = chunk->cells[i];
        if (in_file == edit->in_file[i] &&
            has_cell(map, layer, left + i % CHUNK_SIDE, top + i / CHUNK_SIDE))
            chunk->cells[i] = edit->in_play[i];
        edit->in_file[i] = in_file;
        edit->in_play[i] = chunk->cells[i];
    }
}

static void follow_reloads(Terrain *terrain, Assets *assets) {
    if (terrain->assets_revision == assets_table(assets)->revision) return;
    ARRAY_EACH (ChunkEdit *, edit, &terrain->edits)
        if ((*edit)->revision != assets_revision(assets, (*edit)->map))
            repeat_edit(terrain, assets, *edit);
    ARRAY_EACH (MapBody, body, &terrain->bodies) {
        uint32_t revision = assets_revision(assets, body->desc.map);
        if (body->revision == revision) continue;
        body->revision = revision;
        body->all_stale = true;
    }
    terrain->assets_revision = assets_table(assets)->revision;
}

// Leaves the map and the place for the caller to fill in. NULL if memory ran out.
static ChunkEdit *start_edit(Terrain *terrain, const TileChunk *chunk, const char *layer_name) {
    ChunkEdit *edit = region_alloc(region_of(terrain), 1, sizeof *edit + strlen(layer_name) + 1);
    if (!edit || !ARRAY_PUSH(&terrain->edits, edit)) {
        region_free(edit);
        return NULL;
    }
    memcpy(edit->layer_name, layer_name, strlen(layer_name) + 1);
    memcpy(edit->in_file, chunk->cells, sizeof chunk->cells);
    memcpy(edit->in_play, chunk->cells, sizeof chunk->cells);
    return edit;
}

bool terrain_set_tile(Terrain *terrain, Assets *assets, Handle map, size_t layer, int x, int y,
                      TileCell cell, Error *err) {
    follow_reloads(terrain, assets);
    Map *data = assets_edit(assets, map, &map_kind);
    if (!data) return error_out_of_memory(err);
    MapLayer *target = &data->layers[layer];
    uint32_t id = cell & TILE_ID_MASK;
    if (target->kind > LAYER_VALUES) return error_set(err, "layer '%s' has no tiles", target->name);
    if (abs(x) > MAP_MAX_SIDE || abs(y) > MAP_MAX_SIDE || !has_cell(data, target, x, y))
        return error_set(err, "cell %d, %d is outside the map", x, y);
    if (id == 0) cell = 0;
    if (cell == grid_cell(&target->grid, x, y)) return true;
    TileChunk *chunk = grid_claim(&target->grid, data->store, x, y, err);
    if (!chunk) return false;
    if (!data->made && !chunk->edit) {
        chunk->edit = start_edit(terrain, chunk, target->name);
        if (!chunk->edit) return error_out_of_memory(err);
        chunk->edit->map = map;
        chunk->edit->revision = assets_revision(assets, map);
        chunk->edit->layer = layer;
        chunk->edit->place = (ChunkPlace){chunk_of(x), chunk_of(y)};
    }
    chunk->cells[chunk_cell(x, y)] = cell;
    target->changes = assets_stamp(assets);
    if (chunk->edit) chunk->edit->in_play[chunk_cell(x, y)] = cell;

    int64_t change[] = {(int64_t)layer, x, y, cell};
    terrain->history = assets_identify(assets, map, CHECKSUM_VALUE(terrain->history, change));
    ARRAY_EACH (MapBody, body, &terrain->bodies)
        if (handle_equal(body->desc.map, map) && body->desc.layer == layer)
            map_body_cell_changed(body, x, y);
    return true;
}

bool terrain_reset_map(Terrain *terrain, Assets *assets, Handle map, Error *err) {
    if (assets_map(assets, map)->made)
        return error_set(
            err, "the map was made in code, so it has no file to go back to: make it again");
    follow_reloads(terrain, assets);
    ARRAY_EACH (ChunkEdit *, each, &terrain->edits) {
        ChunkEdit *edit = *each;
        if (!handle_equal(edit->map, map)) continue;
        memcpy(edit->in_play, edit->in_file, sizeof edit->in_file);
        MapLayer *layer =
            find_layer(assets_edit(assets, map, &map_kind), edit->layer_name, &edit->layer);
        TileChunk *chunk = layer ? grid_chunk(&layer->grid, edit->place.x, edit->place.y) : NULL;
        if (!chunk || chunk->edit != edit) continue;
        memcpy(chunk->cells, edit->in_file, sizeof chunk->cells);
        layer->changes = assets_stamp(assets);
        ARRAY_EACH (MapBody, body, &terrain->bodies)
            body->all_stale |= handle_equal(body->desc.map, map) && body->desc.layer == edit->layer;
    }
    terrain->history = assets_identify(assets, map, terrain->history);
    return true;
}

// Bodies

static bool rebuild(Terrain *terrain, const Assets *assets, Physics *physics, MapBody *body,
                    Error *err) {
    const Map *map = assets_map(assets, body->desc.map);
    size_t place = body->desc.layer;
    const MapLayer *layer = find_layer(map, body->layer_name, &body->desc.layer);
    // If the map has as many layers as before, the layer was renamed.
    bool is_lost = map && !layer;
    if (is_lost && place < map->layer_count && map->layer_count == body->layer_count)
        layer = &map->layers[body->desc.layer = place];
    if (is_lost && body->all_stale)
        LOG(terrain->log, LOG_WARN, "map", "%s no longer has the layer '%s', so its body %s%s%s",
            assets_name(assets, body->desc.map), body->layer_name, layer ? "follows '" : "is empty",
            layer ? layer->name : "", layer ? "'" : "");
    if (layer) body->layer_count = map->layer_count;
    return map_body_rebuild(body, physics, &terrain->outliner, map, layer, err) ||
           error_prefix(err, "%s: layer '%s'", assets_name(assets, body->desc.map),
                        body->layer_name);
}

bool terrain_add_body(Terrain *terrain, const Assets *assets, Physics *physics,
                      const MapBodyDesc *desc, Handle *out, Error *err) {
    const MapLayer *layer = &assets_map(assets, desc->map)->layers[desc->layer];
    if (layer->kind == LAYER_IMAGE)
        return error_set(err, "layer '%s' is a picture, with no tiles or objects", layer->name);
    if (!ARRAY_RESERVE(&terrain->bodies, terrain->bodies.count + 1))
        return error_out_of_memory(err);
    MapBody *body = &terrain->bodies.items[terrain->bodies.count];
    if (!map_body_create(body, physics, desc, layer->name, err)) return false;
    body->revision = assets_revision(assets, desc->map);
    if (!rebuild(terrain, assets, physics, body, err)) {
        physics_remove_body(physics, body->body);
        map_body_free(body);
        return false;
    }
    terrain->bodies.count++;
    *out = body->body;
    return true;
}

void terrain_update(Terrain *terrain, Assets *assets, Physics *physics) {
    follow_reloads(terrain, assets);
    size_t kept = 0;
    ARRAY_EACH (MapBody, body, &terrain->bodies) {
        if (!physics_body_alive(physics, body->body)) {
            map_body_free(body);
            continue;
        }
        Error err;
        if (!rebuild(terrain, assets, physics, body, &err))
            LOG(terrain->log, LOG_WARN, "map", "collision is incomplete: %s", err.message);
        terrain->bodies.items[kept++] = *body;
    }
    terrain->bodies.count = kept;
}
