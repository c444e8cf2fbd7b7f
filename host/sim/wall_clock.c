#include "sim/wall_clock.h"

#include "platform/clock.h"

#include <math.h>

#define MOST_DRIFT 0.25 // Seconds.
#define MOST_SKEW 1e12  // Seconds. A record may come from a file.

static double seconds_since_origin(const Game *game) {
    return (double)game->sim.tick / game->config.tick_rate + game->sim.clock_skew;
}

// An entry is the new skew in seconds, as a 64-bit float.
static void sample(Game *game) {
    // A headless run has a date of its own, and takes only the passing of time from the wall clock.
    double start = game->origin.headless ? game->created_at : (double)game->origin.unix_time;
    double drift = os_unix_time() - start - seconds_since_origin(game);
    if (fabs(drift) <= MOST_DRIFT) return;
    Buffer entry = {0};
    buffer_f64(&entry, game->sim.clock_skew + drift);
    game->record.bytes.failed |= entry.failed;
    record_add(&game->record, RECORD_CLOCK, buffer_bytes(&entry));
    buffer_free(&entry);
}

void wall_clock_admit(Game *game) {
    if (game->stepping == STEP_LIVE && !game->desc.fast) sample(game);
    Reader entries = record_reader(&game->record);
    for (Bytes entry; record_next(&entries, RECORD_CLOCK, &entry);) {
        Reader reader = reader_of(entry);
        double skew = reader_f64(&reader);
        if (!reader.failed && fabs(skew) < MOST_SKEW) game->sim.clock_skew = skew;
    }
}

int64_t wall_clock_now(const Game *game) {
    return game->origin.unix_time + (int64_t)floor(seconds_since_origin(game));
}
