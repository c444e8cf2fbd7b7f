// What every desktop has and a browser lacks: all files at hand, and a user who is always heard.
#include "platform/preload.h"
#include "platform/signals.h"
#include "platform/user.h"

#include <stdio.h>

const bool os_hears_while_busy = true;

float os_preload(const char *path, uint64_t offset, uint64_t size) {
    (void)path, (void)offset, (void)size;
    return 1;
}

void os_user_offer_folder(const char *path, char out[OS_PATH_MAX]) {
    snprintf(out, OS_PATH_MAX, "this folder:\n%s", path);
}
