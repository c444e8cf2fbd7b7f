// The asset manager: decoded data by handle. It is for the main thread alone.
//
// It has two parts. `Assets` lies in the simulation's region, and holds all that a tick can change:
// the table behind handles, bare names, the game's own kinds, edits and background loads. Decoded
// data lies outside, never changes, and is pinned by the table. The `AssetStore` lasts as long as
// the process: it gives each file the same handle in every simulation, and carries decoded data
// from one simulation to the next.
#pragma once

#include "core/buffer.h"
#include "core/error.h"
#include "core/region.h"
#include "log/log.h"
#include "platform/workers.h"
#include "tick/events.h"
#include "tick/record.h"

#define ASSETS_MAX_SLOTS (1u << 20)
#define ASSETS_MAX_MADE_BYTES ((size_t)2 << 30)

struct Paks;
typedef struct Assets Assets;
typedef struct AssetStore AssetStore;
typedef struct AssetKind AssetKind;
typedef struct AssetLoad AssetLoad;
typedef struct AssetHold AssetHold;

// Builds one asset's data; see kind.h. NULL on failure.
typedef void *AssetDecode(AssetLoad *load, Error *err);

// NULL if memory ran out. Destroy it after every region and snapshot that has used it.
AssetStore *asset_store_create(const struct Paks *paks, Workers *workers, const Log *log);
void asset_store_destroy(AssetStore *store);

Assets *assets_add_root(Region *region);
// Call once the region is new or cleared, and the mounts are those that a simulation starts with.
void assets_begin(Assets *assets, AssetStore *store);
// Call before the region is cleared or destroyed.
AssetStore *assets_end(Assets *assets);

// A manager with a region and a store of its own, for use without a simulation.
Assets *assets_create(const struct Paks *paks, Workers *workers, const Log *log, Error *err);
void assets_destroy(Assets *assets);

// Reading

typedef struct {
    const void *data; // NULL while the asset is released.
    const AssetKind *kind;
    uint32_t generation;
    // Changes when the asset is reloaded, released or touched. One number never stands for two
    // contents, also across restarts and restored snapshots.
    uint32_t revision;
    bool edited; // `data` lies in the simulation, so no hold keeps it.
} AssetEntry;

// The start of every Assets, so that reading is inlined.
typedef struct {
    AssetEntry *entries;
    uint32_t count;
    uint32_t revision; // Changes whenever an entry does, so a cache need not look until then.
} AssetTable;

static inline const AssetTable *assets_table(const Assets *assets) {
    return (const AssetTable *)assets;
}

// NULL for no handle or a freed one. The pointer lasts until the manager next changes.
static inline const AssetEntry *assets_entry(const Assets *assets, Handle handle) {
    const AssetTable *table = assets_table(assets);
    if (handle.slot >= table->count) return NULL;
    const AssetEntry *entry = &table->entries[handle.slot];
    return entry->generation == handle.generation ? entry : NULL;
}

// NULL unless the asset is loaded and of this kind. The data lasts until the asset is reloaded or
// released, so keep the handle between calls, or take a hold.
static inline const void *assets_data(const Assets *assets, Handle handle, const AssetKind *kind) {
    const AssetEntry *entry = assets_entry(assets, handle);
    return entry && entry->kind == kind ? entry->data : NULL;
}

// 0 for no handle or a freed one.
static inline uint32_t assets_revision(const Assets *assets, Handle handle) {
    const AssetEntry *entry = assets_entry(assets, handle);
    return entry ? entry->revision : 0;
}

// The revision as scripts see it: 1 when this simulation first asked for the asset.
uint32_t assets_version(const Assets *assets, Handle handle);
// The part of that kind and name, or {0} if the asset has none at present.
Handle assets_part(const Assets *assets, Handle whole, const AssetKind *kind, const char *name);

// The path, "path#part" for a part, or "(made)". Never NULL.
const char *assets_name(const Assets *assets, Handle handle);
// Says why a handle has no data: "texture 'a.png' has been released". Returns false.
bool assets_explain(const Assets *assets, Handle handle, Error *err);
// Folds which asset this is into a simulation's checksum. Never sum the handle itself: slots
// depend on what the process loaded earlier.
uint64_t assets_identify(const Assets *assets, Handle handle, uint64_t sum);

// Keeps the decoded data past a reload, a release and the manager's own end. NULL if
// the asset is released. Any thread may drop a hold; dropping NULL does nothing.
AssetHold *assets_hold(const Assets *assets, Handle handle);
struct Shared *asset_hold_shared(AssetHold *hold); // For region_pin.
AssetHold *asset_hold_share(AssetHold *hold);      // Holds it once more, and returns it.
void asset_hold_drop(AssetHold *hold);
// A hold has the data of a whole asset and of its parts. The first function numbers one of these,
// and the second finds it again by that number.
uint32_t asset_hold_find(const AssetHold *hold, const void *data);
const void *asset_hold_data(const AssetHold *hold, uint32_t number);

// Loading

// Finds an asset by bare name or path, and decodes it on first use. Each `variant`, such as a
// font's size, is an asset of its own; 0 is the kind's default.
bool assets_load(Assets *assets, const AssetKind *kind, const char *name, int variant, Handle *out,
                 Error *err);
// Whether `name` is a file, or a bare name of any kind whose file is there.
bool assets_has(const Assets *assets, const char *name);
// Whether the asset has data, after decoding a released one whose file has come back.
bool assets_revive(Assets *assets, Handle handle);

// Makes an asset from memory: `build` runs now, with `context` in its load. The asset lasts until
// assets_free or the end of the simulation.
bool assets_make(Assets *assets, const AssetKind *kind, AssetDecode *build, const void *context,
                 Handle *out, Error *err);
// Does nothing to a freed handle, and fails for a file asset.
bool assets_free(Assets *assets, Handle handle, Error *err);
bool assets_is_made(const Assets *assets, Handle handle); // False once it is freed.
size_t assets_made_memory(const Assets *assets);          // Roughly, in bytes.
// The simulation's own copy of a loaded asset whose kind has `copy`, to change in place. From now
// on assets_data gives that copy, until the asset is reloaded or released. The revision stays until
// assets_touch. NULL if the asset is not loaded, or memory ran out.
void *assets_edit(Assets *assets, Handle handle, const AssetKind *kind);
void assets_touch(Assets *assets, Handle handle);
// A number that no earlier call in this process has given, to tell a cache of an edit.
uint32_t assets_stamp(Assets *assets);

// Following the files

// Decodes again every asset that read this file, and adds how many to `*reloaded`. One that fails
// keeps its old data, and the first failure is returned.
bool assets_file_changed(Assets *assets, const char *name, int *reloaded, Error *err);
// Call after each mount and unmount. Assets follow the newest mount, or are released.
void assets_mounts_changed(Assets *assets);

// Inspecting

typedef struct {
    Handle handle;
    const char *name, *kind, *scope; // They last until the manager or the mounts change.
    int variant;
    uint32_t revision;
    size_t bytes;
    bool loaded;
    const char *problem; // Why the latest reload failed, or NULL.
} AssetInfo;

// Steps through the assets, parts left out. Start with `*cursor` at 0.
bool assets_next(const Assets *assets, uint32_t *cursor, AssetInfo *out);

// The kind that a file's extension stands for, or NULL.
const AssetKind *asset_kind_of_file(const char *name);
// Decodes a file, and those it refers to, as that kind, and keeps nothing. True if it has no kind.
bool assets_check_file(const Assets *assets, const char *name, Error *err);
