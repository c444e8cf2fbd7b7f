// Files on Windows: the names that it reads specially, and files that another program has open.
#include "support/unit.h"

#include "pak/pak.h"
#include "platform/open_file.h"
#include "platform/windows/system.h"
#include "save/save.h"

#include <fnmatch.h>
#include <stdio.h>

static void assert_holds(const char *path, const char *text) {
    Error err;
    Buffer bytes = {0};
    assert_ok(os_read_file(path, &bytes, &err));
    assert_string_equal(buffer_text(&bytes), text);
    buffer_free(&bytes);
}

static Saves *saves_in(const char *folder) {
    Error err;
    Saves *saves = saves_create(&(SavesDesc){folder}, &err);
    assert_ok(saves);
    return saves;
}

static void paths_are_respelled_so_that_no_part_has_a_meaning(void **state) {
    (void)state;
    static const struct {
        const char *given;
        const wchar_t *spelled;
    } paths[] = {
        {"C:/a/../b\\c/", L"\\\\?\\C:\\b\\c"},
        {"C:", L"\\\\?\\C:\\"},
        {"\\\\?\\C:\\a", L"\\\\?\\C:\\a"},
        {"//server.invalid/share/a", L"\\\\?\\UNC\\server.invalid\\share\\a"},
        {"C:/a/CON", L"\\\\?\\C:\\a\\\uF043ON"},
        {"C:/nul .txt/com1", L"\\\\?\\C:\\\uF06Eul .txt\\\uF063om1"},
        {"C:/console.lua", L"\\\\?\\C:\\console.lua"},
        {"C:/a:b", L"\\\\?\\C:\\a\uF03Ab"},
        {"C:/a/D:/b", L"\\\\?\\C:\\a\\D\uF03A\\b"},
        {"C:/a/.. /.../b.", L"\\\\?\\C:\\a\\..\uF020\\..\uF02E\\b\uF02E"},
    };
    WidePath wide;
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        assert_true(windows_path(paths[i].given, &wide));
        if (wcscmp(wide.text, paths[i].spelled) != 0)
            fail_msg("%s: %ls", paths[i].given, wide.text);
    }
    static const char *const devices[] = {"\\\\.\\NoSuchDevice", "//./pipe/none",
                                          "\\\\?\\GLOBALROOT\\x"};
    for (size_t i = 0; i < COUNT_OF(devices); i++) assert_false(windows_path(devices[i], &wide));
}

static void no_absolute_path_is_a_name_in_a_game_or_its_saves(void **state) {
    (void)state;
    static const char *const paths[] = {"C:\\a",
                                        "c:/a",
                                        "\\a",
                                        "\\\\server.invalid\\share\\a",
                                        "//server.invalid/share/a",
                                        "\\\\?\\C:\\a",
                                        "\\\\.\\NoSuchDevice",
                                        "\\??\\C:\\a",
                                        "..\\a"};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        Error err;
        char name[PAK_PATH_MAX];
        assert_false(pak_path_normalize(paths[i], name, &err));
        assert_false(saves_check_file(paths[i], &err));
        assert_false(saves_check_slot(paths[i], &err));
    }
}

static void special_names_are_ordinary_files_of_their_own(void **state) {
    (void)state;
    static const char *const names[] = {".. ", "...", "C:a", "CON",      "LPT1.txt", "NUL",   "a",
                                        "a ",  "a*",  "a.",  "a::$DATA", "a:stream", "é日本😀"};
    Error err;
    const char *folder = unit_folder();
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        assert_int_equal(os_file_info(unit_path(folder, names[i])).kind, OS_MISSING);
        assert_ok(os_write_file(unit_path(folder, names[i]), text_bytes(names[i]), &err));
    }
    OsListing listing;
    assert_ok(os_list_folder(folder, &listing, &err));
    assert_int_equal(listing.names.count, COUNT_OF(names));
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        assert_string_equal(listing.names.items[i], names[i]);
        assert_holds(unit_path(folder, names[i]), names[i]);
    }
    os_listing_free(&listing);
}

static void a_file_answers_only_to_its_own_name(void **state) {
    (void)state;
    Error err;
    const char *folder = unit_folder(), *path = unit_write(folder, "Art/a long name.text", "x");
    WidePath wide, brief;
    char short_path[OS_PATH_MAX], short_name[64];
    assert_true(windows_path(path, &wide) && GetShortPathNameW(wide.text, brief.text, OS_PATH_MAX));
    assert_true(windows_path_to_utf8(brief.text, -1, short_path));
    assert_non_null(strchr(pak_path_base(short_path), '~'));
    snprintf(short_name, sizeof short_name, "Art/%s", pak_path_base(short_path));
    assert_holds(unit_path(folder, short_name), "x");

    Paks *paks = paks_create(NULL, &err);
    Saves *saves = saves_in(folder);
    assert_ok(paks && paks_mount_game(paks, folder, NULL, &err));
    assert_true(paks_has(paks, "Art/a long name.text"));
    const char *const others[] = {"art/a long name.text", "Art/A long name.text", short_name};
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        Buffer bytes = {0};
        assert_false(paks_read(paks, others[i], &bytes, &err));
        assert_true(saves_read_file(saves, others[i], &bytes, &err) < SAVE_READ);
        assert_false(saves_write_file(saves, others[i], text_bytes("y"), &err));
        assert_false(saves_delete_file(saves, others[i], &err));
    }
    assert_false(paks_has(paks, "Art/a long name.text.") ||
                 paks_has(paks, "Art /a long name.text") ||
                 paks_has(paks, "Art/a long name.text::$DATA") || paks_has(paks, "NUL"));
    assert_holds(path, "x");
    saves_destroy(saves);
    paks_destroy(paks);
}

static HANDLE hold(const char *path, DWORD sharing) {
    WidePath wide;
    assert_true(windows_path(path, &wide));
    HANDLE file = CreateFileW(wide.text, GENERIC_READ, sharing, NULL, OPEN_EXISTING, 0, NULL);
    assert_true(file != INVALID_HANDLE_VALUE);
    return file;
}

static void assert_slot(const Saves *saves, const char *text) {
    Error err;
    Buffer bytes = {0};
    assert_int_equal(saves_read(saves, "a", &bytes, &err), SAVE_READ);
    assert_string_equal(buffer_text(&bytes), text);
    buffer_free(&bytes);
}

static void a_save_is_whole_while_another_program_has_it_open(void **state) {
    (void)state;
    Error err;
    const char *folder = unit_folder(), *path = unit_path(folder, "a.save");
    Saves *saves = saves_in(folder);
    assert_ok(saves_write(saves, "a", text_bytes("the first"), &err));

    HANDLE scanner = hold(path, FILE_SHARE_VALID_FLAGS);
    assert_ok(saves_write(saves, "a", text_bytes("second"), &err));
    assert_slot(saves, "second");
    CloseHandle(scanner);

    HANDLE viewer = hold(path, FILE_SHARE_READ | FILE_SHARE_WRITE);
    assert_ok(saves_write(saves, "a", text_bytes("3rd"), &err));
    assert_slot(saves, "3rd");
    CloseHandle(viewer);

    HANDLE keeper = hold(path, FILE_SHARE_READ);
    assert_fails(saves_write(saves, "a", text_bytes("fourth"), &err),
                 "another program has it open");
    assert_slot(saves, "3rd");
    CloseHandle(keeper);

    OsListing listing;
    assert_ok(os_list_folder(folder, &listing, &err));
    assert_int_equal(listing.names.count, 2); // With the backup, and no draft.
    os_listing_free(&listing);
    saves_destroy(saves);
}

static void wildcards_match_as_in_posix(void **state) {
    (void)state;
    static const struct {
        const char *pattern, *name;
        int flags;
        bool matches;
    } cases[] = {
        {"*.png", "a/b.png", 0, true},
        {"*.png", "a/b.png", FNM_PATHNAME, false},
        {"*/*.png", "a/b.PNG", FNM_PATHNAME | FNM_CASEFOLD, true},
        {"*.png", "b.PNG", 0, false},
        {"a?t", "art/b", FNM_LEADING_DIR, true},
        {"a?t", "art/b", 0, false},
        {"*.sw[n-p]", "a.swo", 0, true},
        {"*.sw[!n-p]", "a.swo", 0, false},
        {"[]a]\\*[", "]*[", 0, true},
        {"*a*b", "aaab_", 0, false},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        if ((fnmatch(cases[i].pattern, cases[i].name, cases[i].flags) == 0) != cases[i].matches)
            fail_msg("%s on %s", cases[i].pattern, cases[i].name);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(paths_are_respelled_so_that_no_part_has_a_meaning),
        cmocka_unit_test(no_absolute_path_is_a_name_in_a_game_or_its_saves),
        cmocka_unit_test(special_names_are_ordinary_files_of_their_own),
        cmocka_unit_test(a_file_answers_only_to_its_own_name),
        cmocka_unit_test(a_save_is_whole_while_another_program_has_it_open),
        cmocka_unit_test(wildcards_match_as_in_posix),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
