// Aseprite exports every tag with the sprite's own frame numbers, even when the sheet leaves out
// empty frames or holds a single tag. The names of the frames then tell which is which: by default
// they are "title (layer) #tag number.aseprite".
#include "assets/sheet/builder.h"

#include "core/text.h"

#include <ctype.h>

enum { LAST_FRAME = SHEET_MAX_FRAMES - 1, MAX_PASSES = 65535, MAX_TAGS_BY_NAME = 1 << 26 };

typedef enum {
    BY_PLACE,  // The tags count the frames of the sheet.
    BY_NUMBER, // They count the sprite's, and each frame's `number` says which it was.
    BY_NAME,   // Each frame has its tag in its name.
} TagMatch;

// The last number before any extension, or -1.
static int number_in(const char *name) {
    const char *dot = strrchr(name, '.');
    const char *end = dot && isalpha((unsigned char)dot[1]) ? dot : name + strlen(name);
    const char *start = end;
    while (start > name && isdigit((unsigned char)start[-1])) start--;
    int64_t number;
    bool found = text_to_integer((Bytes){(const uint8_t *)start, (size_t)(end - start)}, &number);
    return found && number <= LAST_FRAME ? (int)number : -1;
}

static bool has_default_name(const Frame *frame) {
    return text_has_extension(frame->name, ".aseprite") || text_has_extension(frame->name, ".ase");
}

// Whether the name ends with the tag, but for a number and an extension. A default name marks it.
static bool names_tag(const Frame *frame, const char *tag) {
    for (const char *at = frame->name; *tag && (at = strstr(at, tag)); at++) {
        int before = at == frame->name ? ' ' : (unsigned char)at[-1];
        const char *rest = at + strlen(tag);
        if (has_default_name(frame) ? before != '#' || !strchr(" .", *rest) : isalnum(before))
            continue;
        rest += strspn(rest, " _-/");
        rest += strspn(rest, "0123456789");
        if (!*rest || *rest == '.') return true;
    }
    return false;
}

// Before 1.2.35, Aseprite moved the tags itself when it left frames out of a whole sprite.
static bool moves_tags(Node meta) {
    const char *version = node_as_text(node_child(meta, "version"));
    if (!version || !text_starts_with(version, "1.")) return false;
    char *rest;
    long minor = strtol(version + 2, &rest, 10);
    return minor < 2 || (minor == 2 && (*rest != '.' || strtol(rest + 1, NULL, 10) < 35));
}

static bool any_names_a_tag(const SheetBuilder *sheet, Node tags) {
    if ((uint64_t)node_count(tags) * sheet->frames.count > MAX_TAGS_BY_NAME) return false;
    NODE_EACH (tag, tags, NODE_LIST)
        if (names_tag(&sheet->frames.items[0].frame, node_text(tag.item, "name", ""))) return true;
    return false;
}

static TagMatch choose_match(SheetBuilder *sheet, Node meta, Node tags) {
    int count = (int)sheet->frames.count, furthest = 0;
    NODE_EACH (tag, tags, NODE_LIST)
        furthest = MAX(furthest, node_int(tag.item, "to", 0, LAST_FRAME, 0));
    const Frame *first = &sheet->frames.items[0].frame;
    bool fits = furthest < count;
    if ((has_default_name(first) || !fits) && any_names_a_tag(sheet, tags)) return BY_NAME;

    int last = -1;
    ARRAY_EACH (const DraftFrame, draft, &sheet->frames) {
        int number = draft->named ? number_in(draft->frame.name) : -1;
        if (number <= last) return BY_PLACE;
        last = number;
    }
    // Other names than the default may count from 1.
    bool has_gaps = last - (has_default_name(first) ? 0 : number_in(first->name)) >= count;
    if (fits && (!has_gaps || furthest == count - 1 || moves_tags(meta))) return BY_PLACE;
    if (!has_gaps)
        asset_warn(sheet->load,
                   "its tags reach frame %d but it has only %d, which are taken as the sprite's "
                   "first; to export a range of frames, give the range a tag and export that",
                   furthest + 1, count);
    ARRAY_EACH (DraftFrame, draft, &sheet->frames)
        draft->frame.number = (uint32_t)number_in(draft->frame.name);
    return BY_NUMBER;
}

// Aseprite writes the count as a string.
static int read_passes(Node tag) {
    const char *text = node_as_text(node_child(tag, "repeat"));
    int64_t count;
    if (!text || !text_to_integer(text_bytes(text), &count) || count < 0 || count > MAX_PASSES)
        return node_int(tag, "repeat", 0, MAX_PASSES, 0);
    return (int)count;
}

// Without fields, a tag loops through all the frames. One with no frame in the sheet is left out.
static void read_tag(SheetBuilder *sheet, Node tag, TagMatch match) {
    const char *name = node_text(tag, "name", "");
    int last = match == BY_PLACE ? (int)sheet->frames.count - 1 : LAST_FRAME;
    uint32_t from = (uint32_t)node_int(tag, "from", 0, last, 0);
    uint32_t to = (uint32_t)node_int(tag, "to", (int)from, last, last);
    SheetPlayback playback = {sheet_read_direction(tag), read_passes(tag)};
    for (size_t i = match == BY_PLACE ? from : 0; i < sheet->frames.count; i++) {
        Frame *frame = &sheet->frames.items[i].frame;
        if (match == BY_NAME ? names_tag(frame, name)
                             : frame->number >= from && frame->number <= to) {
            if (match == BY_NAME) frame->number = from + (uint32_t)MAX(number_in(frame->name), 0);
            sheet_add_step(sheet, i, 0, NULL);
        } else if (sheet->steps.count > 0) {
            break;
        }
    }
    if (sheet->steps.count > 0) sheet_add_animation(sheet, name, playback);
}

void sheet_read_tags(SheetBuilder *sheet, Node meta) {
    Node tags = node_child(meta, "frameTags");
    if (node_count(tags) == 0) return;
    TagMatch match = choose_match(sheet, meta, tags);
    NODE_EACH (tag, tags, NODE_LIST) read_tag(sheet, tag.item, match);
}
