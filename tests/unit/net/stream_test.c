#include "support/unit.h"

#include "net/stream.h"

typedef struct {
    NetStream ends[2];
    double now;
    int to_lose; // Of the next packets from the first end.
} Line;

static void to_second(void *context, Bytes packet) {
    Line *line = context;
    assert_true(packet.size <= STREAM_MOST_PACKET);
    if (line->to_lose-- <= 0) stream_receive(&line->ends[1], packet, line->now);
}

static void to_first(void *context, Bytes packet) {
    Line *line = context;
    stream_receive(&line->ends[0], packet, line->now);
}

static Line *open_line(BadLine bad) {
    Line *line = calloc(1, sizeof *line);
    stream_open(&line->ends[0], (NetWire){to_second, NULL, line}, bad, 0);
    stream_open(&line->ends[1], (NetWire){to_first, NULL, line}, (BadLine){0}, 0);
    return line;
}

static void close_line(Line *line) {
    for (int i = 0; i < 2; i++) stream_free(&line->ends[i]);
    free(line);
}

static void tick(Line *line) {
    line->now += 1.0 / 60;
    for (int i = 0; i < 2; i++) stream_flush(&line->ends[i], 0, line->now);
}

static void send_all(BadLine bad, size_t size) {
    Line *line = open_line(bad);
    Rng sent = rng_seeded(1, 0), expected = sent;
    for (size_t given = 0, got = 0; got < size; tick(line)) {
        for (; given < size && line->ends[0].out.size < STREAM_WINDOW; given++)
            buffer_u8(&line->ends[0].out, (uint8_t)rng_next(&sent));
        Buffer *in = &line->ends[1].in;
        for (size_t i = 0; i < in->size; i++, got++)
            if (in->data[i] != (uint8_t)rng_next(&expected)) fail_msg("byte %zu is wrong", got);
        buffer_clear(in);
        assert_true(line->now < 600);
    }
    close_line(line);
}

static void bytes_come_in_order_over_a_line_that_loses_and_reorders(void **state) {
    (void)state;
    send_all((BadLine){0.15, 0.2, 0.3, 1}, 200000);
}

static void places_wrap_round(void **state) {
    (void)state;
    send_all((BadLine){0}, (1 << 24) + 50000);
}

static void three_losses_in_a_row_need_no_round_trip(void **state) {
    (void)state;
    Line *line = open_line((BadLine){0});
    line->ends[0].round_trip = 1;
    line->to_lose = 3;
    for (int i = 0; i < 4; i++, tick(line)) buffer_u8(&line->ends[0].out, (uint8_t)('a' + i));
    assert_string_equal(buffer_text(&line->ends[1].in), "abcd");
    close_line(line);
}

static void the_bad_line_adds_its_delay_to_the_round_trip(void **state) {
    (void)state;
    Line *line = open_line((BadLine){.delay = 0.2});
    for (int i = 0; i < 300; i++, tick(line)) buffer_u8(&line->ends[0].out, 0);
    assert_near(line->ends[0].round_trip, 0.225, 0.026);
    close_line(line);
}

static void packets_past_the_size_or_the_rate_are_ignored(void **state) {
    (void)state;
    Line *line = open_line((BadLine){0});
    NetStream *end = &line->ends[1];
    uint8_t packet[STREAM_MOST_PACKET + 1] = {0};
    stream_receive(end, (Bytes){packet, sizeof packet}, 0);
    assert_int_equal(end->in.size, 0);
    for (int i = 0; i < 250; i++) {
        packet[3] = (uint8_t)i;
        stream_receive(end, (Bytes){packet, 7}, 0);
    }
    assert_int_equal(end->in.size, 200);
    close_line(line);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bytes_come_in_order_over_a_line_that_loses_and_reorders),
        cmocka_unit_test(places_wrap_round),
        cmocka_unit_test(three_losses_in_a_row_need_no_round_trip),
        cmocka_unit_test(the_bad_line_adds_its_delay_to_the_round_trip),
        cmocka_unit_test(packets_past_the_size_or_the_rate_are_ignored),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
