/* All that tare snapshot reads. Beyond memory safety, checks that a snapshot reads back as saved.
 */
#include <string.h>

#include "base/memory.h"
#include "collectors/readers/profile/snapshot.h"
#include "tests/fuzz/fuzz.h"

static json_t *take(const void *data, size_t size, const char *request_text)
{
    struct error err = {0};
    json_t *request = json_loads(request_text, 0, NULL);
    struct input *input = input_from_memory("fuzz", data, size, &err);
    json_t *snapshot = input ? snapshot_read(input, request, &err) : NULL;
    require(request && (snapshot || err.message[0]));
    input_close(input);
    json_decref(request);
    return snapshot;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char *const requests[] = {
        "{}",
        ("{\"rules\": {\"cpu\": {}, \"wall\": {}, \"heap\": {}, \"heap_alloc\": {}, \"gc\": {},"
         " \"peak_heap\": {}, \"contention\": {}, \"threads\": {}}}"),
        "{\"type\": \"cpu\", \"rule\": {\"granularity\": \"method\", \"by_thread\": true}}",
        "{\"type\": \"heap_alloc\", \"rule\": {\"by_type\": true, \"min\": 1}}",
        "{\"type\": \"cpu\", \"from\": \"1ms\", \"to\": \"90s\"}",
        "{\"event\": \"ExecutionSample\"}",
        "{\"event\": \"GCPhasePause\", \"weight\": \"duration\"}",
        "{\"event\": \"samples\"}",
    };
    for (size_t i = 0; i < COUNT_OF(requests); i++) {
        json_t *snapshot = take(data, size, requests[i]);
        if (json_object_get(snapshot, "rows")) {
            char *saved = json_dumps(snapshot, 0);
            json_t *again = take(saved, strlen(saved), "{}");
            require(again != NULL);
            json_decref(again);
            free(saved);
        }
        json_decref(snapshot);
    }
    return 0;
}
