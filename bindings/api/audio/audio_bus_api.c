// What applies to many voices at once: buses, and the listener.
#include "api/attempt.h"
#include "api/audio/bus_view.h"
#include "audio/audio.h"

#include <string.h>

static Audio *audio_of(lua_State *L) { return api_sim(L)->audio; }

enum { NAME = BUS_SETTINGS, MUTED, PAUSED, DUCKED, DUCKED_BY };

// A module's handle is {0}, whose slot is the master's.
static void get_bus(lua_State *L, Handle handle, int which) {
    const Bus *bus = audio_bus(audio_of(L), (int)handle.slot);
    switch (which) {
    case NAME: lua_pushstring(L, bus->name); break;
    case DUCKED: lua_pushnumber(L, bus->ducked); break;
    case DUCKED_BY: bus->duck.by < 0 ? lua_pushnil(L) : bus_push(L, bus->duck.by); break;
    case MUTED: lua_pushboolean(L, bus->muted); break;
    case PAUSED: lua_pushboolean(L, bus->paused); break;
    default: lua_pushnumber(L, bus->settings[which].value); break;
    }
}

static bool bus_alive(const Simulation *sim, Handle handle) {
    return handle.slot < (uint32_t)audio_bus_count(sim->audio);
}

static const ApiType bus_type = {
    .name = "ghost.Bus",
    .summary = "A group of voices that are turned down, filtered, muted or paused together.",
    .fields =
        (const ApiField[]){
            {"name", "string", get_bus, NAME, NULL, "Its name."},
            {"volume", "number", get_bus, BUS_VOLUME, "ghost.audio.set_bus_volume", "Starts at 1."},
            {"muted", "boolean", get_bus, MUTED, "ghost.audio.set_bus_muted",
             "Whether it is silenced."},
            {"paused", "boolean", get_bus, PAUSED, "ghost.audio.set_bus_paused",
             "Whether its voices are paused."},
            {"lowpass", "number", get_bus, BUS_LOWPASS, "ghost.audio.set_bus_filter",
             "Hertz. 20,000 is off."},
            {"highpass", "number", get_bus, BUS_HIGHPASS, "ghost.audio.set_bus_filter",
             "Hertz. 10 is off."},
            {"reverb", "number", get_bus, BUS_REVERB, "ghost.audio.set_bus_reverb",
             "The reverb's `mix`."},
            {"reverb_seconds", "number", get_bus, BUS_REVERB_SECONDS, "ghost.audio.set_bus_reverb",
             "Its `seconds`."},
            {"echo", "number", get_bus, BUS_ECHO, "ghost.audio.set_bus_echo", "The echo's `mix`."},
            {"echo_delay", "number", get_bus, BUS_ECHO_DELAY, "ghost.audio.set_bus_echo",
             "Its `delay`."},
            {"echo_feedback", "number", get_bus, BUS_ECHO_FEEDBACK, "ghost.audio.set_bus_echo",
             "Its `feedback`."},
            {"ducked", "number", get_bus, DUCKED, "ghost.audio.set_bus_duck",
             "The factor by which it is turned down at present."},
            {"ducked_by", "ghost.Bus?", get_bus, DUCKED_BY, "ghost.audio.set_bus_duck",
             "The bus that ducks it."},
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
    float volume = api_float(L, 2), fade = api_float_or(L, 3, 0);
    return API_ATTEMPT(L, audio_set_bus, audio_of(L), bus, BUS_VOLUME, &volume, 1, fade);
}

// These three list their options in the order of BusSetting.

static const ApiOptions filter_options = {
    "ghost.BusFilter",
    "A bus's filters, of 12 dB an octave. One that is left out is off.",
    (const ApiOption[]){
        {"lowpass?", "number", "Hertz, from 10 to 20,000. What is higher is muffled."},
        {"highpass?", "number", "Hertz, from 10 to 20,000. What is lower is thinned."},
        {0},
    },
};

static const ApiOptions reverb_options = {
    "ghost.BusReverb",
    "The sound of a room.",
    (const ApiOption[]){
        {"mix?", "number", "How much of it is added, from 0 to 1. The default is 0.3."},
        {"seconds?", "number", "How long it takes to die away, from 0.1 to 30. The default is 2."},
        {0},
    },
};

static const ApiOptions echo_options = {
    "ghost.BusEcho",
    "Repeats that die away.",
    (const ApiOption[]){
        {"mix?", "number", "The level of the first, from 0 to 1. The default is 0.3."},
        {"delay?", "number", "Seconds between them, up to 2. The default is 0.3."},
        {"feedback?", "number", "The level of each against the last, up to 0.95. Default 0.4."},
        {0},
    },
};

static int set_effect(lua_State *L, const ApiOptions *description, BusSetting first) {
    int bus = bus_arg(L, 1), count = 0;
    Options options = options_open(L, 2, description);
    float values[BUS_SETTINGS], fade = api_float_or(L, 3, 0);
    bool has_mix = first != BUS_LOWPASS;
    for (const ApiOption *option = description->options; option->name; option++, count++) {
        const char *name = lua_pushlstring(L, option->name, strlen(option->name) - 1);
        bool is_mix = has_mix && count == 0 && options.index;
        values[count] =
            option_float(options, name, is_mix ? 0.3f : audio_usual_bus_setting(first + count));
    }
    if (has_mix && !options.index) count = 1; // It keeps its shape while it fades out.
    return API_ATTEMPT(L, audio_set_bus, audio_of(L), bus, first, values, count, fade);
}

static int l_set_bus_filter(lua_State *L) { return set_effect(L, &filter_options, BUS_LOWPASS); }
static int l_set_bus_reverb(lua_State *L) { return set_effect(L, &reverb_options, BUS_REVERB); }
static int l_set_bus_echo(lua_State *L) { return set_effect(L, &echo_options, BUS_ECHO); }

static const ApiOptions duck_options = {
    "ghost.BusDuck",
    "How a bus makes way for another.",
    (const ApiOption[]){
        {"by", "ghost.Bus|string", "It is turned down while a voice is heard on this bus."},
        {"volume?", "number", "The factor, from 0 to 1. The default is 0.3."},
        {"attack?", "number", "Seconds to go down. The default is 0.1."},
        {"release?", "number", "Seconds to come back. The default is 0.5."},
        {0},
    },
};

static int l_set_bus_duck(lua_State *L) {
    int bus = bus_arg(L, 1);
    if (lua_isnoneornil(L, 2)) return API_ATTEMPT(L, audio_set_bus_duck, audio_of(L), bus, NULL);
    Options options = options_open(L, 2, &duck_options);
    Duck duck = {.volume = option_float(options, "volume", 0.3f)};
    duck.attack = option_float(options, "attack", 0.1f);
    duck.release = option_float(options, "release", 0.5f);
    if (!option_push(options, "by") || !bus_test(L, -1, &duck.by))
        option_bad(options, "by", "a ghost.Bus or its name");
    return API_ATTEMPT(L, audio_set_bus_duck, audio_of(L), bus, &duck);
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
    {"set_bus_volume", l_set_bus_volume, API_CHANGE,
     "bus: ghost.Bus|string, volume: number, fade?: number", NULL,
     "Scales all that passes through a bus, by 0 to 4, at once or over `fade` seconds."},
    {"set_bus_filter", l_set_bus_filter, API_CHANGE,
     "bus: ghost.Bus|string, filter?: ghost.BusFilter, fade?: number", NULL,
     "Filters a bus, at once or over `fade` seconds. With nil it is clear again."},
    {"set_bus_reverb", l_set_bus_reverb, API_CHANGE,
     "bus: ghost.Bus|string, reverb?: ghost.BusReverb, fade?: number", NULL,
     "Gives a bus reverb, or with nil takes it away."},
    {"set_bus_echo", l_set_bus_echo, API_CHANGE,
     "bus: ghost.Bus|string, echo?: ghost.BusEcho, fade?: number", NULL,
     "Gives a bus an echo, or with nil takes it away."},
    {"set_bus_duck", l_set_bus_duck, API_CHANGE, "bus: ghost.Bus|string, duck?: ghost.BusDuck",
     NULL,
     "Turns a bus down whenever another is heard, as music under speech. With nil it no longer "
     "is."},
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
    .options = (const ApiOptions *const[]){&filter_options, &reverb_options, &echo_options,
                                           &duck_options, NULL},
};
