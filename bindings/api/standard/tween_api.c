// ghost.tween: numbers in a table that glide to new values.
//
// A tween is a timer that rings at its end, and a userdata: its state.
#include "api/app/timer_calls.h"
#include "kit/easing.h"
#include "vm/tables.h"
#include "vm/vm.h"

#include <math.h>
#include <string.h>

#define THREE_TYPES(family) "|\"" family "_in\"|\"" family "_out\"|\"" family "_in_out\""
#define EASING_TYPE "\"linear\"" EASING_FAMILIES(THREE_TYPES)

// A state's user values. If it has a curve or an `on_update`, those two follow its keys.
enum { TARGET = 1, ON_DONE, FIRST_KEY };
// With more keys than this, one user value is a list of them all.
enum { MOST_LOOSE_KEYS = 16 };

// A number as the game gave it, since at either end a field gets the very value.
typedef struct __attribute__((packed)) {
    lua_Integer bits;
    unsigned char tag;
} TweenEnd;

typedef struct {
    double before, now; // After the tick before the latest move, and after that move.
    TweenEnd from, to;
    bool owned; // No later tween has taken it over.
} TweenField;

typedef struct {
    Handle timer;
    double start; // On its clock, after the delay.
    double seconds;
    double time;      // Of the latest move, from 0 to 1.
    int64_t moved_at; // Its tick.
    int count;        // 0 once it has ended.
    uint8_t easing;
    bool unscaled, yoyo, begun, has_curve, has_on_update;
    TweenField fields[];
} Tween;

// The states in the order of their making, and by their timer's slot plus 1.
static const char running_key, by_slot_key;
// At 1, a weak table that gives for each target, by key, the state of the tween that moves it.
static const char owners_key;

static StackSlot slot_of(TweenEnd end) { return (StackSlot){.integer = end.bits, .tag = end.tag}; }

static double number_of(TweenEnd end) {
    StackSlot slot = slot_of(end);
    return slot_number(&slot);
}

static TweenEnd pop_end(lua_State *L) {
    TweenEnd end = {stack_slot(L, -1)->integer, stack_slot(L, -1)->tag};
    lua_pop(L, 1);
    return end;
}

static bool lists_keys(const Tween *tween) { return tween->count > MOST_LOOSE_KEYS; }
static int curve_place(const Tween *tween) {
    return FIRST_KEY + (lists_keys(tween) ? 1 : tween->count);
}
static int on_update_place(const Tween *tween) { return curve_place(tween) + 1; }

static const StackSlot *key_of(lua_State *L, int state, const Tween *tween, int field) {
    const StackSlot *slot = stack_slot(L, state);
    if (!lists_keys(tween)) return slot_user_value(slot, FIRST_KEY + field);
    return table_item(slot_user_value(slot, FIRST_KEY)->pointer, field + 1);
}

static void push_part(lua_State *L, int state, int part) {
    stack_push(L, slot_user_value(stack_slot(L, state), part));
}

static void set_part(lua_State *L, int state, int part, int value) {
    lua_pushvalue(L, value);
    lua_setiuservalue(L, state, part);
}

static void open_owners(lua_State *L) {
    api_store(L, &owners_key);
    api_push_weak_table(L, "k");
    lua_rawseti(L, -2, 1);
}

static void push_owners(lua_State *L, int target) {
    api_store(L, &owners_key);
    lua_rawgeti(L, -1, 1);
    lua_pushvalue(L, target);
    if (lua_rawget(L, -2) == LUA_TNIL) {
        lua_pop(L, 1);
        lua_newtable(L);
        lua_pushvalue(L, target);
        lua_pushvalue(L, -2);
        lua_rawset(L, -4);
    }
    lua_replace(L, -3);
    lua_pop(L, 1);
}

// Pushes the target's number for a key.
static void push_field(lua_State *L, int target, int key) {
    lua_pushvalue(L, key);
    if (lua_gettable(L, target) == LUA_TNUMBER) return;
    const char *name = vm_describe(L, key);
    api_fail(L, "a tween moves numbers, but the target's %s is %s", name, vm_describe(L, -2));
}

// The field that moves the key at `key`, of the tween on top of the stack. NULL if that is none, or
// has ended. The search starts at the field `likely`.
static TweenField *field_for(lua_State *L, int key, int likely) {
    Tween *tween = lua_touserdata(L, -1);
    for (int tried = 0; tween && tried < tween->count; tried++) {
        int i = (likely + tried) % tween->count;
        stack_push(L, key_of(L, -1, tween, i));
        bool found = lua_rawequal(L, -1, key);
        lua_pop(L, 1);
        if (found) return &tween->fields[i];
    }
    return NULL;
}

// Notes where the fields start, and takes them over from any earlier tween.
static void begin(lua_State *L, int state, Tween *tween) {
    push_part(L, state, TARGET);
    int target = lua_gettop(L), owners = target + 1, key = target + 2;
    push_owners(L, target);
    tween->moved_at = api_sim(L)->tick;
    for (int i = 0; i < tween->count; i++) {
        TweenField *field = &tween->fields[i];
        stack_push(L, key_of(L, state, tween, i));
        push_field(L, target, key);
        field->from = pop_end(L);
        field->before = field->now = number_of(field->from);
        field->owned = true;
        lua_pushvalue(L, key);
        lua_rawget(L, owners);
        TweenField *earlier = field_for(L, key, i);
        if (earlier && earlier != field) {
            const Tween *owner = lua_touserdata(L, -1);
            earlier->owned = false;
            if (owner->moved_at == tween->moved_at && earlier->now == field->now)
                field->before = earlier->before;
        }
        lua_pop(L, 1);
        lua_pushvalue(L, state);
        lua_rawset(L, owners);
    }
    lua_pop(L, 2);
    tween->begun = true;
}

static double eased(lua_State *L, int state, const Tween *tween, double time) {
    if (!tween->has_curve || time <= 0 || time >= 1) return easing_apply(tween->easing, time);
    push_part(L, state, curve_place(tween));
    lua_pushnumber(L, time);
    lua_call(L, 1, 1);
    if (lua_type(L, -1) != LUA_TNUMBER)
        api_fail(L, "a tween's ease must return a number, got %s", vm_describe(L, -1));
    return number_of(pop_end(L));
}

static void write_field(lua_State *L, int state, const StackSlot *key, StackSlot number) {
    TableHead *target = slot_user_value(stack_slot(L, state), TARGET)->pointer;
    if (table_replace(L, target, key, number)) return;
    push_part(L, state, TARGET);
    stack_push(L, key);
    stack_push(L, &number);
    lua_settable(L, -3);
    lua_pop(L, 1);
}

static void notify(lua_State *L, int state, int part) {
    if (lua_getiuservalue(L, state, part) != LUA_TFUNCTION) {
        lua_pop(L, 1);
        return;
    }
    push_part(L, state, TARGET);
    lua_call(L, 1, 0);
}

// Sets the fields for a `time` from 0 to 1.
static void show(lua_State *L, int state, Tween *tween, double time) {
    if (!tween->begun) begin(L, state, tween);
    double part = eased(L, state, tween, time);
    bool is_new_tick = tween->moved_at != api_sim(L)->tick;
    bool starts_again = time < tween->time && !tween->yoyo;
    tween->moved_at = api_sim(L)->tick;
    tween->time = time;
    for (int i = 0; i < tween->count; i++) {
        TweenField *field = &tween->fields[i];
        if (!field->owned) continue;
        double from = number_of(field->from), to = number_of(field->to);
        if (is_new_tick) field->before = field->now;
        field->now = part == 1 ? to : from + (to - from) * part;
        if (starts_again) field->before = field->now;
        write_field(L, state, key_of(L, state, tween, i),
                    part == 0   ? slot_of(field->from)
                    : part == 1 ? slot_of(field->to)
                                : slot_of_float(field->now));
    }
    if (tween->has_on_update) notify(L, state, on_update_place(tween));
}

// Of the state on top of the stack.
static void conclude(lua_State *L) {
    int state = lua_gettop(L);
    Tween *tween = lua_touserdata(L, state);
    show(L, state, tween, tween->yoyo ? 0 : 1);
    notify(L, state, ON_DONE);
}

static int ring(lua_State *L) {
    lua_pushvalue(L, lua_upvalueindex(1));
    conclude(L);
    return 0;
}

// The owners may keep the state on top of the stack, so it lets go of all that it holds.
static void forget(lua_State *L, Tween *tween) {
    int state = lua_gettop(L), part = TARGET;
    do lua_pushnil(L);
    while (lua_setiuservalue(L, state, part++));
    tween->count = 0;
    api_store(L, &by_slot_key);
    lua_rawgeti(L, -1, (lua_Integer)tween->timer.slot + 1);
    if (lua_rawequal(L, -1, state)) {
        lua_pushnil(L);
        lua_rawseti(L, -3, (lua_Integer)tween->timer.slot + 1);
    }
    lua_settop(L, state);
}

// Closes the gaps that ended tweens have left as `false`.
static void compact(lua_State *L, int running) {
    lua_Integer count = (lua_Integer)lua_rawlen(L, running), kept = 0;
    for (lua_Integer i = 1; i <= count; i++) {
        if (lua_rawgeti(L, running, i) == LUA_TUSERDATA && ++kept != i)
            lua_rawseti(L, running, kept);
        else
            lua_pop(L, 1);
    }
    for (; count > kept; count--) {
        lua_pushnil(L);
        lua_rawseti(L, running, count);
    }
}

// States and their targets are scattered, so the processor is asked for them some turns ahead: the
// state, then its target, then the fields.
static void fetch_ahead(const TableHead *running, lua_Integer place) {
    const StackSlot *state = table_item(running, place + 12);
    for (size_t at = 0; state && state->tag == SLOT_USERDATA && at < 256; at += 64)
        __builtin_prefetch((const char *)state->pointer + at);
    state = table_item(running, place + 8);
    if (state && state->tag == SLOT_USERDATA)
        __builtin_prefetch(slot_user_value(state, TARGET)->pointer);
    state = table_item(running, place + 4);
    if (state && state->tag == SLOT_USERDATA && ((const Tween *)slot_block(state))->count)
        table_fetch_ahead(slot_user_value(state, TARGET)->pointer);
}

static void step_all(lua_State *L) {
    const Simulation *sim = api_sim(L);
    api_store(L, &running_key);
    int running = lua_gettop(L), state = running + 1;
    const double clocks[] = {timers_now(sim->timers, false), timers_now(sim->timers, true)};
    lua_Integer count = (lua_Integer)lua_rawlen(L, running), gaps = 0;
    for (lua_Integer i = 1; i <= count; i++, lua_pop(L, 1)) {
        fetch_ahead(stack_slot(L, running)->pointer, i);
        Tween *tween =
            lua_rawgeti(L, running, i) == LUA_TUSERDATA ? lua_touserdata(L, state) : NULL;
        if (!tween || !timer_alive(sim, tween->timer)) {
            // One that ended in this tick stays for the frames that show its last move.
            if (tween && tween->moved_at != sim->tick) {
                forget(L, tween);
                lua_pushboolean(L, false);
                lua_rawseti(L, running, i);
            }
            gaps++;
            continue;
        }
        double elapsed = clocks[tween->unscaled] - tween->start;
        if ((!tween->unscaled && sim->dt == 0) || elapsed < 0 || tween->seconds == 0) continue;
        double time = elapsed / tween->seconds;
        if (time >= 1) time -= tween->yoyo ? 2 * floor(time / 2) : floor(time);
        show(L, state, tween, time > 1 ? 2 - time : time);
    }
    if (gaps > count / 8) compact(L, running);
}

static const ApiType tween_type = {
    .name = "ghost.Tween",
    .summary = "A running tween.",
    .fields =
        (const ApiField[]){
            {"remaining", "number", timer_get_remaining, 0, NULL, "Seconds to its end."}, {0}},
    .alive = timer_alive,
    .destroyer = "ghost.tween.cancel",
};

static const ApiOptions tween_options = {
    "ghost.TweenOptions", "How a tween moves.",
    (const ApiOption[]){
        {"ease?", EASING_TYPE "|fun(time: number): number", "Default `\"quad_out\"`."},
        {"delay?", "number", "Seconds before it reads the starting values and moves."},
        {"loops?", "number", "How often it plays: 1 by default, or `math.huge`."},
        {"yoyo?", "boolean", "Each play goes there and back, which takes twice as long."},
        {"unscaled?", "boolean", "Ignores pause and the time scale."},
        {"on_update?", "fun(target: any)", "Called after each move."},
        {"on_done?", "fun(target: any)", "Called at the end, unless it is cancelled."},
        OWNER_OPTION,
        {0}}};

// Pushes it, or nil, and returns its index.
static int push_callback(Options options, const char *name) {
    if (!option_push(options, name))
        lua_pushnil(options.L);
    else if (!lua_isfunction(options.L, -1))
        option_bad(options, name, "a function");
    return lua_gettop(options.L);
}

static double read_loops(Options options) {
    if (option_push(options, "loops") && lua_tonumber(options.L, -1) == INFINITY) return INFINITY;
    return (double)option_integer(options, "loops", 1, INT32_MAX, 1);
}

enum { TARGET_ARGUMENT = 1, GOALS = 3 };

// For the state on top of the stack. Reading the target may run a script, so that comes last.
static void keep_goals(lua_State *L, Tween *tween) {
    int state = lua_gettop(L), key = state + 1;
    if (lists_keys(tween)) {
        lua_createtable(L, tween->count, 0);
        lua_setiuservalue(L, state, FIRST_KEY);
    }
    lua_pushnil(L);
    for (int i = 0; i < tween->count && lua_nextinorder(L, GOALS); i++) {
        if (lua_type(L, -1) != LUA_TNUMBER || !isfinite(lua_tonumber(L, -1))) {
            const char *name = vm_describe(L, key);
            api_fail(L, "the goal for %s must be a number, got %s", name, vm_describe(L, key + 1));
        }
        tween->fields[i].to = pop_end(L);
        if (lists_keys(tween)) {
            push_part(L, state, FIRST_KEY);
            lua_pushvalue(L, key);
            lua_rawseti(L, -2, i + 1);
            lua_pop(L, 1);
        } else {
            set_part(L, state, FIRST_KEY + i, key);
        }
    }
    lua_settop(L, state);
    for (int i = 0; i < tween->count; i++, lua_pop(L, 2)) {
        stack_push(L, key_of(L, state, tween, i));
        push_field(L, TARGET_ARGUMENT, key);
    }
}

static int l_to(lua_State *L) {
    if (!lua_istable(L, 1)) api_bad_argument(L, 1, "a table; move a handle from on_update");
    Tween made = {.seconds = api_number(L, 2)};
    if (made.seconds < 0) api_bad_argument(L, 2, "0 or more");
    api_expect(L, GOALS, LUA_TTABLE);
    made.count = (int)api_count_keys(L, GOALS, INT32_MAX);
    lua_settop(L, 4);
    Options options = options_open(L, 4, &tween_options);
    owner_check(options);
    double delay = option_amount(options, "delay", 0), loops = read_loops(options);
    made.yoyo = option_flag(options, "yoyo", false);
    made.unscaled = option_flag(options, "unscaled", false);
    made.start = timers_now(api_sim(L)->timers, made.unscaled) + delay;
    made.has_curve = option_push(options, "ease") && lua_isfunction(L, -1);
    int curve = lua_gettop(L);
    if (!made.has_curve)
        made.easing = (uint8_t)option_choice(options, "ease", easing_names, EASING_QUAD_OUT);
    int on_update = push_callback(options, "on_update");
    int on_done = push_callback(options, "on_done");
    made.has_on_update = !lua_isnil(L, on_update);

    int parts =
        made.has_curve || made.has_on_update ? on_update_place(&made) : curve_place(&made) - 1;
    size_t size = sizeof made + (size_t)made.count * sizeof(TweenField);
    Tween *tween = memset(lua_newuserdatauv(L, size, parts), 0, size);
    *tween = made;
    int state = lua_gettop(L);
    set_part(L, state, TARGET, TARGET_ARGUMENT);
    set_part(L, state, ON_DONE, on_done);
    if (tween->has_on_update) set_part(L, state, on_update_place(tween), on_update);
    if (tween->has_curve) set_part(L, state, curve_place(tween), curve);
    keep_goals(L, tween);

    double length = tween->seconds > 0 ? tween->seconds * loops * (1 + tween->yoyo) : 0;
    lua_pushvalue(L, state);
    lua_pushcclosure(L, ring, 1);
    tween->timer = timer_start(L, &(TimerDesc){delay + length, 0, tween->unscaled});
    api_store(L, &by_slot_key);
    lua_pushvalue(L, state);
    lua_rawseti(L, -2, (lua_Integer)tween->timer.slot + 1);
    api_store(L, &running_key);
    lua_pushvalue(L, state);
    lua_rawseti(L, -2, (lua_Integer)lua_rawlen(L, -2) + 1);
    view_push(L, &tween_type, tween->timer);
    owner_adopt(options, &ownable_timer, tween->timer);
    return 1;
}

static int l_cancel(lua_State *L) {
    timer_cancel(L, view_check_any(L, 1, &tween_type));
    return 0;
}

static int l_finish(lua_State *L) {
    Handle timer = view_check_any(L, 1, &tween_type);
    if (!timer_alive(api_sim(L), timer)) return 0;
    timer_cancel(L, timer);
    api_store(L, &by_slot_key);
    if (lua_rawgeti(L, -1, (lua_Integer)timer.slot + 1) == LUA_TUSERDATA) conclude(L);
    return 0;
}

static int l_value(lua_State *L) {
    const Simulation *sim = api_sim(L);
    api_expect(L, 1, LUA_TTABLE);
    lua_settop(L, 2);
    push_field(L, 1, 2);
    api_store(L, &owners_key);
    lua_rawgeti(L, -1, 1);
    lua_pushvalue(L, 1);
    if (lua_rawget(L, -2) != LUA_TNIL) {
        lua_pushvalue(L, 2);
        lua_rawget(L, -2);
    }
    const Tween *tween = lua_touserdata(L, -1);
    const TweenField *field = field_for(L, 2, 0);
    if (field && sim->alpha < 1 && tween->moved_at == sim->tick && field->now == lua_tonumber(L, 3))
        lua_pushnumber(L, field->before + (field->now - field->before) * sim->alpha);
    else
        lua_pushvalue(L, 3);
    return 1;
}

static int l_ease(lua_State *L) {
    int easing = api_choice(L, 1, easing_names);
    lua_pushnumber(L, easing_apply(easing, api_number(L, 2)));
    return 1;
}

const ApiModule tween_api = {
    .name = "tween",
    .summary = "Animates numbers in a table to new values. They move each tick, after `update`.",
    .types = (const ApiType *const[]){&tween_type, NULL},
    .options = (const ApiOptions *const[]){&tween_options, NULL},
    .functions =
        (const ApiFunction[]){
            {"to", l_to, API_CHANGE,
             "target: table, seconds: number, goals: table<any, number>, "
             "options?: ghost.TweenOptions",
             "tween: ghost.Tween",
             "Moves the fields of `target` to the values in `goals`. It takes a field over from an "
             "earlier tween."},
            {"cancel", l_cancel, API_CHANGE, "tween: ghost.Tween", NULL,
             "Stops a tween where it is."},
            {"finish", l_finish, API_CHANGE, "tween: ghost.Tween", NULL,
             "Jumps to a tween's end, and calls its callbacks. Does nothing to one that has "
             "ended."},
            {"value", l_value, API_READ, "target: table, key: any", "value: number",
             "`target[key]`. In `draw`, if a tween has just moved it, the value between the last "
             "two "
             "ticks, which is smooth on a fast screen."},
            {"ease", l_ease, API_READ, "easing: " EASING_TYPE ", time: number", "part: number",
             "An easing function's value at a time from 0 to 1."},
            {0}},
    .open = open_owners,
    .on_tick = step_all,
};
