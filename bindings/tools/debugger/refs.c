// The ids by which a client names frames, scopes and values while the game stands still.
#include "tools/debugger/session.h"

enum { MOST_REFS = 1 << 20 };

// Holds each value by its id, and whatever else must not be collected meanwhile.
static const char keeper_key;

void refs_push_keeper(lua_State *L) { api_store(L, &keeper_key); }

int refs_add(lua_State *L, Ref ref) {
    Client *client = &debugger_of(L)->client;
    if (client->refs.count == MOST_REFS)
        api_fail(L, "the debugger holds %d values, which is its limit", MOST_REFS);
    int id = client->refs_before + (int)client->refs.count + 1;
    if (ref.kind == REF_VALUE) {
        refs_push_keeper(L);
        lua_insert(L, -2);
        lua_rawseti(L, -2, id);
        lua_pop(L, 1);
    }
    if (!ARRAY_PUSH(&client->refs, ref)) api_fail(L, "out of memory");
    return id;
}

const Ref *refs_find(const Client *client, json_int_t id) {
    bool known = id > client->refs_before && id - client->refs_before <= (int)client->refs.count;
    return known ? &client->refs.items[id - client->refs_before - 1] : NULL;
}

void refs_push_value(lua_State *L, int id) {
    refs_push_keeper(L);
    lua_rawgeti(L, -1, id);
    lua_remove(L, -2);
}

void refs_clear(Debugger *debugger) {
    Client *client = &debugger->client;
    client->refs_before = (client->refs_before + (int)client->refs.count) % (INT32_MAX / 4);
    client->refs.count = 0;
    lua_State *L = debugger->vm ? debugger->vm->L : NULL;
    if (!L || !lua_checkstack(L, 2)) return;
    if (lua_rawgetp(L, LUA_REGISTRYINDEX, &keeper_key) != LUA_TNIL) {
        lua_pushnil(L);
        lua_rawsetp(L, LUA_REGISTRYINDEX, &keeper_key);
    }
    lua_pop(L, 1);
}
