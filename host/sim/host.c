#include "sim/host.h"

bool host_mount_paks(const Host *host, Error *err) {
    paks_unmount_scripted(host->paks);
    bool ok = config_mount_paks(&host->config, host->paks, err);
    // They go and come back with the rest, so that they stay above the game's own paks.
    for (size_t i = 0; ok && i < host->desc.mount_count; i++)
        ok = paks_mount(host->paks, host->desc.mounts[i], &(MountDesc){.by_script = true}, NULL,
                        err);
    return ok;
}
