// Actions: what they are bound to, and what they read. A reading is worked out from the controls
// when it is asked for, so a new binding holds at once.
#include "core/nearest.h"
#include "core/text.h"
#include "input/state.h"

#include <stdio.h>

static const struct {
    const char *action, *sources[5];
} default_bindings[] = {
    {"up", {"key:up", "key:w", "pad:dpup", "pad:lefty-"}},
    {"down", {"key:down", "key:s", "pad:dpdown", "pad:lefty+"}},
    {"left", {"key:left", "key:a", "pad:dpleft", "pad:leftx-"}},
    {"right", {"key:right", "key:d", "pad:dpright", "pad:leftx+"}},
    {"enter", {"key:return", "key:kpenter", "pad:a", "pad:start"}},
    {"back", {"key:escape", "pad:b", "pad:back"}},
    {"primary", {"key:space", "key:z", "pad:a", "pad:righttrigger"}},
    {"secondary", {"key:lshift", "key:x", "pad:x", "pad:lefttrigger"}},
    [INPUT_UI_ACTIONS] = {"ui_next", {"pad:rightshoulder"}},
    {"ui_previous", {"pad:leftshoulder"}},
};

// Binding

bool binding_add(Binding *binding, const char *source, Error *err) {
    if (binding->count == INPUT_MAX_SOURCES)
        return error_set(err, "an action takes at most %d sources", INPUT_MAX_SOURCES);
    if (!source_parse(source, &binding->sources[binding->count], err)) return false;
    binding->count++;
    return true;
}

bool input_check_action_name(const char *name, Error *err) {
    size_t length = strlen(name);
    if (length == 0 || length > INPUT_MAX_ACTION_NAME)
        return error_set(err, "an action's name takes 1 to %d bytes", INPUT_MAX_ACTION_NAME);
    if (strpbrk(name, ":@"))
        return error_set(err, "the name of the action '%s' may not hold ':' or '@'", name);
    json_t *as_utf8 = json_string(name);
    json_decref(as_utf8);
    return as_utf8 || error_set(err, "an action's name must be UTF-8");
}

Action *input_claim_action(Input *input, const char *name, Error *err) {
    uint32_t place = (uint32_t)input->actions.count;
    if (name_map_get(&input->action_places, name, &place)) return &input->actions.items[place];
    if (!input_check_action_name(name, err)) return NULL;
    if (input->actions.count == INPUT_MAX_ACTIONS) {
        error_set(err, "a game has at most %d actions", INPUT_MAX_ACTIONS);
        return NULL;
    }
    const char *kept = NULL;
    if (ARRAY_RESERVE(&input->actions, place + 1))
        kept = name_map_put(&input->action_places, name, place);
    if (!kept) {
        error_out_of_memory(err);
        return NULL;
    }
    input->actions.items[input->actions.count++] = (Action){.name = kept};
    return &input->actions.items[place];
}

bool input_bind(Input *input, const char *action, int player, const Binding *binding, Error *err) {
    Action *bound = input_claim_action(input, action, err);
    if (!bound) return false;
    bound->known = true;
    bound->defaults[player] = (BindingSlot){true, *binding};
    return true;
}

const char *input_default_action(int index) {
    return (size_t)index < COUNT_OF(default_bindings) ? default_bindings[index].action : NULL;
}

bool input_bind_defaults(Input *input, Error *err) {
    for (size_t i = 0; i < COUNT_OF(default_bindings); i++) {
        Binding binding = {0};
        for (const char *const *source = default_bindings[i].sources; *source; source++)
            if (!binding_add(&binding, *source, err)) return false;
        if (!input_bind(input, default_bindings[i].action, 0, &binding, err)) return false;
    }
    return true;
}

int input_action_count(const Input *input) { return (int)input->actions.count; }

const char *input_action_name(const Input *input, int action) {
    return input->actions.items[action].known ? input->actions.items[action].name : NULL;
}

static bool has_own_binding(const Action *action, int player) {
    return action->chosen[player].given || action->defaults[player].given;
}

const Binding *input_binding(const Input *input, int action, int player) {
    const Action *bound = &input->actions.items[action];
    int whose = has_own_binding(bound, player) ? player : 0;
    return &(bound->chosen[whose].given ? bound->chosen : bound->defaults)[whose].binding;
}

bool input_find(const Input *input, const char *name, InputName *out, Error *err) {
    uint32_t place;
    *out = (InputName){.action = -1};
    if (strchr(name, ':')) return source_parse(name, &out->source, err);
    if (name_map_get(&input->action_places, name, &place) && input->actions.items[place].known) {
        out->action = (int)place;
        return true;
    }
    Nearest nearest = nearest_to(name);
    ARRAY_EACH (const Action, action, &input->actions)
        if (action->known) nearest_offer(&nearest, action->name);
    char as_key[SOURCE_TEXT_SIZE];
    snprintf(as_key, sizeof as_key, "key:%s", name);
    bool is_key = source_parse(as_key, &out->source, err);
    error_set(err, "no action is called '%.200s'", name);
    if (is_key) return error_append(err, "; did you mean '%s'?", as_key);
    if (nearest.best[0]) return nearest_suggest(&nearest, err);
    return error_append(err, "; bind it with ghost.input.bind, or under \"actions\" in game.json");
}

// Reading

typedef struct {
    float value;
    bool rose, fell;
    bool held;           // Something has been down since an earlier tick.
    uint32_t held_ticks; // The longest of those.
} ActionTally;

static void tally_control(const Input *input, const Control *control, ActionTally *tally) {
    bool rose = control->rose_at == input->now;
    float value = rose && !control->down ? control->peak : control->level;
    tally->value = fmaxf(tally->value, value);
    tally->rose |= rose;
    tally->fell |= control->fell_at == input->now;
    if (!control->down || rose) return;
    tally->held = true;
    tally->held_ticks = MAX(tally->held_ticks, input->now - control->rose_at);
}

// In a binding that all share, the keyboard and mouse are player 1's and a numbered pad is that
// player's. Whatever is in a player's own binding is theirs.
static bool belongs_to(InputSource source, int player, bool own_binding) {
    if (own_binding) return true;
    return source_is_pad(source) ? !source.pad || source.pad == player : player == 1;
}

static void tally_source(const Input *input, InputSource source, int player, ActionTally *tally) {
    int control = source_control(source.code, source.pad ? source.pad : player);
    tally_control(input, &input->controls[control], tally);
}

static void tally_action(const Input *input, int place, int player, ActionTally *tally) {
    const Action *action = &input->actions.items[place];
    const Binding *binding = input_binding(input, place, player);
    bool own = has_own_binding(action, player);
    for (uint32_t i = 0; i < binding->count && !input->is_remote; i++) {
        InputSource source = binding->sources[i];
        if (input->text_entry && source_types(source)) continue;
        if (belongs_to(source, player, own)) tally_source(input, source, player, tally);
    }
    tally_control(input, &action->scripted[player - 1], tally);
}

InputReading input_read(const Input *input, InputName name, int player) {
    ActionTally tally = {0};
    for (int one = player ? player : 1; one <= (player ? player : INPUT_PLAYERS); one++) {
        if (name.action >= 0)
            tally_action(input, name.action, one, &tally);
        else if (belongs_to(name.source, one, false))
            tally_source(input, name.source, one, &tally);
    }
    bool pressed = tally.rose && !tally.held;
    bool repeats = tally.held && tally.held_ticks >= input->repeat_delay &&
                   (tally.held_ticks - input->repeat_delay) % input->repeat_interval == 0;
    return (InputReading){.value = tally.value,
                          .down = tally.rose || tally.held,
                          .pressed = pressed,
                          .released = tally.fell && !tally.held,
                          .repeated = pressed || repeats};
}

Vec2 input_vector(const Input *input, const InputName names[4], int player) {
    float values[4];
    for (int i = 0; i < 4; i++) values[i] = input_read(input, names[i], player).value;
    Vec2 vector = {values[1] - values[0], values[3] - values[2]};
    float length = vec2_length(vector);
    return length > 1 ? vec2_scale(vector, 1 / length) : vector;
}

// Labels

static SourceText label_source(const Input *input, InputSource source, int player) {
    if (source.code < SOURCE_MOUSE && input->key_labels[source.code][0]) {
        SourceText label;
        snprintf(label.text, sizeof label.text, "%s", input->key_labels[source.code]);
        return label;
    }
    int pad = source.pad ? source.pad : player ? player : input->latest_pad;
    return source_label(source, input->pads[pad - 1].style);
}

SourceText input_label(const Input *input, InputName name, int player) {
    if (name.action < 0) return label_source(input, name.source, player);
    const Binding *binding = input_binding(input, name.action, player);
    bool own = !player || has_own_binding(&input->actions.items[name.action], player);
    const InputSource *best = NULL;
    for (const InputSource *s = binding->sources; s < binding->sources + binding->count; s++) {
        if (!belongs_to(*s, player, own)) continue;
        if (source_is_pad(*s) == input->uses_pad[player]) return label_source(input, *s, player);
        if (!best) best = s;
    }
    return best ? label_source(input, *best, player) : (SourceText){0};
}
