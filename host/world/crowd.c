// Entities that seek a target and keep apart from each other.
#include "physics/physics.h"
#include "world/store.h"

// In a dense heap an entity heeds only this many neighbours, which keeps the cost linear.
#define MOST_NEIGHBOURS 32
// The part of an overlap that is undone in a second. A tick undoes at most all of it.
#define STIFFNESS 45.0F
// A seeker waits when those ahead overlap it by this part of its radius. If it pressed on, the
// weight of a crowd would crush its middle.
#define BLOCKING_OVERLAP 0.25F
#define GOLDEN_ANGLE 2.39996323F

bool check_seek(const Seek *seek, Error *err) {
    return world_check_pair("position", seek->point, err) &&
           world_check_size("speed", seek->speed, err) &&
           world_check_size("acceleration", seek->acceleration, err);
}

bool world_seek(World *world, Handle entity, const Seek *seek, Error *err) {
    if (!check_seek(seek, err)) return false;
    world->entities[entity.slot].seek = *seek;
    slot_set_put(&world->sets[SET_SEEKING], entity.slot, true);
    return true;
}

void world_stop_seeking(World *world, Handle entity) {
    world->entities[entity.slot].seek = (Seek){0};
    slot_set_put(&world->sets[SET_SEEKING], entity.slot, false);
}

void world_set_keep_apart(World *world, Handle entity, bool keep_apart) {
    slot_set_put(&world->sets[SET_APART], entity.slot, keep_apart);
}

// The velocity to have next. A seeker slows in time to stop on its target.
static Vec2 steer(const Seek *seek, Vec2 to_target, Vec2 velocity, float dt) {
    float distance = vec2_length(to_target);
    float speed = MIN(seek->speed, distance / dt);
    if (seek->acceleration > 0) speed = MIN(speed, sqrtf(2 * seek->acceleration * distance));
    Vec2 wanted =
        distance > 0 && isfinite(distance) ? vec2_scale(to_target, speed / distance) : (Vec2){0};
    if (seek->acceleration == 0) return wanted;
    Vec2 change = vec2_sub(wanted, velocity);
    float size = vec2_length(change), most = seek->acceleration * dt;
    return size <= most ? wanted : vec2_add(velocity, vec2_scale(change, most / size));
}

static void seek_carried(World *world, Physics *physics, uint32_t slot, Vec2 goal, float dt) {
    Handle entity = entity_at(world, slot);
    const Entity *state = &world->entities[slot];
    Vec2 to_target = vec2_sub(goal, position_of(world, slot));
    if (state->parent != NO_SLOT) {
        EntityPose parent = world_pose(world, entity_at(world, state->parent), 1);
        to_target = vec2_rotate(to_target, -parent.angle);
        to_target = (Vec2){to_target.x / parent.scale.x, to_target.y / parent.scale.y};
    }
    Error ignored; // A velocity that the body refuses leaves it as it was.
    Vec2 velocity = steer(&state->seek, to_target, world_velocity(world, entity), dt);
    world_set_velocity(world, physics, entity, velocity, &ignored);
}

void step_seekers(World *world, Physics *physics, float dt) {
    Handle known = {0}; // Most of a crowd has the same target.
    Vec2 known_position = {0};
    EACH_ACTIVE_UNCHANGED(slot, world, &world->sets[SET_SEEKING]) {
        const Seek *seek = &world->entities[slot].seek;
        Vec2 goal = seek->point;
        if (!handle_is_none(seek->target)) {
            if (!handle_equal(seek->target, known)) {
                if (!world_alive(world, seek->target)) {
                    world_stop_seeking(world, entity_at(world, slot));
                    continue;
                }
                known = seek->target;
                known_position = position_of(world, known.slot);
            }
            goal = known_position;
        }
        if (is_in(world, SET_CARRIED, slot)) {
            seek_carried(world, physics, slot, goal, dt);
            continue;
        }
        Vec2 to_target = vec2_sub(goal, column_pair(world, COLUMN_X, slot));
        set_column_pair(world, COLUMN_VX, slot,
                        steer(seek, to_target, column_pair(world, COLUMN_VX, slot), dt));
    }
}

// Lists the other circles that overlap `self`. It looks at several at once, with no branch between
// them, because the length of a run is hard for the processor to predict.
static size_t find_neighbours(const Grid *grid, const Circle *self, const Circle **found) {
    size_t count = 0;
    GridSearch search =
        grid_search_around(grid, (Vec2){self->x, self->y}, self->radius + grid->reach);
    while (grid_next_run(&search)) {
        const Circle *other = search.first;
        do {
#pragma GCC unroll 4
            for (int i = 0; i < GRID_OVERRUN; i++, other++) {
                float dx = self->x - other->x, dy = self->y - other->y;
                float apart = self->radius + other->radius;
                found[count] = other;
                count +=
                    (dx * dx + dy * dy < apart * apart) & (other < search.end) & (other != self);
            }
            if (count >= MOST_NEIGHBOURS) return MOST_NEIGHBOURS;
        } while (other < search.end);
    }
    return count;
}

// How far `self` must move to be clear. Of two, each gives way as the other's area is large, and
// one that is carried does not give way at all. `*ahead` is how far it overlaps those that are in
// the way of `heading`, a unit vector.
static Vec2 push_on(const World *world, const Circle *self, Vec2 heading, float *ahead) {
    const Circle *neighbours[MOST_NEIGHBOURS + GRID_OVERRUN];
    size_t count = find_neighbours(&world->grid, self, neighbours);
    Vec2 push = {0};
    float in_the_way = 0;
    for (size_t i = 0; i < count; i++) {
        const Circle *other = neighbours[i];
        Vec2 away = {self->x - other->x, self->y - other->y};
        float distance = vec2_length(away), overlap = self->radius + other->radius - distance;
        if (UNLIKELY(distance < 1e-6F)) {
            away = vec2_rotate((Vec2){1, 0}, (float)(self->slot % 4096) * GOLDEN_ANGLE);
            distance = 1;
        }
        float mine = self->radius * self->radius, theirs = other->radius * other->radius;
        float share = is_in(world, SET_CARRIED, other->slot) ? 1 : theirs / (mine + theirs);
        Vec2 part = vec2_scale(away, overlap * share / distance);
        push = vec2_add(push, part);
        float against = -vec2_dot(part, heading);
        in_the_way += against + fabsf(against); // Twice the share: all the overlap of equals.
    }
    *ahead = in_the_way;
    return push;
}

// Moves it in the grid too, so that those after it see where it has gone. That settles a crowd,
// where moving all at once would make it shake.
static void give_way(World *world, Circle *self, float dt) {
    bool seeking = is_in(world, SET_SEEKING, self->slot);
    Vec2 stride = seeking ? vec2_scale(column_pair(world, COLUMN_VX, self->slot), dt) : (Vec2){0};
    Vec2 heading = vec2_scale(stride, 1 / (vec2_length(stride) + 1e-6F));
    float ahead;
    Vec2 push = vec2_scale(push_on(world, self, heading, &ahead), MIN(STIFFNESS * dt, 1.0F));
    float size = vec2_length(push);
    if (!isfinite(size)) return;
    if (size > self->radius) push = vec2_scale(push, self->radius / size);
    float blocked = MIN(ahead / (self->radius * BLOCKING_OVERLAP), 1.0F);
    self->x += push.x - stride.x * blocked;
    self->y += push.y - stride.y * blocked;
    set_column_pair(world, COLUMN_X, self->slot, (Vec2){self->x, self->y});
}

void step_keep_apart(World *world, float dt) {
    Grid *grid = &world->grid;
    const SlotSet *members = &world->sets[SET_APART];
    if (members->count < 2 || !grid_reserve(grid, members->count)) return;
    EACH_ACTIVE_UNCHANGED(slot, world, members) {
        if (world->entities[slot].radius > 0) grid_add(grid, circle_of(world, slot));
    }
    grid_sort(grid, 0);
    ARRAY_EACH (Circle, self, &grid->circles) {
        if (!is_in(world, SET_CARRIED, self->slot)) give_way(world, self, dt);
    }
}
