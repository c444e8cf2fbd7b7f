#include "text/labels.h"

#include "core/checksum.h"

#include <string.h>

enum { LABEL_OVERHEAD = 2048 };

bool label_create(Labels *labels, Text text, const TextStyle *style, Handle *out, Error *err) {
    Pool *pool = &labels->pool;
    if (pool->live == TEXT_MAX_LABELS)
        return error_set(err, "there are %d labels, which is the limit", TEXT_MAX_LABELS);
    if (!ARRAY_RESERVE(&labels->table, pool->slots.count + 1) || !pool_claim(pool, out))
        return error_out_of_memory(err);
    labels->table.items[out->slot] = (Label){.style = *style};
    if (label_set_text(labels, *out, text, err)) return true;
    label_destroy(labels, *out);
    return false;
}

void label_destroy(Labels *labels, Handle label) {
    Label *found = label_find(labels, label);
    if (!found) return;
    labels->bytes -= found->text.size;
    buffer_free(&found->text);
    ARRAY_FREE(&found->spans);
    ARRAY_FREE(&found->layout.glyphs);
    pool_release(&labels->pool, label);
}

bool label_set_text(Labels *labels, Handle label, Text text, Error *err) {
    Label *target = label_find(labels, label);
    if (!target) return true;
    target->laid_out_in = 0;
    target->spans.count = 0;
    labels->bytes -= target->text.size;
    buffer_clear(&target->text);
    size_t size = 0;
    for (size_t i = 0; i < text.count; i++) size += text.spans[i].text.size;
    uint8_t *copy = buffer_extend(&target->text, size);
    if (!copy || !ARRAY_RESERVE(&target->spans, text.count)) {
        buffer_clear(&target->text);
        return error_out_of_memory(err);
    }
    for (const TextSpan *span = text.spans; target->spans.count < text.count; span++) {
        if (span->text.size) memcpy(copy, span->text.data, span->text.size);
        target->spans.items[target->spans.count++] =
            (TextSpan){{copy, span->text.size}, span->color};
        copy += span->text.size;
    }
    labels->bytes += size;
    labels->history = checksum_add(labels->history, buffer_text(&target->text), size);
    return true;
}

Bytes label_text(const Labels *labels, Handle label) {
    const Label *found = label_find(labels, label);
    return found ? buffer_bytes(&found->text) : (Bytes){0};
}

void labels_mark(const Labels *labels, MarkSet *marks) {
    for (size_t i = 0; i < labels->pool.slots.count; i++)
        if (pool_slot_live(&labels->pool, i))
            marks_add(marks, MARK_ASSET, labels->table.items[i].style.font);
}

size_t labels_memory(const Labels *labels) {
    return (size_t)labels->pool.live * LABEL_OVERHEAD + labels->bytes * sizeof(PlacedGlyph);
}

uint64_t labels_checksum(const Labels *labels, uint64_t sum) {
    return labels->history ? CHECKSUM_VALUE(sum, labels->history) : sum;
}
