#include "tools/test/results.h"

#include "core/plain.h"
#include "core/text.h"
#include "platform/file.h"

// XML has no way to write most control characters or malformed UTF-8.
static void append_escaped(Buffer *out, const char *text) {
    for (const char *end = text + strlen(text); text < end;) {
        uint32_t c = utf8_next(&text, end);
        if ((c < 0x80 && strchr("<>&\"\n\t", (int)c)) || (c >= 0x7F && c < 0xA0))
            buffer_printf(out, "&#%u;", c);
        else
            utf8_append(out, c < ' ' || c == 0xFFFE || c == 0xFFFF ? UTF8_REPLACEMENT : c);
    }
}

static void append_attribute(Buffer *out, const char *name, const char *value) {
    buffer_printf(out, " %s=\"", name);
    append_escaped(out, value);
    buffer_append_text(out, "\"");
}

static void add_to_junit(Buffer *out, const CaseResult *result) {
    buffer_append_text(out, "    <testcase");
    append_attribute(out, "classname", result->file);
    append_attribute(out, "name", result->name);
    buffer_printf(out, " time=\"%.3f\">", result->seconds);
    if (result->failure) {
        buffer_append_text(out, "<failure");
        append_attribute(out, "message", buffer_text(&result->failure->message));
        buffer_append_text(out, ">");
        append_escaped(out, buffer_text(&result->failure->traceback));
        buffer_append_text(out, "</failure>");
    } else if (result->skip_reason) {
        buffer_append_text(out, "<skipped");
        append_attribute(out, "message", result->skip_reason);
        buffer_append_text(out, "/>");
    }
    buffer_append_text(out, "</testcase>\n");
}

void results_add(Results *results, const CaseResult *result) {
    const char *verdict = result->failure ? "FAIL" : result->skip_reason ? "skip" : "ok";
    if (result->skip_reason)
        plain_line(stdout, "%-4s  %s: %s (%s)", verdict, result->file, result->name,
                   result->skip_reason);
    else
        plain_line(stdout, "%-4s  %s: %s", verdict, result->file, result->name);
    if (result->failure) failure_print(result->failure, stdout, "      ");
    fflush(stdout);
    *(result->failure       ? &results->failed
      : result->skip_reason ? &results->skipped
                            : &results->passed) += 1;
    add_to_junit(&results->junit_cases, result);
}

bool results_write_junit(const Results *results, const char *path, Error *err) {
    Buffer file = {0};
    buffer_printf(&file,
                  "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n"
                  "  <testsuite name=\"ghost\" tests=\"%d\" failures=\"%d\" skipped=\"%d\">\n"
                  "%s  </testsuite>\n</testsuites>\n",
                  results->passed + results->failed + results->skipped, results->failed,
                  results->skipped, buffer_text(&results->junit_cases));
    bool ok = file.failed || results->junit_cases.failed
                  ? error_out_of_memory(err)
                  : os_write_file(path, buffer_bytes(&file), err);
    buffer_free(&file);
    return ok;
}

void results_free(Results *results) { buffer_free(&results->junit_cases); }
