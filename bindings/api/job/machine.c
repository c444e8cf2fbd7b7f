#include "api/job/machine.h"

#include "api/save/table_codec.h"
#include "platform/clock.h"
#include "sandbox/sandbox.h"
#include "vm/trace.h"

enum { STRIDE = 4096, MOST_PRINTED = 1 << 20 };

struct JobMachine {
    Simulation sim; // First, so that api_sim leads here. It has only a host and a generator.
    Rng random;
    Vm *vm;
    lua_State *thread;
    Buffer request, printed, result;
    Failure failure;
    _Atomic bool cancelled, ended;
    bool succeeded;

    // Of the running slice.
    int64_t first_step, steps;
    double began, seconds;
    bool paused;
    double patience; // Seconds for which a slice may be unable to pause.
};

static JobMachine *machine_of(lua_State *L) { return (JobMachine *)api_context(L)->sim; }

static void pause_here(lua_State *L, lua_Debug *call) {
    (void)call;
    hook_once(L, NULL);
    machine_of(L)->paused = lua_isyieldable(L);
    if (machine_of(L)->paused) lua_yield(L, 0);
}

static int poll_job(lua_State *L) {
    JobMachine *machine = machine_of(L);
    bool *stopped = &machine->vm->monitor->watchdog.expired;
    bool is_slice = machine->steps < INT64_MAX || machine->seconds < INFINITY;
    double used = is_slice ? os_thread_cpu_seconds() - machine->began : 0;
    *stopped |= machine->cancelled || used > machine->patience;
    if (*stopped) {
        luaL_checkstack(L, LUA_MINSTACK, NULL);
        luaL_error(L, "stopped, as it ran too long where it cannot pause: in a file's top level, "
                      "or in a function that C calls, as table.sort does");
    }
    if (used > machine->seconds || lua_stepcount(L) - machine->first_step > machine->steps)
        hook_once(L, pause_here);
    return STRIDE;
}

// For scripts/job.lua

// If a coroutine has just been paused, pauses this one too, and returns true once it may go on.
static int return_true(lua_State *L, int status, lua_KContext context) {
    (void)status, (void)context;
    lua_pushboolean(L, true);
    return 1;
}

static int pass_pause_on(lua_State *L) {
    JobMachine *machine = machine_of(L);
    if (!machine->paused) return 0;
    machine->paused = lua_isyieldable(L);
    return machine->paused ? lua_yieldk(L, 0, 0, return_true) : return_true(L, 0, 0);
}

static int keep_printed(lua_State *L) {
    Buffer *printed = &machine_of(L)->printed;
    Bytes text = api_bytes(L, 1);
    buffer_append(printed, text.data, MIN(text.size, MOST_PRINTED - printed->size));
    return 0;
}

// Running

static int finish(lua_State *L, int status, lua_KContext context) {
    (void)context;
    JobMachine *machine = machine_of(L);
    Error err;
    vm_explain(machine->vm, status, &machine->failure);
    if (status != LUA_OK && status != LUA_YIELD) return 0;
    machine->succeeded =
        table_encode(L, lua_gettop(L), &machine->result, &err) ||
        failure_set(&machine->failure, "its result is not plain data: %s", err.message);
    return 0;
}

static int begin(lua_State *L) {
    Reader request = reader_of(buffer_bytes(&machine_of(L)->request));
    reader_u64(&request);
    table_codec_open(L);
    lua_pushcfunction(L, trace_error_handler);
    vm_load_builtin(L, "job.lua");
    lua_pushcfunction(L, pass_pause_on);
    lua_pushcfunction(L, keep_printed);
    api_push_bytes(L, reader_sized(&request));
    api_push_bytes(L, reader_sized(&request));
    Error err;
    if (!table_decode(L, reader_take(&request, reader_left(&request)), &err)) api_raise(L, &err);
    return finish(L, lua_pcallk(L, 5, 1, 1, 0, finish), 0);
}

static void make_thread(lua_State *L, void *data) {
    JobMachine *machine = data;
    // The game's version reclaims the simulation's objects. Its upvalue is Lua's own.
    lua_getglobal(L, "collectgarbage");
    lua_getupvalue(L, -1, 1);
    lua_setglobal(L, "collectgarbage");
    machine->thread = lua_newthread(L);
    lua_rawsetp(L, LUA_REGISTRYINDEX, machine);
    lua_pushcfunction(machine->thread, begin);
}

JobMachine *job_machine_create(const Vm *game, Bytes request, Error *err) {
    static const char *const modules[] = {"hex", "json", "noise", "path", "random", NULL};
    JobMachine *machine = malloc(sizeof *machine);
    if (!machine) return NULL_OUT_OF_MEMORY(err);
    const Simulation *sim = game->context.sim;
    Reader reader = reader_of(request);
    *machine = (JobMachine){{.host = sim->host, .random = &machine->random},
                            rng_seeded(sim->origin.seed, reader_u64(&reader)),
                            .patience = sim->host->config.tick_seconds};
    buffer_assign(&machine->request, request);
    VmDesc desc = {.memory_limit = game->desc.memory_limit,
                   .total_limit = game->desc.total_limit,
                   .seconds_limit = machine->patience,
                   .open_library = sandbox_open,
                   .modules = modules};
    if (!machine->request.failed || error_out_of_memory(err))
        machine->vm = vm_create(&machine->sim, &desc, err);
    if (machine->vm &&
        (vm_enter(machine->vm, PHASE_SIMULATE, make_thread, machine, &machine->failure) ||
         error_set(err, "%s", buffer_text(&machine->failure.message)))) {
        machine->vm->failure = &machine->failure;
        hook_follow(&machine->vm->monitor->hook, machine->thread);
        lua_setpoll(machine->vm->L, poll_job);
        return machine;
    }
    job_machine_destroy(machine);
    return NULL;
}

void job_machine_destroy(JobMachine *machine) {
    if (machine->vm) failure_free(&machine->vm->in_wrapped);
    vm_destroy(machine->vm);
    buffer_free(&machine->request);
    buffer_free(&machine->printed);
    buffer_free(&machine->result);
    failure_free(&machine->failure);
    free(machine);
}

void job_machine_run(JobMachine *machine, int64_t steps, double seconds) {
    machine->first_step = lua_stepcount(machine->vm->L);
    machine->steps = steps;
    machine->began = os_thread_cpu_seconds();
    machine->seconds = seconds;
    machine->paused = false;
    int results, status = lua_resume(machine->thread, machine->vm->L, 0, &results);
    if (status == LUA_YIELD && !machine->cancelled) {
        lua_pop(machine->thread, results);
        return;
    }
    if (status != LUA_OK) failure_set(&machine->failure, "not enough memory");
    machine->ended = true;
}

bool job_machine_has_ended(const JobMachine *machine) { return machine->ended; }
void job_machine_cancel(JobMachine *machine) { machine->cancelled = true; }

void job_machine_record(const JobMachine *machine, TickRecord *record) {
    Buffer entry = {0};
    const Failure *failure = &machine->failure;
    buffer_append(&entry, machine->request.data, sizeof(uint64_t));
    buffer_sized(&entry, buffer_bytes(&machine->printed));
    buffer_u8(&entry, machine->succeeded);
    if (machine->succeeded)
        buffer_append(&entry, machine->result.data, machine->result.size);
    else
        buffer_append(&entry, failure->message.data, failure->message.size);
    record_add(record, RECORD_JOB, buffer_bytes(&entry));
    record->bytes.failed |= entry.failed;
    buffer_free(&entry);
}
