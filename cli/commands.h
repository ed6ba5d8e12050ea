/* The commands of the myriad program. Each returns the exit status. */
#ifndef CLI_COMMANDS_H
#define CLI_COMMANDS_H

#include "app/options.h"

/* `desc` holds the command line. A command may take over the options. */
int command_view(myr_options *options, myr_app_desc desc);
int command_render(myr_options *options, myr_app_desc desc);
int command_check(myr_options *options, myr_app_desc desc);
int command_info(myr_options *options, myr_app_desc desc);

#endif
