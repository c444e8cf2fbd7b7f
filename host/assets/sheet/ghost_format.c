// Ghost's own sheet file, and the metadata.json of a sprite.
#include "assets/sheet/builder.h"

#include "core/text.h"
#include "pak/path.h"

enum { SHEET_VERSION = 1 };

static void read_origin(Node object, Frame *frame) {
    frame->has_origin |= node_has_child(object, "origin");
    frame->origin = sheet_read_pair(object, "origin", frame->origin);
}

// Seconds a frame, given as "duration" or as "fps".
static float read_pace(Node object, float fallback) {
    float fps = node_float(object, "fps", 0.001F, 1000, 0);
    if (fps > 0 && node_has_child(object, "duration"))
        node_fail(object, "fps", "give 'fps' or 'duration', not both");
    return node_float(object, "duration", SHEET_SHORTEST_DURATION, SHEET_LONGEST_DURATION,
                      fps > 0 ? 1 / fps : fallback);
}

static void add_untrimmed(SheetBuilder *sheet, Frame frame, const char *image) {
    frame.size = (Vec2){frame.region.width, frame.region.height};
    frame.trim = (Rect){0, 0, frame.size.x, frame.size.y};
    sheet_add_frame(sheet, frame, image);
}

static void read_grid(SheetBuilder *sheet, Node grid, Frame frame, const char *image) {
    static const char *const keys[] = {"width",  "height",  "columns", "rows",
                                       "margin", "spacing", NULL};
    enum { WIDTH, HEIGHT, COLUMNS, ROWS, MARGIN, SPACING };
    int values[] = {0, 0, 0, 1, 0, 0};
    node_check_keys(grid, keys);
    for (int i = 0; keys[i]; i++) {
        values[i] = node_int(grid, keys[i], i < MARGIN, TEXTURE_MAX_SIDE, values[i]);
        if (i < MARGIN && values[i] == 0) node_fail(grid, NULL, "the grid has no '%s'", keys[i]);
    }
    for (int row = 0; row < values[ROWS] && node_ok(grid); row++) {
        for (int column = 0; column < values[COLUMNS]; column++) {
            frame.region =
                (Rect){(float)(values[MARGIN] + column * (values[WIDTH] + values[SPACING])),
                       (float)(values[MARGIN] + row * (values[HEIGHT] + values[SPACING])),
                       (float)values[WIDTH], (float)values[HEIGHT]};
            add_untrimmed(sheet, frame, image);
        }
    }
}

static void read_frame(SheetBuilder *sheet, const char *name, Node value, Frame frame,
                       const char *image) {
    static const char *const keys[] = {"name", "x", "y",      "width",    "height",
                                       "w",    "h", "origin", "duration", NULL};
    if (node_is_object(value)) node_check_keys(value, keys);
    frame.name = node_text(value, "name", name);
    frame.region = sheet_read_rect(value);
    read_origin(value, &frame);
    frame.duration = read_pace(value, frame.duration);
    add_untrimmed(sheet, frame, image);
}

// A frame's name or place, or {"frame": …, "duration": …, "event": …}.
static void read_step(SheetBuilder *sheet, Node value, float duration) {
    static const char *const keys[] = {"frame", "duration", "event", NULL};
    if (node_is_object(value)) node_check_keys(value, keys);
    duration = read_pace(value, duration);
    const char *event = node_text(value, "event", NULL);
    Node frame = node_unwrap(value, (const char *[]){"frame", NULL});
    sheet_add_step(sheet, sheet_read_frame(sheet, frame), duration, event);
}

static SheetPlayback read_playback(Node object) {
    bool loop = node_flag(object, "loop", true);
    PlayDirection direction = sheet_read_direction(object);
    return (SheetPlayback){direction, loop ? 0 : direction >= PLAY_PINGPONG ? 2 : 1};
}

static void read_animation(SheetBuilder *sheet, const char *name, Node value) {
    static const char *const keys[] = {"name", "frames",    "fps", "duration",
                                       "loop", "direction", NULL};
    if (!node_is_list(value)) node_check_keys(value, keys);
    float duration = read_pace(value, 0);
    SheetPlayback playback = read_playback(value);
    NodeList steps =
        node_items(node_is_list(value) ? value : node_child(value, "frames"), NODE_LIST);
    if (steps.count == 0)
        node_fail(value, "frames", "the animation '%s' needs a list of 'frames'", name);
    while (node_next(&steps)) read_step(sheet, steps.item, duration);
    sheet_add_animation(sheet, name, playback);
}

// A rectangle for every frame, or an object that gives one for each frame that has the slice.
static void read_slice(SheetBuilder *sheet, const char *name, Node value) {
    if (node_is_list(value)) {
        sheet_add_slice_key(sheet, name, (SliceKey){.bounds = sheet_read_rect(value)});
        return;
    }
    if (!node_is_object(value) || node_count(value) == 0)
        node_fail(
            value, NULL,
            "the slice '%s' must be [x, y, width, height], or an object of those by frame name",
            name);
    NODE_EACH (each, value, NODE_OBJECT) {
        uint32_t frame;
        if (!name_map_get(&sheet->frame_names, each.key, &frame)) {
            node_fail(value, each.key,
                      "the slice '%s' is in the frame '%s', but no frame is called so", name,
                      each.key);
            return;
        }
        sheet_add_slice_key(sheet, each.index == 0 ? name : NULL,
                            (SliceKey){frame, sheet_read_rect(each.item), .alone = true});
    }
}

static NodeList named_items(Node root, const char *key) {
    Node items = node_child(root, key);
    if (node_exists(items) && !node_is_object(items) && !node_is_list(items))
        node_fail(root, key, "'%s' must be an object of names", key);
    return node_items(items, NODE_LIST | NODE_OBJECT);
}

void sheet_read_ghost(SheetBuilder *sheet, Node root) {
    static const char *const keys[] = {"version", "image",      "origin", "grid",
                                       "frames",  "animations", "slices", NULL};
    node_check_version(root, "sheet", SHEET_VERSION);
    node_check_keys(root, keys);
    const char *image = node_text(root, "image", NULL);
    Frame defaults = {.duration = SHEET_DEFAULT_DURATION};
    read_origin(root, &defaults);
    if (!node_ok(root)) return;
    // A name that someone typed is taken at its word, so that a slip in it is reported.
    image = image ? asset_path(sheet->load, root.path, image, root.reading->err)
                  : sheet_find_image(sheet, root.path, NULL);
    reading_check(root.reading, image != NULL);
    if (node_has_child(root, "grid")) read_grid(sheet, node_child(root, "grid"), defaults, image);
    for (NodeList frames = named_items(root, "frames"); node_next(&frames);)
        read_frame(sheet, frames.key, frames.item, defaults, image);
    Node slices = node_child(root, "slices");
    if (node_exists(slices) && !node_is_object(slices))
        node_fail(root, "slices", "'slices' must be an object of names");
    NODE_EACH (slice, slices, NODE_OBJECT) read_slice(sheet, slice.key, slice.item);
    for (NodeList each = named_items(root, "animations"); node_next(&each);) {
        const char *name = each.key ? each.key : node_as_text(node_child(each.item, "name"));
        if (name)
            read_animation(sheet, name, each.item);
        else
            node_fail(node_child(root, "animations"), NULL, "animation %zu needs a 'name'",
                      each.index + 1);
    }
}

// A frame for a whole image, named as its file is without the extension unless it has a name.
static bool read_texture(SheetBuilder *sheet, const char *frame_name, Node value, Frame frame) {
    Error *err = value.reading->err;
    const char *name = node_as_text(node_unwrap(value, (const char *[]){"path", NULL}));
    if (!name) return node_fail(value, NULL, "expected the path of an image");
    const char *image = asset_path(sheet->load, value.path, name, err);
    if (!image) return node_check(value, NULL, false, err);
    asset_exists(sheet->load, NULL, image); // The frame takes the image's size, so must follow it.
    const char *base = pak_path_base(image), *dot = strrchr(base, '.');
    size_t length = dot ? (size_t)(dot - base) : strlen(base);
    frame.name = frame_name ? frame_name : arena_copy(sheet->load->arena, base, length);
    reading_check(value.reading, frame.name || error_out_of_memory(err));
    sheet_add_frame(sheet, frame, image);
    sheet_add_step(sheet, sheet->frames.count - 1, 0, NULL);
    return node_ok(value);
}

void sheet_read_metadata(SheetBuilder *sheet, Node root) {
    Frame frame = {.region.width = -1, .size = sheet_read_pair(root, "size", (Vec2){0})};
    read_origin(root, &frame);
    frame.duration = read_pace(root, SHEET_DEFAULT_DURATION);
    SheetPlayback playback = read_playback(root);
    if (node_has_child(root, "size") && (frame.size.x <= 0 || frame.size.y <= 0))
        node_fail(root, "size", "'size' must be above 0 both ways");
    Node textures = node_child(root, "textures");
    if (node_count(textures) == 0 && !node_as_text(textures))
        node_fail(root, "textures", "a sprite needs 'textures', a list of its images");
    NODE_EACH (texture, textures, NODE_LIST | NODE_OBJECT | NODE_SINGLE)
        read_texture(sheet, texture.key, texture.item, frame);
    sheet_add_animation(sheet, "default", playback);
}
