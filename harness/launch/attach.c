/* HotSpot listens on a socket once it gets SIGQUIT and finds a file that asks it to. A request is a
 * version, an operation and three arguments, each ended by a NUL. The answer starts with a code. */
#include "launch/attach.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include "base/files.h"
#include "base/memory.h"
#include "base/units.h"
#include "collectors/live/perfdata.h"

#define RETRY_MS 10
#define SIGNAL_AGAIN_NS (NS_PER_SECOND / 2)
#define MOST_BYTES_QUOTED 1024

/* Only on macOS does HotSpot keep these files in the user's own temporary folder. */
static const char *socket_folder(void)
{
    return TARE_JVM_HEEDS_TMPDIR ? files_temporary_folder() : "/tmp";
}

static int try_to_connect(pid_t pid)
{
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    snprintf(address.sun_path, sizeof address.sun_path, "%s/.java_pid%d", socket_folder(), pid);
    int fd = socket(AF_UNIX, SOCK_STREAM, 0);
    if (fd < 0 || connect(fd, (struct sockaddr *)&address, sizeof address) == 0)
        return fd;
    close(fd);
    return -1;
}

static int ask_to_listen(const struct os_process *process, int64_t deadline_ns)
{
    pid_t pid = process->pid;
    char *request = text_format("%s/.attach_pid%d", socket_folder(), pid);
    int request_fd = open(request, O_WRONLY | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0600), fd = -1;
    for (int64_t signal_ns = 0;
         request_fd >= 0 && fd < 0 && os_monotonic_ns() < deadline_ns && !os_interrupted();
         fd = try_to_connect(pid)) {
        if (os_monotonic_ns() >= signal_ns && os_process_is_there(process)) {
            kill(pid, SIGQUIT);
            signal_ns = os_monotonic_ns() + SIGNAL_AGAIN_NS;
        }
        poll(NULL, 0, RETRY_MS);
    }
    if (request_fd >= 0) {
        close(request_fd);
        unlink(request);
    }
    free(request);
    return fd;
}

/* NULL if it did not end in time. */
static char *read_answer(int fd, int64_t deadline_ns)
{
    char *answer, part[1 << 14];
    size_t size;
    ssize_t length = 1;
    FILE *out = open_memstream(&answer, &size);
    while (length > 0 && os_monotonic_ns() < deadline_ns && !os_interrupted())
        if (poll(&(struct pollfd){fd, POLLIN}, 1, 10 * RETRY_MS) > 0 &&
            (length = read(fd, part, sizeof part)) > 0)
            fwrite(part, 1, (size_t)length, out);
    fclose(out);
    if (length > 0)
        free(answer);
    return length > 0 ? NULL : answer;
}

/* The code is 0 after most refusals too. Those that this misses leave no evidence. */
static bool is_accepted(const char *answer)
{
    const char *agents_code = strstr(answer, "return code: ");
    return strncmp(answer, "0\n", 2) == 0 && !strstr(answer, "Exception") &&
           (!agents_code || atoi(strchr(agents_code, ':') + 1) == 0);
}

char *attach_ask(const struct jvm *jvm, const char *command, double timeout_seconds,
                 struct error *err)
{
    int64_t deadline_ns = os_monotonic_ns() + (int64_t)(timeout_seconds * NS_PER_SECOND);
    int fd = try_to_connect(jvm->process.pid);
    fd = fd < 0 ? ask_to_listen(&jvm->process, deadline_ns) : fd;
    char *filled = jvm_fill(jvm, command);
    char *answer = fd >= 0 && dprintf(fd, "1%cjcmd%c%s%c%c%c", 0, 0, filled, 0, 0, 0) > 0
                       ? read_answer(fd, deadline_ns)
                       : NULL;
    free(filled);
    if (fd >= 0)
        close(fd);
    if (!answer)
        error_set(err,
                  "it did not answer a jcmd command within %s; do its flags disable "
                  "attaching? If it is only slow, raise the timeout",
                  units_seconds(timeout_seconds).text);
    return answer;
}

static double stopped_seconds(const struct jvm *jvm)
{
    struct perfdata counters = perfdata_of(jvm->process.pid);
    double seconds = perfdata_seconds(&counters, "sun.rt.safepointTime");
    perfdata_release(&counters);
    return seconds;
}

bool attach_run(struct jvm *jvm, const char *command, double timeout_seconds, struct error *err)
{
    double before_seconds = stopped_seconds(jvm);
    char *answer = attach_ask(jvm, command, timeout_seconds, err);
    jvm->attach_stall_seconds += stopped_seconds(jvm) - before_seconds;
    bool ok = answer && (is_accepted(answer) ||
                         error_set(err, "attaching failed, and it answered %.*s with: %.*s",
                                   (int)strcspn(command, " "), command, MOST_BYTES_QUOTED,
                                   answer + strcspn(answer, "\n")));
    free(answer);
    return ok;
}
