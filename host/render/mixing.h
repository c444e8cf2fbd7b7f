// Blend modes that need a shader, as they depend on the colour below in ways that GL cannot blend.
#pragma once

#include "render/render.h"

// assets/shaders/stock.glsl knows them by value.
typedef enum {
    MIX_OVERLAY,
    MIX_DARKEN,
    MIX_LIGHTEN,
    MIX_COLOR_DODGE,
    MIX_COLOR_BURN,
    MIX_HARD_LIGHT,
    MIX_SOFT_LIGHT,
    MIX_DIFFERENCE,
    MIX_EXCLUSION,
} Mixing;

// What is drawn between the two is mixed with the target as it was at the first, which copies it.
// The pen's shader is not used meanwhile. They do not nest.
void render_begin_mixing(Render *render, Mixing mode);
void render_end_mixing(Render *render);
