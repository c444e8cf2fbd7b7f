// The person who runs the program.
#pragma once

#include "platform/file.h"

// Where programs keep this user's data, with a slash at its end. It may not exist yet.
bool os_user_data_folder(char out[OS_PATH_MAX], Error *err);
