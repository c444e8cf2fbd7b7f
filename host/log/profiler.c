#include "log/profiler.h"

#include "core/name_map.h"
#include "core/sort.h"
#include "core/text.h"
#include "log/trace_file.h"
#include "platform/clock.h"

#include <stdio.h>
#include <stdlib.h>

enum { ZONE_PERIOD = PROFILER_FRAMES / 2, REPORTED_ROWS = 20 };

const char *const profile_part_names[PROFILE_PART_COUNT] = {
    "input", "assets",    "update", "timers", "events",  "draw",  "collector", "physics",
    "world", "particles", "audio",  "render", "present", "other", "wait"};

typedef struct {
    double seconds, calls;
} ProfileTally;

typedef struct {
    const char *name;
    ProfileTally now, before; // In this period of frames, and in the last.
} Zone;

typedef struct {
    Zone *zone;
    double start, excused;
} OpenZone;

typedef struct {
    const char *label; // Its name, a space and its place.
    char name[PROFILER_MAX_NAME + 1];
    uint32_t samples;
} Sampled;

struct Profiler {
    bool enabled;
    ProfilePart part;
    double part_start, part_excused, frame_start;
    ProfileFrame running, frames[PROFILER_FRAMES]; // A ring.
    uint64_t frames_ended;

    // Each table has one more place, for all that found it full. Names stay for the trace's sake.
    NameMap zone_names, sampled_labels;
    Zone zones[PROFILER_MAX_ZONES + 1];
    Sampled sampled[PROFILER_MAX_SAMPLED + 1];
    uint32_t samples;
    OpenZone open[PROFILER_MAX_DEPTH];
    size_t depth; // May exceed PROFILER_MAX_DEPTH.

    TraceRing trace;
};

Profiler *profiler_create(void) { return calloc(1, sizeof(Profiler)); }

void profiler_destroy(Profiler *profiler) {
    if (!profiler) return;
    name_map_free(&profiler->zone_names);
    name_map_free(&profiler->sampled_labels);
    free(profiler->trace.events);
    free(profiler);
}

void profiler_reset(Profiler *profiler) {
    profiler->frames_ended = profiler->samples = 0;
    for (size_t i = 0; i < COUNT_OF(profiler->zones); i++)
        profiler->zones[i].now = profiler->zones[i].before = (ProfileTally){0};
    for (size_t i = 0; i < COUNT_OF(profiler->sampled); i++) profiler->sampled[i].samples = 0;
}

void profiler_set_enabled(Profiler *profiler, bool enabled) {
    if (enabled == profiler->enabled) return;
    profiler->enabled = enabled;
    if (!enabled) return;
    profiler_reset(profiler);
    profiler->depth = 0;
    profiler->part_excused = 0;
    profiler->running = (ProfileFrame){0};
    profiler->frame_start = profiler->part_start = os_seconds();
}

bool profiler_enabled(const Profiler *profiler) { return profiler->enabled; }

// Measuring

static void close_zone(Profiler *profiler, double now) {
    const OpenZone *open = &profiler->open[--profiler->depth];
    open->zone->now.seconds += now - open->start - (profiler->part_excused - open->excused);
    open->zone->now.calls++;
    trace_ring_add(&profiler->trace,
                   (TraceEvent){open->start, {now}, open->zone->name, TRACE_ZONE});
}

static void close_part(Profiler *profiler, double now) {
    profiler->depth = MIN(profiler->depth, PROFILER_MAX_DEPTH);
    while (profiler->depth > 0) close_zone(profiler, now);
    float *parts = profiler->running.parts;
    parts[profiler->part] += (float)(now - profiler->part_start - profiler->part_excused);
    parts[PROFILE_WAIT] += (float)profiler->part_excused;
    const char *name = profile_part_names[profiler->part];
    trace_ring_add(&profiler->trace, (TraceEvent){profiler->part_start, {now}, name, TRACE_PART});
    profiler->part_start = now;
    profiler->part_excused = 0;
}

void profiler_enter(Profiler *profiler, ProfilePart part) {
    if (profiler->enabled && part != profiler->part) close_part(profiler, os_seconds());
    profiler->part = part;
}

void profiler_excuse(Profiler *profiler, double seconds) {
    if (!profiler->enabled) return;
    double passed = os_seconds() - profiler->part_start;
    profiler->part_excused = MIN(profiler->part_excused + seconds, passed);
}

void profiler_end_frame(Profiler *profiler, uint32_t draw_calls) {
    if (!profiler->enabled) return;
    double start = profiler->frame_start, now = os_seconds();
    close_part(profiler, now);
    trace_ring_add(&profiler->trace, (TraceEvent){start, {now}, "frame", TRACE_FRAME});
    trace_ring_add(&profiler->trace,
                   (TraceEvent){start, {.count = draw_calls}, "draw calls", TRACE_DRAW_CALLS});
    profiler->running.seconds = (float)(now - start);
    profiler->running.draw_calls = draw_calls;
    profiler->frames[profiler->frames_ended++ % PROFILER_FRAMES] = profiler->running;
    profiler->running = (ProfileFrame){0};
    profiler->frame_start = now;
    if (profiler->frames_ended % ZONE_PERIOD != 0) return;
    for (Zone *zone = profiler->zones; zone < profiler->zones + COUNT_OF(profiler->zones); zone++)
        *zone = (Zone){zone->name, .before = zone->now};
}

// Gives a new name the next place, or place `limit` if there is none. Returns the lasting name.
static const char *add_name(NameMap *names, const char *name, uint32_t limit, uint32_t *place) {
    *place = (uint32_t)names->count;
    const char *kept = *place < limit ? name_map_put(names, name, *place) : NULL;
    if (!kept) *place = limit;
    return kept ? kept : "(others) ";
}

void profiler_begin_zone(Profiler *profiler, const char *name) {
    if (!profiler->enabled || profiler->depth++ >= PROFILER_MAX_DEPTH) return;
    uint32_t place;
    if (!name_map_get(&profiler->zone_names, name, &place)) {
        name = add_name(&profiler->zone_names, name, PROFILER_MAX_ZONES, &place);
        profiler->zones[place].name = place < PROFILER_MAX_ZONES ? name : "(others)";
    }
    profiler->open[profiler->depth - 1] =
        (OpenZone){&profiler->zones[place], os_seconds(), profiler->part_excused};
}

void profiler_end_zone(Profiler *profiler) {
    if (!profiler->enabled || profiler->depth == 0) return;
    if (profiler->depth > PROFILER_MAX_DEPTH)
        profiler->depth--;
    else
        close_zone(profiler, os_seconds());
}

void profiler_add_sample(Profiler *profiler, const char *name, const char *place) {
    if (!profiler->enabled) return;
    char label[256];
    snprintf(label, sizeof label, "%.*s %s", PROFILER_MAX_NAME, name, place);
    uint32_t at;
    if (!name_map_get(&profiler->sampled_labels, label, &at)) {
        const char *kept = add_name(&profiler->sampled_labels, label, PROFILER_MAX_SAMPLED, &at);
        Sampled *added = &profiler->sampled[at];
        added->label = kept;
        snprintf(added->name, sizeof added->name, "%s",
                 at < PROFILER_MAX_SAMPLED ? name : "(others)");
    }
    Sampled *sampled = &profiler->sampled[at];
    sampled->samples++;
    profiler->samples++;
    trace_ring_add(&profiler->trace, (TraceEvent){os_seconds(), {0}, sampled->label, TRACE_SAMPLE});
}

// Reading

size_t profiler_frame_count(const Profiler *profiler) {
    return (size_t)MIN(profiler->frames_ended, PROFILER_FRAMES);
}

const ProfileFrame *profiler_frame(const Profiler *profiler, size_t age) {
    return &profiler->frames[(profiler->frames_ended - 1 - age) % PROFILER_FRAMES];
}

ProfileFrame profiler_mean(const Profiler *profiler, size_t count) {
    count = MIN(count, profiler_frame_count(profiler));
    ProfileFrame mean = {0};
    uint64_t draw_calls = 0;
    for (size_t age = 0; age < count; age++) {
        const ProfileFrame *frame = profiler_frame(profiler, age);
        mean.seconds += frame->seconds / (float)count;
        for (int part = 0; part < PROFILE_PART_COUNT; part++)
            mean.parts[part] += frame->parts[part] / (float)count;
        draw_calls += frame->draw_calls;
    }
    if (count > 0) mean.draw_calls = (uint32_t)((draw_calls + count / 2) / count);
    return mean;
}

static int longest_first(const void *a, const void *b) {
    const ProfileZone *x = a, *y = b;
    return (x->seconds < y->seconds) - (x->seconds > y->seconds);
}

size_t profiler_zones(const Profiler *profiler, ProfileZone *out, size_t most) {
    uint64_t ended = profiler->frames_ended;
    double frames =
        (double)(ended < ZONE_PERIOD ? MAX(ended, 1) : ZONE_PERIOD + ended % ZONE_PERIOD);
    ProfileZone all[COUNT_OF(profiler->zones)];
    size_t count = 0;
    for (size_t i = 0; i < COUNT_OF(all); i++) {
        const Zone *zone = &profiler->zones[i];
        ProfileTally sum = {zone->now.seconds + zone->before.seconds,
                            zone->now.calls + zone->before.calls};
        if (sum.calls > 0)
            all[count++] = (ProfileZone){zone->name, sum.seconds / frames, sum.calls / frames};
    }
    sort_stable(all, count, sizeof *all, longest_first);
    memcpy(out, all, MIN(count, most) * sizeof *all);
    return MIN(count, most);
}

static int hottest_first(const void *a, const void *b) {
    const ProfileFunction *x = a, *y = b;
    if (x->samples != y->samples) return x->samples < y->samples ? 1 : -1;
    return strcmp(x->place, y->place);
}

size_t profiler_hottest(const Profiler *profiler, ProfileFunction *out, size_t most) {
    ProfileFunction all[COUNT_OF(profiler->sampled)];
    size_t count = 0;
    for (size_t i = 0; i < COUNT_OF(all); i++) {
        const Sampled *sampled = &profiler->sampled[i];
        if (sampled->samples == 0) continue;
        all[count++] =
            (ProfileFunction){sampled->name, sampled->label + strlen(sampled->name) + 1,
                              sampled->samples, (float)sampled->samples / (float)profiler->samples};
    }
    sort_stable(all, count, sizeof *all, hottest_first);
    memcpy(out, all, MIN(count, most) * sizeof *all);
    return MIN(count, most);
}

void profiler_report(const Profiler *profiler, Buffer *out) {
    ProfileFrame mean = profiler_mean(profiler, PROFILER_FRAMES);
    buffer_printf(out, "mean of %zu frames: %.3f ms, %u draw calls\n",
                  profiler_frame_count(profiler), mean.seconds * 1e3, mean.draw_calls);
    for (int part = 0; part < PROFILE_PART_COUNT; part++)
        buffer_printf(out, "%9.3f ms  %s\n", mean.parts[part] * 1e3, profile_part_names[part]);

    ProfileZone zones[REPORTED_ROWS];
    size_t count = profiler_zones(profiler, zones, COUNT_OF(zones));
    if (count > 0) buffer_append_text(out, "zones:\n");
    for (const ProfileZone *zone = zones; zone < zones + count; zone++)
        buffer_printf(out, "%9.3f ms  %s (%.1f calls)\n", zone->seconds * 1e3, zone->name,
                      zone->calls);

    ProfileFunction hottest[REPORTED_ROWS];
    count = profiler_hottest(profiler, hottest, COUNT_OF(hottest));
    if (count > 0) buffer_printf(out, "hottest functions, of %u samples:\n", profiler->samples);
    for (const ProfileFunction *one = hottest; one < hottest + count; one++)
        buffer_printf(out, "%9.1f %%   %s %s\n", one->share * 100, one->name, one->place);
}

// The trace

bool profiler_start_trace(Profiler *profiler, Error *err) {
    free(profiler->trace.events);
    // Pages are taken from the system only as events fill them.
    profiler->trace = (TraceRing){malloc(PROFILER_TRACE_EVENTS * sizeof(TraceEvent)),
                                  PROFILER_TRACE_EVENTS, .origin = os_seconds()};
    profiler_set_enabled(profiler, true);
    return profiler->trace.events || error_out_of_memory(err);
}

bool profiler_write_trace(const Profiler *profiler, const char *path, Error *err) {
    return trace_ring_write(&profiler->trace, path, err);
}
