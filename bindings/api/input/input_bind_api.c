// Binding actions, and keeping the player's own bindings in the save folder.
#include "api/attempt.h"
#include "api/input/input_args.h"
#include "save/save.h"

#include <string.h>

#define DAMAGED_FILE "input-bindings.damaged.json"

static Input *input_of(lua_State *L) { return api_sim(L)->input; }

static int action_arg(lua_State *L, int index) {
    int action = input_name_arg(L, index).action;
    if (action < 0) api_bad_argument(L, index, "an action, not a source");
    return action;
}

static Binding binding_arg(lua_State *L, int index) {
    Binding binding = {0};
    if (lua_type(L, index) == LUA_TSTRING) {
        API_ATTEMPT(L, binding_add, &binding, api_name(L, index));
        return binding;
    }
    const char *expected = "a list of sources, such as { \"key:space\", \"pad:a\" }";
    if (!lua_istable(L, index)) api_bad_argument(L, index, expected);
    // Counting every key catches a list with holes, and a table that is no list.
    for (lua_pushnil(L); lua_next(L, index); lua_pop(L, 2)) {
        if (lua_rawgeti(L, index, binding.count + 1) != LUA_TSTRING)
            api_bad_argument(L, index, expected);
        API_ATTEMPT(L, binding_add, &binding, lua_tostring(L, -1));
    }
    return binding;
}

static int l_bind(lua_State *L) {
    const char *action = api_name(L, 1);
    Binding binding = binding_arg(L, 2);
    API_ATTEMPT(L, input_bind, input_of(L), action, input_player_arg(L, 3), &binding);
    return 0;
}

static void refuse_in_match(lua_State *L) {
    api_local(L, "the player's choice of keys", "let them change it before or after the match");
}

static int l_rebind(lua_State *L) {
    refuse_in_match(L);
    int action = action_arg(L, 1);
    bool given = !lua_isnoneornil(L, 2);
    Binding binding = given ? binding_arg(L, 2) : (Binding){0};
    input_rebind(input_of(L), action, input_player_arg(L, 3), given ? &binding : NULL,
                 api_sim(L)->events);
    return 0;
}

static int l_reset_bindings(lua_State *L) {
    refuse_in_match(L);
    input_reset_rebinding(input_of(L), api_sim(L)->events);
    return 0;
}

static int l_capture(lua_State *L) {
    refuse_in_match(L);
    int action = lua_isnoneornil(L, 1) ? -1 : action_arg(L, 1);
    input_capture(input_of(L), action, input_player_arg(L, 2));
    return 0;
}

static int l_sources(lua_State *L) {
    int action = action_arg(L, 1);
    Binding binding = *input_binding(input_of(L), action, input_player_arg(L, 2));
    lua_createtable(L, (int)binding.count, 0);
    for (uint32_t i = 0; i < binding.count; i++) {
        SourceText name = source_name(binding.sources[i]);
        lua_pushstring(L, name.text);
        lua_rawseti(L, -2, i + 1);
    }
    return 1;
}

static int l_actions(lua_State *L) {
    lua_newtable(L);
    for (int action = 0, count = 0; action < input_action_count(input_of(L)); action++) {
        const char *name = input_action_name(input_of(L), action);
        if (!name) continue;
        lua_pushstring(L, name);
        lua_rawseti(L, -2, ++count);
    }
    return 1;
}

static void get_capturing(lua_State *L, Handle handle, int which) {
    (void)handle, (void)which;
    lua_pushstring(L, input_capturing(input_of(L)));
}

// Trouble with the file never stops the game.

static void load_rebinding(lua_State *L) {
    const Simulation *sim = api_sim(L);
    if (simulation_is_shared(sim)) return; // Each machine applies its own to its own devices.
    Buffer file = {0};
    Bytes stored;
    Error err;
    bool ok = true;
    if (!inbox_recall(sim->host->inbox, &stored)) {
        ok = saves_read_file(sim->host->saves, REBINDING_FILE, &file, &err) != SAVE_FAILED;
        stored = buffer_bytes(&file);
        inbox_remember(sim->host->inbox, stored);
    }
    if (ok && stored.size) ok = input_load_rebinding(sim->input, REBINDING_FILE, stored, &err);
    // The next rebinding replaces the file, which a comma may be enough to mend.
    if (!ok && file.size &&
        outbox_send(sim, (SideEffect){EFFECT_WRITE_FILE, DAMAGED_FILE, stored}, &(Error){0}))
        error_append(&err, "; it is kept as " DAMAGED_FILE);
    if (!ok) outbox_log(sim, LOG_WARN, "input", "using the default bindings: %s", err.message);
    buffer_free(&file);
}

static void store_rebinding(lua_State *L, const Event *event) {
    const Simulation *sim = api_sim(L);
    if (!(event->flags & EVENT_INTERNAL) || strcmp(event->name, INPUT_REBINDING_EVENT) != 0) return;
    Buffer file = {0};
    Error err;
    if (!input_save_rebinding(sim->input, &file, &err) ||
        !outbox_send(sim, (SideEffect){EFFECT_WRITE_FILE, REBINDING_FILE, buffer_bytes(&file)},
                     &err))
        outbox_log(sim, LOG_WARN, "input", "cannot keep the player's bindings: %s", err.message);
    buffer_free(&file);
}

static const ApiFunction functions[] = {
    {"bind", l_bind, API_CHANGE, "action: string, sources: string[]|string, player?: integer", NULL,
     "Makes an action, or replaces its default sources, for everyone or for one player. It never "
     "overrides what the player has chosen."},
    {"rebind", l_rebind, API_CHANGE, "action: string, sources?: string[]|string, player?: integer",
     NULL,
     "Sets the player's own choice of sources, which is kept between runs. With no `sources` the "
     "action returns to its default."},
    {"capture", l_capture, API_CHANGE, "action?: string, player?: integer", NULL,
     "Rebinds the action to the next thing pressed, in place of its sources on that kind of "
     "device, "
     "and then sends `rebound`. That press does nothing else. Escape cancels, as does a call with "
     "no action."},
    {"reset_bindings", l_reset_bindings, API_CHANGE, "", NULL,
     "Discards all of the player's rebindings."},
    {"sources", l_sources, API_READ, "action: string, player?: integer", "sources: string[]",
     "A new list of the sources that drive the action now."},
    {"actions", l_actions, API_READ, "", "actions: string[]", "A new list of every action."},
    {0},
};

const ApiModule input_bind_api = {
    .name = "input",
    .functions = functions,
    .fields =
        (const ApiField[]){
            {"capturing", "string?", get_capturing, 0, "ghost.input.capture",
             "The action that `capture` is waiting for a press for."},
            {0},
        },
    .events =
        (const ApiEvent[]){
            {"rebound", "action: string, source: string?, player: integer?",
             "`ghost.input.capture` has ended. There is no `source` if Escape cancelled it."},
            {0},
        },
    .open = load_rebinding,
    .on_event = store_rebinding,
};
