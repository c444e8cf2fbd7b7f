// The person who runs the program.
#pragma once

#include "platform/file.h"

// Where programs keep this user's data, with a slash at its end. It may not exist yet.
bool os_user_data_folder(char out[OS_PATH_MAX], Error *err);
// Lets the user get at a folder's files, and writes the end of a sentence that says how.
void os_user_offer_folder(const char *path, char out[OS_PATH_MAX]);
