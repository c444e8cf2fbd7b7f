// Text as people save it: encodings, lines, words and numbers. The host never calls setlocale, so
// the C library's number formats always use a decimal point.
#pragma once

#include "core/buffer.h"
#include "core/error.h"

#include <string.h>

#define UTF8_REPLACEMENT 0xFFFDu

// Decodes the character at `*at`, which is before `end`, and steps past it. A malformed sequence
// gives U+FFFD.
uint32_t utf8_next(const char **at, const char *end);
void utf8_append(Buffer *out, uint32_t codepoint);
// The start of the character that holds byte `at`, so the most that fits in `at` bytes without
// cutting one. Past the end it gives the size.
size_t utf8_start(Bytes text, size_t at);
// The start of the character after the one at `at`, or the size.
size_t utf8_after(Bytes text, size_t at);
// The number of the first line that is not UTF-8, or 0 if all are.
int utf8_first_bad_line(Bytes text);
#define UTF8_ADVICE "the text is in a code page such as Windows-1252; save it as UTF-8"
// The same, and if there is such a line, `err` names its first wrong byte.
int utf8_explain_first_bad(Bytes text, Error *err);
// Names the character outside ASCII that `text` starts with, for a syntax error. Lua calls it too.
void text_explain_character(const char *text, size_t size, char *out, size_t room);

// Appends a text file to `out` as UTF-8: drops a byte order mark, and converts UTF-16. Every reader
// of text starts with this. What claims to be UTF-8 is taken as it is.
bool text_decode(Bytes file, Buffer *out, Error *err);
// Appends text that is known to be in "UTF-16LE" or "UTF-16BE".
bool text_convert(Bytes text, const char *encoding, Buffer *out, Error *err);

// Takes the next line off `rest`, without its LF, CRLF or CR. False when nothing is left.
bool text_next_line(Bytes *rest, Bytes *line);
// Takes the next run of characters between blanks off `rest`. False when there is none.
bool text_next_word(Bytes *rest, Bytes *word);
// Each accepts only a whole, finite, decimal number.
bool text_to_integer(Bytes word, int64_t *out);
bool text_to_number(Bytes word, double *out);

static inline Bytes text_bytes(const char *text) {
    return (Bytes){(const uint8_t *)text, strlen(text)};
}
bool text_equals(Bytes bytes, const char *text);
bool text_starts_with(const char *text, const char *start);
// Ignores ASCII case: `extension` is lower case, such as ".png".
bool text_has_extension(const char *name, const char *extension);
// For sort_stable, over an array of strings: bytewise.
int text_compare_names(const void *a, const void *b);
// The place of `name` in a NULL-terminated list, or -1.
int text_index(const char *const *names, const char *name);
