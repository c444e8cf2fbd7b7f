// The pen, and what it can see of the target.
#include "render/internal.h"
#include "render/shapes.h"

#include <string.h>

const char *const render_blend_names[] = {"alpha",   "add",     "subtract", "multiply",
                                          "screen",  "lighten", "darken",   "erase",
                                          "replace", "behind",  NULL};

void pen_reset(Render *render) {
    render->pen = (Pen){.color = {1, 1, 1, 1}, .rgba = RGBA_WHITE, .transform = TRANSFORM_IDENTITY};
    render->pen.line_width = 1;
    render_set_light(render, (Point3){1, 2, 2}, (Color){0.7F, 0.7F, 0.7F, 1},
                     (Color){0.35F, 0.35F, 0.35F, 1});
    render->push_count = 0;
    pen_changed(render);
}

bool render_push(Render *render) {
    if (render->push_count == RENDER_MAX_PUSHES) return false;
    render->pushed[render->push_count++] = render->pen;
    return true;
}

bool render_pop(Render *render) {
    if (render->push_count == 0) return false;
    const Pen *pushed = &render->pushed[--render->push_count];
    size_t start = offsetof(Pen, sharp); // What comes before it splits no draw call.
    if (memcmp((const char *)pushed + start, (char *)&render->pen + start,
               sizeof *pushed - start) != 0)
        pen_changed(render);
    render->pen = *pushed;
    return true;
}

Color render_color(const Render *render) { return render->pen.color; }
Transform render_transform(const Render *render) { return render->pen.transform; }
Blend render_blend(const Render *render) { return render->pen.blend; }
Handle render_shader(const Render *render) { return render->pen.shader; }
float render_line_width(const Render *render) { return render->pen.line_width; }
bool render_is_pixel_art(const Render *render) { return render->pixel_art; }

bool render_is_coarse(const Render *render) {
    return render->pixel_art &&
           !(render->enlarged && render->phase == PHASE_FRAME && !render_on_canvas(render));
}

static float unit(float value) { return value > 0 ? MIN(value, 1.0F) : 0; }

void render_set_color_parts(Render *render, float r, float g, float b, float a) {
    Floats parts = floats_clamp((Floats){r, g, b, a}, floats_all(0), floats_all(1));
    floats_store(&render->pen.color, parts);
    ints_store_bytes(&render->pen.rgba, floats_truncate(parts * 255 + 0.5F));
}

void render_set_line_width(Render *render, float width) { render->pen.line_width = width; }

static __attribute__((noinline)) void note_sharpness(Render *render) {
    Transform t = render->pen.transform;
    bool sharp = t.b == 0 && t.c == 0 && !(is_whole(t.a) && is_whole(t.d));
    if (sharp != render->pen.sharp) pen_changed(render);
    render->pen.sharp = sharp;
}

// `origin` has the same point in both pairs of lanes.
LANES_INLINE void set_transform(Render *render, Floats axes, Floats origin) {
    Pen *pen = &render->pen;
    floats_store(&pen->transform, axes);
    memcpy(&pen->transform.tx, &origin, sizeof(Vec2));
    pen->moved = ints_any((axes != (Floats){1, 0, 0, 1}) | (origin != 0));
    if (render->pixel_art) note_sharpness(render);
}

void render_set_transform(Render *render, Transform t) {
    set_transform(render, (Floats){t.a, t.b, t.c, t.d}, (Floats){t.tx, t.ty, t.tx, t.ty});
}

void render_add_transform(Render *render, float a, float b, float c, float d, float tx, float ty) {
    const Transform *t = &render->pen.transform;
    Floats axes = floats_load(t), x = floats_firsts(axes, axes), y = floats_seconds(axes, axes);
    set_transform(render, x * (Floats){a, a, c, c} + y * (Floats){b, b, d, d},
                  x * tx + y * ty + (Floats){t->tx, t->ty, t->tx, t->ty});
}

void render_set_blend(Render *render, Blend blend) {
    if (blend != render->pen.blend) pen_changed(render);
    render->pen.blend = blend;
}

void render_set_shader(Render *render, Handle shader) {
    if (!handle_equal(shader, render->pen.shader)) pen_changed(render);
    render->pen.shader = shader;
}

void render_set_depth(Render *render, float depth) {
    if (depth != render->pen.depth) pen_changed(render);
    render->pen.depth = depth;
}

static Rect overlap(Rect a, Rect b) {
    float left = fmaxf(a.x, b.x), top = fmaxf(a.y, b.y);
    return (Rect){left, top, fmaxf(0, fminf(a.x + a.width, b.x + b.width) - left),
                  fmaxf(0, fminf(a.y + a.height, b.y + b.height) - top)};
}

void render_set_scissor(Render *render, const Rect *rect) {
    Pen *pen = &render->pen;
    if (rect) {
        Rect bounds = transform_bounds(pen->transform, *rect);
        pen->clip = pen->clipped ? overlap(pen->clip, bounds) : bounds;
    }
    pen->clipped = rect;
    pen_changed(render);
}

void render_set_mask(Render *render, MaskMode mode) {
    render->pen.mask = mode;
    pen_changed(render);
    if (mode == MASK_DRAW) command_clear_mask(render);
}

Vec2 render_target_size(const Render *render) {
    if (render->detour) return (Vec2){render->detour->width, render->detour->height};
    if (render_on_canvas(render)) return made_size(render, render->canvas, target_slot(render));
    if (render->phase == PHASE_FRAME) return render->screen_size;
    if (render->phase == PHASE_OVERLAY) {
        WindowLayout layout = window_layout(render->window);
        return (Vec2){layout.width, layout.height};
    }
    WindowState state = window_state(render->window);
    return (Vec2){state.width, state.height};
}

float target_measure_density(const Render *render) {
    if (!render->detour && render_on_canvas(render))
        return render_canvas_scale(render, render->canvas);
    if (target_slot(render) != &render->screen) return 1;
    return render->screen.resource->height / render->screen_size.y;
}

Rect render_visible(const Render *render) {
    const Pen *pen = &render->pen;
    Vec2 size = render_target_size(render);
    Rect seen = {0, 0, size.x, size.y};
    if (pen->clipped) seen = overlap(seen, pen->clip);
    Transform inverse;
    if (!transform_invert(pen->transform, &inverse)) return (Rect){0};
    seen = transform_bounds(inverse, viewpoint_visible(&pen->view, size, pen->depth, seen));
    return isfinite(seen.x + seen.width + seen.y + seen.height) ? seen : (Rect){0};
}

float render_pixel_scale(const Render *render) {
    Transform t = render->pen.transform;
    float scale = target_density(render);
    if (render->pen.moved) scale *= sqrtf(fabsf(t.a * t.d - t.b * t.c));
    return isfinite(scale) ? scale : 0;
}

void render_clear(Render *render, Color color) {
    Pass *pass = pass_current(render);
    if (!pass) return;
    color = (Color){unit(color.r), unit(color.g), unit(color.b), unit(color.a)};
    Pen pen = render->pen;
    if (!pen.clipped && pen.mask == MASK_OFF) {
        pass_drop_source(render, pass);
        pass->clears = true;
        pass->clear_color = color;
        pass->commands.count = 0;
        pen_changed(render);
        return;
    }
    render->pen =
        (Pen){.blend = BLEND_REPLACE, .mask = pen.mask, .clipped = pen.clipped, .clip = pen.clip};
    pen_changed(render);
    Quad *quad = command_append(render, LAYOUT_QUADS, (Image){0}, 1);
    if (quad)
        *quad = (Quad){{0, 0}, {pass->size.x, 0}, {0, pass->size.y}, {0, 0, 1, 1}, rgba_of(color)};
    render->pen = pen;
    pen_changed(render);
}
