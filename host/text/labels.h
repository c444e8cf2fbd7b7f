// Labels: text that is laid out once, and again only when it or its font changes. The table lies in
// the simulation's region. The typesetter measures and draws them: see text.h.
#pragma once

#include "core/marks.h"
#include "core/pool.h"
#include "input/source.h"
#include "text/layout.h"

#define TEXT_MAX_LABELS (1 << 20)

typedef struct {
    Buffer text;
    Buffer names;          // The spans' ids and actions, each with its NUL.
    ARRAY(TextSpan) spans; // They point into those two.
    TextStyle style;
    float height; // If above 0, the text shrinks until it fits this and its width.
    int shown;    // How many letters are drawn. -1: all.
    bool has_actions;
    TextLayout layout; // Without inks after a change.
} Label;

// A zeroed one is empty.
typedef struct Labels {
    Pool pool;
    ARRAY(Label) table;
    size_t bytes;     // Of their texts.
    uint64_t history; // A checksum of every text that a label has been given.
    size_t with_actions;
    double time; // Seconds, for all text that waves or shakes.
} Labels;

// NULL for a dead label.
static inline Label *label_find(const Labels *labels, Handle label) {
    return pool_alive(&labels->pool, label) ? &labels->table.items[label.slot] : NULL;
}

bool label_create(Labels *labels, Text text, const TextStyle *style, Handle *out, Error *err);
// The next five ignore a dead label.
void label_destroy(Labels *labels, Handle label);
bool label_set_text(Labels *labels, Handle label, Text text, Error *err);
void label_set_height(Labels *labels, Handle label, float height);
void label_set_shown(Labels *labels, Handle label, int shown);
// All its spans together. The bytes last until it changes.
Bytes label_text(const Labels *labels, Handle label);

// Gives the name of an action's key or button.
typedef SourceText ActionNamer(void *context, const char *action, int player);
// Once a tick. Renames the actions whose key or button has changed.
void labels_step(Labels *labels, double time, ActionNamer *name, void *context);
void labels_mark(const Labels *labels, MarkSet *marks); // Their fonts and pictures.
size_t labels_memory(const Labels *labels); // Roughly their bytes, once they are laid out.
// Adds `history`, which does not depend on which labels have been freed.
uint64_t labels_checksum(const Labels *labels, uint64_t sum);
