// The camera following an entity or a body.
#pragma once

#include "render/camera.h"
#include "world/world.h"

typedef struct {
    Handle entity, body; // One of the two, or neither.
    Vec2 offset;
} Followed;

// With `jump` the camera goes there at once. It follows until its subject is destroyed, or until
// it is given a position.
void world_follow(World *world, Camera *camera, Followed followed, bool jump);
// For another camera's turn. Returns what was followed.
Followed world_swap_followed(World *world, Followed followed);
// Once a tick, after world_step and before camera_step.
void world_aim_camera(World *world, Camera *camera);
