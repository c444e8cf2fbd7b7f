// Each decoder against libsndfile, which also writes the files, and against files that other
// programs have changed.
#include "audio/rig.h"

#include <ogg/ogg.h>
#include <sndfile.h>

enum { RATE = 48000, FRAMES = 30000 };

static const int MP3 = SF_FORMAT_MPEG | SF_FORMAT_MPEG_LAYER_III;

typedef struct {
    SoundFormat format;
    int16_t samples[2 * FRAMES * 2];
} Decoded;

// A rising tone, which differs between the sides. The caller frees the bytes.
static Buffer encode(const char *path, int format, int channels) {
    static float samples[FRAMES * 2];
    Error err;
    Buffer bytes = {0};
    for (int i = 0; i < FRAMES * channels; i++) {
        int frame = i / channels;
        samples[i] = (float)(0.6 * sin(frame * (0.02 + frame * 1e-6) * (1 + i % channels)));
    }
    SNDFILE *file = sf_open(path, SFM_WRITE, &(SF_INFO){0, RATE, channels, format});
    assert_non_null(file);
    assert_int_equal(sf_writef_float(file, samples, FRAMES), FRAMES);
    sf_close(file);
    assert_ok(os_read_file(path, &bytes, &err));
    return bytes;
}

static Buffer encoded(int format) { return encode(unit_path(unit_folder(), "a"), format, 2); }

static const Decoded *decode(Bytes file, Decoded *out) {
    Error err;
    SoundStream *stream;
    assert_ok(stream = sound_stream_open(file, &err));
    out->format = sound_stream_format(stream);
    assert_int_equal(sound_stream_read(stream, out->samples, 2 * FRAMES), out->format.frames);
    sound_stream_close(stream);
    return out;
}

static Decoded plain, changed;

static void assert_same_sound(Buffer *original, Buffer *other) {
    decode(buffer_bytes(original), &plain);
    assert_int_equal(decode(buffer_bytes(other), &changed)->format.frames, plain.format.frames);
    assert_memory_equal(changed.samples, plain.samples, (size_t)plain.format.frames * 4);
    buffer_free(other);
}

static void check_against_libsndfile(const char *path, int tolerance) {
    static float expected[2 * FRAMES * 2];
    SF_INFO info = {0};
    SNDFILE *file = sf_open(path, SFM_READ, &info);
    assert_int_equal(sf_readf_float(file, expected, 2 * FRAMES), plain.format.frames);
    sf_close(file);
    assert_int_equal(plain.format.rate, info.samplerate);
    assert_int_equal(plain.format.channels, info.channels);
    for (int i = 0; i < plain.format.frames * info.channels; i++)
        assert_near(plain.samples[i], expected[i] * 32768, 0.5 + tolerance);
}

static void check_seeking(Bytes file, int tolerance) {
    Error err;
    SoundStream *stream = sound_stream_open(file, &err);
    const int places[] = {FRAMES - 100, 12345, 0, 1, 20000};
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        int16_t samples[100 * 2];
        int channels = plain.format.channels;
        assert_true(sound_stream_seek(stream, places[i]));
        assert_int_equal(sound_stream_read(stream, samples, 100), 100);
        for (int at = 0; at < 100 * channels; at++)
            assert_near(samples[at], plain.samples[places[i] * channels + at], tolerance);
    }
    sound_stream_close(stream);
}

static void every_encoding_decodes_and_seeks_to_the_right_samples(void **state) {
    (void)state;
    const int shared[] = {SF_FORMAT_PCM_U8,   SF_FORMAT_PCM_16,        SF_FORMAT_PCM_24,
                          SF_FORMAT_PCM_32,   SF_FORMAT_FLOAT,         SF_FORMAT_DOUBLE,
                          SF_FORMAT_ULAW,     SF_FORMAT_ALAW,          SF_FORMAT_IMA_ADPCM,
                          SF_FORMAT_MS_ADPCM, SF_FORMAT_PCM_S8,        SF_FORMAT_VORBIS,
                          SF_FORMAT_OPUS,     SF_FORMAT_MPEG_LAYER_III};
    const int containers[] = {SF_FORMAT_WAV,
                              SF_FORMAT_WAV | SF_ENDIAN_BIG,
                              SF_FORMAT_WAVEX,
                              SF_FORMAT_AIFF,
                              SF_FORMAT_AIFF | SF_ENDIAN_LITTLE,
                              SF_FORMAT_FLAC,
                              SF_FORMAT_OGG,
                              SF_FORMAT_MPEG};
    const char *path = unit_path(unit_folder(), "a");
    int tried = 0;
    for (size_t i = 0; i < COUNT_OF(shared) * COUNT_OF(containers) * 2; i++) {
        int encoding = shared[i / 2 % COUNT_OF(shared)], channels = 1 + (int)i % 2;
        int format = encoding | containers[i / 2 / COUNT_OF(shared)];
        if (!sf_format_check(&(SF_INFO){0, RATE, channels, format})) continue;
        if (encoding == SF_FORMAT_MPEG_LAYER_III && format != MP3) continue; // It writes no other.
        Buffer file = encode(path, format, channels);
        bool lossy = encoding == SF_FORMAT_OPUS || format == MP3 || encoding == SF_FORMAT_VORBIS;
        decode(buffer_bytes(&file), &plain);
        check_against_libsndfile(path, lossy);
        // Opus only nears the same samples after a seek.
        check_seeking(buffer_bytes(&file), encoding == SF_FORMAT_OPUS ? 4 : 0);
        buffer_free(&file);
        tried++;
    }
    assert_true(tried > 80);
}

static void an_mp3_is_found_among_junk_and_counted_without_its_header(void **state) {
    (void)state;
    Buffer file = encoded(MP3), other = {0};
    for (int i = 0; i < 3000; i++) buffer_u8(&other, i < 1000 ? 0 : (uint8_t)(i * i >> 3));
    buffer_append(&other, file.data, file.size);
    buffer_append_text(&other, "TAG and more");
    assert_same_sound(&file, &other);

    // The header is a frame of its own, and tells of 1105 frames to drop from the start.
    const uint8_t *second = memmem(file.data + 4, file.size - 4, file.data, 2);
    decode((Bytes){second, file.size - (size_t)(second - file.data)}, &changed);
    assert_int_equal(changed.format.frames, 28 * 1152);
    assert_memory_equal(changed.samples + 1105 * 2, plain.samples, FRAMES * 4);
    Error err;
    assert_fails(sound_stream_open((Bytes){file.data, file.size / 2}, &err), "cut short");
    buffer_free(&file);
}

static void append_page(Buffer *out, ogg_stream_state *stream, const char *packet) {
    ogg_page page;
    ogg_stream_packetin(stream, &(ogg_packet){(unsigned char *)packet, (long)strlen(packet)});
    assert_true(ogg_stream_flush(stream, &page));
    buffer_append(out, page.header, (size_t)page.header_len);
    buffer_append(out, page.body, (size_t)page.body_len);
}

static void an_ogg_files_cover_picture_is_passed_over(void **state) {
    (void)state;
    for (int opus = 0; opus < 2; opus++) {
        Buffer file = encoded(SF_FORMAT_OGG | (opus ? SF_FORMAT_OPUS : SF_FORMAT_VORBIS)),
               other = {0};
        size_t first_page = 28 + file.data[27];
        ogg_stream_state picture;
        ogg_stream_init(&picture, 7);
        append_page(&other, &picture, "\x80theora");
        buffer_append(&other, file.data, first_page);
        append_page(&other, &picture, "\x81theora");
        buffer_append(&other, file.data + first_page, file.size - first_page);
        append_page(&other, &picture, "a picture");
        ogg_stream_clear(&picture);
        assert_same_sound(&file, &other);
        buffer_free(&file);
    }
}

static void an_ogg_file_that_is_cut_short_is_refused(void **state) {
    (void)state;
    Error err;
    Buffer file = {0};
    assert_ok(os_read_file("docs/examples/theme.ogg", &file, &err));
    assert_fails(sound_stream_open((Bytes){file.data, file.size - 10}, &err), "cut short");
    buffer_free(&file);
}

static void a_flac_file_need_not_state_its_length(void **state) {
    (void)state;
    Buffer file = encoded(SF_FORMAT_FLAC | SF_FORMAT_PCM_16), other = {0};
    buffer_append(&other, file.data, file.size);
    memset(other.data + 22, 0, 4);
    assert_same_sound(&file, &other);
    buffer_free(&file);
}

static void add_user_text(Buffer *tag, const char *text) {
    buffer_append(tag, "TXXX\0\0\0", 7);
    buffer_u32(tag, (uint32_t)strlen(text) + 1); // The size's last byte, flags and an encoding.
    for (; *text; text++) buffer_u8(tag, *text == '=' ? 0 : (uint8_t)*text);
}

static void loop_tags_have_many_spellings(void **state) {
    (void)state;
    const struct {
        const char *first, *second;
        int start, end;
    } cases[] = {
        {"LOOPSTART=100", "LOOPLENGTH=200", 100, 300},
        {"loop_end=300", "Loop-Start= 100 ", 100, 300},
        {"LOOP START=0.25", "LOOP_END=0:00.5", 12000, 24000},
        {"LOOP_BEGIN=00:00:00.125", "LOOP_LENGTH=.25", 6000, 18000},
        {"LOOPSTART=100", "LOOPEND=1:00", 100, FRAMES},
        {"LOOPSTART=-5", "LOOPEND=soon", 0, FRAMES},
        {"NOLOOPSTART=100", "LOOPEND=1e99", 0, FRAMES},
    };
    Buffer file = encoded(MP3);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Buffer tagged = {0};
        buffer_append(&tagged, "ID3\3\0\0\0\0\0\0", 10);
        add_user_text(&tagged, cases[i].first);
        add_user_text(&tagged, cases[i].second);
        tagged.data[9] = (uint8_t)(tagged.size - 10);
        buffer_append(&tagged, file.data, file.size);
        assert_same_sound(&file, &tagged);
        assert_int_equal(changed.format.loop_start, cases[i].start);
        assert_int_equal(changed.format.loop_end, cases[i].end);
    }
    buffer_free(&file);
}

static void an_aiff_files_sustain_loop_is_its_loop(void **state) {
    (void)state;
    static const char chunks[] = "MARK\0\0\0\x14\0\2"
                                 "\0\7\0\0\0\x64\2ab\0"
                                 "\0\3\0\0\1\x2C\0\0"
                                 "INST\0\0\0\x14\0\0\0\0\0\0\0\0"
                                 "\0\1\0\7\0\3"
                                 "\0\0\0\0\0";
    Buffer file = encoded(SF_FORMAT_AIFF | SF_FORMAT_PCM_16);
    buffer_append(&file, chunks, sizeof chunks);
    assert_int_equal(decode(buffer_bytes(&file), &plain)->format.loop_start, 100);
    assert_int_equal(plain.format.loop_end, 300);
    buffer_free(&file);
}

static const Music *module_of(AudioRig *rig, const char *name, Bytes bytes) {
    unit_write_bytes(rig->folder, name, bytes);
    return assets_data(rig->assets, audio_rig_load(rig, &music_kind, name), &music_kind);
}

static void older_kinds_of_mod_load_and_a_jump_is_the_loop(void **state) {
    enum { ORDERS = 950, SIGNATURE = 1080, PATTERN = 1084 };
    AudioRig *rig = *state;
    Error err;
    Buffer file = {0}, oldest = {0};
    assert_ok(os_read_file(audio_write_module(rig->folder, "a.mod"), &file, &err));
    buffer_append(&oldest, file.data, 470);
    buffer_append(&oldest, file.data + ORDERS, 130);
    buffer_append(&oldest, file.data + PATTERN, file.size - PATTERN);
    Bytes made = module_of(rig, "oldest.mod", buffer_bytes(&oldest))->file;
    assert_int_equal(made.size, file.size);
    assert_memory_equal(made.data, file.data, file.size);

    memcpy(file.data + SIGNATURE, "FLT4", 4);
    file.data[ORDERS] = 3;     // The pattern three times,
    file.data[ORDERS + 1] = 1; // and then from the second.
    const Music *music = module_of(rig, "flt.mod", buffer_bytes(&file));
    assert_near(sound_seconds(&music->format), 3 * 7.68, 1e-9);
    assert_near((double)music->format.loop_start / RATE, 7.68, 1e-9);
    assert_fails(sound_stream_open((Bytes){made.data, PATTERN + 9}, &err),
                 "module file is damaged");
    buffer_free(&file);
    buffer_free(&oldest);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_encoding_decodes_and_seeks_to_the_right_samples),
        cmocka_unit_test(an_mp3_is_found_among_junk_and_counted_without_its_header),
        cmocka_unit_test(an_ogg_files_cover_picture_is_passed_over),
        cmocka_unit_test(an_ogg_file_that_is_cut_short_is_refused),
        cmocka_unit_test(a_flac_file_need_not_state_its_length),
        cmocka_unit_test(loop_tags_have_many_spellings),
        cmocka_unit_test(an_aiff_files_sustain_loop_is_its_loop),
        AUDIO_TEST(older_kinds_of_mod_load_and_a_jump_is_the_loop),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
