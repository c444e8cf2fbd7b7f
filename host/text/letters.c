#include "text/letters.h"

#include "core/text.h"
#include "text/fonts/shaper.h"

#include <linebreak.h>
#include <unicode/ubidi.h>

enum { FIRST_RIGHT_TO_LEFT = 0x590 };

#define BREAK_RULES "-strict" // These keep small kana from the start of a line.

// Reading

static uint8_t flags_of(uint32_t c) {
    if (c == '\n' || c == 0x2028 || c == 0x2029) return LETTER_NEWLINE;
    if (c == '\t') return LETTER_TAB | LETTER_BLANK | LETTER_HANGS;
    if (character_is_invisible(c)) return LETTER_INVISIBLE;
    if (!character_is_blank(c)) return 0;
    return c == 0xA0 || c == 0x2007 || c == 0x202F ? LETTER_BLANK : LETTER_BLANK | LETTER_HANGS;
}

static bool starts_letter(const Letters *all, uint32_t c, int32_t *state) {
    size_t count = all->characters.count;
    uint32_t before = count ? all->characters.items[count - 1] : 0;
    if (count == 0 || before == PICTURE_CHARACTER || c == PICTURE_CHARACTER) {
        *state = 0;
        return true;
    }
    return character_starts_letter(before, c, state);
}

static inline void add_character(Letters *all, uint32_t c, Letter letter, int32_t *state) {
    letter.first = (uint32_t)all->characters.count;
    if (starts_letter(all, c, state)) {
        letter.flags |= flags_of(c);
        all->letters.items[all->letters.count++] = letter;
    } else if (!character_is_invisible(c)) {
        all->letters.items[all->letters.count - 1].flags = 0; // A mark on a space shows.
    }
    all->owners.items[all->characters.count] = (uint32_t)all->letters.count - 1;
    all->characters.items[all->characters.count++] = c;
}

bool letters_read(Letters *all, Text text) {
    size_t bytes = 0, offset = 0;
    for (size_t i = 0; i < text.count; i++)
        bytes = MIN(bytes + text.spans[i].text.size, TEXT_MAX_BYTES);
    size_t most = bytes + text.count + 1;
    all->characters.count = all->letters.count = 0;
    if (!ARRAY_RESERVE(&all->characters, most) || !ARRAY_RESERVE(&all->owners, most) ||
        !ARRAY_RESERVE(&all->letters, most) || !ARRAY_RESERVE(&all->breaks, most) ||
        !ARRAY_RESERVE(&all->utf16, most) || !ARRAY_RESERVE(&all->levels, most) ||
        !ARRAY_RESERVE(&all->order, most))
        return false;
    int32_t state = 0;
    for (uint32_t i = 0; i < text.count; i++) {
        const TextSpan *span = &text.spans[i];
        Letter letter = {.offset = (uint32_t)offset, .span = i, .flags = LETTER_PICTURE};
        if (span->look.picture.kind) add_character(all, PICTURE_CHARACTER, letter, &state);
        size_t size = MIN(span->text.size, bytes - offset);
        const char *start = (const char *)span->text.data, *at = start;
        while (size && at < start + size) {
            letter = (Letter){.offset = (uint32_t)(offset + (size_t)(at - start)), .span = i};
            uint32_t c = (uint8_t)*at < 0x80 ? (uint8_t)*at++ : utf8_next(&at, start + size);
            if (!character_is_control(c) || c == '\n' || c == '\t')
                add_character(all, c, letter, &state);
        }
        offset += size;
    }
    all->letters.items[all->letters.count] =
        (Letter){(uint32_t)all->characters.count, (uint32_t)offset, .flags = LETTER_NEWLINE};
    return true;
}

void letters_free(Letters *all) {
    ARRAY_FREE(&all->characters);
    ARRAY_FREE(&all->owners);
    ARRAY_FREE(&all->letters);
    ARRAY_FREE(&all->breaks);
    ARRAY_FREE(&all->utf16);
    ARRAY_FREE(&all->levels);
    ARRAY_FREE(&all->order);
    if (all->bidi) ubidi_close(all->bidi);
}

// Paragraphs

// Spaces, digits and punctuation take the script before them, or at the start the one after.
static void find_scripts(Letters *all, size_t first, size_t end) {
    Letter *letters = all->letters.items;
    const uint32_t *characters = all->characters.items;
    uint32_t script = 0;
    for (size_t i = first; i < end && !script; i++)
        script = script_of(characters[letters[i].first]);
    if (!script) script = SCRIPT_LATIN;
    for (size_t i = first; i < end; i++) {
        uint32_t own = script_of(characters[letters[i].first]);
        letters[i].script = script = own ? own : script;
    }
}

bool letters_resolve(Letters *all, size_t first, size_t end, bool otherwise) {
    Letter *letters = all->letters.items;
    const uint32_t *characters = all->characters.items;
    find_scripts(all, first, end);
    uint32_t highest = 0, from = letters[first].first, to = letters[end].first;
    for (uint32_t i = from; i < to; i++) highest = MAX(highest, characters[i]);
    if (first == end || (highest < FIRST_RIGHT_TO_LEFT && !otherwise)) return otherwise;

    int32_t length = 0;
    for (uint32_t i = from; i < to; i++) {
        if (i == letters[all->owners.items[i]].first)
            all->order.items[all->owners.items[i]] = length;
        U16_APPEND_UNSAFE(all->utf16.items, length, characters[i]);
    }
    UErrorCode problem = U_ZERO_ERROR;
    if (!all->bidi) all->bidi = ubidi_open();
    ubidi_setPara(all->bidi, all->utf16.items, length,
                  otherwise ? UBIDI_DEFAULT_RTL : UBIDI_DEFAULT_LTR, NULL, &problem);
    if (U_FAILURE(problem)) return false;
    for (size_t i = first; i < end; i++)
        letters[i].level = ubidi_getLevelAt(all->bidi, all->order.items[i]);
    return ubidi_getParaLevel(all->bidi) % 2;
}

void letters_find_breaks(Letters *all, size_t first, size_t end) {
    Letter *letters = all->letters.items;
    uint32_t from = letters[first].first;
    set_linebreaks_utf32(all->characters.items + from, letters[end].first - from, BREAK_RULES,
                         all->breaks.items + from);
    for (size_t i = first + 1; i < end; i++)
        if (all->breaks.items[letters[i].first - 1] == LINEBREAK_ALLOWBREAK)
            letters[i].flags |= LETTER_MAY_START_LINE;
}

uint64_t letters_phrase_breaks(Bytes text) {
    char after[64];
    if (text.size > sizeof after) return 0;
    set_linebreaks_utf8(text.data, text.size, BREAK_RULES, after);
    uint64_t breaks = 0;
    for (size_t i = 1; i < text.size; i++)
        breaks |= (uint64_t)(after[i - 1] == LINEBREAK_ALLOWBREAK) << i;
    return breaks;
}

const int32_t *letters_reorder(Letters *all, size_t first, size_t end) {
    uint8_t any = 0;
    for (size_t i = first; i < end; i++)
        any |= all->levels.items[i - first] = all->letters.items[i].level;
    if (!any) return NULL;
    ubidi_reorderVisual(all->levels.items, (int32_t)(end - first), all->order.items);
    return all->order.items;
}
