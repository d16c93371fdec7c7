#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cli/command.h"

extern const struct command overhead_command, run_command, cause_command, inspect_command,
    snapshot_command, report_command, compare_command, export_command, history_command,
    merge_command, topology_command, machine_command, doctor_command, list_command;

static const struct command *const commands[] = {
    &overhead_command, &run_command,     &report_command, &compare_command, &export_command,
    &history_command,  &merge_command,   &cause_command,  &inspect_command, &snapshot_command,
    &topology_command, &machine_command, &doctor_command, &list_command,    NULL,
};

static void print_overview(FILE *out)
{
    fputs("tare measures what a profiler costs a JVM.\n\nUsage: tare COMMAND [options]\n\n", out);
    for (const struct command *const *command = commands; *command; command++)
        fprintf(out, "  %-10s %s\n", (*command)->name, (*command)->summary);
    fputs("\nExample:\n  tare overhead --workload h2 --profiler jfr:profile\n\n"
          "tare COMMAND --help lists a command's options.\n"
          "Exit codes: 0 all held, 1 a check failed, 2 bad usage or input, 3 could not measure.\n",
          out);
}

static const struct command *find_command(const char *name, struct error *err)
{
    struct words names = {0};
    const struct command *found = NULL;
    for (const struct command *const *command = commands; *command; command++) {
        words_add(&names, (*command)->name);
        if (strcmp((*command)->name, name) == 0)
            found = *command;
    }
    if (!found)
        error_input(err, "unknown command \"%s\"; did you mean \"%s\"? (tare --help lists them)",
                    name, words_nearest(&names, name));
    words_release(&names);
    return found;
}

static enum exit_code dispatch(int argc, char **argv, struct error *err)
{
    if (argc < 2) {
        print_overview(stderr);
        return EXIT_BAD_INPUT;
    }
    if (!strcmp(argv[1], "--help") || !strcmp(argv[1], "-h") || !strcmp(argv[1], "help")) {
        print_overview(stdout);
        return EXIT_ALL_HELD;
    }
    if (strcmp(argv[1], "--version") == 0) {
        puts("tare " TARE_VERSION);
        return EXIT_ALL_HELD;
    }
    const struct command *command = find_command(argv[1], err);
    if (!command)
        return err->code;

    struct arguments arguments;
    enum exit_code code = EXIT_ALL_HELD;
    if (!command_parse(command, argc, argv, &arguments, err))
        code = err->code;
    else if (arguments.help)
        command_print_help(command, stdout);
    else
        code = command->run(&arguments, err);
    command_release(command, &arguments);
    return code;
}

int main(int argc, char **argv)
{
    struct error err = {0};
    enum exit_code code = dispatch(argc, argv, &err);
    if (fflush(stdout) != 0 && code == EXIT_ALL_HELD) {
        error_set(&err, "cannot write to standard output: %m");
        code = err.code;
    }
    if (err.message[0])
        fprintf(stderr, "tare: %s\n", err.message);
    return (int)code;
}
