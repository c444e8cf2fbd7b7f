// The options that `ghost run`, `ghost replay` and the player share.
#pragma once

#include "cli/command.h"
#include "game/run.h"

// clang-format off
#define GAME_FLAGS \
    {"--mount", "ARCHIVE", "Mount an archive or folder over the game; may be repeated"}, \
    {"--mods", "DIR", "Take the player's mods from there, and not from the game's mods folder"}, \
    {"--no-mods", NULL, "Ignore the mods folder"}, \
    {"--log", "LEVEL", "trace, debug, info, warn (the default), error or off"}, \
    {"--log-file", "FILE", "Append the log to a file as well"}, \
    {"--plugin", "FILE", "With --trust: load this native plug-in"}, \
    {"--trust", NULL, "Give scripts the full io, os, debug and C modules"}

#define ROLLBACK_FLAG \
    {"--check-rollback", "N", "After each tick, play the last N again, and fail on a difference"}

#define ONLINE_FLAGS \
    {"--host", "ADDRESS", "Host an online match, at an address such as 127.0.0.1:7777"}, \
    {"--join", "ADDRESS", "Join the match that is hosted there"}, \
    {"--relay", "ADDRESS", "Open a room on that relay, or with --room join one"}, \
    {"--room", "CODE", "The room to join"}, \
    {"--players", "N", "How many play in the room that is opened, 2 to 4"}, \
    {"--name", "NAME", "The player's name online"}, \
    {"--watch", NULL, "Be a spectator"}, \
    {"--net-delay", "MS", "Imitate a bad line: add this to the round trip"}, \
    {"--net-jitter", "MS", "Add up to so much more"}, \
    {"--net-loss", "PERCENT", "Lose this share of the packets, each way"}

#define RUN_FLAGS \
    {"--headless", NULL, "Use no display and no sound device"}, \
    {"--pace", "realtime|fast", "fast: one tick and one draw a frame (the default when headless)"}, \
    {"--ticks", "N", "Quit after N ticks, once the last has been drawn"}, \
    {"--no-draw", NULL, "Draw only the last frame"}, \
    {"--screenshot", "FILE", "Write the last frame as a PNG"}, \
    {"--size", "WxH", "Take pictures as in a window of this size (default: the game's)"}, \
    {"--audio-out", "FILE", "Write the mix as a 16-bit stereo WAV"}, \
    {"--seed", "N", "Seed math.random (default: random in a window, 0 headless)"}, \
    {"--input", "FILE", "Scripted input; each line is: <tick> <action or source> <value>"}, \
    {"--record", "FILE", "Keep the run's recording, for ghost replay"}, \
    {"--profile", "FILE", "Turn the profiler on, and write a Chrome trace at the end"}, \
    {"--debug", "PORT", "Let an editor debug the game, on this port of 127.0.0.1 (0: any)"}, \
    {"--debug-wait", NULL, "With --debug: start only once the editor has set its breakpoints"}, \
    {"--save-dir", "DIR", "Keep saves there, and not in the user's data folder"}, \
    {"--paks", "LIST", "Mount the sources of a pak list in place of its paks, so that they reload"}, \
    {"--no-reload", NULL, "Do not watch the game's files"}, \
    {"--keep-going", NULL, "Headless: wait for a fix after an error, as a window does"}, \
    GAME_FLAGS
// clang-format on

typedef struct {
    RunDesc desc;
    ARRAY(const char *) mounts;
    Buffer arguments;
    const char *pak_list; // May be NULL.
    int64_t debug_port;   // Negative: none.
    bool debug_wait;
} RunOptions;

// Reads those of RUN_FLAGS that were given. Free the options whether or not it fails.
bool run_options_read(RunOptions *options, const Arguments *arguments, const char *path,
                      bool headless, Error *err);
void run_options_free(RunOptions *options);
// Runs the game with the developer's tools, and prints what kept it from running. Returns the exit
// status.
int run_options_play(const RunOptions *options);
