#include "sim/mods.h"

#include "core/checksum.h"
#include "core/sort.h"
#include "core/text.h"
#include "sim/host.h"

enum { MOST_MODS = 200 }; // Each takes two mounts.

void mods_free(Mods *mods) {
    ARRAY_FREE(&mods->list);
    arena_free(&mods->texts);
}

Mod *mods_find(const Mods *mods, const char *name) {
    ARRAY_EACH (Mod, mod, &mods->list)
        if (strcmp(mod->name, name) == 0) return mod;
    return NULL;
}

const Mod *mods_owner(const Mods *mods, const char *file) {
    const char *rest = pak_path_below(MODS_FOLDER, file);
    ARRAY_EACH (const Mod, mod, &mods->list)
        if (rest && !handle_is_none(mod->own_mount) && pak_path_below(mod->name, rest)) return mod;
    return NULL;
}

Error mods_problem(const Host *host, const Mod *mod) {
    return mod->problem.message[0] ? mod->problem : paks_mod_state(host->paks, mod->mount).problem;
}

void mods_report(const Host *host, Mod *mod, const char *problem) {
    if (problem != mod->problem.message) error_set(&mod->problem, "%s", problem ? problem : "");
    uint64_t sum = problem ? checksum_add(0, problem, strlen(problem)) : 0;
    if (problem && sum != mod->logged)
        LOG(host->log, LOG_WARN, "mods", "%s: %s", mod->name, problem);
    mod->logged = sum;
}

// Finding them

static Mod *find_or_add(Mods *mods, const char *name) {
    Mod *mod = mods_find(mods, name);
    if (mod) return mod;
    name = arena_text(&mods->texts, name);
    return name && ARRAY_PUSH(&mods->list, (Mod){name}) ? mods_find(mods, name) : NULL;
}

// It goes by its file's name without the ending, unless another has that.
static bool add_file(Mods *mods, const char *folder, const char *file, Error *err) {
    char path[OS_PATH_MAX], name[PAK_PATH_MAX];
    size_t ending = pak_path_archive_ending(file);
    if (file[0] == '.' || pak_path_is_litter(file) || !os_join_path(folder, file, path, err))
        return true;
    if (os_file_info(path).kind == OS_FOLDER)
        ending = 0;
    else if (ending == 0)
        return true;
    snprintf(name, sizeof name, "%.*s", (int)(strlen(file) - ending), file);
    const Mod *same = mods_find(mods, name);
    Mod *mod = find_or_add(mods, same && same->path ? file : name);
    return (mod && (mod->path = arena_text(&mods->texts, path))) || error_out_of_memory(err);
}

static bool scan(const Host *host, Error *err) {
    char own[OS_PATH_MAX];
    const char *folder = host->desc.mods_folder;
    if (!folder && !host_path_beside(host, MODS_FOLDER, own)) return true;
    if (!folder && os_file_info(own).kind != OS_FOLDER) return true;
    if (!folder) folder = own;
    OsListing listing;
    bool ok = true;
    if (!os_list_folder(folder, &listing, err))
        LOG(host->log, LOG_WARN, "mods", "%s", err->message);
    ARRAY_EACH (const char *, file, &listing.names)
        ok = ok && add_file(host->mods, folder, *file, err);
    os_listing_free(&listing);
    return ok;
}

// The plan. Each entry is a name, whether it is enabled, and why it is left out nonetheless.

static void plan_mod(Buffer *plan, Mod *mod, bool enabled) {
    if (!mod || !mod->path || mod->listed) return;
    mod->listed = true;
    buffer_sized(plan, text_bytes(mod->name));
    buffer_u8(plan, enabled);
    buffer_sized(plan, text_bytes(mod->standing == MOD_TRUSTED ? "" : mod->problem.message));
}

static void plan_chosen(const Host *host, Buffer *plan) {
    Error err;
    Buffer bytes = {0};
    SaveOutcome outcome = saves_read_file(host->saves, MODS_CHOICES_FILE, &bytes, &err);
    Reading reading = {&err, outcome == SAVE_FAILED};
    if (outcome == SAVE_READ) {
        JsonFile file;
        Node root = node_parse_json(&reading, &file, MODS_CHOICES_FILE, buffer_bytes(&bytes));
        node_check_version(root, "list of mods", 1);
        for (NodeList list = node_list(root, NULL, "mods"); node_next(&list);)
            plan_mod(plan, mods_find(host->mods, node_text(list.item, "name", "")),
                     node_flag(list.item, "enabled", true));
        json_file_free(&file);
    }
    if (reading.failed) LOG(host->log, LOG_WARN, "mods", "%s", err.message);
    buffer_free(&bytes);
}

static int compare_names(const void *a, const void *b) {
    const Mod *first = a, *second = b;
    return strcmp(first->path ? first->path : "", second->path ? second->path : "");
}

static void make_plan(const Host *host, Buffer *plan) {
    Mods *mods = host->mods;
    sort_stable(mods->list.items, mods->list.count, sizeof(Mod), compare_names);
    plan_chosen(host, plan);
    ARRAY_EACH (Mod, mod, &mods->list) plan_mod(plan, mod, true);
    ARRAY_EACH (Mod, mod, &mods->list) mod->listed = false;
}

// Mounting

static bool mount_own_files(const Host *host, Mod *mod, Error *err) {
    char at[PAK_PATH_MAX];
    MountDesc desc = {.at = at, .by_script = true, .tier = TIER_MOD_FILES};
    if (!pak_path_join(MODS_FOLDER, mod->name, at, err) ||
        !paks_mount(host->paks, mod->path, &desc, &mod->own_mount, err))
        return false;
    if (paks_mod_state(host->paks, mod->own_mount).has_own_files) return true;
    paks_unmount(host->paks, mod->own_mount);
    mod->own_mount = (Handle){0};
    return true;
}

static void mount_mod(const Host *host, Mod *mod, size_t place, Bytes left_out) {
    Error err;
    MountDesc desc = {
        .by_script = true, .tier = TIER_MOD, .replaces_main = host->config.mods_replace_main};
    bool wanted = mod->enabled && left_out.size == 0;
    bool ok = (mod->path || error_set(&err, "the recorded run had it, and it is missing")) &&
              (place < MOST_MODS || error_set(&err, "the limit is %d mods", MOST_MODS)) &&
              (!wanted || paks_mount(host->paks, mod->path, &desc, &mod->mount, &err));
    // An archive that is mounted already need not be opened again to look inside.
    if (ok && (!wanted || paks_mod_state(host->paks, mod->mount).has_own_files))
        ok = mount_own_files(host, mod, &err);
    if (!ok) {
        paks_unmount(host->paks, mod->mount);
        mod->mount = (Handle){0};
    }
    error_set(&mod->problem, "%.*s", (int)MIN(left_out.size, sizeof err), left_out.data);
    if (ok || !wanted) return;
    error_prefix(&err, "skipped");
    mods_report(host, mod, err.message);
}

static bool follow_plan(const Host *host, Bytes plan, Error *err) {
    Mods *mods = host->mods;
    size_t place = 0;
    for (Reader reader = reader_of(plan); reader_left(&reader) > 0;) {
        char name[PAK_PATH_MAX];
        Bytes given = reader_sized(&reader);
        bool enabled = reader_u8(&reader);
        Bytes left_out = reader_sized(&reader);
        if (reader.failed) break;
        snprintf(name, sizeof name, "%.*s", (int)MIN(given.size, sizeof name), given.data);
        Mod *found = find_or_add(mods, name);
        if (!found) return error_out_of_memory(err);
        if (found->listed) continue;
        Mod *mod = &mods->list.items[place], other = *mod;
        *mod = *found;
        *found = found == mod ? *mod : other;
        mod->listed = true;
        mod->enabled = enabled;
        mount_mod(host, mod, place++, left_out);
    }
    return true;
}

bool mods_mount(const Host *host, bool allowed, Error *err) {
    ARRAY_EACH (Mod, mod, &host->mods->list) {
        paks_unmount(host->paks, mod->mount);
        paks_unmount(host->paks, mod->own_mount);
        mod->mount = mod->own_mount = (Handle){0};
        mod->path = NULL;
        mod->listed = false;
    }
    if (!host->config.mods || !allowed) return true;
    if (!host->desc.no_mods && !scan(host, err)) return false;
    Buffer plan = {0};
    make_plan(host, &plan);
    Bytes answer = buffer_bytes(&plan);
    if (host->inbox->stepping != STEP_NONE) answer = inbox_exchange(host->inbox, "mods", answer);
    bool ok = (!plan.failed || error_out_of_memory(err)) && follow_plan(host, answer, err);
    buffer_free(&plan);
    return ok;
}
