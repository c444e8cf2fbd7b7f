// What scripts cannot see: vector and scalar paths, the grid, interpolation, picking and files.
#include "assets/stage.h"
#include "core/rng.h"
#include "particles/particles.h"
#include "physics/physics.h"
#include "window/window.h"
#include "world/draw.h"
#include "world/grid.h"
#include "world/query.h"

#include <stdlib.h>

#define DT (1.0F / 60)

typedef struct {
    Stage *stage;
    Region *region;
    Physics *physics;
    World *world;
    Particles *particles;
    Rng random;
} Scene;

static Scene scene_open(void **state, bool scalar) {
    Error err;
    Scene scene = {.stage = *state, .region = region_create(NULL), .random = rng_seeded(1, 0)};
    const Assets *assets = scene.stage->assets;
    assert_ok(scene.physics = physics_create(scene.region, &err));
    WorldDesc desc = {assets, scene.physics, {0, 0, 400, 300}, scalar};
    assert_ok(scene.world = world_create(scene.region, &desc, &err));
    assert_ok(scene.particles = particles_create(scene.region, assets, 1, &err));
    if (scalar) particles_use_scalar(scene.particles);
    return scene;
}

static void scene_close(Scene *scene) { region_destroy(scene->region); }

static void step(Scene *scene, int ticks) {
    for (int i = 0; i < ticks; i++) {
        events_clear(scene->stage->events);
        world_step(scene->world, scene->physics, DT, scene->stage->events);
        particles_step(scene->particles, scene->world, DT);
    }
}

static uint64_t checksum(const Scene *scene) {
    return particles_checksum(scene->particles, world_checksum(scene->world, 0));
}

static Handle spawn(Scene *scene, EntityDesc desc) {
    Error err;
    Handle entity;
    assert_ok(world_spawn(scene->world, scene->physics, &desc, &entity, &err));
    return entity;
}

static EntityDesc at(float x, float y) {
    EntityDesc desc = entity_desc_default();
    desc.pose.position = (Vec2){x, y};
    return desc;
}

static Vec2 random_pair(Scene *scene, float low, float high) {
    float x = rng_between(&scene->random, low, high);
    return (Vec2){x, rng_between(&scene->random, low, high)};
}

// Mostly small and close together, with some that are huge or far away.
static EntityDesc random_entity(Scene *scene) {
    EntityDesc desc = entity_desc_default();
    uint64_t kind = rng_up_to(&scene->random, 99);
    desc.pose.position = kind == 0 ? random_pair(scene, -1e7F, 1e7F) : random_pair(scene, -99, 400);
    desc.radius = kind == 1 ? 150 : rng_between(&scene->random, 0, 6);
    desc.velocity = random_pair(scene, -300, 300);
    return desc;
}

static Tag tag(Scene *scene, const char *name) {
    Error err;
    Tag number;
    assert_ok(world_define_tag(scene->world, name, &number, 0, &err));
    return number;
}

static Vec2 position(const Scene *scene, Handle entity, float alpha) {
    return world_pose(scene->world, entity, alpha).position;
}

static Handle add_emitter(Scene *scene, const char *file) {
    Error err;
    Handle emitter;
    EmitterDesc desc = {.file = stage_load(scene->stage, &particles_kind, file)};
    assert_ok(particles_add(scene->particles, scene->world, &desc, &emitter, &err));
    return emitter;
}

static uint64_t run_busy_scene(void **state, bool scalar) {
    Scene scene = scene_open(state, scalar);
    for (int i = 0; i < 1001; i++) {
        EntityDesc desc = random_entity(&scene);
        desc.edge = (Edge)(i % 4);
        desc.keep_apart = i % 3 == 0;
        spawn(&scene, desc);
    }
    add_emitter(&scene, "swirl.particles");
    step(&scene, 90);
    assert_in_range(world_count(scene.world), 751, 900);
    assert_in_range(particles_count(scene.particles), 400, 600);
    uint64_t sum = checksum(&scene);
    scene_close(&scene);
    return sum;
}

static void vector_and_scalar_paths_give_the_same_bits(void **state) {
    const Stage *stage = *state;
    unit_write(stage->folder, "swirl.particles",
               "{\"rate\": 1000, \"lifetime\": [0.2, 0.8], \"radial\": -70, \"tangential\": 31, "
               "\"drag\": 0.7, \"gravity\": [3, 98]}");
    assert_int_equal(run_busy_scene(state, false), run_busy_scene(state, true));
}

static void checksum_sees_each_change_and_no_query(void **state) {
    Error err;
    Scene scene = scene_open(state, false);
    Handle entity = {0};
    for (int i = 0; i < 200; i++) entity = spawn(&scene, random_entity(&scene));
    uint64_t sums[6] = {checksum(&scene)};
    for (int i = 0; i < 20; i++) world_find(scene.world, TAG_ANY, (Area){.radius = 50});
    assert_int_equal(checksum(&scene), sums[0]);

    assert_ok(world_set_velocity(scene.world, scene.physics, entity, (Vec2){1, 2}, &err));
    sums[1] = checksum(&scene);
    assert_ok(world_set_lifetime(scene.world, entity, 3, &err));
    sums[2] = checksum(&scene);
    world_set_tag(scene.world, entity, tag(&scene, "a"), true);
    sums[3] = checksum(&scene);
    world_set_enabled(scene.world, scene.physics, entity, false);
    sums[4] = checksum(&scene);
    world_despawn(scene.world, scene.physics, entity);
    sums[5] = checksum(&scene);
    for (int i = 1; i < 6; i++) assert_int_not_equal(sums[i], sums[i - 1]);
    scene_close(&scene);
}

static void motion_is_interpolated_but_placing_and_wrapping_are_not(void **state) {
    Error err;
    Scene scene = scene_open(state, false);
    EntityDesc desc = at(398, 10);
    desc.velocity.x = 240;
    desc.pose.angle = 3.1F;
    desc.spin = 6;
    Handle free = spawn(&scene, desc);
    desc.edge = EDGE_WRAP;
    Handle wrapper = spawn(&scene, desc);
    assert_near(position(&scene, free, 0).x, 398, 0);
    step(&scene, 1);
    assert_near(position(&scene, free, 0.25F).x, 399, 1e-3);
    assert_near(world_pose(scene.world, free, 0.5F).angle, 3.15 - 2 * PI, 1e-4);
    assert_near(position(&scene, wrapper, 0.75F).x, 1, 1e-3);
    assert_ok(world_set_position(scene.world, scene.physics, free, (Vec2){7, 7}, &err));
    assert_near(position(&scene, free, 0.25F).x, 7, 0);
    scene_close(&scene);
}

static void check_queries(Scene *scene, Tag wanted) {
    const World *world = scene->world;
    Vec2 point = random_pair(scene, -300, 600);
    float radius = rng_between(&scene->random, 0, 90), least = INFINITY;
    world_find(world, wanted, (Area){{point.x, point.y, 0, 0}, radius});
    Handle entity, found, nearest = {0};
    uint32_t found_cursor = 0;
    for (uint32_t cursor = 0; world_next_tagged(world, wanted, UINT64_MAX, &cursor, &entity);) {
        Vec2 offset = vec2_sub(position(scene, entity, 1), point);
        float squared = vec2_dot(offset, offset), reach = radius + world_info(world, entity).radius;
        if (squared < least) nearest = entity;
        least = MIN(least, squared);
        if (squared > reach * reach) continue;
        assert_true(world_next_found(world, &found_cursor, &found));
        assert_int_equal(found.slot, entity.slot);
    }
    assert_false(world_next_found(world, &found_cursor, &found));
    assert_int_equal(world_nearest(world, wanted, point, INFINITY, (Handle){0}).slot, nearest.slot);
}

static void queries_match_a_plain_search_while_entities_change(void **state) {
    Error err;
    Scene scene = scene_open(state, false);
    Tag even = tag(&scene, "even");
    Handle entities[600] = {0};
    for (int round = 0; round < 1500; round++) {
        size_t i = round < 600 ? (size_t)round : rng_up_to(&scene.random, 599);
        if (round < 600 || round % 4 == 0 || !world_alive(scene.world, entities[i])) {
            world_despawn(scene.world, scene.physics, entities[i]);
            EntityDesc desc = random_entity(&scene);
            if (i % 50 == 1 && world_alive(scene.world, entities[0])) desc.parent = entities[0];
            entities[i] = spawn(&scene, desc);
            world_set_tag(scene.world, entities[i], even, i % 2 == 0);
        } else if (round % 4 == 1) {
            Vec2 to = random_pair(&scene, 0, 300);
            assert_ok(world_set_position(scene.world, scene.physics, entities[i], to, &err));
        } else if (round % 4 == 2) {
            assert_ok(world_set_radius(scene.world, entities[i], 40, &err));
        } else {
            world_set_enabled(scene.world, scene.physics, entities[i], i % 3 != 1);
        }
        if (round % 200 == 0) step(&scene, 1);
        if (round >= 600) check_queries(&scene, round % 3 ? even : TAG_ANY);
    }
    scene_close(&scene);
}

// The share of the last tick after which two circles overlapped, or more than 1.
static double first_touch(const Scene *scene, Handle a, Handle b) {
    Vec2 gap = vec2_sub(position(scene, a, 0), position(scene, b, 0));
    Vec2 move = vec2_sub(vec2_sub(position(scene, a, 1), position(scene, b, 1)), gap);
    double reach = world_info(scene->world, a).radius + world_info(scene->world, b).radius;
    double p = vec2_dot(move, move), q = vec2_dot(gap, move),
           r = vec2_dot(gap, gap) - reach * reach;
    if (r < 0) return 0;
    return q < 0 && reach > 0 && q * q > p * r ? (-q - sqrt(q * q - p * r)) / p : 2;
}

static void overlaps_match_a_test_of_every_pair(void **state) {
    Error err;
    Scene scene = scene_open(state, false);
    Tag tags[] = {tag(&scene, "many"), tag(&scene, "few")};
    Handle entities[900], watch;
    for (int i = 0; i < 900; i++) {
        EntityDesc desc = random_entity(&scene);
        desc.edge = EDGE_NONE;
        entities[i] = spawn(&scene, desc);
        world_set_tag(scene.world, entities[i], tags[i >= 700], true);
    }
    assert_ok(world_watch(scene.world, tags[0], tags[1], OVERLAP_STAY, &watch, &err));
    step(&scene, 1);
    size_t count = 0;
    for (int a = 0; a < 700; a++)
        for (int b = 700; b < 900; b++) count += first_touch(&scene, entities[a], entities[b]) <= 1;
    assert_true(count > 100);
    assert_int_equal(events_count(scene.stage->events), count);
    double latest = 0;
    for (size_t i = 0; i < count; i++) {
        Event event = events_get(scene.stage->events, i);
        assert_true(world_has_tag(scene.world, event.values[1].handle, tags[0]));
        assert_true(world_has_tag(scene.world, event.values[2].handle, tags[1]));
        double time = first_touch(&scene, event.values[1].handle, event.values[2].handle);
        assert_true(time >= latest - 1e-3 && time <= 1);
        latest = time;
    }
    scene_close(&scene);
}

static void a_heap_of_overlaps_is_reported_whole(void **state) {
    Error err;
    Scene scene = scene_open(state, false);
    EntityDesc desc = at(0, 0);
    desc.radius = 1;
    Tag cell = tag(&scene, "cell");
    for (int i = 0; i < 400; i++) world_set_tag(scene.world, spawn(&scene, desc), cell, true);
    Handle watch;
    assert_ok(world_watch(scene.world, cell, cell, OVERLAP_BEGIN, &watch, &err));
    step(&scene, 1);
    assert_int_equal(events_count(scene.stage->events), 400 * 399 / 2);
    scene_close(&scene);
}

static uint32_t quads_drawn(const Scene *scene, Render *render, WorldView view) {
    Error err;
    render_begin_frame(render);
    world_draw(scene->world, render, NULL, view);
    assert_ok(render_end_frame(render, &err));
    return render_stats(render).quads;
}

static void picking_culling_and_drawing_only_what_moves(void **state) {
    Error err;
    Scene scene = scene_open(state, false);
    Window *window = window_create(&(WindowDesc){.headless = true}, NULL, &err);
    Render *render = window ? render_create(window, scene.stage->assets, NULL, &err) : NULL;
    assert_ok(render);
    stage_write_png(scene.stage->folder, "bar.png", 40, 10, 255);
    EntityDesc desc = at(100, 100);
    desc.look.kind = LOOK_IMAGE;
    desc.look.image =
        (Image){.kind = IMAGE_TEXTURE, .handle = stage_load(scene.stage, &texture_kind, "bar.png")};
    Handle lying = spawn(&scene, desc);
    desc.pose.angle = PI / 2;
    Handle upright = spawn(&scene, desc);
    desc.pose = at(500, 500).pose;
    desc.velocity.x = 1;
    spawn(&scene, desc);
    desc.pose.position.x = -21;
    for (int i = 0; i < 100; i++) spawn(&scene, desc);
    desc = at(300, 100);
    desc.radius = 5;
    Handle circle = spawn(&scene, desc);
    step(&scene, 1);

    const World *world = scene.world;
    assert_true(handle_equal(world_pick(world, render, NULL, (Vec2){100, 100}), upright));
    assert_true(handle_equal(world_pick(world, render, NULL, (Vec2){115, 100}), lying));
    assert_true(handle_equal(world_pick(world, render, NULL, (Vec2){303, 100}), circle));
    assert_true(handle_is_none(world_pick(world, render, NULL, (Vec2){115, 115})));
    assert_near(world_extent(world, render, NULL, upright).height, 40, 1e-3);
    WorldView view = world_view_all(1);
    assert_int_equal(quads_drawn(&scene, render, view), 3);
    view.only_moving = true;
    assert_int_equal(quads_drawn(&scene, render, view), 1);
    render_destroy(render);
    window_destroy(window);
    scene_close(&scene);
}

static void a_running_emitter_follows_its_file_but_keeps_what_a_script_set(void **state) {
    Scene scene = scene_open(state, false);
    const char *folder = scene.stage->folder;
    unit_write(folder, "a.particles", "{\"rate\": 60, \"lifetime\": 9}");
    Handle plain = add_emitter(&scene, "a.particles"), changed = add_emitter(&scene, "a.particles");
    assert_string_equal(effect_fields[0].name, "rate");
    particles_change(scene.particles, changed, &(EffectChanges){.effect.rate = 120, .fields = 1});
    step(&scene, 10);
    unit_write(folder, "a.particles", "{\"rate\": 600, \"lifetime\": 9}");
    assert_int_equal(stage_changed(scene.stage, "a.particles"), 1);
    step(&scene, 10);
    assert_int_equal(particles_info(scene.particles, plain).count, 110);
    assert_int_equal(particles_info(scene.particles, changed).count, 40);
    scene_close(&scene);
}

static void a_wrong_effect_file_is_refused_with_its_line(void **state) {
    const Stage *stage = *state;
    stage_write_png(stage->folder, "s.png", 4, 4, 0);
    unit_write(stage->folder, "s.json",
               "{\"image\": \"s.png\", \"frames\": {\"spark\": [0, 0, 4, 4]}}");
    const char *const cases[][2] = {
        {"{\n\"rat\": 1}", "did you mean 'rate'"},
        {"{\"rate\": 1,\n\"lifetime\": 0}", "a.particles:2: 'lifetime' must be from 0.001"},
        {"{\n\n\"colors\": [1, 0, 0]}", "a.particles:3: 'colors' must be a list of 1 to 8 colours"},
        {"{\"speed\": \"fast\"}", "'speed' must be a number, or"},
        {"{\"relative\": 1}", "'relative' must be true or false"},
        {"{\"blend\": \"ad\"}", "did you mean 'add'"},
        {"{\"version\": 2}", "version"},
        {"{\"image\": \"gone.png\"}", "gone.png"},
        {"{\"frame\": \"spark\"}", "'sheet' with one of"},
        {"{\"sheet\": \"s.json\", \"frame\": \"sprak\"}", "did you mean 'spark'"},
        {"[]", "a.particles:1"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Error err;
        Handle effect;
        unit_write(stage->folder, "a.particles", cases[i][0]);
        assert_fails(assets_load(stage->assets, &particles_kind, "a.particles", 0, &effect, &err),
                     cases[i][1]);
    }
}

static void the_sample_of_version_1_still_loads(void **state) {
    (void)state;
    Stage stage = stage_open("tests/samples/particles");
    Handle handle = stage_load(&stage, &particles_kind, "version1.particles");
    const EffectFile *file = assets_data(stage.assets, handle, &particles_kind);
    const Effect expected = {.rate = 120,
                             .burst = 10,
                             .duration = 2.5F,
                             .max = 500,
                             .warm_up = 0.5F,
                             .shape = AREA_RING,
                             .area = {40, 20},
                             .direction = -1.5F,
                             .spread = 0.25F,
                             .outward = 1,
                             .lifetime = {0.5F, 1.5F},
                             .speed = {80, 80},
                             .size = {1, 2},
                             .angle = {0, 3},
                             .spin = {-2, 2},
                             .gravity = {0, 98},
                             .drag = 0.5F,
                             .radial = -10,
                             .tangential = 20,
                             .sizes = {3, {1, 0.5F, 0}},
                             .colors = {8, {1, 0.5F, 0, 1, 1, 0, 0, 0}},
                             .blend = BLEND_ADD,
                             .face_motion = 1};
    assert_memory_equal(&file->effect, &expected, sizeof expected);
    stage_close(&stage);
}

static void a_hundred_giants_do_not_widen_every_search(void **state) {
    (void)state;
    Region *region = region_create(NULL);
    Grid *grid = region_alloc(region, 1, sizeof *grid);
    assert_true(grid_reserve(grid, 100100));
    for (uint32_t i = 0; i < 100100; i++)
        grid_add(grid, (Circle){(float)i * 20, 0, i < 100 ? 5000 : 4, i});
    grid_sort(grid, 0);
    assert_near(grid->reach, 4, 0);
    assert_int_equal(grid->regular, 100000);
    region_destroy(region);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_hundred_giants_do_not_widen_every_search),
        STAGE_TEST(vector_and_scalar_paths_give_the_same_bits),
        STAGE_TEST(checksum_sees_each_change_and_no_query),
        STAGE_TEST(motion_is_interpolated_but_placing_and_wrapping_are_not),
        STAGE_TEST(queries_match_a_plain_search_while_entities_change),
        STAGE_TEST(overlaps_match_a_test_of_every_pair),
        STAGE_TEST(a_heap_of_overlaps_is_reported_whole),
        STAGE_TEST(picking_culling_and_drawing_only_what_moves),
        STAGE_TEST(a_running_emitter_follows_its_file_but_keeps_what_a_script_set),
        STAGE_TEST(a_wrong_effect_file_is_refused_with_its_line),
        cmocka_unit_test(the_sample_of_version_1_still_loads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
