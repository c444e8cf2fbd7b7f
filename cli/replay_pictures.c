#include "cli/replay_pictures.h"

#include "core/plain.h"
#include "devtools/film.h"
#include "devtools/timeline.h"

#include <inttypes.h>
#include <string.h>

#define DRAG_SECONDS 1.5

// Ticks count from the recording's beginning, across restarts.
typedef struct {
    Film film;
    int64_t from, to;
    ARRAY(int64_t) stops; // Of the timeline.
    int shown;            // Percent.
} Pictures;

bool pictures_are_wanted(const Arguments *arguments) {
    static const Flag flags[] = {PICTURE_FLAGS};
    for (size_t i = 0; i < COUNT_OF(flags); i++)
        if (arguments_has(arguments, flags[i].name)) return true;
    return false;
}

static bool read_flags(Pictures *pictures, const Arguments *arguments, const RunDesc *desc,
                       Error *err) {
    Film *film = &pictures->film;
    film->folder = arguments_value(arguments, "--frames");
    film->gif_path = arguments_value(arguments, "--gif");
    if (!film->folder && !film->gif_path)
        return error_set(err, "--from, --to and --scrub need --frames or --gif");
    if (desc->no_draw || desc->ticks >= 0 || !desc->game.fast ||
        arguments_has(arguments, "--debug"))
        return error_set(err,
                         "--no-draw, --ticks, --pace realtime and --debug cannot go with pictures");
    Replayer ahead = replayer_of(desc->replay);
    while (replayer_take_tick(&ahead, &(TickRecord){0})) pictures->to++;
    if (pictures->to == 0) return error_set(err, "%s has no ticks", arguments->words[0]);
    film->width = desc->shot_width;
    film->height = desc->shot_height;
    if (!arguments_integer(arguments, "--to", 1, pictures->to, &pictures->to, err) ||
        !arguments_integer(arguments, "--from", 1, pictures->to, &pictures->from, err))
        return false;
    for (int i = 0; i < arguments->flag_count; i++) {
        Arguments one = *arguments;
        one.flag_count = i + 1;
        int64_t stop;
        if (strcmp(arguments->flags[i].name, "--scrub") != 0) continue;
        if (!arguments_integer(&one, "--scrub", 1, pictures->to, &stop, err)) return false;
        if (!ARRAY_PUSH(&pictures->stops, stop)) return error_out_of_memory(err);
    }
    return true;
}

static void show_progress(Pictures *pictures, int64_t tick) {
    int percent =
        (int)(MAX(tick - pictures->from + 1, 0) * 100 / (pictures->to - pictures->from + 1));
    if (percent / 10 != pictures->shown / 10)
        plain_printf(stderr, "tick %" PRId64 " of %" PRId64 " (%d%%)\n", tick, pictures->to,
                     percent);
    pictures->shown = percent;
}

static bool play(Pictures *pictures, Run *run, Error *err) {
    film_begin(&pictures->film, run->sim);
    for (bool more = true; more && run->ticks_run < pictures->to;) {
        int64_t before = run->ticks_run;
        more = run_frame(run);
        if (run->ticks_run == before || run->ticks_run < pictures->from) continue;
        if (!film_add(&pictures->film, run->sim, 1, err)) return false;
        show_progress(pictures, run->ticks_run);
    }
    return pictures->film.count > 0 ||
           error_set(err, "the replay ended before tick %" PRId64, pictures->from);
}

static bool drag(Pictures *pictures, Timeline *timeline, int64_t stop, Error *err) {
    Simulation *sim = timeline->run->sim;
    int frames = (int)(DRAG_SECONDS * sim->host->config.tick_rate);
    int64_t start = timeline->target;
    for (int frame = 1; frame <= frames; frame++) {
        double part = (double)frame / frames, eased = part * part * (3 - 2 * part);
        timeline_seek(timeline, start + llround((double)(stop - start) * eased));
        while (timeline->mode == TIMELINE_SEEKING) timeline_advance(timeline, 0);
        if (!sim->halted) timeline_draw_game(timeline, 1);
        timeline_draw_in_frame(timeline);
        if (!film_add(&pictures->film, sim, 1, err) ||
            !render_present(sim->host->render, sim->host->window, err))
            return false;
    }
    return true;
}

static bool scrub(Pictures *pictures, Run *run, Error *err) {
    if (pictures->stops.count == 0 || run->failed) return true;
    if (run->sim->tick != run->ticks_run) return error_set(err, "--scrub cannot cross a restart");
    Timeline *timeline = timeline_create(run);
    if (!timeline) return error_out_of_memory(err);
    timeline_open(timeline);
    // What it has played, and the rest of a run of empty ticks.
    buffer_assign(&timeline->past.items,
                  (Bytes){run->replayer.items.data, run->replayer.reader.at});
    timeline->has_past = true;
    bool ok = !timeline->past.items.failed || error_out_of_memory(err);
    ARRAY_EACH (int64_t, stop, &pictures->stops) ok = ok && drag(pictures, timeline, *stop, err);
    timeline_destroy(timeline);
    run->replayer.quit_record = (TickRecord){0};
    return ok;
}

static int take(Pictures *pictures, const RunDesc *desc) {
    Error err, closing;
    const char *folder = pictures->film.folder;
    Run *run = !folder || os_make_folders(folder, &err) ? run_open(desc, &err) : NULL;
    if (!run) return command_failed("%s", err.message);
    bool ok = play(pictures, run, &err) && scrub(pictures, run, &err);
    ok = film_end(&pictures->film, run->sim, ok, &err);
    // The recording's end is still to be checked.
    if (ok && desc->ticks < 0 && pictures->stops.count == 0)
        while (run_frame(run)) continue;
    int status = run_close(run, &closing);
    if (!ok || closing.message[0]) return command_failed("%s", ok ? closing.message : err.message);
    return status;
}

int pictures_take(RunOptions *options, const Arguments *arguments) {
    Error err;
    Pictures pictures = {.from = 1};
    bool understood = read_flags(&pictures, arguments, &options->desc, &err);
    if (arguments_has(arguments, "--to")) options->desc.ticks = pictures.to;
    int status = understood ? take(&pictures, &options->desc)
                            : command_misused(arguments, "%s", err.message);
    ARRAY_FREE(&pictures.stops);
    return status;
}
