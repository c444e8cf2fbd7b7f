#include "sim/inbox.h"

void inbox_free(Inbox *inbox) {
    buffer_free(&inbox->record.bytes);
    buffer_free(&inbox->pending.bytes);
}

void inbox_begin(Inbox *inbox, const TickRecord *played) {
    buffer_clear(&inbox->record.bytes);
    if (played) record_append(&inbox->record, played);
    inbox->stepping = played ? STEP_PLAYED : STEP_LIVE;
    inbox->steps++;
    inbox->recalled = record_reader(&inbox->record);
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
