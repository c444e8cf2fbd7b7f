// Music stays compressed in memory, so playing it reads no file and outlasts an unmount.
#include "assets/sound/codec.h"
#include "core/text.h"

#define MODULE_EXTENSIONS ".mod", ".xm", ".s3m", ".it"
#define TAIL_FRAMES 4096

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

// A file that is cut short states more than it holds.
static bool check_length(Bytes file, SoundFormat *format, Error *err) {
    int64_t end = find_end(file, MAX(format->frames - TAIL_FRAMES, 0), err);
    if (end < 0) end = find_end(file, 0, err);
    return sound_format_settle(format, MAX(end, 0), err);
}

static void *decode(AssetLoad *load, Error *err) {
    Music *music = asset_alloc(load, 1, sizeof *music, err);
    if (!music) return NULL;
    music->file = load->bytes;
    if (text_has_extension(load->path, ".mod") && !module_modernise(load, &music->file, err))
        return NULL;
    SoundStream *stream = sound_stream_open(music->file, err);
    if (!stream) return NULL;
    music->format = stream->format;
    music->is_module = stream->codec == &module_codec;
    sound_stream_close(stream);
    if (!music->is_module && !check_length(music->file, &music->format, err)) return NULL;
    asset_keep(load, load->bytes);
    return music;
}

const AssetKind music_kind = {
    .name = "music",
    .extensions = (const char *const[]){SOUND_EXTENSIONS, MODULE_EXTENSIONS, NULL},
    .claims = (const char *const[]){MODULE_EXTENSIONS, NULL},
    .decode = decode,
};
