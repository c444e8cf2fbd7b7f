// Labels: text that is laid out once, and again only when it or its font changes. The table lies in
// the simulation's region. The typesetter measures and draws them: see text.h.
#pragma once

#include "core/marks.h"
#include "core/pool.h"
#include "text/layout.h"

#define TEXT_MAX_LABELS (1 << 20)

typedef struct {
    Buffer text;
    ARRAY(TextSpan) spans; // They point into `text`.
    TextStyle style;
    TextLayout layout;
    uint64_t laid_out_in; // The typeface's serial, which never repeats; 0 after a change.
} Label;

// A zeroed one is empty.
typedef struct Labels {
    Pool pool;
    ARRAY(Label) table;
    size_t bytes;     // Of their texts.
    uint64_t history; // A checksum of every text that a label has been given.
} Labels;

// NULL for a dead label.
static inline Label *label_find(const Labels *labels, Handle label) {
    return pool_alive(&labels->pool, label) ? &labels->table.items[label.slot] : NULL;
}

bool label_create(Labels *labels, Text text, const TextStyle *style, Handle *out, Error *err);
// The next three ignore a dead label.
void label_destroy(Labels *labels, Handle label);
bool label_set_text(Labels *labels, Handle label, Text text, Error *err);
// All its spans together. The bytes last until it changes.
Bytes label_text(const Labels *labels, Handle label);

void labels_mark(const Labels *labels, MarkSet *marks); // Marks their fonts.
size_t labels_memory(const Labels *labels); // Roughly their bytes, once they are laid out.
// Adds `history`, which does not depend on which labels have been freed.
uint64_t labels_checksum(const Labels *labels, uint64_t sum);
