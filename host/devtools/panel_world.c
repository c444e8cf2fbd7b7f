// The panel of entities and bodies, and what it draws over the game.
#include "devtools/panel.h"
#include "physics/outline.h"
#include "world/query.h"

enum { LIST_ROWS = 7, MOST_LINES = UI_MAX_COMMANDS / 2 };
#define PICK_REACH 6.0f // Points.

static bool is_alive(const Subject *subject, Picked picked) {
    return picked.kind == PICKED_ENTITY ? world_alive(subject->world, picked.handle)
                                        : physics_body_alive(subject->physics, picked.handle);
}

typedef struct {
    Inspector *in;
    bool marks;
    int lines;
} Tracer;

static void trace_line(void *context, Vec2 from, Vec2 to, Color color) {
    Tracer *tracer = context;
    Ui *ui = tracer->in->ui;
    Vec2 size = ui_input(ui)->size;
    from = transform_point(tracer->in->subject->to_window, from);
    to = transform_point(tracer->in->subject->to_window, to);
    bool outside = MAX(from.x, to.x) < 0 || MAX(from.y, to.y) < 0 || MIN(from.x, to.x) > size.x ||
                   MIN(from.y, to.y) > size.y;
    if (outside || ++tracer->lines > MOST_LINES) return;
    ui_draw_line(ui, from, to, tracer->marks ? PANEL_GOLD : color, tracer->marks ? 2 : 1);
}

static void pick_at_pointer(Inspector *in) {
    Transform back;
    if (!transform_invert(in->subject->to_window, &back)) return;
    Vec2 at = transform_point(back, ui_input(in->ui)->pointer);
    float reach = vec2_length(transform_vector(back, (Vec2){PICK_REACH, 0}));
    panel_request(in, REQUEST_PICK, 3,
                  (EventValue[]){event_number(at.x), event_number(at.y), event_number(reach)});
}

void world_markings(Inspector *in) {
    const Subject *subject = in->subject;
    Tracer tracer = {in};
    OutlinePen pen = {trace_line, &tracer, subject->alpha};
    if (in->outlines) physics_outline(subject->physics, &pen);
    if (in->panel != PANEL_WORLD) return;
    if (in->picks && ui_input(in->ui)->pressed && !ui_has_mouse(in->ui) && !in->resizing)
        pick_at_pointer(in);
    if (in->picked.kind == PICKED_NOTHING || !is_alive(subject, in->picked)) return;
    Handle body = in->picked.handle;
    if (in->picked.kind == PICKED_ENTITY) {
        Rect box = transform_bounds(subject->to_window, subject->picked_extent);
        body = world_info(subject->world, in->picked.handle).body;
        if (handle_is_none(body) || box.width > 0)
            ui_draw_rect(in->ui, rect_inset(box, -4, -4), PANEL_GOLD, 3, 2);
    }
    tracer = (Tracer){in, true};
    if (!handle_is_none(body)) physics_outline_body(subject->physics, body, &pen);
}

// Its tags, or else the name of what it shows.
static Bytes describe_entity(Inspector *in, Handle entity) {
    const World *world = in->subject->world;
    buffer_clear(&in->text);
    for (Tag tag = 0; tag < world_tag_count(world); tag++)
        if (world_has_tag(world, entity, tag))
            buffer_printf(&in->text, "%s ", world_tag_name(world, tag));
    Image image = world_image(world, entity);
    if (in->text.size == 0 && (image.kind == IMAGE_TEXTURE || image.kind == IMAGE_FRAME))
        buffer_append_text(&in->text, assets_name(in->subject->assets, image.handle));
    return buffer_bytes(&in->text);
}

static Bytes describe_body(Inspector *in, Handle body) {
    const Physics *physics = in->subject->physics;
    Handle shape = physics_next_shape(physics, body, (Handle){0});
    BodyType type = physics_settings(physics, body).type;
    return panel_format(
        in, "%s %s%s", body_type_names[type],
        handle_is_none(shape) ? "" : shape_kind_names[physics_shape_kind(physics, shape)],
        type == BODY_DYNAMIC && !physics_awake(physics, body) ? ", asleep" : "");
}

static Bytes describe(Inspector *in, Handle thing) {
    return in->lists_bodies ? describe_body(in, thing) : describe_entity(in, thing);
}

// Fills `things`, and returns the place of the picked one, or -1.
static int gather(Inspector *in, PickedKind kind) {
    const Subject *subject = in->subject;
    int place = -1;
    uint32_t cursor = 0;
    in->things.count = 0;
    for (Handle thing = {0};;) {
        if (kind == PICKED_BODY) thing = physics_next_body(subject->physics, thing);
        if (kind == PICKED_BODY ? handle_is_none(thing)
                                : !world_next(subject->world, &cursor, &thing))
            return place;
        if (in->world_filter.size) describe(in, thing);
        if (!panel_matches(&in->world_filter, buffer_text(&in->text))) continue;
        if (!ARRAY_PUSH(&in->things, thing)) return place;
        if (in->picked.kind == kind && handle_equal(thing, in->picked.handle))
            place = (int)in->things.count - 1;
    }
}

static void list_things(Inspector *in) {
    const Subject *subject = in->subject;
    PickedKind kind = in->lists_bodies ? PICKED_BODY : PICKED_ENTITY;
    int selected = gather(in, kind);
    UiList list =
        ui_begin_list(in->ui, text_bytes(in->lists_bodies ? "bodies" : "entities"),
                      (int)in->things.count, ui_list_height(in->ui, LIST_ROWS), &selected);
    for (int i = list.first; i < list.end; i++) {
        Handle thing = in->things.items[i];
        Vec2 at = in->lists_bodies ? physics_position(subject->physics, thing, 1)
                                   : world_pose(subject->world, thing, 1).position;
        Rect row = ui_list_row(&list, i);
        Color faint = panel_color(in, UI_FAINT);
        panel_cell(in, &row, 52, panel_format(in, "%u", thing.slot + 1), faint);
        panel_cell(in, &row, -96, panel_format(in, "%.0f, %.0f", at.x, at.y), faint);
        panel_cell(in, &row, 0, describe(in, thing), panel_color(in, UI_TEXT));
    }
    ui_end_list(in->ui);
    if (list.outcome & UI_CHANGED) in->picked = (Picked){kind, in->things.items[selected]};
}

void world_panel(Inspector *in) {
    Ui *ui = in->ui;
    const Subject *subject = in->subject;
    UI_ROW(ui, 0, 0, 0);
    if (ui_tab(ui, panel_format(in, "Entities (%u)##e", world_count(subject->world)),
               !in->lists_bodies))
        in->lists_bodies = false;
    if (ui_tab(ui, panel_format(in, "Bodies (%zu)##b", physics_body_count(subject->physics)),
               in->lists_bodies))
        in->lists_bodies = true;
    panel_filter(in, &in->world_filter, "Filter");
    UI_ROW(ui, 0, 0);
    ui_checkbox(ui, text_bytes("A click picks"), &in->picks);
    ui_checkbox(ui, text_bytes("Physics outlines"), &in->outlines);
    list_things(in);
    if (in->picked.kind == PICKED_NOTHING) {
        panel_note(in, "Click an entity or a body, in the game or in the list. The console then "
                       "knows it as picked.");
        return;
    }
    panel_format(in, "%s %u", in->picked.kind == PICKED_BODY ? "Body" : "Entity",
                 in->picked.handle.slot + 1);
    panel_heading(in, buffer_text(&in->text));
    if (is_alive(subject, in->picked))
        panel_values(in, in->picked);
    else
        panel_note(in, "It has been destroyed.");
}
