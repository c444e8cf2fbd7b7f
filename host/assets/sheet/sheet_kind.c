#include "assets/sheet/builder.h"

#include "core/text.h"

const AssetKind frame_kind = {.name = "frame"};
const AssetKind animation_kind = {.name = "animation"};

uint32_t animation_step_at(const Animation *animation, double seconds) {
    // Durations are floats, so a time that should fall on a boundary can miss it by a hair.
    seconds = MAX(seconds, 0) + 1e-6;
    if (animation->loop) seconds = fmod(seconds, animation->duration);
    uint32_t step = 0;
    for (; step + 1 < animation->step_count && seconds >= animation->steps[step].duration; step++)
        seconds -= animation->steps[step].duration;
    return step;
}

const SheetSlice *sheet_find_slice(const Sheet *sheet, const char *name) {
    for (uint32_t i = 0; i < sheet->slice_count; i++)
        if (strcmp(sheet->slices[i].name, name) == 0) return &sheet->slices[i];
    return NULL;
}

const SliceKey *sheet_slice_at(const Sheet *sheet, const SheetSlice *slice, uint32_t number) {
    const SliceKey *keys = sheet->slice_keys + slice->first_key, *found = NULL;
    for (uint32_t i = 0; i < slice->key_count; i++)
        if (keys[i].alone ? keys[i].from == number : keys[i].from <= number) found = &keys[i];
    return found && found->bounds.width > 0 && found->bounds.height > 0 ? found : NULL;
}

// A sprite's folder gives its name to its first image too.
static bool publish_sprite(AssetLoad *load, Sheet *sheet, Error *err) {
    const char *end = strrchr(load->path, '/'), *start = end;
    if (!end) return true;
    while (start > load->path && start[-1] != '/') start--;
    const char *name = arena_copy(load->arena, start, (size_t)(end - start));
    return name ? asset_publish(load, name, &sheet->frames[0].texture, err)
                : error_out_of_memory(err);
}

static bool finish_frames(const SheetBuilder *builder, Sheet *sheet, Error *err) {
    AssetLoad *load = builder->load;
    for (uint32_t i = 0; i < sheet->frame_count; i++) {
        const DraftFrame *draft = &builder->frames.items[i];
        Frame *frame = &sheet->frames[i];
        *frame = draft->frame;
        frame->sheet = sheet;
        // The rest of a page's frames take their texture from the one before, in `link`.
        bool new_page = draft->image && (i == 0 || draft->image != draft[-1].image);
        if ((new_page &&
             !asset_refer(load, &texture_kind, NULL, draft->image, 0, &frame->texture, err)) ||
            !asset_part(load, &frame_kind, frame->name, frame, &sheet->frame_handles[i], err))
            return false;
    }
    return sheet_make_pages(builder, sheet->frames, err);
}

static Sheet *finish(const SheetBuilder *builder, Error *err) {
    AssetLoad *load = builder->load;
    size_t frames = builder->frames.count, animations = builder->animations.count;
    if (frames == 0) return NULL_WITH_ERROR(err, "the sheet has no frames");
    Sheet *sheet = asset_alloc(load, 1, sizeof *sheet, err);
    if (!sheet) return NULL;
    *sheet = (Sheet){
        .frames = asset_alloc(load, frames, sizeof(Frame), err),
        .animations =
            arena_copy(load->arena, builder->animations.items, animations * sizeof(Animation)),
        .slices = arena_copy(load->arena, builder->slices.items,
                             builder->slices.count * sizeof(SheetSlice)),
        .slice_keys = arena_copy(load->arena, builder->slice_keys.items,
                                 builder->slice_keys.count * sizeof(SliceKey)),
        .layers = builder->layers,
        .frame_handles = asset_alloc(load, frames, sizeof(Handle), err),
        .animation_handles = asset_alloc(load, animations, sizeof(Handle), err),
        .frame_count = (uint32_t)frames,
        .animation_count = (uint32_t)animations,
        .slice_count = (uint32_t)builder->slices.count,
    };
    bool ok = (sheet->frames && sheet->animations && sheet->slices && sheet->slice_keys &&
               sheet->frame_handles && sheet->animation_handles) ||
              error_out_of_memory(err);
    ok = ok && finish_frames(builder, sheet, err);
    for (size_t i = 0; ok && i < animations; i++)
        ok = asset_part(load, &animation_kind, sheet->animations[i].name, &sheet->animations[i],
                        &sheet->animation_handles[i], err);
    return ok && (load->form != ASSET_METADATA || publish_sprite(load, sheet, err)) ? sheet : NULL;
}

static void read_json(SheetBuilder *builder) {
    // The asset may be named by its image, beside which the JSON file lies.
    AssetLoad *load = builder->load;
    Error *err = builder->reading.err;
    const char *path = load->path;
    Bytes bytes = load->bytes;
    if (!text_has_extension(path, ".json")) {
        path = asset_sibling(load, path, ".json", err);
        if (!reading_check(&builder->reading, path && asset_read(load, NULL, path, &bytes, err)))
            return;
    }
    JsonFile file;
    Node root = node_parse_json(&builder->reading, &file, path, bytes);
    if (load->form == ASSET_METADATA)
        sheet_read_metadata(builder, root);
    else if (sheet_is_exported(root))
        sheet_read_exported(builder, root);
    else
        sheet_read_ghost(builder, root);
    json_file_free(&file);
}

static void take_frame(ImageFrames *frames, Texture picture, int milliseconds) {
    SheetBuilder *builder = frames->context;
    sheet_add_whole_picture(builder, picture, milliseconds);
    frames->enough = builder->reading.failed;
}

static void read_animated_image(SheetBuilder *builder) {
    ImageFrames frames = {take_frame, builder};
    reading_check(&builder->reading,
                  texture_decode_frames(builder->load->bytes, &frames, builder->reading.err));
    sheet_add_default_animation(builder, frames.passes);
}

static bool has_json_beside(AssetLoad *load) {
    const char *path = asset_sibling(load, load->path, ".json", &(Error){0});
    return path && asset_exists(load, NULL, path);
}

static void *decode(AssetLoad *load, Error *err) {
    SheetBuilder builder = {load, {err}};
    if (text_has_extension(load->path, ".aseprite") || text_has_extension(load->path, ".ase"))
        sheet_read_aseprite(&builder);
    else if (texture_may_animate(load->bytes) && !has_json_beside(load))
        read_animated_image(&builder);
    else
        read_json(&builder);
    Sheet *sheet = builder.reading.failed ? NULL : finish(&builder, err);
    ARRAY_EACH (DraftFrame, draft, &builder.frames) texture_free(&draft->picture);
    texture_free(&builder.uncut.texture);
    ARRAY_FREE(&builder.slice_keys);
    ARRAY_FREE(&builder.frames);
    ARRAY_FREE(&builder.animations);
    ARRAY_FREE(&builder.slices);
    ARRAY_FREE(&builder.steps);
    name_map_free(&builder.frame_names);
    return sheet;
}

static bool link_frame(Frame *frame, const Assets *assets, Error *err) {
    const Texture *texture = assets_texture(assets, frame->texture);
    float width = (float)texture->width, height = (float)texture->height;
    Rect *region = &frame->region;
    if (region->width < 0) {
        *region = (Rect){0, 0, width, height};
        if (frame->size.x == 0) frame->size = (Vec2){width, height};
        frame->trim = (Rect){0, 0, frame->size.x, frame->size.y};
    }
    if (region->x >= 0 && region->y >= 0 && region->x + region->width <= width &&
        region->y + region->height <= height)
        return true;
    return error_set(err, "the frame '%s', %g x %g at %g, %g, lies outside '%s', which is %g x %g",
                     frame->name, region->width, region->height, region->x, region->y,
                     assets_name(assets, frame->texture), width, height);
}

static bool link(void *data, const Assets *assets, Error *err) {
    Sheet *sheet = data;
    for (Frame *frame = sheet->frames; frame < sheet->frames + sheet->frame_count; frame++) {
        if (handle_is_none(frame->texture)) frame->texture = frame[-1].texture;
        if (!frame->on_own_page && !link_frame(frame, assets, err)) return false;
    }
    for (uint32_t i = 0; i < sheet->animation_count; i++) {
        AnimationStep *steps = (AnimationStep *)sheet->animations[i].steps;
        for (uint32_t step = 0; step < sheet->animations[i].step_count; step++)
            steps[step].frame = sheet->frame_handles[steps[step].frame.slot];
    }
    return true;
}

const AssetKind sheet_kind = {
    .name = "sheet",
    .manifest_name = "sprite_sheet",
    .metadata_type = "sprite",
    .extensions = (const char *const[]){".json", ".aseprite", ".ase", ".gif", ".webp", NULL},
    .claims = (const char *const[]){".aseprite", NULL},
    .decode = decode,
    .link = link,
};
