#include "core/text.h"

#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <stdlib.h>

uint32_t utf8_next(const char **at, const char *end) {
    uint8_t lead = (uint8_t) * (*at)++;
    if (lead < 0x80) return lead;
    if (lead < 0xC2 || lead > 0xF4) return UTF8_REPLACEMENT;
    int more = lead >= 0xF0 ? 3 : lead >= 0xE0 ? 2 : 1;
    uint32_t codepoint = lead & (0x3Fu >> more);
    for (int i = 0; i < more; i++) {
        if (*at == end || ((uint8_t) * *at & 0xC0) != 0x80) return UTF8_REPLACEMENT;
        codepoint = codepoint << 6 | ((uint8_t) * (*at)++ & 0x3F);
    }
    static const uint32_t smallest[] = {0, 0x80, 0x800, 0x10000};
    bool surrogate = codepoint >= 0xD800 && codepoint <= 0xDFFF;
    if (codepoint < smallest[more] || codepoint > 0x10FFFF || surrogate) return UTF8_REPLACEMENT;
    return codepoint;
}

size_t utf8_start(Bytes text, size_t at) {
    if (at >= text.size) return text.size;
    while (at > 0 && (text.data[at] & 0xC0) == 0x80) at--;
    return at;
}

size_t utf8_after(Bytes text, size_t at) {
    if (at < text.size) at++;
    while (at < text.size && (text.data[at] & 0xC0) == 0x80) at++;
    return at;
}

int utf8_first_bad_line(Bytes text) {
    const char *first = (const char *)text.data, *end = first + text.size;
    for (const char *at = first; at < end;) {
        const char *start = at;
        if ((uint8_t)*at < 0x80) {
            at++;
        } else if (utf8_next(&at, end) == UTF8_REPLACEMENT &&
                   (at - start != 3 || memcmp(start, "\uFFFD", 3) != 0)) {
            int number = 0;
            Bytes before = {text.data, (size_t)(at - first)}, line;
            while (text_next_line(&before, &line)) number++;
            return number;
        }
    }
    return 0;
}

void utf8_append(Buffer *out, uint32_t codepoint) {
    static const uint8_t leads[] = {0, 0xC0, 0xE0, 0xF0};
    if (codepoint > 0x10FFFF || (codepoint >= 0xD800 && codepoint <= 0xDFFF))
        codepoint = UTF8_REPLACEMENT;
    int more = (codepoint >= 0x80) + (codepoint >= 0x800) + (codepoint >= 0x10000);
    buffer_u8(out, (uint8_t)(leads[more] | codepoint >> (6 * more)));
    while (more-- > 0) buffer_u8(out, (uint8_t)(0x80 | (codepoint >> (6 * more) & 0x3F)));
}

static bool decode_utf16(Bytes file, size_t at, bool big_endian, Buffer *out, Error *err) {
    if (file.size % 2) return error_set(err, "the UTF-16 text is cut short; save it as UTF-8");
    uint32_t high = 0;
    for (; at < file.size; at += 2) {
        uint32_t unit = file.data[at + big_endian] | (uint32_t)file.data[at + !big_endian] << 8;
        bool is_low = (unit & 0xFC00) == 0xDC00;
        if (high && is_low) unit = 0x10000 + ((high & 0x3FF) << 10 | (unit & 0x3FF));
        if (high && !is_low) utf8_append(out, UTF8_REPLACEMENT);
        high = unit >= 0xD800 && unit < 0xDC00 ? unit : 0;
        if (!high) utf8_append(out, unit);
    }
    if (high) utf8_append(out, UTF8_REPLACEMENT);
    return !out->failed || error_out_of_memory(err);
}

static bool begins(Bytes file, const char *mark, size_t size) {
    return file.size >= size && memcmp(file.data, mark, size) == 0;
}

bool text_decode(Bytes file, Buffer *out, Error *err) {
    buffer_extend(out, 0);
    if (begins(file, "\xFF\xFE\0\0", 4) || begins(file, "\0\0\xFE\xFF", 4))
        return error_set(err, "the text is UTF-32; save it as UTF-8");
    if (begins(file, "\xFF\xFE", 2)) return decode_utf16(file, 2, false, out, err);
    if (begins(file, "\xFE\xFF", 2)) return decode_utf16(file, 2, true, out, err);
    // Without a mark, UTF-16 shows as a NUL beside each of the first two characters.
    const uint8_t *b = file.data;
    if (file.size >= 4 && !b[0] != !b[1] && !b[0] == !b[2] && !b[1] == !b[3])
        return decode_utf16(file, 0, !b[0], out, err);
    if (begins(file, "\xEF\xBB\xBF", 3)) file = (Bytes){file.data + 3, file.size - 3};
    buffer_append(out, file.data, file.size);
    return !out->failed || error_out_of_memory(err);
}

static void skip(Bytes *rest, size_t size) {
    *rest = (Bytes){rest->data + size, rest->size - size};
}

bool text_next_line(Bytes *rest, Bytes *line) {
    if (rest->size == 0) return false;
    size_t size = 0;
    while (size < rest->size && rest->data[size] != '\n' && rest->data[size] != '\r') size++;
    *line = (Bytes){rest->data, size};
    skip(rest, size);
    skip(rest, begins(*rest, "\r\n", 2) ? 2 : MIN(rest->size, 1));
    return true;
}

// The length of the blank at `at`, or 0. Word processors put in no-break spaces.
static size_t blank_at(Bytes text, size_t at) {
    if (isspace(text.data[at])) return 1;
    return begins((Bytes){text.data + at, text.size - at}, "\xC2\xA0", 2) ? 2 : 0;
}

bool text_next_word(Bytes *rest, Bytes *word) {
    while (rest->size > 0 && blank_at(*rest, 0)) skip(rest, blank_at(*rest, 0));
    if (rest->size == 0) return false;
    size_t size = 0;
    while (size < rest->size && !blank_at(*rest, size)) size++;
    *word = (Bytes){rest->data, size};
    skip(rest, size);
    return true;
}

enum { LONGEST_NUMBER = 127 };

static bool copy_number(Bytes word, const char *allowed, char out[LONGEST_NUMBER + 1]) {
    if (word.size == 0 || word.size > LONGEST_NUMBER) return false;
    memcpy(out, word.data, word.size);
    out[word.size] = 0;
    return strspn(out, allowed) == word.size;
}

bool text_to_integer(Bytes word, int64_t *out) {
    char text[LONGEST_NUMBER + 1], *end;
    if (!copy_number(word, "+-0123456789", text)) return false;
    errno = 0;
    *out = strtoll(text, &end, 10);
    return errno == 0 && *end == 0;
}

bool text_to_number(Bytes word, double *out) {
    char text[LONGEST_NUMBER + 1], *end;
    if (!copy_number(word, "+-0123456789.eE", text)) return false;
    *out = strtod(text, &end);
    return *end == 0 && isfinite(*out);
}

bool text_equals(Bytes bytes, const char *text) {
    return bytes.size == strlen(text) && (bytes.size == 0 || begins(bytes, text, bytes.size));
}

bool text_starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

bool text_has_extension(const char *name, const char *extension) {
    size_t length = strlen(name), wanted = strlen(extension);
    if (length < wanted) return false;
    for (size_t i = 0; i < wanted; i++)
        if (tolower((unsigned char)name[length - wanted + i]) != extension[i]) return false;
    return true;
}

int text_compare_names(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

int text_index(const char *const *names, const char *name) {
    for (int i = 0; names[i]; i++)
        if (strcmp(names[i], name) == 0) return i;
    return -1;
}
