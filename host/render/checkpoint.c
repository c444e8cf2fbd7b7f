#include "render/checkpoint.h"

#include "render/canvas.h"
#include "render/internal.h"

RenderCheckpoint render_checkpoint(Render *render) {
    return (RenderCheckpoint){render_push(render) ? render->push_count : -1, render_canvas(render)};
}

void render_unwind(Render *render, RenderCheckpoint checkpoint) {
    render_set_canvas(render, checkpoint.canvas);
    if (checkpoint.pushes < 0) return;
    render->push_count = checkpoint.pushes; // Also after a pop too many.
    render_pop(render);
}
