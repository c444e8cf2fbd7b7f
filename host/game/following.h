// Which of the files that change on disk a run is told of.
#pragma once

#include "platform/file.h"
#include "replay/read_log.h"
#include "sim/simulation.h"

typedef struct Following Following;

Following *following_create(const Simulation *sim, ReadLog *read_log, Error *err);
void following_destroy(Following *following);
// As changes_poll, but it leaves out the files that cannot matter, and may leave no name.
bool following_poll(Following *following, OsListing *names, Error *problem);
