// The checks that keep bad values from the solver.
#include "physics/state.h"

#define MAX_DENSITY 1e6f
#define MAX_FRICTION 1e3f
#define MAX_BOUNCE 10.0f
#define MAX_DAMPING 1e4f
#define MAX_GRAVITY_SCALE 1e3f
#define MAX_SLOPE 1.5f
#define MAX_STEP_HEIGHT 1e4f

bool check_finite(const char *name, Vec2 value, Error *err) {
    if (isfinite(value.x) && isfinite(value.y)) return true;
    return error_set(err, "'%s' must be finite, got %g", name,
                     isfinite(value.x) ? value.y : value.x);
}

bool check_point(const char *name, Vec2 point, Error *err) {
    if (fabsf(point.x) <= PHYSICS_MAX_COORDINATE && fabsf(point.y) <= PHYSICS_MAX_COORDINATE)
        return true;
    return error_set(err, "'%s' must be within %.7g pixels of the origin, got %.7g, %.7g", name,
                     PHYSICS_MAX_COORDINATE, point.x, point.y);
}

bool physics_check_material(const Material *material, Error *err) {
    if (material->layer == 0) return error_set(err, "a shape needs a 'layer'");
    return check_range("density", material->density, 0, MAX_DENSITY, err) &&
           check_range("friction", material->friction, 0, MAX_FRICTION, err) &&
           check_range("bounce", material->bounce, 0, MAX_BOUNCE, err);
}

// Box2D 3.1 crashes when its continuous collision meets any other one-way shape.
bool check_one_way(BodyType type, ShapeKind kind, const Material *material, Error *err) {
    if (!material->one_way) return true;
    if (type == BODY_DYNAMIC) return error_set(err, "'one_way' needs a static or kinematic body");
    return (kind != SHAPE_CIRCLE && kind != SHAPE_CAPSULE) ||
           error_set(err, "'one_way' needs a box, a polygon, a segment or a chain");
}

bool check_settings(const BodySettings *settings, Error *err) {
    if ((unsigned)settings->type > BODY_CHARACTER) return error_set(err, "unknown body type");
    return (settings->mass == 0 ||
            check_range("mass", settings->mass, PHYSICS_MIN_MASS, PHYSICS_MAX_MASS, err)) &&
           check_range("damping", settings->damping, 0, MAX_DAMPING, err) &&
           check_range("angular_damping", settings->angular_damping, 0, MAX_DAMPING, err) &&
           check_range("gravity_scale", settings->gravity_scale, -MAX_GRAVITY_SCALE,
                       MAX_GRAVITY_SCALE, err) &&
           check_range("max_speed", settings->max_speed, 0, PHYSICS_TOP_SPEED, err) &&
           check_range("max_slope", settings->max_slope, 0, MAX_SLOPE, err) &&
           check_range("step_height", settings->step_height, 0, MAX_STEP_HEIGHT, err) &&
           check_range("corner_slip", settings->corner_slip, 0, MAX_STEP_HEIGHT, err);
}

Body *check_body(const Physics *physics, Handle body, Error *err) {
    Body *found = find_body(physics, body);
    if (!found) error_set(err, "body %u has been destroyed", body.slot);
    return found;
}

bool check_attached(BodyType type, uint32_t count, const char *things, Error *err) {
    return type != BODY_DYNAMIC || count <= PHYSICS_MAX_ATTACHED ||
           error_set(err, "too many %s on one dynamic body: the limit is %d", things,
                     PHYSICS_MAX_ATTACHED);
}
