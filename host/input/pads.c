#include "input/pads.h"

#include "core/text.h"
#include "platform/clock.h"

#define GUID_DIGITS 32
#define MAX_MAPPING 4096 // Bytes in a line.
#define LOOK_SECONDS 0.1

static bool any_seated(const Pads *pads) {
    for (int i = 0; i < INPUT_PLAYERS; i++)
        if (pads->slots[i].controller) return true;
    return false;
}

// Each of SDL's polls asks the system for new devices, which takes two calls into it.
static void choose_polling(const Pads *pads) {
    SDL_SetHint(SDL_HINT_AUTO_UPDATE_JOYSTICKS, any_seated(pads) ? "1" : "0");
}

void pads_look(Pads *pads) {
    if (!pads->started || any_seated(pads) || os_seconds() < pads->next_look) return;
    pads->next_look = os_seconds() + LOOK_SECONDS;
    SDL_JoystickUpdate();
}

void pads_start(Pads *pads, const Log *log) {
    if (pads->tried) return;
    pads->tried = true;
    // A binding then means the same place on every pad, as it does on every keyboard.
    SDL_SetHint(SDL_HINT_GAMECONTROLLER_USE_BUTTON_LABELS, "0");
    pads->started = SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER) == 0;
    if (!pads->started) LOG(log, LOG_WARN, "input", "pads will not work: %s", SDL_GetError());
}

void pads_stop(Pads *pads) {
    if (!pads->started) return;
    for (int i = 0; i < INPUT_PLAYERS; i++)
        if (pads->slots[i].controller) SDL_GameControllerClose(pads->slots[i].controller);
    SDL_QuitSubSystem(SDL_INIT_GAMECONTROLLER);
    *pads = (Pads){0};
}

int pads_player(const Pads *pads, SDL_JoystickID id) {
    for (int i = 0; i < INPUT_PLAYERS; i++)
        if (pads->slots[i].controller && pads->slots[i].id == id) return i + 1;
    return 0;
}

bool pads_drop_missing(Pads *pads, RawPad raw[INPUT_PLAYERS], const Log *log) {
    bool any = false;
    for (int i = 0; i < INPUT_PLAYERS; i++) {
        PadSlot *slot = &pads->slots[i];
        if (!slot->controller || SDL_GameControllerGetAttached(slot->controller)) continue;
        LOG(log, LOG_INFO, "input", "player %d's pad has gone", i + 1);
        SDL_GameControllerClose(slot->controller);
        slot->controller = NULL;
        raw[i] = (RawPad){0};
        any = true;
    }
    return any;
}

// A pad that comes back gets the slot it left; a new one gets the lowest. -1 if all are taken.
static int choose_slot(const Pads *pads, SDL_JoystickGUID model) {
    int lowest = -1;
    for (int i = 0; i < INPUT_PLAYERS; i++) {
        if (pads->slots[i].controller) continue;
        if (memcmp(&pads->slots[i].model, &model, sizeof model) == 0) return i;
        if (lowest < 0) lowest = i;
    }
    return lowest;
}

static PadStyle style_of(SDL_GameController *controller) {
    switch (SDL_GameControllerGetType(controller)) {
    case SDL_CONTROLLER_TYPE_PS3:
    case SDL_CONTROLLER_TYPE_PS4:
    case SDL_CONTROLLER_TYPE_PS5: return PAD_PLAYSTATION;
    case SDL_CONTROLLER_TYPE_NINTENDO_SWITCH_PRO:
    case SDL_CONTROLLER_TYPE_NINTENDO_SWITCH_JOYCON_LEFT:
    case SDL_CONTROLLER_TYPE_NINTENDO_SWITCH_JOYCON_RIGHT:
    case SDL_CONTROLLER_TYPE_NINTENDO_SWITCH_JOYCON_PAIR: return PAD_NINTENDO;
    default: return PAD_XBOX;
    }
}

bool pads_seat_new(Pads *pads, RawPad raw[INPUT_PLAYERS], const Log *log) {
    bool any = false;
    for (int device = 0; pads->started && device < SDL_NumJoysticks(); device++) {
        PadSlot slot = {.id = SDL_JoystickGetDeviceInstanceID(device),
                        .model = SDL_JoystickGetDeviceGUID(device)};
        if (!SDL_IsGameController(device) || pads_player(pads, slot.id)) continue;
        int place = choose_slot(pads, slot.model);
        if (place < 0) break;
        slot.controller = SDL_GameControllerOpen(device);
        if (!slot.controller) {
            LOG(log, LOG_WARN, "input", "cannot open a pad: %s", SDL_GetError());
            continue;
        }
        SDL_GameControllerSetPlayerIndex(slot.controller, place);
        pads->slots[place] = slot;
        raw[place] = (RawPad){.pad = {.connected = true, .style = style_of(slot.controller)}};
        const char *name = SDL_GameControllerName(slot.controller);
        SDL_utf8strlcpy(raw[place].pad.name, name ? name : "Pad", INPUT_PAD_NAME_SIZE);
        LOG(log, LOG_INFO, "input", "player %d has the pad '%s'", place + 1, raw[place].pad.name);
        any = true;
    }
    choose_polling(pads);
    return any;
}

static Uint16 motor_speed(float strength) { return (Uint16)(CLAMP(strength, 0, 1) * UINT16_MAX); }

void pads_rumble(Pads *pads, int player, float low, float high, float seconds) {
    // To SDL no duration means for ever.
    Uint32 milliseconds = (Uint32)ceilf(CLAMP(seconds, 0, INPUT_MAX_RUMBLE) * 1000);
    if (milliseconds == 0) low = high = 0;
    for (int i = 0; i < INPUT_PLAYERS; i++) {
        SDL_GameController *controller = pads->slots[i].controller;
        if (controller && (!player || player == i + 1))
            SDL_GameControllerRumble(controller, motor_speed(low), motor_speed(high), milliseconds);
    }
}

// Mapping files

static bool is_for_this_platform(const char *mapping) {
    const char *field = strstr(mapping, ",platform:"), *ours = SDL_GetPlatform();
    if (!field) return true;
    field += strlen(",platform:");
    return strcspn(field, ",") == strlen(ours) && SDL_strncasecmp(field, ours, strlen(ours)) == 0;
}

static bool is_well_formed(const char *mapping) {
    size_t id = strcspn(mapping, ",");
    bool is_guid = id == GUID_DIGITS && strspn(mapping, "0123456789abcdefABCDEF") == id;
    bool is_class = text_starts_with(mapping, "xinput,") || text_starts_with(mapping, "hidapi,") ||
                    text_starts_with(mapping, "default,");
    return (is_guid || is_class) && mapping[id] && strchr(mapping + id + 1, ',');
}

static bool add_mapping(const Pads *pads, Bytes line, int *count, Error *err) {
    Bytes first, word;
    if (!text_next_word(&line, &first) || first.data[0] == '#') return true;
    while (text_next_word(&line, &word)) first.size = (size_t)(word.data - first.data) + word.size;
    char mapping[MAX_MAPPING + 1];
    if (first.size > MAX_MAPPING)
        return error_set(err, "a mapping has at most %d bytes", MAX_MAPPING);
    memcpy(mapping, first.data, first.size);
    mapping[first.size] = '\0';
    if (!is_for_this_platform(mapping)) return true;
    if (!is_well_formed(mapping))
        return error_set(err, "expected a pad's mapping: '<32 hex digits>,<name>,a:b0,...'");
    // Newer tools write a checksum of the pad's name here, and SDL 2.26 then matches nothing.
    if (strcspn(mapping, ",") == GUID_DIGITS)
        for (int digit = 4; digit < 8; digit++) mapping[digit] = '0';
    if (pads->started && SDL_GameControllerAddMapping(mapping) < 0)
        return error_set(err, "%s", SDL_GetError());
    ++*count;
    return true;
}

bool pads_add_mappings(Pads *pads, const char *file_name, Bytes bytes, int *count, Error *err) {
    Buffer text = {0};
    bool ok = text_decode(bytes, &text, err) || error_prefix(err, "%s", file_name);
    Bytes rest = buffer_bytes(&text), line;
    *count = 0;
    for (int number = 1; ok && text_next_line(&rest, &line); number++)
        ok = add_mapping(pads, line, count, err) || error_prefix(err, "%s:%d", file_name, number);
    buffer_free(&text);
    return ok;
}

bool input_check_mappings(const char *file_name, Bytes bytes, Error *err) {
    return pads_add_mappings(&(Pads){0}, file_name, bytes, &(int){0}, err);
}
