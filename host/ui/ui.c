// The kit's frame, its identities and memory, and the recording of what it draws.
#include "core/checksum.h"
#include "core/text.h"
#include "render/marks.h"
#include "ui/state.h"

enum { MOST_MEMORIES = 2048, SEEN_SIZE = UI_MAX_WIDGETS * 2, MOST_FRAME_TEXT = 16 << 20 };
#define DISABLED_ALPHA 0.4f

UiTheme ui_default_theme(void) {
    return (UiTheme){.colors = {[UI_TEXT] = {0.91f, 0.92f, 0.95f, 1},
                                [UI_FAINT] = {0.58f, 0.61f, 0.70f, 1},
                                [UI_ACCENT] = {0.36f, 0.60f, 1, 1},
                                [UI_PANEL] = {0.11f, 0.12f, 0.16f, 0.97f},
                                [UI_TITLE] = {0.16f, 0.18f, 0.24f, 1},
                                [UI_CONTROL] = {0.21f, 0.23f, 0.31f, 1},
                                [UI_HOVER] = {0.28f, 0.31f, 0.42f, 1},
                                [UI_FIELD] = {0.07f, 0.075f, 0.10f, 1},
                                [UI_BORDER] = {0.26f, 0.28f, 0.37f, 1}},
                     .font = {.size = 14},
                     .padding = 10,
                     .spacing = 6,
                     .radius = 4};
}

Ui *ui_create(Region *region, UiRuler ruler) {
    Ui *ui = region_alloc(region, 1, sizeof *ui);
    if (!ui) return NULL;
    ui->ruler = ruler;
    ui->theme = ui->plain = ui_default_theme();
    ui->frame = 1;
    return ui;
}

void ui_destroy(Ui *ui) {
    if (!ui) return;
    ARRAY_FREE(&ui->seen);
    ARRAY_FREE(&ui->stops);
    ARRAY_FREE(&ui->memories);
    ARRAY_FREE(&ui->recorded);
    ARRAY_FREE(&ui->floating);
    ARRAY_FREE(&ui->kept_looks);
    ARRAY_FREE(&ui->list.commands);
    buffer_free(&ui->list.text);
    ARRAY_FREE(&ui->former_list.commands);
    buffer_free(&ui->former_list.text);
    buffer_free(&ui->copied);
    region_free(ui);
}

void ui_set_fault(Ui *ui, const char *format, ...) {
    if (ui->fault.message[0]) return;
    FORMAT_ARGUMENTS(ui->fault.message, format);
}

static void swap_lists(Ui *ui) {
    UiDrawList list = ui->list;
    ui->list = ui->former_list;
    ui->former_list = list;
}

void ui_keep_picture(Ui *ui) {
    ui->keeps_picture = ui->in_frame && ui->recorded.count == 0;
    if (ui->keeps_picture) ui->area_count = ui->former_area_count;
}

bool ui_awaits_painting(const Ui *ui) { return !ui->painted && ui->list.commands.count > 0; }

void ui_begin(Ui *ui, const UiInput *input) {
    swap_lists(ui);
    ui->former_area_count = ui->area_count;
    ui->keeps_picture = false;
    Vec2 pointer_was = ui->input.pointer;
    ui->input = *input;
    ui->frame++;
    ui->in_frame = true;
    ui->fault.message[0] = 0;
    ui->widget_count = ui->area_count = ui->depth = ui->refused_depth = 0;
    ui->window = NULL;
    ui->last = (UiLast){0};
    ui->floor = ui->guard = 0;
    ui->kept_looks.count = 0;
    ui->past_feedback = ui->feedback;
    ui->feedback = UI_FEEDBACK_NONE;
    ui->stops.count = ui->recorded.count = ui->floating.count = ui->list.commands.count = 0;
    buffer_clear(&ui->list.text);
    buffer_clear(&ui->copied);
    ui_begin_focus(ui, pointer_was);
    ui_begin_drag(ui);
    ui_feed_keyboard(ui);
}

bool ui_end(Ui *ui, Error *err) {
    Error open;
    if (!ui_unwind(ui, &(UiCheckpoint){.faulty = true}, false, &open))
        ui_set_fault(ui, "%s", open.message);
    ui_end_drag(ui);
    ui_end_focus(ui);
    ui_compose_windows(ui);
    if (ui->keeps_picture && ui->list.commands.count == 0) swap_lists(ui);
    ui->in_frame = false;
    ui->input.text = (Bytes){0};
    if (ui->list.text.failed) ui_set_fault(ui, "out of memory");
    return !ui_fault(ui) || error_set(err, "%s", ui_fault(ui));
}

static void mark_command(const UiCommand *command, MarkSet *marks) {
    image_mark(command->image, marks);
    marks_add(marks, MARK_ASSET, command->style.font);
}

void ui_mark(const Ui *ui, MarkSet *marks) {
    marks_add(marks, MARK_ASSET, ui->plain.font.font);
    ui_mark_skin(&ui->skin, marks);
    ARRAY_EACH (const UiCommand, command, &ui->recorded) mark_command(command, marks);
    ARRAY_EACH (const UiCommand, command, &ui->floating) mark_command(command, marks);
    ARRAY_EACH (const UiCommand, command, &ui->list.commands) mark_command(command, marks);
    ARRAY_EACH (const UiCommand, command, &ui->former_list.commands) mark_command(command, marks);
}

uint64_t ui_checksum(const Ui *ui, uint64_t sum) {
    if (ui->window_count == 0) return sum;
    const uint64_t state[] = {ui->held, ui->focus, ui->typing, ui->selection.caret,
                              ui->selection.anchor};
    sum = CHECKSUM_VALUE(sum, state);
    for (int i = 0; i < ui->window_count; i++) {
        sum = CHECKSUM_VALUE(sum, ui->windows[i].rect);
        sum = CHECKSUM_VALUE(sum, ui->windows[i].raised);
    }
    ARRAY_EACH (const UiMemory, memory, &ui->memories) sum = CHECKSUM_VALUE(sum, *memory);
    return sum;
}

bool ui_set_painted(Ui *ui, bool painted) {
    bool before = ui->painted;
    ui->painted = painted;
    return before;
}

const UiDrawList *ui_draw_list(const Ui *ui) { return &ui->list; }
const UiTheme *ui_theme(const Ui *ui) { return &ui->theme; }
const UiInput *ui_input(const Ui *ui) { return &ui->input; }
UiFeedback ui_feedback(const Ui *ui) { return ui->past_feedback; }
const char *ui_fault(const Ui *ui) { return ui->fault.message[0] ? ui->fault.message : NULL; }
Bytes ui_copied(const Ui *ui) { return buffer_bytes(&ui->copied); }

UiPlace ui_place(const Ui *ui) {
    if (!ui->in_frame) return UI_NO_FRAME;
    return ui->depth ? ui->scopes[ui->depth].place : UI_IN_FRAME;
}

// Identity and memory

UiId ui_child_id(UiId parent, uint64_t which) { return CHECKSUM_VALUE(parent, which) | 1; }

// How many widgets of this frame have had the id before.
static uint32_t count_use(Ui *ui, UiId id) {
    if (ui->widget_count == UI_MAX_WIDGETS) {
        ui_set_fault(ui, "there are more widgets than the limit of %d", UI_MAX_WIDGETS);
        return UINT32_MAX;
    }
    if (!ARRAY_RESERVE(&ui->seen, SEEN_SIZE)) {
        ui_set_fault(ui, "out of memory");
        return UINT32_MAX;
    }
    ui->widget_count++;
    for (size_t at = id >> 8;; at++) {
        UiSeen *seen = &ui->seen.items[at % SEEN_SIZE];
        if (seen->frame != ui->frame) *seen = (UiSeen){id, ui->frame, 0};
        if (seen->id == id) return seen->count++;
    }
}

static uint64_t hash_text(uint64_t seed, Bytes text) {
    return checksum_add(seed, text.size ? text.data : (const void *)"", text.size);
}

UiId ui_identify(Ui *ui, Bytes *label) {
    Bytes name = *label;
    for (size_t i = 0; i + 1 < label->size; i++) {
        if (label->data[i] != '#' || label->data[i + 1] != '#') continue;
        name = (Bytes){label->data + i, label->size - i};
        label->size = i;
    }
    ui->label = hash_text(0, *label);
    ui->name = hash_text(0, name);
    UiId id = hash_text(ui_scope(ui)->id, name);
    return ui_child_id(id, count_use(ui, id));
}

UiSpot ui_last(const Ui *ui) { return ui->last.spot; }

bool ui_find(const Ui *ui, Bytes label, UiSpot *out) {
    uint64_t hash = hash_text(0, label);
    for (size_t i = ui->stops.count; i-- > 0;) {
        const UiStop *stop = &ui->stops.items[i];
        if (stop->label != hash && stop->name != hash) continue;
        *out = (UiSpot){stop->rect, stop->hovered, stop->id == ui->focus && ui->focus_shows};
        return true;
    }
    return false;
}

const UiMemory *ui_recall(const Ui *ui, UiId id) {
    ARRAY_EACH (const UiMemory, memory, &ui->memories)
        if (memory->id == id) return memory;
    return NULL;
}

UiMemory *ui_memory(Ui *ui, UiId id) {
    UiMemory *found = NULL, *oldest = &ui->spare_memory;
    ARRAY_EACH (UiMemory, memory, &ui->memories) {
        if (memory->id == id) found = memory;
        if (oldest == &ui->spare_memory || memory->used_in < oldest->used_in) oldest = memory;
    }
    if (!found) {
        bool added = ui->memories.count < MOST_MEMORIES && ARRAY_PUSH(&ui->memories, (UiMemory){0});
        found = added ? &ui->memories.items[ui->memories.count - 1] : oldest;
        *found = (UiMemory){.id = id};
    }
    found->used_in = ui->frame;
    return found;
}

// Drawing

bool ui_shows(const Ui *ui, Rect rect) {
    // What is dragged is copied from its place, wherever that has scrolled to.
    if (ui->depth == 0 || ui->floats || (ui->drag.id && ui->drag.id == ui->last.id)) return true;
    Rect clip = ui->scopes[ui->depth].clip;
    return rect.y <= clip.y + clip.height && rect.y + rect.height >= clip.y;
}

void ui_add(Ui *ui, UiCommand command) {
    if (ui->recorded.count + ui->floating.count + ui->list.commands.count >= UI_MAX_COMMANDS) {
        ui_set_fault(ui, "there is more to draw than the limit of %d shapes", UI_MAX_COMMANDS);
        return;
    }
    if (ui->disabled && !ui->floats && ui->worn_state != UI_STATE_DISABLED)
        command.color.a *= DISABLED_ALPHA;
    if (!(ui->floats   ? ARRAY_PUSH(&ui->floating, command)
          : ui->window ? ARRAY_PUSH(&ui->recorded, command)
                       : ARRAY_PUSH(&ui->list.commands, command)))
        ui_set_fault(ui, "out of memory");
}

void ui_begin_clip(Ui *ui, Rect rect) { ui_add(ui, (UiCommand){UI_DRAW_CLIP, rect}); }
void ui_end_clip(Ui *ui) { ui_add(ui, (UiCommand){UI_DRAW_UNCLIP}); }

void ui_draw_rect(Ui *ui, Rect rect, Color color, float radius, float line) {
    if (!ui_shows(ui, rect) || rect.width <= 0 || rect.height <= 0) return;
    // An outline lies within the rectangle, and so on whole pixels.
    ui_add(ui,
           (UiCommand){UI_DRAW_RECT, rect_inset(rect, line / 2, line / 2), color, radius, line});
}

void ui_draw_line(Ui *ui, Vec2 from, Vec2 to, Color color, float line) {
    if (!ui_shows(ui, (Rect){0, MIN(from.y, to.y), 0, fabsf(to.y - from.y)})) return;
    Rect span = {from.x, from.y, to.x - from.x, to.y - from.y};
    ui_add(ui, (UiCommand){UI_DRAW_LINE, span, color, .line = line});
}

void ui_draw_mark(Ui *ui, Rect box, const Vec2 shape[3], Color color) {
    Vec2 points[3];
    for (int i = 0; i < 3; i++)
        points[i] = (Vec2){box.x + shape[i].x * box.width, box.y + shape[i].y * box.height};
    for (int i = 0; i < 2; i++)
        ui_draw_line(ui, points[i], points[i + 1], color, MAX(box.width / 9, 1));
}

void ui_draw_image(Ui *ui, Image image, Rect rect) {
    if (ui_shows(ui, rect))
        ui_add(ui, (UiCommand){UI_DRAW_IMAGE, rect, {1, 1, 1, 1}, .image = image, .scale = 1});
}

void ui_add_text(Ui *ui, Bytes text, Rect rect, Color color, TextStyle style) {
    if (text.size == 0 || !ui_shows(ui, rect)) return;
    Buffer *all = &ui->list.text;
    if (all->size + text.size > MOST_FRAME_TEXT) {
        ui_set_fault(ui, "there is more text than the limit of %d bytes", MOST_FRAME_TEXT);
        return;
    }
    size_t at = all->size;
    buffer_append(all, text.data, text.size);
    ui_add(ui, (UiCommand){UI_DRAW_TEXT, rect, color, .style = style, .text_at = (uint32_t)at,
                           .text_size = (uint32_t)(all->size - at)});
}

float ui_text_width(const Ui *ui, Bytes text) {
    return (float)ui->ruler.measure(ui->ruler.context, text, &ui->theme.font).width;
}

float ui_line_height(const Ui *ui) { return ui->line_height; }

float ui_draw_text(Ui *ui, Bytes text, Rect box, Color color, TextAlign align) {
    Bytes line;
    if (!ui_shows(ui, box) || box.width <= 0 || !text_next_line(&text, &line)) return 0;
    TextSize size = ui->ruler.measure(ui->ruler.context, line, &ui->theme.font);
    float width = (float)size.width, spare = box.width - width;
    if (spare < 0) align = TEXT_START;
    if (align >= TEXT_START)
        align = (align == TEXT_END) != size.right_to_left ? TEXT_RIGHT : TEXT_LEFT;
    float share = align == TEXT_CENTER ? 0.5f : align == TEXT_RIGHT ? 1.0f : 0;
    Rect rect = {roundf(box.x + spare * share), roundf(box.y + (box.height - ui->line_height) / 2),
                 width, ui->line_height};
    if (spare < 0) ui_begin_clip(ui, (Rect){box.x, rect.y, box.width, rect.height});
    ui_add_text(ui, line, rect, color, ui->theme.font);
    if (spare < 0) ui_end_clip(ui);
    return width;
}
