// After a restore a game draws as it did at the save, whatever was drawn in between.
#include "support/unit.h"

#include "core/checksum.h"
#include "game/game.h"
#include "render/canvas.h"
#include "script/script.h"

#include <stdlib.h>

// Tick n makes the nth change, and each one changes the picture.
enum { CHANGES = 16 };
static const char source[] =
    "local assets, render, game = ghost.assets, ghost.render, {}\n"
    "local label, canvas, geometry, texture, shader, map\n"
    "local function square(x) render.rect(x, 0, 4, 4) end\n"
    "local changes = {\n"
    "  function() render.set_label(label, 'a longer text') end,\n"
    "  function() render.target(canvas) render.color(0, 1, 0) square(4) end,\n"
    "  function() render.target(canvas) render.mask('inside') render.clear(0, 0, 1) end,\n"
    "  function() render.target(canvas) render.post(shader) end,\n"
    "  function() render.write_pixels(canvas, '\\255\\0\\255\\255', 1, 1, 1, 1) end,\n"
    "  function() render.set_filter(canvas, 'nearest') end,\n"
    "  function() render.target(canvas) render.clear(1, 1, 0) end,\n"
    "  function() render.set_filter(texture, 'nearest') end,\n"
    "  function() render.set_wrap(texture, 'repeat') end,\n"
    "  function() assets.set_pixel(texture, 0, 0, 0, 1, 1) end,\n"
    "  function() assets.set_tile(map, 1, 3, 3, 2) end,\n"
    "  function() render.send(shader, 'gain', 0.25) end,\n"
    "  function() render.send(shader, 'other', canvas) end,\n"
    "  function() render.destroy(canvas) end,\n"
    "  function() render.destroy(geometry) end,\n"
    "  function() render.destroy_label(label) end,\n"
    "}\n"
    "function game.init()\n"
    "  label = render.label { text = 'text' }\n"
    "  geometry = render.geometry { vertices = {\n"
    "    200, 0, 0, 0, 1, 1, 1, 1,  240, 0, 0, 0, 1, 1, 1, 1,  200, 40, 0, 0, 1, 1, 1, 1 } }\n"
    "  texture = assets.new_texture { width = 2, height = 1 }\n"
    "  assets.set_pixels(texture, '\\255\\0\\0\\255\\0\\255\\0\\255')\n"
    "  map = assets.new_map { width = 20, height = 20, tile_width = 1, tileset = texture }\n"
    "  for i = 0, 399 do assets.set_tile(map, 1, i % 20, i // 20, 1) end\n"
    "  shader = assets.new_shader [[uniform float gain; uniform sampler2D other;\n"
    "    vec4 fragment(vec4 color, vec2 uv) { return texture(other, uv) * gain; }]]\n"
    "  render.send(shader, 'gain', 0.5)\n"
    "  canvas = render.canvas { width = 16, height = 4 }\n"
    "  render.target(canvas) square(0) render.mask('draw') square(8)\n"
    "end\n"
    "function game.update() changes[ghost.app.tick]() end\n"
    "function game.draw()\n"
    "  pcall(render.draw_label, label, 0, 0)\n"
    "  pcall(render.draw_geometry, geometry)\n"
    "  pcall(render.sprite, canvas, 0, 40, 0, 4)\n"
    "  render.region(texture, 0, 0, 4, 1, 0, 80, 0, 8)\n"
    "  render.map(map, 100, 80)\n"
    "  render.shader(shader) render.rect(0, 120, 20, 20)\n"
    "end\n"
    "return game\n";

static const Origin origin = {.seed = 1, .headless = true};

static int set_up(void **state) {
    Error err;
    const char *folder = unit_folder();
    unit_write(folder, "main.lua", source);
    unit_write(folder, "game.json", "{\"width\": 256, \"height\": 160}");
    GameDesc desc = {.path = folder,
                     .save_dir = unit_folder(),
                     .log_level = LOG_WARN,
                     .headless = true,
                     .hooks = &script_hooks};
    assert_ok(*state = game_create(&desc, &err));
    assert_true(simulation_start(game_simulation(*state), &origin, NULL));
    return 0;
}

static int tear_down(void **state) {
    game_destroy(*state);
    return 0;
}

// Draws often enough for the map to be cached on the GPU, and returns a checksum of the pixels.
static uint64_t picture(Simulation *sim) {
    Error err;
    Pixels frame;
    for (int i = 0; i < 6; i++) {
        assert_true(simulation_draw(sim, 1));
        assert_ok(render_present(sim->host->render, sim->host->window, &err));
    }
    assert_ok(render_read_frame(sim->host->render, sim->host->window, &frame, &err));
    uint64_t sum = checksum_add(0, frame.rgba, (size_t)frame.width * frame.height * 4);
    free(frame.rgba);
    return sum;
}

static void every_snapshot_draws_as_a_run_without_snapshots_did(void **state) {
    Error err;
    Simulation *sim = game_simulation(*state);
    uint64_t pictures[CHANGES + 1] = {picture(sim)};
    for (int i = 1; i <= CHANGES; i++) {
        assert_true(simulation_tick(sim, NULL));
        pictures[i] = picture(sim);
        if (pictures[i] == pictures[i - 1]) fail_msg("change %d does not show", i);
    }
    // Nothing is drawn here, so the canvas's passes are still waiting at the first restore.
    SimulationSnapshot snapshots[CHANGES + 1] = {0};
    assert_true(simulation_start(sim, &origin, NULL));
    for (int i = 0; i <= CHANGES; i++) {
        if (i > 0) assert_true(simulation_tick(sim, NULL));
        assert_ok(simulation_save(sim, &snapshots[i], &err));
    }
    for (int i = CHANGES; i >= 0; i--) {
        assert_ok(simulation_restore(sim, &snapshots[i], &err));
        assert_false(render_on_canvas(sim->host->render));
        if (picture(sim) != pictures[i]) fail_msg("snapshot %d draws differently", i);
        if (i == CHANGES) continue;
        assert_true(simulation_tick(sim, NULL));
        if (picture(sim) != pictures[i + 1]) fail_msg("change %d differs after a restore", i + 1);
        assert_ok(simulation_restore(sim, &snapshots[i], &err));
        if (picture(sim) != pictures[i]) fail_msg("change %d reached into its snapshot", i + 1);
    }
    for (int i = 0; i <= CHANGES; i++) region_copy_free(&snapshots[i]);
}

static void a_canvas_made_after_the_save_is_gone_and_its_handle_repeats(void **state) {
    Error err;
    Simulation *sim = game_simulation(*state);
    Render *render = sim->host->render;
    SimulationSnapshot snapshot = {0};
    Image first, second;
    Sprite sprite;
    Pixels pixels;
    assert_ok(simulation_save(sim, &snapshot, &err));
    assert_ok(render_canvas_create(render, 64, 64, &first, &err));
    assert_ok(
        render_read_canvas(render, sim->host->window, first, (Texels){0, 0, 1, 1}, &pixels, &err));
    free(pixels.rgba);
    size_t bytes = render_stats(render).texture_bytes;
    assert_ok(simulation_restore(sim, &snapshot, &err));
    assert_false(render_resolve(render, first, &sprite));
    assert_int_equal(render_stats(render).texture_bytes, bytes - (size_t)64 * 64 * 4);
    picture(sim); // The renderer makes a glyph page and a map patch of its own.
    assert_ok(render_canvas_create(render, 2, 2, &second, &err));
    assert_true(handle_equal(first.handle, second.handle));
    region_copy_free(&snapshot);
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(every_snapshot_draws_as_a_run_without_snapshots_did),
        TEST(a_canvas_made_after_the_save_is_gone_and_its_handle_repeats),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
