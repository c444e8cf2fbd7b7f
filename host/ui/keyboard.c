// The on-screen keyboard, by which a gamepad types in a text field. It only turns the pad's keys
// into those of a real keyboard. Its characters lie in pages of rows, over a row of commands.
#include "core/text.h"
#include "ui/state.h"

enum { COLUMNS = 10, ROWS = 4, PAGE = COLUMNS * ROWS };
typedef enum { NEXT_PAGE, SPACE, ERASE, DONE, COMMAND_COUNT } KeyCommand;

static const int command_columns[COMMAND_COUNT + 1] = {0, 2, 6, 8, COLUMNS};
static const char latin[] = "1234567890qwertyuiopasdfghjkl-zxcvbnm,.'"
                            "!?#%&*()+=QWERTYUIOPASDFGHJKL_ZXCVBNM;:\""
                            "@/\\<>[]$€£àáâäåæçèéêëìíîïñòóôöøùúûüýßœ¿¡";

// Empty beyond the last.
static Bytes character(const Ui *ui, int index) {
    Bytes all = text_bytes(ui->skin.keyboard[0] ? ui->skin.keyboard : latin);
    size_t at = 0;
    for (; index > 0; index--) at = utf8_after(all, at);
    return (Bytes){all.data + at, utf8_after(all, at) - at};
}

static Bytes character_at(const Ui *ui, int row, int column) {
    return character(ui, ui->keyboard.page * PAGE + row * COLUMNS + column);
}

static KeyCommand command_at(int column) {
    KeyCommand command = NEXT_PAGE;
    while (column >= command_columns[command + 1]) command++;
    return command;
}

static void move(Ui *ui) {
    int down = ui_take_key(ui, UI_KEY_DOWN) - ui_take_key(ui, UI_KEY_UP);
    int right = ui_take_key(ui, UI_KEY_RIGHT) - ui_take_key(ui, UI_KEY_LEFT);
    int *row = &ui->keyboard.row, *column = &ui->keyboard.column;
    *row = (*row + down + ROWS + 1) % (ROWS + 1);
    if (right && *row == ROWS)
        *column =
            command_columns[((int)command_at(*column) + right + COMMAND_COUNT) % COMMAND_COUNT];
    else
        *column = (*column + right + COLUMNS) % COLUMNS;
    if (down || right) ui->feedback = UI_FEEDBACK_MOVE;
}

static void type(Ui *ui, Bytes text) {
    text.size = MIN(text.size, sizeof ui->keyboard.typed);
    ui->input.text = (Bytes){memcpy(ui->keyboard.typed, text.data, text.size), text.size};
}

static void press(Ui *ui) {
    ui->feedback = UI_FEEDBACK_PRESS;
    if (ui->keyboard.row < ROWS) {
        type(ui, character_at(ui, ui->keyboard.row, ui->keyboard.column));
        return;
    }
    switch (command_at(ui->keyboard.column)) {
    case NEXT_PAGE: ui->keyboard.page++; break;
    case SPACE: type(ui, text_bytes(" ")); break;
    case ERASE: ui->input.keys |= 1u << UI_KEY_BACKSPACE; break;
    default: ui->input.keys |= 1u << UI_KEY_ENTER; ui->leaves_field = true;
    }
}

void ui_feed_keyboard(Ui *ui) {
    if (!ui->typing) ui->keyboard.row = 1, ui->keyboard.column = ui->keyboard.page = 0;
    if (!ui->typing || !ui->input.pad) return;
    move(ui);
    if (ui_take_key(ui, UI_KEY_ENTER)) press(ui);
    if (character_at(ui, 0, 0).size == 0) ui->keyboard.page = 0;
    ui->input.keys |= (uint32_t)ui_take_key(ui, UI_KEY_PREVIOUS) << UI_KEY_LEFT |
                      (uint32_t)ui_take_key(ui, UI_KEY_NEXT) << UI_KEY_RIGHT;
}

static void draw_key(Ui *ui, Rect rect, bool focused) {
    UiTouch touch = {.focused = focused};
    ui_wear(ui, UI_PART_BUTTON, touch);
    ui_draw_part(ui, UI_PART_BUTTON, touch, rect, ui_color(ui, focused ? UI_HOVER : UI_CONTROL));
    ui_draw_focus(ui, touch, rect);
}

// Pictures, which need no translation.
static void draw_command(Ui *ui, Rect rect, KeyCommand command) {
    static const Vec2 marks[COMMAND_COUNT][2][3] = {
        [NEXT_PAGE] = {{{0.2f, 0.5f}, {0.5f, 0.2f}, {0.8f, 0.5f}},
                       {{0.5f, 0.2f}, {0.5f, 0.5f}, {0.5f, 0.85f}}},
        [SPACE] = {{{-0.2f, 0.5f}, {-0.2f, 0.75f}, {0.5f, 0.75f}},
                   {{0.5f, 0.75f}, {1.2f, 0.75f}, {1.2f, 0.5f}}},
        [ERASE] = {{{0.4f, 0.2f}, {0.1f, 0.5f}, {0.4f, 0.8f}},
                   {{0.1f, 0.5f}, {0.5f, 0.5f}, {0.95f, 0.5f}}},
        [DONE] = {{{0.1f, 0.55f}, {0.25f, 0.68f}, {0.38f, 0.8f}},
                  {{0.38f, 0.8f}, {0.64f, 0.5f}, {0.9f, 0.2f}}}};
    float side = ui->line_height;
    Rect box = rect_inset(rect, (rect.width - side) / 2, (rect.height - side) / 2);
    for (int i = 0; i < 2; i++) ui_draw_mark(ui, box, marks[command][i], ui_color(ui, UI_TEXT));
}

// It lies at the bottom of the screen, or at the top if the field is in the lower half.
void ui_draw_keyboard(Ui *ui, Rect field) {
    if (!ui->input.pad) return;
    ui->floats = true;
    ui_wear(ui, UI_PART_WINDOW, (UiTouch){0});
    float margin = ui->theme.padding, gap = roundf(ui->theme.spacing / 2);
    ui_wear(ui, UI_PART_BUTTON, (UiTouch){0});
    Vec2 screen = ui->input.size, key = {.y = ui_control_height(ui) + gap};
    key.x = floorf(MIN(key.y * 1.25f, (screen.x - 2 * margin) / COLUMNS));
    Vec2 size = {key.x * COLUMNS - gap + 2 * margin, key.y * (ROWS + 1) - gap + 2 * margin};
    float top = field.y + field.height / 2 > screen.y / 2 ? gap : screen.y - size.y - gap;
    Rect panel = {roundf((screen.x - size.x) / 2), top, size.x, size.y};
    ui_draw_part(ui, UI_PART_WINDOW, (UiTouch){0}, panel, ui_color(ui, UI_PANEL));
    for (int row = 0; row <= ROWS; row++) {
        for (int column = 0, end; column < COLUMNS; column = end) {
            end = row < ROWS ? column + 1 : command_columns[command_at(column) + 1];
            Rect rect = {panel.x + margin + key.x * (float)column,
                         top + margin + key.y * (float)row, key.x * (float)(end - column) - gap,
                         key.y - gap};
            int at = ui->keyboard.column;
            draw_key(ui, rect, row == ui->keyboard.row && at >= column && at < end);
            if (row == ROWS)
                draw_command(ui, rect, command_at(column));
            else
                ui_draw_text(ui, character_at(ui, row, column), rect, ui_color(ui, UI_TEXT),
                             TEXT_CENTER);
        }
    }
    ui->floats = false;
}
