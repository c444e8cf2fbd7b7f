#include "sim/console_step.h"

#include "sim/step.h"

void console_step_add(TickRecord *record, Picked picked, Bytes line) {
    Buffer entry = {0};
    buffer_u8(&entry, (uint8_t)picked.kind);
    buffer_u32(&entry, picked.handle.slot);
    buffer_u32(&entry, picked.handle.generation);
    buffer_append(&entry, line.data, line.size);
    record->bytes.failed |= entry.failed;
    record_add(record, RECORD_CONSOLE, buffer_bytes(&entry));
    buffer_free(&entry);
}

static bool read_line(const TickRecord *record, Picked *picked, Bytes *line) {
    Reader entries = record_reader(record);
    Bytes payload;
    if (!record_next(&entries, RECORD_CONSOLE, &payload)) return false;
    Reader entry = reader_of(payload);
    uint8_t kind = reader_u8(&entry);
    picked->kind = (PickedKind)kind;
    picked->handle.slot = reader_u32(&entry);
    picked->handle.generation = reader_u32(&entry);
    *line = reader_take(&entry, reader_left(&entry));
    return !entry.failed && kind <= PICKED_BODY;
}

bool is_console_step(const TickRecord *record) {
    return read_line(record, &(Picked){0}, &(Bytes){0});
}

bool simulation_console(Simulation *sim, const TickRecord *record, bool played, Buffer *out) {
    Picked picked;
    Bytes line;
    simulation_begin_step(sim, played ? record : NULL);
    if (!played)
        buffer_append(&sim->host->inbox->record.bytes, record->bytes.data, record->bytes.size);
    bool ok = read_line(record, &picked, &line) && sim->script && sim->host->desc.probe &&
              sim->host->desc.probe->evaluate(sim->script, picked, line, out);
    return simulation_end_step(sim, true) && ok;
}
