#include "tick/record.h"

enum { LARGEST_RECORD = 1 << 30 };

void record_add(TickRecord *record, RecordKind kind, Bytes payload) {
    buffer_u8(&record->bytes, (uint8_t)kind);
    buffer_sized(&record->bytes, payload);
}

void record_append(TickRecord *record, const TickRecord *from) {
    Reader entries = record_reader(from);
    while (reader_left(&entries) > 0 && !entries.failed && !record->bytes.failed) {
        size_t start = entries.at;
        uint8_t kind = reader_u8(&entries);
        bool is_shared = kind == RECORD_SHARED_READ || kind == RECORD_SHARED_ANSWER;
        Reader place = reader_of(reader_sized(&entries)), shared = reader_of(from->shared);
        reader_seek(&shared, reader_u32(&place));
        Bytes read = reader_take(&shared, reader_u32(&place));
        size_t end = entries.failed ? from->bytes.size : entries.at;
        if (!is_shared || place.failed || shared.failed)
            buffer_append(&record->bytes, from->bytes.data + start, end - start);
        else if (record->bytes.size + read.size > LARGEST_RECORD)
            record->bytes.failed = true;
        else
            record_add(record, kind == RECORD_SHARED_READ ? RECORD_READ : RECORD_ANSWER, read);
    }
}

bool record_next(Reader *reader, RecordKind kind, Bytes *payload) {
    while (reader_left(reader) > 0) {
        uint8_t found = reader_u8(reader);
        *payload = reader_sized(reader);
        if (found == kind && !reader->failed) return true;
    }
    return false;
}
