// The two forms of manifest, which give assets their bare names.
#include "assets/internal.h"

#include "core/text.h"
#include "parse/json.h"

enum { MANIFEST_VERSION = 1 };

typedef struct {
    Assets *assets;
    JsonFile file;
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

// Puts the file and line before the cause that `err` holds.
static bool fail_at(const JsonFile *file, const json_t *parent, const char *key, Error *err) {
    return json_file_error(file, parent, key, err, "%s", err->message);
}

static bool is_name(const json_t *value) {
    return json_string_length(value) > 0 &&
           strlen(json_string_value(value)) == json_string_length(value);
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

// {"kind": "texture", "directory": "art", "names": ["hero"], "optional": false}
static bool add_group(Manifest *manifest, const json_t *group, Error *err) {
    static const char *const keys[] = {"kind", "directory", "names", "optional", NULL};
    const JsonFile *file = &manifest->file;
    const char *kind_name = NULL, *directory = "";
    bool optional = false;
    if (!json_check_keys(file, group, keys, err) ||
        !json_read_text(file, group, "kind", &kind_name, err) ||
        !json_read_text(file, group, "directory", &directory, err) ||
        !json_read_flag(file, group, "optional", &optional, err))
        return false;
    if (!kind_name) return json_file_error(file, group, NULL, err, "the entry has no 'kind'");
    const json_t *names = json_object_get(group, "names"), *name;
    if (!json_is_array(names))
        return json_file_error(file, group, "names", err, "'names' must be a list of names");
    const AssetKind *kind = assets_find_kind(manifest->assets, kind_name, err);
    manifest->waiting |= !kind;
    if (!kind) return manifest->patient || fail_at(file, group, "kind", err);

    char folder[PAK_PATH_MAX];
    if (!pak_path_resolve(file->name, directory, folder, err))
        return fail_at(file, group, "directory", err);
    size_t i;
    json_array_foreach (names, i, name) {
        if (!is_name(name))
            return json_file_error(file, group, "names", err, "name %zu must be a string", i + 1);
        if (!add_name(manifest, kind, folder, json_string_value(name), optional, err))
            return fail_at(file, name, NULL, err);
    }
    return true;
}

// Any kind can stand in a folder as {"type": "mesh", "path": "ship.obj"}, unless it reads
// metadata.json itself. `path` is then changed to that file's. Leaves `*kind` NULL, and succeeds,
// if the type may yet be registered.
static bool read_metadata(Manifest *manifest, const JsonFile *file, char path[PAK_PATH_MAX],
                          const AssetKind **kind, Error *err) {
    const char *type = NULL, *inner = NULL;
    if (!json_read_text(file, file->root, "type", &type, err)) return false;
    if (!type) return json_file_error(file, file->root, NULL, err, "there is no 'type'");
    *kind = assets_find_kind(manifest->assets, type, err);
    manifest->waiting |= !*kind;
    if (!*kind) return manifest->patient || fail_at(file, file->root, "type", err);
    const char *own_type = (*kind)->metadata_type;
    if (own_type && strcmp(own_type, type) == 0) return true;
    if (!json_read_text(file, file->root, "path", &inner, err)) return false;
    if (!inner)
        return asset_kind_is_custom(*kind) ||
               json_file_error(file, file->root, NULL, err, "a %s needs the 'path' of its file",
                               type);
    const Paks *paks = manifest->assets->paks;
    return (pak_path_resolve(file->name, inner, path, err) &&
            (asset_is_present(paks, &(AssetRequest){*kind, path}) ||
             paks_explain_missing(paks, path, err))) ||
           fail_at(file, file->root, "path", err);
}

// "sprites/hero", a folder with a metadata.json. Its bare name is "hero".
static bool add_folder(Manifest *manifest, const json_t *entry, Error *err) {
    char folder[PAK_PATH_MAX], metadata[PAK_PATH_MAX], path[PAK_PATH_MAX];
    const AssetKind *kind = NULL;
    JsonFile file;
    bool ok = pak_path_resolve(manifest->file.name, json_string_value(entry), folder, err) &&
              pak_path_join(folder, "metadata.json", metadata, err);
    if (ok) paks_has_either_case(manifest->assets->paks, metadata);
    ok = ok && read_json(manifest->assets->paks, metadata, &file, err);
    if (ok) {
        memcpy(path, metadata, strlen(metadata) + 1);
        ok = read_metadata(manifest, &file, path, &kind, err);
        json_file_free(&file);
    }
    if (ok && kind)
        ok = declare(manifest, pak_path_base(folder),
                     &(AssetRequest){kind, path, kind->default_variant}, err);
    return ok || fail_at(&manifest->file, entry, NULL, err);
}

static bool add_entries(Manifest *manifest, Error *err) {
    static const char *const keys[] = {"version", "assets", NULL};
    const JsonFile *file = &manifest->file;
    const json_t *version = json_object_get(file->root, "version");
    if (version && !json_is_number(version))
        return json_file_error(file, file->root, "version", err, "'version' must be the number %d",
                               MANIFEST_VERSION);
    if (version && json_number_value(version) != MANIFEST_VERSION)
        return json_file_error(file, file->root, "version", err,
                               "manifest version %g is not supported; Ghost reads version %d",
                               json_number_value(version), MANIFEST_VERSION);
    if (!json_check_keys(file, file->root, keys, err)) return false;
    const json_t *entries = json_object_get(file->root, "assets"), *entry;
    if (!json_is_array(entries))
        return json_file_error(file, file->root, "assets", err, "'assets' must be a list");
    size_t i;
    json_array_foreach (entries, i, entry) {
        if (is_name(entry) && !version)
            return json_file_error(file, entry, NULL, err,
                                   "a manifest that lists folders needs \"version\": %d",
                                   MANIFEST_VERSION);
        if (!(is_name(entry) ? add_folder(manifest, entry, err) : add_group(manifest, entry, err)))
            return false;
    }
    return true;
}

static bool load(Assets *assets, const char *name, bool patient, Handle *background, Error *err) {
    char path[PAK_PATH_MAX];
    Manifest manifest = {.assets = assets, .patient = patient};
    if (!pak_path_normalize(name, path, err) || !read_json(assets->paks, path, &manifest.file, err))
        return false;
    const char *stored = name_map_put(&assets->names.manifests, path, 0);
    if (stored) manifest.batch = batch_create(assets, err);
    bool ok = manifest.batch ? add_entries(&manifest, err) : error_out_of_memory(err);
    json_file_free(&manifest.file);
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
