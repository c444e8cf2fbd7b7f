#include "render/internal.h"

#include <string.h>

#define FLAT_DEPTH 32768.0F // Without perspective, this much shows on either side of the screen.
#define NEAREST 4.0F        // In perspective, what is closer to the eye is cut off.
#define FARTHEST_CULLED 1e7F

static float dot(Point3 a, Point3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }

static Point3 cross(Point3 a, Point3 b) {
    return (Point3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static Point3 normalized(Point3 p, Point3 fallback) {
    float length = sqrtf(dot(p, p));
    return length > 1e-6F && isfinite(length) ? (Point3){p.x / length, p.y / length, p.z / length}
                                              : fallback;
}

// From the eye to the plane on which a unit is a pixel.
static float focal_length(const Viewpoint *view, Vec2 size) {
    return size.y / 2 / tanf(view->field_of_view / 2);
}

// Matrices are stored column after column.
static void set_row(float matrix[16], int row, Point3 axis, float scale, float shift) {
    matrix[row] = axis.x * scale;
    matrix[4 + row] = axis.y * scale;
    matrix[8 + row] = axis.z * scale;
    matrix[12 + row] = shift;
}

void viewpoint_projection(const Viewpoint *view, Vec2 size, float out[16]) {
    Point3 right = {1, 0, 0}, down = {0, 1, 0}, ahead = {0, 0, 1};
    if (view->field_of_view == 0) {
        set_row(out, 0, right, 2 / size.x, -1);
        set_row(out, 1, down, 2 / size.y, -1);
        set_row(out, 2, ahead, 1 / FLAT_DEPTH, 0);
        set_row(out, 3, ahead, 0, 1);
        return;
    }
    float focal = focal_length(view, size);
    Point3 eye = {size.x / 2, size.y / 2, -focal};
    if (view->aimed) {
        eye = view->eye;
        Point3 to = view->target;
        ahead = normalized((Point3){to.x - eye.x, to.y - eye.y, to.z - eye.z}, ahead);
        right = normalized(cross(ahead, view->up), right);
        down = cross(ahead, right);
    }
    float wide = 2 * focal / size.x, tall = 2 * focal / size.y;
    set_row(out, 0, right, wide, -dot(right, eye) * wide);
    set_row(out, 1, down, tall, -dot(down, eye) * tall);
    set_row(out, 2, ahead, 1, -dot(ahead, eye) - 2 * NEAREST);
    set_row(out, 3, ahead, 1, -dot(ahead, eye));
}

Rect viewpoint_visible(const Viewpoint *view, Vec2 size, float depth, Rect seen) {
    if (view->field_of_view == 0) return seen;
    if (view->aimed)
        return (Rect){-FARTHEST_CULLED, -FARTHEST_CULLED, 2 * FARTHEST_CULLED, 2 * FARTHEST_CULLED};
    float spread = fmaxf(0, 1 + depth / focal_length(view, size));
    return (Rect){size.x / 2 + (seen.x - size.x / 2) * spread,
                  size.y / 2 + (seen.y - size.y / 2) * spread, seen.width * spread,
                  seen.height * spread};
}

void render_set_perspective(Render *render, float field_of_view) {
    render->pen.view =
        (Viewpoint){.field_of_view = field_of_view > 0 ? CLAMP(field_of_view, 0.01F, 3.1F) : 0};
    pen_changed(render);
}

void render_look_at(Render *render, Point3 eye, Point3 target, Point3 up) {
    float field_of_view = render->pen.view.field_of_view;
    render->pen.view =
        (Viewpoint){field_of_view > 0 ? field_of_view : PI / 3, true, eye, target, up};
    pen_changed(render);
}

void render_set_solid(Render *render, bool solid) {
    if (solid != render->pen.solid) pen_changed(render);
    render->pen.solid = solid;
}

void render_set_light(Render *render, Point3 direction, Color color, Color ambient) {
    render->pen.light = (Light){normalized(direction, (Point3){0, 0, 1}), color, ambient};
}

static void model_matrix(const Pen *pen, const MeshPlacement *at, float out[16]) {
    Transform t = transform_rotate(
        transform_translate(pen->transform, at->position.x, at->position.y), at->angle);
    float zoom = sqrtf(fabsf(t.a * t.d - t.b * t.c));
    float cy = cosf(at->yaw), sy = sinf(at->yaw), cp = cosf(at->pitch), sp = sinf(at->pitch);
    // The mesh's axes after yaw and pitch, with y up and z towards the viewer.
    const Point3 axes[] = {{cy, sy * sp, -sy * cp}, {0, cp, sp}, {sy, -cy * sp, cy * cp}};
    const float scales[] = {at->scale.x, at->scale.y, at->scale.z};
    for (int i = 0; i < 3; i++) {
        Vec2 flat = transform_vector(t, vec2_scale((Vec2){axes[i].x, -axes[i].y}, scales[i]));
        memcpy(out + 4 * i, (float[]){flat.x, flat.y, -axes[i].z * scales[i] * zoom, 0},
               sizeof(float[4]));
    }
    memcpy(out + 12, (float[]){t.tx, t.ty, at->position.z + pen->depth, 1}, sizeof(float[4]));
}

static void draw_surface(Render *render, Resource *mesh, const MeshSurface *surface,
                         MeshDraw draw) {
    bool textured = assets_texture(render->assets, surface->texture);
    Image texture = {.kind = textured ? IMAGE_TEXTURE : IMAGE_NONE, .handle = surface->texture};
    DrawCommand *command = command_prepare(render, LAYOUT_MESH, texture);
    if (!command) return;
    Pass *pass = render->pass;
    void *room = pass_room(render, pass, 1, sizeof draw);
    if (!room || !pass_use(render, pass, mesh)) return;
    draw.first_index = surface->first_index;
    memcpy(room, &draw, sizeof draw);
    pass->data.count += sizeof draw;
    pass->uses_depth = true;
    if (command->image.sampling.wrap == WRAP_CLAMP) command->image.sampling.wrap = WRAP_REPEAT;
    command->geometry = mesh;
    command->count = surface->index_count;
    Color a = render->pen.color, b = surface->color;
    command_add(render, (Color){a.r * b.r, a.g * b.g, a.b * b.b, a.a * b.a}, NULL);
}

void render_mesh(Render *render, Handle mesh, const MeshPlacement *placement) {
    const Slot *slot = asset_slot(render, mesh, RESOURCE_MESH);
    if (!slot) return;
    Resource *copy = slot->resource;
    const Mesh *data = copy->asset;
    MeshDraw draw = {.light = render->pen.light};
    model_matrix(&render->pen, placement, draw.model);
    // Opaque surfaces first, so that they show through the others.
    for (int clear = 0; clear < 2; clear++)
        for (const MeshSurface *s = data->surfaces; s < data->surfaces + data->surface_count; s++)
            if ((s->color.a < 1) == clear) draw_surface(render, copy, s, draw);
}
