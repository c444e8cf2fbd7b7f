// The entry points for libFuzzer; `./dev fuzz` builds and runs this.
//
//     fuzzer                                  lists the targets
//     fuzzer --target=NAME --seeds=FOLDER     writes the target's seeds there
//     fuzzer --target=NAME [libFuzzer's own arguments]
#include "mutate.h"
#include "targets.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int LLVMFuzzerInitialize(const int *count, char ***arguments);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t room);

static Trial trial; // Forced global: libFuzzer passes no context.

static void close_trial(void) { trial_close(&trial); }

static const char *option(char **arguments, const char *prefix) {
    for (; *arguments; arguments++)
        if (strncmp(*arguments, prefix, strlen(prefix)) == 0) return *arguments + strlen(prefix);
    return NULL;
}

static void write_seeds(const FuzzTarget *target, const char *folder) {
    Error err;
    Buffer seed = {0};
    REQUIRE(os_make_folders(folder, &err));
    for (size_t i = 0; fuzz_seed(target, i, &seed); i++) {
        char path[OS_PATH_MAX];
        snprintf(path, sizeof path, "%s/seed-%zu", folder, i);
        REQUIRE(os_write_file(path, buffer_bytes(&seed), &err));
    }
    buffer_free(&seed);
}

int LLVMFuzzerInitialize(const int *count, char ***arguments) {
    (void)count;
    const char *name = option(*arguments, "--target="), *seeds = option(*arguments, "--seeds=");
    const FuzzTarget *target = fuzz_targets;
    for (; target->name && !(name && strcmp(name, target->name) == 0); target++)
        if (!name) puts(target->name);
    if (!name) exit(0);
    if (!target->name) {
        fprintf(stderr, "there is no target '%s'\n", name);
        exit(2);
    }
    if (seeds) {
        write_seeds(target, seeds);
        exit(0);
    }
    trial_open(&trial, target);
    signal(SIGABRT, SIG_DFL); // libFuzzer leaves a game's handler be, and would keep no input.
    atexit(close_trial);
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Error err;
    trial_run(&trial, (Bytes){data, size}, &err);
    return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed) {
    Rng rng = rng_seeded(seed, 0);
    if (size == 0 || rng_next(&rng) % 2) return LLVMFuzzerMutate(data, size, room);
    Buffer input = {0};
    buffer_append(&input, data, size);
    mutate(&input, &rng);
    size = MIN(input.size, room);
    memcpy(data, buffer_text(&input), size);
    buffer_free(&input);
    return size;
}
