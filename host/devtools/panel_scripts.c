// The panels of the console, of Lua's values and of events.
#include "devtools/panel.h"

#include <inttypes.h>

enum { MOST_CHOICES = 60 };

static Color color_of(const Inspector *in, Said kind) {
    switch (kind) {
    case SAID_TYPED: return PANEL_BLUE;
    case SAID_RESULT: return PANEL_GREEN;
    case SAID_ERROR: return PANEL_RED;
    default: return panel_color(in, UI_TEXT);
    }
}

static void show_choices(Inspector *in) {
    Bytes rest = buffer_bytes(&in->prompt.choices), choice;
    if (rest.size == 0) return;
    buffer_clear(&in->text);
    for (int i = 0; i < MOST_CHOICES && text_next_line(&rest, &choice); i++)
        buffer_printf(&in->text, "%.*s  ", (int)choice.size, choice.data);
    if (rest.size) buffer_append_text(&in->text, "…");
    panel_lines(in, buffer_bytes(&in->text), PANEL_GOLD);
}

static void show_transcript(Inspector *in) {
    Ui *ui = in->ui;
    ui_begin_scroll(ui, text_bytes("transcript"), -ui_control_height(ui) - ui_theme(ui)->spacing,
                    UI_SCROLL_FRAMED | UI_SCROLL_FOLLOWS);
    panel_set_dense(in, true);
    panel_lines(in, text_bytes("Type Lua, or help(). Esc returns to the game."),
                panel_color(in, UI_FAINT));
    Bytes rest = buffer_bytes(&in->console->transcript), line;
    while (text_next_line(&rest, &line))
        if (line.size)
            panel_lines(in, (Bytes){line.data + 1, line.size - 1}, color_of(in, line.data[0]));
    show_choices(in);
    if (in->submitted) ui_scroll_to_end(ui);
    in->submitted = false;
    ui_end_scroll(ui);
}

static void edit_line(Inspector *in, const PromptTarget *target) {
    Ui *ui = in->ui;
    Prompt *prompt = &in->prompt;
    prompt->caret = MIN(ui_caret(ui), prompt->line.size);
    if (ui_take_key(ui, UI_KEY_UP)) {
        prompt_recall(prompt, in->console, true);
    } else if (ui_take_key(ui, UI_KEY_DOWN)) {
        prompt_recall(prompt, in->console, false);
    } else if (ui_take_key(ui, UI_KEY_NEXT)) {
        prompt_complete(prompt, target);
        in->submitted = true;
    } else {
        return;
    }
    ui_set_caret(ui, prompt->caret);
}

void console_panel(Inspector *in) {
    Ui *ui = in->ui;
    Prompt *prompt = &in->prompt;
    PromptTarget target = {in->subject->probe, in->subject->script, in->picked};
    if (ui_is_typing(ui) && !in->arrived) edit_line(in, &target);
    show_transcript(in);
    if (in->arrived) ui_focus_next(ui);
    Bytes hint = panel_format(in, "%s##prompt", prompt->earlier.size ? "… the rest of it" : "");
    unsigned outcome = ui_text_field(ui, hint, &prompt->line, CONSOLE_MAX_LINE);
    panel_set_dense(in, false);
    if (outcome) buffer_clear(&prompt->choices);
    if (!(outcome & UI_SUBMITTED)) return;
    in->submitted = true;
    if (prompt_submit(prompt, in->console, &target, &in->text))
        panel_request(in, REQUEST_RUN_LINE, 1, (EventValue[]){event_text(buffer_text(&in->text))});
}

void lua_panel(Inspector *in) { panel_values(in, (Picked){PICKED_NOTHING}); }

void events_panel(Inspector *in) {
    Ui *ui = in->ui;
    EventHistory *history = &in->history;
    UI_ROW(ui, 0, 68, 54);
    panel_filter(in, &in->event_filter, "Filter by name");
    ui_checkbox(ui, text_bytes("Freeze"), &history->frozen);
    if (panel_button(in, "Clear")) history->count = 0;
    ui_begin_scroll(ui, text_bytes("events"), 0, UI_SCROLL_FRAMED | UI_SCROLL_FOLLOWS);
    if (history->count == 0) panel_note(in, "No events yet.");
    panel_set_dense(in, true);
    for (size_t age = history->count; age-- > 0;) {
        const PastEvent *entry = event_history_entry(history, age);
        if (!panel_matches(&in->event_filter, entry->name)) continue;
        Rect row = ui_next(ui, ui_line_height(ui) + 2);
        if (!ui_shows(ui, row)) continue;
        Bytes name = text_bytes(entry->name);
        panel_cell(in, &row, 48, panel_format(in, "%" PRId64, entry->tick),
                   panel_color(in, UI_FAINT));
        panel_cell(in, &row, ui_text_width(ui, name) + 8, name, PANEL_BLUE);
        buffer_clear(&in->text);
        event_history_describe_values(entry, &in->text);
        panel_cell(in, &row, 0, buffer_bytes(&in->text), panel_color(in, UI_TEXT));
    }
    ui_end_scroll(ui);
    panel_set_dense(in, false);
}
