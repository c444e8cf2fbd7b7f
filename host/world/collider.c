// Boxes and hit boxes, and what entities without a body do at walls.
#include "assets/sheet.h"
#include "world/store.h"

#define WALL_GAP 0.02F // Pixels.
enum { MOST_SLIDES = 3 };

const char *const world_walls_names[] = {"none", "stop", "slide", "bounce", "remove", NULL};

static bool has_box(const Collider *collider) { return collider->box.x > 0 || collider->box.y > 0; }

bool collider_check(const Collider *collider, Error *err) {
    return world_check_size("box", collider->box.x, err) &&
           world_check_size("box", collider->box.y, err) &&
           world_check_pair("box_offset", collider->box_offset, err);
}

bool collider_prepare(World *world, Collider *collider, Error *err) {
    if (!has_box(collider) && !collider->hit_box && collider->walls == WALLS_NONE) return true;
    if (!ARRAY_RESERVE(&world->colliders, world->capacity)) return error_out_of_memory(err);
    if (!collider->hit_box) return true;
    collider->hit_box = name_map_put(&world->slice_names, collider->hit_box, 0);
    return collider->hit_box || error_out_of_memory(err);
}

void collider_store(World *world, uint32_t slot, const Collider *collider) {
    if (slot >= world->colliders.capacity) return;
    world->colliders.items[slot] = *collider;
    slot_set_put(&world->sets[SET_BOXED], slot, has_box(collider));
    slot_set_put(&world->sets[SET_SLICED], slot, collider->hit_box != NULL);
    slot_set_put(&world->sets[SET_WALLED], slot, collider->walls != WALLS_NONE);
    slot_set_put(&world->sets[SET_PLACED], slot, collider->walls != WALLS_NONE);
}

Collider world_collider(const World *world, Handle entity) {
    return entity.slot < world->colliders.capacity ? world->colliders.items[entity.slot]
                                                   : (Collider){0};
}

bool world_set_collider(World *world, Handle entity, const Collider *collider, Error *err) {
    Collider kept = *collider;
    if (!collider_check(&kept, err) || !collider_prepare(world, &kept, err)) return false;
    collider_store(world, entity.slot, &kept);
    entity_refresh(world, entity.slot);
    return true;
}

// Shapes

Probe solid_of(const World *world, uint32_t slot, EntityPose pose) {
    if (!is_in(world, SET_BOXED, slot))
        return (Probe){pose.position, .radius = world->entities[slot].radius};
    const Collider *collider = &world->colliders.items[slot];
    pose.scale = (Vec2){copysignf(1, pose.scale.x), copysignf(1, pose.scale.y)};
    return (Probe){pose_within(pose, (EntityPose){collider->box_offset}).position, collider->box,
                   pose.angle};
}

// The slot whose picture an entity's hit box lies in.
static uint32_t pictured(const World *world, uint32_t slot) {
    while (world->looks[slot].kind == LOOK_NONE && world->entities[slot].parent != NO_SLOT)
        slot = world->entities[slot].parent;
    return slot;
}

static bool slice_of(const World *world, uint32_t slot, EntityPose pose, Probe *out) {
    uint32_t shower = pictured(world, slot);
    Image image = world_image(world, entity_at(world, shower));
    const Frame *frame =
        image.kind == IMAGE_FRAME ? assets_frame(world->assets, image.handle) : NULL;
    const SheetSlice *slice =
        frame ? sheet_find_slice(frame->sheet, world->colliders.items[slot].hit_box) : NULL;
    const SliceKey *key = slice ? sheet_slice_at(frame->sheet, slice, frame->number) : NULL;
    if (!key) return false;
    const Look *look = &world->looks[shower];
    Vec2 origin = look->has_origin    ? look->origin
                  : frame->has_origin ? frame->origin
                                      : vec2_scale(frame->size, 0.5F);
    Rect r = key->bounds;
    Vec2 middle = {r.x + r.width / 2 - origin.x, r.y + r.height / 2 - origin.y};
    *out = (Probe){pose_within(pose, (EntityPose){middle}).position,
                   {r.width * fabsf(pose.scale.x), r.height * fabsf(pose.scale.y)},
                   pose.angle};
    return true;
}

bool hit_shape_of(const World *world, uint32_t slot, EntityPose pose, Convex *out) {
    Probe probe = solid_of(world, slot, pose);
    if (is_in(world, SET_SLICED, slot) && !slice_of(world, slot, pose, &probe)) return false;
    *out = convex_box(probe.size, probe.radius);
    *out = probe.angle == 0 ? convex_shifted(out, probe.center)
                            : convex_placed(out, pose_at(probe.center, probe.angle));
    return true;
}

float shape_reach(const World *world, uint32_t slot) {
    const Collider *collider = &world->colliders.items[slot];
    Probe probe = {collider->box_offset, collider->box};
    if (is_in(world, SET_SLICED, slot)) {
        EntityPose pose = {.scale = world_pose(world, entity_at(world, slot), 1).scale};
        if (!slice_of(world, slot, pose, &probe)) probe = (Probe){0};
    }
    return (vec2_length(probe.center) + vec2_length(probe.size) / 2) * 1.001F;
}

bool world_hit_bounds(const World *world, Handle entity, float alpha, Rect *out) {
    Convex shape;
    if (!hit_shape_of(world, entity.slot, world_pose(world, entity, alpha), &shape)) return false;
    Bounds bounds = convex_bounds(&shape, 0);
    *out = (Rect){bounds.low.x, bounds.low.y, bounds.high.x - bounds.low.x,
                  bounds.high.y - bounds.low.y};
    return true;
}

// Walls

static void note_wall(World *world, uint32_t slot, const CastHit *hit) {
    if (world->entities[slot].reports & REPORT_WALL)
        (void)ARRAY_PUSH(&world->wall_hits, (WallHit){entity_at(world, slot), *hit});
    if (world->colliders.items[slot].walls == WALLS_REMOVE) entity_leave(world, slot, "wall");
}

// A shot may start in a wall, as from a gun that is held against it.
static bool starts_in_wall(World *world, uint32_t slot, Probe probe, Vec2 move, CastHit *hit) {
    const Collider *collider = &world->colliders.items[slot];
    bool placed = is_in(world, SET_PLACED, slot);
    slot_set_put(&world->sets[SET_PLACED], slot, false);
    if (!placed || (collider->walls != WALLS_STOP && collider->walls != WALLS_REMOVE)) return false;
    float length = vec2_length(move);
    *hit = (CastHit){
        physics_ground_at(world->physics, probe.center, (Layers)~collider->ignored_layers),
        .point = probe.center,
        .normal = length > 0 ? vec2_scale(move, -1 / length) : (Vec2){0, -1}};
    return !handle_is_none(hit->body);
}

// Goes over the move of this step again, and ends it at the walls.
static void meet_walls(World *world, uint32_t slot) {
    const Collider *collider = &world->colliders.items[slot];
    EntityPose pose = pose_between(world, slot, 1);
    Vec2 from = column_pair(world, COLUMN_LAST_X, slot), move = vec2_sub(pose.position, from);
    Vec2 velocity = column_pair(world, COLUMN_VX, slot);
    // Far out, a gap must be wider than a float's step.
    float gap = WALL_GAP + 2.4e-7F * MAX(fabsf(from.x), fabsf(from.y));
    pose.position = from;
    for (int i = 0; i < MOST_SLIDES; i++) {
        Probe probe = solid_of(world, slot, pose);
        CastHit hit;
        if (!starts_in_wall(world, slot, probe, move, &hit) &&
            !physics_cast_at_walls(world->physics, probe, move, (Layers)~collider->ignored_layers,
                                   gap, &hit)) {
            if (i == 0) return;
            pose.position = vec2_add(pose.position, move);
            break;
        }
        note_wall(world, slot, &hit);
        pose.position = vec2_along(pose.position, move, hit.fraction);
        float into = MIN(vec2_dot(velocity, hit.normal), 0);
        velocity =
            vec2_along(velocity, hit.normal, collider->walls == WALLS_BOUNCE ? -2 * into : -into);
        if (collider->walls == WALLS_STOP) velocity = (Vec2){0};
        if (collider->walls != WALLS_SLIDE) break;
        move =
            vec2_scale(vec2_along(move, hit.normal, -vec2_dot(move, hit.normal)), 1 - hit.fraction);
    }
    set_column_pair(world, COLUMN_X, slot, pose.position);
    if (collider->walls != WALLS_REMOVE) set_column_pair(world, COLUMN_VX, slot, velocity);
}

void step_walls(World *world) {
    EACH_ACTIVE(slot, world, &world->sets[SET_WALLED]) {
        if (!is_in(world, SET_CARRIED, slot)) meet_walls(world, slot);
    }
}

void report_walls(World *world, EventQueue *events) {
    ARRAY_EACH (const WallHit, wall, &world->wall_hits) {
        EventValue values[] = {event_handle(WORLD_ENTITY_TYPE, wall->entity),
                               event_handle(PHYSICS_BODY_TYPE, wall->hit.body),
                               event_number(wall->hit.point.x),
                               event_number(wall->hit.point.y),
                               event_number(wall->hit.normal.x),
                               event_number(wall->hit.normal.y)};
        events_push(events, "entity_wall", EVENT_INTERNAL | EVENT_NEEDS_LIVE, COUNT_OF(values),
                    values);
    }
    world->wall_hits.count = 0;
}
