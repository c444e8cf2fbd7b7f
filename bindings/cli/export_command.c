// `ghost export`: which of a game's files travel, and how they are sealed.
#include "cli/command.h"
#include "cli/export_runtime.h"
#include "cli/outputs.h"
#include "core/plain.h"
#include "core/text.h"
#include "game/config.h"
#include "pak/writer.h"

#include <sodium.h>
#include <stdio.h>

enum { SMALLEST_BUNDLE = 1 << 20 };

typedef struct {
    const Arguments *arguments;
    const char *out;
    Paks *paks;
    Config config;
    PakFiles files;
    PakSigningKey signing_key;
    Buffer public_key;
    char passphrase[crypto_generichash_BYTES * 2 + 1];
} Export;

static bool matches(const char *pattern, const char *name) {
    if (pattern[0] == '*') {
        size_t length = strlen(name), ending = strlen(pattern + 1);
        return ending <= length && strcmp(name + length - ending, pattern + 1) == 0;
    }
    char normal[PAK_PATH_MAX];
    Error unused;
    return pak_path_normalize(pattern, normal, &unused) && *normal && pak_path_below(normal, name);
}

static bool is_excluded_by_flag(const Arguments *arguments, const char *name) {
    for (int i = 0; i < arguments->flag_count; i++) {
        const struct GivenFlag *flag = &arguments->flags[i];
        if (strcmp(flag->name, "--exclude") == 0 && matches(flag->value, name)) return true;
    }
    return false;
}

static bool stays_out(const Export *export, const char *name) {
    if (strcmp(name, paks_main_script(export->paks)) == 0) return false;
    static const char *const endings[] = {".actual.png", ".diff.png", ".key", ".pem", "~"};
    for (size_t i = 0; i < COUNT_OF(endings); i++)
        if (text_has_extension(name, endings[i])) return true;
    return pak_path_is_hidden(name) || pak_path_is_test(name) ||
           is_excluded_by_flag(export->arguments, name);
}

// A signing key is told by its content, whatever it has been called.
static bool holds_signing_key(const char *path, uint64_t size) {
    Buffer text = {0};
    Error unused;
    bool holds = size < 1024 && os_read_file(path, &text, &unused) &&
                 pak_key_is_signing(buffer_bytes(&text));
    buffer_free(&text);
    return holds;
}

static bool add_file(Export *export, const char *name, Error *err) {
    const char *main_script = paks_main_script(export->paks);
    const char *stored_as = strcmp(name, main_script) == 0 ? "main.lua" : name;
    if (stored_as == name && strcmp(name, "main.lua") == 0) return true; // Another game's.
    char path[OS_PATH_MAX];
    if (paks_real_path(export->paks, name, path)) {
        uint64_t size = os_file_info(path).size;
        return holds_signing_key(path, size) || (size > SMALLEST_BUNDLE && bundle_is_file(path)) ||
               pak_files_add(&export->files, path, stored_as, err);
    }
    Buffer bytes = {0};
    bool ok = paks_read(export->paks, name, &bytes, err) &&
              (pak_key_is_signing(buffer_bytes(&bytes)) ||
               pak_files_add_bytes(&export->files, stored_as, buffer_bytes(&bytes), err));
    buffer_free(&bytes);
    return ok;
}

static bool is_named_by_game(const Export *export, const char *word) {
    Buffer text = {0};
    Error unused;
    bool named = false;
    for (size_t i = 0; !named && i < export->files.files.count; i++) {
        const PakFile *file = &export->files.files.items[i];
        if (!text_has_extension(file->name, ".lua") && !config_is_file(file->name)) continue;
        buffer_clear(&text);
        if (file->path)
            os_read_file(file->path, &text, &unused);
        else
            buffer_append(&text, file->data, file->size);
        named = strstr(buffer_text(&text), word) != NULL;
    }
    buffer_free(&text);
    return named;
}

static bool add_files(Export *export, const OsListing *listing, Error *err) {
    ARRAY_EACH (const char *, name, &listing->names)
        if (!stays_out(export, *name) && !pak_key_names_file(*name) &&
            !add_file(export, *name, err))
            return false;
    // A public key goes in if the game checks a pak of its own with it.
    ARRAY_EACH (const char *, name, &listing->names)
        if (!stays_out(export, *name) && pak_key_names_file(*name) &&
            is_named_by_game(export, pak_path_base(*name)) && !add_file(export, *name, err))
            return false;
    return true;
}

static bool gather(Export *export, const char *path, Error *err) {
    OsListing listing = {0};
    export->paks = paks_create(NULL, err);
    bool ok = export->paks && paks_mount_game(export->paks, path, NULL, err) &&
              config_load(&export->config, export->paks, path, err) &&
              paks_list_files(export->paks, "", &listing, err) &&
              add_files(export, &listing, err) &&
              config_mount_paks(&export->config, export->paks, err);
    os_listing_free(&listing);
    if (!ok) return false;
    const char *main_script = paks_main_script(export->paks);
    if (paks_has(export->paks, main_script)) return true;
    paks_explain_missing(export->paks, main_script, err);
    return error_prefix(err, "%s is no game", path);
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
    paks_destroy(export.paks);
    return ok ? EXIT_OK : command_failed("%s", err.message);
}

const Command export_command = {
    .name = "export",
    .usage = "export <path> -o <executable> [options]",
    .summary = "Write the game as one executable that runs without Ghost.",
    .flags =
        (const Flag[]){
            {"-o", "FILE", "The executable to write"},
            {"--sign", "NAME.key", "Sign the game's files, so that a changed one refuses to load"},
            {"--encrypt", "KEY", "Encrypt the game's files with a passphrase"},
            {"--exclude", "NAME", "Leave out a file, a folder or '*.ending'; may be repeated"},
            {"--list", NULL, "Print the names of the files that went in"},
            {0}},
    .run = export_game,
};
