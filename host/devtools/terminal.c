#include "devtools/terminal.h"

#include "core/plain.h"
#include "core/text.h"
#include "platform/terminal.h"

#define CONTROL(letter) ((letter) - '@')
#define ERASE_LINE "\r\033[K"
enum { ESCAPE = 27, RUBOUT = 127, ERASE_AHEAD = 256, MOST_CHOICES = 200 };

// Only for this file's own constants.
static void send_controls(const char *controls) {
    plain_print(text_bytes(controls), "\r\033", stdout);
}

void terminal_open(Terminal *terminal) {
    terminal->open = os_terminal_is_input();
    terminal->edits = terminal->open && os_terminal_is_output();
}

void terminal_make_way(Terminal *terminal, Bytes text) {
    if (terminal->shown) send_controls(ERASE_LINE);
    terminal->shown = false;
    if (text.size) terminal->mid_line = text.data[text.size - 1] != '\n';
}

void terminal_close(Terminal *terminal) {
    terminal_make_way(terminal, (Bytes){0});
    fflush(stdout);
    if (terminal->edits) os_terminal_restore();
    prompt_free(&terminal->prompt);
    *terminal = (Terminal){0};
}

static size_t step(const Buffer *line, size_t at, int characters) {
    for (; characters < 0 && at > 0; characters++) at = utf8_start(buffer_bytes(line), at - 1);
    for (; characters > 0 && at < line->size; characters--) at = utf8_after(buffer_bytes(line), at);
    return at;
}

// A line that is too long slides sideways, so that it never wraps.
static void show(Terminal *terminal) {
    const Prompt *prompt = &terminal->prompt;
    const char *text = buffer_text(&prompt->line), *sign = prompt_sign(prompt);
    int room = MAX(os_terminal_columns() - (int)strlen(sign) - 1, 1);
    size_t from = step(&prompt->line, prompt->caret, -room), to = step(&prompt->line, from, room);
    if (terminal->mid_line) plain_printf(stdout, "\n");
    send_controls(ERASE_LINE);
    plain_printf(stdout, "%s%.*s", sign, (int)(to - from), text + from);
    send_controls("\r");
    plain_printf(stdout, "%s%.*s", sign, (int)(prompt->caret - from), text + from);
    fflush(stdout);
    terminal->shown = true;
    terminal->mid_line = false;
}

static void list_choices(Terminal *terminal) {
    Bytes rest = buffer_bytes(&terminal->prompt.choices), choice;
    if (rest.size == 0 || !terminal->edits) return;
    terminal_make_way(terminal, (Bytes){0});
    size_t column = 0, columns = (size_t)os_terminal_columns();
    for (int i = 0; i < MOST_CHOICES && text_next_line(&rest, &choice); i++) {
        if (column + choice.size + 2 > columns) plain_printf(stdout, "\n"), column = 0;
        plain_printf(stdout, "%.*s  ", (int)choice.size, choice.data);
        column += choice.size + 2;
    }
    plain_line(stdout, "%s", rest.size ? "…" : "");
}

// Gathers an escape sequence, and gives the control key that does the same, or 0.
static int decode(Terminal *terminal, uint8_t byte) {
    static const struct {
        const char *sequence;
        int key;
    } keys[] = {{"A", CONTROL('P')},  {"B", CONTROL('N')},  {"C", CONTROL('F')},
                {"D", CONTROL('B')},  {"H", CONTROL('A')},  {"F", CONTROL('E')},
                {"1~", CONTROL('A')}, {"4~", CONTROL('E')}, {"3~", ERASE_AHEAD}};
    if (terminal->escape_size == 0 && byte != ESCAPE) return byte;
    size_t size = ++terminal->escape_size;
    terminal->escape[size - 1] = (char)byte;
    terminal->escape[size] = 0;
    bool introduces = byte == '[' || byte == 'O';
    if (size == 1 || (size == 2 ? introduces : byte < '@' && size + 1 < sizeof terminal->escape))
        return 0;
    terminal->escape_size = 0;
    if (size == 2) return byte == ESCAPE ? 0 : byte;
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (strcmp(terminal->escape + 2, keys[i].sequence) == 0) return keys[i].key;
    return 0;
}

static size_t word_before(const Buffer *line, size_t at) {
    while (at > 0 && line->data[at - 1] == ' ') at--;
    while (at > 0 && line->data[at - 1] != ' ') at--;
    return at;
}

static void edit(Prompt *prompt, const Console *console, int key) {
    const Buffer *line = &prompt->line;
    size_t caret = prompt->caret;
    Bytes nothing = {0};
    switch (key) {
    case CONTROL('A'): prompt->caret = 0; break;
    case CONTROL('E'): prompt->caret = line->size; break;
    case CONTROL('B'): prompt->caret = step(line, caret, -1); break;
    case CONTROL('F'): prompt->caret = step(line, caret, 1); break;
    case CONTROL('P'):
    case CONTROL('N'): prompt_recall(prompt, console, key == CONTROL('P')); break;
    case CONTROL('H'):
    case RUBOUT: prompt_replace(prompt, step(line, caret, -1), caret, nothing); break;
    case CONTROL('D'):
    case ERASE_AHEAD: prompt_replace(prompt, caret, step(line, caret, 1), nothing); break;
    case CONTROL('U'): prompt_replace(prompt, 0, caret, nothing); break;
    case CONTROL('K'): prompt_replace(prompt, caret, line->size, nothing); break;
    case CONTROL('W'): prompt_replace(prompt, word_before(line, caret), caret, nothing); break;
    default:
        if (key >= ' ') prompt_replace(prompt, caret, caret, (Bytes){&(uint8_t){(uint8_t)key}, 1});
    }
}

static bool next_byte(Terminal *terminal, uint8_t *out) {
    if (terminal->waiting_at >= terminal->waiting_size) {
        terminal->waiting_at = 0;
        terminal->waiting_size = os_terminal_read(terminal->waiting, sizeof terminal->waiting);
    }
    if (terminal->waiting_size < 0) terminal_close(terminal);
    if (terminal->waiting_size == 0) return false;
    *out = terminal->waiting[terminal->waiting_at++];
    return true;
}

bool terminal_poll(Terminal *terminal, Console *console, const PromptTarget *target, Buffer *out) {
    if (!terminal->open || !os_terminal_is_ours()) return false;
    Prompt *prompt = &terminal->prompt;
    bool changed = terminal->edits && os_terminal_take_keys();
    for (uint8_t byte; next_byte(terminal, &byte); changed = true) {
        int key = decode(terminal, byte);
        if (key == '\t' && terminal->edits) {
            prompt_complete(prompt, target);
            list_choices(terminal);
        } else if (key == '\n' || key == '\r') {
            terminal_make_way(terminal, (Bytes){0});
            if (terminal->edits)
                plain_printf(stdout, "%s%s\n", prompt_sign(prompt), buffer_text(&prompt->line));
            if (prompt_submit(prompt, console, target, out)) return true;
        } else {
            edit(prompt, console, key == '\t' ? ' ' : key);
        }
    }
    if (terminal->edits && (changed || !terminal->shown)) show(terminal);
    return false;
}
