// What the console remembers, and the editing that its two prompts share: the one in the inspector
// and the one on the terminal. A zeroed Console or Prompt is empty.
#pragma once

#include "sim/probe.h"

#define CONSOLE_MAX_LINE 16384 // Bytes.
#define CONSOLE_HISTORY 200    // Lines.

// Each line of the transcript starts with one of these.
typedef enum { SAID_TYPED = '>', SAID_RESULT = '=', SAID_ERROR = '!', SAID_PRINTED = ' ' } Said;

typedef struct {
    Buffer transcript;
    Said open; // The kind of a last line that has no end yet.
    Buffer history[CONSOLE_HISTORY];
    size_t history_count; // Ever.
} Console;

typedef struct {
    Buffer line;
    size_t caret;
    Buffer earlier; // The lines before this one, of a statement that is not finished.
    size_t age;     // Of the history line that is shown; 0 for none.
    Buffer draft;   // What was being typed before that.
    Buffer choices; // Of the last completion, if it had several: one a line.
} Prompt;

// What a prompt is typed at. `script` is NULL if there is no VM.
typedef struct {
    const ScriptProbe *probe;
    void *script;
    Picked picked;
} PromptTarget;

void console_free(Console *console);
void console_say(Console *console, Said kind, Bytes text);

void prompt_free(Prompt *prompt);
const char *prompt_sign(const Prompt *prompt);
// Replaces the bytes from `from` up to `to`, and puts the caret after the new ones.
void prompt_replace(Prompt *prompt, size_t from, size_t to, Bytes text);
void prompt_recall(Prompt *prompt, const Console *console, bool older);
void prompt_complete(Prompt *prompt, const PromptTarget *target);
// Takes the line. True if that finishes a statement, which is then in `out`.
bool prompt_submit(Prompt *prompt, Console *console, const PromptTarget *target, Buffer *out);
