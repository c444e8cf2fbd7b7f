// The step that applies changed files to game.json, the assets and the scripts.
#include "assets/assets.h"
#include "core/text.h"
#include "sim/console_step.h"
#include "sim/edits.h"
#include "sim/simulation.h"

typedef struct {
    ARRAY(const char *) names;
    Arena storage;
} Names;

void change_report_free(ChangeReport *report) {
    buffer_free(&report->reloaded);
    buffer_free(&report->notices);
    buffer_free(&report->problem);
}

void change_report_problem(ChangeReport *report, const char *message) {
    buffer_printf(&report->problem, "%s%s", report->problem.size ? "\n" : "", message);
}

static bool differs(const Config *a, const Config *b, const char *key) {
    const json_t *first = json_object_get(a->file.root, key);
    const json_t *second = json_object_get(b->file.root, key);
    return (first || second) && !json_equal(first, second);
}

static void note_unapplied(Game *game, const Config *fresh) {
    static const char *const at_restart[] = {"paks", "manifest", "limits", NULL};
    static const char *const at_launch[] = {
        "id", "width", "height", "pixel_art", "tick_rate", "vsync", "fullscreen", "scaling", NULL};
    const char *file = config_name(game->paks);
    for (const char *const *key = at_restart; *key; key++)
        if (differs(&game->config, fresh, *key))
            buffer_printf(&game->changes.notices, "%s: '%s' applies at a restart\n", file, *key);
    for (const char *const *key = at_launch; *key; key++)
        if (differs(&game->config, fresh, *key))
            buffer_printf(&game->changes.notices, "%s: '%s' applies when Ghost is next started\n",
                          file, *key);
}

static bool reload_config(Game *game, Error *err) {
    Config fresh;
    if (!config_load(&fresh, game->paks, game->desc.path, err)) return false;
    if (game->sim.started && !game_bind_actions(game, &fresh, err)) {
        config_free(&fresh);
        return false;
    }
    note_unapplied(game, &fresh);
    if (fresh.window.title && differs(&game->config, &fresh, "title"))
        window_set_title(game->window, fresh.window.title);
    fresh.tick_rate = game->config.tick_rate;
    config_free(&game->config);
    game->config = fresh;
    return true;
}

static void reload_data(Game *game, const char *name) {
    Error err;
    int reloaded = 0;
    bool is_config = config_is_file(name);
    if (!assets_file_changed(game->assets, name, &reloaded, &err) ||
        (is_config && !reload_config(game, &err)))
        change_report_problem(&game->changes, err.message);
    else if (reloaded > 0 || is_config)
        buffer_printf(&game->changes.reloaded, "%s\n", name);
}

// Lists the record's files. A played record's contents stand in for what is on disk now.
static bool admit_files(Game *game, Names *out, Error *err) {
    Reader reader = record_reader(&game->record);
    for (FileEdit edit; edits_next(&reader, &edit);) {
        const char *name = arena_text(&out->storage, edit.name);
        if (!name || !ARRAY_PUSH(&out->names, name)) return error_out_of_memory(err);
        if (game->stepping == STEP_PLAYED && !edits_override(game->paks, &edit, err)) return false;
    }
    return true;
}

bool game_edit(Game *game, const TickRecord *edits, bool played) {
    if (is_console_step(edits)) {
        Buffer unheard = {0};
        game_console(game, edits, played, &unheard);
        buffer_free(&unheard);
        return true;
    }
    game_begin_step(game, played ? edits : NULL);
    if (!played) buffer_append(&game->record.bytes, edits->bytes.data, edits->bytes.size);
    change_report_free(&game->changes);
    Error err;
    Names changed = {0};
    bool ok = admit_files(game, &changed, &err) || failure_set(&game->failure, "%s", err.message);
    if (ok) {
        ARRAY_EACH (const char *, name, &changed.names) reload_data(game, *name);
        if (game->sim.started)
            ok = game->desc.hooks->reload(game->sim.script, changed.names.items,
                                          changed.names.count, &game->changes, &game->failure);
    }
    ARRAY_FREE(&changed.names);
    arena_free(&changed.storage);
    if (ok && game->sim.started && game->changes.problem.size == 0) game->halted = false;
    return game_end_step(game, ok);
}
