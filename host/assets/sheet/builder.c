#include "assets/sheet/builder.h"

#include "core/nearest.h"
#include "core/text.h"
#include "pak/path.h"

#define FURTHEST 65535.0F // Pixels from zero, of any place or size in a sheet.

bool sheet_add_frame(SheetBuilder *sheet, Frame frame, const char *image, Error *err) {
    if (sheet->frames.count == SHEET_MAX_FRAMES)
        return error_set(err, "more frames than the limit of %d", SHEET_MAX_FRAMES);
    // Aseprite can export frames that share a name, or have none. Those go by their place.
    Error place;
    uint32_t unused;
    if (!frame.name || !frame.name[0] || name_map_get(&sheet->frame_names, frame.name, &unused)) {
        error_set(&place, "%zu", sheet->frames.count + 1);
        while (name_map_get(&sheet->frame_names, place.message, &unused) &&
               strlen(place.message) < 32)
            error_append(&place, "'");
        frame.name = place.message;
    }
    frame.name = arena_text(sheet->load->arena, frame.name);
    return (frame.name &&
            name_map_put(&sheet->frame_names, frame.name, (uint32_t)sheet->frames.count) &&
            ARRAY_PUSH(&sheet->frames, (DraftFrame){frame, image})) ||
           error_out_of_memory(err);
}

static bool too_many_steps(Error *err) {
    return error_set(err, "the animations have more steps than the limit of %d", SHEET_MAX_STEPS);
}

bool sheet_add_step(SheetBuilder *sheet, size_t frame, float duration, const char *event,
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

bool sheet_add_animation(SheetBuilder *sheet, const char *name, SheetPlayback playback,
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

bool sheet_find_frame(const SheetBuilder *sheet, const JsonFile *file, const json_t *value,
                      size_t *index, Error *err) {
    const char *name = json_string_value(value);
    uint32_t found;
    if (name && name_map_get(&sheet->frame_names, name, &found)) {
        *index = found;
        return true;
    }
    if (name) {
        Nearest nearest = nearest_to(name);
        ARRAY_EACH (const DraftFrame, draft, &sheet->frames)
            nearest_offer(&nearest, draft->frame.name);
        json_file_error(file, value, NULL, err, "no frame is called '%s'", name);
        return nearest_suggest(&nearest, err);
    }
    double place = json_number_value(value);
    if (place < 1 || place > (double)sheet->frames.count || place != floor(place))
        return json_file_error(file, value, NULL, err,
                               "expected a frame's name, or its place from 1 to %zu",
                               sheet->frames.count);
    *index = (size_t)place - 1;
    return true;
}

// Exporters write the image's path as it was on the artist's machine, or under a former name.
const char *sheet_find_image(SheetBuilder *sheet, const JsonFile *file, const char *name,
                             Error *err) {
    AssetLoad *load = sheet->load;
    if (!text_has_extension(load->path, ".json")) return load->path;
    if (name) {
        const char *base = pak_path_base(name), *slash = strrchr(base, '\\');
        if (slash) base = slash + 1;
        if (asset_exists(load, file->name, name)) return asset_path(load, file->name, name, err);
        if (asset_exists(load, file->name, base)) return asset_path(load, file->name, base, err);
    }
    for (const char *const *extension = texture_kind.extensions; *extension; extension++) {
        const char *sibling = asset_sibling(load, file->name, *extension, err);
        if (!sibling || asset_exists(load, NULL, sibling)) return sibling;
    }
    // Loading the texture says that it is missing, and offers the nearest name.
    return name ? asset_path(load, file->name, name, err)
                : asset_sibling(load, file->name, ".png", err);
}

static bool to_pixels(const json_t *value, float *out) {
    if (!json_is_number(value) || fabs(json_number_value(value)) > FURTHEST) return false;
    *out = (float)json_number_value(value);
    return true;
}

static const json_t *either(const json_t *object, const char *key, const char *other) {
    const json_t *value = json_object_get(object, key);
    return value ? value : json_object_get(object, other);
}

static bool to_pair(const json_t *x, const json_t *y, Vec2 *out) {
    return to_pixels(x, &out->x) && to_pixels(y, &out->y);
}

static bool to_place(const json_t *object, Vec2 *out) {
    return to_pair(json_object_get(object, "x"), json_object_get(object, "y"), out);
}

static bool to_size(const json_t *object, Vec2 *out) {
    return to_pair(either(object, "width", "w"), either(object, "height", "h"), out);
}

static bool to_listed_pair(const json_t *list, size_t at, Vec2 *out) {
    return to_pair(json_array_get(list, at), json_array_get(list, at + 1), out);
}

bool sheet_read_pair(const JsonFile *file, const json_t *object, const char *key, Vec2 *out,
                     Error *err) {
    const json_t *value = json_object_get(object, key);
    if (!value || (json_array_size(value) == 2 && to_listed_pair(value, 0, out)) ||
        to_place(value, out) || to_size(value, out))
        return true;
    return json_file_error(file, object, key, err,
                           "'%s' must be two numbers of at most %g, such as [16, 32]", key,
                           FURTHEST);
}

bool sheet_read_rect(const JsonFile *file, const json_t *value, Rect *out, Error *err) {
    Vec2 place, size;
    bool ok = json_array_size(value) == 4
                  ? to_listed_pair(value, 0, &place) && to_listed_pair(value, 2, &size)
                  : to_place(value, &place) && to_size(value, &size);
    if (!ok || size.x < 0 || size.y < 0)
        return json_file_error(file, value, NULL, err,
                               "expected a rectangle in pixels: x, y, width and height");
    *out = (Rect){place.x, place.y, size.x, size.y};
    return true;
}

bool sheet_read_direction(const JsonFile *file, const json_t *object, PlayDirection *out,
                          Error *err) {
    static const char *const names[] = {"forward", "reverse", "pingpong", "pingpong_reverse", NULL};
    const char *name = names[*out];
    if (!json_read_text(file, object, "direction", &name, err)) return false;
    int index = text_index(names, name);
    if (index >= 0) {
        *out = (PlayDirection)index;
        return true;
    }
    json_file_error(file, object, "direction", err, "unknown direction '%s'", name);
    return nearest_suggest_from(names, name, err);
}
