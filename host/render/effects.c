#include "render/effects.h"

#include "render/internal.h"

#define WIDEST_DEVIATION 2.8F // In texels: what the blur's taps cover.

// Draws an image over a new scratch canvas, and gives the image back if that is one too.
static Resource *pass_on(Render *render, Resource *image, int width, int height,
                         const Stock *stock) {
    Resource *result = image ? scratch_take(render, width, height, TEXELS_HALVES) : NULL;
    if (result) {
        scratch_target(render, result);
        cover_target(render, image, (Handle){0}, stock, (Rect){0, 0, width, height}, FILTER_LINEAR);
        scratch_target(render, NULL);
    }
    scratch_give_back(render, image);
    return result;
}

static Resource *halved(Render *render, Resource *image, const Stock *stock) {
    return image ? pass_on(render, image, (image->width + 1) / 2, (image->height + 1) / 2, stock)
                 : NULL;
}

// A wide blur is a narrow one of a smaller picture. `deviation` is in the image's texels.
static Resource *blurred(Render *render, Resource *image, float deviation) {
    while (deviation > WIDEST_DEVIATION) {
        image = halved(render, image, NULL);
        deviation /= 2;
    }
    for (int axis = 0; image && axis < 2; axis++) {
        Stock stock = {stock_shader(render, STOCK_BLUR), .values = {0, 0, fmaxf(deviation, 0.01F)}};
        stock.values[axis] = 1.0F / (float)(axis ? image->height : image->width);
        image = pass_on(render, image, image->width, image->height, &stock);
    }
    return image;
}

// A tight glow, with a wide one added to it.
static Resource *glow_of(Render *render, Resource *picture, float threshold, float radius) {
    Stock bright = {stock_shader(render, STOCK_BRIGHT), .values = {threshold}};
    Resource *half = halved(render, picture, &bright);
    Resource *wide = blurred(render, half, radius / 4);
    Resource *tight = blurred(render, halved(render, picture, &bright), radius / 16);
    Stock sum = {stock_shader(render, STOCK_BLOOM), {{wide, {FILTER_LINEAR}}}, {1}};
    Resource *glow = tight ? pass_on(render, tight, tight->width, tight->height, &sum) : NULL;
    scratch_give_back(render, wide);
    return glow;
}

static ImageBinding table_of(Render *render, Image image, Filter filter) {
    Resource *table = image.kind == IMAGE_NONE ? NULL : image_binding(render, image).resource;
    return (ImageBinding){table, {filter}};
}

void render_effects(Render *render, const PostEffects *e) {
    const Slot *slot = target_unshare(render) ? target_slot(render) : NULL;
    if (!slot) return;
    float density = target_density(render);
    Resource *glow = NULL, *blur = NULL;
    if (e->bloom > 0)
        glow = glow_of(render, slot->resource, e->bloom_threshold, e->bloom_radius * density);
    if (e->blur > 0) blur = blurred(render, slot->resource, e->blur * density / 2);
    Stock stock = {
        .images = {{glow, {FILTER_LINEAR}},
                   table_of(render, e->grade, FILTER_LINEAR),
                   table_of(render, e->palette, FILTER_NEAREST),
                   {blur, {FILTER_LINEAR}}},
        .values = {e->bloom / 2, e->grade_amount, e->dither, e->vignette, e->crt, e->crt_curve}};
    unsigned parts = (glow ? STOCK_BLOOM : 0) | (stock.images[1].resource ? STOCK_GRADE : 0) |
                     (stock.images[2].resource ? STOCK_PALETTE : 0) |
                     (e->vignette > 0 ? STOCK_VIGNETTE : 0) |
                     (e->crt > 0 || e->crt_curve > 0 ? STOCK_CRT : 0) | (blur ? STOCK_REPLACED : 0);
    if (parts && (stock.shader = stock_shader(render, parts)))
        post_through(render, (Handle){0}, &stock);
    scratch_give_back(render, glow);
    scratch_give_back(render, blur);
}
