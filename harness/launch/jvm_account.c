/* The layout is in HotSpot's perfMemory.hpp, and is in this machine's byte order. */
#include "launch/jvm_account.h"

#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/units.h"
#include "plan/flags.h"

#define MOST_BYTES (2 << 20)
#define FIRST_ENTRY_AT 24
#define NAME_OFFSET_AT 4
#define DATA_OFFSET_AT 16
/* A JVM rounds its heap up to whole regions or large pages. */
#define HEAP_ROUNDING_BYTES (32 << 20)
#define HEAP_ROUNDING_SHARE 0.05

/* Zeros follow the bytes, so that no text or number runs past their end. */
struct counters {
    char *bytes;
    size_t size;
};

static size_t offset_at(const struct counters *counters, size_t at)
{
    uint32_t offset = 0;
    if (at < counters->size)
        memcpy(&offset, counters->bytes + at, sizeof offset);
    return offset;
}

/* One that is absent reads as zeros. */
static const char *value_of(const struct counters *counters, const char *name)
{
    for (size_t entry = offset_at(counters, FIRST_ENTRY_AT); entry && offset_at(counters, entry);
         entry += offset_at(counters, entry)) {
        size_t name_at = entry + offset_at(counters, entry + NAME_OFFSET_AT);
        size_t data_at = entry + offset_at(counters, entry + DATA_OFFSET_AT);
        if (name_at < counters->size && data_at < counters->size &&
            strcmp(counters->bytes + name_at, name) == 0)
            return counters->bytes + data_at;
    }
    return counters->bytes + counters->size;
}

static double number_of(const struct counters *counters, const char *name)
{
    int64_t number;
    memcpy(&number, value_of(counters, name), sizeof number);
    return (double)number;
}

static void read_gc(const struct counters *counters, struct jvm_account *account)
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
    const char *name = value_of(counters, "sun.gc.collector.1.name");
    name = *name ? name : value_of(counters, "sun.gc.collector.2.name");
    name = *name ? name : value_of(counters, "sun.gc.collector.0.name");
    double young = number_of(counters, "sun.gc.generation.0.maxCapacity");
    double old = number_of(counters, "sun.gc.generation.1.maxCapacity");
    /* Before JDK 21, G1 adds a few bytes. */
    account->heap_bytes = 1024 * floor(fmax(young, old) / 1024);
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        if (strncmp(name, kinds[i].prefix, strlen(kinds[i].prefix)) != 0)
            continue;
        account->gc = kinds[i].gc;
        account->heap_bytes += kinds[i].splits_heap ? fmin(young, old) : 0;
    }
}

struct jvm_account jvm_account_take(const char *folder)
{
    struct jvm_account account = {0};
    char *path = text_format("%s/" JVM_ACCOUNT_NAME, folder);
    FILE *file = fopen(path, "re");
    if (file) {
        struct counters counters = {.bytes = memory_new(MOST_BYTES + sizeof(int64_t), 1)};
        counters.size = fread(counters.bytes, 1, MOST_BYTES, file);
        account.is_given = counters.size > 0;
        account.has_started = number_of(&counters, "sun.rt.createVmEndTime") > 0;
        read_gc(&counters, &account);
        free(counters.bytes);
        fclose(file);
        remove(path);
    }
    free(path);
    return account;
}

bool jvm_account_check(const struct jvm_account *account, const char *gc, double heap_bytes,
                       struct error *err)
{
    if (!account->is_given)
        return true;
    if (!account->has_started)
        return error_set(err, "it exited before the program began, so it did none of its work; "
                              "look for an agent that exits as it starts");
    if (account->gc && strcmp(account->gc, gc) != 0)
        return error_set(err, "it ran with the %s GC, and not %s; choose the GC with --gc alone",
                         account->gc, gc);
    double slack_bytes = fmax(HEAP_ROUNDING_BYTES, HEAP_ROUNDING_SHARE * heap_bytes);
    if (heap_bytes > 0 && account->heap_bytes > 0 &&
        fabs(account->heap_bytes - heap_bytes) > slack_bytes)
        return error_set(err, "it ran with a heap of %s, and not %s; size it with --heap alone",
                         units_bytes(account->heap_bytes).text, units_bytes(heap_bytes).text);
    return true;
}
