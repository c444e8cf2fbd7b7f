// ghost.noise: smooth random values.
#include "kit/noise.h"
#include "vm/api.h"

enum { MOST_CELLS = 2048 * 2048, ROW_PART = 120 };

// clang-format off
#define LAYER_OPTIONS \
    {"seed?", "integer", "Picks the pattern. Default 0."}, \
    {"scale?", "number", "About how wide the largest features are. Default 1."}, \
    {"octaves?", "integer", "Layers, each finer and fainter than the last: 1 to 16. Default 4."}, \
    {"gain?", "number", "Each layer's amplitude relative to the last: 0 to 1. Default 0.5."}, \
    {"lacunarity?", "number", "Each layer's frequency relative to the last. Default 2."}, \
    {"z?", "number", "A third coordinate, such as time. Default 0."}
// clang-format on

static const ApiOptions fractal_options = {"ghost.NoiseOptions", "Layers of noise.",
                                           (const ApiOption[]){LAYER_OPTIONS, {0}}};

static const ApiOptions grid_options = {
    "ghost.NoiseGridOptions", "A rectangle of layered noise, one unit a cell.",
    (const ApiOption[]){{"width", "integer", "Columns."},
                        {"height", "integer", "Rows."},
                        {"x?", "number", "Where the first column is. Default 0."},
                        {"y?", "number", "Where the first row is. Default 0."},
                        LAYER_OPTIONS,
                        {0}}};

typedef struct {
    NoiseDesc desc;
    double scale, z;
} NoiseLayers;

static NoiseLayers read_layers(Options options) {
    NoiseLayers layers;
    NoiseDesc *desc = &layers.desc;
    desc->seed = (uint64_t)option_integer(options, "seed", LUA_MININTEGER, LUA_MAXINTEGER, 0);
    desc->octaves = (int)option_integer(options, "octaves", 1, NOISE_MAX_OCTAVES, 4);
    desc->lacunarity = option_number(options, "lacunarity", 2);
    desc->gain = option_number(options, "gain", 0.5);
    if ((desc->gain < 0 || desc->gain > 1) && option_push(options, "gain"))
        option_bad(options, "gain", "from 0 to 1");
    layers.scale = option_number(options, "scale", 1);
    if (layers.scale <= 0 && option_push(options, "scale"))
        option_bad(options, "scale", "more than 0");
    layers.z = option_number(options, "z", 0);
    return layers;
}

// `count` is at most ROW_PART.
static void sample_row(const NoiseLayers *layers, double left, int first, int count, double y,
                       double *out) {
    double scale = layers->scale, xs[ROW_PART];
    for (int i = 0; i < count; i++) xs[i] = (left + (first + i)) / scale;
    noise_layered(&layers->desc, xs, count, y / scale, layers->z / scale, out);
}

static int l_at(lua_State *L) {
    double x = api_number(L, 1), y = api_number_or(L, 2, 0), z = api_number_or(L, 3, 0);
    lua_Integer seed =
        lua_isnoneornil(L, 4) ? 0 : api_integer(L, 4, LUA_MININTEGER, LUA_MAXINTEGER);
    lua_pushnumber(L, noise_at((uint64_t)seed, x, y, z));
    return 1;
}

static int l_fractal(lua_State *L) {
    double x = api_number(L, 1), y = api_number(L, 2);
    NoiseLayers layers = read_layers(options_open(L, 3, &fractal_options));
    double value;
    sample_row(&layers, x, 0, 1, y, &value);
    lua_pushnumber(L, value);
    return 1;
}

static int l_grid(lua_State *L) {
    api_expect(L, 1, LUA_TTABLE);
    Options options = options_open(L, 1, &grid_options);
    int width = (int)option_integer(options, "width", 1, MOST_CELLS, 0);
    int height = (int)option_integer(options, "height", 1, MOST_CELLS, 0);
    if ((int64_t)width * height > MOST_CELLS)
        api_fail(L, "%d by %d is over the limit of %d cells", width, height, MOST_CELLS);
    double left = option_number(options, "x", 0), top = option_number(options, "y", 0);
    NoiseLayers layers = read_layers(options);
    lua_createtable(L, width * height, 0);
    for (int y = 0, place = 1; y < height; y++)
        for (int x = 0; x < width; x += ROW_PART) {
            double values[ROW_PART];
            int count = MIN(ROW_PART, width - x);
            sample_row(&layers, left, x, count, top + y, values);
            for (int i = 0; i < count; i++) {
                lua_pushnumber(L, values[i]);
                lua_rawseti(L, -2, place++);
            }
        }
    return 1;
}

const ApiModule noise_api = {
    .name = "noise",
    .summary = "Smooth random values from 0 to 1 (simplex noise), for terrain, wind and flicker. A "
               "value depends only on the arguments.",
    .options = (const ApiOptions *const[]){&fractal_options, &grid_options, NULL},
    .functions =
        (const ApiFunction[]){
            {"at", l_at, API_READ, "x: number, y?: number, z?: number, seed?: integer",
             "value: number", "One layer of noise, whose features are about one unit across."},
            {"fractal", l_fractal, API_READ, "x: number, y: number, options?: ghost.NoiseOptions",
             "value: number", "Several octaves summed. Values cluster around 0.5."},
            {"grid", l_grid, API_READ, "options: ghost.NoiseGridOptions", "values: number[]",
             "What `fractal` gives for each cell of a rectangle. Cell x, y is at "
             "`y * width + x + 1`."},
            {0}},
};
