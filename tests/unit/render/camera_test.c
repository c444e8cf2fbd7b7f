#include "render/camera.h"
#include "support/unit.h"

#define SIZE ((Vec2){200, 100})
#define DT (1.0F / 60)

static void steps_are_interpolated_and_jumps_are_not(void **state) {
    (void)state;
    Error err;
    Camera *camera = camera_create(NULL, 1, SIZE, &err);
    camera_set_target(camera, (Vec2){140, 50}, (Vec2){0, 0});
    camera_set_zoom(camera, 3);
    camera_step(camera, DT, DT, SIZE);
    assert_near(camera_pose(camera, 0.25F).position.x, 110, 1e-4);
    assert_near(camera_pose(camera, 0.25F).zoom, 1.5, 1e-4);
    camera_set_position(camera, (Vec2){900, 50});
    camera_step(camera, DT, DT, SIZE);
    assert_near(camera_pose(camera, 0.25F).position.x, 900, 0);
    assert_near(camera_pose(camera, 0.25F).zoom, 3, 0);
    camera_destroy(camera);
}

static float shaken(uint64_t seed, int paused_steps) {
    Error err;
    Camera *camera = camera_create(NULL, seed, SIZE, &err);
    camera_shake(camera, 10, 1);
    camera_step(camera, DT, DT, SIZE);
    for (int i = 0; i < paused_steps; i++) camera_step(camera, 0, DT, SIZE);
    float shift = camera_transform(camera, 1, (Vec2){1, 1}, false).tx;
    camera_destroy(camera);
    return shift;
}

static void a_shake_follows_the_seed_and_goes_on_in_a_hit_stop(void **state) {
    (void)state;
    assert_true(shaken(7, 5) != shaken(7, 0) && shaken(7, 5) != 0);
    assert_near(shaken(7, 60), 0, 0);
    assert_true(shaken(7, 0) != shaken(8, 0));
}

// A subject walks right, stands and walks on, and is drawn 2.4 times a tick.
static void watch_walk(float speed, float smoothing, float dead_zone, float zoom) {
    Error err;
    Camera *camera = camera_create(NULL, 1, SIZE, &err);
    camera_set_smoothing(camera, smoothing);
    camera_set_dead_zone(camera, (Vec2){dead_zone, 0});
    camera_set_zoom(camera, zoom);
    float x = 300.2F, before = x, world = INFINITY, on_screen = 0;
    camera_jump(camera, (Vec2){x + 10.3F, 0});
    for (int frame = 12, tick = 0; tick < 600; frame += 5) {
        for (; tick < frame / 12; tick++) {
            before = x;
            x += tick / 200 == 1 ? 0 : speed;
            camera_set_target(camera, (Vec2){x, 0}, (Vec2){10.3F, 0});
            camera_step(camera, DT, DT, SIZE);
        }
        float alpha = (float)(frame % 12) / 12, former = on_screen;
        float shift = camera_transform(camera, alpha, (Vec2){1, 1}, true).tx;
        assert_near(shift, camera_transform(camera, alpha, (Vec2){1, 1}, false).tx, 1.5);
        on_screen = floorf(lerp(before, x, alpha) * zoom + 0.507F) + shift;
        if (tick < 3) continue;
        assert_true(shift <= world);
        world = shift;
        if (tick % 200 > 3)
            assert_true(tick / 200 == 1 ? on_screen <= former : on_screen >= former);
        if (tick % 200 > 150) assert_near(on_screen, former, 0);
    }
    camera_destroy(camera);
}

static void neither_the_subject_nor_the_world_ever_steps_back(void **state) {
    (void)state;
    const float speeds[] = {0.31F, 50.0F / 60, 1.4F, 3.77F};
    for (size_t i = 0; i < COUNT_OF(speeds); i++)
        for (int way = 0; way < 8; way++)
            watch_walk(speeds[i], way & 1 ? 0.2F : 0, way & 2 ? 13 : 0, way & 4 ? 2 : 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(steps_are_interpolated_and_jumps_are_not),
        cmocka_unit_test(neither_the_subject_nor_the_world_ever_steps_back),
        cmocka_unit_test(a_shake_follows_the_seed_and_goes_on_in_a_hit_stop),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
