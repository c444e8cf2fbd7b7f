#include "core/plain.h"

#include "core/text.h"

#include <ctype.h>

// Steps past one character, and says whether a terminal would only show it.
static bool next_is_plain(const char **at, const char *end, const char *allowed) {
    const char *start = *at;
    uint32_t character = utf8_next(at, end);
    if (character == UTF8_REPLACEMENT) return *at - start == 3 && memcmp(start, "\uFFFD", 3) == 0;
    if (character < ' ') return character != 0 && strchr(allowed, (int)character);
    return character < 0x7F || character >= 0xA0;
}

void plain_rewrite(char *text, const char *allowed) {
    for (const char *at = text, *end = text + strlen(text); at < end;) {
        char *start = text + (at - text);
        if (!next_is_plain(&at, end, allowed)) memset(start, '?', (size_t)(at - start));
    }
}

void plain_print(Bytes text, const char *allowed, FILE *out) {
    if (text.size == 0) return;
    const char *unwritten = (const char *)text.data, *end = unwritten + text.size;
    for (const char *at = unwritten; at < end;) {
        const char *start = at;
        if (next_is_plain(&at, end, allowed)) continue;
        fwrite(unwritten, 1, (size_t)(start - unwritten), out);
        for (unwritten = start; unwritten < at; unwritten++) fputc('?', out);
    }
    fwrite(unwritten, 1, (size_t)(end - unwritten), out);
}

PRINTF_LIKE(3, 0)
static void print_formatted(FILE *out, const char *allowed, const char *format, va_list args) {
    Buffer text = {0};
    buffer_vprintf(&text, format, args);
    if (out == stderr) fflush(stdout); // The two may go to one place.
    plain_print(text.failed ? text_bytes("out of memory") : buffer_bytes(&text), allowed, out);
    buffer_free(&text);
}

void plain_printf(FILE *out, const char *format, ...) {
    va_list args;
    va_start(args, format);
    print_formatted(out, "\n\t", format, args);
    va_end(args);
}

void plain_line(FILE *out, const char *format, ...) {
    va_list args;
    va_start(args, format);
    print_formatted(out, "", format, args);
    va_end(args);
    fputc('\n', out);
}

void plain_warn(const char *format, ...) {
    plain_printf(stderr, "ghost: warning: ");
    va_list args;
    va_start(args, format);
    print_formatted(stderr, "\n\t", format, args);
    va_end(args);
    fputc('\n', stderr);
}

static bool needs_quotes(const char *path) {
    for (const char *c = path; *c; c++)
        if (!isalnum((unsigned char)*c) && !strchr("_-+./,:@", *c)) return true;
    return !*path;
}

void plain_append_path(Buffer *command, const char *path) {
    const char *quote = needs_quotes(path) ? "'" : "";
    buffer_printf(command, " %s%s", quote, path[0] == '-' ? "./" : "");
    for (const char *at = path, *end = path + strlen(path); at < end;) {
        const char *start = at;
        if (!next_is_plain(&at, end, "\n")) {
            for (; start < at; start++)
                buffer_printf(command, "'\"$(printf '\\%03o')\"'", (unsigned char)*start);
        } else if (*start == '\'') {
            buffer_append_text(command, "'\\''");
        } else {
            buffer_printf(command, "%.*s", (int)(at - start), start);
        }
    }
    buffer_append_text(command, quote);
}
