// A slip on the command line, such as `--record main.lua`, must not cost anyone a file.
#pragma once

#include "cli/command.h"

// Fails if a flag names an output that would replace a file of another kind.
bool outputs_check_flags(const Arguments *arguments, Error *err);
// The same for a pak that is about to be written.
bool outputs_check_pak(const char *path, Error *err);
// Makes the folder that an output is to lie in.
bool outputs_make_parent(const char *path, Error *err);
