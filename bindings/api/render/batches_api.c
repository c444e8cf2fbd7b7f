// ghost.render: many sprites or rectangles from one list.
#include "api/layout.h"
#include "api/render/arguments.h"
#include "render/shapes.h"

enum { R, G, B, A, X, Y, FIRST_OWN, COLOR_BITS = (1 << X) - 1 };

// Each item's colour tints the pen's.
static void use_color(Render *render, const ListLayout *layout, Color pen, const float *v) {
    if (layout->named & COLOR_BITS)
        render_set_color(render, (Color){pen.r * v[R], pen.g * v[G], pen.b * v[B], pen.a * v[A]});
}

static int l_sprites(lua_State *L) {
    static const char *const names[] = {"r",     "g",     "b",       "a",       "x", "y",
                                        "angle", "scale", "scale_x", "scale_y", NULL};
    enum { ANGLE = FIRST_OWN, SCALE, SCALE_X, SCALE_Y };
    Sprite sprite;
    source_check(L, 1, &sprite);
    ListLayout layout = layout_check(L, 3, names, "x y");
    size_t count = layout_count(L, 2, &layout);
    Vec2 origin = sprite.has_origin ? sprite.origin : (Vec2){0, 0};
    origin.x = api_float_or(L, 4, origin.x);
    origin.y = api_float_or(L, 5, origin.y);
    Render *render = api_render(L);
    Color pen = render_color(render);
    float v[] = {1, 1, 1, 1, [SCALE] = 1, 1, 1};
    for (size_t i = 0; i < count; i++) {
        layout_read(L, 2, &layout, i, v);
        use_color(render, &layout, pen, v);
        render_sprite(render, &sprite,
                      &(Placement){v[X], v[Y], v[ANGLE], v[SCALE] * v[SCALE_X],
                                   v[SCALE] * v[SCALE_Y], origin});
    }
    render_set_color(render, pen);
    return 0;
}

static int l_rects(lua_State *L) {
    static const char *const names[] = {"r", "g", "b", "a", "x", "y", "width", "height", NULL};
    enum { WIDTH = FIRST_OWN, HEIGHT };
    ListLayout layout = layout_check(L, 2, names, "x y width height");
    size_t count = layout_count(L, 1, &layout);
    Render *render = api_render(L);
    Color pen = render_color(render);
    float v[] = {1, 1, 1, 1, [WIDTH] = 1, 1};
    for (size_t i = 0; i < count; i++) {
        layout_read(L, 1, &layout, i, v);
        use_color(render, &layout, pen, v);
        render_rect(render, (Rect){v[X], v[Y], v[WIDTH], v[HEIGHT]}, 0, 0);
    }
    render_set_color(render, pen);
    return 0;
}

static const ApiFunction functions[] = {
    {"sprites", l_sprites, API_DRAW,
     "image: ghost.Texture|ghost.Canvas|ghost.Frame, numbers: number[], layout?: string, "
     "ox?: number, oy?: number",
     NULL,
     "Draws an image once for each item of a flat list. `layout` names an item's numbers, from "
     "`x y angle scale scale_x scale_y r g b a`, and `_` for one to skip. The default is `x y`."},
    {"rects", l_rects, API_DRAW, "numbers: number[], layout?: string", NULL,
     "Fills a rectangle for each item of a flat list. `layout` is as for `sprites`, from "
     "`x y width height r g b a`. The default is `x y width height`."},
    {0},
};

const ApiModule batches_api = {.name = "render", .functions = functions};
