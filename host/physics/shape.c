// The shapes of a body, and their pieces in the solver.
#include "physics/state.h"

#define ROD_RADIUS 0.5f // Pixels.

const char *const shape_kind_names[] = {"circle",  "box",   "capsule", "polygon",
                                        "segment", "chain", NULL};

Material physics_default_material(void) {
    return (Material){
        .density = 1, .friction = 0.3f, .layer = LAYER_DEFAULT, .collides_with = LAYERS_ALL};
}

static Shape *find_shape(const Physics *physics, Handle shape) {
    return pool_alive(&physics->shape_pool, shape) ? shape_at(physics, shape.slot) : NULL;
}

// Neither solver collides one line with another, so a dynamic body's lines are thin rods.
static bool is_rod(const Body *body, const Part *part) {
    return body->settings.type == BODY_DYNAMIC && part->convex.count == 2 &&
           part->convex.radius == 0;
}

static PieceKind piece_kind(const Body *body, const Part *part) {
    if (is_rod(body, part)) return PIECE_CAPSULE;
    if (part->edge) return PIECE_CHAIN;
    if (part->convex.count == 1) return PIECE_CIRCLE;
    if (part->convex.count > 2) return PIECE_POLYGON;
    return part->convex.radius > 0 ? PIECE_CAPSULE : PIECE_SEGMENT;
}

static int piece_points(const Part *first, PieceKind kind, Vec2 *points) {
    int count = 0;
    if (kind == PIECE_CHAIN) {
        const Convex *last = &first[first->run - 1].convex;
        points[count++] = first->convex.points[2];
        for (uint32_t i = 0; i < first->run; i++) points[count++] = first[i].convex.points[0];
        points[count++] = last->points[1];
        points[count++] = last->points[3];
    } else {
        for (; count < first->convex.count; count++) points[count] = first->convex.points[count];
    }
    for (int i = 0; i < count; i++) points[i] = to_metres(points[i]);
    return count;
}

const Part *first_solid_part(const Physics *physics, const Body *body) {
    EACH_SHAPE (shape, physics, body)
        if (!shape->material.sensor) return shape->parts;
    return NULL;
}

void shape_index(Physics *physics, Shape *shape, bool present) {
    present &=
        body_at(physics, shape->body)->settings.type == BODY_STATIC && !shape->material.sensor;
    EACH_PART (part, shape) {
        if (part->entry) solver_unindex(physics->solver, part->entry);
        part->entry = 0;
        if (!present) continue;
        Convex placed = part_in_world(physics, part);
        Bounds bounds = convex_bounds(&placed, 0);
        part->entry =
            solver_index(physics->solver, to_metres(bounds.low), to_metres(bounds.high), part);
    }
}

void shape_attach(Physics *physics, Shape *shape) {
    const Body *body = body_at(physics, shape->body);
    EACH_PART (part, shape) {
        part->entry = 0; // The solver may have been emptied.
        PieceKind kind = piece_kind(body, part);
        if (kind == PIECE_CHAIN ? part->run == 0 : part->back) continue;
        SolverPiece piece = {
            .kind = kind,
            .points = physics->piece_points.items,
            .count = piece_points(part, kind, physics->piece_points.items),
            .radius = (is_rod(body, part) ? ROD_RADIUS : part->convex.radius) / PHYSICS_METRE,
            .material = shape->material,
            .tag = part,
            .judged = shape->material.one_way ||
                      (body->settings.type == BODY_STATIC && part->convex.radius == 0),
            .loose = body->loose,
        };
        part->piece = solver_add_piece(physics->solver, body->id, &piece);
    }
    shape_index(physics, shape, true);
}

// Newest first, which is where the solvers' lists start.
static void shape_detach(Physics *physics, const Body *body, Shape *shape) {
    shape_index(physics, shape, false);
    for (uint32_t i = shape->part_count; i-- > 0;) {
        Part *part = &shape->parts[i];
        if (part->piece) solver_remove_piece(part->piece, piece_kind(body, part));
        part->piece = 0;
    }
}

static bool make_room(Physics *physics, const Shape *shape, Handle *out, Error *err) {
    if (physics->part_count + shape->part_count > PHYSICS_MAX_PARTS)
        return error_set(err, "too many shapes: the limit is %d convex pieces and chain edges",
                         PHYSICS_MAX_PARTS);
    return (ARRAY_RESERVE(&physics->piece_points, shape->parts[0].run + CONVEX_MAX_POINTS) &&
            ARRAY_RESERVE(&physics->shapes, physics->shape_pool.slots.count + 1) &&
            pool_claim(&physics->shape_pool, out)) ||
           error_out_of_memory(err);
}

bool shape_add(Physics *physics, Body *body, const ShapeDesc *desc, Handle *out, Error *err) {
    if (!check_one_way(body->settings.type, desc->kind, &desc->material, err) ||
        !check_attached(body->settings.type, body->shape_count + 1, "shapes", err))
        return false;
    Shape *shape = &physics->draft;
    bool built = parts_build(desc, shape, err);
    shape->body = body_slot(physics, body);
    if (!built || !(filled_add(physics, shape) || error_out_of_memory(err)) ||
        !make_room(physics, shape, out, err)) {
        region_free(shape->parts);
        return false;
    }
    shape->previous = body->last_shape;
    shape->next = NO_SLOT;
    EACH_PART (part, shape) {
        part->body = shape->body;
        part->shape = out->slot;
    }
    physics->shapes.items[out->slot] = *shape;
    if (shape->previous == NO_SLOT)
        body->first_shape = out->slot;
    else
        shape_at(physics, shape->previous)->next = out->slot;
    body->last_shape = out->slot;
    body->shape_count++;
    body->part_count += shape->part_count;
    body->sensor_count += shape->material.sensor;
    physics->part_count += shape->part_count;
    physics->bouncy_count += shape->material.bounce > 0;
    return true;
}

static void shape_free(Physics *physics, Body *body, uint32_t slot) {
    Shape *shape = shape_at(physics, slot);
    if (shape->previous == NO_SLOT)
        body->first_shape = shape->next;
    else
        shape_at(physics, shape->previous)->next = shape->next;
    if (shape->next == NO_SLOT)
        body->last_shape = shape->previous;
    else
        shape_at(physics, shape->next)->previous = shape->previous;
    body->shape_count--;
    body->part_count -= shape->part_count;
    body->sensor_count -= shape->material.sensor;
    physics->part_count -= shape->part_count;
    physics->bouncy_count -= shape->material.bounce > 0;
    region_free(shape->parts);
    pool_release(&physics->shape_pool, pool_handle(&physics->shape_pool, slot));
}

void shapes_free(Physics *physics, Body *body) {
    while (body->last_shape != NO_SLOT) shape_free(physics, body, body->last_shape);
}

static void put_in_solver(Physics *physics, Shape *shape) {
    if (!body_at(physics, shape->body)->id) return;
    shape_attach(physics, shape);
    body_wake_around(physics, shape);
}

bool physics_add_shape(Physics *physics, Handle body_id, const ShapeDesc *desc, Handle *out,
                       Error *err) {
    Body *body = check_body(physics, body_id, err);
    if (!body || !shape_add(physics, body, desc, out, err)) return false;
    put_in_solver(physics, shape_at(physics, out->slot));
    body_refresh(physics, body, body_motion(body));
    return true;
}

void physics_remove_shape(Physics *physics, Handle shape_id) {
    Shape *shape = find_shape(physics, shape_id);
    if (!shape) return;
    Body *body = body_at(physics, shape->body);
    Motion motion = body_motion(body);
    shape_detach(physics, body, shape);
    shape_free(physics, body, shape_id.slot);
    body_refresh(physics, body, motion);
}

bool physics_set_material(Physics *physics, Handle shape_id, const Material *material, Error *err) {
    Shape *shape = find_shape(physics, shape_id);
    if (!shape) return error_set(err, "shape %u has been removed", shape_id.slot);
    Body *body = body_at(physics, shape->body);
    if (!physics_check_material(material, err) ||
        !check_one_way(body->settings.type, shape->kind, material, err))
        return false;
    const Material *old = &shape->material;
    if (old->density == material->density && old->friction == material->friction &&
        old->bounce == material->bounce && old->layer == material->layer &&
        old->collides_with == material->collides_with && old->sensor == material->sensor &&
        old->one_way == material->one_way)
        return true;
    Motion motion = body_motion(body);
    shape_detach(physics, body, shape);
    body->sensor_count += material->sensor - old->sensor;
    physics->bouncy_count += (material->bounce > 0) - (old->bounce > 0);
    shape->material = *material;
    put_in_solver(physics, shape);
    body_refresh(physics, body, motion);
    return true;
}

bool physics_shape_alive(const Physics *physics, Handle shape) {
    return pool_alive(&physics->shape_pool, shape);
}

Handle physics_next_shape(const Physics *physics, Handle body, Handle shape) {
    const Body *owner = find_body(physics, body);
    const Shape *before = find_shape(physics, shape);
    if (!owner || (!before && !handle_is_none(shape))) return (Handle){0};
    uint32_t next = before ? before->next : owner->first_shape;
    return next == NO_SLOT ? (Handle){0} : pool_handle(&physics->shape_pool, next);
}

Handle physics_shape_body(const Physics *physics, Handle shape_id) {
    const Shape *shape = find_shape(physics, shape_id);
    return shape ? body_handle(physics, shape->body) : (Handle){0};
}

ShapeKind physics_shape_kind(const Physics *physics, Handle shape_id) {
    const Shape *shape = find_shape(physics, shape_id);
    return shape ? shape->kind : SHAPE_CIRCLE;
}

Material physics_material(const Physics *physics, Handle shape_id) {
    const Shape *shape = find_shape(physics, shape_id);
    return shape ? shape->material : (Material){0};
}
