#include "input/remote.h"

#include "core/text.h"
#include "input/entry.h"
#include "input/state.h"

enum { BUTTONS = SOURCE_WHEEL - SOURCE_MOUSE };

void remote_mirror(Input *local, const Input *game) {
    Error unused; // An action that cannot be made stays released.
    ARRAY_EACH (const Action, action, &game->actions) {
        Action *own = input_claim_action(local, action->name, &unused);
        if (!own) continue;
        own->known = action->known;
        memcpy(own->defaults, action->defaults, sizeof own->defaults);
    }
    if (local->dead_zone != game->dead_zone) input_set_dead_zone(local, game->dead_zone, &unused);
    local->cursor = game->cursor;
}

InputFrame remote_sample(const Input *local, const Input *game, int player, bool mouse) {
    InputFrame frame = {.bytes[FRAME_PRESENT] = 1};
    uint32_t place;
    for (size_t i = 0; i < MIN(game->actions.count, FRAME_ACTIONS); i++)
        if (name_map_get(&local->action_places, game->actions.items[i].name, &place))
            frame.bytes[i] =
                (uint8_t)lroundf(input_read(local, (InputName){(int)place}, player).value * 255);
    if (!mouse) return frame;
    const float point[] = {local->pointer.x, local->pointer.y};
    const float wheel[] = {local->wheel.x, local->wheel.y};
    for (int i = 0; i < 2; i++) {
        uint16_t pixels = (uint16_t)(int16_t)CLAMP(floorf(point[i]), INT16_MIN, INT16_MAX);
        frame.bytes[FRAME_POINTER + 2 * i] = pixels & 0xFF;
        frame.bytes[FRAME_POINTER + 2 * i + 1] = pixels >> 8;
        frame.bytes[FRAME_WHEEL + i] = (uint8_t)(int8_t)CLAMP(wheel[i], INT8_MIN, INT8_MAX);
    }
    for (int i = 0; i < BUTTONS; i++)
        if (input_read(local, (InputName){-1, {.code = (uint16_t)(SOURCE_MOUSE + i)}}, 0).down)
            frame.bytes[FRAME_BUTTONS] |= (uint8_t)(1 << i);
    return frame;
}

static float coordinate(const InputFrame *frame, int axis) {
    const uint8_t *at = frame->bytes + FRAME_POINTER + 2 * axis;
    return (int16_t)(at[0] | at[1] << 8);
}

static void put_pads(const Input *game, const InputFrame *now, const char *const *names,
                     Buffer *out) {
    bool same = true;
    for (int i = 0; i < INPUT_PLAYERS; i++)
        same &= game->pads[i].connected == now[i].bytes[FRAME_PRESENT];
    if (same) return;
    buffer_u8(out, OP_PADS);
    for (int i = 0; i < INPUT_PLAYERS; i++) {
        buffer_u8(out, now[i].bytes[FRAME_PRESENT]);
        if (now[i].bytes[FRAME_PRESENT]) buffer_sized(out, text_bytes(names[i]));
    }
}

static void put_player(const Input *game, int index, const InputFrame *frame, Buffer *out) {
    Vec2 point = {coordinate(frame, 0), coordinate(frame, 1)}, known = game->pointers[index];
    if (!game->is_remote || point.x != known.x || point.y != known.y) {
        buffer_u8(out, OP_REMOTE);
        buffer_u8(out, (uint8_t)(index + 1));
        buffer_f32(out, point.x);
        buffer_f32(out, point.y);
    }
    for (size_t i = 0; i < MIN(game->actions.count, FRAME_ACTIONS); i++) {
        const Action *action = &game->actions.items[i];
        float level = (float)frame->bytes[i] / 255;
        if (level == action->scripted[index].level) continue;
        buffer_u8(out, OP_SET_ACTION);
        buffer_u8(out, (uint8_t)(index + 1));
        buffer_sized(out, text_bytes(action->name));
        buffer_f32(out, level);
    }
}

// The players share one mouse, as at one desk. It is with whoever holds a button, or else moves it.
static void put_mouse(const Input *game, const InputFrame *before, const InputFrame *now,
                      Buffer *out) {
    const InputFrame *owner = NULL;
    for (int i = 0, best = 0; i < INPUT_PLAYERS; i++) {
        const uint8_t *was = before[i].bytes, *is = now[i].bytes;
        bool moves = memcmp(was + FRAME_POINTER, is + FRAME_POINTER, 4) != 0 || is[FRAME_WHEEL] ||
                     is[FRAME_WHEEL + 1];
        int claim = was[FRAME_BUTTONS] ? 3 : is[FRAME_BUTTONS] ? 2 : moves;
        if (claim <= best) continue;
        best = claim;
        owner = &now[i];
    }
    if (!owner) return;
    for (int axis = 0; axis < 2; axis++) {
        buffer_u8(out, OP_SET_POINTER);
        buffer_u8(out, (uint8_t)axis);
        buffer_f32(out, coordinate(owner, axis));
    }
    for (int i = 0; i < BUTTONS; i++) {
        bool down = owner->bytes[FRAME_BUTTONS] >> i & 1;
        if (down == game->controls[SOURCE_MOUSE + i].down) continue;
        buffer_u8(out, down ? OP_DOWN : OP_UP);
        buffer_varint(out, (uint64_t)SOURCE_MOUSE + (uint64_t)i);
    }
    buffer_u8(out, OP_WHEEL);
    for (int i = 0; i < 2; i++) entry_put_signed(out, (int8_t)owner->bytes[FRAME_WHEEL + i]);
}

void remote_record(const Input *game, const InputFrame before[INPUT_PLAYERS],
                   const InputFrame now[INPUT_PLAYERS], const char *const names[INPUT_PLAYERS],
                   TickRecord *record) {
    const Input unborn = {0};
    Buffer entry = {0};
    if (!game) game = &unborn;
    put_pads(game, now, names, &entry);
    for (int i = 0; i < INPUT_PLAYERS; i++) put_player(game, i, &now[i], &entry);
    put_mouse(game, before, now, &entry);
    if (entry.size > 0) record_add(record, RECORD_INPUT, buffer_bytes(&entry));
    record->bytes.failed |= entry.failed;
    buffer_free(&entry);
}

Vec2 remote_pointer(const Input *game, int player) {
    return game->is_remote ? game->pointers[player - 1] : game->pointer;
}
