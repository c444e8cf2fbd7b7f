// ghost.world: spawning and destroying entities, and calling their handlers.
#include "api/assets/asset_view.h"
#include "api/attempt.h"
#include "api/physics/body_options.h"
#include "api/render/image_arg.h"
#include "api/render/shader_view.h"
#include "api/world/entity_view.h"
#include "core/text.h"
#include "vm/remains.h"
#include "world/draw.h"

static const ApiOptions entity_options = {
    "ghost.EntityOptions",
    "What an entity starts as.",
    (const ApiOption[]){
        {"x?", "number", "Relative to the parent, if there is one."},
        {"y?", "number", "Relative to the parent, if there is one."},
        {"vx?", "number", "Pixels a second."},
        {"vy?", "number", "Pixels a second."},
        {"angle?", "number", "Radians, clockwise."},
        {"spin?", "number", "Radians a second."},
        {"scale?", "number|number[]", "One factor, or `{x, y}`. Children are scaled too."},
        {"parent?", "ghost.Entity", "It moves with this entity, and is destroyed with it."},
        {"body?", "ghost.BodyOptions",
         "A body that moves it. The entity's position, velocity, angle and spin, where they are "
         "given, are the body's."},
        {"image?", LOOK_TYPES, "What it shows. An animation starts to play."},
        {"origin?", "number[]",
         "`{x, y}`: the pixel of the image that is at its position. By default the sheet's "
         "origin, or else the centre."},
        {"color?", "number[]", "`{r, g, b}` or `{r, g, b, a}`: a tint."},
        {"shader?", "ghost.Shader", "Used in place of the pen's."},
        {"extra?", "number[]", "Up to four numbers, which its shader reads as `ghost_extra`."},
        {"blend?", "string", "A blend mode, such as `\"add\"`, used in place of the pen's."},
        {"yaw?", "number", "Turns a mesh about its upright axis."},
        {"pitch?", "number", "Tips a mesh's top towards the viewer."},
        {"layer?", "integer",
         "From -1000 to 1000; higher is in front. By default the parent's, or 0."},
        {"depth?", "number", "Within a layer, deeper is behind. On a tie, the newer is in front."},
        {"edge?", "\"none\"|\"bounce\"|\"wrap\"|\"remove\"", "What it does at the world's bounds."},
        {"lifetime?", "number", "Seconds until it is removed."},
        {"radius?", "number", "Of its circle, for edges, crowds, overlaps and queries."},
        {"box?", "number[]",
         "`{width, height}`, used in place of its circle except in crowds. It turns and is "
         "mirrored with the entity, but is not scaled."},
        {"box_offset?", "number[]", "`{x, y}` of the box's centre, from its position."},
        {"hit_box?", "string",
         "A slice of its sheet, used for overlaps and queries. It follows the frame, the flip and "
         "the scale. An entity with no image uses its parent's."},
        {"walls?", WALLS_TYPE,
         "What it does at maps and other static or kinematic bodies, with no body of its own."},
        {"wall_layers?", "string|string[]", "The collision layers that are walls. All by default."},
        {"keep_apart?", "boolean", "It pushes, and is pushed by, others that keep apart."},
        {"seek?", "ghost.Entity", "It heads for this entity at `speed`."},
        {"speed?", "number", "With `seek`: pixels a second. 100 by default."},
        {"acceleration?", "number",
         "With `seek`: the most its velocity changes in a second. By default it turns at once."},
        {"tags?", "string|string[]", "Names by which queries and overlaps find it."},
        {"enabled?", "boolean", "False: it stands still, is not drawn and is not found."},
        {"visible?", "boolean", "False: it is not drawn."},
        OWNER_OPTION,
        {"data?", "any", "The game's own table."},
        {"on_contact?", "fun(self: ghost.Entity, other: ghost.Entity|ghost.Body)",
         "Its body has begun to touch another. `other` is that body's entity, if it has one. It is "
         "called even if the handler of `other` has just destroyed either."},
        {"on_contact_end?", "fun(self: ghost.Entity, other: ghost.Entity|ghost.Body)",
         "Its body no longer touches another, which may have been destroyed."},
        {"on_remove?", "fun(self: ghost.Entity, reason: \"lifetime\"|\"edge\"|\"wall\")",
         "Ghost is about to remove it. It is still alive."},
        {"on_wall?",
         "fun(self: ghost.Entity, wall: ghost.Body, x: number, y: number, nx: number, ny: number)",
         "With `walls`: it has met one at that point. The normal points out of the wall."},
        {"on_frame?", "fun(self: ghost.Entity, frame: integer)",
         "Its animation has come to a frame, counted from 1."},
        {"on_animation_end?", "fun(self: ghost.Entity, animation: ghost.Animation)",
         "Its animation has reached its end. One that loops does so each time round."},
        {0},
    },
};

static const struct {
    const char *option;
    unsigned report;
} entity_values[ENTITY_VALUES + 1] = {
    [ENTITY_DATA] = {"data", 0},
    [ENTITY_ON_CONTACT] = {"on_contact", 0},
    [ENTITY_ON_CONTACT_END] = {"on_contact_end", 0},
    [ENTITY_ON_REMOVE] = {"on_remove", REPORT_LEAVING},
    [ENTITY_ON_FRAME] = {"on_frame", REPORT_FRAME},
    [ENTITY_ON_ANIMATION_END] = {"on_animation_end", REPORT_PASS},
    [ENTITY_ON_WALL] = {"on_wall", REPORT_WALL},
};

// Spawning

static Vec2 read_scale(Options options) {
    if (!option_push(options, "scale")) return (Vec2){1, 1};
    bool pair = lua_istable(options.L, -1);
    lua_pop(options.L, 1);
    float scale[2];
    if (pair) {
        option_floats(options, "scale", scale, 2, 2);
    } else {
        scale[0] = scale[1] = option_float(options, "scale", 1);
    }
    return (Vec2){scale[0], scale[1]};
}

static void read_look(Options options, Look *look) {
    if (option_push(options, "image")) {
        if (!look_read(options.L, lua_gettop(options.L), look)) {
            option_bad(options, "image", "a texture, canvas, frame, animation, mesh or label");
        }
        lua_pop(options.L, 1);
    }
    float origin[2] = {0};
    look->has_origin = option_floats(options, "origin", origin, 2, 2) > 0;
    look->origin = (Vec2){origin[0], origin[1]};
    look->color = option_color(options, "color", look->color);
    look->shader = option_view(options, "shader", &shader_type);
    option_floats(options, "extra", look->extra, 1, 4);
    look->blend = (Blend)option_choice(options, "blend", render_blend_names, BLEND_ALPHA);
    look->yaw = option_float(options, "yaw", 0);
    look->pitch = option_float(options, "pitch", 0);
    look->layer =
        (int)option_integer(options, "layer", -WORLD_MAX_LAYER, WORLD_MAX_LAYER, look->layer);
    look->depth = option_float(options, "depth", 0);
}

// What the options leave out is as `body` has it.
static void read_motion(Options options, const BodyDesc *body, EntityDesc *desc) {
    desc->pose.position.x = option_float(options, "x", body->position.x);
    desc->pose.position.y = option_float(options, "y", body->position.y);
    desc->pose.angle = option_float(options, "angle", body->angle);
    desc->pose.scale = read_scale(options);
    desc->velocity.x = option_float(options, "vx", body->velocity.x);
    desc->velocity.y = option_float(options, "vy", body->velocity.y);
    desc->spin = option_float(options, "spin", body->spin);
}

static void read_collider(Options options, EntityDesc *desc) {
    Collider *collider = &desc->collider;
    collider->box = option_point(options, "box", (Vec2){0});
    if (collider->box.x != 0 || collider->box.y != 0)
        collider->box_offset = option_point(options, "box_offset", (Vec2){0});
    collider->hit_box = option_name(options, "hit_box", NULL);
    if (collider->hit_box) hit_box_check(options.L, collider->hit_box, &desc->look, desc->parent);
    collider->walls = (Walls)option_choice(options, "walls", world_walls_names, WALLS_NONE);
    Layers layers;
    if (option_layers(options, "wall_layers", &layers)) collider->ignored_layers = (Layers)~layers;
}

static EntityDesc read_desc(Options options, const BodyDesc *body) {
    EntityDesc desc = entity_desc_default();
    desc.parent = option_view(options, "parent", &entity_type);
    if (!handle_is_none(desc.parent)) {
        desc.look.layer = world_look(api_world(options.L), desc.parent)->layer;
    }
    read_motion(options, body, &desc);
    read_look(options, &desc.look);
    read_collider(options, &desc);
    desc.edge = (Edge)option_choice(options, "edge", world_edge_names, EDGE_NONE);
    desc.lifetime = option_float(options, "lifetime", INFINITY);
    desc.radius = option_float(options, "radius", 0);
    desc.keep_apart = option_flag(options, "keep_apart", false);
    desc.enabled = option_flag(options, "enabled", true);
    desc.visible = option_flag(options, "visible", true);
    desc.seek.target = option_view(options, "seek", &entity_type);
    if (!handle_is_none(desc.seek.target)) {
        desc.seek.speed = option_float(options, "speed", 100);
        desc.seek.acceleration = option_float(options, "acceleration", 0);
    } else if (option_given(options, "speed") || option_given(options, "acceleration")) {
        api_fail(options.L, "options 'speed' and 'acceleration' need 'seek'; to move in a straight "
                            "line, give 'vx' and 'vy'");
    }
    return desc;
}

static int read_tags(Options options, Tag tags[WORLD_MAX_TAGS]) {
    lua_State *L = options.L;
    if (!option_push(options, "tags")) return 0;
    int value = lua_gettop(L);
    bool list = lua_istable(L, value);
    lua_Unsigned count = list ? lua_rawlen(L, value) : 1;
    if (count > WORLD_MAX_TAGS) api_fail(L, "there is a limit of %d tags", WORLD_MAX_TAGS);
    lua_pushnil(L);
    if (count == 0 && lua_next(L, value)) {
        api_fail(L, "option 'tags' must be a list of names, such as { \"enemy\", \"flying\" }");
    }
    for (int i = 0; i < (int)count; i++) {
        lua_settop(L, value);
        if (list) lua_rawgeti(L, value, i + 1);
        if (lua_type(L, -1) != LUA_TSTRING) option_bad(options, "tags", "one or more names");
        tag_define(L, lua_gettop(L), tags, i);
    }
    lua_settop(L, value - 1);
    return (int)count;
}

// Pushes each value, or nil, and returns the reports that the handlers among them need.
static unsigned push_values(Options options) {
    unsigned reports = 0;
    luaL_checkstack(options.L, ENTITY_VALUES + LUA_MINSTACK, NULL);
    for (int which = 1; which <= ENTITY_VALUES; which++) {
        if (!option_push(options, entity_values[which].option)) {
            lua_pushnil(options.L);
            continue;
        }
        if (which != ENTITY_DATA && !lua_isfunction(options.L, -1)) {
            option_bad(options, entity_values[which].option, "a function");
        }
        reports |= entity_values[which].report;
    }
    return reports;
}

static Handle spawn(lua_State *L, EntityDesc *desc, BodyDesc *body) {
    Physics *physics = api_sim(L)->physics;
    Error err;
    if (body) {
        body->position = desc->pose.position;
        body->angle = desc->pose.angle;
        body->velocity = desc->velocity;
        body->spin = desc->spin;
        if (!physics_add_body(physics, body, &desc->body, &err)) api_raise(L, &err);
    }
    Handle entity;
    if (world_spawn(api_world(L), physics, desc, &entity, &err)) return entity;
    physics_remove_body(physics, desc->body);
    api_raise(L, &err);
}

static void end_entity(lua_State *L, Handle entity) {
    entity_keep_remains(L, entity);
    world_despawn(api_world(L), api_sim(L)->physics, entity);
}

static int l_spawn(lua_State *L) {
    static const Ownable ownable = {&entity_type, end_entity};
    Options options = options_open(L, 1, &entity_options);
    BodyDesc body = {0};
    owner_check(options);
    bool has_body = option_push(options, "body");
    Options of_body = {L, has_body ? lua_gettop(L) : 0};
    if (has_body) {
        if (!lua_istable(L, -1)) option_bad(options, "body", "a table of body options");
        body = body_options_read(L, lua_gettop(L));
    }
    EntityDesc desc = read_desc(options, &body);
    Tag tags[WORLD_MAX_TAGS];
    int tag_count = read_tags(options, tags);
    int values = lua_gettop(L);
    desc.reports = push_values(options);

    Handle entity = spawn(L, &desc, has_body ? &body : NULL);
    Vec2 at = desc.pose.position;
    if (MAX(fabsf(at.x), fabsf(at.y)) > WORLD_FAR)
        world_refine_position(api_world(L), entity, option_number(options, "x", at.x),
                              option_number(options, "y", at.y));
    for (int i = 0; i < tag_count; i++) world_set_tag(api_world(L), entity, tags[i], true);
    view_push(L, &entity_type, entity);
    for (int which = 1; which <= ENTITY_VALUES; which++) {
        if (lua_isnil(L, values + which)) continue;
        lua_pushvalue(L, values + which);
        lua_setiuservalue(L, -2, which);
    }
    owner_adopt(of_body, &ownable_body, desc.body);
    owner_adopt(options, &ownable, entity);
    return 1;
}

static void despawn(lua_State *L, Handle entity) {
    end_entity(L, entity);
    owners_settle(L);
}

static int l_destroy(lua_State *L) {
    despawn(L, view_check_any(L, 1, &entity_type));
    // The view stays until its slot is used again, and should not keep the game's table so long.
    lua_pushnil(L);
    lua_setiuservalue(L, 1, ENTITY_DATA);
    return 0;
}

static int l_clear(lua_State *L) {
    World *world = api_world(L);
    Tag tag = lua_isnoneornil(L, 1) ? TAG_ANY : world_find_tag(world, api_name(L, 1));
    Handle entity;
    for (uint32_t cursor = 0; world_next(world, &cursor, &entity);) {
        if (tag == TAG_ANY || world_has_tag(world, entity, tag)) end_entity(L, entity);
    }
    owners_settle(L);
    return 0;
}

static int l_set_bounds(lua_State *L) {
    Vec2 corner = api_vec2(L, 1), size = api_vec2(L, 3);
    return API_ATTEMPT(L, world_set_bounds, api_world(L),
                       (Rect){corner.x, corner.y, size.x, size.y});
}

static int l_sort_by_y(lua_State *L) {
    int layer = (int)api_integer(L, 1, -WORLD_MAX_LAYER, WORLD_MAX_LAYER);
    world_sort_by_y(api_world(L), layer, api_flag_or(L, 2, true));
    return 0;
}

static void get_count(lua_State *L, Handle none, int which) {
    (void)none, (void)which;
    lua_pushinteger(L, world_count(api_world(L)));
}

// Handlers

// Pushes a live entity's handler and its view, and returns true; or pushes nothing.
static bool push_handler(lua_State *L, Handle entity, EntityValue which) {
    if (!world_alive(api_world(L), entity)) return false;
    view_push(L, &entity_type, entity);
    if (lua_getiuservalue(L, -1, (int)which) != LUA_TFUNCTION) {
        lua_pop(L, 2);
        return false;
    }
    lua_insert(L, -2);
    return true;
}

// Pushes a table of entities by the views of their bodies. A contact may end after both are gone,
// and its handler must still be given the entity that it met.
static void push_former_owners(lua_State *L) {
    static const char key = 0;
    api_store(L, &key);
    if (!lua_getmetatable(L, -1)) {
        lua_createtable(L, 0, 1);
        lua_pushliteral(L, "k");
        lua_setfield(L, -2, "__mode");
        lua_setmetatable(L, -2);
    } else {
        lua_pop(L, 1);
    }
}

// Pushes a body's entity, or else the body.
static void push_other(lua_State *L, Handle body) {
    Handle owner = physics_owner(api_sim(L)->physics, body);
    if (!handle_is_none(owner)) {
        view_push(L, &entity_type, owner);
        return;
    }
    push_former_owners(L);
    view_push(L, &body_type, body);
    if (lua_rawget(L, -2) == LUA_TNIL) {
        lua_pop(L, 1);
        view_push(L, &body_type, body);
    }
    lua_remove(L, -2);
}

static void remember_owner(lua_State *L, Handle listener, Handle body) {
    const Physics *physics = api_sim(L)->physics;
    if (!push_handler(L, physics_owner(physics, listener), ENTITY_ON_CONTACT_END)) return;
    push_former_owners(L);
    view_push(L, &body_type, body);
    view_push(L, &entity_type, physics_owner(physics, body));
    lua_rawset(L, -3);
    lua_pop(L, 3);
}

// Pushes the handler of a body's entity with its two arguments, and returns true; or pushes
// nothing.
static bool push_contact(lua_State *L, Handle body, Handle other, EntityValue which) {
    if (!push_handler(L, physics_owner(api_sim(L)->physics, body), which)) return false;
    push_other(L, other);
    remains_expect(L, -1);
    remains_expect(L, -2);
    return true;
}

// Both calls are made ready first, since either handler may destroy either side.
static void call_contacts(lua_State *L, Handle a, Handle b, EntityValue which) {
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    int calls = push_contact(L, b, a, which);
    calls += push_contact(L, a, b, which);
    while (calls-- > 0) lua_call(L, 2, 0);
}

static void on_contact_begin(lua_State *L, Handle a, Handle b) {
    remember_owner(L, a, b);
    remember_owner(L, b, a);
    call_contacts(L, a, b, ENTITY_ON_CONTACT);
}

static void on_event(lua_State *L, const Event *event) {
    const char *name = event->name;
    const EventValue *values = event->values;
    if (strcmp(name, PHYSICS_CONTACT_BEGIN) == 0) {
        on_contact_begin(L, values[0].handle, values[1].handle);
    } else if (strcmp(name, PHYSICS_CONTACT_END) == 0) {
        call_contacts(L, values[0].handle, values[1].handle, ENTITY_ON_CONTACT_END);
    } else if (strcmp(name, "entity_leaving") == 0) {
        if (push_handler(L, values[0].handle, ENTITY_ON_REMOVE)) {
            lua_pushstring(L, values[1].text);
            lua_call(L, 2, 0);
        }
        despawn(L, values[0].handle);
    } else if (strcmp(name, "entity_wall") == 0) {
        if (!push_handler(L, values[0].handle, ENTITY_ON_WALL)) return;
        view_push(L, &body_type, values[1].handle);
        for (int i = 2; i < event->count; i++) lua_pushnumber(L, values[i].number);
        lua_call(L, event->count, 0);
    } else if (strcmp(name, "entity_frame") == 0) {
        if (!push_handler(L, values[0].handle, ENTITY_ON_FRAME)) return;
        lua_pushinteger(L, values[1].integer);
        lua_call(L, 2, 0);
    } else if (strcmp(name, "entity_pass") == 0) {
        if (!push_handler(L, values[0].handle, ENTITY_ON_ANIMATION_END)) return;
        view_push(L, &animation_type, values[1].handle);
        lua_call(L, 2, 0);
    }
}

static void open_world(lua_State *L) { api_context(L)->body_owner = &entity_type; }

const ApiModule world_api = {
    .open = open_world,
    .name = "world",
    .summary =
        "Entities: things that Ghost moves, animates, sorts and draws, with no Lua call for each.",
    .functions =
        (const ApiFunction[]){
            {"spawn", l_spawn, API_CHANGE, "options?: ghost.EntityOptions", "entity: ghost.Entity",
             "Makes an entity. `ghost.render.world` draws it.", .held_option = "data"},
            {"destroy", l_destroy, API_CHANGE, "entity: ghost.Entity", NULL,
             "Destroys an entity with its body and its children. Does nothing to a dead one."},
            {"clear", l_clear, API_CHANGE, "tag?: string", NULL,
             "Destroys every entity, or those with a tag, disabled ones too."},
            {"set_bounds", l_set_bounds, API_CHANGE,
             "x: number, y: number, width: number, height: number", NULL,
             "Sets the rectangle at which `edge` acts. It starts as the game's size."},
            {"sort_by_y", l_sort_by_y, API_CHANGE, "layer: integer, sorted?: boolean", NULL,
             "Draws what is lower on the screen in front, in one layer, as a top-down game does. "
             "Children sort with their root parent, and `depth` counts as pixels further up."},
            {0},
        },
    .fields =
        (const ApiField[]){
            {"count", "integer", get_count, 0, NULL, "How many entities there are."},
            {0},
        },
    .types = (const ApiType *const[]){&entity_type, NULL},
    .options = (const ApiOptions *const[]){&entity_options, NULL},
    .events =
        (const ApiEvent[]){
            {"animation_end", "entity: ghost.Entity, animation: ghost.Animation",
             "An entity's animation that does not loop has ended."},
            {"animation_event", "entity: ghost.Entity, name: string",
             "An entity's animation has come to a frame that the sheet gave an event."},
            {0},
        },
    .on_event = on_event,
};
