// The inspector in the window: its share of the OS events, what it is shown, and its painting.
#include "devtools/devtools.h"

#include "core/text.h"
#include "devtools/timeline.h"
#include "input/devices.h"
#include "platform/clock.h"
#include "render/camera.h"
#include "ui/keys.h"
#include "world/draw.h"

#include <SDL_scancode.h>

static Transform world_to_window(const Simulation *sim, float alpha) {
    Vec2 corner = window_from_game(sim->host->window, (Vec2){0, 0});
    Vec2 scale = vec2_sub(window_from_game(sim->host->window, (Vec2){1000, 1000}), corner);
    Transform picture = transform_scale(transform_translate(TRANSFORM_IDENTITY, corner.x, corner.y),
                                        scale.x / 1000, scale.y / 1000);
    return transform_multiply(picture, camera_transform(sim->camera, alpha, (Vec2){1, 1}, false));
}

static SubjectState state_of(const DevTools *tools) {
    if (tools->run->sim->halted) return SUBJECT_HALTED;
    if (tools->timeline->mode == TIMELINE_CLOSED) return SUBJECT_RUNNING;
    return tools->timeline->has_past ? SUBJECT_REWOUND : SUBJECT_PAUSED;
}

static Subject subject_of(const DevTools *tools) {
    const Simulation *sim = tools->run->sim;
    Subject subject = {.log = sim->host->log,
                       .profiler = sim->host->profiler,
                       .paks = sim->host->paks,
                       .assets = sim->assets,
                       .render = sim->host->render,
                       .audio_device = sim->host->audio_device,
                       .devices = sim->host->input_devices,
                       .net = sim->host->seat->input ? &sim->host->seat->figures : NULL,
                       .state = state_of(tools),
                       .tick = sim->tick,
                       .seconds = os_seconds()};
    if (!sim->script) return subject;
    subject.input = sim->input;
    subject.audio = sim->audio;
    subject.physics = sim->physics;
    subject.world = sim->world;
    subject.particles = sim->particles;
    subject.probe = sim->host->desc.probe;
    subject.script = sim->script;
    subject.alpha = subject.state == SUBJECT_RUNNING ? tools->alpha : 1;
    subject.to_window = world_to_window(sim, subject.alpha);
    Picked picked = inspector_picked(tools->inspector);
    if (picked.kind == PICKED_ENTITY && world_alive(sim->world, picked.handle))
        subject.picked_extent =
            world_extent(sim->world, sim->host->render, sim->host->typesetter, picked.handle);
    return subject;
}

static void follow_focus(const DevTools *tools) {
    input_devices_suspend(tools->run->sim->host->input_devices,
                          tools->open && inspector_has_keyboard(tools->inspector));
}

// `input` holds what is new.
static void run_inspector(DevTools *tools, UiInput input) {
    const Simulation *sim = tools->run->sim;
    input.size = window_layout_points(window_layout(sim->host->window));
    if (tools->timeline->mode != TIMELINE_CLOSED) input.size.y -= TIMELINE_PANEL_HEIGHT;
    input.pointer = tools->input.pointer;
    input.down = tools->input.down;
    input.composing = text_bytes(tools->composing.text);
    input.composing_caret = input.composing.size;
    Subject subject = subject_of(tools);
    inspector_frame(tools->inspector, &subject, &input, tools->requests);
    Error refused;
    Bytes copied = ui_copied(inspector_ui(tools->inspector));
    if (copied.size)
        input_devices_set_clipboard(sim->host->input_devices, (const char *)copied.data, &refused);
    follow_focus(tools);
}

// Each event gets a frame of its own, so that quick typing keeps its order however slow the game.
static void feed(DevTools *tools, UiInput input) {
    run_inspector(tools, input);
    devtools_serve(tools);
}

static void show(DevTools *tools, Panel panel) {
    inspector_show(tools->inspector, panel);
    feed(tools, (UiInput){0});
}

void devtools_set_open(DevTools *tools, bool open) {
    tools->open = open;
    tools->input.down = tools->has_drag = false;
    if (open) inspector_show(tools->inspector, inspector_panel(tools->inspector));
    follow_focus(tools);
}

void devtools_toggle_inspector(DevTools *tools) {
    devtools_set_open(tools, !tools->open);
    if (tools->open) feed(tools, (UiInput){0});
}

static void paste(DevTools *tools) {
    Buffer text = {0};
    input_devices_clipboard(tools->run->sim->host->input_devices, &text);
    feed(tools, (UiInput){.text = buffer_bytes(&text)});
    buffer_free(&text);
}

static bool take_key(DevTools *tools, const OsEvent *event) {
    bool control = event->control, shift = event->shift;
    tools->after_shortcut = control && !event->alt;
    if (!tools->open) return false;
    if (control && event->code >= SDL_SCANCODE_1 && event->code <= SDL_SCANCODE_0) {
        show(tools, (Panel)(event->code - SDL_SCANCODE_1));
        return true;
    }
    if (!inspector_has_keyboard(tools->inspector)) return false;
    // The devices are suspended, and only note the key.
    input_devices_handle(tools->run->sim->host->input_devices, event);
    if (inspector_panel(tools->inspector) == PANEL_INPUT) return true;
    uint32_t keys = ui_keys_of(event->label, shift, control);
    if (control && event->label == SDL_SCANCODE_V) paste(tools);
    if (keys) feed(tools, (UiInput){.shift = shift, .control = control, .keys = keys});
    return true;
}

static bool take_button(DevTools *tools, const OsEvent *event) {
    bool down = event->on;
    tools->input.pointer = event->point;
    if (event->code != 0) return down && inspector_has_mouse(tools->inspector);
    float height = ui_input(inspector_ui(tools->inspector))->size.y;
    if (down ? tools->input.pointer.y >= height : !tools->input.down) return false;
    tools->input.down = down;
    feed(tools, (UiInput){.pressed = down, .shift = event->shift});
    if (down) tools->has_drag = inspector_has_mouse(tools->inspector);
    return down && tools->has_drag;
}

static bool take_mouse(DevTools *tools, const OsEvent *event) {
    if (event->kind == OS_EVENT_MOUSE_BUTTON) return take_button(tools, event);
    if (event->kind != OS_EVENT_WHEEL) return false;
    feed(tools, (UiInput){.wheel = event->point.y});
    return ui_has_mouse(inspector_ui(tools->inspector));
}

bool devtools_handle(DevTools *tools, const OsEvent *event) {
    if (os_event_is_key_press(event)) return take_key(tools, event);
    if (event->kind == OS_EVENT_POINTER) tools->input.pointer = event->point;
    if (event->kind == OS_EVENT_COMPOSING) tools->composing = *event;
    if (!tools->open) return false;
    if (event->kind == OS_EVENT_TEXT && ui_is_typing(inspector_ui(tools->inspector))) {
        if (!tools->after_shortcut) feed(tools, (UiInput){.text = text_bytes(event->text)});
        return true;
    }
    return take_mouse(tools, event);
}

void devtools_draw(DevTools *tools, float alpha) {
    Screens *screens = &tools->run->screens;
    screens->left = tools->open ? inspector_cover(tools->inspector, true) : 0;
    screens->right = tools->open ? inspector_cover(tools->inspector, false) : 0;
    if (!tools->open) return;
    Simulation *sim = tools->run->sim;
    float density = window_layout(sim->host->window).density;
    tools->alpha = alpha;
    run_inspector(tools, (UiInput){0});
    render_begin_overlay(sim->host->render);
    render_set_transform(sim->host->render, transform_scale(TRANSFORM_IDENTITY, density, density));
    ui_paint(ui_draw_list(inspector_ui(tools->inspector)), sim->host->typesetter,
             sim->host->render);
}
