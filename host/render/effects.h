// The stock post-processing effects.
#pragma once

#include "render/render.h"

#define EFFECTS_MAX_RADIUS 512.0F
#define EFFECTS_MAX_PALETTE 256 // Pixels.

// In the order in which they apply. Zero leaves one out. Radii are in the target's units.
typedef struct {
    float blur;
    float bloom, bloom_threshold, bloom_radius;
    Image grade; // A row of N squares of N pixels.
    float grade_amount;
    float vignette;
    Image palette;
    float dither;
    float crt, crt_curve;
} PostEffects;

// Replaces all that is on the target with itself, through the effects.
void render_effects(Render *render, const PostEffects *effects);
