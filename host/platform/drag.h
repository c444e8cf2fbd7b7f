// While the user drags a window or has its menu open, Windows does not return from polling events.
#pragma once

// Has `step` called again and again from within that poll. NULL ends that.
void os_while_dragged(void (*step)(void *context), void *context);
