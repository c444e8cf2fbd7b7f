// A game for the browser, in the form that the output's name asks for: a folder for a static host,
// a zip of that folder, or one HTML file.
#include "cli/export/web_page.h"
#include "core/text.h"
#include "pak/zip_writer.h"
#include "tools/ship/private.h"
#include "tools/ship/ship.h"

#define PAGE_NAME "index.html"

// Its text is a third larger, and a browser's strings end at 512 MB.
enum { LARGEST_WHOLE_GAME = 300 << 20 };

typedef enum { AS_FOLDER, AS_ZIP, AS_PAGE } WebForm;

static WebForm form_of(const char *path) {
    if (text_has_extension(path, ".zip")) return AS_ZIP;
    return text_has_extension(path, ".html") || text_has_extension(path, ".htm") ? AS_PAGE
                                                                                 : AS_FOLDER;
}

static bool check_file(const char *path, Error *err) {
    OsFileInfo info = os_file_info(path);
    if (info.kind == OS_MISSING || (info.kind == OS_FILE && info.size == 0)) return true;
    Buffer head = {0};
    if (info.kind == OS_FILE)
        ship_file_read(&(ShipFile){{.path = path, .size = info.size}}, PRIVATE_HEAD_SIZE, &head);
    bool is_ours = private_is_web_export(buffer_bytes(&head));
    buffer_free(&head);
    return is_ours ||
           error_set(err, "%s exists and is not an exported game, so it is left alone", path);
}

static bool check_output(const char *path, Error *err) {
    if (form_of(path) != AS_FOLDER) return check_file(path, err);
    OsFileKind kind = os_file_info(path).kind;
    if (kind != OS_MISSING && kind != OS_FOLDER)
        return error_set(err, "%s is a file; for the web, -o names a folder, a .zip or a .html",
                         path);
    char page[OS_PATH_MAX];
    return os_join_path(path, PAGE_NAME, page, err) && check_file(page, err);
}

static bool is_part_of(const Site *site, const char *name) {
    for (size_t i = 0; site_file(site, i); i++)
        if (strcmp(pak_path_base(site_file(site, i)->name), name) == 0) return true;
    return false;
}

// Removes only what is named as an earlier export would have named it.
static bool remove_stale(const Site *site, const char *folder, Error *err) {
    char path[OS_PATH_MAX];
    OsListing listing;
    bool ok = os_list_folder(folder, &listing, err);
    for (size_t i = 0; ok && i < listing.names.count; i++) {
        const char *name = listing.names.items[i];
        if (strspn(name, "0123456789abcdef") == 16 && name[16] == '.' && !is_part_of(site, name))
            ok = os_join_path(folder, name, path, err) && os_remove(path, err);
    }
    os_listing_free(&listing);
    return ok;
}

static bool write_into(Export *export, const char *name, Bytes bytes, Error *err) {
    char path[OS_PATH_MAX];
    export->size += bytes.size;
    return os_join_path(export->out, name, path, err) && os_write_file(path, bytes, err);
}

// The page comes after its files, so an export that fails leaves the earlier one playable.
static bool write_folder(Export *export, const Site *site, Bytes page, Error *err) {
    char folder[OS_PATH_MAX];
    bool ok =
        os_join_path(export->out, WEB_EXPORT_FOLDER, folder, err) && os_make_folders(folder, err);
    for (size_t i = 0; ok && site_file(site, i); i++)
        ok = write_into(export, site_file(site, i)->name, site_file(site, i)->bytes, err);
    return ok && write_into(export, PAGE_NAME, page, err) && remove_stale(site, folder, err);
}

// Two paks with the same bytes are one file.
static bool is_repeat(const Site *site, size_t index) {
    for (size_t i = 0; i < index; i++)
        if (strcmp(site_file(site, i)->name, site_file(site, index)->name) == 0) return true;
    return false;
}

// The page comes first and uncompressed, so that its mark tells the zip from any other.
static bool write_zip(const Export *export, const Site *site, Bytes page, Error *err) {
    ZipWriter zip = {0};
    zip_writer_add(&zip, PAGE_NAME, page, false);
    for (size_t i = 0; site_file(site, i); i++)
        if (!is_repeat(site, i))
            zip_writer_add(&zip, site_file(site, i)->name, site_file(site, i)->bytes, true);
    bool ok =
        zip_writer_finish(&zip, err) && os_write_file(export->out, buffer_bytes(&zip.bytes), err);
    buffer_free(&zip.bytes);
    return ok;
}

static bool write_form(Export *export, const Site *site, WebForm form, Buffer *page, Error *err) {
    if (form == AS_PAGE && site->bundle.size > LARGEST_WHOLE_GAME)
        return error_set(err,
                         "a game of over %d MB is too large for one HTML file; export it as a "
                         "folder or a .zip",
                         LARGEST_WHOLE_GAME >> 20);
    web_page_write(site, &export->config, form == AS_PAGE, page);
    if (page->failed) return error_out_of_memory(err);
    switch (form) {
    case AS_FOLDER: return write_folder(export, site, buffer_bytes(page), err);
    case AS_ZIP: return write_zip(export, site, buffer_bytes(page), err);
    default: return os_write_file(export->out, buffer_bytes(page), err);
    }
}

static bool write_site(Export *export, Error *err) {
    WebForm form = form_of(export->out);
    Site site = {0};
    Buffer page = {0};
    bool ok = site_gather(&site, export, form != AS_PAGE, err) &&
              write_form(export, &site, form, &page, err);
    buffer_free(&page);
    site_free(&site);
    return ok;
}

const ExportTarget web_target = {
    .name = "web",
    .folder = "web",
    .player = "player.wasm",
    .build_command = "./dev build web",
    .depth = CHECK_NAMED_PORTABLE,
    .check_output = check_output,
    .write = write_site,
};
