#include "support/unit.h"

#include "core/text.h"
#include "core/unicode.h"

static void check(const char *text, UnicodeForm form, const char *expected) {
    Buffer out = {0};
    unicode_normalize(text_bytes(text), form, &out);
    assert_string_equal(buffer_text(&out), expected);
    buffer_free(&out);
}

static void text_takes_each_normal_form(void **state) {
    (void)state;
    check("Cafe\u0301 \u1112\u1161\u11AB", UNICODE_COMPOSED, "Caf\u00E9 \uD55C");
    check("Caf\u00E9 \uD55C", UNICODE_DECOMPOSED, "Cafe\u0301 \u1112\u1161\u11AB");
    check("CAFE\u0301 Stra\u00DFe", UNICODE_FOLDED, "caf\u00E9 strasse");
    check("", UNICODE_COMPOSED, "");
    check("Caf\xE9", UNICODE_FOLDED, "Caf\xE9");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(text_takes_each_normal_form),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
