// The panels of the profiler, of memory and of the log.
#include "audio/audio.h"
#include "devtools/panel.h"
#include "log/profiler.h"
#include "particles/particles.h"
#include "physics/physics.h"
#include "world/world.h"

#include <inttypes.h>

enum { MEAN_FRAMES = 60, MOST_LISTED = 12 };
#define GRAPH_HEIGHT 84.0f
#define SIXTIETH (1.0f / 60)
#define MEMORY_PERIOD 0.1 // Seconds.

static Rect take_graph(Inspector *in) {
    Rect graph = ui_next(in->ui, GRAPH_HEIGHT);
    ui_draw_rect(in->ui, graph, panel_color(in, UI_FIELD), 3, 0);
    return rect_inset(graph, 3, 3);
}

// One of `count` bars, the newest on the right. `from` and `to` are shares of the height.
static void draw_bar(Inspector *in, Rect graph, size_t age, size_t count, float from, float to,
                     Color color) {
    float width = graph.width / (float)count, right = graph.x + graph.width - (float)age * width;
    float top = roundf(graph.height * MIN(to, 1)), bottom = roundf(graph.height * MIN(from, 1));
    float left = roundf(right - width);
    ui_draw_rect(in->ui,
                 (Rect){left, graph.y + graph.height - top, roundf(right) - left, top - bottom},
                 color, 0, 0);
}

static void caption(Inspector *in, Rect graph, Bytes text) {
    Rect box = {graph.x, graph.y, ui_text_width(in->ui, text) + 8, ui_line_height(in->ui) + 2};
    ui_draw_rect(in->ui, box, color_faded(panel_color(in, UI_FIELD), 0.95f), 2, 0);
    ui_draw_text(in->ui, text, box, panel_color(in, UI_TEXT), TEXT_CENTER);
}

// The profiler

enum { GROUP_LUA, GROUP_COLLECTOR, GROUP_HOST, GROUP_PRESENT, GROUP_WAIT, GROUP_COUNT };

static int group_of(ProfilePart part) {
    if (profile_part_is_lua(part)) return GROUP_LUA;
    if (part == PROFILE_COLLECTOR) return GROUP_COLLECTOR;
    return part == PROFILE_PRESENT ? GROUP_PRESENT : part == PROFILE_WAIT ? GROUP_WAIT : GROUP_HOST;
}

static Color group_color(int group) {
    return (Color[]){
        PANEL_GOLD, PANEL_RED, PANEL_BLUE, PANEL_VIOLET, {0.24f, 0.26f, 0.33f, 1}}[group];
}

static void show_frames(Inspector *in) {
    const Profiler *profiler = in->subject->profiler;
    size_t count = profiler_frame_count(profiler);
    float worst = 0;
    for (size_t age = 0; age < count; age++)
        worst = MAX(worst, profiler_frame(profiler, age)->seconds);
    float top = SIXTIETH * CLAMP(ceilf(worst / SIXTIETH), 2, 6);
    Rect graph = take_graph(in);
    for (size_t age = 0; age < count; age++) {
        float shares[GROUP_COUNT] = {0}, from = 0;
        for (ProfilePart part = 0; part < PROFILE_PART_COUNT; part++)
            shares[group_of(part)] += profiler_frame(profiler, age)->parts[part] / top;
        for (int group = 0; group < GROUP_COUNT; group++) {
            draw_bar(in, graph, age, PROFILER_FRAMES, from, from + shares[group],
                     group_color(group));
            from += shares[group];
        }
    }
    Rect line = {graph.x, roundf(graph.y + graph.height * (1 - SIXTIETH / top)), graph.width, 1};
    ui_draw_rect(in->ui, line, color_faded(PANEL_GREEN, 0.7f), 0, 0);
    caption(in, graph, panel_format(in, "worst %.1f ms; the line is 16.7", worst * 1000));
}

static void show_parts(Inspector *in, const ProfileFrame *mean) {
    for (ProfilePart part = 0; part < PROFILE_PART_COUNT; part++) {
        if (part % 2 == 0) UI_ROW(in->ui, 0, 0);
        panel_gauge(in, profile_part_names[part],
                    panel_format(in, "%.2f ms", mean->parts[part] * 1000),
                    mean->parts[part] / mean->seconds, group_color(group_of(part)));
    }
    panel_gauge(in, "draw calls", panel_format(in, "%u", mean->draw_calls), 0, PANEL_BLUE);
}

static void show_scripts(Inspector *in, const ProfileFrame *mean) {
    ProfileZone zones[MOST_LISTED];
    size_t count = profiler_zones(in->subject->profiler, zones, MOST_LISTED);
    if (count) panel_heading(in, "Zones");
    for (size_t i = 0; i < count; i++)
        panel_gauge(
            in, zones[i].name,
            panel_format(in, "%.3g calls, %.2f ms", zones[i].calls, zones[i].seconds * 1000),
            zones[i].seconds / mean->seconds, PANEL_GREEN);
    ProfileFunction functions[MOST_LISTED];
    count = profiler_hottest(in->subject->profiler, functions, MOST_LISTED);
    panel_heading(in, "Hottest Lua functions");
    if (count == 0) panel_note(in, "No sample has found Lua running yet.");
    for (size_t i = 0; i < count; i++)
        panel_gauge(in, functions[i].name,
                    panel_format(in, "%s   %.0f%%", functions[i].place, functions[i].share * 100),
                    functions[i].share, PANEL_GOLD);
}

static void show_match(Inspector *in, const NetFigures *net) {
    panel_heading(in, "Online");
    panel_fact(in, "Ping", panel_format(in, "%.0f ms", net->ping * 1000));
    panel_fact(in, "Input delay", panel_format(in, "%d ticks", net->delay));
    panel_fact(in, "Predicted", panel_format(in, "%d ticks", net->predicted));
    panel_fact(in, "Rollbacks that corrected", panel_format(in, "%" PRId64, net->rollbacks));
    panel_fact(in, "Cost a frame", panel_format(in, "%.2f ms", net->rollback_seconds * 1000));
    panel_fact(in, "Waited", panel_format(in, "%" PRId64 " ticks", net->stalls));
    panel_fact(in, "Sent", panel_format(in, "%.1f kB/s", net->sent / 1000));
    ui_separator(in->ui);
}

void profiler_panel(Inspector *in) {
    if (in->subject->net) show_match(in, in->subject->net);
    const Profiler *profiler = in->subject->profiler;
    ProfileFrame mean = profiler_mean(profiler, MEAN_FRAMES);
    bool on = profiler_enabled(profiler);
    UI_ROW(in->ui, 84, 0, 54);
    if (ui_checkbox(in->ui, text_bytes("Measure"), &on))
        panel_request(in, REQUEST_SET_PROFILING, 1, (EventValue[]){event_flag(on)});
    ui_label(in->ui,
             mean.seconds > 0
                 ? panel_format(in, "%.0f fps, %.1f ms", 1 / mean.seconds, mean.seconds * 1000)
                 : (Bytes){0},
             panel_color(in, UI_TEXT), TEXT_CENTER);
    if (panel_button(in, "Reset")) panel_request(in, REQUEST_RESET_PROFILER, 0, NULL);
    if (!(mean.seconds > 0)) {
        panel_note(in, "Tick Measure to see where each frame's time goes. It goes on while the "
                       "inspector is closed.");
        return;
    }
    show_frames(in);
    ui_begin_scroll(in->ui, text_bytes("figures"), 0, 0);
    show_parts(in, &mean);
    show_scripts(in, &mean);
    ui_end_scroll(in->ui);
}

// Memory

void memory_sample(Inspector *in) {
    const Subject *subject = in->subject;
    size_t limit;
    if (subject->seconds < in->sampled_at + MEMORY_PERIOD) return;
    in->sampled_at = subject->seconds;
    in->lua_bytes[in->memory_samples++ % MEMORY_SAMPLES] =
        (float)subject->probe->memory(subject->script, &limit);
}

static void show_lua_memory(Inspector *in) {
    size_t limit, used = in->subject->probe->memory(in->subject->script, &limit);
    panel_gauge(in, "Lua",
                panel_format(in, "%s of %s", panel_size(used).text, panel_size(limit).text),
                (double)used / (double)limit, PANEL_GOLD);
    size_t count = MIN(in->memory_samples, MEMORY_SAMPLES);
    float peak = 1;
    for (size_t i = 0; i < count; i++) peak = MAX(peak, in->lua_bytes[i]);
    Rect graph = take_graph(in);
    for (size_t age = 0; age < count; age++)
        draw_bar(in, graph, age, MEMORY_SAMPLES, 0,
                 in->lua_bytes[(in->memory_samples - 1 - age) % MEMORY_SAMPLES] / peak,
                 color_faded(PANEL_GOLD, 0.6f));
    caption(in, graph, panel_format(in, "peak %s", panel_size((size_t)peak).text));
}

static void show_pool(Inspector *in, const char *name, size_t count, size_t most) {
    panel_gauge(in, name, panel_format(in, "%zu of %zu", count, most), (double)count / (double)most,
                PANEL_BLUE);
}

static void show_asset_memory(Inspector *in) {
    struct {
        const char *kind;
        size_t count, bytes;
    } kinds[32];
    size_t kind_count = 0, total = 1;
    AssetInfo info;
    for (uint32_t cursor = 0; assets_next(in->subject->assets, &cursor, &info);) {
        size_t at = 0;
        while (at < kind_count && strcmp(kinds[at].kind, info.kind) != 0) at++;
        if (!info.loaded || at == COUNT_OF(kinds)) continue;
        if (at == kind_count)
            kinds[kind_count++].kind = info.kind, kinds[at].count = kinds[at].bytes = 0;
        kinds[at].count++;
        kinds[at].bytes += info.bytes;
        total += info.bytes;
    }
    if (kind_count) panel_heading(in, "Assets");
    for (size_t i = 0; i < kind_count; i++)
        panel_gauge(in, kinds[i].kind,
                    panel_format(in, "%zu in %s", kinds[i].count, panel_size(kinds[i].bytes).text),
                    (double)kinds[i].bytes / (double)total, PANEL_GREEN);
}

void memory_panel(Inspector *in) {
    const Subject *subject = in->subject;
    RenderStats stats = render_stats(subject->render);
    show_lua_memory(in);
    panel_heading(in, "Pools");
    show_pool(in, "Entities", world_count(subject->world), WORLD_MAX_ENTITIES);
    show_pool(in, "Bodies", physics_body_count(subject->physics), PHYSICS_MAX_BODIES);
    show_pool(in, "Voices", (size_t)audio_voice_count(subject->audio), AUDIO_MAX_VOICES);
    panel_fact(in, "Particles", panel_format(in, "%u", particles_count(subject->particles)));
    panel_fact(in, "The world's arrays", text_bytes(panel_size(world_memory(subject->world)).text));
    panel_fact(in, "Textures on the GPU",
               panel_format(in, "%u in %s", stats.textures, panel_size(stats.texture_bytes).text));
    show_asset_memory(in);
}

// The log

static void log_controls(Inspector *in) {
    const Log *log = in->subject->log;
    UI_ROW(in->ui, 0, 0, 0, 0, 0, 0);
    for (LogLevel level = 0; level <= LOG_OFF; level++)
        if (ui_tab(in->ui, text_bytes(log_level_names[level]), level == log_level(log)))
            panel_request(in, REQUEST_SET_LOG_LEVEL, 1, (EventValue[]){event_integer(level)});
    for (LogSwitch which = 0; which < LOG_SWITCH_COUNT; which++) {
        if (which % 3 == 0) UI_ROW(in->ui, 0, 0, 0);
        bool usable = which != LOG_FILE || log_has_file(log), on = usable && log_switch(log, which);
        ui_set_enabled(in->ui, usable);
        if (ui_checkbox(in->ui, text_bytes(log_switch_names[which]), &on))
            panel_request(in, REQUEST_SET_LOG_SWITCH, 2,
                          (EventValue[]){event_integer(which), event_flag(on)});
    }
    ui_set_enabled(in->ui, true);
    panel_filter(in, &in->log_filter, "Filter");
    if (log_dropped(log))
        ui_label(in->ui, panel_format(in, "%" PRIu64 " lines were dropped.", log_dropped(log)),
                 PANEL_GOLD, TEXT_LEFT);
}

static void show_log_line(Inspector *in, const LogLine *line) {
    const Log *log = in->subject->log;
    Color faint = panel_color(in, UI_FAINT);
    const Color colors[] = {faint, faint, panel_color(in, UI_TEXT), PANEL_GOLD, PANEL_RED, faint};
    buffer_clear(&in->text);
    if (log_switch(log, LOG_TIMESTAMPS)) buffer_printf(&in->text, "%.2f ", line->seconds);
    if (log_switch(log, LOG_MODULES)) buffer_printf(&in->text, "%s: ", line->module);
    buffer_append_text(&in->text, line->text);
    if (line->repeats) buffer_printf(&in->text, " (×%u)", line->repeats + 1);
    panel_lines(in, buffer_bytes(&in->text), colors[line->level]);
}

void log_panel(Inspector *in) {
    const Log *log = in->subject->log;
    log_controls(in);
    if (in->log_seen != log_revision(log)) {
        in->log_seen = log_revision(log);
        in->log_count = log_recent(log, in->log_lines, LOG_RECENT_LINES);
    }
    ui_begin_scroll(in->ui, text_bytes("lines"), 0, UI_SCROLL_FRAMED | UI_SCROLL_FOLLOWS);
    if (in->log_count == 0) panel_note(in, "Nothing has been logged at this level.");
    panel_set_dense(in, true);
    for (const LogLine *line = in->log_lines; line < in->log_lines + in->log_count; line++)
        if (panel_matches(&in->log_filter, line->text) ||
            panel_matches(&in->log_filter, line->module))
            show_log_line(in, line);
    ui_end_scroll(in->ui);
    panel_set_dense(in, false);
}
