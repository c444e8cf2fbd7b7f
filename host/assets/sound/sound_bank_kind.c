// A bank gives bare names to many sounds at once: the waves of name.xwb, named by name.json or by
// the bank itself, or the files in a folder.
#include "assets/sound/decode.h"
#include "core/name_map.h"
#include "core/nearest.h"
#include "core/text.h"
#include "parse/node.h"

#include <stdio.h>

static const Sound silence = {.format = {.rate = 48000, .channels = 1, .file_channels = 1}};

typedef struct {
    AssetLoad *load;
    SoundBank *bank;
    Wave *waves; // NULL when the bank is absent.
    size_t wave_count;
    NameMap wave_places;
} BankBuilder;

static bool make_room(BankBuilder *builder, size_t count, Error *err) {
    if (count > SOUND_BANK_MAX_SOUNDS)
        return error_set(err, "a bank has at most %d sounds", SOUND_BANK_MAX_SOUNDS);
    builder->bank->sounds = asset_alloc(builder->load, count + 1, sizeof(BankSound), err);
    return builder->bank->sounds != NULL;
}

static bool add_sound(BankBuilder *builder, const char *name, const Sound *sound, Error *err) {
    AssetLoad *load = builder->load;
    BankSound *added = &builder->bank->sounds[builder->bank->count++];
    char number[24];
    snprintf(number, sizeof number, "%zu", builder->bank->count);
    const char *part = arena_text(load->arena, name[0] ? name : number);
    if (!part) return error_out_of_memory(err);
    added->name = name[0] ? part : "";
    return asset_part(load, &sound_kind, part, sound, &added->sound, err) &&
           (!name[0] || asset_publish(load, part, &added->sound, err));
}

// A name that the bank stores is that wave. In a bank that stores none, names go by place.
static const Sound *find_wave(const BankBuilder *builder, const char *name, size_t place,
                              Error *err) {
    if (!builder->waves) return &silence;
    uint32_t named;
    if (name_map_get(&builder->wave_places, name, &named)) return &builder->waves[named].sound;
    if (place < builder->wave_count) return &builder->waves[place].sound;
    Nearest nearest = nearest_to(name);
    for (size_t i = 0; i < builder->wave_count; i++)
        nearest_offer(&nearest, builder->waves[i].name);
    error_set(err, "no wave is left for '%s': the bank has %zu", name, builder->wave_count);
    nearest_suggest(&nearest, err);
    return NULL;
}

// {"jump": 0, "coin": 1}: each name has the place of its wave.
static bool add_placed(BankBuilder *builder, Node places, Error *err) {
    if (!make_room(builder, node_count(places), err)) return false;
    NODE_EACH (each, places, NODE_OBJECT) {
        json_int_t place =
            json_is_integer(each.item.json) ? json_integer_value(each.item.json) : -1;
        if (!each.key[0] || place < 0 || (builder->waves && (size_t)place >= builder->wave_count))
            return node_fail(places, each.key,
                             "'%s' must be the place of one of the bank's %zu waves, from 0; "
                             "or list the names: {\"sounds\": [\"jump\", \"coin\"]}",
                             each.key, builder->wave_count);
        const Sound *sound = builder->waves ? &builder->waves[place].sound : &silence;
        if (!add_sound(builder, each.key, sound, err)) return false;
    }
    return true;
}

static bool add_listed(BankBuilder *builder, Node root, Error *err) {
    Node list = node_unwrap(root, (const char *[]){"sounds", "names", "waves", NULL});
    if (node_is_object(list) && node_count(list) > 0) return add_placed(builder, list, err);
    if (!node_is_list(list))
        return node_fail(root, "sounds",
                         "expected the sounds' names: {\"sounds\": [\"jump\", \"coin\"]}");
    if (!make_room(builder, node_count(list), err)) return false;
    for (uint32_t i = 0; i < builder->wave_count; i++)
        if (!name_map_put(&builder->wave_places, builder->waves[i].name, i))
            return error_out_of_memory(err);
    NODE_EACH (each, list, NODE_LIST) {
        const char *name = node_as_text(node_unwrap(each.item, (const char *[]){"name", NULL}));
        if (!name || !name[0])
            return node_fail(list, NULL, "sound %zu needs a name", each.index + 1);
        const Sound *sound = find_wave(builder, name, each.index, err);
        if (!node_check(list, NULL, sound != NULL, err) || !add_sound(builder, name, sound, err))
            return false;
    }
    return true;
}

static bool add_unlisted(BankBuilder *builder, Error *err) {
    Handle *any = &builder->bank->silence;
    if (!builder->waves)
        return asset_part(builder->load, &sound_kind, "silence", &silence, any, err) &&
               asset_publish(builder->load, ASSET_ANY_NAME, any, err);
    if (!make_room(builder, builder->wave_count, err)) return false;
    for (const Wave *wave = builder->waves; wave < builder->waves + builder->wave_count; wave++)
        if (!add_sound(builder, wave->name, &wave->sound, err)) return false;
    return true;
}

static bool add_waves(BankBuilder *builder, Error *err) {
    AssetLoad *load = builder->load;
    if (load->form == ASSET_FILE &&
        !xwb_decode(load, load->bytes, &builder->waves, &builder->wave_count, err))
        return false;
    const char *path = load->form == ASSET_FILE
                           ? asset_sibling(load, load->path, ".json", err)
                           : asset_with_extension(load, text_bytes(load->path), ".json", err);
    Bytes bytes;
    if (!path) return false;
    if (!asset_exists(load, NULL, path)) return add_unlisted(builder, err);
    if (!asset_read(load, NULL, path, &bytes, err)) return false;
    JsonFile file;
    bool ok = add_listed(builder, node_parse_json(&(Reading){err}, &file, path, bytes), err);
    json_file_free(&file);
    name_map_free(&builder->wave_places);
    return ok;
}

static bool add_files(BankBuilder *builder, Error *err) {
    AssetLoad *load = builder->load;
    const char *const *files = asset_list(load, load->path, err);
    size_t count = 0;
    while (files && files[count]) count++;
    if (!files || !make_room(builder, count, err)) return false;
    for (; *files; files++) {
        size_t extension = sound_extension_length(*files);
        if (!extension) continue;
        BankSound *added = &builder->bank->sounds[builder->bank->count++];
        const char *path = sound_folder_file(load, *files, err);
        added->name = arena_copy(load->arena, *files, strlen(*files) - extension);
        if (!path || !added->name) return error_out_of_memory(err);
        if (!asset_refer(load, &sound_kind, NULL, path, 0, &added->sound, err) ||
            !asset_publish(load, added->name, &added->sound, err))
            return false;
    }
    return true;
}

static void *decode(AssetLoad *load, Error *err) {
    BankBuilder builder = {.load = load, .bank = asset_alloc(load, 1, sizeof(SoundBank), err)};
    if (!builder.bank) return NULL;
    bool ok = load->form == ASSET_FOLDER ? add_files(&builder, err) : add_waves(&builder, err);
    return ok ? builder.bank : NULL;
}

static const char *const extensions[] = {".xwb", NULL};

const AssetKind sound_bank_kind = {
    .name = "sound_bank",
    .extensions = extensions,
    .claims = extensions,
    .folders = true,
    .optional = true,
    .decode = decode,
};
