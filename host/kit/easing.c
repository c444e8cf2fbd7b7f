#include "kit/easing.h"

#include <math.h>
#include <stddef.h>

#define HALF_TURN 3.141592653589793
#define THREE_NAMES(family) family "_in", family "_out", family "_in_out",

enum { QUAD, CUBIC, QUART, QUINT, SINE, EXPO, CIRC, BACK, ELASTIC, BOUNCE };

const char *const easing_names[] = {"linear", EASING_FAMILIES(THREE_NAMES) NULL};

// Four parabolas of one gravity, each half as wide as the next; the last ends at its peak.
static double bounce(double t) {
    double width = 1, left = 2.75 * (1 - t), peak = 0;
    for (int arc = 1; arc < 4 && left > peak + width; arc++) {
        peak += 1.5 * width;
        width /= 2;
    }
    return width * width - (left - peak) * (left - peak);
}

static double ease_in(int family, double t) {
    const double pull = 1.70158; // Overshoots by a tenth.
    switch (family) {
    case QUAD: return t * t;
    case CUBIC: return t * t * t;
    case QUART: return t * t * t * t;
    case QUINT: return t * t * t * t * t;
    case SINE: return 1 - cos(t * HALF_TURN / 2);
    case EXPO: return (exp2(10 * t) - 1) / 1023;
    case CIRC: return 1 - sqrt(1 - t * t);
    case BACK: return t * t * ((pull + 1) * t - pull);
    case ELASTIC: return (exp2(10 * t) - 1) / 1023 * cos((1 - t) / 0.15 * HALF_TURN);
    default: return bounce(t);
    }
}

double easing_apply(int easing, double time) {
    if (time <= 0) return 0;
    if (time >= 1) return 1;
    if (easing == 0) return time;
    int family = (easing - 1) / 3;
    switch ((easing - 1) % 3) {
    case 0: return ease_in(family, time);
    case 1: return 1 - ease_in(family, 1 - time);
    default:
        return time < 0.5 ? ease_in(family, 2 * time) / 2 : 1 - ease_in(family, 2 - 2 * time) / 2;
    }
}
