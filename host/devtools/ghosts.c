#include "devtools/ghosts.h"

#include <stdlib.h>
#include <string.h>

enum { MOVED = 48 }; // A pixel this far from the background, summed over its channels, has moved.
#define FAINTEST 0.3f
#define STRONGEST 0.6f

static int brightness(const uint8_t *pixel) { return pixel[0] + pixel[1] + pixel[2]; }

static int distance(const uint8_t *a, const uint8_t *b) {
    return abs(a[0] - b[0]) + abs(a[1] - b[1]) + abs(a[2] - b[2]);
}

// What stands still is what the pixel shows most of the time: its median by brightness.
static const uint8_t *background(uint8_t *const *frames, int count, size_t at) {
    const uint8_t *sorted[GHOSTS_MAX_FRAMES];
    for (int i = 0; i < count; i++) {
        int place = i;
        for (; place > 0 && brightness(sorted[place - 1]) > brightness(frames[i] + at); place--)
            sorted[place] = sorted[place - 1];
        sorted[place] = frames[i] + at;
    }
    return sorted[count / 2];
}

static bool is_still(uint8_t *const *frames, int count, size_t at) {
    for (int i = 1; i < count; i++)
        if (memcmp(frames[i] + at, frames[0] + at, 4) != 0) return false;
    return true;
}

void ghosts_compose(uint8_t *const *frames, int count, size_t pixels, uint8_t *out) {
    memset(out, 0, pixels * 4);
    for (size_t at = 0; at < pixels * 4; at += 4) {
        if (is_still(frames, count, at)) continue;
        const uint8_t *behind = background(frames, count, at);
        for (int i = count - 1; i >= 0; i--) {
            if (distance(frames[i] + at, behind) < MOVED) continue;
            float alpha = FAINTEST + (STRONGEST - FAINTEST) * (float)i / (float)(count - 1);
            for (size_t c = at; c < at + 4; c++) out[c] = (uint8_t)((float)frames[i][c] * alpha);
            break;
        }
    }
}
