// Finding entities by their pictures.
#include "world/draw.h"
#include "world/picture.h"
#include "world/store.h"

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
    const DrawRun *last = order->run_count ? &order->runs[order->run_count - 1] : NULL;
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
    Vec2 at = position_of(world, entity.slot);
    Rect hit = {at.x, at.y};
    world_hit_bounds(world, entity, 1, &hit);
    Vec2 low = {hit.x, hit.y}, high = {hit.x + hit.width, hit.y + hit.height};
    Vec2 size;
    Transform placed;
    if (picture_of(world, render, typesetter, entity, &size, &placed)) {
        Rect r = transform_bounds(placed, (Rect){0, 0, size.x, size.y});
        low = (Vec2){MIN(low.x, r.x), MIN(low.y, r.y)};
        high = (Vec2){MAX(high.x, r.x + r.width), MAX(high.y, r.y + r.height)};
    }
    return (Rect){low.x, low.y, high.x - low.x, high.y - low.y};
}
