// ghost-player: the program that `ghost export` ships, and that an export's launcher starts.
#include "cli/run_options.h"
#include "core/plain.h"
#include "pak/bundle.h"
#include "platform/open_file.h"
#include "platform/program.h"

#include <SDL.h>

static bool print_notices(const Bundle *bundle, Error *err) {
    Buffer text = {0};
    bool ok = true;
    ARRAY_EACH (const BundlePart, part, &bundle->parts)
        if (part->kind == BUNDLE_NOTICES) ok = bundle_read(bundle, part, &text, err);
    if (ok) plain_print(buffer_bytes(&text), "\n\t\r\f", stdout);
    buffer_free(&text);
    return ok;
}

// Leaves `err` empty unless the game could not start, or not write what it was asked to.
static int play_bundle(Bundle *bundle, RunOptions *options, const Arguments *arguments,
                       Error *err) {
    if (arguments_has(arguments, "--licenses")) {
        err->message[0] = 0;
        return print_notices(bundle, err) ? EXIT_OK : EXIT_FAILED;
    }
    GameDesc *game = &options->desc.game;
    game->mount = (MountDesc){.key = bundle->passphrase,
                              .public_key = bundle->public_key,
                              .offset = bundle->pak_offset,
                              .size = bundle->pak_size};
    game->exported = true;
    game->id = bundle->id;
    options->desc.origin.reload = false;
    char plugin[OS_PATH_MAX];
    if (bundle->plugin) {
        snprintf(plugin, sizeof plugin, "%.*s%s", (int)(pak_path_base(game->path) - game->path),
                 game->path, bundle->plugin);
        game->plugin = plugin;
    }
    int status = game_run(&options->desc, err);
    game->plugin = NULL;
    return status;
}

// A player who clicked on the file sees no standard error.
static void tell_player(const RunDesc *desc, const Error *err) {
    const char *name = pak_path_base(desc->game.path);
    plain_printf(stderr, "%s: %s\n", name, err->message);
    bool attended = !desc->game.headless && desc->ticks < 0;
    if (!attended || os_has_terminal()) return;
    Error shown = *err;
    plain_rewrite(shown.message, "\n\t");
    SDL_ShowSimpleMessageBox(SDL_MESSAGEBOX_ERROR, name, shown.message, NULL);
}

static int play(const Arguments *arguments) {
    if (arguments->word_count != 1)
        return command_misused(arguments, "the game's own arguments go after --");
    const char *path = arguments->words[0];
    Error err;
    RunOptions options;
    Bundle bundle = {0};
    int status = EXIT_FAILED;
    if (run_options_read(&options, arguments, path, arguments_has(arguments, "--headless"), &err)) {
        if (bundle_open(&bundle, path, &err))
            status = play_bundle(&bundle, &options, arguments, &err);
        if (err.message[0]) tell_player(&options.desc, &err);
    } else {
        status = command_misused(arguments, "%s", err.message);
    }
    bundle_close(&bundle);
    run_options_free(&options);
    return status;
}

// Its first word is the exported file.
static const Command player = {
    .usage = "[options] [-- game arguments]",
    .summary = "Play the game.",
    .flags =
        (const Flag[]){
            {"--save-dir", "DIR", "Keep saves there, and not in the user's data folder"},
            {"--no-mods", NULL, "Ignore the mods folder"},
            {"--licenses", NULL, "Print the notices of the software that the game carries"},
            {"--touch", NULL, "Show the on-screen controls, and use the mouse as a finger"},
            ONLINE_FLAGS,
            {"--headless", NULL, "Use no display and no sound device"},
            {"--pace", "realtime|fast", "fast: never wait (the default when headless)"},
            {"--ticks", "N", "Quit after N ticks"},
            {"--no-draw", NULL, "Draw only the last frame"},
            {"--seed", "N", "Seed the random numbers"},
            {"--input", "FILE", "Scripted input; each line is: <tick> <action or source> <value>"},
            {"--screenshot", "FILE", "Write the last frame as a PNG"},
            {"--audio-out", "FILE", "Write the sound as a WAV"},
            {"--record", "FILE", "Keep the run's recording"},
            {"--log", "LEVEL", "trace, debug, info, warn (the default), error or off"},
            {0}},
    .run = play,
};

int main(int argc, char **argv) {
    os_survive_file_size_limit();
    if (argc < 2 || strcmp(argv[1], BUNDLE_FLAG) != 0)
        return command_failed("this program is the part that 'ghost export' puts into a game; "
                              "to play a game, use 'ghost run'");
    return command_run(argv[0], &player, argc - 2, argv + 2);
}
