// Reading input.
#include "api/input/input_args.h"
#include "input/remote.h"

static const Input *input_of(lua_State *L) { return api_sim(L)->input; }

static InputReading read_name(lua_State *L, InputName name, int player) {
    if (name.action >= FRAME_ACTIONS && simulation_is_shared(api_sim(L)))
        api_fail(L, "'%s' is past the first %d actions, which are all that a match carries",
                 input_action_name(input_of(L), name.action), FRAME_ACTIONS);
    if (name.action >= 0 || !simulation_is_shared(api_sim(L)))
        return input_read(input_of(L), name, player);
    if (name.source.code >= SOURCE_MOUSE && name.source.code < SOURCE_MOUSE_END)
        return input_read(input_of_mouse(L), name, 0);
    api_local(L, source_name(name.source).text, "bind an action to it, and read that");
    return input_read(input_of_devices(L), name, 0);
}

static InputReading reading(lua_State *L) {
    InputName name = input_name_arg(L, 1);
    return read_name(L, name, input_player_arg(L, 2));
}

static int push_flag(lua_State *L, bool flag) {
    lua_pushboolean(L, flag);
    return 1;
}

static int l_down(lua_State *L) { return push_flag(L, reading(L).down); }
static int l_pressed(lua_State *L) { return push_flag(L, reading(L).pressed); }
static int l_released(lua_State *L) { return push_flag(L, reading(L).released); }
static int l_repeated(lua_State *L) { return push_flag(L, reading(L).repeated); }

static int l_value(lua_State *L) {
    lua_pushnumber(L, reading(L).value);
    return 1;
}

static int l_axis(lua_State *L) {
    InputName negative = input_name_arg(L, 1), positive = input_name_arg(L, 2);
    int player = input_player_arg(L, 3);
    lua_pushnumber(L, read_name(L, positive, player).value - read_name(L, negative, player).value);
    return 1;
}

static int l_vector(lua_State *L) {
    InputName names[4];
    for (int i = 0; i < 4; i++) names[i] = input_name_arg(L, i + 1);
    for (int i = 0; i < 4; i++)
        if (simulation_is_shared(api_sim(L))) read_name(L, names[i], 0); // It may refuse.
    return api_return_vec2(L, input_vector(input_of(L), names, input_player_arg(L, 5)));
}

SourceText input_prompt(lua_State *L, const char *action, int player) {
    const Input *input = input_of_devices(L);
    InputName name;
    Error unused;
    if (input != input_of(L)) player = 0;
    if (!input_find(input, action, &name, &unused)) {
        input = input_of(L);
        if (!input_find(input, action, &name, &unused)) return (SourceText){0};
    }
    SourceText label = input_label(input, name, player);
    const char *on_screen = NULL;
    if (name.action >= 0 && input_uses_touch(input, player))
        on_screen = touch_controls_label(&api_sim(L)->host->config.touch,
                                         input_action_name(input, name.action));
    if (on_screen) snprintf(label.text, sizeof label.text, "%s", on_screen);
    return label;
}

static int l_label(lua_State *L) {
    input_name_arg(L, 1);
    lua_pushstring(L, input_prompt(L, api_name(L, 1), input_player_arg(L, 2)).text);
    return 1;
}

static int l_device(lua_State *L) {
    int player = input_player_arg(L, 1);
    const Input *input = input_of_devices(L);
    if (input != input_of(L)) player = 0;
    const char *other = input_uses_touch(input, player) ? "touch" : "keyboard";
    lua_pushstring(L, input_uses_pad(input, player) ? "pad" : other);
    return 1;
}

static int l_pad(lua_State *L) {
    const InputPad *pad = input_pad(input_of(L), (int)api_integer(L, 1, 1, INPUT_PLAYERS));
    if (!pad->connected) {
        lua_pushnil(L);
        return 1;
    }
    lua_pushstring(L, pad->name);
    lua_pushstring(L, pad_style_names[pad->style]);
    return 2;
}

static void get_pointer(lua_State *L, Handle handle, int which) {
    (void)handle;
    Vec2 pointer = input_pointer(input_of_mouse(L));
    lua_pushnumber(L, which ? pointer.y : pointer.x);
}

static void get_wheel(lua_State *L, Handle handle, int which) {
    (void)handle;
    Vec2 wheel = input_wheel(input_of_mouse(L));
    lua_pushnumber(L, which ? wheel.y : wheel.x);
}

static void get_pad_count(lua_State *L, Handle handle, int which) {
    (void)handle, (void)which;
    int count = 0;
    for (int player = 1; player <= INPUT_PLAYERS; player++)
        count += input_pad(input_of(L), player)->connected;
    lua_pushinteger(L, count);
}

static void get_pressed_source(lua_State *L, Handle handle, int which) {
    (void)handle, (void)which;
    InputSource source;
    api_local(L, "ghost.input.pressed_source", "read an action");
    if (!input_pressed_source(input_of_devices(L), &source)) {
        lua_pushnil(L);
        return;
    }
    SourceText name = source_name(source);
    lua_pushstring(L, name.text);
}

#define ACTION_PARAMS "action: string, player?: integer"

static const ApiFunction functions[] = {
    {"down", l_down, API_READ, ACTION_PARAMS, "down: boolean",
     "Whether the action is held. This and the other queries also take a source such as "
     "`\"key:space\"`, and with no `player` read every player."},
    {"pressed", l_pressed, API_READ, ACTION_PARAMS, "pressed: boolean",
     "Whether the action went down in this tick. The shortest tap counts, for one tick."},
    {"released", l_released, API_READ, ACTION_PARAMS, "released: boolean",
     "Whether the action came up in this tick."},
    {"repeated", l_repeated, API_READ, ACTION_PARAMS, "repeated: boolean",
     "As `pressed`, and again 15 times a second once the action has been held for 0.4 seconds. For "
     "menus and text fields."},
    {"value", l_value, API_READ, ACTION_PARAMS, "value: number",
     "How far the action's strongest source is pushed, from 0 to 1. It is down from 0.5."},
    {"axis", l_axis, API_READ, "negative: string, positive: string, player?: integer",
     "value: number", "The value of one action minus that of its opposite, from -1 to 1."},
    {"vector", l_vector, API_READ,
     "left: string, right: string, up: string, down: string, player?: integer",
     "x: number, y: number",
     "Four actions as a direction no longer than 1, so that a diagonal is no faster."},
    {"label", l_label, API_READ, ACTION_PARAMS, "label: string",
     "What to call an action or source in a prompt, such as `\"Z\"` or `\"Cross\"`. It follows the "
     "keyboard's layout, the gamepad's model, and the kind of device that the player last used."},
    {"device", l_device, API_READ, "player?: integer", "device: \"keyboard\"|\"pad\"|\"touch\"",
     "The kind of device that the player last pressed something on. The mouse counts as keyboard."},
    {"pad", l_pad, API_READ, "player: integer",
     "name: string?, style: \"xbox\"|\"playstation\"|\"nintendo\"|nil",
     "The player's gamepad, or nil if they have none."},
    {0},
};

static const ApiField fields[] = {
    {"mouse_x", "number", get_pointer, 0, NULL,
     "The pointer in the game's coordinates, whatever the window's size. The camera is not "
     "applied."},
    {"mouse_y", "number", get_pointer, 1, NULL, "See `mouse_x`."},
    {"wheel_x", "number", get_wheel, 0, NULL, "Notches that the wheel turned right in this tick."},
    {"wheel_y", "number", get_wheel, 1, NULL, "Notches that the wheel turned up in this tick."},
    {"pad_count", "integer", get_pad_count, 0, NULL, "How many players have a gamepad."},
    {"pressed_source", "string?", get_pressed_source, 0, NULL,
     "The first source that went down in this tick, such as `\"pad2:a\"`: for \"press any key\"."},
    {0},
};

static const ApiEvent events[] = {
    {"pad_connected", "player: integer", "A gamepad has taken a player's slot."},
    {"pad_disconnected", "player: integer",
     "A player's gamepad was unplugged; its buttons are released."},
    {0},
};

const ApiModule input_api = {
    .name = "input",
    .summary = "Named actions from keys, the mouse and gamepads, for up to four players.",
    .functions = functions,
    .fields = fields,
    .events = events,
};
