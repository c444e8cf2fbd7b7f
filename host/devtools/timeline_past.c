// Moving the simulation through the run's past: keyframes, and the files and saves of each tick.
#include "devtools/timeline.h"

#include "core/sort.h"
#include "core/text.h"
#include "platform/clock.h"
#include "save/history.h"
#include "sim/edits.h"

// Keyframes are spaced by the seconds that their ticks take to run. In play they take at most
// LIVE_SHARE of that, and one takes a millisecond or SPARE_SHARE of the time that its tick leaves.
#define LIVE_SPACING 0.008
#define LIVE_SHARE 0.022
#define ALWAYS_SPARE 0.001
#define SPARE_SHARE 0.25
#define SEEK_SPACING 0.002
#define SEEK_SHARE 0.2

static void keep_keyframe(Timeline *timeline, RecordingPlace place, bool in_passing) {
    if (!(in_passing ? keyframes_keep_in_passing : keyframes_keep)(timeline->keyframes, &place))
        return;
    timeline->work = 0;
    timeline->kept_at = os_thread_cpu_seconds();
}

void timeline_note_start(Timeline *timeline) {
    saves_forget_changes(timeline->run->sim->host->saves);
    keyframes_drop_after(timeline->keyframes, NULL);
    keep_keyframe(timeline, recorder_place(timeline->run->recorder), false);
}

void timeline_note_tick(Timeline *timeline, double seconds) {
    const Simulation *sim = timeline->run->sim;
    saves_end_tick(sim->host->saves, sim->tick);
    timeline->work += seconds;
    if (timeline->work < LIVE_SPACING) return;
    double cost = keyframes_cost(timeline->keyframes);
    double spare = (1.0 / sim->host->config.tick_rate - seconds) * SPARE_SHARE;
    if (cost > timeline->work * LIVE_SHARE || cost > MAX(spare, ALWAYS_SPARE)) return;
    // Time that went to other programs is no work. This clock is too slow to read in every tick.
    timeline->work = MIN(timeline->work, os_thread_cpu_seconds() - timeline->kept_at);
    if (cost <= timeline->work * LIVE_SHARE)
        keep_keyframe(timeline, recorder_place(timeline->run->recorder), true);
}

// The read log knows also of the files that were first edited after `past` was read back.
static bool rewind_files(Timeline *timeline, bool tells_assets, Error *err) {
    Run *run = timeline->run;
    Buffer originals = {0};
    if (run->read_log) {
        read_log_repeat(run->read_log);
        read_log_write_news(run->read_log, &originals);
    }
    Bytes items = run->read_log ? buffer_bytes(&originals) : timeline->replayer.items;
    bool ok = replayer_rewind_files(&timeline->replayer, items, run->sim, tells_assets, err);
    buffer_free(&originals);
    return ok;
}

static bool start_over(Timeline *timeline, Error *err) {
    replayer_skip_to_last_start(&timeline->replayer);
    if (!rewind_files(timeline, true, err)) return false;
    keyframes_drop_after(timeline->keyframes, NULL); // None outlasts a start.
    replayer_step(&timeline->replayer, timeline->run->sim);
    keep_keyframe(timeline, replayer_place(&timeline->replayer), false);
    return true;
}

static bool restore(Timeline *timeline, int64_t tick, Error *err) {
    RecordingPlace place;
    if (!keyframes_restore(timeline->keyframes, tick, &place, err)) return false;
    replayer_go_to(&timeline->replayer, &place);
    return rewind_files(timeline, false, err);
}

bool timeline_jump(Timeline *timeline, Error *err) {
    Run *run = timeline->run;
    Simulation *sim = run->sim;
    if (!timeline->has_past) {
        run_flush(run);
        timeline->has_past = recorder_read_back(run->recorder, &timeline->past, err);
        if (!timeline->has_past) return false;
    }
    outbox_set_mode(sim->host->outbox, OUTBOX_REPEAT);
    int64_t nearest = keyframes_nearest(timeline->keyframes, timeline->target);
    timeline->halfway = (MAX(nearest, 0) + timeline->target) / 2;
    if (timeline->follows_past && !sim->halted && sim->tick <= timeline->target &&
        sim->tick >= nearest)
        return true;
    timeline->replayer = replayer_of(&timeline->past);
    timeline->work = 0;
    timeline->follows_past =
        nearest >= 0 ? restore(timeline, nearest, err) : start_over(timeline, err);
    return timeline->follows_past;
}

// Each keyframe on the way halves the distance that is left, so that the ticks just before the
// target are quick to reach too.
static void note_seeking(Timeline *timeline, double seconds) {
    int64_t tick = timeline->run->sim->tick;
    timeline->work += seconds;
    if (tick < timeline->halfway || timeline->work < SEEK_SPACING ||
        keyframes_cost(timeline->keyframes) > timeline->work * SEEK_SHARE)
        return;
    keep_keyframe(timeline, replayer_place(&timeline->replayer), false);
    if (timeline->work == 0) timeline->halfway = (tick + timeline->target) / 2;
}

bool timeline_play_on(Timeline *timeline, double seconds) {
    Simulation *sim = timeline->run->sim;
    double now = os_seconds(), deadline = now + seconds;
    while (sim->tick < timeline->target) {
        if (now > deadline) return false;
        // Only the last block needs each tick's checksums, for the recording to go on from.
        timeline->replayer.checks = timeline->target - sim->tick <= SUMS_BLOCK;
        Played played = replayer_step(&timeline->replayer, sim);
        if (played == PLAYED_ALL || !simulation_tidy(sim)) break;
        double before = now;
        now = os_seconds();
        if (played == PLAYED_TICK) note_seeking(timeline, now - before);
        if (!timeline->replayer.divergence.parts || timeline->inexact) continue;
        Error err;
        replayer_describe_divergence(&timeline->replayer, &err);
        LOG(sim->host->log, LOG_WARN, "replay", "the rewind is not exact: %s", err.message);
        timeline->inexact = true;
    }
    return true;
}

void timeline_note_edited(Timeline *timeline, const char *name) {
    if (!name_map_put(&timeline->edited, name, 0))
        LOG(timeline->run->sim->host->log, LOG_WARN, "replay", "no memory to reload %s", name);
}

void timeline_branch_off(Timeline *timeline) {
    Run *run = timeline->run;
    const Replayer *replayer = &timeline->replayer;
    timeline->branch = replayer_place(replayer);
    timeline->branch_tick = run->sim->tick;
    recorder_cut_back(run->recorder, replayer->items, &timeline->branch);
    if (recorder_block_is_full(run->recorder)) run_flush(run);
    paks_clear_overrides(run->sim->host->paks);
    timeline->follows_past = false;
    Reader later = replayer->reader;
    for (Item item; item_next(&later, &item);) {
        Reader record = reader_of(item.payload);
        for (FileEdit edit; item.kind == ITEM_EDIT && edits_next(&record, &edit);)
            timeline_note_edited(timeline, edit.name);
    }
    ARRAY(const char *) names = {0};
    for (size_t i = 0; i < timeline->edited.capacity; i++) {
        const char *name = timeline->edited.entries[i].name;
        if (name && !ARRAY_PUSH(&names, name)) break;
    }
    if (names.count > 0) {
        sort_stable(names.items, names.count, sizeof *names.items, text_compare_names);
        run_edit(run, names.items, names.count);
    }
    ARRAY_FREE(&names);
}
