#include "sim/edits.h"

#include "core/text.h"

void edits_add(TickRecord *record, const Paks *paks, const char *name) {
    Error err;
    Buffer entry = {0};
    buffer_sized(&entry, text_bytes(name));
    size_t kind_at = entry.size;
    buffer_u8(&entry, EDIT_KEPT);
    bool kept = paks_read(paks, name, &entry, &err);
    if (!kept || entry.size > EDITS_LARGEST_KEPT) {
        buffer_truncate(&entry, kind_at);
        buffer_u8(&entry, paks_has(paks, name) ? EDIT_NOT_KEPT : EDIT_GONE);
    }
    record->bytes.failed |= entry.failed;
    record_add(record, RECORD_RELOAD, buffer_bytes(&entry));
    buffer_free(&entry);
}

bool edits_read_name(Reader *reader, char name[PAK_PATH_MAX]) {
    Bytes bytes = reader_sized(reader);
    if (reader->failed || bytes.size >= PAK_PATH_MAX) return false;
    memcpy(name, bytes.data, bytes.size);
    name[bytes.size] = 0;
    return true;
}

bool edits_next(Reader *reader, FileEdit *out) {
    for (Bytes payload; record_next(reader, RECORD_RELOAD, &payload);) {
        Reader entry = reader_of(payload);
        if (!edits_read_name(&entry, out->name)) continue;
        uint8_t kind = reader_u8(&entry);
        out->kind = (EditKind)kind;
        out->contents = reader_take(&entry, reader_left(&entry));
        if (!entry.failed && kind <= EDIT_NOT_KEPT) return true;
    }
    return false;
}

bool edits_override(Paks *paks, const FileEdit *edit, Error *err) {
    if (edit->kind == EDIT_NOT_KEPT) return true;
    return paks_override(paks, edit->name, edit->kind == EDIT_KEPT ? edit->contents : (Bytes){0},
                         err);
}
