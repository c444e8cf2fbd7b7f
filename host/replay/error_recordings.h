// The recordings that errors leave behind. They share one folder of the user's own.
#pragma once

#include "platform/file.h"

// Gives the path for a new one, and removes all but the latest few.
bool error_recordings_make_room(char path[OS_PATH_MAX], Error *err);
