// ghost.window: the displays, and the real size and resolution of the window on them.
#include "render/canvas.h"
#include "vm/api.h"
#include "window/window.h"

enum { MOST_DISPLAYS = 64 };

// Frees `live`, and reads it, or what a recording has in its place. It leaves a string on the
// stack.
static Reader exchange(lua_State *L, const char *question, Buffer *live) {
    api_push_buffer(L, live);
    api_local(L, question, NULL);
    api_push_bytes(L, inbox_exchange(api_host(L)->inbox, question, api_bytes(L, lua_gettop(L))));
    return reader_of(api_bytes(L, lua_gettop(L)));
}

static int l_displays(lua_State *L) {
    static const char *const numbers[] = {"width", "height", "refresh_rate"};
    Buffer live = {0};
    window_list_displays(api_host(L)->window, &live);
    Reader reader = exchange(L, "the list of displays", &live);
    int count = 0;
    for (lua_newtable(L); reader_left(&reader) > 0 && !reader.failed && count < MOST_DISPLAYS;) {
        lua_newtable(L);
        api_push_bytes(L, reader_sized(&reader));
        lua_setfield(L, -2, "name");
        for (size_t i = 0; i < COUNT_OF(numbers); i++) {
            lua_pushinteger(L, (lua_Integer)reader_varint(&reader));
            lua_setfield(L, -2, numbers[i]);
        }
        lua_pushboolean(L, reader_varint(&reader) != 0);
        lua_setfield(L, -2, "current");
        lua_rawseti(L, -2, ++count);
    }
    lua_pushinteger(L, count);
    return 2;
}

static int l_size(lua_State *L) {
    Vec2 points = window_layout_points(window_layout(api_host(L)->window));
    Buffer live = {0};
    buffer_u32(&live, (uint32_t)lroundf(points.x));
    buffer_u32(&live, (uint32_t)lroundf(points.y));
    Reader reader = exchange(L, "the window's size", &live);
    lua_pushinteger(L, reader_u32(&reader));
    lua_pushinteger(L, reader_u32(&reader));
    return 2;
}

static int l_set_display(lua_State *L) {
    WindowSettings settings = api_sim(L)->window.settings;
    settings.display = (int)api_integer(L, 1, 1, MOST_DISPLAYS) - 1;
    settings.display_calls++;
    simulation_set_window(api_sim_to_change(L), settings);
    return 0;
}

static int l_set_min_size(lua_State *L) {
    WindowSettings settings = api_sim(L)->window.settings;
    settings.min_width = (int)api_integer(L, 1, 0, WINDOW_MAX_SIZE);
    settings.min_height = (int)api_integer(L, 2, 0, WINDOW_MAX_SIZE);
    simulation_set_window(api_sim_to_change(L), settings);
    return 0;
}

static void get_min_size(lua_State *L, Handle none, int vertical) {
    (void)none;
    const WindowSettings *settings = &api_sim(L)->window.settings;
    lua_pushinteger(L, vertical ? settings->min_height : settings->min_width);
}

static void get_pixel_scale(lua_State *L, Handle none, int which) {
    (void)none, (void)which;
    lua_pushnumber(L, api_context(L)->drawing ? render_window_scale(api_host(L)->render) : 1);
}

static const ApiOptions display_table = {
    "ghost.Display",
    "One of the player's screens.",
    (const ApiOption[]){{"name", "string", "What the system calls it."},
                        {"width", "integer", "In the units of `set_size`."},
                        {"height", "integer", "See `width`."},
                        {"refresh_rate", "integer", "In hertz, or 0 if it is not known."},
                        {"current", "boolean", "Whether the window is on it."},
                        {0}},
};

static const ApiFunction functions[] = {
    {"displays", l_displays, API_PREPARE, "", "displays: ghost.Display[], count: integer",
     "A new list of the displays. It is empty on the web, where the page places the game. "
     "Headless, it has one of 1920 by 1080."},
    {"set_display", l_set_display, API_CHANGE, "index: integer", NULL,
     "Moves the window to one of `displays`, if there is such a one."},
    {"size", l_size, API_PREPARE, "", "width: integer, height: integer",
     "The window's own size, as `set_size` takes it."},
    {"set_min_size", l_set_min_size, API_CHANGE, "width: integer, height: integer", NULL,
     "Sets the least size that the window can be given."},
    {0},
};

static const ApiField fields[] = {
    {"min_width", "integer", get_min_size, 0, "ghost.window.set_min_size",
     "The window's least width. It starts at 0."},
    {"min_height", "integer", get_min_size, 1, "ghost.window.set_min_size", "Its least height."},
    {"pixel_scale", "number", get_pixel_scale, 0, NULL,
     "In `draw`, how many of the window's pixels one of the game's covers. Elsewhere 1, so that no "
     "tick depends on it."},
    {0},
};

const ApiModule display_api = {
    .name = "window",
    .functions = functions,
    .fields = fields,
    .options = (const ApiOptions *const[]){&display_table, NULL},
};
