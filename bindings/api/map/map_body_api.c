#include "api/map/map_view.h"

#include "api/attempt.h"
#include "api/physics/body_options.h"
#include "map/terrain.h"

static const ApiOptions map_body_options = {
    "ghost.MapBodyOptions",
    "Which parts of a layer are solid, and what they are made of.",
    (const ApiOption[]){
        {"x?", "number", "Where the map's top left is."},
        {"y?", "number", "Where the map's top left is."},
        {"tiles?", "integer[]", "Only tiles of these ids, or IntGrid cells of these values."},
        {"property?", "string", "Only tiles or objects that have this property, and not as false."},
        {"shapes?", "boolean", "False fills the cell of a tile that has collision shapes."},
        {"friction?", "number", "As for `body`."},
        {"bounce?", "number", "As for `body`."},
        {"one_way?", "boolean", "Blocks only what comes from above."},
        {"layer?", "string", "Its collision layer, as for `body`."},
        {"collides_with?", "string|string[]", "As for `body`."},
        {"ignores?", "string|string[]", "As for `body`."},
        OWNER_OPTION,
        {0},
    },
};

// Leaves the ids on the stack.
static void read_ids(lua_State *L, Options options, MapBodyDesc *desc) {
    if (!option_table(options, "tiles", "a list of tile ids")) return;
    desc->id_count = lua_rawlen(L, -1);
    uint32_t *ids = api_scratch(L, desc->id_count, sizeof *ids);
    for (size_t i = 0; i < desc->id_count; i++) {
        lua_Integer id;
        lua_rawgeti(L, -2, (lua_Integer)i + 1);
        if (!api_to_integer(L, -1, 1, MAP_MAX_TILE_ID, &id))
            option_bad(options, "tiles", "a list of tile ids");
        ids[i] = (uint32_t)id;
        lua_pop(L, 1);
    }
    desc->ids = ids;
}

static int l_map_body(lua_State *L) {
    const Simulation *sim = api_sim(L);
    MapBodyDesc desc = {view_check(L, 1, &map_type), .material = physics_default_material()};
    desc.layer = map_layer_check(L, 2, asset_view_data(L, desc.map));
    Options options = options_open(L, 3, &map_body_options);
    desc.position = (Vec2){option_float(options, "x", 0), option_float(options, "y", 0)};
    desc.property = option_name(options, "property", NULL);
    desc.whole_cells = !option_flag(options, "shapes", true);
    body_options_material(options, &desc.material);
    owner_check(options);
    read_ids(L, options, &desc);
    Handle body;
    API_ATTEMPT(L, terrain_add_body, sim->terrain, sim->assets, sim->physics, &desc, &body);
    view_push(L, &body_type, body);
    owner_adopt(options, &ownable_body, body);
    return 1;
}

const ApiModule map_body_api = {
    .name = "physics",
    .functions =
        (const ApiFunction[]){
            {"map_body", l_map_body, API_CHANGE,
             "map: ghost.Map, layer: " LAYER_TYPES ", options?: ghost.MapBodyOptions",
             "body: ghost.Body",
             "Makes one static body from a layer's tiles or objects, merged into chains with no "
             "seams to catch on. It follows changed tiles, and the map's file."},
            {0},
        },
    .options = (const ApiOptions *const[]){&map_body_options, NULL},
};
