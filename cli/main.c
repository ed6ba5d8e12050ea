#include "commands.h"
#include "request.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

static const myr_app_flag show_flags[] = {CUT_FLAGS, LOOK_FLAGS, {0}};
static const myr_app_flag check_flags[] = {
    {"--json", NULL, "print the diagnostics and the summary as JSON"}, CUT_FLAGS, {0}};

typedef struct command {
    const char *word;
    const char *about;
    myr_command line;
    const myr_app_flag *flags;
    int (*run)(myr_options *options, myr_app_desc desc);
} command;

static const command commands[] = {
    {"view",
     "Shows FILE in a window, and reloads it when it or what it names changes.",
     {"myriad view", "FILE", MYR_FLAGS_PICTURE | MYR_FLAGS_ADAPTER},
     show_flags,
     command_view},
    {"render",
     "Draws FILE into the pictures or the video that -o names.",
     {"myriad render", "FILE -o OUT", MYR_FLAGS_PICTURE | MYR_FLAGS_ADAPTER},
     show_flags,
     command_render},
    {"check",
     "Reports the faults of FILE, and sums up what it holds. It needs no GPU.",
     {"myriad check", "FILE", 0},
     check_flags,
     command_check},
    {"info",
     "Prints the version, the adapter and its limits.",
     {"myriad info", NULL, MYR_FLAGS_ADAPTER},
     NULL,
     command_info},
};

static void print_help(FILE *stream) {
    fputs("usage: myriad COMMAND [FILE] [flags]\n\n", stream);
    for (size_t i = 0; i < MYR_COUNT_OF(commands); i++)
        fprintf(stream, "  %-8s %s\n", commands[i].word, commands[i].about);
    fputs("\nFILE is a PNG, JPEG or Aseprite picture, a sprite sheet's JSON from Aseprite or\n"
          "TexturePacker, a map from Tiled or LDtk, or a grid file.\n'myriad COMMAND --help' lists "
          "a command's "
          "flags.\n",
          stream);
}

static int run_command(const command *chosen, myr_app_desc desc) {
    desc.about = chosen->about;
    desc.flags = chosen->flags;
    myr_options options;
    int exit_status = MYR_EXIT_DONE;
    if (myr_options_parse(&options, &desc, chosen->line, &exit_status))
        exit_status = chosen->run(&options, desc);
    myr_options_free(&options);
    return exit_status;
}

static int run(int argc, char **argv) {
    if (argc < 2) {
        print_help(stderr);
        return MYR_EXIT_USAGE;
    }
    const char *word = argv[1];
    for (size_t i = 0; i < MYR_COUNT_OF(commands); i++)
        if (!strcmp(word, commands[i].word))
            return run_command(&commands[i], (myr_app_desc){.argc = argc - 1, .argv = argv + 1});
    if (!strcmp(word, "--help") || !strcmp(word, "-h") || !strcmp(word, "help")) {
        print_help(stdout);
    } else if (!strcmp(word, "--version")) {
        printf("myriad %s\n", myr_version());
    } else {
        myr_usage_error(&(myr_options){.program = "myriad"}, "unknown command '%s'", word);
        return MYR_EXIT_USAGE;
    }
    return MYR_EXIT_DONE;
}

int main(int argc, char **argv) {
    int exit_status = run(argc, argv);
    if (fflush(stdout) == 0 && !ferror(stdout))
        return exit_status;
    fprintf(stderr, "myriad: error: cannot write to standard output: %s\n", strerror(errno));
    return exit_status ? exit_status : MYR_EXIT_FAILED;
}
