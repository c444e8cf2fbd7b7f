// A game's translations: the CSV and gettext PO files in a folder, as one asset.
#pragma once

#include "assets/kind.h"

#define TRANSLATIONS_FOLDER "locale"
enum { LANGUAGE_TAG_SIZE = 32 };

typedef struct {
    const char *language; // "pt-BR". "" is the text in which PO files' msgids are written.
    const char *key;      // For a PO entry with a context, "context|msgid".
    Bytes text;
    uint32_t form;       // Which msgstr[] it is.
    const char *formula; // For such a form, its file's plural=. Otherwise NULL.
    const char *file;
    int line;
} Translation;

typedef struct {
    Translation *items; // Sorted by language, key and form. No two have all three alike.
    size_t count;
    const char **languages; // Sorted, without "".
    size_t language_count;
} Translations;

extern const AssetKind translations_kind;

// Whether the game has the folder. Once it is loaded, this does not ask the disk.
bool translations_exist(const Assets *assets);

// Of an entry with a formula, gives the form for `count`. NULL if there is none.
const Translation *translations_find(const Translations *translations, const char *language,
                                     const char *key, uint64_t count);

// Writes a name such as "pt_br" as the tag "pt-BR". False if it is no language tag.
bool language_tag(Bytes name, char out[LANGUAGE_TAG_SIZE]);
