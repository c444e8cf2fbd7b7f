#include "assets/stage.h"
#include "text/fonts/face.h"

static const Font *load_drawable(Stage *stage, const char *name) {
    const Font *font = assets_font(stage->assets, stage_load(stage, &font_kind, name));
    Error err;
    FontFace *face = font_face_open(font, true, &err);
    assert_ok(face);
    size_t pictures = 0;
    for (size_t i = 0; i < font->bitmap->glyph_count; i++) {
        GlyphPicture picture;
        uint32_t glyph = font_face_glyph(face, font->bitmap->glyphs[i].codepoint);
        pictures += font_face_picture(face, (GlyphChoice){glyph}, 1, 0, &picture);
    }
    assert_true(pictures > font->bitmap->glyph_count / 2);
    font_face_close(face);
    return font;
}

static void bmfonts_give_their_expected_values(void **state) {
    (void)state;
    Corpus corpus = corpus_open("bmfont");
    Stage stage = stage_open(corpus.folder);
    while (corpus_next(&corpus)) {
        const BitmapFont *font = load_drawable(&stage, corpus_text(&corpus, "file"))->bitmap;
        double advances = 0;
        for (size_t i = 0; i < font->glyph_count; i++) advances += font->glyphs[i].advance;
        assert_near(font->line_height, corpus_number(&corpus, "line_height"), 0);
        assert_near(font->baseline, corpus_number(&corpus, "base"), 0);
        assert_near(font->page_count, corpus_number(&corpus, "pages"), 0);
        assert_near(font->glyph_count, corpus_number(&corpus, "chars"), 0);
        assert_near(font->kerning_count, corpus_number(&corpus, "kernings"), 0);
        assert_near(advances, corpus_number(&corpus, "xadvance_sum"), 0);
    }
    stage_close(&stage);
}

static void sprite_fonts_give_their_expected_values(void **state) {
    (void)state;
    Corpus corpus = corpus_open("spritefont");
    Stage stage = stage_open(corpus.folder);
    while (corpus_next(&corpus)) {
        const BitmapFont *font = load_drawable(&stage, corpus_text(&corpus, "file"))->bitmap;
        const BitmapGlyph *last = &font->glyphs[font->glyph_count - 1];
        double widths = 0;
        for (size_t i = 0; i < font->glyph_count; i++) widths += font->glyphs[i].width;
        assert_near(font->glyph_count, corpus_number(&corpus, "glyphs"), 0);
        assert_near(font->glyphs[0].codepoint, corpus_number(&corpus, "first_char"), 0);
        assert_near(last->codepoint, corpus_number(&corpus, "last_char"), 0);
        assert_near(font->line_height, corpus_number(&corpus, "line_spacing"), 1e-3);
        assert_near(font->default_character, corpus_number(&corpus, "default_char"), 0);
        assert_near(font->pages[0].width, corpus_number(&corpus, "tex_w"), 0);
        assert_near(font->pages[0].height, corpus_number(&corpus, "tex_h"), 0);
        assert_near(widths, corpus_number(&corpus, "glyph_width_sum"), 0);
    }
    stage_close(&stage);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bmfonts_give_their_expected_values),
        cmocka_unit_test(sprite_fonts_give_their_expected_values),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
