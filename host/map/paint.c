#include "map/paint.h"

#include "map/geometry.h"

enum {
    RUN_QUADS = 4096,     // Reserved at a time.
    MAX_REPEATS = 1 << 8, // Of an image layer, along each axis.
};

// Writes quads, starting a new run whenever the texture changes.
typedef struct {
    Render *render;
    const Map *map;
    Lattice lattice;
    Rect view; // In the layer's own pixels.
    int64_t milliseconds;
    const Handle *texture; // Of the open run. NULL is plain white.
    Quad *run, *next, *end;
    MapRecording *recording; // If not NULL, it takes the quads in place of the renderer.
} MapPainter;

static Image image_of(const Handle *texture) {
    return texture ? (Image){IMAGE_TEXTURE, .handle = *texture} : (Image){IMAGE_NONE};
}

static Quad *reserve_recorded(MapRecording *recording, const Handle *texture) {
    MapRuns *runs = &recording->runs;
    Image image = image_of(texture);
    bool goes_on =
        runs->count && handle_equal(runs->items[runs->count - 1].image.handle, image.handle);
    recording->spoiled |= (!goes_on && runs->count == MAP_MAX_RUNS) ||
                          recording->quads.count > MAP_MAX_RECORDED ||
                          !ARRAY_RESERVE(&recording->quads, recording->quads.count + RUN_QUADS);
    if (recording->spoiled) return NULL;
    if (!goes_on) runs->items[runs->count++] = (MapRun){image};
    return recording->quads.items + recording->quads.count;
}

static void end_run(MapPainter *painter) {
    if (!painter->run) return;
    size_t count = (size_t)(painter->next - painter->run);
    MapRecording *recording = painter->recording;
    if (recording) {
        recording->quads.count += count;
        recording->runs.items[recording->runs.count - 1].count += count;
    } else {
        render_commit(painter->render, count);
    }
    painter->run = painter->next = painter->end = NULL;
}

static void start_run(MapPainter *painter, const Handle *texture) {
    end_run(painter);
    painter->texture = texture;
    painter->run = painter->next =
        painter->recording ? reserve_recorded(painter->recording, texture)
                           : render_reserve_quads(painter->render, image_of(texture), RUN_QUADS);
    painter->end = painter->run ? painter->run + RUN_QUADS : NULL;
}

static void paint(MapPainter *painter, const Handle *texture, TilePlace place, Texels source,
                  Rgba color) {
    if (painter->texture != texture || painter->next == painter->end) start_run(painter, texture);
    if (painter->next)
        *painter->next++ = (Quad){place.corner, place.across, place.down, source, color};
}

static Texels texels_of(const MapTile *tile) {
    return (Texels){tile->x, tile->y, tile->x + tile->width, tile->y + tile->height};
}

// Tiles

// The tile that shows for a cell at present, or NULL if there is no picture.
static const MapTile *shown_tile(const MapPainter *painter, TileCell cell) {
    const MapTile *tile = map_tile(painter->map, cell & TILE_ID_MASK);
    if (tile && tile->details && tile->details->frame_count) {
        if (painter->recording) painter->recording->spoiled = true;
        const TileFrame *frame = tile->details->frames;
        int64_t time = painter->milliseconds % frame[tile->details->frame_count - 1].end;
        while (frame->end <= time) frame++;
        tile = map_tile(painter->map, frame->tile);
    }
    return tile && tile->texture ? tile : NULL;
}

static void paint_in_view(MapPainter *painter, const MapTile *tile, TilePlace place, Rgba color) {
    Transform unit = {place.across.x, place.across.y, place.down.x,
                      place.down.y,   place.corner.x, place.corner.y};
    Rect box = transform_bounds(unit, (Rect){0, 0, 1, 1}), view = painter->view;
    if (box.x <= view.x + view.width && box.x + box.width >= view.x &&
        box.y <= view.y + view.height && box.y + box.height >= view.y)
        paint(painter, tile->texture, place, texels_of(tile), color);
}

// For a tile that is placed by its top left, whatever the map's cells.
static void paint_loose_tile(MapPainter *painter, TileCell cell, Vec2 at, Rgba color) {
    const MapTile *tile = shown_tile(painter, cell);
    if (!tile) return;
    Lattice own = {painter->map->orientation, {tile->width, tile->height}};
    paint_in_view(painter, tile, map_place_tile(&own, tile, cell, at), color);
}

static void paint_cell(MapPainter *painter, const MapLayer *layer, TileCell cell, int x, int y) {
    if (cell & TILE_PIECED) return;
    Vec2 box = lattice_corner(&painter->lattice, x, y), size = painter->lattice.size;
    if (layer->kind == LAYER_TILES) {
        const MapTile *tile = shown_tile(painter, cell);
        if (tile)
            paint_in_view(painter, tile, map_place_tile(&painter->lattice, tile, cell, box),
                          RGBA_WHITE);
        return;
    }
    for (size_t i = 0; i < layer->color_count; i++)
        if (layer->colors[i].value == (cell & TILE_ID_MASK))
            paint(painter, NULL, (TilePlace){box, {size.x, 0}, {0, size.y}}, (Texels){0, 0, 1, 1},
                  rgba_of(layer->colors[i].color));
}

// Cells in a straight line.
typedef struct {
    int x, y, step_x, step_y, count;
} CellWalk;

// Paints cells, up to the first that is flipped, animated or in another texture than the open run,
// and returns how many. This is where a map's time goes.
static int paint_plain_cells(MapPainter *painter, const TileCell *cells, CellWalk walk) {
    const Lattice *lattice = &painter->lattice;
    const MapTile *tiles = painter->map->tiles;
    const uint32_t tile_count = painter->map->tile_count;
    const Handle *texture = painter->texture;
    const int stride = walk.step_x + walk.step_y * CHUNK_SIDE;
    const Vec2 step = vec2_add(vec2_scale(lattice->across, (float)walk.step_x),
                               vec2_scale(lattice->down, (float)walk.step_y));
    Vec2 base = lattice_corner(lattice, walk.x, walk.y);
    base.y += lattice->size.y;
    Quad *quad = painter->next;
    int count = texture && quad ? (int)MIN(walk.count, painter->end - quad) : 0, done = 0;
    for (; done < count; done++, base = vec2_add(base, step)) {
        TileCell cell = cells[done * stride];
        if (cell == 0) continue;
        if (cell >= tile_count || tiles[cell].texture != texture || !tiles[cell].plain) break;
        const MapTile *tile = &tiles[cell];
        float width = tile->width, height = tile->height;
        *quad++ =
            (Quad){{base.x, base.y - height}, {width, 0}, {0, height}, texels_of(tile), RGBA_WHITE};
    }
    painter->next = quad;
    return done;
}

static void advance(CellWalk *walk, int steps) {
    walk->x += steps * walk->step_x;
    walk->y += steps * walk->step_y;
    walk->count -= steps;
}

// How many cells of a walk lie in the chunk where it starts, along one axis.
static int steps_in_chunk(int place, int step) {
    int inside = place & (CHUNK_SIDE - 1);
    if (step == 0) return CHUNK_SIDE;
    return (step > 0 ? (CHUNK_SIDE - 1 - inside) / step : inside / -step) + 1;
}

static void paint_walk(MapPainter *painter, const MapLayer *layer, CellWalk walk) {
    while (walk.count > 0) {
        const TileChunk *chunk = grid_chunk(&layer->grid, chunk_of(walk.x), chunk_of(walk.y));
        int room = MIN(steps_in_chunk(walk.x, walk.step_x), steps_in_chunk(walk.y, walk.step_y));
        CellWalk part = walk;
        part.count = MIN(walk.count, room);
        advance(&walk, part.count);
        while (chunk && part.count > 0) {
            if (layer->kind == LAYER_TILES)
                advance(&part, paint_plain_cells(painter, &chunk->cells[chunk_cell(part.x, part.y)],
                                                 part));
            if (part.count == 0) break;
            TileCell cell = chunk->cells[chunk_cell(part.x, part.y)];
            if (cell) paint_cell(painter, layer, cell, part.x, part.y);
            advance(&part, 1);
        }
    }
}

// Each orientation goes from back to front as Tiled does, which shows where tiles overlap.

static void paint_rows(MapPainter *painter, const MapLayer *layer, CellRange range) {
    const Map *map = painter->map;
    bool orthogonal = map->orientation == MAP_ORTHOGONAL;
    bool leftwards = orthogonal && map->leftwards, upwards = orthogonal && map->upwards;
    for (int i = 0; i < range.bottom - range.top; i++)
        paint_walk(painter, layer,
                   (CellWalk){leftwards ? range.right - 1 : range.left,
                              upwards ? range.bottom - 1 - i : range.top + i, leftwards ? -1 : 1, 0,
                              range.right - range.left});
}

static void paint_staggered_columns(MapPainter *painter, const MapLayer *layer, CellRange range) {
    int starts_low = lattice_is_staggered(&painter->lattice, range.left, 0);
    for (int y = range.top; y < range.bottom; y++)
        for (int low = 0; low < 2; low++) {
            int x = range.left + (low != starts_low);
            paint_walk(painter, layer, (CellWalk){x, y, 2, 0, (range.right - x + 1) / 2});
        }
}

// A line across the screen is the cells whose column and row have one sum.
static void paint_diagonals(MapPainter *painter, const MapLayer *layer, CellRange range,
                            Rect area) {
    const Lattice *lattice = &painter->lattice;
    for (int sum = range.left + range.top; sum < range.right + range.bottom - 1; sum++) {
        int first = MAX(range.left, sum - range.bottom + 1);
        int end = MIN(range.right, sum - range.top + 1);
        Vec2 box = lattice_corner(lattice, first, sum - first);
        if (box.y > area.y + area.height || box.y + lattice->size.y < area.y) continue;
        float count = (float)(end - first);
        int from = (int)CLAMP((area.x - box.x) / lattice->size.x, 0, count);
        int to = (int)CLAMP((area.x + area.width - box.x) / lattice->size.x + 1, 0, count);
        paint_walk(painter, layer, (CellWalk){first + from, sum - first - from, 1, -1, to - from});
    }
}

static void paint_pieces(MapPainter *painter, const TileGrid *grid, CellRange range) {
    // A piece may be shifted from its cell.
    for (int y = chunk_of(range.top - 1); y <= chunk_of(range.bottom); y++)
        for (int x = chunk_of(range.left - 1); x <= chunk_of(range.right); x++) {
            const TileChunk *chunk = grid_chunk(grid, x, y);
            for (const TilePiece *piece = chunk ? chunk->pieces : NULL; piece; piece = piece->next)
                if (chunk->cells[piece->cell] & TILE_PIECED)
                    paint_loose_tile(painter, piece->tile, (Vec2){piece->x, piece->y},
                                     (Rgba){255, 255, 255, piece->alpha});
        }
}

static void paint_grid(MapPainter *painter, const MapLayer *layer) {
    const Map *map = painter->map;
    float reach = map->overhang + MAX((float)map->tile_width - painter->lattice.size.x, 0);
    Rect area = {painter->view.x - reach, painter->view.y - reach, painter->view.width + 2 * reach,
                 painter->view.height + 2 * reach};
    CellRange range = lattice_range(&painter->lattice, area), span = layer->grid.span;
    range = (CellRange){
        MAX(range.left, span.left * CHUNK_SIDE), MAX(range.top, span.top * CHUNK_SIDE),
        MIN(range.right, span.right * CHUNK_SIDE), MIN(range.bottom, span.bottom * CHUNK_SIDE)};
    if (map->level_count) paint_pieces(painter, &layer->grid, range);
    if (range.left >= range.right || range.top >= range.bottom) return;
    if (map->orientation == MAP_ISOMETRIC)
        paint_diagonals(painter, layer, range, area);
    else if (painter->lattice.stagger_x)
        paint_staggered_columns(painter, layer, range);
    else
        paint_rows(painter, layer, range);
}

// Objects and images

static void paint_objects(MapPainter *painter, const MapLayer *layer) {
    for (size_t i = 0; i < layer->drawn_count; i++) {
        const MapObject *object = layer->drawn[i];
        const MapTile *tile = shown_tile(painter, object->tile);
        if (tile)
            paint_in_view(painter, tile, map_place_object(painter->map, object, tile),
                          rgba_of((Color){1, 1, 1, object->opacity}));
    }
}

// How many copies of a length cover a stretch of the view. Sets where the first starts.
static int repeats(bool repeat, float length, float start, float extent, float *first) {
    *first = repeat ? floorf(start / length) * length : 0;
    return repeat ? (int)CLAMP(ceilf((start + extent - *first) / length), 0, MAX_REPEATS) : 1;
}

// Cuts what lies outside the bounds off a copy of an unscaled image. False if nothing is left.
static bool cut_to(Rect bounds, TilePlace *place, Texels *source) {
    Vec2 corner = place->corner;
    float left = MAX(bounds.x - corner.x, 0), top = MAX(bounds.y - corner.y, 0);
    float right = MIN(bounds.x + bounds.width - corner.x, (float)(source->right - source->left));
    float bottom = MIN(bounds.y + bounds.height - corner.y, (float)(source->bottom - source->top));
    if (!(left < right && top < bottom)) return false;
    *place = (TilePlace){{corner.x + left, corner.y + top}, {right - left, 0}, {0, bottom - top}};
    *source = (Texels){source->left + (int)left, source->top + (int)top, source->left + (int)right,
                       source->top + (int)bottom};
    return true;
}

static void paint_image(MapPainter *painter, const MapLayer *layer) {
    Sprite sprite;
    if (!layer->image ||
        !render_resolve(painter->render, (Image){IMAGE_TEXTURE, .handle = *layer->image}, &sprite))
        return;
    Rect part = layer->image_source, view = painter->view;
    if (part.width <= 0) part = (Rect){0, 0, sprite.size.x, sprite.size.y};
    Texels source = {(uint16_t)CLAMP(part.x, 0, sprite.size.x),
                     (uint16_t)CLAMP(part.y, 0, sprite.size.y),
                     (uint16_t)CLAMP(part.x + part.width, 0, sprite.size.x),
                     (uint16_t)CLAMP(part.y + part.height, 0, sprite.size.y)};
    Vec2 size = {part.width * layer->image_scale.x, part.height * layer->image_scale.y}, first;
    if (layer->image_bounds.width > 0) {
        Rect bounds = layer->image_bounds;
        Vec2 start = {MAX(view.x, bounds.x), MAX(view.y, bounds.y)};
        view = (Rect){start.x, start.y, MIN(view.x + view.width, bounds.x + bounds.width) - start.x,
                      MIN(view.y + view.height, bounds.y + bounds.height) - start.y};
    }
    int columns = repeats(layer->repeat_x, size.x, view.x, view.width, &first.x);
    int rows = repeats(layer->repeat_y, size.y, view.y, view.height, &first.y);
    for (int y = 0; y < rows; y++)
        for (int x = 0; x < columns; x++) {
            Vec2 corner = {first.x + (float)x * size.x, first.y + (float)y * size.y};
            TilePlace place = {corner, {size.x, 0}, {0, size.y}};
            Texels texels = source;
            if (layer->image_bounds.width <= 0 || cut_to(layer->image_bounds, &place, &texels))
                paint(painter, layer->image, place, texels, RGBA_WHITE);
        }
}

// Layers

static MapPainter painter_of(Render *render, const Map *map, const MapLayer *layer, Rect view,
                             double time) {
    // The nudge keeps a sum of ticks from falling just short of a frame's end.
    return (MapPainter){render, map, map_lattice(map, layer), view,
                        (int64_t)CLAMP(time * 1000 + 0.01, 0, 1e15)};
}

void map_paint_layer(Render *render, const Map *map, const MapLayer *layer, Rect view, double time,
                     MapRecording *recording) {
    MapPainter painter = painter_of(render, map, layer, view, time);
    painter.recording = recording;
    if (layer->kind == LAYER_OBJECTS)
        paint_objects(&painter, layer);
    else if (layer->kind == LAYER_IMAGE)
        paint_image(&painter, layer);
    else
        paint_grid(&painter, layer);
    end_run(&painter);
}

void map_paint_tile(Render *render, const Map *map, TileCell cell, Vec2 at, double time) {
    MapPainter painter = painter_of(render, map, NULL, render_visible(render), time);
    paint_loose_tile(&painter, cell, at, RGBA_WHITE);
    end_run(&painter);
}
