// MTL files: the diffuse colour, opacity and diffuse texture of each material.
#include "assets/mesh/obj.h"

#include "pak/path.h"

#define MOST_REPEATS 1e6

bool materials_find(Materials *materials, AssetLoad *load, const char *name, uint32_t *index,
                    Error *err) {
    if (name_map_get(&materials->by_name, name, index)) return true;
    if (materials->list.count == MESH_MAX_MATERIALS)
        return error_set(err, "more materials than the limit of %d", MESH_MAX_MATERIALS);
    *index = (uint32_t)materials->list.count;
    ObjMaterial material = {
        .name = arena_text(load->arena, name), .scale = {1, 1}, .color = {1, 1, 1, 1}};
    return (material.name && name_map_put(&materials->by_name, name, *index) &&
            ARRAY_PUSH(&materials->list, material)) ||
           error_out_of_memory(err);
}

// Options such as "-s 2 2 1" and "-clamp on" come before a texture's file.
static void read_options(Statements *file, ObjMaterial *material) {
    bool in_option = false;
    Vec2 *pair = NULL; // What the option's first two numbers set.
    int place = 0;
    Bytes rest = file->arguments, word, following;
    while (text_next_word(&rest, &word)) {
        double number;
        bool is_number = text_to_number(word, &number);
        bool is_value = is_number || text_equals(word, "on") || text_equals(word, "off");
        Bytes after = rest;
        if (!text_next_word(&after, &following) ||
            !(word.data[0] == '-' || (in_option && is_value)))
            return;
        in_option = true;
        if (!is_value) {
            pair = text_equals(word, "-s")   ? &material->scale
                   : text_equals(word, "-o") ? &material->offset
                                             : NULL;
            place = 0;
        } else if (pair && is_number && place < 2) {
            *(place++ == 0 ? &pair->x : &pair->y) =
                (float)CLAMP(number, -MOST_REPEATS, MOST_REPEATS);
        }
        if (text_equals(word, "-imfchan") || text_equals(word, "-type")) rest = after;
        file->arguments = rest;
    }
}

static bool is_image(const char *name) {
    for (const char *const *extension = texture_kind.extensions; *extension; extension++)
        if (text_has_extension(name, *extension)) return true;
    return false;
}

// Exporters often write the path as it was on the artist's machine.
static bool read_texture(AssetLoad *load, Statements *file, ObjMaterial *material, Error *err) {
    char name[PAK_PATH_MAX];
    read_options(file, material);
    statements_name(file, name, sizeof name);
    for (char *slash; (slash = strchr(name, '\\'));) *slash = '/';
    const char *found = asset_exists(load, file->path, name)                  ? name
                        : asset_exists(load, file->path, pak_path_base(name)) ? pak_path_base(name)
                                                                              : NULL;
    if (!found || !is_image(found)) {
        asset_warn(load, "%s:%d: the texture '%s' %s; the material goes without", file->path,
                   file->line, name, found ? "is not in a format that Ghost reads" : "is missing");
        return true;
    }
    material->texture = asset_path(load, file->path, found, err);
    return material->texture != NULL;
}

static bool read_property(AssetLoad *load, Statements *file, ObjMaterial *material, Error *err) {
    if (text_equals(file->keyword, "map_Kd")) return read_texture(load, file, material, err);
    bool is_color = text_equals(file->keyword, "Kd"), is_opacity = text_equals(file->keyword, "d");
    if (!is_color && !is_opacity && !text_equals(file->keyword, "Tr")) return true;
    float values[3];
    int count = statements_numbers(file, values, 1, is_color ? 3 : 1, err);
    if (count < 0) return false;
    for (int i = 0; i < 3; i++) values[i] = CLAMP(values[i < count ? i : 0], 0, 1);
    if (is_color)
        material->color = (Color){values[0], values[1], values[2], material->color.a};
    else if (is_opacity)
        material->color.a = values[0];
    else if (values[0] < 1) // Some exporters mean opaque by "Tr 1"; nobody means invisible.
        material->color.a = MIN(material->color.a, 1 - values[0]);
    return true;
}

static bool read_library(Materials *materials, AssetLoad *load, const char *name, Error *err) {
    const char *path = asset_path(load, load->path, name, err);
    Bytes bytes;
    if (!path || !asset_read(load, NULL, path, &bytes, err)) return false;
    Statements file;
    uint32_t current = UINT32_MAX;
    bool ok = statements_open(&file, path, bytes, err);
    while (ok && statements_next(&file)) {
        char material[PAK_PATH_MAX];
        if (text_equals(file.keyword, "newmtl"))
            ok = materials_find(materials, load, statements_name(&file, material, sizeof material),
                                &current, err);
        else if (current != UINT32_MAX)
            ok = read_property(load, &file, &materials->list.items[current], err);
    }
    statements_close(&file);
    return ok;
}

// The statement names one file, perhaps with spaces in its name, or several without.
bool materials_read(Materials *materials, AssetLoad *load, const Statements *statement,
                    Error *err) {
    char name[PAK_PATH_MAX];
    if (asset_exists(load, load->path, statements_name(statement, name, sizeof name)))
        return read_library(materials, load, name, err);
    Statements one = *statement;
    for (Bytes rest = statement->arguments; text_next_word(&rest, &one.arguments);) {
        if (!asset_exists(load, load->path, statements_name(&one, name, sizeof name)))
            asset_warn(load, "%s:%d: the material file '%s' is missing; its materials are white",
                       statement->path, statement->line, name);
        else if (!read_library(materials, load, name, err))
            return false;
    }
    return true;
}
