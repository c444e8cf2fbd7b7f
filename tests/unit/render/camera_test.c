#include "render/camera.h"
#include "support/unit.h"

#define SIZE ((Vec2){200, 100})
#define DT (1.0F / 60)

static void steps_are_interpolated_and_jumps_are_not(void **state) {
    (void)state;
    Error err;
    Camera *camera = camera_create(NULL, 1, SIZE, &err);
    camera_set_target(camera, (Vec2){140, 50});
    camera_set_zoom(camera, 3);
    camera_step(camera, DT, SIZE);
    assert_near(camera_pose(camera, 0.25F).position.x, 110, 1e-4);
    assert_near(camera_pose(camera, 0.25F).zoom, 1.5, 1e-4);
    camera_set_position(camera, (Vec2){900, 50});
    camera_step(camera, DT, SIZE);
    assert_near(camera_pose(camera, 0.25F).position.x, 900, 0);
    assert_near(camera_pose(camera, 0.25F).zoom, 3, 0);
    camera_destroy(camera);
}

static float shaken(uint64_t seed, int paused_steps) {
    Error err;
    Camera *camera = camera_create(NULL, seed, SIZE, &err);
    camera_shake(camera, 10, 1);
    camera_step(camera, DT, SIZE);
    for (int i = 0; i < paused_steps; i++) camera_step(camera, 0, SIZE);
    float shift = camera_transform(camera, 1, (Vec2){1, 1}, false).tx;
    camera_destroy(camera);
    return shift;
}

static void a_shake_follows_the_seed_and_holds_still_in_a_pause(void **state) {
    (void)state;
    assert_near(shaken(7, 5), shaken(7, 0), 0);
    assert_true(shaken(7, 0) != shaken(8, 0));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(steps_are_interpolated_and_jumps_are_not),
        cmocka_unit_test(a_shake_follows_the_seed_and_holds_still_in_a_pause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
