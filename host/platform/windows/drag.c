#include "platform/drag.h"

#include "platform/windows/system.h"

typedef struct {
    void (*step)(void *context);
    void *context;
    HHOOK hook;
    UINT_PTR timer;
} Drag;

static Drag drag; // Forced global: neither a hook nor a timer has a context.

static void CALLBACK on_timer(HWND window, UINT message, UINT_PTR timer, DWORD time) {
    (void)window, (void)message, (void)timer, (void)time;
    if (drag.step) drag.step(drag.context);
}

// Windows' own loop still runs timers.
static LRESULT CALLBACK on_message(int code, WPARAM word, LPARAM number) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    UINT message = code == HC_ACTION ? ((const CWPSTRUCT *)number)->message : WM_NULL;
    if (message == WM_ENTERSIZEMOVE || message == WM_ENTERMENULOOP) {
        drag.timer = SetTimer(NULL, drag.timer, USER_TIMER_MINIMUM, on_timer);
    } else if (message == WM_EXITSIZEMOVE || message == WM_EXITMENULOOP) {
        KillTimer(NULL, drag.timer);
        drag.timer = 0;
    }
    return CallNextHookEx(NULL, code, word, number);
}

void os_while_dragged(void (*step)(void *context), void *context) {
    if (drag.hook) UnhookWindowsHookEx(drag.hook);
    drag = (Drag){step, context};
    if (step) drag.hook = SetWindowsHookExW(WH_CALLWNDPROC, on_message, NULL, GetCurrentThreadId());
}
