#include "platform/user.h"

#include <pwd.h>
#include <unistd.h>

bool os_user_data_folder(char out[OS_PATH_MAX], Error *err) {
    const char *data = getenv("XDG_DATA_HOME"), *home = getenv("HOME");
    if (data && data[0] == '/') return os_join_path(data, "", out, err);
    if (!home || !*home) {
        const struct passwd *user = getpwuid(getuid());
        home = user ? user->pw_dir : NULL;
    }
    if (!home) return error_set(err, "there is no home folder: set HOME");
    return os_join_path(home, ".local/share/", out, err);
}
