#include <myriad/types.h>

#define QUOTE(number) #number
#define VERSION_TEXT(major, minor, patch) QUOTE(major) "." QUOTE(minor) "." QUOTE(patch)

const char *myr_version(void) {
    return VERSION_TEXT(MYR_VERSION_MAJOR, MYR_VERSION_MINOR, MYR_VERSION_PATCH);
}
