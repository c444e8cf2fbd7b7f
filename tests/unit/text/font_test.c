#include "assets/stage.h"
#include "core/text.h"
#include "text/fonts/shaper.h"
#include "text/labels.h"

#define FONT_HEAD "common lineHeight=10 base=8\npage id=0 file=\"my page.png\"\n"

static int width_of(Stage *stage, Handle font, const char *text) {
    Typesetter *typesetter = typesetter_create(stage->assets, NULL);
    TextSpan span = {text_bytes(text), RGBA_WHITE};
    int width = text_measure(typesetter, (Text){&span, 1}, &(TextStyle){.font = font}).width;
    typesetter_destroy(typesetter, NULL);
    return width;
}

// The built-in font is kerned from its `kern` table, and a copy of it by HarfBuzz, from `GPOS`.
static void gpos_kerns_as_the_kern_table_of_the_same_font_does(void **state) {
    (void)state;
    Font fonts[] = {font_builtin(FONT_SANS, 1000), font_builtin(FONT_SANS, 1000)};
    fonts[1].built_in = false;
    Error err;
    FontStyle style = {.features = ""}, unjoined = {.features = "-liga"};
    FontFace *faces[] = {font_face_open(&fonts[0], true, &err),
                         font_face_open(&fonts[1], true, &err)};
    Shaper *old = shaper_create(faces[0], &style), *new = shaper_create(faces[1], &unjoined);
    int kerned = 0;
    for (uint32_t pair = 0; pair < 58 * 58; pair++) {
        uint32_t left = 'A' + pair / 58, right = 'A' + pair % 58;
        assert_near(shaper_kerning(new, left, right), shaper_kerning(old, left, right), 0);
        kerned += shaper_kerning(new, left, right) != 0;
    }
    assert_true(kerned > 100);
    shaper_destroy(new);

    // With its ligatures, only the letter that starts them needs shaping.
    new = shaper_create(faces[1], &style);
    for (uint32_t c = ' '; c <= '~'; c++) assert_int_equal(shaper_is_plain(new, c), c != 'f');
    shaper_destroy(old);
    shaper_destroy(new);
    for (int i = 0; i < 2; i++) font_face_close(faces[i]);
}

static void bmfont_text_and_xml_read_as_people_save_them(void **state) {
    Stage *stage = *state;
    stage_write_png(stage->folder, "fonts/my page.png", 8, 8, 255);
    unit_write(stage->folder, "fonts/A.FNT",
               "\xEF\xBB\xBF"
               "common\tlineHeight=10  base=8 \r\npage id=0 file=\"my page.png\"\r\n"
               "\r\nchar id=34 letter=\"\"\" x=0 y=0 width=4 height=4 xadvance=5\r\n"
               "kerning first=34 second=34 amount=-2");
    unit_write(stage->folder, "fonts/b.xml",
               "\xEF\xBB\xBF<font><common lineHeight='10'/><pages><page id='0' file='my page.png'/>"
               "</pages><char id='34' x='0' y='0' width='4' height='4' xadvance='6'/></font>");
    assert_int_equal(width_of(stage, stage_load(stage, &font_kind, "fonts/A.FNT"), "\"\""), 8);
    assert_int_equal(width_of(stage, stage_load(stage, &font_kind, "fonts/b.xml"), "\"\""), 12);
}

static void broken_fonts_are_refused_with_the_cause(void **state) {
    Stage *stage = *state;
    static const char *const cases[][2] = {
        {"hello", "bad.fnt: not a font"},
        {"OTTO and nothing else", "the font is damaged"},
        {"wOFF and nothing else", "the font is damaged"},
        {"wOF2", "WOFF 2 is not supported"},
        {"BMF\2", "version 2 is not supported"},
        {"<font>\n<char></font>", "bad.fnt:2: mismatched tag"},
        {FONT_HEAD, "no characters"},
        {FONT_HEAD "char id=65 x=one", "bad.fnt:3: 'x' must be a number"},
        {FONT_HEAD "char id=65 x=9 y=0 width=1 height=1 xadvance=1", "65: it lies outside"},
        {FONT_HEAD "char id=65 x=0 y=0 width=1 height=1 xadvance=1 page=-1", "on page -1"},
        {FONT_HEAD "page id=1 file=gone.png", "gone.png"},
        {FONT_HEAD "page id=256 file=a.png", "limit of 256"},
    };
    stage_write_png(stage->folder, "my page.png", 8, 8, 255);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Error err;
        unit_write(stage->folder, "bad.fnt", cases[i][0]);
        assert_fails(assets_check_file(stage->assets, "bad.fnt", &err), cases[i][1]);
    }
}

// One glyph, '?', which is also the default. Its 2 x 1 picture is half-transparent white.
static Buffer sprite_font(void) {
    Buffer file = {0};
    buffer_append_text(&file, "DXTKfont");
    const uint32_t glyph[] = {1, '?', 0, 0, 2, 1}, rest[] = {'?', 2, 1, 28, 8, 1, 0x80808080, 0};
    const float metrics[] = {1, 3, 4, 12};
    for (size_t i = 0; i < COUNT_OF(glyph); i++) buffer_u32(&file, glyph[i]);
    for (size_t i = 0; i < COUNT_OF(metrics); i++) buffer_f32(&file, metrics[i]);
    for (size_t i = 0; i < COUNT_OF(rest); i++) buffer_u32(&file, rest[i]);
    return file;
}

static void a_sprite_font_has_its_default_character_and_is_refused_when_cut(void **state) {
    Stage *stage = *state;
    Buffer file = sprite_font();
    unit_write_bytes(stage->folder, "a.spritefont", buffer_bytes(&file));
    Handle font = stage_load(stage, &font_kind, "a.spritefont");
    assert_int_equal(width_of(stage, font, "?x"), 2 * (1 + 2 + 4));
    assert_memory_equal(assets_font(stage->assets, font)->bitmap->pages[0].pixels,
                        "\xFF\xFF\xFF\x80", 4);
    for (size_t size = 8; size < file.size; size++) {
        Error err;
        unit_write_bytes(stage->folder, "cut.spritefont", (Bytes){file.data, size});
        assert_fails(assets_check_file(stage->assets, "cut.spritefont", &err), "cut short");
    }
    buffer_free(&file);
}

static void labels_and_styles_follow_a_reloaded_and_a_released_font(void **state) {
    Stage *stage = *state;
    const char *mod = unit_folder();
    stage_write_png(mod, "my page.png", 8, 8, 255);
    unit_write(mod, "a.fnt", FONT_HEAD "char id=65 x=0 y=0 width=4 height=4 xadvance=50");
    Handle mount = stage_mount(stage, mod, "mod"), label;
    FontStyle spaced = {.base = stage_load(stage, &font_kind, "a.fnt"), .spacing = 1};
    TextStyle style = {0};
    Error err;
    assert_ok(assets_make(stage->assets, &font_kind, font_copy, &(Font){.style = &spaced},
                          &style.font, &err));
    Labels *labels = region_add_root(region_of(stage->assets), sizeof *labels);
    Typesetter *typesetter = typesetter_create(stage->assets, labels);
    TextSpan span = {text_bytes("A"), RGBA_WHITE};
    assert_ok(label_create(labels, (Text){&span, 1}, &style, &label, &err));
    assert_int_equal(label_size(typesetter, label).width, 51);
    unit_write(mod, "a.fnt", FONT_HEAD "char id=65 x=0 y=0 width=4 height=4 xadvance=70");
    assert_int_equal(stage_changed(stage, "a.fnt"), 1);
    assert_int_equal(label_size(typesetter, label).width, 71);
    stage_unmount(stage, mount);
    assert_int_equal(label_size(typesetter, label).width, width_of(stage, (Handle){0}, "A") + 1);
    label_destroy(labels, label);
    assert_null(label_find(labels, label));
    typesetter_destroy(typesetter, NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(gpos_kerns_as_the_kern_table_of_the_same_font_does),
        STAGE_TEST(bmfont_text_and_xml_read_as_people_save_them),
        STAGE_TEST(broken_fonts_are_refused_with_the_cause),
        STAGE_TEST(a_sprite_font_has_its_default_character_and_is_refused_when_cut),
        STAGE_TEST(labels_and_styles_follow_a_reloaded_and_a_released_font),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
