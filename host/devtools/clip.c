#include "devtools/clip.h"

#include "core/plain.h"
#include "devtools/timeline.h"

enum { CLIP_SECONDS = 10 };

void clip_begin(Clip *clip, Timeline *timeline) {
    const Simulation *sim = timeline->run->sim;
    if (clip->timeline || sim->tick == 0) return;
    *clip =
        (Clip){timeline, {.gif_path = clip->path}, .resumes = timeline->mode == TIMELINE_CLOSED};
    int number = 0;
    do snprintf(clip->path, sizeof clip->path, "%s-%d.gif", sim->host->config.id, ++number);
    while (os_file_info(clip->path).kind != OS_MISSING);
    if (clip->resumes) timeline_open(timeline);
    clip->last = timeline->target;
    clip->next = MAX(clip->last - (int64_t)CLIP_SECONDS * sim->host->config.tick_rate, 0) + 1;
    film_begin(&clip->film, sim);
    timeline_seek(timeline, clip->next);
}

void clip_cancel(Clip *clip) {
    if (clip->timeline) film_end(&clip->film, clip->timeline->run->sim, false, &(Error){""});
    clip->timeline = NULL;
}

void clip_advance(Clip *clip) {
    Timeline *timeline = clip->timeline;
    if (!timeline || timeline->mode == TIMELINE_SEEKING) return;
    Run *run = timeline->run;
    if (timeline->mode != TIMELINE_PAUSED || timeline->target != clip->next) {
        clip_cancel(clip); // The user has taken the timeline over.
        return;
    }
    Error err;
    int step = gif_ticks_a_frame(run->sim->host->config.tick_rate);
    bool ok = film_add(&clip->film, run->sim, step, &err); // The last frame drew this tick.
    clip->next += step;
    if (ok && clip->next <= clip->last) {
        timeline_seek(timeline, clip->next);
        return;
    }
    if (film_end(&clip->film, run->sim, ok, &err))
        plain_printf(stderr, "ghost: saved %s\n", clip->path);
    else
        run_print_fault(run, &err);
    clip->timeline = NULL;
    timeline_seek(timeline, clip->last);
    timeline->resumes = clip->resumes;
}
