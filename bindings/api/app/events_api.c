// ghost.events: subscriptions, and the delivery of the event queue to them.
#include "api/app/delivery.h"
#include "api/owner.h"
#include "sim/event_history.h"
#include "vm/publish.h"
#include "vm/remains.h"
#include "vm/vm.h"

#include <string.h>

#define MAX_EVENTS_A_TICK 1000000
#define EMITTED "emitted" // An internal event whose value is a place in the table of emitted ones.

enum { HANDLER = 1, NAME }; // A subscription's user values.

// Each event's name leads to a list of subscriptions, with the number of ended ones at index 0.
static const char lists_key, emitted_key;

static bool subscription_alive(const Simulation *sim, Handle handle) {
    return pool_alive(sim->subscriptions, handle);
}

static void get_name(lua_State *L, Handle handle, int which) {
    (void)handle;
    lua_getiuservalue(L, 1, which);
}

static const ApiType subscription_type = {
    .name = "ghost.Subscription",
    .summary = "One handler registered for one event.",
    .fields =
        (const ApiField[]){{"name", "string", get_name, NAME, NULL, "The event's name."}, {0}},
    .alive = subscription_alive,
    .destroyer = "ghost.events.off",
    .user_values = 2,
};

static int l_off(lua_State *L);

static void end_subscription(lua_State *L, Handle handle) {
    lua_pushcfunction(L, l_off);
    view_push(L, &subscription_type, handle);
    lua_call(L, 1, 0);
}

static int l_on(lua_State *L) {
    const char *name = api_name(L, 1);
    api_expect(L, 2, LUA_TFUNCTION);
    static const Ownable ownable = {&subscription_type, end_subscription};
    lua_settop(L, 3);
    Options options = options_open(L, 3, &owner_options);
    owner_check(options);
    api_store(L, &lists_key);
    luaL_getsubtable(L, -1, name);
    Handle handle;
    if (!pool_claim(api_sim(L)->subscriptions, &handle)) api_fail(L, "not enough memory");
    view_push(L, &subscription_type, handle);
    lua_pushvalue(L, 2);
    lua_setiuservalue(L, -2, HANDLER);
    lua_pushvalue(L, 1);
    lua_setiuservalue(L, -2, NAME);
    lua_pushvalue(L, -1);
    lua_rawseti(L, -3, (lua_Integer)lua_rawlen(L, -3) + 1);
    owner_adopt(options, &ownable, handle);
    return 1;
}

// Pushes a list of the live subscriptions in `list`, or nil. The old list may be in use.
static void push_compacted(lua_State *L, int list) {
    lua_newtable(L);
    lua_Integer kept = 0;
    for (lua_Integer i = 1; lua_rawgeti(L, list, i) != LUA_TNIL; i++) {
        const View *view = lua_touserdata(L, -1);
        if (subscription_alive(api_sim(L), view->handle))
            lua_rawseti(L, -2, ++kept);
        else
            lua_pop(L, 1);
    }
    lua_pop(L, kept > 0 ? 1 : 2);
    if (kept == 0) lua_pushnil(L);
}

static int l_off(lua_State *L) {
    enum { LISTS = 2, EVENT_NAME, LIST };
    Handle handle = view_check_any(L, 1, &subscription_type);
    if (!subscription_alive(api_sim(L), handle)) return 0;
    pool_release(api_sim(L)->subscriptions, handle);
    lua_settop(L, 1);
    lua_pushnil(L);
    lua_setiuservalue(L, 1, HANDLER);
    api_store(L, &lists_key);
    lua_getiuservalue(L, 1, NAME);
    lua_pushvalue(L, EVENT_NAME);
    if (lua_rawget(L, LISTS) == LUA_TNIL) return 0;
    lua_rawgeti(L, LIST, 0);
    lua_Integer ended = lua_tointeger(L, -1) + 1;
    lua_pushinteger(L, ended);
    lua_rawseti(L, LIST, 0);
    if (ended * 2 < (lua_Integer)lua_rawlen(L, LIST)) return 0;
    lua_pushvalue(L, EVENT_NAME);
    push_compacted(L, LIST);
    lua_rawset(L, LISTS);
    return 0;
}

static int l_emit(lua_State *L) {
    api_name(L, 1);
    EventQueue *queue = api_sim(L)->events;
    if (events_count(queue) >= MAX_EVENTS_A_TICK)
        api_fail(L, "more than %d events in one tick, which is the limit", MAX_EVENTS_A_TICK);
    int count = lua_gettop(L);
    api_store(L, &emitted_key);
    lua_rawgeti(L, -1, 0);
    lua_Integer first = lua_tointeger(L, -1) + 1;
    lua_pushinteger(L, first + count - 1);
    lua_rawseti(L, count + 1, 0);
    for (int i = 0; i < count; i++) {
        lua_pushvalue(L, i + 1);
        lua_rawseti(L, count + 1, first + i);
    }
    events_push(queue, EMITTED, EVENT_INTERNAL, 2,
                (EventValue[]){event_integer(first), event_integer(count)});
    return 0;
}

static const ApiType *type_of(lua_State *L, const EventValue *value) {
    const ApiType *type = view_type_named(L, value->text);
    if (!type) api_fail(L, "no module describes the type %s", value->text);
    return type;
}

static bool is_stale(lua_State *L, const Event *event) {
    for (int i = 0; (event->flags & EVENT_NEEDS_LIVE) && i < event->count; i++) {
        const EventValue *value = &event->values[i];
        if (value->kind == EVENT_HANDLE && !type_of(L, value)->alive(api_sim(L), value->handle))
            return true;
    }
    return false;
}

// Calls the handlers in the list at `list` with the values above it. One added meanwhile waits.
static void call_handlers(lua_State *L, int list, const Event *event) {
    int values = lua_gettop(L) - list;
    luaL_checkstack(L, values + 8, NULL);
    lua_Integer count = (lua_Integer)lua_rawlen(L, list);
    bool for_all = event->flags & EVENT_MEETING;
    for (int value = 1; for_all && value <= values; value++) remains_expect(L, list + value);
    for (lua_Integer i = 1; i <= count && (for_all || !is_stale(L, event)); i++) {
        lua_settop(L, list + values);
        lua_rawgeti(L, list, i);
        if (lua_getiuservalue(L, -1, HANDLER) == LUA_TNIL) continue;
        for (int value = 1; value <= values; value++) lua_pushvalue(L, list + value);
        lua_call(L, values, 0);
    }
}

static EventValue event_value_at(lua_State *L, int index) {
    const View *view = view_at(L, index);
    if (view) return event_handle(view->type->name, view->handle);
    switch (lua_type(L, index)) {
    case LUA_TNIL: return (EventValue){EVENT_NIL};
    case LUA_TBOOLEAN: return event_flag(lua_toboolean(L, index));
    case LUA_TSTRING: return event_text(lua_tostring(L, index));
    case LUA_TNUMBER:
        return lua_isinteger(L, index) ? event_integer(lua_tointeger(L, index))
                                       : event_number(lua_tonumber(L, index));
    default: return (EventValue){EVENT_HANDLE, luaL_typename(L, index)};
    }
}

// Keeps an emitted event for the inspector: its name is at `name`, with its values above.
static void note_emitted(lua_State *L, int name) {
    const Simulation *sim = api_sim(L);
    EventValue values[EVENT_HISTORY_VALUES];
    int count = lua_gettop(L) - name;
    for (int i = 0; i < MIN(count, EVENT_HISTORY_VALUES); i++)
        values[i] = event_value_at(L, name + 1 + i);
    event_history_add(sim->host->history, sim->tick, lua_tostring(L, name), count, values);
}

static void deliver_emitted(lua_State *L, int lists, const Event *event) {
    lua_Integer first = event->values[0].integer, count = event->values[1].integer;
    luaL_checkstack(L, (int)count + 4, NULL);
    api_store(L, &emitted_key);
    int emitted = lua_gettop(L), list = emitted + 1;
    for (lua_Integer i = first; i < first + count; i++) {
        lua_rawgeti(L, emitted, i);
        lua_pushnil(L);
        lua_rawseti(L, emitted, i);
    }
    if (api_host(L)->history) note_emitted(L, list);
    lua_pushvalue(L, list);
    if (lua_rawget(L, lists) == LUA_TNIL) return;
    lua_replace(L, list);
    call_handlers(L, list, event);
}

static void push_value(lua_State *L, const EventValue *value) {
    switch (value->kind) {
    case EVENT_NIL: lua_pushnil(L); break;
    case EVENT_FLAG: lua_pushboolean(L, value->flag); break;
    case EVENT_INTEGER: lua_pushinteger(L, value->integer); break;
    case EVENT_NUMBER: lua_pushnumber(L, value->number); break;
    case EVENT_TEXT: lua_pushstring(L, value->text); break;
    case EVENT_HANDLE: view_push(L, type_of(L, value), value->handle); break;
    }
}

static void deliver_from_host(lua_State *L, int lists, const Event *event) {
    if (is_stale(L, event)) return;
    for (const ApiModule *const *module = api_modules; *module; module++) {
        if (!(*module)->on_event) continue;
        (*module)->on_event(L, event);
        lua_settop(L, lists);
    }
    if (event->flags & EVENT_INTERNAL) return;
    const Simulation *sim = api_sim(L);
    if (sim->host->history)
        event_history_add(sim->host->history, sim->tick, event->name, event->count, event->values);
    if (lua_getfield(L, lists, event->name) == LUA_TNIL) return;
    luaL_checkstack(L, EVENT_MAX_VALUES + 4, NULL);
    for (int i = 0; i < event->count; i++) push_value(L, &event->values[i]);
    call_handlers(L, lists + 1, event);
}

void events_deliver(lua_State *L) {
    const Simulation *sim = api_sim(L);
    owners_settle(L); // Of the entities that the world's step removed.
    api_store(L, &lists_key);
    int lists = lua_gettop(L);
    for (Event event; events_next(sim->events, &event);) {
        if (strcmp(event.name, EMITTED) == 0)
            deliver_emitted(L, lists, &event);
        else
            deliver_from_host(L, lists, &event);
        lua_settop(L, lists);
        lua_poll(L, 0); // A handler that is a C function does not poll.
    }
    bool lost = events_lost(sim->events), full = events_count(sim->events) == EVENTS_MAX;
    events_clear(sim->events);
    remains_forget(L);
    api_store(L, &emitted_key);
    lua_pushinteger(L, 0);
    lua_rawseti(L, -2, 0);
    lua_settop(L, lists - 1);
    if (lost && full)
        api_fail(L,
                 "more than %d contacts, overlaps and other events in one tick, which is the limit",
                 EVENTS_MAX);
    if (lost) api_fail(L, "not enough memory for this tick's events");
}

const ApiModule events_api = {
    .name = "events",
    .summary = "Events from Ghost and from the game. They reach their handlers in order at the end "
               "of the tick, so a handler may create or destroy anything.",
    .types = (const ApiType *const[]){&subscription_type, NULL},
    .options = (const ApiOptions *const[]){&owner_options, NULL},
    .functions =
        (const ApiFunction[]){{"on", l_on, API_CHANGE,
                               "name: string, handler: function, options?: ghost.OwnerOptions",
                               "subscription: ghost.Subscription",
                               "Calls `handler` with the values of each event of that name."},
                              {"off", l_off, API_CHANGE, "subscription: ghost.Subscription", NULL,
                               "Ends a subscription at once."},
                              {"emit", l_emit, API_CHANGE, "name: string, ...: any", NULL,
                               "Queues an event of the game's own, for the end of this tick."},
                              {0}},
};
