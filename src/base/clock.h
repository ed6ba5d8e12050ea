/* Wall time, for statistics only: nothing that is drawn may depend on it. */
#ifndef MYR_BASE_CLOCK_H
#define MYR_BASE_CLOCK_H

#include <time.h>

static inline double myr_clock_ms(void) {
    struct timespec now = {0};
    timespec_get(&now, TIME_UTC);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec * 1e-6;
}

#endif
