#include "cli/command.h"
#include "core/plain.h"
#include "tools/check/check.h"

#include <string.h>

static const char *plural(size_t count) { return count == 1 ? "" : "s"; }

// Standard output has the findings and nothing else, for editors to read.
static int print_report(const CheckReport *report) {
    size_t warnings = 0;
    ARRAY_EACH (const Fault, fault, &report->faults) {
        plain_line(stdout, "%s:%d: %s%s", fault->file, fault->line,
                   fault->is_warning ? "warning: " : "", fault->message);
        warnings += fault->is_warning;
    }
    if (report->unchecked.message[0]) plain_warn("%s", report->unchecked.message);
    size_t count = report->faults.count - warnings;
    plain_printf(stderr, "%zu fault%s", count, plural(count));
    if (warnings > 0) plain_printf(stderr, " and %zu warning%s", warnings, plural(warnings));
    plain_printf(stderr, " in %zu script%s and %zu asset%s\n", report->scripts,
                 plural(report->scripts), report->assets, plural(report->assets));
    return count > 0 ? EXIT_FAILED : EXIT_OK;
}

static int check(const Arguments *arguments) {
    if (arguments->word_count != 1)
        return command_misused(arguments, "name one game: a folder, a .lua file or an archive");
    Error err;
    CheckReport report = {0};
    CheckDepth depth = arguments_has(arguments, "--portable") ? CHECK_PORTABLE : CHECK_ALL;
    ARRAY(const char *) mounts = {0};
    bool ok = true;
    for (int i = 0; ok && i < arguments->flag_count; i++)
        if (strcmp(arguments->flags[i].name, "--mount") == 0)
            ok = ARRAY_PUSH(&mounts, arguments->flags[i].value) || error_out_of_memory(&err);
    CheckDesc desc = {arguments->words[0], depth, mounts.items, mounts.count};
    int status = ok && check_game(&desc, &report, &err) ? print_report(&report)
                                                        : command_failed("%s", err.message);
    check_report_free(&report);
    ARRAY_FREE(&mounts);
    return status;
}

const Command check_command = {
    .name = "check",
    .usage = "check <path> [options]",
    .summary = "Find faults in scripts, assets and game.json without playing. Exits with 1 if any.",
    .flags =
        (const Flag[]){{"--portable", NULL, "Shaders must also suit OpenGL ES"},
                       {"--mount", "ARCHIVE",
                        "Check with an archive or folder mounted over the game; may be repeated"},
                       {0}},
    .run = check,
};
