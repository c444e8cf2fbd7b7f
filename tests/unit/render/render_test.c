#include "assets/texture.h"
#include "pak/pak.h"
#include "render/canvas.h"
#include "render/shapes.h"
#include "support/unit.h"
#include "window/window.h"

#include <SDL.h>

#define SIDE 64
#define WHITE ((Image){0})

typedef struct {
    Paks *paks;
    Workers *workers;
    Assets *assets;
    Window *window;
    Render *render;
} Fixture;

static int set_up_with(void **state, bool headless) {
    Error err;
    Fixture *f = *state = calloc(1, sizeof *f);
    setenv("SDL_VIDEODRIVER", "offscreen", 1);
    WindowDesc desc = {.width = SIDE, .height = SIDE, .headless = headless};
    assert_ok(f->paks = paks_create(&(PaksDesc){0}, &err));
    assert_ok(f->workers = workers_create(1, &err));
    assert_ok(f->assets = assets_create(f->paks, f->workers, NULL, &err));
    assert_ok(f->window = window_create(&desc, NULL, &err));
    assert_ok(f->render = render_create(f->window, f->assets, NULL, &err));
    return 0;
}

static int headless(void **state) { return set_up_with(state, true); }
static int windowed(void **state) { return set_up_with(state, false); }

static int tear_down(void **state) {
    Fixture *f = *state;
    assets_destroy(f->assets);
    render_destroy(f->render);
    window_destroy(f->window);
    workers_destroy(f->workers);
    paks_destroy(f->paks);
    free(f);
    return 0;
}

static void finish(Fixture *f) {
    Error err;
    assert_ok(render_end_frame(f->render, &err));
    assert_ok(render_present(f->render, f->window, &err));
}

// As 0xRRGGBB.
static unsigned pixel(Fixture *f, int x, int y) {
    Error err;
    Pixels frame;
    assert_ok(render_read_frame(f->render, f->window, &frame, &err));
    const uint8_t *at = frame.rgba + (y * frame.width + x) * 4;
    unsigned color = at[0] << 16 | at[1] << 8 | at[2];
    free(frame.rgba);
    return color;
}

static void draw_image(Render *render, Image image, float x) {
    Sprite sprite;
    assert_true(render_resolve(render, image, &sprite));
    render_sprite(render, &sprite, &(Placement){.x = x, .scale_x = 1, .scale_y = 1});
}

static void gl_starts_only_when_pixels_are_read(void **state) {
    Fixture *f = *state;
    Error err;
    Image once, always;
    assert_ok(render_canvas_create(f->render, 8, 8, &once, &err));
    assert_ok(render_canvas_create(f->render, 8, 8, &always, &err));
    render_set_canvas(f->render, once);
    render_clear(f->render, (Color){1, 0, 0, 1});
    for (int frame = 0; frame < 5000; frame++) {
        render_begin_frame(f->render);
        render_set_canvas(f->render, always);
        render_clear(f->render, (Color){0, 0, 0, 1});
        draw_image(f->render, once, 0);
        render_set_canvas(f->render, (Image){0});
        draw_image(f->render, always, frame % 50);
        finish(f);
    }
    assert_false(SDL_WasInit(SDL_INIT_VIDEO));
    assert_int_equal(pixel(f, 49, 0), 0xFF0000);
    assert_int_equal(pixel(f, 48, 0), 0);
}

static void a_canvas_that_is_never_cleared_loses_nothing(void **state) {
    Fixture *f = *state;
    Error err;
    Image trail;
    assert_ok(render_canvas_create(f->render, SIDE, SIDE, &trail, &err));
    for (int frame = 0; frame < 17 * SIDE; frame++) {
        render_begin_frame(f->render);
        render_set_canvas(f->render, trail);
        render_rect(f->render, (Rect){frame % SIDE, floorf((float)frame / SIDE), 1, 1}, 0, 0);
        render_set_canvas(f->render, (Image){0});
        draw_image(f->render, trail, 0);
        finish(f);
    }
    assert_int_equal(pixel(f, 0, 0), 0xFFFFFF);
    assert_int_equal(pixel(f, SIDE - 1, 16), 0xFFFFFF);
    assert_int_equal(pixel(f, 0, 17), 0);
}

static void draw_in_bulk(Render *render, size_t count) {
    const Quad stamp = {{0, -2}, {8, 0}, {0, 4}, {0, 0, 1, 1}, {255, 255, 0, 255}};
    render_set_transform(render, (Transform){2, 0, 0, 2, 4, 0});
    render_set_color(render, (Color){0, 1, 1, 1});
    Vec2 *stamps = render_reserve_stamps(render, WHITE, &stamp, count + 5);
    for (size_t i = 0; i < count; i++) stamps[i] = (Vec2){0, 2};
    render_commit(render, count);
    Speck *specks = render_reserve_specks(render, WHITE, &stamp, count);
    for (size_t i = 0; i < count; i++) specks[i] = (Speck){20, 10, {0, 128, 0, 255}, 32768, 16384};
    render_commit(render, count);
    Quad *quads = render_reserve_quads(render, WHITE, count);
    for (size_t i = 0; i < count; i++)
        quads[i] = (Quad){{0, 20}, {4, 0}, {0, 4}, {0, 0, 1, 1}, {255, 0, 255, 255}};
    render_commit(render, count);
}

static void long_and_short_runs_draw_alike(void **state) {
    Fixture *f = *state;
    for (size_t count = 2; count < 400; count *= 150) {
        render_begin_frame(f->render);
        draw_in_bulk(f->render, count);
        finish(f);
        assert_int_equal(render_stats(f->render).draw_calls, count == 2 ? 1 : 3);
        assert_int_equal(render_stats(f->render).quads, 3 * count);
        assert_int_equal(pixel(f, 4, 0), 0x00FF00);
        assert_int_equal(pixel(f, 19, 7), 0x00FF00);
        assert_int_equal(pixel(f, 20, 7), 0);
        assert_int_equal(pixel(f, 45, 27), 0x008000);
        assert_int_equal(pixel(f, 46, 27), 0);
        assert_int_equal(pixel(f, 45, 28), 0);
        assert_int_equal(pixel(f, 11, 47), 0x0000FF);
    }
}

static void what_is_drawn_outlives_its_texture_batch_and_device(void **state) {
    Fixture *f = *state;
    Error err;
    Image atlas;
    Handle batch;
    const Quad quads[] = {{{20, 0}, {2, 0}, {0, 1}, {0, 0, 2, 1}, RGBA_WHITE},
                          {{30, 0}, {2, 0}, {0, 1}, {0, 0, 2, 1}, RGBA_WHITE}};
    assert_ok(render_texture_create(f->render, 2, 1, TEXELS_COVERAGE, false, &atlas, &err));
    assert_ok(render_batch_create(f->render, quads, 2, &batch, &err));
    render_texture_add(f->render, atlas, (Texels){0, 0, 1, 1}, (uint8_t[]){0x80}, 1);
    render_resync(f->render);
    for (int frame = 0; frame < 2; frame++) {
        render_begin_frame(f->render);
        draw_image(f->render, atlas, 0);
        if (frame == 1)
            render_texture_add(f->render, atlas, (Texels){1, 0, 2, 1}, (uint8_t[]){0x40}, 1);
        render_batch(f->render, batch, atlas, 1, 9);
        finish(f);
        assert_int_equal(pixel(f, 0, 0), 0x808080);
        if (frame == 0) assert_ok(render_lose_device(f->render, f->window, &err));
    }
    assert_int_equal(pixel(f, 20, 0), 0);
    assert_int_equal(pixel(f, 31, 0), 0x404040);
    render_begin_frame(f->render);
    render_batch(f->render, batch, atlas, 0, 1);
    render_batch_destroy(f->render, batch);
    render_texture_destroy(f->render, atlas);
    finish(f);
    assert_int_equal(pixel(f, 20, 0), 0x808080);
}

static void too_much_drawing_fails_one_frame(void **state) {
    Fixture *f = *state;
    Error err;
    assert_null(render_reserve_quads(f->render, WHITE, 1));
    render_begin_frame(f->render);
    assert_null(render_reserve_quads(f->render, WHITE, SIZE_MAX / 8));
    assert_fails(render_end_frame(f->render, &err), "limit of 256 MiB");
    render_begin_frame(f->render);
    finish(f);
}

static void the_overlay_is_no_part_of_the_frame(void **state) {
    Fixture *f = *state;
    Error err;
    render_begin_frame(f->render);
    render_clear(f->render, (Color){0, 0, 1, 1});
    assert_ok(render_end_frame(f->render, &err));
    for (int shown = 0; shown < 2; shown++) {
        render_begin_overlay(f->render);
        render_rect(f->render, (Rect){0, 0, SIDE, SIDE}, 0, 0);
        assert_ok(render_present(f->render, f->window, &err));
        assert_int_equal(pixel(f, 5, 5), 0x0000FF);
    }
}

static void textures_upload_in_steps_and_go_when_released(void **state) {
    Fixture *f = *state;
    Error err;
    Handle texture;
    render_begin_frame(f->render);
    finish(f);
    size_t before = render_stats(f->render).texture_bytes;
    assert_ok(assets_make_texture(f->assets, &(Texture){1024, 512}, &texture, &err));
    assert_true(render_uploads_pending(f->render));
    int steps = 0;
    while (render_upload_some(f->render, 0)) steps++;
    assert_int_equal(steps, 8);
    assert_false(render_uploads_pending(f->render));
    assert_int_equal(render_stats(f->render).texture_bytes - before, 1024 * 512 * 4);
    assert_ok(assets_free(f->assets, texture, &err));
    render_begin_frame(f->render);
    finish(f);
    assert_int_equal(render_stats(f->render).texture_bytes, before);
}

typedef enum { PLAIN, CLEARED_CANVAS, PILING_CANVAS } Scene;

// Returns how many of ten equal frames reached the window.
static uint64_t present_ten(Fixture *f, Scene scene, Image image, float x) {
    uint64_t before = render_frames_presented(f->render);
    for (int frame = 0; frame < 10; frame++) {
        render_begin_frame(f->render);
        if (scene != PLAIN) {
            render_set_canvas(f->render, image);
            if (scene == CLEARED_CANVAS) render_clear(f->render, (Color){0, 1, 0, 1});
            render_rect(f->render, (Rect){0, 0, 1, 1}, 0, 0);
            render_set_canvas(f->render, (Image){0});
        }
        for (int i = 0; i < 100; i++) draw_image(f->render, image, i < 99 ? 0 : x);
        finish(f);
    }
    return render_frames_presented(f->render) - before;
}

static void a_frame_is_presented_only_while_it_changes(void **state) {
    Fixture *f = *state;
    Error err;
    Image texture, canvas;
    assert_ok(render_texture_create(f->render, 1, 1, TEXELS_COVERAGE, false, &texture, &err));
    assert_ok(render_canvas_create(f->render, 2, 2, &canvas, &err));
    assert_int_equal(present_ten(f, PLAIN, texture, 0), 1);
    assert_int_equal(present_ten(f, PLAIN, texture, 0), 0);
    assert_int_equal(present_ten(f, PLAIN, texture, 5), 1);
    render_texture_add(f->render, texture, (Texels){0, 0, 1, 1}, (uint8_t[]){0xFF}, 1);
    assert_int_equal(present_ten(f, PLAIN, texture, 5), 1);
    assert_int_equal(present_ten(f, CLEARED_CANVAS, canvas, 5), 2);
    assert_int_equal(pixel(f, 6, 1), 0x00FF00);
    assert_int_equal(present_ten(f, PILING_CANVAS, canvas, 5), 10);
}

#define TEST(name, set_up) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(gl_starts_only_when_pixels_are_read, headless),
        TEST(a_canvas_that_is_never_cleared_loses_nothing, headless),
        TEST(long_and_short_runs_draw_alike, headless),
        TEST(what_is_drawn_outlives_its_texture_batch_and_device, headless),
        TEST(too_much_drawing_fails_one_frame, headless),
        TEST(the_overlay_is_no_part_of_the_frame, windowed),
        TEST(a_frame_is_presented_only_while_it_changes, windowed),
        TEST(textures_upload_in_steps_and_go_when_released, windowed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
