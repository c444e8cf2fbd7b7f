#include "core/polygon.h"

#include <string.h>

// Twice the signed area of a triangle. Doubles keep the sign right for nearly collinear floats.
static double turn(Vec2 a, Vec2 b, Vec2 c) {
    return ((double)b.x - a.x) * ((double)c.y - a.y) - ((double)b.y - a.y) * ((double)c.x - a.x);
}

static bool same_point(Vec2 a, Vec2 b) { return a.x == b.x && a.y == b.y; }

double polygon_signed_area(const Vec2 *points, size_t count) {
    double sum = 0;
    for (size_t i = 2; i < count; i++) sum += turn(points[0], points[i - 1], points[i]);
    return sum / 2;
}

bool polygon_crosses_itself(const Vec2 *points, size_t count) {
    for (size_t i = 0; i + 2 < count; i++) {
        Vec2 a = points[i], b = points[i + 1];
        for (size_t j = i + 2; j < count; j++) {
            Vec2 c = points[j], d = points[j + 1 < count ? j + 1 : 0];
            if (turn(a, b, c) * turn(a, b, d) < 0 && turn(c, d, a) * turn(c, d, b) < 0) return true;
        }
    }
    return false;
}

// The corners that are not cut off yet, in order.
typedef struct {
    const Vec2 *points;
    uint32_t *corners;
    size_t count;
    double winding; // 1 or -1.
} Ring;

static uint32_t corner_index(const Ring *ring, size_t at) {
    return ring->corners[at < ring->count ? at : at - ring->count];
}

static Vec2 corner(const Ring *ring, size_t at) { return ring->points[corner_index(ring, at)]; }

// Positive if the corner after `at` is convex.
static double bend(const Ring *ring, size_t at) {
    return ring->winding * turn(corner(ring, at), corner(ring, at + 1), corner(ring, at + 2));
}

static bool is_convex(const Ring *ring) {
    for (size_t at = 0; at < ring->count; at++)
        if (!(bend(ring, at) > 0)) return false;
    return true;
}

// Whether the triangle of the three corners from `at` holds no other corner.
static bool is_empty(const Ring *ring, size_t at) {
    Vec2 a = corner(ring, at), b = corner(ring, at + 1), c = corner(ring, at + 2);
    for (size_t i = 3; i < ring->count; i++) {
        Vec2 p = corner(ring, at + i);
        if (ring->winding * turn(c, a, p) < 0 || ring->winding * turn(a, b, p) < 0 ||
            ring->winding * turn(b, c, p) < 0)
            continue;
        if (!same_point(p, a) && !same_point(p, b) && !same_point(p, c)) return false;
    }
    return true;
}

// The ring shrinks towards the end of its memory, which makes room for the triangles before it.
static void remove_corner(Ring *ring, size_t at) {
    memmove(ring->corners + 1, ring->corners, at * sizeof *ring->corners);
    ring->corners++;
    ring->count--;
}

static void drop_flat_corners(Ring *ring) {
    for (size_t at = 0; at < ring->count && ring->count >= 3;) {
        if (bend(ring, at) != 0) {
            at++;
            continue;
        }
        remove_corner(ring, (at + 1) % ring->count);
        if (at > 0) at--;
    }
}

static size_t clip_ears(Ring *ring, uint32_t *indices) {
    size_t triangles = 0, at = 0, misses = 0;
    bool tangled = false; // A whole round found no ear, so the polygon crosses itself.
    while (ring->count >= 3) {
        double amount = bend(ring, at);
        if (!tangled && amount != 0 && !(amount > 0 && is_empty(ring, at))) {
            at = (at + 1) % ring->count;
            tangled = ++misses > ring->count;
            continue;
        }
        uint32_t ear[3] = {corner_index(ring, at), corner_index(ring, at + 1),
                           corner_index(ring, at + 2)};
        remove_corner(ring, (at + 1) % ring->count);
        if (amount > 0) memcpy(indices + 3 * triangles++, ear, sizeof ear);
        // Moving on, instead of trying the same corner again, avoids fans of slivers.
        at = (at + 1) % ring->count;
        misses = 0;
    }
    return triangles;
}

size_t polygon_triangulate(const Vec2 *points, size_t count, uint32_t *indices) {
    if (count < 3) return 0;
    Ring ring = {points, indices + 2 * count, count,
                 polygon_signed_area(points, count) < 0 ? -1 : 1};
    for (size_t i = 0; i < count; i++) ring.corners[i] = (uint32_t)i;
    drop_flat_corners(&ring);
    if (ring.count < 3) return 0;
    if (!is_convex(&ring)) return clip_ears(&ring, indices);

    uint32_t first = ring.corners[0];
    for (size_t i = 0; i + 2 < ring.count; i++) {
        uint32_t triangle[3] = {first, ring.corners[i + 1], ring.corners[i + 2]};
        memcpy(indices + 3 * i, triangle, sizeof triangle);
    }
    return ring.count - 2;
}
