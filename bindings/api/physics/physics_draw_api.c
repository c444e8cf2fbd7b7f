// ghost.physics: debug drawing.
#include "api/physics/body_options.h"
#include "physics/outline.h"
#include "render/shapes.h"

static void paint_line(void *context, Vec2 from, Vec2 to, Color color) {
    Render *render = context;
    render_set_color(render, color);
    render_line(render, from, to, render_line_width(render));
}

static int l_draw(lua_State *L) {
    const Simulation *sim = api_sim(L);
    Handle body = view_check_optional(L, 1, &body_type);
    OutlinePen pen = {paint_line, sim->host->render, sim->alpha};
    Color color = render_color(sim->host->render);
    if (handle_is_none(body))
        physics_outline(sim->physics, &pen);
    else
        physics_outline_body(sim->physics, body, &pen);
    render_set_color(sim->host->render, color);
    return 0;
}

const ApiModule physics_draw_api = {
    .name = "physics",
    .functions =
        (const ApiFunction[]){
            {"draw", l_draw, API_DRAW, "body?: ghost.Body", NULL,
             "Outlines every body and joint, or one body. Static bodies are green, kinematic blue, "
             "dynamic pink or grey when asleep, characters orange, sensors yellow and one-way "
             "shapes cyan."},
            {0},
        },
};
