#include "replay/recorder.h"

#include "core/checksum.h"
#include "core/name_map.h"
#include "core/text.h"
#include "platform/file.h"

#include <errno.h>
#include <stdio.h>

enum { WRITE_AT = 1 << 16 }; // Bytes that may wait in memory.
enum { PAST_LIMIT = -1 };

enum { SMALLEST_SHARED = 16, SHARED_SLOTS = 4096 };

// Where the bytes of an earlier read lie among the items.
typedef struct {
    uint64_t hash;
    uint32_t offset, size; // A size of 0 marks a free slot.
} SharedRead;

struct Recorder {
    const char *path;
    FILE *file;
    int problem; // The errno of the first write that failed, or PAST_LIMIT.
    size_t written;
    ReadLog *read_log;
    Buffer waiting, payload;
    uint64_t idle; // Empty ticks that are not yet an item.
    Sums sums;
    SharedRead shared[SHARED_SLOTS]; // A hash table. It starts afresh when it is half full.
    size_t shared_count;
    NameMap shown; // The hash of the latest answer to each of `draw`'s questions.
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

static void forget_shared_reads(Recorder *recorder) {
    memset(recorder->shared, 0, sizeof recorder->shared);
    recorder->shared_count = 0;
}

static void open_file(Recorder *recorder) {
    forget_shared_reads(recorder);
    name_map_free(&recorder->shown);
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

// Writes the bytes as an item, unless an earlier one holds them.
static SharedRead share(Recorder *recorder, Bytes read) {
    if (recorder->shared_count == SHARED_SLOTS / 2) forget_shared_reads(recorder);
    uint64_t hash = checksum_add(0, read.data, read.size);
    size_t slot = hash % SHARED_SLOTS;
    for (SharedRead *known; (known = &recorder->shared[slot])->size > 0;) {
        if (known->hash == hash && known->size == read.size) return *known;
        slot = (slot + 1) % SHARED_SLOTS;
    }
    item_write(&recorder->waiting, ITEM_SHARED, read);
    size_t end = recorder->written + recorder->waiting.size - RECORDING_HEADER_SIZE;
    recorder->shared_count++;
    recorder->shared[slot] = (SharedRead){hash, (uint32_t)(end - read.size), (uint32_t)read.size};
    return recorder->shared[slot];
}

// Appends the record to the payload, with each read that is not tiny as a shared one.
static void add_entries(Recorder *recorder, const TickRecord *record) {
    Buffer *out = &recorder->payload;
    for (Reader entries = record_reader(record); reader_left(&entries) > 0 && !entries.failed;) {
        size_t start = entries.at;
        uint8_t kind = reader_u8(&entries);
        Bytes read = reader_sized(&entries);
        if ((kind == RECORD_READ || kind == RECORD_ANSWER) && read.size >= SMALLEST_SHARED) {
            SharedRead shared = share(recorder, read);
            buffer_u8(out, kind == RECORD_READ ? RECORD_SHARED_READ : RECORD_SHARED_ANSWER);
            buffer_varint(out, sizeof shared.offset + sizeof shared.size);
            buffer_u32(out, shared.offset);
            buffer_u32(out, shared.size);
        } else {
            size_t end = entries.failed ? record->bytes.size : entries.at;
            buffer_append(out, record->bytes.data + start, end - start);
        }
    }
}

static void add_step(Recorder *recorder, ItemKind kind, const Origin *origin,
                     const TickRecord *record) {
    add_idle(recorder);
    if (origin) origin_write(&recorder->payload, origin);
    add_entries(recorder, record);
    add_payload(recorder, kind);
}

Recorder *recorder_create(const char *path, ReadLog *read_log, const char *solver, Error *err) {
    Recorder *recorder = calloc(1, sizeof *recorder);
    if (!recorder) return NULL_OUT_OF_MEMORY(err);
    *recorder = (Recorder){.path = path, .read_log = read_log};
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
    name_map_free(&recorder->shown);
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

void recorder_survey(Recorder *recorder, Bytes survey) {
    add_idle(recorder);
    item_write(&recorder->waiting, ITEM_SURVEY, survey);
    write_out(recorder);
}

void recorder_draw(Recorder *recorder, Bytes answers) {
    for (Reader reader = reader_of(answers); reader_left(&reader) > 0 && !reader.failed;) {
        size_t start = reader.at;
        buffer_assign(&recorder->payload, reader_sized(&reader));
        Bytes answer = reader_sized(&reader);
        const char *question = buffer_text(&recorder->payload);
        uint32_t hash = (uint32_t)checksum_add(0, answer.data, answer.size), known;
        bool is_news = (!name_map_get(&recorder->shown, question, &known) || known != hash) &&
                       name_map_put(&recorder->shown, question, hash);
        buffer_clear(&recorder->payload);
        if (!is_news) continue;
        add_idle(recorder);
        buffer_append(&recorder->payload, answers.data + start, reader.at - start);
        add_payload(recorder, ITEM_SHOWN);
    }
}

bool recorder_block_is_full(const Recorder *recorder) { return recorder->sums.ticks >= SUMS_BLOCK; }

void recorder_end_block(Recorder *recorder, const uint64_t parts[PART_COUNT]) {
    add_idle(recorder);
    sums_write(&recorder->sums, parts, &recorder->payload);
    add_payload(recorder, ITEM_SUMS);
    read_log_write_news(recorder->read_log, &recorder->waiting);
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

RecordingPlace recorder_place(const Recorder *recorder) {
    return (RecordingPlace){recorder->written + recorder->waiting.size - RECORDING_HEADER_SIZE,
                            recorder->idle, recorder->sums};
}

void recorder_cut_back(Recorder *recorder, Bytes items, const RecordingPlace *place) {
    open_file(recorder);
    buffer_append(&recorder->waiting, items.data, place->offset);
    recorder->idle = place->idle;
    recorder->sums = place->sums;
    read_log_repeat(recorder->read_log);
    write_out(recorder);
}
