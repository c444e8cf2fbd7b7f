// The timeline as a person meets it: its keys, its bar and its thumbnails.
#include "devtools/timeline.h"

#include "render/shapes.h"
#include "text/text.h"

#include <SDL_scancode.h>
#include <stdio.h>

enum { FIRST_INTERVAL = 15 };
#define STRIP_HEIGHT 48.0f // Points, as is the next.
#define EDGE 12.0f

static const Color panel = {0.07f, 0.07f, 0.11f, 0.92f}, white = {1, 1, 1, 1},
                   faint = {0.58f, 0.61f, 0.72f, 1}, gold = {1, 0.78f, 0.25f, 1},
                   shade = {0, 0, 0, 0.55f};

// Thumbnails

static Texels cell_of(const Thumbnails *thumbnails, int index) {
    int cell = thumbnails->cells[index];
    int left = cell % THUMBNAIL_COLUMNS * THUMBNAIL_SIZE,
        top = cell / THUMBNAIL_COLUMNS * THUMBNAIL_SIZE;
    return (Texels){(uint16_t)left, (uint16_t)top, (uint16_t)(left + THUMBNAIL_SIZE),
                    (uint16_t)(top + THUMBNAIL_SIZE)};
}

// Keeps every other one, and frees the cells of the rest.
static void thin_out(Thumbnails *thumbnails) {
    uint8_t cells[TIMELINE_THUMBNAILS];
    for (int i = 0; i < TIMELINE_THUMBNAILS; i++)
        cells[i / 2 + i % 2 * TIMELINE_THUMBNAILS / 2] = thumbnails->cells[i];
    memcpy(thumbnails->cells, cells, sizeof cells);
    thumbnails->count /= 2;
    for (int i = 0, from = 0; i < thumbnails->count; i++, from += 2)
        thumbnails->ticks[i] = thumbnails->ticks[from];
    thumbnails->interval *= 2;
}

void timeline_forget_thumbnails_after(Timeline *timeline, int64_t tick) {
    Thumbnails *thumbnails = &timeline->thumbnails;
    while (thumbnails->count > 0 && thumbnails->ticks[thumbnails->count - 1] > tick)
        thumbnails->count--;
}

void timeline_keep_thumbnail(Timeline *timeline) {
    Thumbnails *thumbnails = &timeline->thumbnails;
    Simulation *sim = timeline->run->sim;
    if (thumbnails->count == 0) thumbnails->interval = FIRST_INTERVAL;
    int64_t due =
        thumbnails->count ? thumbnails->ticks[thumbnails->count - 1] + thumbnails->interval : 2;
    if (sim->tick < due || sim->dt == 0) return;
    if (!thumbnails->atlas.kind) {
        Error err;
        int side = THUMBNAIL_COLUMNS * THUMBNAIL_SIZE;
        if (!render_texture_create(sim->host->render, side, side, TEXELS_RGBA, true,
                                   &thumbnails->atlas, &err))
            return;
        for (int i = 0; i < TIMELINE_THUMBNAILS; i++) thumbnails->cells[i] = (uint8_t)i;
    }
    if (thumbnails->count == TIMELINE_THUMBNAILS) thin_out(thumbnails);
    thumbnails->ticks[thumbnails->count] = sim->tick;
    render_capture(sim->host->render, thumbnails->atlas, cell_of(thumbnails, thumbnails->count++));
}

// Layout, in points

static Vec2 window_size(const Timeline *timeline) {
    WindowLayout layout = window_layout(timeline->run->sim->host->window);
    return (Vec2){(float)layout.width / layout.density, (float)layout.height / layout.density};
}

static Rect strip_of(const Timeline *timeline) {
    Vec2 size = window_size(timeline);
    return (Rect){EDGE, size.y - TIMELINE_PANEL_HEIGHT + 28, MAX(size.x - 2 * EDGE, 1),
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

static bool take_key(Timeline *timeline, const OsEvent *key) {
    int rate = timeline->run->sim->host->config.tick_rate;
    bool far = key->shift;
    switch (key->code) {
    case SDL_SCANCODE_COMMA: timeline_seek(timeline, timeline->target - (far ? rate : 1)); break;
    case SDL_SCANCODE_PERIOD:
        far ? timeline_seek(timeline, timeline->target + rate) : timeline_step(timeline);
        break;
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
    if (event->kind == OS_EVENT_MOUSE_BUTTON && event->on) {
        timeline->scrubbing = event->point.y >= window_size(timeline).y - TIMELINE_PANEL_HEIGHT;
        timeline->scrubbed = tick_at(timeline, event->point.x);
    } else if (event->kind == OS_EVENT_POINTER && timeline->scrubbing) {
        timeline->scrubbed = tick_at(timeline, event->point.x);
    } else if (event->kind == OS_EVENT_MOUSE_BUTTON && timeline->scrubbing) {
        timeline->scrubbing = false;
        timeline_seek(timeline, timeline->scrubbed);
        return true;
    } else {
        return false;
    }
    return timeline->scrubbing;
}

// Drawing

static void fill(Render *render, Color color, Rect rect) {
    render_set_color(render, color);
    render_rect(render, rect, 0, 0);
}

static void draw_picture(Render *render, Image image, Texels source, Rect at) {
    render_set_color(render, white);
    Quad *quad = render_reserve_quads(render, image, 1);
    if (!quad) return;
    *quad = (Quad){{at.x, at.y}, {at.width, 0}, {0, at.height}, source, RGBA_WHITE};
    render_commit(render, 1);
}

static void draw_thumbnail(const Timeline *timeline, int64_t tick, Rect at) {
    const Thumbnails *thumbnails = &timeline->thumbnails;
    if (thumbnails->count == 0) return;
    int index = thumbnails->count - 1;
    while (index > 0 && thumbnails->ticks[index] > tick + thumbnails->interval / 2) index--;
    draw_picture(timeline->run->sim->host->render, thumbnails->atlas, cell_of(thumbnails, index),
                 at);
}

static void draw_label(Simulation *sim, Color color, const char *text, float x, float y) {
    render_set_color(sim->host->render, color);
    text_draw_string(sim->host->typesetter, sim->host->render, text,
                     &(TextStyle){.builtin = FONT_MONO, .size = 12}, x, y);
}

static void draw_strip(const Timeline *timeline, float aspect, int64_t head) {
    Simulation *sim = timeline->run->sim;
    Render *render = sim->host->render;
    Rect strip = strip_of(timeline);
    int count = (int)MAX(roundf(strip.width / (STRIP_HEIGHT * aspect)), 1);
    float width = strip.width / (float)count;
    for (int i = 0; i < count; i++) {
        float x = strip.x + width * (float)i;
        draw_thumbnail(timeline, tick_at(timeline, x + width / 2),
                       (Rect){x, strip.y, width - 1, strip.height});
    }
    // While seeking, the shade draws back as the simulation catches up.
    float reached = x_of(timeline, timeline->mode == TIMELINE_SEEKING ? sim->tick : head);
    fill(render, shade, (Rect){reached, strip.y, strip.x + strip.width - reached, strip.height});
    const Loop *loop = &timeline->loop;
    if (loop->first >= 0) {
        float left = x_of(timeline, loop->first);
        render_set_color(render, gold);
        render_rect(render, (Rect){left, strip.y, x_of(timeline, loop->last) - left, strip.height},
                    0, 2);
    }
    fill(render, white, (Rect){x_of(timeline, head) - 1, strip.y - 4, 2, strip.height + 8});
}

static void draw_panel(const Timeline *timeline, float aspect) {
    static const char *const states[] = {[TIMELINE_PAUSED] = "Paused",
                                         [TIMELINE_SEEKING] = "Rebuilding",
                                         [TIMELINE_TRACING] = "Tracing",
                                         [TIMELINE_LOOPING] = "Looping"};
    Simulation *sim = timeline->run->sim;
    Vec2 size = window_size(timeline);
    float top = size.y - TIMELINE_PANEL_HEIGHT;
    int64_t head = timeline->scrubbing ? timeline->scrubbed : timeline->target;
    fill(sim->host->render, panel, (Rect){0, top, size.x, TIMELINE_PANEL_HEIGHT});
    draw_strip(timeline, aspect, head);
    char status[128];
    int length = snprintf(status, sizeof status, "%-10s  tick %lld of %lld   %.2f s",
                          states[timeline->mode], (long long)head, (long long)timeline->end,
                          (double)head / sim->host->config.tick_rate);
    if (is_travelling(timeline))
        snprintf(status + length, sizeof status - (size_t)length, "   %lld%%",
                 (long long)(sim->tick * 100 / MAX(head, 1)));
    draw_label(sim, timeline->loop.on ? gold : white, status, EDGE, top + 6);
    draw_label(sim, faint, "F6 play on   , . step   drag rewind   I O mark   L loop   F7 speed",
               EDGE, size.y - 21);
    if (!timeline->scrubbing) return;
    float height = MIN(THUMBNAIL_SIZE, top - 2 * EDGE), width = height * aspect;
    Rect preview = {CLAMP(x_of(timeline, head) - width / 2, EDGE, size.x - EDGE - width),
                    top - height - EDGE, width, height};
    fill(sim->host->render, white, (Rect){preview.x - 2, preview.y - 2, width + 4, height + 4});
    draw_thumbnail(timeline, head, preview);
}

void timeline_draw_overlay(const Timeline *timeline) {
    if (timeline->mode == TIMELINE_CLOSED && timeline->run->slowdown == 0) return;
    Simulation *sim = timeline->run->sim;
    WindowLayout layout = window_layout(sim->host->window);
    const Loop *loop = &timeline->loop;
    render_begin_overlay(sim->host->render);
    render_set_transform(sim->host->render, TRANSFORM_IDENTITY);
    if (loop->ghosts.kind && !sim->halted)
        draw_picture(sim->host->render, loop->ghosts,
                     (Texels){0, 0, (uint16_t)loop->width, (uint16_t)loop->height}, layout.picture);
    render_set_transform(sim->host->render,
                         transform_scale(TRANSFORM_IDENTITY, layout.density, layout.density));
    if (timeline->mode != TIMELINE_CLOSED)
        draw_panel(timeline, layout.picture.width / MAX(layout.picture.height, 1));
    if (timeline->run->slowdown == 0) return;
    char speed[16];
    float right = window_size(timeline).x;
    snprintf(speed, sizeof speed, "speed 1/%d", 1 << timeline->run->slowdown);
    fill(sim->host->render, panel, (Rect){right - 88, 6, 82, 22});
    draw_label(sim, gold, speed, right - 80, 10);
}
