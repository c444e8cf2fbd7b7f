#include "replay/read_log.h"

#include "core/array.h"
#include "core/checksum.h"
#include "core/name_map.h"
#include "core/text.h"
#include "platform/thread.h"
#include "replay/recording.h"

typedef struct {
    const char *name;
    uint64_t hash;
    Bytes copy; // `data` is NULL if none was kept.
    bool edited;
} ReadLogEntry;

struct ReadLog {
    OsMonitor *monitor;
    bool keeps_copies;
    NameMap by_name;
    ARRAY(ReadLogEntry) entries;
    ARRAY(uint32_t) edited; // Entries.
    size_t entries_written, edited_written;
    Arena copies;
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
    free(read_log);
}

void read_log_note_read(void *context, const char *name, Bytes contents) {
    ReadLog *read_log = context;
    ReadLogEntry entry = {.hash = checksum_add(0, contents.data, contents.size)};
    os_monitor_enter(read_log->monitor);
    size_t index = read_log->entries.count;
    if (!name_map_get(&read_log->by_name, name, NULL) &&
        ARRAY_RESERVE(&read_log->entries, index + 1))
        entry.name = name_map_put(&read_log->by_name, name, (uint32_t)index);
    if (entry.name) {
        if (read_log->keeps_copies && contents.size <= READ_LOG_LARGEST_COPY &&
            read_log->copies.bytes < READ_LOG_MAX_COPIED)
            entry.copy =
                (Bytes){arena_copy(&read_log->copies, contents.data, contents.size), contents.size};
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

void read_log_note_edit(ReadLog *read_log, const char *name) {
    uint32_t index;
    os_monitor_enter(read_log->monitor);
    bool known = name_map_get(&read_log->by_name, name, &index);
    ReadLogEntry *entry = known ? &read_log->entries.items[index] : NULL;
    if (entry && entry->copy.data && !entry->edited)
        entry->edited = ARRAY_PUSH(&read_log->edited, index);
    os_monitor_leave(read_log->monitor);
}

static void write_item(Buffer *items, ItemKind kind, const ReadLogEntry *entry) {
    Buffer payload = {0};
    buffer_sized(&payload, text_bytes(entry->name));
    if (kind == ITEM_FILE)
        buffer_u64(&payload, entry->hash);
    else
        buffer_append(&payload, entry->copy.data, entry->copy.size);
    items->failed |= payload.failed;
    item_write(items, kind, buffer_bytes(&payload));
    buffer_free(&payload);
}

void read_log_write_news(ReadLog *read_log, Buffer *items) {
    os_monitor_enter(read_log->monitor);
    const ReadLogEntry *entries = read_log->entries.items;
    while (read_log->entries_written < read_log->entries.count)
        write_item(items, ITEM_FILE, &entries[read_log->entries_written++]);
    while (read_log->edited_written < read_log->edited.count)
        write_item(items, ITEM_ORIGINAL,
                   &entries[read_log->edited.items[read_log->edited_written++]]);
    os_monitor_leave(read_log->monitor);
}

void read_log_repeat(ReadLog *read_log) {
    read_log->entries_written = read_log->edited_written = 0;
}
