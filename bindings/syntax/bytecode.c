#include "syntax/bytecode.h"

#include "core/checksum.h"

_Static_assert(LUA_VERSION_NUM == 504, "this is the layout of Lua 5.4");

enum {
    HEADER_SIZE = 16 + sizeof(lua_Integer) + sizeof(lua_Number),
    INSTRUCTION_SIZE = 4,
    UPVALUE_SIZE = 3,
    TYPE_BITS = 0x0f,
    ANCHORED = 0x80,
};

static int collect(lua_State *L, const void *data, size_t size, void *out) {
    (void)L;
    buffer_append(out, data, size);
    return 0;
}

bool bytecode_dump(lua_State *L, Buffer *out) {
    buffer_clear(out);
    return lua_dump(L, collect, out, false) == 0 && !out->failed;
}

// Seven bits a byte, the highest first; the last byte has its top bit set.
static size_t read_count(Reader *reader) {
    size_t count = 0;
    for (uint8_t byte = 0; !(byte & 0x80) && !reader->failed;) {
        byte = reader_u8(reader);
        count = count << 7 | (byte & 0x7f);
    }
    return count;
}

static Bytes read_text(Reader *reader) {
    size_t size = read_count(reader);
    return reader_take(reader, size > 0 ? size - 1 : 0);
}

static uint64_t add(uint64_t sum, Bytes bytes) { return checksum_add(sum, bytes.data, bytes.size); }

static void skip_constants(Reader *reader) {
    for (size_t left = read_count(reader); left > 0 && !reader->failed; left--) {
        int type = reader_u8(reader) & TYPE_BITS;
        if (type == LUA_TNUMBER) reader_take(reader, sizeof(lua_Number));
        if (type == LUA_TSTRING) read_text(reader);
    }
}

static void skip_line_anchors_and_locals(Reader *reader) {
    for (size_t left = read_count(reader) * 2; left > 0 && !reader->failed; left--)
        read_count(reader);
    for (size_t left = read_count(reader); left > 0 && !reader->failed; left--) {
        read_text(reader);
        read_count(reader);
        read_count(reader);
    }
}

// Each instruction's line is a step from the one before, or else the next of the anchors that
// follow.
static bool add_lines(Reader anchors, Bytes steps, int line, size_t unhooked, LineNumbers *lines) {
    read_count(&anchors);
    for (size_t i = 0; i < steps.size; i++) {
        if (steps.data[i] == ANCHORED) {
            read_count(&anchors);
            line = (int)read_count(&anchors);
        } else {
            line += (int8_t)steps.data[i];
        }
        bool is_new = i == unhooked || (i > unhooked && steps.data[i] != 0);
        if (is_new && !ARRAY_PUSH(lines, line)) return false;
    }
    return true;
}

static Code read_function(Reader *reader, Codes *all, LineNumbers *with_code) {
    size_t place = all ? all->count : 0;
    if (all && !ARRAY_PUSH(all, (Code){0})) reader->failed = true;
    read_text(reader);
    Code code = {.first_line = (int)read_count(reader)};
    code.last_line = (int)read_count(reader);
    size_t start = reader->at;
    reader_u8(reader);
    bool is_vararg = reader_u8(reader); // Then no hook sees its first instruction.
    reader_u8(reader);
    reader_take(reader, read_count(reader) * INSTRUCTION_SIZE);
    skip_constants(reader);
    code.body = add(0, (Bytes){reader->bytes.data + start, reader->at - start});
    // Where upvalues come from depends on the enclosing function, so only their names count.
    reader_take(reader, read_count(reader) * UPVALUE_SIZE);
    uint64_t lines = (uint64_t)code.first_line << 32 | (uint64_t)code.last_line;
    for (size_t left = read_count(reader); left > 0 && !reader->failed; left--) {
        Code inner = read_function(reader, all, with_code);
        code.body = CHECKSUM_VALUE(code.body, inner.body);
        lines = CHECKSUM_VALUE(lines, inner.fingerprint);
    }
    Bytes steps = reader_take(reader, read_count(reader));
    lines = add(lines, steps);
    if (with_code && !add_lines(*reader, steps, code.first_line, is_vararg, with_code))
        reader->failed = true;
    skip_line_anchors_and_locals(reader);
    for (size_t left = read_count(reader); left > 0 && !reader->failed; left--)
        code.body = add(code.body, read_text(reader));
    code.fingerprint = CHECKSUM_VALUE(lines, code.body);
    if (all && !reader->failed) all->items[place] = code;
    return code;
}

bool bytecode_read(Bytes dump, Code *outermost, Codes *all) {
    Reader reader = reader_of(dump);
    reader_take(&reader, HEADER_SIZE);
    *outermost = read_function(&reader, all, NULL);
    return !reader.failed && reader_left(&reader) == 0;
}

bool bytecode_lines(Bytes dump, LineNumbers *lines) {
    Reader reader = reader_of(dump);
    reader_take(&reader, HEADER_SIZE);
    read_function(&reader, NULL, lines);
    return !reader.failed;
}
