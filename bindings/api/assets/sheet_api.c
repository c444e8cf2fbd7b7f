// Sprite sheets in Lua, with their frames and animations.
#include "api/assets/asset_view.h"
#include "assets/sheet.h"

#include "api/attempt.h"
#include "core/nearest.h"

#include <string.h>

typedef enum { FRAMES, ANIMATIONS, SLICES } SheetList;

static uint32_t count_of(const Sheet *sheet, SheetList list) {
    return list == FRAMES       ? sheet->frame_count
           : list == ANIMATIONS ? sheet->animation_count
                                : sheet->slice_count;
}

static const char *name_of(const Sheet *sheet, SheetList list, uint32_t index) {
    return list == FRAMES       ? sheet->frames[index].name
           : list == ANIMATIONS ? sheet->animations[index].name
                                : sheet->slices[index].name;
}

static void get_count(lua_State *L, Handle handle, int which) {
    lua_pushinteger(L, count_of(asset_view_data(L, handle), (SheetList)which));
}

static void get_sheet_texture(lua_State *L, Handle handle, int which) {
    (void)which;
    const Sheet *sheet = asset_view_data(L, handle);
    view_push(L, &texture_type, sheet->frames[0].texture);
}

static const ApiField sheet_fields[] = {
    ASSET_FIELDS,
    {"texture", "ghost.Texture", get_sheet_texture, 0, NULL,
     "The image that its first frame lies in."},
    {"frame_count", "integer", get_count, FRAMES, NULL, "How many frames it has."},
    {"animation_count", "integer", get_count, ANIMATIONS, NULL, "How many animations it has."},
    {"slice_count", "integer", get_count, SLICES, NULL, "How many slices it has."},
    {0},
};

const ApiType sheet_type = ASSET_TYPE("ghost.Sheet", "Named frames and animations.", sheet_fields);

// The nearest whole microsecond, so that 0.1 reads as it was written and not as a float has it.
static void push_seconds(lua_State *L, float seconds) {
    lua_pushnumber(L, round(seconds * 1e6) / 1e6);
}

enum {
    NAME,
    TEXTURE,
    X,
    Y,
    WIDTH,
    HEIGHT,
    ORIGIN_X,
    ORIGIN_Y,
    DURATION,
    ROTATED,
    TRIMMED,
    STEPS,
    LOOP
};

static void get_frame(lua_State *L, Handle handle, int which) {
    const Frame *frame = asset_view_data(L, handle);
    switch (which) {
    case NAME: lua_pushstring(L, frame->name); break;
    case TEXTURE: view_push(L, &texture_type, frame->texture); break;
    case X: api_push_number(L, frame->region.x); break;
    case Y: api_push_number(L, frame->region.y); break;
    case WIDTH: api_push_number(L, frame->size.x); break;
    case HEIGHT: api_push_number(L, frame->size.y); break;
    case ORIGIN_X: api_push_number(L, frame->origin.x); break;
    case ORIGIN_Y: api_push_number(L, frame->origin.y); break;
    case DURATION: push_seconds(L, frame->duration); break;
    case ROTATED: lua_pushboolean(L, frame->rotated); break;
    default:
        lua_pushboolean(L, frame->trim.width < frame->size.x || frame->trim.height < frame->size.y);
    }
}

static const ApiField frame_fields[] = {
    {"name", "string", get_frame, NAME, NULL, "Its name in the sheet."},
    {"texture", "ghost.Texture", get_frame, TEXTURE, NULL, "The image that it lies in."},
    {"x", "number", get_frame, X, NULL, "Where it lies in the texture."},
    {"y", "number", get_frame, Y, NULL, "Where it lies in the texture."},
    {"width", "number", get_frame, WIDTH, NULL, "As it is drawn: before any trimming or turning."},
    {"height", "number", get_frame, HEIGHT, NULL,
     "As it is drawn: before any trimming or turning."},
    {"origin_x", "number", get_frame, ORIGIN_X, NULL, "From its left. 0 if the sheet gives none."},
    {"origin_y", "number", get_frame, ORIGIN_Y, NULL, "From its top. 0 if the sheet gives none."},
    {"duration", "number", get_frame, DURATION, NULL, "Seconds, unless an animation sets its own."},
    {"rotated", "boolean", get_frame, ROTATED, NULL,
     "Whether the packer turned it. It draws upright."},
    {"trimmed", "boolean", get_frame, TRIMMED, NULL, "Whether the packer cut off its empty edges."},
    {0},
};

const ApiType frame_type = ASSET_TYPE(
    "ghost.Frame", "One picture of a sheet. It can be drawn wherever a texture can.", frame_fields);

static void get_animation(lua_State *L, Handle handle, int which) {
    const Animation *animation = asset_view_data(L, handle);
    switch (which) {
    case NAME: lua_pushstring(L, animation->name); break;
    case DURATION: push_seconds(L, animation->duration); break;
    case STEPS: lua_pushinteger(L, animation->step_count); break;
    default: lua_pushboolean(L, animation->loop);
    }
}

static const ApiField animation_fields[] = {
    {"name", "string", get_animation, NAME, NULL, "Its name in the sheet."},
    {"duration", "number", get_animation, DURATION, NULL, "Seconds to play it once."},
    {"frame_count", "integer", get_animation, STEPS, NULL,
     "How many frames it shows when played once, those on a ping-pong's way back included."},
    {"loop", "boolean", get_animation, LOOP, NULL, "Whether it starts again when it ends."},
    {0},
};

const ApiType animation_type =
    ASSET_TYPE("ghost.Animation", "A timed run of a sheet's frames.", animation_fields);

static int l_sheet(lua_State *L) { return asset_view_load(L, &sheet_type, &sheet_kind, 0); }

static _Noreturn void fail_to_find(lua_State *L, Handle handle, SheetList list, const char *name) {
    static const char *const nouns[] = {"frame", "animation", "slice"};
    const Sheet *sheet = asset_view_data(L, handle);
    Nearest nearest = nearest_to(name);
    for (uint32_t i = 0; i < count_of(sheet, list); i++)
        nearest_offer(&nearest, name_of(sheet, list, i));
    api_fail_nearest(L, &nearest, "the sheet '%s' has no %s '%s'",
                     assets_name(api_sim(L)->assets, handle), nouns[list], name);
}

// The index that argument 2 gives as a place from 1.
static uint32_t check_place(lua_State *L, const Sheet *sheet, SheetList list) {
    if (lua_type(L, 2) != LUA_TNUMBER) api_bad_argument(L, 2, "a name or a place");
    return (uint32_t)api_integer(L, 2, 1, count_of(sheet, list)) - 1;
}

static int push_part(lua_State *L, SheetList list, const ApiType *type, const AssetKind *kind) {
    Handle handle = view_check(L, 1, &sheet_type), part;
    const Sheet *sheet = asset_view_data(L, handle);
    if (lua_type(L, 2) == LUA_TSTRING) {
        const char *name = api_name(L, 2);
        part = assets_part(api_sim(L)->assets, handle, kind, name);
        if (handle_is_none(part)) fail_to_find(L, handle, list, name);
    } else {
        part = (list == FRAMES ? sheet->frame_handles
                               : sheet->animation_handles)[check_place(L, sheet, list)];
    }
    view_push(L, type, part);
    return 1;
}

static int l_frame(lua_State *L) { return push_part(L, FRAMES, &frame_type, &frame_kind); }

static int l_animation(lua_State *L) {
    return push_part(L, ANIMATIONS, &animation_type, &animation_kind);
}

static int l_frame_at(lua_State *L) {
    const Animation *animation = asset_view_check(L, 1, &animation_type);
    view_push(L, &frame_type,
              animation->steps[animation_step_at(animation, api_number(L, 2))].frame);
    return 1;
}

static const SheetSlice *check_slice(lua_State *L) {
    Handle handle = view_check(L, 1, &sheet_type);
    const Sheet *sheet = asset_view_data(L, handle);
    if (lua_type(L, 2) != LUA_TSTRING) return &sheet->slices[check_place(L, sheet, SLICES)];
    const char *name = api_name(L, 2);
    const SheetSlice *slice = sheet_find_slice(sheet, name);
    if (slice) return slice;
    fail_to_find(L, handle, SLICES, name);
}

// The `number` of the frame that argument 3 gives, as itself or as its place from 1.
static uint32_t check_frame_number(lua_State *L, const Sheet *sheet) {
    if (lua_type(L, 3) == LUA_TNUMBER)
        return sheet->frames[api_integer(L, 3, 1, sheet->frame_count) - 1].number;
    return ((const Frame *)asset_view_check(L, 3, &frame_type))->number;
}

static const ApiOptions slice_table = {
    "ghost.Slice",
    "A named rectangle of an Aseprite file, in pixels.",
    (const ApiOption[]){
        {"name", "string", "Its name in the file."},
        {"x", "number", "From the left of the sprite."},
        {"y", "number", "From the top of the sprite."},
        {"width", "number", "Its width."},
        {"height", "number", "Its height."},
        {"pivot_x", "number", "From its own left. 0 if it has no pivot."},
        {"pivot_y", "number", "From its own top. 0 if it has no pivot."},
        {"center?", "number[]", "A nine-slice's middle, within it: x, y, width and height."},
        {0},
    },
};

static int l_slice(lua_State *L) {
    const SheetSlice *named = check_slice(L);
    const Sheet *sheet = asset_view_check(L, 1, &sheet_type);
    const SliceKey *key = lua_isnoneornil(L, 3)
                              ? &sheet->slice_keys[named->first_key]
                              : sheet_slice_at(sheet, named, check_frame_number(L, sheet));
    if (!key) {
        lua_pushnil(L);
        return 1;
    }
    SliceKey slice = *key;
    float values[] = {slice.bounds.x,      slice.bounds.y, slice.bounds.width,
                      slice.bounds.height, slice.pivot.x,  slice.pivot.y};
    float center[] = {slice.center.x, slice.center.y, slice.center.width, slice.center.height};
    lua_newtable(L);
    lua_pushstring(L, named->name);
    lua_setfield(L, -2, "name");
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        api_push_number(L, values[i]);
        lua_setfield(L, -2, slice_table.options[1 + i].name);
    }
    if (slice.center.width == 0) return 1;
    lua_newtable(L);
    for (int i = 0; i < 4; i++) {
        api_push_number(L, center[i]);
        lua_rawseti(L, -2, i + 1);
    }
    lua_setfield(L, -2, "center");
    return 1;
}

static int l_layer(lua_State *L) {
    Handle handle = view_check(L, 1, &sheet_type);
    const Sheet *sheet = asset_view_data(L, handle);
    const char *name = api_name(L, 2), *path = assets_name(api_sim(L)->assets, handle);
    const char *found = NULL;
    Nearest nearest = nearest_to(name);
    for (const char *const *layer = sheet->layers; layer && *layer; layer++) {
        const char *slash = strrchr(*layer, '/');
        if (strcmp(*layer, name) == 0 || (!found && slash && strcmp(slash + 1, name) == 0))
            found = *layer;
        nearest_offer(&nearest, *layer);
    }
    if (!found) api_fail_nearest(L, &nearest, "the sheet '%s' has no layer '%s'", path, name);
    API_ATTEMPT(L, assets_load, api_sim(L)->assets, &sheet_kind, path, sheet_layer_variant(found),
                &handle);
    view_push(L, &sheet_type, handle);
    return 1;
}

static const ApiFunction functions[] = {
    {"sheet", l_sheet, API_PREPARE, "name: string", "sheet: ghost.Sheet",
     "The sprite sheet with this bare name, or the path of an Aseprite file, a JSON file or the "
     "image beside one. Ghost's own JSON, Aseprite's and TexturePacker's are told apart by "
     "content."},
    {"layer", l_layer, API_PREPARE, "sheet: ghost.Sheet, name: string", "layer: ghost.Sheet",
     "A sheet of just one layer or group of an Aseprite file, even a hidden one. Its frames lie in "
     "its texture as they do in the whole sheet's. `\"group/name\"` picks among layers of one "
     "name."},
    {"frame", l_frame, API_READ, "sheet: ghost.Sheet, name: string|integer", "frame: ghost.Frame",
     "A frame by its name, or its index from 1. The handle follows that name when the sheet "
     "reloads."},
    {"animation", l_animation, API_READ, "sheet: ghost.Sheet, name: string|integer",
     "animation: ghost.Animation",
     "An animation or Aseprite tag by its name, or its index from 1."},
    {"frame_at", l_frame_at, API_READ, "animation: ghost.Animation, seconds: number",
     "frame: ghost.Frame",
     "The frame that shows this long after the start. One that does not loop stays at its last."},
    {"slice", l_slice, API_READ,
     "sheet: ghost.Sheet, name: string|integer, frame?: ghost.Frame|integer", "slice: ghost.Slice?",
     "A new table that describes a slice, by its name or its index from 1. With a frame, "
     "or a frame's index, it is the slice as it lies in that frame, or nil if the frame lacks it."},
    {0},
};

const ApiModule sheet_api = {
    .name = "assets",
    .functions = functions,
    .types = (const ApiType *const[]){&sheet_type, &frame_type, &animation_type, NULL},
    .options = (const ApiOptions *const[]){&slice_table, NULL},
};
