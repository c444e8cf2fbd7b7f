// The licence notices that travel with an exported game, from the system's own copyright files.
#pragma once

#include "platform/program.h"

// Appends `linked`, the notices of what is inside the host, and then those of the libraries. Warns
// on standard error of a library whose notice cannot be found.
void linux_notices_write(Bytes linked, const OsLibraries *libraries, Buffer *out);
