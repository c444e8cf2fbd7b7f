// A game folder, its assets, an Audio and a Mixer, run tick by tick with all the samples kept.
#pragma once

#include "audio/mixer.h"
#include "pak/pak.h"
#include "support/unit.h"

#define TICK_FRAMES 800 // At 60 ticks a second.

typedef struct {
    const char *folder;
    Paks *paks;
    Workers *workers;
    Assets *assets;
    Region *region;
    Audio *audio;
    EventQueue *events;
    Mixer *mixer;
    ARRAY(int16_t) heard; // Left and right by turns.
} AudioRig;

int audio_rig_open(void **state);
int audio_rig_close(void **state);

#define AUDIO_TEST(name) cmocka_unit_test_setup_teardown(name, audio_rig_open, audio_rig_close)

// A test's own calls fall in a tick's update. This ends that tick and starts the next, `count`
// times.
void audio_rig_ticks(AudioRig *rig, int count);

// A mono sine, or with no frequency a steady level.
typedef struct {
    double frequency, level, seconds;
    int rate; // 0: 48000.
} Tone;

Handle audio_rig_tone(AudioRig *rig, Tone tone); // A made sound.
// Writes folder/name in the format that its extension says. `title` may be NULL.
const char *audio_write_tone(const char *folder, const char *name, Tone tone, const char *title);
// A ProTracker module that holds one note for 7.68 seconds.
const char *audio_write_module(const char *folder, const char *name);
Handle audio_rig_load(AudioRig *rig, const AssetKind *kind, const char *name);
Handle audio_rig_play(AudioRig *rig, Handle asset, PlayDesc desc); // Any kind.

// Measures of what was heard on one side, 0 or 1, from one tick up to another. Levels are 0 to 1.
double audio_rig_sample(const AudioRig *rig, int side, size_t frame);
double audio_rig_peak(const AudioRig *rig, int side, int from, int to);
double audio_rig_level_at(const AudioRig *rig, double frequency, int from, int to); // On the left.
double audio_rig_largest_step(const AudioRig *rig, int from, int to); // Between left samples.
