// ghost.scene: a stack of screens, and the curtain that hides a change between them.
//
// Changes wait in a queue for ghost.scene.update, so no scene ends in the middle of its own code.
#include "api/owner.h"
#include "api/standard/scenes.h"
#include "reload/reload.h"
#include "render/shapes.h"
#include "ui/ui.h"
#include "vm/vm.h"

#include <math.h>

enum { MOST_SCENES = 100, MOST_CHANGES = 1000, BLINDS = 10 };
#define DEFAULT_SECONDS 0.4
#define SLACK 1e-9

typedef enum { PUSH, POP, SWITCH, RESET } Verb;
typedef enum { CUT, FADE, WIPE, IRIS, SLATS, CUSTOM } Style;
static const char *const style_names[] = {"cut", "fade", "wipe", "iris", "blinds", NULL};

// A userdata, with the user values below.
typedef struct {
    Verb verb;
    Style style;
    double seconds;
    float color[3];
    double cover; // How much of the screen it hides, 0 to 1.
    bool made;    // The stack has changed, and the curtain is opening.
    bool freezes;
    bool waits; // In this frame, to be painted over the widgets.
} SceneChange;
enum { SCENE = 1, DATA, PAINTER };

// The stack and the queue are lists. The curtain's table holds, at 1, the change that it shows.
static const char stack_key, queue_key, curtain_key;

void scenes_push_stack(lua_State *L) { lua_rawgetp(L, LUA_REGISTRYINDEX, &stack_key); }

static lua_Integer length_of(lua_State *L, const void *key) {
    api_store(L, key);
    lua_Integer length = (lua_Integer)lua_rawlen(L, -1);
    lua_pop(L, 1);
    return length;
}

// Pushes an item of one of the lists, or nil.
static int push_item(lua_State *L, const void *key, lua_Integer place) {
    api_store(L, key);
    int type = lua_rawgeti(L, -1, place);
    lua_remove(L, -2);
    return type;
}

static void set_item(lua_State *L, const void *key, lua_Integer place) {
    api_store(L, key);
    lua_insert(L, -2);
    lua_rawseti(L, -2, place);
    lua_pop(L, 1);
}

static SceneChange *push_first(lua_State *L, const void *key) {
    push_item(L, key, 1);
    return lua_touserdata(L, -1);
}

// Calls a method of the scene at that place, if there are both, with the value at `argument`
// unless that is 0.
static void tell(lua_State *L, lua_Integer place, const char *method, int argument) {
    int top = lua_gettop(L);
    if (push_item(L, &stack_key, place) != LUA_TNIL && lua_getfield(L, -1, method) != LUA_TNIL) {
        if (!lua_isfunction(L, -1))
            api_fail(L, "a scene's '%s' must be a function, got %s", method, vm_describe(L, -1));
        lua_insert(L, -2);
        if (argument) lua_pushvalue(L, argument);
        lua_call(L, argument ? 2 : 1, 0);
    }
    lua_settop(L, top);
}

static void remove_top(lua_State *L) {
    lua_Integer depth = length_of(L, &stack_key);
    tell(L, depth, "leave", 0);
    int scene = lua_gettop(L) + 1;
    bool left = push_item(L, &stack_key, depth) != LUA_TNIL, lower_too = false;
    lua_pushnil(L);
    set_item(L, &stack_key, depth);
    for (lua_Integer place = 1; place < depth; place++, lua_pop(L, 1)) {
        push_item(L, &stack_key, place);
        lower_too |= lua_rawequal(L, -1, scene);
    }
    if (left) owner_release_scene(L, scene, !lower_too);
    lua_pop(L, 1);
}

// Makes the first change of the queue, which is on top of the stack.
static void make_change(lua_State *L, SceneChange *change) {
    int index = lua_gettop(L), data = index + 1;
    for (lua_Integer i = 1, count = length_of(L, &queue_key); i <= count; i++) {
        push_item(L, &queue_key, i + 1);
        set_item(L, &queue_key, i);
    }
    change->made = true;
    lua_getiuservalue(L, index, DATA);
    lua_Integer depth = length_of(L, &stack_key);
    if (change->verb == PUSH && depth >= MOST_SCENES)
        api_fail(L, "the limit is %d scenes; is a pop missing?", MOST_SCENES);
    if (change->verb == PUSH) tell(L, depth, "suspend", 0);
    lua_Integer leaving = change->verb == RESET ? depth : change->verb != PUSH;
    while (leaving-- > 0) remove_top(L);
    depth = length_of(L, &stack_key);
    if (change->verb == POP) {
        tell(L, depth, "resume", data);
        return;
    }
    lua_getiuservalue(L, index, SCENE);
    set_item(L, &stack_key, depth + 1);
    tell(L, depth + 1, "enter", data);
}

// Makes the changes that are ready. Returns false if one is left, for which the curtain closes.
static bool make_changes(lua_State *L) {
    int top = lua_gettop(L);
    for (int made = 0;; made++, lua_settop(L, top)) {
        const SceneChange *shown = push_first(L, &curtain_key);
        SceneChange *change = push_first(L, &queue_key);
        if (change && change->style != CUT && change != shown) {
            change->cover = shown ? shown->cover : 0;
            lua_pushvalue(L, -1);
            set_item(L, &curtain_key, 1);
        }
        if (!change || (change->style != CUT && change->cover < 1)) {
            lua_settop(L, top);
            return !change;
        }
        if (made == MOST_CHANGES)
            api_fail(L, "more than %d changes of scene in one tick, which is the limit", made);
        make_change(L, change);
    }
}

static void move_curtain(lua_State *L) {
    SceneChange *shown = push_first(L, &curtain_key);
    if (shown) {
        double step = 2 / (shown->seconds * api_host(L)->config.tick_rate);
        shown->cover += shown->made ? -step : step;
        if (shown->cover > 1 - SLACK) shown->cover = 1;
        if (shown->made && shown->cover < SLACK) {
            lua_pushnil(L);
            set_item(L, &curtain_key, 1);
        }
    }
    lua_pop(L, 1);
}

// From the next tick on.
static void follow_freeze(lua_State *L) {
    const SceneChange *shown = push_first(L, &curtain_key), *next = push_first(L, &queue_key);
    simulation_set_frozen(api_sim_to_change(L),
                          (shown && shown->freezes) || (next && next->freezes));
    lua_pop(L, 2);
}

static int l_update(lua_State *L) {
    lua_pushnumber(L, api_number_or(L, 1, api_sim(L)->dt));
    move_curtain(L);
    if (make_changes(L)) {
        tell(L, length_of(L, &stack_key), "update", lua_gettop(L));
        make_changes(L);
    } else {
        ui_keep_picture(api_sim(L)->ui); // The scene that is being covered makes no widgets.
    }
    follow_freeze(L);
    return 0;
}

static void paint_curtain(Render *render, const SceneChange *change) {
    Rect all = render_visible(render);
    float cover = (float)change->cover, radius = hypotf(all.width, all.height) / 2;
    const float *color = change->color;
    render_set_color(render,
                     (Color){color[0], color[1], color[2], change->style == FADE ? cover : 1});
    if (change->style == FADE || cover >= 1) {
        render_rect(render, all, 0, 0);
    } else if (change->style == IRIS) {
        // A ring as thick as the radius, which reaches the corners however small its hole.
        float middle = radius * (1.5f - cover);
        render_ellipse(render, (Vec2){all.x + all.width / 2, all.y + all.height / 2},
                       (Vec2){middle, middle}, radius);
    } else if (change->style == WIPE) {
        float left = change->made ? all.x + all.width * (1 - cover) : all.x;
        render_rect(render, (Rect){left, all.y, all.width * cover, all.height}, 0, 0);
    } else {
        float pitch = all.height / BLINDS, top = change->made ? all.y + pitch * (1 - cover) : all.y;
        for (int i = 0; i < BLINDS; i++)
            render_rect(render, (Rect){all.x, top + pitch * (float)i, all.width, pitch * cover}, 0,
                        0);
    }
}

static Render *save_pen(lua_State *L) {
    Render *render = api_host(L)->render;
    if (!render_push(render))
        api_fail(L, "the limit is %d pushes; is a pop missing?", RENDER_MAX_PUSHES);
    return render;
}

// The change is on top of the stack.
static void draw_curtain(lua_State *L, const SceneChange *shown) {
    Render *render = save_pen(L);
    if (lua_getiuservalue(L, -1, PAINTER) == LUA_TFUNCTION) {
        lua_pushnumber(L, shown->cover);
        lua_pushboolean(L, shown->made);
        lua_call(L, 2, 0);
    } else {
        paint_curtain(render, shown);
    }
    render_pop(render);
}

static int l_draw(lua_State *L) {
    lua_Integer depth = length_of(L, &stack_key), lowest = depth;
    for (; lowest > 1; lowest--, lua_pop(L, 2)) {
        push_item(L, &stack_key, lowest);
        lua_getfield(L, -1, "overlay");
        if (!lua_toboolean(L, -1)) break;
    }
    for (lua_Integer place = lowest; place <= depth; place++) {
        Render *render = save_pen(L);
        tell(L, place, "draw", 0);
        render_pop(render);
    }
    SceneChange *shown = push_first(L, &curtain_key);
    if (!shown) return 0;
    shown->waits = api_context(L)->drawing && ui_awaits_painting(api_sim(L)->ui);
    if (!shown->waits) draw_curtain(L, shown);
    return 0;
}

void scenes_finish_frame(lua_State *L) {
    if (lua_rawgetp(L, LUA_REGISTRYINDEX, &curtain_key) == LUA_TNIL) return;
    SceneChange *shown = push_first(L, &curtain_key);
    if (!shown || !shown->waits) return;
    shown->waits = false;
    render_begin_interface(api_host(L)->render);
    draw_curtain(L, shown);
}

static const ApiOptions change_options = {
    "ghost.SceneOptions", "Options for a scene change.",
    (const ApiOption[]){
        {"data?", "any", "Passed to the new scene's `enter`, or after a pop to `resume`."},
        {"transition?",
         "\"cut\"|\"fade\"|\"wipe\"|\"iris\"|\"blinds\"|fun(cover: number, opening: boolean)",
         "Hides the old scene, then shows the new. A function draws one: `cover` goes from 0 to 1 "
         "and back. Default `\"cut\"`, which is none."},
        {"seconds?", "number", "Of the whole transition, whatever the time scale. Default 0.4."},
        {"color?", "number[]", "`{r, g, b}` of a built-in transition. Default black."},
        {"freeze?", "boolean",
         "Game time stands still, as in a pause, until the transition is over."},
        {0}}};

static const ApiOptions scene_table = {
    "ghost.Scene", "One screen of a game: any table, with any of these fields.",
    (const ApiOption[]){{"enter?", "fun(self: any, data: any)", "It has been put on the stack."},
                        {"leave?", "fun(self: any)", "It is about to be taken off."},
                        {"suspend?", "fun(self: any)", "Another is about to be pushed on it."},
                        {"resume?", "fun(self: any, data: any)", "The one on it has been popped."},
                        {"update?", "fun(self: any, dt: number)", "Each tick, while it is on top."},
                        {"draw?", "fun(self: any)", "Each frame, while it can be seen."},
                        {"overlay?", "boolean", "The scene below is drawn first."},
                        {0}}};

static int request(lua_State *L, Verb verb) {
    if (verb != POP) api_expect(L, 1, LUA_TTABLE);
    lua_settop(L, 2);
    Options options = options_open(L, verb == POP ? 1 : 2, &change_options);
    SceneChange *change = lua_newuserdatauv(L, sizeof *change, PAINTER);
    int index = lua_gettop(L);
    *change =
        (SceneChange){.verb = verb, .seconds = option_amount(options, "seconds", DEFAULT_SECONDS)};
    option_floats(options, "color", change->color, 3, 3);
    if (option_push(options, "transition") && lua_isfunction(L, -1)) {
        lua_setiuservalue(L, index, PAINTER);
        change->style = CUSTOM;
    } else {
        change->style = (Style)option_choice(options, "transition", style_names, CUT);
    }
    if (change->seconds == 0) change->style = CUT;
    change->freezes = option_flag(options, "freeze", false) && change->style != CUT;
    if (option_push(options, "data")) lua_setiuservalue(L, index, DATA);
    lua_pushvalue(L, 1);
    lua_setiuservalue(L, index, SCENE);
    // Any edit to a scene's table makes a top level's call look new, and the game has moved on.
    if (reload_is_applying(L)) return 0;
    lua_Integer waiting = length_of(L, &queue_key);
    if (waiting >= MOST_CHANGES)
        api_fail(L, "%d changes are waiting, which is the limit; call ghost.scene.update each tick",
                 MOST_CHANGES);
    lua_settop(L, index);
    set_item(L, &queue_key, waiting + 1);
    if (verb != POP) owner_hold_scene(L, 1);
    follow_freeze(L);
    return 0;
}

static int l_push(lua_State *L) { return request(L, PUSH); }
static int l_pop(lua_State *L) { return request(L, POP); }
static int l_switch(lua_State *L) { return request(L, SWITCH); }
static int l_reset(lua_State *L) { return request(L, RESET); }

enum { CURRENT, DEPTH, CHANGING };

static void get_field(lua_State *L, Handle none, int which) {
    (void)none;
    lua_Integer depth = length_of(L, &stack_key);
    if (which == CURRENT)
        push_item(L, &stack_key, depth);
    else if (which == DEPTH)
        lua_pushinteger(L, depth);
    else
        lua_pushboolean(L, length_of(L, &queue_key) + length_of(L, &curtain_key) > 0);
}

#define SCENE_PARAMS "scene: ghost.Scene|table, options?: ghost.SceneOptions"

const ApiModule scene_api = {
    .name = "scene",
    .summary = "A stack of screens, such as a title, a level and a pause menu. Changes are made in "
               "order by `update`, before and after the top scene's own.",
    .options = (const ApiOptions *const[]){&scene_table, &change_options, NULL},
    .fields =
        (const ApiField[]){
            {"current", "table?", get_field, CURRENT, "ghost.scene.switch", "The scene on top."},
            {"depth", "integer", get_field, DEPTH, "ghost.scene.push", "How many there are."},
            {"changing", "boolean", get_field, CHANGING, NULL,
             "Whether a change is waiting, or a transition is showing."},
            {0}},
    .functions =
        (const ApiFunction[]){
            {"push", l_push, API_CHANGE, SCENE_PARAMS, NULL, "Puts a scene on top."},
            {"pop", l_pop, API_CHANGE, "options?: ghost.SceneOptions", NULL,
             "Takes the top scene off, if there is one."},
            {"switch", l_switch, API_CHANGE, SCENE_PARAMS, NULL, "Replaces the top scene."},
            {"reset", l_reset, API_CHANGE, SCENE_PARAMS, NULL, "Replaces the whole stack."},
            {"update", l_update, API_CHANGE, "dt?: number", NULL,
             "Makes changes and updates the top scene, unless a transition is hiding it. Call it "
             "once in the game's `update`."},
            {"draw", l_draw, API_DRAW, "", NULL,
             "Draws the top scene, over those that it overlays, and then the transition. Each "
             "starts with the current pen."},
            {0}},
};
