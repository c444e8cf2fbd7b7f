#include "physics/state.h"

#include "core/sort.h"

#define SWEEP_STRETCH 128.0f // Pixels searched at a time, so that a long cast stops at its hit.
#define INSIDE_DEPTH 1.0f    // Pixels. A cast that starts less deep is only resting on a shape.
#define GRAZE 0.004f         // Pixels, and more far from the origin.
enum { MAX_STRETCHES = 256 };

typedef struct {
    PartVisitor *visit;
    void *context;
} TagVisitor;

static void visit_tag(void *context, const void *tag) {
    const TagVisitor *visitor = context;
    visitor->visit(visitor->context, tag);
}

void parts_near(const Physics *physics, Bounds bounds, PartVisitor *visit, void *context) {
    TagVisitor visitor = {visit, context};
    solver_query(physics->solver, to_metres(bounds.low), to_metres(bounds.high), visit_tag,
                 &visitor);
}

typedef struct {
    const Physics *physics;
    TagVisitor visitor;
} StaticVisitor;

static void visit_static(void *context, const void *tag) {
    StaticVisitor *outer = context;
    const Part *part = tag;
    if (body_at(outer->physics, part->body)->settings.type == BODY_STATIC &&
        !part_material(outer->physics, part)->sensor)
        visit_tag(&outer->visitor, tag);
}

void static_parts_near(const Physics *physics, Bounds bounds, PartVisitor *visit, void *context) {
    StaticVisitor visitor = {physics, {visit, context}};
    solver_query_index(physics->solver, to_metres(bounds.low), to_metres(bounds.high), visit_static,
                       &visitor);
}

float clearing_distance(const Convex *still, const Convex *moving, Vec2 side) {
    return convex_reach(still, side) + convex_reach(moving, vec2_scale(side, -1));
}

bool sweep_considers(const Physics *physics, const SweepRules *rules, const Part *part) {
    const Material *material = part_material(physics, part);
    if (rules->against == AGAINST_WALLS) {
        BodyType type = body_at(physics, part->body)->settings.type;
        if (type != BODY_STATIC && type != BODY_KINEMATIC) return false;
    }
    return shape_at(physics, part->shape) != rules->except && !material->sensor &&
           (material->layer & rules->layers) &&
           (!rules->material || layers_meet(rules->material, material)) &&
           part->body != rules->ignore[0] && part->body != rules->ignore[1] &&
           !(material->one_way && rules->dropping);
}

bool part_faces(const Physics *physics, const Part *part, const Convex *other, Gap gap) {
    if (part_material(physics, part)->one_way &&
        (!one_way_faces(physics, part, gap.normal) || gap.distance < -ONE_WAY_TOLERANCE))
        return false;
    if (!part->edge || body_at(physics, part->body)->settings.type == BODY_DYNAMIC) return true;
    Convex edge = part_in_world(physics, part);
    return vec2_dot(vec2_sub(convex_middle(other), edge.points[0]), convex_normal(&edge, 0)) >= 0;
}

typedef struct {
    const Physics *physics;
    const SweepRules *rules;
    const Convex *moving;
    Vec2 move;
    SweepHit best;
} Sweep;

// Ties are settled by slot, because each solver visits parts in its own order.
static bool comes_first(const Part *a, const Part *b) {
    if (a->body != b->body) return a->body < b->body;
    return a->shape != b->shape ? a->shape < b->shape : a < b;
}

static bool only_grazes(const Convex *still, const Convex *moving, Vec2 move) {
    float length = vec2_length(move);
    Vec2 side = {move.y / length, -move.x / length}, at = moving->points[0];
    float rounding = 2e-7f * (fabsf(at.x * side.x) + fabsf(at.y * side.y));
    return fminf(clearing_distance(still, moving, side),
                 clearing_distance(still, moving, vec2_scale(side, -1))) <= GRAZE + rounding;
}

static void sweep_part(void *context, const Part *part) {
    Sweep *state = context;
    if (!sweep_considers(state->physics, state->rules, part)) return;
    Convex still = part_in_world(state->physics, part);
    SweepHit hit = {.part = part};
    if (!convex_cast(&still, state->moving, state->move, state->rules->margin, &hit.fraction,
                     &hit.gap))
        return;
    const SweepHit *best = &state->best;
    if (best->part && (hit.fraction > best->fraction ||
                       (hit.fraction == best->fraction && !comes_first(part, best->part))))
        return;
    if (state->rules->grazes && only_grazes(&still, state->moving, state->move)) return;
    bool is_ray = state->moving->count == 1 && state->moving->radius == 0;
    if (hit.fraction == 0 && !state->rules->blocks_inside &&
        hit.gap.distance < (is_ray ? 0 : -INSIDE_DEPTH))
        return;
    // A ray ends on the edge itself, so its start tells which side it came from.
    Convex there =
        convex_shifted(state->moving, vec2_scale(state->move, is_ray ? 0 : hit.fraction));
    if (part_faces(state->physics, part, &there, hit.gap)) state->best = hit;
}

bool physics_sweep(const Physics *physics, const Convex *moving, Vec2 move, const SweepRules *rules,
                   SweepHit *hit) {
    Sweep state = {physics, rules, moving, move};
    Bounds start = convex_bounds(moving, rules->margin);
    int stretches = (int)fminf(ceilf(vec2_length(move) / SWEEP_STRETCH), MAX_STRETCHES);
    Bounds from = start;
    for (int i = 1; i <= stretches; i++) {
        float reached = (float)i / (float)stretches;
        Bounds to = {vec2_along(start.low, move, reached), vec2_along(start.high, move, reached)};
        (rules->against == AGAINST_STATIC ? static_parts_near : parts_near)(
            physics, bounds_union(from, to), sweep_part, &state);
        if (state.best.part && state.best.fraction < reached) break;
        from = to;
    }
    *hit = state.best;
    return hit->part != NULL;
}

static bool is_in_reach(Vec2 v) {
    return fabsf(v.x) <= 4 * PHYSICS_MAX_COORDINATE && fabsf(v.y) <= 4 * PHYSICS_MAX_COORDINATE;
}

static bool place_probe(Probe probe, Convex *out) {
    if (!is_in_reach(probe.center) || !is_in_reach(probe.size) || !isfinite(probe.angle) ||
        !is_in_reach((Vec2){probe.radius}) || probe.size.x < 0 || probe.size.y < 0 ||
        probe.radius < 0)
        return false;
    Convex box = convex_box(probe.size, probe.radius);
    *out = convex_placed(&box, pose_at(probe.center, probe.angle));
    return true;
}

static uint32_t ignored_slot(const Physics *physics, QueryFilter filter) {
    return find_body(physics, filter.ignore) ? filter.ignore.slot : NO_SLOT;
}

static CastHit public_hit(const Physics *physics, const SweepHit *hit) {
    return (CastHit){body_handle(physics, hit->part->body),
                     pool_handle(&physics->shape_pool, hit->part->shape), hit->gap.point,
                     hit->gap.normal, hit->fraction};
}

bool physics_cast(const Physics *physics, Probe probe, Vec2 to, QueryFilter filter, CastHit *hit) {
    Convex moving;
    SweepRules rules = {.layers = filter.layers,
                        .ignore = {ignored_slot(physics, filter), NO_SLOT}};
    SweepHit found;
    if (!place_probe(probe, &moving) || !is_in_reach(to) ||
        !physics_sweep(physics, &moving, vec2_sub(to, probe.center), &rules, &found))
        return false;
    *hit = public_hit(physics, &found);
    return true;
}

bool physics_cast_at_walls(const Physics *physics, Probe probe, Vec2 move, Layers layers,
                           float margin, CastHit *hit) {
    Convex moving;
    SweepRules rules = {
        layers, NULL, {NO_SLOT, NO_SLOT}, margin, .blocks_inside = true, .against = AGAINST_WALLS};
    SweepHit found;
    rules.grazes = probe.radius > 0 || (probe.size.x > 0 && probe.size.y > 0);
    if (!place_probe(probe, &moving) || !is_in_reach(move) ||
        !physics_sweep(physics, &moving, move, &rules, &found))
        return false;
    *hit = public_hit(physics, &found);
    return true;
}

bool physics_cast_body(const Physics *physics, Handle body_id, Vec2 move, CastHit *hit) {
    const Body *body = find_body(physics, body_id);
    if (!body || !is_in_reach(move)) return false;
    SweepHit best = {0}, found;
    EACH_SHAPE (shape, physics, body) {
        if (shape->material.sensor) continue;
        SweepRules rules = {LAYERS_ALL, &shape->material, {body_id.slot, NO_SLOT}};
        EACH_PART (part, shape) {
            Convex moving = part_in_world(physics, part);
            if (physics_sweep(physics, &moving, move, &rules, &found) &&
                (!best.part || found.fraction < best.fraction))
                best = found;
        }
    }
    if (best.part) *hit = public_hit(physics, &best);
    return best.part != NULL;
}

typedef struct {
    const Physics *physics;
    Convex area;
    Layers layers;
    const Material *material; // If not NULL, only what meets it is found.
    uint32_t ignore;
    Handle *found;
    size_t count;
} Overlap;

static bool is_wanted(const Overlap *overlap, const Part *part) {
    const Material *material = part_material(overlap->physics, part);
    return part->body != overlap->ignore && (material->layer & overlap->layers) &&
           (!overlap->material || layers_meet(overlap->material, material));
}

static int by_slot(const void *a, const void *b) {
    uint32_t first = ((const Handle *)a)->slot, second = ((const Handle *)b)->slot;
    return (first > second) - (first < second);
}

static size_t sort_and_merge(Overlap *overlap) {
    if (overlap->count < 2) return overlap->count;
    sort_stable(overlap->found, overlap->count, sizeof *overlap->found, by_slot);
    size_t kept = 1;
    for (size_t i = 1; i < overlap->count; i++)
        if (overlap->found[i].slot != overlap->found[kept - 1].slot)
            overlap->found[kept++] = overlap->found[i];
    return overlap->count = kept;
}

static void add_found(void *context, const Part *part) {
    Overlap *overlap = context;
    if (!is_wanted(overlap, part)) return;
    // Merging frees at least half of the room, since no more than that are different.
    if (overlap->count == physics_overlap_room(overlap->physics)) sort_and_merge(overlap);
    overlap->found[overlap->count++] = body_handle(overlap->physics, part->body);
}

static void overlap_part(void *context, const Part *part) {
    Overlap *overlap = context;
    if (overlap->count > 0 && overlap->found[overlap->count - 1].slot == part->body) return;
    if (!is_wanted(overlap, part)) return;
    Convex placed = part_in_world(overlap->physics, part);
    if (convex_within(&overlap->area, &placed, 0)) add_found(overlap, part);
}

static void search_area(Overlap *overlap) {
    parts_near(overlap->physics, convex_bounds(&overlap->area, 0), overlap_part, overlap);
    filled_around(overlap->physics, convex_middle(&overlap->area), add_found, overlap);
}

size_t physics_overlap_room(const Physics *physics) { return 2 * physics_body_count(physics); }

size_t physics_overlap(const Physics *physics, Probe probe, QueryFilter filter, Handle *out) {
    Overlap overlap = {physics, .layers = filter.layers, .ignore = ignored_slot(physics, filter),
                       .found = out};
    if (!place_probe(probe, &overlap.area)) return 0;
    search_area(&overlap);
    return sort_and_merge(&overlap);
}

size_t physics_overlap_shape(const Physics *physics, Handle shape_id, Handle *out) {
    if (!physics_shape_alive(physics, shape_id)) return 0;
    const Shape *shape = shape_at(physics, shape_id.slot);
    Overlap overlap = {physics, .layers = LAYERS_ALL, .material = &shape->material,
                       .ignore = shape->body, .found = out};
    EACH_PART (part, shape) {
        overlap.area = part_in_world(physics, part);
        search_area(&overlap);
    }
    return sort_and_merge(&overlap);
}

typedef struct {
    Overlap wanted;
    float distance;
    uint32_t body;
} Pick;

static uint64_t pick_rank(const Physics *physics, uint32_t slot) {
    if (slot == NO_SLOT) return UINT64_MAX;
    return (uint64_t)(body_at(physics, slot)->settings.type == BODY_STATIC) << 32 | slot;
}

static void offer(Pick *pick, const Part *part, float distance) {
    const Physics *physics = pick->wanted.physics;
    if (!is_wanted(&pick->wanted, part) || distance > pick->distance ||
        (distance == pick->distance &&
         pick_rank(physics, part->body) > pick_rank(physics, pick->body)))
        return;
    pick->distance = distance;
    pick->body = part->body;
}

static void pick_part(void *context, const Part *part) {
    Pick *pick = context;
    Convex placed = part_in_world(pick->wanted.physics, part);
    offer(pick, part, fmaxf(0, convex_gap(&placed, &pick->wanted.area).distance));
}

static void pick_enclosing(void *pick, const Part *part) { offer(pick, part, 0); }

Handle physics_pick(const Physics *physics, Vec2 point, float reach, QueryFilter filter) {
    Pick pick = {{physics, .layers = filter.layers, .ignore = ignored_slot(physics, filter)},
                 reach,
                 NO_SLOT};
    if (!place_probe((Probe){point, .radius = reach}, &pick.wanted.area)) return (Handle){0};
    pick.wanted.area.radius = 0;
    parts_near(physics, convex_bounds(&pick.wanted.area, reach), pick_part, &pick);
    filled_around(physics, point, pick_enclosing, &pick);
    return body_handle(physics, pick.body);
}
