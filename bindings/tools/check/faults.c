#include "tools/check/checker.h"

#include "core/sort.h"
#include "core/text.h"

#include <ctype.h>
#include <stdio.h>

bool use_is(const Use *use, const char *module, const char *member) {
    return strcmp(use->module, module) == 0 && use->member && strcmp(use->member, member) == 0;
}

bool checker_noted(const NameMap *set, const char *name) {
    uint32_t unused;
    return name_map_get(set, name, &unused);
}

bool checker_note(Checker *checker, NameMap *set, const char *name) {
    if (checker_noted(set, name)) return false;
    checker->report->failed |= !name_map_put(set, name, 0);
    return true;
}

// Splits "file:line: message" or "file: message". Returns the message, or NULL for neither.
static const char *split_place(const Checker *checker, const char *text, char file[PAK_PATH_MAX],
                               int *line) {
    const char *rest = text + strcspn(text, ":\n");
    snprintf(file, PAK_PATH_MAX, "%.*s", (int)(rest - text), text);
    if (*rest != ':' || !paks_has(checker->paks, file)) return NULL;
    *line = 1;
    if (isdigit((uint8_t)rest[1])) {
        char *end;
        long number = strtol(rest + 1, &end, 10);
        *line = (int)CLAMP(number, 1, INT32_MAX);
        rest = end;
    }
    return rest + strspn(rest, ": ");
}

bool checker_error_has_place(const Checker *checker, const Error *err) {
    char file[PAK_PATH_MAX];
    int line;
    return split_place(checker, err->message, file, &line) != NULL;
}

static void add_fault(Checker *checker, const char *file, int line, const char *message,
                      bool is_warning) {
    CheckReport *report = checker->report;
    Error text;
    error_set(&text, "%s", message);
    MountInfo mount = paks_mount_info(checker->paks, paks_source(checker->paks, file));
    if (mount.by_script) error_append(&text, " (in %s)", mount.path);
    for (char *c = text.message; *c; c++)
        if ((uint8_t)*c < ' ') *c = ' ';
    Fault fault = {arena_text(&report->storage, file), line,
                   arena_text(&report->storage, text.message), is_warning};
    report->failed |= !fault.file || !fault.message || !ARRAY_PUSH(&report->faults, fault);
}

void checker_fault(Checker *checker, const char *file, int line, const Error *err) {
    char named[PAK_PATH_MAX];
    const char *message = split_place(checker, err->message, named, &line);
    if (!message) {
        add_fault(checker, file, line, err->message, false);
        return;
    }
    // A shader's compiler tells of several faults at once, a line for each.
    Error first;
    error_set(&first, "%.*s", (int)strcspn(message, "\n"), message);
    add_fault(checker, named, line, first.message, false);
    for (const char *rest = message; (rest = strchr(rest, '\n'));) {
        message = split_place(checker, ++rest, named, &line);
        if (!message) continue;
        error_set(&first, "%.*s", (int)strcspn(message, "\n"), message);
        add_fault(checker, named, line, first.message, false);
    }
}

void checker_warn(Checker *checker, const char *file, int line, const Error *err) {
    add_fault(checker, file, line, err->message, true);
}

static int compare_faults(const void *first, const void *second) {
    const Fault *a = first, *b = second;
    int order = strcmp(a->file, b->file);
    if (order == 0) order = (a->line > b->line) - (a->line < b->line);
    return order ? order : strcmp(a->message, b->message);
}

void checker_sort_faults(CheckReport *report) {
    Fault *faults = report->faults.items;
    if (!faults) return;
    sort_stable(faults, report->faults.count, sizeof *faults, compare_faults);
    size_t kept = 0;
    ARRAY_EACH (const Fault, fault, &report->faults)
        if (kept == 0 || compare_faults(fault, &faults[kept - 1]) != 0) faults[kept++] = *fault;
    report->faults.count = kept;
}

void check_report_free(CheckReport *report) {
    ARRAY_FREE(&report->faults);
    arena_free(&report->storage);
}
