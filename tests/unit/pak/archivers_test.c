// To PhysFS, an archive in one of Ghost's formats is like any other.
#include "support/unit.h"

#include "pak/archive.h"
#include "pak/writer.h"

#include <physfs.h>

static void physfs_lists_and_reads_a_pak_by_its_real_names(void **state) {
    (void)state;
    Error err;
    const char *path = unit_path(unit_folder(), "a.pak");
    PakFiles files = {0};
    assert_ok(pak_files_add_bytes(&files, "art/hero.txt", text_bytes("a hero"), &err));
    assert_ok(pak_files_add_bytes(&files, "art/ui/a", text_bytes("a"), &err));
    assert_ok(pak_files_add_bytes(&files, "art/ui/b", text_bytes("b"), &err));
    assert_ok(pak_write(&files, &(PakWriteDesc){0}, path, &err));
    pak_files_free(&files);
    ArchiveInput input;
    assert_ok(archive_input_open(&input, path, 0, 0, &err));
    Archive *archive = archive_open(input, &(PakKeys){0}, &err);
    assert_ok(archive);

    // The first mount of a process is at "1".
    char **names = PHYSFS_enumerateFiles("1/art");
    assert_string_equal(names[0], "hero.txt");
    assert_string_equal(names[1], "ui");
    assert_null(names[2]);
    PHYSFS_freeList(names);
    PHYSFS_Stat stat;
    assert_true(PHYSFS_stat("1/art/ui", &stat) && stat.filetype == PHYSFS_FILETYPE_DIRECTORY);
    assert_true(PHYSFS_stat("1/art/hero.txt", &stat) && stat.filesize == 6);
    assert_false(PHYSFS_exists("1/art/Hero.txt"));
    PHYSFS_File *file = PHYSFS_openRead("1/art/hero.txt");
    char text[16] = "";
    assert_true(file && PHYSFS_seek(file, 2));
    assert_int_equal(PHYSFS_readBytes(file, text, sizeof text), 4);
    assert_string_equal(text, "hero");
    PHYSFS_close(file);
    archive_close(archive);
    assert_false(PHYSFS_exists("1/art"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(physfs_lists_and_reads_a_pak_by_its_real_names),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
