// Real files against the values that other tools give for them.
#include "assets/stage.h"

#include "assets/data.h"
#include "assets/mesh.h"
#include "assets/sheet.h"

#include <zlib.h>

typedef void Check(const Corpus *row, const Stage *stage, const void *data, const Error *failure);

// `data` is NULL for a file that was refused.
static void check_each(const char *folder, const AssetKind *kind, Check *check) {
    Corpus corpus = corpus_open(folder);
    Stage stage = stage_open(corpus.folder);
    while (corpus_next(&corpus)) {
        Error err = {0};
        Handle handle = {0};
        const char *file = corpus_text(&corpus, "file");
        if (!assets_load(stage.assets, kind, file, 0, &handle, &err))
            assert_contains(err.message, file);
        check(&corpus, &stage, assets_data(stage.assets, handle, kind), &err);
    }
    stage_close(&stage);
}

#define expect(row, condition)                                                                     \
    ((condition)                                                                                   \
         ? (void)0                                                                                 \
         : unit_fail(__FILE__, __LINE__, "%s: not %s", corpus_text(row, "file"), #condition))

static void expect_loaded(const void *data, const Error *failure) {
    if (!data) unit_fail(__FILE__, __LINE__, "%s", failure->message);
}

static void check_size(const Corpus *row, const Texture *texture, const Error *failure) {
    expect_loaded(texture, failure);
    expect(row, texture->width == corpus_number(row, "width"));
    expect(row, texture->height == corpus_number(row, "height"));
}

static bool has_its_checksum(const Corpus *row, const Texture *texture) {
    return crc32(0, texture->pixels, (uInt)texture_bytes(texture)) ==
           strtoul(corpus_text(row, "rgba8_crc32"), NULL, 16);
}

static void check_png(const Corpus *row, const Stage *stage, const void *data,
                      const Error *failure) {
    (void)stage;
    if (corpus_number(row, "valid") == 0) {
        expect(row, data == NULL);
        return;
    }
    check_size(row, data, failure);
    expect(row, has_its_checksum(row, data));
}

// Decoders round differently where they widen channels or undo JPEG's transform.
static bool may_differ(const char *file) {
    return text_has_extension(file, ".jpg") || strstr(file, "rgb16") || strstr(file, "bgr15");
}

static void check_image(const Corpus *row, const Stage *stage, const void *data,
                        const Error *failure) {
    (void)stage;
    const char *file = corpus_text(row, "file");
    const Texture *texture = data;
    check_size(row, texture, failure);
    // The table has this file's colours as they are stored, multiplied by alpha.
    if (strstr(file, "pmalpha"))
        for (size_t i = 0; i < texture_bytes(texture); i++)
            if (i % 4 != 3 && texture->pixels[i | 3] > 0)
                texture->pixels[i] =
                    (uint8_t)((texture->pixels[i] * texture->pixels[i | 3] + 127) / 255);
    expect(row, may_differ(file) || has_its_checksum(row, texture));
    char *means = (char *)corpus_text(row, "mean_rgba");
    for (size_t channel = 0; channel < 4; channel++, means++) {
        double sum = 0;
        for (size_t i = channel; i < texture_bytes(texture); i += 4) sum += texture->pixels[i];
        expect(row, fabs(sum / texture->width / texture->height - strtod(means, &means)) < 0.6);
    }
}

static void check_json(const Corpus *row, const Stage *stage, const void *data,
                       const Error *failure) {
    (void)stage;
    if (strstr(corpus_text(row, "file"), "null_in_key"))
        assert_contains(failure->message, "NUL byte in object key not supported");
    else if (corpus_number(row, "accept") == 1)
        expect_loaded(data, failure);
    else
        expect(row, data == NULL);
}

static void check_mesh(const Corpus *row, const Stage *stage, const void *data,
                       const Error *failure) {
    const Mesh *mesh = data;
    if (corpus_number(row, "bad_v_refs") > 0) {
        assert_contains(failure->message, "names no vertex");
        return;
    }
    expect_loaded(mesh, failure);
    expect(row, mesh->triangle_count == corpus_number(row, "triangles"));
    for (uint32_t i = 0; i < 3 * mesh->triangle_count; i++)
        expect(row, mesh->indices[i] < mesh->vertex_count);
    if (!strstr(corpus_text(row, "file"), "spider")) return;
    for (uint32_t i = 0; i < mesh->surface_count; i++)
        expect(row, assets_texture(stage->assets, mesh->surfaces[i].texture));
}

// Each tag is "name:from-to:direction".
static void check_tags(const Corpus *row, const Sheet *sheet) {
    char *tags = (char *)corpus_text(row, "tags"), *rest;
    if (strcmp(tags, "-") == 0) return;
    const Animation *animation = sheet->animations;
    for (char *name; (name = strtok_r(tags, ":", &rest)); tags = NULL, animation++) {
        long from = strtol(strtok_r(NULL, "-", &rest), NULL, 10),
             to = strtol(strtok_r(NULL, ":", &rest), NULL, 10);
        const char *direction = strtok_r(NULL, ";", &rest);
        assert_string_equal(animation->name, name);
        long first = strstr(direction, "reverse") ? to : from;
        expect(row, handle_equal(animation->steps[0].frame, sheet->frame_handles[first]));
        if (from < to)
            expect(row, (long)animation->step_count ==
                            (strstr(direction, "pingpong") ? 2 * (to - from) : to - from + 1));
    }
    expect(row, animation == sheet->animations + sheet->animation_count);
}

static void check_sheet(const Corpus *row, const Stage *stage, const void *data,
                        const Error *failure) {
    const Sheet *sheet = data;
    expect_loaded(sheet, failure);
    double area = 0, seconds = 0, rotated = 0, trimmed = 0;
    for (const Frame *frame = sheet->frames; frame < sheet->frames + sheet->frame_count; frame++) {
        const Texture *texture = assets_texture(stage->assets, frame->texture);
        expect(row, texture->width == corpus_number(row, "png_w") &&
                        texture->height == corpus_number(row, "png_h"));
        area += frame->region.width * frame->region.height;
        seconds += frame->duration;
        rotated += frame->rotated;
        trimmed += frame->trim.width < frame->size.x || frame->trim.height < frame->size.y;
    }
    expect(row, sheet->frame_count == corpus_number(row, "frames"));
    expect(row, sheet->slice_count == corpus_number(row, "slices"));
    expect(row, area == corpus_number(row, "frame_area_sum"));
    expect(row,
           rotated == corpus_number(row, "rotated") && trimmed == corpus_number(row, "trimmed"));
    double milliseconds = corpus_number(row, "duration_ms_sum");
    expect(row, milliseconds == 0 || round(seconds * 1000) == milliseconds);
    check_tags(row, sheet);
}

static void images_give_their_pixels(void **state) {
    (void)state;
    check_each("png", &texture_kind, check_png);
    check_each("jpeg", &texture_kind, check_image);
    check_each("bmp", &texture_kind, check_image);
    check_each("dds", &texture_kind, check_image);
}

static void sheets_give_their_frames_and_tags(void **state) {
    (void)state;
    check_each("aseprite", &sheet_kind, check_sheet);
    check_each("texturepacker", &sheet_kind, check_sheet);
}

static void meshes_give_their_triangles(void **state) {
    (void)state;
    check_each("obj", &mesh_kind, check_mesh);
}

static void json_is_accepted_exactly_when_it_is_valid(void **state) {
    (void)state;
    check_each("json", &json_kind, check_json);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(images_give_their_pixels),
        cmocka_unit_test(sheets_give_their_frames_and_tags),
        cmocka_unit_test(meshes_give_their_triangles),
        cmocka_unit_test(json_is_accepted_exactly_when_it_is_valid),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
