// The save folder, the names allowed in it, and plain files.
#include "save/folder.h"

#include "core/text.h"
#include "platform/open_file.h"
#include "platform/user.h"
#include "save/history.h"

#include <stdio.h>

enum { LONGEST_FILE_NAME = 512 };

// Windows refuses these in a name.
static bool is_forbidden(uint8_t c) { return c < ' ' || c == 0x7f || strchr("/\\:*?\"<>|", c); }

bool save_check_part(Bytes part, const char *what, Error *err) {
    if (part.size == 0) return error_set(err, "the %s is empty", what);
    if (part.size > SAVE_MAX_NAME)
        return error_set(err, "the %s is longer than the limit of %d bytes", what, SAVE_MAX_NAME);
    for (size_t i = 0; i < part.size; i++) {
        if (part.data[i] < ' ' || part.data[i] == 0x7f)
            return error_set(err, "the %s cannot hold a control character", what);
    }
    for (size_t i = 0; i < part.size; i++) {
        if (is_forbidden(part.data[i]))
            return error_set(err, "the %s '%.*s' cannot hold '%c'", what, (int)part.size, part.data,
                             part.data[i]);
    }
    return part.data[0] != '.' ||
           error_set(err, "the %s '%.*s' cannot start with a dot", what, (int)part.size, part.data);
}

bool saves_check_id(const char *id, Error *err) {
    return save_check_part(text_bytes(id), "id", err);
}

void saves_make_id(const char *text, char out[SAVE_MAX_NAME + 1]) {
    size_t length = utf8_start(text_bytes(text), SAVE_MAX_NAME);
    snprintf(out, SAVE_MAX_NAME + 1, "%.*s", length ? (int)length : 4, length ? text : "game");
    for (char *c = out; *c; c++)
        if (is_forbidden((uint8_t)*c) || (c == out && *c == '.')) *c = '_';
}

static bool choose_folder(Saves *saves, const SavesDesc *desc, Error *err) {
    if (desc->folder) {
        if (!*desc->folder) return error_set(err, "the save folder's path is empty");
        OsFileKind kind = os_file_info(desc->folder).kind;
        if (kind != OS_MISSING && kind != OS_FOLDER)
            return error_set(err, "%s: not a folder", desc->folder);
        return snprintf(saves->folder, OS_PATH_MAX, "%s", desc->folder) < OS_PATH_MAX ||
               error_set(err, "the path is too long: %s", desc->folder);
    }
    if (!saves_check_id(desc->id ? desc->id : "", err)) return false;
    char data[OS_PATH_MAX];
    return !os_user_data_folder(data, &saves->no_folder) ||
           snprintf(saves->folder, OS_PATH_MAX, "%sghost/%s", data, desc->id) < OS_PATH_MAX ||
           error_set(err, "the path is too long: %s", data);
}

Saves *saves_create(const SavesDesc *desc, Error *err) {
    Saves *saves = calloc(1, sizeof *saves);
    if (saves ? choose_folder(saves, desc, err) : error_out_of_memory(err)) {
        saves->log = desc->log;
        return saves;
    }
    free(saves);
    return NULL;
}

void saves_destroy(Saves *saves) {
    if (saves) save_history_free(saves);
    free(saves);
}

const char *saves_folder(const Saves *saves) { return saves->folder; }

bool save_locate(const Saves *saves, const char *name, char out[OS_PATH_MAX], Error *err) {
    if (!*saves->folder) return error_set(err, "%s", saves->no_folder.message);
    if (!os_join_path(saves->folder, name, out, err)) return false;
    if (os_path_is_alias(saves->folder, name))
        return error_set(err, "%s: on this system that names another file", out);
    for (char *end = out + strlen(saves->folder) + 1; *name; end++) {
        char saved = *end;
        if (saved != '/' && saved != 0) continue;
        *end = 0;
        if (os_link_info(out).kind == OS_LINK)
            return error_set(err, "%s: symbolic links are not followed in the save folder", out);
        *end = saved;
        if (!saved) break;
    }
    return true;
}

SaveOutcome save_load(const char *path, size_t limit, Buffer *out, bool *opened, Error *err) {
    OsFile *file = os_file_open(path, err);
    *opened = file != NULL;
    if (!file) return os_path_is_absent(path) ? SAVE_MISSING : SAVE_FAILED;
    uint64_t size = os_file_size(file);
    size_t before = out->size;
    uint8_t *data = size <= limit ? buffer_extend(out, size) : NULL;
    bool ok = data && os_file_read(file, 0, data, size, err);
    os_file_close(file);
    if (ok) return SAVE_READ;
    buffer_truncate(out, before);
    if (size > limit)
        error_set(err, "it is over the limit of %d MiB", (int)(SAVE_MAX_SIZE >> 20));
    else if (!data)
        error_out_of_memory(err);
    error_prefix(err, "%s", path);
    return SAVE_FAILED;
}

bool save_list_folder(const char *path, OsListing *out, Error *err) {
    *out = (OsListing){0};
    return os_file_info(path).kind != OS_FOLDER || os_list_folder(path, out, err);
}

// Removes the drafts of runs that were killed while writing.
static void sweep(const char *folder) {
    OsListing listing;
    Error unused;
    if (!os_list_folder(folder, &listing, &unused)) return;
    ARRAY_EACH (const char *, name, &listing.names) {
        char path[OS_PATH_MAX];
        if (os_draft_is_orphan(*name) && os_join_path(folder, *name, path, &unused))
            os_remove(path, &unused);
    }
    os_listing_free(&listing);
}

static bool make_folder_of(const char *path, Error *err) {
    char folder[OS_PATH_MAX];
    snprintf(folder, sizeof folder, "%.*s", (int)(strrchr(path, '/') - path), path);
    return os_file_info(folder).kind == OS_FOLDER || os_make_folders(folder, err);
}

bool save_store(Saves *saves, const char *path, const char *backup, Bytes head, Bytes body,
                Error *err) {
    if (body.size > SAVE_MAX_SIZE)
        return error_set(err, "%s: %zu bytes are over the limit of %d MiB for a save", path,
                         body.size, (int)(SAVE_MAX_SIZE >> 20));
    if (!saves->swept) sweep(saves->folder);
    saves->swept = true;
    if (!save_quota_admit(&saves->quota, saves->folder, path, backup ? backup : path,
                          head.size + body.size, err) ||
        !make_folder_of(path, err))
        return false;
    OsDraft *draft = os_draft_open(path, OS_DRAFT_PLAIN, err);
    if (!draft) return false;
    if (os_draft_write(draft, 0, head, err) && os_draft_write(draft, head.size, body, err))
        return os_draft_commit(draft, backup, err);
    os_draft_abandon(draft);
    return false;
}

// Plain files

// A folder of such a name would stand in the slot's way.
static bool belongs_to_slot(const char *name) {
    char first[SAVE_MAX_NAME + sizeof BACKUP_SUFFIX];
    snprintf(first, sizeof first, "%.*s", (int)strcspn(name, "/"), name);
    return text_has_extension(first, SLOT_SUFFIX) || text_has_extension(first, BACKUP_SUFFIX);
}

// Accepts `\` for `/`, `./` and doubled slashes.
static bool normalize(const char *name, char out[LONGEST_FILE_NAME + 1], Error *err) {
    if (strlen(name) > LONGEST_FILE_NAME)
        return error_set(err, "the name is longer than the limit of %d bytes", LONGEST_FILE_NAME);
    if (name[0] == '/' || name[0] == '\\')
        return error_set(err, "'%s' is an absolute path; names are relative to the save folder",
                         name);
    size_t length = 0;
    for (const char *rest = name; *rest;) {
        Bytes part = {(const uint8_t *)rest, strcspn(rest, "/\\")};
        rest += part.size + (rest[part.size] != 0);
        if (part.size == 0 || text_equals(part, ".")) continue;
        if (text_equals(part, ".."))
            return error_set(err, "'%s' may lead outside the save folder", name);
        if (!save_check_part(part, "name", err)) return false;
        if (length > 0) out[length++] = '/';
        memcpy(out + length, part.data, part.size);
        length += part.size;
    }
    out[length] = 0;
    return true;
}

static bool normalize_file(const char *name, char out[LONGEST_FILE_NAME + 1], Error *err) {
    if (!normalize(name, out, err)) return false;
    if (!*out) return error_set(err, "the name is empty");
    return !belongs_to_slot(out) ||
           error_set(err, "'%s': names that end in " SLOT_SUFFIX " are kept for slots", name);
}

typedef struct {
    char name[LONGEST_FILE_NAME + 1], path[OS_PATH_MAX];
} PlainFile;

static bool locate_file(const Saves *saves, const char *name, PlainFile *out, Error *err) {
    return normalize_file(name, out->name, err) && save_locate(saves, out->name, out->path, err);
}

bool saves_check_file(const char *name, Error *err) {
    char normal[LONGEST_FILE_NAME + 1];
    return normalize_file(name, normal, err);
}

SaveOutcome saves_read_file(const Saves *saves, const char *name, Buffer *out, Error *err) {
    PlainFile file;
    SaveOutcome outcome;
    if (!locate_file(saves, name, &file, err)) return SAVE_FAILED;
    if (save_history_recall(saves, SAVED_FILE, file.name, out, &outcome, err)) return outcome;
    return save_load(file.path, SAVE_MAX_SIZE, out, &(bool){false}, err);
}

bool saves_write_file(Saves *saves, const char *name, Bytes bytes, Error *err) {
    PlainFile file;
    if (!locate_file(saves, name, &file, err)) return false;
    save_history_note(saves, SAVED_FILE, file.name);
    bool ok = save_store(saves, file.path, NULL, (Bytes){0}, bytes, err);
    if (ok) save_history_settle(saves, SAVED_FILE, file.name, false);
    return ok;
}

bool saves_prepare_file(Saves *saves, const char *name, char out[OS_PATH_MAX], Error *err) {
    char normal[LONGEST_FILE_NAME + 1];
    return normalize_file(name, normal, err) && save_locate(saves, normal, out, err) &&
           save_quota_admit(&saves->quota, saves->folder, out, out, SAVE_MAX_SIZE, err) &&
           make_folder_of(out, err);
}

bool saves_delete_file(Saves *saves, const char *name, Error *err) {
    PlainFile file;
    if (!locate_file(saves, name, &file, err)) return false;
    save_history_note(saves, SAVED_FILE, file.name);
    bool ok = os_remove(file.path, err);
    if (ok) save_history_settle(saves, SAVED_FILE, file.name, true);
    return ok;
}

bool saves_list_files(const Saves *saves, const char *folder, OsListing *out, Error *err) {
    char normal[LONGEST_FILE_NAME + 1], path[OS_PATH_MAX];
    *out = (OsListing){0};
    if (!normalize(folder, normal, err) || !save_locate(saves, normal, path, err) ||
        !save_list_folder(path, out, err))
        return false;
    size_t kept = 0;
    ARRAY_EACH (const char *, name, &out->names)
        if (**name != '.' && (*normal || !belongs_to_slot(*name))) out->names.items[kept++] = *name;
    out->names.count = kept;
    return save_history_list(saves, SAVED_FILE, normal, out, err);
}
