// The two forms of manifest, which give assets their bare names.
#include "assets/internal.h"

#include "core/text.h"
#include "parse/node.h"

enum { MANIFEST_VERSION = 1 };

typedef struct {
    Assets *assets;
    Batch *batch;
    bool patient; // Entries of unknown kinds are passed over,
    bool waiting; // and there was one.
} Manifest;

static bool read_json(const Paks *paks, const char *path, JsonFile *file, Error *err) {
    Buffer bytes = {0};
    bool ok = paks_read(paks, path, &bytes, err) &&
              json_file_parse(file, path, buffer_bytes(&bytes), err);
    buffer_free(&bytes);
    return ok;
}

static bool is_name(Node value) {
    const char *name = node_as_text(value);
    return name && name[0] && strlen(name) == json_string_length(value.json);
}

static bool declare(Manifest *manifest, const char *name, const AssetRequest *request, Error *err) {
    return names_declare(manifest->assets, name, request, (Handle){0}, err) &&
           batch_add(manifest->assets, manifest->batch, request, err);
}

static bool explain_missing(const Paks *paks, const AssetKind *kind, const char *stem, Error *err) {
    const char *const *extensions = kind->extensions;
    if (!extensions || !extensions[0])
        return error_set(err, "the %s is missing: there is no file '%s.*'", kind->name, stem);
    error_set(err, "the %s is missing: there is no ", kind->name);
    for (size_t i = 0; extensions[i]; i++) {
        const char *separator = i == 0 ? "" : extensions[i + 1] || kind->folders ? ", " : " or ";
        error_append(err, "%s'%s%s'", separator, stem, extensions[i]);
    }
    if (kind->folders) error_append(err, " or folder '%s'", stem);
    // The file may be there under a name that is nearly right.
    for (size_t i = 0; extensions[i]; i++) {
        Error name, why;
        error_set(&name, "%s%s", stem, extensions[i]);
        paks_explain_missing(paks, name.message, &why);
        const char *hint = strstr(why.message, "; did you mean");
        if (hint) return error_append(err, "%s", hint);
    }
    return false;
}

static bool add_name(Manifest *manifest, const AssetKind *kind, const char *folder,
                     const char *name, bool optional, Error *err) {
    const Paks *paks = manifest->assets->paks;
    char stem[PAK_PATH_MAX], found[PAK_PATH_MAX];
    if (!pak_path_join(folder, name, stem, err)) return false;
    AssetRequest request = {kind, found, kind->default_variant};
    AssetKind described = names_describe_kind(manifest->assets, kind);
    if (asset_locate(paks, &described, stem, found)) return declare(manifest, name, &request, err);
    if (optional && kind->optional) {
        LOG(manifest->assets->log, LOG_INFO, "assets", "the optional %s '%s' is missing",
            kind->name, stem);
        request.path = stem;
        request.optional = true;
        return declare(manifest, name, &request, err);
    }
    explain_missing(paks, &described, stem, err);
    return optional && error_append(err, " (a %s cannot be optional)", kind->name);
}

// The kind that the field names. NULL after a failure, or if the kind may yet be registered.
static const AssetKind *read_kind(Manifest *manifest, Node node, const char *key, Error *err) {
    const char *name = node_text(node, key, NULL);
    node_require(node, key);
    if (!node_ok(node)) return NULL;
    const AssetKind *kind = assets_find_kind(manifest->assets, name, err);
    manifest->waiting |= !kind;
    node_check(node, key, kind || manifest->patient, err);
    return kind;
}

// {"kind": "texture", "directory": "art", "names": ["hero"], "optional": false}
static void add_group(Manifest *manifest, Node group, Error *err) {
    node_check_keys(group, (const char *[]){"kind", "directory", "names", "optional", NULL});
    const char *directory = node_text(group, "directory", "");
    bool optional = node_flag(group, "optional", false);
    Node names = node_child(group, "names");
    if (node_has(group, "kind") && !node_is_list(names))
        node_fail(group, "names", "'names' must be a list of names");
    const AssetKind *kind = read_kind(manifest, group, "kind", err);
    if (!kind) return;
    char folder[PAK_PATH_MAX];
    NODE_TRY(group, "directory", pak_path_resolve(group.path, directory, folder, err));
    NODE_EACH (name, names, NODE_LIST) {
        if (!is_name(name.item))
            node_fail(group, "names", "name %zu must be a string", name.index + 1);
        NODE_TRY(name.item, NULL,
                 add_name(manifest, kind, folder, node_as_text(name.item), optional, err));
    }
}

// Any kind can stand in a folder as {"type": "mesh", "path": "ship.obj"}, unless it reads
// metadata.json itself. `path` is then changed to that file's. Returns what read_kind does.
static const AssetKind *read_metadata(Manifest *manifest, Node root, char path[PAK_PATH_MAX],
                                      Error *err) {
    const AssetKind *kind = read_kind(manifest, root, "type", err);
    const char *type = node_text(root, "type", "");
    if (!kind || (kind->metadata_type && strcmp(kind->metadata_type, type) == 0)) return kind;
    const char *inner = node_text(root, "path", NULL);
    const Paks *paks = manifest->assets->paks;
    if (inner)
        NODE_TRY(root, "path",
                 pak_path_resolve(root.path, inner, path, err) &&
                     (asset_is_present(paks, &(AssetRequest){kind, path}) ||
                      paks_explain_missing(paks, path, err)));
    else if (!asset_kind_is_custom(kind))
        node_fail(root, NULL, "a %s needs the 'path' of its file", type);
    return kind;
}

// "sprites/hero", a folder with a metadata.json. Its bare name is "hero".
static bool add_folder(Manifest *manifest, Node entry, Error *err) {
    char folder[PAK_PATH_MAX], metadata[PAK_PATH_MAX], path[PAK_PATH_MAX];
    if (!pak_path_resolve(entry.path, node_as_text(entry), folder, err) ||
        !pak_path_join(folder, "metadata.json", metadata, err))
        return false;
    paks_has_either_case(manifest->assets->paks, metadata);
    memcpy(path, metadata, strlen(metadata) + 1);
    JsonFile file;
    if (!read_json(manifest->assets->paks, metadata, &file, err)) return false;
    Reading reading = {err};
    const AssetKind *kind = read_metadata(manifest, node_of_json(&reading, &file), path, err);
    json_file_free(&file);
    return !reading.failed &&
           (!kind || declare(manifest, pak_path_base(folder),
                             &(AssetRequest){kind, path, kind->default_variant}, err));
}

static bool add_entries(Manifest *manifest, const JsonFile *file, Error *err) {
    Node root = node_of_json(&(Reading){err}, file);
    bool versioned = node_has_child(root, "version");
    if (versioned && !node_has(root, "version"))
        node_fail(root, "version", "'version' must be the number %d", MANIFEST_VERSION);
    node_check_version(root, "manifest", MANIFEST_VERSION);
    node_check_keys(root, (const char *[]){"version", "assets", NULL});
    Node entries = node_child(root, "assets");
    if (!node_is_list(entries)) node_fail(root, "assets", "'assets' must be a list");
    NODE_EACH (entry, entries, NODE_LIST) {
        if (!is_name(entry.item))
            add_group(manifest, entry.item, err);
        else if (versioned)
            NODE_TRY(entry.item, NULL, add_folder(manifest, entry.item, err));
        else
            node_fail(entry.item, NULL, "a manifest that lists folders needs \"version\": %d",
                      MANIFEST_VERSION);
    }
    return node_ok(root);
}

static bool load(Assets *assets, const char *name, bool patient, Handle *background, Error *err) {
    char path[PAK_PATH_MAX];
    JsonFile file;
    Manifest manifest = {.assets = assets, .patient = patient};
    if (!pak_path_normalize(name, path, err) || !read_json(assets->paks, path, &file, err))
        return false;
    const char *stored = name_map_put(&assets->names.manifests, path, 0);
    if (stored) manifest.batch = batch_create(assets, err);
    bool ok = manifest.batch ? add_entries(&manifest, &file, err) : error_out_of_memory(err);
    json_file_free(&file);
    if (patient) assets->names.start_manifest = manifest.waiting ? stored : NULL;
    if (ok) return batch_run(assets, manifest.batch, background, err);
    batch_destroy(assets, manifest.batch);
    return false;
}

bool assets_load_manifest(Assets *assets, const char *name, Handle *background, Error *err) {
    return load(assets, name, false, background, err);
}

bool assets_load_start_manifest(Assets *assets, const char *name, Error *err) {
    return load(assets, name, true, NULL, err);
}

bool manifest_resume(Assets *assets, Error *err) {
    const char *name = assets->names.start_manifest;
    return !name || load(assets, name, true, NULL, err);
}

bool assets_end_start(Assets *assets, Error *err) {
    const char *name = assets->names.start_manifest;
    assets->names.start_manifest = NULL;
    return !name || load(assets, name, false, NULL, err);
}
