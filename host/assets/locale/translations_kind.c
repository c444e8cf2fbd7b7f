#include "assets/data.h"
#include "assets/internal.h"
#include "assets/locale/po.h"
#include "core/sort.h"
#include "core/text.h"
#include "pak/path.h"
#include "parse/csv.h"

#include <ctype.h>
#include <stdio.h>
#include <strings.h>

enum { DEEPEST_FOLDER = 4 };

bool language_tag(Bytes name, char out[LANGUAGE_TAG_SIZE]) {
    if (name.size >= LANGUAGE_TAG_SIZE) return false;
    for (size_t start = 0, end = 0; start <= name.size; start = ++end) {
        for (; end < name.size && name.data[end] < 0x80 && isalnum(name.data[end]); end++)
            out[end] = (char)tolower(name.data[end]);
        size_t length = end - start;
        if (length < 2 || length > (start == 0 ? 3 : 8) || (start == 0 && !isalpha(out[0])))
            return false;
        if (end < name.size && !memchr((char[]){'-', '_', '@'}, name.data[end], 3)) return false;
        // A script is written "Hant", and a region "BR".
        size_t capitals = start == 0 ? 0 : length == 4 ? 1 : length == 2 ? 2 : 0;
        for (size_t i = start; i < start + capitals; i++) out[i] = (char)toupper(out[i]);
        out[end] = end < name.size ? '-' : 0;
    }
    return true;
}

static bool is_for_translators(const char *column) {
    static const char *const names[] = {"comment", "context", "description", "note", "_"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (strncasecmp(column, names[i], strlen(names[i])) == 0) return true;
    return false;
}

static bool add_column(TranslationList *list, const char *path, const CsvTable *table,
                       size_t column, Arena *arena, Error *err) {
    const char *name = (const char *)table->names[column].data;
    char tag[LANGUAGE_TAG_SIZE];
    if (is_for_translators(name)) return true;
    if (!language_tag(table->names[column], tag))
        return error_set(err,
                         "%s: the column '%s' is not a language tag such as en or pt-BR; start its "
                         "name with _ if it holds notes",
                         path, name);
    const char *language = arena_text(arena, tag);
    for (size_t row = 0; row < table->rows; row++) {
        const Bytes *cells = table->cells + row * table->columns;
        if (cells[column].size == 0) continue;
        Translation item = {language, (const char *)cells[0].data, cells[column], .file = path,
                            .line = table->lines[row]};
        if (!*item.key) return error_set(err, "%s:%d: the row has no key", path, item.line);
        if (!language || !ARRAY_PUSH(list, item)) return error_out_of_memory(err);
    }
    return true;
}

static bool add_file(TranslationList *list, AssetLoad *load, const char *name, Error *err) {
    bool is_po = text_has_extension(name, ".po") || text_has_extension(name, ".pot");
    if (!is_po && !text_has_extension(name, ".csv") && !text_has_extension(name, ".tsv"))
        return true;
    const char *path = asset_path(load, NULL, name, err);
    Bytes file;
    if (!path || !asset_read(load, NULL, path, &file, err)) return false;
    const Bytes *text = asset_strict_text(load, path, file, err);
    if (!text) return false;
    if (is_po) return po_parse(list, path, *text, load->arena, err);
    CsvTable table;
    bool ok = csv_parse(&table, path, *text, load->arena, err);
    for (size_t column = 1; ok && column < table.columns; column++)
        ok = add_column(list, path, &table, column, load->arena, err);
    return ok;
}

static bool add_folder(TranslationList *list, AssetLoad *load, const char *folder, int depth,
                       Error *err) {
    const char *const *names = asset_list(load, folder, err);
    if (!names) return false;
    for (; *names; names++) {
        char path[PAK_PATH_MAX];
        snprintf(path, sizeof path, "%s/%s", folder, *names);
        if (**names == '.' || **names == '~') continue; // Editors' locks and backups.
        bool ok = asset_exists(load, NULL, path)
                      ? add_file(list, load, path, err)
                      : depth == DEEPEST_FOLDER || add_folder(list, load, path, depth + 1, err);
        if (!ok) return false;
    }
    return true;
}

static int compare_keys(const Translation *a, const Translation *b) {
    int order = strcmp(a->language, b->language);
    return order ? order : strcmp(a->key, b->key);
}

static int compare(const void *first, const void *second) {
    const Translation *a = first, *b = second;
    int order = compare_keys(a, b);
    return order ? order : (int)a->form - (int)b->form;
}

// Where two files have one key, the later name wins, so that a mod can replace some texts.
static Translations *gather(TranslationList *list, AssetLoad *load, Error *err) {
    sort_stable(list->items, list->count, sizeof *list->items, compare);
    Translations *all = asset_alloc(load, 1, sizeof *all, err);
    if (!all || !(all->items = asset_alloc(load, list->count + 1, sizeof *all->items, err)) ||
        !(all->languages = asset_alloc(load, list->count + 1, sizeof *all->languages, err)))
        return NULL;
    const char *language = "";
    ARRAY_EACH (Translation, item, list) {
        const Translation *last = all->count ? &all->items[all->count - 1] : NULL;
        if (last && compare(last, item) == 0) {
            if (last->file == item->file) {
                error_set(err, "%s:%d: the key '%s' is also on line %d", item->file, item->line,
                          item->key, last->line);
                return NULL;
            }
            all->count--;
        }
        all->items[all->count++] = *item;
        if (strcmp(language, item->language) != 0)
            all->languages[all->language_count++] = language = item->language;
    }
    return all;
}

static void *decode(AssetLoad *load, Error *err) {
    TranslationList list = {0};
    bool ok = load->form == ASSET_FOLDER ? add_folder(&list, load, load->path, 0, err)
                                         : add_file(&list, load, load->path, err);
    Translations *all = ok ? gather(&list, load, err) : NULL;
    ARRAY_FREE(&list);
    return all;
}

bool translations_exist(const Assets *assets) {
    uint32_t slot;
    return (slot_find(assets, &(AssetRequest){&translations_kind, TRANSLATIONS_FOLDER}, &slot) &&
            slot_is_loaded(assets, slot)) ||
           paks_has_folder(assets->paks, TRANSLATIONS_FOLDER);
}

const Translation *translations_find(const Translations *translations, const char *language,
                                     const char *key, uint64_t count) {
    Translation wanted = {language, key};
    size_t low = 0;
    for (size_t high = translations->count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (compare_keys(&translations->items[middle], &wanted) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    for (; low < translations->count; low++) {
        const Translation *item = &translations->items[low];
        if (compare_keys(item, &wanted) != 0) break;
        uint64_t form = 0;
        if (item->formula) plural_formula_evaluate(item->formula, count, &form);
        if (item->form == form) return item;
    }
    return NULL;
}

const AssetKind translations_kind = {
    .name = "translations",
    .extensions = (const char *const[]){".po", ".csv", NULL},
    .folders = true,
    .decode = decode,
};
