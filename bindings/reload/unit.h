// What the parts of reload share.
//
// A unit is one run of a script's top level, with the files that it ran by `dofile` or `load`. A
// module that it requires is a unit of its own, unless the top level has by then shared something
// of its own, such as a global: then they can only run together. To reload a unit:
//  1. What it made is pictured as it was when it ended, from Lua's journal of overwritten values.
//     So nothing is copied until the first edit.
//  2. Its old sources run again, with its earlier writes to other code hidden and its host calls
//     answered from a log. Matching that run with the one on record tells which of the game's
//     objects each thing that it made stands for. This is the base.
//  3. Its new sources run in the same way, and are matched with the base.
//  4. Where the two differ, the new value is written into the game's object.
//  5. When every unit has got this far, one walk of the heap puts new functions in place of old.
#pragma once

#include "core/text.h"
#include "reload/reload.h"
#include "reload/snapshot.h"

typedef struct {
    Script *script;
    Version *version;
    const void *chunk; // Until it ends.
    int earlier;       // Its place in the run that this one repeats, or -1.
    bool is_repeated, has_finished;
} FileRun;

// A top-level local of a file, or what the file returned.
typedef struct {
    int file;
    const char *name; // One address for each name. NULL for the result.
    Value value;      // In the snapshot.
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
    RUN_ARGUMENTS = 1, // The function that started it, and its arguments.
    RUN_ROOTS,         // Side by side with `roots`, until the snapshot.
    RUN_CALLS,         // Side by side with `calls`.
    RUN_FIELDS,        // What it read from handles.
    RUN_FORMER,        // What it has overwritten, while it runs. See journal.c.
    RUN_WRITES,        // Then, until the snapshot, WRITES_PARTS values for each object.
    RUN_ERROR,         // At 1, the first error of a file that used to run to its end.
    RUN_READINGS,      // What it read from data files. See readings.c.
    RUN_SHOWN,         // The serials that `tostring` showed for its objects.
} RunPart;

typedef struct {
    uint64_t first, last;
} Span;

typedef struct {
    size_t draw;
    Rng state;
} Jump;

// See draws.c.
typedef struct {
    ARRAY(Jump) jumps; // The draws that did not follow from the one before.
    size_t count, next_jump;
    bool is_in_step, has_new_seed;
    ARRAY(Rng) states; // These three are in scratch memory.
    KeyMap places, counts;
} Draws;

// One run of a unit's top levels.
typedef struct UnitRun {
    RunKind kind;
    struct UnitRun *earlier; // The run that it repeats. Only during a reload.
    struct UnitRun *parent;  // The run within which it began. It may be gone.
    ARRAY(FileRun) files;
    ARRAY(Root) roots;
    ARRAY(Call) calls;
    size_t calls_begun;
    ARRAY(Script *) required; // Scripts of other units.
    Snapshot snapshot;
    ARRAY(Span) made; // The serials of its objects.
    Draws draws;
    int argument_count;
    int journal_place; // Of the first entry that it has not collected.
    Moment moment;     // When it first ran,
    uint64_t began;    // and the last serial before that.
    bool is_one_file;  // Running its first file is all that starting it does.
    bool shares;       // It has put something of its own where other code can get at it.
    bool has_writes, has_readings, was_watching, is_chosen;
} UnitRun;

// A unit that is being reloaded.
typedef struct {
    UnitRun *recorded, *base, *edit;
    bool is_edited, has_base, is_unloaded;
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
    KeyMap replaced; // From the identity of a new function to that of its old one.
    uint64_t first_serial, last_serial; // Of the objects that the reload has made.
    KeyMap places_by_lineage;           // Of functions in their versions, plus 1.
    KeyMap changed_names;               // Of the plain values that the edit has changed.
    bool needs_walk, has_gone_files, has_stale_code;
    KeyMap calls_by_argument; // These three find the running run's earlier calls.
    int *next_alike, last_kept;
} Attempt;

// A function that ran during `init`.
typedef struct {
    Script *script;
    lua_Code code;
} Starter;

typedef struct Reload {
    Scripts scripts;
    ARRAY(UnitRun *) units; // The run on record for each, in the order in which they ended.
    ARRAY(Starter) starters;
    ARRAY(const char *) changed; // Files that no reload has applied yet.
    NameMap is_changed;
    UnitRun *running;
    bool is_writing, is_in_init;
    Scratch scratch;
    Attempt attempt;
} Reload;

static inline Reload *reload_of(lua_State *L) { return vm_of(L)->reload; }
static inline bool reload_has_changed(const Reload *reload, const char *path) {
    return name_map_get(&reload->is_changed, path, &(uint32_t){0});
}
// Objects made between these two take no serials, which a game could notice the lack of.
static inline uint64_t serials_mark(lua_State *L) {
    return vm_of(L)->heap.serials[vm_of(L)->heap.stream];
}
static inline void serials_rewind(lua_State *L, uint64_t mark) {
    vm_of(L)->heap.serials[vm_of(L)->heap.stream] = mark;
}
static inline bool serial_is_games(uint64_t serial) {
    return serial > SERIAL_FIRST_OF_GAME && serial < SERIAL_ASIDE;
}

// state.c
UnitRun *run_create(Reload *reload, RunKind kind, UnitRun *earlier);
void run_free(lua_State *L, UnitRun *run);
void run_push_part(lua_State *L, const UnitRun *run, RunPart part);
void run_clear_part(lua_State *L, const UnitRun *run, RunPart part);
bool run_has_made(const UnitRun *run, uint64_t serial);
bool run_has_made_value(lua_State *L, const UnitRun *run, int index); // Not a handle.
void run_note_required(Reload *reload, UnitRun *run, Script *script);
const OutlineLocal *root_local(const UnitRun *run, const Root *root);   // May be NULL.
void reload_replace_unit(Reload *reload, UnitRun **unit, UnitRun *run); // NULL removes it.
// Frees the scratch memory, and the runs and versions that nothing needs.
void reload_end_attempt(Reload *reload);
bool reload_has_made(const Reload *reload, int index); // Whether the object is new in this reload.
// The place of the innermost running script: sets `*line`, or returns NULL.
Script *reload_running_script(lua_State *L, const Reload *reload, int *line);
// Pushes the table that says which object takes the place of which, for this reload. Under
// the address of a script it holds the chunk of its edit.
void reload_push_swaps(lua_State *L);
// Adds to it the two values on top of the stack, old then new, and pops them.
void reload_add_swap(lua_State *L);

extern const VmLoader reload_loader; // loads.c
bool moves_follow(Reload *reload);   // moves.c. Returns whether any script's file was gone.
void draws_prepare(lua_State *L, Rng *generator, bool seeds); // draws.c

// run.c
void run_begin(lua_State *L, Reload *reload, UnitRun *run);
void run_finish(lua_State *L, Reload *reload, UnitRun *run, int results); // Those are on the stack.
void run_stop(lua_State *L, Reload *reload); // After run_finish, or an error.
// `source` is what the file holds now, if that is known. No reload may have applied it yet.
Version *run_choose_version(Reload *reload, Script *script, Bytes source);
void run_add_file(lua_State *L, Reload *reload, Script *script,
                  Version *version); // Its chunk is on top.
void run_capture_locals(lua_State *L);
// Each pushes the file's result. The second stores it too, as `require` would.
void run_file(lua_State *L, Reload *reload, Script *script, Bytes source);
void run_module_again(lua_State *L, Reload *reload, Script *script);
void run_take_snapshot(Reload *reload, UnitRun *run); // Unless it has one.
// Runs the top levels of `earlier` again, and leaves the game as it was. Sets `*out` at once. On
// failure it pushes the message.
bool run_again(Reload *reload, RunKind kind, UnitRun *earlier, UnitRun **out);

// journal.c
int journal_wants(lua_State *L, const void *object, lua_CFunction by);
void journal_set(lua_State *L, int object); // As slot_set, but it can be undone.
void journal_undo_to(lua_State *L, int mark);
// Empties the journal into a table of the first value that was overwritten in each place.
void journal_keep_originals(lua_State *L);
void journal_push_originals(lua_State *L);
void writes_collect(lua_State *L, UnitRun *run); // Into RUN_FORMER. Brings `shares` up to date.
void writes_settle(lua_State *L, UnitRun *run);  // Fills RUN_WRITES.
// Takes a finished run's writes out of the game, undoably.
void writes_hide(lua_State *L, const Snapshot *snapshot);

// startup.c
void startup_note_function(lua_State *L, const lua_Code *code);
// `script` is NULL for a field or a global.
void startup_note_change(Reload *reload, const Script *script, Bytes name);
void startup_report(Reload *reload);

// call_log.c: the calls that top levels make to the host.
void call_log_start(Reload *reload);
void call_log_stop(Reload *reload);
bool is_dead_view(lua_State *L, int index);
// Makes the calls that were put off. May raise.
void call_log_make_deferred(Reload *reload, const Unit *unit);
// Destroys what the calls that the edit removed had created.
void call_log_retire_removed(Reload *reload, const Unit *unit);

// field_log.c: what top levels read from handles.
// Starts noting reads from the value at `index`, if it is a handle, and from others of its type.
void field_log_follow(lua_State *L, const UnitRun *run, int index);
void field_log_stop(lua_State *L, const UnitRun *run);

// readings.c: what top levels read from data files, and from `tostring`.
int readings_read(lua_State *L, UnitRun *run, const ApiFunction *function); // Makes the call.
// Whether a file now holds other data. Adds it to the report if so.
bool readings_changed(Reload *reload, const UnitRun *run, ChangeReport *report);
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
int version_find(Reload *reload, const Version *version, uint32_t lineage); // A place, or -1.
// Pushes a closure of the edit's function of that lineage and returns its line, or returns 0.
int closure_push_successor(Reload *reload, Script *script, uint32_t lineage);
// Pushes the same closure with the new code and returns true, or else notes if it is stale and may
// run. `index` is the top of the stack, here and below.
bool closure_renew(Reload *reload, int index, bool may_run);
// Notes that a suspended call of the function at `index` goes on in old code.
void closure_note_running(Reload *reload, int index, int waits_at);

// report.c
void report_notice(Reload *reload, const char *path, int line, const char *format, ...)
    PRINTF_LIKE(4, 5);
// The same for what only a restart would bring up to date.
#define report_stale(reload, ...)                                                                  \
    ((reload)->attempt.has_stale_code = true, report_notice(reload, __VA_ARGS__))
void report_success(Reload *reload, ChangeReport *report);
