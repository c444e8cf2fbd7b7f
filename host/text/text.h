// Measuring and drawing text. The typesetter holds only caches: open fonts, recent layouts and the
// pictures of glyphs. Measuring needs no renderer.
//
//     TextStyle style = {.builtin = FONT_MONO, .size = 14, .width = 400};
//     text_draw_string(typesetter, render, "hello", &style, 8, 8);
#pragma once

#include "render/render.h"
#include "text/fonts/font.h"

#define TEXT_MAX_BYTES (1 << 20) // Of one text. What follows is left out.
#define TEXT_MAX_LOOKS 63        // In one text. Spans with further ones look as the text does.

typedef struct Typesetter Typesetter;
struct Labels;

// `labels` may be NULL if none will be measured or drawn. Returns NULL if memory ran out.
Typesetter *typesetter_create(const Assets *assets, struct Labels *labels);
// `render` is the one it has drawn with, or NULL if none.
void typesetter_destroy(Typesetter *typesetter, Render *render);

// The start of a line is where its paragraph is read from: the right, for Arabic or Hebrew.
typedef enum { TEXT_LEFT, TEXT_CENTER, TEXT_RIGHT, TEXT_JUSTIFY, TEXT_START, TEXT_END } TextAlign;

extern const char *const text_align_names[]; // By value, then NULL.

// Zeros are the defaults.
typedef struct {
    Handle font; // A font asset. If {0} or released, the next two apply.
    BuiltinFont builtin;
    int size;
    float width;     // Lines wrap to fit it, and align within it.
    TextAlign align; // With no width, the first three align lines on x.
    int resize;      // A size in place of the font's own. Spans and pictures are scaled with it.
} TextStyle;

// How a span differs from the rest of its text. Zeros: not at all.
typedef struct {
    Handle font;
    int size; // Of its font, or the height of its picture.
    bool has_outline, has_outline_color;
    float outline;
    Rgba outline_color;
    float wave, shake; // How far its letters move, in pixels.
    Image picture;     // It stands before the span's text, as one letter.
    Vec2 picture_size;
} SpanLook;

static inline bool span_look_is_special(const SpanLook *look) {
    return !handle_is_none(look->font) || look->size || look->has_outline ||
           look->has_outline_color || look->wave != 0 || look->shake != 0 || look->picture.kind;
}

// A run of UTF-8 in one colour, which the pen's tints. A malformed byte is U+FFFD.
typedef struct {
    Bytes text;
    Rgba color;
    SpanLook look;
    // Only labels use the rest.
    const char *id;
    const char *action; // Its text is to follow the name of this action's key or button.
    int player;
} TextSpan;

typedef struct {
    const TextSpan *spans;
    size_t count;
} Text;

// Rounded up to whole pixels, without outlines. An empty text has one line.
typedef struct {
    int width, height, lines;
    bool right_to_left; // Its first paragraph.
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

// A grapheme cluster: what a reader takes for one character. A picture is one too.
typedef struct {
    Rect box;     // As high as its line.
    uint32_t end; // The byte after it, counted through all the spans.
    uint32_t span;
    bool right_to_left;
} TextLetter;

typedef struct {
    const TextLetter
        *items; // In the order of reading. They last until the typesetter is next used.
    size_t count;
    TextSize size;
} TextLetters;

// Widens `box` over `next` if that lies right beside it in the same line.
bool text_join_boxes(Rect *box, Rect next);
TextLetters text_letters(Typesetter *typesetter, Text text, const TextStyle *style);

typedef struct {
    float line_height, baseline; // The baseline is measured from the top of a line.
} TextMetrics;

TextMetrics text_metrics(Typesetter *typesetter, const TextStyle *style);

// Labels: see labels.h. A dead one has no size, and draws nothing.

// A label is a box: as wide as its style says, or else as its longest line.
TextSize label_size(Typesetter *typesetter, Handle label);
// The size of its font, once shrunk to fit.
int label_font_size(Typesetter *typesetter, Handle label);
size_t label_length(Typesetter *typesetter, Handle label); // In letters.
TextLetters label_letters(Typesetter *typesetter, Handle label);

typedef struct {
    Vec2 shift;
    float alpha;
} LetterPose;

// Puts the top left of the box at `x`, `y`.
void label_draw(Typesetter *typesetter, Render *render, Handle label, float x, float y);
// The same, with a pose for each of the first `count` letters.
void label_draw_posed(Typesetter *typesetter, Render *render, Handle label, Vec2 at,
                      const LetterPose *poses, size_t count);
