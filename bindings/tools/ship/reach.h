// Follows the names in a game's files, from one file to the next, without running any.
#pragma once

#include "tools/ship/ship.h"

// Starts from the files that are `reached`, and marks all that they may lead to. A private file is
// reached only if the game spells out what makes it private: "items/" .. name .. ".key" reaches
// items/gold.key, and "items/" .. name does not reach items/list.bak.
bool reach_follow(Shipment *shipment, Error *err);
