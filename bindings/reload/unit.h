// What the parts of reload share.
//
// A unit is a script that was started from outside any top level, such as main.lua or a file that
// `init` requires, together with all that its top level required. To reload one:
//  1. Its old sources run again, with its earlier writes to other code hidden and its host calls
//     answered from a log. Matching that run with the one on record tells which of the game's
//     objects each thing that it made stands for. This is the base.
//  2. Its new sources run in the same way, and are matched with the base.
//  3. Where the two differ, the new value is written into the game's object.
//  4. When every unit has got this far, one walk of the heap puts new functions in place of old.
// Until the walk, each write to the game is logged, and a failure undoes them.
#pragma once

#include "reload/reload.h"
#include "reload/snapshot.h"
#include "vm/vm.h"

typedef struct {
    Script *script;
    Version *version;
    Rng random_at_start, random_at_end;
    int earlier; // Its place in the run that this one repeats, or -1.
    bool is_repeated, has_finished;
} FileRun;

enum { ROOT_RESULT = -1 };

// A top-level local of a file, or what the file returned.
typedef struct {
    int file, local;
    Value value;
} Root;

typedef enum {
    CALL_MADE,
    CALL_KEPT,     // It was answered with the results of `earlier`.
    CALL_DEFERRED, // It is made if the reload succeeds.
    CALL_PAINT,    // It draws on a canvas. Those are made again together, if any has changed.
} CallFate;

// A call that a top level made to the host.
typedef struct {
    const ApiFunction *function;
    uint64_t loose, exact; // Hashes of the arguments: without and with what can be edited in place.
    int arguments, results;
    CallFate fate;
    int earlier;      // Its place in the run that this one repeats, or -1.
    bool is_repeated; // The run that repeats this one has made it too.
    bool created;     // Its results hold new objects of the host.
    Script *script;   // Where it was made; may be NULL.
    int line;
    Value record; // The list of its arguments, then its results.
} Call;

typedef enum { RUN_FIRST, RUN_BASE, RUN_EDIT } RunKind;

// The run's Lua values stand in one table, under these keys.
typedef enum {
    RUN_ARGUMENTS = 1, // Of the first file.
    RUN_NAMES,         // Each file's module name, by its place plus 1.
    RUN_ROOTS,         // Side by side with `roots`, until the snapshot.
    RUN_CALLS,         // Side by side with `calls`.
    RUN_FIELDS,        // What it read from handles.
    RUN_WATCHED,       // See writes.c.
    RUN_ERROR,         // At 1, the first error of a file that used to run to its end.
    RUN_READINGS,      // What it read from data files. See readings.c.
    RUN_SHOWN,         // The serials that `tostring` showed for its objects.
    RUN_PARTS_END,
} RunPart;

// One run of a unit's top levels.
typedef struct UnitRun {
    RunKind kind;
    struct UnitRun *earlier; // The run that it repeats. Only during a reload.
    ARRAY(FileRun) files;
    ARRAY(Root) roots;
    ARRAY(Call) calls;
    size_t calls_begun;
    ARRAY(Script *) required; // Scripts of other units.
    Snapshot snapshot;
    Value result; // Of the first file.
    int argument_count;
    uint64_t first_serial;
    Moment moment;  // When it first ran.
    bool is_needed; // By a unit, as far as the last sweep could tell.
} UnitRun;

// A unit that is being reloaded.
typedef struct {
    UnitRun *recorded, *base, *edit;
} Unit;

typedef struct {
    const char *path;
    int line;
    const char *text;
} Notice;

// All that lasts for one reload, in scratch memory.
typedef struct {
    bool is_active;
    ARRAY(Unit) units;      // Those that run again, in that order.
    ARRAY(Script *) edited; // In load order.
    ARRAY(Notice) notices;
    KeyMap notices_given;
    KeyMap replaced;          // From the identity of a new function to that of its old one.
    uint64_t first_serial;    // Of the objects that the reload has made.
    KeyMap places_by_lineage; // Of functions in the edited scripts, plus 1.
    KeyMap calls_by_argument; // These three find the running run's earlier calls.
    int *next_alike, last_kept;
} Attempt;

typedef struct {
    Scripts scripts;
    ARRAY(UnitRun *) units; // The run on record for each, in load order.
    ARRAY(UnitRun *) runs;  // All of them, until a sweep finds that no unit has one.
    UnitRun *running;
    Scratch scratch;
    Attempt attempt;
} Reload;

// state.c
Reload *reload_of(lua_State *L);
UnitRun *run_create(Reload *reload, RunKind kind, UnitRun *earlier);
void run_push_part(lua_State *L, const UnitRun *run, RunPart part);
void run_clear_part(lua_State *L, const UnitRun *run, RunPart part);
void reload_drop_runs(Reload *reload); // Those that no unit has on record.
// Frees the scratch memory, and the runs and versions that nothing needs.
void reload_sweep(Reload *reload);
bool reload_has_made(const Reload *reload, int index); // Whether the object is new in this reload.
// Objects made between these two take no serials, which a game could notice the lack of.
uint64_t serials_mark(lua_State *L);
void serials_rewind(lua_State *L, uint64_t mark);
// The place of the innermost running script: sets `*line`, or returns NULL.
Script *reload_running_script(lua_State *L, const Reload *reload, int *line);
// Pushes the table that says which object takes the place of which, for this reload.
void reload_push_swaps(lua_State *L);
// Adds to it the two values on top of the stack, old then new, and pops them.
void reload_add_swap(lua_State *L);

// run.c
// Runs the top levels of `earlier` again, and leaves the game as it was. Sets `*out` at once. On
// failure it pushes the message.
bool run_again(Reload *reload, RunKind kind, UnitRun *earlier, UnitRun **out);
// Ends the run in progress, if there is one, without a record of it.
void run_abandon(Reload *reload);

// writes.c: what top levels do to tables and variables that were there before them.
void writes_watch(Reload *reload, UnitRun *run);
// Also watches what can be reached from the value at `index`.
void writes_watch_value(lua_State *L, UnitRun *run, int index);
void writes_capture(Capture *capture, const UnitRun *run);
void writes_restore(lua_State *L, const UnitRun *run);
// Takes a finished run's writes out of the game, undoably.
void writes_hide(lua_State *L, const Snapshot *snapshot);

// call_log.c: the calls that top levels make to the host.
void call_log_start(Reload *reload);
void call_log_stop(Reload *reload);
// Makes the calls that were put off. May raise.
void call_log_make_deferred(Reload *reload, const Unit *unit);
// Destroys what the calls that the edit removed had created.
void call_log_retire_removed(Reload *reload, const Unit *unit);
// Destroys what the new calls of a failed edit have created.
void call_log_cancel(lua_State *L, const UnitRun *run);

// field_log.c: what top levels read from handles.
// Starts noting reads from the value at `index`, if it is a handle, and from others of its type.
void field_log_follow(lua_State *L, const UnitRun *run, int index);
void field_log_stop(lua_State *L, const UnitRun *run);

// readings.c: what top levels read from data files, and from `tostring`.
int readings_read(lua_State *L, const UnitRun *run, const ApiFunction *function); // Makes the call.
bool readings_changed(lua_State *L, const UnitRun *run); // Whether a file now holds other data.
// A top level that runs again shows the serials that it showed before. `index` is absolute.
uint64_t readings_shown_serial(lua_State *L, int index);

// merge.c
// Binds what a base run made to the game's objects.
void merge_bind_base(Reload *reload, UnitRun *base);
// Writes what differs between the unit's base and its edit into the game, undoably.
void merge_edit(Reload *reload, const Unit *unit);

// walk.c
void walk_heap(Reload *reload);
// Applies the swaps to one table or holder, and not to what it holds.
void walk_shallow(lua_State *L, int object, int swaps);

// closures.c: functions that the game made from code that has now been edited.
// Pushes the same closure with the new code and returns true, or else notes if it is stale. `index`
// is the top of the stack, and `factories` a table in which to keep compiled code for this walk.
bool closure_renew(Reload *reload, int index, int factories);
// Notes that a suspended call of the function at `index` goes on in old code.
void closure_note_running(Reload *reload, int index, int line);

// report.c
void report_notice(Reload *reload, const char *path, int line, const char *format, ...)
    PRINTF_LIKE(4, 5);
// Names those of the saved files that are Lua, and that no reload can reach.
void report_unfollowed(const Reload *reload, const char *const *paths, size_t count,
                       ChangeReport *report);
void report_success(Reload *reload, ChangeReport *report);
