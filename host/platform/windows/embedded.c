// Takes the place of core/embedded.c. To keep an exported game small, the files are embedded
// compressed, and each is unpacked when it is first asked for.
#include "core/embedded.h"

#include "core/array.h"
#include "platform/windows/system.h"

#include <string.h>

#define ZSTD_STATIC_LINKING_ONLY
#include <zstd.h>

// Empty if memory ran out.
static Bytes unpack(Bytes packed) {
    size_t size = ZSTD_findFrameCompressedSize(packed.data, packed.size);
    size_t room = ZSTD_decompressBound(packed.data, size);
    uint8_t *data = calloc(room + 1, 1);
    size = data ? ZSTD_decompress(data, room, packed.data, size) : 0;
    if (!ZSTD_isError(size)) return (Bytes){data, size};
    free(data);
    return (Bytes){0};
}

Bytes embedded_find(const char *name) {
    static ARRAY(Bytes) unpacked; // Forced global: they last as long as the program.
    static SRWLOCK lock;          // Forced global, with them.
    const EmbeddedFile *file = embedded_files;
    while (file->name && strcmp(file->name, name) != 0) file++;
    size_t place = (size_t)(file - embedded_files);
    Bytes bytes = {0};
    AcquireSRWLockExclusive(&lock);
    if (file->name && ARRAY_RESERVE(&unpacked, place + 1)) {
        if (!unpacked.items[place].data)
            unpacked.items[place] = unpack((Bytes){file->start, (size_t)(file->end - file->start)});
        bytes = unpacked.items[place];
    }
    ReleaseSRWLockExclusive(&lock);
    return bytes;
}
