// Standard input as a terminal, read without waiting.
#pragma once

#include "core/base.h"

bool os_terminal_is_input(void);
bool os_terminal_is_output(void);
int os_terminal_columns(void);
// Has keys arrive as they are pressed, unechoed. True if that changed anything: a shell undoes it
// when the program is suspended. Ctrl-C and Ctrl-Z still work.
bool os_terminal_take_keys(void);
// Goes back to echoed lines. Safe in a signal handler.
void os_terminal_restore(void);
// False while the program runs in the background, where it must leave the terminal alone.
bool os_terminal_is_ours(void);
// Returns how many bytes were waiting, or -1 at the end of input.
int os_terminal_read(uint8_t *out, int room);
