// Breaks text into lines and places its glyphs. For the files of text/ alone.
#pragma once

#include "text/letters.h"
#include "text/typeface.h"

typedef struct {
    float x, y; // The pen, at the top of a line of its typeface.
    Rgba color;
    uint32_t glyph; // An index of its typeface's.
    uint32_t letter : 24, ink : 8;
} PlacedGlyph;

typedef struct {
    Image image;
    Rect place;
    uint32_t letter;
    uint8_t ink, alpha;
} PlacedPicture;

// One of the looks in a text. The first is that of the text as a whole.
typedef struct {
    TextStyle font;
    uint64_t serial; // Of the typeface that this led to. It never repeats.
    float outline;
    Rgba outline_color;
    float wave, shake;
} TextInk;

// A zeroed one is empty. It keeps its memory from one text to the next.
typedef struct {
    ARRAY(PlacedGlyph) glyphs; // Without the blanks.
    ARRAY(PlacedPicture) pictures;
    ARRAY(TextInk) inks;       // None until it has been laid out.
    ARRAY(TextLetter) letters; // Filled only if LAYOUT_LETTERS is among its flags.
    TextSize size;
    uint32_t length; // In letters.
    unsigned flags;
    bool uniform;    // It has one ink, and neither fine glyphs nor emoji.
    bool incomplete; // A character is missing from its fonts.
    bool cuts_word;  // A word was wider than the line.
} TextLayout;

enum {
    LAYOUT_LETTERS = 1,
    LAYOUT_BOXED = 2, // With no width, lines align within the longest, and not on x.
};

typedef struct {
    size_t end, glyphs_end, pictures_end; // The first of each that is past the line.
    float top, baseline, height, width;
    bool right_to_left;
} TextLine;

enum { SHAPED_WORDS = 512 };

typedef struct {
    uint64_t sum; // Of its typeface and its text.
    float width;
    TextLayout layout;
} ShapedWord;

// What laying out needs. A zeroed one with its typefaces' `assets` is ready.
typedef struct {
    Typefaces typefaces;
    Letters letters;
    ARRAY(TextLine) lines;
    ARRAY(TextLine) plain_lines; // Apart, as shaping a word fills `lines`.
    ShapedWord words[SHAPED_WORDS];
    // Of the text in hand.
    Text text;
    TextLayout *layout;
    Typeface *inks[TEXT_MAX_LOOKS];
    bool failed; // Memory ran out.
} Setter;

void setter_free(Setter *setter);
void layout_free(TextLayout *layout);

// Empties the layout. Returns false.
bool layout_clear(TextLayout *layout);
// Empties it, and gives it its first ink. NULL if memory ran out.
Typeface *layout_start(Setter *setter, TextLayout *layout, const TextStyle *style, unsigned flags);
int layout_pixels(double extent); // Rounds up.
// Where the left end of a line goes, once the layout has its size.
float layout_indent(const TextLayout *layout, const TextStyle *style, float width,
                    bool right_to_left);

// These three are false, and leave the layout empty, if they could not do it.

// In plain.c. The quick ways, which serve only plain characters and ASCII words: on one line, or as
// one span of several lines.
bool layout_plain(Setter *setter, TextLayout *layout, Text text, const TextStyle *style,
                  unsigned flags);
bool layout_plain_lines(Setter *setter, TextLayout *layout, Text text, const TextStyle *style,
                        unsigned flags);
bool layout_any(Setter *setter, TextLayout *layout, Text text, const TextStyle *style,
                unsigned flags);
// Whether its fonts are as they were. If so, it is in hand, and the setter's `inks` are its own.
bool layout_is_current(Setter *setter, const TextLayout *layout);

// In runs.c. Sets the advances of these letters, and adds their glyphs, which are placed as if each
// letter stood at 0, 0.
void runs_shape(Setter *setter, size_t first, size_t end);
// Gives each letter its font. One that is invisible takes its neighbour's, and so cuts no run.
void runs_choose_fonts(Setter *setter, size_t first, size_t end);
