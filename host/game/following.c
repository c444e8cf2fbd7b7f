#include "game/following.h"

#include "assets/assets.h"
#include "core/text.h"
#include "pak/changes.h"
#include "platform/listing.h"

#include <stdlib.h>

struct Following {
    const Simulation *sim;
    ReadLog *read_log;
    Changes *changes;
    size_t followed;    // How many of the read log's files `changes` has been told of.
    OsListing arrivals; // Lua files that have been written, and that the run has not read.
};

Following *following_create(const Simulation *sim, ReadLog *read_log, Error *err) {
    Following *following = calloc(1, sizeof *following);
    if (!following) return NULL_OUT_OF_MEMORY(err);
    *following = (Following){
        sim, read_log,
        changes_create(sim->host->paks, sim->host->log, getenv("GHOST_POLL_FILES"), err)};
    if (following->changes) return following;
    free(following);
    return NULL;
}

void following_destroy(Following *following) {
    if (!following) return;
    changes_destroy(following->changes);
    os_listing_free(&following->arrivals);
    free(following);
}

// A file that the run has not read matters only if it may be what a failure was missing.
static bool matters(const Following *following, const char *name) {
    if (read_log_has_read(following->read_log, name) || config_is_file(name)) return true;
    bool failing = following->sim->halted || following->sim->changes.problem.size > 0;
    return failing && (text_has_extension(name, ".lua") || asset_kind_of_file(name));
}

// If scripts are gone while others have arrived, they may have moved. Reload is then told of both.
static void add_moves(Following *following, OsListing *names) {
    const Paks *paks = following->sim->host->paks;
    bool any_gone = false, was_missing;
    const char *name;
    for (size_t i = 0; (name = read_log_name(following->read_log, i, &was_missing)); i++)
        if (!was_missing && text_has_extension(name, ".lua") && !paks_has(paks, name))
            any_gone |= os_listing_add(names, name);
    if (!any_gone) return;
    ARRAY_EACH (const char *, arrival, &following->arrivals.names)
        if (paks_has(paks, *arrival) && !os_listing_add(names, *arrival)) break;
    os_listing_free(&following->arrivals);
    os_listing_sort(names);
}

bool following_poll(Following *following, OsListing *names, Error *problem) {
    Paks *paks = following->sim->host->paks;
    bool was_missing, may_have_moved = false;
    for (const char *name;
         (name = read_log_name(following->read_log, following->followed, &was_missing));
         following->followed++)
        changes_follow_file(following->changes, paks, name);
    if (!changes_poll(following->changes, paks, names, problem)) return false;
    size_t count = 0;
    ARRAY_EACH (const char *, name, &names->names) {
        bool is_read = read_log_has_read(following->read_log, *name);
        if (is_read)
            changes_follow_file(following->changes, paks, *name); // A link may lead elsewhere now.
        if (text_has_extension(*name, ".lua") && is_read != paks_has(paks, *name))
            may_have_moved |= is_read || os_listing_add(&following->arrivals, *name);
        if (matters(following, *name)) names->names.items[count++] = *name;
    }
    names->names.count = count;
    os_listing_sort(&following->arrivals);
    if (may_have_moved && following->arrivals.names.count > 0) add_moves(following, names);
    return true;
}
