// The JSON that TexturePacker writes, as a hash, an array or Phaser's several pages, and
// Aseprite's, which is the same with durations, tags and slices. Unknown keys are ignored.
#include "assets/sheet/builder.h"

enum { MAX_RELATED_SHEETS = 256 };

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
    frame.trim = sheet_read_rect(node_child(value, "spriteSourceSize"));
    // Aseprite counts its inner padding as part of the frame.
    float padding = (upright.width - frame.trim.width) / 2;
    if (frame.trim.width > 0 && padding >= 1 && upright.height - frame.trim.height == 2 * padding)
        upright =
            (Rect){upright.x + padding, upright.y + padding, frame.trim.width, frame.trim.height};
    frame.rotated = node_flag(value, "rotated", false);
    frame.region =
        frame.rotated ? (Rect){upright.x, upright.y, upright.height, upright.width} : upright;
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
    // "Crop, keep position" has moved the pivot already, but still tells what was cropped.
    if (frame.has_origin && frame.size.x == upright.width && frame.size.y == upright.height)
        frame.trim.x = frame.trim.y = 0;
    if (node_count(node_child(value, "triangles")) > 0)
        sheet_add_polygon(sheet, frame, value, image);
    else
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

static void read_slice(SheetBuilder *sheet, Node value) {
    NODE_EACH (each, node_child(value, "keys"), NODE_LIST) {
        node_require(each.item, "bounds");
        SliceKey key = {.from = (uint32_t)node_int(each.item, "frame", 0, INT32_MAX, 0)};
        key.bounds = sheet_read_rect(node_child(each.item, "bounds"));
        key.center = sheet_read_rect(node_child(each.item, "center"));
        key.pivot = sheet_read_pair(each.item, "pivot", (Vec2){0});
        sheet_add_slice_key(sheet, each.index == 0 ? node_text(value, "name", "") : NULL, key);
    }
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
    sheet_read_tags(sheet, meta);
    NODE_EACH (slice, node_child(meta, "slices"), NODE_LIST) read_slice(sheet, slice.item);
    read_animations(sheet, root);
    // Timed frames without tags are one animation, as Aseprite plays them.
    if (sheet->animations.count == 0 && node_has_child(first_frame(root), "duration"))
        sheet_add_default_animation(sheet, 0);
}
