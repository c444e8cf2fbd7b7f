#include "sim/journal.h"

#include "core/text.h"

#include <inttypes.h>
#include <string.h>

static void copy_start(char *out, size_t room, const char *text) {
    size_t size = utf8_start(text_bytes(text), room - 1);
    memcpy(out, text, size);
    out[size] = 0;
}

const JournalEntry *journal_entry(const Journal *journal, size_t age) {
    return &journal->entries[(journal->next - 1 - age) % JOURNAL_EVENTS];
}

void journal_add(Journal *journal, int64_t tick, const char *name, int count,
                 const EventValue *values) {
    if (journal->frozen) return;
    JournalEntry *entry = &journal->entries[journal->next++ % JOURNAL_EVENTS];
    journal->count = MIN(journal->count + 1, JOURNAL_EVENTS);
    entry->tick = tick;
    entry->count = count;
    copy_start(entry->name, sizeof entry->name, name);
    for (int i = 0; i < MIN(count, JOURNAL_VALUES); i++) {
        entry->values[i] = values[i];
        entry->values[i].text = NULL;
        copy_start(entry->texts[i], sizeof entry->texts[i], values[i].text ? values[i].text : "");
    }
}

void journal_describe_values(const JournalEntry *entry, Buffer *out) {
    for (int i = 0; i < MIN(entry->count, JOURNAL_VALUES); i++) {
        const EventValue *value = &entry->values[i];
        const char *text = entry->texts[i], *dot = strchr(text, '.');
        if (i > 0) buffer_append_text(out, ", ");
        switch (value->kind) {
        case EVENT_NIL: buffer_append_text(out, "nil"); break;
        case EVENT_FLAG: buffer_append_text(out, value->flag ? "true" : "false"); break;
        case EVENT_INTEGER: buffer_printf(out, "%" PRId64, value->integer); break;
        case EVENT_NUMBER: buffer_printf(out, "%.4g", value->number); break;
        case EVENT_TEXT: buffer_printf(out, "\"%s\"", text); break;
        case EVENT_HANDLE:
            buffer_append_text(out, dot ? dot + 1 : text);
            if (!handle_is_none(value->handle)) buffer_printf(out, " %u", value->handle.slot + 1);
            break;
        }
    }
    if (entry->count > JOURNAL_VALUES) buffer_append_text(out, ", …");
}
