// Files that stay open: for reading parts of a large one, and for writing one in pieces.
#pragma once

#include "core/error.h"

typedef struct OsFile OsFile;

// Opens a regular file for reading. NULL on failure.
OsFile *os_file_open(const char *path, Error *err);
OsFile *os_file_duplicate(const OsFile *file, Error *err);
void os_file_close(OsFile *file);
uint64_t os_file_size(const OsFile *file); // As it was when opened.
// Whether `path` names this file, and it has not changed since it was opened.
bool os_file_is_current(const OsFile *file, const char *path);
// Reads exactly `size` bytes. Any thread.
bool os_file_read(const OsFile *file, uint64_t offset, void *out, size_t size, Error *err);

// A file that takes its name only once it is whole and on the disk.
typedef struct OsDraft OsDraft;

typedef enum { OS_DRAFT_PLAIN, OS_DRAFT_SECRET, OS_DRAFT_PROGRAM } OsDraftKind;

OsDraft *os_draft_open(const char *path, OsDraftKind kind, Error *err); // NULL on failure.
bool os_draft_write(OsDraft *draft, uint64_t offset, Bytes bytes, Error *err);
// Frees the draft either way. The file it replaces is kept as `backup`, unless that is NULL. On a
// file system without hard links there is then a moment when only the backup exists.
bool os_draft_commit(OsDraft *draft, const char *backup, Error *err);
void os_draft_abandon(OsDraft *draft);
// Whether a file of this name, without its folder, is a draft whose writer has died.
bool os_draft_is_orphan(const char *name);

// From now on a write past the limit on file size fails, as on a full disk, and kills nothing.
void os_survive_file_size_limit(void);

// Writes a whole file without waiting for the disk, and without following a link at `path`.
bool os_write_file_quickly(const char *path, Bytes bytes, Error *err);
// Gives a file another name, in place of any file that has it.
bool os_rename(const char *path, const char *new_path, Error *err);
// True only if nothing is there for certain, and not when a folder on the way cannot be read.
bool os_path_is_absent(const char *path);
