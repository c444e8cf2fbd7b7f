// Tiled's custom properties, and the defaults that the classes in a project file give them.
#include "map/formats/tiled.h"

#include "core/text.h"

enum { MAX_CLASS_DEPTH = 32, MAX_INHERITED = 1 << 22 };

typedef struct TiledClass {
    Node node;
    const MapValue *defaults;
    bool read; // Or being read, so that a class that holds itself ends.
} TiledClass;

typedef enum { PROPERTIES, LIST_ITEMS, MEMBERS } ValueList;

static const MapValue *read_values(NodeList list, ValueList kind, const MapValue *rest);

// Classes

// The project is the nearest one in the map's folder or above it.
static void open_project(MapReader *reader) {
    TiledProject *project = &reader->project;
    project->sought = true;
    const char *path = asset_find_above(reader->load, reader->load->path, ".tiled-project");
    if (!path) return;
    Node root = map_file_open_path(&project->file, (Node){&reader->reading, path}, NULL, path);
    NodeList types = node_list(root, NULL, "propertyTypes");
    project->classes = map_alloc(reader, types.count, sizeof *project->classes);
    while (node_next(&types)) {
        project->classes[types.index].node = types.item;
        if (strcmp(node_text(types.item, "type", ""), "class") == 0 &&
            !name_map_put(&project->places, node_text(types.item, "name", ""),
                          (uint32_t)types.index))
            node_fail(types.item, NULL, "out of memory");
    }
}

static TiledClass *find_class(MapReader *reader, const char *name) {
    TiledProject *project = &reader->project;
    if (*name && !project->sought) open_project(reader);
    uint32_t place;
    if (!name_map_get(&project->places, name, &place)) return NULL;
    TiledClass *class = &project->classes[place];
    if (class->read) return class;
    class->read = true;
    if (++project->depth > MAX_CLASS_DEPTH)
        node_fail(class->node, NULL, "classes are nested deeper than the limit of %d",
                  MAX_CLASS_DEPTH);
    class->defaults = read_values(node_list(class->node, NULL, "members"), PROPERTIES, NULL);
    project->depth--;
    return class;
}

const MapValue *tiled_class_defaults(MapReader *reader, const char *name, const char *use) {
    const TiledClass *class = find_class(reader, name);
    if (!class) return NULL;
    NODE_EACH (each, node_child(class->node, "useAs"), NODE_LIST)
        if (node_as_text(each.item) && strcmp(node_as_text(each.item), use) == 0)
            return class->defaults;
    return NULL;
}

const MapValue *tiled_chain(Node node, const MapValue *first, const MapValue *end,
                            const MapValue *rest) {
    if (end == rest) return first;
    MapReader *reader = node_reader(node);
    const MapValue *head = rest, **link = &head;
    for (; first && first != end; first = first->next) {
        if (++reader->project.inherited > MAX_INHERITED)
            node_fail(node, NULL, "more inherited properties than the limit of %d", MAX_INHERITED);
        MapValue *copy = map_alloc(reader, 1, sizeof *copy);
        if (!copy) return NULL;
        *copy = *first;
        copy->next = rest;
        *link = copy;
        link = &copy->next;
    }
    return head;
}

// Gives the members that `set` lacks their defaults, also within members that are classes.
static const MapValue *with_defaults(Node node, const MapValue *set, const MapValue *defaults) {
    if (!defaults || !node_ok(node)) return set;
    const MapValue *all = tiled_chain(node, set, NULL, defaults);
    for (MapValue *each = (MapValue *)all; each && each != defaults;
         each = (MapValue *)each->next) {
        const MapValue *usual = each->type == MAP_TABLE ? map_property(defaults, each->name) : NULL;
        if (usual && usual->type == MAP_TABLE)
            each->first = with_defaults(node, each->first, usual->first);
    }
    return all;
}

// Values

const char *tiled_read_text(Node node, const char *key) {
    const char *text = map_read_text(node, key, NULL);
    if (text || !node.xml) return text ? text : "";
    char *copy = map_alloc(node_reader(node), node.xml->text.size + 1, 1);
    return copy ? memcpy(copy, node.xml->text.data, node.xml->text.size) : "";
}

// A path becomes one from the game's root, ready for loading, unless it leaves the game.
static const char *read_path(Node node, const char *key) {
    const char *name = tiled_read_text(node, key);
    const char *path =
        *name ? asset_path(node_reader(node)->load, node.path, name, &(Error){0}) : NULL;
    return path ? path : name;
}

static void read_value(Node about, Node node, const char *key, MapValue *value);

// Maps spell the key one way, and projects another.
static TiledClass *class_of(Node about) {
    return find_class(node_reader(about),
                      node_text(about, "propertytype", node_text(about, "propertyType", "")));
}

// The members that are set. JSON leaves their types to the class.
static const MapValue *read_members(const TiledClass *class, Node node, const char *key) {
    if (node.xml)
        return read_values(node_list(node_child(node, "properties"), "property", NULL), MEMBERS,
                           NULL);
    Node members = node_child(node, key);
    if (!node_is_object(members)) return NULL;
    MapValue table = {0};
    map_value_of_json(node_reader(node), &table, members.json);
    if (!class || !node_ok(node)) return table.first;
    for (NodeList list = node_list(class->node, NULL, "members"); node_next(&list);) {
        MapValue *member = (MapValue *)map_property(table.first, node_text(list.item, "name", ""));
        if (member) read_value(list.item, members, member->name, member);
    }
    return table.first;
}

// Reads the field `key` as the type that `about` declares. A class gets only the members that are
// set.
static void read_value(Node about, Node node, const char *key, MapValue *value) {
    enum { INT, OBJECT, FLOAT, BOOL, COLOR, FILE_NAME, CLASS, LIST };
    static const char *const types[] = {"int",  "object", "float", "bool", "color",
                                        "file", "class",  "list",  NULL};
    const int64_t exact = (int64_t)1 << 53;
    int type = text_index(types, node_text(about, "type", ""));
    MapValue read = {0};
    if (type == INT || type == OBJECT) {
        read = (MapValue){NULL, MAP_INTEGER, .integer = node_integer(node, key, -exact, exact, 0)};
    } else if (type == FLOAT) {
        read = (MapValue){NULL, MAP_NUMBER, .number = node_number(node, key, -1e308, 1e308, 0)};
    } else if (type == BOOL) {
        read = (MapValue){NULL, MAP_FLAG, .flag = node_flag(node, key, false)};
    } else if (type == COLOR) {
        if (*node_text(node, key, ""))
            map_value_of_color(node_reader(node), &read, map_read_color(node, key, (Color){0}));
    } else if (type == FILE_NAME) {
        read = (MapValue){NULL, MAP_TEXT, .text = read_path(node, key)};
    } else if (type == LIST) {
        read = (MapValue){NULL, MAP_LIST,
                          .first = read_values(node_list(node, "item", key), LIST_ITEMS, NULL)};
    } else if (type == CLASS) {
        read = (MapValue){NULL, MAP_TABLE, .first = read_members(class_of(about), node, key)};
    } else if (node.json) {
        map_value_of_json(node_reader(node), &read, node_child(node, key).json);
    } else {
        read = (MapValue){NULL, MAP_TEXT, .text = tiled_read_text(node, key)};
    }
    read.name = value->name, read.next = value->next;
    *value = read;
}

static const MapValue *read_values(NodeList list, ValueList kind, const MapValue *rest) {
    if (list.count == 0) return rest;
    MapValue *values = map_alloc(node_reader(list.item), list.count, sizeof *values);
    while (node_next(&list)) {
        MapValue *value = &values[list.index];
        value->name = kind == LIST_ITEMS ? NULL : map_read_text(list.item, "name", "");
        value->next = list.index + 1 < list.count ? value + 1 : rest;
        read_value(list.item, list.item, "value", value);
        // A member takes its defaults from the outermost class, which may change those of its own.
        const TiledClass *class =
            value->type == MAP_TABLE && kind != MEMBERS ? class_of(list.item) : NULL;
        if (class) value->first = with_defaults(list.item, value->first, class->defaults);
    }
    return node_ok(list.item) ? values : NULL;
}

const MapValue *tiled_read_properties(Node node, const MapValue *inherited) {
    Node holder = node_child(node, "properties");
    if (!json_is_object(holder.json))
        return read_values(node_list(node.xml ? holder : node, "property", "properties"),
                           PROPERTIES, inherited);
    // Before Tiled 1.2, JSON kept them as a plain object.
    MapValue table = {0};
    map_value_of_json(node_reader(node), &table, holder.json);
    return table.first;
}
