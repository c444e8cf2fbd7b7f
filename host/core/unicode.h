// Normal forms and case, by Unicode's tables.
#pragma once

#include "core/buffer.h"

typedef enum {
    UNICODE_COMPOSED,   // NFC: "é" is one character, as most systems write it.
    UNICODE_DECOMPOSED, // NFD: it is a letter and an accent, as in a Mac's file names.
    UNICODE_FOLDED,     // NFC without case, for comparing.
} UnicodeForm;

// Appends the text in that form. What is not UTF-8 is appended as it is.
void unicode_normalize(Bytes text, UnicodeForm form, Buffer *out);
