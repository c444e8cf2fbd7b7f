#include "devtools/keyframes.h"

#include "core/shared.h"
#include "platform/clock.h"
#include "platform/memory_limit.h"

#include <math.h>
#include <string.h>
#include <zstd.h>

#define SECONDS_PER_BYTE 2e-10 // To save a snapshot, on an ordinary machine.
enum { MOST_KEYFRAMES = 512, PACKING_LEVEL = -3 };
// Compressing costs ten times as much as copying. So the latest few stay as they are, if one takes
// at most a part of the budget, and only those that are to last are ever compressed.
enum { MOST_PLAIN = 3, SMALL_PART = 16 };

typedef struct {
    int64_t tick;
    RecordingPlace place;
    SimulationSnapshot snapshot; // Without its bytes, once they are packed.
    uint64_t serial;
    bool lasts;
    void *packed;
    size_t packed_size, size;
    size_t pinned; // Bytes that it pins and the next keyframe does not.
} Keyframe;

struct Keyframes {
    Job job; // Compresses `packing`, or if that is NULL, makes `spare` ready.
    bool busy;
    Keyframe *packing;
    size_t spare_size; // To make ready.
    double packed_in;  // Seconds.
    ZSTD_CCtx *packer;
    ZSTD_DCtx *unpacker;
    Buffer spare; // Reused, as fresh memory is slow to touch.
    uint64_t serial;

    Simulation *sim;
    size_t budget;
    bool refused;          // The simulation cannot be saved.
    ARRAY(Keyframe *) all; // By tick.
    KeyframeFigures figures;
};

static void pack(Keyframes *keyframes, Keyframe *frame) {
    size_t room = ZSTD_compressBound(frame->size);
    void *packed = malloc(room);
    size_t size = packed ? ZSTD_compressCCtx(keyframes->packer, packed, room,
                                             frame->snapshot.bytes.data, frame->size, PACKING_LEVEL)
                         : 0;
    frame->packed = size > 0 && !ZSTD_isError(size) ? malloc(size) : NULL;
    if (frame->packed) memcpy(frame->packed, packed, size);
    frame->packed_size = size;
    free(packed);
}

static void work(Job *job) {
    Keyframes *keyframes = (Keyframes *)job;
    double began = os_thread_cpu_seconds();
    if (keyframes->packing)
        pack(keyframes, keyframes->packing);
    else if (buffer_extend(&keyframes->spare, keyframes->spare_size))
        memset(keyframes->spare.data, 1, keyframes->spare_size);
    keyframes->packed_in = os_thread_cpu_seconds() - began;
}

Keyframes *keyframes_create(Simulation *sim, size_t budget) {
    Keyframes *keyframes = malloc(sizeof *keyframes);
    if (!keyframes) return NULL;
    *keyframes = (Keyframes){.job.run = work,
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
    buffer_free(&keyframes->spare);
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

// With room for the compressor's output.
static size_t bytes_held(const Keyframes *keyframes) {
    size_t bytes = keyframes->spare.size + region_used(keyframes->sim->region);
    ARRAY_EACH (Keyframe *, frame, &keyframes->all)
        bytes += sizeof **frame + (*frame)->packed_size + (*frame)->snapshot.bytes.size +
                 (*frame)->pinned + (*frame)->snapshot.pins.capacity * sizeof(Shared *);
    return bytes;
}

static void release_plain(Keyframes *keyframes, Keyframe *frame) {
    if (!frame->snapshot.bytes.data) return;
    buffer_free(&keyframes->spare);
    keyframes->spare = frame->snapshot.bytes;
    frame->snapshot.bytes = (Buffer){0};
}

static void destroy(Keyframes *keyframes, Keyframe *frame) {
    release_plain(keyframes, frame);
    region_copy_free(&frame->snapshot);
    free(frame->packed);
    free(frame);
}

static void drop(Keyframes *keyframes, size_t index) {
    Keyframe **at = &keyframes->all.items[index];
    destroy(keyframes, *at);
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

// Waits for the job, and keeps to the budget.
static void collect(Keyframes *keyframes) {
    if (!keyframes->busy) return;
    workers_wait(keyframes->sim->host->workers, &keyframes->job);
    keyframes->busy = false;
    keyframes->figures.packing_seconds += keyframes->packed_in;
    Keyframe *frame = keyframes->packing;
    if (frame) frame->lasts = frame->packed != NULL;
    if (frame && frame->packed) release_plain(keyframes, frame);
    thin_out(keyframes);
}

static size_t most_plain(const Keyframes *keyframes) {
    return region_used(keyframes->sim->region) <= keyframes->budget / SMALL_PART ? MOST_PLAIN : 1;
}

// The place of the first kept of the uncompressed ones, if there is no room for another. Else -1.
static ptrdiff_t find_surplus(const Keyframes *keyframes) {
    Keyframe *const *all = keyframes->all.items;
    ptrdiff_t first = -1;
    size_t plain = 0;
    for (size_t i = 0; i < keyframes->all.count; i++) {
        if (all[i]->packed) continue;
        if (plain++ == 0 || all[i]->serial < all[first]->serial) first = (ptrdiff_t)i;
    }
    return plain >= most_plain(keyframes) ? first : -1;
}

double keyframes_cost(const Keyframes *keyframes) {
    const Simulation *sim = keyframes->sim;
    size_t size = region_used(sim->region);
    // A trusted game's real files and C modules hold state that no snapshot sees.
    bool can = !keyframes->refused && !sim->host->desc.trust && sim->started && !sim->halted &&
               size < keyframes->budget / 3;
    return can ? (double)size * SECONDS_PER_BYTE : INFINITY;
}

static bool save(Keyframes *keyframes, const RecordingPlace *place, bool lasts) {
    Simulation *sim = keyframes->sim;
    Keyframe *frame =
        ARRAY_RESERVE(&keyframes->all, keyframes->all.count + 1) ? malloc(sizeof *frame) : NULL;
    if (!frame) return false;
    *frame = (Keyframe){sim->tick, *place, {.bytes = keyframes->spare}, ++keyframes->serial, lasts};
    keyframes->spare = (Buffer){0};
    Error err;
    if (!simulation_save(sim, &frame->snapshot, &err)) {
        destroy(keyframes, frame);
        LOG(sim->host->log, LOG_INFO, "replay", "no more keyframes are kept: %s", err.message);
        keyframes->refused = true;
        return false;
    }
    frame->size = frame->snapshot.bytes.size;
    size_t index = count_up_to(keyframes, frame->tick);
    Keyframe **at = &keyframes->all.items[index];
    memmove((void *)(at + 1), (void *)at, (keyframes->all.count++ - index) * sizeof(Keyframe *));
    *at = frame;
    weigh_pins(keyframes, index);
    if (index > 0) weigh_pins(keyframes, index - 1);
    return true;
}

// Has the next keyframe's memory made ready: by compressing an older one, or else afresh.
static void make_room(Keyframes *keyframes) {
    ptrdiff_t surplus = find_surplus(keyframes);
    if (surplus >= 0 ? !keyframes->all.items[surplus]->lasts : keyframes->spare.data != NULL) {
        thin_out(keyframes);
        return;
    }
    keyframes->packing = surplus >= 0 ? keyframes->all.items[surplus] : NULL;
    keyframes->spare_size = region_used(keyframes->sim->region) / 4 * 5;
    memory_limit_exempt(bytes_held(keyframes) + keyframes->spare_size);
    keyframes->busy = true;
    workers_submit(keyframes->sim->host->workers, &keyframes->job);
}

static bool keep(Keyframes *keyframes, const RecordingPlace *place, bool lasts) {
    if (isinf(keyframes_cost(keyframes)) || (keyframes->busy && !workers_done(&keyframes->job)))
        return false;
    double began = os_thread_cpu_seconds();
    collect(keyframes);
    ptrdiff_t surplus;
    while ((surplus = find_surplus(keyframes)) >= 0 && !keyframes->all.items[surplus]->lasts)
        drop(keyframes, (size_t)surplus);
    bool saved = save(keyframes, place, lasts || most_plain(keyframes) == 1);
    make_room(keyframes);
    double seconds = os_thread_cpu_seconds() - began;
    keyframes->figures.keeping_seconds += seconds;
    if (keyframes->sim->tick > 0) // The start is no frame.
        keyframes->figures.longest_seconds = MAX(keyframes->figures.longest_seconds, seconds);
    return saved;
}

bool keyframes_keep(Keyframes *keyframes, const RecordingPlace *place) {
    // A rewind may be about to need those that this would displace.
    ARRAY_EACH (Keyframe *, frame, &keyframes->all) (*frame)->lasts = true;
    return keep(keyframes, place, true);
}

bool keyframes_keep_in_passing(Keyframes *keyframes, const RecordingPlace *place) {
    return keep(keyframes, place, keyframes->serial % MOST_PLAIN == 0);
}

// Using

int64_t keyframes_nearest(Keyframes *keyframes, int64_t tick) {
    collect(keyframes);
    size_t count = count_up_to(keyframes, tick);
    return count > 0 ? keyframes->all.items[count - 1]->tick : -1;
}

bool keyframes_restore(Keyframes *keyframes, int64_t tick, RecordingPlace *place, Error *err) {
    const Keyframe *frame = keyframes->all.items[count_up_to(keyframes, tick) - 1];
    SimulationSnapshot snapshot = frame->snapshot;
    if (frame->packed) {
        buffer_clear(&keyframes->spare);
        uint8_t *plain = buffer_extend(&keyframes->spare, frame->size);
        if (!plain || ZSTD_decompressDCtx(keyframes->unpacker, plain, frame->size, frame->packed,
                                          frame->packed_size) != frame->size)
            return error_out_of_memory(err);
        snapshot.bytes = keyframes->spare;
    }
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
