// Bytes from the network, as a member and as a hub would take them.
#pragma once

#include "targets.h"

bool parse_net(Trial *trial, Bytes input, Error *err);
bool net_seed(size_t index, Buffer *out);
