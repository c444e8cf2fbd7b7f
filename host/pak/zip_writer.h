// Writes a zip file into memory. The same files always give the same bytes.
#pragma once

#include "core/buffer.h"
#include "core/error.h"

// A zeroed one is empty.
typedef struct {
    Buffer bytes, directory;
    size_t count;
} ZipWriter;

// `name` is ASCII. A failure is told by zip_writer_finish.
void zip_writer_add(ZipWriter *zip, const char *name, Bytes contents, bool compress);
// Leaves the whole file in `bytes`, for the caller to free whether or not this fails.
bool zip_writer_finish(ZipWriter *zip, Error *err);
