// GIF, through giflib. Frames are laid over each other and timed as browsers do it.
#include "assets/image/formats.h"

#include <gif_lib.h>
#include <stdlib.h>
#include <string.h>

enum { SHORTEST_DELAY = 2, USUAL_DELAY = 10 }; // Hundredths of a second.
#define MAX_GIF_WORK ((int64_t)1 << 30)        // Pixels of all frames, even those off the canvas.

typedef struct {
    GifFileType *file;
    Reader reader;
    GraphicsControlBlock control; // For the next frame.
    Texture canvas;
    int64_t work;
    Error *err;
} GifDecoder;

static const GraphicsControlBlock NO_CONTROL = {.TransparentColor = NO_TRANSPARENT_COLOR};

static int read_bytes(GifFileType *file, GifByteType *out, int size) {
    Bytes bytes = reader_take(file->UserData, (size_t)size);
    if (bytes.size > 0) memcpy(out, bytes.data, bytes.size);
    return (int)bytes.size;
}

static bool fail(const GifDecoder *gif, int code) {
    const char *cause = gif->reader.failed ? "the file is cut short" : GifErrorString(code);
    return error_set(gif->err, "bad GIF: %s", cause ? cause : "it is damaged");
}

static bool check(const GifDecoder *gif, int result) {
    return result == GIF_OK || fail(gif, gif->file->Error);
}

// Each block begins with its length.
static bool read_extension(GifDecoder *gif, ImageFrames *frames) {
    int code;
    GifByteType *block = NULL;
    bool ok = check(gif, DGifGetExtension(gif->file, &code, &block));
    if (ok && block && code == GRAPHICS_EXT_FUNC_CODE)
        DGifExtensionToGCB(block[0], block + 1, &gif->control);
    bool loops = ok && block && code == APPLICATION_EXT_FUNC_CODE && block[0] == 11 &&
                 memcmp(block + 1, "NETSCAPE2.0", 11) == 0;
    while (ok && block) {
        ok = check(gif, DGifGetExtensionNext(gif->file, &block));
        if (!ok || !loops || !block || block[0] != 3 || block[1] != 1) continue;
        int repeats = block[2] | block[3] << 8;
        frames->passes = repeats ? repeats + 1 : 0;
    }
    return ok;
}

static bool paint_row(GifDecoder *gif, int row, GifPixelType *indices) {
    const GifImageDesc *image = &gif->file->Image;
    const ColorMapObject *map = image->ColorMap ? image->ColorMap : gif->file->SColorMap;
    if (!map) return fail(gif, D_GIF_ERR_NO_COLOR_MAP);
    if (!check(gif, DGifGetLine(gif->file, indices, image->Width))) return false;
    int y = image->Top + row, count = MIN(image->Width, gif->canvas.width - image->Left);
    for (int i = 0; y < gif->canvas.height && i < count; i++) {
        if (indices[i] == gif->control.TransparentColor || indices[i] >= map->ColorCount) continue;
        GifColorType color = map->Colors[indices[i]];
        memcpy(gif->canvas.pixels + ((size_t)y * gif->canvas.width + image->Left + i) * 4,
               (uint8_t[]){color.Red, color.Green, color.Blue, 255}, 4);
    }
    return true;
}

static bool paint(GifDecoder *gif) {
    static const int starts[] = {0, 4, 2, 1}, steps[] = {8, 8, 4, 2};
    const GifImageDesc *image = &gif->file->Image;
    gif->work += (int64_t)image->Width * image->Height;
    if (gif->work > MAX_GIF_WORK)
        return error_set(gif->err, "its frames have more pixels than the limit of %d",
                         (int)MAX_GIF_WORK);
    if (image->Width == 0 || image->Height == 0) return fail(gif, D_GIF_ERR_IMAGE_DEFECT);
    GifPixelType *indices = malloc((size_t)image->Width);
    bool ok = indices || error_out_of_memory(gif->err);
    for (int pass = 0; pass < (image->Interlace ? 4 : 1); pass++)
        for (int row = starts[pass]; ok && row < image->Height;
             row += image->Interlace ? steps[pass] : 1)
            ok = paint_row(gif, row, indices);
    free(indices);
    return ok;
}

static void clear_frame(GifDecoder *gif) {
    const GifImageDesc *image = &gif->file->Image;
    int count = MIN(image->Width, gif->canvas.width - image->Left);
    for (int y = image->Top; count > 0 && y < MIN(image->Top + image->Height, gif->canvas.height);
         y++)
        memset(gif->canvas.pixels + ((size_t)y * gif->canvas.width + image->Left) * 4, 0,
               (size_t)count * 4);
}

static bool read_frame(GifDecoder *gif, ImageFrames *frames) {
    Texture picture;
    if (!check(gif, DGifGetImageHeader(gif->file)) ||
        !texture_copy(&gif->canvas, &picture, gif->err))
        return false;
    if (!paint(gif)) {
        texture_free(&picture);
        return false;
    }
    if (gif->control.DisposalMode == DISPOSE_PREVIOUS) {
        Texture painted = gif->canvas;
        gif->canvas = picture;
        picture = painted;
    } else {
        memcpy(picture.pixels, gif->canvas.pixels, texture_bytes(&picture));
    }
    if (gif->control.DisposalMode == DISPOSE_BACKGROUND) clear_frame(gif);
    int delay = gif->control.DelayTime < SHORTEST_DELAY ? USUAL_DELAY : gif->control.DelayTime;
    gif->control = NO_CONTROL;
    frames->take(frames, picture, delay * 10);
    return true;
}

bool image_decode_gif_frames(Bytes file, ImageFrames *frames, Error *err) {
    GifDecoder gif = {.reader = reader_of(file), .control = NO_CONTROL, .err = err};
    int code = 0, count = 0;
    gif.file = DGifOpen(&gif.reader, read_bytes, &code);
    if (!gif.file) return fail(&gif, code);
    frames->passes = 1;
    bool ok = texture_allocate(&gif.canvas, gif.file->SWidth, gif.file->SHeight, err);
    GifRecordType type = UNDEFINED_RECORD_TYPE;
    // Some writers leave out the byte that ends the file.
    while (ok && !frames->enough && type != TERMINATE_RECORD_TYPE && reader_left(&gif.reader) > 0) {
        ok = check(&gif, DGifGetRecordType(gif.file, &type));
        if (ok && type == EXTENSION_RECORD_TYPE) ok = read_extension(&gif, frames);
        if (ok && type == IMAGE_DESC_RECORD_TYPE) ok = read_frame(&gif, frames), count++;
    }
    texture_free(&gif.canvas);
    DGifCloseFile(gif.file, &code);
    return ok && (count > 0 || error_set(err, "bad GIF: it has no picture"));
}
