#include "support/unit.h"

#include "core/text.h"
#include "text/letters.h"

#include <linebreak.h>
#include <stdlib.h>

// Debian's unicode-data. Later versions of Unicode have other rules.
#define TEST_FILE "/usr/share/unicode/auxiliary/LineBreakTest.txt"
#define VERSION "# LineBreakTest-15.0."

// A line lists characters, with "÷" where a line may break and "×" where it may not.
static void check_line(Letters *all, Bytes line, int number) {
    uint32_t characters[128];
    bool breaks[128];
    size_t count = 0;
    Bytes word;
    for (text_next_word(&line, &word); text_next_word(&line, &word) && word.data[0] != '#';) {
        assert_true(count < COUNT_OF(breaks));
        characters[count] = (uint32_t)strtoul((const char *)word.data, NULL, 16);
        text_next_word(&line, &word);
        breaks[count++] = text_equals(word, "÷");
    }
    // Each character is made a letter, as the rules also break inside some clusters.
    Letter letters[COUNT_OF(breaks) + 1] = {0};
    for (size_t i = 0; i <= count; i++) letters[i].first = (uint32_t)i;
    all->characters.items = characters;
    all->letters.items = letters;
    letters_find_breaks(all, 0, count);
    for (size_t i = 1; i < count; i++) {
        bool may = letters[i].flags & LETTER_MAY_START_LINE ||
                   all->breaks.items[i - 1] == LINEBREAK_MUSTBREAK;
        if (may != breaks[i - 1]) fail_msg("line %d, before character %d", number, (int)i + 1);
    }
}

static void every_line_of_unicodes_own_test_passes(void **state) {
    (void)state;
    Buffer file = {0};
    Error err;
    if (!os_read_file(TEST_FILE, &file, &err) || !text_starts_with(buffer_text(&file), VERSION)) {
        buffer_free(&file);
        skip();
    }
    Letters all = {.breaks.items = (char[128]){0}};
    int number = 1, checked = 0;
    for (Bytes rest = buffer_bytes(&file), line; text_next_line(&rest, &line); number++) {
        if (line.size == 0 || line.data[0] == '#') continue;
        check_line(&all, line, number);
        checked++;
    }
    assert_int_equal(checked, 7654);
    buffer_free(&file);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_line_of_unicodes_own_test_passes)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
