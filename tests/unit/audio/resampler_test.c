#include "audio/resampler.h"

#include "core/rng.h"
#include "support/unit.h"

// A run is summed with vector instructions where there are any, and a single frame never is.
static void a_run_gives_the_samples_that_single_frames_do(void **state) {
    (void)state;
    enum { SOURCE = 4096, MIDDLE = 1024, FRAMES = 103 };
    int16_t source[SOURCE];
    Rng random = rng_seeded(1, 2);
    for (int i = 0; i < SOURCE; i++) source[i] = (int16_t)rng_between(&random, -32768, 32767);
    SincFilters filters = {0};
    for (uint64_t stride = STRIDE_ONE / 3; stride < 8 * STRIDE_ONE; stride += stride / 16) {
        const SincFilter *filter = filters_get(&filters, stride);
        float run[FRAMES], single;
        resample(filter, source + MIDDLE, 12345, stride, run, FRAMES);
        for (int i = 0; i < FRAMES; i++) {
            resample(filter, source + MIDDLE, 12345 + stride * (uint64_t)i, stride, &single, 1);
            assert_true(single == run[i]);
        }
    }
    filters_free(&filters);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_run_gives_the_samples_that_single_frames_do)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
