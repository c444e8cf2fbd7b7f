// Tile maps, from Tiled, from LDtk, or made in code. Lengths are pixels from the map's top left.
// Each level of an LDtk project or a Tiled world is a map: the first is the asset, and the others
// are its parts.
#pragma once

#include "assets/texture.h"
#include "core/geometry.h"
#include "map/grid.h"

#define MAP_MAX_TILE_SIDE 16384
#define MAP_MAX_TILE_ID (1 << 20)
#define MAP_MAX_LAYERS 1024
#define MAP_MAX_LEVELS 4096
#define MAP_MAX_TILESETS 1024
#define MAP_MAX_OBJECTS (1 << 20)
#define MAP_MAX_COORDINATE 1e9F

// A property: of a map, a layer, a tile or an object. In a list of them, the first of a name
// counts.
typedef struct MapValue {
    const char *name; // NULL for an item of a MAP_LIST.
    enum { MAP_NIL, MAP_FLAG, MAP_INTEGER, MAP_NUMBER, MAP_TEXT, MAP_LIST, MAP_TABLE } type;
    union {
        bool flag;
        int64_t integer;
        double number;
        const char *text;
        const struct MapValue *first;
    };
    const struct MapValue *next;
} MapValue;

typedef enum {
    MAP_RECTANGLE,
    MAP_ELLIPSE,
    MAP_CAPSULE,
    MAP_POINT,
    MAP_POLYGON,
    MAP_POLYLINE,
    MAP_TILE_OBJECT,
    MAP_TEXT_OBJECT,
} MapShape;

// Its position and points are as the file gives them: see map_project.
typedef struct {
    MapShape shape;
    int id;
    const char *name, *type; // Never NULL.
    const char *uid;         // LDtk's iid, or NULL.
    const char *text;        // Of a text object.
    Vec2 position, size;
    Vec2 pivot;  // Which point of it `position` is, from 0, 0 at its top left to 1, 1.
    float angle; // About `position`.
    float opacity;
    TileCell tile;
    const Vec2 *points; // From `position`.
    size_t point_count;
    bool visible, from_template;
    const MapValue *properties;
} MapObject;

typedef struct {
    uint32_t tile; // Its id.
    int64_t end;   // Milliseconds from the start of the animation.
} TileFrame;

// What a tileset says about one tile beyond its picture.
typedef struct {
    const char *type;
    const MapValue *properties;
    const TileFrame *frames;
    const MapObject *shapes; // For collision, from the top left of its picture.
    size_t frame_count, shape_count;
    const MapValue *defaults; // Where those of its class begin among its properties, or NULL.
} TileDetails;

typedef struct {
    const char *name;
    uint32_t first_id;
    Vec2 offset;       // Added wherever one of its tiles is drawn.
    Vec2 pivot;        // Of its tile objects.
    bool fills_cells;  // Its tiles are drawn at the size of the map's cells.
    bool keeps_aspect; // A tile that is drawn at another size is fitted, not stretched.
} Tileset;

typedef struct {
    const Handle *texture;        // NULL if it has no picture.
    uint16_t x, y, width, height; // In the texture.
    const Tileset *set;           // NULL for an id that no tileset has.
    const TileDetails *details;   // May be NULL.
    bool plain;                   // It is not animated, shifted or stretched.
} MapTile;

typedef enum { LAYER_TILES, LAYER_VALUES, LAYER_OBJECTS, LAYER_IMAGE } MapLayerKind;

typedef struct {
    uint32_t value;
    Color color;
} ValueColor;

// By their place in map_blend_names. The rest follow the order of Mixing.
typedef enum { MAP_NORMAL, MAP_ADD, MAP_MULTIPLY, MAP_SCREEN, MAP_FIRST_MIXING } MapBlend;

typedef struct MapLayer {
    MapLayerKind kind;
    const char *own_name, *type;
    const char *path; // "group/own_name".
    const char
        *name; // Its own if no other has that, else its path, with "#2" and so on if need be.
    const struct MapLayer *group; // The one it is in. Only its name and its own group matter.
    const MapValue *properties;
    // These four take in those of its groups.
    bool visible;
    Color tint; // With the opacity as alpha.
    Vec2 offset, parallax;
    MapBlend blend;
    bool recedes; // LDtk's parallax scaling: it shrinks or grows about the middle of the view.
    float scale;

    // Tiles, and LDtk's grids of values.
    TileGrid grid;
    uint32_t changes; // Whoever changes the cells sets it to a new assets_stamp.
    int cell_width, cell_height;
    const ValueColor *colors; // For values that no tiles are drawn for.
    size_t color_count;

    const MapObject *objects;
    const MapObject **drawn; // The visible tile objects, from back to front.
    size_t object_count, drawn_count;

    const Handle *image; // NULL for none.

    Rect image_source; // Empty for the whole.
    Rect image_bounds; // Repeats end at its edges, unless it is empty.
    Vec2 image_scale;
    bool repeat_x, repeat_y;
} MapLayer;

typedef enum { MAP_ORTHOGONAL, MAP_ISOMETRIC, MAP_STAGGERED, MAP_HEXAGONAL } MapOrientation;

typedef struct {
    const char *name;
    const char *uid; // LDtk's iid, or the path of a Tiled map.
    Handle handle;   // {0} for the first, which is the project's own asset.
} MapLevel;

typedef struct {
    MapOrientation orientation;
    int width, height; // Cells.
    int tile_width, tile_height;
    bool made;                    // In code, so it is never reloaded.
    bool infinite;                // Cells may lie outside the width and height.
    bool stagger_x, stagger_even; // Which columns, or else rows, are shifted.
    int hex_side;
    bool leftwards, upwards; // The order in which orthogonal cells are drawn.
    Color background;
    Vec2 parallax_origin;
    Vec2 world_position; // Of a level.
    const MapValue *properties;

    MapLayer *layers; // From back to front, with groups flattened.
    size_t layer_count;
    const MapTile *tiles; // By id. 0 is no tile.
    uint32_t tile_count;
    float overhang; // No tile reaches further than this beyond its cell.

    const MapLevel *levels; // Of the project that it is a level of.
    size_t level_count, level;
    TileStore *store; // Holds the grids' memory. The levels of a project share one.
} Map;

// Each is by value, then NULL.
extern const char *const map_orientation_names[],
    *const map_layer_kind_names[], *const map_shape_names[], *const map_blend_names[];
extern const AssetKind map_kind;

// NULL while it is released.
static inline const Map *assets_map(const Assets *assets, Handle handle) {
    return assets_data(assets, handle, &map_kind);
}

// NULL for an id that no tileset has.
static inline const MapTile *map_tile(const Map *map, uint32_t id) {
    return id < map->tile_count && map->tiles[id].set ? &map->tiles[id] : NULL;
}

// By any of its three names.
bool map_layer_is_called(const MapLayer *layer, const char *name);
// The place of the layer that has this `name`, or -1.
int map_find_layer(const Map *map, const char *name);
// NULL if there is none.
const MapValue *map_property(const MapValue *properties, const char *name);

// Maps made in code

typedef struct {
    const char *name;
    const TileCell *cells; // Row after row; NULL for none.
} MapLayerDesc;

typedef struct {
    MapOrientation orientation;
    int width, height, tile_width, tile_height, hex_side;
    Handle texture; // The tileset: a grid of tiles, whose ids start at 1. May be {0}.
    int texture_width, texture_height, margin, spacing;
    const MapLayerDesc *layers;
    size_t layer_count;
} MapDesc;

// For assets_make, with a MapDesc as the context.
void *map_build(AssetLoad *load, Error *err);
