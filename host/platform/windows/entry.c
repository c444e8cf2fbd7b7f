// The entry of a console program. The player has its own, in cli/launcher.
#include "platform/windows/system.h"

int main(int count, char **arguments);
int wmain(int count, wchar_t **arguments);

int wmain(int count, wchar_t **arguments) {
    return main(count, windows_start(count, arguments, 0));
}
