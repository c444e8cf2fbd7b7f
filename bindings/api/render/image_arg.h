// Arguments and options that name something to draw: a texture, a canvas or a sheet's frame.
#pragma once

#include "render/render.h"
#include "vm/api.h"

// For descriptions: "image: " IMAGE_TYPES ", x: number".
#define IMAGE_TYPES "ghost.Texture|ghost.Canvas|ghost.Frame"

// Raises unless the value is a live image. `sprite` may be NULL.
Image image_check(lua_State *L, int index, Sprite *sprite);
// IMAGE_NONE if it is not given.
Image option_image(Options options, const char *name);
// Pushes the view of an image, or nil for IMAGE_NONE.
void image_push(lua_State *L, Image image);
// Reads {r, g, b} or {r, g, b, a}.
Color option_color(Options options, const char *name, Color fallback);
