// The virtual file system of a build without PhysFS: folders and Ghost's own archive readers,
// called directly. The formats of other games, which only PhysFS reads, are refused.
#include "pak/vfs.h"

#include "pak/format.h"
#include "platform/file.h"

#include <string.h>

struct VfsMount {
    const Archive *archive; // NULL for a folder.
    char folder[];
};

static VfsMount *new_mount(const Archive *archive, const char *folder, Error *err) {
    size_t size = strlen(folder) + 1;
    VfsMount *mount = malloc(sizeof *mount + size);
    if (!mount) return error_out_of_memory(err), NULL;
    mount->archive = archive;
    memcpy(mount->folder, folder, size);
    return mount;
}

VfsMount *vfs_mount_folder(const char *real_path, Error *err) {
    return new_mount(NULL, real_path, err);
}

VfsMount *vfs_mount_archive(Archive *archive, const PakKeys *keys, Error *err) {
    const ArchiveFormat *format = archive->format;
    if (!format->foreign_extension)
        return format->open(archive, keys, err) ? new_mount(archive, "", err) : NULL;
    error_set(err, "this build of Ghost cannot read %s archives: repack it with 'ghost pak'",
              format->name);
    return NULL;
}

void vfs_unmount(VfsMount *mount) { free(mount); }

bool vfs_accepts_name(const char *name) { return *name != 0; }

bool vfs_read(const VfsMount *mount, const char *name, Buffer *out, Error *err) {
    if (mount->archive) {
        size_t index;
        return archive_find(mount->archive, name, &index)
                   ? archive_read_into(mount->archive, index, out, err)
                   : error_set(err, "not found");
    }
    char path[OS_PATH_MAX];
    size_t before = out->size;
    bool ok = os_join_path(mount->folder, name, path, err) &&
              archive_check_file_size(os_file_info(path).size, err) && os_read_file(path, out, err);
    if (!ok) buffer_truncate(out, before);
    return ok;
}
