// The inspector's window: its header, its tabs, and its edge that can be dragged.
#include "devtools/panel.h"

#include <inttypes.h>

#define FIRST_WIDTH 400.0f
#define LEAST_WIDTH 300.0f
#define EDGE_REACH 5.0f

static const struct {
    const char *name;
    void (*show)(Inspector *in);
    bool needs_simulation;
} panels[PANEL_COUNT] = {
    {"Console", console_panel},   {"World", world_panel, true}, {"Lua", lua_panel, true},
    {"Events", events_panel},     {"Assets", assets_panel},     {"Audio", audio_panel, true},
    {"Input", input_panel, true}, {"Profiler", profiler_panel}, {"Memory", memory_panel, true},
    {"Log", log_panel},
};

Inspector *inspector_create(UiRuler ruler, Console *console) {
    Inspector *in = calloc(1, sizeof *in);
    if (in) in->ui = ui_create(NULL, ruler);
    if (!in || !in->ui) {
        free(in);
        return NULL;
    }
    in->console = console;
    in->width = FIRST_WIDTH;
    in->picks = true;
    buffer_append_text(&in->font_sample, "The quick brown fox jumps over the lazy dog. 0123456789");
    return in;
}

void inspector_destroy(Inspector *in) {
    if (!in) return;
    ui_destroy(in->ui);
    prompt_free(&in->prompt);
    Buffer *buffers[] = {&in->text,         &in->world_filter, &in->event_filter,
                         &in->asset_filter, &in->font_sample,  &in->log_filter};
    for (size_t i = 0; i < COUNT_OF(buffers); i++) buffer_free(buffers[i]);
    ARRAY_FREE(&in->things);
    ARRAY_FREE(&in->asset_rows);
    free(in);
}

const Ui *inspector_ui(const Inspector *in) { return in->ui; }
EventHistory *inspector_history(Inspector *in) { return &in->history; }
Panel inspector_panel(const Inspector *in) { return in->panel; }
float inspector_cover(const Inspector *in, bool left) {
    return left == in->on_left ? in->width : 0;
}
Picked inspector_picked(const Inspector *in) { return in->picked; }

void inspector_show(Inspector *in, Panel panel) {
    in->panel = panel;
    in->arrived = true;
}

void inspector_pick(Inspector *in, Picked picked) {
    in->picked = picked;
    if (picked.kind != PICKED_NOTHING) in->lists_bodies = picked.kind == PICKED_BODY;
}

bool inspector_has_keyboard(const Inspector *in) {
    return ui_is_typing(in->ui) || ui_has_keyboard(in->ui) || in->panel == PANEL_INPUT;
}

bool inspector_has_mouse(const Inspector *in) {
    return ui_has_mouse(in->ui) || in->resizing || (in->panel == PANEL_WORLD && in->picks);
}

static void header(Inspector *in) {
    static const char *const states[] = {"Running", "Paused", "Rewound", "Halted"};
    const Color colors[] = {PANEL_GREEN, PANEL_GOLD, PANEL_GOLD, PANEL_RED};
    SubjectState state = in->subject->state;
    UI_ROW(in->ui, 0, 58, 44, 26, 26);
    Rect row = ui_next(in->ui, ui_control_height(in->ui));
    panel_cell(in, &row, 64, text_bytes(states[state]), colors[state]);
    panel_cell(in, &row, 0, panel_format(in, "tick %" PRId64, in->subject->tick),
               panel_color(in, UI_FAINT));
    ui_set_enabled(in->ui, state != SUBJECT_HALTED && !in->subject->net);
    if (panel_button(in, state == SUBJECT_RUNNING ? "Pause##pause" : "Play##pause"))
        panel_request(in, REQUEST_TOGGLE_PAUSE, 0, NULL);
    if (panel_button(in, "Step")) panel_request(in, REQUEST_STEP, 0, NULL);
    ui_set_enabled(in->ui, true);
    if (panel_button(in, "⇄")) in->on_left = !in->on_left;
    if (panel_button(in, "✕")) panel_request(in, REQUEST_CLOSE, 0, NULL);
}

static void tabs(Inspector *in) {
    for (Panel panel = 0; panel < PANEL_COUNT; panel++) {
        if (panel % 5 == 0) UI_ROW(in->ui, 0, 0, 0, 0, 0);
        if (ui_tab(in->ui, text_bytes(panels[panel].name), panel == in->panel))
            inspector_show(in, panel);
    }
    ui_separator(in->ui);
}

// Returns the window's place.
static Rect follow_edge(Inspector *in, const UiInput *input, bool *near) {
    float from_side = in->on_left ? input->pointer.x : input->size.x - input->pointer.x;
    *near = fabsf(from_side - MIN(in->width, input->size.x)) <= EDGE_REACH;
    in->resizing = input->pressed ? *near : in->resizing && input->down;
    if (in->resizing) in->width = roundf(MAX(MIN(from_side, input->size.x), LEAST_WIDTH));
    float width = MIN(in->width, input->size.x);
    return (Rect){in->on_left ? 0 : input->size.x - width, 0, width, MAX(input->size.y, 1)};
}

void inspector_frame(Inspector *in, const Subject *subject, const UiInput *input,
                     EventQueue *requests) {
    Ui *ui = in->ui;
    in->subject = subject;
    in->requests = requests;
    bool near_edge;
    Rect place = follow_edge(in, input, &near_edge);
    ui_begin(ui, input);
    panel_set_dense(in, false);
    if (subject->script) {
        memory_sample(in);
        ui_begin_clip(ui, (Rect){0, 0, input->size.x, input->size.y});
        world_markings(in);
        ui_end_clip(ui);
    }
    ui_begin_window(
        ui, text_bytes("Inspector"),
        &(UiWindowDesc){{place.x, 0}, true, true, place.width, place.height, .untitled = true});
    header(in);
    tabs(in);
    ui_begin_scroll(ui, text_bytes(panels[in->panel].name), 0, 0);
    if (subject->script || !panels[in->panel].needs_simulation)
        panels[in->panel].show(in);
    else
        panel_note(in, "The game could not be started.");
    ui_end_scroll(ui);
    if (near_edge || in->resizing)
        ui_draw_rect(ui, (Rect){in->on_left ? place.width - 3 : place.x, 0, 3, place.height},
                     panel_color(in, UI_ACCENT), 0, 0);
    ui_end_window(ui);
    Error err;
    if (!ui_end(ui, &err)) LOG(subject->log, LOG_DEBUG, "inspector", "%s", err.message);
    if (in->arrived)
        LOG(subject->log, LOG_DEBUG, "inspector", "showing %s", panels[in->panel].name);
    in->arrived = false;
    in->subject = NULL;
    in->requests = NULL;
}
