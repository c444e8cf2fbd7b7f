// TGA, through stb_image, which is built with no other format.
#include "assets/image/formats.h"

#include <stb_image.h>
#include <string.h>

enum { HEADER_SIZE = 18, PACKED_RUNS = 8, ALPHA_BITS = 15, RIGHT_TO_LEFT = 16, EXIF_MIRRORED = 2 };

// stb_image reads ahead, and takes what is missing for zeros. It asks at the end only if it must.
static int read_bytes(void *context, char *out, int size) {
    Reader *reader = context;
    Bytes bytes = reader_take(reader, MIN((size_t)size, MAX(reader_left(reader), 1)));
    if (bytes.size > 0) memcpy(out, bytes.data, bytes.size);
    return (int)bytes.size;
}

static void skip_bytes(void *context, int size) { reader_take(context, (uint64_t)size); }
static int is_at_end(void *context) { return reader_left(context) == 0; }

// Some writers leave the fourth byte of each pixel at zero, and declare no alpha.
static void fill_unused_alpha(Texture *image) {
    for (size_t at = 3; at < texture_bytes(image); at += 4)
        if (image->pixels[at]) return;
    for (size_t at = 3; at < texture_bytes(image); at += 4) image->pixels[at] = 255;
}

bool image_decode_tga(Bytes file, Texture *out, Error *err) {
    Reader reader = reader_of(file);
    int64_t start = HEADER_SIZE + reader_u8(&reader);
    bool has_palette = reader_u8(&reader), packed = reader_u8(&reader) & PACKED_RUNS;
    reader_u16(&reader); // The palette's first index.
    int64_t colors = reader_u16(&reader), color_bytes = (reader_u8(&reader) + 7) / 8;
    if (has_palette) start += colors * color_bytes;
    reader_u32(&reader); // A place on the screen.
    int64_t width = reader_u16(&reader), height = reader_u16(&reader);
    int64_t pixel_bytes = (reader_u8(&reader) + 7) / 8;
    unsigned descriptor = reader_u8(&reader);
    if (!image_check_size(width, height, err)) return false;
    int64_t least = start + width * height * pixel_bytes / (packed ? 128 : 1);
    reader = (Reader){file, .failed = (int64_t)file.size < least};
    if (!reader.failed)
        out->pixels =
            stbi_load_from_callbacks(&(stbi_io_callbacks){read_bytes, skip_bytes, is_at_end},
                                     &reader, &out->width, &out->height, NULL, 4);
    if (reader.failed) return error_set(err, "bad TGA: the file is cut short");
    if (!out->pixels) return error_set(err, "bad TGA: its header is damaged, or memory ran out");
    if (!(descriptor & ALPHA_BITS)) fill_unused_alpha(out);
    return !(descriptor & RIGHT_TO_LEFT) || image_orient(out, EXIF_MIRRORED, err);
}
