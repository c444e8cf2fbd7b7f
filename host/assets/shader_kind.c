// Finds a shader's files: one .glsl, a .vert and a .frag side by side, or those that a
// metadata.json names.
#include "assets/shader.h"
#include "core/text.h"
#include "parse/node.h"

static bool add_file(AssetLoad *load, Shader *shader, SourceRole role, const char *from,
                     const char *name, Error *err) {
    const char *path = asset_path(load, from, name, err);
    Bytes file;
    return path && asset_read(load, NULL, path, &file, err) &&
           shader_add_source(shader, role, path, file, load->arena, err);
}

static bool add_metadata(AssetLoad *load, Shader *shader, Error *err) {
    JsonFile json;
    Node root = node_parse_json(&(Reading){err}, &json, load->path, load->bytes);
    const char *vertex = node_text(root, "vertex", NULL);
    const char *fragment = node_text(root, "fragment", NULL);
    if (!vertex && !fragment)
        node_fail(root, NULL, "a shader needs the path of its 'vertex' or 'fragment' source");
    bool ok = node_ok(root) &&
              (!vertex || add_file(load, shader, SOURCE_VERTEX, load->path, vertex, err)) &&
              (!fragment || add_file(load, shader, SOURCE_FRAGMENT, load->path, fragment, err));
    json_file_free(&json);
    return ok;
}

static bool add_by_extension(AssetLoad *load, Shader *shader, Error *err) {
    SourceRole role = text_has_extension(load->path, ".vert")   ? SOURCE_VERTEX
                      : text_has_extension(load->path, ".frag") ? SOURCE_FRAGMENT
                                                                : SOURCE_EITHER;
    const char *path = arena_text(load->arena, load->form == ASSET_MADE ? "shader" : load->path);
    if (!path) return error_out_of_memory(err);
    Bytes file = load->form == ASSET_MADE ? *(const Bytes *)load->context : load->bytes;
    if (!shader_add_source(shader, role, path, file, load->arena, err)) return false;
    if (role == SOURCE_EITHER) return true;
    const char *other = asset_sibling(load, path, role == SOURCE_VERTEX ? ".frag" : ".vert", err);
    return other && (!asset_exists(load, NULL, other) ||
                     add_file(load, shader, SOURCE_EITHER ^ role, NULL, other, err));
}

// A made shader's context is the Bytes of its source.
static void *decode(AssetLoad *load, Error *err) {
    Shader *shader = asset_alloc(load, 1, sizeof *shader, err);
    if (!shader) return NULL;
    bool ok = load->form == ASSET_METADATA ? add_metadata(load, shader, err)
                                           : add_by_extension(load, shader, err);
    return ok ? shader : NULL;
}

static const char *const extensions[] = {".glsl", ".frag", ".vert", NULL};

const AssetKind shader_kind = {
    .name = "shader",
    .metadata_type = "shader",
    .extensions = extensions,
    .claims = extensions,
    .decode = decode,
};
