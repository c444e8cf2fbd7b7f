// Finds the mod that keeps a game from starting. If the failure names no file of a mod's, the
// game is started without each mod in turn, and then without all. If it still fails in the same
// way, the fault is its own.
#include "sim/mods.h"

#include "core/checksum.h"
#include "sim/host.h"

#include <string.h>

static void leave_out(Mod *mod, ModStanding standing, const Failure *failure) {
    mod->standing = standing;
    error_set(&mod->problem, "skipped, as the game fails with it: %s",
              buffer_text(&failure->message));
}

static Mod *server_of_file(const Host *host, const char *file) {
    Handle server = paks_source(host->paks, file);
    ARRAY_EACH (Mod, mod, &host->mods->list)
        if (!handle_is_none(mod->mount) &&
            (handle_equal(server, mod->mount) || mod == mods_owner(host->mods, file)))
            return mod;
    return NULL;
}

// The mod that serves the script that failed, or else the first of its files that the message or
// the traceback names.
static Mod *server_of(const Host *host, const Failure *failure) {
    Mod *mod = server_of_file(host, buffer_text(&failure->file));
    const char *texts[] = {buffer_text(&failure->message), buffer_text(&failure->traceback)};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        for (const char *at = texts[i]; !mod && *at; at += *at != 0) {
            char word[PAK_PATH_MAX];
            int length = (int)strcspn(at, " :;'\"<\n");
            snprintf(word, sizeof word, "%.*s", length, at);
            if (strchr(word, '.')) mod = server_of_file(host, word);
            at += length;
        }
    }
    return mod;
}

void mods_begin_trial(Mods *mods) {
    mods->failure = 0;
    mods->gave_up = false;
    ARRAY_EACH (Mod, mod, &mods->list)
        if (mod->standing != MOD_BANNED) mod->standing = MOD_TRUSTED;
}

// Returns whether any mod was suspected.
static bool review_suspects(const Host *host, const Failure *failure) {
    Mods *mods = host->mods;
    uint64_t sum = checksum_add(0, failure->message.data, failure->message.size);
    bool is_same = sum == mods->failure, any = false;
    mods->failure = sum;
    mods->tried_all &= is_same;
    ARRAY_EACH (Mod, mod, &mods->list) {
        mod->has_served |= paks_mod_state(host->paks, mod->mount).has_served ||
                           paks_mod_state(host->paks, mod->own_mount).has_served;
        mod->was_tried &= is_same;
        if (mod->standing != MOD_SUSPECTED) continue;
        mod->standing = is_same ? MOD_TRUSTED : MOD_BLAMED;
        any = true;
    }
    return any && is_same;
}

static bool may_be_the_cause(const Mod *mod) {
    return mod->listed && mod->enabled && mod->has_served && mod->standing == MOD_TRUSTED;
}

bool mods_blame_start(const Host *host, const Failure *failure) {
    Mods *mods = host->mods;
    if (mods->gave_up || mods->list.count == 0) return false;
    bool were_suspects = review_suspects(host, failure);
    Mod *server = server_of(host, failure);
    if (server) {
        leave_out(server, MOD_BLAMED, failure);
        return true;
    }
    int count = 0;
    for (size_t i = mods->list.count; i-- > 0;) {
        Mod *mod = &mods->list.items[i];
        if (!may_be_the_cause(mod)) continue;
        count++;
        if (mod->was_tried) continue;
        mod->was_tried = true;
        leave_out(mod, MOD_SUSPECTED, failure);
        return true;
    }
    mods->gave_up = mods->tried_all || count < 2;
    mods->tried_all = true;
    ARRAY_EACH (Mod, mod, &mods->list)
        if (!mods->gave_up && may_be_the_cause(mod)) leave_out(mod, MOD_SUSPECTED, failure);
    return !mods->gave_up || were_suspects;
}

void mods_end_trial(const Host *host) {
    ARRAY_EACH (Mod, mod, &host->mods->list)
        if (mod->listed && mod->enabled && mod->standing != MOD_TRUSTED)
            mods_report(host, mod, mod->problem.message);
}

bool mods_ban_for(const Host *host, const Failure *failure) {
    Mod *mod = host->mods->list.count > 0 ? server_of(host, failure) : NULL;
    if (mod) leave_out(mod, MOD_BANNED, failure);
    return mod;
}
