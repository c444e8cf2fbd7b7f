// Ghost's own sheet file, and the metadata.json of a sprite.
#include "assets/sheet/builder.h"

#include "core/text.h"

enum { SHEET_VERSION = 1 };

static bool read_origin(const JsonFile *file, const json_t *object, Frame *frame, Error *err) {
    frame->has_origin |= json_object_get(object, "origin") != NULL;
    return sheet_read_pair(file, object, "origin", &frame->origin, err);
}

// Seconds a frame, given as "duration" or as "fps".
static bool read_pace(const JsonFile *file, const json_t *object, float *duration, Error *err) {
    float fps = 0;
    if (!json_read_float(file, object, "fps", 0.001F, 1000, &fps, err)) return false;
    if (fps > 0 && json_object_get(object, "duration"))
        return json_file_error(file, object, "fps", err, "give 'fps' or 'duration', not both");
    if (fps > 0) *duration = 1 / fps;
    return json_read_float(file, object, "duration", SHEET_SHORTEST_DURATION,
                           SHEET_LONGEST_DURATION, duration, err);
}

static bool add_untrimmed(SheetBuilder *sheet, Frame frame, const char *image, Error *err) {
    frame.size = (Vec2){frame.region.width, frame.region.height};
    frame.trim = (Rect){0, 0, frame.size.x, frame.size.y};
    return sheet_add_frame(sheet, frame, image, err);
}

static bool read_grid(SheetBuilder *sheet, const JsonFile *file, const json_t *grid, Frame frame,
                      const char *image, Error *err) {
    static const char *const keys[] = {"width",  "height",  "columns", "rows",
                                       "margin", "spacing", NULL};
    enum { WIDTH, HEIGHT, COLUMNS, ROWS, MARGIN, SPACING };
    int values[] = {0, 0, 0, 1, 0, 0};
    if (!json_check_keys(file, grid, keys, err)) return false;
    for (int i = 0; keys[i]; i++) {
        if (!json_read_int(file, grid, keys[i], i < MARGIN, TEXTURE_MAX_SIDE, &values[i], err))
            return false;
        if (i < MARGIN && values[i] == 0)
            return json_file_error(file, grid, NULL, err, "the grid has no '%s'", keys[i]);
    }
    for (int row = 0; row < values[ROWS]; row++) {
        for (int column = 0; column < values[COLUMNS]; column++) {
            frame.region =
                (Rect){(float)(values[MARGIN] + column * (values[WIDTH] + values[SPACING])),
                       (float)(values[MARGIN] + row * (values[HEIGHT] + values[SPACING])),
                       (float)values[WIDTH], (float)values[HEIGHT]};
            if (!add_untrimmed(sheet, frame, image, err)) return false;
        }
    }
    return true;
}

static bool read_frame(SheetBuilder *sheet, const JsonFile *file, const json_t *value, Frame frame,
                       const char *image, Error *err) {
    static const char *const keys[] = {"name", "x", "y",      "width",    "height",
                                       "w",    "h", "origin", "duration", NULL};
    return (!json_is_object(value) || json_check_keys(file, value, keys, err)) &&
           json_read_text(file, value, "name", &frame.name, err) &&
           sheet_read_rect(file, value, &frame.region, err) &&
           read_origin(file, value, &frame, err) && read_pace(file, value, &frame.duration, err) &&
           add_untrimmed(sheet, frame, image, err);
}

static bool read_frames(SheetBuilder *sheet, const JsonFile *file, Frame frame, const char *image,
                        Error *err) {
    json_t *frames = json_object_get(file->root, "frames"), *value;
    if (frames && !json_is_object(frames) && !json_is_array(frames))
        return json_file_error(file, file->root, "frames", err,
                               "'frames' must be an object of names");
    size_t index;
    json_array_foreach (frames, index, value)
        if (!read_frame(sheet, file, value, frame, image, err)) return false;
    json_object_foreach (frames, frame.name, value)
        if (!read_frame(sheet, file, value, frame, image, err)) return false;
    return true;
}

// A frame's name or place, or {"frame": …, "duration": …, "event": …}.
static bool read_step(SheetBuilder *sheet, const JsonFile *file, const json_t *value,
                      float duration, Error *err) {
    static const char *const keys[] = {"frame", "duration", "event", NULL};
    const char *event = NULL;
    if (json_is_object(value)) {
        if (!json_check_keys(file, value, keys, err) || !read_pace(file, value, &duration, err) ||
            !json_read_text(file, value, "event", &event, err))
            return false;
        if (json_object_get(value, "frame")) value = json_object_get(value, "frame");
    }
    size_t frame;
    return sheet_find_frame(sheet, file, value, &frame, err) &&
           sheet_add_step(sheet, frame, duration, event, err);
}

static bool read_playback(const JsonFile *file, const json_t *object, SheetPlayback *out,
                          Error *err) {
    bool loop = true;
    if (!json_read_flag(file, object, "loop", &loop, err) ||
        !sheet_read_direction(file, object, &out->direction, err))
        return false;
    out->passes = loop ? 0 : out->direction >= PLAY_PINGPONG ? 2 : 1;
    return true;
}

static bool read_animation(SheetBuilder *sheet, const JsonFile *file, const char *name,
                           const json_t *value, Error *err) {
    static const char *const keys[] = {"name", "frames",    "fps", "duration",
                                       "loop", "direction", NULL};
    SheetPlayback playback = {0};
    float duration = 0;
    const json_t *steps = json_is_array(value) ? value : json_object_get(value, "frames"), *step;
    if (steps != value &&
        (!json_check_keys(file, value, keys, err) || !read_pace(file, value, &duration, err) ||
         !read_playback(file, value, &playback, err)))
        return false;
    if (json_array_size(steps) == 0)
        return json_file_error(file, value, "frames", err,
                               "the animation '%s' needs a list of 'frames'", name);
    size_t index;
    json_array_foreach (steps, index, step)
        if (!read_step(sheet, file, step, duration, err)) return false;
    return sheet_add_animation(sheet, name, playback, err);
}

static bool check_version(const JsonFile *file, Error *err) {
    int version = SHEET_VERSION;
    if (!json_read_int(file, file->root, "version", 0, INT32_MAX, &version, err)) return false;
    return version == SHEET_VERSION ||
           json_file_error(file, file->root, "version", err,
                           "sheet version %d is not supported; Ghost reads version %d", version,
                           SHEET_VERSION);
}

bool sheet_read_ghost(SheetBuilder *sheet, const JsonFile *file, Error *err) {
    static const char *const keys[] = {"version", "image",      "origin", "grid",
                                       "frames",  "animations", NULL};
    const char *image = NULL, *name;
    Frame defaults = {.duration = SHEET_DEFAULT_DURATION};
    if (!check_version(file, err) || !json_check_keys(file, file->root, keys, err) ||
        !json_read_text(file, file->root, "image", &image, err) ||
        !read_origin(file, file->root, &defaults, err))
        return false;
    // A name that someone typed is taken at its word, so that a slip in it is reported.
    image = image ? asset_path(sheet->load, file->name, image, err)
                  : sheet_find_image(sheet, file, NULL, err);
    const json_t *grid = json_object_get(file->root, "grid");
    if (!image || (grid && !read_grid(sheet, file, grid, defaults, image, err)) ||
        !read_frames(sheet, file, defaults, image, err))
        return false;
    json_t *animations = json_object_get(file->root, "animations"), *value;
    if (animations && !json_is_object(animations) && !json_is_array(animations))
        return json_file_error(file, file->root, "animations", err,
                               "'animations' must be an object of names");
    size_t index;
    json_array_foreach (animations, index, value) {
        name = json_string_value(json_object_get(value, "name"));
        if (!name)
            return json_file_error(file, animations, NULL, err, "animation %zu needs a 'name'",
                                   index + 1);
        if (!read_animation(sheet, file, name, value, err)) return false;
    }
    json_object_foreach (animations, name, value)
        if (!read_animation(sheet, file, name, value, err)) return false;
    return true;
}

// A frame for a whole image, named as its file is without the extension unless it has a name.
static bool read_texture(SheetBuilder *sheet, const JsonFile *file, const json_t *value,
                         Frame frame, Error *err) {
    const char *name =
        json_string_value(json_is_object(value) ? json_object_get(value, "path") : value);
    if (!name) return json_file_error(file, value, NULL, err, "expected the path of an image");
    const char *image = asset_path(sheet->load, file->name, name, err);
    if (!image) return json_file_error(file, value, NULL, err, "%s", err->message);
    asset_exists(sheet->load, NULL, image); // The frame takes the image's size, so must follow it.
    const char *slash = strrchr(image, '/'), *base = slash ? slash + 1 : image,
               *dot = strrchr(base, '.');
    if (!frame.name)
        frame.name =
            arena_copy(sheet->load->arena, base, dot ? (size_t)(dot - base) : strlen(base));
    return (frame.name || error_out_of_memory(err)) && sheet_add_frame(sheet, frame, image, err) &&
           sheet_add_step(sheet, sheet->frames.count - 1, 0, NULL, err);
}

bool sheet_read_metadata(SheetBuilder *sheet, const JsonFile *file, Error *err) {
    Frame frame = {.region.width = -1, .duration = SHEET_DEFAULT_DURATION};
    SheetPlayback playback = {0};
    if (!sheet_read_pair(file, file->root, "size", &frame.size, err) ||
        !read_origin(file, file->root, &frame, err) ||
        !read_pace(file, file->root, &frame.duration, err) ||
        !read_playback(file, file->root, &playback, err))
        return false;
    if (json_object_get(file->root, "size") && (frame.size.x <= 0 || frame.size.y <= 0))
        return json_file_error(file, file->root, "size", err, "'size' must be above 0 both ways");
    json_t *textures = json_object_get(file->root, "textures"), *value;
    if (json_array_size(textures) + json_object_size(textures) == 0 && !json_is_string(textures))
        return json_file_error(file, file->root, "textures", err,
                               "a sprite needs 'textures', a list of its images");
    if (json_is_string(textures) && !read_texture(sheet, file, textures, frame, err)) return false;
    size_t index;
    json_array_foreach (textures, index, value)
        if (!read_texture(sheet, file, value, frame, err)) return false;
    json_object_foreach (textures, frame.name, value)
        if (!read_texture(sheet, file, value, frame, err)) return false;
    return sheet_add_animation(sheet, "default", playback, err);
}
