#include "core/record.h"

void record_add(TickRecord *record, RecordKind kind, Bytes payload) {
    buffer_u8(&record->bytes, (uint8_t)kind);
    buffer_sized(&record->bytes, payload);
}

bool record_next(Reader *reader, RecordKind kind, Bytes *payload) {
    while (reader_left(reader) > 0) {
        uint8_t found = reader_u8(reader);
        *payload = reader_sized(reader);
        if (found == kind && !reader->failed) return true;
    }
    return false;
}
