// JSON files, parsed by jansson, with errors that name the file and the line.
#pragma once

#include "core/buffer.h"
#include "core/error.h"

#include <jansson.h>

#define JSON_MAX_DEPTH 200

typedef struct {
    const char *name; // Borrowed.
    Buffer text;
    json_t *root;
    bool too_large; // Parsing failed at the limit on memory, and the text may be fine.
} JsonFile;

// Accepts any encoding that text_decode does. On failure there is nothing to free.
bool json_file_parse(JsonFile *file, const char *name, Bytes bytes, Error *err);
void json_file_free(JsonFile *file);

// Sets "name:line: message" and returns false. The line is that of `parent`'s member `key`, or of
// `parent` itself when `key` is NULL or absent.
bool json_file_error(const JsonFile *file, const json_t *parent, const char *key, Error *err,
                     const char *format, ...) PRINTF_LIKE(5, 6);

// That line, from 1.
int json_file_line(const JsonFile *file, const json_t *parent, const char *key);
// Fails if any object in the file has a key twice.
bool json_file_check_unique_keys(const JsonFile *file, Error *err);
