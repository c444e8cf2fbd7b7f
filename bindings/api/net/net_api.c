// ghost.net: the way into the lobby, and what a match knows of its players.
#include "api/attempt.h"
#include "api/save/table_codec.h"
#include "core/text.h"
#include "input/remote.h"
#include "vm/publish.h"

static const ApiOptions lobby_options = {
    "ghost.LobbyOptions",
    "What the lobby starts with. The player can change all but the two tables.",
    (const ApiOption[]){
        {"players?", "integer", "How many play in a match that is opened here."},
        {"name?", "string", "The player's name."},
        {"address?", "string", "An address to host at or to join, such as `\"192.168.1.5:7777\"`."},
        {"room?", "string", "A room's code."},
        {"data?", "table",
         "For every machine, if the room is opened here: see `ghost.net.data`. Up to 8 kB."},
        {"profile?", "table", "This player's choices: see `ghost.net.profile`. Up to 1 kB."},
        {0},
    }};

static Bytes option_text(Options options, const char *name) {
    Bytes text = text_bytes(option_name(options, name, ""));
    if (text.size > LOBBY_MOST_TEXT)
        api_fail(options.L, "option '%s' is past the limit of %d bytes", name, LOBBY_MOST_TEXT);
    return text;
}

// The bytes lie on the stack.
static Bytes option_encoded(Options options, const char *name, size_t most) {
    lua_State *L = options.L;
    int table = option_table(options, name, "a table");
    if (!table) return (Bytes){0};
    Buffer encoded = {0};
    API_ATTEMPT(L, table_encode, L, table, &encoded);
    api_push_buffer(L, &encoded);
    Bytes bytes = api_bytes(L, lua_gettop(L));
    if (bytes.size > most)
        api_fail(L, "option '%s' takes %zu bytes, and the limit is %zu", name, bytes.size, most);
    return bytes;
}

static int l_lobby(lua_State *L) {
    const Simulation *sim = api_sim(L);
    const OnlineConfig *config = &sim->host->config.online;
    Options options = options_open(L, 1, &lobby_options);
    if (!config->allowed)
        api_fail(L, "game.json does not allow online play; add \"online\": {\"players\": 2}");
    if (sim->origin.match.size)
        api_fail(L, "a match is under way; ghost.net.finish returns to the lobby");
    LobbyWish wish = {(int)option_integer(options, "players", 2, config->players, 0),
                      option_text(options, "name"), option_text(options, "address"),
                      option_text(options, "room")};
    wish.data = option_encoded(options, "data", LOBBY_MOST_DATA);
    wish.profile = option_encoded(options, "profile", LOBBY_MOST_PROFILE);
    publish_push_script_module(L, "locale");
    if (lua_getfield(L, -1, "language") == LUA_TSTRING) wish.language = api_bytes(L, lua_gettop(L));
    Buffer packed = {0};
    lobby_wish_write(&packed, &wish);
    api_push_buffer(L, &packed);
    outbox_post(sim, (SideEffect){EFFECT_LOBBY, .bytes = api_bytes(L, lua_gettop(L))});
    return 0;
}

static int l_finish(lua_State *L) {
    Simulation *sim = api_sim_to_change(L);
    sim->origin.match.size ? simulation_request_finish(sim) : simulation_request_restart(sim);
    return 0;
}

static int player_arg(lua_State *L) { return (int)api_integer(L, 1, 1, INPUT_PLAYERS); }

static int l_leave(lua_State *L) {
    outbox_post(api_sim(L), (SideEffect){EFFECT_LEAVE, .choice = player_arg(L)});
    return 0;
}

// 0 is the room's data, and a player's number their profile. Another machine has made the bytes.
static int push_table(lua_State *L, int which) {
    Reader reader = reader_of(api_sim(L)->origin.match);
    Bytes bytes = {0};
    reader_u8(&reader);
    for (int i = 0; i <= which; i++) bytes = reader_sized(&reader);
    if (bytes.size == 0 || !table_decode(L, bytes, &(Error){0})) lua_newtable(L);
    return 1;
}

static int l_data(lua_State *L) { return push_table(L, 0); }
static int l_profile(lua_State *L) { return push_table(L, player_arg(L)); }

static int l_name(lua_State *L) {
    const InputPad *pad = input_pad(api_sim(L)->input, player_arg(L));
    lua_pushstring(L, api_sim(L)->origin.match.size && pad->connected ? pad->name : NULL);
    return 1;
}

static int l_pointer(lua_State *L) {
    if (!api_host(L)->config.online.mouse)
        api_fail(L, "game.json does not share the mouse; add \"mouse\": true under \"online\"");
    return api_return_vec2(L, remote_pointer(api_sim(L)->input, player_arg(L)));
}

static void get_players(lua_State *L, Handle none, int which) {
    (void)none, (void)which;
    Bytes match = api_sim(L)->origin.match;
    match.size ? lua_pushinteger(L, MIN(match.data[0], INPUT_PLAYERS)) : lua_pushnil(L);
}

static void get_local_player(lua_State *L, Handle none, int which) {
    (void)none, (void)which;
    const Host *host = api_host(L);
    api_local(L, "ghost.net.local_player",
              "read it in draw, and in update treat all players alike");
    uint8_t player = (uint8_t)(host->seat->input ? host->seat->player : 1);
    if (api_sim(L)->origin.match.size) {
        Reader answer = reader_of(inbox_exchange(host->inbox, "local player", (Bytes){&player, 1}));
        player = reader_u8(&answer);
    }
    player ? lua_pushinteger(L, player) : lua_pushnil(L);
}

static void get_ping(lua_State *L, Handle none, int which) {
    (void)none, (void)which;
    api_local(L, "ghost.net.ping", NULL);
    bool shows = api_host(L)->seat->input && api_context(L)->drawing;
    lua_pushnumber(L, shows ? api_host(L)->seat->figures.ping : 0);
}

static void announce(lua_State *L, const Event *event) {
    const Simulation *sim = api_sim(L);
    if (sim->origin.match.size == 0) return;
    if (strcmp(event->name, "pad_connected") == 0)
        events_push(sim->events, "player_joined", 0, 1, event->values);
    if (strcmp(event->name, "pad_disconnected") == 0)
        events_push(sim->events, "player_left", 0, 1, event->values);
}

const ApiModule net_api = {
    .name = "net",
    .summary = "Online play. A match starts the game afresh on every machine, and gives each "
               "player's input to `ghost.input` under their number.",
    .functions =
        (const ApiFunction[]){
            {"lobby", l_lobby, API_CHANGE, "options?: ghost.LobbyOptions", NULL,
             "Opens the lobby after this tick, where the player hosts or joins a match. The game "
             "stands still until they close it. It needs `online` in `game.json`."},
            {"finish", l_finish, API_CHANGE, "", NULL,
             "Ends the match after this tick, and returns everyone to the lobby. Offline it "
             "restarts the game."},
            {"leave", l_leave, API_CHANGE, "player: integer", NULL,
             "Takes that player's machine out of the match. Offline it does nothing."},
            {"name", l_name, API_READ, "player: integer", "name: string?",
             "The player's name, or nil if they are not in the match at present."},
            {"data", l_data, API_READ, "", "data: table",
             "A new copy of the `data` that the room's opener gave to the lobby, or an empty "
             "table."},
            {"profile", l_profile, API_READ, "player: integer", "profile: table",
             "A new copy of the `profile` that the player gave to the lobby, or an empty table."},
            {"pointer", l_pointer, API_READ, "player: integer", "x: number, y: number",
             "Where the player's own mouse points, if `game.json` shares it. Offline, the mouse."},
            {0}},
    .fields = (const ApiField[]){{"players", "integer?", get_players, 0, NULL,
                                  "How many the match is for. Nil offline."},
                                 {"local_player", "integer?", get_local_player, 0, NULL,
                                  "Who plays on this machine: nil for a spectator, and 1 offline. "
                                  "In a match, for `draw` only."},
                                 {"ping", "number", get_ping, 0, NULL,
                                  "Seconds to the host or the relay and back. For `draw` only."},
                                 {0}},
    .options = (const ApiOptions *const[]){&lobby_options, NULL},
    .events = (const ApiEvent[]){{"player_joined", "player: integer",
                                  "A player is in the match: in its first tick, or after a drop."},
                                 {"player_left", "player: integer",
                                  "A player has left or dropped. Their actions are released."},
                                 {0}},
    .on_event = announce,
};
