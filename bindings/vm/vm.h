// One Lua VM: part of the simulation, and rebuilt with it.
#pragma once

#include "core/failure.h"
#include "core/marks.h"
#include "vm/api.h"
#include "vm/heap.h"
#include "vm/hook.h"
#include "vm/remains.h"
#include "vm/sampler.h"
#include "vm/watchdog.h"

enum { VM_LIBRARY_FUNCTIONS = 192 };

typedef enum {
    PHASE_SIMULATE, // Top levels, `init`, `update`, timers and handlers.
    PHASE_DRAW,
    PHASE_ASIDE, // Finalizers, asset loaders and inspection: they read, and change nothing.
} Phase;

typedef struct {
    bool trust; // The full io, os, debug and C modules.
    size_t memory_limit;
    size_t total_limit;                 // Bytes of the whole process, or 0.
    double seconds_limit;               // Processor time for one entry into Lua.
    void (*open_library)(lua_State *L); // Opens Lua's standard library.
    const char *const *modules;         // The only ones of `ghost`, ended by NULL. NULL: all.
} VmDesc;

// How hot reload takes part in running the game's files.
typedef struct {
    // Compiles and runs a file, and pushes its result. `module` is NULL unless `require` runs it.
    void (*run_file)(lua_State *L, const char *path, const char *module, Bytes source);
    lua_CFunction require; // Takes Lua's own `require` and a name, and makes that call.
    // May replace the chunk on top of the stack. A derived source was made from the file's text.
    void (*follow_chunk)(lua_State *L, const char *path, Bytes source, bool is_derived);
    uint64_t (*shown_serial)(lua_State *L,
                             int index); // Stands in for vm_serial in an object's text.
    void (*before_draw)(lua_State *L, Rng *generator, bool seeds); // Of a random number.
} VmLoader;

// Stands in for the call of a `ghost` function, whose arguments are on the stack. It may make the
// real call with vm_call_api, and returns the number of results.
typedef int (*VmInterceptor)(lua_State *L, const ApiFunction *function);

// What an attached debugger is told.
typedef struct {
    void (*on_switch)(lua_State *running); // Control has passed to another coroutine.
    // An error is about to halt the game, or has ended a coroutine. The stack is still there.
    void (*on_error)(lua_State *thread, const char *message, bool in_coroutine);
    void (*on_print)(lua_State *L, Bytes text);
} VmObserver;

// What watches a VM run. It belongs to the process and lies outside the simulation, so a restore
// leaves it alone.
typedef struct {
    Hook hook;
    Watchdog watchdog;
    Sampler sampler;
    const VmObserver *observer; // Usually NULL.
    NameMap drawn_names;        // Of the values that `draw` wrote and a tick read,
    size_t drawn_reads;         // and how often one was.
    uint64_t logged_error;      // The checksum of the latest error that the game played on from.
    struct JobPool *jobs;       // NULL until the first job.
} VmMonitor;

typedef struct Vm {
    ApiContext context; // First, for api_context.
    VmDesc desc;
    lua_State *L;
    Heap heap;
    VmMonitor *monitor;
    Phase phase;
    Rng aside_random;
    VmInterceptor interceptor;
    const VmLoader *loader; // These two are NULL unless reloading is on.
    struct Reload *reload;
    size_t taken_at_last_slice;
    size_t least_memory[MARK_KINDS]; // Of each kind, since it was last reclaimed.
    Remains remains;
    uint64_t protected_calls; // So far, in the simulation.
    size_t ticked_modules;    // How many `on_tick` functions this tick has reached.
    bool muted;               // Nothing is printed.
    bool finalizers_pending;
    // The functions of Lua's library that are no objects, in order of name.
    const void *library[VM_LIBRARY_FUNCTIONS];
    Failure *failure;   // Where the running entry's error goes.
    Failure in_wrapped; // The stack of the last wrapped coroutine that failed.
} Vm;

static inline Vm *vm_of(lua_State *L) { return (Vm *)api_context(L); }

Vm *vm_create(Simulation *sim, const VmDesc *desc, Error *err);
// Closes Lua. Its memory goes with the simulation's region, if that has one.
void vm_destroy(Vm *vm);

// The one way into Lua: calls `entry(L, data)` protected and watched. On an error it fills
// `failure`. Entries may nest.
typedef void (*VmEntry)(lua_State *L, void *data);
bool vm_enter(Vm *vm, Phase phase, VmEntry entry, void *data, Failure *failure);
// Fills `failure` if lua_pcall gave a status for which Lua calls no message handler.
void vm_explain(const Vm *vm, int status, Failure *failure);
// Returns the phase that it replaces.
Phase vm_set_phase(Vm *vm, Phase phase);

// NULL ends the interception.
void vm_intercept(lua_State *L, VmInterceptor interceptor);
// Checks the phase and calls the function. Only for an interceptor.
int vm_call_api(lua_State *L, const ApiFunction *function);

// The generator that math.random uses in the present phase. Ask anew for each draw or seeding.
Rng *vm_random(lua_State *L, bool seeds);
// The creation number of a table, function, thread or view. The same in every run.
uint64_t vm_serial(lua_State *L, int index);
// Has Lua order keys by their serials. Call it again when an object's serial has changed.
void vm_order_by_serials(lua_State *L);
void vm_number_library(lua_State *L); // Gives serials to the library's plain C functions.
uint64_t vm_shown_serial(lua_State *L, int index); // The one in its text. `index` is absolute.
// Takes the object on top of the stack, which was the last one made, out of the simulation's count.
// For the host's own tables, whose making may depend on `draw`.
void vm_disown(lua_State *L);
// As luaL_tolstring, but with serials in place of addresses.
const char *vm_tostring(lua_State *L, int index, size_t *size);
// Pushes a short description of a value for a message. It runs no script.
const char *vm_describe(lua_State *L, int index);

// Pushes the compiled chunk of a file under scripts/, such as "modules/vec2.lua".
void vm_load_builtin(lua_State *L, const char *name);

// Does a frame's share of garbage collection.
void vm_collect_slice(lua_State *L);
