/* What the app needs of the operating system, windows apart. */
#ifndef MYR_APP_SYSTEM_H
#define MYR_APP_SYSTEM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

bool myr_stderr_is_terminal(void);

/* Call before making a context. */
void myr_quiet_drivers(void);

/* Another program, to whose standard input we write. */
typedef struct myr_child {
    intptr_t process, input;
    void (*old_pipe_handler)(int signal);
} myr_child;

/* Finds argv[0] on the PATH; no shell sees the arguments. Returns 0 or an errno value. */
int myr_child_start(myr_child *child, const char *const *argv);

/* False if the child has stopped reading. */
bool myr_child_write(myr_child *child, const void *bytes, size_t size);

/* Ends its input and waits. True if it succeeded. */
bool myr_child_finish(myr_child *child);

#endif
