// Tiled's .world files. Each map that one lists, or picks by a pattern, becomes a level.
#include "map/formats/name_pattern.h"
#include "map/formats/tiled.h"

#include "core/text.h"
#include "pak/path.h"

enum { MAX_PATTERNS = 64 };

typedef struct {
    const char *name, *path;
    Vec2 position;
} WorldEntry;

typedef struct {
    ARRAY(WorldEntry) entries;
    NameMap paths;
} WorldEntries;

static void add_entry(WorldEntries *world, Node node, const char *name, Vec2 position) {
    Error *err = node.reading->err;
    WorldEntry entry = {name, NULL, position};
    NODE_TRY(node, NULL,
             (entry.path = asset_path(node_reader(node)->load, node.path, name, err)) != NULL);
    if (!node_ok(node) || name_map_get(&world->paths, entry.path, NULL)) return;
    if (world->entries.count == MAP_MAX_LEVELS)
        node_fail(node, NULL, "more maps than the limit of %d", MAP_MAX_LEVELS);
    else if (!ARRAY_PUSH(&world->entries, entry) || !name_map_put(&world->paths, entry.path, 0))
        node_fail(node, NULL, "out of memory");
}

static float place_of(Bytes capture, float step, float offset) {
    int64_t number;
    if (!text_to_integer(capture, &number)) number = 0;
    return (float)CLAMP((double)number * step + offset, -MAP_MAX_COORDINATE, MAP_MAX_COORDINATE);
}

// A pattern need not end the name, so it may match a map's backups too.
static bool is_map_name(const char *name) {
    return text_has_extension(name, ".tmx") || text_has_extension(name, ".tmj") ||
           text_has_extension(name, ".json") || text_has_extension(name, ".xml");
}

static void add_matches(WorldEntries *world, Node node, const char *const *names) {
    Error *err = node.reading->err;
    const char *pattern = node_text(node, "regexp", "");
    Vec2 step = map_read_vector(node, "multiplierX", "multiplierY", (Vec2){1, 1});
    Vec2 offset = map_read_vector(node, "offsetX", "offsetY", (Vec2){0});
    NODE_TRY(node, "regexp", name_pattern_check(pattern, err));
    for (; node_ok(node) && *names; names++) {
        if (!is_map_name(*names)) continue;
        bool found = false;
        Bytes at[NAME_PATTERN_CAPTURES];
        NODE_TRY(node, "regexp", name_pattern_match(pattern, *names, &found, at, err));
        if (found)
            add_entry(world, node, *names,
                      (Vec2){place_of(at[0], step.x, offset.x), place_of(at[1], step.y, offset.y)});
    }
}

static void find_entries(WorldEntries *world, Node root) {
    for (NodeList list = node_list(root, NULL, "maps"); node_next(&list);) {
        node_require(list.item, "fileName");
        add_entry(world, list.item, map_read_text(list.item, "fileName", ""),
                  map_read_vector(list.item, "x", "y", (Vec2){0}));
    }
    NodeList patterns = node_list(root, NULL, "patterns");
    if (patterns.count > MAX_PATTERNS)
        node_fail(root, "patterns", "more patterns than the limit of %d", MAX_PATTERNS);
    char folder[PAK_PATH_MAX];
    snprintf(folder, sizeof folder, "%.*s", (int)(pak_path_base(root.path) - root.path), root.path);
    const char *const *names = NULL;
    if (patterns.count > 0)
        READING_TRY(root.reading, (names = asset_list(node_reader(root)->load, folder,
                                                      root.reading->err)) != NULL);
    while (names && node_next(&patterns)) add_matches(world, patterns.item, names);
    if (world->entries.count == 0) node_fail(root, NULL, "the world has no maps");
}

Map *tiled_read_world(Node root) {
    MapReader *reader = node_reader(root);
    WorldEntries world = {0};
    find_entries(&world, root);
    size_t count = world.entries.count;
    Map *maps = map_alloc(reader, count, sizeof *maps);
    MapLevel *levels = map_alloc(reader, count, sizeof *levels);
    for (size_t i = 0; i < count && node_ok(root); i++) {
        const WorldEntry *entry = &world.entries.items[i];
        MapFile file;
        Node body = map_file_open_path(&file, root, "maps", entry->path);
        if (!tiled_is_map(body)) node_fail(body, NULL, "not a Tiled map");
        ARRAY_FREE(&reader->tiles); // Each map has its own numbering.
        const Map *map = tiled_read(body);
        map_file_close(&file);
        if (!node_ok(root)) break;
        maps[i] = *map;
        maps[i].world_position = entry->position;
        maps[i].levels = levels, maps[i].level_count = count, maps[i].level = i;
        levels[i] = (MapLevel){entry->name, entry->path};
        if (i > 0)
            READING_TRY(root.reading, asset_part(reader->load, &map_kind, entry->path, &maps[i],
                                                 &levels[i].handle, root.reading->err));
    }
    ARRAY_FREE(&world.entries);
    name_map_free(&world.paths);
    return maps;
}
