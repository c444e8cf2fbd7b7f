// The mix, rendered tick by tick into a WAV file. Private to audio/.
#pragma once

#include "audio/audio.h"

typedef struct WavOutput WavOutput;

WavOutput *wav_output_create(const char *path, Error *err);
// Appends one tick of these cues. A failure is kept for wav_output_finish.
void wav_output_tick(WavOutput *output, const Cues *cues, double tick_rate);
void wav_output_silence(WavOutput *output);
bool wav_output_finish(WavOutput *output, Error *err);
void wav_output_destroy(WavOutput *output);
