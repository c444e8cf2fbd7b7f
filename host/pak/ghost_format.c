// Reads Ghost's own pak.
#include "pak/format.h"
#include "pak/ghost_layout.h"

#include "core/checksum.h"
#include "core/text.h"

#include <sodium.h>

typedef struct {
    uint8_t method;
    uint8_t digest[GHOST_DIGEST_SIZE];
} BlockDetail;

typedef struct {
    uint32_t flags, entry_count, block_count;
    uint64_t salt_size, index_size;
    uint64_t size; // Of all that precedes the first block.
} GhostHeader;

// Encryption and the choice of nonces each take a key of their own.
static void derive_key(const uint8_t secret[PAK_KEY_SIZE], uint64_t id, uint8_t key[PAK_KEY_SIZE]) {
    crypto_kdf_derive_from_key(key, PAK_KEY_SIZE, id, GHOST_PAK_MAGIC, secret);
}

void ghost_seal(const uint8_t secret[PAK_KEY_SIZE], Bytes plain, Buffer *out) {
    uint8_t *nonce = buffer_extend(out, plain.size + GHOST_SEAL_SIZE), key[PAK_KEY_SIZE];
    if (!nonce) return;
    derive_key(secret, 2, key);
    crypto_generichash(nonce, GHOST_NONCE_SIZE, plain.data, plain.size, key, sizeof key);
    derive_key(secret, 1, key);
    crypto_aead_xchacha20poly1305_ietf_encrypt(nonce + GHOST_NONCE_SIZE, NULL, plain.data,
                                               plain.size, NULL, 0, NULL, nonce, key);
}

bool ghost_unseal(const uint8_t secret[PAK_KEY_SIZE], Buffer *sealed, Bytes *plain) {
    if (sealed->size < GHOST_SEAL_SIZE) return false;
    uint8_t *text = sealed->data + GHOST_NONCE_SIZE, key[PAK_KEY_SIZE];
    derive_key(secret, 1, key);
    *plain = (Bytes){text, sealed->size - GHOST_SEAL_SIZE};
    return crypto_aead_xchacha20poly1305_ietf_decrypt(text, NULL, NULL, text,
                                                      sealed->size - GHOST_NONCE_SIZE, NULL, 0,
                                                      sealed->data, key) == 0;
}

bool ghost_recognises(Bytes head) {
    return head.size >= GHOST_MAGIC_SIZE &&
           memcmp(head.data, GHOST_PAK_MAGIC, GHOST_MAGIC_SIZE) == 0;
}

static bool read_header(const Archive *archive, GhostHeader *header, Error *err) {
    uint8_t bytes[GHOST_HEADER_SIZE];
    if (!archive_fetch(archive, 0, bytes, sizeof bytes, err)) return false;
    Reader reader = reader_of((Bytes){bytes, sizeof bytes});
    reader_seek(&reader, GHOST_MAGIC_SIZE);
    uint32_t version = reader_u32(&reader);
    header->flags = reader_u32(&reader);
    header->entry_count = reader_u32(&reader);
    header->block_count = reader_u32(&reader);
    header->index_size = reader_u64(&reader);
    if (version != GHOST_PAK_VERSION && version != GHOST_PAK_UNSALTED)
        return error_set(err, "it is a version %u pak, and this Ghost reads up to version %d",
                         version, GHOST_PAK_VERSION);
    if (header->flags & ~(uint32_t)(GHOST_SIGNED | GHOST_ENCRYPTED))
        return error_set(err, "its header is corrupt: it has unknown flags");
    if (header->index_size > ARCHIVE_MAX_INDEX_SIZE)
        return error_set(err, "its index is corrupt, or over the limit of %d MiB",
                         (int)(ARCHIVE_MAX_INDEX_SIZE >> 20));
    header->salt_size = version == GHOST_PAK_UNSALTED ? 0 : PAK_SALT_SIZE;
    header->size = GHOST_HEADER_SIZE + header->salt_size + header->index_size + GHOST_CHECK_SIZE +
                   (header->flags & GHOST_SIGNED ? GHOST_SIGNATURE_SIZE : 0);
    return archive_holds(archive, 0, header->size) ||
           error_set(err, "the pak is truncated within its index");
}

// Checks all that precedes the blocks, and leaves the plain index in `front` and the
// pak's own secret in `keys`.
static bool open_index(const GhostHeader *header, PakKeys *keys, Buffer *front, Bytes *index,
                       Error *err) {
    size_t covered = GHOST_HEADER_SIZE + header->salt_size + header->index_size;
    Reader reader = reader_of(buffer_bytes(front));
    reader_seek(&reader, covered);
    if (reader_u64(&reader) != checksum_add(0, front->data, covered))
        return error_set(err, "its index is corrupt: the checksum does not match");
    if (keys->has_public_key && !(header->flags & GHOST_SIGNED))
        return error_set(err, "it is not signed, but a public key was given");
    if (keys->has_public_key && crypto_sign_verify_detached(front->data + reader.at, front->data,
                                                            covered, keys->public_key) != 0)
        return error_set(err, "its signature does not match the public key");
    const uint8_t *salt = front->data + GHOST_HEADER_SIZE;
    *index = (Bytes){salt + header->salt_size, header->index_size};
    if (!(header->flags & GHOST_ENCRYPTED))
        return !keys->has_secret || error_set(err, "it is not encrypted, but a key was given");
    if (!keys->has_secret) return error_set(err, "it is encrypted, and needs its key");
    if (header->salt_size && !pak_keys_stretch(keys, salt, err)) return false;
    memmove(front->data, index->data, index->size);
    buffer_truncate(front, index->size);
    return ghost_unseal(keys->secret, front, index) || error_set(err, "the key is wrong");
}

static bool corrupt_index(Error *err) { return error_set(err, "its index is corrupt"); }

static bool read_blocks(Archive *archive, const GhostHeader *header, Reader *index, Error *err) {
    if (header->block_count > MIN(header->entry_count, reader_left(index)))
        return corrupt_index(err);
    BlockDetail *details = arena_alloc(&archive->storage, header->block_count + 1, sizeof *details);
    if (!details || !ARRAY_RESERVE(&archive->blocks, header->block_count))
        return error_out_of_memory(err);
    uint64_t offset = header->size;
    for (uint32_t i = 0; i < header->block_count; i++) {
        ArchiveBlock block = {.offset = offset, .detail = &details[i]};
        block.stored_size = reader_u32(index);
        block.size = reader_u32(index);
        details[i].method = reader_u8(index);
        Bytes digest = reader_take(index, archive->is_signed ? GHOST_DIGEST_SIZE : 0);
        memcpy(details[i].digest, digest.data, digest.size);
        uint64_t largest = block.size + (header->flags & GHOST_ENCRYPTED ? GHOST_SEAL_SIZE : 0);
        bool fits = details[i].method == GHOST_STORED
                        ? block.stored_size == largest
                        : details[i].method == GHOST_ZSTD && block.stored_size <= largest;
        if (!fits || block.size == 0 || block.size > ARCHIVE_MAX_FILE_SIZE)
            return corrupt_index(err);
        archive->blocks.items[archive->blocks.count++] = block;
        offset += block.stored_size;
    }
    return true;
}

// Files fill the blocks in order, so their places follow from their sizes.
static bool read_entries(Archive *archive, const GhostHeader *header, Reader *index, Error *err) {
    uint32_t current = 0;
    uint64_t used = 0;
    for (uint32_t i = 0; i < header->entry_count; i++) {
        ArchiveEntry entry = {.block = current, .offset = used};
        entry.size = reader_u32(index);
        entry.check = reader_u64(index);
        Bytes name = reader_take(index, reader_u16(index));
        if (index->failed) return corrupt_index(err);
        if (entry.size > 0) {
            if (current == archive->blocks.count) return corrupt_index(err);
            const ArchiveBlock *block = &archive->blocks.items[current];
            if (entry.size > block->size - used) return corrupt_index(err);
            if (!archive_holds(archive, block->offset, block->stored_size))
                return archive_entry_error(name, err, "the pak is truncated here");
            used += entry.size;
            if (used == block->size) current++, used = 0;
        }
        if (!archive_add(archive, name, entry, err)) return false;
    }
    return (current == archive->blocks.count && reader_left(index) == 0) || corrupt_index(err);
}

static bool open_ghost(Archive *archive, const PakKeys *keys, Error *err) {
    GhostHeader header = {0};
    if (!read_header(archive, &header, err)) return false;
    archive->is_signed = header.flags & GHOST_SIGNED;
    PakKeys *own_keys = arena_alloc(&archive->storage, 1, sizeof *own_keys);
    if (!own_keys) return error_out_of_memory(err);
    *own_keys = *keys;
    archive->detail = own_keys;
    Buffer front = {0};
    Reader index = {0};
    bool ok = archive_fetch_into(archive, 0, header.size, &front, err) &&
              open_index(&header, own_keys, &front, &index.bytes, err) &&
              archive_expect(archive, header.entry_count, err) &&
              read_blocks(archive, &header, &index, err) &&
              read_entries(archive, &header, &index, err);
    buffer_free(&front);
    return ok;
}

static bool unpack_block(const Archive *archive, const ArchiveBlock *block, Codecs *codecs,
                         uint8_t *out, Error *err) {
    const PakKeys *keys = archive->detail;
    const BlockDetail *detail = block->detail;
    if (!archive_fetch_into(archive, block->offset, block->stored_size, &codecs->stored, err))
        return false;
    Bytes stored = buffer_bytes(&codecs->stored);
    if (keys->has_public_key) {
        uint8_t digest[GHOST_DIGEST_SIZE];
        crypto_generichash(digest, sizeof digest, stored.data, stored.size, NULL, 0);
        if (memcmp(digest, detail->digest, sizeof digest) != 0)
            return error_set(err, "it does not match the pak's signature");
    }
    if (keys->has_secret && !ghost_unseal(keys->secret, &codecs->stored, &stored))
        return error_set(err, "its encrypted data is corrupt");
    if (detail->method == GHOST_ZSTD) return codecs_unzstd(codecs, stored, out, block->size, err);
    memcpy(out, stored.data, block->size);
    return true;
}

static bool is_plain(const Archive *archive, const ArchiveBlock *block) {
    const PakKeys *keys = archive->detail;
    const BlockDetail *detail = block->detail;
    return detail->method == GHOST_STORED && !keys->has_secret && !keys->has_public_key;
}

static bool read_block(const Archive *archive, uint32_t index, uint8_t *out, Error *err) {
    const ArchiveBlock *block = &archive->blocks.items[index];
    Codecs *codecs = archive_borrow_codecs(archive, err);
    if (!codecs) return false;
    bool ok = unpack_block(archive, block, codecs, out, err);
    archive_return_codecs(archive, codecs);
    return ok;
}

static bool locate(const Archive *archive, const ArchiveEntry *entry, uint64_t *offset) {
    if (entry->size == 0) return false;
    const ArchiveBlock *block = &archive->blocks.items[entry->block];
    *offset = block->offset + entry->offset;
    return is_plain(archive, block);
}

static bool read_entry(const Archive *archive, const ArchiveEntry *entry, uint8_t *out,
                       Error *err) {
    uint64_t offset;
    bool ok = locate(archive, entry, &offset)
                  ? archive_fetch(archive, offset, out, entry->size, err)
                  : archive_read_from_block(archive, entry, out, err);
    return ok && (checksum_add(0, out, entry->size) == entry->check ||
                  error_set(err, "it is corrupt: the checksum does not match"));
}

const ArchiveFormat ghost_format = {"ghost", true, open_ghost, read_entry, read_block, locate};
