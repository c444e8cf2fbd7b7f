// Counts, and can refuse, the allocations of Ghost's own code and of Lua, from the C heap or a
// region. The linker routes them here; those of shared libraries and of Box2D go past.
#pragma once

#include "core/base.h"

size_t allocations_made(void);
// The allocation that would make the count `number` fails. 0: none does.
void allocations_refuse(size_t number);
// The same for `count` allocations in a row.
void allocations_refuse_from(size_t first, size_t count);
