#include "cli/command.h"
#include "cli/shell_help.h"

static int man(const Arguments *arguments) {
    if (arguments->word_count > 0)
        return command_misused(arguments, "unexpected '%s'", arguments->words[0]);
    shell_help_man();
    return EXIT_OK;
}

const Command man_command = {
    .name = "man",
    .usage = "man",
    .summary = "Print the source of the man page. To read it: ghost man | man -l -",
    .run = man,
};
