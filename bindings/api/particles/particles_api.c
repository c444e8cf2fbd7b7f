// ghost.particles.
#include "api/assets/asset_view.h"
#include "api/attempt.h"
#include "api/owner.h"
#include "api/particles/particles_view.h"
#include "api/render/image_arg.h"
#include "api/world/entity_view.h"
#include "vm/reclaim.h"

static Particles *particles_of(lua_State *L) { return api_sim(L)->particles; }

// Emitters

enum { X, Y, COUNT, EMITTING };

static void get_field(lua_State *L, Handle emitter, int which) {
    EmitterInfo info = particles_info(particles_of(L), emitter);
    if (which == COUNT) {
        lua_pushinteger(L, info.count);
    } else if (which == EMITTING) {
        lua_pushboolean(L, info.emitting);
    } else {
        lua_pushnumber(L, which == X ? info.position.x : info.position.y);
    }
}

static bool emitter_alive(const Simulation *sim, Handle emitter) {
    return particles_alive(sim->particles, emitter);
}

const ApiType emitter_type = {
    .name = "ghost.Emitter",
    .summary = "A source of particles, with those that it has made.",
    .fields =
        (const ApiField[]){
            {"x", "number", get_field, X, "ghost.particles.set_position",
             "Relative to its entity, if it has one."},
            {"y", "number", get_field, Y, "ghost.particles.set_position",
             "Relative to its entity, if it has one."},
            {"count", "integer", get_field, COUNT, NULL, "How many of its particles are alive."},
            {"emitting", "boolean", get_field, EMITTING, "ghost.particles.start",
             "Whether it has been started, and has not stopped or run its duration."},
            {0},
        },
    .alive = emitter_alive,
    .destroyer = "ghost.particles.destroy",
    .reclaimed = true,
    .mark = MARK_EMITTER,
};

#define RANGE "number|number[]"

// The settings come last, so that they are a list of their own too.
enum { FIRST_SETTING = 7 };

static const ApiOption emitter_option_list[] = {
    {"effect?", "ghost.ParticleEffect", "Default settings, which other options override."},
    {"x?", "number", "Relative to the entity, if there is one."},
    {"y?", "number", "Relative to the entity, if there is one."},
    {"entity?", "ghost.Entity", "It moves and turns with this entity, and stops when that goes."},
    {"emitting?", "boolean", "False: it waits for `start`."},
    {"once?", "boolean", "It destroys itself when it has stopped and its particles are gone."},
    OWNER_OPTION,
    [FIRST_SETTING] = {"image?", IMAGE_TYPES "|ghost.Animation",
                       "By default a white square of 4 pixels. An animation plays once in a life."},
    {"rate?", "number", "Particles a second."},
    {"burst?", "integer", "Particles at each start."},
    {"duration?", "number", "Seconds from a start until it stops. 0, the default, is for ever."},
    {"max?", "integer", "The most particles alive at once."},
    {"warm_up?", "number", "Seconds to simulate when it is created, up to 30."},
    {"shape?", "\"rect\"|\"ellipse\"|\"ring\"", "Of the area."},
    {"area?", "number[]", "`{width, height}` of the spawn area, centred on the emitter."},
    {"direction?", "number", "Radians, clockwise from the right."},
    {"spread?", "number", "The width of the emission cone, in radians. A full circle by default."},
    {"outward?", "boolean", "Directions count from the line away from the area's centre."},
    {"lifetime?", RANGE, "Seconds, or `{min, max}`. 1 by default."},
    {"speed?", RANGE, "Pixels a second. 100 by default."},
    {"size?", RANGE, "Scales the image."},
    {"angle?", RANGE, "Of the image at birth."},
    {"spin?", RANGE, "Radians a second."},
    {"gravity?", "number[]", "`{x, y}` in pixels a second squared."},
    {"drag?", "number", "At 1, a particle loses about two thirds of its speed in a second."},
    {"radial?", "number", "Acceleration away from the emitter; below zero, towards it."},
    {"tangential?", "number", "Acceleration clockwise around the emitter."},
    {"sizes?", "number[]", "Up to 8 factors of the size, evenly spaced over a life."},
    {"colors?", "number[][]",
     "Up to 8 of `{r, g, b}` or `{r, g, b, a}`, evenly spaced over a life."},
    {"blend?", "string", "A blend mode, such as `\"add\"`, used in place of the pen's."},
    {"face_motion?", "boolean", "The image's right side points the way the particle moves."},
    {"relative?", "boolean", "Particles move with the emitter, and are not left behind."},
    {0},
};

static const ApiOptions emitter_options = {"ghost.EmitterOptions", "What an emitter starts as.",
                                           emitter_option_list};
static const ApiOptions emitter_settings = {"ghost.EmitterSettings",
                                            "What can be changed about an emitter.",
                                            emitter_option_list + FIRST_SETTING};

// Appends the numbers of the list on top of the stack. False if it is no such list, or too long.
static bool append_numbers(lua_State *L, float *numbers, size_t *count) {
    if (!lua_istable(L, -1) || lua_rawlen(L, -1) > EFFECT_MAX_NUMBERS - *count) return false;
    for (lua_Integer i = 1, last = (lua_Integer)lua_rawlen(L, -1); i <= last; i++) {
        bool is_number = lua_rawgeti(L, -1, i) == LUA_TNUMBER;
        numbers[(*count)++] = (float)lua_tonumber(L, -1);
        lua_pop(L, 1);
        if (!is_number) return false;
    }
    return true;
}

static bool append_colors(lua_State *L, float *numbers, size_t *count) {
    if (!lua_istable(L, -1) || lua_rawlen(L, -1) > EFFECT_MAX_STOPS) return false;
    for (lua_Integer i = 1, last = (lua_Integer)lua_rawlen(L, -1); i <= last; i++) {
        size_t start = *count;
        lua_rawgeti(L, -1, i);
        bool ok = append_numbers(L, numbers, count);
        lua_pop(L, 1);
        if (ok && *count == start + 3) numbers[(*count)++] = 1;
        if (!ok || *count != start + 4) return false;
    }
    return true;
}

// Reads the field whose value is on top of the stack, and returns how many numbers that gave.
static size_t read_numbers(Options options, const EffectField *field, float *numbers) {
    lua_State *L = options.L;
    size_t count = 0;
    if (field->kind == FIELD_FLAG) {
        numbers[count++] = option_flag(options, field->name, false);
    } else if (field->kind == FIELD_CHOICE) {
        numbers[count++] = (float)option_choice(options, field->name, field->choices, 0);
    } else if (lua_type(L, -1) == LUA_TNUMBER) {
        numbers[count++] = option_float(options, field->name, 0);
    } else if (!(field->kind == FIELD_COLORS ? append_colors : append_numbers)(L, numbers,
                                                                               &count)) {
        option_bad(options, field->name, effect_field_expects(field));
    }
    return count;
}

static EffectChanges read_changes(Options options) {
    lua_State *L = options.L;
    EffectChanges changes = {0};
    for (const EffectField *field = effect_fields; field->name; field++) {
        if (!option_push(options, field->name)) continue;
        float numbers[EFFECT_MAX_NUMBERS] = {0};
        size_t count = read_numbers(options, field, numbers);
        Error err;
        if (!effect_set(&changes.effect, field, numbers, count, &err)) {
            api_fail(L, "option %s", err.message);
        }
        changes.fields |= 1U << (field - effect_fields);
        lua_pop(L, 1);
    }
    changes.has_look = option_push(options, "image");
    if (changes.has_look && view_test(L, -1, &animation_type)) {
        changes.look.animation = option_view(options, "image", &animation_type);
    } else {
        changes.look.image = option_image(options, "image");
    }
    return changes;
}

static void end_emitter(lua_State *L, Handle emitter) {
    particles_remove(particles_of(L), emitter);
}

static int l_emitter(lua_State *L) {
    static const Ownable ownable = {&emitter_type, end_emitter};
    Options options = options_open(L, 1, &emitter_options);
    EmitterDesc desc = {.changes = read_changes(options)};
    desc.file = option_view(options, "effect", &particle_effect_type);
    desc.position.x = option_float(options, "x", 0);
    desc.position.y = option_float(options, "y", 0);
    desc.entity = option_view(options, "entity", &entity_type);
    desc.stopped = !option_flag(options, "emitting", true);
    desc.once = option_flag(options, "once", false);
    owner_check(options);
    Handle emitter;
    Error err;
    while (!particles_add(particles_of(L), api_world(L), &desc, &emitter, &err)) {
        reclaim_or_raise(L, &err);
    }
    reclaim_return(L, &emitter_type, emitter);
    owner_adopt(options, &ownable, emitter);
    return 1;
}

static int l_destroy(lua_State *L) {
    particles_remove(particles_of(L), view_check_any(L, 1, &emitter_type));
    return 0;
}

static int l_configure(lua_State *L) {
    Handle emitter = view_check(L, 1, &emitter_type);
    EffectChanges changes = read_changes(options_open(L, 2, &emitter_settings));
    particles_change(particles_of(L), emitter, &changes);
    return 0;
}

static int l_set_position(lua_State *L) {
    Handle emitter = view_check(L, 1, &emitter_type);
    return API_ATTEMPT(L, particles_set_position, particles_of(L), emitter, api_vec2(L, 2));
}

static int l_start(lua_State *L) {
    particles_start(particles_of(L), api_world(L), view_check(L, 1, &emitter_type));
    return 0;
}

static int l_stop(lua_State *L) {
    Handle emitter = view_check_any(L, 1, &emitter_type);
    if (particles_alive(particles_of(L), emitter)) particles_stop(particles_of(L), emitter);
    return 0;
}

static int l_burst(lua_State *L) {
    Handle emitter = view_check(L, 1, &emitter_type);
    uint32_t count = (uint32_t)api_integer(L, 2, 0, PARTICLES_MAX);
    bool placed = !lua_isnoneornil(L, 3);
    Vec2 at = placed ? api_vec2(L, 3) : (Vec2){0};
    return API_ATTEMPT(L, particles_burst, particles_of(L), api_world(L), emitter, count,
                       placed ? &at : NULL);
}

static int l_clear(lua_State *L) {
    particles_clear(particles_of(L), view_check(L, 1, &emitter_type));
    return 0;
}

static void get_count(lua_State *L, Handle none, int which) {
    (void)none, (void)which;
    lua_pushinteger(L, particles_count(particles_of(L)));
}

#define EMITTER "emitter: ghost.Emitter"

const ApiModule particles_api = {
    .name = "particles",
    .summary = "Emitters of particles, which Ghost moves and draws.",
    .functions =
        (const ApiFunction[]){
            {"emitter", l_emitter, API_CHANGE, "options?: ghost.EmitterOptions", EMITTER,
             "Makes an emitter and starts it. `ghost.render.particles` draws it."},
            {"destroy", l_destroy, API_CHANGE, EMITTER, NULL,
             "Destroys an emitter with its particles. Does nothing to a dead one."},
            {"configure", l_configure, API_CHANGE, EMITTER ", settings: ghost.EmitterSettings",
             NULL, "Changes the settings that are given. They outlast a reload of its effect."},
            {"set_position", l_set_position, API_CHANGE, EMITTER ", x: number, y: number", NULL,
             "Moves an emitter. What it emits in this tick is spread along the way."},
            {"start", l_start, API_CHANGE, EMITTER, NULL,
             "Emits its `burst`, and then at its `rate` for its `duration`."},
            {"stop", l_stop, API_CHANGE, EMITTER, NULL,
             "Stops emitting; its particles live on. Does nothing to a dead emitter."},
            {"burst", l_burst, API_CHANGE, EMITTER ", count: integer, x?: number, y?: number", NULL,
             "Emits particles at once, where the emitter is or at a point of the world."},
            {"clear", l_clear, API_CHANGE, EMITTER, NULL, "Removes an emitter's particles."},
            {0},
        },
    .fields =
        (const ApiField[]){
            {"count", "integer", get_count, 0, NULL, "How many particles are alive."},
            {0},
        },
    .types = (const ApiType *const[]){&emitter_type, NULL},
    .options = (const ApiOptions *const[]){&emitter_options, &emitter_settings, NULL},
};
