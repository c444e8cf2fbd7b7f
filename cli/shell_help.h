// The man page and the shells' completions, written from the tables of commands.
#pragma once

// Each prints to standard output.
void shell_help_man(void);
void shell_help_bash(void);
void shell_help_zsh(void);
