#include "replay/sums.h"

#include "core/checksum.h"

const char *const part_names[PART_COUNT] = {"physics", "world", "random numbers", "watched values",
                                            "time, timers, input, audio or camera"};

void sums_name_parts(unsigned parts, Error *err) {
    const char *joint = "";
    for (SumPart part = 0; part < PART_COUNT; part++) {
        if (!(parts & 1u << part)) continue;
        error_append(err, "%s%s", joint, part_names[part]);
        joint = " and ";
    }
}

void sums_add_tick(Sums *sums, const uint64_t *parts) {
    if (parts && sums->marked == sums->ticks && sums->ticks < SUMS_BLOCK) {
        for (int part = 0; part < PARTS_BY_TICK; part++) {
            bool changed = parts[part] != sums->latest[part];
            sums->latest[part] = parts[part];
            if (changed) sums->chained[part] = CHECKSUM_VALUE(sums->chained[part], parts[part]);
            sums->marks[part][sums->marked] =
                changed ? (uint8_t)(sums->chained[part] % 255 + 1) : 0;
        }
        sums->marked++;
    }
    sums->ticks++;
}

// Each block starts from the state alone, so it matters not which earlier ticks were summed.
static void begin_block(Sums *sums, const uint64_t parts[PART_COUNT]) {
    *sums = (Sums){0};
    for (int part = 0; part < PARTS_BY_TICK; part++) sums->latest[part] = parts[part];
}

void sums_write(Sums *sums, const uint64_t parts[PART_COUNT], Buffer *out) {
    for (int part = 0; part < PART_COUNT; part++) buffer_u32(out, (uint32_t)parts[part]);
    buffer_u8(out, (uint8_t)sums->marked);
    for (int part = 0; part < PARTS_BY_TICK; part++)
        buffer_append(out, sums->marks[part], (size_t)sums->marked);
    begin_block(sums, parts);
}

Divergence sums_compare(Sums *sums, const uint64_t parts[PART_COUNT], int64_t tick, Bytes written) {
    Reader reader = reader_of(written);
    unsigned at_end = 0;
    for (int part = 0; part < PART_COUNT; part++)
        if (reader_u32(&reader) != (uint32_t)parts[part]) at_end |= 1u << part;
    int marked = reader_u8(&reader), compared = MIN(marked, sums->marked);
    Bytes marks = reader_take(&reader, (uint64_t)marked * PARTS_BY_TICK);
    int64_t first_tick = tick - sums->ticks + 1;
    Divergence found = {MIN(first_tick, tick), tick, at_end};
    for (int i = 0; i < compared && !reader.failed; i++) {
        unsigned differing = 0;
        for (int part = 0; part < PARTS_BY_TICK; part++)
            if (marks.data[part * marked + i] != sums->marks[part][i]) differing |= 1u << part;
        if (!differing) continue;
        found = (Divergence){first_tick + i, first_tick + i, differing};
        break;
    }
    begin_block(sums, parts);
    return found;
}
