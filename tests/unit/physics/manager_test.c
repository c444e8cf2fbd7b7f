// What the rest of the host relies on. What scripts see is tested in tests/lua/physics.
#include "physics/outline.h"
#include "physics/query.h"
#include "physics/state.h"
#include "platform/thread.h"
#include "support/unit.h"

#include <stdlib.h>

#define DT (1 / 60.0f)

typedef struct {
    Physics *physics;
    EventQueue *events;
} Fixture;

static int set_up(void **state) {
    Error err;
    Fixture *f = *state = malloc(sizeof *f);
    Region *region = region_create(NULL);
    *f = (Fixture){physics_create(region, &err), events_create(region)};
    return 0;
}

static int tear_down(void **state) {
    Fixture *f = *state;
    region_destroy(region_of(f->physics));
    free(f);
    return 0;
}

static Handle add_body(Fixture *f, BodyType type, Vec2 position, ShapeDesc shape) {
    shape.material = physics_default_material();
    BodyDesc desc = physics_default_body();
    desc.settings.type = type;
    desc.position = position;
    desc.shapes = &shape;
    desc.shape_count = 1;
    Handle body;
    Error err;
    assert_ok(physics_add_body(f->physics, &desc, &body, &err));
    return body;
}

static ShapeDesc circle(float radius) { return (ShapeDesc){SHAPE_CIRCLE, .radius = radius}; }
static ShapeDesc box(float width, float height) {
    return (ShapeDesc){SHAPE_BOX, .size = {width, height}};
}

static void run(Fixture *f, int ticks) {
    for (int i = 0; i < ticks; i++) physics_step(f->physics, DT, f->events);
}

static int count_events(const Fixture *f, const char *name) {
    int count = 0;
    for (size_t i = 0; i < events_count(f->events); i++)
        count += strcmp(events_get(f->events, i).name, name) == 0;
    return count;
}

static void poses_interpolate_until_a_snap_or_a_pause(void **state) {
    Fixture *f = *state;
    Error err;
    Handle ball = add_body(f, BODY_DYNAMIC, (Vec2){100, 0}, circle(8));
    assert_near(physics_position(f->physics, ball, 0).x, 100, 0);
    assert_ok(physics_set_velocity(f->physics, ball, (Vec2){600, 0}, &err));
    assert_ok(physics_set_spin(f->physics, ball, 6, &err));
    run(f, 1);
    assert_near(physics_position(f->physics, ball, 0.25f).x, 102.5, 1e-3);
    assert_near(physics_angle(f->physics, ball, 0.5f), 0.05, 1e-3);

    assert_ok(physics_set_angle(f->physics, ball, 2, &err));
    assert_near(physics_angle(f->physics, ball, 0.5f), 2, 1e-5);
    assert_near(physics_position(f->physics, ball, 0.25f).x, 102.5, 1e-3);
    assert_ok(physics_set_position(f->physics, ball, (Vec2){500, 0}, &err));
    assert_near(physics_position(f->physics, ball, 0.25f).x, 500, 0);

    physics_step(f->physics, 3 * DT, f->events);
    assert_near(physics_position(f->physics, ball, 0.5f).x, 515, 1e-2);
    physics_step(f->physics, 0, f->events);
    assert_near(physics_position(f->physics, ball, 0.5f).x, 530, 1e-2);
}

static void only_what_moved_or_was_placed_is_listed(void **state) {
    Fixture *f = *state;
    Error err;
    Handle wall = add_body(f, BODY_STATIC, (Vec2){0, 500}, box(10, 10));
    add_body(f, BODY_DYNAMIC, (Vec2){0, 200}, circle(8));
    Handle ball = add_body(f, BODY_DYNAMIC, (Vec2){0, 0}, circle(8));
    assert_ok(physics_set_velocity(f->physics, ball, (Vec2){60, 0}, &err));
    const HandleList *moved = &f->physics->moved;
    run(f, 1);
    assert_int_equal(moved->count, 3);
    run(f, 60);
    assert_true(handle_equal(moved->items[0], ball));
    assert_int_equal(moved->count, 1);
    assert_ok(physics_set_position(f->physics, wall, (Vec2){0, 600}, &err));
    run(f, 1);
    assert_true(handle_equal(moved->items[0], wall));
    assert_int_equal(moved->count, 2);
}

// Four tiles of a floor, with the corners of their neighbours as ghosts.
static Handle add_floor_stretch(Fixture *f, Handle map, int stretch) {
    Vec2 points[7];
    for (int i = 0; i < 7; i++) points[i] = (Vec2){(float)(stretch * 64 + (i - 1) * 16), 0};
    ShapeDesc chain = {SHAPE_CHAIN,      physics_default_material(), .points = points,
                       .point_count = 7, .one_sided = true,          .ghost_ends = true};
    chain.material.friction = 0;
    Handle shape;
    Error err;
    assert_ok(physics_add_shape(f->physics, map, &chain, &shape, &err));
    return shape;
}

static void cross_floor_that_is_being_replaced(Fixture *f, ShapeDesc shape) {
    Error err;
    BodyDesc desc = physics_default_body();
    desc.settings.type = BODY_STATIC;
    Handle map, stretches[12];
    assert_ok(physics_add_body(f->physics, &desc, &map, &err));
    for (int i = 0; i < 12; i++) stretches[i] = add_floor_stretch(f, map, i);
    assert_ok(physics_set_gravity(f->physics, (Vec2){0, 980}, &err));
    Handle body = add_body(f, BODY_DYNAMIC, (Vec2){20, -8}, shape);
    assert_ok(physics_set_velocity(f->physics, body, (Vec2){300, 0}, &err));
    for (int tick = 0; tick < 120; tick++) {
        for (int i = 0; tick % 7 == 0 && i < 12; i++) {
            physics_remove_shape(f->physics, stretches[i]);
            stretches[i] = add_floor_stretch(f, map, i);
        }
        run(f, 1);
        assert_near(physics_position(f->physics, body, 1).y, -8, 0.8);
    }
    assert_near(physics_velocity(f->physics, body).x, 300, 1);
    assert_int_equal(count_events(f, PHYSICS_CONTACT_BEGIN), 1);
    assert_int_equal(count_events(f, PHYSICS_CONTACT_END), 0);

    // What has gone to sleep on a tile falls when the tile goes.
    assert_ok(physics_set_velocity(f->physics, body, (Vec2){0}, &err));
    assert_ok(physics_set_spin(f->physics, body, 0, &err));
    run(f, 90);
    assert_false(physics_awake(f->physics, body));
    physics_remove_shape(f->physics, stretches[9]);
    run(f, 30);
    assert_true(physics_position(f->physics, body, 1).y > 100);
    assert_int_equal(count_events(f, PHYSICS_CONTACT_END), 1);
}

static void a_ball_crosses_replaced_chains_in_one_contact(void **state) {
    cross_floor_that_is_being_replaced(*state, circle(8));
}

static void a_box_crosses_replaced_chains_in_one_contact(void **state) {
    cross_floor_that_is_being_replaced(*state, box(16, 16));
}

static uint64_t pile_up(int threads) {
    Error err;
    Region *region = region_create(NULL);
    Fixture f = {physics_create(region, &err), events_create(region)};
    add_body(&f, BODY_STATIC, (Vec2){0, 20}, box(4000, 40));
    for (int i = 0; i < 300; i++) {
        int row = i / 30;
        add_body(&f, BODY_DYNAMIC, (Vec2){(float)(i % 30 * 21 + row * 3), (float)(-20 - row * 22)},
                 i % 3 ? box(20, 20) : circle(10));
    }
    assert_ok(physics_set_gravity(f.physics, (Vec2){0, 980}, &err));
    assert_ok(physics_set_threads(f.physics, threads, &err));
    run(&f, 40);
    uint64_t sum = physics_checksum(f.physics, 0);
    assert_true(events_count(f.events) > 300);
    for (size_t i = 0; i < events_count(f.events); i++)
        sum = sum * 31 + events_get(f.events, i).values[1].handle.slot;
    region_destroy(region);
    return sum;
}

static void threads_change_neither_state_nor_events(void **state) {
    (void)state;
    uint64_t alone = pile_up(1);
    assert_int_equal(pile_up(2), alone);
    assert_int_equal(pile_up(3), alone);
}

static void there_are_no_more_threads_than_processors(void **state) {
    Fixture *f = *state;
    Error err;
    assert_ok(physics_set_threads(f->physics, PHYSICS_MAX_THREADS, &err));
    assert_int_equal(physics_threads(f->physics), MIN(PHYSICS_MAX_THREADS, os_processor_count()));
}

static void bodies_are_enumerated_and_picked(void **state) {
    Fixture *f = *state;
    Handle room = add_body(f, BODY_STATIC, (Vec2){0, 0}, box(100, 100));
    Handle gone = add_body(f, BODY_DYNAMIC, (Vec2){0, 0}, circle(5));
    Handle ball = add_body(f, BODY_DYNAMIC, (Vec2){10, 0}, circle(5));
    physics_remove_body(f->physics, gone);
    assert_true(handle_equal(physics_next_body(f->physics, (Handle){0}), room));
    assert_true(handle_equal(physics_next_body(f->physics, room), ball));
    assert_true(handle_is_none(physics_next_body(f->physics, ball)));

    assert_true(handle_equal(physics_pick(f->physics, (Vec2){12, 0}, 0, QUERY_ALL), ball));
    assert_true(handle_equal(physics_pick(f->physics, (Vec2){53, 0}, 4, QUERY_ALL), room));
    assert_true(handle_is_none(physics_pick(f->physics, (Vec2){55, 0}, 4, QUERY_ALL)));
}

static void add_length(void *context, Vec2 from, Vec2 to, Color color) {
    (void)color;
    *(float *)context += vec2_length(vec2_sub(to, from));
}

static void outlines_go_once_round_each_shape(void **state) {
    Fixture *f = *state;
    add_body(f, BODY_STATIC, (Vec2){0, 0}, box(30, 20));
    add_body(f, BODY_DYNAMIC, (Vec2){99, 0}, (ShapeDesc){SHAPE_CAPSULE, .size = {20, 50}});
    float length = 0;
    physics_outline(f->physics, &(OutlinePen){add_length, &length, 1});
    assert_near(length, 100 + 60 + 20 * PI, 0.3);
}

static void a_body_that_falls_for_ever_stops_at_the_edge(void **state) {
    Fixture *f = *state;
    Error err;
    Handle ball = add_body(f, BODY_DYNAMIC, (Vec2){0, PHYSICS_MAX_COORDINATE - 9000}, circle(8));
    assert_ok(physics_set_gravity(f->physics, (Vec2){0, PHYSICS_MAX_GRAVITY}, &err));
    run(f, 30);
    assert_near(physics_velocity(f->physics, ball).y, PHYSICS_MAX_SPEED, 1);
    run(f, 60);
    assert_near(physics_position(f->physics, ball, 1).y, PHYSICS_MAX_COORDINATE, 0);
    assert_false(physics_settings(f->physics, ball).enabled);
}

static void bodies_past_the_limit_are_refused(void **state) {
    Fixture *f = *state;
    Error err;
    BodyDesc desc = physics_default_body();
    desc.settings.enabled = false;
    Handle body;
    for (int i = 0; i < PHYSICS_MAX_BODIES; i++)
        assert_ok(physics_add_body(f->physics, &desc, &body, &err));
    assert_fails(physics_add_body(f->physics, &desc, &body, &err), "the limit is 250000");
    physics_remove_body(f->physics, body);
    assert_fails(physics_set_spin(f->physics, body, 1, &err), "destroyed");
    assert_ok(physics_add_body(f->physics, &desc, &body, &err));
}

static void a_crowd_in_one_place_stops_the_step_until_it_is_spread_out(void **state) {
    Fixture *f = *state;
    Error err;
    Handle balls[2 * PHYSICS_MAX_LOOSE_CROWD];
    for (size_t i = 0; i < COUNT_OF(balls); i++)
        balls[i] = add_body(f, BODY_DYNAMIC, (Vec2){7, 9}, circle(4));
    assert_ok(physics_set_velocity(f->physics, balls[0], (Vec2){0, 60}, &err));
    run(f, 2);
    assert_int_equal(events_count(f->events), 2);
    assert_int_equal(count_events(f, PHYSICS_REFUSED), 2);
    assert_contains(events_get(f->events, 0).values[0].text, "too many bodies overlap near 7, 9");

    for (size_t i = 0; i < COUNT_OF(balls); i++)
        assert_ok(physics_set_position(f->physics, balls[i], (Vec2){10 * (float)i, 0}, &err));
    run(f, 1);
    assert_int_equal(events_count(f->events), 2);
    assert_near(physics_position(f->physics, balls[0], 1).y, 1, 1e-3);
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(poses_interpolate_until_a_snap_or_a_pause),
        TEST(only_what_moved_or_was_placed_is_listed),
        TEST(a_ball_crosses_replaced_chains_in_one_contact),
        TEST(a_box_crosses_replaced_chains_in_one_contact),
        cmocka_unit_test(threads_change_neither_state_nor_events),
        TEST(there_are_no_more_threads_than_processors),
        TEST(bodies_are_enumerated_and_picked),
        TEST(outlines_go_once_round_each_shape),
        TEST(a_body_that_falls_for_ever_stops_at_the_edge),
        TEST(a_crowd_in_one_place_stops_the_step_until_it_is_spread_out),
        TEST(bodies_past_the_limit_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
