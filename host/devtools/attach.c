// The tools as a run sees them, and the order in which they are offered each event.
#include "devtools/devtools.h"

#include "devtools/timeline.h"
#include "game/pace.h"

#include <SDL_scancode.h>

enum { SLOWEST = 3 };

static bool attach(Run *run) {
    run->devtools = devtools_create(run);
    return run->devtools != NULL;
}

static bool is_paused(const DevTools *tools) {
    return tools->timeline && tools->timeline->mode != TIMELINE_CLOSED;
}

static bool resume(DevTools *tools) {
    bool was_redoing = tools->redo.is_on;
    redo_end(&tools->redo, tools->run);
    if (!is_paused(tools)) return was_redoing;
    clip_cancel(&tools->clip);
    bool rewound = timeline_is_in_past(tools->timeline);
    timeline_close(tools->timeline);
    return rewound;
}

static void started(DevTools *tools) {
    if (tools->timeline) timeline_note_start(tools->timeline);
}

static void ticked(DevTools *tools, double seconds) {
    if (tools->timeline) timeline_note_tick(tools->timeline, seconds);
}

static void toggle_pause(DevTools *tools) {
    redo_end(&tools->redo, tools->run);
    timeline_toggle_pause(tools->timeline);
}

static void change_speed(DevTools *tools) {
    tools->run->slowdown = (tools->run->slowdown + 1) % (SLOWEST + 1);
}

static void save_clip(DevTools *tools) {
    redo_end(&tools->redo, tools->run);
    clip_begin(&tools->clip, tools->timeline);
}

static void restart(DevTools *tools) { run_request_restart(tools->run); }

static void play_again(DevTools *tools) {
    resume(tools);
    redo_begin(&tools->redo, tools->run);
}

// These work whatever has the keyboard.
static const struct {
    int label;
    void (*act)(DevTools *tools);
    bool with_control;
} shortcuts[] = {{SDL_SCANCODE_F1, devtools_toggle_inspector},
                 {SDL_SCANCODE_F6, toggle_pause},
                 {SDL_SCANCODE_F7, change_speed},
                 {SDL_SCANCODE_F8, save_clip},
                 {SDL_SCANCODE_R, restart, true}};

static bool take_event(DevTools *tools, const OsEvent *event) {
    if (!tools->timeline) return false;
    // Games like this key too, so it is theirs until an edit calls for it.
    if (os_event_is_key_press(event) && event->label == SDL_SCANCODE_F5 &&
        tools->run->screens.offers_redo) {
        play_again(tools);
        return true;
    }
    // A match's time belongs to all its players, so only the inspector's key works.
    size_t count = devtools_is_online(tools) ? 1 : COUNT_OF(shortcuts);
    for (size_t i = 0; os_event_is_key_press(event) && i < count; i++) {
        if (shortcuts[i].label != event->label || (shortcuts[i].with_control && !event->control))
            continue;
        if (!event->repeat) shortcuts[i].act(tools);
        return true;
    }
    return devtools_handle(tools, event) || timeline_handle(tools->timeline, event);
}

static bool take_edits(DevTools *tools, const char *const *names, size_t count) {
    return tools->timeline && timeline_take_edits(tools->timeline, names, count);
}

static bool update(DevTools *tools) {
    devtools_serve(tools);
    clip_advance(&tools->clip);
    if (tools->redo.is_on) {
        redo_advance(&tools->redo, tools->run);
        return true;
    }
    if (!is_paused(tools)) return false;
    timeline_advance(tools->timeline, pace_ticks_due(tools->run));
    return true;
}

static bool draw_game(DevTools *tools, float alpha) {
    return is_paused(tools) ? timeline_draw_game(tools->timeline, alpha)
                            : simulation_draw(tools->run->sim, alpha);
}

static void draw_overlay(DevTools *tools, float alpha) {
    if (tools->timeline) timeline_draw_overlay(tools->timeline, alpha);
    devtools_draw(tools, alpha);
}

const RunTools devtools_for_run = {
    attach,     devtools_destroy, started,   ticked,       take_event,
    take_edits, update,           draw_game, draw_overlay, resume};
