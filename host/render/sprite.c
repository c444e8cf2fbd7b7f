// Sprites, their parts, and nine-slices.
#include "render/internal.h"

LANES_INLINE Transform placed_about(const Placement *at, Vec2 origin) {
    Transform t = {at->scale_x, 0, 0, at->scale_y, at->x, at->y};
    if (at->angle != 0) {
        float c, s;
        sincosf(at->angle, &s, &c);
        t = (Transform){c * t.a, s * t.a, -s * t.d, c * t.d, t.tx, t.ty};
    }
    return transform_translate(t, -origin.x, -origin.y);
}

LANES_INLINE Transform placed(const Placement *at) { return placed_about(at, at->origin); }

LANES_INLINE Quad quad_of(const Sprite *sprite, Transform t, Rgba color) {
    Rect r = sprite->trimmed;
    Vec2 corner = transform_point(t, (Vec2){r.x, r.y});
    Vec2 across = {t.a * r.width, t.b * r.width}, down = {t.c * r.height, t.d * r.height};
    if (!sprite->rotated) return (Quad){corner, across, down, sprite->source, color};
    return (Quad){vec2_add(corner, down), vec2_scale(down, -1), across, sprite->source, color};
}

Quad sprite_quad(const Sprite *sprite, const Placement *placement, Rgba color) {
    return quad_of(sprite, placed(placement), color);
}

static inline bool is_part(Texels source, int width, int height) {
    return source.right - source.left != width || source.bottom - source.top != height;
}

LANES_INLINE void draw_sprite(Render *render, const Sprite *sprite, Transform t) {
    Quad *quad = command_append(render, LAYOUT_QUADS, sprite->texture, 1);
    if (!quad) return;
    const Pen *pen = &render->pen;
    *quad = quad_of(sprite, pen->moved ? transform_multiply(pen->transform, t) : t, pen->rgba);
    const Resource *texture = render->open->image.resource;
    render->open->clamp |= is_part(sprite->source, texture->width, texture->height);
}

void render_sprite(Render *render, const Sprite *sprite, const Placement *placement) {
    Vec2 origin = placement->origin;
    if (render->pixel_art && placement->angle == 0 && render_is_coarse(render))
        origin = render_snap_origin(render, origin, (Vec2){placement->scale_x, placement->scale_y});
    draw_sprite(render, sprite, placed_about(placement, origin));
}

static bool remember(Render *render, Image image, KnownAsset *out) {
    Sprite sprite;
    if (!render_resolve(render, image, &sprite) || sprite.texture.kind != IMAGE_TEXTURE)
        return false;
    const Texture *texture = assets_texture(render->assets, sprite.texture.handle);
    if (!texture) return false;
    Vec2 origin = sprite.has_origin ? sprite.origin : (Vec2){0, 0};
    if (render->pixel_art && !(is_whole(origin.x) && is_whole(origin.y))) return false;
    *out =
        (KnownAsset){image, sprite.texture, assets_table(render->assets)->revision,
                     is_part(sprite.source, texture->width, texture->height),
                     quad_of(&sprite, (Transform){1, 0, 0, 1, -origin.x, -origin.y}, RGBA_WHITE)};
    return true;
}

bool render_asset_at(Render *render, Image image, float x, float y) {
    KnownAsset *known = &render->known[image.handle.slot % KNOWN_ASSETS];
    bool holds = image_equal(image, known->image) && image.kind != IMAGE_NONE &&
                 known->revision == assets_table(render->assets)->revision;
    if (UNLIKELY(!holds) && !remember(render, image, known)) return false;
    Quad *room = command_append(render, LAYOUT_QUADS, known->texture, 1);
    if (!room) return true;
    Quad quad = {vec2_add(known->quad.corner, (Vec2){x, y}), known->quad.across, known->quad.down,
                 known->quad.source, render->pen.rgba};
    *room = render->pen.moved ? quad_transformed(quad, render->pen.transform) : quad;
    render->open->clamp |= known->clamp;
    return true;
}

// Draws what the sprite has within `region`, to the nearest texel, where it lies in the sprite.
LANES_INLINE void draw_part(Render *render, const Sprite *sprite, Rect region, Transform t) {
    Rect r = sprite->trimmed;
    Floats edges = (Floats){region.x, region.y, region.x + region.width, region.y + region.height} -
                   (Floats){r.x, r.y, r.x, r.y};
    edges = floats_floor(floats_clamp(edges, floats_all(0), floats_all(0x1p20F)) + 0x1.fffffep-2F);
    float left = edges[0], top = edges[1], right = MIN(edges[2], r.width),
          bottom = MIN(edges[3], r.height);
    if (!(left < right && top < bottom)) return;
    Sprite part = *sprite;
    Texels s = sprite->source;
    part.trimmed = (Rect){r.x + left, r.y + top, right - left, bottom - top};
    if (sprite->texture.kind == IMAGE_CANVAS) { // A sharp one has more texels than units.
        Vec2 texels = {(float)s.right / r.width, (float)s.bottom / r.height};
        left = roundf(left * texels.x), right = roundf(right * texels.x);
        top = roundf(top * texels.y), bottom = roundf(bottom * texels.y);
    }
    part.source = sprite->rotated
                      ? (Texels){s.right - bottom, s.top + left, s.right - top, s.top + right}
                      : (Texels){s.left + left, s.top + top, s.left + right, s.top + bottom};
    draw_sprite(render, &part, t);
}

static void draw_wrapped(Render *render, const Sprite *sprite, Rect region, Transform t) {
    Vertex *vertices = render_reserve_vertices(render, sprite->texture, 6);
    if (!vertices) return;
    static const Vec2 corners[] = {{0, 0}, {1, 0}, {0, 1}, {0, 1}, {1, 0}, {1, 1}};
    for (int i = 0; i < 6; i++) {
        Vec2 texel = {region.x + corners[i].x * region.width,
                      region.y + corners[i].y * region.height};
        Vec2 point = transform_point(t, texel);
        vertices[i] = (Vertex){point.x, point.y, texel.x / sprite->size.x, texel.y / sprite->size.y,
                               RGBA_WHITE};
    }
    render_commit(render, 6);
}

void render_region(Render *render, const Sprite *sprite, Rect region, const Placement *placement) {
    Transform t = transform_translate(placed(placement), -region.x, -region.y);
    ImageBinding image = image_binding(render, sprite->texture);
    if (!image.resource) return;
    bool whole =
        !sprite->rotated && sprite->source.left == 0 && sprite->source.top == 0 &&
        (sprite->texture.kind == IMAGE_CANVAS ||
         (sprite->size.x == image.resource->width && sprite->size.y == image.resource->height));
    if (whole && image.sampling.wrap != WRAP_CLAMP)
        draw_wrapped(render, sprite, region, t);
    else
        draw_part(render, sprite, region, t);
}

// Cuts one axis in three: in the sprite, and where it is drawn. Borders that do not fit shrink.
static void slice_axis(float size, float before, float after, float start, float length,
                       float source[4], float drawn[4]) {
    before = roundf(CLAMP(before, 0, size));
    after = roundf(CLAMP(after, 0, size - before));
    float shrink = before + after > length ? length / (before + after) : 1;
    source[0] = 0, source[1] = before, source[2] = size - after, source[3] = size;
    drawn[0] = start, drawn[1] = start + before * shrink;
    drawn[2] = start + length - after * shrink, drawn[3] = start + length;
}

void render_nine_slice(Render *render, const Sprite *sprite, Rect rect, Borders borders) {
    if (!(rect.width > 0 && rect.height > 0)) return;
    float u[4], v[4], x[4], y[4];
    slice_axis(sprite->size.x, borders.left, borders.right, rect.x, rect.width, u, x);
    slice_axis(sprite->size.y, borders.top, borders.bottom, rect.y, rect.height, v, y);
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 3; column++) {
            Rect part = {u[column], v[row], u[column + 1] - u[column], v[row + 1] - v[row]};
            if (part.width <= 0 || part.height <= 0) continue;
            Placement at = {.x = x[column],
                            .y = y[row],
                            .scale_x = (x[column + 1] - x[column]) / part.width,
                            .scale_y = (y[row + 1] - y[row]) / part.height,
                            .origin = {part.x, part.y}};
            draw_part(render, sprite, part, placed(&at));
        }
    }
}
