// Aseprite's blend modes: the formulas of the W3C's Compositing and Blending, and three more. Each
// rounds as the editor does, so that the pixels equal those of an exported PNG.
#include "assets/image/aseprite.h"

#include <string.h>

// In the order of their numbers in the file.
enum {
    NORMAL,
    MULTIPLY,
    SCREEN,
    OVERLAY,
    DARKEN,
    LIGHTEN,
    COLOR_DODGE,
    COLOR_BURN,
    HARD_LIGHT,
    SOFT_LIGHT,
    DIFFERENCE,
    EXCLUSION,
    HUE,
    SATURATION,
    COLOR,
    LUMINOSITY,
    ADDITION,
    SUBTRACT,
    DIVIDE
};

static int divide(int a, int b) { return a == 0 ? 0 : a >= b ? 255 : (a * 255 + b / 2) / b; }
static int screen(int a, int b) { return a + b - aseprite_times(a, b); }

static int hard_light(int below, int above) {
    return above < 128 ? aseprite_times(below, 2 * above) : screen(below, 2 * above - 255);
}

static double soft_light(double below, double above) {
    if (above <= 0.5) return below - (1 - 2 * above) * below * (1 - below);
    double lit = below <= 0.25 ? ((16 * below - 12) * below + 4) * below : sqrt(below);
    return below + (2 * above - 1) * (lit - below);
}

static int mix_channel(int mode, int below, int above) {
    switch (mode) {
    case MULTIPLY: return aseprite_times(below, above);
    case SCREEN: return screen(below, above);
    case OVERLAY: return hard_light(above, below); // NOLINT(readability-suspicious-call-argument)
    case DARKEN: return MIN(below, above);
    case LIGHTEN: return MAX(below, above);
    case COLOR_DODGE: return divide(below, 255 - above);
    case COLOR_BURN: return 255 - divide(255 - below, above);
    case HARD_LIGHT: return hard_light(below, above);
    case SOFT_LIGHT: return (int)floor(soft_light(below / 255.0, above / 255.0) * 255 + 0.5);
    case DIFFERENCE: return abs(below - above);
    case EXCLUSION: return below + above - 2 * aseprite_times(below, above);
    case ADDITION: return MIN(below + above, 255);
    case SUBTRACT: return MAX(below - above, 0);
    default: return divide(below, above);
    }
}

static double lowest(const double *c) { return MIN(MIN(c[0], c[1]), c[2]); }
static double highest(const double *c) { return MAX(MAX(c[0], c[1]), c[2]); }
static double luminosity(const double *c) { return 0.3 * c[0] + 0.59 * c[1] + 0.11 * c[2]; }

// The modes that take hue, saturation and luminosity each from one of the two colours.
static void mix_whole(int mode, const uint8_t *below, const uint8_t *above, uint8_t *out) {
    double b[3], a[3], c[3];
    for (int i = 0; i < 3; i++) b[i] = below[i] / 255.0, a[i] = above[i] / 255.0;
    memcpy(c, mode == HUE || mode == COLOR ? a : b, sizeof c);
    if (mode == HUE || mode == SATURATION) {
        const double *model = mode == HUE ? b : a;
        double wanted = highest(model) - lowest(model), low = lowest(c), range = highest(c) - low;
        for (int i = 0; i < 3; i++) c[i] = range > 0 ? (c[i] - low) * wanted / range : 0;
    }
    double lift = luminosity(mode == LUMINOSITY ? a : b) - luminosity(c);
    for (int i = 0; i < 3; i++) c[i] += lift;
    double grey = luminosity(c), low = lowest(c), high = highest(c);
    for (int i = 0; i < 3; i++) {
        if (low < 0 && grey > low) c[i] = grey + (c[i] - grey) * grey / (grey - low);
        if (high > 1 && high > grey) c[i] = grey + (c[i] - grey) * (1 - grey) / (high - grey);
        out[i] = (uint8_t)(255 * CLAMP(c[i], 0, 1));
    }
}

void aseprite_blend(uint8_t *below, const uint8_t *above, int mode, int opacity) {
    int alpha = aseprite_times(above[3], opacity), ground = below[3];
    if (alpha == 0) return;
    if (ground == 0 || (alpha == 255 && mode == NORMAL)) {
        memcpy(below, above, 3);
        below[3] = (uint8_t)alpha;
        return;
    }
    uint8_t mixed[3];
    if (mode >= HUE && mode <= LUMINOSITY)
        mix_whole(mode, below, above, mixed);
    else
        for (int i = 0; i < 3; i++)
            mixed[i] = mode == NORMAL ? above[i] : (uint8_t)mix_channel(mode, below[i], above[i]);
    int overlap = aseprite_times(ground, alpha), total = ground + alpha - overlap;
    for (int i = 0; i < 3; i++) {
        int plain = below[i] + (above[i] - below[i]) * alpha / total;
        int blended = below[i] + (mixed[i] - below[i]) * alpha / total;
        // The mode counts only as far as there is something below to blend with.
        int value = plain + aseprite_times(blended - plain, ground);
        below[i] = (uint8_t)(value + aseprite_times(blended - value, overlap));
    }
    below[3] = (uint8_t)total;
}
