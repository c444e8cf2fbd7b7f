// Turns bytes into text, with SDL's portable converter.
#include "core/text.h"

#include <portable_iconv.h>

bool text_convert(Bytes text, const char *encoding, Buffer *out, Error *err) {
    size_t before = out->size, room = text.size / 2 * 3; // Two bytes give at most three.
    const char *from = (const char *)text.data;
    char *to = (char *)buffer_extend(out, room);
    SDL_iconv_t converter = to ? SDL_iconv_open("UTF-8", encoding) : (SDL_iconv_t)SDL_ICONV_ERROR;
    if (converter == (SDL_iconv_t)SDL_ICONV_ERROR) return error_out_of_memory(err);
    size_t left = room;
    if (text.size > 0) SDL_iconv(converter, &from, &text.size, &to, &left);
    SDL_iconv_close(converter);
    buffer_truncate(out, before + room - left);
    return text.size == 0 || error_set(err, "the UTF-16 text is cut short; save it as UTF-8");
}

static bool take_mark(Bytes *file, const char *mark, size_t size) {
    if (file->size < size || memcmp(file->data, mark, size) != 0) return false;
    *file = (Bytes){file->data + size, file->size - size};
    return true;
}

bool text_decode(Bytes file, Buffer *out, Error *err) {
    if (take_mark(&file, "\xFF\xFE\0\0", 4) || take_mark(&file, "\0\0\xFE\xFF", 4))
        return error_set(err, "the text is UTF-32; save it as UTF-8");
    if (take_mark(&file, "\xFF\xFE", 2)) return text_convert(file, "UTF-16LE", out, err);
    if (take_mark(&file, "\xFE\xFF", 2)) return text_convert(file, "UTF-16BE", out, err);
    // Without a mark, UTF-16 shows as a NUL beside each of the first two characters.
    const uint8_t *b = file.data;
    if (file.size >= 4 && !b[0] != !b[1] && !b[0] == !b[2] && !b[1] == !b[3])
        return text_convert(file, b[0] ? "UTF-16LE" : "UTF-16BE", out, err);
    take_mark(&file, "\xEF\xBB\xBF", 3);
    buffer_extend(out, 0);
    buffer_append(out, file.data, file.size);
    return !out->failed || error_out_of_memory(err);
}
