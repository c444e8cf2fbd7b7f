// QOI, through its reference decoder.
#include "assets/image/formats.h"

#include <limits.h>
#include <qoi.h>
#include <string.h>

bool image_decode_qoi(Bytes file, Texture *out, Error *err) {
    enum { HEADER_SIZE = 14, END_SIZE = 8 };
    // The decoder would fill in what is missing with the last colour.
    if (file.size < HEADER_SIZE + END_SIZE || file.size > INT_MAX ||
        memcmp(file.data + file.size - END_SIZE, "\0\0\0\0\0\0\0\1", END_SIZE) != 0)
        return error_set(err, "bad QOI: the file is cut short");
    Reader reader = {file, .at = 4};
    int64_t width = image_read_big_endian(&reader), height = image_read_big_endian(&reader);
    if (!image_check_size(width, height, err)) return false;
    qoi_desc header;
    *out = (Texture){(int)width, (int)height, qoi_decode(file.data, (int)file.size, &header, 4)};
    return out->pixels || error_set(err, "bad QOI: its header is damaged, or memory ran out");
}
