// The person who runs the program.
#pragma once

#include "core/buffer.h"
#include "platform/file.h"

// Where programs keep this user's data, with a slash at its end. It may not exist yet.
bool os_user_data_folder(char out[OS_PATH_MAX], Error *err);
// Appends the languages that the user prefers, the first first, as "pt-BR" or "de" and a NUL.
void os_user_locales(Buffer *out);
// Lets the user get at a folder's files, and writes the end of a sentence that says how.
void os_user_offer_folder(const char *path, char out[OS_PATH_MAX]);
