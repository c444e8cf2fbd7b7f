#include "text/atlas.h"

#include <string.h>

enum { FIRST_PAGE_SIDE = 512, LARGEST_PAGE_SIDE = 2048 };

// How one text meets the target's pixels.
typedef struct {
    Vec2 origin;
    float density; // Texels to a unit.
    bool aligned;  // Texels can lie exactly on pixels.
} Fit;

// Packing

void atlas_clear(GlyphAtlas *atlas, Render *render) {
    for (int i = 0; i < atlas->page_count; i++)
        render_texture_destroy(render, atlas->pages[i].texture);
    atlas->page_count = 0;
    atlas->epoch++;
}

static AtlasShelf *find_shelf(AtlasPage *page, int width, int height) {
    int top = 0;
    for (int i = 0; i < page->shelf_count; i++) {
        AtlasShelf *shelf = &page->shelves[i];
        bool snug = shelf->height >= height && shelf->height <= height + height / 2 + 4;
        if (snug && shelf->used + width <= page->side) return shelf;
        top += shelf->height;
    }
    height = (height + 3) / 4 * 4;
    if (page->shelf_count == ATLAS_MAX_SHELVES || width > page->side || top + height > page->side)
        return NULL;
    page->shelves[page->shelf_count] = (AtlasShelf){top, height};
    return &page->shelves[page->shelf_count++];
}

static AtlasPage *add_page(GlyphAtlas *atlas, Render *render, const GlyphPicture *picture,
                           bool smooth) {
    int side = FIRST_PAGE_SIDE;
    for (int i = 0; i < atlas->page_count; i++)
        if (atlas->pages[i].colored == picture->colored && atlas->pages[i].smooth == smooth)
            side = MIN(2 * side, LARGEST_PAGE_SIDE);
    while (side < MAX(picture->width, picture->height)) side *= 2;
    if (atlas->page_count == ATLAS_MAX_PAGES) atlas_clear(atlas, render);
    AtlasPage *page = &atlas->pages[atlas->page_count];
    *page = (AtlasPage){.side = side, .colored = picture->colored, .smooth = smooth};
    Error err;
    TexelFormat format = picture->colored ? TEXELS_RGBA : TEXELS_COVERAGE;
    if (!render_texture_create(render, side, side, format, smooth, &page->texture, &err))
        return NULL;
    atlas->page_count++;
    return page;
}

// Sets the cell's page and source, unless memory has run out.
static void store(GlyphAtlas *atlas, Render *render, const GlyphPicture *picture, bool smooth,
                  GlyphCell *cell) {
    AtlasPage *page = NULL;
    AtlasShelf *shelf = NULL;
    for (int i = 0; i < atlas->page_count && !shelf; i++) {
        page = &atlas->pages[i];
        if (page->colored == picture->colored && page->smooth == smooth)
            shelf = find_shelf(page, picture->width, picture->height);
    }
    if (!shelf) {
        page = add_page(atlas, render, picture, smooth);
        if (!page) return;
        shelf = find_shelf(page, picture->width, picture->height);
    }
    cell->page = (uint8_t)(page - atlas->pages + 1);
    cell->source = (Texels){shelf->used, shelf->top, shelf->used + picture->width,
                            shelf->top + picture->height};
    shelf->used += picture->width;
    render_texture_add(render, page->texture, cell->source, picture->texels,
                       (size_t)picture->width * (picture->colored ? 4 : 1));
}

// Strikes

static void forget_cells(Strike *strike, const GlyphAtlas *atlas) {
    if (strike->cells.capacity)
        memset(strike->cells.items, 0, strike->cells.capacity * sizeof(GlyphCell));
    strike->atlas_epoch = atlas->epoch;
}

static Strike *find_strike(GlyphAtlas *atlas, Typeface *typeface, float density, bool outline) {
    Strike *strike = typeface->strikes, *oldest = strike, *end = strike + TYPEFACE_STRIKES;
    for (; strike < end && (strike->density != density || strike->outline != outline); strike++)
        if (strike->last_use < oldest->last_use) oldest = strike;
    if (strike == end) {
        strike = oldest;
        strike->density = density;
        strike->outline = outline;
        forget_cells(strike, atlas);
    } else if (strike->atlas_epoch != atlas->epoch) {
        forget_cells(strike, atlas);
    }
    strike->last_use = ++atlas->uses;
    return ARRAY_RESERVE(&strike->cells, typeface->glyphs.count) ? strike : NULL;
}

static void fill_cell(GlyphAtlas *atlas, Render *render, Typeface *typeface, Strike *strike,
                      uint32_t index) {
    const Glyph *glyph = &typeface->glyphs.items[index];
    const TypefaceFont *font = &typeface->fonts[glyph->face];
    const FontStyle *style = &typeface->style;
    GlyphCell cell = {.page = CELL_BLANK};
    GlyphPicture picture;
    if (glyph->number && font_face_picture(font->face, glyph->number, strike->density,
                                           strike->outline ? style->outline : 0, &picture)) {
        bool smooth = style->smoothing == FONT_SMOOTH_DEFAULT
                          ? !(font->bitmap && render_is_pixel_art(render))
                          : style->smoothing == FONT_SMOOTH_ON;
        store(atlas, render, &picture, smooth, &cell);
        if (strike->atlas_epoch != atlas->epoch) forget_cells(strike, atlas);
        cell.place =
            (Rect){picture.corner.x * picture.texel,
                   picture.corner.y * picture.texel + typeface->metrics.baseline,
                   (float)picture.width * picture.texel, (float)picture.height * picture.texel};
    }
    strike->cells.items[index] = cell;
}

// Drawing

static bool has_vector_font(const Typeface *typeface) {
    for (int i = 0; i < typeface->font_count; i++)
        if (!typeface->fonts[i].bitmap) return true;
    return false;
}

// Rounds to the nearest whole number without a call, for values within 2^22.
static inline float nearest(float value) { return value + 0x1.8p23F - 0x1.8p23F; }

// Under a plain scale, such as the window's or a zoom of 2, glyphs are drawn for exactly the pixels
// that they cover. Any other may be part of an animation, so it shares pictures with its
// neighbours.
static Fit fit_to_target(const Render *render, Vec2 origin) {
    Transform t = render_transform(render);
    Fit fit = {origin, render_pixel_scale(render)};
    fit.aligned = t.b == 0 && t.c == 0 && t.a == t.d && t.a > 0 && nearest(t.a * 4) == t.a * 4;
    if (!fit.aligned) {
        fit.density = exp2f(ceilf(2 * log2f(fit.density) - 0.01F) / 2);
        return fit;
    }
    Vec2 shift = {t.tx / t.a, t.ty / t.a};
    fit.origin.x = floorf((origin.x + shift.x) * fit.density + 0.5F) / fit.density - shift.x;
    fit.origin.y = floorf((origin.y + shift.y) * fit.density + 0.5F) / fit.density - shift.y;
    return fit;
}

static inline Quad quad_of(const GlyphCell *cell, const PlacedGlyph *glyph, Fit fit, float texel) {
    Vec2 at = {glyph->x + cell->place.x, glyph->y + cell->place.y};
    if (fit.aligned)
        at = (Vec2){nearest(at.x * fit.density) * texel, nearest(at.y * fit.density) * texel};
    return (Quad){vec2_add(at, fit.origin),
                  {cell->place.width, 0},
                  {0, cell->place.height},
                  cell->source,
                  glyph->color};
}

static void draw_pass(GlyphAtlas *atlas, Render *render, Typeface *typeface,
                      const TextLayout *layout, Fit fit, bool outline) {
    bool scalable = typeface->style.smoothing != FONT_SMOOTH_OFF && has_vector_font(typeface);
    Strike *strike = find_strike(atlas, typeface, scalable ? fit.density : 1, outline);
    if (!strike) return;
    const GlyphCell *cells = strike->cells.items;
    const PlacedGlyph *glyph = layout->glyphs.items, *end = glyph + layout->glyphs.count;
    const Rgba edge = outline ? rgba_of(typeface->style.outline_color) : RGBA_WHITE;
    const float texel = 1 / fit.density;
    while (glyph < end) {
        if (!cells[glyph->glyph].page) fill_cell(atlas, render, typeface, strike, glyph->glyph);
        uint8_t page = cells[glyph->glyph].page;
        if (page == CELL_BLANK) {
            glyph++;
            continue;
        }
        Quad *quads =
            render_reserve_quads(render, atlas->pages[page - 1].texture, (size_t)(end - glyph));
        if (!quads) return;
        Quad *quad = quads;
        for (; glyph < end && cells[glyph->glyph].page == page; glyph++, quad++) {
            *quad = quad_of(&cells[glyph->glyph], glyph, fit, texel);
            if (outline)
                quad->color = (Rgba){edge.r, edge.g, edge.b, edge.a * glyph->color.a / 255};
        }
        render_commit(render, (size_t)(quad - quads));
    }
}

void atlas_draw(GlyphAtlas *atlas, Render *render, Typeface *typeface, const TextLayout *layout,
                Vec2 origin) {
    if (layout->glyphs.count == 0) return;
    Fit fit = fit_to_target(render, origin);
    if (!isnormal(fit.density) || !isfinite(fit.origin.x + fit.origin.y)) return;
    // Every outline goes down first, so that none covers a neighbour's letter.
    if (typeface->style.outline > 0) draw_pass(atlas, render, typeface, layout, fit, true);
    draw_pass(atlas, render, typeface, layout, fit, false);
}
