#include "audio/foresight.h"

#include <stdlib.h>

// Ticks: how far a rollback can move a sound, and how long a wrong one takes to fade.
enum { MOST_SHIFT = 8, FADE = 4 };
#define OWN_TAKES (UINT64_C(1) << 62) // Apart from the simulation's.

void foresight_clear(Foresight *foresight) {
    for (int i = 0; i < foresight->count; i++) asset_hold_drop(foresight->sounds[i].cue.hold);
    foresight->count = 0;
}

static Foreseen *claim(Foresight *foresight, const Cue *cue, int64_t most_shift) {
    Foreseen *best = NULL;
    for (Foreseen *one = foresight->sounds; one < foresight->sounds + foresight->count; one++) {
        int64_t shift = llabs(one->cue.began - cue->began);
        if (one->claimed || one->cue.sound != cue->sound || one->cue.music != cue->music ||
            shift > most_shift)
            continue;
        best = one;
        most_shift = shift - 1;
    }
    if (best) best->claimed = true;
    return best;
}

// Finds each cue's sound: one that began in the same tick, or else one that a rollback has moved.
static void pair_up(Foresight *foresight, const Cues *all, Foreseen **found) {
    const Cue *cues = all->voices;
    int count = all->count;
    for (int i = 0; i < foresight->count; i++) foresight->sounds[i].claimed = false;
    for (int i = 0; i < count; i++) found[i] = claim(foresight, &cues[i], 0);
    for (int i = 0; i < foresight->count; i++)
        foresight->sounds[i].claimed |= foresight->sounds[i].upheld;
    for (int i = 0; i < count; i++) {
        if (!found[i] && foresight->revised && cues[i].began <= foresight->heard)
            found[i] = claim(foresight, &cues[i], MOST_SHIFT);
        if (!found[i] && foresight->count < (int)COUNT_OF(foresight->sounds)) {
            found[i] = &foresight->sounds[foresight->count++];
            *found[i] = (Foreseen){cues[i], .unheard = true, .claimed = true};
            found[i]->cue.take = OWN_TAKES + ++foresight->takes;
            asset_hold_share(cues[i].hold);
        }
        if (!found[i]) continue;
        found[i]->cue.began = cues[i].began;
        found[i]->until = all->tick;
        found[i]->upheld = true;
    }
}

void foresight_revise(Foresight *foresight, const Cues *cues) {
    Foreseen *found[AUDIO_MAX_CUES];
    // What began before the first tick that runs again is certain.
    for (int i = 0; i < foresight->count && !foresight->revised; i++)
        foresight->sounds[i].upheld = foresight->sounds[i].cue.began < cues->tick;
    foresight->revised = true;
    pair_up(foresight, cues, found);
}

// Whether a sound that the simulation no longer has is to be played in this tick.
static bool lingers(Foreseen *one) {
    if (one->unheard) { // It began and ended within a rollback, and plays out by itself.
        one->cue.last = true;
        return !one->cue.loop && one->cue.sound;
    }
    if (one->playing && !one->upheld && one->fading == 0) one->fading = FADE;
    if (one->fading == 0) return false;
    float share = (float)(one->fading - 1) / (float)one->fading;
    one->cue.gains[0] *= share;
    one->cue.gains[1] *= share;
    one->cue.fading = true;
    one->cue.last = false;
    if (--one->fading == 0) one->until = INT32_MIN; // It is forgotten, as it was never heard out.
    return one->fading > 0;
}

void foresight_hear(Foresight *foresight, Cues *all) {
    Cue *cues = all->voices;
    int64_t tick = all->tick;
    int count = all->count;
    Foreseen *found[AUDIO_MAX_CUES];
    pair_up(foresight, all, found);
    for (int stem = 0; stem < count; stem++)
        for (int lead = 0; lead < count && cues[stem].lead; lead++)
            if (found[lead] && cues[stem].lead == cues[lead].take)
                cues[stem].lead = found[lead]->cue.take;
    int played = 0, kept = 0;
    for (int i = 0; i < count; i++) {
        Foreseen *one = found[i];
        if (!one || !(one->playing || one->unheard)) continue; // It has been heard to its end.
        Cue cue = cues[i];
        cue.take = one->cue.take;
        cue.hold = one->cue.hold;
        // A sound that is found late keeps its attack.
        if (one->unheard && cue.sound && !cue.loop) cue.position = one->cue.position;
        *one = (Foreseen){cue, tick, .playing = true, .upheld = true};
        cues[played++] = cue;
    }
    for (Foreseen *one = foresight->sounds; one < foresight->sounds + foresight->count; one++) {
        if (one->until < tick) {
            one->playing = lingers(one) && played < AUDIO_MAX_CUES;
            one->unheard = false;
            if (one->playing) cues[played++] = one->cue;
        }
        if (one->playing || tick - one->until <= 2 * (int64_t)MOST_SHIFT)
            foresight->sounds[kept++] = *one;
        else
            asset_hold_drop(one->cue.hold);
    }
    foresight->count = kept;
    foresight->revised = false;
    foresight->heard = tick;
    all->count = played;
}
