#include "core/plain.h"

#include "core/text.h"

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
