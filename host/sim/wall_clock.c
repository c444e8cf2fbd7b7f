#include "sim/wall_clock.h"

#include "platform/clock.h"

#include <math.h>

#define MOST_DRIFT 0.25 // Seconds.
#define MOST_SKEW 1e12  // Seconds. A record may come from a file.

static double seconds_since_origin(const Simulation *sim) {
    return (double)sim->tick / sim->host->config.tick_rate + sim->clock_skew;
}

// An entry is the new skew in seconds, as a 64-bit float.
static void sample(Simulation *sim) {
    // A headless run has a date of its own, and takes only the passing of time from the wall clock.
    double start = sim->origin.headless ? sim->host->created_at : (double)sim->origin.unix_time;
    double drift = os_unix_time() - start - seconds_since_origin(sim);
    if (fabs(drift) <= MOST_DRIFT) return;
    Buffer entry = {0};
    buffer_f64(&entry, sim->clock_skew + drift);
    sim->host->inbox->record.bytes.failed |= entry.failed;
    record_add(&sim->host->inbox->record, RECORD_CLOCK, buffer_bytes(&entry));
    buffer_free(&entry);
}

void wall_clock_admit(Simulation *sim) {
    if (sim->host->inbox->stepping == STEP_LIVE && !sim->host->desc.fast) sample(sim);
    Reader entries = record_reader(&sim->host->inbox->record);
    for (Bytes entry; record_next(&entries, RECORD_CLOCK, &entry);) {
        Reader reader = reader_of(entry);
        double skew = reader_f64(&reader);
        if (!reader.failed && fabs(skew) < MOST_SKEW) sim->clock_skew = skew;
    }
}

int64_t wall_clock_now(const Simulation *sim) {
    return sim->origin.unix_time + (int64_t)floor(seconds_since_origin(sim));
}
