// The inspector in the window: its share of the OS events, what it is shown, and its painting.
#include "devtools/workbench.h"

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

static SubjectState state_of(const Run *run) {
    if (run->sim->halted) return SUBJECT_HALTED;
    if (run->timeline->mode == TIMELINE_CLOSED) return SUBJECT_RUNNING;
    return run->timeline->has_past ? SUBJECT_REWOUND : SUBJECT_PAUSED;
}

static Subject subject_of(const Workbench *bench) {
    const Simulation *sim = bench->run->sim;
    Subject subject = {.log = sim->host->log,
                       .profiler = sim->host->profiler,
                       .paks = sim->host->paks,
                       .assets = sim->assets,
                       .render = sim->host->render,
                       .audio_device = sim->host->audio_device,
                       .devices = sim->host->input_devices,
                       .state = state_of(bench->run),
                       .tick = sim->tick,
                       .seconds = os_seconds()};
    if (!sim->script) return subject;
    subject.input = sim->input;
    subject.audio = sim->audio;
    subject.physics = sim->physics;
    subject.world = sim->world;
    subject.particles = sim->particles;
    subject.probe = sim->host->desc.hooks->probe;
    subject.script = sim->script;
    subject.alpha = subject.state == SUBJECT_RUNNING ? bench->alpha : 1;
    subject.to_window = world_to_window(sim, subject.alpha);
    Picked picked = inspector_picked(bench->inspector);
    if (picked.kind == PICKED_ENTITY && world_alive(sim->world, picked.handle))
        subject.picked_extent =
            world_extent(sim->world, sim->host->render, sim->host->typesetter, picked.handle);
    return subject;
}

static void follow_focus(const Workbench *bench) {
    input_devices_suspend(bench->run->sim->host->input_devices,
                          bench->open && inspector_has_keyboard(bench->inspector));
}

// `input` holds what is new.
static void run_frame(Workbench *bench, UiInput input) {
    const Simulation *sim = bench->run->sim;
    WindowLayout layout = window_layout(sim->host->window);
    input.size =
        (Vec2){(float)layout.width / layout.density, (float)layout.height / layout.density};
    if (bench->run->timeline->mode != TIMELINE_CLOSED) input.size.y -= TIMELINE_PANEL_HEIGHT;
    input.pointer = bench->input.pointer;
    input.down = bench->input.down;
    Subject subject = subject_of(bench);
    inspector_frame(bench->inspector, &subject, &input, bench->requests);
    Error refused;
    Bytes copied = ui_copied(inspector_ui(bench->inspector));
    if (copied.size)
        input_devices_set_clipboard(sim->host->input_devices, (const char *)copied.data, &refused);
    follow_focus(bench);
}

// Each event gets a frame of its own, so that quick typing keeps its order however slow the game.
static void feed(Workbench *bench, UiInput input) {
    run_frame(bench, input);
    workbench_serve(bench);
}

static void show(Workbench *bench, Panel panel) {
    inspector_show(bench->inspector, panel);
    feed(bench, (UiInput){0});
}

void workbench_set_open(Workbench *bench, bool open) {
    bench->open = open;
    bench->input.down = bench->has_drag = false;
    if (open) inspector_show(bench->inspector, inspector_panel(bench->inspector));
    follow_focus(bench);
}

static void paste(Workbench *bench) {
    Buffer text = {0};
    input_devices_clipboard(bench->run->sim->host->input_devices, &text);
    feed(bench, (UiInput){.text = buffer_bytes(&text)});
    buffer_free(&text);
}

static bool take_key(Workbench *bench, const OsEvent *event) {
    bool control = event->control, shift = event->shift;
    bench->after_shortcut = control && !event->alt;
    if (event->label == SDL_SCANCODE_F1) {
        if (!event->repeat) workbench_set_open(bench, !bench->open);
        if (bench->open) feed(bench, (UiInput){0});
        return true;
    }
    if (!bench->open) return false;
    if (control && event->code >= SDL_SCANCODE_1 && event->code <= SDL_SCANCODE_0) {
        show(bench, (Panel)(event->code - SDL_SCANCODE_1));
        return true;
    }
    bool is_hosts = event->label == SDL_SCANCODE_F6 || event->label == SDL_SCANCODE_F7 ||
                    (control && event->label == SDL_SCANCODE_R);
    if (is_hosts || !inspector_has_keyboard(bench->inspector)) return false;
    // The devices are suspended, and only note the key.
    input_devices_handle(bench->run->sim->host->input_devices, event);
    if (inspector_panel(bench->inspector) == PANEL_INPUT) return true;
    uint32_t keys = ui_keys_of(event->label, shift, control);
    if (control && event->label == SDL_SCANCODE_V) paste(bench);
    if (keys) feed(bench, (UiInput){.shift = shift, .control = control, .keys = keys});
    return true;
}

static bool take_button(Workbench *bench, const OsEvent *event) {
    bool down = event->on;
    bench->input.pointer = event->point;
    if (event->code != 0) return down && inspector_has_mouse(bench->inspector);
    float height = ui_input(inspector_ui(bench->inspector))->size.y;
    if (down ? bench->input.pointer.y >= height : !bench->input.down) return false;
    bench->input.down = down;
    feed(bench, (UiInput){.pressed = down, .shift = event->shift});
    if (down) bench->has_drag = inspector_has_mouse(bench->inspector);
    return down && bench->has_drag;
}

static bool take_mouse(Workbench *bench, const OsEvent *event) {
    if (event->kind == OS_EVENT_MOUSE_BUTTON) return take_button(bench, event);
    if (event->kind != OS_EVENT_WHEEL) return false;
    feed(bench, (UiInput){.wheel = event->point.y});
    return ui_has_mouse(inspector_ui(bench->inspector));
}

bool workbench_handle(Workbench *bench, const OsEvent *event) {
    if (!bench->inspector) return false;
    if (os_event_is_key_press(event)) return take_key(bench, event);
    if (event->kind == OS_EVENT_POINTER) bench->input.pointer = event->point;
    if (!bench->open) return false;
    if (event->kind == OS_EVENT_TEXT && ui_is_typing(inspector_ui(bench->inspector))) {
        if (!bench->after_shortcut) feed(bench, (UiInput){.text = text_bytes(event->text)});
        return true;
    }
    return take_mouse(bench, event);
}

void workbench_draw(Workbench *bench, float alpha) {
    Screens *screens = &bench->run->screens;
    screens->left = bench->open ? inspector_cover(bench->inspector, true) : 0;
    screens->right = bench->open ? inspector_cover(bench->inspector, false) : 0;
    if (!bench->open) return;
    Simulation *sim = bench->run->sim;
    float density = window_layout(sim->host->window).density;
    bench->alpha = alpha;
    run_frame(bench, (UiInput){0});
    render_begin_overlay(sim->host->render);
    render_set_transform(sim->host->render, transform_scale(TRANSFORM_IDENTITY, density, density));
    ui_paint(ui_draw_list(inspector_ui(bench->inspector)), sim->host->typesetter,
             sim->host->render);
}
