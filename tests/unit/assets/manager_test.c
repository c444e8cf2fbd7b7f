// An asset's life: names, reloads, mounts, manifests and background loads.
#include "assets/stage.h"

#include "assets/data.h"
#include "assets/sheet.h"
#include "platform/clock.h"

#include <malloc.h>

static int red_of(const Stage *stage, Handle handle) {
    const Texture *texture = assets_texture(stage->assets, handle);
    return texture ? texture->pixels[0] : -1;
}

static void assert_same(Handle a, Handle b) { assert_true(handle_equal(a, b)); }

static void assert_load_fails(Stage *s, const AssetKind *kind, const char *name, const char *part) {
    Error err;
    Handle handle;
    assert_fails(assets_load(s->assets, kind, name, 0, &handle, &err), part);
}

static void load_manifest(Stage *s, const char *name, const char *text) {
    Error err;
    unit_write(s->folder, name, text);
    assert_ok(assets_load_manifest(s->assets, name, NULL, &err));
}

// A bank: a folder, or a file that lists names. It publishes each as a part, and may be absent.
static void *decode_bank(AssetLoad *load, Error *err) {
    struct {
        AssetForm form;
        Bytes text;
        Handle part;
    } *bank = asset_alloc(load, 1, sizeof *bank, err);
    bank->form = load->form;
    bank->text = load->bytes;
    asset_keep(load, load->bytes);
    if (load->form != ASSET_FILE) return bank;
    return asset_part(load, &text_kind, "inner", &bank->text, &bank->part, err) &&
                   asset_publish(load, "inner", &bank->part, err)
               ? bank
               : NULL;
}

static const AssetKind bank_kind = {.name = "bank", .folders = true, .decode = decode_bank};

static void *decode_loop(AssetLoad *load, Error *err);
static const AssetKind loop_kind = {.name = "loop", .decode = decode_loop};

static void *decode_loop(AssetLoad *load, Error *err) {
    Handle *self = asset_alloc(load, 1, sizeof *self, err);
    return asset_refer(load, &loop_kind, NULL, load->path, 0, self, err) ? self : NULL;
}

static void every_spelling_of_a_path_is_one_handle(void **state) {
    Stage *s = *state;
    stage_write_png(s->folder, "art/a.png", 3, 2, 10);
    Handle handle = stage_load(s, &texture_kind, "art/a.png");
    assert_same(handle, stage_load(s, &texture_kind, "./art\\a.png"));
    assert_same(handle, stage_load(s, &texture_kind, "maps/../art/a.png"));
    assert_int_equal(assets_texture(s->assets, handle)->width, 3);
    assert_null(assets_data(s->assets, handle, &sheet_kind));
    assert_null(assets_texture(s->assets, (Handle){0}));
    assert_load_fails(s, &texture_kind, "../a.png", "../a.png");
    assert_load_fails(s, &texture_kind, "art/A.png", "'art/a.png'");
    assert_load_fails(s, &texture_kind, "art/a", "did you mean 'art/a.png'");

    Error err;
    Handle other;
    assert_ok(assets_load(s->assets, &texture_kind, "art/a.png", 12, &other, &err));
    assert_int_not_equal(other.slot, handle.slot);
}

static void a_broken_file_keeps_the_old_asset_and_says_why(void **state) {
    Stage *s = *state;
    stage_write_png(s->folder, "a.png", 1, 1, 10);
    Handle handle = stage_load(s, &texture_kind, "a.png");
    uint32_t revision = assets_revision(s->assets, handle);
    Error err;
    int reloaded = 0;
    unit_write(s->folder, "a.png", "half a file");
    assert_fails(assets_file_changed(s->assets, "a.png", &reloaded, &err), "a.png: not a PNG");
    assert_int_equal(red_of(s, handle), 10);
    assert_int_equal(assets_revision(s->assets, handle), revision);

    stage_write_png(s->folder, "a.png", 1, 1, 20);
    assert_int_equal(stage_changed(s, "a.png"), 1);
    assert_int_equal(stage_changed(s, "b.png"), 0);
    assert_int_equal(red_of(s, handle), 20);
    assert_true(assets_revision(s->assets, handle) > revision);
    assert_int_equal(assets_version(s->assets, handle), 2);
}

static void handles_follow_the_newest_mount_and_fall_back(void **state) {
    Stage *s = *state;
    const char *base = unit_folder(), *mod = unit_folder();
    stage_write_png(base, "a.png", 1, 1, 10);
    stage_write_png(mod, "a.png", 64, 64, 20);
    Handle base_mount = stage_mount(s, base, "stage");
    Handle handle = stage_load(s, &texture_kind, "a.png");
    Handle mod_mount = stage_mount(s, mod, "mod");
    assert_int_equal(red_of(s, handle), 20);
    assert_in_range(stage_bytes(s, "mod"), 64 * 64 * 4, 64 * 64 * 4 + 2048);
    assert_int_equal(stage_bytes(s, "stage"), 0);
    stage_unmount(s, mod_mount);
    assert_int_equal(red_of(s, handle), 10);

    stage_unmount(s, base_mount);
    Error err;
    assert_false(assets_revive(s->assets, handle));
    assert_fails(assets_explain(s->assets, handle, &err), "texture 'a.png' has been released");
    assert_load_fails(s, &texture_kind, "a.png", "released");
    assert_int_equal(stage_bytes(s, NULL), 0);

    stage_mount(s, mod, "mod");
    assets_settle(s->assets);
    assert_int_equal(red_of(s, handle), 20);
}

static void a_broken_override_is_refused_until_it_goes(void **state) {
    Stage *s = *state;
    const char *mod = unit_folder();
    stage_write_png(s->folder, "a.png", 1, 1, 10);
    unit_write(mod, "a.png", "8BPS");
    Handle handle = stage_load(s, &texture_kind, "a.png"), mount = stage_mount(s, mod, "mod");
    Error err;
    assert_fails(assets_explain(s->assets, handle, &err),
                 "a.png: Photoshop images are not supported");
    stage_unmount(s, mount);
    assert_true(assets_revive(s->assets, handle));
    assert_int_equal(red_of(s, handle), 10);
}

static void a_hold_on_a_part_outlives_its_pak_and_the_manager(void **state) {
    Stage *s = *state;
    const char *folder = unit_folder();
    unit_write(folder, "a.bank", "kept bytes");
    Handle mount = stage_mount(s, folder, "stage");
    stage_load(s, &bank_kind, "a.bank");
    Handle part = stage_load(s, &text_kind, "inner");
    const Bytes *text = assets_data(s->assets, part, &text_kind);
    AssetHold *hold = assets_hold(s->assets, part);
    stage_unmount(s, mount);
    assert_null(assets_hold(s->assets, part));
    assert_false(assets_has(s->assets, "inner"));
    assert_load_fails(s, &text_kind, "inner", "'a.bank#inner' has been released");
    assets_destroy(s->assets);
    s->assets = NULL;
    assert_true(text_equals(*text, "kept bytes"));
    asset_hold_drop(hold);
}

static void a_folder_asset_reloads_when_it_gains_a_file(void **state) {
    Stage *s = *state;
    unit_write(s->folder, "bank/a.txt", "a");
    Handle bank = stage_load(s, &bank_kind, "bank");
    assert_int_equal(*(const AssetForm *)assets_data(s->assets, bank, &bank_kind), ASSET_FOLDER);
    assert_int_equal(stage_changed(s, "bank/a.txt"), 0);
    unit_write(s->folder, "bank/b.txt", "b");
    assert_int_equal(stage_changed(s, "bank/b.txt"), 1);
}

static void an_asset_that_refers_to_itself_is_refused(void **state) {
    Stage *s = *state;
    unit_write(s->folder, "a.loop", "");
    assert_load_fails(s, &loop_kind, "a.loop", "deeper than the limit");
}

static void a_new_simulation_keeps_files_and_loses_what_scripts_did(void **state) {
    Stage *s = *state;
    stage_write_png(s->folder, "kept.png", 1, 1, 10);
    stage_write_png(s->folder, "edited.png", 1, 1, 20);
    load_manifest(s, "m.json", "{\"assets\": [{\"kind\": \"texture\", \"names\": [\"kept\"]}]}");
    Handle kept = stage_load(s, &texture_kind, "kept"), made, again;
    Handle edited = stage_load(s, &texture_kind, "edited.png");
    uint32_t revision = assets_revision(s->assets, kept);
    ((Texture *)assets_edit(s->assets, edited, &texture_kind))->pixels[0] = 99;
    Error err;
    assert_ok(assets_make_texture(s->assets, &(Texture){2, 2, NULL}, &made, &err));
    assert_fails(assets_free(s->assets, kept, &err), "unmount its pak");

    stage_restart(s);
    assert_int_equal(assets_revision(s->assets, kept), revision);
    assert_false(assets_has(s->assets, "kept"));
    assert_same(edited, stage_load(s, &texture_kind, "edited.png"));
    assert_int_equal(red_of(s, edited), 20);
    assert_int_equal(stage_bytes(s, "made"), 0);
    assert_ok(assets_make_texture(s->assets, &(Texture){2, 2, NULL}, &again, &err));
    assert_int_equal(again.slot, made.slot);
    assert_null(assets_texture(s->assets, made));
}

static void the_samples_of_both_manifest_forms_load(void **state) {
    (void)state;
    Stage s = stage_open("tests/samples/assets");
    Error err;
    assert_ok(assets_load_manifest(s.assets, "manifest.json", NULL, &err));
    assert_ok(assets_load_manifest(s.assets, "folders.json", NULL, &err));
    assert_same(stage_load(&s, &texture_kind, "hero"),
                stage_load(&s, &texture_kind, "art/hero.png"));
    const Sheet *hero = assets_sheet(s.assets, stage_load(&s, &sheet_kind, "hero"));
    assert_int_equal(hero->frame_count, 3);
    assert_int_equal(hero->animations[0].step_count, 2);

    const Sheet *coin = assets_sheet(s.assets, stage_load(&s, &sheet_kind, "coin"));
    assert_same(coin->frames[0].texture, stage_load(&s, &texture_kind, "coin"));
    assert_near(coin->frames[0].size.x, 16, 0);
    assert_near(coin->frames[0].region.width, 8, 0);
    assert_near(coin->frames[0].origin.y, 12, 0);
    assert_load_fails(&s, &texture_kind, "hreo", "did you mean 'hero'");
    assert_load_fails(&s, &lines_kind, "hero", "'hero' is a ");
    stage_close(&s);
}

static void a_wrong_manifest_is_refused_with_its_line(void **state) {
    Stage *s = *state;
    stage_write_png(s->folder, "art/hero.png", 1, 1, 10);
    unit_write(s->folder, "odd/metadata.json", "{\n\"type\": \"sprit\"}");
    static const char *const cases[][2] = {
        {"{\n\"version\": 2, \"assets\": []}", "m.json:2: manifest version 2 is not supported"},
        {"{\"assets\": [\"art\"]}", "needs \"version\": 1"},
        {"{\"asets\": []}", "did you mean 'assets'"},
        {"[]", "expected an object"},
        {"{\"assets\": [\n{\"kind\": \"textur\", \"names\": []}]}",
         "m.json:2: unknown kind 'textur'; did you mean 'texture'"},
        {"{\"assets\": [{\"kind\": \"texture\", \"names\": [3]}]}", "name 1 must be a string"},
        {"{\"assets\": [{\"kind\": \"texture\", \"directory\": \"art\", \"names\": "
         "[\n\n\"Hero\"]}]}",
         "m.json:3: the texture is missing: there is no 'art/Hero.dds', 'art/Hero.png'"},
        {"{\"assets\": [{\"kind\": \"texture\", \"optional\": true, \"names\": [\"x\"]}]}",
         "cannot be optional"},
        {"{\"assets\": [{\"kind\": \"texture\", \"directory\": \"..\", \"names\": []}]}",
         "m.json:1"},
        {"{\"version\": 1, \"assets\": [\"none\"]}", "none/metadata.json"},
        {"{\"version\": 1, \"assets\": [\"odd\"]}", "odd/metadata.json:2: unknown kind 'sprit'"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Error err;
        unit_write(s->folder, "m.json", cases[i][0]);
        assert_fails(assets_load_manifest(s->assets, "m.json", NULL, &err), cases[i][1]);
    }
}

static void a_bare_name_falls_back_to_an_earlier_manifest(void **state) {
    Stage *s = *state;
    static const char manifest[] = "{\"assets\": [{\"kind\": \"texture\", \"names\": [\"sky\"]}]}";
    const char *folder = unit_folder();
    stage_write_png(s->folder, "sky.PNG", 1, 1, 10);
    stage_write_png(folder, "cave/sky.png", 1, 1, 20);
    unit_write(folder, "cave/m.json", manifest);
    load_manifest(s, "m.json", manifest);
    Handle mount = stage_mount(s, folder, "stage");
    Error err;
    assert_ok(assets_load_manifest(s->assets, "cave/m.json", NULL, &err));
    assert_int_equal(red_of(s, stage_load(s, &texture_kind, "sky")), 20);
    stage_unmount(s, mount);
    assert_int_equal(red_of(s, stage_load(s, &texture_kind, "sky")), 10);
}

static void an_edited_manifest_gives_its_new_names(void **state) {
    Stage *s = *state;
    stage_write_png(s->folder, "sky.png", 1, 1, 10);
    load_manifest(s, "m.json", "{\"assets\": []}");
    unit_write(s->folder, "m.json",
               "{\"assets\": [{\"kind\": \"texture\", \"names\": [\"sky\"]}]}");
    stage_changed(s, "m.json");
    assert_true(assets_has(s->assets, "sky"));
}

static void the_start_manifest_waits_for_kinds_until_init_ends(void **state) {
    Stage *s = *state;
    unit_write(s->folder, "one.lvl", "first");
    unit_write(s->folder, "m.json", "{\"assets\": [{\"kind\": \"level\", \"names\": [\"one\"]}]}");
    Error err;
    assert_ok(assets_load_start_manifest(s->assets, "m.json", &err));
    const AssetKind *kind;
    assert_ok(kind = assets_register_kind(s->assets, "level", (const char *[]){NULL}, &err));
    const Bytes *bytes = assets_data(s->assets, stage_load(s, kind, "one"), kind);
    assert_true(text_equals(*bytes, "first"));
    assert_ok(assets_end_start(s->assets, &err));

    stage_restart(s);
    assert_ok(assets_load_start_manifest(s->assets, "m.json", &err));
    assert_fails(assets_end_start(s->assets, &err), "m.json:1: unknown kind 'level'");
}

// A folder with two textures, one of them under a sheet, lines, and a file of no kind.
static const char *stage_folder(void) {
    const char *folder = unit_folder();
    stage_write_png(folder, "a.png", 32, 32, 10);
    stage_write_png(folder, "deep/b.png", 32, 32, 20);
    unit_write(folder, "deep/b.json", "{\"frames\": {\"top\": [0, 0, 32, 16]}}");
    unit_write(folder, "talk.TXT", "Hello\r\n\r\nBye");
    unit_write(folder, "notes.md", "");
    unit_write(folder, "m.json",
               "{\"assets\": [{\"kind\": \"sprite_sheet\", \"directory\": \"deep\", \"names\": "
               "[\"b\"]}]}");
    return folder;
}

enum { MOST_TICKS = 200000 };

// Runs live ticks until the load ends. Keeps each record that is not empty, and what it showed.
static size_t run_load(Stage *s, Handle load, TickRecord *records, uint32_t *loaded) {
    size_t count = 0;
    for (int tick = 0; !assets_progress(s->assets, load)->done; tick++) {
        assert_true(tick < MOST_TICKS);
        TickRecord record = {0};
        assets_sample(s->assets, &record, false);
        assets_apply(s->assets, &record, s->events);
        assets_settle(s->assets);
        if (records && record.bytes.size > 0) {
            loaded[count] = assets_progress(s->assets, load)->loaded;
            records[count++] = record;
        } else {
            buffer_free(&record.bytes);
            os_sleep(0.0005);
        }
    }
    return count;
}

static void a_replay_sees_the_same_progress_whatever_the_workers_do(void **state) {
    Stage *s = *state;
    const char *folder = stage_folder();
    Handle mount = stage_mount(s, folder, "stage"), load;
    Error err;
    TickRecord records[8];
    uint32_t loaded[8];
    assert_ok(assets_load_mounts(s->assets, &mount, 1, &load, &err));
    assert_int_equal(assets_progress(s->assets, load)->total, 5);
    size_t count = run_load(s, load, records, loaded);
    assert_null(assets_progress(s->assets, load)->error);
    assert_string_equal(events_get(s->events, 0).name, "assets_loaded");
    size_t bytes = stage_bytes(s, "stage");
    assert_true(bytes > (size_t)2 * 32 * 32 * 4);

    stage_unmount(s, mount);
    stage_restart(s);
    mount = stage_mount(s, folder, "stage");
    assert_ok(assets_load_mounts(s->assets, &mount, 1, &load, &err));
    for (size_t i = 0; i < count; i++) {
        assert_false(assets_progress(s->assets, load)->done);
        assets_apply(s->assets, &records[i], s->events);
        assert_int_equal(assets_progress(s->assets, load)->loaded, loaded[i]);
        buffer_free(&records[i].bytes);
    }
    assert_true(assets_progress(s->assets, load)->done);
    assert_int_equal(stage_bytes(s, "stage"), bytes);
}

static void in_step_a_load_takes_the_same_ticks_loaded_or_not(void **state) {
    Stage *s = *state;
    Handle mount = stage_mount(s, stage_folder(), "stage"), load;
    assets_set_in_step(s->assets, true);
    for (int round = 0; round < 2; round++) {
        Error err;
        TickRecord records[8];
        uint32_t loaded[8];
        assert_ok(assets_load_mounts(s->assets, &mount, 1, &load, &err));
        assert_int_equal(run_load(s, load, records, loaded), 6);
        assert_memory_equal(loaded, ((uint32_t[]){1, 2, 3, 4, 5, 5}), 6 * sizeof *loaded);
        for (int i = 0; i < 6; i++) buffer_free(&records[i].bytes);
    }
}

static void a_held_asset_comes_back_on_the_tick_that_its_load_ends(void **state) {
    Stage *s = *state;
    const char *folder = stage_folder();
    Handle mount = stage_mount(s, folder, "stage"), load;
    Handle sheet = stage_load(s, &sheet_kind, "deep/b.json");
    stage_unmount(s, mount);
    stage_mount(s, folder, "stage");
    Error err;
    assert_ok(assets_load_manifest(s->assets, "m.json", &load, &err));
    for (int tick = 0; assets_progress(s->assets, load)->loaded < 1; tick++) {
        assert_true(tick < MOST_TICKS);
        TickRecord record = {0};
        assets_sample(s->assets, &record, true); // Uploads hold the end back.
        assets_apply(s->assets, &record, s->events);
        assets_settle(s->assets);
        buffer_free(&record.bytes);
        os_sleep(0.0005);
    }
    assert_false(assets_progress(s->assets, load)->done);
    assert_null(assets_sheet(s->assets, sheet));
    run_load(s, load, NULL, NULL);
    assert_int_equal(red_of(s, assets_sheet(s->assets, sheet)->frames[0].texture), 20);
}

static void a_load_reports_its_first_failure_and_brings_the_rest(void **state) {
    Stage *s = *state;
    const char *folder = stage_folder();
    unit_write(folder, "0.png", "");
    Handle mount = stage_mount(s, folder, "stage"), load;
    Error err;
    assert_ok(assets_load_mounts(s->assets, &mount, 1, &load, &err));
    run_load(s, load, NULL, NULL);
    assert_string_equal(assets_progress(s->assets, load)->error, "0.png: the file is empty");
    assert_true(stage_bytes(s, "stage") > (size_t)2 * 32 * 32 * 4);
    assert_fails(assets_load_mounts(s->assets, &mount, 1, NULL, &err), "0.png");
    assert_fails(assets_check_file(s->assets, "0.png", &err), "0.png");
    assert_ok(assets_check_file(s->assets, "notes.md", &err));
}

static void a_pak_may_go_while_it_loads(void **state) {
    Stage *s = *state;
    Handle mount = stage_mount(s, stage_folder(), "stage"), load, abandoned;
    Error err;
    assert_ok(assets_load_mounts(s->assets, &mount, 1, &load, &err));
    assert_ok(assets_load_mounts(s->assets, &mount, 1, &abandoned, &err));
    stage_unmount(s, mount);
    run_load(s, load, NULL, NULL);
    assert_true(assets_progress(s->assets, load)->done);
    assert_null(assets_progress(s->assets, load)->error);
    assert_int_equal(stage_bytes(s, NULL), 0);
}

static void a_thousand_rounds_leave_memory_flat(void **state) {
    Stage *s = *state;
    const char *folder = stage_folder();
    size_t heap = 0;
    uint32_t slots = 0;
    for (int round = 0; round < 1000; round++) {
        Error err;
        Handle mount = stage_mount(s, folder, "stage");
        assert_ok(assets_load_mounts(s->assets, &mount, 1, NULL, &err));
        assert_ok(assets_load_manifest(s->assets, "m.json", NULL, &err));
        assert_non_null(assets_sheet(s->assets, stage_load(s, &sheet_kind, "b")));
        stage_unmount(s, mount);
        assert_int_equal(stage_bytes(s, NULL), 0);
        if (round != 100) continue;
        heap = mallinfo2().uordblks;
        slots = assets_table(s->assets)->count;
    }
    assert_int_equal(assets_table(s->assets)->count, slots);
    // The allocator's caches fill for a while. A leak of 100 bytes a round would pass this mark.
    assert_in_range(mallinfo2().uordblks, 0, heap + 80000);
}

static void text_is_the_same_however_it_was_saved(void **state) {
    Stage *s = *state;
    static const char utf16[] = "\xFF\xFE\xE9\0 \0\r\0\n\0\r\0\n\0b\0";
    unit_write(s->folder, "a.txt", "\xEF\xBB\xBF\xC3\xA9 \r\n\r\nb");
    unit_write_bytes(s->folder, "b.txt", (Bytes){(const uint8_t *)utf16, sizeof utf16 - 1});
    for (const char *const *name = (const char *const[]){"a.txt", "b.txt", NULL}; *name; name++) {
        const Bytes *text = assets_data(s->assets, stage_load(s, &text_kind, *name), &text_kind);
        assert_true(text_equals(*text, "\xC3\xA9 \n\nb"));
        const Lines *lines = assets_data(s->assets, stage_load(s, &lines_kind, *name), &lines_kind);
        assert_int_equal(lines->count, 2);
        assert_true(text_equals(lines->items[0], "\xC3\xA9") && text_equals(lines->items[1], "b"));
    }
}

static void no_two_kinds_claim_one_extension(void **state) {
    (void)state;
    for (const AssetKind *const *kind = asset_kinds; *kind; kind++)
        for (const char *const *claim = (*kind)->claims; claim && *claim; claim++)
            assert_string_equal(asset_kind_of_file(unit_path("a", *claim))->name, (*kind)->name);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(every_spelling_of_a_path_is_one_handle),
        STAGE_TEST(a_broken_file_keeps_the_old_asset_and_says_why),
        STAGE_TEST(handles_follow_the_newest_mount_and_fall_back),
        STAGE_TEST(a_broken_override_is_refused_until_it_goes),
        STAGE_TEST(a_hold_on_a_part_outlives_its_pak_and_the_manager),
        STAGE_TEST(a_folder_asset_reloads_when_it_gains_a_file),
        STAGE_TEST(an_asset_that_refers_to_itself_is_refused),
        STAGE_TEST(a_new_simulation_keeps_files_and_loses_what_scripts_did),
        cmocka_unit_test(the_samples_of_both_manifest_forms_load),
        STAGE_TEST(a_wrong_manifest_is_refused_with_its_line),
        STAGE_TEST(a_bare_name_falls_back_to_an_earlier_manifest),
        STAGE_TEST(an_edited_manifest_gives_its_new_names),
        STAGE_TEST(the_start_manifest_waits_for_kinds_until_init_ends),
        STAGE_TEST(a_replay_sees_the_same_progress_whatever_the_workers_do),
        STAGE_TEST(in_step_a_load_takes_the_same_ticks_loaded_or_not),
        STAGE_TEST(a_held_asset_comes_back_on_the_tick_that_its_load_ends),
        STAGE_TEST(a_load_reports_its_first_failure_and_brings_the_rest),
        STAGE_TEST(a_pak_may_go_while_it_loads),
        STAGE_TEST(a_thousand_rounds_leave_memory_flat),
        STAGE_TEST(text_is_the_same_however_it_was_saved),
        cmocka_unit_test(no_two_kinds_claim_one_extension),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
