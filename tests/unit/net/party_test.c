#include "support/unit.h"

#include "net/gathering.h"
#include "net/timing.h"

static const BadLine good, bad = {0.15, 0.03, 0.05};

static Gathering *start(int players, BadLine line) {
    Gathering *all = gathering_create(players, line);
    for (int i = 1; i < players; i++)
        gathering_join(all, (const char *[]){"", "Bo", "Cy", "Di"}[i], true, line);
    for (int i = 0; i < players; i++) party_send_ready(&all->members[i], true);
    gathering_wait(all, 2);
    for (int i = 0; i < players; i++) assert_int_equal(party_self(&all->members[i])->player, i + 1);
    return all;
}

static void press(Party *party, int ticks, uint8_t level) {
    for (int i = 0; i < ticks; i++) party_send_frame(party, &(InputFrame){{level}});
}

static InputFrame frame_at(const Party *party, int player, int64_t tick) {
    Playhead head = playhead_start(party);
    while (head.tick < tick) playhead_step(&head, party);
    return head.frames[player - 1];
}

static void a_match_waits_until_enough_players_are_ready(void **state) {
    (void)state;
    Gathering *all = gathering_create(2, good);
    Party *ada = all->members;
    party_send_ready(ada, true);
    party_send_ready(gathering_join(all, "Watcher", false, good), true);
    Party *bo = gathering_join(all, "Bo\033[2J", true, good);
    gathering_wait(all, 1);
    assert_false(ada->playing);
    party_send_ready(bo, true);
    gathering_wait(all, 1);
    assert_true(ada->playing);
    assert_string_equal(ada->tracks[1].name, "Bo?[2J");
    gathering_free(all);
}

static void input_counts_only_for_its_sender(void **state) {
    (void)state;
    Gathering *all = start(2, good);
    Party *ada = all->members, *bo = ada + 1, *watcher = gathering_join(all, "", false, good);
    link_send(&watcher->link, (Bytes){(uint8_t[]){0x80, 99}, 2});
    party_send_return(watcher, 1);
    party_send_return(bo, 1);
    party_send_done(watcher);
    link_send(&bo->link, (Bytes){(uint8_t[]){0x80 + FRAME_PRESENT, 0, 0x80, 7}, 4});
    gathering_wait(all, 1);
    assert_true(ada->playing);
    assert_int_equal(ada->tracks[0].count, 0);
    assert_int_equal(ada->tracks[1].count, 1);
    assert_int_equal(frame_at(ada, 2, 1).bytes[0], 7);
    assert_int_equal(frame_at(ada, 2, 1).bytes[FRAME_PRESENT], 1);
    gathering_free(all);
}

static void all_agree_on_the_ticks_of_a_drop_and_a_return(void **state) {
    (void)state;
    Gathering *all = start(3, bad);
    Party *ada = all->members, *bo = ada + 1, *cy = ada + 2;
    for (int tick = 0; tick < 50; tick++, gathering_wait(all, 0.016))
        for (int i = 0; i < 3; i++) press(ada + i, 1, 255);
    gathering_leave(cy); // Its last frames are still on their way.
    gathering_wait(all, 2);
    int64_t gone = ada->tracks[2].count;
    assert_in_range(gone, 30, 50);
    Party *again = gathering_join(all, "Cy", true, bad);
    assert_int_equal(party_vacancy(again), 3);
    party_send_return(again, 3);
    gathering_wait(all, 2);
    int64_t back = 50 + PARTY_MOST_UNLOGGED + 1;
    for (const Party *const *party = (const Party *[]){ada, bo, again, NULL}; *party; party++) {
        assert_int_equal(frame_at(*party, 3, gone - 1).bytes[0], 255);
        assert_int_equal(frame_at(*party, 3, gone).bytes[0], 0);
        assert_int_equal(frame_at(*party, 3, gone).bytes[FRAME_PRESENT], 0);
        assert_int_equal(frame_at(*party, 3, back - 1).bytes[FRAME_PRESENT], 0);
        assert_int_equal(frame_at(*party, 3, back).bytes[FRAME_PRESENT], 1);
    }
    gathering_free(all);
}

static void a_silent_player_is_dropped(void **state) {
    (void)state;
    Gathering *all = start(2, good);
    all->members[1].link.stream.line.loss = 1;
    gathering_wait(all, NET_TIMEOUT - 1);
    assert_true(all->members[0].tracks[1].open);
    gathering_wait(all, 2);
    assert_false(all->members[0].tracks[1].open);
    assert_string_not_equal(all->members[1].link.trouble.message, "");
    gathering_free(all);
}

static void
a_member_who_floods_is_slowed_and_one_who_sends_too_much_at_once_is_dropped(void **state) {
    (void)state;
    static const uint8_t junk[ROOM_MOST_MESSAGE + 1] = {100};
    Gathering *all = start(2, good);
    Party *ada = all->members, *bo = ada + 1, *cy = gathering_join(all, "Cy", false, good);
    for (int i = 0; i < 2000; i++) link_send(&cy->link, (Bytes){junk, 1000});
    link_send(&bo->link, (Bytes){junk, sizeof junk});
    gathering_wait(all, 5);
    assert_in_range(ada->link.read, 100000, 2 * ROOM_MOST_MESSAGE + 5 * 8192 + 1000);
    assert_false(ada->tracks[1].open);
    gathering_free(all);
}

static void a_full_room_refuses(void **state) {
    (void)state;
    Gathering *all = gathering_create(2, good);
    for (int i = 1; i < ROOM_MOST_MEMBERS; i++)
        assert_true(gathering_join(all, "", false, good)->is_in);
    assert_string_equal(gathering_join(all, "", false, good)->link.trouble.message,
                        "the room is full");
    gathering_free(all);
}

// The second player starts 6 ticks late, on a clock that is 1% slow. Returns the input delay.
static int keep_time(BadLine line, bool lockstep) {
    Gathering *all = start(2, line);
    Clockwork clocks[2] = {0};
    double owed[2] = {0, -6};
    int64_t present[2] = {0};
    for (double end = all->now + 30; all->now < end;) {
        double then = all->now;
        gathering_wait(all, 0.001);
        for (int i = 0; i < 2; i++) {
            Party *party = &all->members[i];
            owed[i] += (all->now - then) * 60 * (1 + clocks[i].haste) * (i ? 0.99 : 1);
            if (owed[i] < 1) continue;
            owed[i]--;
            clockwork_tick(&clocks[i], party, present[i]++, lockstep);
            press(party, (int)(present[i] + clocks[i].delay - party->tracks[i].count), 0);
        }
    }
    assert_near((double)present[0] + owed[0], (double)present[1] + owed[1], 1.5);
    gathering_free(all);
    return clocks[0].delay;
}

static void clocks_come_into_step_and_the_delay_follows_the_line(void **state) {
    (void)state;
    assert_int_equal(keep_time(good, false), 1);
    assert_int_equal(keep_time((BadLine){0.075, 0.015, 0.05}, false), 2);
    assert_in_range(keep_time((BadLine){0.075, 0.015, 0.05}, true), 7, 9);
    assert_in_range(keep_time((BadLine){.delay = 0.2}, false), 6, 9);
}

static void a_code_may_be_typed_loosely(void **state) {
    (void)state;
    Error err;
    char code[ROOM_CODE_LENGTH + 1];
    assert_ok(room_code_parse(" 2k7q-omxd 94lI", code, &err));
    assert_string_equal(room_code_show(code).text, "2K7Q-0MXD-9411");
    assert_int_equal(room_code_relay(code), 2);
    assert_fails(room_code_parse("2K7Q-0MXD-941", code, &err), "is no room code");
    assert_fails(room_code_parse("2K7Q-0MXD-941!", code, &err), "is no room code");
    assert_fails(room_code_parse("2K7Q-0MXD-94111", code, &err), "is no room code");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_match_waits_until_enough_players_are_ready),
        cmocka_unit_test(input_counts_only_for_its_sender),
        cmocka_unit_test(all_agree_on_the_ticks_of_a_drop_and_a_return),
        cmocka_unit_test(a_silent_player_is_dropped),
        cmocka_unit_test(
            a_member_who_floods_is_slowed_and_one_who_sends_too_much_at_once_is_dropped),
        cmocka_unit_test(a_full_room_refuses),
        cmocka_unit_test(clocks_come_into_step_and_the_delay_follows_the_line),
        cmocka_unit_test(a_code_may_be_typed_loosely),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
