#include "reload/diff.h"

#include "core/checksum.h"
#include "core/text.h"

// Larger stretches are paired in ways that take less than the product of their lengths.
enum { MAX_EXACT_CELLS = 1 << 20 };

typedef struct {
    int *places;
    int count;
} Stretch;

typedef struct {
    const uint64_t *old_keys, *new_keys;
} Keys;

Diff diff_start(Scratch *scratch, size_t old_count, size_t new_count) {
    int *partners = SCRATCH_NEW(scratch, int, old_count + new_count);
    for (size_t i = 0; i < old_count + new_count; i++) partners[i] = -1;
    return (Diff){scratch, (int)old_count, (int)new_count, partners, partners + old_count};
}

void diff_pair(Diff *diff, int old_place, int new_place) {
    diff->new_of[old_place] = new_place;
    diff->old_of[new_place] = old_place;
}

static Stretch alone_between(Diff *diff, const int *partners, int from, int to) {
    Stretch stretch = {SCRATCH_NEW(diff->scratch, int, (size_t)(to - from))};
    for (int i = from; i < to; i++)
        if (partners[i] < 0) stretch.places[stretch.count++] = i;
    return stretch;
}

static bool is_small(Stretch old, Stretch new) {
    return (int64_t)old.count * new.count <= MAX_EXACT_CELLS;
}

// The pairing in order whose likenesses have the greatest sum.
static void pair_best(Diff *diff, Stretch old, Stretch new, int least, DiffLikeness likeness,
                      void *context) {
    size_t width = (size_t) new.count + 1;
    int *best = SCRATCH_NEW(diff->scratch, int, ((size_t)old.count + 1) * width);
    for (int i = old.count - 1; i >= 0; i--) {
        for (int j = new.count - 1; j >= 0; j--) {
            int *cell = &best[(size_t)i * width + (size_t)j];
            int gain = likeness(context, old.places[i], new.places[j]);
            *cell = MAX(cell[1], cell[width]);
            if (gain >= least) *cell = MAX(*cell, gain + cell[width + 1]);
        }
    }
    for (int i = 0, j = 0; i < old.count && j < new.count;) {
        const int *cell = &best[(size_t)i * width + (size_t)j];
        int gain = likeness(context, old.places[i], new.places[j]);
        if (gain >= least && *cell == gain + cell[width + 1])
            diff_pair(diff, old.places[i++], new.places[j++]);
        else if (*cell == cell[width])
            i++;
        else
            j++;
    }
}

static int equal_keys(void *context, int old_place, int new_place) {
    const Keys *keys = context;
    return keys->old_keys[old_place] == keys->new_keys[new_place];
}

// Undoes the fewest pairs that leave the rest in order.
static void keep_longest_rise(Diff *diff, Stretch old) {
    int *tails = SCRATCH_NEW(diff->scratch, int, (size_t)old.count);
    int *before = SCRATCH_NEW(diff->scratch, int, (size_t)old.count);
    int length = 0;
    for (int i = 0; i < old.count; i++) {
        int partner = diff->new_of[old.places[i]], low = 0;
        if (partner < 0) continue;
        for (int high = length; low < high;) {
            int middle = (low + high) / 2;
            if (diff->new_of[old.places[tails[middle]]] < partner)
                low = middle + 1;
            else
                high = middle;
        }
        before[i] = low > 0 ? tails[low - 1] : -1;
        tails[low] = i;
        length = MAX(length, low + 1);
    }
    for (int i = old.count - 1, kept = length > 0 ? tails[length - 1] : -1; i >= 0; i--) {
        int *partner = &diff->new_of[old.places[i]];
        if (i == kept)
            kept = before[i];
        else if (*partner >= 0)
            *partner = diff->old_of[*partner] = -1;
    }
}

void diff_in_order(Diff *diff, const uint64_t *old_keys, const uint64_t *new_keys) {
    Keys keys = {old_keys, new_keys};
    Stretch old = alone_between(diff, diff->new_of, 0, diff->old_count);
    Stretch new = alone_between(diff, diff->old_of, 0, diff->new_count);
    for (; old.count && new.count &&equal_keys(&keys, *old.places, *new.places); old.count--) {
        diff_pair(diff, *old.places++, *new.places++);
        new.count--;
    }
    while (old.count && new.count &&
           equal_keys(&keys, old.places[old.count - 1], new.places[new.count - 1]))
        diff_pair(diff, old.places[--old.count], new.places[--new.count]);
    if (old.count == 0 || new.count == 0) return;
    if (is_small(old, new)) {
        pair_best(diff, old, new, 1, equal_keys, &keys);
    } else {
        diff_moved(diff, old_keys, new_keys);
        keep_longest_rise(diff, old);
    }
}

void diff_moved(Diff *diff, const uint64_t *old_keys, const uint64_t *new_keys) {
    // Chains of the new items that share a key. Places are stored plus 2, so that 1 ends a chain.
    KeyMap first = {0};
    uint64_t *next = NULL;
    for (int j = diff->new_count - 1; j >= 0; j--) {
        if (diff->old_of[j] >= 0) continue;
        if (!next) next = SCRATCH_NEW(diff->scratch, uint64_t, (size_t)j + 1);
        next[j] = key_map_get(&first, new_keys[j]);
        key_map_put(diff->scratch, &first, new_keys[j], (uint64_t)j + 2);
    }
    for (int i = 0; next && i < diff->old_count; i++) {
        uint64_t link = diff->new_of[i] < 0 ? key_map_get(&first, old_keys[i]) : 0;
        if (link < 2) continue;
        diff_pair(diff, i, (int)link - 2);
        key_map_put(diff->scratch, &first, old_keys[i], MAX(next[link - 2], 1));
    }
}

static void pair_gap(Diff *diff, Stretch old, Stretch new, DiffLikeness likeness, void *context) {
    int least = old.count == new.count ? 1 : 2;
    if (is_small(old, new)) {
        pair_best(diff, old, new, least, likeness, context);
        return;
    }
    for (int i = 0; i < MIN(old.count, new.count); i++)
        if (likeness(context, old.places[i], new.places[i]) >= least)
            diff_pair(diff, old.places[i], new.places[i]);
}

static bool any_alone(const int *partners, int count) {
    for (int i = 0; i < count; i++)
        if (partners[i] < 0) return true;
    return false;
}

void diff_alike(Diff *diff, DiffLikeness likeness, void *context) {
    if (!any_alone(diff->new_of, diff->old_count) || !any_alone(diff->old_of, diff->new_count))
        return;
    // Moved items do not bound a gap, so the bounds come from a copy that holds none.
    Diff bounds = diff_start(diff->scratch, (size_t)diff->old_count, (size_t)diff->new_count);
    Stretch all = alone_between(diff, bounds.new_of, 0, diff->old_count);
    for (int i = 0; i < diff->old_count; i++)
        if (diff->new_of[i] >= 0) diff_pair(&bounds, i, diff->new_of[i]);
    keep_longest_rise(&bounds, all);
    for (int i = 0, old_from = 0, new_from = 0; i <= diff->old_count; i++) {
        int j = i < diff->old_count ? bounds.new_of[i] : diff->new_count;
        if (j < 0) continue;
        if (i > old_from && j > new_from)
            pair_gap(diff, alone_between(diff, diff->new_of, old_from, i),
                     alone_between(diff, diff->old_of, new_from, j), likeness, context);
        old_from = i + 1;
        new_from = j + 1;
    }
}

typedef struct {
    ARRAY(Bytes) texts;
    ARRAY(uint64_t) keys;
} DiffLines;

// By how much the two share at their starts and ends.
static int line_likeness(void *context, int old_place, int new_place) {
    const DiffLines *lines = context;
    Bytes old = lines[0].texts.items[old_place], new = lines[1].texts.items[new_place];
    size_t most = MIN(old.size, new.size), start = 0, end = 0;
    while (start < most && old.data[start] == new.data[start]) start++;
    while (start + end < most && old.data[old.size - end - 1] == new.data[new.size - end - 1])
        end++;
    return 1 + (int)((start + end + 1) * (DIFF_SAME - 1) / (MAX(old.size, new.size) + 1));
}

Diff diff_lines(Scratch *scratch, Bytes old, Bytes new, int *shared) {
    DiffLines lines[2] = {0};
    for (int side = 0; side < 2; side++) {
        for (Bytes rest = side ? new : old, line; text_next_line(&rest, &line);) {
            while (line.size > 0 && *line.data <= ' ') line = (Bytes){line.data + 1, line.size - 1};
            SCRATCH_PUSH(scratch, &lines[side].texts, line);
            SCRATCH_PUSH(scratch, &lines[side].keys, checksum_add(0, line.data, line.size));
        }
    }
    Diff diff = diff_start(scratch, lines[0].keys.count, lines[1].keys.count);
    diff_in_order(&diff, lines[0].keys.items, lines[1].keys.items);
    diff_moved(&diff, lines[0].keys.items, lines[1].keys.items);
    diff_alike(&diff, line_likeness, lines);
    int64_t sum = 0;
    for (int i = 0; i < diff.old_count; i++)
        if (diff.new_of[i] >= 0) sum += line_likeness(lines, i, diff.new_of[i]);
    *shared = (int)(sum / MAX(MAX(diff.old_count, diff.new_count), 1));
    return diff;
}
