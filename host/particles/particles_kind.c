// Particle effects as files: JSON with the fields of an emitter.
#include "assets/sheet.h"
#include "core/nearest.h"
#include "core/text.h"
#include "parse/node.h"
#include "particles/effect.h"

#define FORMAT_VERSION 1

// Appends a number, or a list's numbers. False if it is neither, or too long.
static bool append_numbers(Node value, float *numbers, size_t *count) {
    NODE_EACH (each, value, NODE_LIST | NODE_SINGLE) {
        double number = node_as_number(each.item);
        if (isnan(number) || *count == EFFECT_MAX_NUMBERS) return false;
        numbers[(*count)++] = (float)CLAMP(number, -1e30, 1e30);
    }
    return true;
}

static bool append_colors(Node list, float *numbers, size_t *count) {
    if (node_count(list) > EFFECT_MAX_STOPS) return false;
    NODE_EACH (color, list, NODE_LIST) {
        size_t parts = node_count(color.item);
        if (parts < 3 || parts > 4 || !append_numbers(color.item, numbers, count)) return false;
        if (parts == 3) numbers[(*count)++] = 1;
    }
    return true;
}

// A value of the wrong shape gives no numbers, which effect_set refuses in the field's own words.
static size_t numbers_of(const EffectField *field, Node root, float *numbers) {
    Node value = node_child(root, field->name);
    size_t count = 0;
    if (field->kind == FIELD_FLAG)
        numbers[count++] = node_flag(root, field->name, false);
    else if (field->kind != FIELD_CHOICE)
        return (field->kind == FIELD_COLORS ? append_colors : append_numbers)(value, numbers,
                                                                              &count)
                   ? count
                   : 0;
    else if (node_as_text(value))
        numbers[count++] = (float)node_choice(root, field->name, field->choices, 0);
    return count;
}

static bool read_fields(Node root, Effect *effect, Error *err) {
    const char *keys[40] = {"version", "image", "sheet", "frame", "animation"};
    size_t key_count = 5;
    for (const EffectField *field = effect_fields; field->name; field++) {
        keys[key_count++] = field->name;
    }
    node_check_keys(root, keys);
    node_int(root, "version", 1, FORMAT_VERSION, FORMAT_VERSION);
    *effect = effect_default();
    for (const EffectField *field = effect_fields; field->name; field++) {
        if (!node_has(root, field->name)) continue;
        float numbers[EFFECT_MAX_NUMBERS] = {0};
        size_t count = numbers_of(field, root, numbers);
        NODE_TRY(root, field->name, effect_set(effect, field, numbers, count, err));
    }
    return node_ok(root);
}

static bool read_look(AssetLoad *load, Node root, EffectFile *file, Error *err) {
    const char *image = node_text(root, "image", NULL), *sheet = node_text(root, "sheet", NULL);
    const char *frame = node_text(root, "frame", NULL);
    const char *animation = node_text(root, "animation", NULL);
    if ((image && sheet) || (frame != NULL) + (animation != NULL) != (sheet != NULL))
        return node_fail(root, sheet ? "sheet" : NULL,
                         "give 'image', or else 'sheet' with one of 'frame' and 'animation'");
    if (!node_ok(root)) return false;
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
    if (!file) return NULL;
    JsonFile json;
    Node root = node_parse_json(&(Reading){err}, &json, load->path, load->bytes);
    bool ok = read_fields(root, &file->effect, err) && read_look(load, root, file, err);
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
