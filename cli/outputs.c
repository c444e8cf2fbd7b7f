#include "cli/outputs.h"

#include "core/text.h"
#include "pak/archive.h"
#include "pak/ghost_layout.h"
#include "pak/path.h"
#include "platform/file.h"
#include "platform/open_file.h"
#include "replay/recording.h"

#include <stdio.h>

enum { HEAD_SIZE = 256 };

typedef struct {
    const char *flag, *otherwise; // What any other file is called.
    const char *extension;        // NULL if the game's own files may have it too.
    const char *mark;             // Stands near the start of every such file.
} OutputKind;

static const OutputKind outputs[] = {
    {"--record", "no recording", ".rec", RECORDING_MAGIC},
    {"--screenshot", "no PNG", ".png", "\x89PNG"},
    {"--gif", "no GIF", ".gif", "GIF8"},
    {"--audio-out", "no WAV", ".wav", "WAVEfmt"},
    {"--profile", "no trace", NULL, "\"traceEvents\""},
    {"--junit", "no test report", NULL, "<testsuite"},
};

static bool has_contents(const char *path) {
    OsFileInfo info = os_file_info(path);
    return info.kind == OS_FILE && info.size > 0;
}

static bool has_mark(const char *path, const char *mark) {
    Error unused;
    OsFile *file = os_file_open(path, &unused);
    if (!file) return false;
    uint8_t head[HEAD_SIZE];
    size_t size = MIN(sizeof head, os_file_size(file));
    bool read = os_file_read(file, 0, head, size, &unused);
    os_file_close(file);
    return read && memmem(head, size, mark, strlen(mark));
}

static bool refuse(const char *path, const char *what_it_is, Error *err) {
    return error_set(err, "%s exists and is %s, so it is left alone", path, what_it_is);
}

bool outputs_check_flags(const Arguments *arguments, Error *err) {
    for (const OutputKind *output = outputs; output < outputs + COUNT_OF(outputs); output++) {
        const char *path = arguments_value(arguments, output->flag);
        // /dev/stdout may be a file that the shell is appending to.
        if (!path || text_starts_with(path, "/dev/") || !has_contents(path)) continue;
        if (output->extension && text_has_extension(path, output->extension)) continue;
        if (!has_mark(path, output->mark)) return refuse(path, output->otherwise, err);
    }
    return true;
}

static bool opens_as_archive(const char *path) {
    Error unused;
    ArchiveInput input;
    if (!archive_input_open(&input, path, 0, 0, &unused)) return false;
    Archive *archive = archive_open(input, &(PakKeys){0}, &unused);
    bool opened = archive != NULL;
    archive_close(archive);
    return opened;
}

bool outputs_check_pak(const char *path, Error *err) {
    return !has_contents(path) || pak_path_archive_ending(path) > 0 ||
           has_mark(path, GHOST_PAK_MAGIC) || opens_as_archive(path) || refuse(path, "no pak", err);
}

bool outputs_make_parent(const char *path, Error *err) {
    char folder[OS_PATH_MAX];
    snprintf(folder, sizeof folder, "%.*s.", (int)(pak_path_base(path) - path), path);
    return os_make_folders(folder, err);
}
