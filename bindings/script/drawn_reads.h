// Warns when a tick reads a value that `draw` wrote, which makes the run depend on its frames.
#pragma once

#include "vm/vm.h"

// vm_enter for a part of a tick.
bool drawn_reads_enter(Vm *vm, VmEntry entry, Failure *failure);
