// The text field: one line, with a caret and a selection.
#include "core/text.h"
#include "ui/state.h"

size_t ui_caret(const Ui *ui) { return ui->caret; }
void ui_set_caret(Ui *ui, size_t at) { ui->caret = ui->anchor = at; }

static bool is_in_word(uint8_t c) {
    return c >= 0x80 || c == '_' || (c >= '0' && c <= '9') || ((c | 32) >= 'a' && (c | 32) <= 'z');
}

static size_t step_left(const Buffer *text, size_t at, bool by_word) {
    if (!by_word) return at ? utf8_start(buffer_bytes(text), at - 1) : 0;
    while (at > 0 && !is_in_word(text->data[at - 1])) at--;
    while (at > 0 && is_in_word(text->data[at - 1])) at--;
    return at;
}

static size_t step_right(const Buffer *text, size_t at, bool by_word) {
    if (!by_word) return utf8_after(buffer_bytes(text), at);
    while (at < text->size && !is_in_word(text->data[at])) at++;
    while (at < text->size && is_in_word(text->data[at])) at++;
    return at;
}

static bool erase_selection(Ui *ui, Buffer *text) {
    size_t from = MIN(ui->caret, ui->anchor), to = MAX(ui->caret, ui->anchor);
    if (from == to) return false;
    memmove(text->data + from, text->data + to, text->size - to);
    buffer_truncate(text, text->size - (to - from));
    ui_set_caret(ui, from);
    return true;
}

// Line breaks and tabs become spaces. What does not fit is left out.
static bool insert(Ui *ui, Buffer *text, Bytes typed, size_t limit) {
    if (typed.size == 0) return false;
    bool erased = erase_selection(ui, text);
    size_t size = utf8_start(typed, limit - MIN(limit, text->size)), after = text->size - ui->caret;
    if (size == 0 || !buffer_extend(text, size)) return erased;
    uint8_t *at = text->data + ui->caret;
    memmove(at + size, at, after);
    for (size_t i = 0; i < size; i++) at[i] = MAX(typed.data[i], ' ');
    ui_set_caret(ui, ui->caret + size);
    return true;
}

static void move_caret(Ui *ui, const Buffer *text) {
    size_t from = MIN(ui->caret, ui->anchor), to = MAX(ui->caret, ui->anchor);
    bool collapses = from != to && !ui->input.shift, by_word = ui->input.control;
    if (ui_take_key(ui, UI_KEY_LEFT))
        ui->caret = collapses ? from : step_left(text, ui->caret, by_word);
    else if (ui_take_key(ui, UI_KEY_RIGHT))
        ui->caret = collapses ? to : step_right(text, ui->caret, by_word);
    else if (ui_take_key(ui, UI_KEY_HOME))
        ui->caret = 0;
    else if (ui_take_key(ui, UI_KEY_END))
        ui->caret = text->size;
    else
        return;
    if (!ui->input.shift) ui->anchor = ui->caret;
}

static unsigned edit(Ui *ui, Buffer *text, size_t limit) {
    bool changed = insert(ui, text, ui->input.text, limit);
    ui->input.text = (Bytes){0};
    move_caret(ui, text);
    if (ui_take_key(ui, UI_KEY_SELECT_ALL)) ui->anchor = 0, ui->caret = text->size;
    size_t from = MIN(ui->caret, ui->anchor), to = MAX(ui->caret, ui->anchor);
    bool cut = ui_take_key(ui, UI_KEY_CUT);
    if ((cut || ui_take_key(ui, UI_KEY_COPY)) && from < to)
        buffer_append(&ui->copied, text->data + from, to - from);
    bool back = ui_take_key(ui, UI_KEY_BACKSPACE), forward = ui_take_key(ui, UI_KEY_DELETE);
    if (from == to && back) ui->anchor = step_left(text, from, ui->input.control);
    if (from == to && forward) ui->caret = step_right(text, to, ui->input.control);
    if (cut || back || forward) changed |= erase_selection(ui, text);
    return (changed ? UI_CHANGED : 0) | (ui_take_key(ui, UI_KEY_ENTER) ? UI_SUBMITTED : 0);
}

static float x_of(const Ui *ui, const Buffer *text, size_t at) {
    if (at == 0) return 0;
    // A measured line ends at its last visible character, so trailing spaces are added here.
    size_t visible = at;
    while (visible > 0 && text->data[visible - 1] == ' ') visible--;
    float width = ui_text_width(ui, (Bytes){text->data, visible});
    if (visible == at) return width;
    float space =
        ui_text_width(ui, text_bytes("i          i")) - ui_text_width(ui, text_bytes("ii"));
    return width + space / 10 * (float)(at - visible);
}

static size_t place_at(const Ui *ui, const Buffer *text, float x) {
    size_t low = 0, high = text->size;
    while (utf8_after(buffer_bytes(text), low) < high) {
        size_t middle = MAX(utf8_start(buffer_bytes(text), (low + high) / 2),
                            utf8_after(buffer_bytes(text), low));
        *(x_of(ui, text, middle) <= x ? &low : &high) = middle;
    }
    return x - x_of(ui, text, low) < x_of(ui, text, high) - x ? low : high;
}

static void draw_typing(Ui *ui, const Buffer *text, Rect box) {
    float caret = x_of(ui, text, ui->caret), anchor = x_of(ui, text, ui->anchor);
    float most = MAX(x_of(ui, text, text->size) - box.width, 0);
    ui->text_scroll = MIN(CLAMP(ui->text_scroll, caret - box.width, caret), most);
    Rect line = {box.x - roundf(ui->text_scroll),
                 roundf(box.y + (box.height - ui->line_height) / 2), box.width, ui->line_height};
    Color accent = ui_color(ui, UI_ACCENT);
    ui_begin_clip(ui, rect_inset(box, -2, 0));
    ui_draw_rect(ui,
                 (Rect){line.x + MIN(caret, anchor), line.y, fabsf(caret - anchor), line.height},
                 color_faded(accent, 0.4f), 0, 0);
    ui_add_text(ui, buffer_bytes(text), line, ui_color(ui, UI_TEXT), ui->theme.font);
    ui_draw_rect(ui, (Rect){roundf(line.x + caret) - 1, line.y, 2, line.height}, accent, 0, 0);
    ui_end_clip(ui);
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
        ui->caret = utf8_start(buffer_bytes(text), ui->caret);
        ui->anchor = utf8_start(buffer_bytes(text), ui->anchor);
        if (touch.held)
            ui->caret = place_at(ui, text, ui->input.pointer.x - box.x + ui->text_scroll);
        if (touch.held && ui->input.pressed && !ui->input.shift) ui->anchor = ui->caret;
        if (touch.focused) outcome = edit(ui, text, limit);
    }
    if (!ui_draw_skin(ui, UI_PART_FIELD, touch, rect)) {
        UiColor edge = typing ? UI_ACCENT : touch.hovered ? UI_FAINT : UI_BORDER;
        ui_draw_rect(ui, rect, ui_color(ui, UI_FIELD), ui->theme.radius, 0);
        ui_draw_rect(ui, rect, ui_color(ui, edge), ui->theme.radius, 1);
    }
    if (!typing) ui_draw_focus(ui, touch, rect);
    if (text->size == 0)
        ui_draw_text(ui, label, box, color_faded(ui_color(ui, UI_FAINT), 0.8f), TEXT_LEFT);
    if (typing)
        draw_typing(ui, text, box);
    else
        ui_draw_text(ui, buffer_bytes(text), box, ui_color(ui, UI_TEXT), TEXT_LEFT);
    if (typing) ui_draw_keyboard(ui, rect);
    ui_wear_plain(ui);
    return outcome;
}
