// Those of Lua's patches that need control of its memory.
#include "support/unit.h"

#include <lauxlib.h>
#include <lualib.h>

typedef struct {
    int refusals;        // Of the next allocations.
    const void *watched; // A block.
    bool was_freed;
} Memory;

static void *allocate(void *context, void *block, size_t old_size, size_t size) {
    Memory *memory = context;
    if (size == 0) {
        memory->was_freed |= block && block == memory->watched;
        free(block);
        return NULL;
    }
    if (memory->refusals == 0 || (block && size <= old_size)) return realloc(block, size);
    memory->refusals--;
    return NULL;
}

static Memory *memory_of(lua_State *L) {
    void *memory;
    lua_getallocf(L, &memory);
    return memory;
}

static int refuse(lua_State *L) {
    *memory_of(L) = (Memory){(int)lua_tointeger(L, 1), lua_topointer(L, 2)};
    return 0;
}

static lua_State *run(Memory *memory, const char *source) {
    lua_State *L = lua_newstate(allocate, memory);
    luaL_openlibs(L);
    lua_gc(L, LUA_GCSTOP);
    lua_register(L, "refuse", refuse);
    if (luaL_dostring(L, source) != LUA_OK) fail_msg("%s", lua_tostring(L, -1));
    return L;
}

static void a_weakly_held_newindex_table_lives_while_it_grows(void **state) {
    (void)state;
    Memory memory = {0};
    lua_State *L = run(&memory, "local weak = setmetatable({ __newindex = {} }, { __mode = 'v' })\n"
                                "return setmetatable({}, weak), weak");
    lua_getfield(L, 2, "__newindex");
    memory = (Memory){1, lua_topointer(L, -1)};
    lua_settop(L, 1);
    lua_pushboolean(L, true);
    lua_seti(L, 1, 1);
    assert_int_equal(memory.refusals, 0);
    assert_false(memory.was_freed);
    lua_close(L);
}

static void a_weak_table_keeps_a_metatable_that_it_gets_during_a_collection(void **state) {
    (void)state;
    Memory memory = {0};
    lua_close(run(&memory, "collectgarbage('incremental', 100, 1, 1)\n"
                           "for steps = 1, 60 do\n"
                           "  local weak = setmetatable({}, { __mode = 'kv' })\n"
                           "  collectgarbage()\n"
                           "  for _ = 1, steps do collectgarbage('step') end\n"
                           "  local probe = setmetatable({ { __mode = 'kv' } }, { __mode = 'v' })\n"
                           "  setmetatable(weak, probe[1])\n"
                           "  repeat until collectgarbage('step')\n"
                           "  assert(probe[1])\n"
                           "end\n"));
}

static void keys_stay_in_order_whichever_allocation_fails(void **state) {
    (void)state;
    Memory memory = {0};
    lua_close(run(&memory, "for refusals = 0, 4 do\n"
                           "  local set, seen = { d = 1, b = 1, c = 1, e = 1 }, ''\n"
                           "  local function add() set.a = 1 end\n"
                           "  refuse(refusals) pcall(next, set) refuse(0) next(set)\n"
                           "  refuse(refusals) pcall(add) refuse(0) add()\n"
                           "  for key in pairs(set) do seen = seen .. key end\n"
                           "  assert(seen == 'abcde', seen)\n"
                           "end"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_weakly_held_newindex_table_lives_while_it_grows),
        cmocka_unit_test(a_weak_table_keeps_a_metatable_that_it_gets_during_a_collection),
        cmocka_unit_test(keys_stay_in_order_whichever_allocation_fails),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
