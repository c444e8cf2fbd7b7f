#include "log/trace_file.h"

#include "core/text.h"
#include "platform/open_file.h"

#include <math.h>

#define PIECE_SIZE ((size_t)1 << 16) // The file is written in pieces, to bound the memory.

static void append_string(Buffer *out, const char *text) {
    buffer_u8(out, '"');
    for (const char *end = text + strlen(text); text < end;) {
        uint32_t character = utf8_next(&text, end);
        if (character < ' ' || (character >= 0x7F && character < 0xA0) || character == '"' ||
            character == '\\')
            buffer_printf(out, "\\u%04x", character);
        else
            utf8_append(out, character);
    }
    buffer_u8(out, '"');
}

static void append_microseconds(Buffer *out, const char *key, long long nanoseconds) {
    buffer_printf(out, ",\"%s\":%lld.%03lld", key, nanoseconds / 1000, nanoseconds % 1000);
}

// Both ends are rounded before they are subtracted, so that events which nest still do.
static void append_event(Buffer *out, const TraceEvent *event, double origin) {
    static const char *const kinds[] = {
        [TRACE_FRAME] = "\"cat\":\"frame\",\"ph\":\"X\",\"tid\":1",
        [TRACE_PART] = "\"cat\":\"engine\",\"ph\":\"X\",\"tid\":1",
        [TRACE_ZONE] = "\"cat\":\"zone\",\"ph\":\"X\",\"tid\":1",
        [TRACE_SAMPLE] = "\"cat\":\"sample\",\"ph\":\"i\",\"s\":\"t\",\"tid\":2",
        [TRACE_DRAW_CALLS] = "\"ph\":\"C\",\"tid\":1",
    };
    long long start = llround(MAX(event->start - origin, 0) * 1e9);
    buffer_append_text(out, ",\n{\"name\":");
    append_string(out, event->name);
    buffer_printf(out, ",%s,\"pid\":1", kinds[event->kind]);
    append_microseconds(out, "ts", start);
    if (event->kind == TRACE_DRAW_CALLS)
        buffer_printf(out, ",\"args\":{\"count\":%u}", event->count);
    else if (event->kind != TRACE_SAMPLE)
        append_microseconds(out, "dur", llround(MAX(event->end - origin, 0) * 1e9) - start);
    buffer_u8(out, '}');
}

static void append_head(Buffer *out, uint64_t dropped) {
    static const char label[] = "\"ph\":\"M\",\"pid\":1,\"args\":{\"name\":";
    buffer_printf(out,
                  "{\"displayTimeUnit\":\"ms\",\"otherData\":{\"dropped_events\":%llu},"
                  "\"traceEvents\":[\n",
                  (unsigned long long)dropped);
    buffer_printf(out, "{\"name\":\"process_name\",\"tid\":1,%s\"Ghost\"}},\n", label);
    buffer_printf(out, "{\"name\":\"thread_name\",\"tid\":1,%s\"Frames\"}},\n", label);
    buffer_printf(out, "{\"name\":\"thread_name\",\"tid\":2,%s\"Lua samples\"}}", label);
}

static bool write_piece(OsDraft *draft, uint64_t *offset, Buffer *piece, Error *err) {
    if (piece->failed) return error_out_of_memory(err);
    bool ok = os_draft_write(draft, *offset, buffer_bytes(piece), err);
    *offset += piece->size;
    buffer_clear(piece);
    return ok;
}

bool trace_ring_write(const TraceRing *ring, const char *path, Error *err) {
    OsDraft *draft = os_draft_open(path, OS_DRAFT_PLAIN, err);
    if (!draft) return false;
    uint64_t first = ring->count - MIN(ring->count, ring->capacity), offset = 0;
    Buffer piece = {0};
    append_head(&piece, first);
    bool ok = true;
    for (uint64_t at = first; ok && at < ring->count; at++) {
        append_event(&piece, &ring->events[at & (ring->capacity - 1)], ring->origin);
        if (piece.size >= PIECE_SIZE) ok = write_piece(draft, &offset, &piece, err);
    }
    buffer_append_text(&piece, "\n]}\n");
    ok = ok && write_piece(draft, &offset, &piece, err);
    buffer_free(&piece);
    if (ok) return os_draft_commit(draft, NULL, err);
    os_draft_abandon(draft);
    return false;
}
