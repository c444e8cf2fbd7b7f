#include "platform/clock.h"

#include "platform/windows/system.h"

#include <bcrypt.h>

#define TIME_STEP 1e-7 // Seconds.

double os_seconds(void) {
    LARGE_INTEGER count, rate;
    QueryPerformanceCounter(&count);
    QueryPerformanceFrequency(&rate);
    return (double)count.QuadPart / (double)rate.QuadPart;
}

double os_cpu_seconds(void) {
    FILETIME unused, kernel = {0}, user = {0};
    GetProcessTimes(GetCurrentProcess(), &unused, &unused, &kernel, &user);
    return (double)(windows_time(kernel) + windows_time(user)) * TIME_STEP;
}

double os_thread_cpu_seconds(void) {
    FILETIME unused, kernel = {0}, user = {0};
    GetThreadTimes(GetCurrentThread(), &unused, &unused, &kernel, &user);
    return (double)(windows_time(kernel) + windows_time(user)) * TIME_STEP;
}

double os_unix_time(void) {
    FILETIME now;
    GetSystemTimePreciseAsFileTime(&now);
    return (double)(windows_time(now) - WINDOWS_TIME_OF_1970) * TIME_STEP;
}

// Sleep alone may oversleep by a whole frame.
void os_sleep(double seconds) {
    enum { HIGH_RESOLUTION = 2 };
    if (!(seconds > 0)) return;
    HANDLE timer = CreateWaitableTimerExW(NULL, NULL, HIGH_RESOLUTION, TIMER_ALL_ACCESS);
    LARGE_INTEGER from_now = {.QuadPart = -(int64_t)(seconds / TIME_STEP) - 1};
    if (timer && SetWaitableTimer(timer, &from_now, 0, NULL, NULL, FALSE))
        WaitForSingleObject(timer, INFINITE);
    else
        Sleep((DWORD)(seconds * 1000) + 1);
    if (timer) CloseHandle(timer);
}

uint64_t os_random_seed(void) {
    uint64_t seed = (uint64_t)(os_unix_time() * 1e6);
    BCryptGenRandom(NULL, (UCHAR *)&seed, sizeof seed, BCRYPT_USE_SYSTEM_PREFERRED_RNG);
    return seed;
}
