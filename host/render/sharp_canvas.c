// Canvases that follow the window's resolution. Their texels are no part of the simulation.
#include "render/internal.h"

static Drawable *find_sharp(const Render *render, Image image) {
    Drawable *canvas = image.kind == IMAGE_CANVAS ? drawable_find(render, image.handle) : NULL;
    return canvas && canvas->sharp ? canvas : NULL;
}

void render_canvas_make_sharp(Render *render, Image canvas, Vec2 size) {
    Drawable *found = drawable_find(render, canvas.handle);
    found->sharp = true;
    found->size = size;
}

bool render_canvas_is_sharp(const Render *render, Image canvas) {
    return find_sharp(render, canvas);
}

Vec2 made_size(const Render *render, Image image, const Slot *slot) {
    const Drawable *canvas = find_sharp(render, image);
    if (!canvas) return (Vec2){slot->resource->width, slot->resource->height};
    WindowState game = window_state(render->window);
    return (Vec2){canvas->size.x > 0 ? canvas->size.x : (float)game.width,
                  canvas->size.y > 0 ? canvas->size.y : (float)game.height};
}

float render_window_scale(const Render *render) {
    WindowState game = window_state(render->window);
    Vec2 shot = render->shot_size;
    if (!window_is_headless(render->window))
        return window_layout(render->window).picture.height / (float)game.height;
    return shot.x > 0 ? MIN(shot.x / (float)game.width, shot.y / (float)game.height) : 1;
}

static int texels_for(const Render *render, float units) {
    return (int)CLAMP(roundf(units * render_window_scale(render)), 1, RENDER_MAX_TEXTURE_SIZE);
}

static bool fits_window(const Render *render, const Resource *picture, Vec2 size) {
    return picture->width == texels_for(render, size.x) &&
           picture->height == texels_for(render, size.y);
}

float render_canvas_scale(const Render *render, Image canvas) {
    const Slot *slot = find_sharp(render, canvas) ? made_slot(render, canvas) : NULL;
    if (!slot) return 1;
    Vec2 size = made_size(render, canvas, slot);
    return fits_window(render, slot->resource, size) ? render_window_scale(render)
                                                     : (float)slot->resource->height / size.y;
}

void target_follow_window(Render *render) {
    Drawable *canvas = find_sharp(render, render->canvas);
    if (!canvas) return;
    Resource *old = canvas->pinned->slot.resource;
    Vec2 size = made_size(render, render->canvas, &canvas->pinned->slot);
    if (fits_window(render, old, size)) return;
    old->references++;
    if (drawable_pin(render, canvas,
                     resource_create_image(render, RESOURCE_CANVAS, texels_for(render, size.x),
                                           texels_for(render, size.y), old->format)))
        cover_target(render, old, (Handle){0}, NULL, (Rect){0, 0, size.x, size.y}, FILTER_LINEAR);
    else
        render_out_of_memory(render);
    resource_drop(render, old);
}
