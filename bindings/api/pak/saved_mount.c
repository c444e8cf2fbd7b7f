#include "api/pak/saved_mount.h"

#include "core/text.h"
#include "save/save.h"
#include "sim/edits.h"

enum { DEEPEST = 32 };
enum { LEFT_OUT = 0, KEPT = 1 }; // An answer's first byte. Then come names and contents.

// Appends the file, or all the files below the folder.
static bool pack(const Saves *saves, const char *name, int depth, Buffer *out) {
    Error err;
    Buffer file = {0};
    bool is_file = saves_read_file(saves, name, &file, &err) == SAVE_READ;
    if (is_file) {
        buffer_sized(out, text_bytes(name));
        buffer_sized(out, buffer_bytes(&file));
    }
    buffer_free(&file);
    OsListing listing = {0};
    bool ok = is_file || (depth < DEEPEST && saves_list_files(saves, name, &listing, &err));
    ARRAY_EACH (const char *, child, &listing.names) {
        char path[PAK_PATH_MAX];
        ok = ok && pak_path_join(name, *child, path, &err) && pack(saves, path, depth + 1, out);
    }
    os_listing_free(&listing);
    return ok && !out->failed && out->size <= SAVE_MAX_SIZE;
}

static bool unpack(const Simulation *sim, const char *name, Bytes answer, Error *err) {
    Reader files = reader_of(answer);
    if (reader_u8(&files) != KEPT)
        return error_set(err,
                         "%s was mounted from the save folder, and was too large to record; "
                         "put a copy of it in the game's folder",
                         name);
    for (char file[PAK_PATH_MAX]; reader_left(&files) > 0 && edits_read_name(&files, file);)
        if (!outbox_send(sim, (SideEffect){EFFECT_WRITE_FILE, file, reader_sized(&files)}, err))
            return false;
    return true;
}

bool saved_mount_exchange(const Simulation *sim, const char *name, Error *err) {
    const Host *host = sim->host;
    if (paks_has(host->paks, name) || paks_has_folder(host->paks, name)) return true;
    char path[OS_PATH_MAX];
    Buffer files = {0}, question = {0};
    buffer_printf(&question, "mount %s", name);
    if (host->inbox->stepping == STEP_LIVE && saves_check_file(name, err) &&
        os_join_path(saves_folder(host->saves), name, path, err) &&
        os_file_info(path).kind != OS_MISSING) {
        buffer_u8(&files, KEPT);
        if (!pack(host->saves, name, 0, &files))
            buffer_assign(&files, (Bytes){&(uint8_t){LEFT_OUT}, 1});
        host->inbox->has_players_text = true;
    }
    Bytes answer = inbox_exchange(host->inbox, buffer_text(&question), buffer_bytes(&files));
    bool ok = !host->inbox->is_replay || host->inbox->stepping != STEP_PLAYED || answer.size == 0 ||
              unpack(sim, name, answer, err);
    buffer_free(&files);
    buffer_free(&question);
    return ok;
}
