// Measuring and drawing text. The typesetter holds only caches: open fonts and the pictures of
// their glyphs. Measuring needs no renderer.
//
//     TextStyle style = {.builtin = FONT_MONO, .size = 14, .width = 400};
//     text_draw_string(typesetter, render, "hello", &style, 8, 8);
#pragma once

#include "render/render.h"
#include "text/fonts/font.h"

#define TEXT_MAX_BYTES (1 << 20) // Of one text. What follows is left out.

typedef struct Typesetter Typesetter;
struct Labels;

// `labels` may be NULL if none will be measured or drawn. Returns NULL if memory ran out.
Typesetter *typesetter_create(const Assets *assets, struct Labels *labels);
// `render` is the one it has drawn with, or NULL if none.
void typesetter_destroy(Typesetter *typesetter, Render *render);

typedef enum { TEXT_LEFT, TEXT_CENTER, TEXT_RIGHT, TEXT_JUSTIFY } TextAlign;

extern const char *const text_align_names[]; // By value, then NULL.

// Zeros are the defaults.
typedef struct {
    Handle font; // A font asset. If {0} or released, the next two apply.
    BuiltinFont builtin;
    int size;
    float width;     // Lines wrap to fit it, and align within it.
    TextAlign align; // With no width, lines align on x.
} TextStyle;

// A run of UTF-8 in one colour, which the pen's tints. A malformed byte is U+FFFD.
typedef struct {
    Bytes text;
    Rgba color;
} TextSpan;

typedef struct {
    const TextSpan *spans;
    size_t count;
} Text;

// Rounded up to whole pixels, without outlines. An empty text has one line.
typedef struct {
    int width, height, lines;
} TextSize;

// When memory runs out, these measure and draw less than all.
TextSize text_measure(Typesetter *typesetter, Text text, const TextStyle *style);
// Whether the font or its fallbacks have every character, and the UTF-8 is well formed.
bool text_can_render(Typesetter *typesetter, Text text, const TextStyle *style);
// `y` is the top of the first line.
TextSize text_draw(Typesetter *typesetter, Render *render, Text text, const TextStyle *style,
                   float x, float y);

TextSize text_draw_string(Typesetter *typesetter, Render *render, const char *string,
                          const TextStyle *style, float x, float y);

typedef struct {
    float line_height, baseline; // The baseline is measured from the top of a line.
} TextMetrics;

TextMetrics text_metrics(Typesetter *typesetter, const TextStyle *style);

// Labels: see labels.h. A dead one has no size, and draws nothing.

// A label is a box: as wide as its style says, or else as its longest line.
TextSize label_size(Typesetter *typesetter, Handle label);
// Puts the top left of the box at `x`, `y`.
void label_draw(Typesetter *typesetter, Render *render, Handle label, float x, float y);
