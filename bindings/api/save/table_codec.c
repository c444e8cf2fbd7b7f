#include "api/save/table_codec.h"

#include "sandbox/sandbox.h"
#include "save/save.h"
#include "vm/json_value.h"
#include "vm/publish.h"
#include "vm/show.h"

#include <math.h>

// These numbers are stored.
typedef enum { TAG_FALSE, TAG_TRUE, TAG_INTEGER, TAG_FLOAT, TAG_STRING, TAG_TABLE } ValueTag;
typedef enum { KIND_PLAIN, KIND_VECTOR, KIND_JSON_OBJECT } Kind;

enum { MOST_KEYS_SHOWN = 8 };

static const char vector_key;

// The module loads on first use, so the registry holds a function that finds its metatable.
static int find_vector_metatable(lua_State *L) {
    publish_push_script_module(L, "vec2");
    api_call_aside(L, 0, 1);
    return lua_getmetatable(L, -1);
}

void table_codec_open(lua_State *L) {
    lua_pushcfunction(L, find_vector_metatable);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &vector_key);
}

// Pushes nil in a VM that has no vectors.
static void push_vector_metatable(lua_State *L) {
    if (lua_rawgetp(L, LUA_REGISTRYINDEX, &vector_key) != LUA_TFUNCTION) return;
    lua_call(L, 0, 1);
    lua_pushvalue(L, -1);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &vector_key);
}

// Tables are numbered from 1 as they are met, and written in that order.
typedef struct {
    Buffer *out;
    Error *err;
    lua_Integer count, current;
    bool ok;
} SaveEncoder;

// The encoder's stack. The last four map a table to its number, and a number to the table, to the
// number of the table it was first met in, and to its key there.
enum { ENCODER = 1, ROOT, NUMBERS, TABLES, PARENTS, KEYS };

// Names the way from the root to the value, such as `party[2].on_hit`.
static bool refuse(lua_State *L, const SaveEncoder *encoder, int key, int value) {
    luaL_checkstack(L, MOST_KEYS_SHOWN + 4, NULL);
    bool is_handle = lua_isuserdata(L, value);
    const char *kind = is_handle ? "handle" : luaL_typename(L, value);
    if (is_handle && luaL_getmetafield(L, value, "__name") == LUA_TSTRING)
        kind = lua_tostring(L, -1);
    int bottom = lua_gettop(L);
    lua_pushvalue(L, key);
    lua_Integer table = encoder->current;
    while (table > 1 && lua_gettop(L) - bottom < MOST_KEYS_SHOWN) {
        lua_rawgeti(L, KEYS, table);
        lua_rawgeti(L, PARENTS, table);
        table = lua_tointeger(L, -1);
        lua_pop(L, 1);
    }
    error_set(encoder->err, "cannot save a %s, at the key '%s", kind, table > 1 ? "..." : "");
    for (int first = lua_gettop(L), i = first; i > bottom; i--)
        error_append(encoder->err, "%s", show_step(L, i, i == first));
    return error_append(encoder->err, "'; a save holds booleans, numbers, strings and tables");
}

static lua_Integer number_table(lua_State *L, SaveEncoder *encoder, int key, int table) {
    lua_pushvalue(L, table);
    lua_rawget(L, NUMBERS);
    lua_Integer number = lua_tointeger(L, -1);
    lua_pop(L, 1);
    if (number > 0) return number;
    number = ++encoder->count;
    lua_pushvalue(L, table);
    lua_pushinteger(L, number);
    lua_rawset(L, NUMBERS);
    lua_pushvalue(L, table);
    lua_rawseti(L, TABLES, number);
    lua_pushinteger(L, encoder->current);
    lua_rawseti(L, PARENTS, number);
    lua_pushvalue(L, key);
    lua_rawseti(L, KEYS, number);
    return number;
}

static bool encode_value(lua_State *L, SaveEncoder *encoder, int key, int value) {
    Buffer *out = encoder->out;
    if (lua_isboolean(L, value)) {
        buffer_u8(out, lua_toboolean(L, value) ? TAG_TRUE : TAG_FALSE);
    } else if (lua_isinteger(L, value)) {
        lua_Integer integer = lua_tointeger(L, value);
        buffer_u8(out, TAG_INTEGER);
        buffer_varint(out, integer < 0 ? ~((uint64_t)integer << 1) : (uint64_t)integer << 1);
    } else if (lua_type(L, value) == LUA_TNUMBER) {
        buffer_u8(out, TAG_FLOAT);
        buffer_f64(out, lua_tonumber(L, value));
    } else if (lua_type(L, value) == LUA_TSTRING) {
        Bytes text;
        text.data = (const uint8_t *)lua_tolstring(L, value, &text.size);
        buffer_u8(out, TAG_STRING);
        buffer_sized(out, (Bytes){text.data, MIN(text.size, SAVE_MAX_SIZE)}); // Refused below.
    } else if (lua_istable(L, value)) {
        buffer_u8(out, TAG_TABLE);
        buffer_varint(out, (uint64_t)number_table(L, encoder, key, value));
    } else {
        return refuse(L, encoder, key, value);
    }
    return out->size <= SAVE_MAX_SIZE ||
           error_set(encoder->err, "the table is over the limit of %d MiB for a save",
                     (int)(SAVE_MAX_SIZE >> 20));
}

static bool encode_table(lua_State *L, SaveEncoder *encoder, int table) {
    lua_Integer listed = api_list_length(L, table),
                total = api_count_keys(L, table, LUA_MAXINTEGER);
    buffer_varint(encoder->out, (uint64_t)listed);
    buffer_varint(encoder->out, (uint64_t)(total - listed));
    for (lua_Integer i = 1; i <= listed; i++) {
        lua_pushinteger(L, i);
        lua_rawgeti(L, table, i);
        if (!encode_value(L, encoder, table + 1, table + 2)) return false;
        lua_pop(L, 2);
    }
    if (total == listed) return true;
    total = api_sorted_keys(L, table);
    int key = table + 2, value = table + 3;
    for (lua_Integer i = 1; i <= total; i++, lua_settop(L, key - 1)) {
        lua_rawgeti(L, table + 1, i);
        if (lua_isinteger(L, key) && lua_tointeger(L, key) >= 1 && lua_tointeger(L, key) <= listed)
            continue;
        lua_pushvalue(L, key);
        lua_rawget(L, table);
        if (!encode_value(L, encoder, key, key) || !encode_value(L, encoder, key, value))
            return false;
    }
    return true;
}

static Kind kind_of(lua_State *L, int table) {
    if (lua_getmetatable(L, table)) {
        push_vector_metatable(L);
        if (lua_rawequal(L, -1, -2)) return KIND_VECTOR;
    }
    return json_is_marked_object(L, table) ? KIND_JSON_OBJECT : KIND_PLAIN;
}

static void encode_kinds(lua_State *L, SaveEncoder *encoder) {
    for (lua_Integer number = 1; number <= encoder->count; number++) {
        lua_settop(L, KEYS);
        lua_rawgeti(L, TABLES, number);
        Kind kind = kind_of(L, KEYS + 1);
        if (kind == KIND_PLAIN) continue;
        buffer_u8(encoder->out, kind);
        buffer_varint(encoder->out, (uint64_t)number);
    }
}

static int encode_all(lua_State *L) {
    SaveEncoder *encoder = lua_touserdata(L, ENCODER);
    for (int i = NUMBERS; i <= KEYS; i++) lua_newtable(L);
    number_table(L, encoder, ROOT, ROOT);
    for (encoder->ok = true; encoder->ok && encoder->current < encoder->count;) {
        lua_settop(L, KEYS);
        lua_rawgeti(L, TABLES, ++encoder->current);
        encoder->ok = encode_table(L, encoder, KEYS + 1);
    }
    if (encoder->ok) encode_kinds(L, encoder);
    return 0;
}

bool table_encode(lua_State *L, int index, Buffer *out, Error *err) {
    SaveEncoder encoder = {out, err};
    index = lua_absindex(L, index);
    // A collection in the middle could take entries out of a weak table after they were counted.
    bool collecting = lua_gc(L, LUA_GCISRUNNING) == 1;
    if (collecting) lua_gc(L, LUA_GCSTOP);
    lua_pushcfunction(L, encode_all);
    lua_pushlightuserdata(L, &encoder);
    lua_pushvalue(L, index);
    int status = lua_pcall(L, 2, 0, 0);
    if (collecting) lua_gc(L, LUA_GCRESTART);
    bool ok = status == LUA_OK && encoder.ok && (!out->failed || error_out_of_memory(err));
    if (!ok) buffer_free(out);
    if (status != LUA_OK) lua_error(L);
    return ok;
}

typedef struct {
    Reader reader;
    int tables; // The stack index of the tables by number.
    uint64_t count;
} SaveDecoder;

static bool decode_table_number(lua_State *L, SaveDecoder *decoder) {
    uint64_t number = reader_varint(&decoder->reader);
    if (number == 0 || number > decoder->count + 1) return false;
    if (number > decoder->count) {
        lua_newtable(L);
        lua_rawseti(L, decoder->tables, (lua_Integer)++decoder->count);
    }
    lua_rawgeti(L, decoder->tables, (lua_Integer)number);
    return true;
}

static bool decode_value(lua_State *L, SaveDecoder *decoder) {
    Reader *reader = &decoder->reader;
    uint8_t tag = reader_u8(reader);
    if (tag == TAG_FALSE || tag == TAG_TRUE) {
        lua_pushboolean(L, tag == TAG_TRUE);
    } else if (tag == TAG_INTEGER) {
        uint64_t folded = reader_varint(reader);
        lua_pushinteger(L, (lua_Integer)(folded & 1 ? ~(folded >> 1) : folded >> 1));
    } else if (tag == TAG_FLOAT) {
        lua_pushnumber(L, reader_f64(reader));
    } else if (tag == TAG_STRING) {
        Bytes text = reader_sized(reader);
        api_push_bytes(L, text);
    } else if (tag != TAG_TABLE || !decode_table_number(L, decoder)) {
        return false;
    }
    return !reader->failed;
}

// Fills the table on top of the stack.
static bool decode_table(lua_State *L, SaveDecoder *decoder) {
    uint64_t listed = reader_varint(&decoder->reader), pairs = reader_varint(&decoder->reader);
    for (uint64_t i = 0; i < listed; i++) {
        if (!decode_value(L, decoder)) return false;
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    for (uint64_t i = 0; i < pairs; i++) {
        if (!decode_value(L, decoder)) return false;
        bool is_nan = lua_type(L, -1) == LUA_TNUMBER && isnan(lua_tonumber(L, -1));
        if (is_nan || !decode_value(L, decoder)) return false;
        lua_rawset(L, -3);
    }
    return !decoder->reader.failed;
}

static bool decode_kind(lua_State *L, SaveDecoder *decoder) {
    uint8_t kind = reader_u8(&decoder->reader);
    uint64_t number = reader_varint(&decoder->reader);
    if (decoder->reader.failed || number == 0 || number > decoder->count) return false;
    lua_rawgeti(L, decoder->tables, (lua_Integer)number);
    int table = lua_gettop(L);
    if (kind == KIND_JSON_OBJECT) json_mark_object(L, table);
    if (kind == KIND_VECTOR) {
        push_vector_metatable(L);
        finalizers_set_metatable(L, table);
    }
    lua_pop(L, 1);
    return kind == KIND_VECTOR || kind == KIND_JSON_OBJECT;
}

bool table_decode(lua_State *L, Bytes bytes, Error *err) {
    lua_newtable(L);
    SaveDecoder decoder = {reader_of(bytes), lua_gettop(L), 1};
    lua_newtable(L);
    lua_rawseti(L, decoder.tables, 1);
    bool ok = true;
    for (uint64_t number = 1; ok && number <= decoder.count; number++) {
        lua_rawgeti(L, decoder.tables, (lua_Integer)number);
        ok = decode_table(L, &decoder);
        lua_settop(L, decoder.tables);
    }
    while (ok && reader_left(&decoder.reader) > 0) ok = decode_kind(L, &decoder);
    if (ok) lua_rawgeti(L, decoder.tables, 1);
    lua_remove(L, decoder.tables);
    return ok || error_set(err, "it does not hold a table");
}
