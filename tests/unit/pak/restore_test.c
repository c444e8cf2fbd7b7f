// Which paks are mounted is part of the simulation.
#include "support/unit.h"

#include "assets/assets.h"
#include "assets/texture.h"
#include "game/game.h"
#include "pak/writer.h"
#include "script/script.h"

static const char source[] = "local game = {}\n"
                             "function game.init() ghost.pak.mount('day.pak') end\n"
                             "function game.update()\n"
                             "  ghost.pak.unmount(ghost.pak.mounts()[2])\n"
                             "  ghost.pak.mount('night.pak')\n"
                             "end\n"
                             "return game\n";

// The pak holds "name.txt", and "sky.png" of the given width.
static void make_pak(const char *folder, const char *name, int width) {
    Error err;
    Texture sky;
    Buffer png = {0};
    PakFiles files = {0};
    assert_ok(texture_allocate(&sky, width, 1, &err) && texture_encode_png(&sky, &png, &err));
    assert_ok(pak_files_add_bytes(&files, "sky.png", buffer_bytes(&png), &err));
    assert_ok(pak_files_add_bytes(&files, "name.txt", text_bytes(name), &err));
    assert_ok(pak_write(&files, &(PakWriteDesc){0}, unit_path(folder, name), &err));
    pak_files_free(&files);
    buffer_free(&png);
    texture_free(&sky);
}

static void expect_pak(const Simulation *sim, const char *name, Handle sky, int width) {
    Error err;
    Buffer text = {0};
    assert_ok(paks_read(sim->host->paks, "name.txt", &text, &err));
    assert_string_equal(buffer_text(&text), name);
    buffer_free(&text);
    assert_int_equal(paks_mount_count(sim->host->paks), 2);
    assert_int_equal(assets_texture(sim->assets, sky)->width, width);
}

static void a_restore_brings_back_the_mounts_and_their_assets(void **state) {
    (void)state;
    Error err;
    const char *folder = unit_folder();
    unit_write(folder, "main.lua", source);
    make_pak(folder, "day.pak", 3);
    make_pak(folder, "night.pak", 5);
    Game *game = game_create(&(GameDesc){.path = folder,
                                         .save_dir = unit_folder(),
                                         .log_level = LOG_WARN,
                                         .headless = true,
                                         .hooks = &script_hooks},
                             &err);
    assert_ok(game);
    Simulation *sim = game_simulation(game);
    const Paks *paks = sim->host->paks;
    assert_true(simulation_start(sim, &(Origin){.headless = true}, NULL));
    Handle sky, day = paks_mount_at(paks, 1);
    assert_ok(assets_load(sim->assets, &texture_kind, "sky.png", 0, &sky, &err));
    SimulationSnapshot snapshot = {0};
    assert_ok(simulation_save(sim, &snapshot, &err));

    Handle earlier_night = {0};
    for (int round = 0; round < 2; round++) {
        assert_true(simulation_tick(sim, NULL));
        expect_pak(sim, "night.pak", sky, 5);
        Handle night = paks_mount_at(paks, 1);
        assert_false(paks_is_mounted(paks, day) || paks_is_mounted(paks, earlier_night));

        assert_ok(simulation_restore(sim, &snapshot, &err));
        expect_pak(sim, "day.pak", sky, 3);
        assert_true(paks_is_mounted(paks, day));
        assert_false(paks_is_mounted(paks, night));
        earlier_night = night;
    }
    region_copy_free(&snapshot);
    game_destroy(game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_restore_brings_back_the_mounts_and_their_assets),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
