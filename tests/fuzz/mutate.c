#include "mutate.h"

#include "core/text.h"

#include <ctype.h>

static size_t below(Rng *rng, size_t count) { return rng_next(rng) % count; }

static void splice(Buffer *input, size_t at, size_t removed, Bytes added) {
    Buffer result = {0};
    buffer_append(&result, input->data, at);
    buffer_append(&result, added.data, added.size);
    buffer_append(&result, input->data + at + removed, input->size - at - removed);
    buffer_free(input);
    *input = result;
}

static void change_number(Buffer *input, size_t at, Rng *rng) {
    static const char *const numbers[] = {
        "1e-40", "-1e30", "16384", "1000000000", "9223372036854775807", "0",          "-1",
        "0.5",   "65536", "1e39",  "2147483647", "-2147483648",         "4294967296", "1e308",
        "null",  "[]",    "\"\""};
    while (at < input->size && !isdigit(input->data[at])) at++;
    size_t length = strspn(buffer_text(input) + at, "0123456789.");
    splice(input, at, length, text_bytes(numbers[below(rng, COUNT_OF(numbers))]));
}

// A line, or a member of a JSON list or object, is the likeliest piece to leave the syntax whole.
static Bytes piece_at(const Buffer *input, size_t at, const char *ends) {
    const char *text = buffer_text(input);
    size_t start = at + strcspn(text + at, ends);
    size_t length = start < input->size ? 1 + strcspn(text + start + 1, ends) : 0;
    return (Bytes){input->data + start, length};
}

static void change_piece(Buffer *input, size_t at, Rng *rng) {
    static const char *const ends[] = {"\n", ",", " ", "\"", "<"};
    const char *end = ends[below(rng, COUNT_OF(ends))];
    Bytes old = piece_at(input, at, end), added = piece_at(input, below(rng, input->size), end);
    if (below(rng, 3) == 0) added.size = 0;
    splice(input, (size_t)(old.data - input->data), below(rng, 3) ? old.size : 0, added);
}

void mutate(Buffer *input, Rng *rng) {
    if (input->size == 0) return;
    size_t at = below(rng, input->size);
    size_t length = 1 + below(rng, MIN(input->size - at, 32));
    switch (below(rng, 12)) {
    case 0: input->data[at] ^= (uint8_t)(1 << below(rng, 8)); break;
    case 1: input->data[at] = (uint8_t)rng_next(rng); break;
    case 2: memset(input->data + at, below(rng, 2) ? 0xff : 0, MIN(length, 4)); break;
    case 3: buffer_truncate(input, at); break;
    case 4: splice(input, at, length, text_bytes("")); break;
    case 5: splice(input, below(rng, input->size), 0, (Bytes){input->data + at, length}); break;
    case 6:
    case 7:
    case 8: change_piece(input, at, rng); break;
    default: change_number(input, at, rng);
    }
}
