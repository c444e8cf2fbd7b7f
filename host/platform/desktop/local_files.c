// On a desktop every file is at hand, for the game and for its user.
#include "platform/preload.h"
#include "platform/user.h"

#include <stdio.h>

float os_preload(const char *path, uint64_t offset, uint64_t size) {
    (void)path, (void)offset, (void)size;
    return 1;
}

void os_user_offer_folder(const char *path, char out[OS_PATH_MAX]) {
    snprintf(out, OS_PATH_MAX, "this folder:\n%s", path);
}
