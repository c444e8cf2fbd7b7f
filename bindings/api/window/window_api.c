// ghost.window. What a script sets here shows in the fields a tick later, through the record.
#include "vm/api.h"
#include "window/window.h"

static int keep(lua_State *L, WindowSettings settings) {
    simulation_set_window(api_sim_to_change(L), settings);
    return 0;
}

static int l_set_title(lua_State *L) {
    WindowSettings settings = api_sim(L)->window.settings;
    window_settings_set_title(&settings, (const char *)api_bytes(L, 1).data);
    return keep(L, settings);
}

static int l_set_fullscreen(lua_State *L) {
    WindowSettings settings = api_sim(L)->window.settings;
    settings.fullscreen = api_flag(L, 1);
    outbox_post(api_sim(L), (SideEffect){EFFECT_FULLSCREEN, .on = settings.fullscreen});
    return keep(L, settings);
}

static int l_set_size(lua_State *L) {
    WindowSettings settings = api_sim(L)->window.settings;
    settings.width = (int)api_integer(L, 1, 1, WINDOW_MAX_SIZE);
    settings.height = (int)api_integer(L, 2, 1, WINDOW_MAX_SIZE);
    outbox_post(api_sim(L),
                (SideEffect){EFFECT_WINDOW_SIZE, .size = {settings.width, settings.height}});
    return keep(L, settings);
}

static int l_set_scaling(lua_State *L) {
    WindowSettings settings = api_sim(L)->window.settings;
    settings.scaling = api_choice(L, 1, window_scaling_names);
    return keep(L, settings);
}

static int l_set_vsync(lua_State *L) {
    WindowSettings settings = api_sim(L)->window.settings;
    settings.vsync = api_flag(L, 1);
    return keep(L, settings);
}

static int l_set_cursor_visible(lua_State *L) {
    WindowSettings settings = api_sim(L)->window.settings;
    settings.cursor_visible = api_flag(L, 1);
    settings.cursor_calls++;
    return keep(L, settings);
}

static void get_size(lua_State *L, Handle handle, int vertical) {
    (void)handle;
    const WindowState *state = &api_sim(L)->window;
    lua_pushinteger(L, vertical ? state->height : state->width);
}

static void get_flag(lua_State *L, Handle handle, int fullscreen) {
    (void)handle;
    api_local(L, fullscreen ? "ghost.window.fullscreen" : "ghost.window.focused", NULL);
    const Host *host = api_host(L);
    WindowState state = host->seat->input ? window_live_state(host->window) : api_sim(L)->window;
    lua_pushboolean(L, fullscreen ? state.fullscreen : state.focused);
}

static const ApiField fields[] = {
    {"width", "integer", get_size, 0, NULL,
     "The game's width, whatever the window's. It changes only with `expand` scaling."},
    {"height", "integer", get_size, 1, NULL, "The game's height."},
    {"focused", "boolean", get_flag, 0, NULL, "Whether the window has the keyboard."},
    {"fullscreen", "boolean", get_flag, 1, "ghost.window.set_fullscreen",
     "Whether the window fills the display, from the tick after a change."},
    {0},
};

static const ApiFunction functions[] = {
    {"set_title", l_set_title, API_CHANGE, "text: string", NULL, "Sets the window's title."},
    {"set_fullscreen", l_set_fullscreen, API_CHANGE, "fullscreen: boolean", NULL,
     "Fills the display, at its own resolution, or goes back to a window."},
    {"set_size", l_set_size, API_CHANGE, "width: integer, height: integer", NULL,
     "Resizes the window, as a player might. The game is scaled to fit it."},
    {"set_scaling", l_set_scaling, API_CHANGE, "mode: \"letterbox\"|\"integer\"|\"expand\"", NULL,
     "Sets how the game fits the window: with bars, with bars at a whole multiple of its size, or "
     "by growing wider or taller."},
    {"set_vsync", l_set_vsync, API_CHANGE, "vsync: boolean", NULL,
     "Sets whether frames wait for the display."},
    {"set_cursor_visible", l_set_cursor_visible, API_CHANGE, "visible: boolean", NULL,
     "Shows or hides the mouse pointer over the window."},
    {0},
};

static const ApiEvent events[] = {
    {"resize", "width: integer, height: integer", "The game's size has changed."},
    {"focus", "focused: boolean", "The window has gained or lost the keyboard."},
    {0},
};

const ApiModule window_api = {
    .name = "window",
    .summary = "The window, and the game's size within it.",
    .functions = functions,
    .fields = fields,
    .events = events,
};
