// Where an entity's picture lies, for drawing and for picking.
#pragma once

#include "text/text.h"
#include "world/world.h"

static inline Vec2 origin_of(const Look *look, const Sprite *sprite) {
    if (look->has_origin) return look->origin;
    return sprite->has_origin ? sprite->origin : vec2_scale(sprite->size, 0.5F);
}

// Takes a point of the picture, from its top left, to the world.
static inline Transform place(Transform outer, EntityPose pose, Vec2 origin) {
    Transform placed = transform_translate(outer, pose.position.x, pose.position.y);
    placed = transform_scale(transform_rotate(placed, pose.angle), pose.scale.x, pose.scale.y);
    return transform_translate(placed, -origin.x, -origin.y);
}

static inline Sprite label_box(Typesetter *typesetter, Handle label) {
    TextSize size = label_size(typesetter, label);
    return (Sprite){.size = {(float)size.width, (float)size.height}};
}
