#include "sim/inbox.h"

#include "core/checksum.h"
#include "core/text.h"

void inbox_free(Inbox *inbox) {
    buffer_free(&inbox->record.bytes);
    buffer_free(&inbox->pending.bytes);
    inbox_set_replay(inbox, false);
}

void inbox_begin(Inbox *inbox, const TickRecord *played) {
    buffer_clear(&inbox->record.bytes);
    if (played) record_append(&inbox->record, played);
    inbox->stepping = played ? STEP_PLAYED : STEP_LIVE;
    inbox->steps++;
    inbox->recalled = inbox->answered = record_reader(&inbox->record);
}

Stepping inbox_set_stepping(Inbox *inbox, Stepping stepping) {
    Stepping before = inbox->stepping;
    inbox->stepping = stepping;
    return before;
}

bool inbox_recall(Inbox *inbox, Bytes *out) {
    if (inbox->stepping != STEP_PLAYED) return false;
    if (record_next(&inbox->recalled, RECORD_READ, out)) return true;
    inbox->stepping = STEP_LIVE; // Edited code reads more than was recorded.
    return false;
}

void inbox_remember(Inbox *inbox, Bytes outcome) {
    if (inbox->stepping == STEP_LIVE) record_add(&inbox->record, RECORD_READ, outcome);
}

static Bytes exchange_in_draw(Inbox *inbox, const char *question, Bytes answer) {
    uint32_t place;
    if (name_map_get(&inbox->shown_places, question, &place)) return inbox->shown.items[place];
    if (inbox->draw_answers) {
        buffer_sized(inbox->draw_answers, text_bytes(question));
        buffer_sized(inbox->draw_answers, answer);
    }
    return answer;
}

Bytes inbox_exchange(Inbox *inbox, const char *question, Bytes answer) {
    if (inbox->stepping == STEP_NONE) return exchange_in_draw(inbox, question, answer);
    uint32_t hash = (uint32_t)checksum_add(0, question, strlen(question));
    if (inbox->stepping == STEP_LIVE) {
        Buffer *record = &inbox->record.bytes;
        buffer_u8(record, RECORD_ANSWER);
        buffer_varint(record, sizeof hash + answer.size);
        buffer_u32(record, hash);
        buffer_append(record, answer.data, answer.size);
        return answer;
    }
    Reader ahead = inbox->answered;
    for (Bytes entry; record_next(&ahead, RECORD_ANSWER, &entry);) {
        Reader reader = reader_of(entry);
        if (reader_u32(&reader) != hash || reader.failed) continue;
        inbox->answered = ahead;
        return reader_take(&reader, reader_left(&reader));
    }
    return answer;
}

void inbox_show(Inbox *inbox, Bytes question, Bytes answer, bool replaces) {
    Buffer name = {0};
    buffer_assign(&name, question);
    uint32_t place = (uint32_t)inbox->shown.count;
    if (name_map_get(&inbox->shown_places, buffer_text(&name), &place)) {
        if (replaces) inbox->shown.items[place] = answer;
    } else if (ARRAY_PUSH(&inbox->shown, answer) &&
               !name_map_put(&inbox->shown_places, buffer_text(&name), place)) {
        inbox->shown.count--;
    }
    buffer_free(&name);
}

void inbox_set_replay(Inbox *inbox, bool is_replay) {
    inbox->is_replay = is_replay;
    inbox->difference.message[0] = 0;
    name_map_free(&inbox->shown_places);
    ARRAY_FREE(&inbox->shown);
}
