// Reads the command line and hands it to its command.
#include "cli/command.h"
#include "cli/player.h"
#include "core/nearest.h"
#include "core/plain.h"
#include "core/text.h"
#include "pak/bundle.h"
#include "physics/physics.h"
#include "platform/open_file.h"
#include "script/script.h"

#include <stdio.h>
#include <stdlib.h>

static bool asks_for_help(const char *word) {
    return strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0;
}

static void print_usage(const char *program, const Command *command) {
    Bytes rest = text_bytes(command->usage), line;
    while (text_next_line(&rest, &line))
        plain_printf(stdout, "  %s %.*s\n", program, (int)line.size, line.data);
    plain_printf(stdout, "      %s\n", command->summary);
}

static int print_overview(void) {
    plain_printf(stdout, "Ghost runs 2D games written in Lua.\n\nUsage:\n");
    for (const Command *const *command = cli_commands; *command; command++)
        print_usage("ghost", *command);
    plain_printf(stdout,
                 "  ghost --version\n\n'ghost <command> --help' lists a command's options.\n");
    return EXIT_OK;
}

static int print_help(const Arguments *arguments) {
    const Command *command = arguments->command;
    plain_printf(stdout, "Usage:\n");
    print_usage(arguments->program ? arguments->program : "ghost", command);
    if (command->flags) plain_printf(stdout, "\nOptions:\n");
    for (const Flag *flag = command->flags; flag && flag->name; flag++) {
        char form[64];
        snprintf(form, sizeof form, "%s %s", flag->name, flag->value ? flag->value : "");
        plain_printf(stdout, "  %-22s %s\n", form, flag->summary);
    }
    return EXIT_OK;
}

static const Flag *find_flag(const Command *command, const char *name, Error *err) {
    Nearest nearest = nearest_to(name);
    for (const Flag *flag = command->flags; flag && flag->name; flag++) {
        if (strcmp(flag->name, name) == 0) return flag;
        nearest_offer(&nearest, flag->name);
    }
    if (command->name)
        error_set(err, "'ghost %s' has no option '%s'", command->name, name);
    else
        error_set(err, "there is no option '%s'", name);
    nearest_suggest(&nearest, err);
    return NULL;
}

static int parse_and_run(Arguments *arguments, int count, char **words) {
    for (int i = 0; i < count && !arguments->rest; i++) {
        char *word = words[i];
        if (asks_for_help(word)) return print_help(arguments);
        if (strcmp(word, "--") == 0) {
            arguments->rest = words + i + 1;
            arguments->rest_count = count - i - 1;
        } else if (word[0] != '-' || !word[1]) {
            arguments->words[arguments->word_count++] = word;
        } else {
            char *value = strchr(word, '=');
            if (value) *value++ = 0;
            Error err;
            const Flag *flag = find_flag(arguments->command, word, &err);
            if (!flag) return command_misused(arguments, "%s", err.message);
            if (value && !flag->value) return command_misused(arguments, "%s takes no value", word);
            if (!value && flag->value) {
                if (i + 1 == count || text_starts_with(words[i + 1], "--"))
                    return command_misused(arguments, "%s needs a value: %s", word, flag->value);
                value = words[++i];
            }
            arguments->flags[arguments->flag_count++] = (struct GivenFlag){flag->name, value};
        }
    }
    return arguments->command->run(arguments);
}

static int run_command(const char *program, const Command *command, int count, char **words) {
    Arguments arguments = {.command = command,
                           .program = program,
                           .words = calloc((size_t)count + 1, sizeof *arguments.words),
                           .flags = calloc((size_t)count + 1, sizeof *arguments.flags)};
    int status = arguments.words && arguments.flags ? parse_and_run(&arguments, count, words)
                                                    : command_failed("out of memory");
    free(arguments.words);
    free(arguments.flags);
    return status;
}

int main(int argc, char **argv) {
    os_survive_file_size_limit();
    if (argc < 2) return command_misused(&(Arguments){0}, "give a command: ghost run <path>");
    if (strcmp(argv[1], BUNDLE_FLAG) == 0) return run_command(argv[0], &player, argc - 2, argv + 2);
    if (asks_for_help(argv[1]) || strcmp(argv[1], "help") == 0) return print_overview();
    if (strcmp(argv[1], "--version") == 0) {
        plain_printf(stdout, "Ghost %s (%s, %s)\n", GHOST_VERSION, script_lua_release,
                     physics_solver_name());
        return EXIT_OK;
    }
    Nearest nearest = nearest_to(argv[1]);
    for (const Command *const *command = cli_commands; *command; command++) {
        if (strcmp((*command)->name, argv[1]) == 0)
            return run_command(NULL, *command, argc - 2, argv + 2);
        nearest_offer(&nearest, (*command)->name);
    }
    Error err;
    error_set(&err, "unknown command '%s'", argv[1]);
    nearest_suggest(&nearest, &err);
    return command_misused(&(Arguments){0}, "%s", err.message);
}
