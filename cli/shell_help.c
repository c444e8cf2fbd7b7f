#include "cli/shell_help.h"

#include "cli/command.h"
#include "core/text.h"
#include "log/log.h"

#include <ctype.h>
#include <stdio.h>

// Man page

static void print_roff(Bytes text) {
    for (size_t i = 0; i < text.size; i++) {
        int c = text.data[i];
        if (i == 0 && (c == '.' || c == '\'')) fputs("\\&", stdout);
        if (c == '-' || c == '\\') putchar('\\');
        if (text.size - i >= 3 && memcmp(text.data + i, "…", 3) == 0) {
            fputs("...", stdout);
            i += 2;
        } else {
            putchar(c);
        }
    }
}

static void print_man_command(const Command *command) {
    printf(".SS ghost %s\n.nf\n", command->name);
    Bytes rest = text_bytes(command->usage), line;
    while (text_next_line(&rest, &line)) {
        fputs("\\fBghost\\fR ", stdout);
        print_roff(line);
        putchar('\n');
    }
    puts(".fi\n.PP");
    print_roff(text_bytes(command->summary));
    for (const Flag *flag = command->flags; flag && flag->name; flag++) {
        fputs("\n.TP\n\\fB", stdout);
        print_roff(text_bytes(flag->name));
        fputs("\\fR", stdout);
        if (flag->value) printf(" \\fI%s\\fR", flag->value);
        putchar('\n');
        print_roff(text_bytes(flag->summary));
    }
    putchar('\n');
}

void shell_help_man(void) {
    puts(".TH GHOST 1 \"\" \"Ghost " GHOST_VERSION "\" \"User Commands\"\n"
         ".SH NAME\nghost \\- make, test and ship 2D games written in Lua\n"
         ".SH SYNOPSIS\n\\fBghost\\fR \\fIcommand\\fR [\\fIarguments\\fR]\n.br\n"
         "\\fBghost \\-\\-version\\fR | \\fB\\-\\-help\\fR\n"
         ".SH DESCRIPTION\n"
         "A game is a folder with a main.lua, a single .lua file, or an archive of such a folder.\n"
         "Start one with \\fBghost new\\fR, and edit it while \\fBghost run\\fR plays it.\n"
         ".SH COMMANDS");
    for (const Command *const *command = cli_commands; *command; command++)
        print_man_command(*command);
    puts(".SH EXIT STATUS\n0 on success, 1 if the game or a check failed, 2 for wrong usage.\n"
         ".SH FILES\nBelow the prefix of the installation, such as /usr:\n"
         ".TP\nshare/doc/ghost\nThe manual and the API reference.\n"
         ".TP\nshare/ghost/games\nSample games.\n"
         ".TP\nshare/ghost/definitions\nDefinitions for the Lua language server.");
}

// Completion

// Prints the fixed words that may follow the command's name: "list verify" for "pak list|verify".
static void print_first_words(const Command *command) {
    Bytes rest = text_bytes(command->usage), line, word;
    while (text_next_line(&rest, &line)) {
        text_next_word(&line, &word);
        if (!text_next_word(&line, &word) || !islower(word.data[0])) continue;
        for (size_t i = 0; i < word.size; i++) putchar(word.data[i] == '|' ? ' ' : word.data[i]);
        putchar(' ');
    }
}

static bool has_first_words(const Command *command) {
    const char *blank = strchr(command->usage, ' ');
    return blank && islower((uint8_t)blank[1]);
}

static bool has_choices(const Flag *flag) {
    return flag->value && (strchr(flag->value, '|') || strcmp(flag->value, "LEVEL") == 0);
}

static void print_choices(const Flag *flag) {
    if (strchr(flag->value, '|'))
        for (const char *c = flag->value; *c; c++) putchar(*c == '|' ? ' ' : *c);
    else
        for (const char *const *name = log_level_names; *name; name++) printf("%s ", *name);
}

static void print_bash_command(const Command *command) {
    printf("    %s)\n      flags='", command->name);
    for (const Flag *flag = command->flags; flag && flag->name; flag++) printf("%s ", flag->name);
    puts("--help'");
    if (has_first_words(command)) {
        fputs("      ((COMP_CWORD == 2)) && words='", stdout);
        print_first_words(command);
        puts("'");
    }
    for (const Flag *flag = command->flags; flag && flag->name; flag++) {
        if (!has_choices(flag)) continue;
        printf("      [[ $previous == %s ]] && words='", flag->name);
        print_choices(flag);
        puts("'");
    }
    puts("      ;;");
}

void shell_help_bash(void) {
    puts("# Written by `ghost completion bash`.\n_ghost() {\n"
         "  local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]}\n"
         "  local flags='--help --version' words=\n  case ${COMP_WORDS[1]} in");
    for (const Command *const *command = cli_commands; *command; command++)
        print_bash_command(*command);
    fputs("  esac\n  ((COMP_CWORD == 1)) && words='", stdout);
    for (const Command *const *command = cli_commands; *command; command++)
        printf("%s ", (*command)->name);
    puts("'\n  [[ $current == -* ]] && words=$flags\n"
         "  COMPREPLY=($(compgen -W \"$words\" -- \"$current\"))\n}\n"
         "complete -o default -F _ghost ghost");
}

// Inside single quotes, for _arguments.
static void print_zsh_text(const char *text) {
    for (; *text; text++) {
        if (strchr("[]:\\", *text)) putchar('\\');
        *text == '\'' ? fputs("'\\''", stdout) : putchar(*text);
    }
}

static void print_zsh_command(const Command *command) {
    printf("  %s) _arguments -S \\\n", command->name);
    for (const Flag *flag = command->flags; flag && flag->name; flag++) {
        printf("    '*%s[", flag->name);
        print_zsh_text(flag->summary);
        putchar(']');
        if (flag->value) printf(":%s:%s", flag->value, has_choices(flag) ? "(" : "_files");
        if (has_choices(flag)) print_choices(flag);
        puts(has_choices(flag) ? ")' \\" : "' \\");
    }
    if (has_first_words(command)) {
        fputs("    '1:what:(", stdout);
        print_first_words(command);
        puts(")' \\");
    }
    puts("    '*:file:_files' ;;");
}

void shell_help_zsh(void) {
    puts("#compdef ghost\n# Written by `ghost completion zsh`.\nif ((CURRENT == 2)); then\n"
         "  local -a ghost_commands=(");
    for (const Command *const *command = cli_commands; *command; command++) {
        printf("    '%s:", (*command)->name);
        print_zsh_text((*command)->summary);
        puts("'");
    }
    puts("  )\n  _describe command ghost_commands\n  return\nfi\n"
         "shift words\n((CURRENT--))\ncase $words[1] in");
    for (const Command *const *command = cli_commands; *command; command++)
        print_zsh_command(*command);
    puts("esac");
}
