#include "devtools/panel.h"

#include <stdio.h>

enum { LONGEST_FILTER = 80 };

UiTheme panel_theme(void) {
    UiTheme theme = ui_default_theme();
    theme.font.size = 12;
    theme.padding = 8;
    theme.spacing = 5;
    theme.radius = 3;
    theme.colors[UI_PANEL].a = 1;
    return theme;
}

void panel_set_dense(Inspector *in, bool dense) {
    UiTheme theme = panel_theme();
    if (dense) {
        theme.font.builtin = FONT_MONO;
        theme.spacing = 1;
    }
    ui_set_theme(in->ui, &theme);
}

void panel_request(Inspector *in, InspectorRequest request, int count, const EventValue *values) {
    EventValue all[EVENT_MAX_VALUES] = {event_integer(request)};
    for (int i = 0; i < count; i++) all[i + 1] = values[i];
    events_push(in->requests, "request", 0, count + 1, all);
}

Bytes panel_format(Inspector *in, const char *format, ...) {
    va_list args;
    va_start(args, format);
    buffer_clear(&in->text);
    buffer_vprintf(&in->text, format, args);
    va_end(args);
    return buffer_bytes(&in->text);
}

SizeText panel_size(size_t bytes) {
    static const char *const units[] = {"B", "KB", "MB", "GB"};
    double size = (double)bytes;
    size_t unit = 0;
    for (; size >= 1024 && unit + 1 < COUNT_OF(units); unit++) size /= 1024;
    SizeText out;
    snprintf(out.text, sizeof out.text, "%.*f %s", unit > 0 && size < 100, size, units[unit]);
    return out;
}

bool panel_button(Inspector *in, const char *label) { return ui_button(in->ui, text_bytes(label)); }

void panel_heading(Inspector *in, const char *title) {
    Rect row = ui_next(in->ui, ui_line_height(in->ui) + 8);
    Rect words = {row.x, row.y + 4, row.width, row.height - 4};
    float used = ui_draw_text(in->ui, text_bytes(title), words, PANEL_BLUE, TEXT_LEFT) + 8;
    Rect rule = {row.x + used, roundf(words.y + words.height / 2), row.width - used, 1};
    ui_draw_rect(in->ui, rule, panel_color(in, UI_BORDER), 0, 0);
}

void panel_note(Inspector *in, const char *text) {
    ui_label(in->ui, text_bytes(text), panel_color(in, UI_FAINT), TEXT_LEFT);
}

void panel_cell(Inspector *in, Rect *row, float width, Bytes text, Color color) {
    float taken = width == 0 ? row->width : fabsf(width);
    Rect cell = {width < 0 ? row->x + row->width - taken : row->x, row->y, taken, row->height};
    if (width > 0) cell.width -= 6;
    ui_draw_text(in->ui, text, cell, color, width < 0 ? TEXT_RIGHT : TEXT_LEFT);
    if (width >= 0) row->x += taken;
    row->width -= taken;
}

static void write_pair(Inspector *in, Rect row, const char *name, Color color, Bytes value) {
    if (!ui_shows(in->ui, row)) return;
    float width = MIN(ui_text_width(in->ui, value), row.width * 0.8f);
    panel_cell(in, &row, -(width + 8), value, panel_color(in, UI_TEXT));
    panel_cell(in, &row, 0, text_bytes(name), color);
}

void panel_fact(Inspector *in, const char *name, Bytes value) {
    write_pair(in, ui_next(in->ui, ui_line_height(in->ui)), name, panel_color(in, UI_FAINT), value);
}

void panel_gauge(Inspector *in, const char *name, Bytes value, double fraction, Color color) {
    Rect row = ui_next(in->ui, ui_line_height(in->ui) + 2), bar = row;
    bar.width = fraction > 0 ? ceilf(row.width * (float)MIN(fraction, 1)) : 0;
    ui_draw_rect(in->ui, row, panel_color(in, UI_FIELD), 2, 0);
    ui_draw_rect(in->ui, bar, color_faded(color, 0.35f), 2, 0);
    write_pair(in, rect_inset(row, 6, 0), name, panel_color(in, UI_TEXT), value);
}

// How many bytes of the text go on a line of so many characters.
static size_t line_length(Bytes text, int columns) {
    size_t at = 0, after_space = 0;
    for (int column = 0; at < text.size && column < columns; column++) {
        at = utf8_after(text, at);
        if (text.data[at - 1] == ' ' && column > columns / 2) after_space = at;
    }
    return at < text.size && after_space ? after_space : at;
}

void panel_lines(Inspector *in, Bytes text, Color color) {
    // The advance of the fixed-width font is 0.6 of its size, which hinting rounds.
    float advance = ceilf((float)ui_theme(in->ui)->font.size * 6.02f) / 10;
    int columns = MAX((int)(ui_next_width(in->ui) / advance), 8);
    bool first = true;
    do {
        size_t size = line_length(text, first ? columns : columns - 4);
        Rect row = ui_next(in->ui, ui_line_height(in->ui));
        if (!first) panel_cell(in, &row, 4 * advance, (Bytes){0}, color);
        panel_cell(in, &row, 0, (Bytes){text.data, size}, color);
        if (size) text = (Bytes){text.data + size, text.size - size};
        first = false;
    } while (text.size > 0);
}

void panel_filter(Inspector *in, Buffer *filter, const char *hint) {
    ui_text_field(in->ui, text_bytes(hint), filter, LONGEST_FILTER);
}

bool panel_matches(const Buffer *filter, const char *text) {
    return filter->size == 0 || strcasestr(text, buffer_text(filter));
}

// Lua values

typedef struct {
    Inspector *in;
    int depth, rows;
} ValueTree;

static bool enter_value(void *context, const ProbedValue *value) {
    ValueTree *tree = context;
    Inspector *in = tree->in;
    Bytes name = text_bytes(value->name), text = text_bytes(value->text);
    if (value->has_members && ++tree->rows < UI_MAX_WIDGETS / 2) {
        bool open = ui_begin_tree(in->ui, name, text, value->starts_open);
        tree->depth += open;
        return open;
    }
    const Color colors[] = {[PROBED_PLAIN] = PANEL_VIOLET,
                            [PROBED_NUMBER] = PANEL_GOLD,
                            [PROBED_STRING] = PANEL_GREEN,
                            [PROBED_FUNCTION] = panel_color(in, UI_FAINT),
                            [PROBED_OBJECT] = panel_color(in, UI_FAINT)};
    Rect row = ui_next(in->ui, ui_line_height(in->ui) + 2);
    if (!ui_shows(in->ui, row)) return false;
    panel_cell(in, &row, row.height, (Bytes){0}, colors[0]);
    panel_cell(in, &row, ui_note_offset(in->ui, ui_text_width(in->ui, name)), name,
               panel_color(in, UI_TEXT));
    panel_cell(in, &row, 0, text, colors[value->kind]);
    return false;
}

static void leave_value(void *context) {
    ValueTree *tree = context;
    tree->depth--;
    ui_end_tree(tree->in->ui);
}

void panel_values(Inspector *in, Picked picked) {
    const Subject *subject = in->subject;
    ValueTree tree = {in};
    ui_begin_scroll(in->ui, text_bytes("values"), 0, UI_SCROLL_FRAMED);
    panel_set_dense(in, true);
    subject->probe->browse(subject->script, picked,
                           &(ProbeVisitor){enter_value, leave_value, &tree});
    while (tree.depth > 0) leave_value(&tree);
    ui_end_scroll(in->ui);
    panel_set_dense(in, false);
}
