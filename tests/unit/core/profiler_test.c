#include "support/unit.h"

#include "log/profiler.h"
#include "log/trace_file.h"
#include "platform/clock.h"

#include <jansson.h>
#include <stdio.h>

static int set_up(void **state) {
    *state = profiler_create();
    return 0;
}

static int tear_down(void **state) {
    profiler_destroy(*state);
    return 0;
}

static ProfileZone zone_named(const Profiler *profiler, const char *name) {
    ProfileZone zones[PROFILER_MAX_ZONES + 1];
    size_t count = profiler_zones(profiler, zones, COUNT_OF(zones));
    for (size_t i = 0; i < count; i++)
        if (strcmp(zones[i].name, name) == 0) return zones[i];
    return (ProfileZone){0};
}

static void it_measures_nothing_until_it_is_on(void **state) {
    Profiler *profiler = *state;
    profiler_begin_zone(profiler, "early");
    profiler_add_sample(profiler, "f", "main.lua:1");
    profiler_end_frame(profiler, 1);
    assert_int_equal(profiler_frame_count(profiler), 0);
    profiler_set_enabled(profiler, true);
    profiler_end_zone(profiler);
    profiler_end_frame(profiler, 1);
    assert_int_equal(profiler_frame_count(profiler), 1);
    assert_null(zone_named(profiler, "early").name);
    assert_int_equal(profiler_hottest(profiler, &(ProfileFunction){0}, 1), 0);
}

static void parts_add_up_to_the_frame_and_hold_their_zones(void **state) {
    Profiler *profiler = *state;
    profiler_set_enabled(profiler, true);
    profiler_enter(profiler, PROFILE_UPDATE);
    profiler_begin_zone(profiler, "left open");
    profiler_begin_zone(profiler, "inner");
    os_sleep(0.002);
    profiler_end_zone(profiler);
    profiler_enter(profiler, PROFILE_PHYSICS);
    os_sleep(0.003);
    profiler_end_frame(profiler, 7);
    const ProfileFrame *frame = profiler_frame(profiler, 0);
    float sum = 0;
    for (int part = 0; part < PROFILE_PART_COUNT; part++) sum += frame->parts[part];
    assert_near(sum, frame->seconds, 1e-5);
    assert_true(frame->parts[PROFILE_PHYSICS] >= 0.003f);
    double inner = zone_named(profiler, "inner").seconds;
    double outer = zone_named(profiler, "left open").seconds;
    assert_true(inner >= 0.002 && outer >= inner && frame->parts[PROFILE_UPDATE] >= outer - 1e-6);
    assert_int_equal(frame->draw_calls, 7);
}

static void time_at_a_breakpoint_counts_as_waiting(void **state) {
    Profiler *profiler = *state;
    profiler_set_enabled(profiler, true);
    profiler_enter(profiler, PROFILE_UPDATE);
    os_sleep(0.002);
    profiler_excuse(profiler, 0.002);
    profiler_end_frame(profiler, 0);
    const ProfileFrame *frame = profiler_frame(profiler, 0);
    assert_near(frame->parts[PROFILE_WAIT], 0.002, 1e-6);
    assert_true(frame->parts[PROFILE_UPDATE] <= frame->seconds - 0.00199f);
}

static void figures_follow_the_recent_frames(void **state) {
    Profiler *profiler = *state;
    profiler_set_enabled(profiler, true);
    for (uint32_t frame = 1; frame <= 700; frame++) {
        for (int i = 0; i < 3; i++) {
            profiler_begin_zone(profiler, frame < 300 ? "old" : "new");
            profiler_end_zone(profiler);
        }
        profiler_end_frame(profiler, frame);
    }
    assert_int_equal(profiler_frame_count(profiler), PROFILER_FRAMES);
    assert_int_equal(profiler_frame(profiler, PROFILER_FRAMES - 1)->draw_calls, 461);
    assert_int_equal(profiler_mean(profiler, 3).draw_calls, 699);
    assert_near(zone_named(profiler, "new").calls, 3, 1e-9);
    assert_null(zone_named(profiler, "old").name);
}

static void names_and_depth_are_bounded(void **state) {
    Profiler *profiler = *state;
    profiler_set_enabled(profiler, true);
    for (int i = 0; i < 100; i++) profiler_begin_zone(profiler, "deep");
    for (int i = 0; i < 100; i++) profiler_end_zone(profiler);
    for (int i = 1; i < 1000; i++) {
        char name[16];
        snprintf(name, sizeof name, "%d", i);
        profiler_begin_zone(profiler, name);
        profiler_end_zone(profiler);
        profiler_add_sample(profiler, name, "main.lua:1");
    }
    profiler_add_sample(profiler, "5", "main.lua:1");
    assert_near(zone_named(profiler, "deep").calls, PROFILER_MAX_DEPTH, 0);
    assert_near(zone_named(profiler, "(others)").calls, 1000 - PROFILER_MAX_ZONES, 0);
    ProfileFunction hottest[2];
    assert_int_equal(profiler_hottest(profiler, hottest, 2), 2);
    assert_string_equal(hottest[0].name, "(others)");
    assert_string_equal(hottest[1].name, "5");
    assert_string_equal(hottest[1].place, "main.lua:1");
    assert_near(hottest[1].share, 0.002, 1e-6);
}

static void a_trace_keeps_the_newest_events_and_escapes_names(void **state) {
    (void)state;
    Error err;
    TraceEvent events[4];
    TraceRing ring = {events, COUNT_OF(events), .origin = 10};
    for (int i = 0; i < 9; i++)
        trace_ring_add(&ring, (TraceEvent){10 + i, {10.5 + i}, "\"\\\n\xff é", TRACE_ZONE});
    const char *path = unit_path(unit_folder(), "trace.json");
    assert_ok(trace_ring_write(&ring, path, &err));
    json_t *trace = json_load_file(path, 0, NULL);
    int dropped;
    json_t *list;
    assert_int_equal(json_unpack(trace, "{s{si} so}", "otherData", "dropped_events", &dropped,
                                 "traceEvents", &list),
                     0);
    assert_int_equal(dropped, 5);
    const char *name;
    double start, length;
    json_t *oldest = json_array_get(list, json_array_size(list) - COUNT_OF(events));
    assert_int_equal(json_unpack(oldest, "{ss sF sF}", "name", &name, "ts", &start, "dur", &length),
                     0);
    assert_string_equal(name, "\"\\\n\xef\xbf\xbd é");
    assert_near(start, 5e6, 0);
    assert_near(length, 5e5, 0);
    json_decref(trace);
}

#define CASE(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(it_measures_nothing_until_it_is_on),
        CASE(parts_add_up_to_the_frame_and_hold_their_zones),
        CASE(time_at_a_breakpoint_counts_as_waiting),
        CASE(figures_follow_the_recent_frames),
        CASE(names_and_depth_are_bounded),
        CASE(a_trace_keeps_the_newest_events_and_escapes_names),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
