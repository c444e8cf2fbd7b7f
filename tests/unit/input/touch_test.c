// Real fingers and the on-screen controls, in a window the size of a phone.
#include "input/rig.h"

#include "core/text.h"
#include "window/window.h"

enum { TURN = TOUCH_DIRECTIONS, ALSO_TURN, PAUSE };

static const Vec2 phone = {844, 390}, middle = {422, 195};
static const char game_json[] =
    "{\"touch\": {\"stick\": true, \"buttons\": [{\"action\": [\"primary\", \"enter\"]},"
    "{\"action\": \"primary\"}, {\"action\": \"back\", \"top\": true}]}}";

static JsonFile file;
static TouchControls controls;
static Window *window;

static int open_phone(void **state) {
    Error err;
    Reading reading = {&err};
    touch_controls_read(node_parse_json(&reading, &file, "game.json", text_bytes(game_json)),
                        &controls);
    assert_ok(!reading.failed);
    assert_ok(window = window_create(&(WindowDesc){.headless = true}, NULL, &err));
    window_set_size(window, (int)phone.x, (int)phone.y);
    input_rig_open(state);
    InputRig *rig = *state;
    input_devices_destroy(rig->devices);
    InputDevicesDesc desc = {.window = window, .controls = &controls, .touch = true};
    assert_ok(rig->devices = input_devices_create(&desc, &err));
    input_rig_tick(rig);
    return 0;
}

static int close_phone(void **state) {
    input_rig_close(state);
    window_destroy(window);
    json_file_free(&file);
    return 0;
}

static void finger(InputRig *rig, int64_t id, bool down, Vec2 point) {
    input_devices_handle(rig->devices,
                         &(OsEvent){OS_EVENT_FINGER, down, .point = point, .finger = id});
}

static void slide(InputRig *rig, int64_t id, Vec2 point) {
    input_devices_handle(rig->devices,
                         &(OsEvent){OS_EVENT_FINGER_MOTION, .point = point, .finger = id});
}

static Vec2 centre_of(int control) {
    return touch_controls_place(&controls, control, phone).center;
}

static int touch_count(const InputRig *rig) {
    InputTouch touches[INPUT_MAX_TOUCHES];
    return input_touches(rig->input, touches);
}

static void the_first_finger_is_the_mouse_in_the_games_coordinates(void **state) {
    InputRig *rig = *state;
    InputTouch touches[INPUT_MAX_TOUCHES];
    finger(rig, 900, true, middle);
    finger(rig, 7, true, (Vec2){162, 0});
    input_rig_tick(rig);
    assert_int_equal(input_touches(rig->input, touches), 2);
    assert_true(touches[0].point.x == 400 && touches[0].point.y == 300 && touches[0].pressed);
    assert_true(touches[1].point.x == 0 && touches[1].point.y == 0);
    assert_string_equal(input_rig_flags(rig, "mouse:left", 0), "down pressed");

    slide(rig, 900, (Vec2){487, 195});
    input_rig_tick(rig);
    assert_true(input_pointer(rig->input).x == 500);

    finger(rig, 900, false, (Vec2){487, 195});
    slide(rig, 7, middle);
    input_rig_tick(rig);
    assert_string_equal(input_rig_flags(rig, "mouse:left", 0), "released");
    assert_true(input_pointer(rig->input).x == 500);
    assert_int_equal(input_touches(rig->input, touches), 1);
    assert_true(touches[0].id == 2 && touches[0].point.x == 400 && !touches[0].pressed);
}

static void a_tap_between_ticks_shows_for_one(void **state) {
    InputRig *rig = *state;
    finger(rig, 1, true, middle);
    finger(rig, 1, false, middle);
    finger(rig, 2, true, centre_of(PAUSE));
    finger(rig, 2, false, centre_of(PAUSE));
    input_rig_tick(rig);
    assert_int_equal(touch_count(rig), 1);
    assert_string_equal(input_rig_flags(rig, "mouse:left", 0), "down pressed");
    assert_string_equal(input_rig_flags(rig, "back", 0), "down pressed");
    input_rig_tick(rig);
    assert_int_equal(touch_count(rig), 0);
    assert_string_equal(input_rig_flags(rig, "back", 0), "released");
}

static void the_stick_and_a_button_drive_actions_and_are_no_touches(void **state) {
    InputRig *rig = *state;
    finger(rig, 1, true, centre_of(0));
    finger(rig, 2, true, centre_of(TURN));
    input_rig_tick(rig);
    assert_true(input_rig_read(rig, "right", 0).value == 0);
    assert_string_equal(input_rig_flags(rig, "primary", 0), "down pressed");
    assert_string_equal(input_rig_flags(rig, "enter", 0), "down pressed");

    slide(rig, 1, vec2_add(centre_of(0), (Vec2){300, -10}));
    input_rig_tick(rig);
    assert_true(input_rig_read(rig, "right", 0).value == 1);
    assert_true(input_rig_read(rig, "up", 0).value == 0);
    assert_int_equal(touch_count(rig), 0);
    assert_string_equal(input_rig_flags(rig, "mouse:left", 0), "");

    slide(rig, 1, vec2_add(centre_of(0), (Vec2){0, -21}));
    input_rig_tick(rig);
    assert_string_equal(input_rig_flags(rig, "right", 0), "released");
    assert_true(input_rig_read(rig, "up", 0).value == 0.5f);
}

static void an_action_stays_down_while_either_of_its_buttons_is(void **state) {
    InputRig *rig = *state;
    finger(rig, 1, true, centre_of(TURN));
    finger(rig, 2, true, centre_of(ALSO_TURN));
    input_rig_tick(rig);
    finger(rig, 1, false, centre_of(TURN));
    input_rig_tick(rig);
    assert_string_equal(input_rig_flags(rig, "primary", 0), "down");
    assert_string_equal(input_rig_flags(rig, "enter", 0), "released");
}

static void a_key_hides_the_controls_until_the_next_touch(void **state) {
    InputRig *rig = *state;
    assert_true(input_uses_touch(rig->input, 0));
    input_rig_key(rig, SOURCE_ESCAPE, true);
    input_rig_tick(rig);
    assert_false(input_uses_touch(rig->input, 0));
    finger(rig, 1, true, centre_of(TURN));
    input_rig_tick(rig);
    assert_string_equal(input_rig_flags(rig, "primary", 0), "");
    assert_int_equal(touch_count(rig), 1);
    finger(rig, 2, true, centre_of(TURN));
    input_rig_tick(rig);
    assert_string_equal(input_rig_flags(rig, "primary", 0), "down pressed");
}

static void a_resync_lifts_every_finger(void **state) {
    InputRig *rig = *state;
    finger(rig, 1, true, centre_of(TURN));
    finger(rig, 2, true, middle);
    input_rig_tick(rig);
    input_devices_resync(rig->devices);
    input_rig_tick(rig);
    slide(rig, 2, phone);
    input_rig_tick(rig);
    assert_int_equal(touch_count(rig), 0);
    assert_string_equal(input_rig_flags(rig, "primary", 0), "");
    assert_string_equal(input_rig_flags(rig, "mouse:left", 0), "");
}

static void fingers_past_the_limit_and_the_systems_own_mouse_are_ignored(void **state) {
    InputRig *rig = *state;
    input_devices_handle(rig->devices, &(OsEvent){OS_EVENT_MOUSE_BUTTON, true, .point = middle,
                                                  .from_finger = true});
    input_rig_tick(rig);
    assert_string_equal(input_rig_flags(rig, "mouse:left", 0), "");
    for (int id = 0; id < INPUT_MAX_TOUCHES + 2; id++) finger(rig, id, true, middle);
    finger(rig, INPUT_MAX_TOUCHES + 1, false, middle);
    input_rig_tick(rig);
    input_rig_tick(rig);
    assert_int_equal(touch_count(rig), INPUT_MAX_TOUCHES);
}

static void a_touch_cancels_a_capture(void **state) {
    InputRig *rig = *state;
    int action = input_rig_name(rig, "primary").action;
    Binding before = *input_binding(rig->input, action, 0);
    input_capture(rig->input, action, 0);
    finger(rig, 1, true, middle);
    input_rig_tick(rig);
    assert_null(input_capturing(rig->input));
    assert_memory_equal(input_binding(rig->input, action, 0), &before, sizeof before);
}

static void the_most_controls_fit_a_phone_without_overlap(void **state) {
    (void)state;
    const Vec2 sizes[] = {phone, {390, 844}, {320, 568}, {1024, 768}};
    for (int tops = 0; tops <= TOUCH_MAX_BUTTONS; tops++) {
        TouchControls full = {.has_stick = true, .button_count = TOUCH_MAX_BUTTONS};
        for (int i = 0; i < tops; i++) full.items[TOUCH_DIRECTIONS + i].top = true;
        for (const Vec2 *size = sizes; size < sizes + COUNT_OF(sizes); size++) {
            for (int i = TOUCH_DIRECTIONS - 1; i < TOUCH_MAX_CONTROLS; i++) {
                TouchDisc a = touch_controls_place(&full, i, *size);
                assert_true(a.center.x >= a.radius && a.center.x + a.radius <= size->x);
                assert_true(a.center.y >= a.radius && a.center.y + a.radius <= size->y);
                for (int j = TOUCH_DIRECTIONS - 1; j < i; j++) {
                    TouchDisc b = touch_controls_place(&full, j, *size);
                    assert_true(vec2_length(vec2_sub(a.center, b.center)) >= a.radius + b.radius);
                }
            }
        }
    }
}

#define PHONE_TEST(name) cmocka_unit_test_setup_teardown(name, open_phone, close_phone)

int main(void) {
    const struct CMUnitTest tests[] = {
        PHONE_TEST(the_first_finger_is_the_mouse_in_the_games_coordinates),
        PHONE_TEST(a_tap_between_ticks_shows_for_one),
        PHONE_TEST(the_stick_and_a_button_drive_actions_and_are_no_touches),
        PHONE_TEST(an_action_stays_down_while_either_of_its_buttons_is),
        PHONE_TEST(a_key_hides_the_controls_until_the_next_touch),
        PHONE_TEST(a_resync_lifts_every_finger),
        PHONE_TEST(fingers_past_the_limit_and_the_systems_own_mouse_are_ignored),
        PHONE_TEST(a_touch_cancels_a_capture),
        cmocka_unit_test(the_most_controls_fit_a_phone_without_overlap),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
