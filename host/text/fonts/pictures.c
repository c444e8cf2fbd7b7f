// The pictures of a face's glyphs.
#include "text/fonts/face_state.h"

#include <freetype/ftcolor.h>
#include <freetype/ftglyph.h>
#include <freetype/ftoutln.h>
#include <freetype/ftstroke.h>

// Texels to the em. Larger text is magnified, and smaller text reduced.
#define FEWEST_TEXELS 4.0F
#define MOST_TEXELS 512.0F

// Makes `out` a transparent picture of this size plus `border` all round, whose inside starts at
// `corner`. Returns the first texel of the inside, or NULL.
static uint8_t *start_picture(FontFace *face, int width, int height, int border, Vec2 corner,
                              GlyphPicture *out) {
    if (width <= 0 || height <= 0 || MAX(width, height) > FONT_MAX_GLYPH_SIDE) return NULL;
    out->width = width + 2 * border;
    out->height = height + 2 * border;
    out->corner = (Vec2){corner.x - (float)border, corner.y - (float)border};
    size_t depth = out->colored ? 4 : 1, size = (size_t)out->width * (size_t)out->height * depth;
    buffer_clear(&face->picture);
    uint8_t *texels = buffer_extend(&face->picture, size);
    if (!texels) return NULL;
    memset(texels, 0, size);
    out->texels = texels;
    return texels + (size_t)(border * out->width + border) * depth;
}

// Raises a disc around `at` to `coverage`.
static void stamp_disc(uint8_t *at, int pitch, float radius, uint8_t coverage) {
    int reach = (int)ceilf(radius);
    for (int y = -reach; y <= reach; y++)
        for (int x = -reach; x <= reach; x++) {
            uint8_t *texel = &at[y * pitch + x];
            if (*texel >= coverage) continue;
            // A whole radius takes in the diagonal neighbours, as pixel art expects.
            float inside = 2 * (radius + 0.92F - sqrtf((float)(x * x + y * y)));
            uint8_t value = (uint8_t)((float)coverage * CLAMP(inside, 0, 1));
            *texel = MAX(*texel, value);
        }
}

// Outlines

static uint8_t coverage_at(const FT_Bitmap *bitmap, int x, int y) {
    const uint8_t *row = bitmap->buffer + (ptrdiff_t)y * bitmap->pitch;
    if (bitmap->pixel_mode != FT_PIXEL_MODE_MONO) return row[x];
    return row[x / 8] & 0x80 >> x % 8 ? 255 : 0;
}

// The slot's outline, grown by `radius`, as a bitmap. NULL if there is none.
static FT_BitmapGlyph rasterize(const FontFace *face, float radius) {
    FT_Glyph shape;
    FT_Stroker stroker = NULL;
    FT_BBox box;
    if (FT_Get_Glyph(face->vector->glyph, &shape)) return NULL;
    bool ok = radius <= 0 || !FT_Stroker_New(face->library, &stroker);
    if (stroker) {
        FT_Stroker_Set(stroker, to_26_6(radius), FT_STROKER_LINECAP_ROUND,
                       FT_STROKER_LINEJOIN_ROUND, 0);
        ok = !FT_Glyph_StrokeBorder(&shape, stroker, false, true);
        FT_Stroker_Done(stroker);
    }
    FT_Glyph_Get_CBox(shape, FT_GLYPH_BBOX_PIXELS, &box);
    FT_Render_Mode mode = face->smooth ? FT_RENDER_MODE_NORMAL : FT_RENDER_MODE_MONO;
    if (ok && MAX(box.xMax - box.xMin, box.yMax - box.yMin) <= FONT_MAX_GLYPH_SIDE &&
        !FT_Glyph_To_Bitmap(&shape, mode, NULL, true))
        return (FT_BitmapGlyph)shape;
    FT_Done_Glyph(shape);
    return NULL;
}

// Fills all that lies within `radius` of the texels from `left` to before `right` in row `y`.
static void fill_around(uint8_t *texels, const GlyphPicture *picture, int left, int right, int y,
                        float radius) {
    for (int row = MAX(y - (int)radius, 1); row <= MIN(y + (int)radius, picture->height - 2);
         row++) {
        int reach = (int)sqrtf(radius * radius - (float)((row - y) * (row - y)));
        int from = MAX(left - reach, 1), to = MIN(right + reach, picture->width - 1);
        if (from < to) memset(&texels[row * picture->width + from], 255, (size_t)(to - from));
    }
}

// A stroke turns inside out in a counter that is narrower than itself, and leaves a hole there.
static void fill_holes(FontFace *face, float radius, const GlyphPicture *picture) {
    FT_BitmapGlyph letter = radius > 1 ? rasterize(face, 0) : NULL;
    if (!letter) return;
    int left = letter->left - (int)picture->corner.x, top = -letter->top - (int)picture->corner.y;
    for (int y = 0, width = (int)letter->bitmap.width; y < (int)letter->bitmap.rows; y++)
        for (int x = 0; x < width; x++) {
            int start = x;
            while (x < width && coverage_at(&letter->bitmap, x, y) >= 128) x++;
            if (x > start)
                fill_around(face->picture.data, picture, left + start, left + x, top + y,
                            radius - 0.5F);
        }
    FT_Done_Glyph((FT_Glyph)letter);
}

static bool outline_picture(FontFace *face, GlyphChoice glyph, float density, float outline,
                            GlyphPicture *out) {
    float advance = (float)face_advance_units(face, glyph.number) * face->unit;
    if (!face_load_outline(face, glyph.number, (float)face->font.size * density, 0)) return false;
    // Centring a glyph in its rounded advance evens out the gaps.
    float shift = glyph.fine    ? (float)glyph.phase / GLYPH_PHASES
                  : density > 1 ? (roundf(advance) - advance) * density / 2
                                : 0;
    FT_Outline_Translate(&face->vector->glyph->outline, to_26_6(shift), 0);
    FT_BitmapGlyph shape = rasterize(face, outline * density);
    if (!shape) return false;
    int width = (int)shape->bitmap.width, height = (int)shape->bitmap.rows;
    uint8_t *to =
        start_picture(face, width, height, 1, (Vec2){(float)shape->left, (float)-shape->top}, out);
    for (int y = 0; to && y < height; y++)
        for (int x = 0; x < width; x++) to[y * out->width + x] = coverage_at(&shape->bitmap, x, y);
    FT_Done_Glyph((FT_Glyph)shape);
    if (to) fill_holes(face, outline * density, out);
    return to != NULL;
}

// Emoji

// Loads a glyph's colour picture into the slot, if it has one. Returns its texels to the em, or 0.
static float load_emoji(FontFace *face, uint32_t glyph, float texels) {
    FT_Face vector = face->vector;
    FT_LayerIterator layers = {0};
    FT_UInt layer, color;
    if (FT_Get_Color_Glyph_Layer(vector, glyph, &layer, &color, &layers)) {
        FT_Palette_Set_Foreground_Color(vector, (FT_Color){255, 255, 255, 255});
        if (!face_load_outline(face, glyph, texels, FT_LOAD_COLOR | FT_LOAD_NO_HINTING) ||
            FT_Render_Glyph(vector->glyph, FT_RENDER_MODE_NORMAL))
            return 0;
    } else if (vector->num_fixed_sizes > 0) {
        const FT_Bitmap_Size *sizes = vector->available_sizes;
        int best = 0; // The smallest that is large enough, or else the largest.
        for (int i = 1; i < vector->num_fixed_sizes; i++) {
            FT_Pos size = sizes[i].y_ppem, held = sizes[best].y_ppem, wanted = to_26_6(texels);
            if (held < wanted ? size > held : size >= wanted && size < held) best = i;
        }
        face->current_size = 0;
        if (FT_Select_Size(vector, best) || FT_Load_Glyph(vector, glyph, FT_LOAD_COLOR)) return 0;
        texels = (float)sizes[best].y_ppem / 64;
    } else {
        return 0;
    }
    bool colored = vector->glyph->format == FT_GLYPH_FORMAT_BITMAP &&
                   vector->glyph->bitmap.pixel_mode == FT_PIXEL_MODE_BGRA;
    return colored ? texels : 0;
}

// The mean of a square of a bitmap, as RGBA.
static void average(const FT_Bitmap *from, float left, float top, float side, uint8_t out[4]) {
    float sums[4] = {0}, right = left + side, bottom = top + side;
    for (int y = MAX((int)top, 0); (float)y < bottom && y < (int)from->rows; y++)
        for (int x = MAX((int)left, 0); (float)x < right && x < (int)from->width; x++) {
            float share = (MIN((float)x + 1, right) - MAX((float)x, left)) *
                          (MIN((float)y + 1, bottom) - MAX((float)y, top));
            const uint8_t *texel = from->buffer + (ptrdiff_t)y * from->pitch + 4 * x;
            for (int i = 0; i < 4; i++) sums[i] += share * (float)texel[i < 3 ? 2 - i : i];
        }
    for (int i = 0; i < 4; i++) out[i] = (uint8_t)CLAMP(sums[i] / (side * side) + 0.5F, 0, 255);
}

// Copies the slot's picture, which has `own` texels to the em. It is reduced here, and magnified
// only as it is drawn.
static bool emoji_picture(FontFace *face, float own, float density, float outline,
                          GlyphPicture *out) {
    FT_GlyphSlot slot = face->vector->glyph;
    density = MIN(density, own / (float)face->font.size);
    float step = own / ((float)face->font.size * density), radius = outline * density;
    float left = (float)slot->bitmap_left / step, top = (float)-slot->bitmap_top / step;
    Vec2 corner = {floorf(left), floorf(top)};
    int width = (int)ceilf(left - corner.x + (float)slot->bitmap.width / step);
    int height = (int)ceilf(top - corner.y + (float)slot->bitmap.rows / step);
    *out = (GlyphPicture){.texel = 1 / density, .colored = radius <= 0, .emoji = radius <= 0};
    uint8_t *to = start_picture(face, width, height, 2 + (int)ceilf(radius), corner, out);
    for (int y = 0; to && y < height; y++)
        for (int x = 0, at = y * out->width; x < width; x++, at++) {
            uint8_t rgba[4];
            average(&slot->bitmap, (corner.x + (float)x - left) * step,
                    (corner.y + (float)y - top) * step, step, rgba);
            if (out->colored)
                memcpy(&to[4 * at], rgba, 4);
            else if (rgba[3] >= 128)
                stamp_disc(&to[at], out->width, radius, 255);
        }
    return to != NULL;
}

// Bitmap fonts

static bool bitmap_picture(FontFace *face, const BitmapGlyph *glyph, float outline,
                           GlyphPicture *out) {
    float scale = face->unit * UNITS_PER_TEXEL, radius = MIN(outline / scale, FONT_MAX_OUTLINE);
    *out = (GlyphPicture){.texel = scale, .colored = glyph->channel < 0 && radius <= 0};
    Vec2 corner = {glyph->left, glyph->top - face->font.bitmap->baseline};
    uint8_t *to =
        start_picture(face, glyph->width, glyph->height, 1 + (int)ceilf(radius), corner, out);
    if (!to) return false;
    const Texture *page = &face->font.bitmap->pages[glyph->page];
    for (int y = 0; y < glyph->height; y++) {
        const uint8_t *from = page->pixels + ((size_t)(glyph->y + y) * page->width + glyph->x) * 4;
        for (int at = y * out->width, end = at + glyph->width; at < end; at++, from += 4) {
            uint8_t alpha = from[glyph->channel < 0 ? 3 : glyph->channel];
            if (out->colored) {
                for (int i = 0; i < 3; i++) to[4 * at + i] = (from[i] * alpha + 127) / 255;
                to[4 * at + 3] = alpha;
            } else if (radius <= 0) {
                to[at] = alpha;
            } else if (alpha) {
                stamp_disc(&to[at], out->width, radius, alpha);
            }
        }
    }
    return true;
}

bool font_face_picture(FontFace *face, GlyphChoice glyph, float density, float outline,
                       GlyphPicture *out) {
    if (face->font.bitmap)
        return bitmap_picture(face, &face->font.bitmap->glyphs[glyph.number - 1], outline, out);
    if (!face->smooth) density = 1;
    float size = (float)face->font.size, texels = size * density;
    if (texels < FEWEST_TEXELS || texels > MOST_TEXELS)
        density = CLAMP(texels, FEWEST_TEXELS, MOST_TEXELS) / size;
    if (font_face_has_emoji(face)) {
        // Stamping a silhouette takes long at a large radius.
        float coarse = outline > 0 ? MIN(density, FONT_MAX_OUTLINE / outline) : density;
        float own = load_emoji(face, glyph.number, size * coarse);
        if (own > 0) return emoji_picture(face, own, coarse, outline, out);
    }
    *out = (GlyphPicture){.texel = 1 / density};
    return outline_picture(face, glyph, density, outline, out);
}
