#include "support/unit.h"

#include "core/name_map.h"
#include "core/region.h"
#include "core/rng.h"
#include "core/shared.h"

enum { BLOCKS = 500 };

typedef struct {
    uint8_t *blocks[BLOCKS];
    size_t sizes[BLOCKS];
    uint8_t fills[BLOCKS];
    ARRAY(int) numbers;
    NameMap names;
    Buffer text;
} Root;

static Root *the_root;
static size_t discarded;

static void discard(void *start, size_t size) {
    (void)start;
    discarded += size;
}

static int set_up(void **state) {
    discarded = 0;
    *state = region_create(discard);
    the_root = region_add_root(*state, sizeof(Root));
    return 0;
}

static int tear_down(void **state) {
    region_destroy(*state);
    return 0;
}

static void check_block(const Root *root, size_t i, size_t size) {
    for (size_t at = 0; at < size; at += 1 + at / 16)
        assert_int_equal(root->blocks[i][at], root->fills[i]);
}

// Allocates, resizes and frees at random, and checks that no block disturbs another.
static void churn(Region *region, uint64_t seed, int largest_log2) {
    Root *root = the_root;
    Rng rng = rng_seeded(seed, 0);
    for (int step = 0; step < 4000; step++) {
        size_t i = rng_next(&rng) % BLOCKS, size = 0;
        if (rng_next(&rng) % 3) size = rng_next(&rng) % (1u << rng_next(&rng) % largest_log2);
        root->blocks[i] = region_resize(region, root->blocks[i], size);
        check_block(root, i, MIN(size, root->sizes[i]));
        root->sizes[i] = size;
        if (size == 0) continue;
        assert_ptr_equal(region_of(root->blocks[i] + size - 1), region);
        assert_int_equal((uintptr_t)root->blocks[i] % 16, 0);
        memset(root->blocks[i], root->fills[i] = (uint8_t)step, size);
    }
    for (size_t i = 0; i < BLOCKS; i++) check_block(root, i, root->sizes[i]);
}

static void blocks_keep_their_contents_and_all_come_back(void **state) {
    Root *root = the_root;
    churn(*state, 1, 22);
    for (size_t i = 0; i < BLOCKS; i++) region_free(root->blocks[i]);
    assert_int_equal(region_used(*state), 0);
}

static void a_restore_brings_back_every_block_in_either_direction(void **state) {
    Region *region = *state;
    Root *root = the_root;
    RegionCopy early = {0}, late = {0};
    churn(region, 1, 10);
    Root then = *root;
    assert_true(region_save(region, &early));
    churn(region, 2, 23); // It takes more segments.
    Root later = *root;
    assert_true(region_save(region, &late));
    region_restore(region, &early);
    assert_memory_equal(root, &then, sizeof then);
    churn(region, 3, 23);
    region_restore(region, &late);
    assert_memory_equal(root, &later, sizeof later);
    churn(region, 4, 16);
    region_copy_free(&early);
    region_copy_free(&late);
}

static void a_copy_leaves_out_free_memory(void **state) {
    RegionCopy copy = {0};
    void *large = region_alloc(*state, 1, 20 << 20);
    assert_non_null(region_alloc(*state, 1, 100));
    region_free(large);
    assert_true(region_save(*state, &copy));
    assert_in_range(copy.bytes.size, sizeof(Root), 64 << 10);
    region_copy_free(&copy);
}

static void freed_neighbours_serve_a_larger_block_and_go_back_to_the_system(void **state) {
    enum { SIZE = 100 << 10 };
    Root *root = the_root;
    RegionCopy copy = {0};
    void *large = region_alloc(*state, BLOCKS + 1, SIZE);
    assert_true(region_save(*state, &copy)); // So that its segment stays.
    region_copy_free(&copy);
    region_free(large);
    assert_true(discarded >= (size_t)BLOCKS * SIZE);
    for (size_t i = 0; i < BLOCKS; i++) root->blocks[i] = region_resize(*state, NULL, SIZE);
    for (size_t i = 0; i < BLOCKS; i++) region_free(root->blocks[i * 7 % BLOCKS]);
    uint8_t *whole = region_resize(*state, NULL, (size_t)BLOCKS * SIZE);
    assert_in_range(root->blocks[BLOCKS - 1], whole, whole + (size_t)BLOCKS * SIZE);
}

static void a_large_block_that_no_copy_has_takes_its_segment_along(void **state) {
    uint8_t *block = region_alloc(*state, 1, 8 << 20);
    block[12345] = 7;
    block = region_resize(*state, block, 24 << 20);
    assert_int_equal(block[12345], 7);
    assert_ptr_equal(region_of(block + (24 << 20) - 1), *state);
    region_free(block);
    assert_null(region_of(block));
    assert_int_equal(region_used(*state), 0);
}

static void a_container_allocates_where_it_lies(void **state) {
    Root *inside = the_root, outside = {0};
    Root *const roots[] = {inside, &outside};
    for (int i = 0; i < 2; i++) {
        Root *root = roots[i];
        Region *expected = root == inside ? *state : NULL;
        assert_true(ARRAY_PUSH(&root->numbers, 1));
        buffer_append_text(&root->text, "text");
        assert_ptr_equal(region_of(name_map_put(&root->names, "name", 1)), expected);
        assert_ptr_equal(region_of(root->names.entries), expected);
        assert_ptr_equal(region_of(root->numbers.items), expected);
        assert_ptr_equal(region_of(root->text.data), expected);
        ARRAY_FREE(&root->numbers);
        buffer_free(&root->text);
        name_map_free(&root->names);
    }
    assert_int_equal(region_used(*state), 0);
}

typedef struct {
    Shared shared;
    bool destroyed;
} Thing;

static void mark_destroyed(Shared *shared) { ((Thing *)shared)->destroyed = true; }

static Handle pin_new(Region *region, Thing *thing) {
    Handle pin;
    shared_start(&thing->shared, mark_destroyed);
    assert_true(region_pin(region, &thing->shared, &pin));
    shared_drop(&thing->shared);
    return pin;
}

static void a_pinned_object_lasts_while_the_region_or_a_copy_has_it(void **state) {
    Region *region = *state;
    Thing old = {0}, young = {0};
    RegionCopy copy = {0};
    Handle pin = pin_new(region, &old);
    assert_true(region_save(region, &copy));
    region_unpin(region, pin);
    assert_null(region_pinned(region, pin));
    pin_new(region, &young);
    region_restore(region, &copy);
    assert_true(young.destroyed);
    assert_ptr_equal(region_pinned(region, pin), &old);
    region_copy_free(&copy);
    assert_false(old.destroyed);
    region_clear(region);
    assert_true(old.destroyed);
}

static void a_copy_fits_only_its_own_region_until_that_is_cleared(void **state) {
    RegionCopy copy = {0};
    Region *other = region_create(NULL);
    assert_false(region_can_restore(*state, &copy));
    assert_true(region_save(*state, &copy));
    assert_true(region_can_restore(*state, &copy));
    assert_false(region_can_restore(other, &copy));
    region_clear(*state);
    assert_false(region_can_restore(*state, &copy));
    region_destroy(other);
    region_copy_free(&copy);
}

static void an_impossible_size_is_refused(void **state) {
    assert_null(region_resize(*state, NULL, SIZE_MAX - 8));
    assert_null(region_alloc(*state, SIZE_MAX / 2, 4));
}

int main(void) {
#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)
    const struct CMUnitTest tests[] = {
        TEST(blocks_keep_their_contents_and_all_come_back),
        TEST(a_restore_brings_back_every_block_in_either_direction),
        TEST(a_copy_leaves_out_free_memory),
        TEST(freed_neighbours_serve_a_larger_block_and_go_back_to_the_system),
        TEST(a_large_block_that_no_copy_has_takes_its_segment_along),
        TEST(a_container_allocates_where_it_lies),
        TEST(a_pinned_object_lasts_while_the_region_or_a_copy_has_it),
        TEST(a_copy_fits_only_its_own_region_until_that_is_cleared),
        TEST(an_impossible_size_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
