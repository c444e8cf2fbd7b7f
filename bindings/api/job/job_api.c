// ghost.job
#include "api/job/pool.h"

#include "api/save/table_codec.h"
#include "core/checksum.h"
#include "sandbox/sandbox.h"

#define MOST_JOBS 10000

enum { REQUEST = 1, RESULT, PROBLEM }; // A job's user values. It has a request until it ends.

// The list of the jobs that have not ended, with the number of jobs so far at index 0.
static const char waiting_key;

static bool is_alive(const Simulation *sim, Handle job) {
    (void)sim, (void)job;
    return true;
}

static void get_value(lua_State *L, Handle job, int which) {
    (void)job;
    int type = lua_getiuservalue(L, 1, which);
    if (which != REQUEST) return;
    lua_pop(L, 1);
    lua_pushboolean(L, type == LUA_TNIL);
}

static const ApiType job_type = {
    .name = "ghost.Job",
    .summary = "A function that runs in the background, and then what came of it.",
    .fields =
        (const ApiField[]){
            {"done", "boolean", get_value, REQUEST, NULL,
             "Whether it has returned, failed or been cancelled."},
            {"result", "any", get_value, RESULT, NULL, "A copy of what it returned."},
            {"error", "string?", get_value, PROBLEM, NULL, "Why it failed, or `cancelled`."},
            {0}},
    .alive = is_alive,
    .destroyer = "ghost.job.cancel",
    .user_values = 3,
};

// Pushes the request for arguments 1 to 3.
static void push_request(lua_State *L, lua_Integer number) {
    lua_createtable(L, 0, 1);
    vm_disown(L);
    lua_pushvalue(L, 3);
    lua_setfield(L, -2, "data");
    Error err;
    Buffer request = {0};
    buffer_u64(&request, 0);
    buffer_sized(&request, api_bytes(L, 1));
    buffer_sized(&request, api_bytes(L, 2));
    if (!table_encode(L, lua_gettop(L), &request, &err))
        api_fail(L, "a job's data must be plain: %s", err.message);
    uint64_t key = checksum_add((uint64_t)number, request.data, request.size);
    for (size_t i = 0; !request.failed && i < sizeof key; i++)
        request.data[i] = (uint8_t)(key >> 8 * i);
    api_push_buffer(L, &request);
}

static int l_run(lua_State *L) {
    enum { WAITING = 4 };
    api_local(L, "the tick on which a job ends", "call the function directly");
    api_name(L, 1);
    api_name(L, 2);
    if (lua_gettop(L) > 3) api_bad_argument(L, 4, "left out; put several values in a table");
    lua_settop(L, 3);
    api_store(L, &waiting_key);
    lua_Integer count = (lua_Integer)lua_rawlen(L, WAITING);
    if (count == MOST_JOBS) api_fail(L, "the limit is %d jobs that have not ended", MOST_JOBS);
    lua_rawgeti(L, WAITING, 0);
    lua_Integer number = lua_tointeger(L, -1) + 1;
    push_request(L, number);
    lua_pushinteger(L, number);
    lua_rawseti(L, WAITING, 0);
    view_push(L, &job_type, (Handle){.generation = (uint32_t)number});
    lua_insert(L, -2);
    lua_setiuservalue(L, -2, REQUEST);
    lua_pushvalue(L, -1);
    lua_rawseti(L, WAITING, count + 1);
    return 1;
}

// Pops a value into a user value of the job at this place in the list, which is then done.
static void end_job(lua_State *L, int waiting, lua_Integer place, int which) {
    lua_rawgeti(L, waiting, place);
    lua_insert(L, -2);
    lua_setiuservalue(L, -2, which);
    lua_pushnil(L);
    lua_setiuservalue(L, -2, REQUEST);
    lua_pop(L, 1);
    for (int type = LUA_TUSERDATA; type != LUA_TNIL; place++) {
        type = lua_rawgeti(L, waiting, place + 1);
        lua_rawseti(L, waiting, place);
    }
}

static int l_cancel(lua_State *L) {
    view_check(L, 1, &job_type);
    lua_settop(L, 1);
    api_store(L, &waiting_key);
    for (lua_Integer place = 1; lua_rawgeti(L, 2, place) != LUA_TNIL; place++, lua_pop(L, 1)) {
        if (!lua_rawequal(L, 1, -1)) continue;
        lua_pushliteral(L, "cancelled");
        end_job(L, 2, place, PROBLEM);
        break;
    }
    return 0;
}

static void take_outcome(lua_State *L, int waiting, lua_Integer place, Reader entry) {
    Bytes printed = reader_sized(&entry);
    bool succeeded = reader_u8(&entry);
    Bytes rest = reader_take(&entry, reader_left(&entry));
    Error err;
    if (printed.size > 0) printing_write(L, printed);
    if (!succeeded) {
        api_push_bytes(L, rest);
    } else if ((succeeded = table_decode(L, rest, &err))) {
        lua_pushliteral(L, "result");
        lua_rawget(L, -2);
    } else {
        lua_pushstring(L, err.message);
    }
    end_job(L, waiting, place, succeeded ? RESULT : PROBLEM);
}

// The texts last while the jobs do. Returns how many there are.
static size_t first_requests(lua_State *L, int waiting, Bytes out[JOBS_AT_ONCE]) {
    size_t count = MIN(lua_rawlen(L, waiting), JOBS_AT_ONCE);
    for (size_t i = 0; i < count; i++, lua_pop(L, 2)) {
        lua_rawgeti(L, waiting, (lua_Integer)i + 1);
        lua_getiuservalue(L, -1, REQUEST);
        out[i] = api_bytes(L, lua_gettop(L));
    }
    return count;
}

static void follow_jobs(lua_State *L) {
    const Inbox *inbox = api_host(L)->inbox;
    api_store(L, &waiting_key);
    int waiting = lua_gettop(L);
    Bytes requests[JOBS_AT_ONCE];
    size_t count = first_requests(L, waiting, requests);
    if (inbox->stepping == STEP_LIVE) job_pool_follow(L, requests, count);
    Reader entries = record_reader(&inbox->record);
    for (Bytes bytes; count > 0 && record_next(&entries, RECORD_JOB, &bytes);) {
        Reader entry = reader_of(bytes);
        Bytes key = reader_take(&entry, sizeof(uint64_t));
        size_t i = 0;
        while (i < count && !bytes_same(key, (Bytes){requests[i].data, sizeof(uint64_t)})) i++;
        if (i < count) take_outcome(L, waiting, (lua_Integer)i + 1, entry);
        lua_settop(L, waiting);
        count = first_requests(L, waiting, requests);
    }
}

const ApiModule job_api = {
    .name = "job",
    .summary = "Long work that must not stall a frame. A job ends after some tick's `update`, and "
               "a recording keeps which.",
    .types = (const ApiType *const[]){&job_type, NULL},
    .functions =
        (const ApiFunction[]){
            {"run", l_run, API_CHANGE, "module: string, name: string, data?: any", "job: ghost.Job",
             "Calls `require(module)[name](data)` in a Lua state of its own. `data` and the result "
             "are copied, and may hold what a save can."},
            {"cancel", l_cancel, API_CHANGE, "job: ghost.Job", NULL,
             "Stops a job. Does nothing to one that is done."},
            {0}},
    .on_tick = follow_jobs,
};
