#pragma once

#include "core/buffer.h"
#include "core/rng.h"

// Makes one random change. Half are of the kinds that get past a JSON or XML library, which
// libFuzzer cannot see into.
void mutate(Buffer *input, Rng *rng);
