// The step that applies changed files to game.json, the assets and the scripts.
#include "assets/assets.h"
#include "assets/shader.h"
#include "input/devices.h"
#include "render/shading.h"
#include "sim/console_step.h"
#include "sim/edits.h"
#include "sim/step.h"

#include <string.h>

typedef struct {
    ARRAY(const char *) names;
    Arena storage;
} Names;

void change_report_free(ChangeReport *report) {
    ARRAY_FREE(&report->reloaded);
    arena_free(&report->names);
    buffer_free(&report->notices);
    buffer_free(&report->problem);
    report->needs_restart = false;
}

bool change_report_has(const ChangeReport *report, const char *name) {
    ARRAY_EACH (const char *const, known, &report->reloaded)
        if (strcmp(*known, name) == 0) return true;
    return false;
}

void change_report_reloaded(ChangeReport *report, const char *name) {
    if (change_report_has(report, name)) return;
    const char *copy = arena_text(&report->names, name);
    if (copy) (void)ARRAY_PUSH(&report->reloaded, copy);
}

void change_report_problem(ChangeReport *report, const char *message) {
    buffer_printf(&report->problem, "%s%s", report->problem.size ? "\n" : "", message);
}

static bool differs(const Config *a, const Config *b, const char *key) {
    const json_t *first = json_object_get(a->file.root, key);
    const json_t *second = json_object_get(b->file.root, key);
    return (first || second) && !json_equal(first, second);
}

static void note_unapplied(Simulation *sim, const Config *fresh) {
    static const char *const at_restart[] = {"paks", "manifest", "limits", "mods", NULL};
    static const char *const at_launch[] = {"id",        "width", "height",     "pixel_art",
                                            "tick_rate", "vsync", "fullscreen", "scaling",
                                            "icon",      NULL};
    const char *file = config_name(sim->host->paks);
    for (const char *const *key = at_restart; *key; key++)
        if (differs(&sim->host->config, fresh, *key))
            buffer_printf(&sim->changes.notices, "%s: '%s' applies at a restart\n", file, *key);
    for (const char *const *key = at_launch; *key; key++)
        if (differs(&sim->host->config, fresh, *key))
            buffer_printf(&sim->changes.notices, "%s: '%s' applies when Ghost is next started\n",
                          file, *key);
}

static bool reload_config(Simulation *sim, Error *err) {
    Config fresh;
    if (!config_load(&fresh, sim->host->paks, sim->host->desc.path, err)) return false;
    if (sim->started && !simulation_bind_actions(sim, &fresh, err)) {
        config_free(&fresh);
        return false;
    }
    note_unapplied(sim, &fresh);
    if (fresh.window.title && differs(&sim->host->config, &fresh, "title"))
        window_settings_set_title(&sim->window.settings, fresh.window.title);
    if (differs(&sim->host->config, &fresh, "touch"))
        input_devices_resync(sim->host->input_devices);
    fresh.tick_rate = sim->host->config.tick_rate;
    config_free(&sim->host->config);
    sim->host->config = fresh;
    return true;
}

static void reload_data(Simulation *sim, const char *name) {
    Error err;
    int reloaded = 0;
    bool is_config = config_is_file(name);
    if (!assets_file_changed(sim->assets, name, &reloaded, &err) ||
        (is_config && !reload_config(sim, &err)))
        change_report_problem(&sim->changes, err.message);
    else if (reloaded > 0 || is_config)
        change_report_reloaded(&sim->changes, name);
}

bool simulation_attempt(Simulation *sim, bool (*attempt)(void *context), void *context) {
    Error unused;
    SimulationSnapshot before = {0};
    bool is_saved = simulation_save(sim, &before, &unused);
    outbox_begin_trial(sim->host->outbox);
    bool ok = attempt(context);
    outbox_end_trial(sim, ok);
    if (!ok && is_saved) simulation_roll_back(sim, &before, &unused);
    region_copy_free(&before);
    return ok;
}

typedef struct {
    Simulation *sim;
    const char *name;
    Error *refusal;
} ShaderTrial;

// Compiles the shaders that the file changes. It never succeeds, so that nothing stays.
static bool try_shaders(void *context) {
    const ShaderTrial *trial = context;
    Assets *assets = trial->sim->assets;
    uint32_t before = assets_stamp(assets);
    Error err;
    AssetInfo info;
    assets_file_changed(assets, trial->name, &(int){0}, &err);
    for (uint32_t cursor = 0; assets_next(assets, &cursor, &info);)
        if (assets_shader(assets, info.handle) && assets_revision(assets, info.handle) > before &&
            !render_prepare_shader(trial->sim->host->render, info.handle, &err))
            *trial->refusal = err;
    return false;
}

bool simulation_admits_file(Simulation *sim, const char *name, Error *err) {
    err->message[0] = 0;
    if (sim->started && asset_kind_of_file(name) == &shader_kind)
        simulation_attempt(sim, try_shaders, &(ShaderTrial){sim, name, err});
    return !err->message[0];
}

// Lists the record's files. A played record's contents stand in for what is on disk now.
static bool admit_files(Simulation *sim, Names *out, Error *err) {
    Reader reader = record_reader(&sim->host->inbox->record);
    for (FileEdit edit; edits_next(&reader, &edit);) {
        const char *name = arena_text(&out->storage, edit.name);
        if (!name || !ARRAY_PUSH(&out->names, name)) return error_out_of_memory(err);
        if (sim->host->inbox->stepping == STEP_PLAYED &&
            !edits_override(sim->host->paks, &edit, err))
            return false;
    }
    return true;
}

bool simulation_edit(Simulation *sim, const TickRecord *edits, bool played) {
    if (is_console_step(edits)) {
        Buffer unheard = {0};
        simulation_console(sim, edits, played, &unheard);
        buffer_free(&unheard);
        return true;
    }
    simulation_begin_step(sim, played ? edits : NULL);
    if (!played)
        buffer_append(&sim->host->inbox->record.bytes, edits->bytes.data, edits->bytes.size);
    change_report_free(&sim->changes);
    Error err;
    Names changed = {0};
    bool ok = admit_files(sim, &changed, &err) || failure_set(&sim->failure, "%s", err.message);
    if (ok) {
        ARRAY_EACH (const char *, name, &changed.names) reload_data(sim, *name);
        if (sim->started)
            ok = sim->host->desc.hooks->reload(sim->script, changed.names.items,
                                               changed.names.count, &sim->changes, &sim->failure);
    }
    ARRAY_FREE(&changed.names);
    arena_free(&changed.storage);
    if (ok && sim->started && sim->changes.problem.size == 0) sim->halted = false;
    return simulation_end_step(sim, ok);
}
