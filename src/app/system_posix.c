#ifndef _WIN32
#define _POSIX_C_SOURCE 200809L
#endif

#include "app/system.h"

#ifndef _WIN32

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

bool myr_stderr_is_terminal(void) {
    return isatty(STDERR_FILENO);
}

/* Mesa's layer for choosing a device looks for a Wayland session, and prints an error on a machine
 * that has no XDG_RUNTIME_DIR. Myriad chooses its own adapter. */
void myr_quiet_drivers(void) {
    if (!getenv("XDG_RUNTIME_DIR") && !getenv("MESA_VK_DEVICE_SELECT"))
        setenv("NODEVICE_SELECT", "1", 0);
}

static int spawn_reading(int input, const char *const *argv, pid_t *process) {
    posix_spawn_file_actions_t actions;
    int cause = posix_spawn_file_actions_init(&actions);
    if (cause)
        return cause;
    cause = posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
    if (!cause)
        cause = posix_spawnp(process, argv[0], &actions, NULL, (char *const *)argv, environ);
    posix_spawn_file_actions_destroy(&actions);
    return cause;
}

int myr_child_start(myr_child *child, const char *const *argv) {
    int ends[2];
    if (pipe(ends))
        return errno;
    /* A child that held the writing end would never see its input end. */
    fcntl(ends[1], F_SETFD, FD_CLOEXEC);
    pid_t process = 0;
    int cause = spawn_reading(ends[0], argv, &process);
    close(ends[0]);
    if (cause)
        close(ends[1]);
    else
        *child = (myr_child){process, ends[1], signal(SIGPIPE, SIG_IGN)};
    return cause;
}

bool myr_child_write(myr_child *child, const void *bytes, size_t size) {
    for (size_t done = 0; done < size;) {
        ssize_t written = write((int)child->input, (const char *)bytes + done, size - done);
        if (written < 0 && errno != EINTR)
            return false;
        done += written > 0 ? (size_t)written : 0;
    }
    return true;
}

bool myr_child_finish(myr_child *child) {
    close((int)child->input);
    signal(SIGPIPE, child->old_pipe_handler);
    int status = 0;
    while (waitpid((pid_t)child->process, &status, 0) < 0)
        if (errno != EINTR)
            return false;
    return WIFEXITED(status) && WEXITSTATUS(status) == 0;
}

#endif
