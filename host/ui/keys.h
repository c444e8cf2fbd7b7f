// The keys and pad buttons that work widgets. Each function returns a mask for UiInput's `keys`.
#pragma once

#include "input/input.h"

// For a press of the key with this scancode.
uint32_t ui_keys_of(int code, bool shift, bool control);
// For a game's tick. Its actions "up", "down", "left", "right", "enter" and "back" count too.
uint32_t ui_keys_read(const Input *input, bool shift, bool control);
