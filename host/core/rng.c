#include "core/rng.h"

static uint64_t splitmix(uint64_t *counter) {
    uint64_t z = *counter += 0x9E3779B97F4A7C15u;
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9u;
    z = (z ^ z >> 27) * 0x94D049BB133111EBu;
    return z ^ z >> 31;
}

Rng rng_seeded(uint64_t seed, uint64_t stream) {
    Rng rng;
    uint64_t counter = seed ^ splitmix(&stream);
    for (size_t i = 0; i < COUNT_OF(rng.state); i++) rng.state[i] = splitmix(&counter);
    return rng;
}

uint64_t rng_up_to(Rng *rng, uint64_t highest) {
    uint64_t mask = UINT64_MAX >> __builtin_clzll(highest | 1), value;
    do value = rng_next(rng) & mask;
    while (value > highest);
    return value;
}
