// Batches of assets, decoded on the workers and installed on the main thread.
//
// A batch lies outside the simulation, and only saves it time. After a restore it may have handed
// over its data already; the end of the load then decodes whatever is missing.
#include "assets/internal.h"

#include "platform/clock.h"

#define INSTALL_SECONDS 0.001
#define POLL_SECONDS 0.0002

enum { IN_STEP_TICKS = 20 };

typedef struct {
    Job job; // First, so that the job leads back here.
    const Paks *paks;
    AssetRequest request;
    uint32_t slot;
    Decoded decoded;
    bool listed;    // The caller named it. The rest are what those refer to.
    bool existed;   // A mount had its file when it was listed.
    bool submitted; // To the workers.
    bool requeued;  // It waits behind what it refers to.
} BatchItem;

struct Batch {
    Shared shared;
    Workers *workers;
    Arena storage;
    NameMap by_key;
    ARRAY(BatchItem *) items; // In the order in which they are taken in. Some stand twice.
    uint32_t listed;          // The listed items come first.
    size_t next;              // Those before it have been taken in.
    uint32_t taken;           // Listed items among those.
};

static void drop_data(Batch *batch) {
    ARRAY_EACH (BatchItem *, item, &batch->items) {
        if ((*item)->submitted) workers_cancel(batch->workers, &(*item)->job);
        (*item)->submitted = false;
        decoded_free(&(*item)->decoded);
    }
}

static void free_batch(Shared *shared) {
    Batch *batch = (Batch *)shared;
    drop_data(batch);
    ARRAY_FREE(&batch->items);
    name_map_free(&batch->by_key);
    arena_free(&batch->storage);
    free(batch);
}

Batch *batch_create(const Assets *assets, Error *err) {
    Batch *batch = calloc(1, sizeof *batch);
    if (!batch) return NULL_OUT_OF_MEMORY(err);
    shared_start(&batch->shared, free_batch);
    batch->workers = assets->store->workers;
    return batch;
}

static void drop_claims(Assets *assets, const Batch *batch) {
    for (uint32_t i = 0; i < batch->listed; i++)
        assets->slots.items[batch->items.items[i]->slot].claims--;
    assets->needs_settle |= batch->listed > 0;
}

void batch_destroy(Assets *assets, Batch *batch) {
    if (!batch) return;
    drop_claims(assets, batch);
    shared_drop(&batch->shared);
}

static void decode_item(Job *job) {
    BatchItem *item = (BatchItem *)job;
    Error ignored; // The end of the batch tries again, and reports it.
    asset_decode(item->paks, &item->request, &item->decoded, &ignored);
}

static bool exists(const Paks *paks, const AssetRequest *request) {
    return paks_has(paks, request->path) || paks_has_folder(paks, request->path);
}

static bool add_item(Assets *assets, Batch *batch, const AssetRequest *request, bool listed,
                     Error *err) {
    uint32_t slot, unused;
    char key[ASSET_KEY_MAX];
    if (!slot_find_or_add(assets, request, &slot, err)) return false;
    asset_key(request, key);
    if (name_map_get(&batch->by_key, key, &unused)) return true;
    BatchItem *item = arena_alloc(&batch->storage, 1, sizeof *item);
    if (!item || !name_map_put(&batch->by_key, key, 0) || !ARRAY_PUSH(&batch->items, item))
        return error_out_of_memory(err);
    *item = (BatchItem){.job.run = decode_item,
                        .paks = assets->paks,
                        .request = assets->slots.items[slot].request,
                        .slot = slot,
                        .listed = listed,
                        .existed = listed && exists(assets->paks, request)};
    // The rest are added at the workers' pace, which must not decide what assets_settle does.
    assets->slots.items[slot].claims += listed;
    batch->listed += listed;
    return true;
}

bool batch_add(Assets *assets, Batch *batch, const AssetRequest *request, Error *err) {
    return add_item(assets, batch, request, true, err);
}

static void submit_from(Assets *assets, Batch *batch, size_t first) {
    for (size_t i = first; i < batch->items.count; i++) {
        BatchItem *item = batch->items.items[i];
        if (item->submitted || slot_is_loaded(assets, item->slot)) continue;
        item->submitted = true;
        workers_submit(batch->workers, &item->job);
    }
}

// Installs what the item's job made, unless the asset was loaded or its files moved meanwhile.
static void install_item(Assets *assets, BatchItem *item) {
    uint32_t slot;
    if (item->decoded.hold && !slot_is_loaded(assets, item->slot) &&
        !asset_inputs_moved(&item->decoded.inputs, assets->paks))
        assets_install(assets, &item->request, &item->decoded, &slot, &(Error){0});
    decoded_free(&item->decoded);
}

// Counts the item's references that are not loaded, and sends them to the workers.
static size_t submit_references(Assets *assets, Batch *batch, const BatchItem *item) {
    size_t waiting = 0, first = batch->items.count;
    if (!item->decoded.hold) return 0;
    ARRAY_EACH (const AssetLink, link, &item->decoded.hold->links) {
        uint32_t slot;
        if (link->part) continue;
        bool known = slot_find(assets, &link->request, &slot);
        if (known && slot_is_loaded(assets, slot)) continue;
        waiting++;
        add_item(assets, batch, &link->request, false, &(Error){0});
    }
    submit_from(assets, batch, first);
    return waiting;
}

// An asset that the simulation holds, or one that needs such an asset, keeps its data in the item
// until the batch ends: the tick on which it comes back must not depend on a worker's pace.
static void take_next(Assets *assets, Batch *batch) {
    BatchItem *item = batch->items.items[batch->next++];
    bool waiting = submit_references(assets, batch, item) > 0;
    if (waiting && !item->requeued && ARRAY_PUSH(&batch->items, item)) {
        item->requeued = true;
        return;
    }
    uint32_t slot;
    bool in_use = slot_find(assets, &item->request, &slot) &&
                  (assets->slots.items[slot].version > 0 || assets->slots.items[slot].listed);
    if (!waiting && !in_use) install_item(assets, item);
    batch->taken += item->listed;
}

// Waits for all that is left. Loads whatever it can, and reports the first failure.
static bool finish(Assets *assets, Batch *batch, Error *err) {
    while (batch->next < batch->items.count) {
        BatchItem *item = batch->items.items[batch->next];
        if (item->submitted) workers_wait(batch->workers, &item->job);
        take_next(assets, batch);
    }
    // Those that refer to nothing come first, so that the rest find them loaded.
    ARRAY_EACH (BatchItem *, item, &batch->items)
        if (!(*item)->requeued) install_item(assets, *item);
    bool ok = true;
    for (uint32_t i = 0; i < batch->listed; i++) {
        BatchItem *item = batch->items.items[i];
        Error later, *problem = ok ? err : &later;
        uint32_t slot;
        // The game has unmounted it meanwhile, and so no longer wants it.
        if (item->existed && !exists(assets->paks, &item->request)) continue;
        install_item(assets, item);
        if (!assets_fetch(assets, &item->request, &slot, problem) ||
            !names_publish(assets, slot, problem))
            ok = false;
    }
    drop_data(batch);
    return ok;
}

// NULL unless a load is under way in that slot.
static BackgroundLoad *running_load(const Assets *assets, size_t slot) {
    bool running = pool_slot_live(&assets->load_pool, slot) && assets->loads.items[slot].batch;
    return running ? &assets->loads.items[slot] : NULL;
}

static bool make_room(Assets *assets, Error *err) {
    if (assets->load_pool.live < ASSETS_MAX_LOADS) return true;
    BackgroundLoad *oldest = NULL;
    for (size_t slot = 0; slot < assets->load_pool.slots.count; slot++) {
        BackgroundLoad *load = &assets->loads.items[slot];
        if (load->progress.done && (!oldest || load->serial < oldest->serial)) oldest = load;
    }
    if (!oldest)
        return error_set(err, "more loads are under way than the limit of %d", ASSETS_MAX_LOADS);
    buffer_free(&oldest->error);
    *oldest = (BackgroundLoad){0};
    size_t slot = (size_t)(oldest - assets->loads.items);
    pool_release(&assets->load_pool, pool_handle(&assets->load_pool, slot));
    return true;
}

static bool start_in_background(Assets *assets, Batch *batch, Handle *out, Error *err) {
    Handle pin = {0};
    if (!make_room(assets, err)) return false;
    if (!ARRAY_RESERVE(&assets->loads, assets->load_pool.slots.count + 1) ||
        !region_pin(assets->region, &batch->shared, &pin) || !pool_claim(&assets->load_pool, out)) {
        region_unpin(assets->region, pin);
        return error_out_of_memory(err);
    }
    assets->loads.items[out->slot] =
        (BackgroundLoad){batch, pin, assets->loads_begun++, {.total = batch->listed}};
    submit_from(assets, batch, 0);
    return true;
}

bool batch_run(Assets *assets, Batch *batch, Handle *background, Error *err) {
    if (!background && batch->items.count > 1) submit_from(assets, batch, 0);
    bool ok = background ? start_in_background(assets, batch, background, err)
                         : finish(assets, batch, err);
    if (!ok || !background) drop_claims(assets, batch);
    shared_drop(&batch->shared);
    return ok;
}

static bool add_mount(Assets *assets, Batch *batch, Handle mount, Error *err) {
    OsListing listing = {0};
    bool ok = paks_list_mount(assets->paks, mount, &listing, err);
    ARRAY_EACH (const char *, name, &listing.names) {
        const AssetKind *kind = asset_kind_of_file(*name);
        if (ok && kind)
            ok = batch_add(assets, batch, &(AssetRequest){kind, *name, kind->default_variant}, err);
    }
    os_listing_free(&listing);
    return ok;
}

bool assets_load_mounts(Assets *assets, const Handle *mounts, size_t count, Handle *background,
                        Error *err) {
    Batch *batch = batch_create(assets, err);
    bool ok = batch != NULL;
    for (size_t i = 0; ok && i < count; i++) ok = add_mount(assets, batch, mounts[i], err);
    if (ok) return batch_run(assets, batch, background, err);
    batch_destroy(assets, batch);
    return false;
}

// The simulation's view

const LoadProgress *assets_progress(const Assets *assets, Handle load) {
    return pool_alive(&assets->load_pool, load) ? &assets->loads.items[load.slot].progress : NULL;
}

bool assets_loading(const Assets *assets) {
    for (size_t slot = 0; slot < assets->load_pool.slots.count; slot++)
        if (running_load(assets, slot)) return true;
    return false;
}

// An entry of the record is three little-endian words: the load's slot, how many of its assets are
// loaded, and 1 if it has ended.
static void record_progress(TickRecord *record, uint32_t slot, uint32_t loaded, bool done) {
    uint32_t words[] = {slot, loaded, done};
    uint8_t payload[sizeof words];
    for (size_t i = 0; i < sizeof payload; i++) payload[i] = (uint8_t)(words[i / 4] >> 8 * (i % 4));
    record_add(record, RECORD_LOADING, (Bytes){payload, sizeof payload});
}

static bool next_is_decoded(const Batch *batch) {
    const BatchItem *item = batch->items.items[batch->next];
    return !item->submitted || workers_done(&item->job);
}

// Moves on by the same share in every tick, and waits for the workers to keep up.
static void sample_in_step(Assets *assets, uint32_t slot, TickRecord *record) {
    Batch *batch = assets->loads.items[slot].batch;
    LoadProgress seen = assets->loads.items[slot].progress;
    uint32_t target =
        MIN(seen.total, seen.loaded + (seen.total + IN_STEP_TICKS - 1) / IN_STEP_TICKS);
    while (batch->taken < target && batch->next < batch->items.count) {
        // Not workers_wait, which might decode here and so hide how light the main thread's part
        // is.
        while (!next_is_decoded(batch)) os_sleep(POLL_SECONDS);
        take_next(assets, batch);
    }
    record_progress(record, slot, target, seen.loaded == seen.total);
}

static void sample_freely(Assets *assets, uint32_t slot, TickRecord *record, bool uploading,
                          double deadline) {
    Batch *batch = assets->loads.items[slot].batch;
    // `uploading` knows nothing of what this call installs, so the end waits for the next.
    bool done = batch->next == batch->items.count && !uploading;
    while (batch->next < batch->items.count && next_is_decoded(batch)) {
        take_next(assets, batch);
        if (os_seconds() > deadline) break;
    }
    if (done || batch->taken != assets->loads.items[slot].progress.loaded)
        record_progress(record, slot, batch->taken, done);
}

void assets_set_in_step(Assets *assets, bool in_step) { assets->store->in_step = in_step; }

void assets_sample(Assets *assets, TickRecord *record, bool uploading) {
    double deadline = 0;
    for (uint32_t slot = 0; slot < assets->load_pool.slots.count; slot++) {
        if (!running_load(assets, slot)) continue;
        if (deadline == 0) deadline = os_seconds() + INSTALL_SECONDS;
        if (assets->store->in_step)
            sample_in_step(assets, slot, record);
        else
            sample_freely(assets, slot, record, uploading, deadline);
    }
}

void assets_record_ends(const Assets *assets, TickRecord *record) {
    for (uint32_t slot = 0; slot < assets->load_pool.slots.count; slot++)
        if (running_load(assets, slot)) record_progress(record, slot, 0, true);
}

static void end_load(Assets *assets, BackgroundLoad *load, Handle handle, EventQueue *events) {
    Error err;
    if (!finish(assets, load->batch, &err)) {
        LOG(assets->log, LOG_ERROR, "assets", "%s", err.message);
        buffer_append_text(&load->error, err.message);
        load->progress.error = load->error.failed ? "out of memory" : buffer_text(&load->error);
    }
    drop_claims(assets, load->batch);
    region_unpin(assets->region, load->pin);
    load->batch = NULL;
    load->progress.loaded = load->progress.total;
    load->progress.done = true;
    EventValue loading = event_handle("ghost.Loading", handle);
    events_push(events, "assets_loaded", 0, 1, &loading);
}

void assets_apply(Assets *assets, const TickRecord *record, EventQueue *events) {
    Reader entries = record_reader(record);
    for (Bytes payload; record_next(&entries, RECORD_LOADING, &payload);) {
        Reader reader = reader_of(payload);
        uint32_t slot = reader_u32(&reader), loaded = reader_u32(&reader),
                 done = reader_u32(&reader);
        BackgroundLoad *load = running_load(assets, slot);
        if (reader.failed || !load) continue;
        load->progress.loaded = MIN(loaded, load->progress.total);
        if (done) end_load(assets, load, pool_handle(&assets->load_pool, slot), events);
    }
    if (assets->names.custom_stale) events_push(events, "assets_stale", EVENT_INTERNAL, 0, NULL);
    assets->names.custom_stale = false;
}
