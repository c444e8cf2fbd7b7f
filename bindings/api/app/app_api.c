// ghost.app: the run itself.
#include "core/text.h"
#include "platform/user.h"
#include "vm/api.h"

#define MAX_TIME_SCALE 100

enum { TICK, TIME, DT, ALPHA, TICK_RATE, TIME_SCALE, PAUSED, HEADLESS, SEED, VERSION };

static void get_field(lua_State *L, Handle none, int which) {
    (void)none;
    const Simulation *sim = api_sim(L);
    switch (which) {
    case TICK: lua_pushinteger(L, sim->tick); break;
    case TIME: lua_pushnumber(L, sim->time); break;
    case DT: lua_pushnumber(L, sim->dt); break;
    case ALPHA: lua_pushnumber(L, sim->alpha); break;
    case TICK_RATE: lua_pushinteger(L, sim->host->config.tick_rate); break;
    case TIME_SCALE: lua_pushnumber(L, sim->time_scale); break;
    case PAUSED: lua_pushboolean(L, sim->paused || sim->time_scale == 0); break;
    case HEADLESS:
        api_local(L, "ghost.app.headless", NULL);
        lua_pushboolean(L, sim->origin.headless);
        break;
    case SEED: lua_pushinteger(L, (lua_Integer)sim->origin.seed); break;
    default: lua_pushliteral(L, GHOST_VERSION);
    }
}

enum { ARGS, LOCALES, LISTS };
static const char list_keys[LISTS];

static void get_list(lua_State *L, Handle none, int which) {
    (void)none;
    if (which == LOCALES) api_local(L, "the language", NULL);
    api_store(L, &list_keys[which]);
}

// Each of the words is ended by a NUL.
static void fill_list(lua_State *L, int which, Bytes words) {
    api_store(L, &list_keys[which]);
    lua_Integer count = 0;
    for (size_t at = 0; at < words.size;) {
        const char *word = (const char *)words.data + at;
        size_t length = strnlen(word, words.size - at);
        lua_pushlstring(L, word, length);
        lua_rawseti(L, -2, ++count);
        at += length + 1;
    }
}

static void fill_lists(lua_State *L) {
    const Simulation *sim = api_sim(L);
    fill_list(L, ARGS, sim->origin.arguments);
    if (sim->origin.headless) return;
    Buffer locales = {0};
    const char *chosen = sim->host->seat->language;
    if (simulation_is_shared(sim) && chosen[0]) buffer_append(&locales, chosen, strlen(chosen) + 1);
    os_user_locales(&locales);
    api_push_buffer(L, &locales);
    fill_list(L, LOCALES, inbox_exchange(sim->host->inbox, "locales", api_bytes(L, lua_gettop(L))));
}

static int l_quit(lua_State *L) {
    int status = api_int_or(L, 1, 0, 255, 0);
    simulation_request_quit(api_sim_to_change(L), status);
    return 0;
}

static int l_restart(lua_State *L) {
    simulation_request_restart(api_sim_to_change(L));
    return 0;
}

static int l_set_paused(lua_State *L) {
    simulation_set_paused(api_sim_to_change(L), api_flag(L, 1));
    return 0;
}

static int l_set_time_scale(lua_State *L) {
    double scale = api_number(L, 1);
    if (scale < 0 || scale > MAX_TIME_SCALE) api_bad_argument(L, 1, "from 0 to 100");
    simulation_set_time_scale(api_sim_to_change(L), scale);
    return 0;
}

const ApiModule app_api = {
    .name = "app",
    .summary = "The run itself: its ticks, its time and its end.",
    .fields =
        (const ApiField[]){
            {"tick", "integer", get_field, TICK, NULL, "1 in the first `update`, 0 before it."},
            {"time", "number", get_field, TIME, NULL,
             "The sum of every `dt` so far, this tick's included."},
            {"dt", "number", get_field, DT, "ghost.app.set_time_scale",
             "The seconds in this tick, as `update` was given them."},
            {"alpha", "number", get_field, ALPHA, NULL,
             "In `draw`, how far the frame lies from the previous tick to the latest, 0 to 1. "
             "Elsewhere 1."},
            {"tick_rate", "integer", get_field, TICK_RATE, NULL, "Ticks a second."},
            {"time_scale", "number", get_field, TIME_SCALE, "ghost.app.set_time_scale",
             "What `dt` is multiplied by."},
            {"paused", "boolean", get_field, PAUSED, "ghost.app.set_paused",
             "Whether the game is paused, or its time scale is 0."},
            {"args", "string[]", get_list, ARGS, NULL, "What followed `--` on the command line."},
            {"locales", "string[]", get_list, LOCALES, NULL,
             "The player's languages, the preferred one first, as tags such as `\"pt-BR\"`. Empty "
             "in a headless run."},
            {"headless", "boolean", get_field, HEADLESS, NULL,
             "Whether the run has no window. A replay gives what the recorded run saw."},
            {"seed", "integer", get_field, SEED, NULL, "The seed of `math.random`."},
            {"version", "string", get_field, VERSION, NULL, "Ghost's version."},
            {0}},
    .functions =
        (const ApiFunction[]){
            {"quit", l_quit, API_CHANGE, "status?: integer", NULL,
             "Ends the run after this tick, with that exit status (0)."},
            {"restart", l_restart, API_CHANGE, "", NULL,
             "Restarts the game after this tick, in the same window."},
            {"set_paused", l_set_paused, API_CHANGE, "paused: boolean", NULL,
             "While paused `dt` is 0 from the next tick on. Ticks, input and sound go on."},
            {"set_time_scale", l_set_time_scale, API_CHANGE, "scale: number", NULL,
             "Multiplies `dt` for `update`, physics, the world, timers and tweens, from the next "
             "tick on. 0 to 100."},
            {0}},
    .open = fill_lists,
};
