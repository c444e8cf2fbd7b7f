#include "assets/mesh/obj.h"

#include <ctype.h>
#include <stdio.h>

#define LARGEST_NUMBER 1e15 // Products of two still fit a float.

bool statements_open(Statements *file, const char *path, Bytes bytes, Error *err) {
    *file = (Statements){.path = path, .next_line = 1};
    if (!text_decode(bytes, &file->text, err)) return error_prefix(err, "%s", path);
    file->rest = buffer_bytes(&file->text);
    if (memchr(file->rest.data, 0, file->rest.size))
        return error_set(err, "%s: not a text file: it holds a NUL byte", path);
    return true;
}

void statements_close(Statements *file) { buffer_free(&file->text); }

static Bytes trimmed(Bytes text) {
    while (text.size > 0 && isspace(text.data[0])) text = (Bytes){text.data + 1, text.size - 1};
    while (text.size > 0 && isspace(text.data[text.size - 1])) text.size--;
    return text;
}

// A '#' inside a word is no comment: exporters put one in the names of materials.
static Bytes without_comment(Bytes line) {
    for (size_t i = 0; i < line.size; i++)
        if (line.data[i] == '#' && (i == 0 || isspace(line.data[i - 1])) &&
            (i == 0 || i + 1 == line.size || !isdigit(line.data[i + 1])))
            return (Bytes){line.data, i};
    return line;
}

// A line that ends with a backslash goes on in the next. The text is ours, so the break is blanked.
static bool next_joined_line(Statements *file, Bytes *line) {
    if (!text_next_line(&file->rest, line)) return false;
    file->line = file->next_line++;
    *line = trimmed(without_comment(*line));
    for (Bytes next; line->size > 0 && line->data[line->size - 1] == '\\' &&
                     text_next_line(&file->rest, &next);) {
        uint8_t *backslash = (uint8_t *)line->data + line->size - 1;
        memset(backslash, ' ', (size_t)(next.data - backslash));
        next = trimmed(without_comment(next));
        line->size = (size_t)(next.data + next.size - line->data);
        file->next_line++;
    }
    return true;
}

bool statements_next(Statements *file) {
    while (next_joined_line(file, &file->arguments))
        if (text_next_word(&file->arguments, &file->keyword)) return true;
    return false;
}

bool statements_fail(const Statements *file, Error *err, const char *format, ...) {
    Error cause;
    FORMAT_ARGUMENTS(cause.message, format);
    return error_set(err, "%s:%d: %s", file->path, file->line, cause.message);
}

int statements_numbers(Statements *file, float *out, int fewest, int most, Error *err) {
    int count = 0;
    for (Bytes word; count < most && text_next_word(&file->arguments, &word); count++) {
        double number;
        if (!text_to_number(word, &number) || fabs(number) > LARGEST_NUMBER) {
            statements_fail(file, err, "expected a number of at most %g, got '%.*s'",
                            LARGEST_NUMBER, (int)MIN(word.size, 40), word.data);
            return -1;
        }
        out[count] = (float)number;
    }
    if (count >= fewest) return count;
    statements_fail(file, err, "'%.*s' needs %d numbers, and has %d", (int)file->keyword.size,
                    file->keyword.data, fewest, count);
    return -1;
}

const char *statements_name(const Statements *file, char *out, size_t size) {
    Bytes name = trimmed(file->arguments);
    snprintf(out, size, "%.*s", (int)MIN(name.size, size), name.data);
    return out;
}
