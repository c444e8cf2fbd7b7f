// Pausing, stepping, rewinding and looping a live run in a window. Nothing is snapshotted: an
// earlier tick is reached by building the simulation afresh and playing the recording up to it.
#pragma once

#include "core/name_map.h"
#include "devtools/ghosts.h"
#include "game/run.h"
#include "platform/event.h"
#include "render/render.h"

enum { TIMELINE_THUMBNAILS = 64, THUMBNAIL_COLUMNS = 8, THUMBNAIL_SIZE = 192 };

typedef enum {
    TIMELINE_CLOSED, // The game runs.
    TIMELINE_PAUSED,
    TIMELINE_SEEKING, // Towards `target`.
    TIMELINE_TRACING, // Running the loop at full speed, to take the pictures of its ghosts.
    TIMELINE_LOOPING,
} TimelineMode;

typedef struct {
    Image atlas;
    int count;
    int64_t interval; // Ticks from one to the next, at the least.
    int64_t ticks[TIMELINE_THUMBNAILS];
    uint8_t cells[TIMELINE_THUMBNAILS]; // Where each lies in the atlas.
} Thumbnails;

typedef struct {
    bool on;
    int64_t first, last; // The marks. The loop plays the ticks after `first`, up to `last`.
    Replayer records;    // The rest of the pass.
    bool traced;         // `ghosts` show the code as it is now.
    uint8_t *frames[GHOSTS_MAX_FRAMES];
    int frame_count, width, height;
    Image ghosts;
    struct Camera *camera; // Stands still, so that the ghosts stay in place.
} Loop;

typedef struct Timeline {
    Run *run;
    TimelineMode mode;
    int64_t end; // The last tick that was played.
    int64_t target;
    bool scrubbing;
    int64_t scrubbed; // The tick under the pointer.
    // Once a seek has begun, until play goes on:
    bool has_past;
    bool follows_past; // The simulation is where `replayer` has got to.
    Recording past;
    Replayer replayer;
    NameMap edited; // Files that have changed since.
    Thumbnails thumbnails;
    Loop loop;
} Timeline;

Timeline *timeline_create(Run *run); // NULL if memory ran out.
void timeline_destroy(Timeline *timeline);

void timeline_open(Timeline *timeline);
// Play goes on from the present tick, and what came after it is forgotten.
void timeline_close(Timeline *timeline);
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

// timeline_view.c

#define TIMELINE_PANEL_HEIGHT 104.0f // Points, at the bottom of the window.

// Returns true if the event was the timeline's, and is not for the game.
bool timeline_handle(Timeline *timeline, const OsEvent *event);
// Call after each live frame.
void timeline_keep_thumbnail(Timeline *timeline);
void timeline_forget_thumbnails_after(Timeline *timeline, int64_t tick);
void timeline_draw_overlay(const Timeline *timeline);
