// Compares the game's data with a survey, which comes from a file and may be malformed.
#include "script/survey.h"

#include "core/text.h"

#include <inttypes.h>

enum { ROOM = 16 }; // On the stack, for one entry.
enum { LONGEST_PATH = 120 };

typedef struct {
    Reader survey;
    Buffer value;
    int tables, paths; // Stack indices of two lists, by block. A table that is not there is false.
    lua_Integer count, roots;
    Error *err;
    bool differs;
} Check;

static Bytes take_value(Reader *reader, unsigned tag) {
    size_t start = reader->at;
    switch (tag & SURVEY_TYPE) {
    case SURVEY_INTEGER: reader_varint(reader); break;
    case SURVEY_FLOAT:
    case SURVEY_LONG_STRING: reader_u64(reader); break;
    case SURVEY_STRING: reader_sized(reader); break;
    default: break;
    }
    return (Bytes){reader->bytes.data + start, reader->at - start};
}

static void tell_value(Error *err, unsigned tag, Bytes bytes) {
    static const char *const names[SURVEY_TYPE + 1] = {[SURVEY_NIL] = "nil",
                                                       [SURVEY_FALSE] = "false",
                                                       [SURVEY_TRUE] = "true",
                                                       [SURVEY_LONG_STRING] = "a long string",
                                                       [SURVEY_TABLE] = "a table",
                                                       [SURVEY_FUNCTION] = "a function",
                                                       [SURVEY_COROUTINE] = "a coroutine"};
    Reader reader = reader_of(bytes);
    unsigned type = tag & SURVEY_TYPE;
    if (type == SURVEY_INTEGER) {
        uint64_t folded = reader_varint(&reader);
        error_append(err, "%" PRId64, (int64_t)(folded >> 1 ^ (0 - (folded & 1))));
    } else if (type == SURVEY_FLOAT) {
        char text[40];
        snprintf(text, sizeof text, "%.17g", reader_f64(&reader));
        error_append(err, "%s%s", text, text[strspn(text, "-0123456789")] ? "" : ".0");
    } else if (type == SURVEY_STRING) {
        Bytes text = reader_sized(&reader);
        error_append(err, "\"%.*s\"", (int)text.size, text.data);
    } else {
        error_append(err, "%s",
                     names[type] && !(tag & SURVEY_IN_ENTITY) ? names[type] : "a handle");
    }
}

// Pushes the path of the key at `key`, below the path `above`.
static const char *push_path(lua_State *L, const char *above, int key) {
    if (strcmp(above, "_G") == 0 || strcmp(above, "modules") == 0) above = "";
    if (strlen(above) > LONGEST_PATH) above = "..";
    if (strcmp(above, "entities") == 0) return lua_pushliteral(L, "entity");
    if (lua_isinteger(L, key)) return lua_pushfstring(L, "%s[%I]", above, lua_tointeger(L, key));
    return lua_pushfstring(L, "%s%s%s", above, *above ? "." : "", lua_tostring(L, key));
}

// The present value has been described into `check->value`.
static void report(Check *check, const char *path, unsigned now, unsigned then, Bytes old) {
    if (check->differs) return;
    check->differs = true;
    error_set(check->err, "%s is ", path);
    tell_value(check->err, now, buffer_bytes(&check->value));
    error_append(check->err, ", and was ");
    tell_value(check->err, then, old);
}

// Pushes what `owner` has under the key on top of the stack, and returns its writer. What cannot
// be compared is LUA_WRITER_ASIDE.
static int look_up(lua_State *L, int owner, bool is_hosts) {
    int key = lua_gettop(L);
    if (lua_istable(L, owner)) {
        lua_pushvalue(L, key);
        bool is_unsure = lua_rawget(L, owner) == LUA_TNIL || lua_isinteger(L, key);
        if (is_hosts) return LUA_WRITER_LOAD;
        if (is_unsure && lua_istouched(L, owner)) return LUA_WRITER_ASIDE;
        int writer = lua_fieldwriter(L, owner, key);
        return lua_isnil(L, -1) ? LUA_WRITER_LOAD : writer;
    }
    if (lua_type(L, key) == LUA_TSTRING && lua_isthread(L, owner) && !lua_istouched(L, owner) &&
        survey_push_local(L, lua_tothread(L, owner), api_bytes(L, key)))
        return LUA_WRITER_MAIN;
    if (lua_type(L, key) == LUA_TSTRING && lua_isfunction(L, owner) && !lua_iscfunction(L, owner)) {
        const char *name;
        for (int i = 1; (name = lua_getupvalue(L, owner, i)); i++, lua_pop(L, 1))
            if (text_equals(api_bytes(L, key), name)) return lua_upvaluewriter(L, owner, i);
    }
    lua_pushnil(L);
    return LUA_WRITER_ASIDE;
}

// Compares a block's entries with the value on top of the stack. `keys`, unless 0, is a set that
// gets their keys.
static void check_entries(lua_State *L, Check *check, const char *above, int keys, bool is_hosts,
                          int depth) {
    luaL_checkstack(L, ROOM, NULL);
    Reader *survey = &check->survey;
    int owner = lua_gettop(L), key = owner + 1, value = owner + 2;
    for (unsigned then; (then = reader_u8(survey)) != SURVEY_END; lua_settop(L, owner)) {
        if (then & SURVEY_NUMBERED)
            lua_pushinteger(L, (lua_Integer)reader_varint(survey));
        else
            api_push_bytes(L, reader_sized(survey));
        Bytes old = take_value(survey, then);
        if (survey->failed || depth > SURVEY_DEEPEST) api_fail(L, "the recording is damaged");
        int writer = look_up(L, owner, is_hosts);
        buffer_clear(&check->value);
        unsigned now = survey_describe(L, &check->value);
        bool is_same = (now & SURVEY_TYPE) == (then & SURVEY_TYPE) &&
                       bytes_same(buffer_bytes(&check->value), old);
        bool counts =
            writer == LUA_WRITER_MAIN || (writer == LUA_WRITER_LOAD && then & SURVEY_COUNTS);
        if (counts && !is_same) report(check, push_path(L, above, key), now, then, old);
        if (keys) {
            lua_pushvalue(L, key);
            lua_pushboolean(L, true);
            lua_rawset(L, keys);
        }
        if (!(then & SURVEY_OPENED)) continue;
        is_same &&writer <= LUA_WRITER_MAIN ? lua_pushvalue(L, value) : lua_pushboolean(L, false);
        if ((then & SURVEY_TYPE) != SURVEY_TABLE) {
            check_entries(L, check, "", 0, false, depth + 1);
            continue;
        }
        lua_rawseti(L, check->tables, ++check->count);
        const char *path = push_path(L, above, key);
        if (then & SURVEY_IN_ENTITY) lua_pushfstring(L, "%s.data", path);
        lua_rawseti(L, check->paths, check->count);
    }
}

// Looks in the table on top of the stack for a value that the survey would have had.
static void check_for_more(lua_State *L, Check *check, const char *above, int keys) {
    int table = lua_gettop(L), key = table + 1;
    for (lua_pushnil(L); !check->differs && lua_next(L, table); lua_settop(L, key)) {
        lua_pushvalue(L, key);
        if (lua_rawget(L, keys) != LUA_TNIL || !survey_can_name(L, key) ||
            lua_fieldwriter(L, table, key) != LUA_WRITER_MAIN)
            continue;
        lua_pop(L, 1);
        buffer_clear(&check->value);
        unsigned now = survey_describe(L, &check->value);
        report(check, push_path(L, above, key), now, SURVEY_NIL, (Bytes){0});
    }
}

static void check_all(lua_State *L, void *data) {
    Check *check = data;
    lua_newtable(L);
    lua_newtable(L);
    check->tables = 1;
    check->paths = 2;
    survey_push_roots(L);
    lua_rawseti(L, check->tables, 0);
    for (lua_Integer i = 0; i <= check->count && reader_left(&check->survey) > 0; i++) {
        lua_settop(L, check->paths);
        const char *path = lua_rawgeti(L, check->paths, i) ? lua_tostring(L, -1) : "";
        lua_newtable(L);
        int keys = lua_gettop(L);
        bool is_there = lua_rawgeti(L, check->tables, i) == LUA_TTABLE;
        check_entries(L, check, path, keys, i <= check->roots, 0);
        if (i == 0) check->roots = check->count;
        if (!reader_u8(&check->survey) && is_there && !lua_istouched(L, -1))
            check_for_more(L, check, path, keys);
        if (check->differs) return;
    }
}

bool survey_matches(void *script, Bytes survey, Error *err) {
    Check check = {reader_of(survey), .err = err};
    Failure failure = {0};
    bool ok =
        vm_enter(script, PHASE_ASIDE, check_all, &check, &failure) ||
        error_set(err, "the game's data cannot be compared: %s", buffer_text(&failure.message));
    failure_free(&failure);
    buffer_free(&check.value);
    return ok && !check.differs;
}
