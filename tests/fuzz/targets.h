// One table of the parsers that Ghost has of its own, for libFuzzer and for the seeded test alike.
// Paths are relative to the repository's root, where both run.
#pragma once

#include "assets/assets.h"
#include "tools/debugger/debugger.h"

typedef struct Trial Trial;

typedef struct {
    const char *name;
    // Whether the parser took the input. It aborts if a promise about the result is broken.
    bool (*parse)(Trial *trial, Bytes input, Error *err);
    const char *folder;    // Optional. Mounted, for the files that the input refers to.
    const char *file;      // Optional. The input stands in for this file of the folder.
    const char *seeds[6];  // Valid inputs, below tests/. With none, `file` is the seed.
    const AssetKind *kind; // Of the asset to load.
    const char *asset;     // Its name, if that is not `file`.
    // Optional. Puts checksums right, so that changed bytes get past them.
    void (*mend)(uint8_t *data, size_t size);
    // Optional. Writes the seeds, in place of files.
    bool (*write_seed)(size_t index, Buffer *out);
    bool plays;  // The folder is a game, to be run.
    bool debugs; // And it has a debugger.
} FuzzTarget;

extern const FuzzTarget fuzz_targets[]; // Ends with a zeroed one.

// What a target keeps from one input to the next. Only one may be open at a time.
struct Trial {
    const FuzzTarget *target;
    char scratch[OS_PATH_MAX]; // A folder.
    Paks *paks;                // With the target's folder, if it has one.
    Workers *workers;
    struct Game *game; // Of a target that plays. It owns the two above.
    Simulation *sim;
    Debugger *debugger; // Of a target that debugs, and all that it needs of a run.
    Run run;
};

void trial_open(Trial *trial, const FuzzTarget *target);
void trial_close(Trial *trial);
bool trial_run(Trial *trial, Bytes input, Error *err);
// Replaces what `out` holds. False past the last seed.
bool fuzz_seed(const FuzzTarget *target, size_t index, Buffer *out);

#define REQUIRE(condition) ((condition) ? (void)0 : fuzz_broken(__FILE__, __LINE__, #condition))
_Noreturn void fuzz_broken(const char *file, int line, const char *promise);
