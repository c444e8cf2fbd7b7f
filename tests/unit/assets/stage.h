// A game folder with its paks and an asset manager, for the tests of assets.
#pragma once

#include "assets/loading.h"
#include "assets/texture.h"
#include "pak/pak.h"
#include "support/unit.h"

typedef struct {
    const char *folder;
    Paks *paks;
    Workers *workers;
    Assets *assets;
    EventQueue *events;
} Stage;

Stage stage_open(const char *folder);
void stage_close(Stage *stage);
// As cmocka's setup and teardown, with an empty folder.
int stage_setup(void **state);
int stage_teardown(void **state);

#define STAGE_TEST(name) cmocka_unit_test_setup_teardown(name, stage_setup, stage_teardown)

// Writes an opaque PNG whose pixels all have this much red.
void stage_write_png(const char *folder, const char *name, int width, int height, uint8_t red);
Handle stage_mount(Stage *stage, const char *folder, const char *scope);
void stage_unmount(Stage *stage, Handle mount);
Handle stage_load(Stage *stage, const AssetKind *kind, const char *name);
// Reports the change, which must reload well, and returns how many assets it did.
int stage_changed(Stage *stage, const char *name);
// Of the loaded assets in a scope, or in all if that is NULL.
size_t stage_bytes(const Stage *stage, const char *scope);
// Empties the manager, as for a new simulation.
void stage_restart(Stage *stage);
