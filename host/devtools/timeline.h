// Pausing, stepping, rewinding and looping a live run in a window. An earlier tick is reached by
// restoring the nearest keyframe, or else by starting afresh, and playing the recording from there.
#pragma once

#include "core/name_map.h"
#include "devtools/ghosts.h"
#include "devtools/keyframes.h"
#include "game/run.h"
#include "platform/event.h"
#include "render/render.h"

typedef enum {
    TIMELINE_CLOSED, // The game runs.
    TIMELINE_PAUSED,
    TIMELINE_SEEKING, // Towards `target`.
    TIMELINE_TRACING, // Running the loop at full speed, to take the pictures of its ghosts.
    TIMELINE_LOOPING,
} TimelineMode;

typedef struct {
    bool on;
    int64_t first, last; // The marks. The loop plays the ticks after `first`, up to `last`.
    Replayer records;    // The rest of the pass.
    bool traced;         // `ghosts` show the code as it is now.
    uint8_t *frames[GHOSTS_MAX_FRAMES];
    int frame_count, width, height;
    Image ghosts;
    struct Camera *camera; // Stands still, so that the ghosts stay in place.
    bool follows;          // The game's own camera is used, and the ghosts move with the world.
} Loop;

typedef struct Timeline {
    Run *run;
    TimelineMode mode;
    int64_t end; // The last tick that was played.
    int64_t target;
    bool jumped;  // For this seek.
    bool arrived; // At the target, and the log has yet to say so.
    bool resumes; // Play goes on once the target is reached.
    bool scrubbing;
    int held; // -1 or 1 while a key that steps is down.
    double held_since;
    Keyframes *keyframes;
    double work;     // Seconds that ticks have taken since the last keyframe.
    double kept_at;  // This thread's processor time, at the last keyframe.
    int64_t halfway; // While seeking: no keyframe is kept before this tick.
    // Once a seek has begun, until play goes on:
    bool has_past;
    bool follows_past; // The simulation is where `replayer` has got to.
    bool inexact;      // A divergence has been reported.
    Recording past;
    Replayer replayer;
    RecordingPlace branch; // Where the run's recording last left `past`,
    int64_t branch_tick;   // and at which tick; -1 if it has not.
    NameMap edited;        // Files that have changed since.
    Loop loop;
} Timeline;

Timeline *timeline_create(Run *run); // NULL if memory ran out.
void timeline_destroy(Timeline *timeline);

void timeline_open(Timeline *timeline);
// Play goes on from the present tick, and what came after it is forgotten.
void timeline_close(Timeline *timeline);
// Opens it, or closes it as soon as the tick that was asked for is reached.
void timeline_toggle_pause(Timeline *timeline);
bool timeline_is_in_past(const Timeline *timeline); // While it is open.
void timeline_seek(Timeline *timeline, int64_t tick);
void timeline_step(Timeline *timeline);
void timeline_toggle_loop(Timeline *timeline);

// Returns true if it keeps the changed files for later, and the caller must not apply them.
bool timeline_take_edits(Timeline *timeline, const char *const *names, size_t count);
// Does a frame's work in place of the `due` live ticks.
void timeline_advance(Timeline *timeline, int due);
// Draws the game's frame, unless the simulation is on its way to some tick. False after an error.
bool timeline_draw_game(Timeline *timeline, float alpha);

// timeline_past.c

// Call these after a live start, and after a live tick that took so long.
void timeline_note_start(Timeline *timeline);
void timeline_note_tick(Timeline *timeline, double seconds);
void timeline_note_edited(Timeline *timeline, const char *name);
// Brings the simulation as near to the target as it can get without running ticks.
bool timeline_jump(Timeline *timeline, Error *err);
// Then runs ticks for about so long. True once it is at the target, or can get no further.
bool timeline_play_on(Timeline *timeline, double seconds);
// Makes the recording end at the present tick, and applies every edit that was made since.
void timeline_branch_off(Timeline *timeline);

// timeline_view.c

#define TIMELINE_PANEL_HEIGHT 60.0f // Points, at the bottom of the window.

// Returns true if the event was the timeline's, and is not for the game.
bool timeline_handle(Timeline *timeline, const OsEvent *event);
void timeline_draw_overlay(const Timeline *timeline, float alpha);
// Draws the bar over the bottom of the game's own frame, for a picture of it.
void timeline_draw_in_frame(const Timeline *timeline);
