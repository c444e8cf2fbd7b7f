// ghost.render: sprites, and triangles from a game's own vertices.
#include "api/assets/asset_view.h"
#include "api/attempt.h"
#include "api/render/arguments.h"
#include "vm/reclaim.h"

#define VERTEX_NUMBERS 8
#define MAX_VERTICES (1 << 22)
#define VERTICES_AT_A_TIME 192

// Reads x, y, angle, sx, sy, ox and oy, from `index` on.
static inline Placement read_placement(lua_State *L, int index, Vec2 origin) {
    int more = lua_gettop(L) - index - 1;
    // A position may be left out whole. A nil in it is more likely a slip.
    Vec2 position = more < -1 ? (Vec2){0, 0} : api_vec2(L, index);
    Placement at = {position.x, position.y, 0, 1, 1, origin};
    if (more < 1) return at;
    at.angle = api_float_or(L, index + 2, 0);
    if (more < 2) return at;
    at.scale_x = api_float_or(L, index + 3, 1);
    at.scale_y = api_float_or(L, index + 4, at.scale_x);
    if (more < 4) return at;
    at.origin.x = api_float_or(L, index + 5, origin.x);
    at.origin.y = api_float_or(L, index + 6, origin.y);
    return at;
}

// The commonest call: a texture or a frame, x and y. False leaves it to the general path.
static inline bool draw_plainly(lua_State *L) {
    if (lua_gettop(L) != 3) return false;
    const View *view = lua_touserdata(L, 1);
    if (!view || (view->type != &texture_type && view->type != &frame_type)) return false;
    Image image = {view->type == &frame_type ? IMAGE_FRAME : IMAGE_TEXTURE, view->handle};
    Vec2 at = api_vec2(L, 2);
    return render_asset_at(api_render(L), image, at.x, at.y);
}

static int sprite_shortcut(lua_State *L) {
    return (api_context(L)->allowed & API_DRAW) && draw_plainly(L) ? 0 : api_call_checked(L);
}

static int l_sprite(lua_State *L) {
    Sprite sprite;
    source_check(L, 1, &sprite);
    Placement at = read_placement(L, 2, sprite.has_origin ? sprite.origin : (Vec2){0, 0});
    render_sprite(api_render(L), &sprite, &at);
    return 0;
}

static int l_region(lua_State *L) {
    Sprite sprite;
    source_check(L, 1, &sprite);
    Rect region = api_rect(L, 2);
    Placement at = read_placement(L, 6, (Vec2){0, 0});
    render_region(api_render(L), &sprite, region, &at);
    return 0;
}

static int l_nine_slice(lua_State *L) {
    Sprite sprite;
    source_check(L, 1, &sprite);
    Rect rect = api_rect(L, 2);
    Borders borders = {.left = api_float(L, 6)};
    borders.top = api_float_or(L, 7, borders.left);
    borders.right = api_float_or(L, 8, borders.left);
    borders.bottom = api_float_or(L, 9, borders.top);
    render_nine_slice(api_render(L), &sprite, rect, borders);
    return 0;
}

static int l_set_filter(lua_State *L) {
    static const char *const names[] = {"nearest", "linear", "mipmap", NULL};
    Image image = whole_image_check(L, 1);
    return API_ATTEMPT(L, render_set_filter, api_render(L), image,
                       FILTER_NEAREST + api_choice(L, 2, names));
}

static int l_set_wrap(lua_State *L) {
    static const char *const names[] = {"clamp", "repeat", "mirror", NULL};
    Image image = whole_image_check(L, 1);
    return API_ATTEMPT(L, render_set_wrap, api_render(L), image, api_choice(L, 2, names));
}

// Vertices

static size_t count_vertices(lua_State *L, int index) {
    size_t numbers = lua_rawlen(L, index);
    if (numbers % VERTEX_NUMBERS)
        api_fail(L, "vertices must hold x, y, u, v, r, g, b and a each, got %zu numbers", numbers);
    if (numbers / VERTEX_NUMBERS > MAX_VERTICES)
        api_fail(L, "the vertices are over the limit of %d", MAX_VERTICES);
    return numbers / VERTEX_NUMBERS;
}

static Vertex read_vertex(lua_State *L, int index, size_t vertex) {
    float n[VERTEX_NUMBERS];
    for (size_t i = 0; i < VERTEX_NUMBERS; i++)
        n[i] = api_item_float(L, index, "vertices", vertex * VERTEX_NUMBERS + i + 1);
    return (Vertex){n[0], n[1], n[2], n[3], rgba_of((Color){n[4], n[5], n[6], n[7]})};
}

static Image texture_or_white(lua_State *L, int index) {
    if (lua_isnoneornil(L, index)) return (Image){0};
    whole_image_check(L, index);
    return source_check(L, index, NULL);
}

static int l_triangles(lua_State *L) {
    api_expect(L, 1, LUA_TTABLE);
    Image texture = texture_or_white(L, 2);
    size_t count = count_vertices(L, 1);
    if (count % 3) api_fail(L, "%zu vertices do not make whole triangles", count);
    for (size_t first = 0; first < count; first += VERTICES_AT_A_TIME) {
        size_t run = MIN(count - first, VERTICES_AT_A_TIME);
        Vertex *room = render_reserve_vertices(api_render(L), texture, run);
        for (size_t i = 0; i < run; i++) {
            Vertex vertex = read_vertex(L, 1, first + i);
            if (room) room[i] = vertex;
        }
        if (room) render_commit(api_render(L), run);
    }
    return 0;
}

static const ApiOptions geometry_options = {
    "ghost.GeometryOptions",
    "The triangles of a geometry.",
    (const ApiOption[]){
        {"vertices", "number[]", "For each vertex in turn: x, y, u, v, r, g, b, a."},
        {"indices?", "integer[]",
         "Three vertices, counted from 1, for each triangle. The default takes them in order."},
        {"extra?", "number[]", "Four numbers for each vertex: a vertex shader's `ghost_extra`."},
        {0}},
};

static size_t read_index(lua_State *L, int indices, size_t at, size_t vertex_count) {
    float index = api_item_float(L, indices, "indices", at + 1);
    if (index < 1 || index > vertex_count || index != floorf(index))
        api_fail(L, "indices[%zu] must be a whole number from 1 to %zu, got %g", at + 1,
                 vertex_count, index);
    return (size_t)index - 1;
}

static int l_geometry(lua_State *L) {
    api_expect(L, 1, LUA_TTABLE);
    Options options = options_open(L, 1, &geometry_options);
    int list = option_table(options, "vertices", "a list of numbers"),
        indices = option_table(options, "indices", "a list of numbers");
    int extras = option_table(options, "extra", "a list of numbers");
    size_t given = count_vertices(L, list), count = indices ? lua_rawlen(L, indices) : given;
    if (count > MAX_VERTICES) api_fail(L, "the indices are over the limit of %d", MAX_VERTICES);
    if (extras && lua_rawlen(L, extras) != 4 * given)
        api_fail(L, "option 'extra' must hold 4 numbers for each of the %zu vertices", given);
    Vertex *vertices = api_scratch(L, count, sizeof *vertices);
    float *extra = extras ? api_scratch(L, count, sizeof(float[4])) : NULL;
    for (size_t i = 0; i < count; i++) {
        size_t from = indices ? read_index(L, indices, i, given) : i;
        vertices[i] = read_vertex(L, list, from);
        for (size_t k = 0; extra && k < 4; k++)
            extra[4 * i + k] = api_item_float(L, extras, "extra", 4 * from + k + 1);
    }
    Handle geometry;
    Error err;
    while (!render_geometry_create(api_render(L), vertices, extra, count, &geometry, &err))
        reclaim_or_raise(L, &err);
    return reclaim_return(L, &geometry_type, geometry);
}

static int l_draw_geometry(lua_State *L) {
    Handle geometry = view_check(L, 1, &geometry_type);
    render_geometry(api_render(L), geometry, texture_or_white(L, 2));
    return 0;
}

static bool geometry_alive(const Simulation *sim, Handle handle) {
    return render_geometry_size(sim->host->render, handle) > 0;
}

static void get_triangle_count(lua_State *L, Handle handle, int which) {
    (void)which;
    lua_pushinteger(L, (lua_Integer)render_geometry_size(api_render(L), handle) / 3);
}

const ApiType geometry_type = {
    .name = "ghost.Geometry",
    .summary = "Triangles that stay on the GPU.",
    .fields = (const ApiField[]){{"triangle_count", "integer", get_triangle_count, 0, NULL,
                                  "How many triangles it has."},
                                 {0}},
    .alive = geometry_alive,
    .destroyer = "ghost.render.destroy",
    .reclaimed = true,
    .mark = MARK_DRAWABLE,
};

#define PLACEMENT                                                                                  \
    "x?: number, y?: number, angle?: number, sx?: number, sy?: number, ox?: number, oy?: number"

static const ApiFunction functions[] = {
    {"sprite", l_sprite, API_DRAW, "image: " IMAGE_TYPES ", " PLACEMENT, NULL,
     "Draws an image with its point `ox`, `oy` at `x`, `y`, turned and scaled about that point: "
     "the top left, unless a sheet gives an origin. `sy` defaults to `sx`; a negative scale "
     "flips.",
     sprite_shortcut},
    {"region", l_region, API_DRAW,
     "image: " IMAGE_TYPES ", left: number, top: number, width: number, height: number, " PLACEMENT,
     NULL,
     "Draws a rectangle of an image, in its pixels, as `sprite` draws the whole. It may reach past "
     "the edges of a texture that `set_wrap` repeats."},
    {"nine_slice", l_nine_slice, API_DRAW,
     "image: " IMAGE_TYPES ", x: number, y: number, width: number, height: number, left: number, "
     "top?: number, right?: number, bottom?: number",
     NULL,
     "Stretches an image over a rectangle, keeping borders of the given widths at their own size. "
     "`top` and `right` default to `left`, and `bottom` to `top`."},
    {"set_filter", l_set_filter, API_PEN,
     "image: ghost.Texture|ghost.Canvas, filter: \"nearest\"|\"linear\"|\"mipmap\"", NULL,
     "Sets how an image is scaled. The default is `nearest` with `pixel_art`, and otherwise "
     "`linear`; `mipmap` suits images drawn at under half their size."},
    {"set_wrap", l_set_wrap, API_PEN,
     "image: ghost.Texture|ghost.Canvas, wrap: \"clamp\"|\"repeat\"|\"mirror\"", NULL,
     "Sets an image's wrap mode, for regions, triangles and shaders."},
    {"triangles", l_triangles, API_DRAW, "vertices: number[], image?: ghost.Texture|ghost.Canvas",
     NULL,
     "Draws a triangle for every three vertices. The list holds x, y, u, v, r, g, b and a for each "
     "in turn, with u and v from 0 to 1 across the image."},
    {"geometry", l_geometry, API_CHANGE, "options: ghost.GeometryOptions",
     "geometry: ghost.Geometry", "Stores triangles on the GPU, for `draw_geometry`."},
    {"draw_geometry", l_draw_geometry, API_DRAW,
     "geometry: ghost.Geometry, image?: ghost.Texture|ghost.Canvas", NULL,
     "Draws stored triangles under the current transform, in one draw call."},
    {0},
};

const ApiModule sprites_api = {
    .name = "render",
    .functions = functions,
    .types = (const ApiType *const[]){&geometry_type, NULL},
    .options = (const ApiOptions *const[]){&geometry_options, NULL},
};
