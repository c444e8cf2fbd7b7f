// Canvases: images to draw on. Their pictures live on the GPU alone, and go with a lost device.
// A snapshot keeps each picture as it was: the next drawing on the canvas goes to a copy.
#pragma once

#include "render/render.h"

// A transparent IMAGE_CANVAS. It lasts until render_drawable_destroy or the end of the simulation.
bool render_canvas_create(Render *render, int width, int height, Image *out, Error *err);
// The same, of TEXELS_HALVES.
bool render_float_canvas_create(Render *render, int width, int height, Image *out, Error *err);
bool render_canvas_is_float(const Render *render, Image canvas);
// Makes a canvas measure `size` in the game's units, where a side of 0 follows the game's. Each
// time that it becomes the target, it takes the window's resolution, and its picture is scaled to
// that.
void render_canvas_make_sharp(Render *render, Image canvas, Vec2 size);
bool render_canvas_is_sharp(const Render *render, Image canvas);
// Texels to a unit. It equals render_window_scale while a sharp one has the window's resolution.
float render_canvas_scale(const Render *render, Image canvas);
// The window's pixels to a unit of the game's. Headless, those of a screenshot.
float render_window_scale(const Render *render);
// Draws on a canvas from now on. IMAGE_NONE is the screen during a frame, and otherwise nothing.
// The pen stays as it is. A canvas is never drawn on itself.
void render_set_canvas(Render *render, Image canvas);
Image render_canvas(const Render *render);
// The size of what is being drawn on; the game's size if that is nothing.
Vec2 render_target_size(const Render *render);
// All that has been drawn on a part of a canvas so far. Starts GL if need be.
bool render_read_canvas(Render *render, struct Window *window, Image canvas, Texels part,
                        Pixels *out, Error *err);
// Replaces a part of a canvas with pixels laid out as Pixels are. It ignores the pen.
bool render_write_canvas(Render *render, Image canvas, Texels part, Bytes rgba, Error *err);
