// A few lines on what a shipment leaves out.
#include "tools/ship/ship.h"

#include "core/plain.h"
#include "tools/ship/private.h"

enum { MOST_NAMES = 6 }; // In one line.

#define LEFT_OUT "left out"

// The start of the line that a file belongs in. False for a file that needs no word.
static bool heading_of(const Shipment *shipment, const ShipFile *file, Error *heading) {
    const char *label = private_label(file->privacy);
    if (file->chosen && label && !file->asked_for)
        error_set(heading, "put in, as the game names them (%s)", label);
    else if (file->chosen && label)
        error_set(heading, "put in, as asked (%s)", label);
    else if (file->chosen && shipment->only_named)
        error_set(heading, "put in");
    else if (file->chosen)
        return false;
    else if (file->excluded)
        error_set(heading, LEFT_OUT " (excluded)");
    else if (shipment->only_named && !file->reached && !label)
        error_set(heading, LEFT_OUT " (the script does not name them)");
    else
        error_set(heading, LEFT_OUT " (%s)", file->obstacle ? file->obstacle : label);
    return true;
}

typedef struct {
    Buffer text;
    size_t count;
} Line;

void shipment_print_summary(const Shipment *shipment) {
    ARRAY(Line) lines = {0};
    NameMap places = {0};
    bool hints = false;
    ARRAY_EACH (const ShipFile, file, &shipment->files) {
        Error heading;
        uint32_t place = (uint32_t)lines.count;
        if (file->privacy & PRIVATE_SIGNING_KEY) {
            plain_warn(LEFT_OUT " %s: it is a secret signing key", file->file.name);
            continue;
        }
        if (!heading_of(shipment, file, &heading)) continue;
        if (!name_map_get(&places, heading.message, &place) &&
            !(ARRAY_PUSH(&lines, (Line){0}) && name_map_put(&places, heading.message, place)))
            break;
        Line *line = &lines.items[place];
        if (line->count++ == 0)
            buffer_printf(&line->text, "%s: %s", heading.message, file->file.name);
        else if (line->count <= MOST_NAMES)
            buffer_printf(&line->text, ", %s", file->file.name);
        hints |= !file->chosen && !file->excluded && !file->obstacle;
    }
    ARRAY_EACH (Line, line, &lines) {
        if (line->count > MOST_NAMES)
            buffer_printf(&line->text, " and %zu more", line->count - MOST_NAMES);
        plain_line(stdout, "%s", buffer_text(&line->text));
        buffer_free(&line->text);
    }
    if (hints) plain_line(stdout, "--include PATTERN puts in what the game needs of these");
    ARRAY_FREE(&lines);
    name_map_free(&places);
}
