// Drawing entities, and finding them by their pictures.
#include "world/draw.h"

#include "render/mesh.h"
#include "render/text.h"
#include "world/simd.h"
#include "world/store.h"

typedef struct {
    const World *world;
    Render *render;
    Typesetter *typesetter;
    WorldView view;
    Rect visible;
    Handle shader; // The pen's own, and its blend.
    Blend blend;
    const Look *styled; // The look whose shader and blend the pen has now.
    Image image;        // The latest to be resolved, and the result.
    Sprite sprite;
    bool resolved;
} Painter;

static Vec2 origin_of(const Look *look, const Sprite *sprite) {
    if (look->has_origin) return look->origin;
    return sprite->has_origin ? sprite->origin : vec2_scale(sprite->size, 0.5F);
}

static Placement placement_of(Pose pose, Vec2 origin) {
    return (Placement){pose.position.x, pose.position.y, pose.angle,
                       pose.scale.x,    pose.scale.y,    origin};
}

// Takes a point of the picture, from its top left, to the world.
static Transform place(Transform outer, Pose pose, Vec2 origin) {
    Transform placed = transform_translate(outer, pose.position.x, pose.position.y);
    placed = transform_scale(transform_rotate(placed, pose.angle), pose.scale.x, pose.scale.y);
    return transform_translate(placed, -origin.x, -origin.y);
}

static Rect quad_bounds(const Quad *quad) {
    Transform onto = {quad->across.x, quad->across.y, quad->down.x,
                      quad->down.y,   quad->corner.x, quad->corner.y};
    return transform_bounds(onto, (Rect){0, 0, 1, 1});
}

static bool rects_meet(Rect a, Rect b) {
    return (a.x <= b.x + b.width) & (b.x <= a.x + a.width) & (a.y <= b.y + b.height) &
           (b.y <= a.y + a.height);
}

static const Sprite *resolve(Painter *painter, Image image) {
    if (image.kind != painter->image.kind || !handle_equal(image.handle, painter->image.handle)) {
        painter->image = image;
        painter->resolved =
            image.kind != IMAGE_NONE && render_resolve(painter->render, image, &painter->sprite);
    }
    return painter->resolved ? &painter->sprite : NULL;
}

static void use_style(Painter *painter, const Look *look) {
    const Look *old = painter->styled;
    if (old->blend == look->blend && handle_equal(old->shader, look->shader)) return;
    painter->styled = look;
    render_set_blend(painter->render, look->blend == BLEND_ALPHA ? painter->blend : look->blend);
    render_set_shader(painter->render,
                      handle_is_none(look->shader) ? painter->shader : look->shader);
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

static void draw_alike(Painter *painter, const Run *run, const uint32_t *slots) {
    const World *world = painter->world;
    const Look *look = &world->looks[slots[0]];
    const Sprite *sprite = resolve(painter, look->image);
    if (!sprite) return;
    Placement placement =
        placement_of((Pose){.scale = world->entities[slots[0]].scale}, origin_of(look, sprite));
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

    use_style(painter, look);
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

static void draw_sprite(Painter *painter, const Look *look, Image image, Pose pose) {
    const Sprite *sprite = resolve(painter, image);
    if (!sprite) return;
    Placement placement = placement_of(pose, origin_of(look, sprite));
    Quad quad = sprite_quad(sprite, &placement, rgba_of(look->color));
    if (!rects_meet(quad_bounds(&quad), painter->visible)) return;
    use_style(painter, look);
    Quad *out = render_reserve_quads(painter->render, sprite->texture, 1);
    if (!out) return;
    *out = quad;
    render_commit(painter->render, 1);
}

static Sprite label_box(Typesetter *typesetter, Handle label) {
    TextSize size = label_size(typesetter, label);
    return (Sprite){.size = {(float)size.width, (float)size.height}};
}

static void draw_label(Painter *painter, const Look *look, Pose pose) {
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

static void draw_mesh(Painter *painter, const Look *look, Pose pose) {
    MeshPlacement placement = {.position = {pose.position.x, pose.position.y, 0},
                               .angle = pose.angle,
                               .yaw = look->yaw,
                               .pitch = look->pitch,
                               .scale = {pose.scale.x, pose.scale.y, fabsf(pose.scale.x)}};
    render_mesh(painter->render, look->handle, &placement);
}

static bool has_moved(const World *world, Handle entity) {
    Pose before = world_pose(world, entity, 0), now = world_pose(world, entity, 1);
    return before.position.x != now.position.x || before.position.y != now.position.y ||
           before.angle != now.angle;
}

static void draw_one(Painter *painter, uint32_t slot) {
    const World *world = painter->world;
    const Look *look = &world->looks[slot];
    Handle entity = entity_at(world, slot);
    if (painter->view.only_moving && !has_moved(world, entity)) return;
    Pose pose = world_pose(world, entity, painter->view.alpha);
    if (look->kind == LOOK_IMAGE || look->kind == LOOK_ANIMATION) {
        draw_sprite(painter, look, world_image(world, entity), pose);
        return;
    }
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
                       .shader = render_shader(render),
                       .blend = render_blend(render),
                       .styled = &plain};
    for (const Run *run = order->runs; run < order->runs + order->run_count; run++) {
        if (run->layer < view.first_layer || run->layer > view.last_layer) continue;
        const uint32_t *slots = order->slots + run->first;
        if (run->alike && !view.only_moving) {
            draw_alike(&painter, run, slots);
        } else {
            for (uint32_t i = 0; i < run->count; i++) draw_one(&painter, slots[i]);
        }
    }
    use_style(&painter, &plain);
}

// Picking

// The size of an entity's picture, and where it lies. A mesh counts as a square two units across.
static bool picture_of(const World *world, const Render *render, Typesetter *typesetter,
                       Handle entity, Vec2 *size, Transform *placed) {
    const Look *look = &world->looks[entity.slot];
    Image image = world_image(world, entity);
    Sprite sprite = {.size = {2, 2}};
    if (look->kind == LOOK_LABEL) {
        sprite = label_box(typesetter, look->handle);
    } else if (look->kind != LOOK_MESH &&
               (image.kind == IMAGE_NONE || !render_resolve(render, image, &sprite))) {
        return false;
    }
    *size = sprite.size;
    *placed = place(TRANSFORM_IDENTITY, world_pose(world, entity, 1), origin_of(look, &sprite));
    return true;
}

Handle world_pick(const World *world, const Render *render, Typesetter *typesetter, Vec2 point) {
    const Cache *order = order_of(world);
    const Run *last = order->run_count ? &order->runs[order->run_count - 1] : NULL;
    for (uint32_t i = last ? last->first + last->count : 0; i > 0; i--) {
        Handle entity = entity_at(world, order->slots[i - 1]);
        Vec2 size;
        Transform placed, back;
        if (!picture_of(world, render, typesetter, entity, &size, &placed) ||
            !transform_invert(placed, &back)) {
            continue;
        }
        Vec2 at = transform_point(back, point);
        if (at.x >= 0 && at.y >= 0 && at.x < size.x && at.y < size.y) return entity;
    }
    EACH_ACTIVE(slot, world, &world->sets[SET_SHOWN]) {
        float distance = vec2_length(vec2_sub(position_of(world, slot), point));
        if (distance < world->entities[slot].radius) return entity_at(world, slot);
    }
    return (Handle){0};
}

Rect world_extent(const World *world, const Render *render, Typesetter *typesetter, Handle entity) {
    Circle circle = circle_of(world, entity.slot);
    Vec2 low = {circle.x - circle.radius, circle.y - circle.radius};
    Vec2 high = {circle.x + circle.radius, circle.y + circle.radius};
    Vec2 size;
    Transform placed;
    if (picture_of(world, render, typesetter, entity, &size, &placed)) {
        Rect r = transform_bounds(placed, (Rect){0, 0, size.x, size.y});
        low = (Vec2){MIN(low.x, r.x), MIN(low.y, r.y)};
        high = (Vec2){MAX(high.x, r.x + r.width), MAX(high.y, r.y + r.height)};
    }
    return (Rect){low.x, low.y, high.x - low.x, high.y - low.y};
}
