// The file that holds a run. docs/replay.md describes the format.
#pragma once

#include "core/error.h"
#include "replay/sums.h"
#include "sim/origin.h"
#include "tick/record.h"

#define RECORDING_MAGIC "GHOSTREC"
#define RECORDING_VERSION 2
#define RECORDING_HEADER_SIZE 13
#define RECORDING_MAX_SIZE ((size_t)1 << 30) // Unpacked.

// These numbers are stored in recordings.
typedef enum {
    ITEM_ABOUT = 1,    // Ghost's version and the solver's name.
    ITEM_START = 2,    // A new simulation: its origin and its first record.
    ITEM_TICK = 3,     // A tick's record.
    ITEM_IDLE = 4,     // A number of ticks whose records are empty.
    ITEM_EDIT = 5,     // The record of a step between ticks.
    ITEM_SUMS = 6,     // The checksums of the ticks since the last such item.
    ITEM_FILE = 7,     // The name and hash of a file that the run read.
    ITEM_ORIGINAL = 8, // The name and first contents of a file that was edited later.
    ITEM_QUIT = 9,     // The record of the game's `quit`.
    ITEM_SHARED = 10,  // The bytes of a read, to which later records point.
    ITEM_SURVEY = 11,  // The game's own data.
    ITEM_SHOWN = 12,   // A question that `draw` asked, and the answer from now on.
    ITEM_ABSENT = 13,  // The name of a file that the run missed, and that was added later.
} ItemKind;

typedef struct {
    ItemKind kind;
    Bytes payload;
} Item;

// A loaded recording. A zeroed one is empty.
typedef struct {
    Buffer items; // Whole ones only.
    bool cut;     // It was never closed, as after a crash.
} Recording;

// A point between two steps of a run.
typedef struct {
    size_t offset; // Among the items: all before it is done,
    uint64_t idle; // and so many empty ticks after it.
    Sums sums;
} RecordingPlace;

bool recording_parse(Recording *recording, const char *name, Bytes file, Error *err);
bool recording_load(Recording *recording, const char *path, Error *err);
void recording_free(Recording *recording);
// A whole file: the header, and the items packed.
bool recording_pack(Bytes items, Buffer *out, Error *err);
void recording_write_header(Buffer *out, bool packed);

void item_write(Buffer *out, ItemKind kind, Bytes payload);
bool item_next(Reader *items, Item *out);

void origin_write(Buffer *out, const Origin *origin);
// Leaves the reader at the start's record. The origin points into the payload.
Origin origin_read(Reader *payload);
