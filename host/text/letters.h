// What Unicode says of a text, before any font is asked: its letters, their scripts and directions,
// and where lines may break. A letter is a grapheme cluster: what a reader takes for one character.
// For the files of text/ alone.
#pragma once

#include "core/array.h"
#include "text/characters.h"
#include "text/text.h"

enum { PICTURE_CHARACTER = 0xFFFC };

enum {
    LETTER_BLANK = 1,
    LETTER_HANGS = 2, // A blank that may hang past the end of a line.
    LETTER_INVISIBLE = 4,
    LETTER_TAB = 8,
    LETTER_NEWLINE = 16,
    LETTER_PICTURE = 32,
    LETTER_MAY_START_LINE = 64,
};

typedef struct {
    uint32_t first;  // Its first character.
    uint32_t offset; // In bytes, through all the spans.
    uint32_t script, span;
    uint8_t flags, level; // An odd level runs from right to left.
    // Layout fills in the rest.
    uint8_t ink, font;
    float advance;
    float lead; // The part of `advance` that is kerning with the letter before.
    float x;
} Letter;

// A zeroed one is empty. It keeps its memory from one text to the next.
typedef struct {
    ARRAY(uint32_t) characters; // Without controls, but for tabs and line ends.
    ARRAY(uint32_t) owners;     // The letter of each character.
    ARRAY(Letter) letters;      // One more stands after the last, for where that ends.
    ARRAY(char) breaks;
    ARRAY(uint16_t) utf16;
    ARRAY(uint8_t) levels;
    ARRAY(int32_t) order;
    struct UBiDi *bidi;
} Letters;

// False if memory ran out. The functions below then need none.
bool letters_read(Letters *all, Text text);
void letters_free(Letters *all);

// Has a bit for each byte of a short text at which a line may start. 0 for one of over 64 bytes.
uint64_t letters_phrase_breaks(Bytes text);

// These take the letters of one paragraph, from `first` to before `end`.

// Finds their scripts and levels. Returns whether the paragraph runs from right to left, which is
// `otherwise` if none of its letters has a direction.
bool letters_resolve(Letters *all, size_t first, size_t end, bool otherwise);
void letters_find_breaks(Letters *all, size_t first, size_t end);
// The letters of one line from left to right, counted from `first`. NULL if that is their order.
const int32_t *letters_reorder(Letters *all, size_t first, size_t end);
