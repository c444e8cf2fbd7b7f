// The 2D camera: the point of the world at the centre of the screen, a zoom and an angle. It is
// part of the simulation, and moves by ticks. Until it is moved it shows the world as it is drawn
// with no camera.
#pragma once

#include "core/error.h"
#include "core/region.h"
#include "render/transform.h"

#define CAMERA_MIN_ZOOM 0.001F
#define CAMERA_MAX_ZOOM 1000.0F

typedef struct Camera Camera;

typedef struct {
    Vec2 position;
    float zoom, angle;
} CameraPose;

// `size` is the game's. NULL on failure.
Camera *camera_create(Region *region, uint64_t seed, Vec2 size, Error *err);
void camera_destroy(Camera *camera); // Needed only for one on the C heap.
// Once a tick, after what it follows has moved. The shake goes by `unscaled_dt`.
void camera_step(Camera *camera, float dt, float unscaled_dt, Vec2 size);
uint64_t camera_checksum(const Camera *camera, uint64_t sum);

// Between the last two ticks, without the shake.
CameraPose camera_pose(const Camera *camera, float alpha);
// From the world to the screen, with the shake. `parallax` is 1 for the world itself and 0 for
// what is infinitely far. `snap` keeps the shift to whole pixels.
Transform camera_transform(const Camera *camera, float alpha, Vec2 parallax, bool snap);
bool camera_has_target(const Camera *camera);

// Goes there at once, and keeps any target.
void camera_jump(Camera *camera, Vec2 position);
// Goes there at once, and drops the target.
void camera_set_position(Camera *camera, Vec2 position);
// Moves towards the sum in each step from now on. Snapping keeps what is drawn at `subject` steady.
void camera_set_target(Camera *camera, Vec2 subject, Vec2 offset);
void camera_clear_target(Camera *camera);
// About two thirds of the way to the target is covered in this time. 0, at first, keeps up.
void camera_set_smoothing(Camera *camera, float seconds);
// The target may move within a box of this size, in world units, without moving the camera.
void camera_set_dead_zone(Camera *camera, Vec2 size);
// The view stays inside, or centred on bounds smaller than itself. NULL for none.
void camera_set_bounds(Camera *camera, const Rect *bounds);
void camera_set_zoom(Camera *camera, float zoom);
void camera_set_angle(Camera *camera, float angle);
// Shakes by up to `strength` screen pixels, dying away. A weaker shake does not end a stronger.
void camera_shake(Camera *camera, float strength, float seconds);
