#include "replay/read_log.h"

#include "core/array.h"
#include "core/checksum.h"
#include "core/name_map.h"
#include "core/text.h"
#include "platform/thread.h"
#include "replay/recording.h"
#include "sim/edits.h"

#include <stdio.h>

// Bytes. Small copies stay in memory while there is room, and the rest go to a temporary file.
enum { LARGEST_IN_MEMORY = 1 << 20, MOST_IN_MEMORY = 32 << 20, MOST_SPOOLED = 1 << 30 };
enum { MOST_MISSES = 10000 };

typedef struct {
    const char *name;
    uint64_t hash;
    Bytes copy; // `data` is NULL unless it is in memory.
    uint32_t spooled_at;
    bool is_kept, is_missing, edited;
} ReadLogEntry;

struct ReadLog {
    OsMonitor *monitor;
    bool keeps_copies;
    NameMap by_name;
    ARRAY(ReadLogEntry) entries;
    ARRAY(uint32_t) edited; // Entries.
    size_t entries_written, edited_written;
    Arena copies;
    FILE *spool;
    size_t spooled, misses;
};

ReadLog *read_log_create(bool keeps_copies) {
    ReadLog *read_log = calloc(1, sizeof *read_log);
    if (!read_log) return NULL;
    read_log->keeps_copies = keeps_copies;
    read_log->monitor = os_monitor_create();
    if (read_log->monitor) return read_log;
    free(read_log);
    return NULL;
}

void read_log_destroy(ReadLog *read_log) {
    if (!read_log) return;
    os_monitor_destroy(read_log->monitor);
    name_map_free(&read_log->by_name);
    ARRAY_FREE(&read_log->entries);
    ARRAY_FREE(&read_log->edited);
    arena_free(&read_log->copies);
    if (read_log->spool) fclose(read_log->spool);
    free(read_log);
}

static bool keep_copy(ReadLog *read_log, ReadLogEntry *entry, Bytes contents) {
    entry->copy.size = contents.size;
    if (contents.size <= LARGEST_IN_MEMORY && read_log->copies.bytes < MOST_IN_MEMORY)
        return (entry->copy.data = arena_copy(&read_log->copies, contents.data, contents.size));
    if (contents.size > EDITS_LARGEST_KEPT || read_log->spooled > MOST_SPOOLED) return false;
    if (!read_log->spool) read_log->spool = tmpfile();
    entry->spooled_at = (uint32_t)read_log->spooled;
    read_log->spooled += contents.size;
    return read_log->spool && fseek(read_log->spool, (long)entry->spooled_at, SEEK_SET) == 0 &&
           fwrite(contents.data, 1, contents.size, read_log->spool) == contents.size &&
           fflush(read_log->spool) == 0;
}

// A file that was missing, and has come with a mount and not by an edit, counts as first read now.
static bool is_news(ReadLog *read_log, const char *name, bool is_missing) {
    uint32_t index;
    if (!name_map_get(&read_log->by_name, name, &index))
        return !is_missing || (read_log->keeps_copies && read_log->misses++ < MOST_MISSES);
    const ReadLogEntry *known = &read_log->entries.items[index];
    return known->is_missing && !known->edited && !is_missing;
}

void read_log_note_read(void *context, const char *name, Bytes contents) {
    ReadLog *read_log = context;
    ReadLogEntry entry = {.hash = checksum_add(0, contents.data, contents.size),
                          .is_missing = !contents.data};
    os_monitor_enter(read_log->monitor);
    size_t index = read_log->entries.count;
    if (is_news(read_log, name, entry.is_missing) && ARRAY_RESERVE(&read_log->entries, index + 1))
        entry.name = name_map_put(&read_log->by_name, name, (uint32_t)index);
    if (entry.name) {
        entry.is_kept =
            entry.is_missing || (read_log->keeps_copies && keep_copy(read_log, &entry, contents));
        read_log->entries.items[read_log->entries.count++] = entry;
    }
    os_monitor_leave(read_log->monitor);
}

bool read_log_has_read(ReadLog *read_log, const char *name) {
    os_monitor_enter(read_log->monitor);
    bool known = name_map_get(&read_log->by_name, name, NULL);
    os_monitor_leave(read_log->monitor);
    return known;
}

const char *read_log_name(ReadLog *read_log, size_t place, bool *was_missing) {
    os_monitor_enter(read_log->monitor);
    ReadLogEntry entry =
        place < read_log->entries.count ? read_log->entries.items[place] : (ReadLogEntry){0};
    os_monitor_leave(read_log->monitor);
    *was_missing = entry.is_missing;
    return entry.name;
}

void read_log_note_edit(ReadLog *read_log, const char *name) {
    uint32_t index;
    os_monitor_enter(read_log->monitor);
    bool known = name_map_get(&read_log->by_name, name, &index);
    ReadLogEntry *entry = known ? &read_log->entries.items[index] : NULL;
    if (entry && entry->is_kept && !entry->edited)
        entry->edited = ARRAY_PUSH(&read_log->edited, index);
    os_monitor_leave(read_log->monitor);
}

static bool append_copy(const ReadLog *read_log, const ReadLogEntry *entry, Buffer *out) {
    size_t size = entry->copy.size;
    if (entry->copy.data || size == 0) {
        buffer_append(out, entry->copy.data, size);
        return true;
    }
    uint8_t *bytes = buffer_extend(out, size);
    return bytes && fseek(read_log->spool, (long)entry->spooled_at, SEEK_SET) == 0 &&
           fread(bytes, 1, size, read_log->spool) == size;
}

static void write_item(const ReadLog *read_log, Buffer *items, ItemKind kind,
                       const ReadLogEntry *entry) {
    if (entry->is_missing && kind == ITEM_FILE) return;
    Buffer payload = {0};
    buffer_sized(&payload, text_bytes(entry->name));
    if (kind == ITEM_FILE)
        buffer_u64(&payload, entry->hash);
    else
        payload.failed |= !append_copy(read_log, entry, &payload);
    items->failed |= payload.failed;
    item_write(items, entry->is_missing ? ITEM_ABSENT : kind, buffer_bytes(&payload));
    buffer_free(&payload);
}

void read_log_write_news(ReadLog *read_log, Buffer *items) {
    os_monitor_enter(read_log->monitor);
    const ReadLogEntry *entries = read_log->entries.items;
    while (read_log->entries_written < read_log->entries.count)
        write_item(read_log, items, ITEM_FILE, &entries[read_log->entries_written++]);
    while (read_log->edited_written < read_log->edited.count)
        write_item(read_log, items, ITEM_ORIGINAL,
                   &entries[read_log->edited.items[read_log->edited_written++]]);
    os_monitor_leave(read_log->monitor);
}

void read_log_repeat(ReadLog *read_log) {
    read_log->entries_written = read_log->edited_written = 0;
}
