#include "text/layout.h"

#include "core/text.h"

enum { TAB_SPACES = 4, MAX_EXTENT = 1 << 30 };

// A place in the text.
typedef struct {
    const TextSpan *span, *spans_end;
    const char *at, *end;
    size_t budget; // Bytes that the spans after this one may still add.
} LayoutCursor;

// How far a line has got.
typedef struct {
    LayoutCursor rest;
    size_t count; // Glyphs placed, in the whole text.
    float width;  // Without trailing spaces.
} LineEnd;

typedef struct {
    TextLayout *layout;
    Typeface *typeface;
    float limit; // The width to wrap at.
    float y;
} Setter;

typedef enum { ENDED_BY_TEXT, ENDED_BY_NEWLINE, ENDED_BY_WIDTH } Ending;

static void enter_span(LayoutCursor *cursor) {
    size_t size = MIN(cursor->span->text.size, cursor->budget);
    cursor->budget -= size;
    cursor->at = (const char *)cursor->span->text.data;
    cursor->end = size ? cursor->at + size : cursor->at;
}

static inline bool has_more(LayoutCursor *cursor) {
    while (UNLIKELY(cursor->at == cursor->end)) {
        if (cursor->span + 1 == cursor->spans_end) return false;
        cursor->span++;
        enter_span(cursor);
    }
    return true;
}

static inline uint32_t next_character(LayoutCursor *cursor) {
    if ((uint8_t)*cursor->at < 0x80) return (uint8_t)*cursor->at++;
    const char *at = cursor->at;
    uint32_t character = utf8_next(&at, cursor->end);
    cursor->at = at;
    return character;
}

static bool may_break(unsigned before, unsigned after) {
    if (after & GLYPH_SPACE) return false;
    if (before & GLYPH_SPACE) return true;
    if (before & GLYPH_NO_LINE_END || after & GLYPH_NO_LINE_START) return false;
    return before & GLYPH_BREAK_AFTER || after & GLYPH_BREAK_BEFORE;
}

static float next_tab_stop(Typeface *typeface, float x) {
    uint32_t space = typeface_glyph(typeface, ' ');
    float stop = MAX(TAB_SPACES * typeface->glyphs.items[space].advance, 1);
    return (floorf(x / stop) + 1) * stop;
}

// Places the glyphs of one line, and moves `line` from its start to its end.
static Ending set_line(const Setter *setter, LineEnd *line) {
    Typeface *typeface = setter->typeface;
    PlacedGlyph *placed = setter->layout->glyphs.items;
    const bool wraps = setter->limit > 0;
    const size_t first = line->count;
    LayoutCursor cursor = line->rest;
    size_t count = first;
    LineEnd last_break = {.count = first};
    uint32_t previous = 0;
    unsigned previous_flags = 0;
    float x = 0, width = 0;
    while (has_more(&cursor)) {
        const char *start = cursor.at;
        uint32_t character = next_character(&cursor);
        if (UNLIKELY(character == '\n')) {
            *line = (LineEnd){cursor, count, x};
            return ENDED_BY_NEWLINE;
        }
        uint32_t index = typeface_glyph(typeface, character);
        Glyph glyph = typeface->glyphs.items[index];
        float left = x + typeface_kerning(typeface, previous, index);
        if (wraps && !(glyph.flags & GLYPH_SPACE) && count > first) {
            LineEnd here = {cursor, count, width};
            here.rest.at = start;
            if (may_break(previous_flags, glyph.flags)) last_break = here;
            if (glyph.advance > 0 && left + glyph.advance > setter->limit) {
                // A word that is wider than the line breaks where it must.
                *line = last_break.count > first ? last_break : here;
                return ENDED_BY_WIDTH;
            }
        }
        if (!(glyph.flags & GLYPH_BLANK))
            placed[count++] = (PlacedGlyph){left, setter->y, cursor.span->color, index};
        x = UNLIKELY(character == '\t') ? next_tab_stop(typeface, x) : left + glyph.advance;
        if (!(glyph.flags & GLYPH_SPACE)) width = x;
        // Spaces count in a line's width only as far as they fit.
        if (wraps && x > setter->limit) x = MAX(width, setter->limit);
        previous = index;
        previous_flags = glyph.flags;
    }
    *line = (LineEnd){cursor, count, x};
    return ENDED_BY_TEXT;
}

// Whether justifying may widen the gap between two neighbours.
static bool is_gap(Typeface *typeface, const PlacedGlyph *before, const PlacedGlyph *after) {
    const Glyph *glyph = &typeface->glyphs.items[before->glyph];
    float touching =
        before->x + glyph->advance + typeface_kerning(typeface, before->glyph, after->glyph);
    return glyph->flags & GLYPH_BREAK_BEFORE || after->x > touching + 0.5F;
}

static void justify(Typeface *typeface, PlacedGlyph *glyphs, size_t count, float room) {
    int gaps = 0;
    for (size_t i = 1; i < count; i++) gaps += is_gap(typeface, &glyphs[i - 1], &glyphs[i]);
    // From the right, so that each pair is looked at before either has moved.
    for (size_t i = count - 1, left = (size_t)gaps; left > 0; i--) {
        float shift = roundf(room * (float)left / (float)gaps);
        left -= is_gap(typeface, &glyphs[i - 1], &glyphs[i]);
        glyphs[i].x += shift;
    }
}

static void align_line(const Setter *setter, size_t first, LineEnd *line, TextAlign align,
                       Ending ending) {
    size_t count = line->count - first;
    if (count == 0 || align == TEXT_LEFT) return;
    PlacedGlyph *glyphs = setter->layout->glyphs.items + first;
    float room = setter->limit - line->width;
    if (align != TEXT_JUSTIFY) {
        float shift = floorf(align == TEXT_CENTER ? room / 2 : room);
        for (size_t i = 0; i < count; i++) glyphs[i].x += shift;
    } else if (ending == ENDED_BY_WIDTH && room > 0) {
        float last = glyphs[count - 1].x;
        justify(setter->typeface, glyphs, count, floorf(room));
        line->width += glyphs[count - 1].x - last;
    }
}

// Sums of fractions may come out a hair above the whole number that they stand for.
static int whole_pixels(float extent) { return (int)CLAMP(ceilf(extent - 0.01F), 0, MAX_EXTENT); }

bool text_layout(TextLayout *layout, Typeface *typeface, Text text, const TextStyle *style) {
    static const TextSpan nothing = {0};
    if (text.count == 0) text = (Text){&nothing, 1};
    size_t bytes = 0;
    for (size_t i = 0; i < text.count; i++)
        bytes = MIN(bytes + text.spans[i].text.size, TEXT_MAX_BYTES);
    layout->glyphs.count = 0;
    layout->size = (TextSize){0};
    if (!ARRAY_RESERVE(&layout->glyphs, bytes)) return false;

    Setter setter = {layout, typeface, MAX(style->width, 0)};
    LineEnd line = {.rest = {text.spans, text.spans + text.count, .budget = bytes}};
    enter_span(&line.rest);
    float widest = 0;
    Ending ending;
    do {
        size_t first = line.count;
        setter.y = (float)layout->size.lines++ * typeface->metrics.line_height;
        ending = set_line(&setter, &line);
        align_line(&setter, first, &line, style->align, ending);
        widest = MAX(widest, line.width);
    } while (ending != ENDED_BY_TEXT);
    layout->glyphs.count = line.count;
    layout->size.width = whole_pixels(widest);
    layout->size.height = whole_pixels(setter.y + typeface->metrics.line_height);
    return true;
}
