#include "assets/stage.h"
#include "map/map.h"

typedef struct {
    double layers[LAYER_IMAGE + 1], objects, template_objects;
    double cells, id_sum, flipped;
    double pieces, piece_id_sum, flipped_pieces;
} Totals;

static void add_chunk(Totals *totals, const Map *map, const TileChunk *chunk, bool count_cells) {
    for (int i = 0; count_cells && i < CHUNK_CELLS; i++) {
        totals->cells += (chunk->cells[i] & TILE_ID_MASK) != 0;
        totals->id_sum += chunk->cells[i] & TILE_ID_MASK;
        totals->flipped += chunk->cells[i] >= TILE_TURN_120;
    }
    for (const TilePiece *piece = chunk->pieces; piece; piece = piece->next) {
        uint32_t id = piece->tile & TILE_ID_MASK;
        totals->pieces++;
        totals->piece_id_sum += id - map_tile(map, id)->set->first_id;
        totals->flipped_pieces += piece->tile >= TILE_TURN_120;
    }
}

static void add_map(Totals *totals, const Map *map, MapLayerKind counted) {
    for (const MapLayer *layer = map->layers; layer < map->layers + map->layer_count; layer++) {
        totals->layers[layer->kind]++;
        totals->objects += (double)layer->object_count;
        for (size_t i = 0; i < layer->object_count; i++)
            totals->template_objects += layer->objects[i].from_template;
        CellRange span = layer->grid.span;
        for (int i = 0; i < (span.right - span.left) * (span.bottom - span.top); i++)
            if (layer->grid.chunks[i])
                add_chunk(totals, map, layer->grid.chunks[i], layer->kind == counted);
    }
}

// A group's layers stand together, so each is counted at its first.
static int count_groups(const Map *map) {
    int count = 0;
    for (size_t i = 0; i < map->layer_count; i++)
        for (const MapLayer *group = map->layers[i].group; group; group = group->group) {
            const MapLayer *earlier = i ? map->layers[i - 1].group : NULL;
            while (earlier && earlier != group) earlier = earlier->group;
            count += !earlier;
        }
    return count;
}

static void expect(const Corpus *corpus, const char *column, double actual) {
    if (actual != corpus_number(corpus, column))
        fail_msg("%s: %s is %g, not %s", corpus_text(corpus, "file"), column, actual,
                 corpus_text(corpus, column));
}

static void expect_tiles(const Corpus *corpus, const Map *map) {
    int tilesets = 0, animated = 0;
    const Tileset *latest = NULL;
    for (const MapTile *tile = map->tiles; tile < map->tiles + map->tile_count; tile++) {
        tilesets += tile->set && tile->set != latest;
        animated += tile->details && tile->details->frame_count;
        if (tile->set) latest = tile->set;
    }
    expect(corpus, "animated_tiles", animated);
    // A template may bring a tileset that the map does not list.
    if (corpus_number(corpus, "template_objects") == 0) expect(corpus, "tilesets", tilesets);
    assert_true(tilesets >= corpus_number(corpus, "tilesets"));
}

static void tiled_maps_give_their_expected_values(void **state) {
    (void)state;
    Corpus corpus = corpus_open("tiled");
    Stage stage = stage_open(corpus.folder);
    while (corpus_next(&corpus)) {
        const Map *map =
            assets_map(stage.assets, stage_load(&stage, &map_kind, corpus_text(&corpus, "file")));
        Totals totals = {0};
        add_map(&totals, map, LAYER_TILES);
        assert_string_equal(map_orientation_names[map->orientation],
                            corpus_text(&corpus, "orientation"));
        expect(&corpus, "infinite", map->infinite);
        expect(&corpus, "width", map->width);
        expect(&corpus, "height", map->height);
        expect(&corpus, "tilewidth", map->tile_width);
        expect(&corpus, "tileheight", map->tile_height);
        expect(&corpus, "tile_layers", totals.layers[LAYER_TILES]);
        expect(&corpus, "object_layers", totals.layers[LAYER_OBJECTS]);
        expect(&corpus, "image_layers", totals.layers[LAYER_IMAGE]);
        expect(&corpus, "groups", count_groups(map));
        expect(&corpus, "objects", totals.objects);
        expect(&corpus, "template_objects", totals.template_objects);
        expect(&corpus, "nonzero_gids", totals.cells);
        expect(&corpus, "gid_sum", totals.id_sum);
        expect(&corpus, "flipped", totals.flipped);
        expect_tiles(&corpus, map);
    }
    stage_close(&stage);
}

static void ldtk_projects_give_their_expected_values(void **state) {
    (void)state;
    Corpus corpus = corpus_open("ldtk");
    Stage stage = stage_open(corpus.folder);
    while (corpus_next(&corpus)) {
        const Map *first =
            assets_map(stage.assets, stage_load(&stage, &map_kind, corpus_text(&corpus, "file")));
        Totals totals = {0};
        for (size_t i = 0; i < first->level_count; i++)
            add_map(&totals, i ? assets_map(stage.assets, first->levels[i].handle) : first,
                    LAYER_VALUES);
        const double *layers = totals.layers;
        expect(&corpus, "levels", (double)first->level_count);
        expect(&corpus, "level0_px_w", first->width * first->tile_width);
        expect(&corpus, "level0_px_h", first->height * first->tile_height);
        expect(&corpus, "layer_instances",
               layers[LAYER_TILES] + layers[LAYER_VALUES] + layers[LAYER_OBJECTS]);
        expect(&corpus, "entities", totals.objects);
        expect(&corpus, "tiles", totals.pieces);
        expect(&corpus, "tile_id_sum", totals.piece_id_sum);
        expect(&corpus, "flipped", totals.flipped_pieces);
        expect(&corpus, "intgrid_nonzero", totals.cells);
        expect(&corpus, "intgrid_sum", totals.id_sum);
    }
    stage_close(&stage);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tiled_maps_give_their_expected_values),
        cmocka_unit_test(ldtk_projects_give_their_expected_values),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
