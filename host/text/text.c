#include "text/text.h"

#include "core/checksum.h"
#include "core/text.h"
#include "text/atlas.h"
#include "text/labels.h"
#include "text/recent.h"

// Fewer layouts are kept of long texts, to bound memory.
enum { SHORT_LAYOUTS = 1024, LONG_LAYOUTS = 4, LONG_TEXT = 1024, SMALLEST_FIT = 4 };

const char *const text_align_names[] = {"left", "center", "right", "justify", "start", "end", NULL};

struct Typesetter {
    Setter setter;
    Labels *labels;
    GlyphAtlas atlas;
    TextLayout plain; // Of the latest text, if that was quicker to lay out than to look up.
    RecentLayouts short_texts, long_texts;
};

Typesetter *typesetter_create(const Assets *assets, Labels *labels) {
    Typesetter *typesetter = calloc(1, sizeof *typesetter);
    if (!typesetter) return NULL;
    typesetter->setter.typefaces.assets = assets;
    typesetter->labels = labels;
    typesetter->short_texts.least = SHORT_LAYOUTS;
    typesetter->long_texts.least = LONG_LAYOUTS;
    return typesetter;
}

void typesetter_destroy(Typesetter *typesetter, Render *render) {
    if (!typesetter) return;
    setter_free(&typesetter->setter);
    atlas_clear(&typesetter->atlas, render);
    layout_free(&typesetter->plain);
    recent_free(&typesetter->short_texts);
    recent_free(&typesetter->long_texts);
    free(typesetter);
}

// Text

static uint64_t sum_of_span(uint64_t sum, const TextSpan *span) {
    const SpanLook *look = &span->look;
    sum = checksum_add(CHECKSUM_VALUE(sum, span->color), span->text.data, span->text.size);
    if (!span_look_is_special(look)) return sum;
    Handle handles[] = {look->font, look->picture.handle};
    float numbers[] = {(float)look->size,
                       look->has_outline ? look->outline : -1,
                       look->wave,
                       look->shake,
                       look->picture_size.x,
                       look->picture_size.y,
                       look->has_outline_color,
                       (float)look->picture.kind};
    return CHECKSUM_VALUE(CHECKSUM_VALUE(CHECKSUM_VALUE(sum, handles), numbers),
                          look->outline_color);
}

static void lay_out_lines(Setter *setter, TextLayout *layout, Text text, const TextStyle *style,
                          unsigned flags) {
    if (!layout_plain_lines(setter, layout, text, style, flags))
        layout_any(setter, layout, text, style, flags);
}

// Leaves the layout in the setter's hand. It is empty if memory ran out.
static const TextLayout *lay_out(Typesetter *typesetter, Text text, const TextStyle *style,
                                 unsigned flags) {
    Setter *setter = &typesetter->setter;
    if (layout_plain(setter, &typesetter->plain, text, style, flags)) return &typesetter->plain;
    uint64_t sum = CHECKSUM_VALUE(flags, *style);
    size_t size = text.count;
    for (size_t i = 0; i < text.count; i++) {
        sum = sum_of_span(sum, &text.spans[i]);
        size += text.spans[i].text.size;
    }
    RecentLayout *entry =
        recent_find(size > LONG_TEXT ? &typesetter->long_texts : &typesetter->short_texts, sum);
    if (!entry) return &typesetter->plain;
    if (entry->sum != sum || !layout_is_current(setter, &entry->layout))
        lay_out_lines(setter, &entry->layout, text, style, flags);
    entry->sum = sum;
    return &entry->layout;
}

static TextLetters letters_of(const TextLayout *layout) {
    return (TextLetters){layout->letters.items, layout->letters.count, layout->size};
}

bool text_join_boxes(Rect *box, Rect next) {
    float left = MIN(box->x, next.x), right = MAX(box->x + box->width, next.x + next.width);
    if (box->y != next.y || right - left > box->width + next.width + 0.5F) return false;
    box->x = left;
    box->width = right - left;
    return true;
}

static TextMotion motion_now(const Typesetter *typesetter) {
    return (TextMotion){typesetter->labels ? typesetter->labels->time : 0};
}

TextSize text_measure(Typesetter *typesetter, Text text, const TextStyle *style) {
    return lay_out(typesetter, text, style, 0)->size;
}

TextLetters text_letters(Typesetter *typesetter, Text text, const TextStyle *style) {
    return letters_of(lay_out(typesetter, text, style, LAYOUT_LETTERS));
}

bool text_can_render(Typesetter *typesetter, Text text, const TextStyle *style) {
    for (size_t i = 0; i < text.count; i++)
        if (utf8_first_bad_line(text.spans[i].text)) return false;
    return !lay_out(typesetter, text, style, 0)->incomplete;
}

TextSize text_draw(Typesetter *typesetter, Render *render, Text text, const TextStyle *style,
                   float x, float y) {
    const TextLayout *layout = lay_out(typesetter, text, style, 0);
    TextMotion motion = motion_now(typesetter);
    atlas_draw(&typesetter->atlas, render, &typesetter->setter, layout, (Vec2){x, y}, &motion);
    return layout->size;
}

TextSize text_draw_string(Typesetter *typesetter, Render *render, const char *string,
                          const TextStyle *style, float x, float y) {
    TextSpan span = {text_bytes(string), RGBA_WHITE};
    return text_draw(typesetter, render, (Text){&span, 1}, style, x, y);
}

TextMetrics text_metrics(Typesetter *typesetter, const TextStyle *style) {
    Typeface *typeface = typefaces_find(&typesetter->setter.typefaces, style);
    return typeface ? typeface->metrics : (TextMetrics){0};
}

// Labels

// Lays it out at a size, or with 0 at its own. Returns whether it fits its box.
static bool set_label(Setter *setter, Label *label, int size, unsigned flags) {
    Text text = {label->spans.items, label->spans.count};
    TextStyle style = label->style;
    style.resize = size;
    TextLayout *layout = &label->layout;
    if (!layout_plain(setter, layout, text, &style, flags))
        lay_out_lines(setter, layout, text, &style, flags);
    bool fits = (float)layout->size.height <= label->height && !layout->cuts_word &&
                (style.width <= 0 || (float)layout->size.width <= ceilf(style.width));
    if (style.width > 0) layout->size.width = (int)MIN(ceilf(style.width), 0x1p30F);
    return fits || label->height <= 0;
}

static void shrink_label(Setter *setter, Label *label, unsigned flags) {
    int too_large = typefaces_own_size(&setter->typefaces, &label->style);
    int fitting = MIN(SMALLEST_FIT, too_large);
    while (too_large - fitting > 1) {
        int middle = (fitting + too_large) / 2;
        *(set_label(setter, label, middle, flags) ? &fitting : &too_large) = middle;
    }
    set_label(setter, label, fitting, flags);
}

// Brings the label's layout up to date, and leaves it in the setter's hand.
static const TextLayout *lay_out_label(Typesetter *typesetter, Handle handle, unsigned flags) {
    static const TextLayout nothing;
    Label *label = label_find(typesetter->labels, handle);
    Setter *setter = &typesetter->setter;
    if (!label) return &nothing;
    flags |= LAYOUT_BOXED | label->layout.flags;
    if (flags == label->layout.flags && layout_is_current(setter, &label->layout))
        return &label->layout;
    if (!set_label(setter, label, 0, flags)) shrink_label(setter, label, flags);
    return &label->layout;
}

TextSize label_size(Typesetter *typesetter, Handle label) {
    return lay_out_label(typesetter, label, 0)->size;
}

int label_font_size(Typesetter *typesetter, Handle label) {
    return lay_out_label(typesetter, label, 0)->inks.count ? typesetter->setter.inks[0]->size : 0;
}

size_t label_length(Typesetter *typesetter, Handle label) {
    return lay_out_label(typesetter, label, 0)->length;
}

TextLetters label_letters(Typesetter *typesetter, Handle label) {
    return letters_of(lay_out_label(typesetter, label, LAYOUT_LETTERS));
}

void label_draw_posed(Typesetter *typesetter, Render *render, Handle label, Vec2 at,
                      const LetterPose *poses, size_t count) {
    const Label *found = label_find(typesetter->labels, label);
    if (!found) return;
    const TextLayout *layout = lay_out_label(typesetter, label, 0);
    size_t shown = found->shown < 0 ? layout->length : MIN((size_t)found->shown, layout->length);
    TextMotion motion = {typesetter->labels->time, layout->length - shown, poses, count};
    atlas_draw(&typesetter->atlas, render, &typesetter->setter, layout, at, &motion);
}

void label_draw(Typesetter *typesetter, Render *render, Handle label, float x, float y) {
    label_draw_posed(typesetter, render, label, (Vec2){x, y}, NULL, 0);
}
