// Runs the cases of the Lua files beside this one. They run in a Lua state of their own, and drive
// a headless game through the functions here.
#include "support/unit.h"

#include "game/game.h"
#include "pak/pak.h"
#include "reload/reload.h"
#include "script/script.h"
#include "sim/edits.h"

#include <lualib.h>
#include <malloc.h>

static Simulation **game_slot(lua_State *L) { return lua_getextraspace(L); }

// Makes the game read the table of texts by name at argument 1. False hides a file.
static void put_files(lua_State *L, Simulation *sim, TickRecord *edits) {
    for (lua_Integer i = 1; lua_rawgeti(L, 2, i) != LUA_TNIL; i++, lua_settop(L, 2)) {
        const char *name = lua_tostring(L, -1);
        Bytes text = {0};
        if (lua_getfield(L, 1, name) == LUA_TSTRING)
            text.data = (const uint8_t *)lua_tolstring(L, -1, &text.size);
        Error err;
        assert_ok(paks_override(sim->host->paks, name, text, &err));
        if (edits) edits_add(edits, sim->host->paks, name);
    }
}

static void check(lua_State *L, const Simulation *sim, bool ok) {
    if (!ok) luaL_error(L, "the game failed: %s", buffer_text(&sim->failure.message));
}

// start(texts, names, with_reload)
static int l_start(lua_State *L) {
    Simulation *sim = *game_slot(L);
    Origin origin = {.seed = 7, .headless = true, .reload = lua_toboolean(L, 3)};
    lua_settop(L, 2);
    paks_clear_overrides(sim->host->paks);
    put_files(L, sim, NULL);
    check(L, sim, simulation_start(sim, &origin, NULL));
    return 0;
}

// save(texts, names) returns the reloaded names, the notices and the problem.
static int l_save(lua_State *L) {
    Simulation *sim = *game_slot(L);
    TickRecord edits = {0};
    put_files(L, sim, &edits);
    bool ok = simulation_edit(sim, &edits, false);
    buffer_free(&edits.bytes);
    check(L, sim, ok);
    ARRAY_EACH (const char *, name, &sim->changes.reloaded) lua_pushfstring(L, "%s\n", *name);
    lua_concat(L, (int)sim->changes.reloaded.count);
    lua_pushstring(L, buffer_text(&sim->changes.notices));
    lua_pushstring(L, buffer_text(&sim->changes.problem));
    return 3;
}

static int l_tick(lua_State *L) {
    Simulation *sim = *game_slot(L);
    for (lua_Integer left = luaL_optinteger(L, 1, 1); left > 0; left--)
        check(L, sim, simulation_tick(sim, NULL));
    return 0;
}

// Reads, or with a third argument writes, a top-level local or else a global.
static int access_variable(lua_State *L) {
    bool writes = lua_gettop(L) == 3;
    lua_pushvalue(L, 2);
    if (lua_rawget(L, lua_upvalueindex(1)) == LUA_TNIL) {
        lua_pushglobaltable(L);
        lua_replace(L, 1);
        lua_pop(L, 1);
        if (writes)
            lua_rawset(L, 1);
        else
            lua_rawget(L, 1);
    } else if (writes) {
        lua_insert(L, 3);
        lua_setupvalue(L, 3, 1);
    } else {
        lua_call(L, 0, 1);
    }
    return !writes;
}

typedef struct {
    const char *code, *path;
    Buffer shown;
} Evaluation;

static void evaluate(lua_State *L, void *data) {
    Evaluation *evaluation = data;
    if (luaL_loadstring(L, evaluation->code) != LUA_OK) lua_error(L);
    lua_newtable(L);
    lua_newtable(L);
    reload_push_locals(L, evaluation->path);
    luaL_setfuncs(
        L, (luaL_Reg[]){{"__index", access_variable}, {"__newindex", access_variable}, {0}}, 1);
    lua_setmetatable(L, -2);
    lua_setupvalue(L, 1, 1);
    lua_call(L, 0, LUA_MULTRET);
    for (int i = 1, count = lua_gettop(L); i <= count; i++, lua_settop(L, count))
        buffer_printf(&evaluation->shown, "%s%s", i > 1 ? " " : "", vm_tostring(L, i, NULL));
}

// evaluate(code, path) runs the code where it sees the file's locals, and returns its results as
// text.
static int l_evaluate(lua_State *L) {
    Evaluation evaluation = {luaL_checkstring(L, 1), luaL_checkstring(L, 2)};
    Failure failure = {0};
    bool ok = vm_enter(script_vm(*game_slot(L)), PHASE_SIMULATE, evaluate, &evaluation, &failure);
    lua_pushstring(L, buffer_text(ok ? &evaluation.shown : &failure.message));
    buffer_free(&evaluation.shown);
    failure_free(&failure);
    return ok ? 1 : lua_error(L);
}

// Bytes in use by the game's scripts, and by the whole process.
static int l_memory(lua_State *L) {
    const Vm *vm = script_vm(*game_slot(L));
    lua_gc(vm->L, LUA_GCCOLLECT);
    lua_gc(L, LUA_GCCOLLECT);
    lua_pushinteger(L, (lua_Integer)vm->heap.used);
    size_t bytes = mallinfo2().uordblks + region_used((*game_slot(L))->region);
    lua_pushinteger(L, (lua_Integer)bytes);
    return 2;
}

// Lets the game's scripts take only so many more bytes; with no argument, any number.
static int l_limit_memory(lua_State *L) {
    Vm *vm = script_vm(*game_slot(L));
    if (!lua_isnone(L, 1)) lua_gc(vm->L, LUA_GCCOLLECT);
    vm->heap.limit = lua_isnone(L, 1) ? SIZE_MAX / 2 : vm->heap.used + (size_t)lua_tointeger(L, 1);
    return 0;
}

static void run_case(void **state) {
    lua_State *L = *state;
    lua_settop(L, 1);
    lua_getfield(L, 1, "run_next");
    if (lua_pcall(L, 0, 0, 0) != LUA_OK) fail_msg("%s", lua_tostring(L, -1));
    lua_settop(L, 1);
}

int main(int count, char **arguments) {
    static const luaL_Reg driver[] = {{"start", l_start},
                                      {"save", l_save},
                                      {"tick", l_tick},
                                      {"evaluate", l_evaluate},
                                      {"memory", l_memory},
                                      {"limit_memory", l_limit_memory},
                                      {0}};
    const char *folder = unit_folder();
    unit_write(folder, "main.lua", "return {}");
    GameDesc desc = {
        folder,       .save_dir = unit_folder(), .log_level = LOG_OFF, .headless = true,
        .fast = true, .hooks = &script_hooks};
    Error err;
    lua_State *L = luaL_newstate();
    Game *game = game_create(&desc, &err);
    if (!game) return fprintf(stderr, "%s\n", err.message), 1;
    *game_slot(L) = game_simulation(game);
    luaL_openlibs(L);
    int status = luaL_loadfile(L, "tests/unit/reload/cases.lua");
    lua_newtable(L);
    luaL_setfuncs(L, driver, 0);
    lua_pushstring(L, count > 1 ? arguments[1] : "");
    if (status != LUA_OK || lua_pcall(L, 2, 1, 0) != LUA_OK)
        return fprintf(stderr, "%s\n", lua_tostring(L, status == LUA_OK ? -1 : 1)), 1;

    size_t total = lua_rawlen(L, 1);
    struct CMUnitTest *tests = calloc(total, sizeof *tests);
    for (size_t i = 0; tests && i < total; i++, lua_settop(L, 1)) {
        lua_rawgeti(L, 1, (lua_Integer)i + 1);
        tests[i] = (struct CMUnitTest){lua_tostring(L, -1), run_case, .initial_state = L};
    }
    int failed = tests ? _cmocka_run_group_tests("reload", tests, total, NULL, NULL) : 1;
    free(tests);
    game_destroy(game);
    lua_close(L);
    return failed;
}
