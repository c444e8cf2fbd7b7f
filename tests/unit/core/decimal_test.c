#include "core/decimal.h"

#include "support/unit.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void assert_writes(double number, const char *expected) {
    Buffer out = {0};
    decimal_append_float(&out, number);
    assert_string_equal(buffer_text(&out), expected);
    buffer_free(&out);
}

static void assert_as_printf(double number) {
    char text[40], expected[44];
    for (int digits = 15; digits <= 17; digits++) {
        snprintf(text, sizeof text, "%.*g", digits, number);
        if (strtod(text, NULL) == number) break;
    }
    snprintf(expected, sizeof expected, "%s%s", text, strpbrk(text, ".e") ? "" : ".0");
    assert_writes(number, expected);
}

static void a_float_is_short_and_stays_a_float(void **state) {
    (void)state;
    assert_writes(0.1, "0.1");
    assert_writes(0.1 + 0.2, "0.30000000000000004");
    assert_writes(-250, "-250.0");
    assert_writes(0, "0.0");
    assert_writes(1e-4, "0.0001");
    assert_writes(1e300, "1e+300");
}

static void floats_are_as_printf_writes_them(void **state) {
    (void)state;
    for (int power = -20; power < 56; power++) {
        const double edges[] = {ldexp(1, power), pow(10, power % 17), ldexp(12345677, power - 24)};
        for (size_t i = 0; i < COUNT_OF(edges); i++)
            for (int step = -2; step <= 2; step++)
                assert_as_printf(edges[i] * (1 + step * 0x1p-53));
    }
    uint64_t bits = 1;
    for (int i = 0; i < 50000; i++) {
        bits = bits * 6364136223846793005u + 1442695040888963407u;
        assert_as_printf(ldexp((double)(int64_t)bits, i % 70 - 80));
        assert_as_printf(ldexp((double)(bits >> 44), i % 40 - 30)); // Many of these are ties.
        assert_as_printf((double)(bits >> 40) / 1000);
    }
}

static void integers_are_whole(void **state) {
    (void)state;
    const int64_t numbers[] = {0, -7, 10, INT64_MAX, INT64_MIN};
    Buffer out = {0};
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        decimal_append_integer(&out, numbers[i]);
        buffer_u8(&out, ' ');
    }
    assert_string_equal(buffer_text(&out), "0 -7 10 9223372036854775807 -9223372036854775808 ");
    buffer_free(&out);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_float_is_short_and_stays_a_float),
        cmocka_unit_test(floats_are_as_printf_writes_them),
        cmocka_unit_test(integers_are_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
