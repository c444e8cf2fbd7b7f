#include "platform/terminal.h"

#include <errno.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

#define BY_LINE ((tcflag_t)(ICANON | ECHO))

bool os_terminal_is_input(void) { return isatty(STDIN_FILENO); }
bool os_terminal_is_output(void) { return isatty(STDOUT_FILENO); }
bool os_terminal_is_ours(void) { return tcgetpgrp(STDIN_FILENO) == getpgrp(); }

int os_terminal_columns(void) {
    struct winsize size;
    return ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

static bool set_by_line(bool by_line) {
    struct termios mode;
    if (!os_terminal_is_ours() || tcgetattr(STDIN_FILENO, &mode) != 0) return false;
    tcflag_t flags = by_line ? mode.c_lflag | BY_LINE : mode.c_lflag & ~BY_LINE;
    if (flags == mode.c_lflag) return false;
    mode.c_lflag = flags;
    return tcsetattr(STDIN_FILENO, TCSANOW, &mode) == 0;
}

bool os_terminal_take_keys(void) { return set_by_line(false); }
void os_terminal_restore(void) { set_by_line(true); }

int os_terminal_read(uint8_t *out, int room) {
    struct pollfd input = {STDIN_FILENO, POLLIN, 0};
    if (poll(&input, 1, 0) <= 0) return 0;
    ssize_t size = read(STDIN_FILENO, out, (size_t)room);
    if (size < 0 && (errno == EINTR || errno == EAGAIN)) return 0;
    return size > 0 ? (int)size : -1;
}
