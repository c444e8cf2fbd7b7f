#include "core/decimal.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

__extension__ typedef unsigned __int128 Wide;

// `places` of the digits come after the point.
static void append_digits(Buffer *out, bool negative, uint64_t digits, int places) {
    char text[32], *at = text + sizeof text;
    for (int place = 0; digits > 0 || place <= places; place++, digits /= 10) {
        if (place == places && place > 0) *--at = '.';
        *--at = (char)('0' + digits % 10);
    }
    if (negative) *--at = '-';
    buffer_append(out, at, (size_t)(text + sizeof text - at));
}

void decimal_append_integer(Buffer *out, int64_t number) {
    append_digits(out, number < 0, number < 0 ? 0 - (uint64_t)number : (uint64_t)number, 0);
}

// From 1e-4 to 1e14, printf writes no exponent, and 128 bits hold the number's digits exactly.
static void append_ordinary(Buffer *out, double number) {
    int exponent;
    uint64_t fraction = (uint64_t)(frexp(fabs(number), &exponent) * 0x1p53);
    int shift = 53 - exponent, places = 0;
    Wide scale = 1; // Ten to the power of `places`, and so the gap to the next double.
    for (; fraction * scale >> shift < UINT64_C(100000000000000); places++) scale *= 10;
    uint64_t digits = 0;
    for (int count = 15;; count++, places++, scale *= 10) {
        Wide exact = fraction * scale, half = (Wide)1 << (shift - 1);
        digits =
            (uint64_t)((exact + half - 1 + (exact >> shift & 1)) >> shift); // A tie goes to even.
        Wide written = (Wide)digits << shift, error = MAX(written, exact) - MIN(written, exact);
        // Below a power of two, the gap is half as wide.
        if (count == 17 ||
            error * (written < exact && fraction == UINT64_C(1) << 52 ? 4 : 2) < scale)
            break;
    }
    for (; places > 1 && digits % 10 == 0; places--) digits /= 10;
    append_digits(out, number < 0, digits, places);
}

void decimal_append_float(Buffer *out, double number) {
    if (fabs(number) >= 1e-4 && fabs(number) < 1e14) {
        append_ordinary(out, number);
        return;
    }
    char text[40];
    for (int digits = 15; digits <= 17; digits++) {
        snprintf(text, sizeof text, "%.*g", digits, number);
        if (strtod(text, NULL) == number) break;
    }
    buffer_printf(out, "%s%s", text, strpbrk(text, ".e") ? "" : ".0");
}
