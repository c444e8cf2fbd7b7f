// PNG, through libpng. Samples are taken as they stand: no gamma or colour profile applies.
#include "assets/image/formats.h"
#include "core/text.h"
#include "platform/file.h"

#include <png.h>
#include <string.h>

static void on_error(png_structp png, png_const_charp message) {
    error_set(png_get_error_ptr(png), "bad PNG: %s", message);
    png_longjmp(png, 1);
}

static void on_warning(png_structp png, png_const_charp message) {
    (void)png;
    (void)message;
}

static void read_bytes(png_structp png, png_bytep out, size_t size) {
    Reader *reader = png_get_io_ptr(png);
    Bytes bytes = reader_take(reader, size);
    if (reader->failed) png_error(png, "the file is cut short");
    if (size > 0) memcpy(out, bytes.data, size);
}

static bool read_image(png_structp png, png_infop info, Texture *out, Error *err) {
    // Skips text and profiles, which may inflate to any size. Transparency is still read.
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX); // texture_allocate names Ghost's.
#ifdef PNG_IGNORE_ADLER32 // Each chunk's CRC already covers the same data.
    png_set_option(png, PNG_IGNORE_ADLER32, PNG_OPTION_ON);
#endif
    png_read_info(png, info);
    if (!texture_allocate(out, png_get_image_width(png, info), png_get_image_height(png, info),
                          err))
        return false;
    png_set_expand(png);
    png_set_strip_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, 255, PNG_FILLER_AFTER);
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    size_t stride = (size_t)out->width * 4;
    if (png_get_rowbytes(png, info) != stride) png_error(png, "unknown pixel layout");
    for (int pass = 0; pass < passes; pass++)
        for (int y = 0; y < out->height; y++) png_read_row(png, out->pixels + y * stride, NULL);
    png_read_end(png, NULL);
    return true;
}

static bool try_read(png_structp png, png_infop info, Texture *out, Error *err) {
    if (setjmp(png_jmpbuf(png))) return false;
    return read_image(png, info, out, err);
}

enum { SIGNATURE_SIZE = 8, FIRST_SIDEWAYS = 5 };

// As in browsers, only Exif data that comes before the pixels counts.
static int read_orientation(Bytes file) {
    Reader reader = reader_of(file);
    for (reader_take(&reader, SIGNATURE_SIZE); !reader.failed; reader_u32(&reader)) {
        uint32_t size = image_read_big_endian(&reader);
        Bytes type = reader_take(&reader, 4), chunk = reader_take(&reader, size);
        if (text_equals(type, "IDAT")) break;
        if (text_equals(type, "eXIf")) return image_exif_orientation(chunk);
    }
    return 0;
}

bool image_measure_png(Bytes file, Texture *out, Error *err) {
    Reader header = reader_of(file);
    reader_take(&header, SIGNATURE_SIZE + 8);
    int64_t width = image_read_big_endian(&header), height = image_read_big_endian(&header);
    if (!image_check_size(width, height, err)) return false;
    bool sideways = read_orientation(file) >= FIRST_SIDEWAYS;
    *out = (Texture){(int)(sideways ? height : width), (int)(sideways ? width : height)};
    return true;
}

bool image_decode_png(Bytes file, Texture *out, Error *err) {
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, err, on_error, on_warning);
    png_infop info = png ? png_create_info_struct(png) : NULL;
    Reader reader = reader_of(file);
    if (info) png_set_read_fn(png, &reader, read_bytes);
    bool ok = info ? try_read(png, info, out, err) : error_out_of_memory(err);
    png_destroy_read_struct(&png, &info, NULL);
    return ok && image_orient(out, read_orientation(file), err);
}

static void write_bytes(png_structp png, png_bytep data, size_t size) {
    buffer_append(png_get_io_ptr(png), data, size);
}

static void flush_nothing(png_structp png) { (void)png; }

static bool try_write(png_structp png, png_infop info, const Texture *texture) {
    if (setjmp(png_jmpbuf(png))) return false;
    png_set_IHDR(png, info, (png_uint_32)texture->width, (png_uint_32)texture->height, 8,
                 PNG_COLOR_TYPE_RGBA, PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT,
                 PNG_FILTER_TYPE_DEFAULT);
    // A screenshot is taken during play, so speed counts for more than the last few bytes.
    png_set_filter(png, 0, PNG_FILTER_SUB | PNG_FILTER_UP);
    png_set_compression_level(png, 3);
    png_write_info(png, info);
    for (int y = 0; y < texture->height; y++)
        png_write_row(png, texture->pixels + (size_t)y * (size_t)texture->width * 4);
    png_write_end(png, NULL);
    return true;
}

bool texture_encode_png(const Texture *texture, Buffer *out, Error *err) {
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, err, on_error, on_warning);
    png_infop info = png ? png_create_info_struct(png) : NULL;
    if (info) png_set_write_fn(png, out, write_bytes, flush_nothing);
    bool ok = info ? try_write(png, info, texture) : error_out_of_memory(err);
    png_destroy_write_struct(&png, &info);
    return ok && (!out->failed || error_out_of_memory(err));
}

bool texture_write_png(const Texture *texture, const char *path, Error *err) {
    Buffer png = {0};
    bool ok =
        texture_encode_png(texture, &png, err) && os_write_file(path, buffer_bytes(&png), err);
    buffer_free(&png);
    return ok;
}
