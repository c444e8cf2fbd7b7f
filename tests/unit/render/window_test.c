#include "support/unit.h"
#include "window/window.h"

#include <SDL.h>

static Window *open_headless(WindowScaling scaling, bool pixel_art, int width, int height) {
    Error err;
    WindowDesc desc = {.width = 320, 180, scaling, pixel_art, .headless = true};
    Window *window = window_create(&desc, NULL, &err);
    assert_ok(window);
    window_set_size(window, width, height);
    return window;
}

static void expect_picture(Window *window, Rect expected) {
    Rect picture = window_layout(window).picture;
    assert_memory_equal(&picture, &expected, sizeof picture);
    window_destroy(window);
}

static void each_scaling_places_the_picture(void **state) {
    (void)state;
    expect_picture(open_headless(WINDOW_LETTERBOX, false, 800, 650), (Rect){0, 100, 800, 450});
    expect_picture(open_headless(WINDOW_INTEGER, false, 800, 650), (Rect){80, 145, 640, 360});
    expect_picture(open_headless(WINDOW_INTEGER, false, 160, 100), (Rect){0, 5, 160, 90});
    expect_picture(open_headless(WINDOW_EXPAND, false, 800, 650), (Rect){0, 0, 800, 650});
    expect_picture(open_headless(WINDOW_EXPAND, true, 803, 650), (Rect){0, 0, 802, 650});
}

static void mouse_points_map_to_the_game_and_back(void **state) {
    (void)state;
    Window *window = open_headless(WINDOW_LETTERBOX, false, 800, 650);
    Vec2 point = window_to_game(window, (Vec2){400, 125});
    assert_near(point.x, 160, 1e-4);
    assert_near(point.y, 10, 1e-4);
    assert_near(window_from_game(window, point).y, 125, 1e-4);
    window_destroy(window);
}

static void the_state_follows_the_record_and_not_the_window(void **state) {
    (void)state;
    Window *live = open_headless(WINDOW_EXPAND, false, 800, 360);
    Window *replay = open_headless(WINDOW_EXPAND, false, 320, 180);
    EventQueue *events = events_create(NULL);
    TickRecord record = {0};
    WindowState lived = window_opening_state(live), replayed = window_opening_state(replay);
    window_attach(live, &lived);
    window_attach(replay, &replayed);
    window_note_gl_reset(live);
    window_sample(live, &record);
    assert_int_equal(window_state(live).width, 320);
    record_add(&record, RECORD_WINDOW, (Bytes){(const uint8_t *)"\0\0\0\0\1", 5});
    record_add(&record, RECORD_WINDOW, (Bytes){(const uint8_t *)"\7", 1});
    window_apply(&replayed, &record, events);
    assert_int_equal(window_state(replay).width, 400);
    assert_int_equal(events_count(events), 2);
    assert_string_equal(events_get(events, 0).name, "resize");
    assert_string_equal(events_get(events, 1).name, "canvas_lost");

    window_apply(&lived, &record, events);
    buffer_clear(&record.bytes);
    window_sample(live, &record);
    assert_int_equal(record.bytes.size, 0);
    assert_false(SDL_WasInit(SDL_INIT_VIDEO));
    buffer_free(&record.bytes);
    events_destroy(events);
    window_destroy(live);
    window_destroy(replay);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_scaling_places_the_picture),
        cmocka_unit_test(mouse_points_map_to_the_game_and_back),
        cmocka_unit_test(the_state_follows_the_record_and_not_the_window),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
