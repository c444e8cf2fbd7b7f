#include "assets/sheet/builder.h"

#include "core/nearest.h"
#include "core/text.h"
#include "pak/path.h"

#define FURTHEST 65535.0F // Pixels from zero, of any place or size in a sheet.

static bool add_frame(SheetBuilder *sheet, Frame frame, const char *image, Error *err) {
    if (sheet->frames.count == SHEET_MAX_FRAMES)
        return error_set(err, "more frames than the limit of %d", SHEET_MAX_FRAMES);
    // Aseprite can export frames that share a name, or have none. Those go by their place.
    Error place;
    uint32_t unused;
    bool named =
        frame.name && frame.name[0] && !name_map_get(&sheet->frame_names, frame.name, &unused);
    frame.number = (uint32_t)sheet->frames.count;
    if (!named) {
        error_set(&place, "%zu", sheet->frames.count + 1);
        while (name_map_get(&sheet->frame_names, place.message, &unused) &&
               strlen(place.message) < 32)
            error_append(&place, "'");
        frame.name = place.message;
    }
    frame.name = arena_text(sheet->load->arena, frame.name);
    return (frame.name &&
            name_map_put(&sheet->frame_names, frame.name, (uint32_t)sheet->frames.count) &&
            ARRAY_PUSH(&sheet->frames, (DraftFrame){frame, image, .named = named})) ||
           error_out_of_memory(err);
}

static bool too_many_steps(Error *err) {
    return error_set(err, "the animations have more steps than the limit of %d", SHEET_MAX_STEPS);
}

static bool add_step(SheetBuilder *sheet, size_t frame, float duration, const char *event,
                     Error *err) {
    if (sheet->steps.count == SHEET_MAX_STEPS) return too_many_steps(err);
    AnimationStep step = {
        .frame.slot = (uint32_t)frame,
        .duration = duration > 0 ? duration : sheet->frames.items[frame].frame.duration,
        .event = event ? arena_text(sheet->load->arena, event) : NULL,
    };
    return ((step.event || !event) && ARRAY_PUSH(&sheet->steps, step)) || error_out_of_memory(err);
}

// Ping-pong shows the frame at each end once a turn, not twice.
static size_t unrolled_count(size_t count, SheetPlayback playback) {
    size_t passes = (size_t)playback.passes;
    if (playback.direction < PLAY_PINGPONG || count == 1) return count * MAX(passes, 1);
    return passes == 0 ? 2 * (count - 1) : passes * (count - 1) + 1;
}

static size_t source_of_step(size_t step, size_t count, PlayDirection direction) {
    size_t at = step % (direction < PLAY_PINGPONG || count == 1 ? count : 2 * (count - 1));
    if (at >= count) at = 2 * (count - 1) - at;
    return direction == PLAY_REVERSE || direction == PLAY_PINGPONG_REVERSE ? count - 1 - at : at;
}

static bool add_animation(SheetBuilder *sheet, const char *name, SheetPlayback playback,
                          Error *err) {
    size_t given = sheet->steps.count;
    if (given == 0) return error_set(err, "the animation '%s' has no frames", name);
    size_t count = unrolled_count(given, playback);
    if (count > SHEET_MAX_STEPS - sheet->step_total) return too_many_steps(err);
    AnimationStep *steps = asset_alloc(sheet->load, count, sizeof *steps, err);
    if (!steps) return false;
    double duration = 0;
    for (size_t i = 0; i < count; i++) {
        steps[i] = sheet->steps.items[source_of_step(i, given, playback.direction)];
        duration += steps[i].duration;
    }
    sheet->step_total += count;
    sheet->steps.count = 0;
    Animation animation = {arena_text(sheet->load->arena, name), steps, (uint32_t)count,
                           (float)duration, .loop = playback.passes == 0};
    return (animation.name && ARRAY_PUSH(&sheet->animations, animation)) ||
           error_out_of_memory(err);
}

void sheet_add_frame(SheetBuilder *sheet, Frame frame, const char *image) {
    READING_TRY(&sheet->reading, add_frame(sheet, frame, image, sheet->reading.err));
}

void sheet_add_picture(SheetBuilder *sheet, Frame frame, Texture picture) {
    sheet->picture_pixels += (int64_t)picture.width * picture.height;
    READING_TRY(&sheet->reading, sheet->picture_pixels <= TEXTURE_MAX_PIXELS ||
                                     error_set(sheet->reading.err,
                                               "its frames have more pixels than the limit of %d",
                                               TEXTURE_MAX_PIXELS));
    sheet_add_frame(sheet, frame, NULL);
    if (sheet->reading.failed)
        texture_free(&picture);
    else
        sheet->frames.items[sheet->frames.count - 1].picture = picture;
}

void sheet_add_whole_picture(SheetBuilder *sheet, Texture picture, int milliseconds) {
    Vec2 size = {(float)picture.width, (float)picture.height};
    float duration = MAX((float)milliseconds / 1000, SHEET_SHORTEST_DURATION);
    Frame frame = {.trim = {0, 0, size.x, size.y}, .size = size, .duration = duration};
    sheet_add_picture(sheet, frame, picture);
}

void sheet_add_step(SheetBuilder *sheet, size_t frame, float duration, const char *event) {
    READING_TRY(&sheet->reading, add_step(sheet, frame, duration, event, sheet->reading.err));
}

void sheet_add_animation(SheetBuilder *sheet, const char *name, SheetPlayback playback) {
    READING_TRY(&sheet->reading, add_animation(sheet, name, playback, sheet->reading.err));
}

void sheet_add_default_animation(SheetBuilder *sheet, int passes) {
    for (size_t i = 0; i < sheet->frames.count; i++) sheet_add_step(sheet, i, 0, NULL);
    sheet_add_animation(sheet, "default", (SheetPlayback){PLAY_FORWARD, passes});
}

static bool add_slice_key(SheetBuilder *sheet, const char *name, SliceKey key) {
    if (name) {
        SheetSlice slice = {arena_text(sheet->load->arena, name),
                            (uint32_t)sheet->slice_keys.count};
        if (!slice.name || !ARRAY_PUSH(&sheet->slices, slice)) return false;
    }
    sheet->slices.items[sheet->slices.count - 1].key_count++;
    return ARRAY_PUSH(&sheet->slice_keys, key);
}

void sheet_add_slice_key(SheetBuilder *sheet, const char *name, SliceKey key) {
    READING_TRY(&sheet->reading,
                add_slice_key(sheet, name, key) || error_out_of_memory(sheet->reading.err));
}

bool sheet_find_frame(const SheetBuilder *sheet, Node value, uint32_t *index) {
    if (node_as_text(value)) return name_map_get(&sheet->frame_names, node_as_text(value), index);
    double place = node_as_number(value);
    if (place < 1 || place > (double)sheet->frames.count || place != floor(place)) return false;
    *index = (uint32_t)place - 1;
    return true;
}

uint32_t sheet_read_frame(const SheetBuilder *sheet, Node value) {
    uint32_t index = 0;
    if (!node_ok(value) || sheet_find_frame(sheet, value, &index)) return index;
    const char *name = node_as_text(value);
    if (!name)
        return node_fail(value, NULL, "expected a frame's name, or its place from 1 to %zu",
                         sheet->frames.count);
    Nearest nearest = nearest_to(name);
    ARRAY_EACH (const DraftFrame, draft, &sheet->frames) nearest_offer(&nearest, draft->frame.name);
    node_fail(value, NULL, "no frame is called '%s'", name);
    return nearest_suggest(&nearest, sheet->reading.err);
}

// Exporters write the image's path as it was on the artist's machine, or under a former name.
static const char *find_image(AssetLoad *load, const char *from, const char *name, Error *err) {
    if (!text_has_extension(load->path, ".json")) return load->path;
    if (name) {
        const char *base = pak_path_base(name), *slash = strrchr(base, '\\');
        if (slash) base = slash + 1;
        if (asset_exists(load, from, name)) return asset_path(load, from, name, err);
        if (asset_exists(load, from, base)) return asset_path(load, from, base, err);
    }
    for (const char *const *extension = texture_kind.extensions; *extension; extension++) {
        const char *sibling = asset_sibling(load, from, *extension, err);
        if (!sibling || asset_exists(load, NULL, sibling)) return sibling;
    }
    // Loading the texture says that it is missing, and offers the nearest name.
    return name ? asset_path(load, from, name, err) : asset_sibling(load, from, ".png", err);
}

const char *sheet_find_image(SheetBuilder *sheet, const char *from, const char *name) {
    if (sheet->reading.failed) return NULL;
    const char *image = find_image(sheet->load, from, name, sheet->reading.err);
    reading_check(&sheet->reading, image != NULL);
    return image;
}

static bool to_pair(Node x, Node y, Vec2 *out) {
    double across = node_as_number(x), down = node_as_number(y);
    if (!(fabs(across) <= FURTHEST && fabs(down) <= FURTHEST)) return false;
    *out = (Vec2){(float)across, (float)down};
    return true;
}

static bool to_place(Node object, Vec2 *out) {
    return to_pair(node_child(object, "x"), node_child(object, "y"), out);
}

static bool to_size(Node object, Vec2 *out) {
    return to_pair(node_child(object, node_has_child(object, "width") ? "width" : "w"),
                   node_child(object, node_has_child(object, "height") ? "height" : "h"), out);
}

static bool to_listed_pair(Node list, size_t count, size_t at, Vec2 *out) {
    return node_count(list) == count && to_pair(node_item(list, at), node_item(list, at + 1), out);
}

Vec2 sheet_read_pair(Node object, const char *key, Vec2 fallback) {
    Node value = node_child(object, key);
    Vec2 pair = fallback;
    if (node_exists(value) && !to_listed_pair(value, 2, 0, &pair) && !to_place(value, &pair) &&
        !to_size(value, &pair))
        node_fail(object, key, "'%s' must be two numbers of at most %g, such as [16, 32]", key,
                  FURTHEST);
    return pair;
}

Rect sheet_read_rect(Node value) {
    Vec2 place = {0}, size = {0};
    bool ok = node_is_list(value)
                  ? to_listed_pair(value, 4, 0, &place) && to_listed_pair(value, 4, 2, &size)
                  : to_place(value, &place) && to_size(value, &size);
    if (node_exists(value) && (!ok || size.x < 0 || size.y < 0))
        node_fail(value, NULL, "expected a rectangle in pixels: x, y, width and height");
    return (Rect){place.x, place.y, size.x, size.y};
}

PlayDirection sheet_read_direction(Node object) {
    static const char *const names[] = {"forward", "reverse", "pingpong", "pingpong_reverse", NULL};
    return (PlayDirection)node_choice(object, "direction", names, PLAY_FORWARD);
}
