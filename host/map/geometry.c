#include "map/geometry.h"

enum { ELLIPSE_CORNERS = 24 };

// Cells

// Tiled lays these out in whole pixels, from an even width and height.
static void stagger(const Map *map, Lattice *lattice) {
    int width = MAX(map->tile_width & ~1, 2), height = MAX(map->tile_height & ~1, 2);
    int length = map->stagger_x ? width : height;
    int side = map->orientation == MAP_HEXAGONAL ? MIN(map->hex_side, length) : 0;
    int step = (length + side) / 2;
    lattice->size = (Vec2){(float)width, (float)height};
    lattice->stagger_x = map->stagger_x;
    lattice->stagger_even = map->stagger_even;
    lattice->hex_side = (float)side;
    lattice->across.x = (float)(map->stagger_x ? step : width);
    lattice->down.y = (float)(map->stagger_x ? height : step);
    lattice->stagger =
        map->stagger_x ? (Vec2){0, lattice->size.y / 2} : (Vec2){lattice->size.x / 2, 0};
}

Lattice map_lattice(const Map *map, const MapLayer *layer) {
    Vec2 size = {(float)(layer ? layer->cell_width : map->tile_width),
                 (float)(layer ? layer->cell_height : map->tile_height)};
    Lattice lattice = {map->orientation, size, .across = {size.x, 0}, .down = {0, size.y}};
    if (map->orientation == MAP_ISOMETRIC) {
        lattice.origin.x = (float)(map->height - 1) * size.x / 2;
        lattice.across = (Vec2){size.x / 2, size.y / 2};
        lattice.down = (Vec2){-size.x / 2, size.y / 2};
    } else if (map->orientation != MAP_ORTHOGONAL) {
        stagger(map, &lattice);
    }
    return lattice;
}

int lattice_outline(const Lattice *lattice, int x, int y, Vec2 out[6]) {
    float w = lattice->size.x, h = lattice->size.y, side = lattice->hex_side;
    float a = lattice->stagger_x ? lattice->across.x : lattice->down.y, b = a - side;
    const Vec2 square[] = {{0, 0}, {w, 0}, {w, h}, {0, h}};
    const Vec2 diamond[] = {{w / 2, 0}, {w, h / 2}, {w / 2, h}, {0, h / 2}};
    const Vec2 flat[] = {{b, 0}, {a, 0}, {a + b, h / 2}, {a, h}, {b, h}, {0, h / 2}};
    const Vec2 pointed[] = {{w / 2, 0}, {w, b}, {w, a}, {w / 2, a + b}, {0, a}, {0, b}};
    const Vec2 *shape = lattice->orientation == MAP_ORTHOGONAL  ? square
                        : lattice->orientation != MAP_HEXAGONAL ? diamond
                        : lattice->stagger_x                    ? flat
                                                                : pointed;
    int count = lattice->orientation == MAP_HEXAGONAL ? 6 : 4;
    for (int i = 0; i < count; i++) out[i] = vec2_add(lattice_corner(lattice, x, y), shape[i]);
    return count;
}

// In columns and rows, where a box with this top left would be.
static Vec2 unproject(const Lattice *lattice, Vec2 point) {
    Vec2 offset = vec2_sub(point, lattice->origin);
    float area = vec2_cross(lattice->across, lattice->down);
    return (Vec2){vec2_cross(offset, lattice->down) / area,
                  vec2_cross(lattice->across, offset) / area};
}

// NaN gives the lowest.
static int whole_cell(float place) {
    return (int)floorf(place > -MAP_MAX_SIDE - 1 ? MIN(place, MAP_MAX_SIDE) : -MAP_MAX_SIDE - 1);
}

CellRange lattice_range(const Lattice *lattice, Rect area) {
    Vec2 reach = vec2_add(lattice->size, lattice->stagger);
    Vec2 low = {INFINITY, INFINITY}, high = {-INFINITY, -INFINITY};
    for (int i = 0; i < 4; i++) {
        Vec2 cell = unproject(lattice, (Vec2){i & 1 ? area.x + area.width : area.x - reach.x,
                                              i & 2 ? area.y + area.height : area.y - reach.y});
        low = (Vec2){MIN(low.x, cell.x), MIN(low.y, cell.y)};
        high = (Vec2){MAX(high.x, cell.x), MAX(high.y, cell.y)};
    }
    return (CellRange){whole_cell(low.x) + 1, whole_cell(low.y) + 1, whole_cell(high.x) + 1,
                       whole_cell(high.y) + 1};
}

// How far inside a cell's outline a point is: negative outside.
static float depth_in_cell(const Lattice *lattice, int x, int y, Vec2 point) {
    Vec2 corners[6];
    int count = lattice_outline(lattice, x, y, corners);
    float depth = INFINITY;
    for (int i = 0; i < count; i++) {
        Vec2 edge = vec2_sub(corners[(i + 1) % count], corners[i]);
        float length = vec2_length(edge);
        if (length > 0) depth = MIN(depth, vec2_cross(edge, vec2_sub(point, corners[i])) / length);
    }
    return depth;
}

void lattice_cell_at(const Lattice *lattice, Vec2 point, int *x, int *y) {
    // An isometric cell starts at its top corner, halfway along its box.
    float start = lattice->orientation == MAP_ISOMETRIC ? lattice->size.x / 2 : 0;
    Vec2 place = unproject(lattice, (Vec2){point.x - start, point.y});
    int column = *x = whole_cell(place.x), row = *y = whole_cell(place.y);
    if (lattice->orientation == MAP_ORTHOGONAL || lattice->orientation == MAP_ISOMETRIC) return;
    float best = -INFINITY;
    for (int i = 0; i < 4; i++) {
        float depth = depth_in_cell(lattice, column - i % 2, row - i / 2, point);
        if (depth <= best) continue;
        best = depth;
        *x = column - i % 2;
        *y = row - i / 2;
    }
}

Vec2 lattice_extent(const Lattice *lattice, int width, int height) {
    if (lattice->orientation == MAP_ISOMETRIC)
        return vec2_scale(lattice->size, (float)(width + height) / 2);
    Vec2 last = {lattice->across.x * (float)(width - 1), lattice->down.y * (float)(height - 1)};
    if ((lattice->stagger_x ? width : height) > 1) last = vec2_add(last, lattice->stagger);
    return vec2_add(last, lattice->size);
}

// Tiles

// A picture of `size` whose box has its bottom left at `base`.
static TilePlace flipped(Vec2 base, Vec2 size, TileCell flags, bool hexagonal) {
    bool diagonal = flags & TILE_FLIP_DIAGONAL && !hexagonal;
    Vec2 box = diagonal ? (Vec2){size.y, size.x} : size;
    Vec2 sign = {flags & TILE_FLIP_X ? -1.0F : 1.0F, flags & TILE_FLIP_Y ? -1.0F : 1.0F};
    Vec2 right = {box.x * sign.x, 0}, down = {0, box.y * sign.y};
    TilePlace place = {.across = diagonal ? down : right, .down = diagonal ? right : down};
    if (hexagonal && flags & (TILE_FLIP_DIAGONAL | TILE_TURN_120)) {
        int sixths = (flags & TILE_FLIP_DIAGONAL ? 1 : 0) + (flags & TILE_TURN_120 ? 2 : 0);
        place.across = vec2_rotate(place.across, (float)sixths * PI / 3);
        place.down = vec2_rotate(place.down, (float)sixths * PI / 3);
    }
    Vec2 center = {base.x + box.x / 2, base.y - box.y / 2};
    place.corner = vec2_sub(center, vec2_scale(vec2_add(place.across, place.down), 0.5F));
    return place;
}

static TilePlace scaled(const MapTile *tile, TileCell flags, Vec2 base, Vec2 size, bool hexagonal) {
    if (!tile->width || !tile->height) return flipped(base, size, flags, hexagonal);
    Vec2 drawn = size;
    if (tile->set->keeps_aspect) {
        float scale = MIN(size.x / (float)tile->width, size.y / (float)tile->height);
        drawn = (Vec2){(float)tile->width * scale, (float)tile->height * scale};
        Vec2 margin = vec2_scale(vec2_sub(size, drawn), 0.5F);
        bool diagonal = flags & TILE_FLIP_DIAGONAL && !hexagonal;
        base = vec2_add(base, diagonal ? (Vec2){margin.y, -margin.x} : (Vec2){margin.x, -margin.y});
    }
    base = vec2_add(base, (Vec2){tile->set->offset.x * drawn.x / (float)tile->width,
                                 tile->set->offset.y * drawn.y / (float)tile->height});
    return flipped(base, drawn, flags, hexagonal);
}

TilePlace map_place_tile(const Lattice *lattice, const MapTile *tile, TileCell flags, Vec2 box) {
    Vec2 size = tile->set->fills_cells ? lattice->size : (Vec2){tile->width, tile->height};
    return scaled(tile, flags, (Vec2){box.x, box.y + lattice->size.y}, size,
                  lattice->orientation == MAP_HEXAGONAL);
}

// Objects

Vec2 map_project(const Map *map, Vec2 point) {
    if (!map || map->orientation != MAP_ISOMETRIC) return point;
    float width = (float)map->tile_width, height = (float)map->tile_height;
    return (Vec2){((point.x - point.y) / height + (float)map->height) * width / 2,
                  (point.x + point.y) / 2};
}

TilePlace map_place_object(const Map *map, const MapObject *object, const MapTile *tile) {
    Vec2 base = {-object->pivot.x * object->size.x, (1 - object->pivot.y) * object->size.y};
    TilePlace place =
        scaled(tile, object->tile, base, object->size, map->orientation == MAP_HEXAGONAL);
    if (object->angle != 0)
        place = (TilePlace){vec2_rotate(place.corner, object->angle),
                            vec2_rotate(place.across, object->angle),
                            vec2_rotate(place.down, object->angle)};
    place.corner = vec2_add(place.corner, map_project(map, object->position));
    return place;
}

static bool is_round(const MapObject *object) {
    return object->shape == MAP_ELLIPSE ||
           (object->shape == MAP_CAPSULE && object->size.x == object->size.y);
}

// Half a circle at one end, then at the other. From the top left of its box.
static Vec2 capsule_corner(Vec2 size, size_t index) {
    bool upright = fabsf(size.y) > fabsf(size.x), far_end = index > ELLIPSE_CORNERS / 2;
    float length = fabsf(upright ? size.y : size.x), radius = fabsf(upright ? size.x : size.y) / 2;
    float angle = 2 * PI * (float)(index - far_end) / ELLIPSE_CORNERS;
    Vec2 point = vec2_rotate((Vec2){0, -radius}, angle);
    point.x += far_end ? radius - length / 2 : length / 2 - radius;
    return vec2_add(vec2_scale(size, 0.5F), upright ? (Vec2){-point.y, point.x} : point);
}

size_t map_object_corners(const MapObject *object) {
    switch (object->shape) {
    case MAP_POLYGON:
    case MAP_POLYLINE: return object->point_count;
    case MAP_ELLIPSE:
    case MAP_CAPSULE: return is_round(object) ? ELLIPSE_CORNERS : ELLIPSE_CORNERS + 2;
    case MAP_RECTANGLE:
    case MAP_TILE_OBJECT: return 4;
    default: return 0;
    }
}

Vec2 map_object_corner(const Map *map, const MapObject *object, size_t index) {
    Vec2 offset;
    if (object->shape == MAP_POLYGON || object->shape == MAP_POLYLINE) {
        offset = object->points[index];
    } else if (object->shape == MAP_CAPSULE && !is_round(object)) {
        offset = capsule_corner(object->size, index);
    } else {
        Vec2 unit = {index == 1 || index == 2, index >= 2};
        if (is_round(object))
            unit = vec2_add((Vec2){0.5F, 0.5F},
                            vec2_rotate((Vec2){0.5F, 0}, 2 * PI * (float)index / ELLIPSE_CORNERS));
        offset = (Vec2){(unit.x - object->pivot.x) * object->size.x,
                        (unit.y - object->pivot.y) * object->size.y};
    }
    Vec2 origin = map_project(map, object->position);
    // A tile object stands upright, whatever the map's orientation.
    if (object->shape != MAP_TILE_OBJECT)
        offset = vec2_sub(map_project(map, offset), map_project(map, (Vec2){0}));
    return vec2_add(origin, vec2_rotate(offset, object->angle));
}
