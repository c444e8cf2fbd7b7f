// What the files of this folder share.
#pragma once

#include "api/render/image_arg.h"

extern const ApiType canvas_type, geometry_type;

static inline Render *api_render(lua_State *L) { return api_host(L)->render; }

// Red, green, blue and an optional alpha.
static inline Color api_color(lua_State *L, int index) {
    Vec2 red_green = api_vec2(L, index);
    float blue = api_float(L, index + 2);
    return (Color){red_green.x, red_green.y, blue, api_float_or(L, index + 3, 1)};
}

// Raises unless the value is a live texture or canvas.
Image whole_image_check(lua_State *L, int index);
// As image_check, and raises for the canvas that is being drawn on.
Image source_check(lua_State *L, int index, Sprite *sprite);
