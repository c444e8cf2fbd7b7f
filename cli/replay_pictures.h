// `ghost replay --frames` and `--gif`.
#pragma once

#include "cli/run_options.h"

// clang-format off
#define PICTURE_FLAGS \
    {"--frames", "DIR", "Write a PNG of each tick there, headless"}, \
    {"--gif", "FILE", "Write a looping GIF, headless"}, \
    {"--from", "TICK", "The first tick of the pictures (default: 1)"}, \
    {"--to", "TICK", "Their last tick (default: the recording's)"}, \
    {"--scrub", "TICK", "Then show the timeline dragged to this tick; may be repeated"}
// clang-format on

bool pictures_are_wanted(const Arguments *arguments); // Any of those flags is given.
// Plays the options' recording, and returns the exit status.
int pictures_take(RunOptions *options, const Arguments *arguments);
