// The developer's tools within a live run: the console, the inspector and the timeline.
#pragma once

#include "devtools/clip.h"
#include "devtools/inspector.h"
#include "devtools/redo.h"
#include "devtools/terminal.h"
#include "game/run.h"
#include "platform/event.h"

typedef struct DevTools {
    Run *run;
    Console console;
    Terminal terminal;
    double polled_at;
    uint64_t written;          // Changes when something else may have written over the prompt.
    Inspector *inspector;      // NULL without a window.
    struct Timeline *timeline; // Likewise.
    Clip clip;
    EventQueue *requests;
    bool open;
    UiInput input;       // What lasts from one of its frames to the next.
    bool has_drag;       // The mouse button that is down went down on it.
    OsEvent composing;   // The latest of its kind.
    bool after_shortcut; // X11 sends text for Ctrl with a digit, too.
    float alpha;         // Of the last frame that the game drew.
    Redo redo;
} DevTools;

extern const RunTools devtools_for_run;

DevTools *devtools_create(Run *run); // NULL if memory ran out.
void devtools_destroy(DevTools *tools);
bool devtools_is_online(const DevTools *tools); // Then the tools only look.
// Call once a frame, between ticks: reads the terminal, and carries out requests.
void devtools_serve(DevTools *tools);

// devtools_view.c

// Returns true if the event was the inspector's, and is for no one else.
bool devtools_handle(DevTools *tools, const OsEvent *event);
// Call between the game's frame and its presenting.
void devtools_draw(DevTools *tools, float alpha);
void devtools_set_open(DevTools *tools, bool open);
void devtools_toggle_inspector(DevTools *tools);
