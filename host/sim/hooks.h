// How the owner reaches the game's scripts, without knowing Lua. The bindings fill the table.
#pragma once

#include "core/arena.h"
#include "core/array.h"
#include "core/error.h"
#include "core/failure.h"

struct Simulation;

typedef enum {
    SCRIPT_LOAD, // Runs the main file.
    SCRIPT_INIT,
    SCRIPT_UPDATE,
    SCRIPT_TIMERS,
    SCRIPT_EVENTS,
    SCRIPT_DRAW,
    SCRIPT_COLLECT,
    SCRIPT_QUIT,
} ScriptCall;

// What came of a change to files.
typedef struct {
    ARRAY(const char *) reloaded;
    Arena names;        // Holds the texts of `reloaded`.
    Buffer notices;     // One a line.
    Buffer problem;     // Why something stayed as it was. Empty if nothing did.
    bool needs_restart; // For the whole edit to apply.
} ChangeReport;

bool change_report_has(const ChangeReport *report, const char *name); // Among the reloaded.
void change_report_reloaded(ChangeReport *report, const char *name);
void change_report_problem(ChangeReport *report, const char *message);
void change_report_free(ChangeReport *report);

typedef struct {
    void *(*create)(struct Simulation *sim, Error *err);
    void (*destroy)(void *script);
    bool (*call)(void *script, ScriptCall call, Failure *failure);
    // Applies those of the files that are loaded scripts, adds to the report, and then tells the
    // game of all that it lists. Only an error in `game.reloaded` fails.
    bool (*reload)(void *script, const char *const *names, size_t count, ChangeReport *report,
                   Failure *failure);
    bool (*has_quit)(void *script);
    void (*restored)(void *script); // A snapshot has replaced the VM's state. May be NULL.
    // These two are bindings/script/survey.h's. Either may be NULL.
    size_t (*survey)(void *script, size_t most, Buffer *out);
    bool (*matches_survey)(void *script, Bytes survey, Error *err);
} ScriptHooks;
