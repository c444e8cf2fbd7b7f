#include "map/terrain_body.h"

#include "core/sort.h"
#include "map/geometry.h"

enum {
    APRON = 2, // Cells around a chunk that can touch its own: staggered rows overlap.
    WINDOW = CHUNK_SIDE + 2 * APRON,
    RECENT_CHUNKS = 8,
};

typedef enum { CELL_EMPTY, CELL_WHOLE, CELL_SHAPED } Solidity;

typedef struct {
    MapBody *body;
    Physics *physics;
    Outliner *outliner;
    const Map *map;
    const MapLayer *layer;
    Lattice lattice;
    ChunkPlace chunk;
    ARRAY(Vec2) points;
    Error *err;
} ChainBuilder;

static int compare_ids(const void *a, const void *b) {
    uint32_t first = *(const uint32_t *)a, second = *(const uint32_t *)b;
    return (first > second) - (first < second);
}

static int compare_chunks(const void *a, const void *b) {
    const ChunkPlace *first = a, *second = b;
    return first->y != second->y ? first->y - second->y : first->x - second->x;
}

bool map_body_create(MapBody *body, Physics *physics, const MapBodyDesc *desc,
                     const char *layer_name, Error *err) {
    *body = (MapBody){*desc, .all_stale = true};
    Arena *arena = &body->arena;
    body->layer_name = arena_text(arena, layer_name);
    uint32_t *ids = desc->ids ? arena_copy(arena, desc->ids, desc->id_count * sizeof *ids) : NULL;
    if (ids) sort_stable(ids, desc->id_count, sizeof *ids, compare_ids);
    body->desc.ids = ids;
    if (desc->property) body->desc.property = arena_text(arena, desc->property);
    BodyDesc still = physics_default_body();
    still.settings.type = BODY_STATIC;
    still.position = desc->position;
    bool copied = body->layer_name && !ids == !desc->ids && !body->desc.property == !desc->property;
    if (copied ? physics_add_body(physics, &still, &body->body, err) : error_out_of_memory(err))
        return true;
    map_body_free(body);
    return false;
}

void map_body_free(MapBody *body) {
    arena_free(&body->arena);
    ARRAY_FREE(&body->chains);
    ARRAY_FREE(&body->stale);
}

static void mark_stale(MapBody *body, ChunkPlace chunk) {
    for (size_t i = 1; i <= MIN(body->stale.count, RECENT_CHUNKS); i++)
        if (compare_chunks(&body->stale.items[body->stale.count - i], &chunk) == 0) return;
    body->all_stale |= !ARRAY_PUSH(&body->stale, chunk);
}

void map_body_cell_changed(MapBody *body, int x, int y) {
    for (int row = chunk_of(y - APRON); row <= chunk_of(y + APRON); row++)
        for (int column = chunk_of(x - APRON); column <= chunk_of(x + APRON); column++)
            mark_stale(body, (ChunkPlace){column, row});
}

// What is solid

static bool is_set(const MapValue *properties, const char *name) {
    const MapValue *value = map_property(properties, name);
    return value && value->type != MAP_NIL && (value->type != MAP_FLAG || value->flag);
}

static const TileDetails *details_of(const ChainBuilder *b, TileCell cell) {
    const MapTile *tile = map_tile(b->map, cell & TILE_ID_MASK);
    return tile && b->layer->kind != LAYER_VALUES ? tile->details : NULL;
}

// `properties` are an object's own, which come before its tile's.
static bool is_chosen(const ChainBuilder *b, TileCell cell, const MapValue *properties) {
    const MapBodyDesc *desc = &b->body->desc;
    uint32_t id = cell & TILE_ID_MASK;
    if (!desc->ids && !desc->property) return true;
    if (desc->ids && bsearch(&id, desc->ids, desc->id_count, sizeof id, compare_ids)) return true;
    if (!desc->property) return false;
    const TileDetails *details = details_of(b, cell);
    if (details && !map_property(properties, desc->property)) properties = details->properties;
    return is_set(properties, desc->property);
}

static bool has_shapes(const ChainBuilder *b, TileCell cell) {
    const TileDetails *details = details_of(b, cell);
    return details && details->shape_count && !b->body->desc.whole_cells;
}

static Solidity solidity_of(const ChainBuilder *b, TileCell cell) {
    if (!(cell & TILE_ID_MASK) || !is_chosen(b, cell, NULL)) return CELL_EMPTY;
    return has_shapes(b, cell) ? CELL_SHAPED : CELL_WHOLE;
}

// Outlines

static bool add_chain(ChainBuilder *b, const Vec2 *points, size_t count, bool loop, bool merged) {
    bool closed = merged && !b->outliner->only_tops;
    ChainFill fill = b->layer->kind == LAYER_OBJECTS ? FILL_OVERLAPPING : FILL_SOLID;
    ShapeDesc shape = {.kind = SHAPE_CHAIN,
                       .material = b->body->desc.material,
                       .offset = b->layer->offset,
                       .points = points,
                       .point_count = count,
                       .loop = loop,
                       .one_sided = merged,
                       .ghost_ends = closed && !loop,
                       .fill = closed ? fill : FILL_NONE};
    MapChain chain = {b->chunk};
    return ARRAY_RESERVE(&b->body->chains, b->body->chains.count + 1) &&
           physics_add_shape(b->physics, b->body->body, &shape, &chain.shape, b->err) &&
           ARRAY_PUSH(&b->body->chains, chain);
}

static bool add_merged_chain(void *builder, const Vec2 *points, size_t count, bool loop) {
    return add_chain(builder, points, count, loop, true);
}

// Fills `points` with an object's corners, and returns how many.
static size_t trace_object(ChainBuilder *b, const Map *map, const MapObject *object) {
    size_t count = map_object_corners(object);
    b->outliner->failed |= !ARRAY_RESERVE(&b->points, count);
    if (b->outliner->failed) return 0;
    for (size_t i = 0; i < count; i++) b->points.items[i] = map_object_corner(map, object, i);
    return count;
}

static void outline_tile_shapes(ChainBuilder *b, const MapTile *tile, TilePlace place, bool own) {
    if (!tile->width || !tile->height) return;
    for (size_t i = 0; i < tile->details->shape_count; i++) {
        const MapObject *shape = &tile->details->shapes[i];
        size_t count = trace_object(b, NULL, shape);
        for (Vec2 *point = b->points.items; count && point < b->points.items + count; point++)
            *point = vec2_add(vec2_add(vec2_scale(place.across, point->x / (float)tile->width),
                                       vec2_scale(place.down, point->y / (float)tile->height)),
                              place.corner);
        const Vec2 *points = b->points.items;
        if (shape->shape != MAP_POLYLINE || !b->outliner->only_tops)
            outliner_add_polygon(b->outliner, points, count, own);
        else
            for (size_t at = 1; at < count; at++) { // The outliner keeps the way that faces up.
                outliner_add_edge(b->outliner, points[at - 1], points[at], own);
                outliner_add_edge(b->outliner, points[at], points[at - 1], own);
            }
    }
}

// `hidden` has a bit for each edge that a neighbour is known to cancel.
static void outline_whole_cell(ChainBuilder *b, int x, int y, unsigned hidden, bool own) {
    Vec2 corners[6];
    int count = lattice_outline(&b->lattice, x, y, corners);
    for (int i = 0; i < count; i++)
        if (!(hidden >> i & 1))
            outliner_add_edge(b->outliner, corners[i], corners[(i + 1) % count], own);
}

static bool outline_chunk(ChainBuilder *b, ChunkPlace chunk) {
    const TileGrid *grid = &b->layer->grid;
    if (!grid_chunk(grid, chunk.x, chunk.y)) return true;
    // With an empty border, so that every cell of the window has four neighbours.
    uint8_t solid[WINDOW + 2][WINDOW + 2] = {0};
    int left = chunk.x * CHUNK_SIDE - APRON - 1, top = chunk.y * CHUNK_SIDE - APRON - 1;
    for (int row = 1; row <= WINDOW; row++)
        for (int column = 1; column <= WINDOW; column++)
            solid[row][column] = solidity_of(b, grid_cell(grid, left + column, top + row));
    bool squares = !b->outliner->only_tops &&
                   (b->map->orientation == MAP_ORTHOGONAL || b->map->orientation == MAP_ISOMETRIC);
    // The first edge of a square faces the row before, and so does that of a diamond.
    for (int row = 1; row <= WINDOW; row++)
        for (int column = 1; column <= WINDOW; column++) {
            int x = left + column, y = top + row;
            bool own = chunk_of(x) == chunk.x && chunk_of(y) == chunk.y;
            if (solid[row][column] == CELL_SHAPED) {
                TileCell cell = grid_cell(grid, x, y);
                const MapTile *tile = map_tile(b->map, cell & TILE_ID_MASK);
                Vec2 box = lattice_corner(&b->lattice, x, y);
                outline_tile_shapes(b, tile, map_place_tile(&b->lattice, tile, cell, box), own);
            } else if (solid[row][column] == CELL_WHOLE) {
                unsigned hidden = (solid[row - 1][column] == CELL_WHOLE) |
                                  (solid[row][column + 1] == CELL_WHOLE) << 1 |
                                  (solid[row + 1][column] == CELL_WHOLE) << 2 |
                                  (solid[row][column - 1] == CELL_WHOLE) << 3;
                outline_whole_cell(b, x, y, squares ? hidden : 0, own);
            }
        }
    b->chunk = chunk;
    return outliner_trace(b->outliner, add_merged_chain, b);
}

// A polyline has no inside, so it blocks from both sides.
static bool add_polyline(ChainBuilder *b, size_t count) {
    Vec2 *points = b->points.items;
    size_t kept = MIN(count, 1);
    for (size_t i = 1; i < count; i++)
        if (vec2_length(vec2_sub(points[i], points[kept - 1])) > 2 * PHYSICS_MIN_SIZE)
            points[kept++] = points[i];
    return kept < 2 || add_chain(b, points, kept, false, false);
}

static bool outline_objects(ChainBuilder *b) {
    bool ok = true;
    for (size_t i = 0; ok && i < b->layer->object_count; i++) {
        const MapObject *object = &b->layer->objects[i];
        if (!is_chosen(b, object->tile, object->properties)) continue;
        if (has_shapes(b, object->tile)) {
            const MapTile *tile = map_tile(b->map, object->tile & TILE_ID_MASK);
            outline_tile_shapes(b, tile, map_place_object(b->map, object, tile), true);
            continue;
        }
        size_t count = trace_object(b, b->map, object);
        if (object->shape == MAP_POLYLINE)
            ok = add_polyline(b, count);
        else
            outliner_add_polygon(b->outliner, b->points.items, count, true);
    }
    b->outliner->failed |= !ok;
    return outliner_trace(b->outliner, add_merged_chain, b);
}

static bool outline_stale(ChainBuilder *b) {
    const MapBody *body = b->body;
    bool ok = true;
    if (b->layer->kind == LAYER_OBJECTS) return outline_objects(b);
    CellRange span = b->layer->grid.span;
    for (int y = span.top; body->all_stale && y < span.bottom; y++)
        for (int x = span.left; ok && x < span.right; x++)
            ok = outline_chunk(b, (ChunkPlace){x, y});
    for (size_t i = 0; ok && !body->all_stale && i < body->stale.count; i++)
        if (i == 0 || compare_chunks(&body->stale.items[i - 1], &body->stale.items[i]) != 0)
            ok = outline_chunk(b, body->stale.items[i]);
    return ok;
}

static void remove_stale(MapBody *body, Physics *physics) {
    size_t kept = 0;
    ARRAY_EACH (MapChain, chain, &body->chains)
        if (body->all_stale || bsearch(&chain->chunk, body->stale.items, body->stale.count,
                                       sizeof(ChunkPlace), compare_chunks))
            physics_remove_shape(physics, chain->shape);
        else
            body->chains.items[kept++] = *chain;
    body->chains.count = kept;
}

bool map_body_rebuild(MapBody *body, Physics *physics, Outliner *outliner, const Map *map,
                      const MapLayer *layer, Error *err) {
    if (!body->all_stale && body->stale.count == 0) return true;
    if (!body->all_stale)
        sort_stable(body->stale.items, body->stale.count, sizeof(ChunkPlace), compare_chunks);
    remove_stale(body, physics);
    bool ok = true;
    if (layer) {
        // The cause of any failure but one of the physics, which sets its own.
        error_out_of_memory(err);
        ChainBuilder builder = {body,      physics, outliner, map, layer, map_lattice(map, layer),
                                .err = err};
        outliner->only_tops = body->desc.material.one_way;
        ok = outline_stale(&builder);
        ARRAY_FREE(&builder.points);
    }
    body->all_stale = false;
    body->stale.count = 0;
    return ok;
}
