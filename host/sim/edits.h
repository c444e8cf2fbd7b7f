// RECORD_RELOAD entries: a changed file's name and its new contents.
#pragma once

#include "pak/pak.h"
#include "tick/record.h"

#define EDITS_LARGEST_KEPT (64u << 20) // Bytes. Of a larger file only the name is kept.

// These numbers are stored in recordings.
typedef enum { EDIT_GONE = 0, EDIT_KEPT = 1, EDIT_NOT_KEPT = 2 } EditKind;

typedef struct {
    char name[PAK_PATH_MAX];
    EditKind kind;
    Bytes contents;
} FileEdit;

// Adds the file as it is now.
void edits_add(TickRecord *record, const Paks *paks, const char *name);
// Steps to the next entry that is well formed.
bool edits_next(Reader *reader, FileEdit *out);
// Makes the file read as the entry has it.
bool edits_override(Paks *paks, const FileEdit *edit, Error *err);
// Reads a file's name that buffer_sized wrote.
bool edits_read_name(Reader *reader, char name[PAK_PATH_MAX]);
