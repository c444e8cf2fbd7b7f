// The inside of the inspector, and what its panels share.
#pragma once

#include "assets/assets.h"
#include "core/text.h"
#include "devtools/inspector.h"

enum { MEMORY_SAMPLES = 240 };

typedef struct {
    AssetInfo info;
    int count; // Above 0 in a heading, whose `info.bytes` are those of all under it.
} AssetRow;

struct Inspector {
    Ui *ui;
    const Subject *subject; // These two, during a frame.
    EventQueue *requests;
    Panel panel;
    bool arrived; // The panel has not been shown since it was chosen.
    float width;
    bool on_left, resizing;
    Buffer text; // For passing use.

    Console *console;
    Prompt prompt;
    bool submitted;

    Picked picked;
    bool lists_bodies, outlines, picks;
    Buffer world_filter;
    ARRAY(Handle) things;

    EventHistory history;
    Buffer event_filter;

    Buffer asset_filter, font_sample;
    ARRAY(AssetRow) asset_rows;
    Handle asset;

    float lua_bytes[MEMORY_SAMPLES];
    size_t memory_samples;
    double sampled_at;

    Buffer log_filter;
    LogLine log_lines[LOG_RECENT_LINES];
    size_t log_count;
    uint64_t log_seen;
};

void console_panel(Inspector *in);
void world_panel(Inspector *in);
void lua_panel(Inspector *in);
void events_panel(Inspector *in);
void assets_panel(Inspector *in);
void audio_panel(Inspector *in);
void input_panel(Inspector *in);
void profiler_panel(Inspector *in);
void memory_panel(Inspector *in);
void log_panel(Inspector *in);

// Over the game and behind the window: outlines, and the mark on what is picked.
void world_markings(Inspector *in);
void asset_preview(Inspector *in, const AssetInfo *asset);
void memory_sample(Inspector *in);

#define PANEL_RED ((Color){1, 0.48f, 0.48f, 1})
#define PANEL_GOLD ((Color){1, 0.8f, 0.35f, 1})
#define PANEL_GREEN ((Color){0.55f, 0.86f, 0.58f, 1})
#define PANEL_BLUE ((Color){0.55f, 0.76f, 1, 1})
#define PANEL_VIOLET ((Color){0.8f, 0.65f, 1, 1})

UiTheme panel_theme(void);
// Closely set lines of a fixed-width font, until the next call.
void panel_set_dense(Inspector *in, bool dense);
static inline Color panel_color(const Inspector *in, UiColor which) {
    return ui_theme(in->ui)->colors[which];
}

// `values` follow the request's number.
void panel_request(Inspector *in, InspectorRequest request, int count, const EventValue *values);
// The text lasts until the next call.
Bytes panel_format(Inspector *in, const char *format, ...) PRINTF_LIKE(2, 3);

typedef struct {
    char text[16];
} SizeText;

SizeText panel_size(size_t bytes);
bool panel_button(Inspector *in, const char *label);
void panel_heading(Inspector *in, const char *title);
void panel_note(Inspector *in, const char *text);
// A name on the left, and a value on the right.
void panel_fact(Inspector *in, const char *name, Bytes value);
// The same, over a bar.
void panel_gauge(Inspector *in, const char *name, Bytes value, double fraction, Color color);
// Takes `width` off the left of `*row`, or if negative off its right, and writes there. 0 is all.
void panel_cell(Inspector *in, Rect *row, float width, Bytes text, Color color);
// Dense text, broken between words where it can be.
void panel_lines(Inspector *in, Bytes text, Color color);
void panel_filter(Inspector *in, Buffer *filter, const char *hint);
bool panel_matches(const Buffer *filter, const char *text);
// A tree of Lua values, as ScriptProbe.browse gives them.
void panel_values(Inspector *in, Picked picked);
