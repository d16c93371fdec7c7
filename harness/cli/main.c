#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/secrets.h"
#include "built_with.h"
#include "cli/bisect.h"
#include "cli/commands.h"
#include "os/os.h"

extern char **environ; // NOLINT(readability-redundant-declaration): only glibc declares it

static void learn_secrets(char **list)
{
    struct words words = {.items = list};
    while (list[words.count])
        words.count++;
    secrets_learn(&words);
}

/* Only a budget that was decided may condemn or clear a commit. */
static enum exit_code for_bisect(enum exit_code code)
{
    return os_interrupted()            ? (enum exit_code)BISECT_ABORT
           : code <= EXIT_CHECK_FAILED ? code
                                       : (enum exit_code)BISECT_SKIP;
}

static enum exit_code dispatch(int argc, char **argv, struct error *err)
{
    if (argc < 2) {
        commands_print_overview(stderr);
        return EXIT_BAD_INPUT;
    }
    if (!strcmp(argv[1], "--help") || !strcmp(argv[1], "-h") || !strcmp(argv[1], "help")) {
        commands_print_overview(stdout);
        return EXIT_ALL_HELD;
    }
    if (strcmp(argv[1], "--version") == 0) {
        puts("tare " TARE_VERSION "\nBuilt with " BUILT_WITH);
        return EXIT_ALL_HELD;
    }
    const struct command *command = commands_find(argv[1], err);
    if (!command)
        return err->code;

    struct arguments arguments;
    enum exit_code code = EXIT_ALL_HELD;
    if (!command_parse(command, argc, argv, &arguments, err))
        code = words_contain(&arguments.all, "--bisect") ? (enum exit_code)BISECT_ABORT : err->code;
    else if (arguments.help)
        command_print_help(command, stdout);
    else if (json_object_get(arguments.request, "bisect"))
        code = for_bisect(command->run(&arguments, err));
    else
        code = command->run(&arguments, err);
    command_release(command, &arguments);
    return code;
}

int main(int argc, char **argv)
{
    struct error err = {0};
    os_fill_closed_streams();
    learn_secrets(argv);
    learn_secrets(environ);
    enum exit_code code = dispatch(argc, argv, &err);
    if ((fflush(stdout) != 0 || ferror(stdout)) && !err.message[0]) {
        error_set(&err, "cannot write to standard output, which is closed or on a full disk; a "
                        "run's folder still has all that it measured");
        code = code == EXIT_ALL_HELD ? err.code : code;
    }
    if (err.message[0])
        fprintf(stderr, "tare: %s\n", err.message);
    return (int)code;
}
