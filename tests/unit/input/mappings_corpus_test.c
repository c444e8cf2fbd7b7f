#include "input/rig.h"

#include <SDL.h>

static void the_community_database_gives_this_platforms_mappings(void **state) {
    InputRig *rig = *state;
    Error err;
    int count = -1;
    for (Corpus corpus = corpus_open("gamecontrollerdb"); corpus_next(&corpus);) {
        if (strcmp(corpus_text(&corpus, "platform"), SDL_GetPlatform()) != 0) continue;
        Buffer file = {0};
        assert_ok(
            os_read_file(unit_path(corpus.folder, corpus_text(&corpus, "file")), &file, &err));
        assert_ok(
            input_devices_add_mappings(rig->devices, "db", buffer_bytes(&file), &count, &err));
        assert_int_equal(count, (int)corpus_number(&corpus, "mappings"));
        buffer_free(&file);
    }
    assert_true(count > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        INPUT_TEST(the_community_database_gives_this_platforms_mappings),
    };
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    SDL_Quit();
    return failed;
}
