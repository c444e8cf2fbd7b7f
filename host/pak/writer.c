#include "pak/writer.h"

#include "core/checksum.h"
#include "core/name_map.h"
#include "core/sort.h"
#include "core/text.h"
#include "pak/format.h"
#include "pak/ghost_layout.h"
#include "pak/path.h"
#include "platform/file.h"

#include <sodium.h>
#include <zstd.h>

enum {
    // Small files are compressed together, which shrinks them more and unpacks them much faster.
    // Reading one of them costs at most this much unpacking.
    SHARED_BLOCK_SIZE = 64 << 10,
    COMPRESSION_LEVEL = 3,
    WORTHWHILE_SAVING = 16, // Compression must save one part in this many.
};

typedef struct {
    const PakFiles *files;
    const PakWriteDesc *desc;
    OsDraft *draft;
    uint64_t offset, done, total;
    PakKeys keys;
    ZSTD_CCtx *zstd;
    Buffer plain, packed, sealed; // The present block, at each stage.
    Buffer blocks, entries;       // The two parts of the index.
} Writer;

static int compare_files(const void *a, const void *b) {
    return strcmp(((const PakFile *)a)->name, ((const PakFile *)b)->name);
}

// One file may be given twice, by any path. Bytes may replace a file.
static bool check_same_file(const PakFile *earlier, const PakFile *later, Error *err) {
    if (!earlier->path || !later->path) return true;
    char first[OS_PATH_MAX], second[OS_PATH_MAX];
    return os_real_path(earlier->path, first, err) && os_real_path(later->path, second, err) &&
           (strcmp(first, second) == 0 ||
            error_set(err, "%s and %s collide as '%s'", earlier->path, later->path, later->name));
}

static bool settle_names(PakFiles *files, bool bare, Error *err) {
    NameMap places = {0};
    uint32_t kept = 0;
    bool ok = true;
    for (size_t i = 0; ok && i < files->files.count; i++) {
        PakFile file = files->files.items[i];
        if (bare) file.name = pak_path_base(file.name);
        uint32_t place = kept;
        if (name_map_get(&places, file.name, &place))
            ok = check_same_file(&files->files.items[place], &file, err);
        else
            ok = name_map_put(&places, file.name, kept++) || error_out_of_memory(err);
        files->files.items[place] = file;
    }
    name_map_free(&places);
    if (!ok) return false;
    files->files.count = kept;
    sort_stable(files->files.items, kept, sizeof(PakFile), compare_files);
    return true;
}

// Appends the file to the present block.
static bool load(Writer *writer, const PakFile *file, Error *err) {
    uint8_t *data = buffer_extend(&writer->plain, file->size);
    if (!data) return error_out_of_memory(err);
    if (file->path) {
        OsFile *opened = os_file_open(file->path, err);
        if (!opened) return false;
        bool ok = os_file_size(opened) == file->size
                      ? os_file_read(opened, 0, data, file->size, err)
                      : error_set(err, "it changed while it was being packed");
        os_file_close(opened);
        if (!ok) return error_prefix(err, "%s", file->path);
    } else {
        memcpy(data, file->data, file->size);
    }
    writer->done += file->size;
    const PakFiles *files = writer->files;
    if (files->progress) files->progress(files->context, file, writer->done, writer->total);
    return true;
}

static bool emit(Writer *writer, const Buffer *bytes, Error *err) {
    if (bytes->failed) return error_out_of_memory(err);
    if (!os_draft_write(writer->draft, writer->offset, buffer_bytes(bytes), err)) return false;
    writer->offset += bytes->size;
    return true;
}

static bool write_classic(Writer *writer, Error *err) {
    Buffer *out = &writer->plain;
    buffer_u32(out, (uint32_t)writer->files->files.count);
    ARRAY_EACH (const PakFile, file, &writer->files->files) {
        buffer_u32(out, (uint32_t)strlen(file->name));
        buffer_append_text(out, file->name);
        buffer_u64(out, file->size);
        if (!load(writer, file, err) || !emit(writer, out, err)) return false;
        buffer_clear(out);
    }
    return emit(writer, out, err);
}

static bool starts_block(uint64_t filled, uint64_t size) {
    return size > 0 && (filled == 0 || filled + size > SHARED_BLOCK_SIZE);
}

// Leaves `packed` empty when compression does not pay. A pak inside a pak is left as it is, so that
// it can be mounted where it lies.
static bool compress(Writer *writer, Error *err) {
    const Buffer *plain = &writer->plain;
    buffer_clear(&writer->packed);
    if (plain->size > SHARED_BLOCK_SIZE && ghost_recognises(buffer_bytes(plain))) return true;
    size_t room = ZSTD_compressBound(plain->size);
    uint8_t *out = buffer_extend(&writer->packed, room);
    if (!out) return error_out_of_memory(err);
    size_t size =
        ZSTD_compressCCtx(writer->zstd, out, room, plain->data, plain->size, COMPRESSION_LEVEL);
    if (ZSTD_isError(size)) return error_set(err, "zstd: %s", ZSTD_getErrorName(size));
    bool pays = size < plain->size - plain->size / WORTHWHILE_SAVING;
    buffer_truncate(&writer->packed, pays ? size : 0);
    return true;
}

static bool finish_block(Writer *writer, Error *err) {
    if (writer->plain.size == 0) return true;
    if (!compress(writer, err)) return false;
    const Buffer *stored = writer->packed.size > 0 ? &writer->packed : &writer->plain;
    if (writer->keys.has_secret) {
        buffer_clear(&writer->sealed);
        ghost_seal(writer->keys.secret, buffer_bytes(stored), &writer->sealed);
        stored = &writer->sealed;
    }
    if (!emit(writer, stored, err)) return false;
    buffer_u32(&writer->blocks, (uint32_t)stored->size);
    buffer_u32(&writer->blocks, (uint32_t)writer->plain.size);
    buffer_u8(&writer->blocks, writer->packed.size > 0 ? GHOST_ZSTD : GHOST_STORED);
    uint8_t *digest = writer->desc->sign ? buffer_extend(&writer->blocks, GHOST_DIGEST_SIZE) : NULL;
    if (digest) crypto_generichash(digest, GHOST_DIGEST_SIZE, stored->data, stored->size, NULL, 0);
    buffer_clear(&writer->plain);
    return true;
}

static bool write_blocks(Writer *writer, Error *err) {
    Buffer *plain = &writer->plain;
    ARRAY_EACH (const PakFile, file, &writer->files->files) {
        if (starts_block(plain->size, file->size) && !finish_block(writer, err)) return false;
        if (!load(writer, file, err)) return false;
        const uint8_t *data = plain->data + plain->size - file->size;
        buffer_u32(&writer->entries, (uint32_t)file->size);
        buffer_u64(&writer->entries, checksum_add(0, data, file->size));
        buffer_u16(&writer->entries, (uint16_t)strlen(file->name));
        buffer_append_text(&writer->entries, file->name);
    }
    return finish_block(writer, err);
}

// The index comes first in the pak, so its size is worked out before the blocks are written.
static uint64_t measure_index(const Writer *writer, uint32_t *block_count) {
    uint64_t size = writer->keys.has_secret ? GHOST_SEAL_SIZE : 0, filled = 0;
    ARRAY_EACH (const PakFile, file, &writer->files->files) {
        if (starts_block(filled, file->size)) ++*block_count, filled = 0;
        filled += file->size;
        size += GHOST_ENTRY_RECORD_SIZE + strlen(file->name);
    }
    uint64_t record = GHOST_BLOCK_RECORD_SIZE + (writer->desc->sign ? GHOST_DIGEST_SIZE : 0);
    return size + *block_count * record;
}

static void append_proofs(Buffer *front, const PakSigningKey *key) {
    size_t covered = front->size;
    if (!front->failed) buffer_u64(front, checksum_add(0, front->data, covered));
    uint8_t *signature = key ? buffer_extend(front, GHOST_SIGNATURE_SIZE) : NULL;
    if (!signature) return;
    uint8_t public_key[crypto_sign_PUBLICKEYBYTES], pair[crypto_sign_SECRETKEYBYTES];
    crypto_sign_seed_keypair(public_key, pair, key->seed);
    crypto_sign_detached(signature, NULL, front->data, covered, pair);
}

// The salt is made from sizes alone, so that the same files give the same pak, and it gives away
// no name and no content.
static bool stretch_secret(Writer *writer, uint8_t salt[PAK_SALT_SIZE], Error *err) {
    Buffer sizes = {0};
    ARRAY_EACH (const PakFile, file, &writer->files->files) {
        buffer_u32(&sizes, (uint32_t)file->size);
        buffer_u16(&sizes, (uint16_t)strlen(file->name));
    }
    crypto_generichash(salt, PAK_SALT_SIZE, sizes.data, sizes.size, NULL, 0);
    bool ok = sizes.failed ? error_out_of_memory(err) : pak_keys_stretch(&writer->keys, salt, err);
    buffer_free(&sizes);
    return ok;
}

static bool write_ghost(Writer *writer, Error *err) {
    const PakWriteDesc *desc = writer->desc;
    if (desc->passphrase && !pak_keys_add_passphrase(&writer->keys, desc->passphrase, err))
        return false;
    uint8_t salt[PAK_SALT_SIZE];
    size_t salt_size = desc->passphrase && !desc->is_stretched ? sizeof salt : 0;
    if (salt_size && !stretch_secret(writer, salt, err)) return false;
    writer->zstd = ZSTD_createCCtx();
    if (!writer->zstd) return error_out_of_memory(err);
    uint32_t block_count = 0;
    uint64_t start = writer->offset, index_size = measure_index(writer, &block_count);
    if (index_size > ARCHIVE_MAX_INDEX_SIZE)
        return error_set(err, "the index would be over the limit of %d MiB",
                         (int)(ARCHIVE_MAX_INDEX_SIZE >> 20));
    writer->offset += GHOST_HEADER_SIZE + salt_size + index_size + GHOST_CHECK_SIZE +
                      (desc->sign ? GHOST_SIGNATURE_SIZE : 0);
    if (!write_blocks(writer, err)) return false;

    Buffer *front = &writer->plain, *index = &writer->blocks;
    buffer_append(index, writer->entries.data, writer->entries.size);
    buffer_append_text(front, GHOST_PAK_MAGIC);
    buffer_u32(front, salt_size ? GHOST_PAK_VERSION : GHOST_PAK_UNSALTED);
    buffer_u32(front, (desc->sign ? GHOST_SIGNED : 0) | (desc->passphrase ? GHOST_ENCRYPTED : 0));
    buffer_u32(front, (uint32_t)writer->files->files.count);
    buffer_u32(front, block_count);
    buffer_u64(front, index_size);
    if (salt_size) buffer_append(front, salt, salt_size);
    if (desc->passphrase)
        ghost_seal(writer->keys.secret, buffer_bytes(index), front);
    else
        buffer_append(front, index->data, index->size);
    append_proofs(front, desc->sign);
    if (front->failed || index->failed || writer->entries.failed) return error_out_of_memory(err);
    return os_draft_write(writer->draft, start, buffer_bytes(front), err);
}

bool pak_write_into(PakFiles *files, const PakWriteDesc *desc, OsDraft *draft, uint64_t *offset,
                    Error *err) {
    if (desc->classic && (desc->sign || desc->passphrase))
        return error_set(err, "a classic pak cannot be signed or encrypted");
    if (!settle_names(files, desc->classic, err)) return false;
    Writer writer = {.files = files, .desc = desc, .draft = draft, .offset = *offset};
    ARRAY_EACH (const PakFile, file, &files->files) writer.total += file->size;
    if (writer.total > ARCHIVE_MAX_TOTAL_SIZE)
        return error_set(err, "the files are over the limit of %d GiB for a pak",
                         (int)(ARCHIVE_MAX_TOTAL_SIZE >> 30));
    bool ok = desc->classic ? write_classic(&writer, err) : write_ghost(&writer, err);
    *offset = writer.offset;
    ZSTD_freeCCtx(writer.zstd);
    Buffer *buffers[] = {&writer.plain, &writer.packed, &writer.sealed, &writer.blocks,
                         &writer.entries};
    for (size_t i = 0; i < COUNT_OF(buffers); i++) buffer_free(buffers[i]);
    return ok;
}

bool pak_write(PakFiles *files, const PakWriteDesc *desc, const char *path, Error *err) {
    OsDraft *draft = os_draft_open(path, OS_DRAFT_PLAIN, err);
    if (!draft) return false;
    if (pak_write_into(files, desc, draft, &(uint64_t){0}, err))
        return os_draft_commit(draft, NULL, err);
    os_draft_abandon(draft);
    return false;
}
