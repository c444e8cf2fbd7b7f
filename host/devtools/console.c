#include "devtools/console.h"

#include "core/text.h"

enum { MOST_TRANSCRIPT = 96 << 10, KEPT_TRANSCRIPT = 64 << 10 };

void console_free(Console *console) {
    buffer_free(&console->transcript);
    for (size_t i = 0; i < CONSOLE_HISTORY; i++) buffer_free(&console->history[i]);
}

static void drop_oldest(Console *console) {
    Buffer *all = &console->transcript;
    const uint8_t *end = all->data + all->size;
    const uint8_t *cut = memchr(end - KEPT_TRANSCRIPT, '\n', KEPT_TRANSCRIPT);
    size_t kept = cut ? (size_t)(end - cut - 1) : 0;
    memmove(all->data, end - kept, kept);
    buffer_truncate(all, kept);
    if (kept == 0) console->open = 0;
}

void console_say(Console *console, Said kind, Bytes text) {
    Buffer *all = &console->transcript;
    if (console->open && console->open != kind) buffer_u8(all, '\n'), console->open = 0;
    for (size_t i = text.size - MIN(text.size, KEPT_TRANSCRIPT); i < text.size; i++) {
        uint8_t c = text.data[i];
        if (!console->open) buffer_u8(all, (uint8_t)kind);
        if (c == '\t') buffer_append_text(all, " ");
        buffer_u8(all, c == '\n' ? c : MAX(c, ' '));
        console->open = c == '\n' ? 0 : kind;
    }
    // Only `print` comes in pieces.
    if (console->open && kind != SAID_PRINTED) buffer_u8(all, '\n'), console->open = 0;
    if (all->size > MOST_TRANSCRIPT) drop_oldest(console);
}

void prompt_free(Prompt *prompt) {
    buffer_free(&prompt->line);
    buffer_free(&prompt->earlier);
    buffer_free(&prompt->draft);
    buffer_free(&prompt->choices);
}

const char *prompt_sign(const Prompt *prompt) { return prompt->earlier.size ? ">> " : "> "; }

void prompt_replace(Prompt *prompt, size_t from, size_t to, Bytes text) {
    Buffer *line = &prompt->line;
    size_t after = line->size - to, size = from + text.size + after;
    if (size > CONSOLE_MAX_LINE || !buffer_extend(line, text.size + 1)) return;
    memmove(line->data + from + text.size, line->data + to, after);
    if (text.size) memcpy(line->data + from, text.data, text.size);
    buffer_truncate(line, size);
    prompt->caret = from + text.size;
}

static const Buffer *recalled(const Console *console, size_t age) {
    return &console->history[(console->history_count - age) % CONSOLE_HISTORY];
}

void prompt_recall(Prompt *prompt, const Console *console, bool older) {
    if (prompt->age == (older ? MIN(console->history_count, CONSOLE_HISTORY) : 0)) return;
    if (prompt->age == 0) buffer_assign(&prompt->draft, buffer_bytes(&prompt->line));
    prompt->age = older ? prompt->age + 1 : prompt->age - 1;
    buffer_assign(&prompt->line,
                  buffer_bytes(prompt->age ? recalled(console, prompt->age) : &prompt->draft));
    prompt->caret = prompt->line.size;
}

void prompt_complete(Prompt *prompt, const PromptTarget *target) {
    Buffer *choices = &prompt->choices;
    buffer_clear(choices);
    if (!target->script) return;
    Bytes before = {(const uint8_t *)buffer_text(&prompt->line), prompt->caret};
    size_t known = target->probe->complete(target->script, target->picked, before, choices);
    Bytes rest = buffer_bytes(choices), common, other;
    if (!text_next_line(&rest, &common)) return;
    bool several = false;
    for (; text_next_line(&rest, &other); several = true) {
        size_t same = 0;
        while (same < MIN(common.size, other.size) && common.data[same] == other.data[same]) same++;
        common.size = same;
    }
    prompt_replace(prompt, prompt->caret - known, prompt->caret, common);
    if (!several) buffer_clear(choices);
}

static void remember(Console *console, const Buffer *line) {
    bool repeats = console->history_count &&
                   text_equals(buffer_bytes(recalled(console, 1)), buffer_text(line));
    if (line->size && !repeats)
        buffer_assign(&console->history[console->history_count++ % CONSOLE_HISTORY],
                      buffer_bytes(line));
}

bool prompt_submit(Prompt *prompt, Console *console, const PromptTarget *target, Buffer *out) {
    buffer_clear(out);
    buffer_printf(out, "%s%s", prompt_sign(prompt), buffer_text(&prompt->line));
    console_say(console, SAID_TYPED, buffer_bytes(out));
    remember(console, &prompt->line);
    // An empty line ends a statement as it is, so that there is a way out of one.
    bool goes_on = prompt->line.size > 0 && prompt->earlier.size < CONSOLE_MAX_LINE;
    buffer_assign(out, buffer_bytes(&prompt->earlier));
    buffer_append_text(out, buffer_text(&prompt->line));
    buffer_clear(&prompt->earlier);
    buffer_clear(&prompt->line);
    buffer_clear(&prompt->choices);
    prompt->caret = prompt->age = 0;
    if (goes_on && target->script &&
        target->probe->is_unfinished(target->script, buffer_bytes(out)))
        buffer_printf(&prompt->earlier, "%s\n", buffer_text(out));
    return prompt->earlier.size == 0 && out->size > 0;
}
