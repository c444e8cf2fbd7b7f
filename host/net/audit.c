#include "net/audit.h"

#include "core/checksum.h"
#include "replay/sums.h"

#include <inttypes.h>

enum { SURVEY_VALUES = 4000, MOST_SURVEY = ROOM_MOST_MESSAGE - 4096 };

void audit_free(Audit *audit) {
    ARRAY_FREE(&audit->sums);
    buffer_free(&audit->survey);
}

static Bytes take_survey(Audit *audit, const Simulation *sim) {
    const ScriptHooks *hooks = sim->host->desc.hooks;
    buffer_clear(&audit->survey);
    if (!hooks->survey || !hooks->survey(sim->script, SURVEY_VALUES, &audit->survey))
        buffer_clear(&audit->survey);
    return buffer_bytes(&audit->survey);
}

void audit_tick(Audit *audit, const Simulation *sim, Party *party) {
    uint64_t parts[PART_COUNT];
    simulation_part_checksums(sim, PART_COUNT, parts);
    for (int part = 0; part < PART_COUNT; part++)
        audit->marks[sim->tick % AUDIT_TICKS][part] = (uint16_t)parts[part];
    audit->chain = CHECKSUM_VALUE(audit->chain, parts);
    if (sim->tick % PARTY_SUM_TICKS != 0) return;
    Bytes survey = take_survey(audit, sim);
    audit->chain = checksum_add(audit->chain, survey.data, survey.size);
    uint32_t sum = (uint32_t)audit->chain | 1;
    if (!ARRAY_PUSH(&audit->sums, sum)) link_fail(&party->link, "out of memory");
    if (party->playing && party_self(party)->player) party_send_sum(party, sim->tick, sum);
}

static bool blame_span(int64_t last, Error *err) {
    return error_set(err, "the match went out of step between ticks %" PRId64 " and %" PRId64,
                     last - PARTY_SUM_TICKS + 1, last);
}

bool audit_follows(Audit *audit, const Party *party, Error *err) {
    for (; audit->compared < MIN(audit->sums.count, party->sums.count); audit->compared++) {
        uint32_t theirs = party->sums.items[audit->compared];
        if (theirs && theirs != audit->sums.items[audit->compared])
            return blame_span(((int64_t)audit->compared + 1) * PARTY_SUM_TICKS, err);
    }
    return true;
}

static int64_t first_kept(int64_t tick) { return MAX(1, tick - AUDIT_TICKS + 1); }

static void send_report(Audit *audit, const Simulation *sim, Party *party) {
    Buffer report = {0};
    for (int64_t tick = first_kept(sim->tick); tick <= sim->tick; tick++)
        for (int part = 0; part < PART_COUNT; part++)
            buffer_u16(&report, audit->marks[tick % AUDIT_TICKS][part]);
    Bytes survey = take_survey(audit, sim);
    if (survey.size <= MOST_SURVEY) buffer_append(&report, survey.data, survey.size);
    party_send_report(party, sim->tick, buffer_bytes(&report));
    buffer_free(&report);
    audit->reported = true;
}

// Returns whether the report shows any difference. `err` holds the span in which it began.
static bool compare(const Audit *audit, const Simulation *sim, const Track *other, Error *err) {
    Reader reader = reader_of(buffer_bytes(&other->report));
    int64_t last = (int64_t)(reader_varint(&reader) & INT32_MAX);
    bool found = false;
    for (int64_t tick = first_kept(last); tick <= last; tick++) {
        unsigned differing = 0;
        for (int part = 0; part < PART_COUNT; part++)
            if (reader_u16(&reader) != audit->marks[tick % AUDIT_TICKS][part])
                differing |= 1u << part;
        if (found || !differing || reader.failed || tick < first_kept(sim->tick) ||
            tick > sim->tick)
            continue;
        error_set(err, "the match went out of step at tick %" PRId64 ", in ", tick);
        sums_name_parts(differing, err);
        found = true;
    }
    const ScriptHooks *hooks = sim->host->desc.hooks;
    Bytes survey = reader_take(&reader, reader_left(&reader));
    Error value;
    if (last == sim->tick && survey.size && hooks->matches_survey &&
        !hooks->matches_survey(sim->script, survey, &value))
        return !error_append(err, "; at tick %" PRId64 ", %s for %s", last, value.message,
                             other->name);
    return found;
}

bool audit_explain(Audit *audit, const Simulation *sim, Party *party, Error *err) {
    int self = party_self(party)->player - 1;
    if (!audit->reported && self >= 0 && party->playing) send_report(audit, sim, party);
    bool may_come = party->playing && !party->link.trouble.message[0];
    for (int i = 0; i < INPUT_PLAYERS && may_come; i++)
        if (party->tracks[i].open && party->tracks[i].report.size == 0) return false;
    blame_span(party->differs_by, err);
    for (int i = 0; i < INPUT_PLAYERS; i++)
        if (i != self && compare(audit, sim, &party->tracks[i], err)) break;
    return true;
}
