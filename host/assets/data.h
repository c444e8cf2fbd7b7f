// Text, lines of dialogue and JSON.
#pragma once

#include "assets/kind.h"

// The data of `text_kind` is Bytes: UTF-8 without a byte order mark, each line ended by LF.
// That of `lines_kind` is Lines, and that of `json_kind` is jansson's json_t.
extern const AssetKind text_kind, lines_kind, json_kind;

// Without blanks at their ends, and without the lines that are then empty.
typedef struct {
    Bytes *items;
    size_t count;
} Lines;
