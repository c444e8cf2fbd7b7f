#include "map/terrain_outline.h"

#include "core/sort.h"

// Points are whole eighths of a pixel, so that "the same line" is exact.
#define STEPS_PER_PIXEL 8.0F
#define MAX_STEPS 0x1p28F
#define SHORTEST_TOP 1.0F   // Pixels.
#define MAX_EDGES (1 << 22) // More than the physics takes.

typedef struct {
    int32_t x, y;
} OutlinePoint;

// Where an edge starts or ends on its line.
typedef struct OutlineMark {
    OutlinePoint direction; // In lowest terms, pointing right or else down.
    int64_t line;           // Tells parallel lines apart.
    OutlinePoint at;
    int change, own_change; // To how many edges run along the direction, less those against it.
} Mark;

typedef struct OutlineEdge {
    OutlinePoint from, to;
    bool own, used;
} OutlineEdge;

static int32_t steps_of(float pixels) {
    return (int32_t)floorf(CLAMP(pixels * STEPS_PER_PIXEL, -MAX_STEPS, MAX_STEPS) + 0.5F);
}

static Vec2 pixels_of(OutlinePoint p) {
    return (Vec2){(float)p.x / STEPS_PER_PIXEL, (float)p.y / STEPS_PER_PIXEL};
}

static int compare_points(OutlinePoint a, OutlinePoint b) {
    return a.x != b.x ? (a.x > b.x) - (a.x < b.x) : (a.y > b.y) - (a.y < b.y);
}

static int32_t common_divisor(int32_t a, int32_t b) { return b ? common_divisor(b, a % b) : a; }

void outliner_add_edge(Outliner *outliner, Vec2 from, Vec2 to, bool own) {
    OutlinePoint a = {steps_of(from.x), steps_of(from.y)}, b = {steps_of(to.x), steps_of(to.y)};
    int sense = compare_points(b, a);
    if (sense == 0 || (outliner->only_tops && (b.x <= a.x || !own))) return;
    int32_t divisor = sense * common_divisor(abs(b.x - a.x), abs(b.y - a.y));
    OutlinePoint direction = {(b.x - a.x) / divisor, (b.y - a.y) / divisor};
    int64_t line = (int64_t)direction.x * a.y - (int64_t)direction.y * a.x;
    outliner->failed |= !ARRAY_PUSH(&outliner->marks, (Mark){direction, line, a, 1, own}) ||
                        !ARRAY_PUSH(&outliner->marks, (Mark){direction, line, b, -1, -own});
}

void outliner_add_polygon(Outliner *outliner, const Vec2 *points, size_t count, bool own) {
    double area = 0;
    for (size_t i = 1; i + 1 < count; i++)
        area += vec2_cross(vec2_sub(points[i], points[0]), vec2_sub(points[i + 1], points[0]));
    for (size_t i = 0; i < count; i++) {
        Vec2 here = points[i], next = points[(i + 1) % count];
        outliner_add_edge(outliner, area > 0 ? here : next, area > 0 ? next : here, own);
    }
}

// Merging

static int compare_marks(const void *a, const void *b) {
    const Mark *first = a, *second = b;
    int order = compare_points(first->direction, second->direction);
    if (order) return order;
    if (first->line != second->line) return first->line > second->line ? 1 : -1;
    return compare_points(first->at, second->at);
}

// Sweeps along each line. Its marks add up to nothing, so no edge runs on into the next line.
static void merge_edges(Outliner *outliner) {
    const Mark *marks = outliner->marks.items;
    size_t count = outliner->marks.count;
    sort_stable(outliner->marks.items, count, sizeof(Mark), compare_marks);
    int sum = 0, own_sum = 0, open = 0;
    bool open_is_own = false;
    OutlinePoint start = {0};
    for (size_t i = 0; i < count; i++) {
        sum += marks[i].change;
        own_sum += marks[i].own_change;
        if (i + 1 < count && compare_marks(&marks[i], &marks[i + 1]) == 0) continue;
        bool own = (sum > 0 && own_sum > 0) || (sum < 0 && own_sum < 0);
        if (sum == open && own == open_is_own) continue;
        OutlineEdge edge = {open > 0 ? start : marks[i].at, open > 0 ? marks[i].at : start,
                            open_is_own};
        // Overlapping polygons leave an edge more than once, and each copy closes a loop.
        for (int copy = 0; copy < abs(open) && !outliner->failed; copy++)
            outliner->failed =
                outliner->edges.count == MAX_EDGES || !ARRAY_PUSH(&outliner->edges, edge);
        open = sum;
        open_is_own = own;
        start = marks[i].at;
    }
}

// Tracing

static int compare_edges(const void *a, const void *b) {
    const OutlineEdge *first = a, *second = b;
    int order = compare_points(first->from, second->from);
    return order ? order : compare_points(first->to, second->to);
}

// Rises with the angle, from -2 for turning back to the left to 2 for back to the right.
static double turn(const OutlineEdge *from, const OutlineEdge *to) {
    double ax = from->to.x - from->from.x, ay = from->to.y - from->from.y;
    double bx = to->to.x - to->from.x, by = to->to.y - to->from.y;
    double cross = ax * by - ay * bx, dot = ax * bx + ay * by;
    return copysign(1 - dot / (fabs(dot) + fabs(cross)), cross);
}

// The sharpest right turn keeps to one solid where two touch at a corner.
static size_t next_edge(const Outliner *outliner, size_t current, size_t first) {
    const OutlineEdge *edges = outliner->edges.items, *edge = &edges[current];
    size_t low = 0, high = outliner->edges.count, best = first;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (compare_points(edges[middle].from, edge->to) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    double sharpest = -INFINITY;
    for (; low < outliner->edges.count && compare_points(edges[low].from, edge->to) == 0; low++) {
        if ((edges[low].used && low != first) || turn(edge, &edges[low]) <= sharpest) continue;
        sharpest = turn(edge, &edges[low]);
        best = low;
    }
    return best;
}

static const OutlineEdge *loop_edge(const Outliner *outliner, size_t place) {
    return &outliner->edges.items[outliner->loop.items[place % outliner->loop.count]];
}

// Gives the starts of `count` edges of the loop as a chain.
static bool give_chain(Outliner *outliner, size_t first, size_t count, bool loop,
                       OutlineChain *chain, void *context) {
    outliner->failed |= !ARRAY_RESERVE(&outliner->points, count);
    if (outliner->failed) return false;
    for (size_t i = 0; i < count; i++)
        outliner->points.items[i] = pixels_of(loop_edge(outliner, first + i)->from);
    return chain(context, outliner->points.items, count, loop);
}

static bool give_own_parts(Outliner *outliner, OutlineChain *chain, void *context) {
    size_t count = outliner->loop.count, start = 0;
    while (start < count && loop_edge(outliner, start)->own) start++;
    if (start == count) return give_chain(outliner, 0, count, true, chain, context);
    for (size_t before = start, at = start + 1; at <= start + count; at++) {
        if (loop_edge(outliner, at)->own) continue;
        if (at > before + 1 &&
            !give_chain(outliner, before, at - before + 2, false, chain, context))
            return false;
        before = at;
    }
    return true;
}

static bool give_top(Outliner *outliner, OutlineChain *chain, void *context) {
    size_t count = outliner->loop.count;
    outliner->failed |= !ARRAY_RESERVE(&outliner->points, count + 1);
    if (outliner->failed) return false;
    Vec2 *points = outliner->points.items;
    for (size_t i = 0; i < count; i++) points[i] = pixels_of(loop_edge(outliner, i)->from);
    points[count] = pixels_of(loop_edge(outliner, count - 1)->to);
    return points[count].x - points[0].x < SHORTEST_TOP || chain(context, points, count + 1, false);
}

bool outliner_trace(Outliner *outliner, OutlineChain *chain, void *context) {
    outliner->edges.count = 0;
    if (outliner->marks.count && !outliner->failed) merge_edges(outliner);
    outliner->marks.count = 0;
    size_t count = outliner->edges.count;
    sort_stable(outliner->edges.items, count, sizeof(OutlineEdge), compare_edges);
    outliner->failed |= !ARRAY_RESERVE(&outliner->loop, count);
    bool ok = !outliner->failed;
    for (size_t first = 0; ok && first < count; first++) {
        outliner->loop.count = 0;
        for (size_t at = first; !outliner->edges.items[at].used;
             at = next_edge(outliner, at, first)) {
            outliner->edges.items[at].used = true;
            outliner->loop.items[outliner->loop.count++] = at;
        }
        if (outliner->only_tops)
            ok = outliner->loop.count == 0 || give_top(outliner, chain, context);
        else if (outliner->loop.count >= 3)
            ok = give_own_parts(outliner, chain, context);
    }
    outliner->failed = false;
    return ok;
}
