#include "game/touch_overlay.h"

#include "core/text.h"
#include "input/devices.h"
#include "render/shapes.h"
#include "text/text.h"

// Dark within and light around, so that a control shows over any picture.
static const Color face = {0.1f, 0.1f, 0.14f, 0.45f}, held = {1, 1, 1, 0.4f},
                   edge = {1, 1, 1, 0.5f}, ink = {1, 1, 1, 0.9f};

static void draw_disc(Render *render, TouchDisc disc, bool pressed) {
    Vec2 radii = {disc.radius, disc.radius};
    render_set_color(render, pressed ? held : face);
    render_ellipse(render, disc.center, radii, 0);
    render_set_color(render, edge);
    render_ellipse(render, disc.center, radii, 2);
}

static void draw_stick(Render *render, TouchDisc disc, const float *levels) {
    Vec2 push = {levels[1] - levels[0], levels[3] - levels[2]};
    draw_disc(render, disc, false);
    disc.radius /= 2;
    disc.center = vec2_add(disc.center, vec2_scale(push, disc.radius));
    draw_disc(render, disc, push.x != 0 || push.y != 0);
}

static void draw_label(const Host *host, TouchDisc disc, const char *label) {
    Text text = {&(TextSpan){text_bytes(label), RGBA_WHITE}, 1};
    TextStyle style = {.builtin = FONT_SANS, .size = (int)(disc.radius / 2), .align = TEXT_CENTER};
    TextSize size = text_measure(host->typesetter, text, &style);
    while (style.size > 8 && (float)size.width > disc.radius * 1.7f) {
        style.size--;
        size = text_measure(host->typesetter, text, &style);
    }
    render_set_color(host->render, ink);
    text_draw(host->typesetter, host->render, text, &style, disc.center.x,
              disc.center.y - (float)size.height / 2);
}

void touch_overlay_draw(const Simulation *sim) {
    const Host *host = sim->host;
    const Fingers *fingers = input_devices_fingers(host->input_devices);
    const TouchControls *controls = fingers->controls;
    if (!fingers->shown || sim->halted || (!controls->has_stick && !controls->button_count)) return;
    WindowLayout layout = window_layout(host->window);
    Vec2 size = window_layout_points(layout);
    render_begin_overlay(host->render);
    render_set_transform(host->render,
                         transform_scale(TRANSFORM_IDENTITY, layout.density, layout.density));
    if (controls->has_stick)
        draw_stick(host->render, touch_controls_place(controls, 0, size), fingers->levels);
    for (int i = TOUCH_DIRECTIONS; i < TOUCH_DIRECTIONS + controls->button_count; i++) {
        TouchDisc disc = touch_controls_place(controls, i, size);
        draw_disc(host->render, disc, fingers->levels[i] > 0);
        draw_label(host, disc, controls->items[i].label);
    }
}
