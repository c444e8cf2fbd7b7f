// The Lua type of a shader asset.
#pragma once

#include "vm/api.h"

extern const ApiType shader_type;
