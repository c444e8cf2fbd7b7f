// Finds the texts in a script or a data file that may be the names of files.
#pragma once

#include "core/base.h"

typedef enum {
    MENTION_WORD,     // A word of plain text, which may be prose.
    MENTION_DATA,     // A string in a data file: a file, a folder or a name without its ending.
    MENTION_COMPARED, // A string that a script only compares.
    MENTION_STRING,   // A string in a script: a file, a module or a folder.
    MENTION_OPTIONAL, // One that the script expects may be missing.
    MENTION_ASKED,    // One that it asks about.
    MENTION_MODULE,   // One that it requires.
    MENTION_PATTERN,  // A name that it builds, with '*' for each part that it computes.
    MENTION_LISTING,  // No name: it calls something that takes a folder.
    MENTION_TEXTURE,  // One that Ghost itself loads for a data file. It may lack its ending.
    MENTION_SHEET,    // The same, as a sheet.
} MentionKind;

typedef void MentionVisitor(void *context, MentionKind kind, const char *text);

// False if memory ran out.
bool mentions_find(const char *name, Bytes file, MentionVisitor *visit, void *context);
