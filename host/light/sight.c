// The ends of the walls cut the view into slices. A slice shows the wall that is nearest at its
// start, up to where that crosses the one that is nearest at its end.
#include "light/sight.h"

#include "core/sort.h"
#include "physics/walls.h"

enum { CIRCLE_SIDES = 48 };
#define SAME_PLACE 0.01F // Pixels.

// From its angle to that of the next.
typedef struct {
    float angle;
    Vec2 direction;
    const LineSegment *wall[2]; // The nearest at each side.
    float distance[2];
} SightSlice;

typedef ARRAY(SightSlice) SightSlices;

static float angle_of(Vec2 point) { return atan2f(point.y + 0.0F, point.x); }

static int compare_slices(const void *a, const void *b) {
    float first = ((const SightSlice *)a)->angle, second = ((const SightSlice *)b)->angle;
    return (first > second) - (first < second);
}

static int compare_walls(const void *a, const void *b) {
    const float *first = a, *second = b;
    for (int i = 0; i < 4; i++)
        if (first[i] != second[i]) return first[i] < second[i] ? -1 : 1;
    return 0;
}

static size_t slice_at(const SightSlices *slices, Vec2 point) {
    SightSlice key = {angle_of(point)};
    const SightSlice *found =
        bsearch(&key, slices->items, slices->count, sizeof key, compare_slices);
    return (size_t)(found - slices->items);
}

static bool cut_slices(const LineSegments *walls, SightSlices *slices) {
    if (!ARRAY_RESERVE(slices, 2 * walls->count)) return false;
    for (size_t i = 0; i < 2 * walls->count; i++) {
        Vec2 end = i & 1 ? walls->items[i / 2].to : walls->items[i / 2].from;
        slices->items[i] = (SightSlice){angle_of(end), vec2_scale(end, 1 / vec2_length(end)),
                                        .distance = {INFINITY, INFINITY}};
    }
    sort_stable(slices->items, 2 * walls->count, sizeof *slices->items, compare_slices);
    for (size_t i = 0; i < 2 * walls->count; i++)
        if (i == 0 || slices->items[i].angle != slices->items[slices->count - 1].angle)
            slices->items[slices->count++] = slices->items[i];
    return true;
}

static void cover_slices(const LineSegment *wall, SightSlices *slices) {
    Vec2 along = vec2_sub(wall->to, wall->from);
    size_t first = slice_at(slices, wall->from), end = slice_at(slices, wall->to);
    float span = slices->items[end].angle - slices->items[first].angle;
    if (span < 0 && span > -PI / 2) return; // Edge on, and rounded the wrong way round.
    for (size_t i = first; i != end; i = (i + 1) % slices->count) {
        SightSlice *slice = &slices->items[i];
        for (size_t side = 0; side < 2; side++) {
            Vec2 direction = slices->items[(i + side) % slices->count].direction;
            float distance = vec2_cross(wall->from, along) / vec2_cross(direction, along);
            if (!(distance > 0 && distance < slice->distance[side])) continue;
            slice->distance[side] = distance;
            slice->wall[side] = wall;
        }
    }
}

// Leaves out a corner that is on the line between its neighbours.
static void add_corner(Buffer *out, Vec2 corner) {
    size_t count = out->size / sizeof corner;
    const Vec2 *corners = (const Vec2 *)out->data;
    if (count > 0 && vec2_length(vec2_sub(corner, corners[count - 1])) < SAME_PLACE) return;
    if (count > 1) {
        Vec2 whole = vec2_sub(corner, corners[count - 2]);
        Vec2 part = vec2_sub(corners[count - 1], corners[count - 2]);
        if (fabsf(vec2_cross(whole, part)) < SAME_PLACE * vec2_length(whole) &&
            vec2_dot(part, vec2_sub(whole, part)) > 0)
            out->size -= sizeof corner;
    }
    buffer_append(out, &corner, sizeof corner);
}

static void trace(const SightSlices *slices, Vec2 point, Buffer *out) {
    for (size_t i = 0; i < slices->count; i++) {
        const SightSlice *slice = &slices->items[i];
        const LineSegment *a = slice->wall[0], *b = slice->wall[1];
        if (!a || !b) continue;
        Vec2 start = vec2_scale(slice->direction, slice->distance[0]);
        Vec2 end = vec2_scale(slices->items[(i + 1) % slices->count].direction, slice->distance[1]);
        add_corner(out, vec2_add(point, start));
        Vec2 along = vec2_sub(a->to, a->from), other = vec2_sub(b->to, b->from);
        float share = vec2_cross(vec2_sub(b->from, a->from), other) / vec2_cross(along, other);
        Vec2 crossing = vec2_add(a->from, vec2_scale(along, share));
        if (a != b && vec2_cross(start, crossing) > 0 && vec2_cross(crossing, end) > 0)
            add_corner(out, vec2_add(point, crossing));
        add_corner(out, vec2_add(point, end));
    }
}

void sight_polygon(const Physics *physics, Vec2 point, float radius, QueryFilter filter,
                   float alpha, Buffer *out) {
    LineSegments walls = {0};
    SightSlices slices = {0};
    bool ok = physics_walls(physics, point, radius, filter, alpha, &walls);
    sort_stable(walls.items, walls.count, sizeof *walls.items, compare_walls);
    Vec2 from = {radius, 0};
    for (int i = 1; ok && i <= CIRCLE_SIDES; i++) {
        Vec2 to = vec2_rotate((Vec2){radius, 0}, 2 * PI * (float)(i % CIRCLE_SIDES) / CIRCLE_SIDES);
        ok = ARRAY_PUSH(&walls, (LineSegment){from, to});
        from = to;
    }
    if (ok && cut_slices(&walls, &slices)) {
        ARRAY_EACH (const LineSegment, wall, &walls) cover_slices(wall, &slices);
        trace(&slices, point, out);
    } else {
        out->failed = true;
    }
    // The last corner is the first again, unless the outline steps there.
    const Vec2 *corners = (const Vec2 *)out->data;
    size_t count = out->size / sizeof *corners;
    if (count > 1 && vec2_length(vec2_sub(corners[0], corners[count - 1])) < SAME_PLACE)
        out->size -= sizeof *corners;
    ARRAY_FREE(&walls);
    ARRAY_FREE(&slices);
}
