// The parts of the merge that other files hold.
#pragma once

#include "reload/match.h"

// merge_list.c. Applies the insertions, removals and moves that turn the pair's old list into its
// new one to the game's list, which is in the table at `live`.
void merge_list(Match *m, const NodePair *pair, int live);

// report.c. Notes that the edit has overwritten the value on top of the stack, which the game had
// put under `key` in the pair's object.
void report_overwritten(const Match *m, const NodePair *pair, Value key);
