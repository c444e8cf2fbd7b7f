// ghost.tween: numbers in a table that glide to new values.
//
// A tween is a timer that rings at its end, a state, and a record: a list of the parts below. An
// ordinary move reads only the state, whose user values are the record and the target.
#include "api/app/timer_calls.h"
#include "kit/easing.h"
#include "vm/tables.h"
#include "vm/vm.h"

#include <math.h>

#define THREE_TYPES(family) "|\"" family "_in\"|\"" family "_out\"|\"" family "_in_out\""
#define EASING_TYPE "\"linear\"" EASING_FAMILIES(THREE_TYPES)

enum { OF_RECORD = 1, OF_TARGET };
enum { STATE = 1, TARGET, CURVE, ON_UPDATE, ON_DONE, FIRST_FIELD };
enum { KEY, FROM, TO, FIELD_SIZE };

typedef struct {
    StackSlot name; // Its key if that is an integer or a string, else nil. The record holds it.
    double from, to;
    double before, now; // After the tick before the latest move, and after that move.
    bool owned;         // No later tween has taken it over.
} TweenField;

// It loses its user values once it has ended.
typedef struct {
    Handle timer;
    double start; // On its clock, after the delay.
    double seconds, loops;
    double time;      // Of the latest move, from 0 to 1.
    int64_t moved_at; // Its tick.
    int easing, count;
    bool unscaled, yoyo, begun, has_curve, has_on_update;
    TweenField fields[];
} Tween;

// The states in the order of their making, and the records by their timer's slot plus 1.
static const char running_key, by_slot_key;
// At 1, a weak table that gives for each target, by key, the state of the tween that moves it.
static const char owners_key;

static Tween *state_of(lua_State *L, int record) {
    lua_rawgeti(L, record, STATE);
    Tween *tween = lua_touserdata(L, -1);
    lua_pop(L, 1);
    return tween;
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

// Replaces the key on top of the stack with the target's number for it.
static void read_field(lua_State *L, int target) {
    lua_pushvalue(L, -1);
    if (lua_gettable(L, target) != LUA_TNUMBER) {
        const char *key = vm_describe(L, -2);
        api_fail(L, "a tween moves numbers, but the target's %s is %s", key, vm_describe(L, -2));
    }
    lua_remove(L, -2);
}

// The field that moves the key at `key`, of the tween on top of the stack. NULL if that is none, or
// has ended.
static TweenField *field_for(lua_State *L, int key) {
    Tween *tween = lua_touserdata(L, -1);
    int top = lua_gettop(L), place = 0;
    bool found = false;
    if (tween && lua_getiuservalue(L, top, OF_RECORD) == LUA_TTABLE)
        for (; !found && place < tween->count; place++, lua_pop(L, 1)) {
            lua_rawgeti(L, top + 1, FIRST_FIELD + place * FIELD_SIZE + KEY);
            found = lua_rawequal(L, -1, key);
        }
    lua_settop(L, top);
    return found ? &tween->fields[place - 1] : NULL;
}

// Notes where the fields start, and takes them over from any earlier tween.
static void begin(lua_State *L, int record, Tween *tween, int target) {
    push_owners(L, target);
    int owners = lua_gettop(L), key = owners + 1;
    tween->moved_at = api_sim(L)->tick;
    for (int i = 0, at = FIRST_FIELD; i < tween->count; i++, at += FIELD_SIZE) {
        TweenField *field = &tween->fields[i];
        lua_rawgeti(L, record, at + KEY);
        lua_pushvalue(L, key);
        read_field(L, target);
        field->before = field->now = field->from = lua_tonumber(L, -1);
        field->owned = true;
        lua_rawseti(L, record, at + FROM);
        lua_pushvalue(L, key);
        lua_rawget(L, owners);
        TweenField *earlier = field_for(L, key);
        if (earlier && earlier != field) {
            const Tween *owner = lua_touserdata(L, -1);
            earlier->owned = false;
            if (owner->moved_at == tween->moved_at && earlier->now == field->now)
                field->before = earlier->before;
        }
        lua_pop(L, 1);
        lua_rawgeti(L, record, STATE);
        lua_rawset(L, owners);
    }
    lua_settop(L, owners - 1);
    tween->begun = true;
}

static double eased(lua_State *L, int record, const Tween *tween, double time) {
    if (time <= 0 || time >= 1 || !tween->has_curve) return easing_apply(tween->easing, time);
    lua_rawgeti(L, record, CURVE);
    lua_pushnumber(L, time);
    lua_call(L, 1, 1);
    if (lua_type(L, -1) != LUA_TNUMBER)
        api_fail(L, "a tween's ease must return a number, got %s", vm_describe(L, -1));
    return lua_tonumber(L, -1);
}

static void advance(Tween *tween, int64_t tick, double time, double part) {
    bool is_new_tick = tween->moved_at != tick;
    bool starts_again = time < tween->time && !tween->yoyo;
    tween->moved_at = tick;
    tween->time = time;
    for (TweenField *field = tween->fields; field < tween->fields + tween->count; field++) {
        if (!field->owned) continue;
        if (is_new_tick) field->before = field->now;
        field->now = part == 1 ? field->to : field->from + (field->to - field->from) * part;
        if (starts_again) field->before = field->now;
    }
}

// From the field `first` on. At either end they get the very values, integers too.
static void write_fields(lua_State *L, int record, const Tween *tween, double part, int first) {
    lua_rawgeti(L, record, TARGET);
    for (int i = first; i < tween->count; i++) {
        int at = FIRST_FIELD + i * FIELD_SIZE;
        if (!tween->fields[i].owned) continue;
        lua_rawgeti(L, record, at + KEY);
        if (part == 0 || part == 1)
            lua_rawgeti(L, record, at + (part == 0 ? FROM : TO));
        else
            lua_pushnumber(L, tween->fields[i].now);
        lua_settable(L, -3);
    }
    lua_pop(L, 1);
}

// Sets the fields for a `time` from 0 to 1.
static void move_fields(lua_State *L, int record, Tween *tween, double time) {
    int top = lua_gettop(L);
    if (!tween->begun) {
        lua_rawgeti(L, record, TARGET);
        begin(L, record, tween, top + 1);
    }
    double part = eased(L, record, tween, time);
    advance(tween, api_sim(L)->tick, time, part);
    write_fields(L, record, tween, part, 0);
    lua_settop(L, top);
}

static void notify(lua_State *L, int record, int part) {
    if (lua_rawgeti(L, record, part) != LUA_TFUNCTION) {
        lua_pop(L, 1);
        return;
    }
    lua_rawgeti(L, record, TARGET);
    lua_call(L, 1, 0);
}

static void show(lua_State *L, int record, Tween *tween, double time) {
    move_fields(L, record, tween, time);
    if (tween->has_on_update) notify(L, record, ON_UPDATE);
}

static void conclude(lua_State *L, int record) {
    Tween *tween = state_of(L, record);
    show(L, record, tween, tween->yoyo ? 0 : 1);
    notify(L, record, ON_DONE);
}

static int ring(lua_State *L) {
    conclude(L, lua_upvalueindex(1));
    return 0;
}

// Of the state on top of the stack.
static void forget(lua_State *L, const Tween *tween) {
    int state = lua_gettop(L);
    lua_getiuservalue(L, state, OF_RECORD);
    for (int which = OF_RECORD; which <= OF_TARGET; which++) {
        lua_pushnil(L);
        lua_setiuservalue(L, state, which);
    }
    api_store(L, &by_slot_key);
    lua_rawgeti(L, -1, (lua_Integer)tween->timer.slot + 1);
    if (!lua_rawequal(L, -1, state + 1)) return;
    lua_pushnil(L);
    lua_rawseti(L, -3, (lua_Integer)tween->timer.slot + 1);
}

// One that ended in this tick stays for the frames that show its last move.
static lua_Integer drop_ended(lua_State *L, int running) {
    const Simulation *sim = api_sim(L);
    lua_Integer count = (lua_Integer)lua_rawlen(L, running), kept = 0;
    for (lua_Integer i = 1; i <= count; i++, lua_pop(L, lua_gettop(L) - running)) {
        lua_rawgeti(L, running, i);
        const Tween *tween = lua_touserdata(L, -1);
        if (tween->moved_at != sim->tick && !timer_alive(sim, tween->timer))
            forget(L, tween);
        else if (++kept != i)
            lua_rawseti(L, running, kept);
    }
    for (; count > kept; count--) {
        lua_pushnil(L);
        lua_rawseti(L, running, count);
    }
    return kept;
}

// Moves the tween whose state is on top of the stack.
static void step(lua_State *L, Tween *tween, double time) {
    const StackSlot *state = stack_slot(L, -1);
    if (!tween->begun || tween->has_curve || tween->has_on_update) {
        stack_push(L, slot_user_value(state, OF_RECORD));
        show(L, lua_gettop(L), tween, time);
        return;
    }
    double part = easing_apply(tween->easing, time);
    advance(tween, api_sim(L)->tick, time, part);
    TableHead *target = slot_user_value(state, OF_TARGET)->pointer;
    int done = 0;
    for (; done < tween->count && part != 0 && part != 1; done++) {
        const TweenField *field = &tween->fields[done];
        if (field->owned && !table_replace(L, target, &field->name, slot_of_float(field->now)))
            break;
    }
    if (done == tween->count) return;
    stack_push(L, slot_user_value(state, OF_RECORD));
    write_fields(L, lua_gettop(L), tween, part, done);
}

static void step_all(lua_State *L) {
    const Simulation *sim = api_sim(L);
    api_store(L, &running_key);
    int running = lua_gettop(L);
    const double clocks[] = {timers_now(sim->timers, false), timers_now(sim->timers, true)};
    lua_Integer count = drop_ended(L, running);
    for (lua_Integer i = 1; i <= count; i++, lua_pop(L, lua_gettop(L) - running)) {
        lua_rawgeti(L, running, i);
        Tween *tween = lua_touserdata(L, -1);
        double elapsed = clocks[tween->unscaled] - tween->start;
        bool still = !tween->unscaled && sim->dt == 0;
        if (still || elapsed < 0 || tween->seconds == 0 || !timer_alive(sim, tween->timer))
            continue;
        double time = elapsed / tween->seconds;
        if (time >= 1) time = fmod(time, tween->yoyo ? 2 : 1);
        step(L, tween, time > 1 ? 2 - time : time);
    }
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

static void keep_callback(Options options, const char *name, int record, int part) {
    if (!option_push(options, name))
        lua_pushboolean(options.L, false);
    else if (!lua_isfunction(options.L, -1))
        option_bad(options, name, "a function");
    lua_rawseti(options.L, record, part);
}

static double read_loops(Options options) {
    if (option_push(options, "loops") && lua_tonumber(options.L, -1) == INFINITY) return INFINITY;
    return (double)option_integer(options, "loops", 1, INT32_MAX, 1);
}

// Returns how many there are.
static int keep_goals(lua_State *L, int record) {
    enum { TARGET_ARGUMENT = 1, GOALS = 3 };
    lua_Integer count = api_sorted_keys(L, GOALS), at = FIRST_FIELD;
    int keys = lua_gettop(L);
    for (lua_Integer i = 1; i <= count; i++, at += FIELD_SIZE) {
        lua_rawgeti(L, keys, i);
        lua_pushvalue(L, -1);
        if (lua_rawget(L, GOALS) != LUA_TNUMBER || !isfinite(lua_tonumber(L, -1))) {
            const char *key = vm_describe(L, -2);
            api_fail(L, "the goal for %s must be a number, got %s", key, vm_describe(L, -2));
        }
        lua_pushvalue(L, -2);
        read_field(L, TARGET_ARGUMENT);
        lua_rawseti(L, record, at + FROM);
        lua_rawseti(L, record, at + TO);
        lua_rawseti(L, record, at + KEY);
    }
    return (int)count;
}

static int l_to(lua_State *L) {
    enum { RECORD = 5 };
    if (!lua_istable(L, 1)) api_bad_argument(L, 1, "a table; move a handle from on_update");
    Tween tween = {.seconds = api_number(L, 2)};
    if (tween.seconds < 0) api_bad_argument(L, 2, "0 or more");
    api_expect(L, 3, LUA_TTABLE);
    lua_settop(L, 4);
    Options options = options_open(L, 4, &tween_options);
    owner_check(options);
    lua_createtable(L, FIRST_FIELD - 1 + 2 * FIELD_SIZE, 0);
    double delay = option_amount(options, "delay", 0);
    tween.loops = read_loops(options);
    tween.yoyo = option_flag(options, "yoyo", false);
    tween.unscaled = option_flag(options, "unscaled", false);
    tween.start = timers_now(api_sim(L)->timers, tween.unscaled) + delay;
    tween.has_curve = option_push(options, "ease") && lua_isfunction(L, -1);
    tween.has_on_update = option_given(options, "on_update");
    if (tween.has_curve)
        lua_rawseti(L, RECORD, CURVE);
    else
        tween.easing = option_choice(options, "ease", easing_names, EASING_QUAD_OUT);
    keep_callback(options, "on_update", RECORD, ON_UPDATE);
    keep_callback(options, "on_done", RECORD, ON_DONE);
    tween.count = keep_goals(L, RECORD);
    lua_pushvalue(L, 1);
    lua_rawseti(L, RECORD, TARGET);
    size_t size = sizeof tween + (size_t)tween.count * sizeof(TweenField);
    Tween *state = lua_newuserdatauv(L, size, OF_TARGET);
    for (int i = 0; i < tween.count; i++, lua_pop(L, 2)) {
        lua_rawgeti(L, RECORD, FIRST_FIELD + i * FIELD_SIZE + TO);
        state->fields[i] = (TweenField){.to = lua_tonumber(L, -1)};
        if (lua_rawgeti(L, RECORD, FIRST_FIELD + i * FIELD_SIZE + KEY) == LUA_TSTRING ||
            lua_isinteger(L, -1))
            state->fields[i].name = *stack_slot(L, -1);
    }
    lua_pushvalue(L, RECORD);
    lua_setiuservalue(L, -2, OF_RECORD);
    lua_pushvalue(L, 1);
    lua_setiuservalue(L, -2, OF_TARGET);
    lua_rawseti(L, RECORD, STATE);

    double length = tween.seconds > 0 ? tween.seconds * tween.loops * (1 + tween.yoyo) : 0;
    lua_pushvalue(L, RECORD);
    lua_pushcclosure(L, ring, 1);
    tween.timer = timer_start(L, &(TimerDesc){delay + length, 0, tween.unscaled});
    *state = tween;
    api_store(L, &by_slot_key);
    lua_pushvalue(L, RECORD);
    lua_rawseti(L, -2, (lua_Integer)tween.timer.slot + 1);
    api_store(L, &running_key);
    lua_rawgeti(L, RECORD, STATE);
    lua_rawseti(L, -2, (lua_Integer)lua_rawlen(L, -2) + 1);
    view_push(L, &tween_type, tween.timer);
    owner_adopt(options, &ownable_timer, tween.timer);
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
    if (lua_rawgeti(L, -1, (lua_Integer)timer.slot + 1) == LUA_TTABLE) conclude(L, lua_gettop(L));
    return 0;
}

static int l_value(lua_State *L) {
    const Simulation *sim = api_sim(L);
    api_expect(L, 1, LUA_TTABLE);
    lua_settop(L, 2);
    lua_pushvalue(L, 2);
    read_field(L, 1);
    api_store(L, &owners_key);
    lua_rawgeti(L, -1, 1);
    lua_pushvalue(L, 1);
    if (lua_rawget(L, -2) != LUA_TNIL) {
        lua_pushvalue(L, 2);
        lua_rawget(L, -2);
    }
    const Tween *tween = lua_touserdata(L, -1);
    const TweenField *field = field_for(L, 2);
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
