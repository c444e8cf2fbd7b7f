#include "script/survey.h"

#include "api/standard/scenes.h"
#include "api/world/entity_view.h"
#include "core/checksum.h"
#include "core/text.h"
#include "vm/publish.h"

#include <math.h>

enum { LONGEST_STRING = 40, LONGEST_KEY = 200, MOST_LEVELS = 8, MOST_LOCALS = 256 };
enum { ROOM = 16 };       // On the stack, for one entry.
enum { TABLE_SHARE = 4 }; // One table gets at most this part of a survey.

typedef struct {
    Buffer *out, value;
    size_t most, looked_at;
    const void **seen; // A hash set of tables, coroutines and upvalues.
    size_t seen_size;
    int queue, queued; // The stack index and length of the list of tables that get blocks.
    int roots;         // How many of those are roots. 0 while they are being added.
} Survey;

// Both tables are kept, so that a survey makes no garbage.
static const char roots_key, queue_key;

void survey_push_roots(lua_State *L) {
    api_store(L, &roots_key);
    lua_getfield(L, LUA_REGISTRYINDEX, LUA_LOADED_TABLE);
    lua_setfield(L, -2, "modules");
    scenes_push_stack(L);
    if (lua_isnil(L, -1)) { // The key stays all the same, or each survey would make it anew.
        lua_pop(L, 1);
        lua_pushboolean(L, false);
    }
    lua_setfield(L, -2, "scenes");
    view_push_all(L, &entity_type);
    lua_setfield(L, -2, "entities");
}

static unsigned describe_number(lua_State *L, Buffer *out) {
    if (lua_isinteger(L, -1)) {
        uint64_t integer = (uint64_t)lua_tointeger(L, -1);
        buffer_varint(out, integer << 1 ^ (0 - (integer >> 63)));
        return SURVEY_INTEGER;
    }
    double number = lua_tonumber(L, -1);
    buffer_f64(out, isnan(number) ? NAN : number); // Processors differ in a NaN's sign.
    return SURVEY_FLOAT;
}

unsigned survey_describe(lua_State *L, Buffer *out) {
    int top = lua_gettop(L);
    unsigned tag = SURVEY_HANDLE;
    switch (lua_type(L, top)) {
    case LUA_TNIL: return SURVEY_NIL;
    case LUA_TBOOLEAN: return lua_toboolean(L, top) ? SURVEY_TRUE : SURVEY_FALSE;
    case LUA_TNUMBER: return describe_number(L, out);
    case LUA_TTABLE: return SURVEY_TABLE;
    case LUA_TTHREAD: return SURVEY_COROUTINE;
    case LUA_TSTRING: {
        Bytes text = api_bytes(L, top);
        if (text.size <= LONGEST_STRING) {
            buffer_sized(out, text);
            return SURVEY_STRING;
        }
        enum { MOST_HASHED = 4096 };
        buffer_u64(out, checksum_add(text.size, text.data, MIN(text.size, MOST_HASHED)));
        return SURVEY_LONG_STRING;
    }
    case LUA_TFUNCTION:
        tag = SURVEY_FUNCTION;
        if (lua_iscfunction(L, top) && lua_getupvalue(L, top, 1) && lua_isthread(L, -1)) {
            lua_replace(L, top);
            tag = SURVEY_COROUTINE;
        }
        break;
    default:
        if (view_test(L, top, &entity_type) &&
            lua_getiuservalue(L, top, ENTITY_DATA) == LUA_TTABLE) {
            lua_replace(L, top);
            tag = SURVEY_TABLE | SURVEY_IN_ENTITY;
        }
    }
    lua_settop(L, top);
    return tag;
}

// Steps `*place` to the coroutine's next named local, and pushes it. NULL at the end.
static const char *next_local(lua_State *L, lua_State *thread, int *place) {
    lua_Debug call;
    if (lua_status(thread) != LUA_YIELD || !lua_checkstack(thread, 1)) return NULL;
    while (*place / MOST_LOCALS < MOST_LEVELS &&
           lua_getstack(thread, *place / MOST_LOCALS, &call)) {
        const char *name = lua_getlocal(thread, &call, ++*place % MOST_LOCALS);
        if (!name) {
            *place += (MOST_LOCALS - *place % MOST_LOCALS) % MOST_LOCALS;
            continue;
        }
        lua_xmove(thread, L, 1);
        if (name[0] != '(') return name;
        lua_pop(L, 1);
    }
    return NULL;
}

int survey_push_local(lua_State *L, lua_State *thread, Bytes name) {
    int place = 0;
    for (const char *found; (found = next_local(L, thread, &place)); lua_pop(L, 1))
        if (text_equals(name, found)) return place;
    return 0;
}

bool survey_can_name(lua_State *L, int index) {
    return lua_isinteger(L, index) ||
           (lua_type(L, index) == LUA_TSTRING && lua_rawlen(L, index) <= LONGEST_KEY);
}

static bool is_new(Survey *survey, const void *object) {
    size_t slot = (size_t)(((uintptr_t)object * UINT64_C(0x9E3779B97F4A7C15)) >> 32);
    for (;; slot++) {
        const void **seen = &survey->seen[slot & (survey->seen_size - 1)];
        if (*seen == object) return false;
        if (*seen) continue;
        *seen = object;
        return true;
    }
}

static bool take_turn(Survey *survey) { return survey->looked_at++ < survey->most; }

// Weak tables depend on the collector, and Lua's libraries are not the game's.
static bool is_left_out(lua_State *L, const Survey *survey) {
    if (luaL_getmetafield(L, -1, "__mode") != LUA_TNIL) {
        lua_pop(L, 1);
        return true;
    }
    if (survey->roots == 0 || vm_serial(L, -1) >= SERIAL_FIRST_OF_GAME) return false;
    lua_pushglobaltable(L);
    bool is_globals = lua_rawequal(L, -1, -2);
    lua_pop(L, 1);
    return !is_globals;
}

static void add_variables(lua_State *L, Survey *survey, int depth);

// Pops a value, and adds its entry unless it is a constant that leads nowhere. With no `name.data`,
// its key is `number`.
static void add_entry(lua_State *L, Survey *survey, Bytes name, lua_Integer number, unsigned tag,
                      int depth) {
    Buffer *out = survey->out;
    buffer_clear(&survey->value);
    tag |= survey_describe(L, &survey->value) | (name.data ? 0 : SURVEY_NUMBERED);
    unsigned type = tag & SURVEY_TYPE;
    // A variable is kept even so, as a replay may assign one that the run did not.
    bool is_kept = tag & SURVEY_COUNTS || (depth > 0 && type < SURVEY_TABLE);
    if (type == SURVEY_TABLE && is_new(survey, lua_topointer(L, -1)) && !is_left_out(L, survey)) {
        lua_pushvalue(L, -1);
        lua_rawseti(L, survey->queue, ++survey->queued);
        tag |= SURVEY_OPENED;
        is_kept = true;
    }
    bool has_variables =
        depth < SURVEY_DEEPEST &&
        (type == SURVEY_FUNCTION ? !lua_iscfunction(L, -1)
                                 : type == SURVEY_COROUTINE && !lua_istouched(L, -1) &&
                                       is_new(survey, lua_topointer(L, -1)));
    size_t start = out->size;
    if (is_kept || has_variables) {
        buffer_u8(out, (uint8_t)(tag | (has_variables ? SURVEY_OPENED : 0)));
        name.data ? buffer_sized(out, name) : buffer_varint(out, (uint64_t)number);
        buffer_append(out, survey->value.data, survey->value.size);
    }
    if (has_variables) {
        size_t block = out->size;
        add_variables(L, survey, depth + 1);
        if (is_kept || out->size > block)
            buffer_u8(out, SURVEY_END);
        else
            buffer_truncate(out, start);
    }
    lua_pop(L, 1);
}

// Of the function or coroutine on top of the stack.
static void add_variables(lua_State *L, Survey *survey, int depth) {
    luaL_checkstack(L, ROOM, NULL);
    int owner = lua_gettop(L), place = 0;
    lua_State *thread = lua_tothread(L, owner);
    const char *name;
    while ((name = thread ? next_local(L, thread, &place) : lua_getupvalue(L, owner, ++place)) &&
           take_turn(survey)) {
        int writer = thread ? LUA_WRITER_MAIN : lua_upvaluewriter(L, owner, place);
        bool is_first = thread ? survey_push_local(L, thread, text_bytes(name)) == place
                               : is_new(survey, lua_upvalueid(L, owner, place));
        if (is_first && writer <= LUA_WRITER_MAIN)
            add_entry(L, survey, text_bytes(name), 0, writer ? SURVEY_COUNTS : 0, depth);
        lua_settop(L, owner);
    }
    lua_settop(L, owner);
}

// Pushes the key after which to begin. Each survey sees another part of a list that is too long.
static void push_first_key(lua_State *L, int table, lua_Integer share) {
    lua_Integer parts = 0;
    for (lua_Integer more = 1; more <= 1 << 20; more *= 2, lua_pop(L, 1)) {
        parts = more;
        if (lua_rawgeti(L, table, more * share) == LUA_TNIL) break;
    }
    lua_Integer key = (lua_Integer)(CHECKSUM_VALUE(0, api_sim(L)->tick) % (uint64_t)parts) * share;
    bool is_there = key > 0 && lua_rawgeti(L, table, key) != LUA_TNIL;
    lua_settop(L, table);
    is_there ? lua_pushinteger(L, key) : lua_pushnil(L);
}

// The host's own tables are written in any phase, so their writers say nothing.
static void add_table(lua_State *L, Survey *survey, bool is_hosts) {
    int table = lua_gettop(L), key = table + 1;
    size_t left = survey->most / TABLE_SHARE;
    push_first_key(L, table, (lua_Integer)left);
    bool is_loose = is_hosts || lua_istouched(L, table) || !lua_isnil(L, key);
    for (; lua_next(L, table); lua_settop(L, key)) {
        if (left-- == 0 || !take_turn(survey)) {
            is_loose = true;
            break;
        }
        int writer = is_hosts ? LUA_WRITER_LOAD : lua_fieldwriter(L, table, key);
        if (writer > LUA_WRITER_MAIN || !survey_can_name(L, key)) continue;
        bool is_numbered = lua_isinteger(L, key);
        // `draw` may have moved a list's items, or only their successors.
        if (is_numbered && !is_hosts && lua_istouched(L, table)) continue;
        add_entry(L, survey, is_numbered ? (Bytes){0} : api_bytes(L, key),
                  is_numbered ? lua_tointeger(L, key) : 0, writer ? SURVEY_COUNTS : 0, 0);
    }
    buffer_u8(survey->out, SURVEY_END);
    buffer_u8(survey->out, is_loose);
    lua_settop(L, table - 1);
}

static void take(lua_State *L, void *data) {
    Survey *survey = data;
    api_store(L, &queue_key);
    survey->queue = lua_gettop(L);
    survey_push_roots(L);
    add_table(L, survey, true);
    survey->roots = survey->queued;
    for (int i = 1; i <= survey->queued && survey->looked_at < survey->most; i++) {
        lua_rawgeti(L, survey->queue, i);
        add_table(L, survey, i <= survey->roots);
    }
    for (; survey->queued > 0; survey->queued--) {
        lua_pushnil(L);
        lua_rawseti(L, survey->queue, survey->queued);
    }
}

size_t survey_take(void *script, size_t most, Buffer *out) {
    Survey survey = {out, .most = most, .seen_size = 16};
    while (survey.seen_size <= most * 2) survey.seen_size *= 2; // A turn adds two at most.
    survey.seen = calloc(survey.seen_size, sizeof *survey.seen);
    Failure unused = {0};
    bool ok = survey.seen && vm_enter(script, PHASE_ASIDE, take, &survey, &unused) &&
              !out->failed && !survey.value.failed;
    failure_free(&unused);
    buffer_free(&survey.value);
    free(survey.seen);
    return ok ? survey.looked_at : 0;
}
