#include "text/editing.h"

#include "core/text.h"
#include "text/characters.h"

static bool is_in_word(Bytes text, size_t at) {
    const char *start = (const char *)text.data + at;
    return character_is_in_word(utf8_next(&start, (const char *)text.data + text.size));
}

size_t editing_step(Bytes text, size_t at, bool forward, bool by_word) {
    size_t found = forward ? text.size : 0;
    bool was_in_word = false;
    // Only from the start of a text is it known where its clusters end.
    for (size_t place = 0; place < (forward ? text.size : at);
         place = unicode_letter_end(text, place)) {
        bool in_word = is_in_word(text, place);
        if (!by_word || (in_word != was_in_word && in_word != forward)) {
            if (!forward)
                found = place;
            else if (place > at)
                return place;
        }
        was_in_word = in_word;
    }
    return found;
}

bool editing_erase(Buffer *text, TextSelection *selection) {
    size_t from = selection_start(*selection), to = selection_end(*selection);
    if (from == to) return false;
    memmove(text->data + from, text->data + to, text->size - to);
    buffer_truncate(text, text->size - (to - from));
    *selection = (TextSelection){from, from};
    return true;
}

bool editing_insert(Buffer *text, TextSelection *selection, Bytes typed, size_t limit) {
    if (typed.size == 0) return false;
    bool erased = editing_erase(text, selection);
    size_t room = limit - MIN(limit, text->size), after = text->size - selection->caret;
    size_t size = typed.size <= room ? typed.size : editing_step(typed, room + 1, false, false);
    if (size == 0 || !buffer_extend(text, size)) return erased;
    uint8_t *at = text->data + selection->caret;
    memmove(at + size, at, after);
    for (size_t i = 0; i < size; i++) at[i] = MAX(typed.data[i], ' ');
    selection->anchor = selection->caret += size;
    return true;
}

// A stop is a place counted in letters: 0 is before the first.

static size_t place_of(TextLetters letters, size_t stop) {
    return stop ? letters.items[stop - 1].end : 0;
}

static size_t stop_of(TextLetters letters, size_t at) {
    size_t stop = 0;
    while (stop < letters.count && letters.items[stop].end <= at) stop++;
    return stop;
}

static float x_of(TextLetters letters, size_t stop) {
    if (stop == 0) return letters.size.right_to_left ? (float)letters.size.width : 0;
    const TextLetter *letter = &letters.items[stop - 1];
    return letter->box.x + (letter->right_to_left ? 0 : letter->box.width);
}

float editing_caret_x(TextLetters letters, size_t at) {
    return x_of(letters, stop_of(letters, at));
}

size_t editing_place_at(TextLetters letters, float x) {
    size_t best = 0;
    for (size_t stop = 1; stop <= letters.count; stop++)
        if (fabsf(x_of(letters, stop) - x) <= fabsf(x_of(letters, best) - x)) best = stop;
    return place_of(letters, best);
}

// Stops that share a spot are ordered as the paragraph reads, so that each can be reached.
static bool lies_beyond(TextLetters letters, size_t stop, size_t other, bool right) {
    float gap = x_of(letters, stop) - x_of(letters, other);
    if (gap != 0) return (gap > 0) == right;
    return stop != other && (stop > other) == (right != letters.size.right_to_left);
}

size_t editing_beside(TextLetters letters, size_t at, bool right) {
    size_t from = stop_of(letters, at), best = from;
    for (size_t stop = 0; stop <= letters.count; stop++)
        if (lies_beyond(letters, stop, from, right) &&
            (best == from || lies_beyond(letters, best, stop, right)))
            best = stop;
    return place_of(letters, best);
}

bool editing_next_stretch(TextLetters letters, size_t *from, size_t to, Rect *out) {
    size_t next = stop_of(letters, *from), end = stop_of(letters, to);
    if (next >= end) return false;
    *out = letters.items[next++].box;
    while (next < end && text_join_boxes(out, letters.items[next].box)) next++;
    *from = place_of(letters, next);
    return true;
}
