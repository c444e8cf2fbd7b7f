// Input that comes from text and not from devices: `--input` files, and tests.
#pragma once

#include "input/input.h"

#define INPUT_SCRIPT_MAX_LINES 4000000

// Adds an entry that sets `name` to `value` until something sets it again. The name is one of:
//   an action, for player 1 ("jump") or another ("jump@2")      0 to 1
//   a source ("key:a", "pad2:leftx+"; "pad:" is pad 1)          0 to 1
//   a whole axis of a stick ("pad:leftx")                       -1 to 1
//   "mouse:x" or "mouse:y"                                      the game's coordinates
//   "touch:x", "touch:y", "touch:down"; "touch2:x" and so on    the same; 0 or 1
//   "text:" and the characters to type                          0 types nothing
// `input` is only asked whether the action exists.
bool input_inject(const Input *input, TickRecord *record, const char *name, double value,
                  Error *err);

typedef struct InputScript InputScript;

// Each line is "<tick> <name> <value>", or "<tick> text:<the rest of the line>". Blank lines and
// what follows a '#' are skipped. Lines may be in any order. NULL on failure.
InputScript *input_script_parse(const char *file_name, Bytes bytes, Error *err);
void input_script_destroy(InputScript *script);
// Adds the lines for `tick`; those for tick 0 join tick 1. Actions are looked up only now, since a
// game binds them as it runs: an unknown one fails with its file and line.
bool input_script_inject(const InputScript *script, const Input *input, int64_t tick,
                         TickRecord *record, Error *err);
