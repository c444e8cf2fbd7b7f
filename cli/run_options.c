#include "cli/run_options.h"

#include "cli/outputs.h"
#include "core/nearest.h"
#include "core/text.h"
#include "platform/clock.h"
#include "script/script.h"

enum { REWIND_MEGABYTES = 256 };

static bool read_choice(const Arguments *arguments, const char *flag, const char *const *names,
                        int *out, Error *err) {
    const char *value = arguments_value(arguments, flag);
    if (!value) return true;
    *out = text_index(names, value);
    if (*out >= 0) return true;
    error_set(err, "%s cannot be '%s'", flag, value);
    return nearest_suggest_from(names, value, err);
}

static bool read_lists(RunOptions *options, const Arguments *arguments, Error *err) {
    for (int i = 0; i < arguments->flag_count; i++)
        if (strcmp(arguments->flags[i].name, "--mount") == 0 &&
            !ARRAY_PUSH(&options->mounts, arguments->flags[i].value))
            return error_out_of_memory(err);
    for (int i = 0; i < arguments->rest_count; i++)
        buffer_append(&options->arguments, arguments->rest[i], strlen(arguments->rest[i]) + 1);
    return !options->arguments.failed || error_out_of_memory(err);
}

static bool read_debugging(RunOptions *options, const Arguments *arguments, Error *err) {
    options->debug_port = -1;
    options->debug_wait = arguments_has(arguments, "--debug-wait");
    if (!arguments_integer(arguments, "--debug", 0, UINT16_MAX, &options->debug_port, err))
        return false;
    return !options->debug_wait || options->debug_port >= 0 ||
           error_set(err, "--debug-wait needs --debug PORT");
}

static bool read_history(RunDesc *desc, const Arguments *arguments, Error *err) {
    int64_t ticks = 0, megabytes = REWIND_MEGABYTES;
    if (!arguments_integer(arguments, "--check-rollback", 1, ROLLBACK_MAX_TICKS, &ticks, err) ||
        !arguments_integer(arguments, "--rewind-memory", 0, 65536, &megabytes, err))
        return false;
    desc->check_rollback = (int)ticks;
    desc->rewind_bytes = (size_t)megabytes << 20;
    return !ticks || !desc->game.trust ||
           error_set(err, "--check-rollback cannot go with --trust: real files and C modules "
                          "cannot be rolled back");
}

static bool read_size(RunDesc *desc, const Arguments *arguments, Error *err) {
    const char *text = arguments_value(arguments, "--size");
    if (!text) return true;
    char *end;
    long long width = strtoll(text, &end, 10),
              height = *end == 'x' ? strtoll(end + 1, &end, 10) : 0;
    if (*end || MIN(width, height) < 1 || MAX(width, height) > WINDOW_MAX_SIZE)
        return error_set(err,
                         "--size takes a width and a height of up to %d, as in 1920x1080, not '%s'",
                         WINDOW_MAX_SIZE, text);
    desc->shot_width = (int)width;
    desc->shot_height = (int)height;
    return desc->screenshot_path || arguments_has(arguments, "--frames") ||
           arguments_has(arguments, "--gif") ||
           error_set(err, "--size needs --screenshot, or in a replay --frames or --gif");
}

static bool read_online(OnlineDesc *online, const Arguments *arguments, Error *err) {
    int64_t players = 0, delay = 0, jitter = 0, loss = 0;
    if (!arguments_integer(arguments, "--players", 2, INPUT_PLAYERS, &players, err) ||
        !arguments_integer(arguments, "--net-delay", 0, BAD_LINE_MOST_MS, &delay, err) ||
        !arguments_integer(arguments, "--net-jitter", 0, BAD_LINE_MOST_MS, &jitter, err) ||
        !arguments_integer(arguments, "--net-loss", 0, BAD_LINE_MOST_LOSS, &loss, err))
        return false;
    *online =
        (OnlineDesc){.host = arguments_value(arguments, "--host"),
                     .join = arguments_value(arguments, "--join"),
                     .relay = arguments_value(arguments, "--relay"),
                     .room = arguments_value(arguments, "--room"),
                     .name = arguments_value(arguments, "--name"),
                     .players = (int)players,
                     .watches = arguments_has(arguments, "--watch"),
                     .line = {(double)delay / 1000, (double)jitter / 1000, (double)loss / 100}};
    if (!!online->host + !!online->join + !!online->relay > 1)
        return error_set(err, "give only one of --host, --join and --relay");
    if (online->room && !online->relay) return error_set(err, "--room needs --relay ADDRESS");
    return online_is_asked(online) || !(players || online->watches || online->name) ||
           error_set(err, "--players, --name and --watch need --host, --join or --relay");
}

bool run_options_read(RunOptions *options, const Arguments *arguments, const char *path,
                      bool headless, Error *err) {
    static const char *const paces[] = {"realtime", "fast", NULL};
    *options = (RunOptions){0};
    int fast = headless, level = LOG_WARN;
    int64_t ticks = -1, seed = headless ? 0 : (int64_t)(os_random_seed() >> 32);
    if (!read_choice(arguments, "--pace", paces, &fast, err) ||
        !read_choice(arguments, "--log", log_level_names, &level, err) ||
        !arguments_integer(arguments, "--ticks", 0, INT64_MAX, &ticks, err) ||
        !arguments_integer(arguments, "--seed", INT64_MIN, INT64_MAX, &seed, err) ||
        !read_debugging(options, arguments, err) || !read_lists(options, arguments, err) ||
        !outputs_check_flags(arguments, err))
        return false;
    options->pak_list = arguments_value(arguments, "--paks");
    options->desc = (RunDesc){
        .game = {.path = path,
                 .mounts = options->mounts.items,
                 .mount_count = options->mounts.count,
                 .mods_folder = arguments_value(arguments, "--mods"),
                 .no_mods = arguments_has(arguments, "--no-mods"),
                 .plugin = arguments_value(arguments, "--plugin"),
                 .save_dir = arguments_value(arguments, "--save-dir"),
                 .log_level = (LogLevel)level,
                 .log_path = arguments_value(arguments, "--log-file"),
                 .headless = headless,
                 .fast = fast,
                 .audio_out = arguments_value(arguments, "--audio-out"),
                 .touch = arguments_has(arguments, "--touch"),
                 .trust = arguments_has(arguments, "--trust"),
                 .hooks = &script_hooks},
        .origin = {.seed = (uint64_t)seed,
                   .unix_time = headless ? ORIGIN_HEADLESS_TIME : (int64_t)os_unix_time(),
                   .headless = headless,
                   .reload = !arguments_has(arguments, "--no-reload"),
                   .arguments = buffer_bytes(&options->arguments)},
        .no_draw = arguments_has(arguments, "--no-draw"),
        .keep_going = arguments_has(arguments, "--keep-going"),
        .ticks = ticks,
        .input_path = arguments_value(arguments, "--input"),
        .screenshot_path = arguments_value(arguments, "--screenshot"),
        .profile_path = arguments_value(arguments, "--profile"),
        .record_path = arguments_value(arguments, "--record"),
    };
    if (options->desc.game.plugin && !options->desc.game.trust)
        return error_set(err, "--plugin needs --trust: a plug-in can do whatever you can");
    return read_size(&options->desc, arguments, err) &&
           read_online(&options->desc.online, arguments, err) &&
           read_history(&options->desc, arguments, err);
}

void run_options_free(RunOptions *options) {
    ARRAY_FREE(&options->mounts);
    buffer_free(&options->arguments);
}
