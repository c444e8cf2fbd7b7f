// The layout of Ghost's pak, shared by its reader and its writer. docs/pak-format.md describes it.
#pragma once

#include "pak/keys.h"

#define GHOST_PAK_MAGIC "GHOSTPAK"

enum {
    GHOST_PAK_VERSION = 2,  // A salt follows the header, and the passphrase is stretched.
    GHOST_PAK_UNSALTED = 1, // The version of a pak that has no passphrase to stretch.
    GHOST_MAGIC_SIZE = 8,
    GHOST_HEADER_SIZE = 32, // Magic, version, flags, two counts and the index's stored size.
    GHOST_CHECK_SIZE = 8,
    GHOST_SIGNATURE_SIZE = 64,
    GHOST_DIGEST_SIZE = 32,
    GHOST_BLOCK_RECORD_SIZE = 9,  // Without the digest of a signed pak.
    GHOST_ENTRY_RECORD_SIZE = 14, // Without the name.
    GHOST_NONCE_SIZE = 24,
    GHOST_SEAL_SIZE = GHOST_NONCE_SIZE + 16, // What encryption adds.
};

enum { GHOST_SIGNED = 1, GHOST_ENCRYPTED = 2 }; // Flags.
enum { GHOST_STORED = 0, GHOST_ZSTD = 1 };      // Methods.

// Appends the encrypted form of `plain` to `out`. The same input gives the same bytes.
void ghost_seal(const uint8_t secret[PAK_KEY_SIZE], Bytes plain, Buffer *out);
// Decrypts in place. `plain` points into `sealed`.
bool ghost_unseal(const uint8_t secret[PAK_KEY_SIZE], Buffer *sealed, Bytes *plain);
