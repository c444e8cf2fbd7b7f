// Slots: "<name>.save", and the copy before it as "<name>.save.old". docs/saves.md has the format.
#include "save/folder.h"

#include "core/checksum.h"
#include "core/text.h"
#include "platform/listing.h"
#include "platform/open_file.h"
#include "save/history.h"

#include <stdio.h>

#define MAGIC "GHOSTSAV"

enum { VERSION = 2, MAGIC_SIZE = 8, CHECKED_HEADER_SIZE = 16, HEADER_SIZE = 24 };

typedef struct {
    char latest[OS_PATH_MAX], previous[OS_PATH_MAX];
} SlotPaths;

// An unusable copy may well be whole: it cannot be opened just now, or a newer Ghost wrote it.
typedef enum { COPY_GOOD, COPY_MISSING, COPY_DAMAGED, COPY_UNUSABLE } CopyState;

bool saves_check_slot(const char *slot, Error *err) {
    return save_check_part(text_bytes(slot), "slot name", err);
}

static bool locate_slot(const Saves *saves, const char *slot, SlotPaths *paths, Error *err) {
    if (!saves_check_slot(slot, err)) return false;
    char name[SAVE_MAX_NAME + sizeof BACKUP_SUFFIX];
    snprintf(name, sizeof name, "%s" SLOT_SUFFIX, slot);
    if (!save_locate(saves, name, paths->latest, err)) return false;
    snprintf(name, sizeof name, "%s" BACKUP_SUFFIX, slot);
    return save_locate(saves, name, paths->previous, err);
}

static uint64_t checksum_of(const uint8_t *header, Bytes payload) {
    return checksum_add(checksum_add(0, header, CHECKED_HEADER_SIZE), payload.data, payload.size);
}

// The checksum comes before the version, so that a damaged version does not pass for a newer one.
static CopyState check_copy(Bytes file, Error *err) {
    Reader reader = reader_of(file);
    Bytes magic = reader_take(&reader, MAGIC_SIZE);
    uint32_t version = reader_u32(&reader), size = reader_u32(&reader);
    uint64_t checksum = reader_u64(&reader);
    Bytes payload = reader_take(&reader, size);
    const char *fault = magic.size > 0 && !text_equals(magic, MAGIC)  ? "it is not a save"
                        : reader.failed                               ? "it is truncated"
                        : reader_left(&reader) > 0                    ? "its size is wrong"
                        : checksum != checksum_of(file.data, payload) ? "its checksum is wrong"
                                                                      : NULL;
    if (fault) {
        error_set(err, "%s", fault);
        return COPY_DAMAGED;
    }
    if (version >= 1 && version <= VERSION) return COPY_GOOD;
    error_set(err, "it is a version %u save, and this Ghost reads up to version %d", version,
              VERSION);
    return COPY_UNUSABLE;
}

// Appends the payload to `out` if the copy is good.
static CopyState read_copy(const char *path, Buffer *out, Error *err) {
    size_t start = out->size;
    bool opened;
    SaveOutcome loaded = save_load(path, HEADER_SIZE + SAVE_MAX_SIZE, out, &opened, err);
    if (loaded == SAVE_MISSING) return COPY_MISSING;
    if (loaded == SAVE_FAILED) return out->failed || !opened ? COPY_UNUSABLE : COPY_DAMAGED;
    size_t size = out->size - start;
    CopyState state = check_copy((Bytes){out->data + start, size}, err);
    if (state != COPY_GOOD) {
        buffer_truncate(out, start);
        error_prefix(err, "%s", path);
        return state;
    }
    memmove(out->data + start, out->data + start + HEADER_SIZE, size - HEADER_SIZE);
    buffer_truncate(out, out->size - HEADER_SIZE);
    return state;
}

SaveOutcome saves_read(const Saves *saves, const char *slot, Buffer *out, Error *err) {
    SlotPaths paths;
    if (!locate_slot(saves, slot, &paths, err)) return SAVE_FAILED;
    SaveOutcome outcome;
    if (save_history_recall(saves, SAVED_SLOT, slot, out, &outcome, err)) return outcome;
    CopyState latest = read_copy(paths.latest, out, err);
    if (latest == COPY_GOOD) return SAVE_READ;
    if (latest == COPY_UNUSABLE) return SAVE_FAILED;
    Error older;
    CopyState previous = read_copy(paths.previous, out, &older);
    if (latest == COPY_MISSING && previous == COPY_MISSING) return SAVE_MISSING;
    if (latest == COPY_MISSING) error_set(err, "%s: it is missing", paths.latest);
    error_prefix(err, "slot '%s' is damaged", slot);
    if (previous == COPY_GOOD)
        error_append(err, "; using the previous copy");
    else if (previous == COPY_MISSING)
        error_append(err, "; there is no previous copy");
    else
        error_append(err, "; so is the previous copy: %s", older.message);
    LOG(saves->log, LOG_WARN, "save", "%s", err->message);
    return previous == COPY_GOOD ? SAVE_RECOVERED : SAVE_FAILED;
}

static CopyState state_of(const char *path, Error *err) {
    Buffer payload = {0};
    CopyState state = read_copy(path, &payload, err);
    buffer_free(&payload);
    return state;
}

// The first free one of "<name>.save.damaged", "<name>.save.damaged-2" and so on.
static bool name_aside(const Saves *saves, const char *slot, char out[OS_PATH_MAX], Error *err) {
    char name[SAVE_MAX_NAME + 32];
    int length = snprintf(name, sizeof name, "%s" SLOT_SUFFIX ".damaged", slot);
    for (int number = 2; os_join_path(saves->folder, name, out, err); number++) {
        if (os_link_info(out).kind == OS_MISSING) return true;
        snprintf(name + length, sizeof name - (size_t)length, "-%d", number);
    }
    return false;
}

static void log_aside(const Saves *saves, const char *path, const char *aside) {
    LOG(saves->log, LOG_WARN, "save", "%s is damaged, and is kept as %s", path, aside);
}

// Moves a copy out of the way if it is damaged, so that it can still be repaired.
static bool set_aside_if_damaged(const Saves *saves, const char *slot, const char *path,
                                 CopyState state, Error *err) {
    if (state != COPY_DAMAGED) return true;
    char aside[OS_PATH_MAX];
    if (!name_aside(saves, slot, aside, err) || !os_rename(path, aside, err)) return false;
    log_aside(saves, path, aside);
    return true;
}

bool saves_write(Saves *saves, const char *slot, Bytes bytes, Error *err) {
    SlotPaths paths;
    if (!locate_slot(saves, slot, &paths, err)) return false;
    save_history_note(saves, SAVED_SLOT, slot);
    CopyState latest = state_of(paths.latest, err);
    CopyState previous = latest == COPY_UNUSABLE ? latest : state_of(paths.previous, err);
    if (latest != COPY_GOOD && previous == COPY_UNUSABLE)
        return error_prefix(err, "slot '%s' is left alone, as it cannot be read", slot);
    // A damaged copy must neither be lost nor push a good one out.
    char aside[OS_PATH_MAX];
    const char *backup = latest == COPY_GOOD      ? paths.previous
                         : latest == COPY_DAMAGED ? aside
                                                  : NULL;
    if (!set_aside_if_damaged(saves, slot, paths.previous, previous, err) ||
        (backup == aside && !name_aside(saves, slot, aside, err)))
        return false;
    Buffer header = {0};
    buffer_append_text(&header, MAGIC);
    buffer_u32(&header, VERSION);
    buffer_u32(&header, (uint32_t)bytes.size);
    if (!header.failed) buffer_u64(&header, checksum_of(header.data, bytes));
    bool ok = header.failed
                  ? error_out_of_memory(err)
                  : save_store(saves, paths.latest, backup, buffer_bytes(&header), bytes, err);
    buffer_free(&header);
    if (ok) save_history_settle(saves, SAVED_SLOT, slot, false);
    if (ok && backup == aside) log_aside(saves, paths.latest, aside);
    return ok;
}

static bool delete_copy(const Saves *saves, const char *slot, const char *path, Error *err) {
    return set_aside_if_damaged(saves, slot, path, state_of(path, err), err) &&
           os_remove(path, err);
}

bool saves_delete(Saves *saves, const char *slot, Error *err) {
    SlotPaths paths;
    if (!locate_slot(saves, slot, &paths, err)) return false;
    save_history_note(saves, SAVED_SLOT, slot);
    // In this order, a kill between the two cannot bring an older save back.
    bool ok = delete_copy(saves, slot, paths.previous, err) &&
              delete_copy(saves, slot, paths.latest, err);
    if (ok) save_history_settle(saves, SAVED_SLOT, slot, true);
    return ok;
}

// The length of the slot's name, or 0 if the file is no copy of a slot.
static size_t slot_name_length(const char *file) {
    static const char *const suffixes[] = {SLOT_SUFFIX, BACKUP_SUFFIX};
    for (size_t i = 0; i < COUNT_OF(suffixes) && file[0] != '.'; i++) {
        size_t length = strlen(file), suffix = strlen(suffixes[i]);
        if (length > suffix && strcmp(file + length - suffix, suffixes[i]) == 0)
            return length - suffix;
    }
    return 0;
}

bool saves_list(const Saves *saves, OsListing *out, Error *err) {
    char path[OS_PATH_MAX];
    *out = (OsListing){0};
    if (!save_locate(saves, "", path, err) || !save_list_folder(path, out, err)) return false;
    size_t kept = 0;
    ARRAY_EACH (const char *, file, &out->names) {
        size_t length = slot_name_length(*file);
        if (length == 0) continue;
        out->names.items[kept] = arena_copy(&out->storage, *file, length);
        if (!out->names.items[kept++]) {
            os_listing_free(out);
            return error_out_of_memory(err);
        }
    }
    out->names.count = kept;
    os_listing_sort(out);
    return save_history_list(saves, SAVED_SLOT, "", out, err);
}
