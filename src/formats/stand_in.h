/* What people find in place of the file that they meant to get. */
#ifndef MYR_FORMATS_STAND_IN_H
#define MYR_FORMATS_STAND_IN_H

#include "base/file.h"

/* A cause such as "it is empty"; null if the bytes are none of those things. */
const char *myr_describe_stand_in(myr_bytes bytes);

#endif
