// The Lua types of audio assets.
#pragma once

#include "api/assets/asset_view.h"
#include "assets/sound.h"

extern const ApiType sound_type, music_type, soundtrack_type, sound_bank_type;
