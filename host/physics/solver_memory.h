// Box2D's allocator. Box2D does not say which world a block is for, so each thread names a region
// before it makes any call that may allocate or free.
#pragma once

#include "core/region.h"

void solver_memory_use(Region *region);
// Box2D cannot handle a failed allocation, so this aborts the process if memory runs out.
void *solver_memory_alloc(size_t size);
void solver_memory_free(void *block);
