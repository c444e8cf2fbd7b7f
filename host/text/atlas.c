#include "text/atlas.h"

#include "core/checksum.h"
#include "render/canvas.h"

#include <string.h>

enum { FIRST_PAGE_SIDE = 512, LARGEST_PAGE_SIDE = 2048 };

#define WAVE_SPEED 7.0   // Radians a second.
#define WAVE_STEP 0.6    // Radians from one letter to the next.
#define SHAKE_SPEED 20.0 // Jumps a second.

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

static Strike *find_strike(GlyphAtlas *atlas, Typeface *typeface, float density, float outline) {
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
    const TypefaceFont *font = &typeface->fonts[glyph->font];
    const FontStyle *style = &typeface->style;
    GlyphCell cell = {.page = CELL_BLANK};
    GlyphPicture picture;
    if (index &&
        font_face_picture(font->face, glyph->choice, strike->density, strike->outline, &picture)) {
        bool smooth = style->smoothing == FONT_SMOOTH_DEFAULT
                          ? !(font->bitmap && render_is_pixel_art(render))
                          : style->smoothing == FONT_SMOOTH_ON;
        store(atlas, render, &picture, smooth, &cell);
        if (strike->atlas_epoch != atlas->epoch) forget_cells(strike, atlas);
        cell.emoji = picture.emoji;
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

static Strike *strike_for(GlyphAtlas *atlas, Typeface *typeface, Fit fit, float outline) {
    bool scalable = typeface->style.smoothing != FONT_SMOOTH_OFF && has_vector_font(typeface);
    return find_strike(atlas, typeface, scalable ? fit.density : 1, outline);
}

static inline Rgba edge_color(const TextInk *ink, Rgba letter) {
    Rgba edge = ink->outline_color;
    return (Rgba){edge.r, edge.g, edge.b, edge.a * letter.a / 255};
}

// The quick way, for a uniform layout at rest.
static void draw_uniform(GlyphAtlas *atlas, Render *render, Typeface *typeface,
                         const TextLayout *layout, Fit fit, bool outline) {
    const TextInk *ink = layout->inks.items;
    Strike *strike = strike_for(atlas, typeface, fit, outline ? ink->outline : 0);
    if (!strike) return;
    const GlyphCell *cells = strike->cells.items;
    const PlacedGlyph *glyph = layout->glyphs.items, *end = glyph + layout->glyphs.count;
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
            if (outline) quad->color = edge_color(ink, glyph->color);
        }
        render_commit(render, (size_t)(quad - quads));
    }
}

// Its alpha is 0 if the letter is hidden.
static LetterPose pose_of(const TextLayout *layout, const TextMotion *motion, uint32_t letter,
                          const TextInk *ink) {
    if (letter + motion->hidden >= layout->length) return (LetterPose){0};
    LetterPose pose =
        letter < motion->pose_count ? motion->poses[letter] : (LetterPose){.alpha = 1};
    if (ink->wave != 0)
        pose.shift.y += ink->wave * (float)sin(motion->time * WAVE_SPEED - letter * WAVE_STEP);
    if (ink->shake != 0) {
        int64_t jump = (int64_t)(motion->time * SHAKE_SPEED);
        uint64_t noise = CHECKSUM_VALUE(letter, jump);
        pose.shift.x += ink->shake * (float)(int16_t)noise / INT16_MAX;
        pose.shift.y += ink->shake * (float)(int16_t)(noise >> 16) / INT16_MAX;
    }
    return pose;
}

// Emoji and pictures keep their own colours, and take only the alpha of the text and the pen.
static void add_quad(Render *render, Image texture, Quad quad, bool tinted) {
    Color pen = render_color(render);
    if (!tinted) {
        render_set_color(render, (Color){1, 1, 1, pen.a});
        quad.color = (Rgba){255, 255, 255, quad.color.a};
    }
    Quad *room = render_reserve_quads(render, texture, 1);
    if (room) {
        *room = quad;
        render_commit(render, 1);
    }
    if (!tinted) render_set_color(render, pen);
}

static void draw_each(GlyphAtlas *atlas, Render *render, const Setter *setter,
                      const TextLayout *layout, Fit fit, const TextMotion *motion, bool outline) {
    const TextInk *struck = NULL;
    Strike *strike = NULL;
    ARRAY_EACH (const PlacedGlyph, placed, &layout->glyphs) {
        const TextInk *ink = &layout->inks.items[placed->ink];
        Typeface *typeface = setter->inks[placed->ink];
        if (outline && ink->outline <= 0) continue;
        LetterPose pose = pose_of(layout, motion, placed->letter, ink);
        if (pose.alpha <= 0) continue;
        if (ink != struck) strike = strike_for(atlas, typeface, fit, outline ? ink->outline : 0);
        struck = ink;
        if (!strike) return;
        PlacedGlyph glyph = *placed;
        glyph.x += pose.shift.x;
        glyph.y += pose.shift.y;
        glyph.color.a = (uint8_t)((float)glyph.color.a * MIN(pose.alpha, 1));
        if (outline) glyph.color = edge_color(ink, glyph.color);
        if (fit.aligned && typeface->glyphs.items[glyph.glyph].choice.fine) {
            float steps = roundf(glyph.x * fit.density * GLYPH_PHASES);
            float whole = floorf(steps / GLYPH_PHASES), phase = steps - whole * GLYPH_PHASES;
            if (phase > 0 && phase < GLYPH_PHASES) glyph.glyph += (uint32_t)phase;
            glyph.x = whole / fit.density;
        }
        const GlyphCell *cell = &strike->cells.items[glyph.glyph];
        if (!cell->page) fill_cell(atlas, render, typeface, strike, glyph.glyph);
        if (cell->page != CELL_BLANK)
            add_quad(render, atlas->pages[cell->page - 1].texture,
                     quad_of(cell, &glyph, fit, 1 / fit.density), !cell->emoji);
    }
}

static void draw_pictures(Render *render, const TextLayout *layout, Vec2 origin,
                          const TextMotion *motion) {
    Handle target = render_canvas(render).handle;
    ARRAY_EACH (const PlacedPicture, picture, &layout->pictures) {
        LetterPose pose =
            pose_of(layout, motion, picture->letter, &layout->inks.items[picture->ink]);
        Sprite sprite;
        if (pose.alpha <= 0 || !render_resolve(render, picture->image, &sprite) ||
            sprite.size.x <= 0 || sprite.size.y <= 0 ||
            (picture->image.kind == IMAGE_CANVAS && handle_equal(picture->image.handle, target)))
            continue;
        Rect place = picture->place;
        Placement placement = {origin.x + place.x + pose.shift.x, origin.y + place.y + pose.shift.y,
                               0, place.width / sprite.size.x, place.height / sprite.size.y};
        Rgba color = {.a = (uint8_t)((float)picture->alpha * MIN(pose.alpha, 1))};
        add_quad(render, sprite.texture, sprite_quad(&sprite, &placement, color), false);
    }
}

void atlas_draw(GlyphAtlas *atlas, Render *render, const Setter *setter, const TextLayout *layout,
                Vec2 origin, const TextMotion *motion) {
    if (layout->glyphs.count + layout->pictures.count == 0) return;
    Fit fit = fit_to_target(render, origin);
    if (!isnormal(fit.density) || !isfinite(fit.origin.x + fit.origin.y)) return;
    // Every outline goes down first, so that none covers a neighbour's letter.
    if (layout->uniform && !motion->hidden && !motion->pose_count) {
        if (layout->inks.items[0].outline > 0)
            draw_uniform(atlas, render, setter->inks[0], layout, fit, true);
        draw_uniform(atlas, render, setter->inks[0], layout, fit, false);
    } else {
        draw_each(atlas, render, setter, layout, fit, motion, true);
        draw_each(atlas, render, setter, layout, fit, motion, false);
    }
    if (layout->pictures.count) draw_pictures(render, layout, fit.origin, motion);
}
