// Loading many assets at once, from a manifest or a mount: now, or in the background.
//
// Workers decode at their own pace, but a simulation sees a load move only in assets_apply, from
// the tick's record. So a replay sees the same progress on the same ticks.
#pragma once

#include "assets/assets.h"

#define ASSETS_MAX_LOADS 256 // Past it, the oldest finished background load is forgotten.
#define ASSETS_MAX_CUSTOM_KINDS 256
#define ASSETS_MAX_NAMES (1u << 18)

// With `background` NULL, each returns once everything is loaded. Otherwise it finds the files,
// fills in a handle for assets_progress and returns. A manifest's bare names hold from the start.
bool assets_load_manifest(Assets *assets, const char *name, Handle *background, Error *err);
// Loads each file of the mounts whose extension a kind claims.
bool assets_load_mounts(Assets *assets, const Handle *mounts, size_t count, Handle *background,
                        Error *err);

// The manifest that game.json names is loaded before any script runs, and so before the game can
// register its kinds. Entries of unknown kinds wait for that, and fail in assets_end_start.
bool assets_load_start_manifest(Assets *assets, const char *name, Error *err);
bool assets_end_start(Assets *assets, Error *err); // Call after `init`.

typedef struct {
    uint32_t loaded, total; // Assets.
    bool done;
    const char *error; // Once done: why the first asset that failed did, or NULL.
} LoadProgress;

const LoadProgress *assets_progress(const Assets *assets, Handle load); // NULL if forgotten.

// For runs that no clock paces: ticks then wait for the workers, so that a load takes the same few
// ticks in every run.
void assets_set_in_step(Assets *assets, bool in_step);
// Before each live tick: takes in what the workers have finished, for about a millisecond at most,
// and records the progress. No load ends while `uploading` says that textures wait for the GPU.
void assets_sample(Assets *assets, TickRecord *record, bool uploading);
// In place of that, for a tick that must be the same on every machine: has each load end in it.
void assets_record_ends(const Assets *assets, TickRecord *record);
// At the start of every tick, live or replayed. Pushes "assets_loaded" for each load that ends,
// and "assets_stale", which is internal, when assets of a game's own kinds need their loaders.
void assets_apply(Assets *assets, const TickRecord *record, EventQueue *events);
// After `init` and at the end of every tick: decodes the released assets that the simulation holds
// and whose files are back, but for those that a background load will bring.
void assets_settle(Assets *assets);
// Whether a background load is under way.
bool assets_loading(const Assets *assets);

// A game's own kinds. Their data is the file's Bytes; the bindings run the loader.

// `extensions` ends with NULL; with none, a manifest's name matches a file of any extension. The
// kind is known until the simulation ends, and registering it again replaces the extensions.
const AssetKind *assets_register_kind(Assets *assets, const char *name,
                                      const char *const *extensions, Error *err);
bool asset_kind_is_custom(const AssetKind *kind);
// A built-in or registered kind, by any of its names. The error offers the nearest.
const AssetKind *assets_find_kind(const Assets *assets, const char *name, Error *err);
// Steps through the assets of a game's own kinds that this simulation has named, released or not,
// in the order in which it did. Start with `*cursor` at 0.
bool assets_next_custom(const Assets *assets, size_t *cursor, Handle *out);
