#include "support/unit.h"

#include "api/save/table_codec.h"

enum { SLOT_HEADER_SIZE = 24 };

// A slot's checksum proves nothing about a file that a player made.
static void a_forged_payload_gives_a_table_or_an_error(void **state) {
    (void)state;
    Error err;
    Buffer file = {0};
    assert_ok(os_read_file("tests/samples/save/version1.save", &file, &err));
    uint8_t *data = file.data + SLOT_HEADER_SIZE;
    size_t size = file.size - SLOT_HEADER_SIZE;
    lua_State *L = luaL_newstate();
    assert_ok(table_decode(L, (Bytes){data, size}, &err));
    for (size_t at = 0; at < size; at++) {
        assert_fails(table_decode(L, (Bytes){data, at}, &err), "does not hold a table");
        for (int step = 0; step < 256; step++) {
            data[at]++;
            lua_settop(L, 0);
            bool ok = table_decode(L, (Bytes){data, size}, &err);
            assert_int_equal(lua_gettop(L), ok);
            assert_true(!ok || lua_istable(L, 1));
        }
    }
    const uint8_t nan_key[] = {0, 1, 3, 0, 0, 0, 0, 0, 0, 0xf8, 0x7f, 1};
    assert_false(table_decode(L, (Bytes){nan_key, sizeof nan_key}, &err));
    lua_close(L);
    buffer_free(&file);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_forged_payload_gives_a_table_or_an_error)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
