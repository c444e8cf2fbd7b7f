// The system's own reports of changed files, for the thread that watches.
#pragma once

#include "platform/file.h"

typedef struct Notifier Notifier;

typedef enum {
    NOTICE_WRITTEN,
    NOTICE_UNFINISHED, // Gone, or just made.
    NOTICE_NEW_FOLDER,
    NOTICE_LOST_FOLDER, // One that was added has been deleted or moved.
    NOTICE_OVERFLOW,    // Notices were lost. It has no path.
} NoticeKind;

typedef void NoticeHandler(void *context, NoticeKind kind, const char *path);

// Seconds from the last NOTICE_WRITTEN of a save until no more can be expected.
extern const double notifier_settle_seconds;
// Whether a save may be noticed again even after that.
extern const bool notifier_repeats;

Notifier *notifier_create(void); // NULL on failure.
void notifier_destroy(Notifier *notifier);
// Asks to be told of what lies directly in the folder. More may be told. False if the system
// cannot.
bool notifier_add(Notifier *notifier, const char *folder);
// Hands over the notices that have come. The handler may add folders.
void notifier_read(Notifier *notifier, NoticeHandler *handle, void *context);
// Whether a file that was noticed is known to be open for writing still.
bool notifier_is_being_written(const char *path);

// These two need no lock. The wait ends on a notice or a ring. -1 waits for ever.
void notifier_wait(Notifier *notifier, int milliseconds);
void notifier_ring(Notifier *notifier);
