#include "cli/command.h"
#include "core/plain.h"
#include "tools/check/check.h"

static const char *plural(size_t count) { return count == 1 ? "" : "s"; }

// Standard output has the faults and nothing else, for editors to read.
static int print_report(const CheckReport *report) {
    ARRAY_EACH (const Fault, fault, &report->faults)
        plain_line(stdout, "%s:%d: %s", fault->file, fault->line, fault->message);
    if (report->unchecked.message[0]) plain_warn("%s", report->unchecked.message);
    size_t count = report->faults.count;
    plain_printf(stderr, "%zu fault%s in %zu script%s and %zu asset%s\n", count, plural(count),
                 report->scripts, plural(report->scripts), report->assets, plural(report->assets));
    return count > 0 ? EXIT_FAILED : EXIT_OK;
}

static int check(const Arguments *arguments) {
    if (arguments->word_count != 1)
        return command_misused(arguments, "name one game: a folder, a .lua file or an archive");
    Error err;
    CheckReport report = {0};
    CheckDepth depth = arguments_has(arguments, "--portable") ? CHECK_PORTABLE : CHECK_ALL;
    int status = check_game(arguments->words[0], depth, &report, &err)
                     ? print_report(&report)
                     : command_failed("%s", err.message);
    check_report_free(&report);
    return status;
}

const Command check_command = {
    .name = "check",
    .usage = "check <path> [options]",
    .summary = "Find faults in scripts, assets and game.json without playing. Exits with 1 if any.",
    .flags = (const Flag[]){{"--portable", NULL, "Shaders must also suit OpenGL ES"}, {0}},
    .run = check,
};
