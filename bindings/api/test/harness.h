// Runs one case of a game's tests. The case is a coroutine in the game's own VM, resumed between
// ticks.
#pragma once

#include "net/stream.h"
#include "vm/vm.h"

#define HARNESS_MAX_TICKS 1000000 // In one case.

typedef struct {
    int players; // 0: the case is no match.
    BadLine line;
    Buffer data;
} MatchInfo;

typedef struct {
    Buffer name;
    int parts;        // Its functions.
    Buffer recording; // The file to play first, if any.
    Buffer saves;     // The folder that the save folder starts as a copy of, if any.
    MatchInfo match;
} CaseInfo;

typedef struct {
    Simulation *sim;
    const char *file;
    bool update_references;
    ARRAY(CaseInfo) cases; // That the file declares.

    // Of the running case.
    int part; // How often the game has restarted.
    lua_State *thread;
    int64_t ticks_wanted;
    bool finished;
    bool drawn;      // Since the last tick.
    unsigned absent; // In a match, a bit for each player who is to be disconnected.
    Buffer skip_reason;
} Harness;

// Runs the test file in the present simulation, and lists its cases.
bool harness_load(Harness *harness, Failure *failure);
// Runs case `index` until it waits for ticks or ends.
bool harness_resume(Harness *harness, size_t index, Failure *failure);
void harness_forget_cases(Harness *harness);

// For the functions of `ghost.test`. Raises outside `ghost test`.
Harness *harness_of(lua_State *L);
// Adds the case whose name is at index 1, and whose functions run from `first` to the top.
CaseInfo *harness_add_case(lua_State *L, const char *recording, int first);
// The normal name of a file that a test names, relative to the test's own.
void harness_resolve(lua_State *L, const char *name, char out[PAK_PATH_MAX]);
