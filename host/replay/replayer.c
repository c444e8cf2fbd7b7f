#include "replay/replayer.h"

#include "assets/assets.h"
#include "core/checksum.h"
#include "core/text.h"
#include "physics/physics.h"
#include "sim/edits.h"

#include <inttypes.h>

enum { MOST_FILES_NAMED = 10 };

Replayer replayer_of(const Recording *recording) {
    Bytes items = buffer_bytes(&recording->items);
    return (Replayer){.items = items, .reader = reader_of(items), .checks = true};
}

// A record that borrows its bytes, for reading only.
static TickRecord borrowed(const Replayer *replayer, Bytes bytes) {
    return (TickRecord){{.data = (uint8_t *)bytes.data, .size = bytes.size}, replayer->items};
}

static bool restore(Simulation *sim, const FileEdit *edit, bool tells_assets, Error *err) {
    if (!edits_override(sim->host->paks, edit, err)) return false;
    int reloaded = 0;
    Error broken; // The recorded run met the same fault, and went on.
    if (tells_assets) assets_file_changed(sim->assets, edit->name, &reloaded, &broken);
    Config config;
    if (config_is_file(edit->name) &&
        config_load(&config, sim->host->paks, sim->host->desc.path, &broken)) {
        config_free(&sim->host->config);
        sim->host->config = config;
    }
    return true;
}

static bool restore_originals(Bytes originals, Simulation *sim, bool tells_assets, Error *err) {
    Reader items = reader_of(originals);
    for (Item item; item_next(&items, &item);) {
        Reader payload = reader_of(item.payload);
        FileEdit edit = {.kind = item.kind == ITEM_ABSENT ? EDIT_GONE : EDIT_KEPT};
        if ((item.kind != ITEM_ORIGINAL && item.kind != ITEM_ABSENT) ||
            !edits_read_name(&payload, edit.name))
            continue;
        edit.contents = reader_take(&payload, reader_left(&payload));
        if (!restore(sim, &edit, tells_assets, err)) return false;
    }
    return true;
}

// Gives `draw` the answers among these items: up to the next step, or else the first of each.
static void show_answers(Reader items, Inbox *inbox, bool until_step) {
    for (Item item; item_next(&items, &item);) {
        if (until_step &&
            (item.kind == ITEM_START || item.kind == ITEM_TICK || item.kind == ITEM_IDLE))
            return;
        if (item.kind != ITEM_SHOWN) continue;
        Reader payload = reader_of(item.payload);
        Bytes question = reader_sized(&payload);
        inbox_show(inbox, question, reader_sized(&payload), until_step);
    }
}

bool replayer_begin(const Replayer *replayer, Simulation *sim, Error *err) {
    inbox_set_replay(sim->host->inbox, true);
    show_answers(reader_of(replayer->items), sim->host->inbox, false);
    return restore_originals(replayer->items, sim, true, err);
}

bool replayer_rewind_files(const Replayer *replayer, Bytes originals, Simulation *sim,
                           bool tells_assets, Error *err) {
    int tick_rate = sim->host->config.tick_rate; // No edit changes it.
    bool ok = restore_originals(originals, sim, tells_assets, err);
    Reader items = reader_of((Bytes){replayer->items.data, replayer->reader.at});
    for (Item item; ok && item_next(&items, &item);) {
        Reader record = reader_of(item.payload);
        for (FileEdit edit; ok && item.kind == ITEM_EDIT && edits_next(&record, &edit);)
            ok = restore(sim, &edit, tells_assets, err);
    }
    sim->host->config.tick_rate = tick_rate;
    return ok;
}

static void compare_about(Reader *payload, Buffer *out) {
    Bytes version = reader_sized(payload), solver = reader_sized(payload);
    if (!text_equals(version, GHOST_VERSION))
        buffer_printf(out, "it was recorded with Ghost %.*s, and this is %s\n",
                      (int)MIN(version.size, 40), version.data, GHOST_VERSION);
    if (!text_equals(solver, physics_solver_name()))
        buffer_printf(out, "it was recorded with another solver, %.*s, and this is %s\n",
                      (int)MIN(solver.size, 40), solver.data, physics_solver_name());
}

// A file that is not there now may lie in a pak that the game has yet to mount.
static bool has_changed(const Simulation *sim, const char *name, uint64_t hash) {
    Error err;
    Buffer file = {0};
    bool changed = paks_read(sim->host->paks, name, &file, &err) &&
                   checksum_add(0, file.data, file.size) != hash;
    buffer_free(&file);
    return changed;
}

void replayer_list_differences(const Replayer *replayer, const Simulation *sim, Buffer *out) {
    Reader items = reader_of(replayer->items);
    int changed = 0;
    for (Item item; item_next(&items, &item);) {
        Reader payload = reader_of(item.payload);
        char name[PAK_PATH_MAX];
        if (item.kind == ITEM_ABOUT) compare_about(&payload, out);
        for (FileEdit edit; item.kind == ITEM_EDIT && edits_next(&payload, &edit);)
            if (edit.kind == EDIT_NOT_KEPT)
                buffer_printf(out, "an edit of %s was too large to record\n", edit.name);
        if (item.kind == ITEM_FILE && edits_read_name(&payload, name) &&
            has_changed(sim, name, reader_u64(&payload)) && ++changed <= MOST_FILES_NAMED)
            buffer_printf(out, "%s has changed since it was recorded\n", name);
    }
    if (changed > MOST_FILES_NAMED)
        buffer_printf(out, "%d more files have changed\n", changed - MOST_FILES_NAMED);
}

void replayer_skip_to_last_start(Replayer *replayer) {
    Reader ahead = replayer->reader;
    Item item;
    for (size_t at = ahead.at; item_next(&ahead, &item); at = ahead.at)
        if (item.kind == ITEM_START) replayer->reader.at = at;
}

// Gives the next item, with a run of empty ticks as that many ticks.
static bool next_item(Replayer *replayer, Item *out) {
    while (replayer->idle_left == 0) {
        replayer->idle_played = 0;
        replayer->idle_at = replayer->reader.at;
        if (reader_left(&replayer->reader) == 0 || !item_next(&replayer->reader, out)) return false;
        if (out->kind != ITEM_IDLE) return true;
        Reader payload = reader_of(out->payload);
        uint64_t count = reader_varint(&payload);
        replayer->idle_left = MIN(count, SUMS_BLOCK);
    }
    replayer->idle_left--;
    replayer->idle_played++;
    *out = (Item){.kind = ITEM_TICK};
    return true;
}

RecordingPlace replayer_place(const Replayer *replayer) {
    size_t offset = replayer->idle_played ? replayer->idle_at : replayer->reader.at;
    return (RecordingPlace){offset, replayer->idle_played, replayer->sums};
}

void replayer_go_to(Replayer *replayer, const RecordingPlace *place) {
    replayer->reader.at = MIN(place->offset, replayer->items.size);
    replayer->idle_left = replayer->idle_played = 0;
    replayer->sums = place->sums;
    for (uint64_t i = 0; i < place->idle; i++) next_item(replayer, &(Item){0});
}

bool replayer_take_tick(Replayer *replayer, TickRecord *out) {
    for (Item item; next_item(replayer, &item);) {
        if (item.kind != ITEM_TICK) continue;
        *out = borrowed(replayer, item.payload);
        return true;
    }
    return false;
}

static void play_start(Replayer *replayer, Simulation *sim, Bytes bytes) {
    Reader payload = reader_of(bytes);
    Origin origin = origin_read(&payload);
    TickRecord record = borrowed(replayer, reader_take(&payload, reader_left(&payload)));
    replayer->sums = (Sums){0};
    replayer->surveyed = 0;
    simulation_start(sim, &origin, &record);
}

static void play_tick(Replayer *replayer, Simulation *sim, const TickRecord *record) {
    simulation_tick(sim, record);
    uint64_t parts[PARTS_BY_TICK];
    if (replayer->checks) simulation_part_checksums(sim, PARTS_BY_TICK, parts);
    sums_add_tick(&replayer->sums, replayer->checks ? parts : NULL);
}

static bool has_edit_ahead(const Replayer *replayer) {
    Reader ahead = replayer->reader;
    for (Item item; item_next(&ahead, &item);)
        if (item.kind == ITEM_EDIT) return true;
    return false;
}

static bool matches_survey(Replayer *replayer, const Simulation *sim, Bytes survey) {
    const ScriptHooks *hooks = sim->host->desc.hooks;
    if (!sim->host->inbox->is_replay || !sim->started || sim->halted || !hooks->matches_survey)
        return true;
    replayer->divergence = (Divergence){MIN(replayer->surveyed + 1, sim->tick), sim->tick, 0};
    replayer->surveyed = sim->tick;
    return hooks->matches_survey(sim->script, survey, &replayer->difference);
}

bool replayer_take_difference(Replayer *replayer, const Simulation *sim) {
    Error *difference = &sim->host->inbox->difference;
    if (!difference->message[0]) return false;
    replayer->divergence = (Divergence){sim->tick, sim->tick, 0};
    replayer->difference = *difference;
    difference->message[0] = 0;
    return true;
}

static Played play_next(Replayer *replayer, Simulation *sim) {
    for (Item item; next_item(replayer, &item);) {
        TickRecord record = borrowed(replayer, item.payload);
        if (item.kind == ITEM_START) {
            play_start(replayer, sim, item.payload);
            return PLAYED_START;
        }
        if (!sim->events) continue;
        if (item.kind == ITEM_TICK) {
            // The recorded run may have drawn no frame here, and have mended the fault later.
            if (sim->halted_in_draw && has_edit_ahead(replayer)) simulation_lift_halt(sim);
            if (sim->halted) return PLAYED_ALL;
            play_tick(replayer, sim, &record);
            return PLAYED_TICK;
        }
        if (item.kind == ITEM_EDIT) {
            simulation_edit(sim, &record, true);
            return PLAYED_EDIT;
        }
        if (item.kind == ITEM_QUIT) replayer->quit_record = record;
        if (item.kind == ITEM_SURVEY && replayer->checks &&
            !matches_survey(replayer, sim, item.payload))
            return PLAYED_DIVERGED;
        if (item.kind != ITEM_SUMS) continue;
        uint64_t parts[PART_COUNT];
        simulation_part_checksums(sim, PART_COUNT, parts);
        replayer->divergence = sums_compare(&replayer->sums, parts, sim->tick, item.payload);
        if (replayer->checks && replayer->divergence.parts) return PLAYED_DIVERGED;
    }
    return PLAYED_ALL;
}

Bytes replayer_other_version(const Replayer *replayer) {
    Reader items = reader_of(replayer->items);
    Item item;
    if (!item_next(&items, &item) || item.kind != ITEM_ABOUT) return (Bytes){0};
    Reader payload = reader_of(item.payload);
    Bytes version = reader_sized(&payload);
    return text_equals(version, GHOST_VERSION) ? (Bytes){0} : version;
}

Played replayer_step(Replayer *replayer, Simulation *sim) {
    Inbox *inbox = sim->host->inbox;
    if (replayer_take_difference(replayer, sim) && replayer->checks) return PLAYED_DIVERGED;
    Played played = play_next(replayer, sim);
    if (inbox->is_replay && replayer->idle_left == 0) show_answers(replayer->reader, inbox, true);
    return played;
}

void replayer_describe_divergence(const Replayer *replayer, Error *err) {
    const Divergence *found = &replayer->divergence;
    if (found->first_tick == found->last_tick)
        error_set(err, "the replay diverged at tick %" PRId64, found->first_tick);
    else
        error_set(err, "the replay diverged between tick %" PRId64 " and tick %" PRId64,
                  found->first_tick, found->last_tick);
    error_append(err, "%s%s", found->parts ? ", in " : ": ",
                 found->parts ? "" : replayer->difference.message);
    sums_name_parts(found->parts, err);
    Bytes version = replayer_other_version(replayer);
    if (version.size > 0)
        error_append(err, "; it was recorded with Ghost %.*s", (int)MIN(version.size, 40),
                     version.data);
}
