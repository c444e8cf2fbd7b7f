#include "support/unit.h"

#include "core/checksum.h"
#include "core/rng.h"
#include "pak/archive.h"
#include "pak/writer.h"

#include <libdeflate.h>
#include <stdio.h>

#define SAMPLES "tests/samples/pak/"

static const PakKeys no_keys;

static Buffer load(const char *path) {
    Error err;
    Buffer bytes = {0};
    assert_ok(os_read_file(path, &bytes, &err));
    return bytes;
}

static Archive *open_bytes(Bytes bytes, const PakKeys *keys, Error *err) {
    ArchiveInput input = {.size = bytes.size};
    buffer_append(&input.memory, bytes.data, bytes.size);
    return archive_open(input, keys, err);
}

// Opens the archive and reads every entry.
static bool verify(Bytes bytes, const PakKeys *keys, Error *err) {
    Archive *archive = open_bytes(bytes, keys, err);
    Buffer out = {0};
    bool ok = archive != NULL;
    for (size_t i = 0; ok && i < archive_count(archive); i++)
        ok = archive_read_into(archive, i, &out, err);
    buffer_free(&out);
    archive_close(archive);
    return ok;
}

static void assert_holds(const Archive *archive, const char *name, Bytes expected) {
    Error err;
    Buffer out = {0};
    size_t index;
    if (!archive_find(archive, name, &index)) fail_msg("no entry '%s'", name);
    assert_ok(archive_read_into(archive, index, &out, &err));
    assert_int_equal(out.size, expected.size);
    assert_memory_equal(out.data, expected.data, out.size);
    buffer_free(&out);
}

static uint8_t *find_text(Buffer *bytes, const char *text) {
    uint8_t *found = memmem(bytes->data, bytes->size, text, strlen(text));
    assert_non_null(found);
    return found;
}

static void put_number(uint8_t *at, uint64_t value, size_t size) {
    for (size_t i = 0; i < size; i++) at[i] = (uint8_t)(value >> 8 * i);
}

static PakKeys sample_keys(bool public_key, const char *passphrase) {
    Error err;
    PakKeys keys = {0};
    Buffer text = load(SAMPLES "sample.pub");
    if (public_key) assert_ok(pak_keys_add_public(&keys, buffer_bytes(&text), &err));
    if (passphrase) assert_ok(pak_keys_add_passphrase(&keys, passphrase, &err));
    buffer_free(&text);
    return keys;
}

static const struct {
    const char *path, *format;
    bool locked, checked;
} samples[] = {
    {SAMPLES "version1.pak", "ghost", false, true},
    {SAMPLES "version1-signed-encrypted.pak", "ghost", true, true},
    {SAMPLES "classic.pak", "classic", false, false},
    {SAMPLES "sample.zip", "zip", false, true},
    {SAMPLES "sample.7z", "7z", false, true},
    {SAMPLES "sample.tar", "tar", false, false},
};

static void make_song(Buffer *song) {
    for (int i = 0; i < 100; i++) buffer_append_text(song, "la la ");
}

static void a_sample_of_each_format_still_opens(void **state) {
    (void)state;
    Buffer song = {0};
    make_song(&song);
    for (size_t i = 0; i < COUNT_OF(samples); i++) {
        Error err;
        Buffer bytes = load(samples[i].path);
        PakKeys keys = samples[i].locked ? sample_keys(true, "open sesame") : no_keys;
        Archive *archive;
        assert_ok(archive = open_bytes(buffer_bytes(&bytes), &keys, &err));
        assert_string_equal(archive_format(archive), samples[i].format);
        assert_int_equal(archive_count(archive), 3);
        assert_holds(archive, "hello.txt", text_bytes("hello\n"));
        assert_holds(archive, "empty", text_bytes(""));
        bool bare = strcmp(samples[i].format, "classic") == 0;
        assert_holds(archive, bare ? "song.txt" : "music/song.txt", buffer_bytes(&song));
        archive_close(archive);
        buffer_free(&bytes);
    }
    buffer_free(&song);
}

// Whatever a damaged archive with checksums gives must be one of the sample's three files.
static void read_damaged(Bytes bytes, const PakKeys *keys, bool checked, Bytes song) {
    Error err;
    Archive *archive = open_bytes(bytes, keys, &err);
    for (size_t i = 0; archive && i < archive_count(archive); i++) {
        Buffer out = {0};
        if (archive_read_into(archive, i, &out, &err) && checked) {
            const char *text = buffer_text(&out);
            assert_true(out.size == 0 || strcmp(text, "hello\n") == 0 || text_equals(song, text));
        }
        buffer_free(&out);
    }
    archive_close(archive);
}

static void no_flipped_bit_gives_a_wrong_byte_and_no_cut_passes(void **state) {
    (void)state;
    Buffer song = {0};
    make_song(&song);
    for (size_t i = 0; i < COUNT_OF(samples); i++) {
        Error err;
        Buffer bytes = load(samples[i].path);
        PakKeys keys = samples[i].locked ? sample_keys(true, "open sesame") : no_keys;
        bool is_tar = strcmp(samples[i].format, "tar") == 0;
        // The second of a tar's two closing blocks is not needed.
        for (size_t at = 0; at < bytes.size - (is_tar ? 512 : 0); at += is_tar ? 7 : 1) {
            assert_false(verify((Bytes){bytes.data, at}, &keys, &err));
            bytes.data[at] ^= 1 << at % 8;
            read_damaged(buffer_bytes(&bytes), &keys, samples[i].checked, buffer_bytes(&song));
            bytes.data[at] ^= 1 << at % 8;
        }
        buffer_free(&bytes);
    }
    buffer_free(&song);
}

static Buffer pack(PakFiles *files, PakWriteDesc desc) {
    Error err;
    const char *path = unit_path(unit_folder(), "out.pak");
    assert_ok(pak_write(files, &desc, path, &err));
    return load(path);
}

// Sizes gather around those where a block ends, and half of the files compress.
static void add_random_file(PakFiles *files, Rng *rng, size_t number) {
    static const size_t sizes[] = {0, 1, 300, 5000, 30000, 65535, 65536, 65537};
    size_t size = sizes[rng_up_to(rng, COUNT_OF(sizes) - 1)];
    uint8_t mask = rng_up_to(rng, 1) ? 0xff : 3;
    Buffer bytes = {0};
    uint8_t *data = buffer_extend(&bytes, size);
    for (size_t i = 0; i < size; i++) data[i] = (uint8_t)rng_next(rng) & mask;
    char name[64];
    snprintf(name, sizeof name, "földer %d/%zu.bin", (int)rng_up_to(rng, 3), number);
    Error err;
    assert_ok(pak_files_add_bytes(files, name, buffer_bytes(&bytes), &err));
    buffer_free(&bytes);
}

static PakKeys new_pair(PakSigningKey *signing) {
    Error err;
    Buffer secret = {0}, public = {0};
    PakKeys keys = {0};
    assert_ok(pak_keys_generate(&secret, &public, &err) &&
              pak_signing_key_parse(signing, buffer_bytes(&secret), &err) &&
              pak_keys_add_public(&keys, buffer_bytes(&public), &err));
    buffer_free(&secret);
    buffer_free(&public);
    return keys;
}

static void random_files_round_trip_and_pack_to_the_same_bytes(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < 10; seed++) {
        Error err;
        Rng rng = rng_seeded(seed, 0);
        PakFiles files = {0};
        for (size_t i = 0; i < seed * 4; i++) add_random_file(&files, &rng, i);
        PakSigningKey signing;
        PakKeys keys = seed % 5 & 1 ? new_pair(&signing) : no_keys;
        PakWriteDesc desc = {seed % 5 == 4, keys.has_public_key ? &signing : NULL,
                             seed % 5 & 2 ? "secret" : NULL};
        if (desc.passphrase) assert_ok(pak_keys_add_passphrase(&keys, desc.passphrase, &err));
        Buffer bytes = pack(&files, desc), again = pack(&files, desc);
        assert_int_equal(bytes.size, again.size);
        assert_memory_equal(bytes.data, again.data, bytes.size);
        Archive *archive;
        assert_ok(archive = open_bytes(buffer_bytes(&bytes), &keys, &err));
        assert_int_equal(archive_count(archive), seed * 4);
        ARRAY_EACH (PakFile, file, &files.files)
            assert_holds(archive, file->name, (Bytes){file->data, file->size});
        archive_close(archive);
        buffer_free(&bytes);
        buffer_free(&again);
        pak_files_free(&files);
    }
}

static void more_blocks_than_the_cache_holds_all_read_right(void **state) {
    (void)state;
    enum { FILES = 640, SIZE = 30000 };
    Error err;
    PakFiles files = {0};
    uint8_t data[SIZE] = {0};
    for (int i = 0; i < FILES; i++) {
        snprintf((char *)data, 16, "%03d", i);
        assert_ok(pak_files_add_bytes(&files, (char *)data, (Bytes){data, SIZE}, &err));
    }
    Buffer bytes = pack(&files, (PakWriteDesc){0});
    assert_true(bytes.size < FILES * SIZE / 100);
    Archive *archive = open_bytes(buffer_bytes(&bytes), &no_keys, &err);
    for (int i = 0; i < FILES; i++) {
        const PakFile *file = &files.files.items[i * 7 % FILES];
        assert_holds(archive, file->name, (Bytes){file->data, SIZE});
    }
    archive_close(archive);
    buffer_free(&bytes);
    pak_files_free(&files);
}

static Buffer pack_one(const char *text, PakWriteDesc desc) {
    Error err;
    PakFiles files = {0};
    assert_ok(pak_files_add_bytes(&files, "boss.lua", text_bytes(text), &err));
    Buffer bytes = pack(&files, desc);
    pak_files_free(&files);
    return bytes;
}

// The place of the checksum that follows the index.
static uint8_t *index_end(Buffer *pak) {
    Reader reader = reader_of(buffer_bytes(pak));
    reader_seek(&reader, 24);
    return pak->data + 32 + reader_u64(&reader);
}

static void mend_index_checksum(Buffer *pak) {
    uint8_t *end = index_end(pak);
    put_number(end, checksum_add(0, pak->data, (size_t)(end - pak->data)), 8);
}

static void a_signed_pak_refuses_a_swapped_file_even_with_its_checksums_mended(void **state) {
    (void)state;
    Error err;
    PakSigningKey ours, theirs;
    PakKeys keys = new_pair(&ours);
    new_pair(&theirs);
    Buffer pak = pack_one("hp=900", (PakWriteDesc){.sign = &ours});
    assert_ok(verify(buffer_bytes(&pak), &keys, &err));
    find_text(&pak, "hp=900")[3] = '1';
    assert_fails(verify(buffer_bytes(&pak), &keys, &err),
                 "entry 'boss.lua': it does not match the pak's signature");
    put_number(find_text(&pak, "boss.lua") - 10, checksum_add(0, "hp=100", 6), 8);
    mend_index_checksum(&pak);
    assert_ok(verify(buffer_bytes(&pak), &no_keys, &err));
    assert_fails(verify(buffer_bytes(&pak), &keys, &err), "signature does not match");

    Buffer others[] = {pack_one("hp=1", (PakWriteDesc){.sign = &theirs}),
                       pack_one("hp=1", (PakWriteDesc){0}), load(SAMPLES "sample.zip")};
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        assert_fails(verify(buffer_bytes(&others[i]), &keys, &err), i ? "not signed" : "signature");
        buffer_free(&others[i]);
    }
    buffer_free(&pak);
}

static void an_encrypted_pak_shows_neither_names_nor_contents(void **state) {
    (void)state;
    Error err;
    Buffer pak = pack_one("the butler", (PakWriteDesc){.passphrase = "right"});
    assert_null(memmem(pak.data, pak.size, "boss", 4));
    assert_null(memmem(pak.data, pak.size, "butler", 6));
    PakKeys wrong = sample_keys(false, "wrong");
    assert_fails(verify(buffer_bytes(&pak), &no_keys, &err), "needs its key");
    assert_fails(verify(buffer_bytes(&pak), &wrong, &err), "the key is wrong");
    buffer_free(&pak);
}

static void a_passphrase_is_stretched_with_the_paks_own_salt(void **state) {
    (void)state;
    Error err;
    PakKeys keys = sample_keys(false, "open sesame");
    Buffer sample = load(SAMPLES "version2-encrypted.pak");
    Archive *archive;
    assert_ok(archive = open_bytes(buffer_bytes(&sample), &keys, &err));
    assert_holds(archive, "hello.txt", text_bytes("hello\n"));
    archive_close(archive);

    Buffer pak = pack_one("the butler", (PakWriteDesc){.passphrase = "open sesame"});
    assert_int_equal(pak.data[8], 2);
    assert_memory_not_equal(pak.data + 32, sample.data + 32, PAK_SALT_SIZE);
    pak.data[32] ^= 1;
    uint8_t *end = index_end(&pak) + PAK_SALT_SIZE;
    put_number(end, checksum_add(0, pak.data, (size_t)(end - pak.data)), 8);
    assert_fails(verify(buffer_bytes(&pak), &keys, &err), "the key is wrong");
    buffer_free(&pak);
    buffer_free(&sample);
}

static void damage_to_ghosts_pak_is_named(void **state) {
    (void)state;
    Error err;
    Buffer pak = pack_one("hp=900", (PakWriteDesc){0});
    assert_fails(verify((Bytes){pak.data, pak.size - 1}, &no_keys, &err),
                 "entry 'boss.lua': the pak is truncated");
    pak.data[pak.size - 1] ^= 1;
    assert_fails(verify(buffer_bytes(&pak), &no_keys, &err), "entry 'boss.lua': it is corrupt");
    put_number(pak.data + 16, 2000000, 4);
    mend_index_checksum(&pak);
    assert_fails(verify(buffer_bytes(&pak), &no_keys, &err), "limit of 1000000");
    pak.data[8] = 3;
    assert_fails(verify(buffer_bytes(&pak), &no_keys, &err), "version 3");
    buffer_free(&pak);
}

static void add_classic(Buffer *pak, const char *name, Bytes data) {
    buffer_u32(pak, (uint32_t)strlen(name));
    buffer_append_text(pak, name);
    buffer_u64(pak, data.size);
    buffer_append(pak, data.data, data.size);
}

static void a_classic_pak_keeps_folders_and_its_later_duplicate_and_may_end_in_a_zip(void **state) {
    (void)state;
    Error err;
    Buffer pak = {0}, zip = load(SAMPLES "sample.zip");
    buffer_u32(&pak, 3);
    add_classic(&pak, "art/a.txt", text_bytes("first"));
    add_classic(&pak, "art\\a.txt", text_bytes("second"));
    add_classic(&pak, "inner.zip", buffer_bytes(&zip));
    Archive *archive;
    assert_ok(archive = open_bytes(buffer_bytes(&pak), &no_keys, &err));
    assert_int_equal(archive_count(archive), 2);
    assert_holds(archive, "art/a.txt", text_bytes("second"));
    assert_holds(archive, "inner.zip", buffer_bytes(&zip));
    archive_close(archive);
    assert_fails(verify((Bytes){pak.data, pak.size - 1}, &no_keys, &err),
                 "entry 'inner.zip': the pak is truncated");
    buffer_free(&pak);
    buffer_free(&zip);
}

static void an_entry_whose_name_leads_outside_is_refused(void **state) {
    (void)state;
    const char *names[] = {"../evil", "a/../../evil", "/etc/evil", "..\\evil", "C:\\evil"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        Error err;
        Buffer pak = {0};
        buffer_u32(&pak, 1);
        add_classic(&pak, names[i], text_bytes("x"));
        assert_fails(verify(buffer_bytes(&pak), &no_keys, &err), "evil': its name leads outside");
        buffer_free(&pak);
    }
}

static uint8_t *central_record(Buffer *zip, const char *name) {
    uint8_t *directory = find_text(zip, "PK\1\2");
    return (uint8_t *)memmem(directory, zip->size - (directory - zip->data), name, strlen(name)) -
           46;
}

static void a_zip_edited_on_windows_mounts(void **state) {
    (void)state;
    Error err;
    Buffer zip = load(SAMPLES "sample.zip");
    uint8_t *record = central_record(&zip, "music/song.txt");
    record[5] = 0; // Made by DOS, though its attributes still hold a Unix mode.
    record[46 + 5] = '\\';
    record[46 + 7] = 0x94; // "ö" in code page 437.
    Archive *archive;
    size_t index;
    assert_ok(archive = open_bytes(buffer_bytes(&zip), &no_keys, &err));
    assert_true(archive_find(archive, "music/söng.txt", &index));
    archive_close(archive);
    assert_ok(verify(buffer_bytes(&zip), &no_keys, &err));
    buffer_free(&zip);
}

static void damage_to_a_zip_is_named(void **state) {
    (void)state;
    Error err;
    Buffer zip = load(SAMPLES "sample.zip");
    uint8_t *hello = find_text(&zip, "hello\n"), *record = central_record(&zip, "music/song.txt");
    assert_fails(verify((Bytes){zip.data, hello + 2 - zip.data}, &no_keys, &err),
                 "entry 'hello.txt': the zip is truncated here");
    record[46] = 'n';
    assert_fails(verify(buffer_bytes(&zip), &no_keys, &err), "copies of its name differ");
    record[46] = 'm';
    hello[0] = 'j';
    assert_fails(verify(buffer_bytes(&zip), &no_keys, &err), "entry 'hello.txt': it is corrupt");
    put_number(record + 24, 100 << 20, 4);
    assert_fails(verify(buffer_bytes(&zip), &no_keys, &err), "song.txt': it is corrupt: its sizes");
    put_number(record + 24, 3U << 30, 4);
    assert_fails(verify(buffer_bytes(&zip), &no_keys, &err), "over the limit of 1024 MiB");
    record[10] = 12;
    assert_fails(verify(buffer_bytes(&zip), &no_keys, &err), "compressed with bzip2");
    buffer_free(&zip);
}

static void mend_seven_zip_crcs(Buffer *bytes, size_t header) {
    put_number(bytes->data + 28, libdeflate_crc32(0, bytes->data + header, bytes->size - header),
               4);
    put_number(bytes->data + 8, libdeflate_crc32(0, bytes->data + 12, 20), 4);
}

// With the checksums over them mended, the changes reach the parsers behind.
static void a_forged_index_gives_no_wrong_byte(void **state) {
    (void)state;
    Buffer song = {0}, pak = load(SAMPLES "version1.pak"), seven = load(SAMPLES "plain-header.7z");
    make_song(&song);
    Reader reader = reader_of(buffer_bytes(&seven));
    reader_seek(&reader, 12);
    size_t header = 32 + reader_u64(&reader), index_size = (size_t)(index_end(&pak) - pak.data);
    for (int bit = 0; bit < 8; bit++) {
        for (size_t at = 32; at < index_size; at++) {
            pak.data[at] ^= 1 << bit;
            mend_index_checksum(&pak);
            read_damaged(buffer_bytes(&pak), &no_keys, true, buffer_bytes(&song));
            pak.data[at] ^= 1 << bit;
        }
        for (size_t at = header; at < seven.size; at++) {
            seven.data[at] ^= 1 << bit;
            mend_seven_zip_crcs(&seven, header);
            read_damaged(buffer_bytes(&seven), &no_keys, true, buffer_bytes(&song));
            seven.data[at] ^= 1 << bit;
        }
    }
    buffer_free(&song);
    buffer_free(&pak);
    buffer_free(&seven);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sample_of_each_format_still_opens),
        cmocka_unit_test(no_flipped_bit_gives_a_wrong_byte_and_no_cut_passes),
        cmocka_unit_test(random_files_round_trip_and_pack_to_the_same_bytes),
        cmocka_unit_test(more_blocks_than_the_cache_holds_all_read_right),
        cmocka_unit_test(a_signed_pak_refuses_a_swapped_file_even_with_its_checksums_mended),
        cmocka_unit_test(an_encrypted_pak_shows_neither_names_nor_contents),
        cmocka_unit_test(a_passphrase_is_stretched_with_the_paks_own_salt),
        cmocka_unit_test(damage_to_ghosts_pak_is_named),
        cmocka_unit_test(a_classic_pak_keeps_folders_and_its_later_duplicate_and_may_end_in_a_zip),
        cmocka_unit_test(an_entry_whose_name_leads_outside_is_refused),
        cmocka_unit_test(a_zip_edited_on_windows_mounts),
        cmocka_unit_test(damage_to_a_zip_is_named),
        cmocka_unit_test(a_forged_index_gives_no_wrong_byte),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
