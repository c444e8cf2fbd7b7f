// Textures in Lua: loaded, made, read and written.
#include "api/assets/asset_view.h"
#include "assets/texture.h"
#include "vm/reclaim.h"

#include <string.h>

enum { WIDTH, HEIGHT };

static void get_size(lua_State *L, Handle handle, int which) {
    const Texture *texture = asset_view_data(L, handle);
    lua_pushinteger(L, which == WIDTH ? texture->width : texture->height);
}

static const ApiField texture_fields[] = {
    ASSET_FIELDS,
    {"width", "integer", get_size, WIDTH, NULL, "In pixels."},
    {"height", "integer", get_size, HEIGHT, NULL, "In pixels."},
    {0},
};

const ApiType texture_type = ASSET_TYPE(
    "ghost.Texture", "An image, from a file or made by the game.", texture_fields, ASSET_RECLAIMED);

static int l_texture(lua_State *L) { return asset_view_load(L, &texture_type, &texture_kind, 0); }

static const ApiOptions texture_options = {
    "ghost.TextureOptions",
    "What `ghost.assets.new_texture` makes.",
    (const ApiOption[]){
        {"width", "integer", "In pixels."},
        {"height", "integer", "In pixels."},
        {"pixels?", "string",
         "Red, green, blue and alpha bytes for each pixel, top row first. Without it the texture "
         "is transparent."},
        {0},
    },
};

static void check_pixel_count(lua_State *L, size_t size, const Texture *texture) {
    if (size != texture_bytes(texture))
        api_fail(L, "%d x %d pixels take %zu bytes, four each; got %zu", texture->width,
                 texture->height, texture_bytes(texture), size);
}

static int l_new_texture(lua_State *L) {
    api_expect(L, 1, LUA_TTABLE);
    Options options = options_open(L, 1, &texture_options);
    Texture from = {.width = (int)option_integer(options, "width", 1, TEXTURE_MAX_SIDE, 0),
                    .height = (int)option_integer(options, "height", 1, TEXTURE_MAX_SIDE, 0)};
    if (option_push(options, "pixels")) {
        if (lua_type(L, -1) != LUA_TSTRING) option_bad(options, "pixels", "a string of bytes");
        size_t size;
        from.pixels = (uint8_t *)lua_tolstring(L, -1, &size);
        check_pixel_count(L, size, &from);
    }
    Handle handle;
    Error err;
    while (!assets_make_texture(api_sim(L)->assets, &from, &handle, &err))
        reclaim_or_raise(L, &err);
    return reclaim_return(L, &texture_type, handle);
}

static size_t offset_of(const Texture *texture, lua_Integer x, lua_Integer y) {
    return (size_t)(y * texture->width + x) * 4;
}

// Each byte over 255, as a division takes longer than the rest of a read.
#define LEVEL(n) ((n) / 255.0)
#define LEVELS_4(n) LEVEL(n), LEVEL((n) + 1), LEVEL((n) + 2), LEVEL((n) + 3)
#define LEVELS_16(n) LEVELS_4(n), LEVELS_4((n) + 4), LEVELS_4((n) + 8), LEVELS_4((n) + 12)
#define LEVELS_64(n) LEVELS_16(n), LEVELS_16((n) + 16), LEVELS_16((n) + 32), LEVELS_16((n) + 48)
static const double levels[] = {LEVELS_64(0), LEVELS_64(64), LEVELS_64(128), LEVELS_64(192)};

static int l_pixel(lua_State *L) {
    const Texture *texture = asset_view_check(L, 1, &texture_type);
    lua_Integer x = api_integer(L, 2, 0, texture->width - 1);
    lua_Integer y = api_integer(L, 3, 0, texture->height - 1);
    const uint8_t *pixel = texture->pixels + offset_of(texture, x, y);
    for (int i = 0; i < 4; i++) lua_pushnumber(L, levels[pixel[i]]);
    return 4;
}

static int l_pixels(lua_State *L) {
    const Texture *texture = asset_view_check(L, 1, &texture_type);
    lua_pushlstring(L, (const char *)texture->pixels, texture_bytes(texture));
    return 1;
}

// Copies `patch` into the texture, where it fits.
static inline __attribute__((always_inline)) void
write_patch(lua_State *L, Handle handle, lua_Integer x, lua_Integer y, const Texture *patch) {
    Assets *assets = api_sim(L)->assets;
    Texture *texture = assets_edit(assets, handle, &texture_kind);
    if (!texture) api_fail(L, "not enough memory");
    for (int row = 0; row < patch->height; row++)
        memcpy(texture->pixels + offset_of(texture, x, y + row),
               patch->pixels + offset_of(patch, 0, row), (size_t)patch->width * 4);
    assets_touch(assets, handle);
}

static uint8_t channel_of(double value) { return (uint8_t)(CLAMP(value, 0, 1) * 255 + 0.5); }

static int l_set_pixel(lua_State *L) {
    Handle handle = view_check(L, 1, &texture_type);
    const Texture *texture = asset_view_data(L, handle);
    lua_Integer x = api_integer(L, 2, 0, texture->width - 1);
    lua_Integer y = api_integer(L, 3, 0, texture->height - 1);
    uint8_t pixel[4];
    for (int i = 0; i < 4; i++) {
        double value = i < 3 ? api_number(L, 4 + i) : api_number_or(L, 4 + i, 1);
        pixel[i] = channel_of(value);
    }
    write_patch(L, handle, x, y, &(Texture){1, 1, pixel});
    return 0;
}

static int l_set_pixels(lua_State *L) {
    Handle handle = view_check(L, 1, &texture_type);
    const Texture *texture = asset_view_data(L, handle);
    Bytes bytes = api_bytes(L, 2);
    int x = api_int_or(L, 3, 0, texture->width - 1, 0);
    int y = api_int_or(L, 4, 0, texture->height - 1, 0);
    Texture patch = {.width = api_int_or(L, 5, 1, texture->width - x, texture->width - x),
                     .height = api_int_or(L, 6, 1, texture->height - y, texture->height - y),
                     .pixels = (uint8_t *)bytes.data};
    check_pixel_count(L, bytes.size, &patch);
    write_patch(L, handle, x, y, &patch);
    return 0;
}

static int l_colors(lua_State *L) {
    const Texture *texture = asset_view_check(L, 1, &texture_type);
    api_open_list(L, 2);
    for (size_t i = 0, count = texture_bytes(texture); i < count; i++) {
        lua_pushnumber(L, levels[texture->pixels[i]]);
        lua_rawseti(L, 2, (lua_Integer)i + 1);
    }
    return api_end_list(L, 2, (lua_Integer)texture_bytes(texture));
}

static int l_set_colors(lua_State *L) {
    Handle handle = view_check(L, 1, &texture_type);
    Texture patch = *(const Texture *)asset_view_data(L, handle);
    api_expect(L, 2, LUA_TTABLE);
    size_t count = texture_bytes(&patch);
    if (lua_rawlen(L, 2) != count)
        api_fail(L, "%d x %d pixels take %zu numbers, four each; got %zu", patch.width,
                 patch.height, count, (size_t)lua_rawlen(L, 2));
    patch.pixels = api_scratch(L, count, 1);
    for (size_t i = 0; i < count; i++)
        patch.pixels[i] = channel_of(api_item_float(L, 2, "colors", i + 1));
    write_patch(L, handle, 0, 0, &patch);
    return 0;
}

static const ApiFunction functions[] = {
    {"texture", l_texture, API_PREPARE, "name: string", "texture: ghost.Texture",
     "The texture with this path or bare name, loaded on first use. Of a GIF, WebP or Aseprite "
     "animation it is the first frame."},
    {"new_texture", l_new_texture, API_PREPARE, "options: ghost.TextureOptions",
     "texture: ghost.Texture",
     "Makes a texture from pixels. It is freed when nothing refers to it."},
    {"pixel", l_pixel, API_READ, "texture: ghost.Texture, x: integer, y: integer",
     "r: number, g: number, b: number, a: number",
     "The colour of one pixel. Columns and rows count from 0."},
    {"colors", l_colors, API_READ, "texture: ghost.Texture, list?: number[]",
     "colors: number[], count: integer",
     "Red, green, blue and alpha from 0 to 1 for each pixel, top row first, in one flat list. With "
     "`list`, refills that."},
    {"set_colors", l_set_colors, API_CHANGE, "texture: ghost.Texture, colors: number[]", NULL,
     "Sets every pixel from such a list."},
    {"pixels", l_pixels, API_READ, "texture: ghost.Texture", "pixels: string",
     "Red, green, blue and alpha bytes for each pixel, top row first."},
    {"set_pixel", l_set_pixel, API_CHANGE,
     "texture: ghost.Texture, x: integer, y: integer, r: number, g: number, b: number, a?: number",
     NULL, "Changes one pixel. A texture from a file keeps the change until it is reloaded."},
    {"set_pixels", l_set_pixels, API_CHANGE,
     "texture: ghost.Texture, pixels: string, x?: integer, y?: integer, width?: integer, "
     "height?: integer",
     NULL,
     "Replaces a rectangle, by default the whole texture, with bytes laid out as "
     "`ghost.assets.pixels` gives them."},
    {0},
};

const ApiModule texture_api = {
    .name = "assets",
    .functions = functions,
    .types = (const ApiType *const[]){&texture_type, NULL},
    .options = (const ApiOptions *const[]){&texture_options, NULL},
};
