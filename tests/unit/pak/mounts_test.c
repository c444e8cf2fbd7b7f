#include "support/unit.h"

#include "pak/mounts.h"
#include "pak/writer.h"
#include "platform/thread.h"

#include <stdatomic.h>
#include <stdio.h>
#include <unistd.h>

typedef struct {
    const char *game;
    Paks *paks;
    Buffer bytes;
} Fixture;

static int set_up(void **state) {
    Error err;
    Fixture *f = *state = calloc(1, sizeof *f);
    f->game = unit_path(unit_folder(), "my gäme");
    unit_write(f->game, "main.lua", "return {}");
    unit_write(f->game, "art/hero.png", "hero");
    assert_ok(f->paks = paks_create(NULL, &err));
    assert_ok(paks_mount_game(f->paks, f->game, NULL, &err));
    return 0;
}

static int tear_down(void **state) {
    Fixture *f = *state;
    paks_destroy(f->paks);
    buffer_free(&f->bytes);
    free(f);
    return 0;
}

static void start_again(Fixture *f, const char *game, bool trusted) {
    Error err;
    paks_destroy(f->paks);
    assert_ok(f->paks = paks_create(&(PaksDesc){.trusted = trusted}, &err));
    assert_ok(paks_mount_game(f->paks, game, NULL, &err));
}

// The file's text, or the error.
static const char *text_of(Fixture *f, const char *name) {
    Error err;
    buffer_clear(&f->bytes);
    if (!paks_read(f->paks, name, &f->bytes, &err)) buffer_append_text(&f->bytes, err.message);
    return buffer_text(&f->bytes);
}

static const char *joined(Fixture *f, OsListing *listing) {
    buffer_clear(&f->bytes);
    ARRAY_EACH (const char *, name, &listing->names) buffer_printf(&f->bytes, "%s ", *name);
    os_listing_free(listing);
    return buffer_text(&f->bytes);
}

static const char *listed(Fixture *f, const char *folder, bool deep) {
    Error err;
    OsListing listing;
    assert_ok((deep ? paks_list_files : paks_list)(f->paks, folder, &listing, &err));
    return joined(f, &listing);
}

// `contents` alternates names and texts.
static const char *make_pak(const char *folder, const char *name, const char *const *contents) {
    Error err;
    PakFiles files = {0};
    for (; *contents; contents += 2)
        assert_ok(pak_files_add_bytes(&files, contents[0], text_bytes(contents[1]), &err));
    const char *path = unit_path(folder, name);
    assert_ok(pak_write(&files, &(PakWriteDesc){0}, path, &err));
    pak_files_free(&files);
    return path;
}
#define PAK(folder, name, ...) make_pak(folder, name, (const char *[]){__VA_ARGS__, NULL})

static void names_are_normalised_and_cannot_leave_the_game(void **state) {
    Fixture *f = *state;
    unit_write(f->game, "../secret", "secret");
    const char *same[] = {"./art/hero.png", "art\\hero.png", "maps/../art//hero.png"};
    for (size_t i = 0; i < COUNT_OF(same); i++) assert_string_equal(text_of(f, same[i]), "hero");
    assert_contains(text_of(f, "../secret"), "leads outside the game");
    assert_contains(text_of(f, "art/../../secret"), "leads outside the game");
    assert_contains(text_of(f, unit_path(f->game, "main.lua")), "absolute");
    assert_contains(text_of(f, "C:\\hero.png"), "absolute");
    assert_contains(text_of(f, "art"), "it is a folder");
    char name[2000] = {0};
    memset(name, 'a', sizeof name - 1);
    assert_contains(text_of(f, name), "limit of 1023 bytes");
}

static void a_path_resolves_from_the_file_that_holds_it(void **state) {
    (void)state;
    Error err;
    char name[PAK_PATH_MAX];
    assert_ok(pak_path_resolve("maps/one/a.tmx", "..\\sets/b.tsx", name, &err));
    assert_string_equal(name, "maps/sets/b.tsx");
    assert_ok(pak_path_resolve("a.tmx", "b.tsx", name, &err));
    assert_string_equal(name, "b.tsx");
    assert_fails(pak_path_resolve("maps/a.tmx", "../../b.tsx", name, &err), "outside");
}

static void a_wrong_name_gets_the_same_advice_from_a_folder_and_a_pak(void **state) {
    Fixture *f = *state;
    for (int round = 0; round < 2; round++) {
        assert_string_equal(
            text_of(f, "Art/Hero.PNG"),
            "Art/Hero.PNG: no such file; did you mean 'art/hero.png'? Case matters.");
        assert_contains(text_of(f, "art/heor.png"), "did you mean 'art/hero.png'?");
        assert_contains(text_of(f, "hero.png"), "did you mean 'art/hero.png'?");
        assert_string_equal(text_of(f, "zzz"), "zzz: no such file");
        start_again(f, PAK(unit_folder(), "g.pak", "main.lua", "", "art/hero.png", ""), false);
    }
}

static void every_way_to_name_a_game_finds_its_folder(void **state) {
    Fixture *f = *state;
    const char *script = unit_write(f->game, "Other.LUA", "other"), *elsewhere = unit_folder();
    assert_int_equal(symlink(f->game, unit_path(elsewhere, "link")), 0);
    assert_int_equal(symlink(script, unit_path(elsewhere, "start.lua")), 0);
    const char *ways[][2] = {
        {unit_path(f->game, ""), "main.lua"},
        {unit_path(f->game, "art/.."), "main.lua"},
        {unit_path(elsewhere, "link"), "main.lua"},
        {script, "Other.LUA"},
        {unit_path(elsewhere, "start.lua"), "Other.LUA"},
    };
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        start_again(f, ways[i][0], false);
        assert_string_equal(paks_main_script(f->paks), ways[i][1]);
        assert_string_equal(text_of(f, "art/hero.png"), "hero");
        assert_contains(paks_mount_info(f->paks, paks_game_mount(f->paks)).real_path, "my gäme");
    }
}

static void a_game_is_mounted_from_its_single_top_folder(void **state) {
    Fixture *f = *state;
    start_again(f,
                PAK(unit_folder(), "g.pak", "top/main.lua", "main", "top/art/a", "",
                    "top/._main.lua", "", "__MACOSX/top/x", "", ".DS_Store", ""),
                false);
    assert_string_equal(text_of(f, "main.lua"), "main");
    assert_string_equal(listed(f, "", false), "art main.lua ");
}

static void links_are_followed_only_inside_the_game_unless_it_is_trusted(void **state) {
    Fixture *f = *state;
    Error err;
    unit_write(f->game, "../outside/file", "outside");
    assert_int_equal(symlink("../outside", unit_path(f->game, "out")), 0);
    assert_int_equal(symlink("art/hero.png", unit_path(f->game, "alias")), 0);
    assert_int_equal(symlink("..", unit_path(f->game, "art/loop")), 0);
    assert_string_equal(text_of(f, "alias"), "hero");
    assert_contains(text_of(f, "out/file"), "symbolic link leads outside");
    assert_string_equal(listed(f, "", true), "alias art/hero.png main.lua ");
    assert_string_equal(listed(f, "out", false), "");
    assert_fails(paks_mount_inside(f->paks, "out", NULL, NULL, NULL, &err), "out");
    start_again(f, f->game, true);
    assert_string_equal(text_of(f, "out/file"), "outside");
}

static void a_game_mounts_only_its_own_files_and_its_saves(void **state) {
    Fixture *f = *state;
    Error err;
    const char *saves = unit_folder(), *foreign = PAK(unit_folder(), "foreign.pak", "a", "");
    PAK(saves, "mod.pak", "mod.txt", "mod");
    assert_int_equal(symlink(foreign, unit_path(saves, "link.pak")), 0);
    assert_ok(paks_mount_inside(f->paks, "mod.pak", saves, NULL, NULL, &err));
    assert_string_equal(text_of(f, "mod.txt"), "mod");
    assert_fails(paks_mount_inside(f->paks, foreign, saves, NULL, NULL, &err), "absolute");
    assert_fails(paks_mount_inside(f->paks, "..", saves, NULL, NULL, &err), "outside");
    assert_fails(paks_mount_inside(f->paks, "link.pak", saves, NULL, NULL, &err), "outside");
    assert_fails(paks_mount_inside(f->paks, "main.lua", saves, NULL, NULL, &err),
                 "main.lua: not an archive");
    assert_int_equal(paks_mount_count(f->paks), 2);
}

static void the_newest_mount_wins_and_the_older_returns(void **state) {
    Fixture *f = *state;
    Error err;
    Handle first, second;
    const char *folder = unit_folder();
    MountDesc stage = {.scope = "stage"};
    assert_ok(paks_mount(f->paks, PAK(folder, "1", "art/hero.png", "one"), &stage, &first, &err));
    assert_ok(paks_mount(f->paks, PAK(folder, "2", "art/hero.png", "two"), NULL, &second, &err));
    assert_string_equal(text_of(f, "art/hero.png"), "two");
    assert_true(handle_equal(paks_source(f->paks, "art/hero.png"), second));
    uint64_t revision = paks_revision(f->paks);
    paks_unmount(f->paks, second);
    assert_true(paks_revision(f->paks) > revision);
    assert_string_equal(text_of(f, "art/hero.png"), "one");
    assert_int_equal(paks_unmount_scope(f->paks, "stage"), 1);
    assert_false(paks_is_mounted(f->paks, first));
    assert_int_equal(paks_unmount_scope(f->paks, PAKS_DEFAULT_SCOPE), 0);
    assert_string_equal(text_of(f, "art/hero.png"), "hero");
}

static void listings_merge_the_mounts_and_their_mount_points(void **state) {
    Fixture *f = *state;
    Error err;
    Handle mod;
    const char *pak = PAK(unit_folder(), "p", "b/c", "c", "b-2", "", "a", "");
    assert_ok(paks_mount(f->paks, pak, &(MountDesc){.at = "/mods/x/"}, &mod, &err));
    assert_ok(paks_mount(f->paks, pak, &(MountDesc){.at = "art"}, NULL, &err));
    assert_string_equal(listed(f, "", false), "art main.lua mods ");
    assert_string_equal(listed(f, "art", false), "a b b-2 hero.png ");
    assert_string_equal(listed(f, "mods", true), "mods/x/a mods/x/b-2 mods/x/b/c ");
    assert_true(paks_has_folder(f->paks, "mods") && paks_has_folder(f->paks, "mods/x/b"));
    assert_false(paks_has(f->paks, "mods/x/b") || paks_has_folder(f->paks, "mods/x/a"));
    OsListing listing;
    assert_ok(paks_list_mount(f->paks, mod, &listing, &err));
    assert_string_equal(joined(f, &listing), "mods/x/a mods/x/b-2 mods/x/b/c ");
}

static void only_what_scripts_mounted_goes_with_them(void **state) {
    Fixture *f = *state;
    Error err;
    assert_ok(paks_mount_inside(f->paks, "art", NULL, &(MountDesc){.by_script = true}, NULL, &err));
    assert_ok(paks_mount(f->paks, PAK(unit_folder(), "p", "a", "one"), NULL, NULL, &err));
    assert_string_equal(text_of(f, "hero.png"), "hero");
    assert_int_equal(paks_unmount_scripted(f->paks), 1);
    assert_false(paks_has(f->paks, "hero.png"));
    assert_string_equal(text_of(f, "a"), "one");
}

static void a_rebuilt_archive_is_seen_after_a_refresh(void **state) {
    Fixture *f = *state;
    Error err;
    Handle mount;
    const char *folder = unit_folder();
    assert_ok(paks_mount(f->paks, PAK(folder, "p", "a", "old"), NULL, &mount, &err));
    PAK(folder, "p", "a", "new");
    assert_string_equal(text_of(f, "a"), "old");
    assert_ok(paks_refresh(f->paks, mount, &err));
    assert_string_equal(text_of(f, "a"), "new");
    assert_ok(os_write_file(unit_path(folder, "p"), text_bytes("half a file"), &err));
    assert_fails(paks_refresh(f->paks, mount, &err), "not an archive");
    assert_string_equal(text_of(f, "a"), "new");
}

static void an_archive_that_shrinks_under_its_mount_fails_the_read(void **state) {
    Fixture *f = *state;
    Error err;
    const char *pak = PAK(unit_folder(), "p", "a", "text");
    assert_ok(paks_mount(f->paks, pak, NULL, NULL, &err));
    assert_int_equal(truncate(pak, 0), 0);
    assert_contains(text_of(f, "a"), "entry 'a': the file has shrunk");
}

static void note_read(void *context, const char *name, Bytes bytes) {
    if (bytes.data)
        buffer_printf(context, "%s=%.*s ", name, (int)bytes.size, (const char *)bytes.data);
    else
        buffer_printf(context, "no %s ", name);
}

static void overrides_replace_add_and_hide_files_and_reads_are_observed(void **state) {
    Fixture *f = *state;
    Error err;
    Buffer seen = {0};
    paks_observe_reads(f->paks, note_read, &seen);
    assert_ok(paks_override(f->paks, "./main.lua", text_bytes("edited"), &err));
    assert_ok(paks_override(f->paks, "new/file", text_bytes(""), &err));
    assert_ok(paks_override(f->paks, "art/hero.png", (Bytes){0}, &err));
    assert_string_equal(text_of(f, "main.lua"), "edited");
    assert_contains(text_of(f, "art/hero.png"), "no such file");
    assert_string_equal(listed(f, "", true), "main.lua new/file ");
    assert_true(paks_has_folder(f->paks, "new"));
    paks_clear_overrides(f->paks);
    assert_string_equal(text_of(f, "./art/hero.png"), "hero");
    assert_string_equal(buffer_text(&seen), "main.lua=edited no art/hero.png art/hero.png=hero ");
    buffer_free(&seen);
}

static void a_pak_mounts_from_the_middle_of_a_file(void **state) {
    Fixture *f = *state;
    Error err;
    const char *path = unit_path(unit_folder(), "program");
    PakFiles files = {0};
    uint64_t end = 100;
    OsDraft *draft = os_draft_open(path, OS_DRAFT_PROGRAM, &err);
    assert_ok(draft && pak_files_add(&files, f->game, "copy", &err) &&
              pak_write_into(&files, &(PakWriteDesc){0}, draft, &end, &err) &&
              os_draft_write(draft, end, text_bytes("trailer"), &err) &&
              os_draft_commit(draft, NULL, &err));
    pak_files_free(&files);
    assert_ok(
        paks_mount(f->paks, path, &(MountDesc){.offset = 100, .size = end - 100}, NULL, &err));
    assert_string_equal(text_of(f, "copy/art/hero.png"), "hero");
}

static void mounts_stop_at_their_limit(void **state) {
    Fixture *f = *state;
    Error err;
    for (int i = 1; i < PAKS_MAX_MOUNTS; i++)
        assert_ok(paks_mount(f->paks, f->game, NULL, NULL, &err));
    assert_fails(paks_mount(f->paks, f->game, NULL, NULL, &err), "limit of 512 mounts");
}

typedef struct {
    const Paks *paks;
    atomic_bool stop;
    atomic_int reads, wrong;
} Race;

static void keep_reading(void *context) {
    Race *race = context;
    Buffer bytes = {0};
    while (!race->stop) {
        Error err;
        buffer_clear(&bytes);
        bool ok = paks_read(race->paks, "art/hero.png", &bytes, &err);
        const char *text = buffer_text(&bytes);
        race->wrong += !ok || (strcmp(text, "hero") != 0 && strcmp(text, "patched") != 0);
        race->reads++;
    }
    buffer_free(&bytes);
}

static void another_thread_reads_whole_files_while_mounts_come_and_go(void **state) {
    Fixture *f = *state;
    Error err;
    const char *folder = unit_folder();
    unit_write(folder, "art/hero.png", "patched");
    const char *patches[] = {PAK(unit_folder(), "p", "art/hero.png", "patched"), folder};
    Race race = {f->paks};
    OsThread *thread = os_thread_start(keep_reading, &race);
    Shared *bare = paks_save_mounts(f->paks);
    for (int i = 0; i < 1000 || race.reads < 1000; i++) {
        Handle mount;
        assert_ok(paks_mount(f->paks, patches[i % 2], NULL, &mount, &err));
        Shared *patched = paks_save_mounts(f->paks);
        paks_unmount(f->paks, mount);
        paks_restore_mounts(f->paks, patched);
        shared_drop(patched);
        paks_restore_mounts(f->paks, bare);
    }
    shared_drop(bare);
    race.stop = true;
    os_thread_join(thread);
    assert_int_equal(race.wrong, 0);
}

// Restarts, mounts inner.pak from inside outer.pak, and returns how many sources that opened.
static uint64_t opened_by_restart(Fixture *f) {
    Error err;
    uint64_t before = f->paks->source_serial;
    const MountDesc desc = {.by_script = true};
    paks_unmount_scripted(f->paks);
    assert_ok(paks_mount_inside(f->paks, "outer.pak", NULL, &desc, NULL, &err));
    assert_ok(paks_mount_inside(f->paks, "inner.pak", NULL, &desc, NULL, &err));
    return f->paks->source_serial - before;
}

static void make_nested_pak(Fixture *f, const char *text) {
    Error err;
    PakFiles files = {0};
    assert_ok(pak_files_add(&files, PAK(unit_folder(), "inner.pak", "a", text), "", &err));
    assert_ok(pak_write(&files, &(PakWriteDesc){0}, unit_path(f->game, "outer.pak"), &err));
    pak_files_free(&files);
}

static void a_restart_reopens_only_the_archives_that_changed(void **state) {
    Fixture *f = *state;
    Error err;
    make_nested_pak(f, "old");
    assert_int_equal(opened_by_restart(f), 2);
    assert_int_equal(opened_by_restart(f), 0);
    assert_int_equal(opened_by_restart(f), 0);
    assert_fails(
        paks_mount_inside(f->paks, "outer.pak", NULL, &(MountDesc){.key = "k"}, NULL, &err),
        "not encrypted");
    make_nested_pak(f, "new");
    assert_int_equal(opened_by_restart(f), 2);
    assert_string_equal(text_of(f, "a"), "new");
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(names_are_normalised_and_cannot_leave_the_game),
        TEST(a_path_resolves_from_the_file_that_holds_it),
        TEST(a_wrong_name_gets_the_same_advice_from_a_folder_and_a_pak),
        TEST(every_way_to_name_a_game_finds_its_folder),
        TEST(a_game_is_mounted_from_its_single_top_folder),
        TEST(links_are_followed_only_inside_the_game_unless_it_is_trusted),
        TEST(a_game_mounts_only_its_own_files_and_its_saves),
        TEST(the_newest_mount_wins_and_the_older_returns),
        TEST(listings_merge_the_mounts_and_their_mount_points),
        TEST(only_what_scripts_mounted_goes_with_them),
        TEST(a_rebuilt_archive_is_seen_after_a_refresh),
        TEST(an_archive_that_shrinks_under_its_mount_fails_the_read),
        TEST(overrides_replace_add_and_hide_files_and_reads_are_observed),
        TEST(a_pak_mounts_from_the_middle_of_a_file),
        TEST(a_restart_reopens_only_the_archives_that_changed),
        TEST(mounts_stop_at_their_limit),
        TEST(another_thread_reads_whole_files_while_mounts_come_and_go),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
