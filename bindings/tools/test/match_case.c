#include "tools/test/match_case.h"

#include "net/rehearsal.h"

static bool explain(const Simulation *sim, const Error *err, Failure *failure) {
    return sim->halted ? failure_copy(failure, &sim->failure)
                       : failure_set(failure, "%s", err->message);
}

static bool resume(Harness *harness, size_t index, Rehearsal *rehearsal, Failure *failure) {
    Simulation *sim = harness->sim;
    TickRecord *presses = &sim->host->inbox->pending;
    uint64_t before = simulation_checksum(sim);
    harness->drawn = false;
    if (!harness_resume(harness, index, failure)) return false;
    if (simulation_checksum(sim) != before)
        return failure_set(
            failure, "the case changed the game, which only the players' input can do in a match");
    match_keep(&rehearsal->peers[0].match);
    rehearsal_press(rehearsal, presses);
    buffer_clear(&presses->bytes);
    for (int player = 1; player <= rehearsal->desc.players; player++)
        rehearsal_connect(rehearsal, player, !(harness->absent >> player & 1));
    return true;
}

static bool play(Harness *harness, size_t index, Rehearsal *rehearsal, Failure *failure) {
    const Simulation *sim = harness->sim;
    Error err;
    if (!rehearsal_begin(rehearsal, &err)) return explain(sim, &err, failure);
    while (resume(harness, index, rehearsal, failure)) {
        if (harness->finished)
            return rehearsal_settle(rehearsal, &err) || explain(sim, &err, failure);
        if (rehearsal_is_over(rehearsal))
            return failure_set(failure, "the match is over, so no more ticks pass");
        if (sim->tick + harness->ticks_wanted > HARNESS_MAX_TICKS)
            return failure_set(failure, "the case is past the limit of %d ticks",
                               HARNESS_MAX_TICKS);
        for (int64_t i = 0; i < harness->ticks_wanted && !rehearsal_is_over(rehearsal); i++)
            if (!rehearsal_tick(rehearsal, &err)) return explain(sim, &err, failure);
    }
    return false;
}

bool match_case_run(Harness *harness, size_t index, const MatchInfo *match, const Origin *origin,
                    Failure *failure) {
    Simulation *sim = harness->sim;
    RehearsalDesc desc = {
        sim, match->players, match->line, *origin, buffer_bytes(&match->data), .draws = true};
    desc.line.seed = origin->seed;
    Error err;
    Rehearsal *rehearsal = rehearsal_create(&desc, &err);
    if (!rehearsal) return failure_set(failure, "%s", err.message);
    harness->part = 0;
    bool ok = sim->halted
                  ? explain(sim, &err, failure)
                  : harness_load(harness, failure) && play(harness, index, rehearsal, failure);
    rehearsal_destroy(rehearsal);
    return ok;
}
