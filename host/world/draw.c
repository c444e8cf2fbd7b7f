// Drawing entities.
#include "world/draw.h"

#include "assets/shader.h"
#include "core/simd.h"
#include "render/mesh.h"
#include "world/picture.h"
#include "world/store.h"

#define QUADS_AT_ONCE 256

typedef struct {
    const World *world;
    Render *render;
    Typesetter *typesetter;
    WorldView view;
    Rect visible;
    bool coarse;   // It is pixel art.
    Handle shader; // The pen's own, and its blend.
    Blend blend;
    const Look *styled; // The look whose shader and blend the pen has now.
    Image image;        // The latest to be resolved, and the result.
    Sprite sprite;
    bool resolved;
    Quad upright; // The sprite with its top left at 0, 0.
    bool extras;  // The shader in use reads `ghost_extra`, so the quads are ExtraQuads.
    void *quads;  // Reserved for the sprite's texture, or NULL.
    size_t quad_count;
} Painter;

static Placement placement_of(EntityPose pose, Vec2 origin) {
    return (Placement){pose.position.x, pose.position.y, pose.angle,
                       pose.scale.x,    pose.scale.y,    origin};
}

static inline Vec2 drawn_origin(const Painter *painter, const Look *look, const Sprite *sprite,
                                EntityPose pose) {
    Vec2 origin = origin_of(look, sprite);
    if (!painter->coarse || pose.angle != 0) return origin;
    return render_snap_origin(painter->render, origin, pose.scale);
}

static inline Rect quad_bounds(const Quad *quad) {
    Transform onto = {quad->across.x, quad->across.y, quad->down.x,
                      quad->down.y,   quad->corner.x, quad->corner.y};
    return transform_bounds(onto, (Rect){0, 0, 1, 1});
}

static bool rects_meet(Rect a, Rect b) {
    return (a.x <= b.x + b.width) & (b.x <= a.x + a.width) & (a.y <= b.y + b.height) &
           (b.y <= a.y + a.height);
}

// Call it before anything else is asked of the renderer.
static void commit_quads(Painter *painter) {
    if (painter->quads) render_commit(painter->render, painter->quad_count);
    painter->quads = NULL;
}

static bool same_image(Image a, Image b) {
    return a.kind == b.kind && handle_equal(a.handle, b.handle);
}

static void change_image(Painter *painter, Image image) {
    Sprite sprite;
    painter->image = image;
    painter->resolved = image.kind != IMAGE_NONE && render_resolve(painter->render, image, &sprite);
    if (!painter->resolved) return;
    if (!same_image(sprite.texture, painter->sprite.texture)) commit_quads(painter);
    painter->sprite = sprite;
    painter->upright = sprite_quad(&sprite, &(Placement){.scale_x = 1, .scale_y = 1}, RGBA_WHITE);
}

static inline const Sprite *resolve(Painter *painter, Image image) {
    if (!same_image(image, painter->image)) change_image(painter, image);
    return painter->resolved ? &painter->sprite : NULL;
}

static bool reads_extra(const Painter *painter) {
    const Shader *shader = assets_shader(painter->world->assets, render_shader(painter->render));
    return shader && shader->uses_extra;
}

static inline void use_style(Painter *painter, const Look *look) {
    const Look *old = painter->styled;
    if (old->blend == look->blend && handle_equal(old->shader, look->shader)) return;
    commit_quads(painter);
    painter->styled = look;
    render_set_blend(painter->render, look->blend == BLEND_ALPHA ? painter->blend : look->blend);
    render_set_shader(painter->render,
                      handle_is_none(look->shader) ? painter->shader : look->shader);
    painter->extras = reads_extra(painter);
}

// Entities that look alike

typedef struct {
    const float *x, *y, *last_x, *last_y;
    float alpha;
    Vec2 low, high; // The positions at which a stamp shows.
} Stamping;

static inline size_t stamp_one(const Stamping *s, size_t slot, Vec2 *out) {
    Vec2 at = {lerp(s->last_x[slot], s->x[slot], s->alpha),
               lerp(s->last_y[slot], s->y[slot], s->alpha)};
    *out = at;
    return (at.x >= s->low.x) & (at.x <= s->high.x) & (at.y >= s->low.y) & (at.y <= s->high.y);
}

// Writes a whole block, and returns how many of it show.
SIMD_INLINE int stamp_block(const float *restrict x, const float *restrict y,
                            const float *restrict last_x, const float *restrict last_y,
                            const Stamping *s, Vec2 *restrict out) {
    float alpha = s->alpha;
    Vec2 low = s->low, high = s->high;
    int shown = 0;
    for (int i = 0; i < SIMD_BLOCK; i++) {
        float at_x = lerp(last_x[i], x[i], alpha), at_y = lerp(last_y[i], y[i], alpha);
        out[i].x = at_x;
        out[i].y = at_y;
        shown += (at_x >= low.x) & (at_x <= high.x) & (at_y >= low.y) & (at_y <= high.y);
    }
    return shown;
}

SIMD_INLINE size_t stamp_range(const Stamping *s, size_t slot, size_t end, Vec2 *out) {
    size_t count = 0;
    for (; slot + SIMD_BLOCK <= end; slot += SIMD_BLOCK) {
        int shown = stamp_block(s->x + slot, s->y + slot, s->last_x + slot, s->last_y + slot, s,
                                out + count);
        if (shown == SIMD_BLOCK) {
            count += SIMD_BLOCK;
        } else if (shown > 0) {
            for (size_t i = 0; i < SIMD_BLOCK; i++) count += stamp_one(s, slot + i, out + count);
        }
    }
    for (; slot < end; slot++) count += stamp_one(s, slot, out + count);
    return count;
}

static size_t stamp_plain(const Stamping *s, size_t slot, size_t end, Vec2 *out) {
    return stamp_range(s, slot, end, out);
}

SIMD_WIDE static size_t stamp_wide(const Stamping *s, size_t slot, size_t end, Vec2 *out) {
    return stamp_range(s, slot, end, out);
}

static void draw_alike(Painter *painter, const DrawRun *run, const uint32_t *slots) {
    const World *world = painter->world;
    const Look *look = &world->looks[slots[0]];
    const Sprite *sprite = resolve(painter, look->image);
    if (!sprite) return;
    EntityPose pose = {.scale = world->entities[slots[0]].scale};
    Placement placement = placement_of(pose, drawn_origin(painter, look, sprite, pose));
    Quad stamp = sprite_quad(sprite, &placement, rgba_of(look->color));
    Rect size = quad_bounds(&stamp), visible = painter->visible;
    float *const *columns = world->columns;
    Stamping stamping = {
        columns[COLUMN_X],
        columns[COLUMN_Y],
        columns[COLUMN_LAST_X],
        columns[COLUMN_LAST_Y],
        painter->view.alpha,
        {visible.x - size.x - size.width, visible.y - size.y - size.height},
        {visible.x + visible.width - size.x, visible.y + visible.height - size.y},
    };

    commit_quads(painter);
    Vec2 *out = render_reserve_stamps(painter->render, sprite->texture, &stamp, run->count);
    if (!out) return;
    size_t count = 0, end = (size_t)slots[0] + run->count;
    if (run->consecutive) {
        count = (world->wide ? stamp_wide : stamp_plain)(&stamping, slots[0], end, out);
    } else {
        for (uint32_t i = 0; i < run->count; i++) {
            count += stamp_one(&stamping, slots[i], out + count);
        }
    }
    render_commit(painter->render, count);
}

// Entities one by one

static inline void draw_sprite(Painter *painter, const Look *look, Image image, EntityPose pose) {
    const Sprite *sprite = resolve(painter, image);
    if (!sprite) return;
    float c = 1, s = 0;
    if (pose.angle != 0) {
        c = cosf(pose.angle);
        s = sinf(pose.angle);
    }
    Transform placed = {c * pose.scale.x, s * pose.scale.x, -s * pose.scale.y,
                        c * pose.scale.y, pose.position.x,  pose.position.y};
    const Quad *upright = &painter->upright;
    Quad quad = {transform_point(
                     placed, vec2_sub(upright->corner, drawn_origin(painter, look, sprite, pose))),
                 transform_vector(placed, upright->across), transform_vector(placed, upright->down),
                 upright->source, rgba_of(look->color)};
    if (!rects_meet(quad_bounds(&quad), painter->visible)) return;
    use_style(painter, look);
    if (!painter->quads) {
        if (painter->extras)
            painter->quads =
                render_reserve_extra_quads(painter->render, sprite->texture, QUADS_AT_ONCE);
        else
            painter->quads = render_reserve_quads(painter->render, sprite->texture, QUADS_AT_ONCE);
        painter->quad_count = 0;
        if (!painter->quads) return;
    }
    if (painter->extras)
        ((ExtraQuad *)painter->quads)[painter->quad_count++] =
            (ExtraQuad){quad, {look->extra[0], look->extra[1], look->extra[2], look->extra[3]}};
    else
        ((Quad *)painter->quads)[painter->quad_count++] = quad;
    if (painter->quad_count == QUADS_AT_ONCE) commit_quads(painter);
}

static void draw_label(Painter *painter, const Look *look, EntityPose pose) {
    Sprite box = label_box(painter->typesetter, look->handle);
    Transform outer = render_transform(painter->render);
    Vec2 origin = origin_of(look, &box);
    // Whole pixels keep the glyphs sharp.
    if (!look->has_origin) origin = (Vec2){floorf(origin.x), floorf(origin.y)};
    float overhang = box.size.y; // For outlines, and glyphs that lean out of the box.
    Rect around = {-overhang, -overhang, box.size.x + 2 * overhang, box.size.y + 2 * overhang};
    Rect bounds = transform_bounds(place(TRANSFORM_IDENTITY, pose, origin), around);
    if (!rects_meet(bounds, painter->visible)) return;
    render_set_transform(painter->render, place(outer, pose, origin));
    label_draw(painter->typesetter, painter->render, look->handle, 0, 0);
    render_set_transform(painter->render, outer);
}

static void draw_mesh(Painter *painter, const Look *look, EntityPose pose) {
    MeshPlacement placement = {.position = {pose.position.x, pose.position.y, 0},
                               .angle = pose.angle,
                               .yaw = look->yaw,
                               .pitch = look->pitch,
                               .scale = {pose.scale.x, pose.scale.y, fabsf(pose.scale.x)}};
    render_mesh(painter->render, look->handle, &placement);
}

static bool has_moved(const World *world, Handle entity) {
    EntityPose before = world_pose(world, entity, 0), now = world_pose(world, entity, 1);
    return before.position.x != now.position.x || before.position.y != now.position.y ||
           before.angle != now.angle;
}

static void draw_one(Painter *painter, uint32_t slot) {
    const World *world = painter->world;
    const Look *look = &world->looks[slot];
    if (painter->view.only_moving && !has_moved(world, entity_at(world, slot))) return;
    EntityPose pose = is_in(world, SET_CARRIED, slot)
                          ? world_pose(world, entity_at(world, slot), painter->view.alpha)
                          : pose_between(world, slot, painter->view.alpha);
    if (look->kind == LOOK_IMAGE || look->kind == LOOK_ANIMATION) {
        bool still = look->kind == LOOK_IMAGE;
        draw_sprite(painter, look, still ? look->image : world_image(world, entity_at(world, slot)),
                    pose);
        return;
    }
    commit_quads(painter);
    Color pen = render_color(painter->render), tint = look->color;
    use_style(painter, look);
    render_set_color(painter->render,
                     (Color){pen.r * tint.r, pen.g * tint.g, pen.b * tint.b, pen.a * tint.a});
    if (look->kind == LOOK_MESH) {
        draw_mesh(painter, look, pose);
    } else {
        draw_label(painter, look, pose);
    }
    render_set_color(painter->render, pen);
}

void world_draw(const World *world, Render *render, Typesetter *typesetter, WorldView view) {
    const Cache *order = order_of(world);
    const Look plain = {0};
    Painter painter = {.world = world,
                       .render = render,
                       .typesetter = typesetter,
                       .view = view,
                       .visible = render_visible(render),
                       .coarse = render_is_coarse(render),
                       .shader = render_shader(render),
                       .blend = render_blend(render),
                       .styled = &plain};
    painter.extras = reads_extra(&painter);
    for (const DrawRun *run = order->runs; run < order->runs + order->run_count; run++) {
        if (run->layer < view.first_layer || run->layer > view.last_layer) continue;
        const uint32_t *slots = order->slots + run->first;
        if (run->alike) use_style(&painter, &world->looks[slots[0]]);
        if (run->alike && !view.only_moving && !painter.extras) {
            draw_alike(&painter, run, slots);
        } else {
            for (uint32_t i = 0; i < run->count; i++) draw_one(&painter, slots[i]);
        }
    }
    commit_quads(&painter);
    use_style(&painter, &plain);
}
