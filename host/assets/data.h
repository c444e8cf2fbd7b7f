// Text, lines of dialogue, tables and JSON.
#pragma once

#include "assets/kind.h"

// The data of `text_kind` is Bytes: UTF-8 without a byte order mark, each line ended by LF.
// That of `lines_kind` is Lines, of `csv_kind` a CsvTable, and of `json_kind` jansson's json_t.
extern const AssetKind text_kind, lines_kind, csv_kind, json_kind;

// A file's text as `text_kind` has it, in the arena. A file in a code page is an error.
const Bytes *asset_strict_text(AssetLoad *load, const char *path, Bytes file, Error *err);

// Without blanks at their ends, and without the lines that are then empty.
typedef struct {
    Bytes *items;
    size_t count;
} Lines;
