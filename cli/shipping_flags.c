#include "cli/shipping_flags.h"

#include <string.h>

bool shipping_flags_read(const Arguments *arguments, Shipment *shipment, Error *err) {
    for (int i = 0; i < arguments->flag_count; i++) {
        const struct GivenFlag *flag = &arguments->flags[i];
        bool includes = strcmp(flag->name, "--include") == 0;
        if ((includes || strcmp(flag->name, "--exclude") == 0) &&
            !shipment_add_pattern(shipment, includes, flag->value, flag->name, err))
            return false;
    }
    return true;
}
