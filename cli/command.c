#include "cli/command.h"

#include "core/nearest.h"
#include "core/plain.h"
#include "core/text.h"
#include "platform/file.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static const struct GivenFlag *last_given(const Arguments *arguments, const char *flag) {
    for (int i = arguments->flag_count - 1; i >= 0; i--)
        if (strcmp(arguments->flags[i].name, flag) == 0) return &arguments->flags[i];
    return NULL;
}

bool arguments_has(const Arguments *arguments, const char *flag) {
    return last_given(arguments, flag) != NULL;
}

const char *arguments_value(const Arguments *arguments, const char *flag) {
    const struct GivenFlag *given = last_given(arguments, flag);
    return given ? given->value : NULL;
}

bool arguments_integer(const Arguments *arguments, const char *flag, int64_t low, int64_t high,
                       int64_t *out, Error *err) {
    const char *value = arguments_value(arguments, flag);
    if (!value) return true;
    if (text_to_integer(text_bytes(value), out) && *out >= low && *out <= high) return true;
    error_set(err, "%s takes a whole number", flag);
    if (low > INT64_MIN) error_append(err, " from %" PRId64, low);
    if (high < INT64_MAX) error_append(err, " to %" PRId64, high);
    return error_append(err, ", not '%s'", value);
}

PRINTF_LIKE(2, 0) static void complain(const char *program, const char *format, va_list args) {
    Buffer message = {0};
    buffer_vprintf(&message, format, args);
    plain_printf(stderr, "%s: %s\n", program,
                 message.failed ? "out of memory" : buffer_text(&message));
    buffer_free(&message);
}

int command_failed(const char *format, ...) {
    va_list args;
    va_start(args, format);
    complain("ghost", format, args);
    va_end(args);
    return EXIT_FAILED;
}

int command_misused(const Arguments *arguments, const char *format, ...) {
    va_list args;
    va_start(args, format);
    const char *program = arguments->program ? arguments->program : "ghost";
    complain(program, format, args);
    va_end(args);
    const char *name = arguments->command ? arguments->command->name : NULL;
    plain_line(stderr, "See '%s %s%s--help'.", program, name ? name : "", name ? " " : "");
    return EXIT_USAGE;
}

bool command_asks_for_help(const char *word) {
    return strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0;
}

void command_print_usage(const char *program, const Command *command) {
    Bytes rest = text_bytes(command->usage), line;
    while (text_next_line(&rest, &line))
        plain_printf(stdout, "  %s %.*s\n", program, (int)line.size, line.data);
    plain_printf(stdout, "      %s\n", command->summary);
}

static int print_help(const Arguments *arguments) {
    const Command *command = arguments->command;
    plain_printf(stdout, "Usage:\n");
    command_print_usage(arguments->program ? arguments->program : "ghost", command);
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

static bool takes_path(const Flag *flag) {
    static const char *const values[] = {"FILE", "DIR", "ARCHIVE", NULL};
    return flag->value && text_index(values, flag->value) >= 0;
}

static int parse_and_run(Arguments *arguments, int count, char **words) {
    for (int i = 0; i < count && !arguments->rest; i++) {
        char *word = words[i];
        if (command_asks_for_help(word)) return print_help(arguments);
        if (strcmp(word, "--") == 0) {
            arguments->rest = words + i + 1;
            arguments->rest_count = count - i - 1;
        } else if (word[0] != '-' || !word[1]) {
            os_path_use_slashes(word);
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
            if (takes_path(flag)) os_path_use_slashes(value);
            arguments->flags[arguments->flag_count++] = (struct GivenFlag){flag->name, value};
        }
    }
    return arguments->command->run(arguments);
}

int command_run(const char *program, const Command *command, int count, char **words) {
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
