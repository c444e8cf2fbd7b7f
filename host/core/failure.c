#include "core/failure.h"

#include "core/plain.h"
#include "core/text.h"

void failure_free(Failure *failure) {
    buffer_free(&failure->message);
    buffer_free(&failure->traceback);
    buffer_free(&failure->locals);
    buffer_free(&failure->file);
    failure->line = 0;
}

bool failure_set(Failure *failure, const char *format, ...) {
    failure_free(failure);
    va_list args;
    va_start(args, format);
    buffer_vprintf(&failure->message, format, args);
    va_end(args);
    return false;
}

static void copy_text(Buffer *to, const Buffer *from) {
    buffer_append(to, from->data, from->size);
    to->failed |= from->failed;
}

bool failure_copy(Failure *failure, const Failure *from) {
    failure_free(failure);
    copy_text(&failure->message, &from->message);
    copy_text(&failure->traceback, &from->traceback);
    copy_text(&failure->locals, &from->locals);
    copy_text(&failure->file, &from->file);
    failure->line = from->line;
    return false;
}

static void print_lines(const Buffer *text, FILE *out, const char *indent, const char *more) {
    Bytes rest = buffer_bytes(text), line;
    while (text_next_line(&rest, &line)) {
        plain_printf(out, "%s%s", indent, more);
        plain_print(line, "\t", out);
        plain_printf(out, "\n");
    }
}

void failure_print(const Failure *failure, FILE *out, const char *indent) {
    fflush(stdout);
    if (failure->message.failed) plain_printf(out, "%sout of memory\n", indent);
    print_lines(&failure->message, out, indent, "");
    if (failure->traceback.size > 0) plain_printf(out, "%sstack traceback:\n", indent);
    print_lines(&failure->traceback, out, indent, "\t");
}
