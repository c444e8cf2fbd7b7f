// What an open archive keeps between reads: unpacked blocks, and decompressors.
#include "pak/format.h"

#include <libdeflate.h>
#include <string.h>
#include <zstd.h>

enum {
    CACHE_BUDGET = 16 << 20, // Bytes of blocks for each archive. The newest stays, however large.
    KEPT_BUFFER_SIZE = 256 << 10,
};

static void free_codecs(Codecs *codecs) {
    libdeflate_free_decompressor(codecs->deflate);
    ZSTD_freeDCtx(codecs->zstd);
    buffer_free(&codecs->stored);
    free(codecs);
}

Codecs *archive_borrow_codecs(const Archive *archive, Error *err) {
    ArchiveCache *cache = archive->cache;
    Codecs *codecs = NULL;
    os_monitor_enter(cache->monitor);
    if (cache->idle_codecs.count > 0) codecs = cache->idle_codecs.items[--cache->idle_codecs.count];
    os_monitor_leave(cache->monitor);
    if (!codecs) codecs = calloc(1, sizeof *codecs);
    if (!codecs) error_out_of_memory(err);
    return codecs;
}

void archive_return_codecs(const Archive *archive, Codecs *codecs) {
    ArchiveCache *cache = archive->cache;
    if (codecs->stored.capacity > KEPT_BUFFER_SIZE) buffer_free(&codecs->stored);
    os_monitor_enter(cache->monitor);
    bool kept = ARRAY_PUSH(&cache->idle_codecs, codecs);
    os_monitor_leave(cache->monitor);
    if (!kept) free_codecs(codecs);
}

bool codecs_inflate(Codecs *codecs, Bytes stored, uint8_t *out, size_t size, Error *err) {
    if (!codecs->deflate) codecs->deflate = libdeflate_alloc_decompressor();
    if (!codecs->deflate) return error_out_of_memory(err);
    return libdeflate_deflate_decompress(codecs->deflate, stored.data, stored.size, out, size,
                                         NULL) == LIBDEFLATE_SUCCESS ||
           error_set(err, "its compressed data is corrupt");
}

bool codecs_unzstd(Codecs *codecs, Bytes stored, uint8_t *out, size_t size, Error *err) {
    if (!codecs->zstd) codecs->zstd = ZSTD_createDCtx();
    if (!codecs->zstd) return error_out_of_memory(err);
    return ZSTD_decompressDCtx(codecs->zstd, out, size, stored.data, stored.size) == size ||
           error_set(err, "its compressed data is corrupt");
}

static void make_room(const Archive *archive, uint64_t size) {
    ArchiveCache *cache = archive->cache;
    while (cache->cached_size > 0 && cache->cached_size + size > CACHE_BUDGET) {
        ArchiveBlock *block = &archive->blocks.items[cache->next_to_evict];
        cache->next_to_evict = (cache->next_to_evict + 1) % archive->blocks.count;
        if (!block->cached) continue;
        cache->cached_size -= block->size;
        free(block->cached);
        block->cached = NULL;
    }
}

bool archive_read_from_block(const Archive *archive, const ArchiveEntry *entry, uint8_t *out,
                             Error *err) {
    if (entry->size == 0) return true;
    ArchiveBlock *block = &archive->blocks.items[entry->block];
    if (entry->size == block->size)
        return archive->format->read_block(archive, entry->block, out, err);

    ArchiveCache *cache = archive->cache;
    os_monitor_enter(cache->monitor);
    bool cached = block->cached != NULL;
    if (cached) memcpy(out, block->cached + entry->offset, entry->size);
    os_monitor_leave(cache->monitor);
    if (cached) return true;

    // Unpacking happens outside the monitor, so that a worker never stalls the main thread.
    uint8_t *data = malloc(block->size);
    if (!data) return error_out_of_memory(err);
    bool ok = archive->format->read_block(archive, entry->block, data, err);
    if (ok) memcpy(out, data + entry->offset, entry->size);
    os_monitor_enter(cache->monitor);
    if (ok && !block->cached) {
        make_room(archive, block->size);
        cache->cached_size += block->size;
        block->cached = data;
        data = NULL;
    }
    os_monitor_leave(cache->monitor);
    free(data);
    return ok;
}

void archive_cache_free(Archive *archive) {
    ArchiveCache *cache = archive->cache;
    if (!cache) return;
    ARRAY_EACH (ArchiveBlock, block, &archive->blocks) free(block->cached);
    ARRAY_EACH (Codecs *, codecs, &cache->idle_codecs) free_codecs(*codecs);
    ARRAY_FREE(&cache->idle_codecs);
    if (cache->monitor) os_monitor_destroy(cache->monitor);
    free((void *)cache->sorted);
    free(cache);
}

bool archive_own_block(const Archive *archive, size_t index, uint64_t *offset, uint64_t *size) {
    const ArchiveEntry *entry = archive_entry(archive, index);
    if (entry->size == 0 || entry->block >= archive->blocks.count) return false;
    const ArchiveBlock *block = &archive->blocks.items[entry->block];
    *offset = archive->input.offset + block->offset;
    *size = block->stored_size;
    return block->size == entry->size;
}
