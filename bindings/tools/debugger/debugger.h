// Debugging from an editor, over the Debug Adapter Protocol. Until a client connects, it costs a
// look at a socket fifty times a second.
#pragma once

#include "game/run.h"

typedef struct Debugger Debugger;

// Listens on 127.0.0.1, and puts itself into `desc`, whose run it must outlast. Port 0 takes any.
// With `wait`, the game starts only once a client has set its breakpoints. NULL on failure.
Debugger *debugger_create(RunDesc *desc, int port, bool wait, Error *err);
// Tells the client how the run ended.
void debugger_destroy(Debugger *debugger, int exit_status);
