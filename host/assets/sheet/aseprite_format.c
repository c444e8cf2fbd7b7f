// An Aseprite file as a sheet: its frames flattened, its tags and its slices.
#include "assets/image/aseprite.h"
#include "assets/sheet/builder.h"

#include "core/checksum.h"

#include <string.h>

int sheet_layer_variant(const char *layer) {
    return (int)(checksum_add(0, layer, strlen(layer)) >> 34) + 1;
}

// Lists each layer as "group/name", and finds the one that the load asks for.
static bool read_layers(SheetBuilder *sheet, const Aseprite *sprite, int *only, Error *err) {
    AssetLoad *load = sheet->load;
    const char **paths =
        (const char **)asset_alloc(load, sprite->layers.count + 1, sizeof *paths, err);
    if (!paths) return false;
    sheet->layers = paths;
    for (size_t i = 0; i < sprite->layers.count; i++) {
        const AseLayer *layer = &sprite->layers.items[i];
        Error path;
        if (layer->parent == ASE_NONE)
            error_set(&path, "%s", layer->name);
        else
            error_set(&path, "%s/%s", paths[layer->parent], layer->name);
        paths[i] = arena_text(load->arena, path.message);
        if (!paths[i]) return error_out_of_memory(err);
        if (*only == ASE_NONE && sheet_layer_variant(paths[i]) == load->variant) *only = (int)i;
    }
    return load->variant == 0 || *only != ASE_NONE ||
           error_set(err, "a layer that the game uses has been renamed or deleted");
}

static void read_tag(SheetBuilder *sheet, AseTag tag) {
    int last = (int)sheet->frames.count - 1;
    for (int frame = MIN(tag.from, last); frame <= MIN(tag.to, last); frame++)
        sheet_add_step(sheet, (size_t)frame, 0, NULL);
    PlayDirection direction = tag.direction <= PLAY_PINGPONG_REVERSE ? tag.direction : PLAY_FORWARD;
    sheet_add_animation(sheet, tag.name, (SheetPlayback){direction, tag.repeat});
}

void sheet_read_aseprite(SheetBuilder *sheet) {
    Reading *reading = &sheet->reading;
    Aseprite sprite;
    int only = ASE_NONE;
    reading_check(reading, aseprite_parse(sheet->load->bytes, &sprite, reading->err));
    READING_TRY(reading, read_layers(sheet, &sprite, &only, reading->err));
    for (size_t i = 0; i < sprite.frames.count && !reading->failed; i++) {
        Texture picture;
        if (reading_check(reading, aseprite_flatten(&sprite, i, only, &picture, reading->err)))
            sheet_add_whole_picture(sheet, picture, sprite.frames.items[i].milliseconds);
    }
    ARRAY_EACH (const AseTag, tag, &sprite.tags) read_tag(sheet, *tag);
    if (sprite.tags.count == 0) sheet_add_default_animation(sheet, 0);
    ARRAY_EACH (const AseSliceKey, key, &sprite.slice_keys)
        sheet_add_slice_key(sheet, key->first ? key->name : NULL,
                            (SliceKey){key->frame, key->bounds, key->center, key->pivot});
    aseprite_free(&sprite);
}
