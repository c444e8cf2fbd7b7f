// Undoes what a failed script left half done: its pushes, its pen and its target.
#pragma once

#include "render/render.h"

typedef struct {
    int pushes; // Negative if there was no room to keep the pen.
    Image canvas;
} RenderCheckpoint;

RenderCheckpoint render_checkpoint(Render *render);
void render_unwind(Render *render, RenderCheckpoint checkpoint);
