#include "formats/stand_in.h"

#include "base/text.h"

#include <string.h>

const char *myr_describe_stand_in(myr_bytes bytes) {
    if (!bytes.size)
        return "it is empty";
    char start[128] = "";
    memcpy(start, bytes.data, MYR_MIN(bytes.size, sizeof start - 1));
    if (strstr(start, "version https://git-lfs") == start)
        return "it is a Git LFS pointer; run git lfs pull";
    if (start[strspn(start, " \t\r\n")] == '<' && myr_contains_ignoring_case(start, "html"))
        return "it is a web page";
    return NULL;
}
