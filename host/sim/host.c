#include "sim/host.h"

#include <fnmatch.h>

bool host_path_beside(const Host *host, const char *name, char out[OS_PATH_MAX]) {
    MountInfo game = paks_mount_info(host->paks, paks_game_mount(host->paks));
    const char *path = host->desc.exported ? host->desc.path : game.real_path;
    if (game.is_folder) return os_join_path(path, name, out, &(Error){0});
    int length = (int)(pak_path_base(path) - path);
    return snprintf(out, OS_PATH_MAX, "%.*s%s", length, path, name) < OS_PATH_MAX;
}

static void mount_match(const Host *host, const char *name, MountDesc desc) {
    Error err;
    char path[OS_PATH_MAX];
    desc.keys_in_game = true;
    bool ok = paks_has_stand_in(host->paks, name)
                  ? paks_mount_inside(host->paks, name, NULL, &desc, NULL, &err)
                  : !host_path_beside(host, name, path) ||
                        paks_mount(host->paks, path, &desc, NULL, &err);
    if (!ok) LOG(host->log, LOG_WARN, "pak", "skipped %s", err.message);
}

// They are optional, so one that does not mount is only reported.
static void mount_matches(const void *context, const char *pattern, const MountDesc *desc) {
    const Host *host = context;
    char folder[PAK_PATH_MAX], real[OS_PATH_MAX], name[PAK_PATH_MAX];
    snprintf(folder, sizeof folder, "%.*s.", (int)(pak_path_base(pattern) - pattern), pattern);
    OsListing listing = {0};
    Error unused;
    if (host_path_beside(host, folder, real)) os_list_folder(real, &listing, &unused);
    ARRAY_EACH (const char *, file, &listing.names)
        if (**file != '.' && fnmatch(pak_path_base(pattern), *file, FNM_CASEFOLD) == 0 &&
            pak_path_join(folder, *file, name, &unused))
            mount_match(host, name, *desc);
    os_listing_free(&listing);
}

bool host_mount_paks(const Host *host, Error *err) {
    paks_unmount_scripted(host->paks);
    bool ok = config_mount_paks_and(&host->config, host->paks, mount_matches, host, err);
    MountDesc desc = {.by_script = true, .tier = TIER_COMMAND_LINE};
    for (size_t i = 0; ok && i < host->desc.mount_count; i++)
        ok = paks_mount(host->paks, host->desc.mounts[i], &desc, NULL, err);
    return ok;
}
