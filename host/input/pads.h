// SDL's game controllers, each in a player's slot. Private to input/.
#pragma once

#include "input/devices.h"

#include <SDL.h>

typedef struct {
    SDL_GameController *controller; // NULL: the slot is free.
    SDL_JoystickID id;
    SDL_JoystickGUID model; // Of the slot's present or latest pad.
} PadSlot;

// A zeroed one has not started.
typedef struct {
    bool tried, started;
    double next_look; // By os_seconds.
    PadSlot slots[INPUT_PLAYERS];
} Pads;

void pads_start(Pads *pads, const Log *log);
// While no pad is seated SDL does not poll them, and this looks for one ten times a second.
void pads_look(Pads *pads);
void pads_stop(Pads *pads);
// Frees the slots of pads that have gone, and returns whether there were any.
bool pads_drop_missing(Pads *pads, RawPad raw[INPUT_PLAYERS], const Log *log);
// Gives free slots to pads that have none, and returns whether there were any.
bool pads_seat_new(Pads *pads, RawPad raw[INPUT_PLAYERS], const Log *log);
int pads_player(const Pads *pads, SDL_JoystickID id); // 0 if it has no slot.
void pads_rumble(Pads *pads, int player, float low, float high, float seconds);
// Before pads_start it only checks and counts.
bool pads_add_mappings(Pads *pads, const char *file_name, Bytes bytes, int *count, Error *err);
