// A soundtrack is a list of music: the `tracks` of a JSON file, or the audio files in a folder.
#include "assets/sound/decode.h"
#include "parse/json.h"

static bool make_room(AssetLoad *load, Soundtrack *soundtrack, size_t count, Error *err) {
    if (count == 0 || count > SOUNDTRACK_MAX_TRACKS)
        return error_set(err, "a soundtrack takes 1 to %d tracks, and this has %zu",
                         SOUNDTRACK_MAX_TRACKS, count);
    soundtrack->tracks = asset_alloc(load, count, sizeof(Handle), err);
    return soundtrack->tracks != NULL;
}

static const char *track_file(const json_t *track) {
    static const char *const keys[] = {"path", "file", "filename", "name"};
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (json_object_get(track, keys[i]))
            return json_string_value(json_object_get(track, keys[i]));
    return json_string_value(track);
}

static bool add_listed(AssetLoad *load, const JsonFile *file, Soundtrack *soundtrack, Error *err) {
    const json_t *tracks = json_object_get(file->root, "tracks");
    Error cause;
    if (!json_is_array(tracks))
        return json_file_error(
            file, file->root, "tracks", err,
            "expected a list of files: {\"tracks\": [\"one.ogg\", \"two.ogg\"]}");
    if (!make_room(load, soundtrack, json_array_size(tracks), &cause))
        return json_file_error(file, tracks, NULL, err, "%s", cause.message);
    for (size_t i = 0; i < json_array_size(tracks); i++) {
        const char *name = track_file(json_array_get(tracks, i));
        if (!name) return json_file_error(file, tracks, NULL, err, "track %zu needs a file", i + 1);
        const char *path = asset_path(load, load->path, name, err);
        Handle *track = &soundtrack->tracks[soundtrack->count++];
        if (!path || !asset_refer(load, &music_kind, NULL, path, 0, track, err)) return false;
    }
    return json_read_flag(file, file->root, "shuffle", &soundtrack->shuffle, err);
}

static bool add_from_json(AssetLoad *load, Soundtrack *soundtrack, Error *err) {
    JsonFile file;
    if (!json_file_parse(&file, load->path, load->bytes, err)) return false;
    bool ok = add_listed(load, &file, soundtrack, err);
    json_file_free(&file);
    return ok;
}

static bool add_files(AssetLoad *load, Soundtrack *soundtrack, Error *err) {
    const char *const *files = asset_list(load, load->path, err);
    size_t count = 0;
    for (size_t i = 0; files && files[i]; i++) count += sound_extension_length(files[i]) > 0;
    if (!files || !make_room(load, soundtrack, count, err)) return false;
    for (; *files; files++) {
        if (!sound_extension_length(*files)) continue;
        const char *path = sound_folder_file(load, *files, err);
        Handle *track = &soundtrack->tracks[soundtrack->count++];
        if (!path || !asset_refer(load, &music_kind, NULL, path, 0, track, err)) return false;
    }
    return true;
}

static void *decode(AssetLoad *load, Error *err) {
    Soundtrack *soundtrack = asset_alloc(load, 1, sizeof *soundtrack, err);
    if (!soundtrack) return NULL;
    bool ok = load->form == ASSET_FOLDER ? add_files(load, soundtrack, err)
                                         : add_from_json(load, soundtrack, err);
    return ok ? soundtrack : NULL;
}

static bool check_tracks(void *data, const Assets *assets, Error *err) {
    const Soundtrack *soundtrack = data;
    for (size_t i = 0; i < soundtrack->count; i++) {
        const Music *music = assets_data(assets, soundtrack->tracks[i], &music_kind);
        if (music && music->is_module)
            return error_set(err, "'%s' is a tracker module, and a track must have a known length",
                             assets_name(assets, soundtrack->tracks[i]));
    }
    return true;
}

const AssetKind soundtrack_kind = {
    .name = "soundtrack",
    .metadata_type = "soundtrack",
    .extensions = (const char *const[]){".json", NULL},
    .folders = true,
    .decode = decode,
    .link = check_tracks,
};
