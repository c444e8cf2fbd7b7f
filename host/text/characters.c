#include "text/characters.h"

#include "core/text.h"

#include <utf8proc.h>

enum { AS_TEXT = 0xFE0E, AS_EMOJI = 0xFE0F, SHARP_S = 0xDF, SIGMA = 0x3A3, FINAL_SIGMA = 0x3C2 };

static const utf8proc_property_t *facts_of(uint32_t c) { return utf8proc_get_property((int32_t)c); }

bool character_is_blank(uint32_t c) {
    return c < LATIN_END ? c == ' ' || c == 0xA0 : facts_of(c)->category == UTF8PROC_CATEGORY_ZS;
}

bool character_is_invisible(uint32_t c) {
    // utf8proc does not mark the block that is kept for such characters where it is unassigned.
    return c < LATIN_END ? c == SOFT_HYPHEN : facts_of(c)->ignorable || c >> 12 == 0xE0;
}

bool cluster_is_emoji(const uint32_t *characters, size_t count) {
    if (count > 1 && (characters[1] == AS_TEXT || characters[1] == AS_EMOJI))
        return characters[1] == AS_EMOJI;
    if (characters[0] < LATIN_END) return false;
    const utf8proc_property_t *facts = facts_of(characters[0]);
    // Of the pictographs, the wide ones are emoji unless a selector says otherwise.
    return facts->boundclass == UTF8PROC_BOUNDCLASS_REGIONAL_INDICATOR ||
           (facts->boundclass == UTF8PROC_BOUNDCLASS_EXTENDED_PICTOGRAPHIC &&
            (facts->charwidth == 2 || count > 1 || characters[0] > 0xFFFF));
}

bool character_is_in_word(uint32_t c) {
    if (c < 0x80) return c == '_' || c - '0' < 10 || (c | 32) - 'a' < 26;
    return facts_of(c)->category >= UTF8PROC_CATEGORY_LU &&
           facts_of(c)->category <= UTF8PROC_CATEGORY_PC;
}

bool character_starts_letter(uint32_t before, uint32_t c, int32_t *state) {
    if (MAX(before, c) >= LATIN_END)
        return utf8proc_grapheme_break_stateful((int32_t)before, (int32_t)c, state);
    *state = 0;
    return before != '\r' || c != '\n';
}

size_t unicode_letter_end(Bytes text, size_t at) {
    const char *start = (const char *)text.data, *next = start + at, *end = start + text.size;
    int32_t state = 0;
    for (uint32_t before = utf8_next(&next, end), c; next < end; before = c) {
        const char *here = next;
        c = utf8_next(&next, end);
        if (character_starts_letter(before, c, &state)) return (size_t)(here - start);
    }
    return text.size;
}

void unicode_change_case(Bytes text, bool upper, Buffer *out) {
    uint32_t before = 0;
    for (const char *at = (const char *)text.data, *end = at + text.size; at < end;) {
        const char *start = at;
        uint32_t c = utf8_next(&at, end);
        const char *peek = at;
        if (c == UTF8_REPLACEMENT)
            buffer_append(out, start, (size_t)(at - start));
        else if (upper && c == SHARP_S)
            buffer_append_text(out, "SS");
        else if (!upper && c == SIGMA && character_is_in_word(before) &&
                 (at == end || !character_is_in_word(utf8_next(&peek, end))))
            utf8_append(out, FINAL_SIGMA);
        else
            utf8_append(out, (uint32_t)(upper ? utf8proc_toupper : utf8proc_tolower)((int32_t)c));
        before = c;
    }
}
