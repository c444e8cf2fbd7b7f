#include "cli/command.h"

#include "core/plain.h"
#include "core/text.h"

#include <inttypes.h>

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
