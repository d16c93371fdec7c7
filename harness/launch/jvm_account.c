#include "launch/jvm_account.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/memory.h"
#include "base/units.h"
#include "collectors/live/perfdata.h"
#include "plan/jdk.h"

/* A JVM rounds its heap up to whole regions or large pages. */
#define HEAP_ROUNDING_BYTES (32 << 20)
#define HEAP_ROUNDING_SHARE 0.05

static void read_gc(const struct perfdata *counters, struct jvm_account *account)
{
    static const struct {
        const char *prefix, *gc;
        bool splits_heap; /* or else either generation may take it all */
    } kinds[] = {
        {"MSC", "serial", true},  {"Serial", "serial", true},
        {"PS", "parallel", true}, {"Parallel", "parallel", true},
        {"CMS", "cms", true},     {"G1", "g1", false},
        {"Z", "z", false},        {"Shenandoah", "shenandoah", false},
    };
    const char *name = perfdata_text(counters, "sun.gc.collector.1.name");
    name = *name ? name : perfdata_text(counters, "sun.gc.collector.2.name");
    name = *name ? name : perfdata_text(counters, "sun.gc.collector.0.name");
    double young = fmax(0, perfdata_number(counters, "sun.gc.generation.0.maxCapacity"));
    double old = fmax(0, perfdata_number(counters, "sun.gc.generation.1.maxCapacity"));
    /* Before JDK 21, G1 adds a few bytes. */
    account->heap_bytes = 1024 * floor(fmax(young, old) / 1024);
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        if (strncmp(name, kinds[i].prefix, strlen(kinds[i].prefix)) != 0)
            continue;
        account->gc = kinds[i].gc;
        account->heap_bytes += kinds[i].splits_heap ? fmin(young, old) : 0;
    }
}

struct jvm_account jvm_account_take(const char *path)
{
    struct stat file;
    struct perfdata counters = perfdata_read(path);
    const char *command = perfdata_text(&counters, "sun.rt.javaCommand");
    struct jvm_account account = {
        .is_given = stat(path, &file) == 0 && counters.size > 0,
        .has_started = perfdata_number(&counters, "sun.rt.createVmEndTime") > 0,
        .jdk_major = jdk_major_of(perfdata_text(&counters, "java.property.java.version")),
        .program = text_format("%.*s", (int)strcspn(command, " "), command),
        .flags = text_copy(perfdata_text(&counters, "java.rt.vmArgs")),
    };
    if (account.has_started)
        account.life_seconds = (double)file.st_ctim.tv_sec +
                               (double)file.st_ctim.tv_nsec / NS_PER_SECOND -
                               perfdata_number(&counters, "sun.rt.createVmBeginTime") / 1000;
    read_gc(&counters, &account);
    perfdata_release(&counters);
    remove(path);
    return account;
}

void jvm_account_release(struct jvm_account *account)
{
    free(account->program);
    free(account->flags);
    *account = (struct jvm_account){0};
}

bool jvm_account_check(const struct jvm_account *account, const char *gc, double heap_bytes,
                       struct error *err)
{
    if (!account->is_given)
        return true;
    if (!account->has_started)
        return error_set(err, "it exited before the program began, so it did none of its work; "
                              "look for an agent that exits as it starts");
    if (gc && account->gc && strcmp(account->gc, gc) != 0)
        return error_set(err, "it ran with the %s GC, and not %s; choose the GC with --gc alone",
                         account->gc, gc);
    double slack_bytes = fmax(HEAP_ROUNDING_BYTES, HEAP_ROUNDING_SHARE * heap_bytes);
    if (heap_bytes > 0 && account->heap_bytes > 0 &&
        fabs(account->heap_bytes - heap_bytes) > slack_bytes)
        return error_set(err, "it ran with a heap of %s, and not %s; size it with --heap alone",
                         units_bytes(account->heap_bytes).text, units_bytes(heap_bytes).text);
    return true;
}
