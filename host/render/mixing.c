#include "render/mixing.h"

#include "render/internal.h"

void render_begin_mixing(Render *render, Mixing mode) {
    const Slot *slot = target_unshare(render) ? target_slot(render) : NULL;
    Resource *picture = slot ? slot->resource : NULL;
    Resource *below =
        picture ? scratch_take(render, picture->width, picture->height, picture->format) : NULL;
    if (!below) return;
    scratch_target(render, below);
    cover_target(render, picture, (Handle){0}, NULL,
                 (Rect){0, 0, (float)below->width, (float)below->height}, FILTER_NEAREST);
    scratch_target(render, NULL);
    render->mixing =
        (Stock){stock_shader(render, STOCK_MIX), {{below, {FILTER_NEAREST}}}, {(float)mode}};
    render->pen.stock = &render->mixing;
}

void render_end_mixing(Render *render) {
    if (!render->pen.stock) return;
    scratch_give_back(render, render->mixing.images[0].resource);
    render->pen.stock = NULL;
    pen_changed(render);
}
