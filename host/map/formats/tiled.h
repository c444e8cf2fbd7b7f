// The parts of the reader of Tiled's maps.
#pragma once

#include "map/formats/reader.h"

typedef struct {
    MapReader *reader;
    Map *map;
    ARRAY(MapLayer) layers;
    int tileset_count;
    NameMap first_ids;       // Of external tilesets, by path.
    NameMap template_places; // Into `templates`, by path.
    ARRAY(MapObject) templates;
} Tiled;

// Reads a map's or a template's entry for a tileset, which may name another file.
void tiled_read_tileset(Tiled *tiled, Node entry, uint32_t first_id);

// Where the XML and JSON forms describe a picture.
typedef struct {
    Node node;
    const char *source, *width, *height, *key; // The names of its attributes.
} TiledImage;

TiledImage tiled_image(Node owner);
// NULL if it names no file.
const Handle *tiled_picture(const TiledImage *image);

// The node's own properties, followed by `inherited`.
const MapValue *tiled_read_properties(Node node, const MapValue *inherited);
// The defaults of the project's class of that name, if it is for this `use`, such as "layer".
const MapValue *tiled_class_defaults(MapReader *reader, const char *name, const char *use);
// The properties from `first` up to `end`, copied if need be, followed by `rest`.
const MapValue *tiled_chain(Node node, const MapValue *first, const MapValue *end,
                            const MapValue *rest);
// The field, or else the element's content, as XML writes a text of several lines.
const char *tiled_read_text(Node node, const char *key);
// Tiled 1.9 alone calls it a class.
const char *tiled_read_type(Node node, const char *fallback);
// `in_tileset` objects are collision shapes, and may not use templates.
const MapObject *tiled_read_objects(Tiled *tiled, Node group, bool in_tileset, size_t *count);

// Reads the cells of a tile layer, in any encoding.
void tiled_read_cells(Node layer, TileGrid *grid);
// Refuses an id past the limit.
TileCell tiled_cell(Node node, int64_t gid);
