#include "assets/stage.h"

Stage stage_open(const char *folder) {
    Error err;
    Stage stage = {.folder = folder, .events = events_create(NULL)};
    assert_ok(stage.paks = paks_create(&(PaksDesc){0}, &err));
    assert_ok(paks_mount_game(stage.paks, folder, NULL, &err));
    assert_ok(stage.workers = workers_create(2, &err));
    assert_ok(stage.assets = assets_create(stage.paks, stage.workers, NULL, &err));
    return stage;
}

void stage_close(Stage *stage) {
    assets_destroy(stage->assets);
    workers_destroy(stage->workers);
    paks_destroy(stage->paks);
    events_destroy(stage->events);
}

int stage_setup(void **state) {
    Stage *stage = malloc(sizeof *stage);
    assert_non_null(stage);
    *stage = stage_open(unit_folder());
    *state = stage;
    return 0;
}

int stage_teardown(void **state) {
    stage_close(*state);
    free(*state);
    return 0;
}

void stage_write_png(const char *folder, const char *name, int width, int height, uint8_t red) {
    Error err;
    Texture texture;
    Buffer file = {0};
    assert_ok(texture_allocate(&texture, width, height, &err));
    for (size_t i = 0; i < texture_bytes(&texture); i += 4)
        memcpy(texture.pixels + i, (uint8_t[]){red, 0, 0, 255}, 4);
    assert_ok(texture_encode_png(&texture, &file, &err));
    unit_write_bytes(folder, name, buffer_bytes(&file));
    buffer_free(&file);
    texture_free(&texture);
}

Handle stage_mount(Stage *stage, const char *folder, const char *scope) {
    Error err;
    Handle mount;
    assert_ok(paks_mount(stage->paks, folder, &(MountDesc){.scope = scope}, &mount, &err));
    assets_mounts_changed(stage->assets);
    return mount;
}

void stage_unmount(Stage *stage, Handle mount) {
    paks_unmount(stage->paks, mount);
    assets_mounts_changed(stage->assets);
}

Handle stage_load(Stage *stage, const AssetKind *kind, const char *name) {
    Error err;
    Handle handle;
    assert_ok(assets_load(stage->assets, kind, name, 0, &handle, &err));
    return handle;
}

int stage_changed(Stage *stage, const char *name) {
    Error err;
    int reloaded = 0;
    assert_ok(assets_file_changed(stage->assets, name, &reloaded, &err));
    return reloaded;
}

size_t stage_bytes(const Stage *stage, const char *scope) {
    size_t bytes = 0;
    AssetInfo info;
    for (uint32_t cursor = 0; assets_next(stage->assets, &cursor, &info);)
        if (!scope || strcmp(info.scope, scope) == 0) bytes += info.bytes;
    return bytes;
}

void stage_restart(Stage *stage) {
    AssetStore *store = assets_end(stage->assets);
    region_clear(region_of(stage->assets));
    assets_begin(stage->assets, store);
}
