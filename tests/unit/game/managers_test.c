// The simulation's managers in a region of their own: snapshots, and what they take from elsewhere.
#include "assets/stage.h"
#include "audio/rig.h"
#include "core/rng.h"
#include "input/input.h"
#include "map/terrain.h"
#include "particles/particles.h"
#include "physics/joint.h"
#include "render/camera.h"
#include "sim/timers.h"
#include "ui/ui.h"
#include "world/query.h"

#include <malloc.h>
#include <stdio.h>
#include <string.h>

#define DT (1 / 60.0f)
enum { THINGS = 256 };

typedef struct {
    Handle body, joint, entity, emitter, voice, timer;
} Thing;

// It lies in the assets' region, as a Simulation does.
typedef struct {
    Region *region;
    Assets *assets;
    EventQueue *events;
    Timers *timers;
    Audio *audio;
    Physics *physics;
    World *world;
    Particles *particles;
    Terrain *terrain;
    Handle sound, effect, map;
    Thing things[THINGS];
    int tick;
} Scene;

static void load_assets(Scene *scene, Stage *stage) {
    audio_write_tone(stage->folder, "a.wav", (Tone){440, 0.5, 0.5}, NULL);
    unit_write(stage->folder, "a.particles", "{\"rate\": 60, \"lifetime\": [0.2, 0.8]}");
    unit_write(stage->folder, "a.tmx",
               "<map orientation='orthogonal' width='4' height='1' tilewidth='200' "
               "tileheight='16'><layer name='ground' width='4' height='1'>"
               "<data encoding='csv'>1,1,1,1</data></layer></map>");
    scene->sound = stage_load(stage, &sound_kind, "a.wav");
    scene->effect = stage_load(stage, &particles_kind, "a.particles");
    scene->map = stage_load(stage, &map_kind, "a.tmx");
}

static Scene *scene_load(Stage *stage) {
    Region *region = region_of(stage->assets);
    Scene *scene = region_alloc(region, 1, sizeof *scene);
    *scene = (Scene){region, stage->assets};
    load_assets(scene, stage);
    return scene;
}

static void scene_start(Scene *scene, int threads) {
    Error err;
    Region *region = scene->region;
    assert_non_null(scene->events = events_create(region));
    assert_non_null(scene->timers = timers_create(region));
    assert_non_null(scene->terrain = terrain_create(region, NULL));
    assert_ok(scene->audio = audio_create(region, scene->assets, 60, 1, &err));
    assert_ok(scene->physics = physics_create(region, &err));
    WorldDesc world = {scene->assets, scene->physics, {0, 0, 800, 600}};
    assert_ok(scene->world = world_create(region, &world, &err));
    assert_ok(scene->particles = particles_create(region, scene->assets, 1, &err));
    assert_ok(physics_set_gravity(scene->physics, (Vec2){0, 980}, &err));
    assert_ok(physics_set_threads(scene->physics, threads, &err));
    Handle floor;
    MapBodyDesc ground = {scene->map, .material = physics_default_material()};
    assert_ok(
        terrain_add_body(scene->terrain, scene->assets, scene->physics, &ground, &floor, &err));
}

static void remove_thing(Scene *scene, const Thing *thing) {
    Error err;
    physics_remove_joint(scene->physics, thing->joint);
    particles_remove(scene->particles, thing->emitter);
    if (world_alive(scene->world, thing->entity))
        world_despawn(scene->world, scene->physics, thing->entity);
    assert_ok(audio_stop(scene->audio, thing->voice, 0, &err));
    timers_cancel(scene->timers, thing->timer);
}

static void replace_thing(Scene *scene, Rng *random) {
    Error err;
    size_t index = rng_up_to(random, THINGS - 1);
    Thing *thing = &scene->things[index];
    remove_thing(scene, thing);

    ShapeDesc shape = {index % 2 ? SHAPE_BOX : SHAPE_CIRCLE, physics_default_material(),
                       .radius = 9, .size = {18, 14}};
    BodyDesc body = physics_default_body();
    body.position.x = rng_between(random, 50, 750);
    body.position.y = rng_between(random, -120, -20);
    body.shapes = &shape;
    body.shape_count = 1;
    assert_ok(physics_add_body(scene->physics, &body, &thing->body, &err));
    if (index % 8 == 0) {
        JointDesc joint = {JOINT_REVOLUTE, .b = thing->body, .anchor_a = body.position,
                           .anchor_b = body.position};
        joint.settings = physics_default_joint_settings(scene->physics, &joint);
        assert_ok(physics_add_joint(scene->physics, &joint, &thing->joint, &err));
    }
    EntityDesc entity = entity_desc_default();
    entity.body = thing->body;
    assert_ok(world_spawn(scene->world, scene->physics, &entity, &thing->entity, &err));
    EmitterDesc emitter = {scene->effect, .entity = thing->entity};
    if (index % 4 == 0)
        assert_ok(particles_add(scene->particles, scene->world, &emitter, &thing->emitter, &err));
    PlayDesc play = audio_sound_defaults();
    assert_ok(audio_play(scene->audio, scene->sound, &play, &thing->voice, &err));
    assert_ok(timers_add(scene->timers, &(TimerDesc){.delay = 1}, &thing->timer, &err));

    // More names in all than there are tags, so that tags are reused.
    char name[32];
    Tag tag;
    snprintf(name, sizeof name, "tag %u", (unsigned)rng_up_to(random, 9999));
    assert_ok(world_define_tag(scene->world, name, &tag, 0, &err));
}

// Returns a checksum of every tick. Each seed makes and destroys different things.
static uint64_t play(Scene *scene, int ticks, uint64_t seed) {
    Error err;
    Rng random = rng_seeded(seed, 0);
    uint64_t sum = 0;
    for (int i = 0; i < ticks; i++) {
        events_clear(scene->events);
        for (int k = 0; k < 6; k++) replace_thing(scene, &random);
        if (++scene->tick % 10 == 0)
            assert_ok(terrain_set_tile(scene->terrain, scene->assets, scene->map, 0, 3, 0,
                                       (TileCell)rng_up_to(&random, 1), &err));
        terrain_update(scene->terrain, scene->assets, scene->physics);
        physics_step(scene->physics, DT, scene->events);
        world_step(scene->world, scene->physics, DT, scene->events);
        particles_step(scene->particles, scene->world, DT);
        audio_step(scene->audio, scene->events);
        sum = physics_checksum(scene->physics, sum + events_count(scene->events));
        sum = particles_checksum(scene->particles, world_checksum(scene->world, sum));
        sum = audio_checksum(scene->audio, terrain_checksum(scene->terrain, sum));
    }
    return sum;
}

static void save(Scene *scene, RegionCopy *copy) {
    Error err;
    if (!physics_save(scene->physics, &err)) {
        assert_non_null(strstr(err.message, "hides its state"));
        skip();
    }
    assert_true(region_save(scene->region, copy));
}

static void restore(Scene *scene, const RegionCopy *copy) {
    region_restore(scene->region, copy);
    physics_restore(scene->physics);
}

static uint64_t repeat_after_restores(Stage *stage, int threads) {
    Error err;
    Scene *scene = scene_load(stage);
    scene_start(scene, threads);
    play(scene, 50, 1);
    RegionCopy early = {0}, late = {0};
    save(scene, &early);
    uint64_t first = play(scene, 30, 2);
    save(scene, &late);
    uint64_t second = play(scene, 30, 3);

    restore(scene, &early);
    assert_int_equal(play(scene, 30, 2), first);
    restore(scene, &early);
    assert_int_not_equal(play(scene, 30, 4), first);
    assert_ok(physics_set_threads(scene->physics, threads % 3 + 1, &err)); // Empties the solver.
    play(scene, 10, 5);
    restore(scene, &late);
    assert_int_equal(play(scene, 30, 3), second);
    restore(scene, &early);
    assert_int_equal(play(scene, 30, 2), first);

    stage_restart(stage); // The copies outlive what they were saved from.
    region_copy_free(&early);
    region_copy_free(&late);
    return second;
}

static void a_restore_repeats_the_same_ticks_with_any_count_of_threads(void **state) {
    uint64_t alone = repeat_after_restores(*state, 1);
    assert_int_equal(repeat_after_restores(*state, 3), alone);
}

static void a_restore_leaves_another_regions_solver_alone(void **state) {
    Error err;
    Region *other = region_create(NULL);
    assert_ok(physics_create(other, &err));
    Scene *scene = scene_load(*state);
    scene_start(scene, 1);
    play(scene, 20, 1);
    RegionCopy copy = {0};
    save(scene, &copy);
    uint64_t sum = play(scene, 20, 2);

    // The solver that was made first goes, and another comes while this one is emptied.
    region_clear(other);
    assert_ok(physics_set_threads(scene->physics, 1, &err));
    Physics *physics = physics_create(other, &err);
    BodyDesc desc = physics_default_body();
    desc.velocity.x = 60;
    Handle body;
    assert_ok(physics_add_body(physics, &desc, &body, &err));
    restore(scene, &copy);
    physics_step(physics, DT, events_create(other));
    assert_near(physics_position(physics, body, 1).x, 1, 1e-3);
    assert_int_equal(play(scene, 20, 2), sum);
    region_copy_free(&copy);
    region_destroy(other);
}

static void a_restored_voice_has_the_sound_that_it_was_playing(void **state) {
    Error err;
    Stage *stage = *state;
    Scene *scene = scene_load(stage);
    scene_start(scene, 1);
    Handle voice;
    PlayDesc desc = audio_sound_defaults();
    assert_ok(audio_play(scene->audio, scene->sound, &desc, &voice, &err));
    audio_write_tone(stage->folder, "a.wav", (Tone){440, 0.5, 0.1}, NULL);
    assert_int_equal(stage_changed(stage, "a.wav"), 1);
    RegionCopy copy = {0};
    save(scene, &copy);
    assert_ok(audio_stop(scene->audio, voice, 0, &err));

    restore(scene, &copy);
    region_copy_free(&copy);
    Cues cues;
    audio_cues(scene->audio, &cues);
    assert_int_equal(cues.count, 1);
    assert_int_equal(cues.voices[0].sound->format.frames, 24000);
}

static size_t heap_in_use(void) { return mallinfo2().uordblks + mallinfo2().hblkhd; }

static void the_managers_keep_nothing_on_the_c_heap(void **state) {
    Error err;
    Scene *scene = scene_load(*state);
    Region *region = scene->region;
    size_t heap = heap_in_use(), used = region_used(region);
    scene_start(scene, 1);
    assert_ok(input_create(region, 60, &err));
    assert_ok(camera_create(region, 1, (Vec2){800, 600}, &err));
    assert_non_null(ui_create(region, (UiRuler){0}));
    // Box2D 3's claim on its slot, and the 16 bytes more that malloc gives from a chunk too small
    // to split.
    assert_in_range(heap_in_use(), heap, heap + 64 + 16);

    heap = heap_in_use();
    play(scene, 100, 1);
    assert_int_equal(heap_in_use(), heap);
    assert_true(region_used(region) > used + 500000);
}

static void erasing_a_region_frees_its_solvers_slot(void **state) {
    (void)state;
    Error err;
    Region *region = region_create(NULL);
    for (int i = 0; i < 300; i++) {
        assert_ok(physics_create(region, &err));
        region_clear(region);
    }
    region_destroy(region);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(a_restore_repeats_the_same_ticks_with_any_count_of_threads),
        STAGE_TEST(a_restore_leaves_another_regions_solver_alone),
        STAGE_TEST(a_restored_voice_has_the_sound_that_it_was_playing),
        STAGE_TEST(the_managers_keep_nothing_on_the_c_heap),
        cmocka_unit_test(erasing_a_region_frees_its_solvers_slot),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
