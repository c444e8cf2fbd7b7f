// Checks the description of a shape, and cuts it into convex parts and chain edges.
#include "core/polygon.h"
#include "physics/state.h"

#include <string.h>

#define MIN_EDGE 0.5f       // Pixels. The solvers cannot use a shorter segment or chain edge.
#define MIN_THICKNESS 0.01f // Pixels. A thinner piece of a polygon is left out.

static bool allocate(Shape *out, size_t count, Error *err) {
    out->parts = region_alloc(region_of(out), count, sizeof *out->parts);
    return out->parts || error_out_of_memory(err);
}

static void add_piece(Shape *out, Convex convex) {
    out->parts[out->part_count++] = (Part){.convex = convex, .run = 1};
}

static bool add_only_piece(Shape *out, Convex convex, Pose pose, Error *err) {
    if (!allocate(out, 1, err)) return false;
    add_piece(out, convex_placed(&convex, pose));
    return true;
}

static bool check_size(const char *name, Vec2 size, Error *err) {
    return check_range(name, size.x, PHYSICS_MIN_SIZE, PHYSICS_MAX_SIZE, err) &&
           check_range(name, size.y, PHYSICS_MIN_SIZE, PHYSICS_MAX_SIZE, err);
}

static Convex capsule(Vec2 size) {
    float diameter = MIN(size.x, size.y);
    Vec2 core = {size.x - diameter, size.y - diameter};
    return convex_box(vec2_length(core) < 2 * MIN_EDGE ? (Vec2){0} : core, diameter / 2);
}

static float distance(Vec2 a, Vec2 b) { return vec2_length(vec2_sub(a, b)); }

// The points of a shape in its body's frame.
typedef struct {
    Vec2 *points;
    size_t count;
} Path;

// Leaves out each point that is within `least` of the one before it.
static bool read_path(const ShapeDesc *desc, const char *name, bool closed, float least, Path *path,
                      Error *err) {
    path->points = calloc(desc->point_count + 1, sizeof *path->points);
    if (!path->points) return error_out_of_memory(err);
    Pose pose = pose_at(desc->offset, desc->angle);
    for (size_t i = 0; i < desc->point_count; i++) {
        Vec2 point = desc->points[i];
        if (!check_range(name, point.x, -PHYSICS_MAX_SIZE, PHYSICS_MAX_SIZE, err) ||
            !check_range(name, point.y, -PHYSICS_MAX_SIZE, PHYSICS_MAX_SIZE, err))
            return false;
        point = pose_to_world(pose, point);
        if (path->count == 0 || distance(point, path->points[path->count - 1]) >= least)
            path->points[path->count++] = point;
    }
    while (closed && path->count > 1 &&
           distance(path->points[0], path->points[path->count - 1]) < least)
        path->count--;
    return true;
}

static bool same_point(Vec2 a, Vec2 b) { return a.x == b.x && a.y == b.y; }

static bool turns_left(Vec2 a, Vec2 b, Vec2 c) {
    return polygon_signed_area((Vec2[]){a, b, c}, 3) > 0;
}

// Adds the far corner of a triangle that shares an edge with a piece, if the piece stays convex.
static bool absorb(Convex *piece, const Vec2 triangle[3]) {
    int count = piece->count;
    for (int i = 0; i < count && count < CONVEX_MAX_POINTS; i++) {
        Vec2 from = piece->points[i], to = piece->points[(i + 1) % count];
        for (int j = 0; j < 3; j++) {
            if (!same_point(triangle[j], to) || !same_point(triangle[(j + 1) % 3], from)) continue;
            Vec2 corner = triangle[(j + 2) % 3];
            if (!turns_left(piece->points[(i + count - 1) % count], from, corner) ||
                !turns_left(corner, to, piece->points[(i + 2) % count]))
                return false;
            memmove(piece->points + i + 2, piece->points + i + 1,
                    (size_t)(count - i - 1) * sizeof(Vec2));
            piece->points[i + 1] = corner;
            piece->count++;
            return true;
        }
    }
    return false;
}

static bool is_sliver(const Convex *piece) {
    Bounds bounds = convex_bounds(piece, 0);
    return convex_moments(piece).area < MIN_THICKNESS * distance(bounds.low, bounds.high);
}

// Joins triangles into fewer, larger pieces, which are quicker and have fewer inner edges.
static void add_triangles(Shape *out, const Path *path, const uint32_t *indices, size_t count) {
    for (const uint32_t *at = indices; at < indices + 3 * count; at += 3) {
        Convex triangle = {{path->points[at[0]], path->points[at[1]], path->points[at[2]]}, 3};
        uint32_t left = out->part_count;
        while (left > 0 && !absorb(&out->parts[left - 1].convex, triangle.points)) left--;
        if (left == 0) add_piece(out, triangle);
    }
    uint32_t kept = 0;
    EACH_PART (part, out)
        if (!is_sliver(&part->convex)) out->parts[kept++] = *part;
    out->part_count = kept;
}

static void reverse(Path *path) {
    for (size_t i = 0, j = path->count - 1; i < j; i++, j--) {
        Vec2 point = path->points[i];
        path->points[i] = path->points[j];
        path->points[j] = point;
    }
}

static bool build_polygon(const ShapeDesc *desc, Path *path, Shape *out, Error *err) {
    if (desc->point_count < 3 || desc->point_count > PHYSICS_MAX_POLYGON_POINTS)
        return error_set(err, "'polygon' must have from 3 to %d points, got %zu",
                         PHYSICS_MAX_POLYGON_POINTS, desc->point_count);
    if (!read_path(desc, "polygon", true, PHYSICS_MIN_SIZE / 2, path, err)) return false;
    if (polygon_crosses_itself(path->points, path->count))
        return error_set(err, "'polygon' crosses itself");
    if (polygon_signed_area(path->points, path->count) < 0) reverse(path);

    if (!allocate(out, desc->point_count - 2, err)) return false;
    uint32_t *indices = calloc(3 * desc->point_count, sizeof *indices);
    if (!indices) return error_out_of_memory(err);
    add_triangles(out, path, indices, polygon_triangulate(path->points, path->count, indices));
    free(indices);
    return out->part_count > 0 || error_set(err, "'polygon' has no area");
}

static bool build_segment(const ShapeDesc *desc, Path *path, Shape *out, Error *err) {
    if (desc->point_count != 2)
        return error_set(err, "'segment' must have 2 points, got %zu", desc->point_count);
    if (!read_path(desc, "segment", false, MIN_EDGE, path, err)) return false;
    if (path->count < 2)
        return error_set(err, "'segment' must be at least %g pixels long", MIN_EDGE);
    if (!allocate(out, 1, err)) return false;
    add_piece(out, (Convex){{path->points[0], path->points[1]}, 2});
    return true;
}

// Past the ends of an open chain, its edges go straight on.
static Vec2 chain_point(const Path *path, bool loop, ptrdiff_t at) {
    ptrdiff_t count = (ptrdiff_t)path->count;
    if (loop || (at >= 0 && at < count)) return path->points[(at + count) % count];
    Vec2 end = path->points[at < 0 ? 0 : count - 1], inner = path->points[at < 0 ? 1 : count - 2];
    return vec2_add(end, vec2_sub(end, inner));
}

static void add_edges(Shape *out, const Path *path, bool loop, ptrdiff_t first, size_t count) {
    Part *edges = out->parts + out->part_count;
    for (ptrdiff_t i = 0, at = first; i < (ptrdiff_t)count; i++, at++) {
        Convex edge = {{chain_point(path, loop, at), chain_point(path, loop, at + 1),
                        chain_point(path, loop, at - 1), chain_point(path, loop, at + 2)},
                       2};
        edges[i] = (Part){.convex = edge, .edge = true};
    }
    edges[0].run = (uint32_t)count;
    out->part_count += (uint32_t)count;
}

static bool build_chain(const ShapeDesc *desc, Path *path, Shape *out, Error *err) {
    if (desc->point_count > PHYSICS_MAX_CHAIN_POINTS)
        return error_set(err, "'chain' must have at most %d points, got %zu",
                         PHYSICS_MAX_CHAIN_POINTS, desc->point_count);
    if (!read_path(desc, "chain", desc->loop, MIN_EDGE, path, err)) return false;
    size_t ghosts = desc->ghost_ends && !desc->loop ? 1 : 0;
    size_t fewest = desc->loop ? 3 : 2 + 2 * ghosts;
    if (path->count < fewest)
        return error_set(err, "'chain' must have at least %zu points that are %g pixels apart",
                         fewest, MIN_EDGE);
    size_t count = desc->loop ? path->count : path->count - 1 - 2 * ghosts;
    if (!allocate(out, desc->one_sided ? count : 2 * count, err)) return false;
    add_edges(out, path, desc->loop, (ptrdiff_t)ghosts, count);
    if (desc->one_sided) return true;
    reverse(path);
    add_edges(out, path, desc->loop, (ptrdiff_t)ghosts, count);
    for (size_t i = count; i < 2 * count; i++) out->parts[i].back = true;
    return true;
}

static bool build(const ShapeDesc *desc, Path *path, Shape *out, Error *err) {
    Pose pose = pose_at(desc->offset, desc->angle);
    switch (desc->kind) {
    case SHAPE_CIRCLE:
        return check_range("circle", desc->radius, PHYSICS_MIN_SIZE, PHYSICS_MAX_SIZE, err) &&
               add_only_piece(out, convex_box((Vec2){0}, desc->radius), pose, err);
    case SHAPE_BOX:
        return check_size("box", desc->size, err) &&
               add_only_piece(out, convex_box(desc->size, 0), pose, err) &&
               (!is_sliver(&out->parts->convex) ||
                error_set(err, "'box' is too small for its offset"));
    case SHAPE_CAPSULE:
        return check_size("capsule", desc->size, err) &&
               add_only_piece(out, capsule(desc->size), pose, err);
    case SHAPE_POLYGON: return build_polygon(desc, path, out, err);
    case SHAPE_SEGMENT: return build_segment(desc, path, out, err);
    case SHAPE_CHAIN: return build_chain(desc, path, out, err);
    }
    return error_set(err, "unknown kind of shape");
}

bool parts_build(const ShapeDesc *desc, Shape *out, Error *err) {
    *out = (Shape){.kind = desc->kind, .fill = desc->fill, .material = desc->material};
    Path path = {0};
    bool built = physics_check_material(&desc->material, err) &&
                 check_range("offset", desc->offset.x, -PHYSICS_MAX_SIZE, PHYSICS_MAX_SIZE, err) &&
                 check_range("offset", desc->offset.y, -PHYSICS_MAX_SIZE, PHYSICS_MAX_SIZE, err) &&
                 check_finite("angle", (Vec2){desc->angle}, err) && build(desc, &path, out, err);
    free(path.points);
    return built;
}
