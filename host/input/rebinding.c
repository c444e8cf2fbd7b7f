// The player's own bindings: chosen in play, and kept in a JSON file. Also game.json's defaults.
//
//     {"version": 1, "bindings": [{"action": "jump", "player": 2, "sources": ["key:j"]}]}
#include "input/state.h"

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

static void replace_on_device(Input *input, InputSource source, EventQueue *events) {
    int action = input->capture_action, player = input->capture_player;
    const Action *bound = &input->actions.items[action];
    const Binding *former = input_binding(input, action, player);
    // The keys of a shared binding are player 1's, and must not follow it into another's own.
    bool keeps_keys = player <= 1 || bound->chosen[player].given || bound->defaults[player].given;
    Binding next = {.count = 1, .sources = {source}};
    for (uint32_t i = 0; i < former->count && next.count < INPUT_MAX_SOURCES; i++) {
        bool on_pad = source_is_pad(former->sources[i]);
        if (on_pad != source_is_pad(source) && (on_pad || keeps_keys))
            next.sources[next.count++] = former->sources[i];
    }
    input_rebind(input, action, player, &next, events);
}

bool input_offer_capture(Input *input, InputSource source, EventQueue *events) {
    int player = input->capture_player;
    if (input->capture_action < 0 || (player && source.pad && source.pad != player)) return false;
    source.pad = 0;
    SourceText name = source_name(source);
    EventValue values[3] = {event_text(input_capturing(input))};
    if (source.code != SOURCE_ESCAPE) {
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
static bool read_binding(const JsonFile *file, const json_t *parent, const char *key, Binding *out,
                         Error *err) {
    const json_t *given = json_object_get(parent, key);
    size_t count = json_is_array(given) ? json_array_size(given) : 1;
    *out = (Binding){0};
    for (size_t i = 0; i < count; i++) {
        const char *name =
            json_string_value(json_is_array(given) ? json_array_get(given, i) : given);
        Error cause;
        if (!name)
            return json_file_error(file, parent, key, err,
                                   "'%s' must be a list of sources, such as [\"key:space\"]", key);
        if (!binding_add(out, name, &cause))
            return json_file_error(file, parent, key, err, "%s", cause.message);
    }
    return true;
}

// With no `input` it only checks.
static bool bind_members(Input *input, const JsonFile *file, const json_t *actions, Error *err) {
    const char *name;
    const json_t *sources;
    json_object_foreach ((json_t *)actions, name, sources) {
        Binding binding;
        Error cause;
        if (!read_binding(file, actions, name, &binding, err)) return false;
        if (input ? input_bind(input, name, 0, &binding, &cause)
                  : input_check_action_name(name, &cause))
            continue;
        return json_file_error(file, actions, name, err, "%s", cause.message);
    }
    return true;
}

bool input_bind_json(Input *input, const JsonFile *file, const json_t *actions, Error *err) {
    if (!actions || json_is_null(actions)) return true;
    if (!json_is_object(actions))
        return json_file_error(file, file->root, "actions", err,
                               "'actions' must be an object, such as {\"jump\": [\"key:space\"]}");
    return bind_members(NULL, file, actions, err) && bind_members(input, file, actions, err);
}

// Without `store` it only checks, and makes room.
static bool load_choice(Input *input, const JsonFile *file, const json_t *choice, bool store,
                        Error *err) {
    static const char *const keys[] = {"action", "player", "sources", NULL};
    const char *name = "";
    int player = 0;
    Binding binding;
    Error cause;
    if (!json_check_keys(file, choice, keys, err) ||
        !json_read_text(file, choice, "action", &name, err) ||
        !json_read_int(file, choice, "player", 1, INPUT_PLAYERS, &player, err) ||
        !read_binding(file, choice, "sources", &binding, err))
        return false;
    Action *action = input_claim_action(input, name, &cause);
    if (!action) return json_file_error(file, choice, "action", err, "%s", cause.message);
    if (store) action->chosen[player] = (BindingSlot){true, binding};
    return true;
}

static bool load_choices(Input *input, const JsonFile *file, bool store, Error *err) {
    int version = 0;
    if (!json_read_int(file, file->root, "version", 0, INT_MAX, &version, err)) return false;
    if (version != REBINDING_VERSION)
        return json_file_error(file, file->root, "version", err,
                               "the version is %d, and this Ghost reads only %d", version,
                               REBINDING_VERSION);
    const json_t *choices = json_object_get(file->root, "bindings");
    if (!json_is_array(choices) || json_array_size(choices) > INPUT_MAX_ACTIONS / 2)
        return json_file_error(file, file->root, "bindings", err,
                               "'bindings' must be a list of at most %d", INPUT_MAX_ACTIONS / 2);
    for (size_t i = 0; i < json_array_size(choices); i++)
        if (!load_choice(input, file, json_array_get(choices, i), store, err)) return false;
    return true;
}

bool input_load_rebinding(Input *input, const char *file_name, Bytes bytes, Error *err) {
    JsonFile file;
    if (!json_file_parse(&file, file_name, bytes, err)) return false;
    bool ok = load_choices(input, &file, false, err) && load_choices(input, &file, true, err);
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
