// Names of a game's files. A normal name is relative to the game's root, has single forward
// slashes between its parts, and holds no "." or "..". The root itself is "".
#pragma once

#include "core/error.h"

#define PAK_PATH_MAX 1024 // Bytes, with the NUL.

// Accepts `./a`, `a\b`, `a//b` and `a/../b`. Refuses an absolute path, and one that leaves the
// root. `out` may be `path`.
bool pak_path_normalize(const char *path, char out[PAK_PATH_MAX], Error *err);
// The normal name of `path` as written inside the file `from`: relative to that file's folder.
bool pak_path_resolve(const char *from, const char *path, char out[PAK_PATH_MAX], Error *err);
// The normal name of `path` inside `folder`, which may be "".
bool pak_path_join(const char *folder, const char *path, char out[PAK_PATH_MAX], Error *err);
// A normal name has its accents composed (NFC). This parts them from their letters, as a Mac's
// disk does. False if that changes nothing.
bool pak_path_decompose(const char *name, char out[PAK_PATH_MAX]);

// These take normal names.
const char *pak_path_base(const char *name); // What follows the last slash.
// The rest of `name` below `folder`: "" for the folder itself, and NULL for a name outside it.
const char *pak_path_below(const char *folder, const char *name);
// Whether it is what a file manager leaves behind: `__MACOSX/`, `._*` or `.DS_Store`.
bool pak_path_is_litter(const char *name);
// The length of an ending such as ".pak" or ".tar.gz" that marks an archive, or 0.
size_t pak_path_archive_ending(const char *name);
// Whether it is a `*_test.lua`, or is or lies in the game's top folder `tests` or `test`.
bool pak_path_is_test(const char *name);
// Whether it, or a folder that it lies in, starts with a dot.
bool pak_path_is_hidden(const char *name);

// Where Ghost supplies an extension, the file may have it in upper case. Steps `extension` to its
// next spelling: ".lvl.json", ".lvl.JSON", ".LVL.JSON". False at the last.
bool pak_path_raise(char *extension);
