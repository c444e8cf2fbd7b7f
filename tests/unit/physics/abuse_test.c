// Seeded random calls with ordinary, extreme and invalid values. Each must succeed or be refused,
// and leave every body finite and every contact's begin and end paired.
// `unit_physics_abuse FIRST COUNT` runs other seeds.
#include "core/rng.h"
#include "physics/joint.h"
#include "physics/outline.h"
#include "physics/query.h"
#include "support/unit.h"

#include <float.h>
#include <stdlib.h>

enum { KEPT = 24, CALLS = 2500, MOST_POINTS = 12 };

typedef struct {
    Rng rng;
    uint64_t seed;
    uint64_t wildness; // One value in about this many is extreme.
    Physics *physics;
    EventQueue *events;
    Handle bodies[KEPT], shapes[KEPT], joints[KEPT];
    Vec2 points[MOST_POINTS];
    long open_contacts, begins;
    Error err;
} Abuse;

static int below(Abuse *abuse, int count) { return (int)rng_up_to(&abuse->rng, count - 1); }
static bool one_in(Abuse *abuse, int count) { return below(abuse, count) == 0; }
static Handle *any_of(Abuse *abuse, Handle *kept) { return &kept[below(abuse, KEPT)]; }

static float number(Abuse *abuse, float low, float high) {
    static const float extremes[] = {0,    1e-30f, 1e-4f, 0.1f, 0.5f,  1,       10,       120,
                                     1e3f, 1e4f,   1e6f,  4e6f, 1e15f, FLT_MAX, INFINITY, NAN};
    if (rng_up_to(&abuse->rng, abuse->wildness) > 0) return rng_between(&abuse->rng, low, high);
    float sign = low < 0 || one_in(abuse, 8) ? (float)(below(abuse, 2) * 2 - 1) : 1;
    if (one_in(abuse, 2)) return sign * powf(10, rng_between(&abuse->rng, -4, 6));
    return sign * extremes[below(abuse, COUNT_OF(extremes))];
}

static Vec2 pair(Abuse *abuse, float low, float high) {
    float x = number(abuse, low, high);
    return (Vec2){x, number(abuse, low, high)};
}

static Material any_material(Abuse *abuse) {
    Material material = physics_default_material();
    material.density = number(abuse, 0, 3);
    material.friction = number(abuse, 0, 1);
    material.bounce = number(abuse, 0, 1);
    material.layer = (Layers)(1 << below(abuse, 3));
    material.collides_with = one_in(abuse, 4) ? (Layers)below(abuse, 8) : LAYERS_ALL;
    material.sensor = one_in(abuse, 8);
    material.one_way = one_in(abuse, 8);
    return material;
}

static ShapeDesc any_shape(Abuse *abuse) {
    ShapeDesc shape = {.kind = below(abuse, SHAPE_CHAIN + 1), .points = abuse->points};
    shape.material = any_material(abuse);
    if (one_in(abuse, 3)) shape.offset = pair(abuse, -50, 50);
    shape.angle = number(abuse, -4, 4);
    shape.radius = number(abuse, 2, 40);
    shape.size = pair(abuse, 2, 120);
    shape.point_count = shape.kind == SHAPE_SEGMENT ? 2 : (size_t)below(abuse, MOST_POINTS + 1);
    float scale = number(abuse, 0.5f, 2);
    for (size_t i = 0; i < shape.point_count; i++) {
        Vec2 arm = {scale * number(abuse, 5, 60), 0};
        abuse->points[i] = vec2_rotate(arm, 2 * PI * (float)i / (float)shape.point_count);
    }
    shape.loop = one_in(abuse, 2);
    shape.one_sided = one_in(abuse, 2);
    shape.ghost_ends = one_in(abuse, 4);
    return shape;
}

static BodySettings any_settings(Abuse *abuse) {
    BodySettings settings = physics_default_body().settings;
    if (one_in(abuse, 2)) settings.type = below(abuse, BODY_CHARACTER + 1);
    if (one_in(abuse, 4)) settings.mass = number(abuse, 0.1f, 10);
    if (one_in(abuse, 4)) settings.max_speed = number(abuse, 0, 900);
    settings.damping = number(abuse, 0, 1);
    settings.angular_damping = number(abuse, 0, 1);
    settings.gravity_scale = number(abuse, -1, 2);
    settings.max_slope = number(abuse, 0, 1.5f);
    settings.step_height = number(abuse, 0, 20);
    settings.fixed_rotation = one_in(abuse, 5);
    settings.bullet = one_in(abuse, 5);
    settings.sleep = !one_in(abuse, 5);
    settings.enabled = !one_in(abuse, 10);
    return settings;
}

static JointSettings any_joint_settings(Abuse *abuse) {
    JointSettings settings = {.length = number(abuse, 1, 200)};
    settings.limited = one_in(abuse, 2);
    settings.lower = number(abuse, 0, 1);
    settings.upper = one_in(abuse, 6) ? settings.lower : number(abuse, 1, 3);
    settings.motor = one_in(abuse, 2);
    settings.motor_speed = number(abuse, -50, 50);
    settings.max_force = number(abuse, 0, 1e5f);
    settings.max_torque = number(abuse, 0, 1e7f);
    settings.hertz = one_in(abuse, 2) ? 0 : number(abuse, 0, 20);
    settings.damping_ratio = number(abuse, 0, 2);
    settings.target = pair(abuse, -200, 200);
    settings.target_angle = number(abuse, -9, 9);
    return settings;
}

static void replace_body(Abuse *abuse) {
    ShapeDesc shape = any_shape(abuse);
    BodyDesc desc = {.settings = any_settings(abuse), .shapes = &shape};
    desc.shape_count = !one_in(abuse, 12);
    desc.position = pair(abuse, -200, 200);
    desc.velocity = pair(abuse, -300, 300);
    desc.angle = number(abuse, -4, 4);
    desc.spin = number(abuse, -9, 9);
    Handle *body = any_of(abuse, abuse->bodies);
    physics_remove_body(abuse->physics, *body);
    physics_add_body(abuse->physics, &desc, body, &abuse->err);
}

static void replace_joint(Abuse *abuse) {
    JointDesc desc = {.type = below(abuse, JOINT_MOUSE + 1)};
    desc.b = *any_of(abuse, abuse->bodies);
    if (!one_in(abuse, 3)) desc.a = *any_of(abuse, abuse->bodies);
    desc.anchor_a = pair(abuse, -200, 200);
    desc.anchor_b = one_in(abuse, 2) ? desc.anchor_a : physics_position(abuse->physics, desc.b, 1);
    desc.axis = pair(abuse, -1, 1);
    desc.collide = one_in(abuse, 2);
    desc.settings = any_joint_settings(abuse);
    Handle *joint = any_of(abuse, abuse->joints);
    physics_remove_joint(abuse->physics, *joint);
    physics_add_joint(abuse->physics, &desc, joint, &abuse->err);
}

static void require(const Abuse *abuse, bool holds, const char *what) {
    if (!holds) fail_msg("seed %d: %s", (int)abuse->seed, what);
}

static void check_line(void *context, Vec2 from, Vec2 to, Color color) {
    (void)color;
    require(context, isfinite(from.x + from.y + to.x + to.y), "an outline is not finite");
}

static void query(Abuse *abuse) {
    Probe probe = {pair(abuse, -300, 300)};
    if (one_in(abuse, 2)) probe.size = pair(abuse, 0, 90);
    if (one_in(abuse, 2)) probe.radius = number(abuse, 0, 50);
    Vec2 to = one_in(abuse, 9) ? probe.center : pair(abuse, -300, 300);
    CastHit hit;
    bool found = one_in(abuse, 2)
                     ? physics_cast(abuse->physics, probe, to, QUERY_ALL, &hit)
                     : physics_cast_body(abuse->physics, *any_of(abuse, abuse->bodies), to, &hit);
    require(abuse,
            !found || (hit.fraction >= 0 && hit.fraction <= 1 &&
                       isfinite(hit.point.x + hit.point.y + hit.normal.x + hit.normal.y)),
            "a cast gave a bad hit");
    Handle overlapping[2 * KEPT];
    physics_overlap(abuse->physics, probe, QUERY_ALL, overlapping);
    physics_overlap_shape(abuse->physics, *any_of(abuse, abuse->shapes), overlapping);
    physics_pick(abuse->physics, probe.center, probe.radius, QUERY_ALL);
    if (one_in(abuse, 8)) physics_outline(abuse->physics, &(OutlinePen){check_line, abuse, 0.5f});
}

static void count_events(Abuse *abuse) {
    for (size_t i = 0; i < events_count(abuse->events); i++) {
        Event event = events_get(abuse->events, i);
        if (strcmp(event.name, PHYSICS_CONTACT_END) == 0) abuse->open_contacts--;
        if (strcmp(event.name, PHYSICS_CONTACT_BEGIN) != 0) continue;
        physics_begin_delivered(abuse->physics, event.values[0].handle, event.values[1].handle);
        abuse->open_contacts++;
        abuse->begins++;
        for (int j = 2; j < event.count; j++)
            require(abuse, isfinite(event.values[j].number), "an event is not finite");
    }
    events_clear(abuse->events);
}

static void step(Abuse *abuse) {
    const Physics *physics = abuse->physics;
    // Long steps are many steps, and would only make the test slow.
    float dt = one_in(abuse, 6) ? number(abuse, 0, 0.03f) : 1 / 60.0f;
    physics_step(abuse->physics, dt > 0.1f && !one_in(abuse, 20) ? 0.1f : dt, abuse->events);
    count_events(abuse);
    long contact_ends = 0;
    for (int i = 0; i < KEPT; i++) {
        Handle body = abuse->bodies[i];
        Vec2 position = physics_position(physics, body, 1);
        require(abuse, fmaxf(fabsf(position.x), fabsf(position.y)) <= PHYSICS_MAX_COORDINATE,
                "a body left the world");
        require(abuse,
                isfinite(position.x + position.y + physics_angle(physics, body, 1) +
                         physics_spin(physics, body) +
                         vec2_length(physics_velocity(physics, body))),
                "a body is not finite");
        contact_ends += (long)physics_contacts(physics, body, NULL, 0);
    }
    require(abuse, contact_ends == 2 * abuse->open_contacts, "begins and ends are not paired");
}

static void move_body(Abuse *abuse) {
    Physics *physics = abuse->physics;
    Handle body = *any_of(abuse, abuse->bodies);
    Vec2 amount = pair(abuse, -300, 300), at = pair(abuse, -200, 200);
    Error *err = &abuse->err;
    switch (below(abuse, 9)) {
    case 0: physics_set_position(physics, body, amount, err); break;
    case 1: physics_set_velocity(physics, body, amount, err); break;
    case 2: physics_set_angle(physics, body, amount.x, err); break;
    case 3: physics_set_spin(physics, body, amount.x, err); break;
    case 4: physics_impulse(physics, body, amount, &at, err); break;
    case 5: physics_force(physics, body, amount, &at, err); break;
    case 6: physics_torque(physics, body, amount.x, err); break;
    case 7: physics_angular_impulse(physics, body, amount.x, err); break;
    default: physics_drop_through(physics, body);
    }
}

static void change_something(Abuse *abuse) {
    Physics *physics = abuse->physics;
    Handle body = *any_of(abuse, abuse->bodies), *shape = any_of(abuse, abuse->shapes);
    Error *err = &abuse->err;
    BodySettings settings = any_settings(abuse);
    ShapeDesc desc = any_shape(abuse);
    JointSettings joint = any_joint_settings(abuse);
    switch (below(abuse, 6)) {
    case 0: physics_configure(physics, body, &settings, err); break;
    case 1: physics_set_material(physics, *shape, &desc.material, err); break;
    case 2: physics_configure_joint(physics, *any_of(abuse, abuse->joints), &joint, err); break;
    case 3: physics_set_gravity(physics, pair(abuse, -500, 500), err); break;
    case 4:
        physics_remove_shape(
            physics, one_in(abuse, 4) ? physics_next_shape(physics, body, (Handle){0}) : *shape);
        break;
    default: physics_add_shape(physics, body, &desc, shape, err);
    }
}

static uint64_t run(uint64_t seed, long *begins) {
    static const uint64_t wildness[] = {8, 30, 200};
    Error err;
    Region *region = region_create(NULL);
    Abuse abuse = {rng_seeded(seed, 0), seed, wildness[seed % 3], physics_create(region, &err),
                   events_create(region)};
    assert_ok(abuse.physics && abuse.events);
    void (*const calls[])(Abuse *) = {replace_body,     replace_joint, move_body, move_body,
                                      change_something, query,         step,      step};
    for (int i = 0; i < CALLS; i++) calls[below(&abuse, COUNT_OF(calls))](&abuse);
    uint64_t sum = physics_checksum(abuse.physics, 0);
    region_destroy(region);
    *begins += abuse.begins;
    return sum;
}

typedef struct {
    uint64_t first, count;
} Seeds;

static void no_call_harms_the_solver(void **state) {
    const Seeds *seeds = *state;
    long begins = 0;
    for (uint64_t i = 0; i < seeds->count; i++) run(seeds->first + i, &begins);
    assert_true(begins > 100 * (long)seeds->count); // The bodies did meet.
}

static void the_same_calls_give_the_same_state(void **state) {
    (void)state;
    long begins = 0;
    uint64_t first = run(2, &begins);
    assert_int_not_equal(run(5, &begins), first);
    assert_int_equal(run(2, &begins), first);
}

int main(int argc, char **argv) {
    Seeds seeds = {0, 9};
    if (argc == 3) seeds = (Seeds){strtoull(argv[1], NULL, 10), strtoull(argv[2], NULL, 10)};
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_prestate(no_call_harms_the_solver, &seeds),
        cmocka_unit_test(the_same_calls_give_the_same_state),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
