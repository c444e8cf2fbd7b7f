// What Unicode says of characters. Latin ones take short cuts round utf8proc's tables, which a
// small game on the web then never downloads.
#pragma once

#include "core/buffer.h"

enum { SOFT_HYPHEN = 0xAD, LATIN_END = 0x180 };

static inline bool character_is_control(uint32_t c) { return c < ' ' || (c >= 0x7F && c < 0xA0); }
bool character_is_blank(uint32_t c);     // A space of any width.
bool character_is_invisible(uint32_t c); // Joiners, direction marks, selectors and the like.
bool character_is_in_word(uint32_t c);
// Whether `c` starts a new grapheme cluster. `state` starts at 0, and is kept through a text.
bool character_starts_letter(uint32_t before, uint32_t c, int32_t *state);
bool cluster_is_emoji(const uint32_t *characters, size_t count);

// The end of the grapheme cluster that starts at byte `at`.
size_t unicode_letter_end(Bytes text, size_t at);
// Appends the text in capitals or small letters. What is not UTF-8 is appended as it is.
void unicode_change_case(Bytes text, bool upper, Buffer *out);
