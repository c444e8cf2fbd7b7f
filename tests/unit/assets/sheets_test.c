// Sheets as Aseprite and TexturePacker export them, and Aseprite's own files as they are saved.
#include "assets/stage.h"

#include "assets/sheet.h"

static const Sheet *load(Stage *s, const char *json) {
    static int count;
    char name[16];
    snprintf(name, sizeof name, "%d.json", ++count);
    stage_write_png(s->folder, "a.png", 16, 16, 10);
    unit_write(s->folder, name, json);
    return assets_sheet(s->assets, stage_load(s, &sheet_kind, name));
}

// Tags the sprite's frames 0 to 2 as "walk" and 3 to `last` as "run", and exports those named.
// `expected` has each animation with the places of its frames in the sheet.
static void assert_tags(Stage *s, const char *names, int last, const char *version,
                        const char *expected) {
    Buffer text = {0};
    buffer_append_text(&text, "{\"frames\": [");
    for (Bytes rest = text_bytes(names), name; text_next_line(&rest, &name);)
        buffer_printf(&text, "{\"filename\": \"%.*s\", \"frame\": [0, 0, 1, 1]}%s", (int)name.size,
                      name.data, rest.size ? "," : "");
    buffer_printf(&text,
                  "], \"meta\": {\"image\": \"a.png\", \"version\": \"%s\", \"frameTags\": ["
                  "{\"name\": \"walk\", \"from\": 0, \"to\": 2},"
                  "{\"name\": \"run\", \"from\": 3, \"to\": %d}]}}",
                  version, last);
    const Sheet *sheet = load(s, buffer_text(&text));
    buffer_clear(&text);
    for (uint32_t i = 0; i < sheet->animation_count; i++) {
        const Animation *animation = &sheet->animations[i];
        buffer_printf(&text, "%s%s ", i ? " " : "", animation->name);
        for (uint32_t step = 0; step < animation->step_count; step++)
            buffer_printf(
                &text, "%d",
                (int)(assets_frame(s->assets, animation->steps[step].frame) - sheet->frames));
    }
    assert_string_equal(buffer_text(&text), expected);
    buffer_free(&text);
}

static void tags_keep_their_frames_when_an_export_leaves_some_out(void **state) {
    Stage *s = *state;
    assert_tags(s, "a 0.ase\na 2.ase\na 4.ase\na 5.ase", 5, "1.3", "walk 01 run 23");
    assert_tags(s, "a 3.ase\na 4.ase", 4, "1.3", "run 01");
    assert_tags(s, "a 0.ase\na 1.ase\na 2.ase\na 3.ase", 5, "1.3", "walk 012 run 3");
    // Untagged frames at the end let the tags fit either way.
    const char *untagged = "a 0.ase\na 2.ase\na 3.ase\na 4.ase\na 5.ase\na 6.ase";
    assert_tags(s, untagged, 4, "1.3.7-x64", "walk 01 run 23");
    assert_tags(s, untagged, 4, "1.2.30", "walk 012 run 34");
    assert_tags(s, "a1.png\na2.png\na3.png\na4.png\na5.png", 3, "1.3", "walk 012 run 3");
}

static void an_export_of_one_tag_plays_that_tag(void **state) {
    Stage *s = *state;
    assert_tags(s, "walk #run 0.aseprite\nwalk #run 1.aseprite", 4, "1.3", "run 01");
    assert_tags(s, "a #run.aseprite", 3, "1.3", "run 0");
    assert_tags(s, "run_0\nrun_1", 4, "1.3", "run 01");
    assert_tags(s, "a #walk 0.ase\na #walk 2.ase\na #run 0.ase", 3, "1.3", "walk 01 run 2");
}

static void padding_and_cropping_leave_a_picture_in_its_place(void **state) {
    const Sheet *sheet = load(
        *state,
        "{\"meta\": {\"image\": \"a.png\"}, \"frames\": ["
        "{\"frame\": [0, 0, 8, 10], \"spriteSourceSize\": [1, 3, 4, 6], \"sourceSize\": [9, 9]},"
        "{\"frame\": [0, 0, 4, 6], \"spriteSourceSize\": [20, 30, 4, 6],"
        "\"sourceSize\": [4, 6], \"pivot\": [0.5, 1.5]}]}");
    const Frame *padded = &sheet->frames[0], *cropped = &sheet->frames[1];
    assert_memory_equal(&padded->region, (&(Rect){2, 2, 4, 6}), sizeof(Rect));
    assert_memory_equal(&padded->trim, (&(Rect){1, 3, 4, 6}), sizeof(Rect));
    assert_memory_equal(&cropped->trim, (&(Rect){0, 0, 4, 6}), sizeof(Rect));
    assert_true(cropped->origin.x == 2 && cropped->origin.y == 9);
}

static void a_polygon_frame_holds_only_what_is_inside_its_outline(void **state) {
    Stage *s = *state;
    const Sheet *sheet = load(s, "{\"meta\": {\"image\": \"a.png\"}, \"frames\": ["
                                 "{\"frame\": [4, 8, 4, 4], \"triangles\": [[0, 1, 2]],"
                                 "\"verticesUV\": [[4, 8], [8, 8], [4, 11]]},"
                                 "{\"frame\": [0, 0, 2, 2]}]}");
    const Texture *page = assets_texture(s->assets, sheet->frames[0].texture);
    char seen[17] = "";
    assert_int_equal(texture_bytes(page), 16 * 4);
    for (int i = 0; i < 16; i++) seen[i] = page->pixels[i * 4 + 3] ? '#' : '.';
    assert_string_equal(seen, "###.##..#.......");
    assert_string_equal(assets_name(s->assets, sheet->frames[1].texture), "a.png");
}

static void saving_in_aseprite_changes_the_frames_that_the_game_holds(void **state) {
    Stage *s = *state;
    Error err;
    Buffer file = {0};
    assert_ok(os_read_file("tests/lua/formats/art/hero.aseprite", &file, &err));
    unit_write_bytes(s->folder, "a.aseprite", buffer_bytes(&file));
    Handle frame =
        assets_part(s->assets, stage_load(s, &sheet_kind, "a.aseprite"), &frame_kind, "2");
    Handle page = assets_frame(s->assets, frame)->texture;
    assert_int_equal(assets_texture(s->assets, page)->height, 4 * 2);
    for (size_t size = 6; size < file.size; size++) {
        Texture cut;
        assert_fails(texture_decode((Bytes){file.data, size}, &cut, &err), "cut short");
    }
    file.data[10] = 1; // The canvas's height.
    unit_write_bytes(s->folder, "a.aseprite", buffer_bytes(&file));
    assert_int_equal(stage_changed(s, "a.aseprite"), 1);
    assert_near(assets_frame(s->assets, frame)->size.y, 1, 0);
    assert_int_equal(assets_texture(s->assets, page)->height, 4);
    buffer_free(&file);
}

static void a_picture_that_is_cut_short_is_refused(void **state) {
    (void)state;
    Error err;
    const char *names[] = {"plain.tga", "runs.tga",   "palette.tga",
                           "flag.qoi",  "lossy.webp", "blink.gif"};
    const size_t spare[] = {26, 26, 26, 0, 0, 100}; // A TGA's footer, and a GIF's later frames.
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        Buffer file = {0};
        Texture cut;
        assert_ok(os_read_file(unit_path("tests/lua/formats/art", names[i]), &file, &err));
        for (size_t size = 0; size < file.size - spare[i]; size++)
            assert_false(texture_decode((Bytes){file.data, size}, &cut, &err));
        buffer_free(&file);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(tags_keep_their_frames_when_an_export_leaves_some_out),
        STAGE_TEST(an_export_of_one_tag_plays_that_tag),
        STAGE_TEST(padding_and_cropping_leave_a_picture_in_its_place),
        STAGE_TEST(a_polygon_frame_holds_only_what_is_inside_its_outline),
        STAGE_TEST(saving_in_aseprite_changes_the_frames_that_the_game_holds),
        cmocka_unit_test(a_picture_that_is_cut_short_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
