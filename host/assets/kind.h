// How to add a kind of asset. A file host/assets/**/<name>_kind.c defines
// `const AssetKind <name>_kind`, and the build finds it.
//
//     static void *decode(AssetLoad *load, Error *err) {
//         Tileset *set = asset_alloc(load, 1, sizeof *set, err);
//         if (!set || !parse(load->bytes, set, err)) return NULL;
//         return asset_refer(load, &texture_kind, load->path, set->image, 0, &set->texture, err)
//                    ? set : NULL;
//     }
//
// `decode` may run on a worker thread, so it uses nothing but its load. Its error gets the file's
// name in front unless it starts with that already.
#pragma once

#include "assets/assets.h"
#include "core/arena.h"

typedef struct AssetKind {
    const char *name;          // "texture": in messages, reports and a manifest's `kind`.
    const char *manifest_name; // Optional. Another name for it in a manifest: "sprite_sheet".
    const char *metadata_type; // Optional. The `type` of a metadata.json that `decode` can read.
    // Lower case, with the dot, ended by NULL. A manifest's name is tried with each in turn.
    const char *const *extensions;
    // Those of the extensions that tell the kind alone, for a pak's preload and `ghost check`. No
    // two kinds claim one: ".ogg" is a sound, and ".json" is plain JSON. May be NULL.
    const char *const *claims;
    int default_variant;
    bool folders;  // A folder may be the asset: `decode` then sees ASSET_FOLDER.
    bool optional; // A manifest may call it optional: if it is absent, `decode` sees ASSET_MISSING.

    AssetDecode *decode; // NULL for a kind that is only ever a part, or made.
    // Optional. Runs on the main thread, before anyone sees the data, once the handles from
    // asset_refer and asset_part are filled and the referred assets are loaded.
    bool (*link)(void *data, const Assets *assets, Error *err);
    // Optional. Frees what is not in the load's arena, on any thread. It is not called when
    // `decode` fails, nor for a part.
    void (*destroy)(void *data);
    // Optional, for a kind that can be edited. Makes one block in the region that `destroy`
    // accepts. It may point into `data`, unless `copies_all`. NULL if memory ran out.
    void *(*copy)(const void *data, Region *region);
    bool copies_all;
    // Optional. The bytes that `destroy` would free.
    size_t (*size)(const void *data);
} AssetKind;

extern const AssetKind *const asset_kinds[]; // Ends with NULL. The build generates it.

typedef enum {
    ASSET_FILE,
    ASSET_METADATA, // `path` is a metadata.json, and the kind has a `metadata_type`.
    ASSET_FOLDER,   // `path` is a folder, and there are no bytes.
    ASSET_MISSING,  // `path` is "directory/name" of an optional asset, and there are no bytes.
    ASSET_MADE,     // From assets_make: there is a `context`, and `path` is "".
} AssetForm;

struct AssetLoad {
    AssetForm form;
    const char *path;
    Bytes bytes; // The file. Like all that asset_read gives, it ends with `decode` unless kept.
    int variant;
    const void *context;
    Arena *arena; // Lasts as long as the data, and counts towards its size.
};

// Zeroed memory from the arena.
void *asset_alloc(AssetLoad *load, size_t count, size_t item_size, Error *err);
// Makes the load's own bytes, or some that asset_read gave, last as long as the data.
void asset_keep(AssetLoad *load, Bytes bytes);

// Logs something that the asset can do without, such as a missing material. Only the first counts.
void asset_warn(AssetLoad *load, const char *format, ...) PRINTF_LIKE(2, 3);

// Below, `name` is relative to the folder of the file `from`, which is usually `load->path`; with
// `from` NULL it is relative to the game. Each file that is read or asked about is tracked: the
// asset is decoded again when it changes, appears or goes.

// The clean path from the game's root, in the arena. NULL if it leaves the game.
const char *asset_path(AssetLoad *load, const char *from, const char *name, Error *err);
// `stem` followed by an extension such as ".json", in the case that the file has; in the arena.
const char *asset_with_extension(AssetLoad *load, Bytes stem, const char *extension, Error *err);
// The same, in place of the extension that `path` has.
const char *asset_sibling(AssetLoad *load, const char *path, const char *extension, Error *err);
bool asset_exists(AssetLoad *load, const char *from, const char *name);
// A NUL follows the bytes.
bool asset_read(AssetLoad *load, const char *from, const char *name, Bytes *out, Error *err);
// The sorted names in a folder, ended by NULL, in the arena. `folder` is relative to the game.
const char *const *asset_list(AssetLoad *load, const char *folder, Error *err);
// The nearest file with this extension in the folder of `from` or one above it, or NULL. The
// folders are not tracked, as the asset would then be decoded again for every file that comes or
// goes.
const char *asset_find_above(AssetLoad *load, const char *from, const char *extension);

// These two fill `*out` later, before `link`, so it must lie in the data and stay where it is.

// Names another asset that this one needs. If that cannot load, neither can this.
bool asset_refer(AssetLoad *load, const AssetKind *kind, const char *from, const char *name,
                 int variant, Handle *out, Error *err);
// Gives a piece of this asset's data a handle of its own: a sheet's frame, a bank's sound, the
// Texture inside a font. A part of the same kind and name keeps its handle through a reload.
// A hold on a part keeps the whole.
bool asset_part(AssetLoad *load, const AssetKind *kind, const char *name, const void *data,
                Handle *out, Error *err);
// Makes a bare name for what `target`, an `out` of the two above, will name: a bank's sounds.
// ASSET_ANY_NAME stands for every bare name of the target's kind that nothing else has.
#define ASSET_ANY_NAME "*"
bool asset_publish(AssetLoad *load, const char *bare_name, const Handle *target, Error *err);
