// Runs a kind's decoder, and gives it what kind.h promises. Nothing here touches the manager.
#include "assets/internal.h"

#include "core/checksum.h"
#include "core/text.h"

#include <stdio.h>

enum { MAX_FILES_OF_ONE_ASSET = 1 << 16 };

typedef struct {
    Buffer buffer;
    bool keep;
} ReadFile;

typedef struct {
    AssetLoad load; // First, so that a decoder's pointer leads back here.
    const Paks *paks;
    AssetHold *hold;
    AssetInputs *inputs;
    ARRAY(ReadFile) files;
    int depth;          // For paks_read_below.
    bool out_of_memory; // In a function that cannot fail.
} Decoding;

Shared *asset_hold_shared(AssetHold *hold) { return (Shared *)hold; }
AssetHold *asset_hold_share(AssetHold *hold) { return (AssetHold *)shared_hold((Shared *)hold); }
void asset_hold_drop(AssetHold *hold) { shared_drop((Shared *)hold); }

const void *asset_hold_data(const AssetHold *hold, uint32_t number) {
    return number == 0 ? hold->data : hold->links.items[number - 1].part;
}

uint32_t asset_hold_find(const AssetHold *hold, const void *data) {
    uint32_t number = 0;
    while (asset_hold_data(hold, number) != data) number++;
    return number;
}

static void destroy_hold(Shared *shared) {
    AssetHold *hold = (AssetHold *)shared;
    if (hold->data && hold->destroy) hold->destroy(hold->data);
    ARRAY_EACH (Buffer, buffer, &hold->kept) buffer_free(buffer);
    ARRAY_FREE(&hold->kept);
    ARRAY_FREE(&hold->links);
    ARRAY_FREE(&hold->publications);
    arena_free(&hold->arena);
    free(hold);
}

void asset_inputs_free(AssetInputs *inputs) {
    ARRAY_FREE(&inputs->list);
    arena_free(&inputs->names);
}

void decoded_free(Decoded *decoded) {
    asset_hold_drop(decoded->hold);
    decoded->hold = NULL;
    asset_inputs_free(&decoded->inputs);
}

static AssetInput look_at(const Paks *paks, const char *name, bool is_folder) {
    AssetInput input = {.name = name, .is_folder = is_folder};
    OsListing listing = {0};
    Error ignored;
    if (!is_folder) {
        input.source = paks_source(paks, name);
    } else if (paks_has_folder(paks, name) && paks_list(paks, name, &listing, &ignored)) {
        input.listing = 1;
        ARRAY_EACH (const char *, entry, &listing.names)
            input.listing = checksum_add(input.listing, *entry, strlen(*entry) + 1);
    }
    os_listing_free(&listing);
    return input;
}

bool asset_inputs_add(AssetInputs *inputs, const Paks *paks, const char *name, bool is_folder) {
    const char *copy = arena_text(&inputs->names, name);
    return copy && ARRAY_PUSH(&inputs->list, look_at(paks, copy, is_folder));
}

bool asset_inputs_moved(const AssetInputs *inputs, const Paks *paks) {
    ARRAY_EACH (const AssetInput, input, &inputs->list) {
        AssetInput now = look_at(paks, input->name, input->is_folder);
        if (!handle_equal(now.source, input->source) || now.listing != input->listing) return true;
    }
    return false;
}

static void track(Decoding *decoding, const char *name, bool is_folder) {
    if (!asset_inputs_add(decoding->inputs, decoding->paks, name, is_folder))
        decoding->out_of_memory = true;
}

static uint64_t digest_of(const Decoding *decoding) {
    uint64_t sum = 1;
    ARRAY_EACH (const AssetInput, input, &decoding->inputs->list) {
        uint64_t seen = input->listing + handle_is_none(input->source);
        sum = CHECKSUM_VALUE(sum, seen);
    }
    ARRAY_EACH (const ReadFile, file, &decoding->files)
        sum = checksum_add(sum, file->buffer.data, file->buffer.size);
    return sum;
}

// What decoders call

void *asset_alloc(AssetLoad *load, size_t count, size_t item_size, Error *err) {
    void *memory = arena_alloc(load->arena, count, item_size);
    if (!memory) error_out_of_memory(err);
    return memory;
}

static const char *copy_text(AssetLoad *load, const char *text, Error *err) {
    const char *copy = arena_text(load->arena, text);
    if (!copy) error_out_of_memory(err);
    return copy;
}

void asset_keep(AssetLoad *load, Bytes bytes) {
    uintptr_t at = (uintptr_t)bytes.data;
    ARRAY_EACH (ReadFile, file, &((Decoding *)load)->files) {
        uintptr_t start = (uintptr_t)file->buffer.data;
        if (at >= start && at <= start + file->buffer.size) file->keep = true;
    }
}

void asset_warn(AssetLoad *load, const char *format, ...) {
    AssetHold *hold = ((Decoding *)load)->hold;
    if (hold->warning) return;
    Error warning;
    va_list args;
    va_start(args, format);
    vsnprintf(warning.message, sizeof warning.message, format, args);
    va_end(args);
    hold->warning = arena_text(load->arena, warning.message);
}

static bool resolve(const char *from, const char *name, char out[PAK_PATH_MAX], Error *err) {
    return from ? pak_path_resolve(from, name, out, err) : pak_path_normalize(name, out, err);
}

const char *asset_path(AssetLoad *load, const char *from, const char *name, Error *err) {
    char path[PAK_PATH_MAX];
    return resolve(from, name, path, err) ? copy_text(load, path, err) : NULL;
}

static size_t stem_length(const char *path) {
    const char *dot = strrchr(pak_path_base(path), '.');
    return dot ? (size_t)(dot - path) : strlen(path);
}

// Looks for the stem with each spelling of the extension, and leaves the lower-case name in `out`
// if there is none. A `tracker` keeps each name that is tried, as a file may arrive later under it.
static bool find_with_extension(const Paks *paks, Decoding *tracker, Bytes stem,
                                const char *extension, char out[PAK_PATH_MAX]) {
    char name[PAK_PATH_MAX];
    int length = snprintf(out, PAK_PATH_MAX, "%.*s%s", (int)stem.size, stem.data, extension);
    if (length >= PAK_PATH_MAX) return false;
    memcpy(name, out, (size_t)length + 1);
    do {
        if (tracker) track(tracker, name, false);
        if (!paks_has(paks, name)) continue;
        memcpy(out, name, (size_t)length);
        return true;
    } while (pak_path_raise(name + stem.size));
    return false;
}

const char *asset_with_extension(AssetLoad *load, Bytes stem, const char *extension, Error *err) {
    Decoding *decoding = (Decoding *)load;
    char path[PAK_PATH_MAX];
    find_with_extension(decoding->paks, decoding, stem, extension, path);
    return copy_text(load, path, err);
}

const char *asset_sibling(AssetLoad *load, const char *path, const char *extension, Error *err) {
    Bytes stem = {(const uint8_t *)path, stem_length(path)};
    return asset_with_extension(load, stem, extension, err);
}

bool asset_exists(AssetLoad *load, const char *from, const char *name) {
    Decoding *decoding = (Decoding *)load;
    char path[PAK_PATH_MAX];
    Error ignored;
    if (!resolve(from, name, path, &ignored)) return false;
    track(decoding, path, false);
    return paks_has(decoding->paks, path);
}

bool asset_read(AssetLoad *load, const char *from, const char *name, Bytes *out, Error *err) {
    Decoding *decoding = (Decoding *)load;
    char path[PAK_PATH_MAX];
    if (!resolve(from, name, path, err)) return false;
    if (decoding->files.count == MAX_FILES_OF_ONE_ASSET)
        return error_set(err, "it reads more files than the limit of %d", MAX_FILES_OF_ONE_ASSET);
    // Tracked first: should the mounts change between the two steps, the asset looks out of date.
    track(decoding, path, false);
    ReadFile file = {0};
    if (paks_read_below(decoding->paks, path, decoding->depth, &file.buffer, err)) {
        if (buffer_extend(&file.buffer, 0) && ARRAY_PUSH(&decoding->files, file)) {
            *out = buffer_bytes(&file.buffer);
            return true;
        }
        error_out_of_memory(err);
    }
    buffer_free(&file.buffer);
    return false;
}

const char *const *asset_list(AssetLoad *load, const char *folder, Error *err) {
    Decoding *decoding = (Decoding *)load;
    char path[PAK_PATH_MAX];
    if (!pak_path_normalize(folder, path, err)) return NULL;
    track(decoding, path, true);
    OsListing listing = {0};
    const char **names = paks_list(decoding->paks, path, &listing, err)
                             ? asset_alloc(load, listing.names.count + 1, sizeof *names, err)
                             : NULL;
    for (size_t i = 0; names && i < listing.names.count; i++) {
        names[i] = copy_text(load, listing.names.items[i], err);
        if (!names[i]) names = NULL;
    }
    os_listing_free(&listing);
    return names;
}

const char *asset_find_above(AssetLoad *load, const char *from, const char *extension) {
    char folder[PAK_PATH_MAX];
    snprintf(folder, sizeof folder, "%s", from);
    const char *found = NULL;
    Error ignored;
    while (!found && *folder) {
        char *slash = strrchr(folder, '/'), path[PAK_PATH_MAX];
        *(slash ? slash : folder) = 0;
        OsListing listing = {0};
        if (paks_list(((Decoding *)load)->paks, folder, &listing, &ignored))
            ARRAY_EACH (const char *, name, &listing.names)
                if (!found && text_has_extension(*name, extension) &&
                    pak_path_join(folder, *name, path, &ignored))
                    found = copy_text(load, path, &ignored);
        os_listing_free(&listing);
    }
    return found;
}

static bool add_link(AssetLoad *load, AssetLink link, Error *err) {
    return link.request.path &&
           (ARRAY_PUSH(&((Decoding *)load)->hold->links, link) || error_out_of_memory(err));
}

bool asset_refer(AssetLoad *load, const AssetKind *kind, const char *from, const char *name,
                 int variant, Handle *out, Error *err) {
    AssetRequest request = {kind, asset_path(load, from, name, err),
                            variant ? variant : kind->default_variant};
    return add_link(load, (AssetLink){request, NULL, out}, err);
}

bool asset_part(AssetLoad *load, const AssetKind *kind, const char *name, const void *data,
                Handle *out, Error *err) {
    return add_link(load, (AssetLink){{kind, copy_text(load, name, err)}, data, out}, err);
}

bool asset_publish(AssetLoad *load, const char *bare_name, const Handle *target, Error *err) {
    AssetPublication publication = {copy_text(load, bare_name, err), target};
    return publication.name && (ARRAY_PUSH(&((Decoding *)load)->hold->publications, publication) ||
                                error_out_of_memory(err));
}

// Finding an asset's files

static bool find_with_any_extension(const Paks *paks, const char *stem, char out[PAK_PATH_MAX]) {
    const char *base = pak_path_base(stem);
    char folder[PAK_PATH_MAX];
    snprintf(folder, sizeof folder, "%.*s", (int)(base - stem), stem);
    OsListing listing = {0};
    Error ignored;
    bool found = false;
    if (paks_list(paks, folder, &listing, &ignored)) {
        ARRAY_EACH (const char *, name, &listing.names) {
            if (found || stem_length(*name) != strlen(base) || !text_starts_with(*name, base))
                continue;
            found = pak_path_resolve(stem, *name, out, &ignored) && paks_has(paks, out);
        }
    }
    os_listing_free(&listing);
    return found;
}

bool asset_locate(const Paks *paks, const AssetKind *kind, const char *stem,
                  char out[PAK_PATH_MAX]) {
    for (const char *const *extension = kind->extensions; extension && *extension; extension++)
        if (find_with_extension(paks, NULL, text_bytes(stem), *extension, out)) return true;
    bool any = !kind->extensions || !kind->extensions[0];
    if (any && find_with_any_extension(paks, stem, out)) return true;
    snprintf(out, PAK_PATH_MAX, "%s", stem);
    return paks_has(paks, stem) || (kind->folders && paks_has_folder(paks, stem));
}

bool asset_is_present(const Paks *paks, const AssetRequest *request) {
    return request->optional || paks_has(paks, request->path) ||
           (request->kind->folders && paks_has_folder(paks, request->path));
}

// An optional asset may arrive later, under any of its names.
static void track_candidates(Decoding *decoding, const AssetRequest *request) {
    for (const char *const *end = request->kind->extensions; end && *end; end++) {
        char path[PAK_PATH_MAX];
        find_with_extension(decoding->paks, decoding, text_bytes(request->path), *end, path);
    }
    if (request->kind->folders) track(decoding, request->path, true);
}

static bool open_main_file(Decoding *decoding, const AssetRequest *request, Error *err) {
    AssetLoad *load = &decoding->load;
    const AssetKind *kind = request->kind;
    char found[PAK_PATH_MAX];
    bool missing = request->optional && !asset_locate(decoding->paks, kind, request->path, found);
    if (request->optional) track_candidates(decoding, request);
    load->path = copy_text(load, request->optional && !missing ? found : request->path, err);
    if (!load->path) return false;
    if (missing) {
        load->form = ASSET_MISSING;
    } else if (kind->folders && paks_has_folder(decoding->paks, load->path)) {
        load->form = ASSET_FOLDER;
        track(decoding, load->path, true);
    } else {
        bool metadata =
            kind->metadata_type && !strcasecmp(pak_path_base(load->path), "metadata.json");
        load->form = metadata ? ASSET_METADATA : ASSET_FILE;
        return asset_read(load, NULL, load->path, &load->bytes, err);
    }
    return true;
}

// Running a decoder

static bool begin(Decoding *decoding, const AssetKind *kind, Error *err) {
    decoding->hold = calloc(1, sizeof *decoding->hold);
    if (!decoding->hold) return error_out_of_memory(err);
    shared_start(&decoding->hold->shared, destroy_hold);
    decoding->hold->destroy = kind->destroy;
    decoding->load.arena = &decoding->hold->arena;
    return true;
}

// Frees the files that were not kept, and the hold too unless it has its data.
static AssetHold *end(Decoding *decoding, const AssetKind *kind, Error *err) {
    AssetHold *hold = decoding->hold;
    bool ok = hold->data &&
              ((!decoding->out_of_memory && ARRAY_RESERVE(&hold->kept, decoding->files.count)) ||
               error_out_of_memory(err));
    // A kind's `destroy` may still read the files.
    if (!ok) asset_hold_drop(hold);
    ARRAY_EACH (ReadFile, file, &decoding->files) {
        if (ok && file->keep) {
            hold->kept.items[hold->kept.count++] = file->buffer;
            hold->bytes += file->buffer.size;
        } else {
            buffer_free(&file->buffer);
        }
    }
    ARRAY_FREE(&decoding->files);
    if (!ok) return NULL;
    hold->bytes += hold->arena.bytes + (kind->size ? kind->size(hold->data) : 0);
    hold->shared.bytes = hold->bytes;
    return hold;
}

static bool decode_at_depth(const Paks *paks, const AssetRequest *request, int depth, Decoded *out,
                            Error *err) {
    const AssetKind *kind = request->kind;
    *out = (Decoded){0};
    if (!kind->decode) return error_set(err, "a %s does not load from a file", kind->name);
    Decoding decoding = {
        .load.variant = request->variant, .paks = paks, .inputs = &out->inputs, .depth = depth};
    if (!begin(&decoding, kind, err)) return false;
    if (open_main_file(&decoding, request, err)) {
        decoding.hold->data = kind->decode(&decoding.load, err);
        if (!decoding.hold->data && !text_starts_with(err->message, decoding.load.path))
            error_prefix(err, "%s", decoding.load.path);
    }
    uint64_t digest = digest_of(&decoding);
    out->hold = end(&decoding, kind, err);
    if (out->hold) out->hold->digest = digest;
    return out->hold != NULL;
}

// An asset that a mod has damaged is decoded again from the files below that mod's.
bool asset_decode(const Paks *paks, const AssetRequest *request, Decoded *out, Error *err) {
    for (int depth = 0; !decode_at_depth(paks, request, depth, out, err); depth++) {
        bool again = false;
        ARRAY_EACH (const AssetInput, input, &out->inputs.list)
            again = again || paks_fall_back(paks, input->name, depth, err);
        if (!again) return false;
        decoded_free(out);
    }
    return true;
}

AssetHold *asset_build(const Paks *paks, const AssetKind *kind, AssetDecode *build,
                       const void *context, Error *err) {
    AssetInputs inputs = {0};
    Decoding decoding = {.load = {.form = ASSET_MADE, .path = "", .context = context},
                         .paks = paks,
                         .inputs = &inputs};
    if (!begin(&decoding, kind, err)) return NULL;
    decoding.hold->data = build(&decoding.load, err);
    asset_inputs_free(&inputs);
    return end(&decoding, kind, err);
}
