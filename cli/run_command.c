#include "cli/pak_packing.h"
#include "cli/run_options.h"
#include "devtools/devtools.h"
#include "tools/console/values.h"
#include "tools/debugger/debugger.h"

static int play(const RunOptions *options, RunDesc desc) {
    Error err = {""};
    desc.game.probe = &script_probe;
    desc.tools = &devtools_for_run;
    Debugger *debugger = NULL;
    if (options->debug_port >= 0) {
        debugger = debugger_create(&desc, (int)options->debug_port, options->debug_wait, &err);
        if (!debugger) return command_failed("%s", err.message);
    }
    int status = game_run(&desc, &err);
    debugger_destroy(debugger, status);
    return err.message[0] ? command_failed("%s", err.message) : status;
}

int run_options_play(const RunOptions *options) {
    RunDesc desc = options->desc;
    Error err;
    PakSources sources = {0};
    bool ok =
        !options->pak_list || pak_sources_read(&sources, options->pak_list, desc.game.path, &err);
    desc.game.stand_ins = sources.paks.items;
    desc.game.stand_in_count = sources.paks.count;
    int status = ok ? play(options, desc) : command_failed("%s", err.message);
    pak_sources_free(&sources);
    return status;
}

static int run(const Arguments *arguments) {
    if (arguments->word_count == 0)
        return command_misused(arguments, "name the game: a folder, a .lua file or an archive");
    if (arguments->word_count > 1)
        return command_misused(arguments, "unexpected '%s': the game's own arguments go after --",
                               arguments->words[1]);
    Error err;
    RunOptions options;
    bool headless = arguments_has(arguments, "--headless");
    int status = run_options_read(&options, arguments, arguments->words[0], headless, &err)
                     ? run_options_play(&options)
                     : command_misused(arguments, "%s", err.message);
    run_options_free(&options);
    return status;
}

const Command run_command = {
    .name = "run",
    .usage = "run <path> [options] [-- game arguments]",
    .summary = "Play a game: a folder, a .lua file or an archive.",
    .flags =
        (const Flag[]){
            RUN_FLAGS,
            {"--touch", NULL, "Show the on-screen controls, and use the mouse as a finger"},
            ONLINE_FLAGS,
            ROLLBACK_FLAG,
            {"--rewind-memory", "MB", "Memory for rewinding quickly (default: 256)"},
            {0}},
    .run = run,
};
