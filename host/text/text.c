#include "text/text.h"

#include "core/text.h"
#include "text/atlas.h"
#include "text/labels.h"

enum { MAX_OPEN_TYPEFACES = 64 };

const char *const text_align_names[] = {"left", "center", "right", "justify", NULL};

struct Typesetter {
    const Assets *assets;
    Labels *labels;
    uint32_t assets_revision;
    Typeface *typefaces[MAX_OPEN_TYPEFACES];
    int typeface_count;
    uint64_t uses;
    GlyphAtlas atlas;
    TextLayout layout; // Of the latest text that is no label.
};

Typesetter *typesetter_create(const Assets *assets, Labels *labels) {
    Typesetter *typesetter = calloc(1, sizeof *typesetter);
    if (typesetter) *typesetter = (Typesetter){assets, labels};
    return typesetter;
}

void typesetter_destroy(Typesetter *typesetter, Render *render) {
    if (!typesetter) return;
    for (int i = 0; i < typesetter->typeface_count; i++) typeface_close(typesetter->typefaces[i]);
    atlas_clear(&typesetter->atlas, render);
    ARRAY_FREE(&typesetter->layout.glyphs);
    free(typesetter);
}

// Typefaces

static void close_typeface(Typesetter *typesetter, int place) {
    typeface_close(typesetter->typefaces[place]);
    typesetter->typefaces[place] = typesetter->typefaces[--typesetter->typeface_count];
}

static void close_changed_typefaces(Typesetter *typesetter) {
    typesetter->assets_revision = assets_table(typesetter->assets)->revision;
    for (int i = typesetter->typeface_count - 1; i >= 0; i--)
        if (!typeface_is_current(typesetter->typefaces[i], typesetter->assets))
            close_typeface(typesetter, i);
}

// NULL if memory ran out. It lasts until the next call.
static Typeface *find_typeface(Typesetter *typesetter, const TextStyle *style) {
    if (typesetter->assets_revision != assets_table(typesetter->assets)->revision)
        close_changed_typefaces(typesetter);
    int oldest = 0;
    for (int i = 0; i < typesetter->typeface_count; i++) {
        Typeface *typeface = typesetter->typefaces[i];
        if (handle_equal(typeface->key.font, style->font) && typeface->key.size == style->size &&
            typeface->key.builtin == style->builtin) {
            typeface->last_use = ++typesetter->uses;
            return typeface;
        }
        if (typeface->last_use < typesetter->typefaces[oldest]->last_use) oldest = i;
    }
    if (typesetter->typeface_count == MAX_OPEN_TYPEFACES) close_typeface(typesetter, oldest);
    Typeface *typeface = typeface_open(typesetter->assets, style);
    if (!typeface) return NULL;
    typeface->serial = typeface->last_use = ++typesetter->uses;
    return typesetter->typefaces[typesetter->typeface_count++] = typeface;
}

// Text

TextSize text_measure(Typesetter *typesetter, Text text, const TextStyle *style) {
    Typeface *typeface = find_typeface(typesetter, style);
    if (!typeface) return (TextSize){0};
    text_layout(&typesetter->layout, typeface, text, style);
    return typesetter->layout.size;
}

bool text_can_render(Typesetter *typesetter, Text text, const TextStyle *style) {
    Typeface *typeface = find_typeface(typesetter, style);
    if (!typeface) return false;
    for (size_t i = 0; i < text.count; i++) {
        const char *at = (const char *)text.spans[i].text.data;
        for (size_t left = text.spans[i].text.size; left > 0;) {
            const char *start = at;
            uint32_t character = utf8_next(&at, at + left);
            left -= (size_t)(at - start);
            if (character == UTF8_REPLACEMENT &&
                !text_equals((Bytes){(const uint8_t *)start, (size_t)(at - start)}, "\uFFFD"))
                return false;
            uint32_t glyph = typeface_glyph(typeface, character);
            if (typeface->glyphs.items[glyph].flags & GLYPH_MISSING) return false;
        }
    }
    return true;
}

TextSize text_draw(Typesetter *typesetter, Render *render, Text text, const TextStyle *style,
                   float x, float y) {
    Typeface *typeface = find_typeface(typesetter, style);
    if (!typeface) return (TextSize){0};
    text_layout(&typesetter->layout, typeface, text, style);
    atlas_draw(&typesetter->atlas, render, typeface, &typesetter->layout, (Vec2){x, y});
    return typesetter->layout.size;
}

TextSize text_draw_string(Typesetter *typesetter, Render *render, const char *string,
                          const TextStyle *style, float x, float y) {
    TextSpan span = {text_bytes(string), RGBA_WHITE};
    return text_draw(typesetter, render, (Text){&span, 1}, style, x, y);
}

TextMetrics text_metrics(Typesetter *typesetter, const TextStyle *style) {
    Typeface *typeface = find_typeface(typesetter, style);
    return typeface ? typeface->metrics : (TextMetrics){0};
}

// Labels

// Brings the layout up to date, and returns the typeface that it is in, or NULL.
static Typeface *lay_out_label(Typesetter *typesetter, Label *label) {
    Typeface *typeface = label ? find_typeface(typesetter, &label->style) : NULL;
    if (!typeface || label->laid_out_in == typeface->serial) return typeface;
    Text text = {label->spans.items, label->spans.count};
    TextStyle style = label->style;
    TextLayout *layout = &label->layout;
    if (!text_layout(layout, typeface, text, &style)) return NULL;
    label->laid_out_in = typeface->serial;
    if (style.width > 0) {
        layout->size.width = (int)MIN(ceilf(style.width), 0x1p30F);
    } else if (style.align == TEXT_CENTER || style.align == TEXT_RIGHT) {
        // With no width the lines were aligned on 0, so the longest starts this far to the left.
        int shift = style.align == TEXT_RIGHT ? layout->size.width : (layout->size.width + 1) / 2;
        ARRAY_EACH (PlacedGlyph, glyph, &layout->glyphs) glyph->x += (float)shift;
    }
    return typeface;
}

TextSize label_size(Typesetter *typesetter, Handle label) {
    Label *found = label_find(typesetter->labels, label);
    return lay_out_label(typesetter, found) ? found->layout.size : (TextSize){0};
}

void label_draw(Typesetter *typesetter, Render *render, Handle label, float x, float y) {
    Label *found = label_find(typesetter->labels, label);
    Typeface *typeface = lay_out_label(typesetter, found);
    if (typeface) atlas_draw(&typesetter->atlas, render, typeface, &found->layout, (Vec2){x, y});
}
