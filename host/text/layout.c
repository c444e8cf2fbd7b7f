#include "text/layout.h"

#include "core/text.h"

enum { TAB_SPACES = 4, MAX_EXTENT = 1 << 30, FIRST_IDEOGRAPH = 0x2E80 };

// How far above the baseline the middle of a picture is, in ems: about half a capital.
#define PICTURE_MIDDLE 0.35F

void setter_free(Setter *setter) {
    typefaces_close(&setter->typefaces);
    letters_free(&setter->letters);
    ARRAY_FREE(&setter->lines);
    ARRAY_FREE(&setter->plain_lines);
    for (int i = 0; i < SHAPED_WORDS; i++) layout_free(&setter->words[i].layout);
}

void layout_free(TextLayout *layout) {
    ARRAY_FREE(&layout->glyphs);
    ARRAY_FREE(&layout->pictures);
    ARRAY_FREE(&layout->inks);
    ARRAY_FREE(&layout->letters);
}

bool layout_clear(TextLayout *layout) {
    layout->glyphs.count = layout->pictures.count = layout->inks.count = layout->letters.count = 0;
    layout->size = (TextSize){0};
    layout->length = 0;
    layout->incomplete = layout->cuts_word = false;
    layout->uniform = true;
    return false;
}

// Sums of fractions may come out a hair above the whole number that they stand for.
int layout_pixels(double extent) { return (int)CLAMP(ceil(extent - 0.01), 0, MAX_EXTENT); }

// Inks

static TextInk ink_of(const Typeface *typeface) {
    return (TextInk){typeface->key, typeface->serial, typeface->style.outline,
                     rgba_of(typeface->style.outline_color)};
}

Typeface *layout_start(Setter *setter, TextLayout *layout, const TextStyle *style, unsigned flags) {
    layout_clear(layout);
    layout->flags = flags;
    Typeface *typeface = setter->inks[0] = typefaces_find(&setter->typefaces, style);
    return typeface && ARRAY_PUSH(&layout->inks, ink_of(typeface)) ? typeface : NULL;
}

bool layout_is_current(Setter *setter, const TextLayout *layout) {
    for (size_t i = 0; i < layout->inks.count; i++) {
        setter->inks[i] = typefaces_find(&setter->typefaces, &layout->inks.items[i].font);
        if (!setter->inks[i] || setter->inks[i]->serial != layout->inks.items[i].serial)
            return false;
    }
    return layout->inks.count > 0;
}

// How much larger than its font's own size the whole text is.
static float scale_of(const Setter *setter, const TextStyle *style) {
    return style->resize
               ? (float)style->resize / (float)typefaces_own_size(&setter->typefaces, style)
               : 1;
}

static uint8_t find_ink(Setter *setter, const TextStyle *style, const SpanLook *look) {
    TextLayout *layout = setter->layout;
    if (!span_look_is_special(look)) return 0;
    TextStyle font = *style;
    if (!handle_is_none(look->font)) font = (TextStyle){look->font};
    float scale = scale_of(setter, style);
    int own = typefaces_own_size(&setter->typefaces, &font);
    int size = look->size && !look->picture.kind ? look->size : own;
    size = (int)CLAMP(roundf((float)size * scale), 1, FONT_MAX_SIZE);
    font.resize = size == own ? 0 : size;
    // With fewer inks than can be open, the typeface that makes room for this one is none of
    // theirs.
    for (size_t i = 0; i < layout->inks.count; i++)
        setter->inks[i]->last_use = ++setter->typefaces.uses;
    Typeface *typeface = typefaces_find(&setter->typefaces, &font);
    setter->failed |= !typeface;
    if (!typeface) return 0;
    TextInk ink = ink_of(typeface);
    if (look->has_outline) ink.outline = MIN(look->outline * scale, FONT_MAX_OUTLINE);
    if (look->has_outline_color) ink.outline_color = look->outline_color;
    ink.wave = look->wave * scale;
    ink.shake = look->shake * scale;
    ARRAY_EACH (const TextInk, known, &layout->inks)
        if (known->serial == ink.serial && known->outline == ink.outline &&
            memcmp(&known->outline_color, &ink.outline_color, sizeof(Rgba)) == 0 &&
            known->wave == ink.wave && known->shake == ink.shake)
            return (uint8_t)(known - layout->inks.items);
    if (layout->inks.count == TEXT_MAX_LOOKS || !ARRAY_PUSH(&layout->inks, ink)) return 0;
    setter->inks[layout->inks.count - 1] = typeface;
    layout->uniform = false;
    return (uint8_t)(layout->inks.count - 1);
}

static Vec2 picture_size(const Setter *setter, const TextStyle *style, const Letter *letter) {
    const SpanLook *look = &setter->text.spans[letter->span].look;
    float scale = scale_of(setter, style);
    if (look->size && look->picture_size.y > 0) scale *= (float)look->size / look->picture_size.y;
    return (Vec2){roundf(look->picture_size.x * scale), roundf(look->picture_size.y * scale)};
}

static void give_inks(Setter *setter, const TextStyle *style) {
    uint32_t span = UINT32_MAX;
    uint8_t ink = 0;
    ARRAY_EACH (Letter, letter, &setter->letters.letters) {
        if (letter->span != span)
            ink = find_ink(setter, style, &setter->text.spans[letter->span].look);
        span = letter->span;
        letter->ink = ink;
        if (letter->flags & LETTER_PICTURE) letter->advance = picture_size(setter, style, letter).x;
    }
}

// Breaking lines

static uint32_t *character_of(const Setter *setter, const Letter *letter) {
    return &setter->letters.characters.items[letter->first];
}

static float advance_of(const Setter *setter, const Letter *letter, uint32_t character) {
    Typeface *typeface = setter->inks[letter->ink];
    FontFace *face = typeface->fonts[typeface_choose_font(typeface, &character, 1)].face;
    uint32_t glyph = font_face_glyph(face, character);
    return typeface->style.spacing +
           (glyph ? font_face_advance(face, glyph) : roundf((float)typeface->size / 3));
}

// Where the pen is after a letter of a line.
static float pass(const Setter *setter, const Letter *letter, float x) {
    if (!(letter->flags & LETTER_TAB)) return x + letter->advance;
    float stop = MAX(TAB_SPACES * advance_of(setter, letter, ' '), 1);
    return (floorf(x / stop) + 1) * stop;
}

static bool fits_whole(const Setter *setter, size_t first, size_t end, float limit) {
    float x = 0;
    for (size_t i = first; limit > 0 && i < end; i++) {
        x = pass(setter, &setter->letters.letters.items[i], x);
        if (x > limit) return false;
    }
    return true;
}

static size_t find_line_end(Setter *setter, size_t first, size_t end, float limit) {
    const Letter *letters = setter->letters.letters.items;
    size_t last_break = first;
    float x = -letters[first].lead;
    bool inked = false;
    for (size_t i = first; i < end; i++) {
        const Letter *letter = &letters[i];
        if (inked && !(letter->flags & LETTER_HANGS)) {
            if (letter->flags & LETTER_MAY_START_LINE &&
                (*character_of(setter, letter - 1) != SOFT_HYPHEN ||
                 x + advance_of(setter, letter - 1, '-') <= limit))
                last_break = i;
            if (letter->advance > 0 && x + letter->advance > limit) {
                if (last_break > first) return last_break;
                setter->layout->cuts_word = true;
                return i;
            }
        }
        inked |= !(letter->flags & (LETTER_BLANK | LETTER_INVISIBLE));
        x = pass(setter, letter, x);
    }
    return end;
}

static void show_soft_hyphen(Setter *setter, size_t place) {
    Letter *letter = &setter->letters.letters.items[place];
    if (*character_of(setter, letter) != SOFT_HYPHEN) return;
    *character_of(setter, letter) = '-';
    letter->flags = 0;
    letter->level = letter[-1].level;
    runs_choose_fonts(setter, place, place + 1);
}

// Setting a line

static bool ends_gap(const Setter *setter, const Letter *letter) {
    if (letter->flags & LETTER_BLANK) return false;
    return letter[-1].flags & LETTER_BLANK ||
           (letter->flags & LETTER_MAY_START_LINE &&
            *character_of(setter, letter - 1) >= FIRST_IDEOGRAPH);
}

// Widens the gaps between words, and between ideographs. Returns by how much in all.
static float justify(const Setter *setter, Letter *first, Letter *end, float room) {
    while (first < end && first->flags & LETTER_BLANK) first++;
    int gaps = 0, passed = 0;
    for (const Letter *letter = first + 1; letter < end; letter++) gaps += ends_gap(setter, letter);
    float given = 0;
    for (Letter *letter = first + 1; passed < gaps; letter++) {
        if (!ends_gap(setter, letter)) continue;
        float due = roundf(room * (float)++passed / (float)gaps);
        letter[-1].advance += due - given;
        given = due;
    }
    return given;
}

// Settles the advances of tabs and of the spaces that end the line, and returns its width. Those
// spaces count as far as they fit, and not at all where the line was wrapped.
static float settle_width(const Setter *setter, const TextStyle *style, Letter *first, Letter *end,
                          bool wrapped, bool right_to_left) {
    Letter *hanging = end;
    while (hanging > first && hanging[-1].flags & (LETTER_HANGS | LETTER_INVISIBLE)) hanging--;
    float x = 0;
    for (Letter *letter = first; letter < end; letter++) {
        float next = pass(setter, letter, x);
        if (letter >= hanging) {
            letter->level = right_to_left;
            if (style->width > 0) next = wrapped ? x : MIN(next, MAX(x, style->width));
        }
        if (letter >= hanging || letter->flags & LETTER_TAB) letter->advance = next - x;
        x = next;
    }
    if (wrapped && style->align == TEXT_JUSTIFY && style->width > x)
        x += justify(setter, first, hanging, floorf(style->width - x));
    return x;
}

// Sets the line's baseline and height, and adds its pictures, placed from the baseline.
static void stack_line(Setter *setter, const TextStyle *style, size_t first, TextLine *line) {
    TextMetrics own = setter->inks[0]->metrics;
    float above = own.baseline, below = own.line_height - own.baseline;
    line->height = own.line_height;
    for (size_t i = first; i < line->end; i++) {
        const Letter *letter = &setter->letters.letters.items[i];
        if (letter->ink == 0 && !(letter->flags & LETTER_PICTURE)) continue;
        const Typeface *typeface = setter->inks[letter->ink];
        TextMetrics needed = typeface->metrics;
        if (letter->flags & LETTER_PICTURE) {
            const TextSpan *span = &setter->text.spans[letter->span];
            Vec2 size = picture_size(setter, style, letter);
            needed =
                (TextMetrics){size.y, roundf(PICTURE_MIDDLE * (float)typeface->size + size.y / 2)};
            PlacedPicture picture = {span->look.picture,
                                     {0, -needed.baseline, size.x, size.y},
                                     (uint32_t)i,
                                     letter->ink,
                                     span->color.a};
            setter->failed |= !ARRAY_PUSH(&setter->layout->pictures, picture);
        }
        above = MAX(above, needed.baseline);
        below = MAX(below, needed.line_height - needed.baseline);
        line->height = above + below;
    }
    line->baseline = above;
}

// Adds a line of letters that have been shaped, and places them from its left end.
static void add_line(Setter *setter, const TextStyle *style, size_t first, size_t end, bool wrapped,
                     bool right_to_left) {
    Letter *letters = setter->letters.letters.items;
    TextLine line = {end, setter->layout->glyphs.count, .right_to_left = right_to_left};
    line.width =
        settle_width(setter, style, &letters[first], &letters[end], wrapped, right_to_left);
    const int32_t *order = letters_reorder(&setter->letters, first, end);
    float x = 0;
    for (size_t i = 0; i < end - first; i++) {
        Letter *letter = &letters[first + (order ? (size_t)order[i] : i)];
        letter->x = x;
        x += letter->advance;
    }
    if (!wrapped) { // It takes in its newline.
        letters[end].x = right_to_left ? 0 : x;
        letters[end].level = right_to_left;
        line.end = MIN(end + 1, setter->letters.letters.count);
    }
    stack_line(setter, style, first, &line);
    line.pictures_end = setter->layout->pictures.count;
    setter->failed |= !ARRAY_PUSH(&setter->lines, line);
}

static void set_paragraph(Setter *setter, const TextStyle *style, size_t first, size_t end,
                          bool right_to_left) {
    size_t glyphs_before = setter->layout->glyphs.count;
    runs_choose_fonts(setter, first, end);
    runs_shape(setter, first, end);
    if (fits_whole(setter, first, end, style->width)) {
        add_line(setter, style, first, end, false, right_to_left);
        return;
    }
    // Each line is shaped anew, as a break may part a ligature or a kerned pair.
    setter->layout->glyphs.count = glyphs_before;
    letters_find_breaks(&setter->letters, first, end);
    for (size_t stop; first < end; first = stop) {
        stop = find_line_end(setter, first, end, style->width);
        if (stop < end && setter->letters.letters.items[stop].flags & LETTER_MAY_START_LINE)
            show_soft_hyphen(setter, stop - 1);
        runs_shape(setter, first, stop);
        add_line(setter, style, first, stop, stop < end, right_to_left);
    }
}

// Aligning

float layout_indent(const TextLayout *layout, const TextStyle *style, float width,
                    bool right_to_left) {
    TextAlign align = style->align;
    bool boxed = layout->flags & LAYOUT_BOXED || align > TEXT_RIGHT;
    if (align > TEXT_RIGHT) align = (align == TEXT_END) != right_to_left ? TEXT_RIGHT : TEXT_LEFT;
    if (align == TEXT_LEFT) return 0;
    if (style->width > 0) return floorf((style->width - width) / (align == TEXT_CENTER ? 2 : 1));
    int box = boxed ? layout->size.width : 0;
    return align == TEXT_CENTER ? floorf(-width / 2) + ceilf((float)box / 2)
                                : floorf(-width) + (float)box;
}

static void place_lines(Setter *setter, const TextStyle *style) {
    TextLayout *layout = setter->layout;
    const Letter *letters = setter->letters.letters.items;
    size_t letter = 0, glyph = 0, picture = 0;
    ARRAY_EACH (const TextLine, line, &setter->lines) {
        float left = layout_indent(layout, style, line->width, line->right_to_left);
        for (; glyph < line->glyphs_end; glyph++) {
            PlacedGlyph *placed = &layout->glyphs.items[glyph];
            placed->x += left + letters[placed->letter].x;
            placed->y += line->top + (line->baseline - setter->inks[placed->ink]->metrics.baseline);
        }
        for (; picture < line->pictures_end; picture++) {
            PlacedPicture *placed = &layout->pictures.items[picture];
            placed->place.x += roundf(left + letters[placed->letter].x);
            placed->place.y += line->top + line->baseline;
        }
        for (; layout->flags & LAYOUT_LETTERS && letter < line->end; letter++) {
            const Letter *own = &letters[letter];
            layout->letters.items[layout->letters.count++] =
                (TextLetter){{left + own->x, line->top, own->advance, line->height},
                             own[1].offset,
                             own->span,
                             own->level % 2};
        }
    }
}

bool layout_any(Setter *setter, TextLayout *layout, Text text, const TextStyle *style,
                unsigned flags) {
    setter->text = text;
    setter->layout = layout;
    setter->failed = false;
    setter->lines.count = 0;
    if (!layout_start(setter, layout, style, flags) || !letters_read(&setter->letters, text))
        return layout_clear(layout);
    size_t count = setter->letters.letters.count;
    if (flags & LAYOUT_LETTERS && !ARRAY_RESERVE(&layout->letters, count))
        return layout_clear(layout);
    give_inks(setter, style);
    bool right_to_left = false;
    for (size_t first = 0, end = 0; first <= count; first = ++end) {
        while (!(setter->letters.letters.items[end].flags & LETTER_NEWLINE)) end++;
        right_to_left = letters_resolve(&setter->letters, first, end, right_to_left);
        set_paragraph(setter, style, first, end, right_to_left);
    }
    if (setter->failed) return layout_clear(layout);

    double height = 0, width = 0;
    ARRAY_EACH (TextLine, line, &setter->lines) {
        line->top = (float)height;
        height += line->height;
        width = MAX(width, line->width);
    }
    layout->size = (TextSize){layout_pixels(width), layout_pixels(height), (int)setter->lines.count,
                              setter->lines.items[0].right_to_left};
    layout->length = (uint32_t)count;
    place_lines(setter, style);
    return true;
}
