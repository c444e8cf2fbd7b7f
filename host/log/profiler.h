// Where a frame's time goes: by part of the engine, by zones that scripts mark, and by sampled Lua
// function. Off until it is enabled. Main thread only. Times are real seconds, and nothing in the
// simulation may depend on them.
#pragma once

#include "core/buffer.h"
#include "core/error.h"

#define PROFILER_FRAMES 240      // That are kept.
#define PROFILER_MAX_ZONES 256   // Names.
#define PROFILER_MAX_NAME 63     // Bytes in a zone's name.
#define PROFILER_MAX_DEPTH 32    // Of zones within zones. Deeper ones are not timed.
#define PROFILER_MAX_SAMPLED 512 // Functions.

// At each moment of a frame exactly one part is running, so they add up to the frame.
typedef enum {
    PROFILE_INPUT,
    PROFILE_ASSETS,
    PROFILE_UPDATE, // The parts from here to PROFILE_DRAW are Lua, with the calls that it makes.
    PROFILE_TIMERS,
    PROFILE_EVENTS,
    PROFILE_DRAW,
    PROFILE_COLLECTOR,
    PROFILE_PHYSICS,
    PROFILE_WORLD,
    PROFILE_PARTICLES,
    PROFILE_AUDIO,
    PROFILE_RENDER,
    PROFILE_PRESENT, // With any wait for the display.
    PROFILE_OTHER,   // Recording, reloading, overlays.
    PROFILE_WAIT,    // For the next frame, or at a breakpoint.
    PROFILE_PART_COUNT
} ProfilePart;

extern const char *const profile_part_names[PROFILE_PART_COUNT];

static inline bool profile_part_is_lua(ProfilePart part) {
    return part >= PROFILE_UPDATE && part <= PROFILE_DRAW;
}

typedef struct {
    float seconds;
    float parts[PROFILE_PART_COUNT];
    uint32_t draw_calls;
} ProfileFrame;

typedef struct {
    const char *name;
    double seconds, calls; // In a mean frame. Zones within it count too.
} ProfileZone;

typedef struct {
    const char *name;  // "update", or "function" if it has none.
    const char *place; // "main.lua:12", where it is defined.
    uint32_t samples;
    float share; // Of all samples, 0 to 1.
} ProfileFunction;

typedef struct Profiler Profiler;

Profiler *profiler_create(void); // NULL if memory ran out.
void profiler_destroy(Profiler *profiler);

// Turning it on forgets the figures of before. Turning it off keeps them to be read.
void profiler_set_enabled(Profiler *profiler, bool enabled);
// Forgets frames, zones and samples. A trace goes on.
void profiler_reset(Profiler *profiler);

// Reading. Texts last until the profiler is next changed.

bool profiler_enabled(const Profiler *profiler);
size_t profiler_frame_count(const Profiler *profiler);                    // Up to PROFILER_FRAMES.
const ProfileFrame *profiler_frame(const Profiler *profiler, size_t age); // 0 is the latest.
// The mean of the latest `count` frames, or of all that are kept. Zeros if there are none.
ProfileFrame profiler_mean(const Profiler *profiler, size_t count);
// The longest zones first, over the last half to whole of PROFILER_FRAMES. Returns how many.
size_t profiler_zones(const Profiler *profiler, ProfileZone *out, size_t most);
// The functions that most samples since the last reset found running. Returns how many.
size_t profiler_hottest(const Profiler *profiler, ProfileFunction *out, size_t most);
// Appends all of the above as a table of text.
void profiler_report(const Profiler *profiler, Buffer *out);

// Measuring. While it is off, each of these returns at once.

// Ends the running part, and any zone left open, and starts this one.
void profiler_enter(Profiler *profiler, ProfilePart part);
void profiler_end_frame(Profiler *profiler, uint32_t draw_calls);
// Leaves time in which the game stood still out of the running part and its zones.
void profiler_excuse(Profiler *profiler, double seconds);
// Zones past PROFILER_MAX_ZONES names are counted together.
void profiler_begin_zone(Profiler *profiler, const char *name);
void profiler_end_zone(Profiler *profiler); // Does nothing if none is open.
void profiler_add_sample(Profiler *profiler, const char *name, const char *place);

// A trace: every part, zone and sample while the profiler is on. The newest events are kept.

#define PROFILER_TRACE_EVENTS ((size_t)1 << 20)

bool profiler_start_trace(Profiler *profiler, Error *err); // Also turns the profiler on.
// Writes it in Chrome's trace event format.
bool profiler_write_trace(const Profiler *profiler, const char *path, Error *err);
