#include "core/sort.h"

#include "support/allocations.h"
#include "support/unit.h"

#include <stdlib.h>
#include <string.h>

// An item is its key, its first place, and then bytes that follow from that place.
typedef struct {
    uint16_t key, place;
} Head;

static int by_key(const void *a, const void *b) {
    return ((const Head *)a)->key - ((const Head *)b)->key;
}

static void assert_sorts(size_t count, size_t size, uint32_t keys, bool without_memory) {
    uint8_t *items = malloc(count * size);
    for (size_t i = 0; i < count; i++) {
        memset(items + i * size, (uint8_t)i, size);
        *(Head *)(items + i * size) = (Head){(i * i * 2654435761u >> 7) % keys, i};
    }
    if (without_memory) allocations_refuse(allocations_made() + 1);
    sort_stable(items, count, size, by_key);
    allocations_refuse(0);
    for (size_t i = 0; i < count; i++) {
        const Head *item = (const Head *)(items + i * size);
        uint64_t place = item->place;
        assert_true(place < count);
        assert_int_equal(item->key, (place * place * 2654435761u >> 7) % keys);
        if (size > sizeof *item) assert_int_equal(items[i * size + size - 1], (uint8_t)place);
        if (i == 0) continue;
        const Head *before = (const Head *)(items + (i - 1) * size);
        assert_true(before->key < item->key || (before->key == item->key && before->place < place));
    }
    free(items);
}

static void equal_items_keep_their_order(void **state) {
    (void)state;
    sort_stable(NULL, 0, 4, by_key);
    for (size_t size = 4; size <= 24; size += 4) {
        for (size_t count = 1; count < 40; count++) assert_sorts(count, size, 5, false);
        assert_sorts(5000, size, 7, false);
        assert_sorts(5000, size, 60000, false);
    }
}

static void they_do_so_without_memory_too(void **state) {
    (void)state;
    assert_sorts(20000, 12, 7, true);
    assert_sorts(20000, 8, 60000, true);
    assert_sorts(50, 5000, 7, true);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(equal_items_keep_their_order),
        cmocka_unit_test(they_do_so_without_memory_too),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
