#include "replay/rollback.h"

#include "replay/sums.h"

#include <inttypes.h>

typedef struct {
    TickRecord record;
    SimulationSnapshot snapshot; // After the tick, as are the checksums.
    uint64_t parts[PART_COUNT];
} CheckedTick;

struct RollbackCheck {
    int64_t depth;
    int64_t first, last; // The ticks whose snapshots are good. `last` is negative if none is.
    uint64_t steps;      // The inbox's count, after `last`.
    CheckedTick ring[];  // depth + 1, by tick.
};

RollbackCheck *rollback_create(int ticks) {
    RollbackCheck *check = calloc(1, sizeof *check + ((size_t)ticks + 1) * sizeof(CheckedTick));
    if (check) *check = (RollbackCheck){.depth = ticks, .last = -1};
    return check;
}

void rollback_destroy(RollbackCheck *check) {
    for (int64_t i = 0; check && i <= check->depth; i++) {
        buffer_free(&check->ring[i].record.bytes);
        region_copy_free(&check->ring[i].snapshot);
    }
    free(check);
}

void rollback_forget(RollbackCheck *check) {
    if (check) check->last = -1;
}

static CheckedTick *entry_of(RollbackCheck *check, int64_t tick) {
    return &check->ring[tick % (check->depth + 1)];
}

bool rollback_before_tick(RollbackCheck *check, Simulation *sim, Error *err) {
    if (!check || (check->last == sim->tick && check->steps == sim->host->inbox->steps))
        return true;
    rollback_forget(check);
    if (!sim->started) return true;
    if (!simulation_save(sim, &entry_of(check, sim->tick)->snapshot, err)) return false;
    check->first = check->last = sim->tick;
    check->steps = sim->host->inbox->steps;
    return true;
}

static bool play_again(Simulation *sim, const CheckedTick *tick, Error *err) {
    if (!simulation_tick(sim, &tick->record))
        return error_set(err, "tick %" PRId64 " fails: %s", sim->tick,
                         buffer_text(&sim->failure.message));
    uint64_t parts[PART_COUNT];
    simulation_part_checksums(sim, PART_COUNT, parts);
    unsigned differing = 0;
    for (int part = 0; part < PART_COUNT; part++)
        if (parts[part] != tick->parts[part]) differing |= 1u << part;
    if (!differing) return true;
    error_set(err, "tick %" PRId64 " differs in ", sim->tick);
    sums_name_parts(differing, err);
    return false;
}

bool rollback_after_tick(RollbackCheck *check, Simulation *sim, Error *err) {
    if (!check || check->last < 0 || sim->halted) return true;
    const Host *host = sim->host;
    CheckedTick *now = entry_of(check, sim->tick);
    buffer_clear(&now->record.bytes);
    record_append(&now->record, &host->inbox->record);
    if (now->record.bytes.failed) return error_out_of_memory(err);
    simulation_part_checksums(sim, PART_COUNT, now->parts);
    if (!simulation_save(sim, &now->snapshot, err)) return false;
    check->last = sim->tick;
    int64_t from = MAX(check->first, check->last - check->depth);
    outbox_set_mode(host->outbox, OUTBOX_REPEAT);
    bool same = simulation_roll_back(sim, &entry_of(check, from)->snapshot, err);
    while (same && sim->tick < check->last)
        same = play_again(sim, entry_of(check, sim->tick + 1), err);
    outbox_set_mode(host->outbox, OUTBOX_LIVE);
    check->steps = host->inbox->steps;
    if (!same)
        error_prefix(err, "rolled back from tick %" PRId64 " to %" PRId64, check->last, from);
    return simulation_roll_back(sim, &now->snapshot, err) && same;
}
