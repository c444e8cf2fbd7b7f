// What the readers of map files share. A Node is an element of an XML file or an object of a JSON
// file, so that one reader serves both of Tiled's forms.
#pragma once

#include "core/array.h"
#include "core/name_map.h"
#include "map/map.h"
#include "parse/node.h"

typedef struct {
    XmlFile xml;
    JsonFile json;
} MapFile;

// Tiled's project file, which is opened when a map first names a class.
typedef struct {
    bool sought;
    MapFile file;
    NameMap places; // Into `classes`, by name.
    struct TiledClass *classes;
    int depth;
    size_t inherited; // Properties copied so far, for the limit.
} TiledProject;

typedef struct {
    Reading reading;
    AssetLoad *load;
    TileStore *store;
    ARRAY(MapTile) tiles;            // By id.
    size_t object_count, cell_count; // So far, for the limits.
    NameMap picture_places;          // Into `pictures`.
    ARRAY(Handle *) pictures;
    TiledProject project;
} MapReader;

// From the map's arena. NULL after a failure.
void *map_alloc(MapReader *reader, size_t count, size_t item_size);

// Opens the file that `key` names, or the map's own if `from` is absent, and returns its root.
// Close it whether or not that worked.
Node map_file_open(MapFile *file, MapReader *reader, Node from, const char *key);
// The same for a path from the game's root. A failure to read it is reported at `key`.
Node map_file_open_path(MapFile *file, Node from, const char *key, const char *path);
void map_file_close(MapFile *file);

// `reading` is the reader's first member.
static inline MapReader *node_reader(Node node) { return (MapReader *)node.reading; }

// Fields

// A copy that lasts as long as the map.
const char *map_read_text(Node node, const char *key, const char *fallback);
// From the game's root. NULL if it is absent.
const char *map_read_path(Node node, const char *key);
Color map_read_color(Node node, const char *key, Color fallback);
Vec2 map_read_vector(Node node, const char *x_key, const char *y_key, Vec2 fallback);

// Properties

// Reads "#RRGGBB" or "#AARRGGBB", with or without the sign.
bool map_parse_color(const char *text, Color *out);
// Each fills in the type and the value.
void map_value_of_color(MapReader *reader, MapValue *value, Color color);
void map_value_of_json(MapReader *reader, MapValue *value, const json_t *json);

// Tilesets

// The texture at `path`, with every pixel of the colour `key` made transparent unless that is NULL.
const Handle *map_picture(MapReader *reader, const char *path, const Color *key);
// Whether an image layer's picture is there. It is often a sketch to draw over, which is not
// shipped, so a missing one only gets a warning.
bool map_has_backdrop(Node node, const char *key);
// The tile of this id, made if need be, or NULL. It moves when another is made.
MapTile *map_claim_tile(MapReader *reader, const Tileset *set, int64_t id);

// A tileset that is cut from one picture.
typedef struct {
    const Handle *texture;
    int texture_width, texture_height, tile_width, tile_height, margin, spacing;
} TileSheet;

void map_add_sheet(MapReader *reader, const Tileset *set, const TileSheet *sheet);

// A layer that is visible, untinted and unshifted.
MapLayer map_plain_layer(const Map *map, MapLayerKind kind, const char *name);
// Gives maps the tiles that have been read, once the last has.
void map_share_tiles(MapReader *reader, Map *maps, size_t count);

// Gives each layer its `path`, and a `name` that no other has.
void map_name_layers(MapReader *reader, Map *map);

bool tiled_is_map(Node root);

// The formats. Each returns NULL or the map, which is of no use if the reader has failed.
Map *tiled_read(Node root);
Map *tiled_read_world(Node root);
Map *ldtk_read(Node root);
