// The parts of `ghost pak` that write paks. Each returns the exit status.
#pragma once

#include "cli/command.h"

int pak_create(const Arguments *arguments);
int pak_build(const Arguments *arguments);
