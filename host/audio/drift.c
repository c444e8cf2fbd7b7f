// Ticks and the sound card both work in bursts, so only a lead that lasts through a stretch of
// ticks counts. It must also have settled: a game that runs slow all the time would make music
// stutter.
#include "audio/drift.h"

#include "audio/mixer.h"

#include <math.h>

#define STRETCH (0.25 * MIXER_RATE)
#define TOLERANCE (0.05 * MIXER_RATE)
#define SETTLED (0.01 * MIXER_RATE)

bool drift_step(Drift *drift, int64_t mixed, double tick_frames, bool paused) {
    if (!paused) drift->lead += (double)(mixed - drift->mixed) - tick_frames;
    drift->mixed = mixed;
    drift->least = drift->watched > 0 ? fmin(drift->least, drift->lead) : drift->lead;
    drift->most = drift->watched > 0 ? fmax(drift->most, drift->lead) : drift->lead;
    drift->watched += tick_frames;
    if (drift->watched < STRETCH) return false;
    double distance = CLAMP(0, drift->least, drift->most), former = drift->former_distance;
    drift->watched = 0;
    drift->former_distance = distance;
    return fabs(distance) > TOLERANCE && fabs(distance - former) < SETTLED;
}
