// What the files of the asset manager share. Nothing outside host/assets includes it.
#pragma once

#include "assets/kind.h"
#include "assets/loading.h"
#include "core/name_map.h"
#include "core/pool.h"
#include "core/shared.h"
#include "pak/mount_change.h"
#include "pak/pak.h"

// decode.c: from files to data, on any thread.

// Which file asset is meant.
typedef struct {
    const AssetKind *kind;
    const char *path; // Normal. Without its extension if `optional`.
    int variant;
    bool optional;
} AssetRequest;

// A file or folder that decoding looked at, and what it saw.
typedef struct {
    const char *name;
    bool is_folder;
    Handle source;    // The mount that served a file; {0} if it was absent.
    uint64_t listing; // A checksum of a folder's names; 0 if it was absent.
} AssetInput;

typedef struct {
    ARRAY(AssetInput) list;
    Arena names;
} AssetInputs;

// Another asset that this one refers to, or one of its parts.
typedef struct {
    AssetRequest request; // For a part, `path` is its name.
    const void *part;
    Handle *out;
} AssetLink;

typedef struct {
    const char *name;
    const Handle *target;
} AssetPublication;

// One decoded asset. Once it is in a slot it never changes.
struct AssetHold {
    Shared shared;
    uint32_t revision; // 0 until it is first put in a slot.
    void *data;
    void (*destroy)(void *data);
    Arena arena;
    ARRAY(Buffer) kept;
    ARRAY(AssetLink) links;
    ARRAY(AssetPublication) publications;
    const char *warning;
    uint64_t digest; // Of all that decoding read. 0 for a made asset.
    size_t bytes;
};

typedef struct {
    AssetHold *hold;    // NULL if decoding failed.
    AssetInputs inputs; // Also after a failure: they say when to try again.
} Decoded;

bool asset_decode(const Paks *paks, const AssetRequest *request, Decoded *out, Error *err);
AssetHold *asset_build(const Paks *paks, const AssetKind *kind, AssetDecode *build,
                       const void *context, Error *err);
void decoded_free(Decoded *decoded);
void asset_inputs_free(AssetInputs *inputs);
bool asset_inputs_add(AssetInputs *inputs, const Paks *paks, const char *name, bool is_folder);
// Whether the mounts now give something else for one of them.
bool asset_inputs_moved(const AssetInputs *inputs, const Paks *paks);
// Finds the file or folder that a manifest means by `stem`, a path without its extension.
bool asset_locate(const Paks *paks, const AssetKind *kind, const char *stem,
                  char out[PAK_PATH_MAX]);
// Whether the mounts hold what the request names.
bool asset_is_present(const Paks *paks, const AssetRequest *request);

// slots.c: where data lives.

// What the latest decoding of an asset looked at, and why it failed. It never changes.
typedef struct {
    Shared shared;
    AssetInputs inputs;
    const char *problem; // NULL if it did not fail.
} AssetAttempt;

typedef struct {
    AssetRequest request;  // Its path belongs to the store.
    AssetHold *hold;       // NULL for a part, and while released.
    AssetAttempt *attempt; // NULL for a part or a made asset. It stays while released.
    Handle hold_pin, attempt_pin;
    const char *problem; // That of the attempt, while it still matters.
    size_t bytes;
    uint32_t whole;     // For a part: the slot of its asset, plus 1.
    uint32_t next_free; // Plus 1.
    uint32_t version;   // 0 until this simulation asks for it.
    uint64_t digest;    // Of what that version was decoded from.
    uint32_t claims;    // Background loads that will bring it.
    bool made;
    bool retry;  // Released, and its files have changed since it was last tried.
    bool listed; // Is in `custom_assets`.
} AssetSlot;

// One meaning of a bare name.
typedef struct {
    const char *name;
    AssetRequest request; // For a published name only `kind` is set,
    Handle target;        // and this is the asset.
    uint32_t older;       // The meaning that this one hides, plus 1.
} BareName;

// A kind that the game has registered.
typedef struct {
    const AssetKind *kind; // The store's, which has no extensions.
    const char *const *extensions;
    Arena texts;
} CustomKind;

// Bare names, and the manifests that gave them.
typedef struct {
    NameMap newest; // By asset_key, to the index of a meaning.
    ARRAY(BareName) meanings;
    NameMap paths; // Storage for the meanings' paths.
    NameMap manifests;
    const char *start_manifest; // While some of its entries wait for their kinds.
    ARRAY(Handle) custom_assets;
    bool custom_stale;
} AssetNames;

// A decoded file on its way from one simulation to the next.
typedef struct {
    AssetRequest request;
    AssetHold *hold;
    AssetAttempt *attempt;
} KeptAsset;

struct AssetStore {
    const Paks *paks;
    Workers *workers;
    const Log *log;
    NameMap slots; // By asset_key. Slots are numbered in the order in which they were first needed.
    ARRAY(AssetKind *) custom_kinds;
    ARRAY(KeptAsset) kept;
    uint32_t stamps, generations; // The last of each that was given out.
    uint64_t file_changes;        // Calls of assets_file_changed.
    bool in_step;
};

// A background load.
typedef struct {
    struct Batch *batch; // NULL once it has ended.
    Handle pin;
    uint64_t serial;
    LoadProgress progress;
    Buffer error;
} BackgroundLoad;

struct Assets {
    AssetTable table; // It may have gaps, for slots that only other simulations have used.
    size_t entry_capacity;
    ARRAY(AssetSlot) slots; // Beside the entries.
    uint32_t first_free;    // Plus 1. Only the slots of made assets are ever freed.
    uint32_t made_slots;
    size_t made_count, made_bytes;
    int depth; // Of references being followed.
    bool needs_settle;
    MountChange mount_change; // The latest.
    AssetNames names;
    ARRAY(CustomKind) custom_kinds;
    Pool load_pool;
    ARRAY(BackgroundLoad) loads; // By slot of `load_pool`.
    uint64_t loads_begun;
    uint64_t file_changes; // Fewer than the store's once a restore has undone one.
    Region *region;
    AssetStore *store;
    const Paks *paks; // The store's, as is the log.
    const Log *log;
};

enum { ASSET_KIND_NAME_MAX = 48, ASSET_KEY_MAX = 2 * PAK_PATH_MAX + ASSET_KIND_NAME_MAX + 16 };

// The request as a text. Returns where its path starts, or NULL if it is too long.
const char *asset_key(const AssetRequest *request, char out[ASSET_KEY_MAX]);
bool slot_find(const Assets *assets, const AssetRequest *request, uint32_t *slot);
bool slot_find_or_add(Assets *assets, const AssetRequest *request, uint32_t *slot, Error *err);
// Makes the slot's data that of `hold`, whose references are filled in already.
bool slot_fill(Assets *assets, uint32_t slot, AssetHold *hold, Error *err);
bool slot_set_attempt(Assets *assets, uint32_t slot, AssetAttempt *attempt);
void slot_release(Assets *assets, uint32_t slot);
bool slot_add_made(Assets *assets, const AssetKind *kind, uint32_t *slot, Error *err);
void slot_free_made(Assets *assets, uint32_t slot);

static inline Handle slot_handle(const Assets *assets, uint32_t slot) {
    return (Handle){slot, assets->table.entries[slot].generation};
}
static inline bool slot_is_loaded(const Assets *assets, uint32_t slot) {
    return slot < assets->table.count && assets->table.entries[slot].data != NULL;
}
static inline const AssetInputs *slot_inputs(const AssetSlot *slot) {
    static const AssetInputs none;
    return slot->attempt ? &slot->attempt->inputs : &none;
}
// The slot itself, or for a part that of its asset.
static inline uint32_t slot_whole(const Assets *assets, uint32_t slot) {
    uint32_t whole = assets->slots.items[slot].whole;
    return whole ? whole - 1 : slot;
}

// assets.c

// Loads the asset unless it is loaded.
bool assets_fetch(Assets *assets, const AssetRequest *request, uint32_t *slot, Error *err);
// Loads what `decoded` refers to, and puts it in the request's slot. Frees `decoded` either way.
bool assets_install(Assets *assets, const AssetRequest *request, Decoded *decoded, uint32_t *slot,
                    Error *err);

// names.c

// A copy of the kind, with the extensions that it has in this simulation.
AssetKind names_describe_kind(const Assets *assets, const AssetKind *kind);
// Gives a bare name a new meaning, which hides its former ones for as long as it is available.
bool names_declare(Assets *assets, const char *name, const AssetRequest *request, Handle target,
                   Error *err);
// Declares the names that a loaded asset publishes, and lists it if its kind is the game's.
bool names_publish(Assets *assets, uint32_t slot, Error *err);
const BareName *names_find(const Assets *assets, const AssetKind *kind, const char *name);
// Says why `name` is neither a bare name nor a file. Returns false.
bool names_explain(const Assets *assets, const AssetKind *kind, const char *name, Error *err);

// loading.c

typedef struct Batch Batch;

Batch *batch_create(const Assets *assets, Error *err);
void batch_destroy(Assets *assets, Batch *batch);
bool batch_add(Assets *assets, Batch *batch, const AssetRequest *request, Error *err);
// Loads all that was added, as assets_load_manifest describes. Takes the batch either way.
bool batch_run(Assets *assets, Batch *batch, Handle *background, Error *err);

// manifest.c

// Loads those entries of the start manifest whose kinds are known by now.
bool manifest_resume(Assets *assets, Error *err);
