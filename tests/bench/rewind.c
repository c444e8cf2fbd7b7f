// Plays Sinball with a timeline but no window, and times seeks. programs/rewind.lua runs it.
#include "core/plain.h"
#include "devtools/devtools.h"
#include "devtools/timeline.h"
#include "physics/physics.h"
#include "platform/clock.h"
#include "script/script.h"

enum { RATE = 60, HOUR = 3600 * RATE, SEEKS = 100 };

static bool attach(Run *run) {
    return devtools_for_run.attach(run) && (run->devtools->timeline = timeline_create(run));
}

static double surveying_seconds;

static size_t timed_survey(void *script, size_t most, Buffer *out) {
    double began = os_thread_cpu_seconds();
    size_t values = script_hooks.survey(script, most, out);
    surveying_seconds += os_thread_cpu_seconds() - began;
    return values;
}

// Milliseconds of this thread, without drawing.
static double time_seek(Timeline *timeline, int64_t tick) {
    double began = os_thread_cpu_seconds();
    timeline_seek(timeline, tick);
    while (timeline->mode == TIMELINE_SEEKING) timeline_advance(timeline, 0);
    if (timeline->run->sim->tick != tick || timeline->inexact) exit(1);
    return (os_thread_cpu_seconds() - began) * 1000;
}

static double slowest_seek(Timeline *timeline, uint64_t last_ticks) {
    double slowest = 0;
    for (uint64_t i = 1; i <= SEEKS; i++) {
        double time = time_seek(timeline, HOUR - (int64_t)(i * 2654435761u % last_ticks));
        slowest = MAX(slowest, time);
    }
    return slowest;
}

int main(int count, char **words) {
    if (count != 3) return 2;
    static const char arguments[] = "--level\0003";
    RunTools tools = devtools_for_run;
    tools.attach = attach;
    ScriptHooks hooks = script_hooks;
    hooks.survey = timed_survey;
    RunDesc desc = {
        .game = {.path = "games/sinball",
                 .save_dir = words[2],
                 .log_level = LOG_WARN,
                 .headless = true,
                 .fast = true,
                 .hooks = &hooks},
        .origin = {.headless = true, .arguments = {(const uint8_t *)arguments, sizeof arguments}},
        .no_draw = true,
        .ticks = INT64_MAX,
        .input_path = words[1],
        .rewind_bytes = 256 << 20,
        .tools = &tools};
    Error err;
    Run *run = run_open(&desc, &err);
    if (!run) {
        plain_printf(stderr, "%s\n", err.message);
        return 1;
    }
    Timeline *timeline = run->devtools->timeline;
    double began = os_thread_cpu_seconds();
    while (run->sim->tick < HOUR)
        if (!run_frame(run)) return 1;
    double played = os_thread_cpu_seconds() - began;
    KeyframeFigures kept = keyframes_figures(timeline->keyframes);
    plain_printf(
        stdout,
        "rewind solver=\"%s\" tick_us=%.1f keyframes=%zu keyframes_mb=%.1f keeping_percent=%.2f "
        "sampling_percent=%.2f longest_keeping_ms=%.2f packing_thread_percent=%.1f\n",
        physics_solver_name(), played / HOUR * 1e6, kept.count, (double)kept.bytes / (1 << 20),
        kept.keeping_seconds / played * 100, surveying_seconds / played * 100,
        kept.longest_seconds * 1000, kept.packing_seconds / played * 100);
    timeline_open(timeline);
    double back = 0;
    for (int64_t tick = HOUR - 1; tick >= HOUR - 10 * RATE; tick--) {
        double time = time_seek(timeline, tick);
        back = MAX(back, time);
    }
    double minute = slowest_seek(timeline, (uint64_t)60 * RATE);
    plain_printf(stdout,
                 "rewind slowest_tick_back_ms=%.1f slowest_in_last_minute_ms=%.1f "
                 "slowest_anywhere_ms=%.1f\n",
                 back, minute, slowest_seek(timeline, HOUR));
    return run_close(run, &err);
}
