// Music stays compressed in memory, so playing it reads no file and outlasts an unmount.
#include "assets/sound/decode.h"
#include "core/text.h"

#define MODULE_EXTENSIONS ".mod", ".xm", ".s3m", ".it"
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

static void *decode(AssetLoad *load, Error *err) {
    Music *music = asset_alloc(load, 1, sizeof *music, err);
    if (!music) return NULL;
    SoundStream *stream = sound_stream_open(load->bytes, err);
    if (stream) {
        music->format = sound_stream_format(stream);
        sound_stream_close(stream);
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
