// Particle effects as files: JSON with the fields of an emitter.
#include "assets/sheet.h"
#include "core/nearest.h"
#include "core/text.h"
#include "parse/json.h"
#include "particles/effect.h"

#define FORMAT_VERSION 1

// Appends a list's numbers. False if it is no such list, or too long.
static bool append_numbers(const json_t *list, float *numbers, size_t *count) {
    if (!json_is_array(list) || *count + json_array_size(list) > EFFECT_MAX_NUMBERS) return false;
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *item = json_array_get(list, i);
        if (!json_is_number(item)) return false;
        numbers[(*count)++] = (float)CLAMP(json_number_value(item), -1e30, 1e30);
    }
    return true;
}

static bool append_colors(const json_t *list, float *numbers, size_t *count) {
    if (json_array_size(list) > EFFECT_MAX_STOPS) return false;
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *color = json_array_get(list, i);
        size_t parts = json_array_size(color);
        if (parts < 3 || parts > 4 || !append_numbers(color, numbers, count)) return false;
        if (parts == 3) numbers[(*count)++] = 1;
    }
    return true;
}

// A value of the wrong shape gives no numbers, which effect_set refuses in the field's own words.
static size_t numbers_of(const EffectField *field, const json_t *value, float *numbers) {
    size_t count = 0;
    if (field->kind == FIELD_FLAG) {
        numbers[0] = json_is_true(value);
        return json_is_boolean(value);
    }
    if (field->kind == FIELD_CHOICE) return 0;
    if (field->kind == FIELD_COLORS) return append_colors(value, numbers, &count) ? count : 0;
    if (!json_is_number(value)) return append_numbers(value, numbers, &count) ? count : 0;
    numbers[0] = (float)CLAMP(json_number_value(value), -1e30, 1e30);
    return 1;
}

static bool read_field(Effect *effect, const EffectField *field, const json_t *value, Error *err) {
    float numbers[EFFECT_MAX_NUMBERS] = {0};
    if (field->kind != FIELD_CHOICE || !json_is_string(value)) {
        return effect_set(effect, field, numbers, numbers_of(field, value, numbers), err);
    }
    const char *name = json_string_value(value);
    numbers[0] = (float)text_index(field->choices, name);
    if (numbers[0] >= 0) return effect_set(effect, field, numbers, 1, err);
    error_set(err, "there is no %s called '%s'", field->name, name);
    return nearest_suggest_from(field->choices, name, err);
}

static bool read_fields(const JsonFile *json, Effect *effect, Error *err) {
    const char *keys[40] = {"version", "image", "sheet", "frame", "animation"};
    size_t key_count = 5;
    for (const EffectField *field = effect_fields; field->name; field++) {
        keys[key_count++] = field->name;
    }
    int version = FORMAT_VERSION;
    if (!json_check_keys(json, json->root, keys, err) ||
        !json_read_int(json, json->root, "version", 1, FORMAT_VERSION, &version, err)) {
        return false;
    }
    *effect = effect_default();
    for (const EffectField *field = effect_fields; field->name; field++) {
        const json_t *value = json_object_get(json->root, field->name);
        Error cause;
        if (!value || json_is_null(value) || read_field(effect, field, value, &cause)) continue;
        return json_file_error(json, json->root, field->name, err, "%s", cause.message);
    }
    return true;
}

static bool read_look(AssetLoad *load, const JsonFile *json, EffectFile *file, Error *err) {
    const char *image = NULL, *sheet = NULL, *frame = NULL, *animation = NULL;
    if (!json_read_text(json, json->root, "image", &image, err) ||
        !json_read_text(json, json->root, "sheet", &sheet, err) ||
        !json_read_text(json, json->root, "frame", &frame, err) ||
        !json_read_text(json, json->root, "animation", &animation, err)) {
        return false;
    }
    if ((image && sheet) || (frame != NULL) + (animation != NULL) != (sheet != NULL)) {
        return json_file_error(json, json->root, sheet ? "sheet" : NULL, err,
                               "give 'image', or else 'sheet' with one of 'frame' and 'animation'");
    }
    if (image) {
        file->look.image.kind = IMAGE_TEXTURE;
        return asset_refer(load, &texture_kind, load->path, image, 0, &file->look.image.handle,
                           err);
    }
    if (!sheet) return true;
    file->animated = animation != NULL;
    file->part = arena_text(load->arena, animation ? animation : frame);
    if (!file->part) return error_out_of_memory(err);
    return asset_refer(load, &sheet_kind, load->path, sheet, 0, &file->sheet, err);
}

static void *decode(AssetLoad *load, Error *err) {
    EffectFile *file = asset_alloc(load, 1, sizeof *file, err);
    JsonFile json;
    if (!file || !json_file_parse(&json, load->path, load->bytes, err)) return NULL;
    bool ok = read_fields(&json, &file->effect, err) && read_look(load, &json, file, err);
    json_file_free(&json);
    return ok ? file : NULL;
}

static bool link_part(void *data, const Assets *assets, Error *err) {
    EffectFile *file = data;
    if (!file->part) return true;
    const Sheet *sheet = assets_sheet(assets, file->sheet);
    if (!sheet) return assets_explain(assets, file->sheet, err);
    Nearest nearest = nearest_to(file->part);
    for (uint32_t i = 0; i < (file->animated ? sheet->animation_count : sheet->frame_count); i++) {
        const char *name = file->animated ? sheet->animations[i].name : sheet->frames[i].name;
        if (strcmp(name, file->part) != 0) {
            nearest_offer(&nearest, name);
        } else if (file->animated) {
            file->look.animation = sheet->animation_handles[i];
            return true;
        } else {
            file->look.image = (Image){.kind = IMAGE_FRAME, .handle = sheet->frame_handles[i]};
            return true;
        }
    }
    error_set(err, "%s has no %s '%s'", assets_name(assets, file->sheet),
              file->animated ? "animation" : "frame", file->part);
    return nearest_suggest(&nearest, err);
}

const AssetKind particles_kind = {
    .name = "particles",
    .extensions = (const char *const[]){".particles", ".json", NULL},
    .claims = (const char *const[]){".particles", NULL},
    .decode = decode,
    .link = link_part,
};
