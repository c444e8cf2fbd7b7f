#include "support/unit.h"

#include "core/nearest.h"
#include "parse/node.h"

#define LITERAL(text) ((Bytes){(const uint8_t *)(text), sizeof(text) - 1})

static void every_encoding_decodes_to_the_same_text(void **state) {
    (void)state;
    const Bytes files[] = {LITERAL("hi\xF0\x9F\x91\xBB"), LITERAL("\xEF\xBB\xBFhi\xF0\x9F\x91\xBB"),
                           LITERAL("\xFF\xFEh\0i\0\x3D\xD8\x7B\xDC"),
                           LITERAL("\xFE\xFF\0h\0i\xD8\x3D\xDC\x7B"),
                           LITERAL("h\0i\0\x3D\xD8\x7B\xDC")};
    Error err;
    Buffer text = {0};
    for (size_t i = 0; i < COUNT_OF(files); i++, buffer_clear(&text)) {
        assert_ok(text_decode(files[i], &text, &err));
        assert_string_equal(buffer_text(&text), "hi\xF0\x9F\x91\xBB");
    }
    assert_fails(text_decode(LITERAL("\xFF\xFE\0\0h\0\0\0"), &text, &err), "UTF-32");
    buffer_free(&text);
}

static void malformed_utf8_gives_the_replacement_and_goes_on(void **state) {
    (void)state;
    const char text[] = "\xC3x\xED\xA0\x80\xC3\xA9", *at = text, *end = text + strlen(text);
    const uint32_t expected[] = {UTF8_REPLACEMENT, 'x', UTF8_REPLACEMENT, 0xE9};
    for (size_t i = 0; i < COUNT_OF(expected); i++)
        assert_int_equal(utf8_next(&at, end), expected[i]);
    assert_ptr_equal(at, end);
}

static void lines_end_in_any_way_and_numbers_must_be_whole_words(void **state) {
    (void)state;
    Bytes rest = LITERAL("a\r\nb\r\nc"), line;
    for (const char *letter = "abc"; *letter; letter++)
        assert_true(text_next_line(&rest, &line) && line.size == 1 &&
                    line.data[0] == (uint8_t)*letter);
    assert_false(text_next_line(&rest, &line));
    double number;
    assert_true(text_to_number(LITERAL("-1.5e2"), &number) && number == -150);
    const char *const wrong[] = {"", "1,5", "nan", "1e999", "0x10", "1 "};
    for (size_t i = 0; i < COUNT_OF(wrong); i++)
        assert_false(text_to_number(text_bytes(wrong[i]), &number));
}

static void the_nearest_name_is_offered_only_if_it_is_close(void **state) {
    (void)state;
    const char *const names[] = {"width", "height", "set_velocity", NULL};
    const char *const cases[][2] = {{"widht", "did you mean 'width'?"},
                                    {"setVelocity", "did you mean 'set_velocity'?"},
                                    {"colour", "the choices are 'width', 'height'"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Error err = {""};
        assert_fails(nearest_suggest_from(names, cases[i][0], &err), cases[i][1]);
    }
}

static void a_json_error_names_the_line_of_a_nested_member(void **state) {
    (void)state;
    Error err;
    JsonFile file;
    assert_ok(json_file_parse(
        &file, "a.json", LITERAL("{\"n\": \"}\\\"\",\n\"list\": [{\"n\": 1},\n{\n\"n\": 0.5}]}"),
        &err));
    Node list = node_child(node_of_json(&(Reading){&err}, &file), "list");
    assert_int_equal(node_int(node_item(list, 0), "n", 0, 9, 0), 1);
    assert_ok(node_ok(list));
    assert_int_equal(node_int(node_item(list, 1), "n", 0, 9, 7), 7);
    node_require(node_item(list, 0), "other"); // The first error is the one that is kept.
    assert_fails(node_ok(list), "a.json:4: 'n'");
    json_file_free(&file);
}

static void a_cut_or_a_step_never_lands_inside_a_character(void **state) {
    (void)state;
    Bytes text = text_bytes("a\u20ACb");
    static const size_t starts[] = {0, 1, 1, 1, 4, 5, 5}, afters[] = {1, 4, 4, 4, 5, 5};
    for (size_t at = 0; at < COUNT_OF(starts); at++)
        assert_int_equal(utf8_start(text, at), starts[at]);
    for (size_t at = 0; at < COUNT_OF(afters); at++)
        assert_int_equal(utf8_after(text, at), afters[at]);
}

static void only_a_lenient_reading_takes_what_map_editors_write(void **state) {
    (void)state;
    Error err;
    JsonFile file;
    Node root = node_parse_json(&(Reading){&err, .lenient = true}, &file, "a.json",
                                LITERAL("{\"on\": 1,\n\"side\": \"\",\n\"list\": null}"));
    static const char *const sides[] = {"left", "right", NULL};
    assert_true(node_flag(root, "on", false));
    assert_int_equal(node_choice(root, "side", sides, 1), 1);
    assert_int_equal(node_list(root, NULL, "list").count, 0);
    assert_ok(node_ok(root));

    node_flag(node_of_json(&(Reading){&err}, &file), "on", false);
    assert_contains(err.message, "a.json:1: 'on' must be true or false");
    node_choice(node_of_json(&(Reading){&err}, &file), "side", sides, 1);
    assert_contains(err.message, "a.json:2: side '' is not supported");
    node_list(node_of_json(&(Reading){&err}, &file), NULL, "list");
    assert_contains(err.message, "a.json:3: 'list' must be a list");
    json_file_free(&file);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_encoding_decodes_to_the_same_text),
        cmocka_unit_test(malformed_utf8_gives_the_replacement_and_goes_on),
        cmocka_unit_test(a_cut_or_a_step_never_lands_inside_a_character),
        cmocka_unit_test(lines_end_in_any_way_and_numbers_must_be_whole_words),
        cmocka_unit_test(the_nearest_name_is_offered_only_if_it_is_close),
        cmocka_unit_test(a_json_error_names_the_line_of_a_nested_member),
        cmocka_unit_test(only_a_lenient_reading_takes_what_map_editors_write),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
