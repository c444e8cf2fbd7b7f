#include "light/lights.h"

#include "core/pool.h"
#include "physics/walls.h"

struct Lights {
    const World *world;
    const Physics *physics;
    Color ambient;
    Pool pool;
    ARRAY(LightDesc) descs;
    uint32_t sweep_at; // The count at which those whose entities have gone are next removed.
};

LightDesc light_desc_default(void) {
    return (LightDesc){.lamp = {.radius = 200,
                                .color = {1, 1, 1, 1},
                                .intensity = 1,
                                .cone = 2 * PI,
                                .softness = 4,
                                .depth = 8,
                                .height = 40}};
}

Lights *lights_create(Region *region, const World *world, const Physics *physics) {
    Lights *lights = region_alloc(region, 1, sizeof *lights);
    if (lights) *lights = (Lights){world, physics, {0, 0, 0, 1}};
    return lights;
}

Color lights_ambient(const Lights *lights) { return lights->ambient; }
void lights_set_ambient(Lights *lights, Color ambient) { lights->ambient = ambient; }

const LightDesc *light_find(const Lights *lights, Handle light) {
    if (!pool_alive(&lights->pool, light)) return NULL;
    const LightDesc *desc = &lights->descs.items[light.slot];
    return handle_is_none(desc->entity) || world_alive(lights->world, desc->entity) ? desc : NULL;
}

static void remove_orphans(Lights *lights) {
    for (size_t slot = 0; slot < lights->pool.slots.count; slot++)
        if (pool_slot_live(&lights->pool, slot) &&
            !light_find(lights, pool_handle(&lights->pool, slot)))
            light_remove(lights, pool_handle(&lights->pool, slot));
    lights->sweep_at = MIN(2 * lights->pool.live + 16, LIGHTS_MAX);
}

bool light_add(Lights *lights, const LightDesc *desc, Handle *out, Error *err) {
    if (lights->pool.live >= lights->sweep_at) remove_orphans(lights);
    if (lights->pool.live == LIGHTS_MAX)
        return error_set(err, "there is a limit of %d lights", LIGHTS_MAX);
    if (!ARRAY_RESERVE(&lights->descs, lights->pool.slots.count + 1) ||
        !pool_claim(&lights->pool, out))
        return error_out_of_memory(err);
    light_set(lights, *out, desc);
    return true;
}

void light_remove(Lights *lights, Handle light) { pool_release(&lights->pool, light); }

void light_set(Lights *lights, Handle light, const LightDesc *desc) {
    lights->descs.items[light.slot] = *desc;
}

// Moves a lamp from its entity's axes to the world's. False if the entity is disabled or hidden.
static bool carry(const World *world, Handle entity, float alpha, Lamp *lamp, Handle *body) {
    for (Handle at = entity; !handle_is_none(at);) {
        EntityInfo info = world_info(world, at);
        if (!info.enabled || !info.visible) return false;
        if (!handle_is_none(info.body)) *body = info.body;
        at = info.parent;
    }
    EntityPose pose = world_pose(world, entity, alpha);
    Vec2 offset = {lamp->position.x * pose.scale.x, lamp->position.y * pose.scale.y};
    lamp->position = vec2_add(pose.position, vec2_rotate(offset, pose.angle));
    if (pose.scale.x < 0) lamp->angle = PI - lamp->angle;
    lamp->angle = pose.angle + (pose.scale.y < 0 ? -lamp->angle : lamp->angle);
    return true;
}

bool light_draw(const Lights *lights, Render *render, const LightDesc *desc, float alpha,
                Error *err) {
    LineSegments *walls = render_wall_room(render);
    Lamp lamp = desc->lamp;
    QueryFilter filter = {desc->shadows};
    if (!handle_is_none(desc->entity) &&
        !carry(lights->world, desc->entity, alpha, &lamp, &filter.ignore))
        return true;
    if (!render_lamp_shows(render, &lamp)) return true;
    if (!physics_walls(lights->physics, lamp.position, lamp.radius, filter, alpha, walls))
        return error_out_of_memory(err);
    render_add_lamp(render, &lamp, walls->items, walls->count);
    return true;
}

bool lights_draw(const Lights *lights, Render *render, float alpha, Error *err) {
    bool ok = true;
    for (size_t slot = 0; ok && slot < lights->pool.slots.count; slot++) {
        const LightDesc *desc = light_find(lights, pool_handle(&lights->pool, slot));
        ok = !desc || light_draw(lights, render, desc, alpha, err);
    }
    render_apply_lamps(render, lights->ambient);
    return ok;
}
