// The console's prompt on standard input. When standard output is a terminal too, it edits the line
// itself; otherwise it takes whole lines. A zeroed one is closed.
#pragma once

#include "devtools/console.h"

typedef struct {
    bool open, edits;
    bool shown;    // The prompt is on the screen.
    bool mid_line; // Something else has begun a line there.
    Prompt prompt;
    uint8_t waiting[256];
    int waiting_at, waiting_size;
    char escape[16]; // An escape sequence, as far as it has come.
    size_t escape_size;
} Terminal;

// Does nothing unless standard input is a terminal.
void terminal_open(Terminal *terminal);
void terminal_close(Terminal *terminal);
// Takes the keys that are waiting. True when they finish a statement, which is then in `out`.
bool terminal_poll(Terminal *terminal, Console *console, const PromptTarget *target, Buffer *out);
// Call before writing `text` to standard output. The next poll shows the prompt again.
void terminal_make_way(Terminal *terminal, Bytes text);
