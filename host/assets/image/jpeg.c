// JPEG, through libjpeg-turbo.
#include "assets/image/formats.h"

#include <setjmp.h>
#include <stdio.h>

// jpeglib.h needs FILE.
#include <jpeglib.h>

#include <jerror.h>

// Each scan of a progressive file is a pass over the whole image. Real files have about ten.
enum { JPEG_MAX_SCANS = 100 };

typedef struct {
    struct jpeg_decompress_struct info;
    struct jpeg_error_mgr errors;
    struct jpeg_progress_mgr progress;
    jmp_buf escape;
    Error *err;
} JpegDecoder;

static void on_error(j_common_ptr common) {
    JpegDecoder *decoder = (JpegDecoder *)common;
    char message[JMSG_LENGTH_MAX];
    common->err->format_message(common, message);
    error_set(decoder->err, "bad JPEG: %s", message);
    longjmp(decoder->escape, 1);
}

// libjpeg only warns of a file that is cut short, and paints the rest grey.
static void on_message(j_common_ptr common, int level) {
    if (level < 0 && common->err->msg_code == JWRN_JPEG_EOF) on_error(common);
}

static void on_progress(j_common_ptr common) {
    JpegDecoder *decoder = (JpegDecoder *)common;
    if (decoder->info.input_scan_number <= JPEG_MAX_SCANS) return;
    error_set(decoder->err, "the JPEG has more scans than the limit of %d", JPEG_MAX_SCANS);
    longjmp(decoder->escape, 1);
}

// Files store inks inverted, as Photoshop began to: 255 is no ink.
static void convert_inks(Texture *texture) {
    uint8_t *end = texture->pixels + texture_bytes(texture);
    for (uint8_t *pixel = texture->pixels; pixel < end; pixel += 4) {
        for (int i = 0; i < 3; i++) pixel[i] = (uint8_t)((pixel[i] * pixel[3] + 127) / 255);
        pixel[3] = 255;
    }
}

static bool read_image(JpegDecoder *decoder, Bytes file, Texture *out) {
    struct jpeg_decompress_struct *info = &decoder->info;
    jpeg_create_decompress(info);
    info->progress = &decoder->progress;
    jpeg_mem_src(info, file.data, file.size);
    jpeg_save_markers(info, JPEG_APP0 + 1, UINT16_MAX);
    jpeg_read_header(info, TRUE);
    if (!texture_allocate(out, info->image_width, info->image_height, decoder->err)) return false;
    bool inks = info->jpeg_color_space == JCS_CMYK || info->jpeg_color_space == JCS_YCCK;
    info->out_color_space = inks ? JCS_CMYK : JCS_EXT_RGBA;
    jpeg_start_decompress(info);
    while (info->output_scanline < info->output_height) {
        JSAMPROW row = out->pixels + (size_t)info->output_scanline * (size_t)out->width * 4;
        jpeg_read_scanlines(info, &row, 1);
    }
    if (inks) convert_inks(out);
    int orientation = 0;
    for (jpeg_saved_marker_ptr marker = info->marker_list; marker && !orientation;
         marker = marker->next)
        orientation = image_exif_orientation((Bytes){marker->data, marker->data_length});
    return image_orient(out, orientation, decoder->err);
}

static bool try_read(JpegDecoder *decoder, Bytes file, Texture *out) {
    if (setjmp(decoder->escape)) return false;
    return read_image(decoder, file, out);
}

bool image_decode_jpeg(Bytes file, Texture *out, Error *err) {
    JpegDecoder decoder = {.err = err, .progress.progress_monitor = on_progress};
    decoder.info.err = jpeg_std_error(&decoder.errors);
    decoder.errors.error_exit = on_error;
    decoder.errors.emit_message = on_message;
    bool ok = try_read(&decoder, file, out);
    jpeg_destroy_decompress(&decoder.info);
    return ok;
}
