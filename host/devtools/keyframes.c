#include "devtools/keyframes.h"

#include "core/shared.h"
#include "platform/clock.h"
#include "platform/memory_limit.h"

#include <math.h>
#include <string.h>
#include <zstd.h>

#define SECONDS_PER_BYTE 2e-10 // To save a snapshot, on an ordinary machine.
enum { MOST_KEYFRAMES = 512, PACKING_LEVEL = 1 };

typedef struct {
    int64_t tick;
    RecordingPlace place;
    SimulationSnapshot snapshot; // Without its bytes.
    void *packed;
    size_t packed_size, size;
    size_t pinned; // Bytes that it pins and the next keyframe does not.
} Keyframe;

struct Keyframes {
    Job job; // Compresses `plain` into `newest`.
    bool packing;
    Keyframe newest;
    double packed_in; // Seconds.
    ZSTD_CCtx *packer;
    ZSTD_DCtx *unpacker;
    Buffer plain; // Reused, as fresh memory is slow to touch.

    Simulation *sim;
    size_t budget;
    bool refused;          // The simulation cannot be saved.
    ARRAY(Keyframe *) all; // By tick.
    KeyframeFigures figures;
};

static void pack(Job *job) {
    Keyframes *keyframes = (Keyframes *)job;
    Keyframe *frame = &keyframes->newest;
    double began = os_thread_cpu_seconds();
    size_t room = ZSTD_compressBound(frame->size);
    void *packed = malloc(room);
    size_t size = packed ? ZSTD_compressCCtx(keyframes->packer, packed, room, keyframes->plain.data,
                                             frame->size, PACKING_LEVEL)
                         : 0;
    frame->packed = size > 0 && !ZSTD_isError(size) ? malloc(size) : NULL;
    if (frame->packed) memcpy(frame->packed, packed, size);
    frame->packed_size = size;
    free(packed);
    keyframes->packed_in = os_thread_cpu_seconds() - began;
}

Keyframes *keyframes_create(Simulation *sim, size_t budget) {
    Keyframes *keyframes = malloc(sizeof *keyframes);
    if (!keyframes) return NULL;
    *keyframes = (Keyframes){.job.run = pack,
                             .packer = ZSTD_createCCtx(),
                             .unpacker = ZSTD_createDCtx(),
                             .sim = sim,
                             .budget = budget};
    if (keyframes->packer && keyframes->unpacker) return keyframes;
    keyframes_destroy(keyframes);
    return NULL;
}

void keyframes_destroy(Keyframes *keyframes) {
    if (!keyframes) return;
    keyframes_drop_after(keyframes, NULL);
    memory_limit_exempt(0);
    ARRAY_FREE(&keyframes->all);
    buffer_free(&keyframes->plain);
    ZSTD_freeCCtx(keyframes->packer);
    ZSTD_freeDCtx(keyframes->unpacker);
    free(keyframes);
}

// The budget

static void mark_pins(const Keyframe *frame, bool marked) {
    ARRAY_EACH (Shared *, pin, &frame->snapshot.pins) (*pin)->marked = marked;
}

// What the last keyframe pins is taken to be the running game's.
static void weigh_pins(Keyframes *keyframes, size_t index) {
    if (index >= keyframes->all.count) return;
    Keyframe *frame = keyframes->all.items[index];
    frame->pinned = 0;
    if (index + 1 == keyframes->all.count) return;
    mark_pins(frame, true);
    mark_pins(keyframes->all.items[index + 1], false);
    ARRAY_EACH (Shared *, pin, &frame->snapshot.pins) {
        if ((*pin)->marked) frame->pinned += (*pin)->bytes;
        (*pin)->marked = false;
    }
}

// With the uncompressed copy, and as much again for the compressor's output.
static size_t bytes_held(const Keyframes *keyframes) {
    size_t bytes = 2 * keyframes->plain.size;
    ARRAY_EACH (Keyframe *, frame, &keyframes->all)
        bytes += sizeof **frame + (*frame)->packed_size + (*frame)->pinned +
                 (*frame)->snapshot.pins.capacity * sizeof(Shared *);
    return bytes;
}

static void empty(Keyframe *frame) {
    region_copy_free(&frame->snapshot);
    free(frame->packed);
}

static void drop(Keyframes *keyframes, size_t index) {
    Keyframe **at = &keyframes->all.items[index];
    empty(*at);
    free(*at);
    memmove((void *)at, (void *)(at + 1), (--keyframes->all.count - index) * sizeof(Keyframe *));
    if (index > 0) weigh_pins(keyframes, index - 1);
}

// The one whose loss leaves the smallest gap for its distance from the tick shown, or from the end.
// The first goes last, as a rewind to before it starts the game afresh and loses all.
static size_t least_needed(const Keyframes *keyframes) {
    Keyframe *const *all = keyframes->all.items;
    size_t last = keyframes->all.count - 1, least = last;
    double least_need = INFINITY;
    for (size_t i = 1; i < last; i++) {
        int64_t distance =
            MIN(llabs(all[i]->tick - keyframes->sim->tick), all[last]->tick - all[i]->tick);
        double need = (double)(all[i + 1]->tick - all[i - 1]->tick) / (double)(distance + 1);
        if (need >= least_need) continue;
        least_need = need;
        least = i;
    }
    return least;
}

static void thin_out(Keyframes *keyframes) {
    while (keyframes->all.count > MOST_KEYFRAMES ||
           (keyframes->all.count > 0 && bytes_held(keyframes) > keyframes->budget))
        drop(keyframes, least_needed(keyframes));
    memory_limit_exempt(bytes_held(keyframes));
}

// Keeping

static size_t count_up_to(const Keyframes *keyframes, int64_t tick) {
    size_t count = keyframes->all.count;
    while (count > 0 && keyframes->all.items[count - 1]->tick > tick) count--;
    return count;
}

// Waits for the newest keyframe, and puts it among the rest.
static void collect(Keyframes *keyframes) {
    if (!keyframes->packing) return;
    workers_wait(keyframes->sim->host->workers, &keyframes->job);
    keyframes->packing = false;
    keyframes->figures.packing_seconds += keyframes->packed_in;
    bool has_room =
        keyframes->newest.packed && ARRAY_RESERVE(&keyframes->all, keyframes->all.count + 1);
    Keyframe *frame = has_room ? malloc(sizeof *frame) : NULL;
    if (!frame) {
        empty(&keyframes->newest);
        return;
    }
    *frame = keyframes->newest;
    size_t index = count_up_to(keyframes, frame->tick);
    Keyframe **at = &keyframes->all.items[index];
    memmove((void *)(at + 1), (void *)at, (keyframes->all.count++ - index) * sizeof(Keyframe *));
    *at = frame;
    weigh_pins(keyframes, index);
    if (index > 0) weigh_pins(keyframes, index - 1);
    thin_out(keyframes);
}

double keyframes_cost(const Keyframes *keyframes) {
    const Simulation *sim = keyframes->sim;
    size_t size = region_used(sim->region);
    // A trusted game's real files and C modules hold state that no snapshot sees.
    bool can = !keyframes->refused && !sim->host->desc.trust && sim->started && !sim->halted &&
               size < keyframes->budget / 3;
    return can ? (double)size * SECONDS_PER_BYTE : INFINITY;
}

static bool save(Keyframes *keyframes, const RecordingPlace *place) {
    Simulation *sim = keyframes->sim;
    Keyframe *frame = &keyframes->newest;
    *frame = (Keyframe){sim->tick, *place, {.bytes = keyframes->plain}};
    Error err;
    bool saved = simulation_save(sim, &frame->snapshot, &err);
    keyframes->plain = frame->snapshot.bytes;
    frame->snapshot.bytes = (Buffer){0};
    frame->size = keyframes->plain.size;
    if (saved) return true;
    empty(frame);
    LOG(sim->host->log, LOG_INFO, "replay", "no more keyframes are kept: %s", err.message);
    keyframes->refused = true;
    return false;
}

bool keyframes_keep(Keyframes *keyframes, const RecordingPlace *place) {
    if (isinf(keyframes_cost(keyframes)) || (keyframes->packing && !workers_done(&keyframes->job)))
        return false;
    double began = os_thread_cpu_seconds();
    collect(keyframes);
    keyframes->packing = save(keyframes, place);
    if (keyframes->packing) workers_submit(keyframes->sim->host->workers, &keyframes->job);
    double seconds = os_thread_cpu_seconds() - began;
    keyframes->figures.keeping_seconds += seconds;
    if (keyframes->sim->tick > 0) // The start is no frame.
        keyframes->figures.longest_seconds = MAX(keyframes->figures.longest_seconds, seconds);
    return keyframes->packing;
}

// Using

int64_t keyframes_nearest(Keyframes *keyframes, int64_t tick) {
    collect(keyframes);
    size_t count = count_up_to(keyframes, tick);
    return count > 0 ? keyframes->all.items[count - 1]->tick : -1;
}

bool keyframes_restore(Keyframes *keyframes, int64_t tick, RecordingPlace *place, Error *err) {
    const Keyframe *frame = keyframes->all.items[count_up_to(keyframes, tick) - 1];
    buffer_clear(&keyframes->plain);
    uint8_t *plain = buffer_extend(&keyframes->plain, frame->size);
    if (!plain || ZSTD_decompressDCtx(keyframes->unpacker, plain, frame->size, frame->packed,
                                      frame->packed_size) != frame->size)
        return error_out_of_memory(err);
    SimulationSnapshot snapshot = frame->snapshot;
    snapshot.bytes = keyframes->plain;
    *place = frame->place;
    return simulation_restore(keyframes->sim, &snapshot, err);
}

static bool lies_after(const RecordingPlace *a, const RecordingPlace *b) {
    return a->offset != b->offset ? a->offset > b->offset : a->idle > b->idle;
}

void keyframes_drop_after(Keyframes *keyframes, const RecordingPlace *place) {
    collect(keyframes);
    for (size_t i = keyframes->all.count; i-- > 0;)
        if (!place || lies_after(&keyframes->all.items[i]->place, place)) drop(keyframes, i);
    thin_out(keyframes);
}

KeyframeFigures keyframes_figures(Keyframes *keyframes) {
    collect(keyframes);
    keyframes->figures.count = keyframes->all.count;
    keyframes->figures.bytes = bytes_held(keyframes);
    return keyframes->figures;
}
