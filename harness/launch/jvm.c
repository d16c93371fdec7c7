#include "launch/jvm.h"

#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/files.h"
#include "base/memory.h"
#include "launch/leftovers.h"
#include "plan/flags.h"

struct jvm jvm_in(char *folder)
{
    return (struct jvm){folder, text_format("%s/output.txt", folder), .folder_fd = -1};
}

char *jvm_fill(const struct jvm *jvm, const char *text)
{
    char *plain_folder = os_plain_path(jvm->folder_fd, jvm->folder);
    char *port = jvm->port ? text_format("%d", jvm->port) : text_copy(PORT_PLACEHOLDER);
    char *with_port = placeholders_fill(text, PORT_PLACEHOLDER, port);
    char *with_both = placeholders_fill(with_port, PLAIN_FOLDER_PLACEHOLDER, plain_folder);
    char *filled = placeholders_fill_folder(with_both, jvm->folder);
    free(plain_folder);
    free(port);
    free(with_port);
    free(with_both);
    return filled;
}

void jvm_fill_all(const struct jvm *jvm, const struct words *texts, struct words *out)
{
    for (size_t i = 0; i < texts->count; i++)
        words_take(out, jvm_fill(jvm, texts->items[i]));
}

bool jvm_save_text(const struct jvm *jvm, const char *name, const char *text, struct error *err)
{
    char *path = text_format("%s/%s", jvm->folder, name);
    FILE *file = fopen(path, "we");
    bool ok = file && fprintf(file, "%s\n", text) > 0;
    if ((file && fclose(file) != 0) || !ok)
        ok = error_set(err, "cannot write %s: %m", path);
    free(path);
    return ok;
}

bool jvm_prepare(struct jvm *jvm, const struct jvm_order *order, struct error *err)
{
    if (!files_make_folder(jvm->folder, err))
        return false;
    jvm->folder_fd = open(jvm->folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    words_extend(&jvm->variables, jdk_option_variables());
    if (order->private_environment)
        jvm_fill_all(jvm, order->private_environment, &jvm->variables);
    if (order->environment->count)
        words_add(&jvm->argv, "env");
    jvm_fill_all(jvm, order->environment, &jvm->argv);
    words_add(&jvm->argv, order->java);
    jvm_fill_all(jvm, order->arguments, &jvm->argv);
    char *line = words_quote(&jvm->argv);
    bool ok = jvm_save_text(jvm, "command.txt", line, err);
    free(line);
    for (size_t i = 0; ok && i < order->file_count; i++)
        ok = jvm_save_text(jvm, order->files[i].name, order->files[i].text, err);
    return ok;
}

bool jvm_create_process(struct jvm *jvm, int shared_fd, struct error *err)
{
    int output_fd = open(jvm->output_path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    if (output_fd < 0)
        return error_set(err, "cannot write %s: %m", jvm->output_path);
    bool ok =
        os_process_create(&jvm->argv, &jvm->variables, output_fd, shared_fd, &jvm->process, err);
    close(output_fd);
    return ok;
}

void jvm_release(struct jvm *jvm)
{
    leftovers_reap(&jvm->process);
    words_release(&jvm->argv);
    words_release(&jvm->variables);
    if (jvm->folder_fd >= 0)
        close(jvm->folder_fd);
    free(jvm->folder);
    free(jvm->output_path);
    *jvm = (struct jvm){.folder_fd = -1};
}
