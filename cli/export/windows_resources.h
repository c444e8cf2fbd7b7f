// What Windows shows of a program without running it: its icon, title and version, and its
// manifest.
#pragma once

#include "assets/texture.h"

typedef struct {
    const char *title, *version, *author, *file_name; // UTF-8. Each may be "".
    const Texture *icon;                              // Without pixels if there is none.
} WindowsDetails;

// Appends a resource section that will lie at `address` in the loaded program.
bool windows_resources_write(const WindowsDetails *details, uint32_t address, Buffer *out,
                             Error *err);
