#include "replay/ledger.h"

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
} LedgerEntry;

struct Ledger {
    OsMonitor *monitor;
    bool keeps_copies;
    NameMap by_name;
    ARRAY(LedgerEntry) entries;
    ARRAY(uint32_t) edited; // Entries.
    size_t entries_written, edited_written;
    Arena copies;
};

Ledger *ledger_create(bool keeps_copies) {
    Ledger *ledger = calloc(1, sizeof *ledger);
    if (!ledger) return NULL;
    ledger->keeps_copies = keeps_copies;
    ledger->monitor = os_monitor_create();
    if (ledger->monitor) return ledger;
    free(ledger);
    return NULL;
}

void ledger_destroy(Ledger *ledger) {
    if (!ledger) return;
    os_monitor_destroy(ledger->monitor);
    name_map_free(&ledger->by_name);
    ARRAY_FREE(&ledger->entries);
    ARRAY_FREE(&ledger->edited);
    arena_free(&ledger->copies);
    free(ledger);
}

void ledger_note_read(void *context, const char *name, Bytes contents) {
    Ledger *ledger = context;
    LedgerEntry entry = {.hash = checksum_add(0, contents.data, contents.size)};
    os_monitor_enter(ledger->monitor);
    size_t index = ledger->entries.count;
    if (!name_map_get(&ledger->by_name, name, NULL) && ARRAY_RESERVE(&ledger->entries, index + 1))
        entry.name = name_map_put(&ledger->by_name, name, (uint32_t)index);
    if (entry.name) {
        if (ledger->keeps_copies && contents.size <= LEDGER_LARGEST_COPY &&
            ledger->copies.bytes < LEDGER_MAX_COPIED)
            entry.copy =
                (Bytes){arena_copy(&ledger->copies, contents.data, contents.size), contents.size};
        ledger->entries.items[ledger->entries.count++] = entry;
    }
    os_monitor_leave(ledger->monitor);
}

bool ledger_has_read(Ledger *ledger, const char *name) {
    os_monitor_enter(ledger->monitor);
    bool known = name_map_get(&ledger->by_name, name, NULL);
    os_monitor_leave(ledger->monitor);
    return known;
}

void ledger_note_edit(Ledger *ledger, const char *name) {
    uint32_t index;
    os_monitor_enter(ledger->monitor);
    bool known = name_map_get(&ledger->by_name, name, &index);
    LedgerEntry *entry = known ? &ledger->entries.items[index] : NULL;
    if (entry && entry->copy.data && !entry->edited)
        entry->edited = ARRAY_PUSH(&ledger->edited, index);
    os_monitor_leave(ledger->monitor);
}

static void write_item(Buffer *items, ItemKind kind, const LedgerEntry *entry) {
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

void ledger_write_news(Ledger *ledger, Buffer *items) {
    os_monitor_enter(ledger->monitor);
    const LedgerEntry *entries = ledger->entries.items;
    while (ledger->entries_written < ledger->entries.count)
        write_item(items, ITEM_FILE, &entries[ledger->entries_written++]);
    while (ledger->edited_written < ledger->edited.count)
        write_item(items, ITEM_ORIGINAL, &entries[ledger->edited.items[ledger->edited_written++]]);
    os_monitor_leave(ledger->monitor);
}

void ledger_repeat(Ledger *ledger) { ledger->entries_written = ledger->edited_written = 0; }
