#include "vm/order.h"

#include "core/sort.h"
#include "vm/vm.h"

#include <string.h>

enum { ON_STACK = 64 }; // Up to this many items need no scratch memory.

typedef enum { RANK_NUMBER, RANK_STRING, RANK_BOOLEAN, RANK_OBJECT } KeyRank;

typedef struct {
    KeyRank rank;
    uint32_t place; // Where the key stands in the unsorted list.
    bool whole;
    union {
        lua_Integer integer;
        lua_Number number;
        uint64_t serial;
        Bytes text;
    };
} Key;

static Key key_at(lua_State *L, int index) {
    Key key = {.rank = RANK_NUMBER};
    int type = lua_type(L, index);
    if (type == LUA_TSTRING) {
        key.rank = RANK_STRING;
        key.text.data = (const uint8_t *)lua_tolstring(L, index, &key.text.size);
    } else if (type != LUA_TNUMBER) {
        key.rank = type == LUA_TBOOLEAN ? RANK_BOOLEAN : RANK_OBJECT;
        key.serial = type == LUA_TBOOLEAN ? (uint64_t)lua_toboolean(L, index) : vm_serial(L, index);
    } else if (lua_isinteger(L, index)) {
        key.whole = true;
        key.integer = lua_tointeger(L, index);
    } else {
        key.number = lua_tonumber(L, index);
    }
    return key;
}

#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

static long double exact(const Key *key) {
    return key->whole ? (long double)key->integer : (long double)key->number;
}

static int compare_keys(const void *first, const void *second) {
    const Key *a = first, *b = second;
    if (a->rank != b->rank) return COMPARE(a->rank, b->rank);
    if (a->rank == RANK_STRING) {
        int order = memcmp(a->text.data, b->text.data, MIN(a->text.size, b->text.size));
        return order ? order : COMPARE(a->text.size, b->text.size);
    }
    if (a->rank != RANK_NUMBER) return COMPARE(a->serial, b->serial);
    return a->whole && b->whole ? COMPARE(a->integer, b->integer) : COMPARE(exact(a), exact(b));
}

// Moves the item at from[i] + 1 of the list to i + 1, for every i. It uses up `from`.
static void permute(lua_State *L, int list, uint32_t *from, size_t count) {
    for (uint32_t start = 0; start < count; start++) {
        if (from[start] == start) continue;
        lua_geti(L, list, (lua_Integer)start + 1);
        for (uint32_t to = start, next; from[to] != to; to = next) {
            next = from[to];
            from[to] = to;
            if (next != start) lua_geti(L, list, (lua_Integer)next + 1);
            lua_seti(L, list, (lua_Integer)to + 1);
        }
    }
}

// Counts a table's keys, and says whether they are 1 to that count.
static size_t count_keys(lua_State *L, int table, bool *is_sequence) {
    size_t count = 0;
    lua_Integer highest = 0;
    bool positive = true;
    for (lua_pushnil(L); lua_next(L, table); count++) {
        lua_pop(L, 1);
        if (!positive) continue;
        lua_Integer key = lua_isinteger(L, -1) ? lua_tointeger(L, -1) : 0;
        positive = key > 0;
        highest = MAX(highest, key);
    }
    *is_sequence = positive && (size_t)highest == count;
    return count;
}

static size_t push_sorted_keys(lua_State *L, int table, size_t most) {
    luaL_checkstack(L, 8, NULL);
    lua_createtable(L, (int)most, 0);
    vm_disown(L);
    int list = lua_gettop(L);
    Key few_keys[ON_STACK];
    uint32_t few_places[ON_STACK];
    Key *keys = most <= ON_STACK ? few_keys : api_scratch(L, most, sizeof *keys);
    uint32_t *from = most <= ON_STACK ? few_places : api_scratch(L, most, sizeof *from);
    uint32_t count = 0; // A weak table may have lost some since they were counted.
    for (lua_pushnil(L); count < most && lua_next(L, table); count++) {
        lua_copy(L, -2, -1);
        keys[count] = key_at(L, -1);
        keys[count].place = count;
        lua_rawseti(L, list, (lua_Integer)count + 1);
    }
    sort_stable(keys, count, sizeof *keys, compare_keys);
    for (uint32_t i = 0; i < count; i++) from[i] = keys[i].place;
    permute(L, list, from, count);
    lua_settop(L, list);
    return count;
}

lua_Integer api_sorted_keys(lua_State *L, int index) {
    bool is_sequence;
    index = lua_absindex(L, index);
    luaL_checkstack(L, 2, NULL);
    return (lua_Integer)push_sorted_keys(L, index, count_keys(L, index, &is_sequence));
}

// Pushes the first key after `*place` in the list that table 1 still has, and its value. At the end
// it pushes nil alone. Returns how many it pushed.
static int advance(lua_State *L, int list, lua_Integer *place) {
    while (lua_rawgeti(L, list, ++*place) != LUA_TNIL) {
        lua_pushvalue(L, -1);
        if (lua_rawget(L, 1) != LUA_TNIL) return 2;
        lua_pop(L, 2);
    }
    return 1;
}

// Whether argument 2 is the key at `place` in the list.
static bool stands_at(lua_State *L, int list, lua_Integer place) {
    lua_rawgeti(L, list, place);
    bool same = lua_rawequal(L, 2, -1);
    lua_pop(L, 1);
    return same;
}

// How many of the list's keys are not after argument 2.
static lua_Integer place_in(lua_State *L, int list) {
    if (lua_isnoneornil(L, 2)) return 0;
    Key wanted = key_at(L, 2);
    lua_Integer low = 0, high = (lua_Integer)lua_rawlen(L, list);
    while (low < high) {
        lua_Integer middle = (low + high + 1) / 2;
        lua_rawgeti(L, list, middle);
        Key key = key_at(L, -1);
        lua_pop(L, 1);
        if (compare_keys(&key, &wanted) <= 0)
            low = middle;
        else
            high = middle - 1;
    }
    return low;
}

// `next` keeps the sorted keys of each table that a loop is walking, with the loop's place at
// index 0. Each stream has its own, so that `draw` disturbs no loop of the simulation.
static const char key_lists[STREAM_COUNT];

void order_forget(lua_State *L) {
    if (!vm_of(L)->key_lists_cached) return;
    for (int stream = 0; stream < STREAM_COUNT; stream++) {
        api_push_weak_table(L, "k");
        lua_rawsetp(L, LUA_REGISTRYINDEX, &key_lists[stream]);
    }
    vm_of(L)->key_lists_cached = false;
}

static void set_key_list(lua_State *L, int lists) {
    lua_pushvalue(L, 1);
    lua_insert(L, -2);
    lua_rawset(L, lists);
}

static int first_key(lua_State *L) {
    Key lowest;
    lua_pushnil(L);
    int best = lua_gettop(L);
    for (lua_pushnil(L); lua_next(L, 1); lua_pop(L, 1)) {
        Key key = key_at(L, -2);
        if (!lua_isnil(L, best) && compare_keys(&key, &lowest) >= 0) continue;
        lowest = key;
        lua_copy(L, -2, best);
    }
    if (lua_isnil(L, best)) return 1;
    lua_pushvalue(L, best);
    lua_rawget(L, 1);
    return 2;
}

int order_next(lua_State *L) {
    enum { LISTS = 3, LIST };
    luaL_checktype(L, 1, LUA_TTABLE);
    lua_settop(L, 2);
    lua_rawgetp(L, LUA_REGISTRYINDEX, &key_lists[vm_of(L)->heap.stream]);
    lua_pushvalue(L, 1);
    bool listed = lua_rawget(L, LISTS) != LUA_TNIL;
    if (lua_isnil(L, 2)) {
        lua_pushnil(L);
        if (listed) set_key_list(L, LISTS);
        return first_key(L);
    }
    lua_Integer place = listed && lua_rawgeti(L, LIST, 0) ? lua_tointeger(L, -1) : 0;
    if (!listed || !stands_at(L, LIST, place)) {
        lua_settop(L, LISTS);
        api_sorted_keys(L, 1);
        lua_pushvalue(L, LIST);
        set_key_list(L, LISTS);
        vm_of(L)->key_lists_cached = true;
        place = place_in(L, LIST);
    }
    int results = advance(L, LIST, &place);
    lua_pushinteger(L, place);
    lua_rawseti(L, LIST, 0);
    return results;
}

// Upvalues: the sorted keys, and the place of the last one returned.
static int next_listed(lua_State *L) {
    luaL_checktype(L, 1, LUA_TTABLE);
    int list = lua_upvalueindex(1);
    lua_Integer place = lua_tointeger(L, lua_upvalueindex(2));
    if (!stands_at(L, list, place) || lua_isnoneornil(L, 2)) place = place_in(L, list);
    int results = advance(L, list, &place);
    lua_pushinteger(L, place);
    lua_replace(L, lua_upvalueindex(2));
    return results;
}

// Upvalue: the length that the sequence had when the loop began.
static int next_in_sequence(lua_State *L) {
    luaL_checktype(L, 1, LUA_TTABLE);
    lua_Integer length = lua_tointeger(L, lua_upvalueindex(1));
    for (lua_Integer i = lua_tointeger(L, 2); i >= 0 && i < length; i++) {
        lua_pushinteger(L, i + 1);
        if (lua_rawgeti(L, 1, i + 1) != LUA_TNIL) return 2;
        lua_pop(L, 2);
    }
    lua_pushnil(L);
    return 1;
}

int order_pairs(lua_State *L) {
    luaL_checkany(L, 1);
    lua_settop(L, 1);
    if (luaL_getmetafield(L, 1, "__pairs") != LUA_TNIL)
        return lua_tocfunction(L, lua_upvalueindex(1))(L);
    luaL_checktype(L, 1, LUA_TTABLE);
    bool is_sequence;
    size_t count = count_keys(L, 1, &is_sequence);
    if (is_sequence) {
        lua_pushinteger(L, (lua_Integer)count);
        lua_pushcclosure(L, next_in_sequence, 1);
    } else {
        push_sorted_keys(L, 1, count);
        lua_pushinteger(L, 0);
        lua_pushcclosure(L, next_listed, 2);
    }
    vm_disown(L);
    lua_pushvalue(L, 1);
    lua_pushnil(L);
    return 3;
}

// Whether item `a` of list 1 goes before item `b`, by the function at 2 or else by `<`.
static bool goes_before(lua_State *L, uint32_t a, uint32_t b) {
    bool has_function = !lua_isnil(L, 2);
    if (has_function) lua_pushvalue(L, 2);
    lua_geti(L, 1, (lua_Integer)a + 1);
    lua_geti(L, 1, (lua_Integer)b + 1);
    if (has_function) lua_call(L, 2, 1);
    bool before = has_function ? lua_toboolean(L, -1) : lua_compare(L, -2, -1, LUA_OPLT);
    lua_pop(L, has_function ? 1 : 2);
    return before;
}

static void merge_sort(lua_State *L, uint32_t *items, uint32_t *spare, size_t count) {
    if (count < 2) return;
    size_t half = count / 2;
    merge_sort(L, items, spare, half);
    merge_sort(L, items + half, spare, count - half);
    if (count > 8 && !goes_before(L, items[half], items[half - 1])) return;
    memcpy(spare, items, half * sizeof *items);
    for (size_t left = 0, right = half, out = 0; left < half; out++) {
        bool take_right = right < count && goes_before(L, items[right], spare[left]);
        items[out] = take_right ? items[right++] : spare[left++];
    }
}

// It sorts places and then moves the items, so an error in a comparison leaves the list as it was.
int order_sort(lua_State *L) {
    if (lua_type(L, 1) != LUA_TUSERDATA) luaL_checktype(L, 1, LUA_TTABLE);
    if (!lua_isnoneornil(L, 2)) luaL_checktype(L, 2, LUA_TFUNCTION);
    lua_settop(L, 2);
    lua_Integer length = luaL_len(L, 1);
    if (length < 2) return 0;
    luaL_argcheck(L, length < INT32_MAX, 1, "array too big");
    size_t count = (size_t)length;
    uint32_t few[ON_STACK * 2];
    uint32_t *from = count <= ON_STACK ? few : api_scratch(L, count * 2, sizeof *from);
    for (uint32_t i = 0; i < count; i++) from[i] = i;
    merge_sort(L, from, from + count, count);
    permute(L, 1, from, count);
    return 0;
}
