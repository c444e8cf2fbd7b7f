#include "cli/replay_pictures.h"

// A replay reads what saves held from the recording, and writes them where nothing is kept.
static int play(RunOptions *options, const Arguments *arguments) {
    const char *recording_path = arguments->words[0];
    Error err;
    Recording recording;
    char saves[OS_PATH_MAX];
    if (!recording_load(&recording, recording_path, &err)) return command_failed("%s", err.message);
    options->desc.replay = &recording;
    // The recording may go on with the edit that fixed an error, and ends by itself if not.
    options->desc.keep_going = true;
    options->desc.game.save_dir = saves;
    bool ready = os_make_temp_folder(saves, &err);
    int status = !ready                           ? command_failed("%s", err.message)
                 : pictures_are_wanted(arguments) ? pictures_take(options, arguments)
                                                  : run_options_play(options);
    if (ready) os_remove(saves, &err);
    recording_free(&recording);
    return status;
}

static int replay(const Arguments *arguments) {
    static const char *const recorded[] = {"--seed", "--input", "--record"};
    if (arguments->word_count != 2)
        return command_misused(arguments, "name the recording, and then its game");
    for (size_t i = 0; i < COUNT_OF(recorded); i++)
        if (arguments_has(arguments, recorded[i]))
            return command_misused(arguments, "%s has no place in a replay: the recording decides",
                                   recorded[i]);
    Error err;
    RunOptions options;
    bool headless = arguments_has(arguments, "--headless") || pictures_are_wanted(arguments);
    int status = run_options_read(&options, arguments, arguments->words[1], headless, &err)
                     ? play(&options, arguments)
                     : command_misused(arguments, "%s", err.message);
    run_options_free(&options);
    return status;
}

const Command replay_command = {
    .name = "replay",
    .usage = "replay <recording> <path> [options]",
    .summary = "Play a recorded run again, exactly. Exits with 1 if it diverges.",
    .flags = (const Flag[]){PICTURE_FLAGS, RUN_FLAGS, {0}},
    .run = replay,
};
