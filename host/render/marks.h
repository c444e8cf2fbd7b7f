// What the renderer keeps from being freed, and how much scripts have made in it.
#pragma once

#include "core/marks.h"
#include "render/render.h"

void image_mark(Image image, MarkSet *marks);
// The target, the pens' shaders, and the images that have been sent to shaders.
void render_mark(const Render *render, MarkSet *marks);
// Roughly the bytes that canvases and geometries take.
size_t render_made_memory(const Render *render);
