// The check of a game's translations: their keys, their arguments and their characters. All that it
// finds in a file that loads is a warning, as a game ships with unfinished languages.
#include "assets/translations.h"

#include "core/nearest.h"
#include "core/text.h"
#include "text/text.h"
#include "tools/check/checker.h"

#include <ctype.h>
#include <stdio.h>

enum { KEY_SIZE = 1024, MOST_FONTS = 64, MOST_CHARACTERS_NAMED = 8 };

static const char *const plural_endings[] = {"",     ".zero", ".one",   ".two",
                                             ".few", ".many", ".other", NULL};

// The key without the ending of a plural form. False if it is too long.
static bool base_of(const char *key, char base[KEY_SIZE]) {
    const char *dot = strrchr(key, '.');
    size_t length = dot && text_index(plural_endings, dot) > 0 ? (size_t)(dot - key) : strlen(key);
    snprintf(base, KEY_SIZE, "%.*s", (int)length, key);
    return length + strlen(".other") < KEY_SIZE;
}

// Takes the next `{name}` off a text.
static bool next_argument(const char **at, Bytes *name) {
    for (const char *open; (open = strchr(*at, '{'));) {
        const char *end = open + 1;
        while (isalnum((unsigned char)*end) || *end == '_') end++;
        *at = open[1] == '{' ? open + 2 : end;
        *name = (Bytes){(const uint8_t *)open + 1, (size_t)(end - open - 1)};
        if (*end == '}' && name->size > 0) return true;
    }
    return false;
}

// A text's last form in a language, or NULL. With an `argument`, the last form that has that.
static const Translation *find(const Translations *all, const char *language, const char *base,
                               const Bytes *argument) {
    const Translation *found = NULL;
    for (const char *const *ending = plural_endings; *ending; ending++) {
        char key[KEY_SIZE];
        snprintf(key, sizeof key, "%s%s", base, *ending);
        for (uint64_t count = 1; count <= 2; count++) {
            const Translation *item = translations_find(all, language, key, count);
            bool fits = item && !argument;
            Bytes name;
            for (const char *at = item ? (const char *)item->text.data : "";
                 !fits && next_argument(&at, &name);)
                fits = bytes_same(name, *argument);
            if (fits) found = item;
        }
    }
    return found;
}

// What the others are translated from: the msgid, the English, or the first.
static const Translation *find_source(const Translations *all, const char *base) {
    const Translation *source = find(all, "", base, NULL);
    if (!source) source = find(all, "en", base, NULL);
    for (size_t i = 0; !source && i < all->language_count; i++)
        source = find(all, all->languages[i], base, NULL);
    return source;
}

static bool has_or_inherits(const Translations *all, const char *language, const char *base) {
    char tag[LANGUAGE_TAG_SIZE];
    snprintf(tag, sizeof tag, "%s", language);
    for (char *dash; !find(all, tag, base, NULL); *dash = 0)
        if (!(dash = strrchr(tag, '-'))) return false;
    return true;
}

static void check_gaps(Checker *checker, const Translations *all, const Translation *source,
                       const char *base) {
    for (size_t i = 0; i < all->language_count; i++) {
        const char *language = all->languages[i];
        bool is_msgids = !*source->language && strcmp(language, "en") == 0;
        if (is_msgids || has_or_inherits(all, language, base)) continue;
        Error err;
        error_set(&err, "%s has no text for '%s'", language, base);
        checker_warn(checker, source->file, source->line, &err);
    }
}

// A plural form may spell its count out.
static void check_arguments(Checker *checker, const Translations *all, const Translation *item,
                            const Translation *other, const char *base, bool is_translation) {
    Bytes name;
    for (const char *at = (const char *)item->text.data; next_argument(&at, &name);) {
        bool is_plural = item->formula || strcmp(item->key, base) != 0;
        if ((is_plural && text_equals(name, "count")) || find(all, other->language, base, &name))
            continue;
        const Translation *place = is_translation ? item : other;
        Error err;
        error_set(&err,
                  is_translation ? "%s has {%.*s} in '%s', and the original has not"
                                 : "%s lacks {%.*s} in '%s'",
                  place->language, (int)name.size, name.data, base);
        checker_warn(checker, place->file, place->line, &err);
    }
}

static void check_texts(Checker *checker, const Translations *all) {
    for (const Translation *item = all->items; item < all->items + all->count; item++) {
        char base[KEY_SIZE];
        if (!base_of(item->key, base) || strcmp(base, "language.name") == 0) continue;
        const Translation *source = find_source(all, base);
        if (!source) continue;
        if (item == source) check_gaps(checker, all, source, base);
        if (strcmp(item->language, source->language) == 0) continue;
        check_arguments(checker, all, item, source, base, true);
        if (item == find(all, item->language, base, NULL))
            check_arguments(checker, all, source, item, base, false);
    }
}

static void check_call(Checker *checker, const Translations *all, const Use *use) {
    const char *key = use->texts[0];
    const Translation *source = find_source(all, key);
    Error err;
    if (!source) {
        Nearest nearest = nearest_to(key);
        for (size_t i = 0; i < all->count; i++) nearest_offer(&nearest, all->items[i].key);
        error_set(&err, "no language has a text for '%s'", key);
        nearest_suggest(&nearest, &err);
        checker_warn(checker, use->file, use->line, &err);
        return;
    }
    const Argument *given = use->arguments.count > 1 ? &use->arguments.items[1] : &(Argument){0};
    if (use->arguments.count > 1 && !given->is_table) return;
    Bytes name;
    for (const char *at = (const char *)source->text.data; next_argument(&at, &name);) {
        bool is_given = false;
        for (size_t i = 0; i < given->count; i++)
            is_given |= !given->items[i].key || text_equals(name, given->items[i].key);
        if (is_given) continue;
        error_set(&err, "the text for '%s' needs the argument '%.*s'", key, (int)name.size,
                  name.data);
        checker_warn(checker, use->file, use->line, &err);
    }
}

// The game's font files, and the built-in font if it has none or names that.
static size_t list_fonts(Checker *checker, TextStyle fonts[MOST_FONTS]) {
    size_t count = 0;
    Error unused;
    ARRAY_EACH (const char *, name, &checker->files.names)
        if (count < MOST_FONTS - 1 && asset_kind_of_file(*name) == &font_kind)
            count +=
                assets_load(checker->assets, &font_kind, *name, 0, &fonts[count].font, &unused);
    bool uses_builtin = count == 0;
    ARRAY_EACH (const Use, use, &checker->found.uses)
        uses_builtin |= use_is(use, "assets", "font") && use->texts[0] &&
                        text_index(font_builtin_names, use->texts[0]) >= 0;
    if (uses_builtin) fonts[count++] = (TextStyle){0};
    return count;
}

static bool any_renders(Typesetter *typesetter, const TextStyle *fonts, size_t count, Bytes text) {
    for (size_t i = 0; i < count; i++)
        if (text_can_render(typesetter, (Text){&(TextSpan){text}, 1}, &fonts[i])) return true;
    return false;
}

// Each character is named once, with the first text that has it.
static void check_characters(Checker *checker, const Translations *all) {
    TextStyle fonts[MOST_FONTS] = {0};
    size_t font_count = list_fonts(checker, fonts);
    Typesetter *typesetter = typesetter_create(checker->assets, NULL);
    NameMap seen = {0};
    checker->report->failed |= !typesetter;
    for (size_t i = 0; typesetter && i < all->count; i++) {
        const Translation *item = &all->items[i];
        Error err = {"no font of the game has"};
        int lacking = 0;
        for (const char *at = (const char *)item->text.data;
             *at && lacking < MOST_CHARACTERS_NAMED;) {
            char character[8] = "";
            const char *start = at;
            uint32_t code = utf8_next(&at, (const char *)item->text.data + item->text.size);
            memcpy(character, start, (size_t)(at - start));
            if (code > ' ' && checker_note(checker, &seen, character) &&
                !any_renders(typesetter, fonts, font_count, text_bytes(character)))
                error_append(&err, "%s '%s' (U+%04X)", lacking++ ? "," : "", character, code);
        }
        if (lacking) checker_warn(checker, item->file, item->line, &err);
    }
    name_map_free(&seen);
    if (typesetter) typesetter_destroy(typesetter, NULL);
}

void checker_check_translations(Checker *checker) {
    if (!paks_has_folder(checker->paks, TRANSLATIONS_FOLDER)) return;
    // A game that never asks for a text may keep anything there.
    bool translates = false;
    ARRAY_EACH (const Use, use, &checker->found.uses)
        translates |= strcmp(use->module, "locale") == 0 || strcmp(use->module, "settings") == 0;
    if (!translates) return;
    Handle handle;
    Error err;
    if (!assets_load(checker->assets, &translations_kind, "./" TRANSLATIONS_FOLDER, 0, &handle,
                     &err)) {
        checker_fault(checker, TRANSLATIONS_FOLDER, 1, &err);
        return;
    }
    const Translations *all = assets_data(checker->assets, handle, &translations_kind);
    check_texts(checker, all);
    ARRAY_EACH (const Use, use, &checker->found.uses)
        if (use_is(use, "locale", "text") && use->texts[0] && !use->excused)
            check_call(checker, all, use);
    check_characters(checker, all);
}
