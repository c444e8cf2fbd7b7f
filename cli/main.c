// Reads the command line and hands it to its command.
#include "cli/command.h"
#include "core/nearest.h"
#include "core/plain.h"
#include "physics/physics.h"
#include "platform/open_file.h"
#include "script/script.h"

#include <stdio.h>
#include <string.h>

static int print_overview(void) {
    plain_printf(stdout, "Ghost runs 2D games written in Lua.\n\nUsage:\n");
    for (const Command *const *command = cli_commands; *command; command++)
        command_print_usage("ghost", *command);
    plain_printf(stdout,
                 "  ghost --version\n\n'ghost <command> --help' lists a command's options.\n");
    return EXIT_OK;
}

int main(int argc, char **argv) {
    os_survive_file_size_limit();
    if (argc < 2) return command_misused(&(Arguments){0}, "give a command: ghost run <path>");
    if (command_asks_for_help(argv[1]) || strcmp(argv[1], "help") == 0) return print_overview();
    if (strcmp(argv[1], "--version") == 0) {
        plain_printf(stdout, "Ghost %s (%s, %s)\n", GHOST_VERSION, script_lua_release,
                     physics_solver_name());
        return EXIT_OK;
    }
    Nearest nearest = nearest_to(argv[1]);
    for (const Command *const *command = cli_commands; *command; command++) {
        if (strcmp((*command)->name, argv[1]) == 0)
            return command_run(NULL, *command, argc - 2, argv + 2);
        nearest_offer(&nearest, (*command)->name);
    }
    Error err;
    error_set(&err, "unknown command '%s'", argv[1]);
    nearest_suggest(&nearest, &err);
    return command_misused(&(Arguments){0}, "%s", err.message);
}
