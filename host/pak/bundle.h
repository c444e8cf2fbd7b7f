// An exported game's file: the launcher, its parts, a table of them, and a trailer that finds the
// table. Anything may follow that. The code that reads one travels inside it.
#pragma once

#include "core/arena.h"
#include "core/array.h"
#include "core/buffer.h"
#include "platform/open_file.h"

// The launcher runs the player as: <name> BUNDLE_FLAG <the bundle's path> <the player's arguments>.
#define BUNDLE_FLAG "--exported"

typedef enum {
    BUNDLE_HOST,
    BUNDLE_LIBRARY,
    BUNDLE_SPARE_LIBRARY, // For a machine that has none of its own.
    BUNDLE_NOTICES,
    BUNDLE_PART_KINDS
} BundlePartKind;

typedef struct {
    BundlePartKind kind;
    const char *name;
    uint64_t offset, stored_size; // Compressed.
    uint64_t size, checksum;      // Unpacked.
} BundlePart;

// A zeroed one is empty.
typedef struct {
    ARRAY(BundlePart) parts;
    uint64_t pak_offset, pak_size;
    const char *id, *passphrase, *public_key; // Each may be NULL.
    const char *plugin;                       // The name of a file beside the bundle, or NULL.

    OsFile *file; // Of one that was opened.
    Arena storage;
} Bundle;

// Close the bundle whether or not it fails.
bool bundle_open(Bundle *bundle, const char *path, Error *err);
void bundle_close(Bundle *bundle);
bool bundle_is_file(const char *path);
// Replaces what `out` holds with the part, unpacked and checked.
bool bundle_read(const Bundle *bundle, const BundlePart *part, Buffer *out, Error *err);

// Each writes at `*offset`, and moves it on. The name must outlast the bundle.
bool bundle_write_part(Bundle *bundle, BundlePartKind kind, const char *name, Bytes bytes,
                       OsDraft *draft, uint64_t *offset, Error *err);
bool bundle_write_table(const Bundle *bundle, OsDraft *draft, uint64_t *offset, Error *err);
