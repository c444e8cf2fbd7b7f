// What a game asks of the devices: text, the cursor, the clipboard, rumble and pad mappings.
#include "api/assets/asset_view.h"
#include "api/attempt.h"
#include "api/input/input_args.h"
#include "assets/texture.h"
#include "input/devices.h"
#include "pak/pak.h"

static const char *const cursor_names[] = {"arrow",     "hand", "text",     "crosshair",
                                           "move",      "wait", "resize_x", "resize_y",
                                           "forbidden", "none", NULL};

static int l_set_text_entry(lua_State *L) {
    input_set_text_entry(api_sim(L)->input, api_flag(L, 1));
    return 0;
}

static int l_set_text_area(lua_State *L) {
    input_set_text_area(api_sim(L)->input, api_rect(L, 1));
    return 0;
}

static int l_set_dead_zone(lua_State *L) {
    API_ATTEMPT(L, input_set_dead_zone, api_sim(L)->input, api_float(L, 1));
    return 0;
}

static Cursor image_cursor(lua_State *L) {
    Cursor cursor = {.shape = CURSOR_IMAGE, .texture = view_check(L, 1, &texture_type)};
    const Texture *texture = asset_view_data(L, cursor.texture);
    if (MAX(texture->width, texture->height) > CURSOR_MAX_SIDE)
        api_fail(L, "a cursor is at most %d pixels a side, and this is %d by %d", CURSOR_MAX_SIDE,
                 texture->width, texture->height);
    if (!lua_isnoneornil(L, 2)) cursor.hot_x = (int)api_integer(L, 2, 0, texture->width - 1);
    if (!lua_isnoneornil(L, 3)) cursor.hot_y = (int)api_integer(L, 3, 0, texture->height - 1);
    return cursor;
}

static int l_set_cursor(lua_State *L) {
    Cursor cursor = lua_isuserdata(L, 1)
                        ? image_cursor(L)
                        : (Cursor){.shape = (CursorShape)api_choice(L, 1, cursor_names)};
    input_set_cursor(api_sim(L)->input, cursor);
    return 0;
}

static int l_clipboard(lua_State *L) {
    const Simulation *sim = api_sim(L);
    api_local(L, "the clipboard", "read it before the match");
    Bytes recalled;
    if (inbox_recall(sim->host->inbox, &recalled)) {
        lua_pushlstring(L, (const char *)recalled.data, recalled.size);
        return 1;
    }
    Buffer text = {0};
    input_devices_clipboard(sim->host->input_devices, &text);
    sim->host->inbox->has_players_text |= text.size > 0;
    inbox_remember(sim->host->inbox, buffer_bytes(&text));
    api_push_buffer(L, &text);
    if (api_context(L)->drawing)
        api_push_bytes(L,
                       inbox_exchange(sim->host->inbox, "clipboard", api_bytes(L, lua_gettop(L))));
    return 1;
}

// Whether the OS takes the text is no business of the simulation's, so a refusal is only logged.
static int l_set_clipboard(lua_State *L) {
    const char *text = api_name(L, 1);
    if (lua_rawlen(L, 1) > INPUT_MAX_CLIPBOARD)
        api_fail(L, "the clipboard takes at most %d bytes", INPUT_MAX_CLIPBOARD);
    outbox_post(api_sim(L), (SideEffect){EFFECT_CLIPBOARD, text});
    return 0;
}

static float number_up_to(lua_State *L, int index, float highest, const char *expected) {
    float number = api_float(L, index);
    if (number < 0 || number > highest) api_bad_argument(L, index, expected);
    return number;
}

static int l_rumble(lua_State *L) {
    float low = number_up_to(L, 1, 1, "from 0 to 1"), high = number_up_to(L, 2, 1, "from 0 to 1");
    float seconds = number_up_to(L, 3, INPUT_MAX_RUMBLE, "from 0 to 60");
    int player = input_player_arg(L, 4);
    outbox_post(api_sim(L), (SideEffect){EFFECT_RUMBLE, .rumble = {player, low, high, seconds}});
    return 0;
}

static int l_add_mappings(lua_State *L) {
    const Simulation *sim = api_sim(L);
    const char *name = api_name(L, 1);
    Buffer file = {0};
    Error err;
    bool ok = paks_read(sim->host->paks, name, &file, &err) &&
              input_check_mappings(name, buffer_bytes(&file), &err) &&
              outbox_send(sim, (SideEffect){EFFECT_PAD_MAPPINGS, name, buffer_bytes(&file)}, &err);
    buffer_free(&file);
    if (!ok) api_raise(L, &err);
    return 0;
}

enum { TEXT, COMPOSING, TEXT_ENTRY, DEAD_ZONE };

static void get_setting(lua_State *L, Handle handle, int which) {
    (void)handle;
    const Input *input = api_sim(L)->input;
    switch (which) {
    case TEXT: lua_pushstring(L, input_text(input)); break;
    case COMPOSING: lua_pushstring(L, input_composing(input, &(size_t){0})); break;
    case TEXT_ENTRY: lua_pushboolean(L, input_text_entry(input)); break;
    default: lua_pushnumber(L, input_dead_zone(input)); break;
    }
}

static const ApiFunction functions[] = {
    {"set_text_entry", l_set_text_entry, API_CHANGE, "on: boolean", NULL,
     "While it is on, what the player types arrives in `text`, and character keys trigger no "
     "actions. They can still be read as sources, such as `\"key:backspace\"`."},
    {"set_text_area", l_set_text_area, API_CHANGE,
     "x: number, y: number, width: number, height: number", NULL,
     "Says where text is being typed, so that an input method shows its candidates beside it."},
    {"set_dead_zone", l_set_dead_zone, API_CHANGE, "size: number", NULL,
     "Sets the radius, from 0 to 0.9, within which a stick counts as centred."},
    {"set_cursor", l_set_cursor, API_CHANGE,
     "cursor: ghost.Texture|\"arrow\"|\"hand\"|\"text\"|\"crosshair\"|\"move\"|\"wait\"|"
     "\"resize_x\"|\"resize_y\"|\"forbidden\"|\"none\", x?: integer, y?: integer",
     NULL, "Shows one of the system's cursors, none, or a texture with its hotspot at `x`, `y`."},
    {"clipboard", l_clipboard, API_CHANGE, "", "text: string",
     "Reads the clipboard. The text becomes part of the run's recording."},
    {"set_clipboard", l_set_clipboard, API_CHANGE, "text: string", NULL,
     "Puts text on the clipboard."},
    {"rumble", l_rumble, API_CHANGE, "low: number, high: number, seconds: number, player?: integer",
     NULL,
     "Runs the heavy and the light motor, each from 0 to 1, of a player's pad or of all pads. It "
     "replaces any rumble in progress."},
    {"add_mappings", l_add_mappings, API_PREPARE, "name: string", NULL,
     "Adds gamepad mappings from a file in the format of SDL's `gamecontrollerdb.txt`."},
    {0},
};

static const ApiField fields[] = {
    {"text", "string", get_setting, TEXT, NULL,
     "What was typed in this tick, as UTF-8. See `set_text_entry`."},
    {"composing", "string", get_setting, COMPOSING, NULL,
     "What an input method is composing. Draw it at the caret until it arrives in `text`."},
    {"text_entry", "boolean", get_setting, TEXT_ENTRY, "ghost.input.set_text_entry",
     "Whether typed text is being taken."},
    {"dead_zone", "number", get_setting, DEAD_ZONE, "ghost.input.set_dead_zone",
     "The radius within which a stick counts as centred. It starts at 0.2."},
    {0},
};

const ApiModule input_devices_api = {.name = "input", .functions = functions, .fields = fields};
