#include "net/timing.h"

#include <math.h>

enum { TELL_TICKS = 30, USUAL_DELAY = 2, MOST_DELAY = 30 };
#define SMOOTHING 0.05
#define HASTE_A_TICK 0.01
#define MOST_HASTE 0.04
#define SLACK 1.5 // Ticks that are left for jitter.

static int delay_for(double latency, bool lockstep) {
    double needed = ceil(latency + SLACK - (lockstep ? 0 : MOST_PREDICTED));
    return (int)CLAMP(MAX(needed, MIN(round(latency / 2), USUAL_DELAY)), 1, MOST_DELAY);
}

void clockwork_tick(Clockwork *clock, Party *party, int64_t present, bool lockstep) {
    int self = party_self(party)->player - 1, others = 0;
    double apart = 0, latency = 0;
    Timing timing = {0};
    for (int i = 0; i < INPUT_PLAYERS; i++) {
        const Track *track = &party->tracks[i];
        double lead = (double)(present + 1 - track->count + MAX(track->timing.delay, 1));
        if (i == self || !track->open || lead < -MOST_DELAY) continue;
        clock->leads[i] += (lead - clock->leads[i]) * SMOOTHING;
        timing.leads[i] = (int8_t)CLAMP(round(clock->leads[i] * 2), INT8_MIN, INT8_MAX);
        if (!track->timing.delay) continue;
        double theirs = track->timing.leads[self] / 2.0;
        apart += (clock->leads[i] - theirs) / 2;
        latency = fmax(latency, (clock->leads[i] + theirs) / 2);
        others++;
    }
    clock->haste = others ? CLAMP(-apart / others * HASTE_A_TICK, -MOST_HASTE, MOST_HASTE) : 0;
    clock->delay = MAX(clock->delay, 1);
    if (++clock->since_told < TELL_TICKS) return;
    clock->since_told = 0;
    // It falls only once there is half a tick to spare, so that it does not waver.
    if (delay_for(latency + 0.5, lockstep) < clock->delay)
        clock->delay--;
    else
        clock->delay = MAX(clock->delay, delay_for(latency, lockstep));
    timing.delay = (uint8_t)clock->delay;
    party_send_timing(party, &timing);
}
