// A soundtrack is a list of music: the `tracks` of a JSON file, or the audio files in a folder.
#include "assets/sound/decode.h"
#include "parse/node.h"

static bool make_room(AssetLoad *load, Soundtrack *soundtrack, size_t count, Error *err) {
    if (count == 0 || count > SOUNDTRACK_MAX_TRACKS)
        return error_set(err, "a soundtrack takes 1 to %d tracks, and this has %zu",
                         SOUNDTRACK_MAX_TRACKS, count);
    soundtrack->tracks = asset_alloc(load, count, sizeof(Handle), err);
    return soundtrack->tracks != NULL;
}

static bool add_track(AssetLoad *load, Soundtrack *soundtrack, const char *path, Error *err) {
    Handle *track = &soundtrack->tracks[soundtrack->count++];
    return path && asset_refer(load, &music_kind, NULL, path, 0, track, err);
}

static bool add_from_json(AssetLoad *load, Soundtrack *soundtrack, Error *err) {
    static const char *const keys[] = {"path", "file", "filename", "name", NULL};
    Reading reading = {err};
    JsonFile file;
    Node root = node_parse_json(&reading, &file, load->path, load->bytes);
    Node tracks = node_child(root, "tracks");
    if (!node_is_list(tracks))
        node_fail(root, "tracks",
                  "expected a list of files: {\"tracks\": [\"one.ogg\", \"two.ogg\"]}");
    NODE_TRY(tracks, NULL, make_room(load, soundtrack, node_count(tracks), err));
    NODE_EACH (track, tracks, NODE_LIST) {
        const char *name = node_as_text(node_unwrap(track.item, keys));
        if (!name) node_fail(tracks, NULL, "track %zu needs a file", track.index + 1);
        READING_TRY(&reading,
                    add_track(load, soundtrack, asset_path(load, load->path, name, err), err));
    }
    soundtrack->shuffle = node_flag(root, "shuffle", false);
    json_file_free(&file);
    return !reading.failed;
}

static bool add_files(AssetLoad *load, Soundtrack *soundtrack, Error *err) {
    const char *const *files = asset_list(load, load->path, err);
    size_t count = 0;
    for (size_t i = 0; files && files[i]; i++) count += sound_extension_length(files[i]) > 0;
    if (!files || !make_room(load, soundtrack, count, err)) return false;
    for (; *files; files++) {
        if (!sound_extension_length(*files)) continue;
        if (!add_track(load, soundtrack, sound_folder_file(load, *files, err), err)) return false;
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

const AssetKind soundtrack_kind = {
    .name = "soundtrack",
    .metadata_type = "soundtrack",
    .extensions = (const char *const[]){".json", NULL},
    .folders = true,
    .decode = decode,
};
