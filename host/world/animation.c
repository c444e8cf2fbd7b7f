// Playing a sheet's animations.
#include "assets/sheet.h"
#include "world/store.h"

// Seconds. Durations are floats, so a time that is meant to fall on a change may be just short.
#define ANIMATION_EARLY 1e-6F

static const Animation *animation_of(const World *world, uint32_t slot) {
    const Look *look = &world->looks[slot];
    return look->kind == LOOK_ANIMATION ? assets_animation(world->assets, look->handle) : NULL;
}

void playback_start(World *world, uint32_t slot) {
    const Animation *animation = animation_of(world, slot);
    world->playbacks[slot] = (Playback){.speed = 1, .loop = animation && animation->loop};
    slot_set_put(&world->sets[SET_ANIMATED], slot, world->looks[slot].kind == LOOK_ANIMATION);
}

bool world_play(World *world, Handle entity, Handle animation, float speed, bool loop, Error *err) {
    if (!world_check_size("speed", speed, err)) return false;
    Look *look = &world->looks[entity.slot];
    look->kind = LOOK_ANIMATION;
    look->handle = animation;
    look->image = (Image){0};
    playback_start(world, entity.slot);
    world->playbacks[entity.slot].speed = speed;
    world->playbacks[entity.slot].loop = loop;
    rank_refresh(world, entity.slot);
    return true;
}

bool world_set_animation_speed(World *world, Handle entity, float speed, Error *err) {
    if (!world_check_size("speed", speed, err)) return false;
    world->playbacks[entity.slot].speed = speed;
    return true;
}

const Playback *world_playback(const World *world, Handle entity) {
    return &world->playbacks[entity.slot];
}

Image world_image(const World *world, Handle entity) {
    const Look *look = &world->looks[entity.slot];
    if (look->kind == LOOK_IMAGE) return look->image;
    const Animation *animation = animation_of(world, entity.slot);
    if (!animation) return (Image){0};
    uint32_t step = MIN(world->playbacks[entity.slot].step, animation->step_count - 1);
    return (Image){.kind = IMAGE_FRAME, .handle = animation->steps[step].frame};
}

static void announce_step(const World *world, uint32_t slot, const Animation *animation,
                          EventQueue *events) {
    uint32_t step = world->playbacks[slot].step;
    if (world->entities[slot].reports & REPORT_FRAME) {
        events_push(events, "entity_frame", EVENT_INTERNAL | EVENT_NEEDS_LIVE, 2,
                    (EventValue[]){entity_value(world, slot), event_integer(step + 1)});
    }
    const char *name = animation->steps[step].event;
    if (name) {
        events_push(events, "animation_event", EVENT_NEEDS_LIVE, 2,
                    (EventValue[]){entity_value(world, slot), event_text(name)});
    }
}

static void announce_end(const World *world, uint32_t slot, EventQueue *events) {
    EventValue values[] = {entity_value(world, slot),
                           event_handle("ghost.Animation", world->looks[slot].handle)};
    if (!world->playbacks[slot].loop) {
        events_push(events, "animation_end", EVENT_NEEDS_LIVE, 2, values);
    }
    if (world->entities[slot].reports & REPORT_PASS) {
        events_push(events, "entity_pass", EVENT_INTERNAL | EVENT_NEEDS_LIVE, 2, values);
    }
}

// A tick plays each step at most once, so whole passes beyond that send no events.
static void advance(World *world, uint32_t slot, const Animation *animation, float dt,
                    EventQueue *events) {
    Playback *playback = &world->playbacks[slot];
    playback->step = MIN(playback->step, animation->step_count - 1); // A reload may shorten it.
    if (!playback->started) announce_step(world, slot, animation, events);
    playback->started = true;
    playback->time += dt * playback->speed;
    for (uint32_t played = 0; played < animation->step_count; played++) {
        float duration = animation->steps[playback->step].duration;
        if (playback->time + ANIMATION_EARLY < duration) return;
        playback->time -= duration;
        if (playback->step + 1 == animation->step_count) {
            announce_end(world, slot, events);
            playback->finished = !playback->loop;
            if (playback->finished) return;
        }
        playback->step = (playback->step + 1) % animation->step_count;
        announce_step(world, slot, animation, events);
    }
    playback->time = fmodf(playback->time, animation->duration);
}

void step_animations(World *world, float dt, EventQueue *events) {
    EACH_ACTIVE(slot, world, &world->sets[SET_ANIMATED]) {
        const Animation *animation = animation_of(world, slot);
        if (animation && !world->playbacks[slot].finished) {
            advance(world, slot, animation, dt, events);
        }
    }
}
