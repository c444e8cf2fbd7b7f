// One block of BC7, also called BPTC.
#include "assets/image/formats.h"

// The widths of a mode's fields, in bits and in the order that they are stored.
typedef struct {
    int subsets;
    int partition, rotation, index_choice, color, alpha;
    int own_low, shared_low; // A further low bit for each end colour, or for each pair of them.
    int index, second_index;
} Bc7Mode;

static const Bc7Mode modes[8] = {
    {3, 4, 0, 0, 4, 0, 1, 0, 3, 0}, {2, 6, 0, 0, 6, 0, 0, 1, 3, 0}, {3, 6, 0, 0, 5, 0, 0, 0, 2, 0},
    {2, 6, 0, 0, 7, 0, 1, 0, 2, 0}, {1, 0, 2, 1, 5, 6, 0, 0, 2, 3}, {1, 0, 2, 0, 7, 8, 0, 0, 2, 2},
    {1, 0, 0, 0, 7, 7, 1, 0, 4, 0}, {2, 6, 0, 0, 5, 5, 1, 0, 2, 0},
};

// The format's partitions, the first pixel in the lowest bits: each pixel's subset, and the anchor
// pixels, whose indices are a bit shorter.
static const uint16_t subsets_of_2[64] = {
    0xCCCC, 0x8888, 0xEEEE, 0xECC8, 0xC880, 0xFEEC, 0xFEC8, 0xEC80, 0xC800, 0xFFEC, 0xFE80,
    0xE800, 0xFFE8, 0xFF00, 0xFFF0, 0xF000, 0xF710, 0x008E, 0x7100, 0x08CE, 0x008C, 0x7310,
    0x3100, 0x8CCE, 0x088C, 0x3110, 0x6666, 0x366C, 0x17E8, 0x0FF0, 0x718E, 0x399C, 0xAAAA,
    0xF0F0, 0x5A5A, 0x33CC, 0x3C3C, 0x55AA, 0x9696, 0xA55A, 0x73CE, 0x13C8, 0x324C, 0x3BDC,
    0x6996, 0xC33C, 0x9966, 0x0660, 0x0272, 0x04E4, 0x4E40, 0x2720, 0xC936, 0x936C, 0x39C6,
    0x639C, 0x9336, 0x9CC6, 0x817E, 0xE718, 0xCCF0, 0x0FCC, 0x7744, 0xEE22};
static const uint16_t anchors_of_2[64] = {
    0x8001, 0x8001, 0x8001, 0x8001, 0x8001, 0x8001, 0x8001, 0x8001, 0x8001, 0x8001, 0x8001,
    0x8001, 0x8001, 0x8001, 0x8001, 0x8001, 0x8001, 0x0005, 0x0101, 0x0005, 0x0005, 0x0101,
    0x0101, 0x8001, 0x0005, 0x0101, 0x0005, 0x0005, 0x0101, 0x0101, 0x0005, 0x0005, 0x8001,
    0x8001, 0x0041, 0x0101, 0x0005, 0x0101, 0x8001, 0x8001, 0x0005, 0x0101, 0x0005, 0x0005,
    0x0005, 0x8001, 0x8001, 0x0041, 0x0041, 0x0005, 0x0041, 0x0101, 0x8001, 0x8001, 0x0005,
    0x0005, 0x8001, 0x8001, 0x8001, 0x8001, 0x8001, 0x0005, 0x0005, 0x8001};
static const uint32_t subsets_of_3[64] = {
    0xAA685050, 0x6A5A5040, 0x5A5A4200, 0x5450A0A8, 0xA5A50000, 0xA0A05050, 0x5555A0A0, 0x5A5A5050,
    0xAA550000, 0xAA555500, 0xAAAA5500, 0x90909090, 0x94949494, 0xA4A4A4A4, 0xA9A59450, 0x2A0A4250,
    0xA5945040, 0x0A425054, 0xA5A5A500, 0x55A0A0A0, 0xA8A85454, 0x6A6A4040, 0xA4A45000, 0x1A1A0500,
    0x0050A4A4, 0xAAA59090, 0x14696914, 0x69691400, 0xA08585A0, 0xAA821414, 0x50A4A450, 0x6A5A0200,
    0xA9A58000, 0x5090A0A8, 0xA8A09050, 0x24242424, 0x00AA5500, 0x24924924, 0x24499224, 0x50A50A50,
    0x500AA550, 0xAAAA4444, 0x66660000, 0xA5A0A5A0, 0x50A050A0, 0x69286928, 0x44AAAA44, 0x66666600,
    0xAA444444, 0x54A854A8, 0x95809580, 0x96969600, 0xA85454A8, 0x80959580, 0xAA141414, 0x96960000,
    0xAAAA1414, 0xA05050A0, 0xA0A5A5A0, 0x96000000, 0x40804080, 0xA9A8A9A8, 0xAAAAAA44, 0x2A4A5254};
static const uint16_t anchors_of_3[64] = {
    0x8009, 0x0109, 0x8101, 0x8009, 0x8101, 0x8009, 0x8009, 0x8101, 0x8101, 0x8101, 0x8041,
    0x8041, 0x8041, 0x8021, 0x8009, 0x0109, 0x8009, 0x0109, 0x8101, 0x8009, 0x8009, 0x0109,
    0x8041, 0x0501, 0x0029, 0x8101, 0x0141, 0x0441, 0x8101, 0x8021, 0x8401, 0x8101, 0x8101,
    0x8009, 0x8009, 0x0421, 0x0441, 0x0501, 0x0301, 0x8401, 0x8041, 0x8009, 0x8101, 0x8021,
    0x8009, 0x8041, 0x8041, 0x8101, 0x8009, 0x8009, 0x8021, 0x8021, 0x8021, 0x8101, 0x8021,
    0x8401, 0x8021, 0x8401, 0x8101, 0xA001, 0x8009, 0x9001, 0x8009, 0x0109};

typedef struct {
    const uint8_t *bytes;
    int at;
} Bits;

static int take(Bits *bits, int count) {
    int value = 0;
    for (int i = 0; i < count; i++, bits->at++)
        value |= (bits->bytes[bits->at / 8] >> bits->at % 8 & 1) << i;
    return value;
}

static void read_ends(Bits *bits, const Bc7Mode *mode, int ends[6][4]) {
    int count = mode->subsets * 2, extra = mode->own_low + mode->shared_low, low = 0;
    for (int channel = 0; channel < 4; channel++)
        for (int i = 0; i < count; i++)
            ends[i][channel] = take(bits, channel < 3 ? mode->color : mode->alpha);
    for (int i = 0; i < count; i++) {
        if (mode->own_low || i % 2 == 0) low = take(bits, extra);
        for (int channel = 0; channel < 4; channel++) {
            int width = (channel < 3 ? mode->color : mode->alpha) + extra;
            int value = (ends[i][channel] << extra | low) << (8 - width);
            ends[i][channel] = channel == 3 && !mode->alpha ? 255 : value | value >> width;
        }
    }
}

// How far each pixel lies from one end colour to the other, in 64ths.
static void read_weights(Bits *bits, int width, unsigned anchors, int weights[16]) {
    int last = (1 << width) - 1;
    for (int i = 0; i < 16; i++)
        weights[i] = (take(bits, width - (int)(anchors >> i & 1)) * 64 + last / 2) / last;
}

void image_decode_bc7_block(const uint8_t *in, uint8_t out[16][4]) {
    if (in[0] == 0) { // A reserved mode, which is transparent.
        for (int i = 0; i < 64; i++) out[i / 4][i % 4] = 0;
        return;
    }
    Bits bits = {in, __builtin_ctz(in[0]) + 1};
    const Bc7Mode *mode = &modes[bits.at - 1];
    int partition = take(&bits, mode->partition), rotation = take(&bits, mode->rotation);
    int for_color = take(&bits, mode->index_choice), ends[6][4] = {{0}}, weights[2][16];
    int for_alpha = mode->second_index ? !for_color : 0;
    read_ends(&bits, mode, ends);
    unsigned anchors = mode->subsets == 3   ? anchors_of_3[partition]
                       : mode->subsets == 2 ? anchors_of_2[partition]
                                            : 1;
    read_weights(&bits, mode->index, anchors, weights[0]);
    if (mode->second_index) read_weights(&bits, mode->second_index, anchors, weights[1]);
    for (int i = 0; i < 16; i++) {
        size_t subset = mode->subsets == 3   ? subsets_of_3[partition] >> 2 * i & 3
                        : mode->subsets == 2 ? subsets_of_2[partition] >> i & 1
                                             : 0;
        const int *from = ends[2 * subset], *to = ends[2 * subset + 1];
        for (int channel = 0; channel < 4; channel++) {
            int weight = weights[channel < 3 ? for_color : for_alpha][i];
            // A rotation swaps alpha with one of the colours.
            int place = !rotation                 ? channel
                        : channel == 3            ? rotation - 1
                        : channel == rotation - 1 ? 3
                                                  : channel;
            out[i][place] =
                (uint8_t)(((64 - weight) * from[channel] + weight * to[channel] + 32) >> 6);
        }
    }
}
