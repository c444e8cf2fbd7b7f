// The JSON that TexturePacker writes, as a hash, an array or Phaser's several pages, and
// Aseprite's, which is the same with durations, tags and slices. Unknown keys are ignored.
#include "assets/sheet/builder.h"

#include "core/text.h"

enum { MAX_PASSES = 65535, MAX_RELATED_SHEETS = 256 };

static const json_t *first_of(json_t *collection) {
    return json_is_array(collection) ? json_array_get(collection, 0)
                                     : json_object_iter_value(json_object_iter(collection));
}

bool sheet_is_exported(const json_t *root) {
    return json_object_get(root, "meta") || json_is_array(json_object_get(root, "textures")) ||
           json_object_get(first_of(json_object_get(root, "frames")), "frame");
}

static bool read_member_rect(const JsonFile *file, const json_t *object, const char *key,
                             bool required, Rect *out, Error *err) {
    const json_t *value = json_object_get(object, key);
    if (value) return sheet_read_rect(file, value, out, err);
    return !required || json_file_error(file, object, NULL, err, "there is no '%s'", key);
}

static bool read_frame(SheetBuilder *sheet, const JsonFile *file, const char *name,
                       const json_t *value, const char *image, Error *err) {
    Frame frame = {.name = name};
    Rect upright = {0}; // The place in the texture, but the size before any turn.
    float milliseconds = SHEET_DEFAULT_DURATION * 1000;
    if (!json_read_text(file, value, "filename", &frame.name, err) ||
        !read_member_rect(file, value, "frame", true, &upright, err) ||
        !json_read_flag(file, value, "rotated", &frame.rotated, err) ||
        !read_member_rect(file, value, "spriteSourceSize", false, &frame.trim, err) ||
        !json_read_float(file, value, "duration", 0, SHEET_LONGEST_DURATION * 1000, &milliseconds,
                         err))
        return false;
    frame.duration = MAX(milliseconds / 1000, SHEET_SHORTEST_DURATION);
    frame.region =
        frame.rotated ? (Rect){upright.x, upright.y, upright.height, upright.width} : upright;
    frame.trim.width = upright.width;
    frame.trim.height = upright.height;
    frame.size = (Vec2){upright.width, upright.height};

    const char *origin_key = json_object_get(value, "anchor") ? "anchor" : "pivot";
    Vec2 share = {0};
    if (!sheet_read_pair(file, value, "sourceSize", &frame.size, err) ||
        !sheet_read_pair(file, value, origin_key, &share, err))
        return false;
    frame.has_origin = json_object_get(value, origin_key) != NULL;
    frame.origin = (Vec2){share.x * frame.size.x, share.y * frame.size.y};
    return sheet_add_frame(sheet, frame, image, err);
}

// The frames of `page`, whose image is named in `about`.
static bool read_page(SheetBuilder *sheet, const JsonFile *file, const json_t *page,
                      const json_t *about, Error *err) {
    const char *image = NULL, *name;
    if (!json_read_text(file, about, "image", &image, err)) return false;
    image = sheet_find_image(sheet, file, image, err);
    if (!image) return false;
    json_t *frames = json_object_get(page, "frames"), *value;
    size_t index;
    json_array_foreach (frames, index, value)
        if (!read_frame(sheet, file, NULL, value, image, err)) return false;
    json_object_foreach (frames, name, value)
        if (!read_frame(sheet, file, name, value, image, err)) return false;
    return true;
}

static bool read_pages(SheetBuilder *sheet, const JsonFile *file, Error *err) {
    const json_t *pages = json_object_get(file->root, "textures"), *page;
    if (!json_is_array(pages))
        return read_page(sheet, file, file->root, json_object_get(file->root, "meta"), err);
    size_t index;
    json_array_foreach (pages, index, page)
        if (!read_page(sheet, file, page, page, err)) return false;
    return true;
}

// Aseprite writes the count as a string.
static bool read_passes(const JsonFile *file, const json_t *tag, int *passes, Error *err) {
    const char *text = json_string_value(json_object_get(tag, "repeat"));
    int64_t count;
    if (!text || !text_to_integer(text_bytes(text), &count) || count < 0 || count > MAX_PASSES)
        return json_read_int(file, tag, "repeat", 0, MAX_PASSES, passes, err);
    *passes = (int)count;
    return true;
}

static bool add_range(SheetBuilder *sheet, const char *name, int from, int to,
                      SheetPlayback playback, Error *err) {
    for (int frame = from; frame <= to; frame++)
        if (!sheet_add_step(sheet, (size_t)frame, 0, NULL, err)) return false;
    return sheet_add_animation(sheet, name, playback, err);
}

static bool read_tag(SheetBuilder *sheet, const JsonFile *file, const json_t *tag, Error *err) {
    const char *name = "";
    int last = (int)sheet->frames.count - 1, from = 0, to = last;
    SheetPlayback playback = {0};
    return json_read_text(file, tag, "name", &name, err) &&
           json_read_int(file, tag, "from", 0, last, &from, err) &&
           json_read_int(file, tag, "to", from, last, &to, err) &&
           sheet_read_direction(file, tag, &playback.direction, err) &&
           read_passes(file, tag, &playback.passes, err) &&
           add_range(sheet, name, from, to, playback, err);
}

static bool read_slice(SheetBuilder *sheet, const JsonFile *file, const json_t *value, Error *err) {
    const json_t *key = json_array_get(json_object_get(value, "keys"), 0);
    SheetSlice slice = {.name = ""};
    if (!key) return true;
    if (!json_read_text(file, value, "name", &slice.name, err) ||
        !read_member_rect(file, key, "bounds", true, &slice.bounds, err) ||
        !read_member_rect(file, key, "center", false, &slice.center, err) ||
        !sheet_read_pair(file, key, "pivot", &slice.pivot, err))
        return false;
    slice.name = arena_text(sheet->load->arena, slice.name);
    return (slice.name && ARRAY_PUSH(&sheet->slices, slice)) || error_out_of_memory(err);
}

static bool read_related_sheet(SheetBuilder *sheet, const JsonFile *from, const char *name,
                               Error *err) {
    const char *path = asset_path(sheet->load, from->name, name, err);
    Bytes bytes;
    JsonFile file;
    if (!path || !asset_read(sheet->load, NULL, path, &bytes, err) ||
        !json_file_parse(&file, path, bytes, err))
        return false;
    bool ok = read_pages(sheet, &file, err);
    json_file_free(&file);
    return ok;
}

// An animation of a multipack may run on into the other sheets, which then join this one.
static bool find_frame(SheetBuilder *sheet, const JsonFile *file, const json_t *name,
                       size_t *related_read, size_t *frame, Error *err) {
    const json_t *related =
        json_object_get(json_object_get(file->root, "meta"), "related_multi_packs");
    while (!sheet_find_frame(sheet, file, name, frame, err)) {
        const char *next = json_string_value(json_array_get(related, (*related_read)++));
        if (!next || *related_read > MAX_RELATED_SHEETS ||
            !read_related_sheet(sheet, file, next, err))
            return false;
    }
    return true;
}

static bool read_animations(SheetBuilder *sheet, const JsonFile *file, Error *err) {
    json_t *animations = json_object_get(file->root, "animations"), *names, *frame_name;
    const char *name;
    size_t index, frame, related_read = 0;
    json_object_foreach (animations, name, names) {
        json_array_foreach (names, index, frame_name)
            if (!find_frame(sheet, file, frame_name, &related_read, &frame, err) ||
                !sheet_add_step(sheet, frame, 0, NULL, err))
                return false;
        if (!sheet_add_animation(sheet, name, (SheetPlayback){0}, err)) return false;
    }
    return true;
}

bool sheet_read_exported(SheetBuilder *sheet, const JsonFile *file, Error *err) {
    if (!read_pages(sheet, file, err)) return false;
    if (sheet->frames.count == 0) return true;
    const json_t *meta = json_object_get(file->root, "meta"), *value;
    const json_t *tags = json_object_get(meta, "frameTags"),
                 *slices = json_object_get(meta, "slices");
    size_t index;
    json_array_foreach (tags, index, value)
        if (!read_tag(sheet, file, value, err)) return false;
    json_array_foreach (slices, index, value)
        if (!read_slice(sheet, file, value, err)) return false;
    if (!read_animations(sheet, file, err)) return false;
    // Timed frames without tags are one animation, as Aseprite plays them.
    bool timed = json_object_get(first_of(json_object_get(file->root, "frames")), "duration");
    return !timed || sheet->animations.count > 0 ||
           add_range(sheet, "default", 0, (int)sheet->frames.count - 1, (SheetPlayback){0}, err);
}
