// Neither the console nor a file in memory makes a writer wait, so every line is written at once.
#include "platform/outlet.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct OsOutlet {
    int file;
    uint64_t limit, dropped;
};

static OsOutlet *new_outlet(int file, uint64_t limit) {
    OsOutlet *outlet = malloc(sizeof *outlet);
    if (outlet) *outlet = (OsOutlet){file, limit};
    return outlet;
}

OsOutlet *os_outlet_of_stderr(void) { return new_outlet(STDERR_FILENO, 0); }

OsOutlet *os_outlet_open(const char *path, uint64_t limit, Error *err) {
    int file = open(path, O_WRONLY | O_CREAT | O_APPEND, 0666);
    OsOutlet *outlet = file < 0 ? NULL : new_outlet(file, limit);
    if (outlet) return outlet;
    error_set(err, "%s: %s", path, strerror(errno));
    if (file >= 0) close(file);
    return NULL;
}

void os_outlet_close(OsOutlet *outlet) {
    if (outlet && outlet->file != STDERR_FILENO) close(outlet->file);
    free(outlet);
}

void os_outlet_put(OsOutlet *outlet, Bytes line) {
    if (outlet->limit && (uint64_t)lseek(outlet->file, 0, SEEK_END) + line.size > outlet->limit)
        ftruncate(outlet->file, 0);
    outlet->dropped += write(outlet->file, line.data, line.size) < 0;
}

uint64_t os_outlet_dropped(const OsOutlet *outlet) { return outlet->dropped; }
bool os_outlet_drain(OsOutlet *outlet) { return outlet != NULL; }
void os_outlet_rescue(OsOutlet *outlet) { (void)outlet; }
