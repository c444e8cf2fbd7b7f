// What the files of the asset manager share. Nothing outside host/assets includes it.
#pragma once

#include "assets/kind.h"
#include "assets/loading.h"
#include "core/name_map.h"
#include "core/pool.h"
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

// One decoded asset. The slot holds it once, and so does each caller of assets_hold.
struct AssetHold {
    _Atomic int holders;
    void *data;
    void (*destroy)(void *data);
    Arena arena;
    ARRAY(Buffer) kept;
    ARRAY(AssetLink) links;
    ARRAY(AssetPublication) publications;
    const char *warning;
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

typedef struct {
    AssetRequest request;
    AssetHold *hold;    // NULL for a part, and while released.
    AssetInputs inputs; // Kept while released.
    char *problem;      // Why the latest decoding failed.
    uint32_t whole;     // For a part: the slot of its asset, plus 1.
    uint32_t next_free; // Plus 1.
    uint32_t version;   // 0 until this simulation asks for it.
    uint32_t claims;    // Background loads that will bring it.
    bool made, edited;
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

typedef struct {
    AssetKind kind;
    Arena texts;
    bool registered;
} CustomKind;

// Bare names, and all else that ends with the simulation.
typedef struct {
    NameMap newest; // By asset_key, to the index of a meaning.
    ARRAY(BareName) meanings;
    NameMap paths; // Storage for the meanings' paths.
    NameMap manifests;
    const char *start_manifest; // While some of its entries wait for their kinds.
    ARRAY(Handle) custom_assets;
    bool custom_stale;
} AssetNames;

struct Assets {
    AssetTable table;
    size_t entry_capacity;
    ARRAY(AssetSlot) slots; // Beside the entries.
    NameMap by_key;
    uint32_t first_free; // Plus 1. Only the slots of made assets are ever freed.
    size_t made_count, made_bytes;
    int depth; // Of references being followed.
    bool needs_settle;
    AssetNames names;
    ARRAY(CustomKind *) custom_kinds;
    Pool load_pool;
    ARRAY(struct Batch *) loads; // By slot of `load_pool`.
    uint64_t loads_begun;
    bool in_step;
    const Paks *paks;
    Workers *workers;
    const Log *log;
};

enum { ASSET_KIND_NAME_MAX = 48, ASSET_KEY_MAX = 2 * PAK_PATH_MAX + ASSET_KIND_NAME_MAX + 16 };

// The request as a text. Returns where its path starts, or NULL if it is too long.
const char *asset_key(const AssetRequest *request, char out[ASSET_KEY_MAX]);
bool slot_find(const Assets *assets, const AssetRequest *request, uint32_t *slot);
bool slot_find_or_add(Assets *assets, const AssetRequest *request, uint32_t *slot, Error *err);
// Makes the slot's data that of `hold`, whose references are filled in already. Takes the hold
// only on success.
bool slot_fill(Assets *assets, uint32_t slot, AssetHold *hold, Error *err);
void slot_release(Assets *assets, uint32_t slot);
bool slot_add_made(Assets *assets, const AssetKind *kind, uint32_t *slot, Error *err);
void slot_free_made(Assets *assets, uint32_t slot);

static inline Handle slot_handle(const Assets *assets, uint32_t slot) {
    return (Handle){slot, assets->table.entries[slot].generation};
}
static inline bool slot_is_loaded(const Assets *assets, uint32_t slot) {
    return assets->table.entries[slot].data != NULL;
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

void names_reset(Assets *assets);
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

Batch *batch_create(Error *err);
void batch_destroy(Assets *assets, Batch *batch);
bool batch_add(Assets *assets, Batch *batch, const AssetRequest *request, Error *err);
// Loads all that was added, as assets_load_manifest describes. Takes the batch either way.
bool batch_run(Assets *assets, Batch *batch, Handle *background, Error *err);
void loads_reset(Assets *assets);

// manifest.c

// Loads those entries of the start manifest whose kinds are known by now.
bool manifest_resume(Assets *assets, Error *err);
