// Symbolic links in an archive. Each becomes another name for the file that it leads to, or for all
// the files of that folder, so that nothing else has to know of them.
#include "pak/format.h"

#include "core/text.h"

enum { MAX_ROUNDS = 16 }; // Of links that lead to links.

typedef ARRAY(ArchiveEntry) Aliases;

bool archive_add_link(Archive *archive, Bytes name, ArchiveEntry entry, const char *target,
                      Error *err) {
    size_t count = archive->entries.count;
    if (!archive_add(archive, name, entry, err)) return false;
    if (archive->entries.count == count) return true;
    ArchiveLink link = {archive->entries.items[--archive->entries.count]};
    if (archive->links.count == ARCHIVE_MAX_LINKS)
        return error_set(err, "it has more symbolic links than the limit of %d", ARCHIVE_MAX_LINKS);
    if (target) link.target = arena_text(&archive->storage, target);
    return ((link.target || !target) && ARRAY_PUSH(&archive->links, link)) ||
           error_out_of_memory(err);
}

static bool read_target(Archive *archive, ArchiveLink *link, Error *err) {
    char target[PAK_PATH_MAX] = "";
    if (link->target) return true;
    if (link->entry.size > 0 && link->entry.size < sizeof target &&
        !archive->format->read(archive, &link->entry, (uint8_t *)target, err))
        return error_prefix(err, "entry '%s'", link->entry.name);
    link->target = arena_text(&archive->storage, target);
    return link->target || error_out_of_memory(err);
}

static bool add_alias(Archive *archive, Aliases *aliases, const ArchiveLink *link,
                      const char *below, ArchiveEntry entry, Error *err) {
    char name[PAK_PATH_MAX];
    if (!pak_path_join(link->entry.name, below, name, err) ||
        !archive_expect_room(archive, aliases->count + 1, strlen(name), err))
        return false;
    entry.name = arena_text(&archive->storage, name);
    return (entry.name && ARRAY_PUSH(aliases, entry)) || error_out_of_memory(err);
}

static bool follow(Archive *archive, ArchiveLink *link, bool folders, Aliases *aliases,
                   Error *err) {
    char target[PAK_PATH_MAX];
    size_t index;
    // A link to a folder that it lies in would never end.
    if (link->followed || !pak_path_resolve(link->entry.name, link->target, target, &(Error){0}) ||
        pak_path_below(target, link->entry.name))
        return true;
    if (archive_find(archive, target, &index)) {
        link->followed = true;
        return add_alias(archive, aliases, link, "", archive->entries.items[index], err);
    }
    ArchiveSpan span = folders ? archive_below(archive, target) : (ArchiveSpan){0};
    link->followed = span.count > 0;
    for (size_t i = 0; i < span.count; i++)
        if (!add_alias(archive, aliases, link, pak_path_below(target, span.entries[i]->name),
                       *span.entries[i], err))
            return false;
    return true;
}

bool archive_follow_links(Archive *archive, Error *err) {
    ARRAY_EACH (ArchiveLink, link, &archive->links)
        if (!read_target(archive, link, err)) return false;
    bool ok = true, grew = archive->links.count > 0;
    for (int round = 0; ok && grew && round < MAX_ROUNDS; round++) {
        // Folders wait until no link to a file is left, so that they take those along.
        Aliases aliases = {0};
        for (int folders = 0; folders < 2 && aliases.count == 0; folders++)
            ARRAY_EACH (ArchiveLink, link, &archive->links)
                ok = ok && follow(archive, link, folders, &aliases, err);
        ARRAY_EACH (const ArchiveEntry, alias, &aliases)
            ok = ok && archive_add(archive, text_bytes(alias->name), *alias, err);
        grew = aliases.count > 0;
        ARRAY_FREE(&aliases);
        ok = ok && (!grew || archive_build_index(archive, err));
    }
    return ok;
}

const char *archive_broken_link(const Archive *archive, const char *name) {
    ARRAY_EACH (const ArchiveLink, link, &archive->links)
        if (!link->followed && pak_path_below(link->entry.name, name)) return link->target;
    return NULL;
}
