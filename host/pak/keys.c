#include "pak/keys.h"

#include "core/text.h"
#include "platform/file.h"

#include <sodium.h>

#define PUBLIC_LABEL "ghost-public-key-1"
#define SIGNING_LABEL "ghost-signing-key-1"

static bool start_sodium(Error *err) {
    return sodium_init() >= 0 || error_set(err, "libsodium could not start");
}

// A key file is a label, a blank and the key in hexadecimal.
static bool parse(Bytes file, const char *label, uint8_t key[PAK_KEY_SIZE]) {
    Buffer text = {0};
    bool ok = file.size < 1024 && text_decode(file, &text, &(Error){0});
    Bytes rest = buffer_bytes(&text), line, first, second;
    size_t size = 0;
    ok = ok && text_next_line(&rest, &line) && text_next_word(&line, &first) &&
         text_equals(first, label) && text_next_word(&line, &second) &&
         sodium_hex2bin(key, PAK_KEY_SIZE, (const char *)second.data, second.size, NULL, &size,
                        NULL) == 0;
    buffer_free(&text);
    return ok && size == PAK_KEY_SIZE;
}

static void append_key(Buffer *out, const char *label, const uint8_t key[PAK_KEY_SIZE]) {
    char hex[PAK_KEY_SIZE * 2 + 1];
    buffer_printf(out, "%s %s\n", label, sodium_bin2hex(hex, sizeof hex, key, PAK_KEY_SIZE));
}

bool pak_key_names_file(const char *key) { return text_has_extension(key, ".pub"); }

bool pak_key_is_public(Bytes text) {
    uint8_t key[PAK_KEY_SIZE];
    return parse(text, PUBLIC_LABEL, key);
}

bool pak_key_is_signing(Bytes text) {
    uint8_t key[PAK_KEY_SIZE];
    return parse(text, SIGNING_LABEL, key);
}

bool pak_keys_add_public(PakKeys *keys, Bytes text, Error *err) {
    if (pak_key_is_signing(text))
        return error_set(err, "this is the signing key, which stays secret; use the .pub file");
    if (!parse(text, PUBLIC_LABEL, keys->public_key))
        return error_set(err, "not a public key made by `ghost pak keygen`");
    keys->has_public_key = true;
    return start_sodium(err);
}

bool pak_keys_add_passphrase(PakKeys *keys, const char *passphrase, Error *err) {
    static const char purpose[] = "ghost pak passphrase 1";
    if (!*passphrase) return error_set(err, "the key is empty");
    if (pak_key_names_file(passphrase) || pak_key_is_public(text_bytes(passphrase)))
        return error_set(err, "a passphrase cannot be a public key, or end in .pub");
    if (!start_sodium(err)) return false;
    crypto_generichash(keys->secret, sizeof keys->secret, (const uint8_t *)passphrase,
                       strlen(passphrase), (const uint8_t *)purpose, strlen(purpose));
    keys->has_secret = true;
    return true;
}

bool pak_keys_add(PakKeys *keys, const char *key, Error *err) {
    Bytes text = text_bytes(key);
    return pak_key_is_public(text) || pak_key_is_signing(text)
               ? pak_keys_add_public(keys, text, err)
               : pak_keys_add_passphrase(keys, key, err);
}

bool pak_keys_stretch(PakKeys *keys, const uint8_t salt[PAK_SALT_SIZE], Error *err) {
    enum { PASSES = 2, MEMORY = 32 << 20 }; // Part of the pak's format.
    PakKeys given = *keys;
    return crypto_pwhash(keys->secret, sizeof keys->secret, (const char *)given.secret,
                         sizeof given.secret, salt, PASSES, MEMORY,
                         crypto_pwhash_ALG_ARGON2ID13) == 0 ||
           error_out_of_memory(err);
}

bool pak_signing_key_parse(PakSigningKey *key, Bytes text, Error *err) {
    if (pak_key_is_public(text))
        return error_set(err, "this is the public key; signing takes the .key file");
    if (!parse(text, SIGNING_LABEL, key->seed))
        return error_set(err, "not a signing key made by `ghost pak keygen`");
    return start_sodium(err);
}

bool pak_signing_key_load(PakSigningKey *key, const char *path, Error *err) {
    Buffer text = {0};
    bool ok =
        os_read_file(path, &text, err) &&
        (pak_signing_key_parse(key, buffer_bytes(&text), err) || error_prefix(err, "%s", path));
    buffer_free(&text);
    return ok;
}

void pak_signing_key_public(const PakSigningKey *key, Buffer *public_text) {
    uint8_t public_key[PAK_KEY_SIZE], pair[crypto_sign_SECRETKEYBYTES];
    crypto_sign_seed_keypair(public_key, pair, key->seed);
    append_key(public_text, PUBLIC_LABEL, public_key);
}

bool pak_keys_generate(Buffer *signing_text, Buffer *public_text, Error *err) {
    if (!start_sodium(err)) return false;
    PakSigningKey key;
    randombytes_buf(key.seed, sizeof key.seed);
    append_key(signing_text, SIGNING_LABEL, key.seed);
    pak_signing_key_public(&key, public_text);
    return (!signing_text->failed && !public_text->failed) || error_out_of_memory(err);
}
