// The text field: one line, with a caret, a selection and what an input method is composing.
#include "core/text.h"
#include "ui/state.h"

size_t ui_caret(const Ui *ui) { return ui->selection.caret; }
void ui_set_caret(Ui *ui, size_t at) { ui->selection = (TextSelection){at, at}; }
Rect ui_caret_rect(const Ui *ui) { return ui->caret_rect; }

static TextLetters letters_of(const Ui *ui, Bytes text) {
    return ui->ruler.letters(ui->ruler.context, text, &ui->theme.font);
}

static size_t step_sideways(const Ui *ui, Bytes text, bool right) {
    TextSelection selection = ui->selection;
    TextLetters letters = letters_of(ui, text);
    if (selection.caret != selection.anchor && !ui->input.shift) {
        float gap =
            editing_caret_x(letters, selection.caret) - editing_caret_x(letters, selection.anchor);
        return (gap > 0) == right ? selection.caret : selection.anchor;
    }
    if (!ui->input.control) return editing_beside(letters, selection.caret, right);
    return editing_step(text, selection.caret, right != letters.size.right_to_left, true);
}

static void move_caret(Ui *ui, Bytes text) {
    if (ui_take_key(ui, UI_KEY_LEFT))
        ui->selection.caret = step_sideways(ui, text, false);
    else if (ui_take_key(ui, UI_KEY_RIGHT))
        ui->selection.caret = step_sideways(ui, text, true);
    else if (ui_take_key(ui, UI_KEY_HOME))
        ui->selection.caret = 0;
    else if (ui_take_key(ui, UI_KEY_END))
        ui->selection.caret = text.size;
    else
        return;
    if (!ui->input.shift) ui->selection.anchor = ui->selection.caret;
}

static unsigned edit(Ui *ui, Buffer *text, size_t limit) {
    TextSelection *selection = &ui->selection;
    bool changed = editing_insert(text, selection, ui->input.text, limit);
    ui->input.text = (Bytes){0};
    Bytes bytes = buffer_bytes(text);
    move_caret(ui, bytes);
    if (ui_take_key(ui, UI_KEY_SELECT_ALL)) *selection = (TextSelection){text->size, 0};
    size_t from = selection_start(*selection), to = selection_end(*selection);
    bool cut = ui_take_key(ui, UI_KEY_CUT);
    if ((cut || ui_take_key(ui, UI_KEY_COPY)) && from < to)
        buffer_append(&ui->copied, text->data + from, to - from);
    bool back = ui_take_key(ui, UI_KEY_BACKSPACE), forward = ui_take_key(ui, UI_KEY_DELETE);
    if (from == to && back) selection->anchor = editing_step(bytes, from, false, ui->input.control);
    if (from == to && forward) selection->caret = editing_step(bytes, to, true, ui->input.control);
    if (cut || back || forward) changed |= editing_erase(text, selection);
    return (changed ? UI_CHANGED : 0) | (ui_take_key(ui, UI_KEY_ENTER) ? UI_SUBMITTED : 0);
}

// Where the left end of the line is. One that reads from the right starts there.
static float line_left(const Ui *ui, TextLetters letters, Rect box) {
    float spare = letters.size.right_to_left ? MAX(box.width - (float)letters.size.width, 0) : 0;
    return roundf(box.x + spare - ui->text_scroll);
}

// Covers the letters from `from` to `to` with a band as high as `band`, which starts with the line.
static void draw_band(Ui *ui, TextLetters letters, size_t from, size_t to, Rect band, Color color) {
    for (Rect part; editing_next_stretch(letters, &from, to, &part);)
        ui_draw_rect(ui, (Rect){band.x + part.x, band.y, part.width, band.height}, color, 0, 0);
}

static void draw_typing(Ui *ui, const Buffer *text, Rect box) {
    size_t from = selection_start(ui->selection), to = selection_end(ui->selection);
    Bytes shown = buffer_bytes(text), composing = ui->input.composing;
    TextSelection selection = ui->selection;
    Buffer with_composing = {0};
    if (composing.size) { // It shows in place of the selection, which its result will replace.
        buffer_append(&with_composing, buffer_text(text), text->size);
        if (!with_composing.failed)
            editing_insert(&with_composing, &selection, composing, SIZE_MAX);
        shown = buffer_bytes(&with_composing);
        to = from + composing.size;
        selection.caret = from + ui->input.composing_caret;
    }
    TextLetters letters = letters_of(ui, shown);
    float caret = editing_caret_x(letters, selection.caret);
    float most = MAX((float)letters.size.width - box.width, 0);
    ui->text_scroll = CLAMP(CLAMP(ui->text_scroll, caret - box.width, caret), 0, most);
    Rect line = {line_left(ui, letters, box), roundf(box.y + (box.height - ui->line_height) / 2),
                 (float)letters.size.width, ui->line_height};
    Color accent = ui_color(ui, UI_ACCENT), ink = ui_color(ui, UI_TEXT);
    ui->caret_rect = (Rect){roundf(line.x + caret) - 1, line.y, 2, line.height};
    ui_begin_clip(ui, rect_inset(box, -2, 0));
    if (composing.size)
        draw_band(ui, letters, from, to, (Rect){line.x, line.y + line.height - 1, 0, 1}, ink);
    else
        draw_band(ui, letters, from, to, line, color_faded(accent, 0.4f));
    ui_add_text(ui, shown, line, ink, ui->theme.font);
    ui_draw_rect(ui, ui->caret_rect, accent, 0, 0);
    ui_end_clip(ui);
    buffer_free(&with_composing);
}

static void follow_pointer(Ui *ui, Bytes text, Rect box) {
    TextLetters letters = letters_of(ui, text);
    ui->selection.caret =
        editing_place_at(letters, ui->input.pointer.x - line_left(ui, letters, box));
    if (ui->input.pressed && !ui->input.shift) ui->selection.anchor = ui->selection.caret;
}

unsigned ui_text_field(Ui *ui, Bytes label, Buffer *text, size_t limit) {
    UiControl control = ui_begin_control(ui, UI_PART_FIELD, &label, false);
    UiId id = control.id;
    UiTouch touch = control.touch;
    Rect rect = control.rect, box = rect_inset(rect, ui_text_margin(ui), 0);
    bool typing = touch.chosen = ui_enter_field(ui, id, touch);
    ui_wear(ui, UI_PART_FIELD, touch);
    unsigned outcome = 0;
    if (typing) {
        if (ui->typing != id) ui_set_caret(ui, text->size), ui->text_scroll = 0;
        ui->typing = id;
        ui->typed_in = true;
        ui->selection.caret = utf8_start(buffer_bytes(text), ui->selection.caret);
        ui->selection.anchor = utf8_start(buffer_bytes(text), ui->selection.anchor);
        if (touch.held) follow_pointer(ui, buffer_bytes(text), box);
        if (touch.focused) outcome = edit(ui, text, limit);
    }
    if (!ui_draw_skin(ui, UI_PART_FIELD, touch, rect)) {
        UiColor edge = typing ? UI_ACCENT : touch.hovered ? UI_FAINT : UI_BORDER;
        ui_draw_rect(ui, rect, ui_color(ui, UI_FIELD), ui->theme.radius, 0);
        ui_draw_rect(ui, rect, ui_color(ui, edge), ui->theme.radius, 1);
    }
    if (!typing) ui_draw_focus(ui, touch, rect);
    if (text->size == 0 && !(typing && ui->input.composing.size))
        ui_draw_text(ui, label, box, color_faded(ui_color(ui, UI_FAINT), 0.8f), TEXT_START);
    if (typing)
        draw_typing(ui, text, box);
    else
        ui_draw_text(ui, buffer_bytes(text), box, ui_color(ui, UI_TEXT), TEXT_START);
    if (typing) ui_draw_keyboard(ui, rect);
    ui_wear_plain(ui);
    return outcome;
}
