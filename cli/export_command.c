// `ghost export`: gathers and checks the files that travel, and hands them to a target.
#include "cli/command.h"
#include "cli/export/export.h"
#include "cli/outputs.h"
#include "cli/shipping_flags.h"
#include "core/nearest.h"
#include "core/plain.h"
#include "core/text.h"

#include <sodium.h>
#include <stdio.h>

typedef struct {
    const Arguments *arguments;
    const ExportTarget *target;
    Export export;
    Paks *paks;
    Shipment shipment;
    PakSigningKey signing_key;
    char passphrase[crypto_generichash_BYTES * 2 + 1];
} ExportJob;

static bool offer_archive(ExportJob *job, Error *err) {
    OsListing listing;
    Buffer bytes = {0};
    bool ok = paks_list_files(job->paks, "", &listing, err);
    for (size_t i = 0; ok && i < listing.names.count; i++) {
        const char *name = listing.names.items[i];
        buffer_clear(&bytes);
        ok = paks_read(job->paks, name, &bytes, err) &&
             shipment_offer_bytes(&job->shipment, name, buffer_bytes(&bytes), err);
    }
    buffer_free(&bytes);
    os_listing_free(&listing);
    return ok;
}

static bool offer_game(ExportJob *job, const char *path, Error *err) {
    Shipment *shipment = &job->shipment;
    const char *script = paks_main_script(job->paks);
    if (!paks_has(job->paks, script)) {
        paks_explain_missing(job->paks, script, err);
        return error_prefix(err, "%s is no game", path);
    }
    MountInfo mount = paks_mount_info(job->paks, paks_game_mount(job->paks));
    shipment->main_script = arena_text(&shipment->storage, script);
    shipment->only_named = mount.is_folder && os_file_info(path).kind == OS_FILE;
    if (!shipment->main_script) return error_out_of_memory(err);
    return mount.is_folder ? shipment_offer(shipment, mount.real_path, "", true, err)
                           : offer_archive(job, err);
}

static bool gather(ExportJob *job, const char *path, Error *err) {
    Shipment *shipment = &job->shipment;
    const Config *config = &job->export.config;
    job->paks = paks_create(NULL, err);
    bool ok = job->paks && paks_mount_game(job->paks, path, NULL, err) &&
              config_load(&job->export.config, job->paks, path, err) &&
              config_read_icon(config, job->paks, &job->export.icon, err) &&
              offer_game(job, path, err);
    paks_destroy(job->paks); // The check mounts its own.
    if (!ok || !shipping_flags_read(job->arguments, shipment, err) ||
        !shipment_choose(shipment, err) || !shipment_check_patterns(shipment, err))
        return false;
    shipment_print_summary(shipment);
    bool has_id = json_is_string(json_object_get(config->file.root, "id"));
    return shipment_pack(shipment, &job->export.files, err) &&
           shipment_vet(shipment, &job->export.files, job->target->depth,
                        has_id ? NULL : config->id, err);
}

static bool read_keys(ExportJob *job, Error *err) {
    PakWriteDesc *desc = &job->export.pak;
    const char *given = arguments_value(job->arguments, "--encrypt");
    const char *path = arguments_value(job->arguments, "--sign");
    if (given) {
        // The file must hold what opens it, but no quick way to guess the author's own words.
        static const uint8_t salt[PAK_SALT_SIZE + 1] = "ghost export key";
        PakKeys keys;
        if (!pak_keys_add_passphrase(&keys, given, err) || !pak_keys_stretch(&keys, salt, err))
            return false;
        desc->is_stretched = true;
        desc->passphrase = sodium_bin2hex(job->passphrase, sizeof job->passphrase, keys.secret,
                                          sizeof keys.secret);
    }
    if (!path) return true;
    if (!pak_signing_key_load(&job->signing_key, path, err)) return false;
    desc->sign = &job->signing_key;
    pak_signing_key_public(desc->sign, &job->export.public_key);
    return !job->export.public_key.failed || error_out_of_memory(err);
}

static bool read_plugin(ExportJob *job, Error *err) {
    const char *path = arguments_value(job->arguments, "--plugin"), *target = job->target->name;
    if (!path) return true;
    job->export.plugin_name = pak_path_base(path);
    if (!os_read_file(path, &job->export.plugin, err)) return false;
    const char *head = buffer_text(&job->export.plugin);
    const char *made_for = text_starts_with(head, "\177ELF") ? "linux"
                           : text_starts_with(head, "MZ")    ? "windows"
                           : text_has_extension(path, ".js") ? "web"
                                                             : "";
    return strcmp(made_for, target) == 0 ||
           error_set(err,
                     "%s is no plug-in for %s: Linux takes a shared library, Windows a DLL, and "
                     "the web a .js file",
                     path, target);
}

static void show_warning(void *context, const char *message) {
    (void)context;
    plain_warn("%s", message);
}

static void print_summary(const Export *export, bool list) {
    if (list)
        ARRAY_EACH (const PakFile, file, &export->files.files) plain_line(stdout, "%s", file->name);
    size_t count = export->files.files.count;
    uint64_t size = export->size ? export->size : os_file_info(export->out).size;
    plain_printf(stdout, "%s: %zu file%s of the game, %.1f MB in all\n", export->out, count,
                 count == 1 ? "" : "s", (double)size / 1e6);
}

static const ExportTarget *find_target(const char *name, Error *err) {
    Nearest nearest = nearest_to(name);
    for (const ExportTarget *const *target = export_targets; *target; target++) {
        if (strcmp((*target)->name, name) == 0) return *target;
        nearest_offer(&nearest, (*target)->name);
    }
    if (strcmp(name, "linux") == 0)
        return NULL_WITH_ERROR(
            err, "a game for Linux can be exported only on Linux, whose libraries it takes");
    error_set(err, "--target cannot be '%s'", name);
    nearest_suggest(&nearest, err);
    return NULL;
}

static int export_game(const Arguments *arguments) {
    const char *out = arguments_value(arguments, "-o");
    const char *target = arguments_value(arguments, "--target");
    if (arguments->word_count != 1)
        return command_misused(arguments, "name one game: a folder, a .lua file or an archive");
    if (!out || !*out) return command_misused(arguments, "name what to write: -o FILE");
    Error err;
    ExportJob job = {arguments, find_target(target ? target : GHOST_SYSTEM, &err),
                     .export = {out, .files.warn = show_warning}};
    if (!job.target) return command_misused(arguments, "%s", err.message);
    Export *export = &job.export;
    bool ok = export_find_player(export, job.target, &err) && read_keys(&job, &err) &&
              read_plugin(&job, &err) && gather(&job, arguments->words[0], &err) &&
              job.target->check_output(out, &err) && outputs_make_parent(out, &err) &&
              job.target->write(export, &err);
    if (ok) print_summary(export, arguments_has(arguments, "--list"));
    buffer_free(&export->public_key);
    buffer_free(&export->plugin);
    pak_files_free(&export->files);
    config_free_icon(&export->icon);
    config_free(&export->config);
    shipment_free(&job.shipment);
    return ok ? EXIT_OK : command_failed("%s", err.message);
}

const Command export_command = {
    .name = "export",
    .usage = "export <path> -o <file> [options]",
    .summary = "Write the game so that it runs without Ghost.",
    .flags =
        (const Flag[]){
            {"-o", "FILE", "The executable; for the web a folder, .zip or .html"},
            {"--target", "linux|windows|web", "Where it runs; by default, this system"},
            {"--sign", "NAME.key", "Sign the game's files, so that a changed one refuses to load"},
            {"--encrypt", "KEY", "Encrypt the game's files with a passphrase"},
            {"--plugin", "FILE", "The game's native plug-in; for the web, a script"},
            SHIPPING_FLAGS,
            {"--list", NULL, "Print the names of the files that went in"},
            {0}},
    .run = export_game,
};
