// Between the editor's paths and the names of the game's files.
#include "tools/debugger/session.h"

#include "core/text.h"
#include "pak/pak.h"
#include "sandbox/sandbox.h"

static const Paks *paks_of(const Debugger *debugger) { return debugger->run->sim->host->paks; }

static char *name_in_folders(const Paks *paks, const char *real_path) {
    for (size_t i = 0; i < paks_mount_count(paks); i++) {
        Error err;
        char folder[OS_PATH_MAX], name[OS_PATH_MAX];
        Handle handle = paks_mount_at(paks, i);
        MountInfo mount = paks_mount_info(paks, handle);
        if (!mount.is_folder || !os_real_path(mount.real_path, folder, &err) ||
            !text_starts_with(real_path, folder) || real_path[strlen(folder)] != '/')
            continue;
        const char *rest = real_path + strlen(folder);
        snprintf(name, sizeof name, "%s%s", mount.at, *mount.at ? rest : rest + 1);
        if (handle_equal(paks_source(paks, name), handle)) return strdup(name);
    }
    return NULL;
}

// A file in an archive is the editor's if the end of its path and all its bytes agree.
static char *name_in_archives(const Paks *paks, const char *real_path) {
    for (const char *slash = real_path; (slash = strchr(slash, '/')); slash++) {
        Error err;
        char elsewhere[OS_PATH_MAX];
        const char *name = slash + 1;
        if (!paks_has(paks, name) || paks_real_path(paks, name, elsewhere)) continue;
        Buffer packed = {0}, loose = {0};
        bool same = paks_read(paks, name, &packed, &err) && os_read_file(real_path, &loose, &err) &&
                    bytes_same(buffer_bytes(&packed), buffer_bytes(&loose));
        buffer_free(&packed);
        buffer_free(&loose);
        if (same) return strdup(name);
    }
    return NULL;
}

char *sources_name(const Debugger *debugger, const json_t *source) {
    size_t number = (size_t)member_count(source, "sourceReference");
    if (number >= 1 && number <= debugger->client.sources.count)
        return strdup(debugger->client.sources.items[number - 1]);
    const Paks *paks = paks_of(debugger);
    const char *path = member_text(source, "path");
    if (!path) return NULL;
    if (!os_path_is_absolute(path) && paks_has(paks, path)) return strdup(path);
    Error err;
    char real_path[OS_PATH_MAX];
    if (!os_real_path(path, real_path, &err) || os_file_info(real_path).kind != OS_FILE)
        return NULL;
    char *name = name_in_folders(paks, real_path);
    return name ? name : name_in_archives(paks, real_path);
}

// 0 if memory ran out.
static size_t number_of(Client *client, const char *name) {
    for (size_t i = 0; i < client->sources.count; i++)
        if (strcmp(client->sources.items[i], name) == 0) return i + 1;
    char *copy = strdup(name);
    if (copy && ARRAY_PUSH(&client->sources, copy)) return client->sources.count;
    free(copy);
    return 0;
}

json_t *sources_describe(Debugger *debugger, const char *name) {
    char path[OS_PATH_MAX];
    const char *known = paks_real_path(paks_of(debugger), name, path) ? path : NULL;
    // The editor's own spelling, so that it does not open the file a second time.
    ARRAY_EACH (const Marked, marked, &debugger->client.marked) {
        const char *given = member_text(json_object_get(marked->request, "source"), "path");
        if (given && os_path_is_absolute(given) && marked->name && strcmp(marked->name, name) == 0)
            known = given;
    }
    if (known) return json_pack("{so so}", "name", wire_text(name), "path", wire_text(known));
    return json_pack("{so sI}", "name", wire_text(name), "sourceReference",
                     (json_int_t)number_of(&debugger->client, name));
}

bool sources_send(Request *request) {
    char *name = sources_name(request->debugger, request->arguments);
    if (!name)
        name = sources_name(request->debugger, json_object_get(request->arguments, "source"));
    if (!name) return error_set(&request->err, "this is none of the game's files");
    Buffer text = {0};
    bool ok = sources_read(request->debugger, name, &text, &request->err);
    json_object_set_new(request->body, "content", wire_bytes(buffer_bytes(&text)));
    buffer_free(&text);
    free(name);
    return ok;
}

bool sources_read(const Debugger *debugger, const char *name, Buffer *out, Error *err) {
    Buffer file = {0};
    char path[OS_PATH_MAX];
    // From the disk where it can be: a recording takes note of all that is read through the paks.
    bool ok = paks_real_path(paks_of(debugger), name, path)
                  ? os_read_file(path, &file, err)
                  : paks_read(paks_of(debugger), name, &file, err);
    ok = ok && script_decode(buffer_bytes(&file), out, err);
    buffer_free(&file);
    return ok;
}
