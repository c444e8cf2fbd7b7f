// Ways out of the game: the user's browser and file manager, and the maker's plug-in.
#pragma once

#include "core/error.h"
#include "platform/ghost_plugin.h"

// Each hands over one argument, with no shell, and does not wait. The caller has checked the URL.
bool os_open_url(const char *url, Error *err);
bool os_open_folder(const char *real_path, Error *err);

// Loads the library at a real path for good, and finds its entry. With a NULL path, `*out` is NULL
// too, except on a page whose script offers a plug-in.
bool os_find_plugin(const char *path, GhostPluginOpen **out, Error *err);
