#include "replay/recorder.h"

#include "core/os/file.h"
#include "core/text.h"

#include <errno.h>
#include <stdio.h>

enum { WRITE_AT = 1 << 16 }; // Bytes that may wait in memory.
enum { PAST_LIMIT = -1 };

struct Recorder {
    const char *path;
    FILE *file;
    int problem; // The errno of the first write that failed, or PAST_LIMIT.
    size_t written;
    Ledger *ledger;
    Buffer waiting, payload;
    uint64_t idle; // Empty ticks that are not yet an item.
    Sums sums;
};

static const char *name_of(const Recorder *recorder) {
    return recorder->path ? recorder->path : "the temporary recording";
}

static void write_out(Recorder *recorder) {
    Buffer *waiting = &recorder->waiting;
    if (!recorder->problem && waiting->failed) recorder->problem = ENOMEM;
    recorder->written += waiting->size;
    if (!recorder->problem && recorder->written > RECORDING_MAX_SIZE)
        recorder->problem = PAST_LIMIT;
    if (!recorder->problem && waiting->size > 0 &&
        (fwrite(waiting->data, waiting->size, 1, recorder->file) != 1 ||
         fflush(recorder->file) != 0))
        recorder->problem = errno;
    buffer_clear(waiting);
}

static void open_file(Recorder *recorder) {
    if (recorder->file) fclose(recorder->file);
    recorder->file = recorder->path ? fopen(recorder->path, "w+b") : tmpfile();
    recorder->problem = recorder->file ? 0 : errno;
    recorder->written = 0;
    buffer_clear(&recorder->waiting);
    recording_write_header(&recorder->waiting, false);
}

// Makes an item of the payload, and empties that.
static void add_payload(Recorder *recorder, ItemKind kind) {
    recorder->waiting.failed |= recorder->payload.failed;
    item_write(&recorder->waiting, kind, buffer_bytes(&recorder->payload));
    buffer_clear(&recorder->payload);
    if (recorder->waiting.size > WRITE_AT) write_out(recorder);
}

static void add_idle(Recorder *recorder) {
    if (recorder->idle == 0) return;
    buffer_varint(&recorder->payload, recorder->idle);
    add_payload(recorder, ITEM_IDLE);
    recorder->idle = 0;
}

static void add_step(Recorder *recorder, ItemKind kind, const Origin *origin,
                     const TickRecord *record) {
    add_idle(recorder);
    if (origin) origin_write(&recorder->payload, origin);
    buffer_append(&recorder->payload, record->bytes.data, record->bytes.size);
    add_payload(recorder, kind);
}

Recorder *recorder_create(const char *path, Ledger *ledger, const char *solver, Error *err) {
    Recorder *recorder = calloc(1, sizeof *recorder);
    if (!recorder) {
        error_out_of_memory(err);
        return NULL;
    }
    *recorder = (Recorder){.path = path, .ledger = ledger};
    open_file(recorder);
    // A game that nobody asked to record runs even where there is no room for the spool.
    if (recorder->problem && path) {
        error_set(err, "%s: %s", path, strerror(recorder->problem));
        recorder_destroy(recorder);
        return NULL;
    }
    buffer_sized(&recorder->payload, text_bytes(GHOST_VERSION));
    buffer_sized(&recorder->payload, text_bytes(solver));
    add_payload(recorder, ITEM_ABOUT);
    return recorder;
}

void recorder_destroy(Recorder *recorder) {
    if (!recorder) return;
    if (recorder->file) fclose(recorder->file);
    buffer_free(&recorder->waiting);
    buffer_free(&recorder->payload);
    free(recorder);
}

void recorder_start(Recorder *recorder, const Origin *origin, const TickRecord *record) {
    add_step(recorder, ITEM_START, origin, record);
    recorder->sums = (Sums){0};
}

void recorder_tick(Recorder *recorder, const TickRecord *record, const uint64_t *parts) {
    if (record->bytes.size == 0)
        recorder->idle++;
    else
        add_step(recorder, ITEM_TICK, NULL, record);
    sums_add_tick(&recorder->sums, parts);
}

void recorder_edit(Recorder *recorder, const TickRecord *record) {
    add_step(recorder, ITEM_EDIT, NULL, record);
}

void recorder_quit(Recorder *recorder, const TickRecord *record) {
    add_step(recorder, ITEM_QUIT, NULL, record);
    write_out(recorder);
}

bool recorder_block_is_full(const Recorder *recorder) { return recorder->sums.ticks >= SUMS_BLOCK; }

void recorder_end_block(Recorder *recorder, const uint64_t parts[PART_COUNT]) {
    add_idle(recorder);
    sums_write(&recorder->sums, parts, &recorder->payload);
    add_payload(recorder, ITEM_SUMS);
    ledger_write_news(recorder->ledger, &recorder->waiting);
    write_out(recorder);
}

bool recorder_read_back(Recorder *recorder, Recording *out, Error *err) {
    if (recorder->problem == PAST_LIMIT)
        return error_set(err, "%s ends early, at the limit of %zu MB", name_of(recorder),
                         RECORDING_MAX_SIZE >> 20);
    if (recorder->problem)
        return error_set(err, "%s: %s", name_of(recorder), strerror(recorder->problem));
    long size = ftell(recorder->file);
    Buffer file = {0};
    uint8_t *bytes = buffer_extend(&file, (size_t)MAX(size, 0));
    bool ok = bytes && fseek(recorder->file, 0, SEEK_SET) == 0 &&
              fread(bytes, 1, file.size, recorder->file) == file.size;
    ok = fseek(recorder->file, 0, SEEK_END) == 0 && ok;
    ok = ok ? recording_parse(out, name_of(recorder), buffer_bytes(&file), err)
            : error_set(err, "%s cannot be read back", name_of(recorder));
    buffer_free(&file);
    return ok;
}

bool recorder_save(Recorder *recorder, const char *path, Error *err) {
    Recording recording = {0};
    Buffer file = {0};
    bool ok = recorder_read_back(recorder, &recording, err) &&
              recording_pack(buffer_bytes(&recording.items), &file, err) &&
              os_write_file(path, buffer_bytes(&file), err);
    recording_free(&recording);
    buffer_free(&file);
    return ok;
}

void recorder_cut_back(Recorder *recorder, Bytes items, uint64_t idle, const Sums *sums) {
    open_file(recorder);
    buffer_append(&recorder->waiting, items.data, items.size);
    recorder->idle = idle;
    recorder->sums = *sums;
    ledger_repeat(recorder->ledger);
    write_out(recorder);
}
