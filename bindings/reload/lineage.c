// Which function of an edited source is which of the old one. Functions are paired among those of
// one enclosing function: by where they stand, by what they do, and last by how alike they read.
#include "reload/diff.h"
#include "reload/script.h"

// Two functions that stand in different places are one only if they share this much.
enum { CLEARLY_ALIKE = DIFF_SAME / 2 };

typedef struct {
    const Version *version;
    ARRAY(int) places;
} Children;

typedef struct {
    Children old, new;
} Siblings;

typedef enum { BY_LABEL = 1, BY_BODY = 2 } KeyParts;

static Children children_of(Scratch *scratch, const Version *version, int parent) {
    Children children = {version};
    const Outline *outline = &version->outline;
    for (int i = parent + 1; i < (int)outline->functions.count; i++) {
        const OutlineFunction *function = &outline->functions.items[i];
        if (function->parent < parent) break;
        if (function->parent == parent) SCRATCH_PUSH(scratch, &children.places, i);
    }
    return children;
}

static const OutlineFunction *child(const Children *children, size_t i) {
    return &children->version->outline.functions.items[children->places.items[i]];
}

static uint64_t *keys_of(Scratch *scratch, const Children *children, KeyParts parts) {
    uint64_t *keys = SCRATCH_NEW(scratch, uint64_t, children->places.count);
    for (size_t i = 0; i < children->places.count; i++) {
        keys[i] = hash_mix(parts & BY_LABEL ? child(children, i)->label : 0,
                           parts & BY_BODY ? child(children, i)->body : 0);
    }
    return keys;
}

static int likeness(void *context, int old_place, int new_place) {
    const Siblings *siblings = context;
    const OutlineFunction *old = child(&siblings->old, (size_t)old_place);
    const OutlineFunction *new = child(&siblings->new, (size_t)new_place);
    int both = 0, either = 1;
    for (int i = 0; i < OUTLINE_SKETCH_WORDS; i++) {
        both += __builtin_popcountll(old->sketch[i] & new->sketch[i]);
        either += __builtin_popcountll(old->sketch[i] | new->sketch[i]);
    }
    int shared = both * DIFF_SAME / either;
    if (old->label == new->label) return DIFF_SAME / 2 + shared / 2;
    return old->context == new->context &&shared >= CLEARLY_ALIKE ? shared / 2 : 0;
}

// Pairs by `parts` where the key belongs to just one lone function on each side.
static void pair_unique(Diff *diff, const Siblings *siblings, KeyParts parts) {
    Scratch *scratch = diff->scratch;
    const uint64_t *old_keys = keys_of(scratch, &siblings->old, parts);
    const uint64_t *new_keys = keys_of(scratch, &siblings->new, parts);
    const uint64_t several = UINT64_MAX;
    KeyMap olds = {0}, news = {0};
    for (int i = 0; i < diff->old_count; i++)
        if (diff->new_of[i] < 0)
            key_map_put(scratch, &olds, old_keys[i], key_map_get(&olds, old_keys[i]) ? several : 1);
    for (int j = 0; j < diff->new_count; j++)
        if (diff->old_of[j] < 0)
            key_map_put(scratch, &news, new_keys[j],
                        key_map_get(&news, new_keys[j]) ? several : (uint64_t)j + 1);
    for (int i = 0; i < diff->old_count; i++) {
        uint64_t partner = key_map_get(&news, old_keys[i]);
        if (diff->new_of[i] < 0 && key_map_get(&olds, old_keys[i]) == 1 && partner &&
            partner != several)
            diff_pair(diff, i, (int)partner - 1);
    }
}

static void inherit(Scratch *scratch, const Version *old, int old_parent, Version *new,
                    int new_parent) {
    new->lineages.items[new_parent] = old->lineages.items[old_parent];
    Siblings siblings = {children_of(scratch, old, old_parent),
                         children_of(scratch, new, new_parent)};
    if (siblings.old.places.count == 0 || siblings.new.places.count == 0) return;
    Diff diff = diff_start(scratch, siblings.old.places.count, siblings.new.places.count);
    pair_unique(&diff, &siblings, BY_LABEL);
    const uint64_t *old_keys = keys_of(scratch, &siblings.old, BY_LABEL | BY_BODY);
    const uint64_t *new_keys = keys_of(scratch, &siblings.new, BY_LABEL | BY_BODY);
    diff_in_order(&diff, old_keys, new_keys);
    diff_moved(&diff, old_keys, new_keys);
    pair_unique(&diff, &siblings, BY_BODY);
    diff_alike(&diff, likeness, &siblings);
    for (int i = 0; i < diff.old_count; i++)
        if (diff.new_of[i] >= 0)
            inherit(scratch, old, siblings.old.places.items[i], new,
                    siblings.new.places.items[diff.new_of[i]]);
}

void lineage_inherit(Scratch *scratch, const Version *old, Version *new) {
    inherit(scratch, old, 0, new, 0);
}
