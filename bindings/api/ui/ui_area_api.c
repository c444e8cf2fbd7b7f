// ghost.ui: what a game draws itself, where the rest is painted, and drag and drop.
#include "api/standard/scenes.h"
#include "api/ui/ui_calls.h"
#include "sim/widgets.h"

// The store has the dragged value, and then a function and a value for each area of the tick.
static const char store_key;
enum { DRAGGED = 1 };

static int function_slot(int area) { return 2 * area; }

static int l_area(lua_State *L) {
    Ui *ui = in_window(L);
    Bytes id = text_at(L, 1);
    Vec2 size = {size_at(L, 2, 0), size_at(L, 3, ui_control_height(ui))};
    bool drawn = !lua_isnoneornil(L, 4);
    if (drawn) {
        api_expect(L, 4, LUA_TFUNCTION);
        lua_settop(L, 5);
        api_store(L, &store_key);
        for (int i = 0; i < 2; i++) {
            lua_pushvalue(L, 4 + i);
            lua_rawseti(L, 6, function_slot(ui_area_count(ui) + 1) + i);
        }
    }
    return done_with_flag(L, ui_area(ui, id, size, drawn));
}

// Lets go of what only earlier ticks had.
static void forget_areas(lua_State *L) {
    api_store(L, &store_key);
    int store = lua_gettop(L), slot = function_slot(ui_area_count(ui_of(L)) + 1);
    for (; lua_rawgeti(L, store, slot) != LUA_TNIL; slot += 2, lua_settop(L, store)) {
        for (int i = 0; i < 2; i++) {
            lua_pushnil(L);
            lua_rawseti(L, store, slot + i);
        }
    }
    if (ui_is_dragging(ui_of(L))) return;
    lua_pushnil(L);
    lua_rawseti(L, store, DRAGGED);
}

static int push_rect(lua_State *L, Rect rect) {
    return api_return_vec2(L, (Vec2){rect.x, rect.y}) +
           api_return_vec2(L, (Vec2){rect.width, rect.height});
}

static void paint_area(void *context, const UiCommand *area) {
    static const char *const states[] = {"normal",  "hover",    "focus",   "chosen",
                                         "pressed", "disabled", "dragged", "vacated"};
    lua_State *L = context;
    int store = lua_gettop(L) + 1;
    api_store(L, &store_key);
    lua_rawgeti(L, store, function_slot(area->area));
    push_rect(L, area->rect);
    lua_pushstring(L, states[area->state]);
    lua_rawgeti(L, store, function_slot(area->area) + 1);
    lua_call(L, 6, 0);
    lua_settop(L, store - 1);
}

static int l_draw(lua_State *L) {
    if (!api_context(L)->drawing) api_fail(L, "widgets are painted in `draw`");
    widgets_paint_here(api_sim(L), (UiAreaPainter){paint_area, L});
    return 0;
}

void ui_finish_frame(lua_State *L) {
    widgets_paint_on_top(api_sim(L), (UiAreaPainter){paint_area, L});
    scenes_finish_frame(L);
}

static int push_spot(lua_State *L, UiSpot spot) {
    push_rect(L, spot.rect);
    lua_pushboolean(L, spot.hovered);
    lua_pushboolean(L, spot.focused);
    return 6;
}

static int l_last(lua_State *L) { return push_spot(L, ui_last(in_frame(L))); }

static int l_find(lua_State *L) {
    UiSpot spot;
    if (ui_find(ui_of(L), text_at(L, 1), &spot)) return push_spot(L, spot);
    lua_pushnil(L);
    return 1;
}

static int l_drag(lua_State *L) {
    if (lua_isnoneornil(L, 1)) api_bad_argument(L, 1, "a value to carry");
    bool carried = ui_drag(in_window(L));
    if (carried) {
        api_store(L, &store_key);
        lua_pushvalue(L, 1);
        lua_rawseti(L, -2, DRAGGED);
    }
    return done_with_flag(L, carried);
}

static int push_dragged(lua_State *L, bool wanted) {
    lua_pushnil(L);
    if (!wanted) return 1;
    api_store(L, &store_key);
    lua_rawgeti(L, -1, DRAGGED);
    lua_replace(L, -3);
    lua_pop(L, 1);
    return 1;
}

static int l_drop(lua_State *L) { return push_dragged(L, ui_drop(in_frame(L))); }

static void get_dragged(lua_State *L, Handle none, int which) {
    (void)none, (void)which;
    push_dragged(L, ui_is_dragging(ui_of(L)));
}

static const ApiFunction functions[] = {
    {"area", l_area, API_CHANGE,
     "id: string, width?: number, height?: number, draw?: function, value?: any",
     "clicked: boolean",
     "A widget that the game draws. With no `width`, or 0, it takes all that there is. When the "
     "widgets are painted, `draw(x, y, width, height, state, value)` is called in its turn; "
     "`state` "
     "is `\"normal\"`, `\"hover\"`, `\"focus\"`, `\"pressed\"`, `\"disabled\"`, `\"dragged\"` or "
     "`\"vacated\"`."},
    {"draw", l_draw, API_DRAW, "", NULL,
     "Paints the widgets now, on the present target and with its transform and shader, and not at "
     "the end of this frame. Only in `draw`."},
    {"last", l_last, API_CHANGE, "",
     "x: number, y: number, width: number, height: number, hovered: boolean, focused: boolean",
     "The widget that was just made, or the scroll or window that was just ended."},
    {"find", l_find, API_READ, "label: string",
     "x: number?, y: number, width: number, height: number, hovered: boolean, focused: boolean",
     "The enabled widget with that label, or that `\"##id\"`, among those of the latest tick. Nil "
     "if there is none."},
    {"drag", l_drag, API_CHANGE, "value: any", "dragged: boolean",
     "Lets the player pick up the last widget, with the mouse or with `enter`, and carry `value` "
     "by it."},
    {"drop", l_drop, API_CHANGE, "", "value: any",
     "Lets the last widget take what is dragged, and returns that in the tick in which it is "
     "dropped."},
    {0},
};

const ApiModule ui_area_api = {
    .name = "ui",
    .functions = functions,
    .fields = (const ApiField[]){{"dragged", "any", get_dragged, 0, "ghost.ui.drag",
                                  "The value that is being dragged, or nil."},
                                 {0}},
    .on_tick = forget_areas,
};
