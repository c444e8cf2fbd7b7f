#include "support/unit.h"

#include "core/name_map.h"
#include "core/pool.h"
#include "platform/workers.h"
#include "sim/timers.h"
#include "tick/events.h"
#include "tick/record.h"

#include <stdio.h>

static void released_handle_stays_dead_when_its_slot_is_reused(void **state) {
    (void)state;
    Pool pool = {0};
    Handle first, second;
    assert_false(pool_alive(&pool, (Handle){0}));
    assert_true(pool_claim(&pool, &first));
    pool_release(&pool, first);
    assert_true(pool_claim(&pool, &second));
    pool_release(&pool, first);
    assert_int_equal(second.slot, first.slot);
    assert_false(pool_alive(&pool, first));
    assert_true(pool_alive(&pool, second));
    assert_int_equal(pool.live, 1);
    pool_free(&pool);
}

static void name_map_finds_every_name_after_growing(void **state) {
    (void)state;
    NameMap map = {0};
    char name[16];
    for (uint32_t i = 0; i < 1000; i++) {
        snprintf(name, sizeof name, "name%u", i);
        assert_non_null(name_map_put(&map, name, i));
    }
    for (uint32_t i = 0, value; i < 1000; i++) {
        snprintf(name, sizeof name, "name%u", i);
        assert_true(name_map_get(&map, name, &value));
        assert_int_equal(value, i);
    }
    assert_false(name_map_get(&map, "other", NULL));
    name_map_free(&map);
}

static void reader_returns_what_was_written_and_then_fails(void **state) {
    (void)state;
    Buffer buffer = {0};
    buffer_u32(&buffer, 0x01020304);
    buffer_varint(&buffer, UINT64_MAX);
    buffer_f64(&buffer, 0.1);
    assert_int_equal(buffer.data[0], 4);
    Reader reader = reader_of(buffer_bytes(&buffer));
    assert_int_equal(reader_u32(&reader), 0x01020304);
    assert_int_equal(reader_varint(&reader), UINT64_MAX);
    assert_near(reader_f64(&reader), 0.1, 0);
    assert_false(reader.failed);
    assert_int_equal(reader_u16(&reader), 0);
    assert_true(reader.failed);
    buffer_free(&buffer);
}

static void record_gives_each_kind_its_own_entries_in_order(void **state) {
    (void)state;
    TickRecord record = {0};
    record_add(&record, RECORD_READ, text_bytes("one"));
    record_add(&record, RECORD_INPUT, text_bytes("key"));
    record_add(&record, RECORD_READ, text_bytes("two"));
    Reader reader = record_reader(&record);
    Bytes payload;
    assert_true(record_next(&reader, RECORD_READ, &payload) && text_equals(payload, "one"));
    assert_true(record_next(&reader, RECORD_READ, &payload) && text_equals(payload, "two"));
    assert_false(record_next(&reader, RECORD_READ, &payload));
    buffer_free(&record.bytes);
}

static void event_queue_keeps_its_own_copy_of_text(void **state) {
    (void)state;
    EventQueue *queue = events_create(NULL);
    char text[] = "jump";
    events_push(queue, "said", 0, 2, (EventValue[]){event_text(text), event_integer(7)});
    text[0] = 'x';
    Event event = events_get(queue, 0);
    assert_string_equal(event.values[0].text, "jump");
    assert_int_equal(event.values[1].integer, 7);
    events_destroy(queue);
}

typedef struct {
    Job job;
    int runs;
} CountingJob;

static void count_run(Job *job) { ((CountingJob *)job)->runs++; }

static void each_job_runs_once_unless_it_was_taken_back(void **state) {
    (void)state;
    Error err;
    Workers *workers = workers_create(2, &err);
    CountingJob jobs[200];
    for (size_t i = 0; i < COUNT_OF(jobs); i++) {
        jobs[i] = (CountingJob){.job.run = count_run};
        workers_submit(workers, &jobs[i].job);
    }
    for (size_t i = COUNT_OF(jobs); i-- > 0;) {
        bool cancelled = i % 2 && workers_cancel(workers, &jobs[i].job);
        workers_wait(workers, &jobs[i].job);
        assert_true(workers_done(&jobs[i].job));
        assert_int_equal(jobs[i].runs, !cancelled);
    }
    workers_destroy(workers);
}

static void timers_ring_by_time_whichever_are_cancelled(void **state) {
    (void)state;
    enum { COUNT = 300 };
    Error err;
    Region *region = region_create(NULL);
    Timers *timers = timers_create(region);
    Handle handles[COUNT], rung;
    for (int i = 0; i < COUNT; i++) {
        int due = i * 7 % COUNT;
        assert_ok(timers_add(timers, &(TimerDesc){.delay = due}, &handles[due], &err));
    }
    for (int i = 0; i < COUNT; i += 3) timers_cancel(timers, handles[i]);
    timers_set_clocks(timers, COUNT, 0);
    timers_begin_ringing(timers);
    for (int i = 0; i < COUNT; i++)
        if (i % 3) assert_true(timers_take_due(timers, &rung) && handle_equal(rung, handles[i]));
    assert_false(timers_take_due(timers, &rung));
    region_destroy(region);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(released_handle_stays_dead_when_its_slot_is_reused),
        cmocka_unit_test(name_map_finds_every_name_after_growing),
        cmocka_unit_test(reader_returns_what_was_written_and_then_fails),
        cmocka_unit_test(record_gives_each_kind_its_own_entries_in_order),
        cmocka_unit_test(event_queue_keeps_its_own_copy_of_text),
        cmocka_unit_test(each_job_runs_once_unless_it_was_taken_back),
        cmocka_unit_test(timers_ring_by_time_whichever_are_cancelled),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
