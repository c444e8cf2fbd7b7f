#include "core/unicode.h"

#include <stdlib.h>
#include <utf8proc.h>

void unicode_normalize(Bytes text, UnicodeForm form, Buffer *out) {
    static const utf8proc_option_t options[] = {
        [UNICODE_COMPOSED] = UTF8PROC_COMPOSE,
        [UNICODE_DECOMPOSED] = UTF8PROC_DECOMPOSE,
        [UNICODE_FOLDED] = UTF8PROC_COMPOSE | UTF8PROC_CASEFOLD,
    };
    uint8_t *mapped = NULL;
    utf8proc_ssize_t size = utf8proc_map(text.data, (utf8proc_ssize_t)text.size, &mapped,
                                         options[form] | UTF8PROC_STABLE);
    if (size >= 0)
        buffer_append(out, mapped, (size_t)size);
    else if (size == UTF8PROC_ERROR_INVALIDUTF8)
        buffer_append(out, text.data, text.size);
    else
        out->failed = true;
    free(mapped);
}
