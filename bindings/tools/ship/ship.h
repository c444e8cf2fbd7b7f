// What leaves the maker's machine: the one rule of `export`, `pak create` and `pak build`.
// Offer files to a Shipment, choose among them, and write what was chosen.
#pragma once

#include "core/name_map.h"
#include "pak/writer.h"
#include "tools/check/check.h"

// A file that was offered, or a link or folder that cannot be looked into.
typedef struct {
    PakFile file;
    const char *obstacle; // Why it cannot go in whatever names it, or NULL.
    unsigned privacy;     // PRIVATE_* bits.
    const char *named_by; // The file that gives its very name, or NULL.
    bool required;        // That file does not expect to do without it.
    bool asked_about;     // The game tests whether it is there, and so can do without it.
    bool excluded, asked_for, reached, chosen;
} ShipFile;

typedef struct {
    const char *text;
    const char *origin; // The flag that gave it.
    bool includes, matched;
} ShipPattern;

// A zeroed one is empty.
typedef struct {
    const char *main_script; // NULL: "main.lua", if there is one.
    bool only_named;         // What the game does not name stays out, private or not.
    ARRAY(ShipFile) files;
    ARRAY(ShipPattern) patterns;
    NameMap places; // Of `files`, by name.
    Arena storage;
} Shipment;

void shipment_free(Shipment *shipment);
// Forgets the files, and keeps the patterns.
void shipment_clear(Shipment *shipment);

// offers.c

// Offers a real file or folder as pak_files_add would add it. With `confined`, links that lead out
// of the folder are not followed.
bool shipment_offer(Shipment *shipment, const char *path, const char *name, bool confined,
                    Error *err);
// Offers each at the root. To give a file is to ask for it, unless all of its folder is given.
bool shipment_offer_all(Shipment *shipment, const char *const *paths, size_t count, Error *err);
bool shipment_offer_bytes(Shipment *shipment, const char *name, Bytes bytes, Error *err);
ShipFile *shipment_find(const Shipment *shipment, const char *name); // NULL if it was not offered.
// Appends the file, or as much of its start as `most` allows. Nothing if it cannot be read.
void ship_file_read(const ShipFile *offered, size_t most, Buffer *out);

// choice.c

// The texts must outlast the shipment.
bool shipment_add_pattern(Shipment *shipment, bool includes, const char *text, const char *origin,
                          Error *err);
// Sets `chosen` in the files that go in. Fails if one that the game names cannot.
bool shipment_choose(Shipment *shipment, Error *err);
// Before choosing files that lie inside a game's folder: asks for those that this game names.
void shipment_consult_game(Shipment *shipment);
// Fails if a pattern has matched nothing in any choice so far.
bool shipment_check_patterns(const Shipment *shipment, Error *err);
// Adds the chosen files, the main script as "main.lua".
bool shipment_pack(const Shipment *shipment, PakFiles *out, Error *err);

// summary.c

// Prints what stays out, and which private files go in.
void shipment_print_summary(const Shipment *shipment);

// vetting.c

// Prints the faults of the game that `files` make, and fails if players would meet one. A game that
// saves fails too if it has only a `default_id`, which is NULL for one with an id of its own.
bool shipment_vet(const Shipment *shipment, PakFiles *files, CheckDepth depth,
                  const char *default_id, Error *err);
