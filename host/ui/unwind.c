// Recovery from code that stops half-way through a window.
#include "ui/state.h"

UiCheckpoint ui_checkpoint(Ui *ui) {
    UiCheckpoint at = {ui->depth, ui->floor,    ui->guard,           ui->kept_looks.count,
                       true,      ui->disabled, ui_fault(ui) != NULL};
    ui->floor = ui->depth;
    ui->guard = (int)ui->kept_looks.count + 1;
    return at;
}

// A skin is large, so a checkpoint gets its copy only when the first change comes.
void ui_keep_look(Ui *ui) {
    if (ui->guard == (int)ui->kept_looks.count + 1)
        (void)ARRAY_PUSH(&ui->kept_looks, (UiKeptLook){ui->plain, ui->skin});
}

static void settle_look(Ui *ui, const UiCheckpoint *at, bool failed) {
    if (at->guards && ui->kept_looks.count > at->looks) {
        const UiKeptLook *kept = &ui->kept_looks.items[at->looks];
        if (failed) ui->plain = kept->theme, ui->skin = kept->skin;
        // The checkpoint around this one may have had no change before, and so needs the same copy.
        ui->kept_looks.count = at->looks + (at->outer_guard == (int)at->looks + 1);
    }
    ui->floats = false;
    if (failed) ui_wear_theme(ui);
    ui_wear_plain(ui);
}

static void abandon_window(Ui *ui) {
    ui->recorded.count = ui->window->contents;
    ui->stops.count = ui->window->stops;
    ui->window->shown_in = 0;
    ui->window = NULL;
    ui->last = (UiLast){0};
    ui->depth = 0;
}

bool ui_unwind(Ui *ui, const UiCheckpoint *at, bool failed, Error *err) {
    static const char *const names[] = {
        [UI_IN_WINDOW] = "window", [UI_IN_SCROLL] = "scroll", [UI_IN_TREE] = "tree"};
    bool ok = at->faulty || !ui_fault(ui) || error_set(err, "%s", ui_fault(ui));
    if (ok && ui->depth > at->depth) {
        const char *name = names[ui_place(ui)];
        ok = error_set(err, "a %s was begun, and end_%s was not called", name, name);
    }
    settle_look(ui, at, failed || !ok);
    ui->floor = ui->refused_depth = 0;
    if (at->depth == 0 && ui->window) abandon_window(ui);
    while (ui->depth > at->depth) (ui_place(ui) == UI_IN_TREE ? ui_end_tree : ui_end_scroll)(ui);
    if (!at->faulty) ui->fault.message[0] = 0;
    ui->disabled = at->disabled;
    ui->floor = at->outer_floor;
    ui->guard = at->outer_guard;
    return ok;
}
