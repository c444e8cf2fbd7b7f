#include "support/unit.h"

#include "core/rng.h"
#include "replay/recorder.h"
#include "replay/replayer.h"

enum { RUNS = 20, MOST_TICKS = 400 };

typedef struct {
    Origin origin;
    TickRecord ticks[MOST_TICKS];
    size_t count;
} Script;

// Some runs are nearly all idle, some nearly all busy, and a few records are large.
static void invent(Script *script, Rng *rng) {
    script->origin = (Origin){.seed = rng_next(rng),
                              .unix_time = (int64_t)(rng_next(rng) >> 24),
                              .headless = rng_next(rng) & 1,
                              .reload = rng_next(rng) & 1,
                              .arguments = {(const uint8_t *)"-x\0two", 7}};
    script->count = rng_up_to(rng, MOST_TICKS);
    double busy = pow(rng_unit(rng), 3);
    for (size_t tick = 0; tick < script->count; tick++) {
        if (rng_unit(rng) > busy) continue;
        for (uint64_t left = rng_up_to(rng, rng_up_to(rng, 50) ? 200 : 100000); left > 0; left--)
            buffer_u8(&script->ticks[tick].bytes, (uint8_t)rng_next(rng));
    }
}

static Recorder *record(const Script *script, ReadLog *read_log, const char *path) {
    Error err;
    const uint64_t parts[PART_COUNT] = {0};
    Recorder *recorder = recorder_create(path, read_log, "a solver", &err);
    assert_ok(recorder);
    recorder_start(recorder, &script->origin, &(TickRecord){0});
    for (size_t tick = 0; tick < script->count; tick++) {
        recorder_tick(recorder, &script->ticks[tick], parts);
        if (recorder_block_is_full(recorder)) recorder_end_block(recorder, parts);
    }
    recorder_end_block(recorder, parts);
    return recorder;
}

static void expect_origin(const Recording *recording, const Origin *expected) {
    Reader items = reader_of(buffer_bytes(&recording->items));
    Item item = {0};
    while (item.kind != ITEM_START) assert_true(item_next(&items, &item));
    Reader payload = reader_of(item.payload);
    Origin origin = origin_read(&payload);
    assert_int_equal(origin.seed, expected->seed);
    assert_int_equal(origin.unix_time, expected->unix_time);
    assert_true(origin.headless == expected->headless && origin.reload == expected->reload);
    assert_int_equal(origin.arguments.size, expected->arguments.size);
    assert_memory_equal(origin.arguments.data, expected->arguments.data, origin.arguments.size);
}

// How many ticks the file holds, each of which must be the script's. It frees the recording.
static size_t count_true_ticks(Recording *recording, const Script *script) {
    expect_origin(recording, &script->origin);
    Replayer replayer = replayer_of(recording);
    size_t count = 0;
    for (TickRecord tick; replayer_take_tick(&replayer, &tick); count++) {
        assert_true(count < script->count);
        const Buffer *expected = &script->ticks[count].bytes;
        TickRecord whole = {0};
        record_append(&whole, &tick);
        assert_int_equal(whole.bytes.size, expected->size);
        assert_memory_equal(whole.bytes.data, expected->data, expected->size);
        buffer_free(&whole.bytes);
    }
    recording_free(recording);
    return count;
}

static void check_file(const char *path, bool closed, const Script *script, Rng *rng) {
    Error err;
    Buffer file = {0};
    Recording recording;
    assert_ok(os_read_file(path, &file, &err));
    assert_ok(recording_parse(&recording, path, buffer_bytes(&file), &err));
    assert_int_equal(recording.cut, !closed);
    assert_int_equal(count_true_ticks(&recording, script), script->count);
    for (int cut = 0; cut < 10; cut++) {
        Bytes start = {file.data, rng_up_to(rng, file.size - 1)};
        if (!recording_parse(&recording, path, start, &err)) continue;
        assert_true(recording.cut);
        count_true_ticks(&recording, script);
    }
    buffer_free(&file);
}

static void random_runs_round_trip_and_a_cut_file_holds_their_first_ticks(void **state) {
    (void)state;
    const char *folder = unit_folder();
    const char *open = unit_path(folder, "open.rec"), *closed = unit_path(folder, "closed.rec");
    for (int run = 0; run < RUNS; run++) {
        Error err;
        Rng rng = rng_seeded((uint64_t)run, 0);
        Script script = {0};
        invent(&script, &rng);
        ReadLog *read_log = read_log_create(false);
        Recorder *recorder = record(&script, read_log, open);
        assert_ok(recorder_save(recorder, closed, &err));
        check_file(open, false, &script, &rng);
        check_file(closed, true, &script, &rng);
        recorder_destroy(recorder);
        read_log_destroy(read_log);
        for (size_t tick = 0; tick < script.count; tick++) buffer_free(&script.ticks[tick].bytes);
    }
}

static void a_repeated_read_is_stored_once_also_after_a_rewind(void **state) {
    (void)state;
    enum { SIZE = 10000, KINDS = 3, BEFORE = 100 };
    Error err;
    Script script = {.origin.arguments = {(const uint8_t *)"", 1}, .count = MOST_TICKS};
    for (size_t tick = 0; tick < script.count; tick++) {
        uint8_t save[SIZE];
        memset(save, (int)(tick % KINDS), sizeof save);
        record_add(&script.ticks[tick], RECORD_READ, (Bytes){save, sizeof save});
        record_add(&script.ticks[tick], RECORD_READ, (Bytes){save, 8});
    }
    ReadLog *read_log = read_log_create(false);
    Recorder *recorder = record(&script, read_log, NULL);
    Recording recording;
    assert_ok(recorder_read_back(recorder, &recording, &err));
    assert_true(recording.items.size < (KINDS + 2) * SIZE);

    Replayer replayer = replayer_of(&recording);
    for (int tick = 0; tick < BEFORE; tick++) replayer_take_tick(&replayer, &(TickRecord){0});
    RecordingPlace place = replayer_place(&replayer);
    recorder_cut_back(recorder, replayer.items, &place);
    assert_int_equal(count_true_ticks(&recording, &script), script.count);
    const uint64_t parts[PART_COUNT] = {0};
    for (size_t tick = BEFORE; tick < script.count; tick++) {
        recorder_tick(recorder, &script.ticks[tick], parts);
        if (recorder_block_is_full(recorder)) recorder_end_block(recorder, parts);
    }
    recorder_end_block(recorder, parts);
    assert_ok(recorder_read_back(recorder, &recording, &err));
    assert_true(recording.items.size < (2 * KINDS + 2) * SIZE);
    assert_int_equal(count_true_ticks(&recording, &script), script.count);
    recorder_destroy(recorder);
    read_log_destroy(read_log);
    for (size_t tick = 0; tick < script.count; tick++) buffer_free(&script.ticks[tick].bytes);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_repeated_read_is_stored_once_also_after_a_rewind),
        cmocka_unit_test(random_runs_round_trip_and_a_cut_file_holds_their_first_ticks)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
