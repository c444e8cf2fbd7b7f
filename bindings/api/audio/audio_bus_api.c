// What applies to many voices at once: buses, and the listener.
#include "api/attempt.h"
#include "api/audio/bus_view.h"
#include "audio/audio.h"

static Audio *audio_of(lua_State *L) { return api_sim(L)->audio; }

enum { NAME, VOLUME, MUTED, PAUSED };

// A module's handle is {0}, whose slot is the master's.
static void get_bus(lua_State *L, Handle handle, int which) {
    const Bus *bus = audio_bus(audio_of(L), (int)handle.slot);
    switch (which) {
    case NAME: lua_pushstring(L, bus->name); break;
    case VOLUME: lua_pushnumber(L, bus->volume); break;
    case MUTED: lua_pushboolean(L, bus->muted); break;
    default: lua_pushboolean(L, bus->paused); break;
    }
}

static bool bus_alive(const Simulation *sim, Handle handle) {
    return handle.slot < (uint32_t)audio_bus_count(sim->audio);
}

static const ApiType bus_type = {
    .name = "ghost.Bus",
    .summary = "A group of voices that are turned down, muted or paused together.",
    .fields =
        (const ApiField[]){
            {"name", "string", get_bus, NAME, NULL, "Its name."},
            {"volume", "number", get_bus, VOLUME, "ghost.audio.set_bus_volume", "Starts at 1."},
            {"muted", "boolean", get_bus, MUTED, "ghost.audio.set_bus_muted",
             "Whether it is silenced."},
            {"paused", "boolean", get_bus, PAUSED, "ghost.audio.set_bus_paused",
             "Whether its voices are paused."},
            {0},
        },
    .alive = bus_alive,
};

void bus_push(lua_State *L, int bus) { view_push(L, &bus_type, (Handle){(uint32_t)bus, 1}); }

bool bus_test(lua_State *L, int index, int *bus) {
    const View *view = view_test(L, index, &bus_type);
    if (view) *bus = (int)view->handle.slot;
    if (lua_type(L, index) != LUA_TSTRING) return view != NULL;
    API_ATTEMPT(L, audio_find_bus, audio_of(L), lua_tostring(L, index), bus);
    return true;
}

static int bus_arg(lua_State *L, int index) {
    int bus = 0;
    if (!bus_test(L, index, &bus)) api_bad_argument(L, index, "a ghost.Bus or its name");
    return bus;
}

static int l_bus(lua_State *L) {
    int bus = 0;
    api_name(L, 1);
    bus_test(L, 1, &bus);
    bus_push(L, bus);
    return 1;
}

static int l_add_bus(lua_State *L) {
    const char *name = api_name(L, 1);
    int bus, parent = lua_isnoneornil(L, 2) ? BUS_MASTER : bus_arg(L, 2);
    API_ATTEMPT(L, audio_add_bus, audio_of(L), name, parent, &bus);
    bus_push(L, bus);
    return 1;
}

static int l_set_bus_volume(lua_State *L) {
    int bus = bus_arg(L, 1);
    return API_ATTEMPT(L, audio_set_bus_volume, audio_of(L), bus, api_float(L, 2));
}

static int l_set_bus_muted(lua_State *L) {
    int bus = bus_arg(L, 1);
    audio_set_bus_muted(audio_of(L), bus, api_flag(L, 2));
    return 0;
}

static int l_set_bus_paused(lua_State *L) {
    int bus = bus_arg(L, 1);
    audio_set_bus_paused(audio_of(L), bus, api_flag(L, 2));
    return 0;
}

static int l_set_muted(lua_State *L) {
    audio_set_bus_muted(audio_of(L), BUS_MASTER, api_flag(L, 1));
    return 0;
}

static int l_set_listener(lua_State *L) {
    Listener listener = audio_listener(audio_of(L));
    bool given = !lua_isnoneornil(L, 1);
    if (given) {
        listener.position.x = api_float(L, 1);
        listener.position.y = api_float(L, 2);
        listener.range = api_float_or(L, 3, listener.range);
    }
    return API_ATTEMPT(L, audio_set_listener, audio_of(L), given ? &listener : NULL);
}

static void get_listener(lua_State *L, Handle handle, int which) {
    (void)handle;
    Listener listener = audio_listener(audio_of(L));
    const float parts[] = {listener.position.x, listener.position.y, listener.range};
    lua_pushnumber(L, parts[which]);
}

static const ApiFunction functions[] = {
    {"set_muted", l_set_muted, API_CHANGE, "muted: boolean", NULL,
     "Silences everything, or lets it be heard again. Voices keep advancing."},
    {"bus", l_bus, API_READ, "name: string", "bus: ghost.Bus",
     "Finds a bus. `\"sound\"` and `\"music\"` always exist, and feed `\"master\"`."},
    {"add_bus", l_add_bus, API_CHANGE, "name: string, parent?: ghost.Bus|string", "bus: ghost.Bus",
     "Makes a bus that feeds `parent`, or the master. If the name is taken, returns that bus."},
    {"set_bus_volume", l_set_bus_volume, API_CHANGE, "bus: ghost.Bus|string, volume: number", NULL,
     "Scales all that passes through a bus, by 0 to 4."},
    {"set_bus_muted", l_set_bus_muted, API_CHANGE, "bus: ghost.Bus|string, muted: boolean", NULL,
     "Silences a bus. Its voices keep advancing."},
    {"set_bus_paused", l_set_bus_paused, API_CHANGE, "bus: ghost.Bus|string, paused: boolean", NULL,
     "Pauses or resumes a bus's voices, as for a pause menu."},
    {"set_listener", l_set_listener, API_CHANGE, "x?: number, y?: number, range?: number", NULL,
     "Places the listener for positional audio. With no arguments it follows the camera again."},
    {0},
};

static const ApiField fields[] = {
    {"muted", "boolean", get_bus, MUTED, "ghost.audio.set_muted", "Whether all is silenced."},
    {"listener_x", "number", get_listener, 0, "ghost.audio.set_listener",
     "Where the listener is: by default, at the centre of the camera's view."},
    {"listener_y", "number", get_listener, 1, "ghost.audio.set_listener", "See `listener_x`."},
    {"listener_range", "number", get_listener, 2, "ghost.audio.set_listener",
     "How far from the listener a voice keeps its full volume: by default, half the view's width."},
    {0},
};

const ApiModule audio_bus_api = {
    .name = "audio",
    .functions = functions,
    .fields = fields,
    .types = (const ApiType *const[]){&bus_type, NULL},
};
