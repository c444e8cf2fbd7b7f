#include "targets.h"

#include "api/save/table_codec.h"
#include "assets/data.h"
#include "assets/loading.h"
#include "assets/mesh.h"
#include "assets/shader.h"
#include "assets/sheet.h"
#include "assets/sound.h"
#include "assets/texture.h"
#include "assets/translations.h"
#include "checksums.h"
#include "debugger_client.h"
#include "foreign_seeds.h"
#include "input/script.h"
#include "map/map.h"
#include "net_peer.h"
#include "pak/archive.h"
#include "pak/bundle.h"
#include "particles/effect.h"
#include "replay/replayer.h"
#include "syntax/outline.h"
#include "text/fonts/font.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// These keep one input quick. What a parser does before them is still tried.
enum { LARGEST_ENTRY_READ = 1 << 20, MOST_ENTRIES_READ = 64, MOST_STEPS = 100 };

static bool read_entries(const Archive *archive, Error *err) {
    bool ok = true;
    for (size_t i = 0; i < MIN(archive_count(archive), MOST_ENTRIES_READ); i++) {
        const ArchiveEntry *entry = archive_entry(archive, i);
        char normal[PAK_PATH_MAX];
        size_t found;
        Error unused;
        REQUIRE(pak_path_normalize(entry->name, normal, &unused));
        REQUIRE(strcmp(normal, entry->name) == 0);
        REQUIRE(archive_find(archive, entry->name, &found) && found == i);
        if (entry->size > LARGEST_ENTRY_READ) continue;
        uint8_t *contents = malloc(MAX(entry->size, 1));
        REQUIRE(contents);
        ok = archive_read(archive, i, contents, err) && ok;
        free(contents);
    }
    return ok;
}

static bool parse_archive(Trial *trial, Bytes input, Error *err) {
    (void)trial;
    ArchiveInput source = {.size = input.size};
    buffer_append(&source.memory, input.data, input.size);
    Archive *archive = archive_open(source, &(PakKeys){0}, err);
    if (!archive) return false;
    REQUIRE(archive_below(archive, "").count == archive_count(archive));
    bool ok = read_entries(archive, err);
    archive_close(archive);
    return ok;
}

// A target with no kind loads a manifest.
static bool parse_asset(Trial *trial, Bytes input, Error *err) {
    (void)input;
    const FuzzTarget *target = trial->target;
    Assets *assets = assets_create(trial->paks, trial->workers, NULL, err);
    REQUIRE(assets);
    const char *name = target->asset ? target->asset : target->file;
    Handle handle;
    bool ok = target->kind ? assets_load(assets, target->kind, name, 0, &handle, err)
                           : assets_load_manifest(assets, name, NULL, err);
    assets_destroy(assets);
    return ok;
}

static bool parse_sound(Trial *trial, Bytes input, Error *err) {
    (void)trial;
    enum { FRAMES = 4096 };
    int16_t samples[FRAMES * 2];
    SoundStream *stream = sound_stream_open(input, err);
    if (!stream) return false;
    SoundFormat format = sound_stream_format(stream);
    REQUIRE(format.loop_start <= format.loop_end && format.loop_end <= format.frames);
    REQUIRE((int64_t)sound_stream_read(stream, samples, FRAMES) <= format.frames);
    if (sound_stream_seek(stream, format.frames / 2)) sound_stream_read(stream, samples, FRAMES);
    sound_stream_close(stream);
    return true;
}

static Input *new_input(void) {
    Error err;
    Input *input = input_create(NULL, 60, &err);
    REQUIRE(input);
    return input;
}

static bool parse_config(Trial *trial, Bytes input, Error *err) {
    (void)input;
    Paks *paks = trial->paks;
    Config config;
    if (!config_load(&config, paks, "game", err)) return false;
    Input *actions = new_input();
    bool ok =
        config_mount_paks(&config, paks, err) &&
        input_bind_json(actions, &config.file, json_object_get(config.file.root, "actions"), err);
    input_destroy(actions);
    paks_unmount_scripted(paks);
    config_free(&config);
    return ok;
}

static bool parse_table(Bytes payload, Error *err) {
    lua_State *L = luaL_newstate();
    bool ok = table_decode(L, payload, err);
    REQUIRE(lua_gettop(L) == ok);
    REQUIRE(!ok || lua_istable(L, 1));
    lua_close(L);
    return ok;
}

static void write_scratch(Trial *trial, const char *name, Bytes input, char path[OS_PATH_MAX]) {
    Error err;
    REQUIRE(os_join_path(trial->scratch, name, path, &err));
    remove(path);
    FILE *file = fopen(path, "wb"); // os_write_file would wait for the disk.
    REQUIRE(file && fwrite(input.data, 1, input.size, file) == input.size && fclose(file) == 0);
}

static bool parse_bundle(Trial *trial, Bytes input, Error *err) {
    char path[OS_PATH_MAX];
    write_scratch(trial, "exported", input, path);
    Bundle bundle;
    Buffer contents = {0};
    bool ok = bundle_open(&bundle, path, err);
    for (size_t i = 0; ok && i < MIN(bundle.parts.count, MOST_ENTRIES_READ); i++) {
        const BundlePart *part = &bundle.parts.items[i];
        REQUIRE(!strchr(part->name, '/'));
        if (MAX(part->size, part->stored_size) <= LARGEST_ENTRY_READ)
            ok = bundle_read(&bundle, part, &contents, err);
    }
    buffer_free(&contents);
    bundle_close(&bundle);
    return ok;
}

static bool parse_save(Trial *trial, Bytes input, Error *err) {
    char path[OS_PATH_MAX];
    write_scratch(trial, "slot.save", input, path);
    Saves *saves = saves_create(&(SavesDesc){.folder = trial->scratch}, err);
    REQUIRE(saves);
    Buffer payload = {0};
    bool ok = saves_read(saves, "slot", &payload, err) == SAVE_READ &&
              parse_table(buffer_bytes(&payload), err);
    buffer_free(&payload);
    saves_destroy(saves);
    return ok;
}

static bool parse_bindings(Trial *trial, Bytes text, Error *err) {
    (void)trial;
    Input *input = new_input();
    Buffer again = {0};
    bool ok = input_load_rebinding(input, "bindings.json", text, err);
    if (ok)
        REQUIRE(input_save_rebinding(input, &again, err) &&
                input_load_rebinding(input, "bindings.json", buffer_bytes(&again), err));
    buffer_free(&again);
    input_destroy(input);
    return ok;
}

static bool parse_input_script(Trial *trial, Bytes text, Error *err) {
    (void)trial;
    InputScript *script = input_script_parse("moves.txt", text, err);
    if (!script) return false;
    Input *input = new_input();
    EventQueue *events = events_create(NULL);
    TickRecord record = {0};
    bool ok = true;
    for (int tick = 1; ok && tick < 10; tick++) {
        ok = input_script_inject(script, input, tick, &record, err);
        input_apply(input, &record, events);
        buffer_clear(&record.bytes);
    }
    buffer_free(&record.bytes);
    events_destroy(events);
    input_destroy(input);
    input_script_destroy(script);
    return ok;
}

// Playing it reaches each manager's reader of its own entries.
static bool parse_recording(Trial *trial, Bytes input, Error *err) {
    Recording recording;
    if (!recording_parse(&recording, "run.rec", input, err)) return false;
    Simulation *sim = trial->sim;
    Replayer replayer = replayer_of(&recording);
    replayer.checks = false;
    Buffer differences = {0};
    // The last simulation borrowed from a recording that is gone.
    simulation_start(sim, &(Origin){.headless = true}, &(TickRecord){0});
    bool ok = replayer_begin(&replayer, sim, err);
    replayer_list_differences(&replayer, sim, &differences);
    for (int step = 0; ok && step < MOST_STEPS; step++)
        if (replayer_step(&replayer, sim) == PLAYED_ALL) break;
    simulation_finish(sim, &replayer.quit_record);
    inbox_set_replay(sim->host->inbox, false);
    buffer_free(&differences);
    recording_free(&recording);
    return ok;
}

// The scanner must take all that Lua's compiler takes, and find the same functions.
static bool parse_lua(Trial *trial, Bytes source, Error *err) {
    (void)trial;
    lua_State *L = luaL_newstate();
    bool is_lua = luaL_loadbufferx(L, (const char *)source.data, source.size, "", "t") == LUA_OK;
    size_t functions = is_lua ? (size_t)lua_tagchunk(L, 0, NULL) : 0;
    lua_close(L);
    Outline outline = {0};
    bool scanned = outline_scan(&outline, source);
    REQUIRE(!is_lua || (scanned && outline.functions.count == functions));
    outline_free(&outline);
    return is_lua || error_set(err, "it is not Lua");
}

#define PAKS "samples/pak/"
#define SOUNDS "samples/sound/"
#define SEEDS "fuzz/seeds/"
#define ART "tests/samples/assets"
#define FORMATS "lua/formats/art/"
#define FONTS "tests/lua/text"
#define MAPS "tests/lua/map"

const FuzzTarget fuzz_targets[] = {
    {"pak", parse_archive, .seeds = {PAKS "version1.pak"}, .mend = mend_pak},
    {"classic_pak", parse_archive, .seeds = {PAKS "classic.pak"}},
    {"zip", parse_archive, .seeds = {PAKS "sample.zip", SEEDS "zip64.zip", SEEDS "links.zip"}},
    {"7z", parse_archive, .seeds = {PAKS "plain-header.7z", PAKS "sample.7z"},
     .mend = mend_seven_zip},
    {"tar", parse_archive, .seeds = {PAKS "sample.tar", SEEDS "pax.tar", SEEDS "gnu.tar"},
     .mend = mend_tar},
    {"foreign_pak", parse_archive, .write_seed = foreign_seed},
    {"export", parse_bundle, .seeds = {"samples/export/version1.game"}, .mend = mend_bundle},
    {"dds", parse_asset, ART, "art/blocks.dds", .kind = &texture_kind},
    {"bmp", parse_asset, ART, "art/runs.bmp", .kind = &texture_kind},
    {"bc7", parse_asset, ART, "a.dds", {FORMATS "bc7.dds"}, &texture_kind},
    {"exif",
     parse_asset,
     ART,
     "a.jpg",
     {FORMATS "turned6.jpg", FORMATS "turned.png"},
     &texture_kind},
    {"gif", parse_asset, ART, "a.gif", {FORMATS "blink.gif"}, &sheet_kind},
    {"webp", parse_asset, ART, "a.webp", {FORMATS "blink.webp", FORMATS "lossy.webp"}, &sheet_kind},
    {"tga", parse_asset, ART, "a.tga", {FORMATS "runs.tga", FORMATS "palette.tga"}, &texture_kind},
    {"qoi", parse_asset, ART, "a.qoi", {FORMATS "flag.qoi"}, &texture_kind},
    {"spritefont", parse_asset, FONTS, "a.spritefont", {SEEDS "one.spritefont"}, &font_kind},
    {"bmfont",
     parse_asset,
     FONTS,
     "blocks.fnt",
     {"lua/text/blocks.fnt", SEEDS "xml.fnt", SEEDS "binary.fnt"},
     &font_kind},
    {"wav", parse_sound, .seeds = {SOUNDS "24-bit.wav", SOUNDS "ms.wav", SOUNDS "ima.wav"}},
    {"aiff", parse_sound, .seeds = {SOUNDS "float.aifc", SOUNDS "ima.aifc"}},
    {"ogg", parse_sound, .seeds = {SOUNDS "vorbis.ogg", SOUNDS "tone.opus", SOUNDS "flac.ogg"}},
    {"flac", parse_sound, .seeds = {SOUNDS "12-bit.flac", SOUNDS "32-bit.flac"}},
    {"mp3", parse_sound, .seeds = {SOUNDS "tagged.mp3"}},
    {"mod", parse_asset, ART, "a.mod", {SOUNDS "tune.mod", SOUNDS "oldest.mod"}, &music_kind},
    {"xwb", parse_asset, ART, "a.xwb", {SEEDS "two.xwb"}, &sound_bank_kind},
    {"obj", parse_asset, ART, "art/wedge.obj", .kind = &mesh_kind},
    {"mtl", parse_asset, ART, "art/wedge.mtl", .kind = &mesh_kind, .asset = "art/wedge.obj"},
    {"tmx", parse_asset, MAPS, "maps/yard.tmx", .kind = &map_kind},
    {"tsx", parse_asset, MAPS, "sets/tiles.tsx", .kind = &map_kind, .asset = "maps/yard.tmx"},
    {"tmj", parse_asset, MAPS, "maps/endless.tmj", .kind = &map_kind},
    {"tiled_world", parse_asset, MAPS, "editors/rooms/land.world", .kind = &map_kind},
    {"tiled_project", parse_asset, MAPS, "editors/game.tiled-project", .kind = &map_kind,
     .asset = "editors/rooms/land.world"},
    {"ldtk", parse_asset, MAPS, "maps/cave.ldtk", .kind = &map_kind},
    {"sheet", parse_asset, ART, "art/hero.json", .kind = &sheet_kind},
    {"exported_sheet",
     parse_asset,
     ART,
     "art/exported.json",
     {"samples/assets/art/exported.json", SEEDS "packed.json"},
     &sheet_kind},
    {"aseprite",
     parse_asset,
     ART,
     "a.aseprite",
     {FORMATS "hero.aseprite", FORMATS "tiles.ase", FORMATS "group.aseprite"},
     &sheet_kind},
    {"particles", parse_asset, "tests/samples/particles", "version1.particles",
     .kind = &particles_kind},
    {"shader", parse_asset, "tests/lua/render", "shaders/tint.glsl", .kind = &shader_kind},
    {"manifest", parse_asset, ART, "manifest.json",
     .seeds = {"samples/assets/manifest.json", "samples/assets/folders.json"}},
    {"csv", parse_asset, "tests/lua/locale", "data/monsters.csv", .kind = &csv_kind},
    {"po", parse_asset, "tests/lua/locale", "locale/ru/LC_MESSAGES/game.po",
     .kind = &translations_kind},
    {"game_json", parse_config, "tests/samples/pak", "game.json", {SEEDS "game.json"}},
    {"save", parse_save, .seeds = {"samples/save/version1.save", "samples/save/version2.save"},
     .mend = mend_save},
    {"bindings", parse_bindings, .seeds = {"samples/input/bindings-1.json"}},
    {"input_script", parse_input_script, .seeds = {SEEDS "moves.txt"}},
    {"recording", parse_recording, "tests/samples/recording-v1",
     .seeds = {SEEDS "unpacked.rec", "samples/recording-v1/run.rec",
               "samples/recording-v1/console.rec"},
     .plays = true},
    {"net", parse_net, .write_seed = net_seed},
    {"lua_scanner", parse_lua, .seeds = {"samples/recording-v1/main.lua", SEEDS "syntax.txt"}},
    {"debugger", talk_to_debugger, "tests/" SEEDS "debugged", .seeds = {SEEDS "requests.txt"},
     .plays = true, .debugs = true},
    {0}};
