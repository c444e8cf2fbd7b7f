// The player's own bindings: chosen in play, and kept in a JSON file. Also game.json's defaults.
//
//     {"version": 1, "bindings": [{"action": "jump", "player": 2, "sources": ["key:j"]}]}
#include "input/state.h"
#include "parse/node.h"

#include <limits.h>
#include <string.h>

#define REBINDING_VERSION 1

static void announce_change(EventQueue *events) {
    events_push(events, INPUT_REBINDING_EVENT, EVENT_INTERNAL, 0, NULL);
}

void input_rebind(Input *input, int action, int player, const Binding *binding,
                  EventQueue *events) {
    BindingSlot *slot = &input->actions.items[action].chosen[player];
    BindingSlot next = binding ? (BindingSlot){true, *binding} : (BindingSlot){0};
    if (memcmp(slot, &next, sizeof next) == 0) return;
    *slot = next;
    announce_change(events);
}

void input_reset_rebinding(Input *input, EventQueue *events) {
    ARRAY_EACH (Action, action, &input->actions) memset(action->chosen, 0, sizeof action->chosen);
    announce_change(events);
}

// Capturing

void input_capture(Input *input, int action, int player) {
    input->capture_action = action;
    input->capture_player = player;
}

const char *input_capturing(const Input *input) {
    return input->capture_action < 0 ? NULL : input->actions.items[input->capture_action].name;
}

static bool is_stick(InputSource source) {
    return source.code >= SOURCE_STICK && source.code < SOURCE_TRIGGER;
}

// Keys and the mouse, a pad's buttons and triggers, and its sticks each replace their own kind.
static void replace_on_device(Input *input, InputSource source, EventQueue *events) {
    int action = input->capture_action, player = input->capture_player;
    const Action *bound = &input->actions.items[action];
    const Binding *former = input_binding(input, action, player);
    // The keys of a shared binding are player 1's, and must not follow it into another's own.
    bool keeps_keys = player <= 1 || bound->chosen[player].given || bound->defaults[player].given;
    Binding next = {.count = 1, .sources = {source}};
    for (uint32_t i = 0; i < former->count && next.count < INPUT_MAX_SOURCES; i++) {
        bool on_pad = source_is_pad(former->sources[i]);
        bool alike =
            on_pad == source_is_pad(source) && is_stick(former->sources[i]) == is_stick(source);
        if (!alike && (on_pad || keeps_keys)) next.sources[next.count++] = former->sources[i];
    }
    input_rebind(input, action, player, &next, events);
}

bool input_offer_capture(Input *input, InputSource source, EventQueue *events) {
    int player = input->capture_player;
    if (input->capture_action < 0 || (player && source.pad && source.pad != player)) return false;
    source.pad = 0;
    SourceText name = source_name(source);
    EventValue values[3] = {event_text(input_capturing(input))};
    if (source.code != SOURCE_ESCAPE && source.code != SOURCE_START) {
        replace_on_device(input, source, events);
        values[1] = event_text(name.text);
    }
    if (player) values[2] = event_integer(player);
    events_push(events, "rebound", 0, 3, values);
    input->capture_action = -1;
    return true;
}

// Files

// Reads `parent`'s member `key`: one source, or a list of them.
static Binding read_binding(Node parent, const char *key, Error *err) {
    Binding binding = {0};
    if (!node_has_child(parent, key)) node_require(parent, key);
    NODE_EACH (source, node_child(parent, key), NODE_LIST | NODE_SINGLE) {
        if (!node_as_text(source.item))
            node_fail(parent, key, "'%s' must be a list of sources, such as [\"key:space\"]", key);
        NODE_TRY(parent, key, binding_add(&binding, node_as_text(source.item), err));
    }
    return binding;
}

// With no `input` it only checks.
static bool bind_members(Input *input, Node actions, Error *err) {
    NODE_EACH (action, actions, NODE_OBJECT) {
        Binding binding = read_binding(actions, action.key, err);
        NODE_TRY(actions, action.key,
                 input ? input_bind(input, action.key, 0, &binding, err)
                       : input_check_action_name(action.key, err));
    }
    return node_ok(actions);
}

bool input_bind_json(Input *input, const JsonFile *file, const json_t *actions, Error *err) {
    Node root = node_of_json(&(Reading){err}, file), bindings = root;
    bindings.json = actions;
    if (node_has(root, "actions") && !node_is_object(bindings))
        node_fail(root, "actions",
                  "'actions' must be an object, such as {\"jump\": [\"key:space\"]}");
    return bind_members(NULL, bindings, err) && bind_members(input, bindings, err);
}

// Without `store` it only checks, and makes room.
static bool load_choices(Input *input, Node choices, bool store, Error *err) {
    NODE_EACH (choice, choices, NODE_LIST) {
        node_check_keys(choice.item, (const char *[]){"action", "player", "sources", NULL});
        const char *name = node_text(choice.item, "action", "");
        int player = node_int(choice.item, "player", 1, INPUT_PLAYERS, 0);
        Binding binding = read_binding(choice.item, "sources", err);
        Action *action = node_ok(choices) ? input_claim_action(input, name, err) : NULL;
        if (!action) return node_check(choice.item, "action", false, err);
        if (store) action->chosen[player] = (BindingSlot){true, binding};
    }
    return node_ok(choices);
}

bool input_load_rebinding(Input *input, const char *file_name, Bytes bytes, Error *err) {
    JsonFile file;
    Node root = node_parse_json(&(Reading){err}, &file, file_name, bytes);
    int version = node_int(root, "version", 0, INT_MAX, 0);
    if (version != REBINDING_VERSION)
        node_fail(root, "version", "the version is %d, and this Ghost reads only %d", version,
                  REBINDING_VERSION);
    Node choices = node_child(root, "bindings");
    if (!node_is_list(choices) || node_count(choices) > INPUT_MAX_ACTIONS / 2)
        node_fail(root, "bindings", "'bindings' must be a list of at most %d",
                  INPUT_MAX_ACTIONS / 2);
    bool ok = load_choices(input, choices, false, err) && load_choices(input, choices, true, err);
    json_file_free(&file);
    return ok;
}

static bool write_choice(const Action *action, int player, Buffer *out) {
    json_t *name = json_string(action->name);
    char *quoted = name ? json_dumps(name, JSON_ENCODE_ANY) : NULL;
    json_decref(name);
    if (!quoted) return false;
    buffer_printf(out, "\n    {\"action\": %s, ", quoted);
    free(quoted);
    if (player) buffer_printf(out, "\"player\": %d, ", player);
    buffer_append_text(out, "\"sources\": [");
    const Binding *binding = &action->chosen[player].binding;
    for (uint32_t i = 0; i < binding->count; i++) {
        SourceText source = source_name(binding->sources[i]);
        buffer_printf(out, "%s\"%s\"", i ? ", " : "", source.text);
    }
    buffer_append_text(out, "]}");
    return true;
}

bool input_save_rebinding(const Input *input, Buffer *out, Error *err) {
    buffer_printf(out, "{\n  \"version\": %d,\n  \"bindings\": [", REBINDING_VERSION);
    int written = 0;
    ARRAY_EACH (const Action, action, &input->actions) {
        for (int player = 0; player <= INPUT_PLAYERS; player++) {
            if (!action->chosen[player].given) continue;
            if (written++) buffer_u8(out, ',');
            if (!write_choice(action, player, out)) return error_out_of_memory(err);
        }
    }
    if (written > INPUT_MAX_ACTIONS / 2)
        return error_set(err, "at most %d rebindings can be kept", INPUT_MAX_ACTIONS / 2);
    buffer_append_text(out, "\n  ]\n}\n");
    return !out->failed || error_out_of_memory(err);
}
