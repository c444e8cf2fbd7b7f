// Input for online play. Each machine turns its own devices into a frame a tick, and the simulation
// is given every player's frames in place of any device.
#pragma once

#include "input/input.h"

enum {
    FRAME_ACTIONS = 120,           // The game's first actions, a level each, of 255.
    FRAME_POINTER = FRAME_ACTIONS, // x and y in whole pixels, 16 bits each.
    FRAME_BUTTONS = FRAME_POINTER + 4,
    FRAME_WHEEL,                     // Notches right and up, a signed byte each.
    FRAME_PRESENT = FRAME_WHEEL + 2, // 1 while the player is in the match.
    FRAME_SIZE,
};

typedef struct {
    uint8_t bytes[FRAME_SIZE];
} InputFrame;

// Gives `local` the actions, default bindings and settings that `game` has now.
void remote_mirror(Input *local, const Input *game);
// What a player does at `local`. For one person, who may use any player's keys, pass 0.
InputFrame remote_sample(const Input *local, const Input *game, int player, bool mouse);
// Adds the entry that takes `game` from one tick's frames to the next's. A player who is present
// counts as a connected pad of that name. `game` is NULL for the record of a start.
void remote_record(const Input *game, const InputFrame before[INPUT_PLAYERS],
                   const InputFrame now[INPUT_PLAYERS], const char *const names[INPUT_PLAYERS],
                   TickRecord *record);
Vec2 remote_pointer(const Input *game, int player);
