#include "cli/pak_packing.h"

#include "cli/outputs.h"
#include "cli/shipping_flags.h"
#include "core/nearest.h"
#include "core/plain.h"
#include "core/text.h"
#include "pak/path.h"
#include "pak/writer.h"
#include "parse/node.h"
#include "platform/clock.h"
#include "platform/listing.h"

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
    ARRAY_EACH (const char *, output, &packing->outputs) {
        if (!is_folder && strcmp(pak_path_base(*output), pak_path_base(name)) == 0 &&
            os_real_path(path, real, &(Error){0}) && strcmp(real, *output) == 0)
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
    Node files;
    PakFiles chosen;
} Listed;

typedef struct {
    JsonFile json;
    Recipe defaults; // From the command line.
    ARRAY(Listed) paks;
    Packing packing;
} PakList;

// Reads a path that is relative to the list, and may have been typed on Windows.
static const char *read_path(PakList *list, Node object, const char *key, const char *fallback) {
    const char *given = node_text(object, key, NULL), *name = object.path;
    if (!given) return fallback;
    char path[OS_PATH_MAX] = "";
    int folder = os_path_is_absolute(given) ? 0 : (int)(pak_path_base(name) - name);
    if (!*given || snprintf(path, sizeof path, "%.*s%s", folder, name, given) >= OS_PATH_MAX)
        node_fail(object, key, "'%s' must be a path", key);
    if (!node_ok(object)) return fallback;
    for (char *c = path + folder; (c = strchr(c, '\\'));) *c = '/';
    const char *kept = arena_text(&list->packing.storage, path);
    reading_check(object.reading, kept || error_out_of_memory(object.reading->err));
    return kept;
}

static Node read_files(Node object) {
    Node files = node_child(object, "files");
    bool is_list = node_is_list(files);
    NODE_EACH (each, files, NODE_LIST) {
        const char *file = node_as_text(each.item);
        char normal[PAK_PATH_MAX];
        is_list &= file != NULL;
        if (is_list && !pak_path_normalize(file, normal, &(Error){0}))
            node_fail(object, "files", "'%s' is not inside the pak's root; set 'root' instead",
                      file);
    }
    if (!is_list) node_fail(object, "files", "'files' must be a list of paths");
    return files;
}

static bool read_listed(PakList *list, Node object, const char *folder, Error *err) {
    static const char *const keys[] = {"out", "files", "root", "format", "sign", "encrypt", NULL};
    Listed pak = {list->defaults};
    Recipe *recipe = &pak.recipe;
    node_check_keys(object, keys);
    recipe->out = read_path(list, object, "out", NULL);
    pak.root = read_path(list, object, "root", folder);
    recipe->sign = read_path(list, object, "sign", recipe->sign);
    recipe->format = node_text(object, "format", recipe->format);
    recipe->encrypt = node_text(object, "encrypt", recipe->encrypt);
    pak.files = read_files(object);
    if (!recipe->out) return node_fail(object, NULL, "a pak needs 'out'");
    NODE_TRY(object, "out", outputs_check_pak(recipe->out, err));
    NODE_TRY(object, "format", check_format(recipe->format, err));
    ARRAY_EACH (const Listed, other, &list->paks)
        if (strcmp(other->recipe.out, recipe->out) == 0)
            node_fail(object, "out", "two paks are called '%s'", recipe->out);
    return node_ok(object) && note_output(&list->packing, recipe->out, err) &&
           (ARRAY_PUSH(&list->paks, pak) || error_out_of_memory(err));
}

static bool read_list(PakList *list, Node root, Error *err) {
    node_check_keys(root, (const char *[]){"version", "paks", NULL});
    node_int(root, "version", 1, 1, 1);
    NodeList paks = node_items(node_child(root, "paks"), NODE_LIST);
    if (paks.count == 0) return node_fail(root, "paks", "'paks' must list at least one pak");
    size_t length = (size_t)(pak_path_base(root.path) - root.path);
    const char *folder = length ? arena_copy(&list->packing.storage, root.path, length - 1) : ".";
    if (!folder) return error_out_of_memory(err);
    while (node_next(&paks))
        if (!read_listed(list, paks.item, folder, err)) return false;
    return node_ok(root);
}

static bool gather_listed(Packing *packing, Listed *pak, Error *err) {
    NODE_EACH (file, pak->files, NODE_LIST) {
        char name[PAK_PATH_MAX], path[OS_PATH_MAX];
        if (!pak_path_normalize(node_as_text(file.item), name, err) ||
            !os_join_path(pak->root, name, path, err) ||
            !shipment_offer(&packing->shipment, path, name, false, err))
            return false;
    }
    return choose(packing, &pak->chosen, err);
}

static bool write_listed(Packing *packing, Listed *pak, Error *err) {
    return outputs_make_parent(pak->recipe.out, err) &&
           write_gathered(packing, &pak->chosen, &pak->recipe, err);
}

static bool parse_list(PakList *list, const char *path, Error *err) {
    Buffer text = {0};
    bool ok = os_read_file(path, &text, err) &&
              json_file_parse(&list->json, path, buffer_bytes(&text), err);
    buffer_free(&text);
    return ok;
}

static void free_list(PakList *list) {
    end_packing(&list->packing);
    ARRAY_FREE(&list->paks);
    json_file_free(&list->json);
}

int pak_build(const Arguments *arguments) {
    PakList list = {.defaults = recipe_of(arguments)};
    const char *path = list.defaults.out;
    list.defaults.out = NULL;
    Error err;
    if (!check_format(list.defaults.format, &err))
        return command_misused(arguments, "%s", err.message);
    if (!parse_list(&list, path, &err)) return command_failed("%s", err.message);
    Node root = node_of_json(&(Reading){&err}, &list.json);
    bool ok = start_packing(&list.packing, arguments, &err) && read_list(&list, root, &err);
    ARRAY_EACH (Listed, pak, &list.paks) ok = ok && gather_listed(&list.packing, pak, &err);
    ok = ok && shipment_check_patterns(&list.packing.shipment, &err);
    ARRAY_EACH (Listed, pak, &list.paks) {
        ok = ok && write_listed(&list.packing, pak, &err);
        pak_files_free(&pak->chosen);
    }
    free_list(&list);
    return ok ? EXIT_OK : command_failed("%s", err.message);
}

// A list's sources

// The real path of a file that need not exist, nor the folders on its way.
static bool foresee_path(const char *path, char out[OS_PATH_MAX], Error *err) {
    if (os_file_info(path).kind != OS_MISSING) return os_real_path(path, out, err);
    const char *base = pak_path_base(path);
    char parent[OS_PATH_MAX], real[OS_PATH_MAX];
    snprintf(parent, sizeof parent, "%.*s", (int)MAX(base - path - 1, 1), base > path ? path : ".");
    return foresee_path(parent, real, err) && os_join_path(real, base, out, err);
}

static bool add_stand_in(PakSources *sources, const Listed *pak, const char *game, Error *err) {
    char out[OS_PATH_MAX], name[PAK_PATH_MAX];
    if (!foresee_path(pak->recipe.out, out, err)) return false;
    const char *inside = pak_path_below(game, out);
    if (!inside) return true;
    if (pak->recipe.format && strcmp(pak->recipe.format, "classic") == 0)
        return error_set(err, "%s: a classic pak renames its files, so they cannot stand in for it",
                         pak->recipe.out);
    PakStandIn made = {arena_text(&sources->storage, inside),
                       arena_text(&sources->storage, pak->root)};
    if (!made.name || !made.root || !ARRAY_PUSH(&sources->paks, made))
        return error_out_of_memory(err);
    OsListing *files = &sources->paks.items[sources->paks.count - 1].files;
    NODE_EACH (file, pak->files, NODE_LIST)
        if (!pak_path_normalize(node_as_text(file.item), name, err) ||
            !(os_listing_add(files, name) || error_out_of_memory(err)))
            return false;
    return true;
}

bool pak_sources_read(PakSources *sources, const char *path, const char *game, Error *err) {
    PakList list = {0};
    char folder[OS_PATH_MAX];
    if (!os_real_path(game, folder, err) || !parse_list(&list, path, err)) return false;
    if (os_file_info(folder).kind != OS_FOLDER) *strrchr(folder, '/') = 0;
    bool ok = read_list(&list, node_of_json(&(Reading){err}, &list.json), err);
    ARRAY_EACH (const Listed, pak, &list.paks) ok = ok && add_stand_in(sources, pak, folder, err);
    free_list(&list);
    return ok && (sources->paks.count > 0 ||
                  error_set(err, "%s: none of its paks is written into the game's folder", path));
}

void pak_sources_free(PakSources *sources) {
    ARRAY_EACH (PakStandIn, pak, &sources->paks) os_listing_free(&pak->files);
    ARRAY_FREE(&sources->paks);
    arena_free(&sources->storage);
}
