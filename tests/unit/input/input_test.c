#include "core/rng.h"
#include "input/rig.h"

#include <SDL.h>
#include <zstd.h>

#define assert_flags(name, player, expected)                                                       \
    assert_string_equal(input_rig_flags(rig, name, player), expected)
#define assert_label(name, player, expected)                                                       \
    assert_string_equal(input_label(rig->input, input_rig_name(rig, name), player).text, expected)

static void a_key_is_pressed_then_held_then_released(void **state) {
    InputRig *rig = *state;
    input_rig_key(rig, SDL_SCANCODE_D, true);
    input_rig_tick(rig);
    assert_flags("right", 0, "down pressed");
    assert_flags("key:d", 0, "down pressed");
    assert_flags("left", 0, "");
    input_rig_key(rig, SDL_SCANCODE_D, true); // The keyboard's own repeat.
    input_rig_tick(rig);
    assert_flags("right", 0, "down");
    input_rig_key(rig, SDL_SCANCODE_D, false);
    input_rig_tick(rig);
    assert_flags("right", 0, "released");
    input_rig_tick(rig);
    assert_flags("right", 0, "");
}

static void an_input_methods_text_shows_until_it_is_typed(void **state) {
    InputRig *rig = *state;
    OsEvent composing = {OS_EVENT_COMPOSING, .code = 2, .text = "にほん"};
    size_t caret;
    input_set_text_entry(rig->input, true);
    input_rig_tick(rig);
    input_devices_handle(rig->devices, &composing);
    for (int i = 0; i < 2; i++) input_rig_tick(rig);
    assert_string_equal(input_composing(rig->input, &caret), "にほん");
    assert_int_equal(caret, strlen("にほ"));
    assert_string_equal(input_text(rig->input), "");
    input_devices_handle(rig->devices, &(OsEvent){OS_EVENT_TEXT, .text = "日本"});
    input_devices_handle(rig->devices, &(OsEvent){OS_EVENT_COMPOSING, .code = -1});
    input_rig_tick(rig);
    assert_string_equal(input_text(rig->input), "日本");
    assert_string_equal(input_composing(rig->input, &caret), "");
    input_devices_handle(rig->devices, &composing);
    input_rig_tick(rig);
    input_set_text_entry(rig->input, false);
    assert_string_equal(input_composing(rig->input, &caret), "");
}

static void a_tap_between_two_ticks_is_pressed_for_one(void **state) {
    InputRig *rig = *state;
    input_rig_key(rig, SDL_SCANCODE_SPACE, true);
    input_rig_key(rig, SDL_SCANCODE_SPACE, false);
    input_rig_tick(rig);
    assert_flags("primary", 0, "down pressed");
    assert_near(input_rig_read(rig, "primary", 0).value, 1, 0);
    input_rig_tick(rig);
    assert_flags("primary", 0, "released");
    assert_near(input_rig_read(rig, "primary", 0).value, 0, 0);
}

static void a_second_source_neither_presses_nor_releases_a_held_action(void **state) {
    InputRig *rig = *state;
    input_rig_key(rig, SDL_SCANCODE_D, true);
    input_rig_tick(rig);
    input_rig_key(rig, SDL_SCANCODE_RIGHT, true);
    input_rig_tick(rig);
    assert_flags("right", 0, "down");
    input_rig_key(rig, SDL_SCANCODE_D, false);
    input_rig_tick(rig);
    assert_flags("right", 0, "down");
    input_rig_key(rig, SDL_SCANCODE_RIGHT, false);
    input_rig_key(rig, SDL_SCANCODE_RIGHT, true);
    input_rig_tick(rig);
    assert_flags("right", 0, "down pressed released");
}

static void a_held_action_repeats_after_a_delay(void **state) {
    InputRig *rig = *state;
    Buffer ticks = {0};
    input_rig_set(rig, "down", 1);
    for (int tick = 1; tick <= 34; tick++) {
        input_rig_tick(rig);
        if (input_rig_read(rig, "down", 0).repeated) buffer_printf(&ticks, "%d ", tick);
    }
    assert_string_equal(buffer_text(&ticks), "1 25 29 33 ");
    buffer_free(&ticks);
}

static Vec2 stick_vector(InputRig *rig, double x, double y) {
    const InputName names[] = {input_rig_name(rig, "left"), input_rig_name(rig, "right"),
                               input_rig_name(rig, "up"), input_rig_name(rig, "down")};
    input_rig_set(rig, "pad:leftx", x);
    input_rig_set(rig, "pad:lefty", y);
    input_rig_tick(rig);
    return input_vector(rig->input, names, 0);
}

static void the_dead_zone_is_round_and_keeps_the_angle(void **state) {
    InputRig *rig = *state;
    assert_near(vec2_length(stick_vector(rig, 0.14, -0.14)), 0, 0);
    assert_true(stick_vector(rig, 0.15, -0.15).x > 0); // Each axis alone is inside it.
    Vec2 vector = stick_vector(rig, -0.36, 0.48);      // 0.6 long: half way out of it.
    assert_near(vector.x, -0.3, 1e-6);
    assert_near(vector.y, 0.4, 1e-6);
    vector = stick_vector(rig, 0.99, 0.1);
    assert_near(vector.y / vector.x, 0.1 / 0.99, 1e-6);
    input_rig_set(rig, "key:d", 1);
    input_rig_set(rig, "key:s", 1);
    assert_near(stick_vector(rig, 0, 0).x, sqrt(0.5), 1e-6);
}

static void a_stick_near_the_threshold_does_not_chatter(void **state) {
    InputRig *rig = *state;
    int presses = 0;
    for (int i = 0; i < 20; i++) {
        stick_vector(rig, i % 2 ? 0.58 : 0.62, 0);
        presses += input_rig_read(rig, "right", 0).pressed;
    }
    assert_int_equal(presses, 1);
}

static void players_have_their_own_pads_and_can_share_a_keyboard(void **state) {
    InputRig *rig = *state;
    input_rig_set(rig, "pad3:a", 1);
    input_rig_set(rig, "key:w", 1);
    input_rig_tick(rig);
    assert_flags("primary", 3, "down pressed");
    assert_flags("primary", 0, "down pressed");
    assert_flags("primary", 1, "");
    assert_flags("up", 1, "down pressed");
    assert_flags("up", 2, "");
    input_rig_bind(rig, "up", 1, "key:up");
    input_rig_bind(rig, "up", 2, "key:w pad:dpup");
    assert_flags("up", 1, "");
    assert_flags("up", 2, "down pressed");
}

static void typing_gives_text_and_drives_no_action(void **state) {
    InputRig *rig = *state;
    OsEvent text = {OS_EVENT_TEXT, .text = "wé"};
    input_devices_handle(rig->devices, &text);
    input_set_text_entry(rig->input, true);
    input_rig_tick(rig);
    assert_string_equal(input_text(rig->input), "");
    input_devices_handle(rig->devices, &text);
    input_rig_key(rig, SDL_SCANCODE_W, true);
    input_rig_key(rig, SDL_SCANCODE_RETURN, true);
    input_rig_set(rig, "text:\xC3", 1);
    input_rig_tick(rig);
    assert_string_equal(input_text(rig->input), "\xEF\xBF\xBDwé");
    assert_flags("up", 0, "");
    assert_flags("key:w", 0, "down pressed");
    assert_flags("enter", 0, "down pressed");
}

static void a_rebuilt_simulation_learns_what_is_held_without_a_press(void **state) {
    InputRig *rig = *state;
    Error err;
    input_devices_handle(rig->devices, &(OsEvent){OS_EVENT_POINTER, .point = {70, 9}});
    input_rig_key(rig, SDL_SCANCODE_RETURN, true);
    input_rig_tick(rig);
    input_destroy(rig->input);
    assert_ok(rig->input = input_create(NULL, 60, &err));
    input_devices_resync(rig->devices);
    input_rig_tick(rig);
    assert_flags("enter", 0, "down");
    assert_near(input_pointer(rig->input).x, 70, 0);
}

static void an_overlay_hides_input_and_leaves_no_key_stuck(void **state) {
    InputRig *rig = *state;
    input_rig_key(rig, SDL_SCANCODE_A, true);
    input_rig_tick(rig);
    input_devices_suspend(rig->devices, true);
    input_rig_tick(rig);
    assert_flags("left", 0, "released");
    input_rig_key(rig, SDL_SCANCODE_A, false);
    input_rig_key(rig, SDL_SCANCODE_D, true);
    input_rig_tick(rig);
    assert_flags("right", 0, "");
    assert_true(input_devices_raw(rig->devices)->down[SDL_SCANCODE_D]);
    input_devices_suspend(rig->devices, false);
    input_rig_tick(rig);
    assert_flags("left", 0, "");
    assert_flags("right", 0, "down");
}

static void presses_in_a_long_halt_do_not_pile_up(void **state) {
    InputRig *rig = *state;
    size_t before = rig->history.size;
    for (int i = 0; i <= 100000; i++) input_rig_key(rig, SDL_SCANCODE_A, i % 2 == 0);
    input_rig_tick(rig);
    assert_flags("left", 0, "down");
    assert_in_range(rig->history.size - before, 1, 100);
}

// Rebinding

static void a_captured_press_rebinds_one_kind_of_device_and_does_nothing_else(void **state) {
    InputRig *rig = *state;
    input_capture(rig->input, input_rig_name(rig, "primary").action, 0);
    input_rig_key(rig, SDL_SCANCODE_W, true);
    input_rig_tick(rig);
    assert_null(input_capturing(rig->input));
    assert_string_equal(events_get(rig->events, 1).name, "rebound");
    assert_string_equal(events_get(rig->events, 1).values[1].text, "key:w");
    assert_flags("primary", 0, "");
    assert_flags("up", 0, "");
    input_rig_key(rig, SDL_SCANCODE_W, false);
    input_rig_key(rig, SDL_SCANCODE_SPACE, true);
    input_rig_bind(rig, "primary", 0, "key:space");
    input_rig_tick(rig);
    assert_flags("primary", 0, "");
    input_rig_key(rig, SDL_SCANCODE_W, true);
    input_rig_set(rig, "pad2:a", 1);
    input_rig_tick(rig);
    assert_flags("primary", 1, "down pressed");
    assert_flags("primary", 2, "down pressed");
}

static void escape_cancels_a_capture_and_another_players_pad_is_ignored(void **state) {
    InputRig *rig = *state;
    input_capture(rig->input, input_rig_name(rig, "primary").action, 2);
    input_rig_set(rig, "pad1:y", 1);
    input_rig_tick(rig);
    assert_string_equal(input_capturing(rig->input), "primary");
    input_rig_key(rig, SDL_SCANCODE_ESCAPE, true);
    input_rig_tick(rig);
    assert_int_equal(events_count(rig->events), 1);
    assert_int_equal(events_get(rig->events, 0).values[1].kind, EVENT_NIL);
    assert_flags("back", 0, "");
    assert_label("primary", 2, "A");
}

static void version_1_bindings_load_and_save_unchanged(void **state) {
    InputRig *rig = *state;
    Error err;
    Buffer sample = {0}, saved = {0};
    InputName name;
    assert_ok(os_read_file("tests/samples/input/bindings-1.json", &sample, &err));
    assert_ok(input_load_rebinding(rig->input, "b.json", buffer_bytes(&sample), &err));
    assert_label("primary", 0, "J");
    assert_fails(input_find(rig->input, "écraser", &name, &err), "no action");
    input_rig_bind(rig, "écraser", 0, "key:e");
    assert_label("écraser", 1, "E");
    assert_label("écraser", 2, "Mouse 4");
    assert_ok(input_save_rebinding(rig->input, &saved, &err));
    assert_string_equal(buffer_text(&saved), buffer_text(&sample));
    buffer_free(&sample);
    buffer_free(&saved);
}

static void a_bad_bindings_file_changes_nothing(void **state) {
    InputRig *rig = *state;
    Error err;
    Bytes later = text_bytes("{\"version\": 2}");
    Bytes wrong = text_bytes("{\"version\": 1, \"bindings\": [\n"
                             "{\"action\": \"primary\", \"sources\": [\"key:j\"]},\n"
                             "{\"action\": \"up\", \"sources\": [\"key:upp\"]}]}");
    assert_fails(input_load_rebinding(rig->input, "b.json", later, &err), "the version is 2");
    assert_fails(input_load_rebinding(rig->input, "b.json", wrong, &err),
                 "b.json:3: no input source is called 'key:upp'; did you mean 'key:up'?");
    assert_label("primary", 0, "Space");
}

// Scripts

static void a_script_is_read_as_people_type_it(void **state) {
    InputRig *rig = *state;
    Error err;
    InputScript *script = input_script_parse(
        "in.txt",
        text_bytes("\xEF\xBB\xBF# Jump.\r\n\r\n3\tright\t0  \r\n2 right 0.75 # Run.\r\n"
                   "2 text:a # b \r\n0 mouse:x 12.5\r\n3 KEY:Space 1\r\n3 up@4 1"),
        &err);
    assert_ok(script);
    for (int tick = 1; tick <= 3; tick++) {
        assert_ok(input_script_inject(script, rig->input, tick, &rig->record, &err));
        input_rig_tick(rig);
        assert_near(input_pointer(rig->input).x, 12.5, 0);
        assert_near(input_rig_read(rig, "right", 0).value, tick == 2 ? 0.75 : 0, 0);
        assert_string_equal(input_text(rig->input), tick == 2 ? "a # b" : "");
    }
    assert_flags("primary", 1, "down pressed");
    assert_flags("up", 4, "down pressed");
    input_script_destroy(script);
}

static void a_script_may_name_a_key_by_a_label_of_several_words(void **state) {
    InputRig *rig = *state;
    Error err;
    const char *text = "1 key:left shift 1 # Run.\n1 key:Keypad 1 1\n1 key:left 1";
    InputScript *script = input_script_parse("in.txt", text_bytes(text), &err);
    assert_ok(script);
    assert_ok(input_script_inject(script, rig->input, 1, &rig->record, &err));
    input_rig_tick(rig);
    assert_near(input_rig_read(rig, "key:lshift", 0).value, 1, 0);
    assert_near(input_rig_read(rig, "key:keypad 1", 0).value, 1, 0);
    assert_near(input_rig_read(rig, "key:left", 0).value, 1, 0);
    input_script_destroy(script);
}

static void a_mistake_in_a_script_is_named_with_its_line(void **state) {
    InputRig *rig = *state;
    Error err;
    static const char *const cases[][2] = {
        {"\nsoon right 1", "in.txt:2: the tick must be a whole number"},
        {"-1 right 1", "in.txt:1: the tick must be"},
        {"1 right", "in.txt:1: expected '<tick> <action or source> <value>'"},
        {"1 right 0,5", "in.txt:1: the value must be a number, got '0,5'"},
        {"1 right 2", "must be from 0 to 1, got 2"},
        {"1 right 1 1", "unexpected '1'"},
        {"1 right@5 1", "must be from 1 to 4"},
        {"1 key:spcae 1", "did you mean 'key:space'?"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_fails(input_script_parse("in.txt", text_bytes(cases[i][0]), &err), cases[i][1]);
    InputScript *script = input_script_parse("in.txt", text_bytes("1 left 1\n1 rigth 1"), &err);
    assert_fails(input_script_inject(script, rig->input, 1, &rig->record, &err),
                 "in.txt:2: no action is called 'rigth'; did you mean 'right'?");
    input_script_destroy(script);
}

// Records

static void a_stored_record_with_every_operation_still_means_the_same(void **state) {
    InputRig *rig = *state;
    Error err;
    assert_ok(os_read_file("tests/samples/input/every-operation.record", &rig->record.bytes, &err));
    input_rig_tick(rig);
    assert_string_equal(input_pad(rig->input, 2)->name, "Sample pad");
    assert_label("pad2:b", 0, "Circle");
    assert_label("key:w", 0, "Z");
    assert_flags("key:lshift", 0, "down");
    assert_flags("key:space", 0, "down pressed");
    assert_flags("back", 2, "down pressed");
    assert_flags("mouse:left", 0, "down pressed");
    assert_flags("mouse:wheeldown", 0, "down pressed");
    assert_flags("left", 2, "down pressed");
    assert_flags("down", 1, "down pressed");
    assert_flags("enter", 3, "down pressed");
    assert_near(input_rig_read(rig, "right", 1).value, 0.75, 0);
    assert_near(input_pointer(rig->input).x, 100.25, 0);
    assert_near(input_pointer(rig->input).y, 33.5, 0);
    assert_near(input_wheel(rig->input).y, -2, 0);
    assert_string_equal(input_text(rig->input), "hé");
}

static void damaged_records_leave_every_reading_in_range(void **state) {
    InputRig *rig = *state;
    Error err;
    Buffer sample = {0};
    Rng rng = rng_seeded(6, 0);
    assert_ok(os_read_file("tests/samples/input/every-operation.record", &sample, &err));
    for (int round = 0; round < 20000; round++) {
        buffer_append(&rig->record.bytes, sample.data, sample.size);
        for (int i = 0; i < 3; i++)
            rig->record.bytes.data[1 + rng_up_to(&rng, sample.size - 2)] = (uint8_t)rng_next(&rng);
        input_rig_tick(rig);
        for (int action = 0; action < 8; action++) {
            float value = input_read(rig->input, (InputName){.action = action}, 0).value;
            assert_true(value >= 0 && value <= 1);
        }
        assert_true(fabsf(input_pointer(rig->input).y) <= 1e6f);
        assert_in_range(input_pad(rig->input, 2)->style, 0, PAD_STYLES - 1);
    }
    buffer_free(&sample);
}

// The mouse never rests, and a key changes six times a second.
static void an_hour_of_play_is_small_and_replays_exactly(void **state) {
    InputRig *rig = *state;
    Error err;
    Rng rng = rng_seeded(1, 0);
    Vec2 at = {400, 300}, speed = {0};
    for (int tick = 0; tick < 60 * 3600; tick++) {
        speed.x = speed.x * 0.9f + rng_between(&rng, -4, 4) + (400 - at.x) * 0.002f;
        speed.y = speed.y * 0.9f + rng_between(&rng, -4, 4) + (300 - at.y) * 0.002f;
        at = vec2_add(at, speed);
        OsEvent motion = {OS_EVENT_POINTER, .point = {truncf(at.x), truncf(at.y)}};
        input_devices_handle(rig->devices, &motion);
        if (rng_up_to(&rng, 4) == 0)
            input_rig_key(rig, SDL_SCANCODE_RIGHT + (int)rng_up_to(&rng, 3), rng_next(&rng) & 1);
        input_rig_tick(rig);
    }
    Buffer packed = {0};
    size_t room = ZSTD_compressBound(rig->history.size);
    size_t size =
        ZSTD_compress(buffer_extend(&packed, room), room, rig->history.data, rig->history.size, 3);
    print_message("an hour of input: %zu bytes, %zu compressed\n", rig->history.size, size);
    assert_in_range(size, 1, 800000);
    buffer_free(&packed);

    Input *replayed = input_create(NULL, 60, &err);
    assert_int_not_equal(input_checksum(replayed, 0), input_checksum(rig->input, 0));
    for (Reader reader = reader_of(buffer_bytes(&rig->history)); reader_left(&reader);) {
        Bytes bytes = reader_sized(&reader);
        TickRecord record = {{.data = (uint8_t *)bytes.data, .size = bytes.size}};
        input_apply(replayed, &record, rig->events);
    }
    assert_int_equal(input_checksum(replayed, 0), input_checksum(rig->input, 0));
    input_destroy(replayed);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        INPUT_TEST(a_key_is_pressed_then_held_then_released),
        INPUT_TEST(an_input_methods_text_shows_until_it_is_typed),
        INPUT_TEST(a_tap_between_two_ticks_is_pressed_for_one),
        INPUT_TEST(a_second_source_neither_presses_nor_releases_a_held_action),
        INPUT_TEST(a_held_action_repeats_after_a_delay),
        INPUT_TEST(the_dead_zone_is_round_and_keeps_the_angle),
        INPUT_TEST(a_stick_near_the_threshold_does_not_chatter),
        INPUT_TEST(players_have_their_own_pads_and_can_share_a_keyboard),
        INPUT_TEST(typing_gives_text_and_drives_no_action),
        INPUT_TEST(a_rebuilt_simulation_learns_what_is_held_without_a_press),
        INPUT_TEST(an_overlay_hides_input_and_leaves_no_key_stuck),
        INPUT_TEST(presses_in_a_long_halt_do_not_pile_up),
        INPUT_TEST(a_captured_press_rebinds_one_kind_of_device_and_does_nothing_else),
        INPUT_TEST(escape_cancels_a_capture_and_another_players_pad_is_ignored),
        INPUT_TEST(version_1_bindings_load_and_save_unchanged),
        INPUT_TEST(a_bad_bindings_file_changes_nothing),
        INPUT_TEST(a_script_is_read_as_people_type_it),
        INPUT_TEST(a_script_may_name_a_key_by_a_label_of_several_words),
        INPUT_TEST(a_mistake_in_a_script_is_named_with_its_line),
        INPUT_TEST(a_stored_record_with_every_operation_still_means_the_same),
        INPUT_TEST(damaged_records_leave_every_reading_in_range),
        INPUT_TEST(an_hour_of_play_is_small_and_replays_exactly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
