// The JSON that TexturePacker writes, as a hash, an array or Phaser's several pages, and
// Aseprite's, which is the same with durations, tags and slices. Unknown keys are ignored.
#include "assets/sheet/builder.h"

#include "core/text.h"

enum { MAX_PASSES = 65535, MAX_RELATED_SHEETS = 256 };

static Node first_frame(Node root) {
    NodeList frames = node_items(node_child(root, "frames"), NODE_LIST | NODE_OBJECT);
    node_next(&frames);
    return frames.item;
}

bool sheet_is_exported(Node root) {
    return node_has_child(root, "meta") || node_is_list(node_child(root, "textures")) ||
           node_has_child(first_frame(root), "frame");
}

static void read_frame(SheetBuilder *sheet, const char *name, Node value, const char *image) {
    Frame frame = {.name = node_text(value, "filename", name)};
    node_require(value, "frame");
    // The place in the texture, but the size before any turn.
    Rect upright = sheet_read_rect(node_child(value, "frame"));
    frame.rotated = node_flag(value, "rotated", false);
    frame.region =
        frame.rotated ? (Rect){upright.x, upright.y, upright.height, upright.width} : upright;
    frame.trim = sheet_read_rect(node_child(value, "spriteSourceSize"));
    frame.trim.width = upright.width;
    frame.trim.height = upright.height;
    float milliseconds = node_float(value, "duration", 0, SHEET_LONGEST_DURATION * 1000,
                                    SHEET_DEFAULT_DURATION * 1000);
    frame.duration = MAX(milliseconds / 1000, SHEET_SHORTEST_DURATION);
    frame.size = sheet_read_pair(value, "sourceSize", (Vec2){upright.width, upright.height});

    const char *origin_key = node_has_child(value, "anchor") ? "anchor" : "pivot";
    Vec2 share = sheet_read_pair(value, origin_key, (Vec2){0});
    frame.has_origin = node_has_child(value, origin_key);
    frame.origin = (Vec2){share.x * frame.size.x, share.y * frame.size.y};
    sheet_add_frame(sheet, frame, image);
}

// The frames of `page`, whose image is named in `about`.
static void read_page(SheetBuilder *sheet, Node page, Node about) {
    const char *image = sheet_find_image(sheet, page.path, node_text(about, "image", NULL));
    NODE_EACH (frame, node_child(page, "frames"), NODE_LIST | NODE_OBJECT)
        read_frame(sheet, frame.key, frame.item, image);
}

static void read_pages(SheetBuilder *sheet, Node root) {
    Node pages = node_child(root, "textures");
    if (!node_is_list(pages)) read_page(sheet, root, node_child(root, "meta"));
    NODE_EACH (page, pages, NODE_LIST) read_page(sheet, page.item, page.item);
}

// Aseprite writes the count as a string.
static int read_passes(Node tag) {
    const char *text = node_as_text(node_child(tag, "repeat"));
    int64_t count;
    if (!text || !text_to_integer(text_bytes(text), &count) || count < 0 || count > MAX_PASSES)
        return node_int(tag, "repeat", 0, MAX_PASSES, 0);
    return (int)count;
}

// Without fields, a tag loops through all the frames.
static void read_tag(SheetBuilder *sheet, const char *name, Node tag) {
    int last = (int)sheet->frames.count - 1, from = node_int(tag, "from", 0, last, 0);
    int to = node_int(tag, "to", from, last, last);
    PlayDirection direction = sheet_read_direction(tag);
    for (int frame = from; frame <= to; frame++) sheet_add_step(sheet, (size_t)frame, 0, NULL);
    sheet_add_animation(sheet, name, (SheetPlayback){direction, read_passes(tag)});
}

static void read_slice(SheetBuilder *sheet, Node value) {
    Node key = node_item(node_child(value, "keys"), 0);
    if (!node_exists(key)) return;
    SheetSlice slice = {.name = arena_text(sheet->load->arena, node_text(value, "name", ""))};
    node_require(key, "bounds");
    slice.bounds = sheet_read_rect(node_child(key, "bounds"));
    slice.center = sheet_read_rect(node_child(key, "center"));
    slice.pivot = sheet_read_pair(key, "pivot", (Vec2){0});
    READING_TRY(&sheet->reading, (slice.name && ARRAY_PUSH(&sheet->slices, slice)) ||
                                     error_out_of_memory(sheet->reading.err));
}

static void read_related_sheet(SheetBuilder *sheet, Node name) {
    Reading *reading = &sheet->reading;
    const char *path = asset_path(sheet->load, name.path, node_as_text(name), reading->err);
    Bytes bytes = {0};
    JsonFile file;
    reading_check(reading, path && asset_read(sheet->load, NULL, path, &bytes, reading->err));
    read_pages(sheet, node_parse_json(reading, &file, path, bytes));
    json_file_free(&file);
}

// An animation of a multipack may run on into the other sheets, which then join this one.
static void read_animations(SheetBuilder *sheet, Node root) {
    Node packs = node_child(node_child(root, "meta"), "related_multi_packs");
    size_t read = 0;
    uint32_t unused;
    NODE_EACH (animation, node_child(root, "animations"), NODE_OBJECT) {
        NODE_EACH (step, animation.item, NODE_LIST) {
            while (node_ok(root) && !sheet_find_frame(sheet, step.item, &unused) &&
                   read < MAX_RELATED_SHEETS && node_as_text(node_item(packs, read)))
                read_related_sheet(sheet, node_item(packs, read++));
            sheet_add_step(sheet, sheet_read_frame(sheet, step.item), 0, NULL);
        }
        sheet_add_animation(sheet, animation.key, (SheetPlayback){0});
    }
}

void sheet_read_exported(SheetBuilder *sheet, Node root) {
    read_pages(sheet, root);
    if (sheet->frames.count == 0) return;
    Node meta = node_child(root, "meta");
    NODE_EACH (tag, node_child(meta, "frameTags"), NODE_LIST)
        read_tag(sheet, node_text(tag.item, "name", ""), tag.item);
    NODE_EACH (slice, node_child(meta, "slices"), NODE_LIST) read_slice(sheet, slice.item);
    read_animations(sheet, root);
    // Timed frames without tags are one animation, as Aseprite plays them.
    if (sheet->animations.count == 0 && node_has_child(first_frame(root), "duration"))
        read_tag(sheet, "default", (Node){root.reading});
}
