// Drawing the world. Nothing here changes the simulation, except world_sort_by_y.
#pragma once

#include "world/world.h"

struct Typesetter;

typedef struct {
    int first_layer, last_layer;
    float alpha;      // As for world_pose.
    bool only_moving; // Leaves out what did not move in the latest tick.
} WorldView;

static inline WorldView world_view_all(float alpha) {
    return (WorldView){-WORLD_MAX_LAYER, WORLD_MAX_LAYER, alpha, false};
}

// Draws with the pen, and leaves it as it was. Its colour tints everything, so a pen with a low
// alpha draws a translucent world.
void world_draw(const World *world, Render *render, struct Typesetter *typesetter, WorldView view);

// The frontmost entity whose picture covers the point, or else one whose circle does.
Handle world_pick(const World *world, const Render *render, struct Typesetter *typesetter,
                  Vec2 point);
// The upright rectangle around an entity's picture and its circle.
Rect world_extent(const World *world, const Render *render, struct Typesetter *typesetter,
                  Handle entity);

// In such a layer, what is lower on the screen is in front, and depth counts as pixels further up.
// Children go by the position of their topmost ancestor.
void world_sort_by_y(World *world, int layer, bool sorted);
