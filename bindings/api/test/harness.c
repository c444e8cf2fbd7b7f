#include "api/test/harness.h"

#include "api/attempt.h"
#include "render/render.h"
#include "sandbox/sandbox.h"
#include "script/script.h"
#include "vm/trace.h"

static const char harness_key, functions_key, thread_key;

Harness *harness_of(lua_State *L) {
    lua_rawgetp(L, LUA_REGISTRYINDEX, &harness_key);
    Harness *harness = lua_touserdata(L, -1);
    lua_pop(L, 1);
    if (!harness) api_fail(L, "this works only in a *_test.lua file, under 'ghost test'");
    return harness;
}

void harness_resolve(lua_State *L, const char *name, char out[PAK_PATH_MAX]) {
    API_ATTEMPT(L, pak_path_resolve, harness_of(L)->file, name, out);
}

void harness_forget_cases(Harness *harness) {
    ARRAY_EACH (CaseInfo, info, &harness->cases) {
        buffer_free(&info->name);
        buffer_free(&info->recording);
        buffer_free(&info->saves);
        buffer_free(&info->match.data);
    }
    ARRAY_FREE(&harness->cases);
    buffer_free(&harness->skip_reason);
    harness->thread = NULL;
    harness->absent = 0;
    harness->finished = harness->drawn = false;
}

CaseInfo *harness_add_case(lua_State *L, const char *recording, int first) {
    Harness *harness = harness_of(L);
    const char *name = api_name(L, 1);
    if (harness->thread) api_fail(L, "a case cannot be declared inside another");
    if (!ARRAY_PUSH(&harness->cases, (CaseInfo){0})) api_fail(L, "not enough memory");
    CaseInfo *info = &harness->cases.items[harness->cases.count - 1];
    buffer_append_text(&info->name, name);
    if (recording) buffer_append_text(&info->recording, recording);
    info->parts = lua_gettop(L) - first + 1;
    api_store(L, &functions_key);
    lua_createtable(L, info->parts, 0);
    vm_disown(L);
    for (int i = 0; i < info->parts; i++) {
        lua_pushvalue(L, first + i);
        lua_rawseti(L, -2, i + 1);
    }
    lua_rawseti(L, -2, (lua_Integer)harness->cases.count);
    return info;
}

static void load(lua_State *L, void *data) {
    Harness *harness = data;
    lua_pushlightuserdata(L, harness);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &harness_key);
    sandbox_run_file(L, harness->file, 0);
}

bool harness_load(Harness *harness, Failure *failure) {
    render_set_shot_size(harness->sim->host->render, 0, 0);
    harness_forget_cases(harness);
    return vm_enter(script_vm(harness->sim), PHASE_SIMULATE, load, harness, failure);
}

typedef struct {
    Harness *harness;
    size_t index;
} Resumption;

static void resume(lua_State *L, void *data) {
    const Resumption *resumption = data;
    Harness *harness = resumption->harness;
    if (!harness->thread) {
        harness->thread = lua_newthread(L);
        lua_rawsetp(L, LUA_REGISTRYINDEX, &thread_key);
        api_store(L, &functions_key);
        harness->finished = lua_rawgeti(L, -1, (lua_Integer)resumption->index + 1) == LUA_TNIL ||
                            lua_rawgeti(L, -1, harness->part + 1) == LUA_TNIL;
        if (harness->finished) return;
        lua_xmove(L, harness->thread, 1);
    }
    harness->ticks_wanted = 1; // For a bare coroutine.yield().
    int results, status = coroutines_resume(L, harness->thread, 0, &results);
    harness->finished = status != LUA_YIELD || harness->skip_reason.size > 0;
    if (status == LUA_YIELD) lua_pop(harness->thread, results);
    if (status == LUA_OK || harness->skip_reason.size > 0 || status == LUA_YIELD) return;
    lua_xmove(harness->thread, L, 1);
    trace_keep_wrapped(L, harness->thread);
    lua_error(L);
}

bool harness_resume(Harness *harness, size_t index, Failure *failure) {
    return vm_enter(script_vm(harness->sim), PHASE_SIMULATE, resume, &(Resumption){harness, index},
                    failure);
}
