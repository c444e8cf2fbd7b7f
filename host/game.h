// The owner: creates the managers, runs the frame, and destroys them in reverse.
#pragma once

#include "core/events.h"
#include "core/log.h"
#include "core/record.h"
#include "core/rng.h"
#include "core/workers.h"

// All that a run can change. It is thrown away and rebuilt by a restart, a test or a rewind.
typedef struct Simulation {
    EventQueue *events;
    struct Timers *timers;
    struct Input *input;
    struct Audio *audio;
    struct Physics *physics;
    struct World *world;
    struct Particles *particles;
    struct Camera *camera;
    Rng random;
    int64_t tick; // 0 before the first update.
    double time;  // Scaled seconds.
    double time_scale;
    bool paused;
} Simulation;

typedef struct Game {
    Log *log;
    Workers *workers;
    struct Paks *paks;
    struct Saves *saves;
    struct Assets *assets;
    struct Window *window;
    struct Render *render;
    struct AudioDevice *audio_device;
    struct InputDevices *input_devices;
    Simulation sim;
    float alpha;   // How far `draw` is from the previous tick to the latest; 1 outside `draw`.
    bool withhold; // Ticks are being run again: no sound, save, rumble or clipboard write leaves.
} Game;

// A read from outside the simulation, such as of a save, passes through the tick's record.
// While a record is being played, game_recall gives what the read gave then, and returns true.
// Otherwise do the read, and hand its outcome, failure too, to game_remember.
bool game_recall(Game *game, Bytes *out);
void game_remember(Game *game, Bytes outcome);
