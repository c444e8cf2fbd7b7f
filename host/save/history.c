#include "save/history.h"

#include "core/name_map.h"
#include "platform/listing.h"
#include "save/folder.h"

#include <stdio.h>
#include <string.h>

#define UNENDED INT64_MAX // The tick of a change, until that tick ends.

// What a read gave before a change. Reading a folder fails, so one counts as SAVE_FAILED.
typedef struct {
    int64_t tick;
    SavedKind kind;
    const char *name;
    SaveOutcome outcome;
    fpos_t at; // In the spool: the bytes, and then the message.
    size_t size, message_size;
} SaveVersion;

struct SaveHistory {
    ARRAY(SaveVersion) changes; // Oldest first.
    ARRAY(SaveVersion) undone;  // These stand in for real files. One to a name.
    int64_t viewed;
    NameMap names;
    FILE *spool; // Opened when first needed.
};

bool saves_keep_history(Saves *saves) {
    saves->history = calloc(1, sizeof *saves->history);
    if (saves->history) saves_view(saves, SAVES_PRESENT);
    return saves->history;
}

void save_history_free(Saves *saves) {
    SaveHistory *history = saves->history;
    if (!history) return;
    ARRAY_FREE(&history->changes);
    ARRAY_FREE(&history->undone);
    name_map_free(&history->names);
    if (history->spool) fclose(history->spool);
    free(history);
}

// The index of the first change after a tick.
static size_t first_after(const SaveHistory *history, int64_t tick) {
    size_t index = history->changes.count;
    while (index > 0 && history->changes.items[index - 1].tick > tick) index--;
    return index;
}

void saves_end_tick(Saves *saves, int64_t tick) {
    SaveHistory *history = saves->history;
    for (size_t i = first_after(history, SAVES_PRESENT); i < history->changes.count; i++)
        history->changes.items[i].tick = tick;
}

void saves_forget_changes(Saves *saves) { saves->history->changes.count = 0; }
void saves_view(Saves *saves, int64_t tick) { saves->history->viewed = tick; }

static bool is_named(const SaveVersion *version, SavedKind kind, const char *name) {
    return version->kind == kind && strcmp(version->name, name) == 0;
}

static SaveVersion *find_undone(const SaveHistory *history, SavedKind kind, const char *name) {
    ARRAY_EACH (SaveVersion, version, &history->undone)
        if (is_named(version, kind, name)) return version;
    return NULL;
}

void saves_go_back(Saves *saves, int64_t tick) {
    SaveHistory *history = saves->history;
    for (size_t kept = first_after(history, tick); history->changes.count > kept;) {
        SaveVersion version = history->changes.items[--history->changes.count];
        SaveVersion *later = find_undone(history, version.kind, version.name);
        if (later)
            *later = version;
        else if (!ARRAY_PUSH(&history->undone, version))
            LOG(saves->log, LOG_WARN, "save", "no memory to rewind '%s'", version.name);
    }
    saves_view(saves, SAVES_PRESENT);
}

// The index of the first change that reads must not see.
static size_t first_unseen(const SaveHistory *history) {
    return history->viewed == SAVES_PRESENT ? history->changes.count
                                            : first_after(history, history->viewed);
}

bool save_history_recall(const Saves *saves, SavedKind kind, const char *name, Buffer *out,
                         SaveOutcome *outcome, Error *err) {
    const SaveHistory *history = saves->history;
    if (!history) return false;
    const SaveVersion *version = find_undone(history, kind, name);
    for (size_t i = history->changes.count, first = first_unseen(history); i-- > first;)
        if (is_named(&history->changes.items[i], kind, name)) version = &history->changes.items[i];
    if (!version) return false;
    *outcome = version->outcome;
    if (version->outcome == SAVE_MISSING) return true;
    size_t start = out->size, size = version->size + version->message_size;
    uint8_t *data = buffer_extend(out, size);
    if (data && fsetpos(history->spool, &version->at) == 0 &&
        fread(data, 1, size, history->spool) == size) {
        error_set(err, "%.*s", (int)version->message_size, data + version->size);
        buffer_truncate(out, start + version->size);
    } else {
        error_set(err, "the earlier contents of '%s' cannot be read back", name);
        buffer_truncate(out, start);
        *outcome = SAVE_FAILED;
    }
    return true;
}

// What follows the folder in a name, or NULL if the name does not lie in it.
static const char *inside(const char *folder, const char *name) {
    size_t length = strlen(folder);
    if (length == 0) return name;
    return strncmp(name, folder, length) == 0 && name[length] == '/' ? name + length + 1 : NULL;
}

static bool correct(OsListing *listing, SavedKind kind, const char *folder,
                    const SaveVersion *version) {
    const char *name = version->kind == kind ? inside(folder, version->name) : NULL;
    if (!name || strchr(name, '/')) return true;
    size_t kept = 0;
    ARRAY_EACH (const char *, listed, &listing->names)
        if (strcmp(*listed, name) != 0) listing->names.items[kept++] = *listed;
    listing->names.count = kept;
    return version->outcome == SAVE_MISSING || os_listing_add(listing, name);
}

bool save_history_list(const Saves *saves, SavedKind kind, const char *folder, OsListing *listing,
                       Error *err) {
    const SaveHistory *history = saves->history;
    if (!history) return true;
    bool ok = true;
    ARRAY_EACH (const SaveVersion, version, &history->undone)
        ok = ok && correct(listing, kind, folder, version);
    for (size_t i = history->changes.count, first = first_unseen(history); i-- > first;)
        ok = ok && correct(listing, kind, folder, &history->changes.items[i]);
    ok ? os_listing_sort(listing) : os_listing_free(listing);
    return ok || error_out_of_memory(err);
}

static bool spool(SaveHistory *history, Bytes bytes, fpos_t *at) {
    if (!history->spool) history->spool = tmpfile();
    FILE *file = history->spool;
    return file && fseek(file, 0, SEEK_END) == 0 && fgetpos(file, at) == 0 &&
           (bytes.size == 0 || fwrite(bytes.data, bytes.size, 1, file) == 1) && fflush(file) == 0;
}

static void note_one(Saves *saves, SavedKind kind, const char *name) {
    SaveHistory *history = saves->history;
    Saves quiet = *saves;
    quiet.log = NULL;
    Error err;
    Buffer bytes = {0};
    SaveVersion version = {UNENDED, kind, name_map_put(&history->names, name, 0)};
    version.outcome =
        (kind == SAVED_SLOT ? saves_read : saves_read_file)(&quiet, name, &bytes, &err);
    version.size = bytes.size;
    if (version.outcome == SAVE_FAILED || version.outcome == SAVE_RECOVERED)
        buffer_append_text(&bytes, err.message);
    version.message_size = bytes.size - version.size;
    if (!version.name || bytes.failed ||
        (version.outcome != SAVE_MISSING && !spool(history, buffer_bytes(&bytes), &version.at)) ||
        !ARRAY_PUSH(&history->changes, version))
        LOG(saves->log, LOG_WARN, "save", "no room to keep '%s' for rewinding", name);
    buffer_free(&bytes);
}

static void note_contents(Saves *saves, const char *folder) {
    Error unused;
    OsListing listing;
    if (!saves_list_files(saves, folder, &listing, &unused)) return;
    Buffer path = {0};
    ARRAY_EACH (const char *, name, &listing.names) {
        buffer_clear(&path);
        buffer_printf(&path, "%s/%s", folder, *name);
        if (path.failed) break;
        note_one(saves, SAVED_FILE, buffer_text(&path));
        note_contents(saves, buffer_text(&path));
    }
    buffer_free(&path);
    os_listing_free(&listing);
}

void save_history_note(Saves *saves, SavedKind kind, const char *name) {
    if (!saves->history) return;
    note_one(saves, kind, name);
    if (kind == SAVED_SLOT) return;
    note_contents(saves, name);
    char folder[OS_PATH_MAX];
    snprintf(folder, sizeof folder, "%s", name);
    for (char *slash; (slash = strrchr(folder, '/'));) {
        *slash = 0;
        note_one(saves, kind, folder);
    }
}

void save_history_settle(Saves *saves, SavedKind kind, const char *name, bool deleted) {
    SaveHistory *history = saves->history;
    if (!history) return;
    size_t kept = 0;
    ARRAY_EACH (SaveVersion, version, &history->undone) {
        // Deleting empties a folder, and writing makes the folders on the way.
        bool touched = deleted ? inside(name, version->name) : inside(version->name, name);
        if (!is_named(version, kind, name) && !(touched && version->kind == kind))
            history->undone.items[kept++] = *version;
    }
    history->undone.count = kept;
}
