#include "render/camera.h"

#include "core/checksum.h"
#include "core/rng.h"

#define SHAKE_STREAM 0xCA3E7A
#define FARTHEST 1e9F // Keeps every product below finite.

typedef struct {
    CameraPose pose;
    Vec2 shake;
} CameraMoment;

// Where the subject was in a step, and the whole pixels by which the world was shifted.
typedef struct {
    Vec2 subject, shift;
} Framing;

// It has no padding, so that all before the subject can be summed whole.
struct Camera {
    Rng random;
    CameraPose pose;            // With what scripts have set since the last step.
    CameraMoment before, after; // The last two steps.
    Vec2 size, target, dead_zone;
    Rect bounds;
    float smoothing, shake_strength, shake_seconds, shake_left;
    uint16_t has_target, bounded;
    uint32_t placed; // It has been moved; until then it follows the screen's centre.
    Vec2 subject;    // What the target is an offset from.
    Framing framed_before, framed_after;
};

Camera *camera_create(Region *region, uint64_t seed, Vec2 size, Error *err) {
    Camera *camera = region_alloc(region, 1, sizeof *camera);
    if (!camera) return NULL_OUT_OF_MEMORY(err);
    camera->random = rng_seeded(seed, SHAKE_STREAM);
    camera->size = size;
    camera->pose = (CameraPose){vec2_scale(size, 0.5F), 1, 0};
    camera->before.pose = camera->after.pose = camera->pose;
    return camera;
}

void camera_destroy(Camera *camera) { region_free(camera); }

uint64_t camera_checksum(const Camera *camera, uint64_t sum) {
    return checksum_add(sum, camera, offsetof(Camera, subject));
}

static float tame(float value) { return fminf(fmaxf(value, -FARTHEST), FARTHEST); }

static float confine_axis(float position, float seen, float low, float length) {
    if (seen >= length) return low + length / 2;
    return CLAMP(position, low + seen / 2, low + length - seen / 2);
}

static void confine(Camera *camera) {
    if (!camera->bounded) return;
    CameraPose *pose = &camera->pose;
    Rect view = {0, 0, camera->size.x / pose->zoom, camera->size.y / pose->zoom};
    view = transform_bounds(transform_rotate(TRANSFORM_IDENTITY, pose->angle), view);
    Rect b = camera->bounds;
    pose->position = (Vec2){confine_axis(pose->position.x, view.width, b.x, b.width),
                            confine_axis(pose->position.y, view.height, b.y, b.height)};
}

static float chase_axis(float position, float target, float dead_zone, float share) {
    return lerp(position, CLAMP(position, target - dead_zone / 2, target + dead_zone / 2), share);
}

static Vec2 next_shake(Camera *camera, float dt) {
    camera->shake_left = fmaxf(0, camera->shake_left - dt);
    if (camera->shake_left == 0) return (Vec2){0, 0};
    float reach = camera->shake_strength * camera->shake_left / camera->shake_seconds;
    float x = rng_between(&camera->random, -reach, reach);
    return (Vec2){x, rng_between(&camera->random, -reach, reach)};
}

// Snapping to whole pixels. If the view and the subject were each rounded alone, the subject would
// flicker between two places on the screen. So the shift is the one that puts the subject where its
// exact place on the screen rounds to, except that it never goes against the camera's motion.

static Vec2 exact_shift(const Camera *camera, CameraPose pose) {
    return vec2_sub(vec2_scale(camera->size, 0.5F), vec2_scale(pose.position, pose.zoom));
}

static float whole(float value) { return floorf(value + 0.5F); }
static float pixel_of(float subject) { return floorf(subject + SNAP_ROUNDING); }

static float next_axis(float exact, float subject, float former_exact, float former) {
    float shift = (float)floor((double)subject - pixel_of(subject) + exact + SNAP_ROUNDING);
    if (exact >= former_exact) shift = MAX(shift, former);
    if (exact <= former_exact) shift = MIN(shift, former);
    return fabsf(shift - exact) < 1 ? shift : whole(exact);
}

// Between two steps, the world moves in the frames in which the subject does, as far as it can.
static float between_axis(float exact, float subject_from, float subject_to, float from, float to,
                          float alpha) {
    float first = pixel_of(subject_from), all = pixel_of(subject_to) - first, moves = to - from;
    float so_far = pixel_of(lerp(subject_from, subject_to, alpha)) - first;
    float shift = from + (all * moves >= 0            ? whole(moves * alpha)
                          : fabsf(moves) < fabsf(all) ? whole(moves * so_far / all)
                                                      : whole((moves + all) * alpha) - so_far);
    return fabsf(shift - exact) < 2 ? shift : whole(exact); // Else the camera has jumped.
}

static Framing latest_framing(const Camera *camera) {
    Vec2 now = exact_shift(camera, camera->pose), then = exact_shift(camera, camera->before.pose);
    Vec2 subject = vec2_scale(camera->subject, camera->pose.zoom);
    Vec2 former = camera->framed_before.shift;
    if (!camera->has_target) return (Framing){subject, {whole(now.x), whole(now.y)}};
    return (Framing){subject,
                     {next_axis(now.x, subject.x, then.x, former.x),
                      next_axis(now.y, subject.y, then.y, former.y)}};
}

static Vec2 snapped_shift(const Camera *camera, float alpha) {
    Framing from = camera->framed_before, to = latest_framing(camera);
    Vec2 exact = exact_shift(camera, camera_pose(camera, alpha));
    return (Vec2){
        between_axis(exact.x, from.subject.x, to.subject.x, from.shift.x, to.shift.x, alpha),
        between_axis(exact.y, from.subject.y, to.subject.y, from.shift.y, to.shift.y, alpha)};
}

void camera_step(Camera *camera, float dt, float unscaled_dt, Vec2 size) {
    camera->size = size;
    Vec2 *at = &camera->pose.position;
    if (!camera->placed) camera->after.pose.position = *at = vec2_scale(size, 0.5F);
    if (camera->has_target) {
        float share = camera->smoothing > 0 ? 1 - expf(-dt / camera->smoothing) : 1;
        *at = (Vec2){chase_axis(at->x, camera->target.x, camera->dead_zone.x, share),
                     chase_axis(at->y, camera->target.y, camera->dead_zone.y, share)};
    }
    confine(camera);
    camera->before = camera->after;
    camera->after = (CameraMoment){camera->pose, next_shake(camera, unscaled_dt)};
    camera->framed_before = camera->framed_after;
    camera->framed_after = latest_framing(camera);
}

CameraPose camera_pose(const Camera *camera, float alpha) {
    CameraPose from = camera->before.pose, to = camera->pose;
    return (CameraPose){vec2_lerp(from.position, to.position, alpha),
                        lerp(from.zoom, to.zoom, alpha), angle_lerp(from.angle, to.angle, alpha)};
}

Transform camera_transform(const Camera *camera, float alpha, Vec2 parallax, bool snap) {
    CameraPose pose = camera_pose(camera, alpha);
    Vec2 center = vec2_scale(camera->size, 0.5F);
    Vec2 shake = vec2_lerp(camera->before.shake, camera->after.shake, alpha);
    Transform t = {pose.zoom,
                   0,
                   0,
                   pose.zoom,
                   center.x + shake.x * parallax.x,
                   center.y + shake.y * parallax.y};
    if (pose.angle != 0) t = transform_rotate(t, -pose.angle);
    t = transform_translate(t, -lerp(center.x, pose.position.x, parallax.x),
                            -lerp(center.y, pose.position.y, parallax.y));
    if (!snap) return t;
    t.tx = whole(t.tx), t.ty = whole(t.ty);
    if (!camera->has_target || pose.angle != 0) return t;
    Vec2 shift = snapped_shift(camera, alpha);
    if (parallax.x == 1) t.tx = shift.x + whole(shake.x);
    if (parallax.y == 1) t.ty = shift.y + whole(shake.y);
    return t;
}

bool camera_has_target(const Camera *camera) { return camera->has_target; }

void camera_jump(Camera *camera, Vec2 position) {
    camera->placed = true;
    camera->pose.position = (Vec2){tame(position.x), tame(position.y)};
    confine(camera);
    camera->before.pose.position = camera->after.pose.position = camera->pose.position;
}

void camera_set_position(Camera *camera, Vec2 position) {
    camera_clear_target(camera);
    camera_jump(camera, position);
}

void camera_set_target(Camera *camera, Vec2 subject, Vec2 offset) {
    camera->subject = (Vec2){tame(subject.x), tame(subject.y)};
    camera->target = (Vec2){tame(subject.x + offset.x), tame(subject.y + offset.y)};
    camera->has_target = camera->placed = true;
}

void camera_clear_target(Camera *camera) { camera->has_target = false; }
void camera_set_smoothing(Camera *camera, float seconds) { camera->smoothing = seconds; }

void camera_set_dead_zone(Camera *camera, Vec2 size) {
    camera->dead_zone = (Vec2){fabsf(tame(size.x)), fabsf(tame(size.y))};
}

void camera_set_bounds(Camera *camera, const Rect *bounds) {
    camera->bounded = bounds != NULL;
    if (!bounds) return;
    camera->placed = true;
    camera->bounds =
        (Rect){tame(bounds->x), tame(bounds->y), tame(bounds->width), tame(bounds->height)};
    confine(camera);
}

void camera_set_zoom(Camera *camera, float zoom) {
    camera->pose.zoom = CLAMP(zoom, CAMERA_MIN_ZOOM, CAMERA_MAX_ZOOM);
    confine(camera);
}

void camera_set_angle(Camera *camera, float angle) {
    camera->pose.angle = tame(angle);
    confine(camera);
}

void camera_shake(Camera *camera, float strength, float seconds) {
    bool weaker = camera->shake_left > 0 &&
                  strength < camera->shake_strength * camera->shake_left / camera->shake_seconds;
    if (weaker || !(seconds > 0)) return;
    camera->shake_strength = tame(strength);
    camera->shake_seconds = camera->shake_left = tame(seconds);
}
