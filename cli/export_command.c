// `ghost export`: seals the files that travel, and writes them behind the runtime.
#include "cli/command.h"
#include "cli/export_runtime.h"
#include "cli/outputs.h"
#include "cli/shipping_flags.h"
#include "core/plain.h"
#include "core/text.h"
#include "pak/writer.h"
#include "sim/config.h"

#include <sodium.h>
#include <stdio.h>

typedef struct {
    const Arguments *arguments;
    const char *out;
    Paks *paks;
    Config config;
    Shipment shipment;
    PakFiles files;
    PakSigningKey signing_key;
    Buffer public_key;
    char passphrase[crypto_generichash_BYTES * 2 + 1];
} Export;

static bool offer_archive(Export *export, Error *err) {
    OsListing listing;
    Buffer bytes = {0};
    bool ok = paks_list_files(export->paks, "", &listing, err);
    for (size_t i = 0; ok && i < listing.names.count; i++) {
        const char *name = listing.names.items[i];
        buffer_clear(&bytes);
        ok = paks_read(export->paks, name, &bytes, err) &&
             shipment_offer_bytes(&export->shipment, name, buffer_bytes(&bytes), err);
    }
    buffer_free(&bytes);
    os_listing_free(&listing);
    return ok;
}

static bool offer_game(Export *export, const char *path, Error *err) {
    Shipment *shipment = &export->shipment;
    const char *script = paks_main_script(export->paks);
    if (!paks_has(export->paks, script)) {
        paks_explain_missing(export->paks, script, err);
        return error_prefix(err, "%s is no game", path);
    }
    MountInfo mount = paks_mount_info(export->paks, paks_game_mount(export->paks));
    shipment->main_script = arena_text(&shipment->storage, script);
    shipment->only_named = mount.is_folder && os_file_info(path).kind == OS_FILE;
    if (!shipment->main_script) return error_out_of_memory(err);
    return mount.is_folder ? shipment_offer(shipment, mount.real_path, "", true, err)
                           : offer_archive(export, err);
}

static bool gather(Export *export, const char *path, Error *err) {
    Shipment *shipment = &export->shipment;
    const Config *config = &export->config;
    export->paks = paks_create(NULL, err);
    bool ok = export->paks && paks_mount_game(export->paks, path, NULL, err) &&
              config_load(&export->config, export->paks, path, err) &&
              offer_game(export, path, err);
    paks_destroy(export->paks); // The check mounts its own.
    if (!ok || !shipping_flags_read(export->arguments, shipment, err) ||
        !shipment_choose(shipment, err) || !shipment_check_patterns(shipment, err))
        return false;
    shipment_print_summary(shipment);
    bool has_id = json_is_string(json_object_get(config->file.root, "id"));
    return shipment_pack(shipment, &export->files, err) &&
           shipment_vet(shipment, &export->files, has_id ? NULL : config->id, err);
}

static bool read_keys(Export *export, PakWriteDesc *desc, Error *err) {
    const char *given = arguments_value(export->arguments, "--encrypt");
    const char *path = arguments_value(export->arguments, "--sign");
    if (given) {
        // The file must hold what opens it, but no quick way to guess the author's own words.
        static const uint8_t salt[PAK_SALT_SIZE + 1] = "ghost export key";
        PakKeys keys;
        if (!pak_keys_add_passphrase(&keys, given, err) || !pak_keys_stretch(&keys, salt, err))
            return false;
        desc->is_stretched = true;
        desc->passphrase = sodium_bin2hex(export->passphrase, sizeof export->passphrase,
                                          keys.secret, sizeof keys.secret);
    }
    if (!path) return true;
    if (!pak_signing_key_load(&export->signing_key, path, err)) return false;
    desc->sign = &export->signing_key;
    pak_signing_key_public(desc->sign, &export->public_key);
    return !export->public_key.failed || error_out_of_memory(err);
}

static bool prepare_output(const char *out, Error *err) {
    if (os_file_info(out).kind == OS_FOLDER)
        return error_set(err, "%s is a folder; -o names the executable itself", out);
    if (!outputs_check_export(out, err)) return false;
    char folder[OS_PATH_MAX];
    snprintf(folder, sizeof folder, "%.*s.", (int)(pak_path_base(out) - out), out);
    return os_make_folders(folder, err);
}

static bool write_executable(Export *export, const PakWriteDesc *desc, Error *err) {
    OsDraft *draft = os_draft_open(export->out, OS_DRAFT_PROGRAM, err);
    if (!draft) return false;
    Bundle bundle = {.id = export->config.id,
                     .passphrase = desc->passphrase,
                     .public_key = buffer_text(&export->public_key),
                     .mods = export->config.mods};
    bool ok = export_runtime_write(&bundle, draft, &bundle.pak_offset, err);
    uint64_t end = bundle.pak_offset;
    ok = ok && pak_write_into(&export->files, desc, draft, &end, err);
    bundle.pak_size = end - bundle.pak_offset;
    ok = ok && bundle_write_table(&bundle, draft, &end, err);
    bundle_close(&bundle);
    if (ok) return os_draft_commit(draft, NULL, err);
    os_draft_abandon(draft);
    return false;
}

static void show_warning(void *context, const char *message) {
    (void)context;
    plain_warn("%s", message);
}

static void print_summary(const Export *export) {
    if (arguments_has(export->arguments, "--list"))
        ARRAY_EACH (const PakFile, file, &export->files.files) plain_line(stdout, "%s", file->name);
    size_t count = export->files.files.count;
    plain_printf(stdout, "%s: %zu file%s of the game, %.1f MB in all\n", export->out, count,
                 count == 1 ? "" : "s", (double)os_file_info(export->out).size / 1e6);
}

static int export_game(const Arguments *arguments) {
    Export export = {arguments, arguments_value(arguments, "-o"), .files.warn = show_warning};
    if (arguments->word_count != 1)
        return command_misused(arguments, "name one game: a folder, a .lua file or an archive");
    if (!export.out || !*export.out)
        return command_misused(arguments, "name the executable to write: -o FILE");
    Error err;
    PakWriteDesc desc = {0};
    bool ok = read_keys(&export, &desc, &err) && gather(&export, arguments->words[0], &err) &&
              prepare_output(export.out, &err) && write_executable(&export, &desc, &err);
    if (ok) print_summary(&export);
    buffer_free(&export.public_key);
    pak_files_free(&export.files);
    config_free(&export.config);
    shipment_free(&export.shipment);
    return ok ? EXIT_OK : command_failed("%s", err.message);
}

const Command export_command = {
    .name = "export",
    .usage = "export <path> -o <executable> [options]",
    .summary = "Write the game as one executable that runs without Ghost.",
    .flags = (const Flag[]){{"-o", "FILE", "The executable to write"},
                            {"--sign", "NAME.key",
                             "Sign the game's files, so that a changed one refuses to load"},
                            {"--encrypt", "KEY", "Encrypt the game's files with a passphrase"},
                            SHIPPING_FLAGS,
                            {"--list", NULL, "Print the names of the files that went in"},
                            {0}},
    .run = export_game,
};
