// A lamp's shadow map holds, for each of its rays, 1 over the distance in radii to the first wall.
// Along a wall that is linear in the ray's direction, so filling it takes no division.
#include "render/lighting.h"

#include "render/internal.h"

#include <string.h>

enum { FEWEST_RAYS = 128, MOST_RAYS = 1024, ATLAS_WIDTH = 1024 }; // As in stock.glsl.
#define RAYS_PER_PIXEL 3                                          // Of the radius.
#define CLEAR_RAY 0.5F                                            // Past the lamp's reach.
// The light map holds this share of the light, so that a canvas of bytes has room to brighten.
#define HEADROOM (1 / LAMP_MAX_AMBIENT)

// The x of each of `count` directions, and then the y of each. NULL on failure.
static const float *ray_directions(Render *render, int count) {
    if (render->lights.rays.count == 0) {
        if (!ARRAY_RESERVE(&render->lights.rays, 4 * MOST_RAYS)) return NULL;
        render->lights.rays.count = (size_t)4 * MOST_RAYS;
        for (int size = FEWEST_RAYS; size <= MOST_RAYS; size *= 2) {
            float *x = render->lights.rays.items + (size_t)2 * size;
            for (int i = 0; i < size; i++) {
                x[i] = cosf(2 * PI * (float)i / (float)size);
                x[size + i] = sinf(2 * PI * (float)i / (float)size);
            }
        }
    }
    return render->lights.rays.items + (size_t)2 * count;
}

// The first ray clockwise from a point, within a hundredth of a ray. It may be below zero.
static int ray_after(Vec2 point, int count) {
    float x = fabsf(point.x), y = fabsf(point.y), t = MIN(x, y) / MAX(MAX(x, y), 1e-20F), s = t * t;
    float angle =
        t * (0.999866F + s * (-0.3302995F + s * (0.180141F + s * (-0.085133F + s * 0.0208351F))));
    if (y > x) angle = PI / 2 - angle;
    if (point.x < 0) angle = PI - angle;
    float ray = (point.y < 0 ? -angle : angle) * (float)count / (2 * PI);
    return (int)(ray + (float)count + 0.999F) - count;
}

static void fill_rays(float *restrict depths, const float *restrict x, const float *restrict y,
                      Vec2 slope, int from, int to) {
    for (int i = from; i < to; i++) {
        float depth = slope.x * x[i] + slope.y * y[i];
        depths[i] = depth > depths[i] ? depth : depths[i];
    }
}

// Returns where the map starts, or -1.
static ptrdiff_t add_shadow_map(Render *render, float radius, int rays, const LineSegment *walls,
                                size_t count) {
    size_t start = render->lights.depths.count;
    const float *x = ray_directions(render, rays);
    if (!x || !ARRAY_RESERVE(&render->lights.depths, start + rays)) return -1;
    render->lights.depths.count += rays;
    float *depths = render->lights.depths.items + start;
    for (int i = 0; i < rays; i++) depths[i] = CLEAR_RAY;
    for (const LineSegment *wall = walls; wall < walls + count; wall++) {
        Vec2 along = vec2_sub(wall->to, wall->from);
        Vec2 slope = vec2_scale((Vec2){along.y, -along.x}, radius / vec2_cross(wall->from, along));
        int first = ray_after(wall->from, rays),
            span = (ray_after(wall->to, rays) - first) & (rays - 1);
        if (span > rays / 2 + 1) continue; // Edge on, and rounded the wrong way round.
        first &= rays - 1;
        fill_rays(depths, x, x + rays, slope, first, MIN(first + span, rays));
        fill_rays(depths, x, x + rays, slope, 0, first + span - rays);
    }
    return (ptrdiff_t)start;
}

bool render_lamp_shows(const Render *render, const Lamp *lamp) {
    Rect seen = render_visible(render);
    Vec2 at = lamp->position;
    Vec2 nearest = {CLAMP(at.x, seen.x, seen.x + seen.width),
                    CLAMP(at.y, seen.y, seen.y + seen.height)};
    return lamp->intensity > 0 && seen.width > 0 &&
           vec2_length(vec2_sub(nearest, at)) < lamp->radius;
}

LineSegments *render_wall_room(Render *render) { return &render->lights.walls; }

void render_add_lamp(Render *render, const Lamp *lamp, const LineSegment *walls, size_t count) {
    if (render->lights.quads.count == RENDER_MAX_LAMPS) {
        Error err;
        error_set(&err, "more than the limit of %d lights are in view", RENDER_MAX_LAMPS);
        render_fail(render, &err);
        return;
    }
    float radius = lamp->radius, pixels = radius * render_pixel_scale(render);
    int rays = count ? FEWEST_RAYS : 0;
    while (rays && rays < MOST_RAYS && (float)rays < pixels * RAYS_PER_PIXEL) rays *= 2;
    ptrdiff_t start = rays ? add_shadow_map(render, radius, rays, walls, count) : 0;
    float turns = lamp->angle / (2 * PI);
    Color color = lamp->color;
    float most = fmaxf(fmaxf(color.r, color.g), fmaxf(color.b, 1e-6F));
    Quad quad = {{lamp->position.x - radius, lamp->position.y - radius},
                 {2 * radius, 0},
                 {0, 2 * radius},
                 {(uint16_t)(start / FEWEST_RAYS), (uint16_t)rays,
                  (uint16_t)((turns - floorf(turns)) * 65535),
                  (uint16_t)(fminf(lamp->depth / radius, 1) * 65535)},
                 rgba_of((Color){color.r / most, color.g / most, color.b / most, 1})};
    ExtraQuad packed = {quad_transformed(quad, render->pen.transform),
                        {lamp->intensity * most * color.a * HEADROOM, lamp->cone / 2,
                         lamp->softness / radius, fmaxf(lamp->height / radius, 0.001F)}};
    if (start < 0 || !ARRAY_PUSH(&render->lights.quads, packed)) render_out_of_memory(render);
}

// Puts the shadow maps in a texture that no waiting pass reads. NULL if there are none.
static Resource *fill_atlas(Render *render) {
    size_t count = render->lights.depths.count;
    if (count == 0) return NULL;
    int rows = (int)((count + ATLAS_WIDTH - 1) / ATLAS_WIDTH);
    Resource *atlas = render->lights.atlas;
    if (!atlas || atlas->references > 1 || atlas->height < rows) {
        resource_retire(render, atlas);
        atlas = render->lights.atlas = resource_create_image(render, RESOURCE_TEXTURE, ATLAS_WIDTH,
                                                             (rows + 15) / 16 * 16, TEXELS_FLOAT);
    }
    if (!atlas) {
        render_out_of_memory(render);
    } else if (memcmp(atlas->own, render->lights.depths.items, count * sizeof(float)) !=
               0) { // NOLINT
        memcpy(atlas->own, render->lights.depths.items, count * sizeof(float));
        resource_mark_stale(atlas, 0, rows);
        render->changes++;
    }
    return atlas;
}

// Has the passes that drew the target's picture draw its normals too. NULL if all is flat.
static Resource *request_normals(Render *render, Slot *slot) {
    const Resource *picture = slot->resource;
    Pass *first = NULL;
    bool bumpy = false;
    for (Pass *pass = render->newest; pass && !(first && first->clears); pass = pass->previous) {
        if (pass->target != picture) continue;
        first = pass;
        bumpy |= pass->has_normal_maps;
    }
    if (!bumpy) return NULL;
    if (!slot->normals)
        slot->normals = resource_create_image(render, RESOURCE_CANVAS, picture->width,
                                              picture->height, TEXELS_RGBA);
    if (!slot->normals) render_out_of_memory(render);
    for (Pass *pass = first; pass && slot->normals; pass = pass->next) {
        if (pass->target != picture || !pass_use(render, pass, slot->normals)) continue;
        pass->normals = slot->normals;
        pass->clears_normals = pass == first;
    }
    return slot->normals;
}

static void paint_light_map(Render *render, Resource *map, Color ambient, const Stock *stock) {
    Vec2 size = render_target_size(render);
    Transform to_pixels = {(float)map->width / size.x, 0, 0, (float)map->height / size.y, 0, 0};
    Pen pen = render->pen;
    render->pen = (Pen){.rgba = RGBA_WHITE, .blend = BLEND_ADD, .stock = stock};
    scratch_target(render, map);
    render_clear(render,
                 (Color){ambient.r * HEADROOM, ambient.g * HEADROOM, ambient.b * HEADROOM, 1});
    size_t count = render->lights.quads.count;
    ExtraQuad *quads = render_reserve_extra_quads(render, (Image){0}, count);
    for (size_t i = 0; quads && i < count; i++) {
        quads[i] = render->lights.quads.items[i];
        quads[i].quad = quad_transformed(quads[i].quad, to_pixels);
    }
    if (quads) render_commit(render, count);
    render->pen = pen;
    scratch_target(render, NULL);
}

void render_apply_lamps(Render *render, Color ambient) {
    Slot *slot = target_unshare(render) ? target_slot(render) : NULL;
    Resource *map =
        slot ? scratch_take(render, slot->resource->width, slot->resource->height, TEXELS_HALVES)
             : NULL;
    if (map) {
        Resource *normals = render->lights.quads.count ? request_normals(render, slot) : NULL;
        Stock lamps = {stock_shader(render, normals ? STOCK_BUMPY_LAMP : STOCK_LAMP),
                       {{fill_atlas(render), {FILTER_NEAREST}}, {normals, {FILTER_NEAREST}}}};
        paint_light_map(render, map, ambient, &lamps);
        Stock lit = {stock_shader(render, STOCK_LIT), {{map, {FILTER_NEAREST}}}, {1 / HEADROOM}};
        post_through(render, (Handle){0}, &lit);
        scratch_give_back(render, map);
    }
    render->lights.quads.count = render->lights.depths.count = 0;
}

bool render_set_normal_map(Render *render, Handle texture, Handle normal_map, Error *err) {
    AssetSettings *settings = settings_claim(render, texture);
    if (!settings) return error_out_of_memory(err);
    settings->normal_map = normal_map;
    pen_changed(render);
    return true;
}

Handle render_normal_map(const Render *render, Handle texture) {
    const AssetSettings *settings = settings_find(render, texture);
    return settings ? settings->normal_map : (Handle){0};
}

void lighting_free(Render *render) {
    ARRAY_FREE(&render->lights.quads);
    ARRAY_FREE(&render->lights.depths);
    ARRAY_FREE(&render->lights.rays);
    ARRAY_FREE(&render->lights.walls);
    resource_retire(render, render->lights.atlas);
}
