// ghost.debug: the graphics device.
#include "api/attempt.h"
#include "api/render/arguments.h"

static int l_lose_device(lua_State *L) {
    const Simulation *sim = api_sim(L);
    API_ATTEMPT(L, render_lose_device, sim->host->render, sim->host->window);
    events_push(sim->events, "canvas_lost", 0, 0, NULL);
    return 0;
}

static int l_render_stats(lua_State *L) {
    api_local(L, "what was drawn", NULL);
    RenderStats stats = render_stats(api_render(L));
    const size_t figures[] = {stats.draw_calls, stats.quads, stats.triangles, stats.texture_bytes};
    for (size_t i = 0; i < COUNT_OF(figures); i++) lua_pushinteger(L, (lua_Integer)figures[i]);
    return COUNT_OF(figures);
}

static const ApiFunction functions[] = {
    {"lose_device", l_lose_device, API_CHANGE, "", NULL,
     "Throws away the OpenGL context, as a driver's reset does. Everything is restored but the "
     "pictures on canvases, for which `canvas_lost` is sent."},
    {"render_stats", l_render_stats, API_READ, "",
     "draw_calls: integer, quads: integer, triangles: integer, texture_bytes: integer",
     "What the last frame drew, and the memory that images take on the GPU now. A replay does not "
     "repeat these figures."},
    {0},
};

const ApiModule device_api = {.name = "debug", .functions = functions};
