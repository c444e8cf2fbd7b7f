#include "cli/pak_packing.h"

#include "cli/outputs.h"
#include "cli/shipping_flags.h"
#include "core/nearest.h"
#include "core/plain.h"
#include "core/text.h"
#include "pak/path.h"
#include "pak/writer.h"
#include "parse/json.h"
#include "platform/clock.h"
#include "platform/file.h"

#include <inttypes.h>
#include <stdio.h>

#define PROGRESS_INTERVAL 1.0 // Seconds.

static const char *const formats[] = {"ghost", "classic", NULL};

// What one pak is to be. The paths are real ones.
typedef struct {
    const char *out, *format, *sign, *encrypt;
} Recipe;

typedef struct {
    Shipment shipment;
    const char *name;
    ARRAY(const char *) outputs; // Real paths of paks being made, which must not go into one.
    Arena storage;
    double last_progress;
} Packing;

static bool keep_unless_output(void *context, const char *name, const char *path, bool is_folder) {
    const Packing *packing = context;
    char real[OS_PATH_MAX];
    Error unused;
    ARRAY_EACH (const char *, output, &packing->outputs) {
        if (!is_folder && strcmp(pak_path_base(*output), pak_path_base(name)) == 0 &&
            os_real_path(path, real, &unused) && strcmp(real, *output) == 0)
            return false;
    }
    return true;
}

static void show_warning(void *context, const char *message) {
    (void)context;
    plain_warn("%s", message);
}

static void show_progress(void *context, const PakFile *file, uint64_t done, uint64_t total) {
    Packing *packing = context;
    plain_line(stdout, "%12" PRIu64 "  %s", file->size, file->name);
    if (os_seconds() - packing->last_progress < PROGRESS_INTERVAL || done == total) return;
    packing->last_progress = os_seconds();
    plain_printf(stderr, "%s: %d%% (%" PRIu64 " of %" PRIu64 " MiB)\n", packing->name,
                 (int)(done * 100 / total), done >> 20, total >> 20);
}

static bool start_packing(Packing *packing, const Arguments *arguments, Error *err) {
    *packing = (Packing){.last_progress = os_seconds()};
    return shipping_flags_read(arguments, &packing->shipment, err);
}

static void end_packing(Packing *packing) {
    shipment_free(&packing->shipment);
    ARRAY_FREE(&packing->outputs);
    arena_free(&packing->storage);
}

// Moves what goes in, of the files offered so far, to `files`.
static bool choose(Packing *packing, PakFiles *files, Error *err) {
    Shipment *shipment = &packing->shipment;
    *files = (PakFiles){keep_unless_output, show_warning, show_progress, packing};
    shipment_consult_game(shipment);
    bool ok = shipment_choose(shipment, err) && shipment_pack(shipment, files, err);
    if (ok) shipment_print_summary(shipment);
    shipment_clear(shipment);
    return ok;
}

static bool note_output(Packing *packing, const char *path, Error *err) {
    char real[OS_PATH_MAX];
    if (!os_real_path(path, real, err)) return true; // It does not exist yet.
    const char *kept = arena_text(&packing->storage, real);
    return (kept && ARRAY_PUSH(&packing->outputs, kept)) || error_out_of_memory(err);
}

static bool check_format(const char *format, Error *err) {
    if (!format || text_index(formats, format) >= 0) return true;
    error_set(err, "no pak format is called '%s'", format);
    return nearest_suggest_from(formats, format, err);
}

static bool is_classic(const Recipe *recipe) {
    return recipe->format && strcmp(recipe->format, "classic") == 0;
}

static bool write_gathered(Packing *packing, PakFiles *files, const Recipe *recipe, Error *err) {
    if (files->files.count == 0)
        return error_set(err, "%s: there are no files to pack", recipe->out);
    PakSigningKey key;
    if (recipe->sign && !pak_signing_key_load(&key, recipe->sign, err)) return false;
    PakWriteDesc desc = {is_classic(recipe), recipe->sign ? &key : NULL, recipe->encrypt};
    packing->name = recipe->out;
    if (!pak_write(files, &desc, recipe->out, err)) return false;
    size_t count = files->files.count;
    plain_printf(stdout, "%s: %zu file%s, %" PRIu64 " bytes\n", recipe->out, count,
                 count == 1 ? "" : "s", os_file_info(recipe->out).size);
    return true;
}

static Recipe recipe_of(const Arguments *arguments) {
    return (Recipe){arguments->words[1], arguments_value(arguments, "--format"),
                    arguments_value(arguments, "--sign"), arguments_value(arguments, "--encrypt")};
}

int pak_create(const Arguments *arguments) {
    Recipe recipe = recipe_of(arguments);
    Error err;
    if (!check_format(recipe.format, &err)) return command_misused(arguments, "%s", err.message);
    if (!outputs_check_pak(recipe.out, &err))
        return command_misused(arguments, "%s; the pak's name comes first", err.message);
    if (is_classic(&recipe) && (recipe.sign || recipe.encrypt))
        return command_misused(arguments, "a classic pak cannot be signed or encrypted");
    Packing packing;
    PakFiles files = {0};
    bool ok = start_packing(&packing, arguments, &err) && note_output(&packing, recipe.out, &err);
    ok = ok && shipment_offer_all(&packing.shipment, arguments->words + 2,
                                  (size_t)arguments->word_count - 2, &err);
    ok = ok && choose(&packing, &files, &err) && shipment_check_patterns(&packing.shipment, &err) &&
         write_gathered(&packing, &files, &recipe, &err);
    pak_files_free(&files);
    end_packing(&packing);
    return ok ? EXIT_OK : command_failed("%s", err.message);
}

// Pak lists

typedef struct {
    Recipe recipe;
    const char *root;
    const json_t *files;
    PakFiles chosen;
} Listed;

typedef struct {
    JsonFile json;
    Recipe defaults; // From the command line.
    ARRAY(Listed) paks;
    Packing packing;
} PakList;

// Reads a path that is relative to the list, and may have been typed on Windows.
static bool read_path(PakList *list, const json_t *object, const char *key, const char **out,
                      Error *err) {
    const char *given = NULL, *name = list->json.name;
    if (!json_read_text(&list->json, object, key, &given, err)) return false;
    if (!given) return true;
    char path[OS_PATH_MAX];
    int folder = given[0] == '/' ? 0 : (int)(pak_path_base(name) - name);
    if (!*given || snprintf(path, sizeof path, "%.*s%s", folder, name, given) >= OS_PATH_MAX)
        return json_file_error(&list->json, object, key, err, "'%s' must be a path", key);
    for (char *c = path + folder; (c = strchr(c, '\\'));) *c = '/';
    *out = arena_text(&list->packing.storage, path);
    return *out || error_out_of_memory(err);
}

static bool check_files(const JsonFile *json, const json_t *object, const json_t *files,
                        Error *err) {
    bool is_list = json_is_array(files);
    for (size_t i = 0; is_list && i < json_array_size(files); i++) {
        const char *file = json_string_value(json_array_get(files, i));
        char normal[PAK_PATH_MAX];
        Error unused;
        is_list = file != NULL;
        if (file && !pak_path_normalize(file, normal, &unused))
            return json_file_error(json, object, "files", err,
                                   "'%s' is not inside the pak's root; set 'root' instead", file);
    }
    return is_list ||
           json_file_error(json, object, "files", err, "'files' must be a list of paths");
}

static bool read_listed(PakList *list, const json_t *object, const char *folder, Error *err) {
    static const char *const keys[] = {"out", "files", "root", "format", "sign", "encrypt", NULL};
    const JsonFile *json = &list->json;
    Listed pak = {list->defaults, folder, json_object_get(object, "files")};
    Recipe *recipe = &pak.recipe;
    if (!json_check_keys(json, object, keys, err) ||
        !read_path(list, object, "out", &recipe->out, err) ||
        !read_path(list, object, "root", &pak.root, err) ||
        !read_path(list, object, "sign", &recipe->sign, err) ||
        !json_read_text(json, object, "format", &recipe->format, err) ||
        !json_read_text(json, object, "encrypt", &recipe->encrypt, err) ||
        !check_files(json, object, pak.files, err))
        return false;
    Error cause;
    if (!recipe->out) return json_file_error(json, object, NULL, err, "a pak needs 'out'");
    if (!outputs_check_pak(recipe->out, &cause))
        return json_file_error(json, object, "out", err, "%s", cause.message);
    if (!check_format(recipe->format, &cause))
        return json_file_error(json, object, "format", err, "%s", cause.message);
    ARRAY_EACH (const Listed, other, &list->paks)
        if (strcmp(other->recipe.out, recipe->out) == 0)
            return json_file_error(json, object, "out", err, "two paks are called '%s'",
                                   recipe->out);
    return note_output(&list->packing, recipe->out, err) &&
           (ARRAY_PUSH(&list->paks, pak) || error_out_of_memory(err));
}

static bool read_list(PakList *list, Error *err) {
    static const char *const keys[] = {"version", "paks", NULL};
    const JsonFile *json = &list->json;
    int version = 1;
    if (!json_check_keys(json, json->root, keys, err) ||
        !json_read_int(json, json->root, "version", 1, 1, &version, err))
        return false;
    const json_t *paks = json_object_get(json->root, "paks");
    if (json_array_size(paks) == 0)
        return json_file_error(json, json->root, "paks", err, "'paks' must list at least one pak");
    size_t length = (size_t)(pak_path_base(json->name) - json->name);
    const char *folder = length ? arena_copy(&list->packing.storage, json->name, length - 1) : ".";
    if (!folder) return error_out_of_memory(err);
    for (size_t i = 0; i < json_array_size(paks); i++)
        if (!read_listed(list, json_array_get(paks, i), folder, err)) return false;
    return true;
}

static bool gather_listed(Packing *packing, Listed *pak, Error *err) {
    for (size_t i = 0; i < json_array_size(pak->files); i++) {
        char name[PAK_PATH_MAX], path[OS_PATH_MAX];
        if (!pak_path_normalize(json_string_value(json_array_get(pak->files, i)), name, err) ||
            !os_join_path(pak->root, name, path, err) ||
            !shipment_offer(&packing->shipment, path, name, false, err))
            return false;
    }
    return choose(packing, &pak->chosen, err);
}

static bool write_listed(Packing *packing, Listed *pak, Error *err) {
    const char *out = pak->recipe.out;
    char folder[OS_PATH_MAX];
    snprintf(folder, sizeof folder, "%.*s.", (int)(pak_path_base(out) - out), out);
    return os_make_folders(folder, err) && write_gathered(packing, &pak->chosen, &pak->recipe, err);
}

int pak_build(const Arguments *arguments) {
    PakList list = {.defaults = recipe_of(arguments)};
    const char *path = list.defaults.out;
    list.defaults.out = NULL;
    Error err;
    if (!check_format(list.defaults.format, &err))
        return command_misused(arguments, "%s", err.message);
    Buffer text = {0};
    bool ok = os_read_file(path, &text, &err) &&
              json_file_parse(&list.json, path, buffer_bytes(&text), &err);
    buffer_free(&text);
    if (!ok) return command_failed("%s", err.message);
    ok = start_packing(&list.packing, arguments, &err) && read_list(&list, &err);
    ARRAY_EACH (Listed, pak, &list.paks) ok = ok && gather_listed(&list.packing, pak, &err);
    ok = ok && shipment_check_patterns(&list.packing.shipment, &err);
    ARRAY_EACH (Listed, pak, &list.paks) {
        ok = ok && write_listed(&list.packing, pak, &err);
        pak_files_free(&pak->chosen);
    }
    end_packing(&list.packing);
    ARRAY_FREE(&list.paks);
    json_file_free(&list.json);
    return ok ? EXIT_OK : command_failed("%s", err.message);
}
