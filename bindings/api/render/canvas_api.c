// ghost.render: canvases and their pixels.
#include "api/attempt.h"
#include "api/render/arguments.h"
#include "render/canvas.h"
#include "vm/reclaim.h"
#include "window/window.h"

#include <stdlib.h>

static Image canvas_image(Handle handle) { return (Image){.kind = IMAGE_CANVAS, .handle = handle}; }

static bool canvas_alive(const Simulation *sim, Handle handle) {
    Sprite sprite;
    return render_resolve(sim->host->render, canvas_image(handle), &sprite);
}

static Vec2 canvas_size(lua_State *L, Handle handle) {
    Sprite sprite = {0};
    render_resolve(api_render(L), canvas_image(handle), &sprite);
    return sprite.size;
}

static void get_size(lua_State *L, Handle handle, int vertical) {
    Vec2 size = canvas_size(L, handle);
    lua_pushinteger(L, (lua_Integer)(vertical ? size.y : size.x));
}

static void get_float(lua_State *L, Handle handle, int which) {
    (void)which;
    lua_pushboolean(L, render_canvas_is_float(api_render(L), canvas_image(handle)));
}

static void get_scale(lua_State *L, Handle handle, int which) {
    (void)which;
    bool drawing = api_context(L)->drawing;
    lua_pushnumber(L, drawing ? render_canvas_scale(api_render(L), canvas_image(handle)) : 1);
}

const ApiType canvas_type = {
    .name = "ghost.Canvas",
    .summary = "An image that can be drawn on.",
    .fields =
        (const ApiField[]){
            {"width", "integer", get_size, 0, NULL, "In pixels."},
            {"height", "integer", get_size, 1, NULL, "In pixels."},
            {"float", "boolean", get_float, 0, NULL, "Whether it was made as a float canvas."},
            {"pixel_scale", "number", get_scale, 0, NULL,
             "In `draw`, how many pixels a `sharp` canvas has for one of the game's. Otherwise 1."},
            {0}},
    .alive = canvas_alive,
    .destroyer = "ghost.render.destroy",
    .reclaimed = true,
    .mark = MARK_DRAWABLE,
};

static const ApiOptions canvas_options = {
    "ghost.CanvasOptions",
    "The size and format of a canvas.",
    (const ApiOption[]){
        {"width?", "integer", "In pixels. The default is the game's width."},
        {"height?", "integer", "In pixels. The default is the game's height."},
        {"float?", "boolean",
         "Holds 16-bit floats, which may pass 1, if the graphics card can draw on them."},
        {"sharp?", "boolean",
         "It is measured in the game's units, and has the window's resolution from each time that "
         "it becomes the target. A side that is left out follows the game's."},
        {0}},
};

static int l_canvas(lua_State *L) {
    Options options = options_open(L, 1, &canvas_options);
    WindowState window = window_state(api_host(L)->window);
    int width = (int)option_integer(options, "width", 1, RENDER_MAX_TEXTURE_SIZE, window.width);
    int height = (int)option_integer(options, "height", 1, RENDER_MAX_TEXTURE_SIZE, window.height);
    Image canvas;
    Error err;
    bool floats = option_flag(options, "float", false);
    bool sharp = option_flag(options, "sharp", false);
    while (!(floats ? render_float_canvas_create : render_canvas_create)(api_render(L), width,
                                                                         height, &canvas, &err))
        reclaim_or_raise(L, &err);
    Vec2 fixed = {option_given(options, "width") ? (float)width : 0,
                  option_given(options, "height") ? (float)height : 0};
    if (sharp) render_canvas_make_sharp(api_render(L), canvas, fixed);
    return reclaim_return(L, &canvas_type, canvas.handle);
}

static int l_destroy(lua_State *L) {
    const View *view = view_test(L, 1, &canvas_type);
    if (!view) view = view_test(L, 1, &geometry_type);
    if (!view) api_bad_argument(L, 1, "a canvas or a geometry");
    render_drawable_destroy(api_render(L), view->handle);
    return 0;
}

static int l_target(lua_State *L) {
    bool screen = lua_isnoneornil(L, 1);
    render_set_canvas(api_render(L),
                      screen ? (Image){0} : canvas_image(view_check(L, 1, &canvas_type)));
    return 0;
}

// Graphics cards differ, so what a tick reads passes through its record: a byte that is 1 for
// success, then the pixels or the message.
static void read_outcome(const Simulation *sim, bool drawing, Image canvas, Texels part,
                         Buffer *out) {
    Bytes recalled;
    if (!drawing && inbox_recall(sim->host->inbox, &recalled)) {
        buffer_append(out, recalled.data, recalled.size);
        return;
    }
    Pixels pixels;
    Error err;
    bool ok = render_read_canvas(sim->host->render, sim->host->window, canvas, part, &pixels, &err);
    buffer_u8(out, ok);
    if (ok) {
        buffer_append(out, pixels.rgba, (size_t)pixels.width * pixels.height * 4);
        free(pixels.rgba);
    } else {
        buffer_append_text(out, err.message);
    }
    if (!drawing) inbox_remember(sim->host->inbox, buffer_bytes(out));
}

// The bytes belong to a string that this pushes.
static Bytes read_part(lua_State *L, Handle canvas, Texels part) {
    Buffer outcome = {0};
    read_outcome(api_sim(L), api_context(L)->drawing, canvas_image(canvas), part, &outcome);
    api_push_buffer(L, &outcome);
    size_t size, wanted = (size_t)(part.right - part.left) * (part.bottom - part.top) * 4;
    const char *bytes = lua_tolstring(L, -1, &size);
    if (size > 0 && bytes[0] == 0) api_fail(L, "%s", bytes + 1);
    if (size != wanted + 1) api_fail(L, "the recording holds other pixels than were asked for");
    return (Bytes){(const uint8_t *)bytes + 1, wanted};
}

static Handle pixels_check(lua_State *L) {
    Handle canvas = view_check(L, 1, &canvas_type);
    if (render_canvas_is_sharp(api_render(L), canvas_image(canvas)))
        api_fail(L, "a sharp canvas has no fixed pixels; draw it on a plain one first");
    return canvas;
}

static int l_read_pixel(lua_State *L) {
    Handle canvas = pixels_check(L);
    Vec2 size = canvas_size(L, canvas);
    int x = (int)api_integer(L, 2, 0, (int)size.x - 1);
    int y = (int)api_integer(L, 3, 0, (int)size.y - 1);
    Bytes pixel = read_part(L, canvas, (Texels){x, y, x + 1, y + 1});
    for (int i = 0; i < 4; i++) lua_pushnumber(L, pixel.data[i] / 255.0);
    return 4;
}

// Reads x, y, width and height from `index` on. They default to the whole canvas.
static Texels read_rectangle(lua_State *L, int index, Handle canvas) {
    Vec2 size = canvas_size(L, canvas);
    int left = api_int_or(L, index, 0, (int)size.x - 1, 0);
    int top = api_int_or(L, index + 1, 0, (int)size.y - 1, 0);
    int width = api_int_or(L, index + 2, 1, (int)size.x - left, (int)size.x - left);
    int height = api_int_or(L, index + 3, 1, (int)size.y - top, (int)size.y - top);
    return (Texels){left, top, left + width, top + height};
}

static int l_read_pixels(lua_State *L) {
    Handle canvas = pixels_check(L);
    Bytes pixels = read_part(L, canvas, read_rectangle(L, 2, canvas));
    api_push_bytes(L, pixels);
    return 1;
}

static int l_write_pixels(lua_State *L) {
    Handle canvas = pixels_check(L);
    api_expect(L, 2, LUA_TSTRING);
    Bytes pixels = api_bytes(L, 2);
    return API_ATTEMPT(L, render_write_canvas, api_render(L), canvas_image(canvas),
                       read_rectangle(L, 3, canvas), pixels);
}

#define RECTANGLE "x?: integer, y?: integer, width?: integer, height?: integer"

static const ApiFunction functions[] = {
    {"canvas", l_canvas, API_CHANGE, "options?: ghost.CanvasOptions", "canvas: ghost.Canvas",
     "Makes a transparent canvas."},
    {"destroy", l_destroy, API_CHANGE, "object: ghost.Canvas|ghost.Geometry", NULL,
     "Frees a canvas or a geometry. What was drawn from it stays."},
    {"target", l_target, API_PEN, "canvas?: ghost.Canvas", NULL,
     "Draws on a canvas from now on, or with no argument on the screen again. The pen stays as it "
     "is. A canvas may be drawn on in `init` and `update` too."},
    {"read_pixel", l_read_pixel, API_PREPARE, "canvas: ghost.Canvas, x: integer, y: integer",
     "r: number, g: number, b: number, a: number",
     "One pixel of a canvas, counted from 0. It waits for the GPU, so it is slow."},
    {"read_pixels", l_read_pixels, API_PREPARE, "canvas: ghost.Canvas, " RECTANGLE,
     "pixels: string",
     "A rectangle of a canvas, by default the whole, as red, green, blue and alpha bytes, row "
     "after row from the top."},
    {"write_pixels", l_write_pixels, API_PEN, "canvas: ghost.Canvas, pixels: string, " RECTANGLE,
     NULL, "Replaces a rectangle of a canvas with bytes laid out as `read_pixels` gives them."},
    {0},
};

const ApiModule canvas_api = {
    .name = "render",
    .functions = functions,
    .types = (const ApiType *const[]){&canvas_type, NULL},
    .options = (const ApiOptions *const[]){&canvas_options, NULL},
    .events = (const ApiEvent[]){{"canvas_lost", "",
                                  "The graphics device was reset, and every canvas is transparent "
                                  "again. Redraw those that are not drawn each frame."},
                                 {0}},
};
