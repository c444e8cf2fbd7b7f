// The files that a web export's page loads: the player, its fonts, the game in pieces, the icon.
#pragma once

#include "cli/export/export.h"

typedef struct {
    char name[64]; // From the page. It follows the contents, so no browser uses a stale copy.
    const char *type;
    Bytes bytes;
    bool late; // A piece that is fetched only when the game wants it.
} SiteFile;

// A zeroed one is empty.
typedef struct {
    SiteFile script, wasm, notices;
    SiteFile decoders;      // The part of the player that the simplest games never call.
    SiteFile sans, mono;    // The built-in fonts. The player has only their Latin letters.
    SiteFile icon, plugin;  // The `type` of each is NULL if the game has none.
    ARRAY(SiteFile) pieces; // Of the game's bundle, in order.
    Buffer script_bytes, wasm_bytes, decoders_bytes, notices_bytes, bundle;
} Site;

// With `split`, the fonts and each pak inside the game that game.json does not mount are late.
bool site_gather(Site *site, Export *export, bool split, Error *err);
void site_free(Site *site);
// Counts through all the files from 0. NULL past the last.
const SiteFile *site_file(const Site *site, size_t index);
