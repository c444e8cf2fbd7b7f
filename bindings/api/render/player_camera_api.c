// ghost.camera: a camera for each player.
#include "api/attempt.h"
#include "input/source.h"
#include "sim/cameras.h"

static int l_set_player(lua_State *L) {
    API_ATTEMPT(L, cameras_select, api_sim_to_change(L), api_int_or(L, 1, 1, INPUT_PLAYERS, 0));
    return 0;
}

static void get_player(lua_State *L, Handle none, int which) {
    (void)none, (void)which;
    int player = cameras_selected(api_sim(L));
    player ? lua_pushinteger(L, player) : lua_pushnil(L);
}

const ApiModule player_camera_api = {
    .name = "camera",
    .functions =
        (const ApiFunction[]){
            {"set_player", l_set_player, API_CHANGE, "player?: integer", NULL,
             "Makes the other functions and fields work on that player's own camera until the "
             "tick ends, or with no `player` on the shared one. `draw` shows the camera of this "
             "machine's player, which offline is player 1, or the shared one if they have none."},
            {0},
        },
    .fields =
        (const ApiField[]){
            {"player", "integer?", get_player, 0, "ghost.camera.set_player",
             "Whose camera the tick is working on."},
            {0},
        },
};
