#include "core/embedded.h"

#include <string.h>

Bytes embedded_find(const char *name) {
    for (const EmbeddedFile *file = embedded_files; file->name; file++)
        if (strcmp(file->name, name) == 0)
            return (Bytes){file->start, (size_t)(file->end - file->start)};
    return (Bytes){0};
}
