// A top level's calls to the host are made once. When it runs again, a call with the same arguments
// gets the results that it got before; a new call is made; and what a call that is gone had created
// is destroyed.
#include "reload/slot.h"
#include "reload/unit.h"
#include "vm/publish.h"

#include <stdio.h>
#include <string.h>

enum { HASH_DEPTH = 4, MAX_CANDIDATES = 64 };

typedef struct {
    uint64_t loose, exact;
} Hashes;

static Hashes hash_argument(lua_State *L, Reload *reload, int index, int depth, const char *held);

static Hashes both(uint64_t hash) { return (Hashes){hash, hash}; }

// `held` is the function's `held_option`, or NULL.
static Hashes hash_table(lua_State *L, Reload *reload, int table, int depth, const char *held) {
    Hashes sum = both(LUA_TTABLE);
    if (depth == 0 || !lua_checkstack(L, 8)) return sum;
    if (lua_getmetatable(L, table)) {
        lua_pop(L, 1);
        return sum;
    }
    for (lua_pushnil(L); lua_next(L, table); lua_pop(L, 1)) {
        int top = lua_gettop(L);
        uint64_t key = hash_argument(L, reload, top - 1, 0, NULL).loose;
        Hashes value = hash_argument(L, reload, top, depth - 1, NULL);
        const char *name = held ? api_to_name(L, top - 1) : NULL;
        sum.loose += hash_mix(key, name && strcmp(name, held) == 0 ? 0 : value.loose);
        sum.exact += hash_mix(key, value.exact);
    }
    return sum;
}

static Hashes hash_argument(lua_State *L, Reload *reload, int index, int depth, const char *held) {
    if (lua_type(L, index) <= LUA_TSTRING) return both(identity_on_stack(L, index));
    const UnitRun *run = reload->running;
    const lua_Code *code = slot_is_lua_function(L, index) ? lua_tocode(L, index) : NULL;
    if (code && code->tag) return (Hashes){code->tag, hash_mix(code->tag, code->body)};
    if (!run_has_made_value(L, run, index))
        return both(hash_mix(LUA_TUSERDATA, vm_serial(L, index)));
    return lua_istable(L, index) ? hash_table(L, reload, index, depth, held) : both(LUA_TTHREAD);
}

static Call describe_call(lua_State *L, Reload *reload, const ApiFunction *function) {
    Call call = {function, key_of(function), .arguments = lua_gettop(L), .earlier = -1};
    call.script = reload_running_script(L, reload, &call.line);
    for (int i = 1; i <= call.arguments; i++) {
        Hashes hashes = hash_argument(L, reload, i, HASH_DEPTH, function->held_option);
        call.loose = hash_mix(call.loose, hashes.loose);
        call.exact = hash_mix(call.exact, hashes.exact);
    }
    return call;
}

// The earlier call with these arguments, or -1. Each is given out once.
static int find_earlier(Reload *reload, const Call *call) {
    Attempt *attempt = &reload->attempt;
    const Call *calls = reload->running->earlier->calls.items;
    // Places are stored plus 2, so that 1 ends a chain.
    int first = (int)key_map_get(&attempt->calls_by_argument, call->loose) - 2, found = -1;
    if (first < 0) return -1;
    while (first >= 0 && calls[first].is_repeated) first = attempt->next_alike[first];
    key_map_put(&reload->scratch, &attempt->calls_by_argument, call->loose,
                first < 0 ? 1 : (uint64_t)first + 2);
    for (int i = first, tried = 0; i >= 0 && tried < MAX_CANDIDATES; i = attempt->next_alike[i]) {
        tried++;
        if (calls[i].is_repeated) continue;
        if (calls[i].exact == call->exact) return i;
        if (found < 0) found = i;
    }
    return found;
}

// The old source makes the calls that it made before, even if what it reads for them has changed.
static int find_next_of_kind(const Reload *reload, const Call *call) {
    const UnitRun *earlier = reload->running->earlier;
    int first = reload->attempt.last_kept + 1;
    for (int i = first; i < MIN((int)earlier->calls.count, first + MAX_CANDIDATES); i++) {
        const Call *other = &earlier->calls.items[i];
        if (!other->is_repeated && other->function == call->function && other->line == call->line)
            return i;
    }
    return -1;
}

static void push_record(lua_State *L, const UnitRun *run, const Call *call) {
    run_push_part(L, run, RUN_CALLS);
    lua_rawgeti(L, -1, call - run->calls.items + 1);
    lua_replace(L, -2);
}

// Puts the record under the arguments. It holds the function at 0.
static void start_record(lua_State *L, int arguments) {
    uint64_t mark = serials_mark(L);
    lua_createtable(L, arguments + 1, 1);
    serials_rewind(L, mark);
    lua_Debug frame;
    if (lua_getstack(L, 0, &frame) && lua_getinfo(L, "f", &frame)) lua_rawseti(L, -2, 0);
    for (int i = 1; i <= arguments; i++) {
        lua_pushvalue(L, i);
        lua_rawseti(L, -2, i);
    }
    lua_insert(L, 1);
}

// The record is at 1, and the results are on top of the stack.
static int finish_record(lua_State *L, UnitRun *run, const Call *call) {
    int first = lua_gettop(L) - call->results + 1;
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    for (int i = 0; i < call->results; i++) {
        field_log_follow(L, run, first + i);
        lua_pushvalue(L, first + i);
        lua_rawseti(L, 1, call->arguments + 1 + i);
    }
    run_push_part(L, run, RUN_CALLS);
    lua_pushvalue(L, 1);
    lua_rawseti(L, -2, (lua_Integer)run->calls.count + 1);
    lua_pop(L, 1);
    if (!ARRAY_PUSH(&run->calls, *call)) api_fail(L, "not enough memory");
    return call->results;
}

static int keep_call(lua_State *L, Reload *reload, Call *call) {
    UnitRun *run = reload->running;
    Call *earlier = &run->earlier->calls.items[call->earlier];
    earlier->is_repeated = true;
    reload->attempt.last_kept = call->earlier;
    call->fate = CALL_KEPT;
    call->results = earlier->results;
    call->created = earlier->created;
    start_record(L, call->arguments);
    luaL_checkstack(L, call->results + 2, NULL);
    push_record(L, run->earlier, earlier);
    int record = lua_gettop(L);
    for (int i = 1; i <= call->results; i++) lua_rawgeti(L, record, earlier->arguments + i);
    return finish_record(L, run, call);
}

static bool is_new_view(lua_State *L, int index, uint64_t mark) {
    const View *view = view_at(L, index);
    return view && view->serial > mark;
}

static bool made_objects(lua_State *L, int result, uint64_t mark) {
    if (!lua_istable(L, result)) return is_new_view(L, result, mark);
    lua_rawgeti(L, result, 1);
    bool made = is_new_view(L, -1, mark);
    lua_pop(L, 1);
    return made;
}

// The binding may change its arguments, so a copy of them waits outside the stack.
static int make_call(lua_State *L, UnitRun *run, Call *call) {
    uint64_t mark = serials_mark(L);
    start_record(L, call->arguments);
    run_push_part(L, run, RUN_CALLS);
    lua_pushvalue(L, 1);
    lua_Integer waiting = -(lua_Integer)++run->calls_begun;
    lua_rawseti(L, -2, waiting);
    lua_pop(L, 1);
    lua_remove(L, 1);
    call->results = vm_call_api(L, call->function);
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    int first = lua_gettop(L) - call->results + 1;
    bool is_change = call->function->effect == API_CHANGE;
    bool is_handle = call->results > 0 && view_at(L, first);
    call->created = call->results > 0 && is_change && made_objects(L, first, mark);
    run_push_part(L, run, RUN_CALLS);
    lua_rawgeti(L, -1, waiting);
    lua_insert(L, 1);
    lua_pushnil(L);
    lua_rawseti(L, -2, waiting);
    lua_pop(L, 1);
    // What a load returns, other than a handle, is read afresh each time.
    if (!is_change && call->function->returns && !is_handle) return call->results;
    return finish_record(L, run, call);
}

static int intercept(lua_State *L, const ApiFunction *function) {
    if (function->effect == API_READ) return vm_call_api(L, function);
    Reload *reload = reload_of(L);
    UnitRun *run = reload->running;
    if (function->effect == API_DATA && lua_type(L, 1) == LUA_TSTRING)
        return readings_read(L, run, function);
    reload->scratch.L = L;
    Call call = describe_call(L, reload, function);
    call.fate = function->effect & (API_DRAW | API_PEN) ? CALL_PAINT : CALL_MADE;
    if (run->kind == RUN_FIRST) return make_call(L, run, &call);
    if (call.fate != CALL_PAINT) {
        bool is_change = function->effect == API_CHANGE;
        call.earlier = find_earlier(reload, &call);
        if (call.earlier < 0 && run->kind == RUN_BASE && (is_change || !function->returns))
            call.earlier = find_next_of_kind(reload, &call);
        if (call.earlier >= 0) return keep_call(L, reload, &call);
        if (is_change && function->returns && run->kind == RUN_BASE)
            api_fail(L, "the old source makes a call that it did not make before");
        reload->attempt.needs_walk |= run->kind == RUN_EDIT; // The host may keep its arguments.
        if (function->returns || !is_change) return make_call(L, run, &call);
        call.fate = CALL_DEFERRED;
    }
    start_record(L, call.arguments);
    return finish_record(L, run, &call);
}

void call_log_start(Reload *reload) {
    UnitRun *earlier = reload->running->earlier;
    Attempt *attempt = &reload->attempt;
    if (earlier) {
        attempt->last_kept = -1;
        attempt->calls_by_argument = (KeyMap){0};
        attempt->next_alike = SCRATCH_NEW(&reload->scratch, int, earlier->calls.count);
    }
    for (size_t i = earlier ? earlier->calls.count : 0; i-- > 0;) {
        Call *call = &earlier->calls.items[i];
        call->is_repeated = false;
        attempt->next_alike[i] = (int)key_map_get(&attempt->calls_by_argument, call->loose) - 2;
        key_map_put(&reload->scratch, &attempt->calls_by_argument, call->loose, i + 2);
    }
    vm_intercept(reload->scratch.L, intercept);
}

void call_log_stop(Reload *reload) {
    vm_intercept(reload->scratch.L, NULL);
    field_log_stop(reload->scratch.L, reload->running);
}

// After the runs

static uint64_t hash_painting(const UnitRun *run) {
    uint64_t hash = 0;
    ARRAY_EACH (const Call, call, &run->calls)
        if (call->fate == CALL_PAINT) hash = hash_mix(hash, hash_mix(call->loose, call->exact));
    return hash;
}

bool is_dead_view(lua_State *L, int index) {
    const View *view = view_at(L, index);
    return view && !view->type->alive(api_sim(L), view->handle);
}

// A change to something that the game has since destroyed is left out.
static void make_deferred(lua_State *L, const UnitRun *run, const Call *call) {
    luaL_checkstack(L, call->arguments + LUA_MINSTACK, NULL);
    push_record(L, run, call);
    int record = lua_gettop(L);
    bool is_moot = false;
    for (int i = 0; i <= call->arguments; i++) {
        lua_rawgeti(L, record, i);
        is_moot |= is_dead_view(L, -1) && call->fate != CALL_PAINT;
    }
    if (!is_moot && lua_pcall(L, call->arguments, 0, 0) != LUA_OK) {
        if (call->script && lua_isstring(L, -1))
            lua_pushfstring(L, "%s:%d: %s", call->script->path, call->line, lua_tostring(L, -1));
        lua_error(L);
    }
    lua_settop(L, record - 1);
}

void call_log_make_deferred(Reload *reload, const Unit *unit) {
    const UnitRun *run = unit->edit;
    bool repaint = hash_painting(run) != hash_painting(run->earlier);
    ARRAY_EACH (const Call, call, &run->calls)
        if (call->fate == CALL_DEFERRED || (call->fate == CALL_PAINT && repaint))
            make_deferred(reload->scratch.L, run, call);
}

static lua_CFunction find_function(const char *full_name) {
    for (const ApiModule *const *module = api_modules; *module; module++) {
        for (const ApiFunction *f = (*module)->functions; f && f->name; f++) {
            char name[128];
            snprintf(name, sizeof name, "ghost.%s.%s", (*module)->name, f->name);
            if (strcmp(name, full_name) == 0) return f->call;
        }
    }
    return NULL;
}

// Pops a value, and destroys it if it is a handle that can be.
static void destroy(lua_State *L) {
    const View *view = view_at(L, -1);
    lua_CFunction destroyer =
        view && view->type->destroyer ? find_function(view->type->destroyer) : NULL;
    int top = lua_gettop(L);
    if (destroyer) {
        lua_pushcfunction(L, destroyer);
        lua_insert(L, top);
        lua_pcall(L, 1, 0, 0);
    }
    lua_settop(L, top - 1);
}

static void push_result(lua_State *L, const UnitRun *run, const Call *call) {
    push_record(L, run, call);
    lua_rawgeti(L, -1, call->arguments + 1);
    lua_replace(L, -2);
}

static void destroy_results(lua_State *L, const UnitRun *run, const Call *call) {
    push_result(L, run, call);
    for (lua_Integer i = lua_istable(L, -1) ? (lua_Integer)lua_rawlen(L, -1) : 0; i > 0; i--) {
        lua_rawgeti(L, -1, i);
        destroy(L);
    }
    destroy(L);
}

// A new call that stands where a removed one of the same function stood is that one, edited. Those
// who hold the old object get the new.
static void pair_edited_calls(lua_State *L, const UnitRun *run, bool *is_replaced) {
    const UnitRun *base = run->earlier;
    size_t next = 0;
    ARRAY_EACH (const Call, call, &run->calls) {
        if (call->fate == CALL_KEPT) next = (size_t)call->earlier + 1;
        for (size_t i = next; call->fate != CALL_KEPT && i < base->calls.count; i++) {
            const Call *old = &base->calls.items[i];
            if (old->is_repeated || i - next > MAX_CANDIDATES) break;
            if (old->function != call->function) continue;
            is_replaced[i] = true;
            next = i + 1;
            if (!old->created || !call->created) break;
            push_result(L, base, old);
            push_result(L, run, call);
            if (view_at(L, -2))
                reload_add_swap(L);
            else
                lua_pop(L, 2);
            break;
        }
    }
}

void call_log_retire_removed(Reload *reload, const Unit *unit) {
    lua_State *L = reload->scratch.L;
    const UnitRun *base = unit->edit->earlier;
    bool *is_replaced = SCRATCH_NEW(&reload->scratch, bool, base->calls.count);
    pair_edited_calls(L, unit->edit, is_replaced);
    for (size_t i = base->calls.count; i-- > 0;) {
        const Call *call = &base->calls.items[i];
        if (call->is_repeated || call->function->effect != API_CHANGE) continue;
        if (call->created)
            destroy_results(L, base, call);
        else if (!is_replaced[i] && call->script)
            report_stale(reload, call->script->path, call->line,
                         "the removed call of '%s' stays in effect until a restart",
                         call->function->name);
    }
}
