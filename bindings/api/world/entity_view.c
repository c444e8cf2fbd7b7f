#include "api/world/entity_view.h"

#include "api/assets/asset_view.h"
#include "api/attempt.h"
#include "api/physics/body_options.h"
#include "api/render/arguments.h"
#include "api/render/image_arg.h"
#include "api/render/shader_view.h"
#include "api/text/text_views.h"
#include "assets/sheet.h"

void tag_define(lua_State *L, int index, Tag *tags, int count) {
    API_ATTEMPT(L, world_define_tag, api_world(L), api_name(L, index), tags, count);
}

void hit_box_check(lua_State *L, const char *name, const Look *look, Handle above) {
    const Assets *assets = api_sim(L)->assets;
    for (; look->kind == LOOK_NONE && !handle_is_none(above);
         above = world_info(api_world(L), above).parent)
        look = world_look(api_world(L), above);
    if (!name || look->kind == LOOK_NONE) return;
    const Animation *animation = assets_animation(assets, look->handle);
    const Frame *frame =
        look->kind == LOOK_ANIMATION && animation ? assets_frame(assets, animation->steps[0].frame)
        : look->image.kind == IMAGE_FRAME         ? assets_frame(assets, look->image.handle)
                                                  : NULL;
    if (!frame) api_fail(L, "the hit box '%s' needs a frame or an animation of a sheet", name);
    if (sheet_find_slice(frame->sheet, name)) return;
    Nearest nearest = nearest_to(name);
    for (uint32_t i = 0; i < frame->sheet->slice_count; i++)
        nearest_offer(&nearest, frame->sheet->slices[i].name);
    api_fail_nearest(L, &nearest, "the sheet has no slice '%s'", name);
}

bool look_read(lua_State *L, int index, Look *look) {
    static const struct {
        const ApiType *type;
        LookKind kind;
    } kinds[] = {{&texture_type, LOOK_IMAGE}, {&frame_type, LOOK_IMAGE},
                 {&canvas_type, LOOK_IMAGE},  {&animation_type, LOOK_ANIMATION},
                 {&mesh_type, LOOK_MESH},     {&label_type, LOOK_LABEL}};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        if (!view_test(L, index, kinds[i].type)) continue;
        bool image = kinds[i].kind == LOOK_IMAGE;
        look->kind = kinds[i].kind;
        look->image = image ? image_check(L, index, NULL) : (Image){0};
        look->handle = image ? (Handle){0} : view_check(L, index, kinds[i].type);
        return true;
    }
    return false;
}

enum { X = ENTITY_X, Y = ENTITY_Y, ANGLE = ENTITY_ANGLE, SCALE_X, SCALE_Y };

static void push_part(lua_State *L, EntityPose pose, Vec2 remainder, int which) {
    const double parts[] = {(double)pose.position.x + remainder.x,
                            (double)pose.position.y + remainder.y, pose.angle, pose.scale.x,
                            pose.scale.y};
    lua_pushnumber(L, parts[which]);
}

static void get_local(lua_State *L, Handle entity, int which) {
    const World *world = api_world(L);
    push_part(L, world_local_pose(world, entity, api_sim(L)->alpha), world_remainder(world, entity),
              which);
}

static void get_global(lua_State *L, Handle entity, int which) {
    const World *world = api_world(L);
    push_part(L, world_pose(world, entity, api_sim(L)->alpha), world_remainder(world, entity),
              which);
}

enum { BOX_WIDTH, BOX_HEIGHT, BOX_X, BOX_Y, HIT_BOX, WALLS };

static void get_collider(lua_State *L, Handle entity, int which) {
    Collider collider = world_collider(api_world(L), entity);
    const float parts[] = {collider.box.x, collider.box.y, collider.box_offset.x,
                           collider.box_offset.y};
    if (which < HIT_BOX) {
        lua_pushnumber(L, parts[which]);
    } else {
        lua_pushstring(L, which == WALLS ? world_walls_names[collider.walls] : collider.hit_box);
    }
}

static void get_velocity(lua_State *L, Handle entity, int which) {
    Vec2 velocity = world_velocity(api_world(L), entity);
    lua_pushnumber(L, which == X ? velocity.x : velocity.y);
}

static int read_pose(lua_State *L, const void *view, const void *self, lua_Number *out) {
    const Simulation *sim = api_sim(L);
    EntityNumber which = (EntityNumber)view_reader_field(self)->which;
    return world_read(sim->world, ((const View *)view)->handle, which, sim->alpha, out)
               ? LUA_READNUMBER
               : 0;
}

static int read_velocity(lua_State *L, const void *view, const void *self, lua_Number *out) {
    EntityNumber which = view_reader_field(self)->which == X ? ENTITY_VX : ENTITY_VY;
    return world_read(api_world(L), ((const View *)view)->handle, which, 1, out) ? LUA_READNUMBER
                                                                                 : 0;
}

// NOLINTNEXTLINE(readability-non-const-parameter): it is a lua_FieldReader.
static int read_data(lua_State *L, const void *view, const void *self, lua_Number *out) {
    (void)self, (void)out;
    return world_alive(api_world(L), ((const View *)view)->handle) ? ENTITY_DATA : 0;
}

enum { PARENT, BODY, TARGET, EDGE, SPIN, RADIUS, LIFETIME, KEEP_APART, ENABLED, VISIBLE };

static void get_info(lua_State *L, Handle entity, int which) {
    EntityInfo info = world_info(api_world(L), entity);
    switch (which) {
    case PARENT: view_push(L, &entity_type, info.parent); break;
    case BODY: view_push(L, &body_type, info.body); break;
    case TARGET: view_push(L, &entity_type, info.target); break;
    case EDGE: lua_pushstring(L, world_edge_names[info.edge]); break;
    case SPIN: lua_pushnumber(L, info.spin); break;
    case RADIUS: lua_pushnumber(L, info.radius); break;
    case LIFETIME: isinf(info.lifetime) ? lua_pushnil(L) : lua_pushnumber(L, info.lifetime); break;
    case KEEP_APART: lua_pushboolean(L, info.keep_apart); break;
    case ENABLED: lua_pushboolean(L, info.enabled); break;
    default: lua_pushboolean(L, info.visible); break;
    }
}

enum { IMAGE, ANIMATION, SHADER, LAYER, DEPTH };

static void get_look(lua_State *L, Handle entity, int which) {
    const Look *look = world_look(api_world(L), entity);
    if (which == LAYER) {
        lua_pushinteger(L, look->layer);
    } else if (which == DEPTH) {
        lua_pushnumber(L, look->depth);
    } else if (which == SHADER) {
        view_push(L, &shader_type, look->shader);
    } else if (which == ANIMATION) {
        view_push(L, &animation_type, look->kind == LOOK_ANIMATION ? look->handle : (Handle){0});
    } else if (look->kind == LOOK_MESH || look->kind == LOOK_LABEL) {
        view_push(L, look->kind == LOOK_MESH ? &mesh_type : &label_type, look->handle);
    } else {
        image_push(L, world_image(api_world(L), entity));
    }
}

enum { FRAME, PLAYING };

static void get_playback(lua_State *L, Handle entity, int which) {
    const Playback *playback = world_playback(api_world(L), entity);
    bool animated = world_look(api_world(L), entity)->kind == LOOK_ANIMATION;
    if (which == PLAYING) {
        lua_pushboolean(L, animated && !playback->finished);
    } else if (animated) {
        lua_pushinteger(L, playback->step + 1);
    } else {
        lua_pushnil(L);
    }
}

static void get_data(lua_State *L, Handle entity, int which) {
    (void)entity;
    lua_getiuservalue(L, 1, which);
}

static bool entity_alive(const Simulation *sim, Handle entity) {
    return world_alive(sim->world, entity);
}

#define SETTER(name) "ghost.world." name

static const ApiField fields[] = {
    {"x", "number", get_local, X, SETTER("set_position"), "Relative to its parent, if it has one.",
     read_pose},
    {"y", "number", get_local, Y, SETTER("set_position"), "Relative to its parent, if it has one.",
     read_pose},
    {"angle", "number", get_local, ANGLE, SETTER("set_angle"), "Relative to its parent's.",
     read_pose},
    {"scale_x", "number", get_local, SCALE_X, SETTER("set_scale"), "Below zero it is mirrored."},
    {"scale_y", "number", get_local, SCALE_Y, SETTER("set_scale"), "Below zero it is mirrored."},
    {"world_x", "number", get_global, X, SETTER("set_position"), "`x` with its parents applied."},
    {"world_y", "number", get_global, Y, SETTER("set_position"), "`y` with its parents applied."},
    {"world_angle", "number", get_global, ANGLE, SETTER("set_angle"),
     "`angle` with its parents applied."},
    {"vx", "number", get_velocity, X, SETTER("set_velocity"), "Pixels a second.", read_velocity},
    {"vy", "number", get_velocity, Y, SETTER("set_velocity"), "Pixels a second.", read_velocity},
    {"spin", "number", get_info, SPIN, SETTER("set_spin"), "Radians a second."},
    {"parent", "ghost.Entity?", get_info, PARENT, SETTER("set_parent"), "The one it moves with."},
    {"body", "ghost.Body?", get_info, BODY, NULL, "The body that it owns."},
    {"target", "ghost.Entity?", get_info, TARGET, SETTER("seek"), "The entity that it seeks."},
    {"edge", "string", get_info, EDGE, SETTER("set_edge"), "What it does at the world's bounds."},
    {"radius", "number", get_info, RADIUS, SETTER("set_radius"), "Of its circle."},
    {"box_width", "number", get_collider, BOX_WIDTH, SETTER("set_box"), "0 if it has no box."},
    {"box_height", "number", get_collider, BOX_HEIGHT, SETTER("set_box"), "0 if it has no box."},
    {"box_x", "number", get_collider, BOX_X, SETTER("set_box"),
     "Its box's centre, from its position."},
    {"box_y", "number", get_collider, BOX_Y, SETTER("set_box"),
     "Its box's centre, from its position."},
    {"hit_box", "string?", get_collider, HIT_BOX, SETTER("set_hit_box"), "The name of a slice."},
    {"walls", "string", get_collider, WALLS, SETTER("set_walls"), "What it does at a wall."},
    {"lifetime", "number?", get_info, LIFETIME, SETTER("set_lifetime"),
     "The seconds it has left; nil if it does not expire."},
    {"keep_apart", "boolean", get_info, KEEP_APART, SETTER("set_keep_apart"),
     "Whether it keeps clear of others that do."},
    {"enabled", "boolean", get_info, ENABLED, SETTER("set_enabled"),
     "Its own setting: a disabled parent stops it too."},
    {"visible", "boolean", get_info, VISIBLE, SETTER("set_visible"),
     "Its own setting: a hidden parent hides it too."},
    {"image", "ghost.Texture|ghost.Canvas|ghost.Frame|ghost.Mesh|ghost.Label|nil", get_look, IMAGE,
     SETTER("set_image"), "What it shows now. Of an animation, that is the current frame."},
    {"animation", "ghost.Animation?", get_look, ANIMATION, SETTER("play"), "The one it shows."},
    {"frame", "integer?", get_playback, FRAME, SETTER("play"),
     "How far its animation is, counted from 1."},
    {"playing", "boolean", get_playback, PLAYING, SETTER("play"),
     "Whether it has an animation that has not ended."},
    {"shader", "ghost.Shader?", get_look, SHADER, SETTER("set_shader"), "Nil: the pen's."},
    {"layer", "integer", get_look, LAYER, SETTER("set_layer"), "Higher layers are in front."},
    {"depth", "number", get_look, DEPTH, SETTER("set_depth"), "In its layer, deeper is behind."},
    {"data", "any", get_data, ENTITY_DATA, SETTER("set_data"), "The game's own table.", read_data},
    {0},
};

const ApiType entity_type = {
    .name = WORLD_ENTITY_TYPE,
    .summary = "A thing in the world, which Ghost moves, animates and draws. In `draw` its "
               "position and angle are interpolated.",
    .fields = fields,
    .alive = entity_alive,
    .destroyer = "ghost.world.destroy",
    .user_values = ENTITY_VALUES,
    .in_late_events = true,
};
