// Tables as spreadsheets save them: a header, then rows, divided by commas, semicolons or tabs.
#pragma once

#include "core/arena.h"
#include "core/error.h"

#define CSV_MAX_COLUMNS 1024
#define CSV_MAX_CELLS 4000000

// Rows and columns with nothing in them are left out, and short rows are filled with empty cells.
typedef struct {
    size_t columns, rows; // Not counting the header.
    Bytes *names;         // All different, and none empty.
    Bytes *cells;         // Row after row. A NUL follows each name and cell.
    int *lines;           // Where each row starts in the file.
} CsvTable;

// `text` has LF as its line end. All of the table lies in the arena. Errors start with `path`.
bool csv_parse(CsvTable *table, const char *path, Bytes text, Arena *arena, Error *err);
