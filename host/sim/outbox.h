// The way out of the simulation. Each side effect is sent here as data, and the outbox decides
// whether it is done now, held until its tick is confirmed, or dropped because it was done before.
#pragma once

#include "core/array.h"
#include "core/buffer.h"
#include "log/log.h"
#include "sim/side_effect.h"

// How the ticks that run next relate to the outside world. Only outbox.c reads it.
typedef enum {
    OUTBOX_LIVE,      // They run for the first and only time.
    OUTBOX_REPEAT,    // They have run before, as in a rewind.
    OUTBOX_PREVIEW,   // They have run before, and someone is watching: a loop.
    OUTBOX_PREDICTED, // A restore may undo them. Go back to OUTBOX_LIVE before the last step.
} OutboxMode;

typedef struct {
    int64_t tick;
    SideEffect effect;
    Buffer storage; // For the effect's name and bytes.
} HeldEffect;

// A zeroed one is live.
typedef struct {
    OutboxMode mode;
    ARRAY(HeldEffect) held; // Oldest first.
    // The first tick that has not been confirmed, and the first that has not been heard.
    int64_t unconfirmed, unheard;
    bool is_trial;
    size_t held_before_trial;
} Outbox;

void outbox_set_mode(Outbox *outbox, OutboxMode mode);
// Forgets every tick and frees what is held: for a new start, and at the end.
void outbox_clear(Outbox *outbox);

// Sends an effect of the simulation's current tick. False if it was tried at once and failed, or
// could not be held. The failure of a held effect is logged when it is confirmed.
bool outbox_send(const struct Simulation *sim, SideEffect effect, Error *err);
// The same, but a failure is only logged.
void outbox_post(const struct Simulation *sim, SideEffect effect);
// Posts a line for the log. Use it in place of LOG in code that a tick runs.
void outbox_log(const struct Simulation *sim, LogLevel level, const char *module,
                const char *format, ...) PRINTF_LIKE(4, 5);
// Whether such an effect would be dropped now. For tools that accompany the game's effects.
bool outbox_drops(const struct Simulation *sim, SideEffectKind kind);

// Between these two, effects wait, but for printing and logging. At the end they are sent or
// dropped.
void outbox_begin_trial(Outbox *outbox);
void outbox_end_trial(const struct Simulation *sim, bool sends);

// Does the held effects of all ticks up to this one, in order. If a restore makes those ticks run
// again, their effects are dropped.
void outbox_confirm(const struct Simulation *sim, int64_t tick);
// Discards the held effects of the ticks after this one, which a restore has undone.
void outbox_take_back(Outbox *outbox, int64_t tick);
