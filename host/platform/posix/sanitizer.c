// What a build with sanitizers needs in order to report only Ghost's own leaks. It is linked into
// the executable and into every test.
#include <sanitizer/asan_interface.h>
#include <sanitizer/lsan_interface.h>

int dlclose(void *library);

// Keeps the graphics driver loaded to the end. Once it is unloaded, what it still holds is blamed
// on an unknown module, which no suppression can name.
int dlclose(void *library) {
    (void)library;
    return 0;
}

const char *__lsan_default_options(void);

const char *__lsan_default_suppressions(void) {
    return "leak:libdbus\nleak:_dri.so\nleak:libEGL_mesa\nleak:libGLX_mesa\n";
}
const char *__lsan_default_options(void) { return "print_suppressions=0"; }

// With newer C libraries, the leak check crashes now and then on a driver's thread-local storage.
const char *__asan_default_options(void) { return "intercept_tls_get_addr=0"; }
