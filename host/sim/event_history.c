#include "sim/event_history.h"

#include "core/text.h"

#include <inttypes.h>
#include <string.h>

static void copy_start(char *out, size_t room, const char *text) {
    size_t size = utf8_start(text_bytes(text), room - 1);
    memcpy(out, text, size);
    out[size] = 0;
}

const PastEvent *event_history_entry(const EventHistory *history, size_t age) {
    return &history->entries[(history->next - 1 - age) % EVENT_HISTORY_LENGTH];
}

void event_history_add(EventHistory *history, int64_t tick, const char *name, int count,
                       const EventValue *values) {
    if (history->frozen) return;
    PastEvent *entry = &history->entries[history->next++ % EVENT_HISTORY_LENGTH];
    history->count = MIN(history->count + 1, EVENT_HISTORY_LENGTH);
    entry->tick = tick;
    entry->count = count;
    copy_start(entry->name, sizeof entry->name, name);
    for (int i = 0; i < MIN(count, EVENT_HISTORY_VALUES); i++) {
        entry->values[i] = values[i];
        entry->values[i].text = NULL;
        copy_start(entry->texts[i], sizeof entry->texts[i], values[i].text ? values[i].text : "");
    }
}

void event_history_describe_values(const PastEvent *entry, Buffer *out) {
    for (int i = 0; i < MIN(entry->count, EVENT_HISTORY_VALUES); i++) {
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
    if (entry->count > EVENT_HISTORY_VALUES) buffer_append_text(out, ", …");
}
