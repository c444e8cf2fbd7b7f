#include "sim/outbox.h"

#include "sim/simulation.h"

#include <string.h>

typedef enum { FATE_NOW, FATE_HELD, FATE_DROPPED } Fate;

static Fate predicted_fate(const Simulation *sim, SideEffectKind kind) {
    const Outbox *outbox = sim->host->outbox;
    // Sound cannot wait, and the next tick that is heard corrects it.
    if (kind == EFFECT_SOUND) return sim->tick < outbox->unheard ? FATE_DROPPED : FATE_NOW;
    // Window settings correct themselves too, zones time real work, and no restore undoes `draw`.
    if (kind == EFFECT_WINDOW || kind == EFFECT_ZONE || sim->host->inbox->stepping == STEP_NONE)
        return FATE_NOW;
    return sim->tick < outbox->unconfirmed ? FATE_DROPPED : FATE_HELD;
}

static Fate fate_of(const Simulation *sim, SideEffectKind kind) {
    bool watched = kind == EFFECT_SOUND || kind == EFFECT_WINDOW || kind == EFFECT_PRINT;
    switch (sim->host->outbox->mode) {
    case OUTBOX_LIVE: return FATE_NOW;
    case OUTBOX_PREVIEW: return watched ? FATE_NOW : FATE_DROPPED;
    case OUTBOX_PREDICTED: return predicted_fate(sim, kind);
    default: return FATE_DROPPED;
    }
}

static bool hold(Outbox *outbox, int64_t tick, SideEffect effect, Error *err) {
    HeldEffect held = {tick, effect};
    buffer_append(&held.storage, effect.bytes.data, effect.bytes.size);
    if (effect.name) buffer_append(&held.storage, effect.name, strlen(effect.name) + 1);
    held.effect.bytes.data = (const uint8_t *)buffer_text(&held.storage);
    if (!held.storage.failed) {
        if (effect.name) held.effect.name = buffer_text(&held.storage) + effect.bytes.size;
        if (ARRAY_PUSH(&outbox->held, held)) return true;
    }
    buffer_free(&held.storage);
    return error_out_of_memory(err);
}

bool outbox_send(const Simulation *sim, SideEffect effect, Error *err) {
    Outbox *outbox = sim->host->outbox;
    Fate fate = fate_of(sim, effect.kind);
    if (effect.kind == EFFECT_SOUND && outbox->mode == OUTBOX_PREDICTED) {
        effect.choice = fate == FATE_NOW ? SOUND_PREDICTED : SOUND_PREDICTED_AGAIN;
        if (fate == FATE_DROPPED) return side_effect_perform(sim, &effect, err);
    }
    bool is_text = effect.kind == EFFECT_PRINT || effect.kind == EFFECT_LOG_LINE;
    if (fate == FATE_NOW && outbox->is_trial && !is_text) fate = FATE_HELD;
    if (fate != FATE_NOW) return fate == FATE_DROPPED || hold(outbox, sim->tick, effect, err);
    if (effect.kind == EFFECT_SOUND) outbox->unheard = sim->tick + 1;
    return side_effect_perform(sim, &effect, err);
}

static void log_failure(const Simulation *sim, const Error *err) {
    LOG(sim->host->log, LOG_WARN, "game", "%s", err->message);
}

void outbox_post(const Simulation *sim, SideEffect effect) {
    Error err;
    if (!outbox_send(sim, effect, &err)) log_failure(sim, &err);
}

void outbox_log(const Simulation *sim, LogLevel level, const char *module, const char *format,
                ...) {
    Buffer line = {0};
    va_list args;
    va_start(args, format);
    buffer_vprintf(&line, format, args);
    va_end(args);
    Bytes text = {(const uint8_t *)buffer_text(&line), line.size};
    outbox_post(sim, (SideEffect){EFFECT_LOG_LINE, module, text, .choice = (int)level});
    buffer_free(&line);
}

bool outbox_drops(const Simulation *sim, SideEffectKind kind) {
    return fate_of(sim, kind) == FATE_DROPPED;
}

void outbox_confirm(const Simulation *sim, int64_t tick) {
    Outbox *outbox = sim->host->outbox;
    size_t kept = 0;
    ARRAY_EACH (HeldEffect, held, &outbox->held) {
        if (held->tick > tick) {
            outbox->held.items[kept++] = *held;
            continue;
        }
        Error err;
        if (!side_effect_perform(sim, &held->effect, &err)) log_failure(sim, &err);
        buffer_free(&held->storage);
    }
    outbox->held.count = kept;
    // A tick that has yet to run has had no effects, so it must not count as done.
    outbox->unconfirmed = MAX(outbox->unconfirmed, MIN(tick, sim->tick) + 1);
}

void outbox_take_back(Outbox *outbox, int64_t tick) {
    while (outbox->held.count > 0 && outbox->held.items[outbox->held.count - 1].tick > tick)
        buffer_free(&outbox->held.items[--outbox->held.count].storage);
}

void outbox_begin_trial(Outbox *outbox) {
    outbox->is_trial = true;
    outbox->held_before_trial = outbox->held.count;
}

void outbox_end_trial(const Simulation *sim, bool sends) {
    Outbox *outbox = sim->host->outbox;
    size_t end = outbox->held.count;
    outbox->is_trial = false;
    outbox->held.count = outbox->held_before_trial;
    for (size_t i = outbox->held_before_trial; i < end; i++) {
        HeldEffect held = outbox->held.items[i]; // Sending may hold it again, here or earlier.
        if (sends) outbox_post(sim, held.effect);
        buffer_free(&held.storage);
    }
}

void outbox_set_mode(Outbox *outbox, OutboxMode mode) { outbox->mode = mode; }

void outbox_clear(Outbox *outbox) {
    outbox_take_back(outbox, -1);
    ARRAY_FREE(&outbox->held);
    *outbox = (Outbox){.mode = outbox->mode};
}
