#include "audio/wav_output.h"

#include "audio/mixer.h"

#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHUNK_FRAMES 1024
#define FRAME_BYTES 4
#define MAX_FRAMES ((UINT32_MAX - 44) / FRAME_BYTES) // Six hours: sizes in a WAV file are 32-bit.

struct WavOutput {
    FILE *file;
    Buffer path;
    Buffer bytes;
    Mixer *mixer;
    double due; // Frames that the ticks so far have lasted.
    uint32_t written;
    int failure; // An errno, or 0.
};

static void flush_bytes(WavOutput *output) {
    Buffer *bytes = &output->bytes;
    if (bytes->failed)
        output->failure = ENOMEM;
    else if (fwrite(bytes->data, 1, bytes->size, output->file) != bytes->size)
        output->failure = errno;
    buffer_clear(bytes);
}

static void write_header(WavOutput *output, uint32_t frames) {
    Buffer *bytes = &output->bytes;
    buffer_append_text(bytes, "RIFF");
    buffer_u32(bytes, 36 + frames * FRAME_BYTES);
    buffer_append_text(bytes, "WAVEfmt ");
    buffer_u32(bytes, 16);
    buffer_u16(bytes, 1); // PCM.
    buffer_u16(bytes, 2);
    buffer_u32(bytes, MIXER_RATE);
    buffer_u32(bytes, MIXER_RATE * FRAME_BYTES);
    buffer_u16(bytes, FRAME_BYTES);
    buffer_u16(bytes, 16);
    buffer_append_text(bytes, "data");
    buffer_u32(bytes, frames * FRAME_BYTES);
    flush_bytes(output);
}

static bool open_file(WavOutput *output, const char *path, Error *err) {
    buffer_append_text(&output->path, path);
    output->mixer = mixer_create(err);
    if (!output->mixer) return false;
    output->file = fopen(path, "wb");
    if (!output->file) return error_set(err, "%s: %s", path, strerror(errno));
    // Players read a pipe, or the file of a run that was killed, as far as it goes.
    write_header(output, MAX_FRAMES);
    return true;
}

WavOutput *wav_output_create(const char *path, Error *err) {
    WavOutput *output = calloc(1, sizeof *output);
    if (output ? open_file(output, path, err) : error_out_of_memory(err)) return output;
    wav_output_destroy(output);
    return NULL;
}

void wav_output_tick(WavOutput *output, const Cues *cues, double tick_rate) {
    if (!output->file || output->failure) return;
    mixer_follow(output->mixer, cues, tick_rate);
    output->due += MIXER_RATE / tick_rate;
    if (llround(output->due) > MAX_FRAMES) output->failure = EFBIG;
    while (!output->failure && output->written < llround(output->due)) {
        int16_t samples[CHUNK_FRAMES * 2] = {0};
        size_t frames = (size_t)MIN(llround(output->due) - output->written, CHUNK_FRAMES);
        mixer_mix(output->mixer, samples, frames);
        uint8_t *bytes = buffer_extend(&output->bytes, frames * FRAME_BYTES);
        for (size_t i = 0; bytes && i < frames * 2; i++) {
            bytes[2 * i] = (uint8_t)samples[i];
            bytes[2 * i + 1] = (uint8_t)((uint16_t)samples[i] >> 8);
        }
        flush_bytes(output);
        output->written += (uint32_t)frames;
    }
}

void wav_output_silence(WavOutput *output) { mixer_silence(output->mixer); }

bool wav_output_finish(WavOutput *output, Error *err) {
    if (output->file) {
        if (fflush(output->file) != 0) output->failure = errno;
        if (fseek(output->file, 0, SEEK_SET) == 0) write_header(output, output->written);
        if (fclose(output->file) != 0) output->failure = errno;
        output->file = NULL;
    }
    if (!output->failure) return true;
    return error_set(err, "%s: %s", buffer_text(&output->path), strerror(output->failure));
}

void wav_output_destroy(WavOutput *output) {
    Error ignored; // Whoever cares has called wav_output_finish.
    if (!output) return;
    wav_output_finish(output, &ignored);
    mixer_destroy(output->mixer);
    buffer_free(&output->path);
    buffer_free(&output->bytes);
    free(output);
}
