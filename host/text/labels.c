#include "text/labels.h"

#include "core/checksum.h"
#include "core/text.h"
#include "render/marks.h"

#include <string.h>

enum { LABEL_OVERHEAD = 2048 };

bool label_create(Labels *labels, Text text, const TextStyle *style, Handle *out, Error *err) {
    Pool *pool = &labels->pool;
    if (pool->live == TEXT_MAX_LABELS)
        return error_set(err, "there are %d labels, which is the limit", TEXT_MAX_LABELS);
    if (!ARRAY_RESERVE(&labels->table, pool->slots.count + 1) || !pool_claim(pool, out))
        return error_out_of_memory(err);
    labels->table.items[out->slot] = (Label){.style = *style, .shown = -1};
    if (label_set_text(labels, *out, text, err)) return true;
    label_destroy(labels, *out);
    return false;
}

void label_destroy(Labels *labels, Handle label) {
    Label *found = label_find(labels, label);
    if (!found) return;
    labels->bytes -= found->text.size;
    labels->with_actions -= found->has_actions;
    buffer_free(&found->text);
    buffer_free(&found->names);
    ARRAY_FREE(&found->spans);
    layout_free(&found->layout);
    pool_release(&labels->pool, label);
}

// Copies the spans' text, which lies elsewhere, into the label.
static bool keep_text(Labels *labels, Label *label) {
    size_t size = 0;
    ARRAY_EACH (const TextSpan, span, &label->spans) size += span->text.size;
    label->layout.inks.count = 0;
    labels->bytes -= label->text.size;
    buffer_clear(&label->text);
    uint8_t *copy = buffer_extend(&label->text, size);
    if (!copy) label->spans.count = 0;
    ARRAY_EACH (TextSpan, span, &label->spans) {
        if (span->text.size) memcpy(copy, span->text.data, span->text.size);
        span->text.data = copy;
        copy += span->text.size;
    }
    labels->bytes += label->text.size;
    return copy != NULL;
}

static size_t room_for(const char *name) { return name ? strlen(name) + 1 : 0; }

static const char *keep_name(const char *name, uint8_t **room) {
    size_t size = room_for(name);
    if (!name) return NULL;
    *room += size;
    return memcpy(*room - size, name, size);
}

bool label_set_text(Labels *labels, Handle label, Text text, Error *err) {
    Label *target = label_find(labels, label);
    if (!target) return true;
    size_t size = 0;
    for (size_t i = 0; i < text.count; i++)
        size += room_for(text.spans[i].id) + room_for(text.spans[i].action);
    buffer_clear(&target->names);
    uint8_t *names = size ? buffer_extend(&target->names, size) : NULL;
    bool ok = (names || !size) && ARRAY_RESERVE(&target->spans, text.count);
    labels->with_actions -= target->has_actions;
    target->has_actions = false;
    target->spans.count = ok ? text.count : 0;
    for (size_t i = 0; i < target->spans.count; i++) {
        TextSpan *span = &target->spans.items[i];
        *span = text.spans[i];
        span->id = keep_name(span->id, &names);
        span->action = keep_name(span->action, &names);
        target->has_actions |= span->action != NULL;
    }
    labels->with_actions += target->has_actions;
    if (!keep_text(labels, target) || !ok) return error_out_of_memory(err);
    labels->history = checksum_add(labels->history, buffer_text(&target->text), target->text.size);
    return true;
}

void label_set_height(Labels *labels, Handle label, float height) {
    Label *found = label_find(labels, label);
    if (!found) return;
    found->height = height;
    found->layout.inks.count = 0;
}

void label_set_shown(Labels *labels, Handle label, int shown) {
    Label *found = label_find(labels, label);
    if (found) found->shown = shown;
}

static void rename_action(Labels *labels, Label *label, TextSpan *span, SourceText now) {
    if (text_equals(span->text, now.text)) return;
    Buffer former = {0};
    buffer_append(&former, buffer_text(&label->text), label->text.size);
    if (former.failed) return;
    ARRAY_EACH (TextSpan, other, &label->spans)
        other->text.data =
            (const uint8_t *)buffer_text(&former) + (other->text.data - label->text.data);
    span->text = text_bytes(now.text);
    keep_text(labels, label);
    buffer_free(&former);
}

void labels_step(Labels *labels, double time, ActionNamer *name, void *context) {
    labels->time = time;
    for (size_t i = 0; labels->with_actions && i < labels->pool.slots.count; i++) {
        Label *label = &labels->table.items[i];
        if (!pool_slot_live(&labels->pool, i) || !label->has_actions) continue;
        ARRAY_EACH (TextSpan, span, &label->spans)
            if (span->action)
                rename_action(labels, label, span, name(context, span->action, span->player));
    }
}

Bytes label_text(const Labels *labels, Handle label) {
    const Label *found = label_find(labels, label);
    return found ? buffer_bytes(&found->text) : (Bytes){0};
}

void labels_mark(const Labels *labels, MarkSet *marks) {
    for (size_t i = 0; i < labels->pool.slots.count; i++) {
        if (!pool_slot_live(&labels->pool, i)) continue;
        marks_add(marks, MARK_ASSET, labels->table.items[i].style.font);
        ARRAY_EACH (const TextSpan, span, &labels->table.items[i].spans) {
            marks_add(marks, MARK_ASSET, span->look.font);
            image_mark(span->look.picture, marks);
        }
    }
}

size_t labels_memory(const Labels *labels) {
    return (size_t)labels->pool.live * LABEL_OVERHEAD + labels->bytes * sizeof(PlacedGlyph);
}

uint64_t labels_checksum(const Labels *labels, uint64_t sum) {
    return labels->history ? CHECKSUM_VALUE(sum, labels->history) : sum;
}
