// Editing one line of text. Places are byte offsets, and a caret stands between grapheme clusters.
#pragma once

#include "core/buffer.h"
#include "text/text.h"

typedef struct {
    size_t caret, anchor; // What lies between them is selected.
} TextSelection;

static inline size_t selection_start(TextSelection s) { return MIN(s.caret, s.anchor); }
static inline size_t selection_end(TextSelection s) { return MAX(s.caret, s.anchor); }

// The place one letter or word on or back, in the order of reading.
size_t editing_step(Bytes text, size_t at, bool forward, bool by_word);
// These two return whether the text has changed.
bool editing_erase(Buffer *text, TextSelection *selection);
// Replaces the selection. Line breaks and tabs become spaces, and the letters that would take the
// text past `limit` bytes are left out.
bool editing_insert(Buffer *text, TextSelection *selection, Bytes typed, size_t limit);

// Where directions meet, a caret stays with the letter before it.
float editing_caret_x(TextLetters letters, size_t at);
size_t editing_place_at(TextLetters letters, float x);
// The place that is next on the screen, to the right or to the left.
size_t editing_beside(TextLetters letters, size_t at, bool right);
// The next stretch of the screen that bytes `*from` to `to` cover. False when none is left.
bool editing_next_stretch(TextLetters letters, size_t *from, size_t to, Rect *out);
