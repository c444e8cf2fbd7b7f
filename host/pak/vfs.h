// The virtual file system that folders and archives are read through. This is the seam around
// PhysFS: vfs_physfs.c implements it, and no other file uses that library. Private to pak/.
//
// Mount on the main thread. Any thread may read and unmount.
#pragma once

#include "pak/archive.h"

typedef struct VfsMount VfsMount;

// These two return NULL on failure. A folder can be mounted only once at a time.
VfsMount *vfs_mount_folder(const char *real_path, Error *err);
// Adds the entries to the archive, which has its input and format, and must outlive the mount.
VfsMount *vfs_mount_archive(Archive *archive, const PakKeys *keys, Error *err);
void vfs_unmount(VfsMount *mount); // Accepts NULL.

// Whether a file of this name can be read through a mount.
bool vfs_accepts_name(const char *name);
// Appends the whole file to `out`, or nothing.
bool vfs_read(const VfsMount *mount, const char *name, Buffer *out, Error *err);
