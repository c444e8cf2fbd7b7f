// One picture of all that moves over a stretch of frames. It works on pixels, so it serves however
// a game draws.
#pragma once

#include "core/base.h"

#define GHOSTS_MAX_FRAMES 24

// `frames` are opaque RGBA pictures of `pixels` pixels each, oldest first. Fills `out` with
// premultiplied RGBA: transparent where nothing moves, and more solid for later frames.
void ghosts_compose(uint8_t *const *frames, int count, size_t pixels, uint8_t *out);
