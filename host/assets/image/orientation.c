// Turns a photo upright by its Exif orientation.
#include "assets/image/formats.h"

#include <string.h>

static uint32_t read_number(Reader *reader, size_t size, bool big_endian) {
    Bytes bytes = reader_take(reader, size);
    uint32_t value = 0;
    for (size_t i = 0; i < bytes.size; i++)
        value = value << 8 | bytes.data[big_endian ? i : bytes.size - 1 - i];
    return value;
}

int image_exif_orientation(Bytes exif) {
    enum { TIFF_MAGIC = 42, ORIENTATION = 0x112, LONG = 4 };
    if (exif.size >= 6 && memcmp(exif.data, "Exif\0", 5) == 0)
        exif = (Bytes){exif.data + 6, exif.size - 6};
    Reader reader = reader_of(exif);
    bool big = reader_u16(&reader) == 'M' * 0x101;
    if (read_number(&reader, 2, big) != TIFF_MAGIC) return 0;
    reader_seek(&reader, read_number(&reader, 4, big));
    for (uint32_t left = read_number(&reader, 2, big); left > 0 && !reader.failed; left--) {
        Reader entry = reader_of(reader_take(&reader, 12));
        if (read_number(&entry, 2, big) != ORIENTATION) continue;
        size_t size = read_number(&entry, 2, big) == LONG ? 4 : 2;
        reader_seek(&entry, 8);
        uint32_t orientation = read_number(&entry, size, big);
        return orientation <= 8 ? (int)orientation : 0;
    }
    return 0;
}

bool image_orient(Texture *image, int orientation, Error *err) {
    if (orientation < 2) return true;
    bool transposed = orientation > 4; // The others are the same four flips, of the upright image.
    bool flip_x = orientation % 4 >= 2, flip_y = (orientation - 1) % 4 >= 2;
    Texture upright;
    if (!texture_allocate(&upright, transposed ? image->height : image->width,
                          transposed ? image->width : image->height, err))
        return false;
    uint8_t *to = upright.pixels;
    for (int y = 0; y < upright.height; y++) {
        for (int x = 0; x < upright.width; x++, to += 4) {
            size_t u = (size_t)(flip_x ? upright.width - 1 - x : x);
            size_t v = (size_t)(flip_y ? upright.height - 1 - y : y);
            size_t at = transposed ? u * (size_t)image->width + v : v * (size_t)image->width + u;
            memcpy(to, image->pixels + at * 4, 4);
        }
    }
    texture_free(image);
    *image = upright;
    return true;
}
