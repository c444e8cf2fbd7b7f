// gettext's PO files.
#pragma once

#include "assets/translations.h"
#include "core/array.h"

typedef ARRAY(Translation) TranslationList;

// Adds the file's entries, whose strings lie in the arena. Entries that are empty, fuzzy or
// obsolete count as untranslated. `text` is UTF-8, and errors start with `path`.
bool po_parse(TranslationList *list, const char *path, Bytes text, Arena *arena, Error *err);

// Evaluates a Plural-Forms expression such as "n != 1". False if it is malformed.
bool plural_formula_evaluate(const char *formula, uint64_t n, uint64_t *form);
