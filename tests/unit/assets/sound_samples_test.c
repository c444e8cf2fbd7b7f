// Every target must decode a file to the very same samples. Those in tests/samples/sound hold 600
// Hz on the left and 1500 Hz on the right, at half of full scale, but for the tracker module.
#include "assets/sound.h"
#include "support/unit.h"

#include <math.h>
#include <zlib.h>

#define MOST_FRAMES 48000

static void each_sample_decodes_to_its_tones_and_its_checksum(void **state) {
    (void)state;
    static const struct {
        const char *name;
        int frames;
        double error; // The most that a sample may be off the tone, or 0 if it holds none.
        uint32_t checksum;
    } files[] = {
        {"24-bit.wav", 480, 4e-5, 0x11F7FC83},  {"ms.wav", 2036, 0.02, 0x54E28007},
        {"ima.wav", 2041, 0.02, 0x74106E42},    {"float.aifc", 480, 4e-5, 0x11F7FC83},
        {"ima.aifc", 640, 0.02, 0x012A47E8},    {"12-bit.flac", 480, 3e-4, 0xA391DCDD},
        {"32-bit.flac", 480, 4e-5, 0x11F7FC83}, {"flac.ogg", 480, 4e-5, 0x11F7FC83},
        {"vorbis.ogg", 4800, 0.05, 0xD138E574}, {"tone.opus", 4800, 0.05, 0x4E8128DC},
        {"tagged.mp3", 4800, 0.05, 0xCFC5620A}, {"tune.mod", 46080, 0, 0x2B0035D8},
    };
    static int16_t samples[MOST_FRAMES * 2];
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        Error err;
        Buffer file = {0};
        SoundStream *stream;
        assert_ok(os_read_file(unit_path("tests/samples/sound", files[i].name), &file, &err));
        assert_ok(stream = sound_stream_open(buffer_bytes(&file), &err));
        assert_int_equal(sound_stream_read(stream, samples, MOST_FRAMES), files[i].frames);
        for (int at = 2 * 400; files[i].error > 0 && at < 2 * 480; at++) {
            int frame = at / 2;
            double tone = 0.5 * sin(2 * M_PI * (at % 2 ? 1500 : 600) * frame / 48000);
            assert_near(samples[at] / 32768.0, tone, files[i].error);
        }
        assert_int_equal(crc32(0, (const Bytef *)samples, (uInt)files[i].frames * 4),
                         files[i].checksum);
        sound_stream_close(stream);
        buffer_free(&file);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_sample_decodes_to_its_tones_and_its_checksum),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
