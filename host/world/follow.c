#include "world/follow.h"

#include "physics/physics.h"
#include "world/store.h"

static bool locate(const World *world, Vec2 *out) {
    const Followed *followed = &world->followed;
    if (world_alive(world, followed->entity)) {
        *out = position_of(world, followed->entity.slot);
    } else if (physics_body_alive(world->physics, followed->body)) {
        *out = physics_position(world->physics, followed->body, 1);
    } else {
        return false;
    }
    return isfinite(out->x) && isfinite(out->y);
}

void world_follow(World *world, Camera *camera, Followed followed, bool jump) {
    world->followed = followed;
    Vec2 subject;
    if (!locate(world, &subject)) {
        world->followed = (Followed){0};
        camera_clear_target(camera);
        return;
    }
    camera_set_target(camera, subject, followed.offset);
    if (jump) camera_jump(camera, vec2_add(subject, followed.offset));
}

Followed world_swap_followed(World *world, Followed followed) {
    Followed former = world->followed;
    world->followed = followed;
    return former;
}

void world_aim_camera(World *world, Camera *camera) {
    Followed followed = world->followed;
    if (handle_is_none(followed.entity) && handle_is_none(followed.body)) return;
    world_follow(world, camera, camera_has_target(camera) ? followed : (Followed){0}, false);
}
