#include "core/text.h"

#include <ctype.h>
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

// The start of the first sequence that is not UTF-8, or NULL.
static const char *first_bad(Bytes text) {
    for (const char *at = (const char *)text.data, *end = at + text.size; at < end;) {
        const char *start = at;
        if ((uint8_t)*at < 0x80)
            at++;
        else if (utf8_next(&at, end) == UTF8_REPLACEMENT &&
                 (at - start != 3 || memcmp(start, "\uFFFD", 3) != 0))
            return start;
    }
    return NULL;
}

int utf8_first_bad_line(Bytes text) {
    const uint8_t *bad = text.size ? (const uint8_t *)first_bad(text) : NULL;
    int number = 0;
    for (Bytes before = {text.data, bad ? (size_t)(bad - text.data) + 1 : 0}, line;
         text_next_line(&before, &line);)
        number++;
    return number;
}

// What word processors and web pages put in place of plain characters.
static const char *pasted_name(uint32_t c) {
    if (c == 0xA0 || c == 0x202F) return "a no-break space; type a plain space";
    if ((c >= 0x2000 && c <= 0x200A) || c == 0x3000) return "an unusual space; type a plain one";
    if ((c >= 0x200B && c <= 0x200F) || c == 0xAD || c == 0xFEFF)
        return "an invisible character; delete it";
    if (c >= 0x2018 && c <= 0x201F) return "a curly quote; type a straight one";
    if ((c >= 0x2010 && c <= 0x2015) || c == 0x2212) return "a dash; type a plain '-'";
    return c == 0x2026 ? "an ellipsis; type three dots" : NULL;
}

void text_explain_character(const char *text, size_t size, char *out, size_t room) {
    const char *end = text;
    uint32_t c = utf8_next(&end, text + size), byte = (uint8_t)*text;
    if (first_bad((Bytes){(const uint8_t *)text, (size_t)(end - text)})) {
        char latin[16] = "";
        if (byte > 0xA0 && byte != 0xAD)
            snprintf(latin, sizeof latin, " ('%c%c'?)", 0xC0 | byte >> 6, 0x80 | (byte & 0x3F));
        snprintf(out, room, "the byte 0x%02X%s is not UTF-8: " UTF8_ADVICE, byte,
                 byte == 0xA0                   ? " (a no-break space?)"
                 : byte >= 0x91 && byte <= 0x94 ? " (a curly quote?)"
                                                : latin);
    } else {
        snprintf(out, room, "unexpected '%.*s' (U+%04X)%s%s", (int)(end - text), text, c,
                 pasted_name(c) ? ", " : "", pasted_name(c) ? pasted_name(c) : "");
    }
}

int utf8_explain_first_bad(Bytes text, Error *err) {
    int line = utf8_first_bad_line(text);
    const char *bad = line ? first_bad(text) : NULL;
    if (bad) text_explain_character(bad, 1, err->message, sizeof err->message);
    return line;
}

void utf8_append(Buffer *out, uint32_t codepoint) {
    static const uint8_t leads[] = {0, 0xC0, 0xE0, 0xF0};
    if (codepoint > 0x10FFFF || (codepoint >= 0xD800 && codepoint <= 0xDFFF))
        codepoint = UTF8_REPLACEMENT;
    int more = (codepoint >= 0x80) + (codepoint >= 0x800) + (codepoint >= 0x10000);
    buffer_u8(out, (uint8_t)(leads[more] | codepoint >> (6 * more)));
    while (more-- > 0) buffer_u8(out, (uint8_t)(0x80 | (codepoint >> (6 * more) & 0x3F)));
}

static bool begins(Bytes file, const char *mark, size_t size) {
    return file.size >= size && memcmp(file.data, mark, size) == 0;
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
    bool negative = word.size > 0 && word.data[0] == '-';
    size_t at = negative || (word.size > 0 && word.data[0] == '+');
    int64_t below = 0; // The least number has no positive twin.
    if (at == word.size) return false;
    for (; at < word.size; at++) {
        int digit = word.data[at] - '0';
        if (digit < 0 || digit > 9 || __builtin_mul_overflow(below, 10, &below) ||
            __builtin_sub_overflow(below, digit, &below))
            return false;
    }
    *out = below;
    return negative || !__builtin_sub_overflow(0, below, out);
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
