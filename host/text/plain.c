// Lays out Latin text a word at a time, with no pass over its letters. It gives what layout_any
// gives, or gives up.
#include "text/layout.h"

#include "core/checksum.h"
#include "core/text.h"

enum { LONGEST_WORD = 32, LONGEST_BY_WORDS = 100 }; // Bytes.

typedef struct {
    float x, limit;
    uint32_t previous, length;
} LinePen;

static inline bool put_plain(Typeface *typeface, TextLayout *layout, Bytes text, Rgba color,
                             LinePen *pen) {
    if (!ARRAY_RESERVE(&layout->glyphs, layout->glyphs.count + text.size + 1)) return false;
    PlacedGlyph *placed = layout->glyphs.items + layout->glyphs.count;
    LinePen own = *pen;
    for (const char *at = (const char *)text.data, *end = text.size ? at + text.size : at;
         at < end;) {
        uint32_t character = (uint8_t)*at++;
        if (UNLIKELY(character >= 0x80)) {
            const char *rest = at - 1;
            character = utf8_next(&rest, end);
            at = rest;
        }
        const PlainGlyph *plain = typeface_plain(typeface, character);
        if (UNLIKELY(!plain)) return false;
        float lead = typeface_kerning(typeface, own.previous, character);
        *placed = (PlacedGlyph){own.x + lead, 0, color, plain->glyph, own.length++};
        placed += plain->kind == PLAIN_INKED;
        own.x += lead + plain->advance;
        if (UNLIKELY(own.x > own.limit)) return false;
        own.previous = character;
    }
    layout->glyphs.count = (size_t)(placed - layout->glyphs.items);
    *pen = own;
    return true;
}

static bool is_all_plain(Typeface *typeface, Bytes text) {
    for (const char *at = (const char *)text.data, *end = at + text.size; at < end;)
        if (!typeface_plain(typeface, utf8_next(&at, end))) return false;
    return true;
}

// A word of ASCII that needs shaping, as one with a ligature does. NULL for any other.
static const ShapedWord *find_word(Setter *setter, const TextStyle *style, Bytes text) {
    Typeface *typeface = setter->inks[0];
    if (text.size == 0 || text.size > LONGEST_WORD) return NULL;
    uint64_t sum = checksum_add(typeface->serial, text.data, text.size);
    ShapedWord *word = &setter->words[sum % SHAPED_WORDS];
    if (word->sum == sum) return word;
    if (is_all_plain(typeface, text)) return NULL;
    for (size_t i = 0; i < text.size; i++)
        if (text.data[i] <= ' ' || text.data[i] > '~' ||
            !font_face_glyph(typeface->fonts[0].face, text.data[i]))
            return NULL;
    TextStyle alone = *style;
    alone.width = 0;
    alone.align = TEXT_LEFT;
    word->sum = 0;
    if (!layout_any(setter, &word->layout, (Text){&(TextSpan){text}, 1}, &alone, 0)) return NULL;
    word->sum = sum;
    word->width = setter->lines.items[0].width;
    return word;
}

static bool put_word(const ShapedWord *word, TextLayout *layout, Rgba color, LinePen *pen) {
    if (!word || pen->x + word->width > pen->limit) return false;
    ARRAY_EACH (const PlacedGlyph, glyph, &word->layout.glyphs) {
        PlacedGlyph placed = {pen->x + glyph->x, glyph->y, color, glyph->glyph,
                              pen->length + glyph->letter};
        if (!ARRAY_PUSH(&layout->glyphs, placed)) return false;
    }
    layout->uniform &= word->layout.uniform;
    *pen = (LinePen){pen->x + word->width, pen->limit, 0, pen->length + word->layout.length};
    return true;
}

static bool put_words(Setter *setter, TextLayout *layout, const TextSpan *span,
                      const TextStyle *style, LinePen *pen) {
    const uint8_t *text = span->text.data;
    for (size_t at = 0, end; at < span->text.size; at = end) {
        bool blank = text[at] == ' ';
        for (end = at + 1; end < span->text.size && (text[end] == ' ') == blank;) end++;
        Bytes word = {text + at, end - at};
        if (!put_plain(setter->inks[0], layout, word, span->color, pen) &&
            !put_word(find_word(setter, style, word), layout, span->color, pen))
            return false;
    }
    return true;
}

// NULL unless the quick way can serve this style.
static Typeface *start_plain(Setter *setter, TextLayout *layout, const TextStyle *style,
                             unsigned flags) {
    Typeface *typeface = flags & LAYOUT_LETTERS ? NULL : layout_start(setter, layout, style, flags);
    return typeface && !typeface->fonts[0].emoji ? typeface : NULL;
}

static bool is_plain_span(const TextSpan *span, uint32_t letters_before) {
    return !span_look_is_special(&span->look) &&
           letters_before + span->text.size <= TEXT_MAX_BYTES / 2;
}

static float limit_of(const TextStyle *style) { return style->width > 0 ? style->width : INFINITY; }

static inline void place_plain(TextLayout *layout, const TextStyle *style, const Typeface *typeface,
                               const TextLine *lines, size_t count) {
    double height = typeface->metrics.line_height;
    float width = 0;
    for (size_t i = 0; i < count; i++) width = MAX(width, lines[i].width);
    layout->size =
        (TextSize){layout_pixels(width), layout_pixels(height * (double)count), (int)count};
    for (size_t i = 0, glyph = 0; i < count; glyph = lines[i++].glyphs_end) {
        float left = layout_indent(layout, style, lines[i].width, false),
              top = (float)(height * (double)i);
        for (; (left != 0 || i > 0) && glyph < lines[i].glyphs_end; glyph++) {
            layout->glyphs.items[glyph].x += left;
            layout->glyphs.items[glyph].y += top;
        }
    }
}

bool layout_plain(Setter *setter, TextLayout *layout, Text text, const TextStyle *style,
                  unsigned flags) {
    Typeface *typeface = start_plain(setter, layout, style, flags);
    if (!typeface) return layout_clear(layout);
    LinePen pen = {.limit = limit_of(style)};
    for (const TextSpan *span = text.spans; span && span < text.spans + text.count; span++) {
        if (!is_plain_span(span, pen.length)) return layout_clear(layout);
        if (put_plain(typeface, layout, span->text, span->color, &pen)) continue;
        // A longer text is likely to wrap, and is better looked up whole.
        if (text.count > 1 || span->text.size > LONGEST_BY_WORDS ||
            !put_words(setter, layout, span, style, &pen))
            return layout_clear(layout);
    }
    layout->length = pen.length;
    place_plain(layout, style, typeface,
                &(TextLine){.glyphs_end = layout->glyphs.count, .width = pen.x}, 1);
    return true;
}

// Several lines

static bool end_line(Setter *setter, const TextLayout *layout, float width) {
    return ARRAY_PUSH(&setter->plain_lines,
                      (TextLine){.glyphs_end = layout->glyphs.count, .width = width});
}

// `phrase` is a word that has been put, its spaces from `gap`, and from `word` one that does not
// fit. Ends the line as late as it can. Returns where the next one starts, or 0 to give up.
static size_t wrap(Setter *setter, TextLayout *layout, Bytes phrase, size_t gap, size_t word,
                   Rgba color, LinePen *pen) {
    uint64_t breaks = letters_phrase_breaks(phrase);
    if (gap == 0 || word == phrase.size || !breaks) return 0;
    if (breaks >> word > 1 &&
        !is_all_plain(setter->inks[0], (Bytes){phrase.data + word, phrase.size - word}))
        return 0;
    for (size_t at = phrase.size - 1; at >= word; at--) {
        if (!(breaks >> at & 1) ||
            (at > word &&
             !put_plain(setter->inks[0], layout, (Bytes){phrase.data + gap, at - gap}, color, pen)))
            continue;
        if (!end_line(setter, layout, pen->x)) return 0;
        *pen = (LinePen){0, pen->limit, 0, pen->length + (uint32_t)(at == word ? word - gap : 0)};
        return at;
    }
    return 0;
}

static bool put_paragraph(Setter *setter, TextLayout *layout, Bytes text, Rgba color,
                          const TextStyle *style, LinePen *pen) {
    const uint8_t *data = text.data;
    size_t first_glyph = layout->glyphs.count;
    for (size_t before = 0, gap = 0, word, end; gap < text.size; before = word, gap = end) {
        for (word = gap; word < text.size && data[word] == ' ';) word++;
        for (end = word; end < text.size && data[end] != ' ';) end++;
        if (put_plain(setter->inks[0], layout, (Bytes){data + gap, end - gap}, color, pen))
            continue;
        LinePen spaced = *pen;
        if (put_plain(setter->inks[0], layout, (Bytes){data + gap, word - gap}, color, &spaced) &&
            put_word(find_word(setter, style, (Bytes){data + word, end - word}), layout, color,
                     &spaced)) {
            *pen = spaced;
            continue;
        }
        if (layout->glyphs.count == first_glyph || style->align == TEXT_JUSTIFY) return false;
        size_t next = before + wrap(setter, layout, (Bytes){data + before, end - before},
                                    gap - before, word - before, color, pen);
        first_glyph = layout->glyphs.count;
        if (next == before ||
            !put_words(setter, layout, &(TextSpan){{data + next, end - next}, color}, style, pen))
            return false;
    }
    return end_line(setter, layout, pen->x);
}

bool layout_plain_lines(Setter *setter, TextLayout *layout, Text text, const TextStyle *style,
                        unsigned flags) {
    Typeface *typeface = start_plain(setter, layout, style, flags);
    const TextSpan *span = text.spans;
    if (!typeface || text.count != 1 || !is_plain_span(span, 0)) return layout_clear(layout);
    setter->plain_lines.count = 0;
    for (size_t first = 0, end = 0; first <= span->text.size; first = ++end) {
        while (end < span->text.size && span->text.data[end] != '\n') end++;
        LinePen pen = {0, limit_of(style), 0, layout->length + (first > 0)};
        if (!put_paragraph(setter, layout, (Bytes){span->text.data + first, end - first},
                           span->color, style, &pen))
            return layout_clear(layout);
        layout->length = pen.length;
    }
    place_plain(layout, style, typeface, setter->plain_lines.items, setter->plain_lines.count);
    return true;
}
