// The commands of `ghost`. A file cli/<name>_command.c defines `const Command <name>_command`, and
// the build finds it.
#pragma once

#include "core/error.h"

enum { EXIT_OK = 0, EXIT_FAILED = 1, EXIT_USAGE = 2 };

typedef struct {
    const char *name;  // "--ticks"
    const char *value; // "N", or NULL if it takes none.
    const char *summary;
} Flag;

// A command line, checked against the command's flags. `--flag=value` is `--flag value`.
typedef struct {
    const struct Command *command;
    const char *program; // An exported game's name, which stands for "ghost <command>". Or NULL.
    const char **words;  // What is neither a flag nor a flag's value, after the command's name.
    int word_count;
    struct GivenFlag {
        const char *name, *value;
    } * flags;
    int flag_count;
    char **rest; // What follows "--".
    int rest_count;
} Arguments;

typedef struct Command {
    const char *name;
    const char *usage; // Without "ghost "; one line for each form.
    const char *summary;
    const Flag *flags;                      // Ends with {0}.
    int (*run)(const Arguments *arguments); // Returns the exit status.
} Command;

extern const Command *const cli_commands[]; // Ends with NULL. The build generates it.

// Checks the words against the command's flags, and runs it or prints its help. Returns the exit
// status. `program` is as in Arguments.
int command_run(const char *program, const Command *command, int count, char **words);
bool command_asks_for_help(const char *word);
void command_print_usage(const char *program, const Command *command);

bool arguments_has(const Arguments *arguments, const char *flag);
// The flag's last value, or NULL.
const char *arguments_value(const Arguments *arguments, const char *flag);
// Leaves `*out` as it is when the flag is not given.
bool arguments_integer(const Arguments *arguments, const char *flag, int64_t low, int64_t high,
                       int64_t *out, Error *err);

// Each prints "ghost: message" to standard error, and returns the exit status.
int command_failed(const char *format, ...) PRINTF_LIKE(1, 2);
int command_misused(const Arguments *arguments, const char *format, ...) PRINTF_LIKE(2, 3);
