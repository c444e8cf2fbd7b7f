// The parts of `ghost pak` that write paks. Each returns the exit status.
#pragma once

#include "cli/command.h"
#include "pak/pak.h"

int pak_create(const Arguments *arguments);
int pak_build(const Arguments *arguments);

// What the paks of a list are made from, for `ghost run --paks`. A zeroed one is empty.
typedef struct {
    ARRAY(PakStandIn) paks; // Those that lie in the game's folder.
    Arena storage;
} PakSources;

// Free them whether or not it fails.
bool pak_sources_read(PakSources *sources, const char *list, const char *game, Error *err);
void pak_sources_free(PakSources *sources);
