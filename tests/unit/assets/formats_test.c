// Images, sheets and meshes from files that the tests write.
#include "assets/stage.h"

#include "assets/mesh.h"
#include "assets/sheet.h"
#include "core/rng.h"

// Images

static void assert_pixel(const Texture *texture, int x, int y, uint32_t rgba) {
    const uint8_t *p = texture->pixels + (size_t)(y * texture->width + x) * 4;
    assert_int_equal((uint32_t)p[0] << 24 | p[1] << 16 | p[2] << 8 | p[3], rgba);
}

static void append_words(Buffer *file, const uint32_t *words, size_t count) {
    for (size_t i = 0; i < count; i++) buffer_u32(file, words[i]);
}

static Buffer dds_file(uint32_t width, uint32_t height, const char *code, Bytes pixels) {
    Buffer file = {0};
    buffer_append_text(&file, "DDS ");
    append_words(&file, (uint32_t[20]){124, 0, height, width, [18] = 32, 4}, 20);
    buffer_append(&file, code, 4);
    append_words(&file, (uint32_t[10]){0}, 10);
    buffer_append(&file, pixels.data, pixels.size);
    return file;
}

// With a palette of red and blue.
static Buffer bmp_file(int32_t width, int32_t height, uint32_t bits, uint32_t compression,
                       Bytes pixels) {
    Buffer file = {0};
    buffer_append_text(&file, "BM");
    append_words(&file,
                 (uint32_t[]){0, 0, 62, 40, (uint32_t)width, (uint32_t)height, 1 | bits << 16,
                              compression, 0, 0, 0, 2, 0, 0xFF0000, 0xFF},
                 15);
    buffer_append(&file, pixels.data, pixels.size);
    return file;
}

#define BYTES(...) ((Bytes){(const uint8_t[]){__VA_ARGS__}, sizeof((const uint8_t[]){__VA_ARGS__})})

static bool decode_and_free(Buffer file, Texture *out, Error *err) {
    bool ok = texture_decode(buffer_bytes(&file), out, err);
    buffer_free(&file);
    return ok;
}

static void a_png_keeps_every_byte_and_fails_when_cut_short(void **state) {
    (void)state;
    Error err;
    Texture made, read;
    Buffer file = {0};
    Rng rng = rng_seeded(1, 0);
    assert_ok(texture_allocate(&made, 7, 5, &err));
    for (size_t i = 0; i < texture_bytes(&made); i++) made.pixels[i] = (uint8_t)rng_next(&rng);
    assert_ok(texture_encode_png(&made, &file, &err));
    assert_ok(texture_decode(buffer_bytes(&file), &read, &err));
    assert_int_equal(read.width, 7);
    assert_memory_equal(read.pixels, made.pixels, texture_bytes(&made));
    texture_free(&read);
    for (size_t size = 4; size < file.size; size++)
        assert_fails(texture_decode((Bytes){file.data, size}, &read, &err), "cut short");
    texture_free(&made);
    buffer_free(&file);
}

static void block_compression_has_blends_and_transparency(void **state) {
    (void)state;
    Error err;
    Texture texture;
    assert_ok(decode_and_free(dds_file(4, 1, "DXT1", BYTES(0, 0xF8, 0x1F, 0, 0xE4, 0, 0, 0)),
                              &texture, &err));
    assert_pixel(&texture, 0, 0, 0xFF0000FF);
    assert_pixel(&texture, 3, 0, 0x5500AAFF);
    texture_free(&texture);
    assert_ok(decode_and_free(dds_file(4, 1, "DXT1", BYTES(0x1F, 0, 0, 0xF8, 0xE4, 0, 0, 0)),
                              &texture, &err));
    assert_pixel(&texture, 2, 0, 0x7F007FFF);
    assert_pixel(&texture, 3, 0, 0);
    texture_free(&texture);
    assert_fails(decode_and_free(dds_file(8, 8, "DXT5", BYTES(0)), &texture, &err),
                 "1 bytes of 64");
    assert_fails(decode_and_free(dds_file(4, 4, "ETC1", BYTES(0)), &texture, &err),
                 "'ETC1' is not supported");
    assert_fails(decode_and_free(dds_file(16384, 16384, "DXT1", BYTES(0)), &texture, &err),
                 "past the limit");
}

static void bitmaps_have_runs_alpha_and_either_row_order(void **state) {
    (void)state;
    Error err;
    Texture texture;
    // Three of red, blue, red; a new row; skip one; one blue; the end.
    assert_ok(decode_and_free(bmp_file(3, 2, 4, 2, BYTES(3, 0x01, 0, 0, 0, 2, 1, 0, 1, 0x10, 0, 1)),
                              &texture, &err));
    assert_pixel(&texture, 1, 1, 0x0000FFFF);
    assert_pixel(&texture, 2, 1, 0xFF0000FF);
    assert_pixel(&texture, 0, 0, 0);
    assert_pixel(&texture, 1, 0, 0x0000FFFF);
    texture_free(&texture);
    assert_ok(
        decode_and_free(bmp_file(1, -2, 32, 0, BYTES(1, 2, 3, 4, 5, 6, 7, 0)), &texture, &err));
    assert_pixel(&texture, 0, 0, 0x03020104);
    assert_pixel(&texture, 0, 1, 0x07060500);
    texture_free(&texture);
    assert_fails(decode_and_free(bmp_file(1, INT32_MIN, 8, 0, BYTES(0)), &texture, &err), "limit");
    assert_fails(decode_and_free(bmp_file(2, 2, 24, 0, BYTES(0)), &texture, &err), "cut short");
}

// Sheets

static Handle load_sheet(Stage *s, const char *json) {
    stage_write_png(s->folder, "a.png", 40, 20, 10);
    unit_write(s->folder, "a.json", json);
    return stage_load(s, &sheet_kind, "a.json");
}

// The names of an animation's frames, run together.
static void assert_plays(Stage *s, Handle sheet, const char *name, const char *expected,
                         bool loop) {
    const Animation *animation =
        assets_animation(s->assets, assets_part(s->assets, sheet, &animation_kind, name));
    char played[64] = "";
    for (uint32_t i = 0; i < animation->step_count; i++)
        played[i] = assets_frame(s->assets, animation->steps[i].frame)->name[0];
    assert_string_equal(played, expected);
    assert_int_equal(animation->loop, loop);
}

static void assert_rect(Rect rect, float x, float y, float width, float height) {
    assert_memory_equal(&rect, (&(Rect){x, y, width, height}), sizeof rect);
}

static void a_ghost_sheet_has_a_grid_names_and_playback(void **state) {
    Stage *s = *state;
    Handle handle = load_sheet(
        s,
        "{\"origin\": [4, 8], \"frames\": {\"x\": [1, 2, 3, 4]},"
        "\"grid\": {\"width\": 8, \"height\": 8, \"columns\": 2, \"rows\": 2, \"margin\": 1, "
        "\"spacing\": 2},"
        "\"animations\": {\"plain\": [1, \"x\"],"
        "\"back\": {\"frames\": [1, 2, 3], \"direction\": \"reverse\", \"loop\": false},"
        "\"swing\": {\"frames\": [1, 2, 3, 4], \"direction\": \"pingpong\"},"
        "\"once\": {\"frames\": [1, 2, 3], \"direction\": \"pingpong_reverse\", \"loop\": false},"
        "\"timed\": {\"fps\": 4, \"frames\": [1, {\"frame\": 2, \"duration\": 1, \"event\": "
        "\"step\"}]}}}");
    const Sheet *sheet = assets_sheet(s->assets, handle);
    assert_rect(sheet->frames[3].region, 11, 11, 8, 8);
    assert_rect(sheet->frames[4].region, 1, 2, 3, 4);
    assert_true(sheet->frames[4].has_origin && sheet->frames[4].origin.y == 8);
    assert_plays(s, handle, "plain", "1x", true);
    assert_plays(s, handle, "back", "321", false);
    assert_plays(s, handle, "swing", "123432", true);
    assert_plays(s, handle, "once", "32123", false);
    const Animation *timed = &sheet->animations[4];
    assert_near(timed->duration, 1.25, 0);
    assert_string_equal(timed->steps[1].event, "step");
    assert_int_equal(animation_step_at(timed, 0.25), 1);
    assert_int_equal(animation_step_at(timed, 1.3), 0);
    assert_int_equal(animation_step_at(&sheet->animations[1], 99), 2);
}

static void an_exported_frame_is_trimmed_turned_and_anchored(void **state) {
    Stage *s = *state;
    stage_write_png(s->folder, "b.png", 4, 4, 20);
    unit_write(s->folder, "b.json", "{\"frames\": {\"y\": {\"frame\": [0, 0, 4, 4]}}}");
    Handle handle =
        load_sheet(s, "{\"frames\": {\"x\": {\"frame\": {\"x\": 1, \"y\": 2, \"w\": 10, \"h\": "
                      "30}, \"rotated\": true,"
                      "\"spriteSourceSize\": {\"x\": 3, \"y\": 1, \"w\": 10, \"h\": 30},"
                      "\"sourceSize\": {\"w\": 16, \"h\": 32}, \"pivot\": {\"x\": 0.5, \"y\": 1}}},"
                      "\"animations\": {\"both\": [\"x\", \"y\"]},"
                      "\"meta\": {\"image\": \"C:\\\\art\\\\a.png\", \"related_multi_packs\": "
                      "[\"b.json\"], \"frameTags\":"
                      "[{\"name\": \"thrice\", \"from\": 0, \"to\": 0, \"repeat\": \"3\"}]}}");
    const Frame *frames = assets_sheet(s->assets, handle)->frames;
    assert_rect(frames[0].region, 1, 2, 30, 10);
    assert_rect(frames[0].trim, 3, 1, 10, 30);
    assert_true(frames[0].origin.x == 8 && frames[0].origin.y == 32);
    assert_plays(s, handle, "thrice", "xxx", false);
    assert_plays(s, handle, "both", "xy", true);
    assert_string_equal(assets_name(s->assets, frames[1].texture), "b.png");
}

static void frames_keep_their_handles_by_name_through_a_reload(void **state) {
    Stage *s = *state;
    Handle sheet = load_sheet(s, "{\"frames\": {\"a\": [0, 0, 1, 1], \"b\": [0, 0, 2, 2]}}");
    Handle a = assets_part(s->assets, sheet, &frame_kind, "a"),
           b = assets_part(s->assets, sheet, &frame_kind, "b");
    unit_write(s->folder, "a.json", "{\"frames\": {\"b\": [0, 0, 5, 5]}}");
    assert_int_equal(stage_changed(s, "a.json"), 1);
    assert_near(assets_frame(s->assets, b)->size.x, 5, 0);
    Error err;
    assert_null(assets_frame(s->assets, a));
    assert_fails(assets_explain(s->assets, a, &err),
                 "frame 'a.json#a' has been released: its file no longer");

    int reloaded = 0;
    unit_write(s->folder, "a.json", "{\"image\": \"c.png\", \"frames\": {\"a\": [0, 0, 7, 7]}}");
    assert_fails(assets_file_changed(s->assets, "a.json", &reloaded, &err), "c.png");
    assert_non_null(assets_frame(s->assets, b));
    stage_write_png(s->folder, "c.png", 7, 7, 10);
    assert_int_equal(stage_changed(s, "c.png"), 1);
    assert_near(assets_frame(s->assets, a)->size.x, 7, 0);
}

static void a_sheet_and_its_image_may_grow_in_either_order(void **state) {
    Stage *s = *state;
    Handle sheet = load_sheet(s, "{\"image\": \"a.png\", \"frames\": [[0, 0, 40, 20]]}");
    stage_write_png(s->folder, "a.png", 50, 20, 10);
    unit_write(s->folder, "a.json", "{\"image\": \"a.png\", \"frames\": [[0, 0, 50, 20]]}");
    stage_changed(s, "a.json");
    assert_near(assets_sheet(s->assets, sheet)->frames[0].size.x, 50, 0);

    Error err;
    int reloaded = 0;
    unit_write(s->folder, "a.json", "{\"image\": \"a.png\", \"frames\": [[0, 0, 60, 20]]}");
    assert_fails(assets_file_changed(s->assets, "a.json", &reloaded, &err), "lies outside");
    stage_write_png(s->folder, "a.png", 60, 20, 10);
    stage_changed(s, "a.png");
    assert_near(assets_sheet(s->assets, sheet)->frames[0].size.x, 60, 0);
}

static void a_sprite_folder_follows_the_size_of_its_image(void **state) {
    Stage *s = *state;
    stage_write_png(s->folder, "coin/a.png", 4, 4, 10);
    unit_write(s->folder, "coin/metadata.json",
               "{\"type\": \"sprite\", \"textures\": [\"a.png\"]}");
    Handle frame = assets_part(s->assets, stage_load(s, &sheet_kind, "coin"), &frame_kind, "a");
    stage_write_png(s->folder, "coin/a.png", 9, 3, 10);
    assert_int_equal(stage_changed(s, "coin/a.png"), 2);
    assert_rect(assets_frame(s->assets, frame)->region, 0, 0, 9, 3);
}

static void assert_each_refused(Stage *s, const AssetKind *kind, const char *name,
                                const char *const cases[][2], size_t count) {
    for (size_t i = 0; i < count; i++) {
        Error err;
        Handle handle;
        unit_write(s->folder, name, cases[i][0]);
        assert_fails(assets_load(s->assets, kind, name, 0, &handle, &err), cases[i][1]);
    }
}

static void a_wrong_sheet_is_refused_with_the_cause(void **state) {
    Stage *s = *state;
    stage_write_png(s->folder, "a.png", 8, 8, 10);
    static const char *const cases[][2] = {
        {"{}", "a.json: the sheet has no frames"},
        {"{\"version\": 2}", "sheet version 2"},
        {"{\"frams\": {}}", "did you mean 'frames'"},
        {"{\"frames\": {\n\"a\": [0, 0, 1]}}", "a.json:2: expected a rectangle"},
        {"{\"frames\": {\"a\": [4, 0, 5, 1]}}",
         "the frame 'a', 5 x 1 at 4, 0, lies outside 'a.png'"},
        {"{\"frames\": {\"idle\": [0, 0, 1, 1]}, \"animations\": {\"a\": [\n\"idel\"]}}",
         "a.json:2: no frame is called 'idel'; did you mean 'idle'"},
        {"{\"frames\": [[0, 0, 1, 1]], \"animations\": {\"a\": [2]}}", "from 1 to 1"},
        {"{\"grid\": {\"width\": 1, \"height\": 1, \"columns\": 999, \"rows\": 999}}",
         "limit of 65536"},
        {"{\"frames\": [{\"frame\": [0, 0, 1, 1]}], \"meta\": {\"frameTags\": [{\"to\": 1}]}}",
         "'to'"},
    };
    assert_each_refused(s, &sheet_kind, "a.json", cases, COUNT_OF(cases));
}

// Meshes

static const Mesh *load_mesh(Stage *s, const char *text) {
    unit_write(s->folder, "models/a.obj", text);
    return assets_data(s->assets, stage_load(s, &mesh_kind, "models/a.obj"), &mesh_kind);
}

static void a_concave_face_is_covered_exactly_and_keeps_its_winding(void **state) {
    // An L of area 3 in the plane x = 0, from a corner that a fan would get wrong.
    const Mesh *mesh = load_mesh(*state, "v 0 2 0\nv 0 2 1\nv 0 1 1\nv 0 1 2\nv 0 0 2\nv 0 0 0\n"
                                         "f 2 3 4 \\\r\n -2 -1 1 # Goes on.");
    assert_int_equal(mesh->triangle_count, 4);
    double total = 0;
    for (const uint32_t *i = mesh->indices; i < mesh->indices + 12; i += 3) {
        const float *a = mesh->vertices[i[0]].position, *b = mesh->vertices[i[1]].position,
                    *c = mesh->vertices[i[2]].position;
        double area = ((b[1] - a[1]) * (c[2] - a[2]) - (b[2] - a[2]) * (c[1] - a[1])) / 2;
        assert_true(area >= 0);
        total += area;
    }
    assert_near(total, 3, 1e-6);
    assert_near(mesh->vertices[0].normal[0], 1, 1e-6);
    assert_near(mesh->high[2], 2, 0);
}

static void smooth_faces_share_their_normals(void **state) {
    const Mesh *mesh =
        load_mesh(*state, "v 0 0 0 1 0.5 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\ns 1\nf 1 2 3\nf 1 4 2\n");
    assert_int_equal(mesh->vertex_count, 4);
    assert_near(mesh->vertices[0].normal[1], sqrt(0.5), 1e-6);
    assert_near(mesh->vertices[0].normal[2], sqrt(0.5), 1e-6);
    assert_memory_equal(mesh->vertices[0].color, ((uint8_t[]){255, 128, 0, 255}), 4);
}

static void a_texture_is_scaled_and_moved_for_its_own_material(void **state) {
    Stage *s = *state;
    stage_write_png(s->folder, "models/wall.png", 2, 2, 10);
    unit_write(s->folder, "models/a.mtl",
               "newmtl tiled\nmap_Kd -o -0.5 0.125 9 -bm 7 -s 4 2 9 wall.png\n"
               "newmtl once\nmap_Kd wall.png\n");
    const Mesh *mesh = load_mesh(s, "mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0.5 0.25\ns 1\n"
                                    "usemtl tiled\nf 1/1 2/1 3/1\nusemtl once\nf 1/1 2/1 3/1\n");
    const MeshVertex *tiled = &mesh->vertices[mesh->indices[0]];
    const MeshVertex *once = &mesh->vertices[mesh->indices[3]];
    assert_near(tiled->u, 1.5, 0);
    assert_near(tiled->v, 0.375, 0);
    assert_near(once->u, 0.5, 0);
    assert_near(once->v, 0.75, 0);
}

static void materials_gather_their_faces_and_reload(void **state) {
    Stage *s = *state;
    stage_write_png(s->folder, "models/skins/red wood.png", 2, 2, 10);
    unit_write(s->folder, "models/skins/a.mtl",
               "newmtl wood\nKd 1 0.5 0\nd 0.25\nmap_Kd -s 1 1 1 -clamp on D:\\x\\red wood.png\n"
               "newmtl Material #2\nmap_Kd gone.png\n");
    const Mesh *mesh = load_mesh(s, "mtllib skins/a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0.5 0.25\n"
                                    "usemtl wood\nf 1/1 2/1 3/1\nusemtl Material #2\nf 3 2 1\n"
                                    "usemtl wood \nf 1 2 3\n");
    assert_int_equal(mesh->surface_count, 2);
    assert_int_equal(mesh->surfaces[0].index_count, 6);
    assert_memory_equal(&mesh->surfaces[0].color, (&(Color){1, 0.5F, 0, 0.25F}), sizeof(Color));
    assert_string_equal(assets_name(s->assets, mesh->surfaces[0].texture),
                        "models/skins/red wood.png");
    assert_string_equal(mesh->surfaces[1].material, "Material #2");
    assert_true(handle_is_none(mesh->surfaces[1].texture));
    assert_near(mesh->vertices[0].v, 0.75, 0);

    unit_write(s->folder, "models/skins/a.mtl", "newmtl wood\nKd 0.5\n");
    assert_int_equal(stage_changed(s, "models/skins/a.mtl"), 1);
    mesh = assets_data(s->assets, stage_load(s, &mesh_kind, "models/a.obj"), &mesh_kind);
    assert_near(mesh->surfaces[0].color.b, 0.5, 0);
}

static void a_mesh_loads_from_both_manifest_forms(void **state) {
    Stage *s = *state;
    unit_write(s->folder, "m/a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3");
    unit_write(s->folder, "m/metadata.json", "{\"type\": \"mesh\", \"path\": \"a.obj\"}");
    unit_write(s->folder, "all.json",
               "{\"version\": 1, \"assets\": [\"m\", {\"kind\": \"mesh\", \"directory\": \"m\", "
               "\"names\": [\"a\"]}]}");
    Error err;
    assert_ok(assets_load_manifest(s->assets, "all.json", NULL, &err));
    Handle handle = stage_load(s, &mesh_kind, "m");
    assert_true(handle_equal(handle, stage_load(s, &mesh_kind, "a")));
    assert_int_equal(((const Mesh *)assets_data(s->assets, handle, &mesh_kind))->triangle_count, 1);
}

static void a_wrong_mesh_is_refused_with_its_line(void **state) {
    static const char *const cases[][2] = {
        {"# Nothing.\n", "a.obj: not an OBJ mesh"},
        {"v 0 0 0\nv 1,5 0 0", "a.obj:2: expected a number"},
        {"v 0 0 nan", "got 'nan'"},
        {"\r\nv 0 0", "a.obj:2: 'v' needs 3 numbers, and has 2"},
        {"v 0 0 0\nf 1 1", "a face needs 3 corners"},
        {"v 0 0 0\nf 1 \\\n1 1\nf 1 1 2", "a.obj:4: the face's corner '2' names no vertex"},
    };
    assert_each_refused(*state, &mesh_kind, "a.obj", cases, COUNT_OF(cases));
}

// Seeded damage to good files: each must load or be refused by name, and upset no sanitizer.
static void damaged_files_load_or_are_refused(void **state) {
    (void)state;
    static const struct {
        const char *name;
        const AssetKind *kind;
    } samples[] = {
        {"art/hero.png", &texture_kind},     {"art/runs.bmp", &texture_kind},
        {"art/blocks.dds", &texture_kind},   {"art/photo.jpg", &texture_kind},
        {"art/hero.json", &sheet_kind},      {"art/exported.json", &sheet_kind},
        {"coin/metadata.json", &sheet_kind}, {"art/wedge.obj", &mesh_kind},
    };
    const char *wanted = getenv("GHOST_DAMAGE_ROUNDS");
    long rounds = wanted ? strtol(wanted, NULL, 10) : 150;
    Stage s = stage_open("tests/samples/assets");
    Rng rng = rng_seeded(7, 0);
    for (size_t i = 0; i < COUNT_OF(samples); i++) {
        Error err;
        Buffer file = {0};
        const char *name = samples[i].name;
        Handle handle = stage_load(&s, samples[i].kind, name);
        for (long round = 0; round < rounds; round++) {
            buffer_clear(&file);
            assert_ok(paks_read(s.paks, name, &file, &err));
            for (uint64_t left = 1 + rng_up_to(&rng, 2); left > 0; left--)
                file.data[rng_up_to(&rng, file.size - 1)] =
                    round % 2 ? file.data[rng_up_to(&rng, file.size - 1)] : (uint8_t)rng_next(&rng);
            if (round % 8 == 0) buffer_truncate(&file, rng_up_to(&rng, file.size));
            assert_ok(paks_override(s.paks, name, buffer_bytes(&file), &err));
            int reloaded = 0;
            if (!assets_file_changed(s.assets, name, &reloaded, &err))
                assert_contains(err.message, name);
            assert_non_null(assets_data(s.assets, handle, samples[i].kind));
            paks_clear_overrides(s.paks);
        }
        stage_changed(&s, name);
        buffer_free(&file);
    }
    stage_close(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_png_keeps_every_byte_and_fails_when_cut_short),
        cmocka_unit_test(block_compression_has_blends_and_transparency),
        cmocka_unit_test(bitmaps_have_runs_alpha_and_either_row_order),
        STAGE_TEST(a_ghost_sheet_has_a_grid_names_and_playback),
        STAGE_TEST(an_exported_frame_is_trimmed_turned_and_anchored),
        STAGE_TEST(frames_keep_their_handles_by_name_through_a_reload),
        STAGE_TEST(a_sheet_and_its_image_may_grow_in_either_order),
        STAGE_TEST(a_sprite_folder_follows_the_size_of_its_image),
        STAGE_TEST(a_wrong_sheet_is_refused_with_the_cause),
        STAGE_TEST(a_concave_face_is_covered_exactly_and_keeps_its_winding),
        STAGE_TEST(smooth_faces_share_their_normals),
        STAGE_TEST(materials_gather_their_faces_and_reload),
        STAGE_TEST(a_texture_is_scaled_and_moved_for_its_own_material),
        STAGE_TEST(a_mesh_loads_from_both_manifest_forms),
        STAGE_TEST(a_wrong_mesh_is_refused_with_its_line),
        cmocka_unit_test(damaged_files_load_or_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
