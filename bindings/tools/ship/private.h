// Which files are private: those that stay with the maker unless something asks for them.
#pragma once

#include "core/base.h"

enum {
    PRIVATE_SIGNING_KEY = 1 << 0, // Never goes in.
    PRIVATE_KEY_TEXT = 1 << 1,    // Holds a private key, whatever it is called.
    PRIVATE_PACKAGES = 1 << 2,
    PRIVATE_SECRET = 1 << 3,
    PRIVATE_HIDDEN = 1 << 4,
    PRIVATE_BACKUP = 1 << 5,
    PRIVATE_LOG = 1 << 6,
    PRIVATE_RECORDING = 1 << 7,
    PRIVATE_SOURCE_ART = 1 << 8,
    PRIVATE_EXPORT = 1 << 9,
    PRIVATE_TEST = 1 << 10,
    PRIVATE_PUBLIC_KEY = 1 << 11,
    PRIVATE_BESIDE = 1 << 12, // The game looks for it beside the executable.
};

// These are private only in a game, and not in a pak of assets.
#define PRIVATE_IN_GAME (PRIVATE_TEST | PRIVATE_PUBLIC_KEY)

// A web export keeps all but its page in this folder.
#define WEB_EXPORT_FOLDER "ghost-data"
// Whether a file that starts so is the page or the zip of a web export.
bool private_is_web_export(Bytes head);

unsigned private_by_name(const char *name);
#define PRIVATE_HEAD_SIZE 16384
// `head` is the file's start. `path` may be NULL.
unsigned private_by_content(Bytes head, const char *path);
// What to call files of the first of these kinds, in the plural.
const char *private_label(unsigned found);
