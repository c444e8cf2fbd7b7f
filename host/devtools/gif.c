#include "devtools/gif.h"

#include "platform/file.h"

#include <gif_lib.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include <getarg.h> // Declares the quantizer, and needs the headers above.

enum { COLORS = 256, UNCHANGED = COLORS - 1, LEVELS = 8 };
enum { SHADES = 1 << 15 }; // The quantizer sees five bits of each channel.
enum { TOLERANCE = 3 };    // A smaller change of a channel is not worth its bytes.
enum { REFINEMENTS = 3 };

typedef struct {
    uint64_t channels[3], pixels;
} ColorSum;

struct Gif {
    GifFileType *encoder;
    Buffer file;
    int width, height;
    double seconds;
    uint8_t *before; // Each pixel's RGBA when it last changed.
    uint8_t *row;
    // Of the pixels that a frame changes:
    ColorSum sums[SHADES];
    uint8_t color_of[SHADES];
    size_t count; // The shades that occur, which the rest describe.
    uint16_t shades[SHADES];
    uint8_t means[3][SHADES], colors[SHADES];
};

static int append(GifFileType *encoder, const GifByteType *bytes, int size) {
    Buffer *file = encoder->UserData;
    buffer_append(file, bytes, (size_t)size);
    return file->failed ? 0 : size;
}

static bool begin_file(Gif *gif) {
    int unused;
    GifFileType *encoder = gif->encoder = EGifOpen(&gif->file, append, &unused);
    if (!encoder) return false;
    EGifSetGifVersion(encoder, true);
    return EGifPutScreenDesc(encoder, gif->width, gif->height, LEVELS, 0, NULL) &&
           EGifPutExtensionLeader(encoder, APPLICATION_EXT_FUNC_CODE) &&
           EGifPutExtensionBlock(encoder, 11, "NETSCAPE2.0") && // Loops for ever.
           EGifPutExtensionBlock(encoder, 3, "\1\0\0") && EGifPutExtensionTrailer(encoder);
}

Gif *gif_create(int width, int height, Error *err) {
    size_t count = (size_t)width * (size_t)height;
    Gif *gif = calloc(1, sizeof *gif);
    if (!gif) return NULL_OUT_OF_MEMORY(err);
    gif->width = width;
    gif->height = height;
    gif->before = calloc(count * 4 + (size_t)width, 1);
    if (!gif->before || !begin_file(gif)) {
        gif_destroy(gif);
        return NULL_OUT_OF_MEMORY(err);
    }
    gif->row = gif->before + count * 4;
    return gif;
}

void gif_destroy(Gif *gif) {
    if (!gif) return;
    if (gif->encoder) EGifCloseFile(gif->encoder, NULL);
    buffer_free(&gif->file);
    free(gif->before);
    free(gif);
}

static void average_colors(const Gif *gif, GifColorType colors[COLORS]) {
    ColorSum sums[COLORS] = {0};
    for (size_t i = 0; i < gif->count; i++) {
        const ColorSum *shade = &gif->sums[gif->shades[i]];
        for (int c = 0; c < 3; c++) sums[gif->colors[i]].channels[c] += shade->channels[c];
        sums[gif->colors[i]].pixels += shade->pixels;
    }
    for (int i = 0; i < COLORS; i++) {
        const uint64_t *sum = sums[i].channels, pixels = MAX(sums[i].pixels, 1);
        colors[i] = (GifColorType){(GifByteType)(sum[0] / pixels), (GifByteType)(sum[1] / pixels),
                                   (GifByteType)(sum[2] / pixels)};
    }
}

static void match_colors(Gif *gif, const GifColorType colors[COLORS]) {
    for (size_t i = 0; i < gif->count; i++) {
        int least = INT32_MAX;
        for (int color = 0; color < UNCHANGED; color++) {
            int r = colors[color].Red - gif->means[0][i],
                g = colors[color].Green - gif->means[1][i],
                b = colors[color].Blue - gif->means[2][i], distance = r * r + g * g + b * b;
            if (distance >= least) continue;
            least = distance;
            gif->colors[i] = (uint8_t)color;
        }
    }
}

// The quantizer gets each shade once, so that a small bright thing keeps its colours. Rounds of
// k-means then move its choice towards the shades that cover most.
static bool choose_colors(Gif *gif, GifColorType colors[COLORS]) {
    gif->count = 0;
    for (int shade = 0; shade < SHADES; shade++) {
        const ColorSum *sum = &gif->sums[shade];
        if (sum->pixels == 0) continue;
        for (int c = 0; c < 3; c++)
            gif->means[c][gif->count] = (uint8_t)(sum->channels[c] / sum->pixels);
        gif->colors[gif->count] = (uint8_t)gif->count;
        gif->shades[gif->count++] = (uint16_t)shade;
    }
    int size = UNCHANGED;
    bool too_many = gif->count > UNCHANGED;
    if (too_many && !GifQuantizeBuffer((unsigned)gif->count, 1, &size, gif->means[0], gif->means[1],
                                       gif->means[2], gif->colors, colors))
        return false;
    average_colors(gif, colors);
    for (int round = 0; too_many && round < REFINEMENTS; round++) {
        match_colors(gif, colors);
        average_colors(gif, colors);
    }
    for (size_t i = 0; i < gif->count; i++) gif->color_of[gif->shades[i]] = gif->colors[i];
    return true;
}

static int shade_of(const uint8_t *pixel) {
    return pixel[0] >> 3 << 10 | pixel[1] >> 3 << 5 | pixel[2] >> 3;
}

static bool differs(const uint8_t *a, const uint8_t *b) {
    return abs(a[0] - b[0]) > TOLERANCE || abs(a[1] - b[1]) > TOLERANCE ||
           abs(a[2] - b[2]) > TOLERANCE || a[3] != b[3];
}

static bool begin_frame(Gif *gif, GifColorType colors[COLORS], double seconds) {
    GraphicsControlBlock control = {
        .DisposalMode = DISPOSE_DO_NOT,
        .DelayTime = (int)(llround((gif->seconds + seconds) * 100) - llround(gif->seconds * 100)),
        .TransparentColor = UNCHANGED};
    gif->seconds += seconds;
    GifByteType packed[4];
    return EGifPutExtension(gif->encoder, GRAPHICS_EXT_FUNC_CODE,
                            (int)EGifGCBToExtension(&control, packed), packed) &&
           EGifPutImageDesc(gif->encoder, 0, 0, gif->width, gif->height, false,
                            &(ColorMapObject){COLORS, LEVELS, false, colors});
}

bool gif_add(Gif *gif, const uint8_t *rgba, double seconds, Error *err) {
    size_t size = (size_t)gif->width * (size_t)gif->height * 4;
    memset(gif->sums, 0, sizeof gif->sums);
    for (size_t i = 0; i < size; i += 4) {
        if (!differs(rgba + i, gif->before + i)) continue;
        ColorSum *sum = &gif->sums[shade_of(rgba + i)];
        for (size_t c = 0; c < 3; c++) sum->channels[c] += rgba[i + c];
        sum->pixels++;
    }
    GifColorType colors[COLORS];
    bool ok = choose_colors(gif, colors) && begin_frame(gif, colors, seconds);
    for (size_t i = 0; ok && i < size;) {
        for (int x = 0; x < gif->width; x++, i += 4) {
            bool changes = differs(rgba + i, gif->before + i);
            gif->row[x] = changes ? gif->color_of[shade_of(rgba + i)] : UNCHANGED;
            if (changes) memcpy(gif->before + i, rgba + i, 4);
        }
        ok = EGifPutLine(gif->encoder, gif->row, gif->width);
    }
    return ok || error_out_of_memory(err);
}

bool gif_write(Gif *gif, const char *path, Error *err) {
    EGifCloseFile(gif->encoder, NULL);
    gif->encoder = NULL;
    return gif->file.failed ? error_out_of_memory(err)
                            : os_write_file(path, buffer_bytes(&gif->file), err);
}
