// The panel of paks and assets.
#include "core/sort.h"
#include "devtools/panel.h"
#include "pak/pak.h"

enum { LIST_ROWS = 9 };

static int compare_groups(const AssetInfo *a, const AssetInfo *b) {
    int order = strcmp(a->scope, b->scope);
    return order ? order : strcmp(a->kind, b->kind);
}

// By scope and kind, each group's heading first.
static int compare_rows(const void *first, const void *second) {
    const AssetRow *a = first, *b = second;
    int order = compare_groups(&a->info, &b->info);
    if (!order) order = b->count - a->count;
    if (!order) order = strcmp(a->info.name, b->info.name);
    return order ? order : (a->info.handle.slot > b->info.handle.slot) * 2 - 1;
}

static void count_in_heading(Inspector *in, const AssetInfo *info, size_t *headings) {
    AssetRow *rows = in->asset_rows.items;
    size_t at = 0;
    while (at < *headings && compare_groups(&rows[at].info, info) != 0) at++;
    if (at == *headings) {
        rows[in->asset_rows.count++] = rows[at];
        rows[(*headings)++] = (AssetRow){{.name = "", .kind = info->kind, .scope = info->scope}};
    }
    rows[at].count++;
    rows[at].info.bytes += info->bytes;
}

static void gather(Inspector *in) {
    size_t headings = 0;
    in->asset_rows.count = 0;
    AssetInfo info;
    for (uint32_t cursor = 0; assets_next(in->subject->assets, &cursor, &info);) {
        if (!info.scope) info.scope = "";
        const Buffer *filter = &in->asset_filter;
        if (!panel_matches(filter, info.name) && !panel_matches(filter, info.kind) &&
            !panel_matches(filter, info.scope))
            continue;
        if (!ARRAY_RESERVE(&in->asset_rows, in->asset_rows.count + 2)) break;
        in->asset_rows.items[in->asset_rows.count++] = (AssetRow){info};
        count_in_heading(in, &info, &headings);
    }
    if (headings)
        sort_stable(in->asset_rows.items, in->asset_rows.count, sizeof(AssetRow), compare_rows);
}

static const char *last_part(const char *path) {
    const char *part = path;
    for (const char *c = path; *c; c++)
        if (*c == '/' && c[1]) part = c + 1;
    return part;
}

static const char *source_of(const Inspector *in, const AssetInfo *info) {
    const Paks *paks = in->subject->paks;
    const char *path = paks_mount_info(paks, paks_source(paks, info->name)).path;
    return path ? path : "";
}

static void list_paks(Inspector *in) {
    const Paks *paks = in->subject->paks;
    size_t count = paks_mount_count(paks);
    if (!ui_begin_tree(in->ui, text_bytes("Paks"), panel_format(in, "%zu, the newest first", count),
                       count <= 4))
        return;
    for (size_t i = count; i-- > 0;) {
        MountInfo mount = paks_mount_info(paks, paks_mount_at(paks, i));
        Rect row = ui_next(in->ui, ui_line_height(in->ui));
        Color faint = panel_color(in, UI_FAINT);
        panel_cell(in, &row, -56, text_bytes(mount.format), faint);
        panel_cell(in, &row, -72, text_bytes(mount.scope), faint);
        panel_cell(
            in, &row, 0,
            panel_format(in, "%s%s%s", last_part(mount.path), mount.at[0] ? " at " : "", mount.at),
            panel_color(in, UI_TEXT));
    }
    ui_end_tree(in->ui);
}

static void draw_row(Inspector *in, const AssetRow *item, Rect row) {
    const AssetInfo *info = &item->info;
    Color faint = panel_color(in, UI_FAINT);
    SizeText size = panel_size(info->bytes);
    if (item->count) {
        panel_cell(in, &row, -60, text_bytes(size.text), PANEL_BLUE);
        panel_cell(in, &row, 0,
                   panel_format(in, "%s%s%s (%d)", info->scope, info->scope[0] ? " · " : "",
                                info->kind, item->count),
                   PANEL_BLUE);
        return;
    }
    panel_cell(in, &row, 10, (Bytes){0}, faint);
    panel_cell(in, &row, -60, text_bytes(info->loaded ? size.text : "released"), faint);
    panel_cell(in, &row, -90, text_bytes(last_part(source_of(in, info))), faint);
    panel_cell(in, &row, 0,
               info->variant ? panel_format(in, "%s %d", info->name, info->variant)
                             : text_bytes(info->name),
               info->problem ? PANEL_RED : panel_color(in, UI_TEXT));
}

void assets_panel(Inspector *in) {
    list_paks(in);
    panel_filter(in, &in->asset_filter, "Filter by name, kind or scope");
    gather(in);
    const AssetRow *rows = in->asset_rows.items;
    int count = (int)in->asset_rows.count, selected = -1;
    for (int i = 0; i < count; i++)
        if (!rows[i].count && handle_equal(rows[i].info.handle, in->asset)) selected = i;
    int before = selected;
    UiList list = ui_begin_list(in->ui, text_bytes("assets"), count,
                                ui_list_height(in->ui, LIST_ROWS), &selected);
    for (int i = list.first; i < list.end; i++) draw_row(in, &rows[i], ui_list_row(&list, i));
    ui_end_list(in->ui);
    if (selected < 0) {
        panel_note(in,
                   count ? "Select an asset to see it or hear it." : "No such asset is loaded.");
        return;
    }
    // A heading passes the selection on, in the direction that it came.
    if (rows[selected].count) selected += selected > 0 && selected == before - 1 ? -1 : 1;
    const AssetInfo *asset = &rows[selected].info;
    in->asset = asset->handle;
    panel_heading(in, asset->name);
    ui_begin_scroll(in->ui, text_bytes("preview"), 0, 0);
    if (asset->problem) ui_label(in->ui, text_bytes(asset->problem), PANEL_RED, TEXT_LEFT);
    if (asset->loaded) asset_preview(in, asset);
    if (source_of(in, asset)[0]) panel_fact(in, "From", text_bytes(source_of(in, asset)));
    ui_end_scroll(in->ui);
}
