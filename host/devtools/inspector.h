// The inspector: panels over a running game. It sees every manager and can change none. A frame
// gives a draw list, and puts what the user asked for on an event queue for the owner to carry out.
#pragma once

#include "devtools/console.h"
#include "sim/event_history.h"
#include "sim/seat.h"
#include "tick/events.h"
#include "ui/ui.h"

typedef struct Inspector Inspector;

typedef enum {
    PANEL_CONSOLE,
    PANEL_WORLD,
    PANEL_LUA,
    PANEL_EVENTS,
    PANEL_ASSETS,
    PANEL_AUDIO,
    PANEL_INPUT,
    PANEL_PROFILER,
    PANEL_MEMORY,
    PANEL_LOG,
    PANEL_COUNT
} Panel;

// Each is an event called "request", whose first value is one of these.
typedef enum {
    REQUEST_CLOSE,
    REQUEST_TOGGLE_PAUSE,
    REQUEST_STEP,
    REQUEST_RUN_LINE,      // The line.
    REQUEST_PICK,          // x and y in the world, and how far off a body may be.
    REQUEST_PLAY_SOUND,    // The asset; none stops.
    REQUEST_RUMBLE,        // The player, and the strengths of the heavy and the light motor.
    REQUEST_SET_PROFILING, // On or off.
    REQUEST_RESET_PROFILER,
    REQUEST_SET_LOG_LEVEL,  // The level.
    REQUEST_SET_LOG_SWITCH, // The switch, and on or off.
} InspectorRequest;

typedef enum { SUBJECT_RUNNING, SUBJECT_PAUSED, SUBJECT_REWOUND, SUBJECT_HALTED } SubjectState;

// What is inspected, for the length of one frame.
typedef struct {
    const Log *log;
    const struct Profiler *profiler;
    const struct Paks *paks;
    const struct Assets *assets;
    const Render *render;
    const struct AudioDevice *audio_device;
    const struct InputDevices *devices;
    const NetFigures *net; // NULL outside a match.
    // These are all NULL if the simulation could not be built.
    const struct Input *input;
    const struct Audio *audio;
    const struct Physics *physics;
    const struct World *world;
    const struct Particles *particles;
    const ScriptProbe *probe;
    void *script;

    SubjectState state;
    int64_t tick;
    float alpha;
    double seconds;      // Real ones, for previews that move.
    Transform to_window; // From the world, to the coordinates of the input.
    Rect picked_extent;  // Of a picked entity, in the world.
} Subject;

// The console must outlast it. NULL if memory ran out.
Inspector *inspector_create(UiRuler ruler, Console *console);
void inspector_destroy(Inspector *inspector);
void inspector_frame(Inspector *inspector, const Subject *subject, const UiInput *input,
                     EventQueue *requests);
const Ui *inspector_ui(const Inspector *inspector); // With the last frame's draw list.
EventHistory *inspector_history(Inspector *inspector);

// How much of the left or else the right side of the window it covers.
float inspector_cover(const Inspector *inspector, bool left);
Panel inspector_panel(const Inspector *inspector);
// Also gives the keyboard to the console's prompt, or else back to the game.
void inspector_show(Inspector *inspector, Panel panel);
Picked inspector_picked(const Inspector *inspector);
void inspector_pick(Inspector *inspector, Picked picked);
// Whether the game should be kept from these, as of the last frame.
bool inspector_has_keyboard(const Inspector *inspector);
bool inspector_has_mouse(const Inspector *inspector);
