// What the host does when an exported game's launcher starts it.
#pragma once

#include "cli/command.h"

// Its first word is the exported file. It is not among `cli_commands`.
extern const Command player;
