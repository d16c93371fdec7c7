#include "collectors/machine/shim.h"

#include <algorithm>
#include <benchmark/benchmark.h>
#include <vector>

namespace
{

struct Gatherer : benchmark::BenchmarkReporter {
    std::vector<repetition> repetitions;

    bool ReportContext(const Context &) override
    {
        return true;
    }

    void ReportRuns(const std::vector<Run> &runs) override
    {
        for (const Run &run : runs)
            if (run.run_type == Run::RT_Iteration && run.real_accumulated_time > 0)
                repetitions.push_back({static_cast<int64_t>(run.iterations),
                                       run.real_accumulated_time, run.cpu_accumulated_time});
    }
};

void (*kernel)(int64_t count);

/* One batch, since a call for each iteration would cost more than some kernels do. */
void run_kernel(benchmark::State &state)
{
    while (state.KeepRunningBatch(state.max_iterations))
        kernel(static_cast<int64_t>(state.max_iterations));
}

auto *const registered = benchmark::RegisterBenchmark("kernel", run_kernel);

} // namespace

size_t shim_measure(void (*iterate)(int64_t count), double least_seconds, repetition *out,
                    size_t wanted)
{
    kernel = iterate;
    registered->UseRealTime()->MinTime(least_seconds)->Repetitions(static_cast<int>(wanted));
    Gatherer gatherer;
    benchmark::RunSpecifiedBenchmarks(&gatherer);
    size_t count = std::min(wanted, gatherer.repetitions.size());
    std::copy_n(gatherer.repetitions.begin(), count, out);
    return count;
}
