// The timeline as a person meets it: its keys, its bar and the ghosts of a loop.
#include "devtools/timeline.h"

#include "platform/clock.h"
#include "render/camera.h"
#include "render/shapes.h"
#include "text/text.h"

#include <SDL_scancode.h>
#include <stdio.h>

#define STRIP_HEIGHT 12.0f // Points, as is the next.
#define EDGE 12.0f

static const Color panel = {0.07f, 0.07f, 0.11f, 0.92f}, white = {1, 1, 1, 1},
                   faint = {0.58f, 0.61f, 0.72f, 1}, gold = {1, 0.78f, 0.25f, 1},
                   played = {0.35f, 0.55f, 0.95f, 1}, unplayed = {0.2f, 0.21f, 0.3f, 1};

// Layout, in points

static Vec2 window_size(const Timeline *timeline) {
    return window_layout_points(window_layout(timeline->run->sim->host->window));
}

static Rect strip_of(const Timeline *timeline) {
    Vec2 size = window_size(timeline);
    return (Rect){EDGE, size.y - TIMELINE_PANEL_HEIGHT + 25, MAX(size.x - 2 * EDGE, 1),
                  STRIP_HEIGHT};
}

static float x_of(const Timeline *timeline, int64_t tick) {
    Rect strip = strip_of(timeline);
    return strip.x + strip.width * (float)tick / (float)MAX(timeline->end, 1);
}

static int64_t tick_at(const Timeline *timeline, float x) {
    Rect strip = strip_of(timeline);
    return llround(CLAMP((x - strip.x) / strip.width, 0, 1) * (double)timeline->end);
}

// Input

static bool is_travelling(const Timeline *timeline) {
    return timeline->mode == TIMELINE_SEEKING || timeline->mode == TIMELINE_TRACING;
}

static void set_mark(Timeline *timeline, bool is_first) {
    Loop *loop = &timeline->loop;
    if (loop->on) return;
    *(is_first ? &loop->first : &loop->last) = timeline->target;
    if (loop->first < loop->last) return;
    if (is_first) loop->last = timeline->end;
    if (!is_first) loop->first = 0;
}

static void step(Timeline *timeline, const OsEvent *key, int direction) {
    int rate = timeline->run->sim->host->config.tick_rate;
    if (key->shift) {
        timeline->held = 0;
        timeline_seek(timeline, timeline->target + (int64_t)direction * rate);
    } else if (timeline->held != direction) {
        timeline->held = direction;
        timeline->held_since = os_seconds();
        direction < 0 ? timeline_seek(timeline, timeline->target - 1) : timeline_step(timeline);
    }
}

static int direction_of(const OsEvent *key) {
    return (key->code == SDL_SCANCODE_PERIOD) - (key->code == SDL_SCANCODE_COMMA);
}

static bool take_key(Timeline *timeline, const OsEvent *key) {
    switch (key->code) {
    case SDL_SCANCODE_COMMA:
    case SDL_SCANCODE_PERIOD: step(timeline, key, direction_of(key)); break;
    case SDL_SCANCODE_F: timeline->loop.follows ^= !key->repeat; break;
    case SDL_SCANCODE_I: set_mark(timeline, true); break;
    case SDL_SCANCODE_O: set_mark(timeline, false); break;
    case SDL_SCANCODE_L:
        if (!key->repeat) timeline_toggle_loop(timeline);
        break;
    default: return false;
    }
    return true;
}

bool timeline_handle(Timeline *timeline, const OsEvent *event) {
    if (timeline->mode == TIMELINE_CLOSED) return false;
    if (os_event_is_key_press(event)) return take_key(timeline, event);
    if (event->kind == OS_EVENT_KEY && direction_of(event) == timeline->held) timeline->held = 0;
    bool is_button = event->kind == OS_EVENT_MOUSE_BUTTON;
    if (is_button && event->on)
        timeline->scrubbing = event->point.y >= window_size(timeline).y - TIMELINE_PANEL_HEIGHT;
    if (!timeline->scrubbing || (!is_button && event->kind != OS_EVENT_POINTER)) return false;
    int64_t tick = tick_at(timeline, event->point.x);
    if (tick != timeline->target || timeline->loop.on) timeline_seek(timeline, tick);
    if (is_button && !event->on) timeline->scrubbing = false;
    return true;
}

// Drawing

static void fill(Render *render, Color color, Rect rect) {
    render_set_color(render, color);
    render_rect(render, rect, 0, 0);
}

static void draw_label(Simulation *sim, Color color, const char *text, float x, float y) {
    render_set_color(sim->host->render, color);
    text_draw_string(sim->host->typesetter, sim->host->render, text,
                     &(TextStyle){.builtin = FONT_MONO, .size = 12}, x, y);
}

static void draw_strip(const Timeline *timeline, int64_t head) {
    Simulation *sim = timeline->run->sim;
    Render *render = sim->host->render;
    Rect strip = strip_of(timeline);
    fill(render, unplayed, strip);
    fill(render, played,
         (Rect){strip.x, strip.y, x_of(timeline, sim->tick) - strip.x, strip.height});
    const Loop *loop = &timeline->loop;
    if (loop->first >= 0) {
        float left = x_of(timeline, loop->first);
        render_set_color(render, gold);
        render_rect(render, (Rect){left, strip.y, x_of(timeline, loop->last) - left, strip.height},
                    0, 2);
    }
    fill(render, white, (Rect){x_of(timeline, head) - 1, strip.y - 3, 2, strip.height + 6});
}

static void draw_panel(const Timeline *timeline) {
    static const char *const states[] = {[TIMELINE_PAUSED] = "Paused",
                                         [TIMELINE_SEEKING] = "Seeking",
                                         [TIMELINE_TRACING] = "Tracing",
                                         [TIMELINE_LOOPING] = "Looping"};
    Simulation *sim = timeline->run->sim;
    Vec2 size = window_size(timeline);
    float top = size.y - TIMELINE_PANEL_HEIGHT;
    int64_t head = timeline->target;
    fill(sim->host->render, panel, (Rect){0, top, size.x, TIMELINE_PANEL_HEIGHT});
    draw_strip(timeline, head);
    char status[128];
    int length = snprintf(status, sizeof status, "%-10s  tick %lld of %lld   %.2f s",
                          states[timeline->mode], (long long)head, (long long)timeline->end,
                          (double)head / sim->host->config.tick_rate);
    if (is_travelling(timeline))
        snprintf(status + length, sizeof status - (size_t)length, "   %lld%%",
                 (long long)(sim->tick * 100 / MAX(head, 1)));
    draw_label(sim, timeline->loop.on ? gold : white, status, EDGE, top + 6);
    draw_label(sim, faint, "F6 play on   , . step   I O mark   L loop   F follow   F7 speed", EDGE,
               size.y - 19);
}

void timeline_draw_in_frame(const Timeline *timeline) {
    Render *render = timeline->run->sim->host->render;
    Error unused;
    render_begin_interface(render);
    draw_panel(timeline);
    render_end_frame(render, &unused);
}

// They were drawn through the pinned camera, and are moved to where the game's own shows that view.
static void draw_ghosts(const Timeline *timeline, Rect picture, float alpha) {
    const Simulation *sim = timeline->run->sim;
    const Loop *loop = &timeline->loop;
    Render *render = sim->host->render;
    Vec2 size = {(float)sim->window.width, (float)sim->window.height}, world = {1, 1};
    Transform place = transform_scale(transform_translate(TRANSFORM_IDENTITY, picture.x, picture.y),
                                      picture.width / size.x, picture.height / size.y),
              to_world;
    if (loop->follows && loop->camera &&
        transform_invert(camera_transform(loop->camera, 1, world, false), &to_world))
        place = transform_multiply(
            place,
            transform_multiply(camera_transform(sim->camera, alpha, world, false), to_world));
    render_set_transform(render, TRANSFORM_IDENTITY);
    render_set_color(render, white);
    Quad *quad = render_reserve_quads(render, loop->ghosts, 1);
    if (!quad) return;
    *quad = (Quad){transform_point(place, (Vec2){0, 0}),
                   transform_vector(place, (Vec2){size.x, 0}),
                   transform_vector(place, (Vec2){0, size.y}),
                   {0, 0, (uint16_t)loop->width, (uint16_t)loop->height},
                   RGBA_WHITE};
    render_commit(render, 1);
}

void timeline_draw_overlay(const Timeline *timeline, float alpha) {
    if (timeline->mode == TIMELINE_CLOSED && timeline->run->slowdown == 0) return;
    Simulation *sim = timeline->run->sim;
    WindowLayout layout = window_layout(sim->host->window);
    const Loop *loop = &timeline->loop;
    render_begin_overlay(sim->host->render);
    if (loop->ghosts.kind && !sim->halted) draw_ghosts(timeline, layout.picture, alpha);
    render_set_transform(sim->host->render,
                         transform_scale(TRANSFORM_IDENTITY, layout.density, layout.density));
    if (timeline->mode != TIMELINE_CLOSED) draw_panel(timeline);
    if (timeline->run->slowdown == 0) return;
    char speed[16];
    float right = window_size(timeline).x;
    snprintf(speed, sizeof speed, "speed 1/%d", 1 << timeline->run->slowdown);
    fill(sim->host->render, panel, (Rect){right - 88, 6, 82, 22});
    draw_label(sim, gold, speed, right - 80, 10);
}
