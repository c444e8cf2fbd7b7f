#include "cli/command.h"
#include "cli/shell_help.h"

#include <string.h>

static int completion(const Arguments *arguments) {
    const char *shell = arguments->word_count == 1 ? arguments->words[0] : "";
    if (strcmp(shell, "bash") == 0)
        shell_help_bash();
    else if (strcmp(shell, "zsh") == 0)
        shell_help_zsh();
    else
        return command_misused(arguments, "name the shell: bash or zsh");
    return EXIT_OK;
}

const Command completion_command = {
    .name = "completion",
    .usage = "completion bash|zsh",
    .summary = "Print the script that completes Ghost's commands in a shell.",
    .run = completion,
};
