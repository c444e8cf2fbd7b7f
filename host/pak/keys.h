// The keys of signed and encrypted paks, and the files that hold them.
#pragma once

#include "core/buffer.h"
#include "core/error.h"

#define PAK_KEY_SIZE 32
#define PAK_SALT_SIZE 16

// What opens a pak. A zeroed one holds no key.
typedef struct {
    bool has_public_key, has_secret;
    uint8_t public_key[PAK_KEY_SIZE]; // The pak must be signed with its other half.
    uint8_t secret[PAK_KEY_SIZE];     // From a passphrase.
} PakKeys;

typedef struct {
    uint8_t seed[PAK_KEY_SIZE]; // Of an Ed25519 pair.
} PakSigningKey;

// Whether a key, as a user gave it, is the name of a public key's file.
bool pak_key_names_file(const char *key);
// Each tells by content: the text of a .pub file, and of a .key file.
bool pak_key_is_public(Bytes text);
bool pak_key_is_signing(Bytes text);

bool pak_keys_add_public(PakKeys *keys, Bytes text, Error *err);
bool pak_keys_add_passphrase(PakKeys *keys, const char *passphrase, Error *err);
// Takes the text of a key as a public one, and any other text as a passphrase.
bool pak_keys_add(PakKeys *keys, const char *key, Error *err);
// Replaces the secret with one that takes real time and memory to work out from the passphrase.
bool pak_keys_stretch(PakKeys *keys, const uint8_t salt[PAK_SALT_SIZE], Error *err);
bool pak_signing_key_parse(PakSigningKey *key, Bytes text, Error *err);
bool pak_signing_key_load(PakSigningKey *key, const char *path, Error *err); // A real file.
// Appends the text of the key's .pub file.
void pak_signing_key_public(const PakSigningKey *key, Buffer *public_text);

// Appends the texts of a new pair.
bool pak_keys_generate(Buffer *signing_text, Buffer *public_text, Error *err);
