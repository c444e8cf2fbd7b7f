#include "assets/stage.h"
#include "map/terrain.h"
#include "map/terrain_outline.h"
#include "physics/query.h"

#define TMX(body) "<map width='4' height='1' tilewidth='10' tileheight='10'>\n" body "</map>"
#define LAYER(name, attributes, data)                                                              \
    "<layer name='" name "' width='4' height='1'><data " attributes ">" data "</data></layer>"
#define CSV(name, data) LAYER(name, "encoding='csv'", data)
#define TMJ(layer)                                                                                 \
    "{\"width\":4,\"height\":1,\"tilewidth\":10,\"tileheight\":10,\n\"layers\":[" layer "]}"

static const TileCell *first_row(const Stage *stage, Handle map, size_t layer) {
    return grid_chunk(&assets_map(stage->assets, map)->layers[layer].grid, 0, 0)->cells;
}

#define assert_row(row, ...)                                                                       \
    assert_memory_equal(row, ((TileCell[]){__VA_ARGS__}), 4 * sizeof *(row))

static void every_encoding_gives_the_same_cells(void **state) {
    Stage *stage = *state;
    // clang-format off
    unit_write(stage->folder, "A.TMX",
               "\xEF\xBB\xBF" TMX(
                   CSV("csv", "\r\n1,\t0, \r\n2147483650,3\r\n")
                   LAYER("xml", "", "<tile gid='1'/><tile/><tile gid='2147483650'/><tile gid='3'/>")
                   LAYER("plain", "encoding='base64'", "\r\n  AQAAAAAAAAACAACAAwAAAA==\r\n")
                   LAYER("zlib", "encoding='base64' compression='zlib'", "eJxjZIAAJgaGBmYgDQACvACH")
                   LAYER("gzip", "encoding='base64' compression='gzip'", "H4sIAAAAAAACA2NkgAAmBoYGZiANAMXCpaMQAAAA")
                   LAYER("zstd", "encoding='base64' compression='zstd'", "KLUv/SAQgQAAAQAAAAAAAAACAACAAwAAAA==")));
    // clang-format on
    Handle map = stage_load(stage, &map_kind, "A.TMX");
    for (size_t layer = 0; layer < 6; layer++)
        assert_row(first_row(stage, map, layer), 1, 0, 2 | TILE_FLIP_X, 3);
}

static void broken_maps_are_refused_with_the_line_and_the_cause(void **state) {
    Stage *stage = *state;
    static const char *const cases[][2] = {
        {"[]", "bad.tmx:1: not a map"},
        {"<map width='4'/>", "'height' is missing"},
        {"<map width='99999' height='1' tilewidth='1' tileheight='1'/>", "limit of 16384"},
        {"<!DOCTYPE map [<!ENTITY a 'b'>]><map/>", "DOCTYPE"},
        {TMX(CSV("a", "1,2,3")), "bad.tmx:2: expected 4 tiles, but found 3"},
        {TMX(CSV("a", "1,2,x,4")), "'x' is not a tile"},
        {TMX(CSV("a", "1,2,3,2000000")), "limit of 1048576"},
        {TMX(LAYER("a", "encoding='base64'", "!")), "not valid base64"},
        {TMX(LAYER("a", "encoding='base64' compression='zlib'", "AAAA")), "damaged"},
        {TMX(LAYER("a", "encoding='base64' compression='lzma'", "AAAA")),
         "'lzma' is not supported"},
        {TMX("<layer width='16384' height='16384'><data encoding='csv'>1</data></layer>"),
         "more cells than the limit"},
        {TMX("<layer opacity='0,5'/>"), "'opacity' must be a number"},
        {TMX("<tileset source='gone.tsx'/>"), "gone.tsx"},
        {TMX("<tileset source='../up.tsx'/>"), "bad.tmx:2"},
        {TMX("<tileset source='bad.tmx'/>"), "not a tileset"},
        {TMX("<tileset tilewidth='1' tileheight='1'><image source='gone.png' width='1' "
             "height='1'/></tileset>"),
         "gone.png"},
        {TMX("<objectgroup><object template='bad.tmx'/></objectgroup>"), "not an object template"},
        {TMX("<objectgroup><object><polygon points='1 2'/></object></objectgroup>"), "x,y"},
        {TMJ("{\"type\":\"tilelayer\",\"width\":1,\"height\":1,\"data\":[-1]}"),
         "bad.tmx:2: tile -1"},
        {TMJ("{\"type\":\"tilelayr\"}"), "did you mean 'tilelayer'"},
        {"{\"jsonVersion\":\"1\",\"levels\":[]}", "levels"},
        {"{\"jsonVersion\":\"1\",\"levels\":[{\"externalRelPath\":\"gone.ldtkl\"}]}", "gone.ldtkl"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Error err;
        unit_write(stage->folder, "bad.tmx", cases[i][0]);
        assert_fails(assets_check_file(stage->assets, "bad.tmx", &err), cases[i][1]);
    }
}

static bool blocks(const Physics *physics, int column) {
    CastHit hit;
    float x = (float)column * 10 + 5;
    return physics_cast(physics, (Probe){{x, -5}}, (Vec2){x, 5}, QUERY_ALL, &hit);
}

static void a_reload_keeps_changed_tiles_and_rebuilds_collision_between_ticks(void **state) {
    Stage *stage = *state;
    Error err;
    unit_write(stage->folder, "a.tmx", TMX(CSV("ground", "1,1,1,0")));
    Handle map = stage_load(stage, &map_kind, "a.tmx"), body;
    Terrain *terrain = terrain_create(region_of(stage->assets), NULL);
    Physics *physics = physics_create(region_of(stage->assets), &err);
    MapBodyDesc desc = {map, .material = physics_default_material()};
    assert_ok(terrain_add_body(terrain, stage->assets, physics, &desc, &body, &err));
    assert_ok(terrain_set_tile(terrain, stage->assets, map, 0, 0, 0, 0, &err));
    assert_ok(terrain_set_tile(terrain, stage->assets, map, 0, 1, 0, 0, &err));
    terrain_update(terrain, stage->assets, physics);

    unit_write(stage->folder, "a.tmx", TMX(CSV("sky", "9,9,9,9") CSV("ground", "1,2,0,1")));
    assert_int_equal(stage_changed(stage, "a.tmx"), 1);
    assert_true(blocks(physics, 2) && !blocks(physics, 3));
    terrain_update(terrain, stage->assets, physics);
    assert_row(first_row(stage, map, 0), 9, 9, 9, 9);
    assert_row(first_row(stage, map, 1), 0, 2, 0, 1);
    for (int column = 0; column < 4; column++)
        assert_int_equal(blocks(physics, column), column % 2);

    stage_restart(stage);
    assert_row(first_row(stage, stage_load(stage, &map_kind, "a.tmx"), 1), 1, 2, 0, 1);
}

static void a_map_reloads_with_its_tileset(void **state) {
    Stage *stage = *state;
    stage_write_png(stage->folder, "a.png", 20, 10, 255);
    unit_write(stage->folder, "a.tmx", TMX("<tileset firstgid='1' source='a.tsx'/>"));
    unit_write(stage->folder, "a.tsx",
               "<tileset tilewidth='10' tileheight='10'><image source='a.png'/></tileset>");
    Handle map = stage_load(stage, &map_kind, "a.tmx");
    assert_int_equal(map_tile(assets_map(stage->assets, map), 2)->x, 10);
    unit_write(stage->folder, "a.tsx",
               "<tileset tilewidth='5' tileheight='10'><image source='a.png'/></tileset>");
    assert_int_equal(stage_changed(stage, "a.tsx"), 1);
    assert_int_equal(map_tile(assets_map(stage->assets, map), 2)->x, 5);
}

static bool print_chain(void *text, const Vec2 *points, size_t count, bool loop) {
    for (size_t i = 0; i < count; i++) buffer_printf(text, "%g,%g ", points[i].x, points[i].y);
    buffer_append_text(text, loop ? "loop;" : "open;");
    return true;
}

// Outlines two rectangles, of which the first is its own.
static void assert_outline(Rect first, Rect second, bool both_own, const char *expected) {
    Region *region = region_create(NULL);
    Outliner *outliner = region_alloc(region, 1, sizeof *outliner);
    Buffer text = {0};
    for (int i = 0; i < 2; i++) {
        Rect r = i ? second : first;
        float right = r.x + r.width, bottom = r.y + r.height;
        Vec2 corners[] = {{r.x, r.y}, {r.x, bottom}, {right, bottom}, {right, r.y}};
        outliner_add_polygon(outliner, corners, 4, i == 0 || both_own);
    }
    assert_true(outliner_trace(outliner, print_chain, &text));
    assert_string_equal(buffer_text(&text), expected);
    buffer_free(&text);
    region_destroy(region);
}

static void outlines_merge_along_edges_but_not_at_corners(void **state) {
    (void)state;
    Rect cell = {0, 0, 2, 2};
    assert_outline(cell, (Rect){2, 0, 2, 2}, true, "0,0 4,0 4,2 0,2 loop;");
    assert_outline(cell, (Rect){2, 1, 2, 1}, true, "0,0 2,0 2,1 4,1 4,2 0,2 loop;");
    assert_outline(cell, (Rect){2, 2, 2, 2}, true, "0,0 2,0 2,2 0,2 loop;2,2 4,2 4,4 2,4 loop;");
    assert_outline(cell, (Rect){2, 0, 2, 2}, false, "4,2 2,2 0,2 0,0 2,0 4,0 open;");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(every_encoding_gives_the_same_cells),
        STAGE_TEST(broken_maps_are_refused_with_the_line_and_the_cause),
        STAGE_TEST(a_reload_keeps_changed_tiles_and_rebuilds_collision_between_ticks),
        STAGE_TEST(a_map_reloads_with_its_tileset),
        cmocka_unit_test(outlines_merge_along_edges_but_not_at_corners),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
