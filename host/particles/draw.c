// Drawing particles. The dead are written too, and then written over, which saves a branch.
#include "assets/sheet.h"
#include "particles/store.h"

#define PLAIN_SIDE 4.0F // Pixels across a particle that has no image.

typedef struct {
    const Emitter *emitter;
    const float *x, *y, *vx, *vy, *age, *size, *angle, *turns;
    float back; // Seconds before the latest tick.
} Lanes;

static inline Vec2 position_at(const Lanes *lanes, uint32_t i) {
    return (Vec2){lanes->x[i] - lanes->vx[i] * lanes->back,
                  lanes->y[i] - lanes->vy[i] * lanes->back};
}

// 1 for the dead.
static inline float age_at(const Lanes *lanes, uint32_t i) { return MIN(lanes->age[i], 1.0F); }

static inline const Shade *shade_at(const Lanes *lanes, uint32_t i) {
    return &lanes->emitter->shades[(int)(age_at(lanes, i) * (SHADES - 1))];
}

static inline float turns_at(const Lanes *lanes, uint32_t i) {
    float turns = lanes->angle[i] + lanes->turns[i] * age_at(lanes, i);
    if (lanes->emitter->effect.face_motion == 0) return turns;
    float heading = atan2f(lanes->vy[i], lanes->vx[i]) / (2 * PI);
    return isnan(heading) ? turns : turns + heading;
}

static Placement centered(const Sprite *sprite, Vec2 position, float angle, float scale) {
    Vec2 origin = sprite->has_origin ? sprite->origin : vec2_scale(sprite->size, 0.5F);
    return (Placement){position.x, position.y, angle, scale, scale, origin};
}

static inline __attribute__((always_inline)) size_t write_specks(Lanes lanes, float to_scale,
                                                                 bool turned, Speck *out) {
    size_t count = 0;
    for (uint32_t i = 0, used = lanes.emitter->used; i < used; i++) {
        const Shade *shade = shade_at(&lanes, i);
        Vec2 position = position_at(&lanes, i);
        bool alive = lanes.age[i] < 1;
        out[count] = (Speck){position.x, position.y, shade->color,
                             (uint16_t)(lanes.size[i] * shade->size * to_scale + 0.5F),
                             turned ? (uint16_t)(int64_t)(turns_at(&lanes, i) * 65536) : 0};
        count += alive;
    }
    return count;
}

static void draw_specks(const Lanes *lanes, Render *render) {
    const Emitter *emitter = lanes->emitter;
    float largest = emitter->largest_size * emitter->largest_shade;
    Sprite sprite;
    if (largest < 1e-6F || !render_resolve(render, emitter->look.image, &sprite)) return;
    float side = emitter->look.image.kind == IMAGE_NONE ? PLAIN_SIDE : 1;
    Placement placement = centered(&sprite, (Vec2){0}, 0, largest * side);
    Quad stamp = sprite_quad(&sprite, &placement, RGBA_WHITE);
    Speck *out = render_reserve_specks(render, sprite.texture, &stamp, (size_t)emitter->live + 1);
    if (!out) return;
    float to_scale = UINT16_MAX / largest;
    if (emitter->turned || emitter->effect.face_motion != 0) {
        render_commit(render, write_specks(*lanes, to_scale, true, out));
    } else {
        render_commit(render, write_specks(*lanes, to_scale, false, out));
    }
}

static void draw_animated(const Lanes *lanes, Render *render, const Animation *animation) {
    uint32_t resolved = UINT32_MAX;
    Sprite sprite = {0};
    for (uint32_t i = 0; i < lanes->emitter->used; i++) {
        if (lanes->age[i] >= 1) continue;
        float seconds = MIN(lanes->age[i], 0.999F) * animation->duration;
        uint32_t step = animation_step_at(animation, seconds);
        Image frame = {.kind = IMAGE_FRAME, .handle = animation->steps[step].frame};
        if (step != resolved && !render_resolve(render, frame, &sprite)) return;
        resolved = step;
        const Shade *shade = shade_at(lanes, i);
        Placement placement = centered(&sprite, position_at(lanes, i), turns_at(lanes, i) * 2 * PI,
                                       lanes->size[i] * shade->size);
        Quad *out = render_reserve_quads(render, sprite.texture, 1);
        if (!out) return;
        *out = sprite_quad(&sprite, &placement, shade->color);
        render_commit(render, 1);
    }
}

static void draw_emitter(const Particles *particles, const Emitter *emitter, Render *render,
                         float alpha) {
    if (emitter->live == 0) return;
    Lanes lanes = {emitter,
                   lane_of(emitter, LANE_X),
                   lane_of(emitter, LANE_Y),
                   lane_of(emitter, LANE_VX),
                   lane_of(emitter, LANE_VY),
                   lane_of(emitter, LANE_AGE),
                   lane_of(emitter, LANE_SIZE),
                   lane_of(emitter, LANE_ANGLE),
                   lane_of(emitter, LANE_TURNS),
                   particles->dt * (1 - alpha)};
    Blend blend = render_blend(render), own = (Blend)emitter->effect.blend;
    Transform transform = render_transform(render);
    if (own != BLEND_ALPHA) render_set_blend(render, own);
    if (emitter->effect.relative != 0) {
        Vec2 at = vec2_lerp(emitter->last_at, emitter->at, alpha);
        render_set_transform(render, transform_translate(transform, at.x, at.y));
    }
    if (handle_is_none(emitter->look.animation)) {
        draw_specks(&lanes, render);
    } else {
        const Animation *animation = assets_animation(particles->assets, emitter->look.animation);
        if (animation) draw_animated(&lanes, render, animation);
    }
    if (emitter->effect.relative != 0) render_set_transform(render, transform);
    if (own != BLEND_ALPHA) render_set_blend(render, blend);
}

void particles_draw(const Particles *particles, Render *render, Handle handle, float alpha) {
    if (!handle_is_none(handle)) {
        draw_emitter(particles, &particles->emitters.items[handle.slot], render, alpha);
        return;
    }
    for (uint32_t cursor = 0; particles_next(particles, &cursor, &handle);) {
        draw_emitter(particles, &particles->emitters.items[handle.slot], render, alpha);
    }
}
