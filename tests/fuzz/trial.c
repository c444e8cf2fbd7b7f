#include "targets.h"

#include "game/game.h"
#include "script/script.h"
#include "tools/console/values.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void fuzz_broken(const char *file, int line, const char *promise) {
    fprintf(stderr, "%s:%d: this does not hold: %s\n", file, line, promise);
    abort();
}

static bool open_game(Trial *trial, Error *err) {
    RunDesc *desc = &trial->run.desc;
    desc->game = (GameDesc){.path = trial->target->folder,
                            .save_dir = trial->scratch,
                            .log_level = LOG_OFF,
                            .headless = true,
                            .hooks = &script_hooks,
                            .probe = &script_probe};
    if (trial->target->debugs) {
        trial->debugger = debugger_create(desc, 0, false, err);
        if (!trial->debugger) return false;
    }
    trial->game = trial->run.game = game_create(&desc->game, err);
    if (!trial->game) return false;
    trial->sim = trial->run.sim = game_simulation(trial->game);
    outbox_set_mode(trial->sim->host->outbox, OUTBOX_REPEAT);
    trial->paks = trial->sim->host->paks;
    trial->workers = trial->sim->host->workers;
    return true;
}

static bool open_folder(Trial *trial, Error *err) {
    trial->paks = paks_create(&(PaksDesc){0}, err);
    trial->workers = workers_create(1, err);
    const char *folder = trial->target->folder;
    return trial->paks && trial->workers &&
           (!folder || paks_mount(trial->paks, folder, NULL, NULL, err));
}

void trial_open(Trial *trial, const FuzzTarget *target) {
    Error err;
    *trial = (Trial){.target = target};
    bool ok = os_make_temp_folder(trial->scratch, &err) &&
              (target->plays ? open_game(trial, &err) : open_folder(trial, &err));
    if (!ok) fuzz_broken(__FILE__, __LINE__, err.message);
}

void trial_close(Trial *trial) {
    Error err;
    if (trial->sim) {
        game_destroy(trial->game);
        debugger_destroy(trial->debugger, 0);
    } else {
        workers_destroy(trial->workers);
        paks_destroy(trial->paks);
    }
    os_remove(trial->scratch, &err);
}

bool trial_run(Trial *trial, Bytes input, Error *err) {
    const FuzzTarget *target = trial->target;
    // The copy has no slack, in which a read past the end would go unseen.
    uint8_t *copy = malloc(MAX(input.size, 1));
    REQUIRE(copy);
    if (input.size > 0) memcpy(copy, input.data, input.size);
    input.data = copy;
    if (target->mend) target->mend(copy, input.size);
    if (target->file) REQUIRE(paks_override(trial->paks, target->file, input, err));
    err->message[0] = 0;
    bool taken = target->parse(trial, input, err);
    REQUIRE(taken || err->message[0]);
    paks_clear_overrides(trial->paks);
    free(copy);
    return taken;
}

bool fuzz_seed(const FuzzTarget *target, size_t index, Buffer *out) {
    Error err;
    char path[OS_PATH_MAX];
    buffer_clear(out);
    if (target->write_seed) return target->write_seed(index, out);
    if (index < COUNT_OF(target->seeds) && target->seeds[index])
        REQUIRE(os_join_path("tests", target->seeds[index], path, &err));
    else if (index == 0)
        REQUIRE(os_join_path(target->folder, target->file, path, &err));
    else
        return false;
    if (!os_read_file(path, out, &err)) fuzz_broken(__FILE__, __LINE__, err.message);
    return true;
}
