// Music stays compressed in memory, so playing it reads no file and outlasts an unmount.
#include "assets/sound/decode.h"
#include "core/text.h"

#define MODULE_EXTENSIONS ".mod", ".xm", ".s3m", ".it"
#define TAIL_FRAMES 4096
#define MOD_HEADER_SIZE 600 // The oldest form, which has 15 instruments and no signature.

static bool is_module(const char *path, Bytes file) {
    static const struct {
        size_t at;
        const char *mark;
    } signatures[] = {{0, "Extended Module: "}, {0, "IMPM"}, {44, "SCRM"}, {1080, "M.K."}};
    for (size_t i = 0; i < COUNT_OF(signatures); i++) {
        size_t at = signatures[i].at, length = strlen(signatures[i].mark);
        if (file.size >= at + length && memcmp(file.data + at, signatures[i].mark, length) == 0)
            return true;
    }
    return text_has_extension(path, ".mod") && file.size > MOD_HEADER_SIZE;
}

// Decodes from a frame to the end, and returns where that was. -1 if nothing is there.
static int64_t find_end(Bytes file, int64_t from, Error *err) {
    int16_t discarded[TAIL_FRAMES * 2];
    SoundStream *stream = sound_stream_open(file, err);
    int64_t end = from;
    if (stream && sound_stream_seek(stream, from))
        for (size_t got; (got = sound_stream_read(stream, discarded, TAIL_FRAMES)) > 0;)
            end += (int64_t)got;
    sound_stream_close(stream);
    return end > from ? end : -1;
}

// A file that is cut short states more than it holds, and so may an MP3.
static bool check_length(Bytes file, SoundFormat *format, Error *err) {
    int64_t end = find_end(file, MAX(format->frames - TAIL_FRAMES, 0), err);
    if (end < 0) end = find_end(file, 0, err);
    return sound_format_settle(format, MAX(end, 0), err);
}

static void *decode(AssetLoad *load, Error *err) {
    Music *music = asset_alloc(load, 1, sizeof *music, err);
    if (!music) return NULL;
    SoundStream *stream = sound_stream_open(load->bytes, err);
    if (stream) {
        music->format = sound_stream_format(stream);
        sound_stream_close(stream);
        if (!check_length(load->bytes, &music->format, err)) return NULL;
    } else if (is_module(load->path, load->bytes)) {
        music->format = (SoundFormat){.rate = 48000, .channels = 2, .file_channels = 2};
        music->is_module = true;
    } else {
        return NULL;
    }
    music->file = load->bytes;
    asset_keep(load, load->bytes);
    return music;
}

const AssetKind music_kind = {
    .name = "music",
    .extensions = (const char *const[]){SOUND_EXTENSIONS, MODULE_EXTENSIONS, NULL},
    .claims = (const char *const[]){MODULE_EXTENSIONS, NULL},
    .decode = decode,
};
