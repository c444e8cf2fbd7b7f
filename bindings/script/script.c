#include "script/script.h"

#include "api/app/delivery.h"
#include "api/job/pool.h"
#include "api/pak/mods_module.h"
#include "api/ui/ui_calls.h"
#include "core/checksum.h"
#include "core/nearest.h"
#include "core/text.h"
#include "platform/signals.h"
#include "reload/reload.h"
#include "sandbox/sandbox.h"
#include "script/drawn_reads.h"
#include "script/kept_settings.h"
#include "script/survey.h"
#include "ui/ui.h"

// Loading and `init` may take this many times as long as a tick.
#define START_PATIENCE 3
// A player's run has no time limit until the player closes it. Then a call has this many seconds.
#define CLOSING_SECONDS 2
#define CLOSING_QUIT_SECONDS 30
#define MOST_ERRORS_A_CALL 1000

static const char game_key, draw_key;
static const char *const callbacks[] = {"init", "update", "draw", "reloaded", "quit", NULL};

static const char right_form[] = "must return a table of its functions, like this:\n\n"
                                 "    local game = {}\n"
                                 "    function game.update(dt) end\n"
                                 "    function game.draw() end\n"
                                 "    return game";

// Calls one of the game's callbacks, if it has it, with the values on top of the stack.
static void call_game(lua_State *L, const char *name, int arguments) {
    lua_rawgetp(L, LUA_REGISTRYINDEX, &game_key);
    int type = lua_getfield(L, -1, name);
    if (type == LUA_TNIL) return;
    if (type != LUA_TFUNCTION && type != LUA_TTABLE)
        api_fail(L, "%s:1: game.%s must be a function, got %s", paks_main_script(api_host(L)->paks),
                 name, vm_describe(L, -1));
    lua_remove(L, -2);
    lua_insert(L, -arguments - 1);
    lua_call(L, arguments, 0);
}

// Warns of `function game.udpate()`, and of `game.load` from LÖVE.
static void check_callback_names(lua_State *L, int game, const char *path) {
    api_sorted_keys(L, game);
    for (lua_Integer i = 1; lua_rawgeti(L, game + 1, i) != LUA_TNIL; i++, lua_settop(L, game + 1)) {
        const char *key = api_to_name(L, -1);
        if (!key || text_index(callbacks, key) >= 0 || lua_rawget(L, game) != LUA_TFUNCTION)
            continue;
        Nearest nearest = nearest_to(strcmp(key, "load") == 0 ? "init" : key);
        for (const char *const *name = callbacks; *name; name++) nearest_offer(&nearest, *name);
        if (nearest.distance > 1) continue;
        lua_pushstring(L, nearest.best);
        if (lua_rawget(L, game) == LUA_TNIL)
            outbox_log(api_sim(L), LOG_WARN, "lua",
                       "%s: Ghost never calls game.%s; did you mean game.%s?", path, key,
                       nearest.best);
    }
}

// Warns of `function game:update(dt)`, whose `self` would get the time and whose `dt` nothing.
static void check_callback_forms(lua_State *L, int game, const char *path) {
    for (const char *const *name = callbacks; *name; name++, lua_settop(L, game)) {
        lua_pushstring(L, *name);
        const char *first = lua_rawget(L, game) == LUA_TFUNCTION ? lua_getlocal(L, NULL, 1) : NULL;
        if (first && strcmp(first, "self") == 0)
            outbox_log(api_sim(L), LOG_WARN, "lua",
                       "%s: Ghost passes no 'self'; write game.%s with a dot, not a colon", path,
                       *name);
    }
}

static void load_main(lua_State *L, void *data) {
    (void)data;
    lua_setwriter(L, LUA_WRITER_LOAD);
    kept_settings_apply(L);
    const char *path = paks_main_script(api_host(L)->paks);
    sandbox_run_file(L, path, 0);
    if (!lua_istable(L, 1)) api_fail(L, "%s:1: the file %s", path, right_form);
    lua_pushvalue(L, 1);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &game_key);
    check_callback_names(L, 1, path);
    check_callback_forms(L, 1, path);
    // So that a test can `require "main"`.
    luaL_getsubtable(L, LUA_REGISTRYINDEX, LUA_LOADED_TABLE);
    lua_pushlstring(L, path, strlen(path) - strlen(".lua"));
    lua_pushvalue(L, 1);
    lua_rawset(L, -3);
}

static void call_named(lua_State *L, void *name) { call_game(L, name, 0); }

static void init(lua_State *L, void *data) {
    (void)data;
    lua_rawgetp(L, LUA_REGISTRYINDEX, &game_key);
    lua_getfield(L, -1, "init");
    reload_watch_init(L, true);
    call_game(L, "init", 0);
    reload_watch_init(L, false);
    kept_settings_apply(L);
}

static void update(lua_State *L, void *data) {
    (void)data;
    lua_pushnumber(L, api_sim(L)->dt);
    call_game(L, "update", 1);
}

static void ring_timers(lua_State *L, void *data) {
    (void)data;
    for (const ApiModule *module; (module = api_modules[vm_of(L)->ticked_modules]);) {
        vm_of(L)->ticked_modules++;
        if (!module->on_tick) continue;
        module->on_tick(L);
        lua_settop(L, 0);
    }
}

static void deliver(lua_State *L, void *data) {
    (void)data;
    events_deliver(L);
}

void script_replace_draw(lua_State *L) { lua_rawsetp(L, LUA_REGISTRYINDEX, &draw_key); }

static void draw(lua_State *L, void *data) {
    (void)data;
    if (lua_rawgetp(L, LUA_REGISTRYINDEX, &draw_key) == LUA_TNIL)
        call_game(L, "draw", 0);
    else
        lua_call(L, 0, 0);
    ui_finish_frame(L);
}

static void collect(lua_State *L, void *data) {
    (void)data;
    vm_collect_slice(L);
    finalizers_run(L);
}

static bool start_patiently(Vm *vm, VmEntry entry, void *data, Failure *failure) {
    vm->monitor->watchdog.seconds = vm->desc.seconds_limit * START_PATIENCE;
    bool ok = vm_enter(vm, PHASE_SIMULATE, entry, data, failure);
    vm->monitor->watchdog.seconds = vm->desc.seconds_limit;
    if (!ok && strstr(buffer_text(&failure->message), "(global 'love')"))
        buffer_printf(&failure->message, "\nThere is no 'love' in Ghost. The main file %s",
                      right_form);
    return ok;
}

static bool call_quit(Vm *vm, Failure *failure) {
    if (vm->monitor->watchdog.is_closing) vm->monitor->watchdog.seconds = CLOSING_QUIT_SECONDS;
    return vm_enter(vm, PHASE_SIMULATE, call_named, "quit", failure);
}

static void find_quit(lua_State *L, void *found) {
    *(bool *)found = lua_rawgetp(L, LUA_REGISTRYINDEX, &game_key) == LUA_TTABLE &&
                     lua_getfield(L, -1, "quit") != LUA_TNIL;
}

static bool has_quit(void *script) {
    bool found = false;
    Failure unused = {0};
    vm_enter(script, PHASE_ASIDE, find_quit, &found, &unused);
    failure_free(&unused);
    return found;
}

// Playing on after an error

typedef struct {
    const Failure *failure;
    bool plays_on;
} Appeal;

static void appeal(lua_State *L, void *data) {
    Appeal *plea = data;
    const char *message = buffer_text(&plea->failure->message);
    plea->plays_on = mods_module_blame(L, buffer_text(&plea->failure->file), message);
    lua_rawgetp(L, LUA_REGISTRYINDEX, &game_key);
    if (plea->plays_on || lua_getfield(L, -1, "error") != LUA_TFUNCTION) return;
    lua_pushstring(L, message);
    lua_pushstring(L, buffer_text(&plea->failure->traceback));
    lua_call(L, 2, 1);
    plea->plays_on = lua_isboolean(L, -1) && lua_toboolean(L, -1);
    uint64_t sum = checksum_add(0, message, strlen(message));
    if (!plea->plays_on || sum == vm_of(L)->monitor->logged_error) return;
    vm_of(L)->monitor->logged_error = sum;
    outbox_log(api_sim(L), LOG_WARN, "lua", "playing on after %s", message);
}

// The limits on time and memory are not met at the same place in every run, so they always halt.
static bool plays_on(Vm *vm, Phase phase, Failure *failure) {
    if (vm->monitor->watchdog.ended_entry ||
        text_starts_with(buffer_text(&failure->message), "not enough memory"))
        return false;
    if (phase == PHASE_SIMULATE)
        ui_unwind(vm->context.sim->ui, &(UiCheckpoint){0}, false, &(Error){0});
    Appeal plea = {failure};
    Failure second = {0};
    if (!vm_enter(vm, phase, appeal, &plea, &second))
        buffer_printf(&failure->message, "\ngame.error failed too: %s",
                      buffer_text(&second.message));
    failure_free(&second);
    if (plea.plays_on) failure_free(failure);
    return plea.plays_on;
}

// An entry that is `resumable` goes on behind the callback that failed.
static bool simulate(Vm *vm, VmEntry entry, bool resumable, Failure *failure) {
    for (int errors = 0; !drawn_reads_enter(vm, entry, failure); errors++) {
        if (errors == MOST_ERRORS_A_CALL || !plays_on(vm, PHASE_SIMULATE, failure)) return false;
        if (!resumable) break;
    }
    return true;
}

static bool call(void *script, ScriptCall which, Failure *failure) {
    Vm *vm = script;
    switch (which) {
    case SCRIPT_LOAD: return start_patiently(vm, load_main, NULL, failure);
    case SCRIPT_INIT: return start_patiently(vm, init, NULL, failure);
    case SCRIPT_UPDATE: return simulate(vm, update, false, failure);
    case SCRIPT_TIMERS: vm->ticked_modules = 0; return simulate(vm, ring_timers, true, failure);
    case SCRIPT_EVENTS: return simulate(vm, deliver, true, failure);
    case SCRIPT_DRAW:
        return vm_enter(vm, PHASE_DRAW, draw, NULL, failure) || plays_on(vm, PHASE_DRAW, failure);
    case SCRIPT_COLLECT: return vm_enter(vm, PHASE_ASIDE, collect, NULL, failure);
    default: return call_quit(vm, failure);
    }
}

static void announce(lua_State *L, void *data) {
    const ChangeReport *report = data;
    lua_newtable(L);
    for (size_t i = 0; i < report->reloaded.count; i++) {
        lua_pushstring(L, report->reloaded.items[i]);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    call_game(L, "reloaded", 1);
}

typedef struct {
    Vm *vm;
    const char *const *names;
    size_t count;
    ChangeReport *report;
    Failure refusal;
} Edits;

static void apply_edits(lua_State *L, void *data) {
    Edits *edits = data;
    lua_setwriter(L, LUA_WRITER_LOAD);
    mods_module_edited(L, edits->names, edits->count); // First, as it may load an edited file.
    if (!reload_apply(L, edits->report))
        failure_set(&edits->refusal, "%s", lua_isstring(L, -1) ? lua_tostring(L, -1) : "error");
}

static bool try_edits(void *data) {
    Edits *edits = data;
    return start_patiently(edits->vm, apply_edits, edits, &edits->refusal) &&
           edits->refusal.message.size == 0;
}

static bool reload(void *script, const char *const *names, size_t count, ChangeReport *report,
                   Failure *failure) {
    Vm *vm = script;
    Edits edits = {vm, names, count, report};
    if (vm->reload) reload_note_changes(vm, names, count);
    if (vm->reload && !simulation_attempt(vm->context.sim, try_edits, &edits))
        change_report_problem(report, buffer_text(&edits.refusal.message));
    failure_free(&edits.refusal);
    return report->reloaded.count == 0 || vm_enter(vm, PHASE_SIMULATE, announce, report, failure);
}

static bool is_closing(lua_State *L) {
    Window *window = api_host(L)->window;
    return window_keep_answering(window) || window_close_requested(window) || os_interrupted();
}

static void *create(Simulation *sim, Error *err) {
    // A player on a slow machine is not cut short, provided that they can close the game instead.
    bool patient = sim->host->desc.exported && os_hears_while_busy;
    VmDesc desc = {.trust = sim->host->desc.trust,
                   .open_library = sandbox_open,
                   .memory_limit = (size_t)sim->host->config.lua_megabytes << 20,
                   .total_limit = (size_t)sim->host->config.total_megabytes << 20,
                   .seconds_limit = patient ? CLOSING_SECONDS : sim->host->config.tick_seconds};
    Vm *vm = vm_create(sim, &desc, err);
    if (vm && sim->origin.reload && !reload_open(vm)) {
        vm_destroy(vm);
        return NULL_OUT_OF_MEMORY(err);
    }
    if (vm && patient) vm->monitor->watchdog.is_closing = is_closing;
    return vm;
}

static void destroy(void *script) {
    job_pool_destroy(((Vm *)script)->monitor->jobs);
    vm_destroy(script);
}

const ScriptHooks script_hooks = {create,
                                  destroy,
                                  call,
                                  reload,
                                  has_quit,
                                  .survey = survey_take,
                                  .matches_survey = survey_matches};
const char script_lua_release[] = LUA_RELEASE;
