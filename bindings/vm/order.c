#include "vm/order.h"

#include "vm/vm.h"

#include <string.h>

enum { ON_STACK = 64 }; // Up to this many items need no scratch memory.

lua_Integer api_sorted_keys(lua_State *L, int index) {
    index = lua_absindex(L, index);
    luaL_checkstack(L, 8, NULL);
    lua_createtable(L, (int)api_count_keys(L, index, INT32_MAX), 0);
    vm_disown(L);
    lua_Integer count = 0;
    for (lua_pushnil(L); lua_nextinorder(L, index);) {
        lua_copy(L, -2, -1);
        lua_rawseti(L, -3, ++count);
    }
    return count;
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

// Whether item `a` of list 1 goes before item `b`, by the function at 2 or else by `<`.
static bool goes_before(lua_State *L, uint32_t a, uint32_t b) {
    bool has_function = !lua_isnil(L, 2);
    lua_poll(L, 1);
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
