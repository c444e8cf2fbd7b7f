// The way out of the simulation.
#pragma once

#include "core/base.h"

typedef struct {
    bool withhold;   // Ticks are being run again: no sound, save, rumble or clipboard write leaves.
    bool rehearsing; // A loop's preview: allow sound and `print` despite `withhold`.
} Outbox;
