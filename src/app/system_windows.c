#include "app/system.h"

#ifdef _WIN32

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include <errno.h>
#include <io.h>
#include <stdio.h>

enum { LONGEST_COMMAND = 8192, LARGEST_WRITE = 1 << 20 };

bool myr_stderr_is_terminal(void) {
    return _isatty(_fileno(stderr));
}

void myr_quiet_drivers(void) {
}

/* Plain quotes will do: no file name on Windows holds one, and none of ours ends in a backslash. */
static bool join(const char *const *argv, wchar_t command[LONGEST_COMMAND]) {
    char text[LONGEST_COMMAND] = "";
    for (size_t length = 0; *argv; argv++) {
        length += (size_t)snprintf(text + length, sizeof text - length, "\"%s\" ", *argv);
        if (length >= sizeof text || strchr(*argv, '"'))
            return false;
    }
    return MultiByteToWideChar(CP_UTF8, 0, text, -1, command, LONGEST_COMMAND) > 0;
}

int myr_child_start(myr_child *child, const char *const *argv) {
    wchar_t command[LONGEST_COMMAND];
    if (!join(argv, command))
        return EINVAL;
    HANDLE reading = NULL;
    HANDLE writing = NULL;
    if (!CreatePipe(&reading, &writing, NULL, 0))
        return EMFILE;
    SetHandleInformation(reading, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
    STARTUPINFOW startup = {.cb = sizeof startup,
                            .dwFlags = STARTF_USESTDHANDLES,
                            .hStdInput = reading,
                            .hStdOutput = GetStdHandle(STD_OUTPUT_HANDLE),
                            .hStdError = GetStdHandle(STD_ERROR_HANDLE)};
    PROCESS_INFORMATION process = {0};
    bool started =
        CreateProcessW(NULL, command, NULL, NULL, TRUE, 0, NULL, NULL, &startup, &process);
    int cause = GetLastError() == ERROR_FILE_NOT_FOUND ? ENOENT : EACCES;
    CloseHandle(reading);
    if (!started) {
        CloseHandle(writing);
        return cause;
    }
    CloseHandle(process.hThread);
    *child = (myr_child){(intptr_t)process.hProcess, (intptr_t)writing};
    return 0;
}

bool myr_child_write(myr_child *child, const void *bytes, size_t size) {
    DWORD written = 0;
    for (size_t done = 0; done < size; done += written) {
        DWORD part = size - done < LARGEST_WRITE ? (DWORD)(size - done) : LARGEST_WRITE;
        if (!WriteFile((HANDLE)child->input, (const char *)bytes + done, part, &written, NULL))
            return false;
    }
    return true;
}

bool myr_child_finish(myr_child *child) {
    DWORD status = 1;
    CloseHandle((HANDLE)child->input);
    WaitForSingleObject((HANDLE)child->process, INFINITE);
    GetExitCodeProcess((HANDLE)child->process, &status);
    CloseHandle((HANDLE)child->process);
    return status == 0;
}

#endif
