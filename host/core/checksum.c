#include "core/checksum.h"

#include <xxhash.h>

uint64_t checksum_add(uint64_t sum, const void *data, size_t size) {
    return XXH3_64bits_withSeed(data, size, sum);
}
