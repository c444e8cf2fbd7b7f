// Whether the chosen files make a game that can run, and keep its saves apart.
#include "tools/ship/ship.h"

#include "core/plain.h"
#include "sim/config.h"

#include <string.h>

// It is the very pak that is checked, so that a file which stayed out counts as missing.
static bool check_packed(PakFiles *files, CheckDepth depth, CheckReport *report, Error *err) {
    char folder[OS_PATH_MAX], path[OS_PATH_MAX];
    if (!os_make_temp_folder(folder, err)) return false;
    bool ok = os_join_path(folder, "game.pak", path, err) &&
              pak_write(files, &(PakWriteDesc){0}, path, err) &&
              check_game(&(CheckDesc){path, depth}, report, err);
    os_remove(folder, &(Error){0});
    return ok;
}

static const char *own_name(const Shipment *shipment, const char *name) {
    return shipment->main_script && strcmp(name, "main.lua") == 0 ? shipment->main_script : name;
}

// A fault in a script that nothing leads to is only a warning.
static bool tell_faults(const Shipment *shipment, const CheckReport *report, Error *err) {
    size_t count = 0;
    ARRAY_EACH (const Fault, fault, &report->faults) {
        const char *name = own_name(shipment, fault->file);
        const ShipFile *file = shipment_find(shipment, name);
        if (fault->is_warning || (file && !file->reached)) {
            plain_warn("%s:%d: %s", name, fault->line, fault->message);
        } else {
            plain_line(stderr, "%s:%d: %s", name, fault->line, fault->message);
            count++;
        }
    }
    return count == 0 ||
           error_set(err, "nothing was exported: the game has %zu fault%s that players would meet",
                     count, count == 1 ? "" : "s");
}

static bool check_id(const Shipment *shipment, const Fault *saves, const char *default_id,
                     Error *err) {
    if (!saves->file || !default_id) return true;
    return error_set(err,
                     "%s:%d: the game saves but has no id, so it would share its saves with any "
                     "game of the same name.\nTo keep the saves made so far, put this in %s:\n"
                     "  \"id\": \"%s\"\n"
                     "If nobody has saves to keep, choose an id that no other game would have.",
                     own_name(shipment, saves->file), saves->line, CONFIG_FILE, default_id);
}

bool shipment_vet(const Shipment *shipment, PakFiles *files, CheckDepth depth,
                  const char *default_id, Error *err) {
    CheckReport report = {0};
    bool ok = check_packed(files, depth, &report, err) && tell_faults(shipment, &report, err) &&
              check_id(shipment, &report.saves, default_id, err);
    if (report.unchecked.message[0]) plain_warn("%s", report.unchecked.message);
    check_report_free(&report);
    return ok;
}
