#!/usr/bin/env bash
# Old kernels, sandboxes and containers, played by hiding and replacing system calls and files.
# shellcheck source=tests/lib/overhead.sh
source "$(dirname "$0")/../lib/overhead.sh"
briefly=(--pairs 2 --warmup 50ms --window 100ms --profiler none)

# inside SYSTEM COMMAND…: tare sees the files in the folder SYSTEM.
inside() {
    local real=$tare tare=$scratch/inside
    printf '#!/usr/bin/env bash\nSANDBOX_ROOT=%q LD_PRELOAD=%q exec %q "$@"\n' "$scratch/$1" \
        "${SANDBOX:-$root/build/tests/overhead/libsandbox.so}" "$real" >"$tare"
    chmod +x "$tare"
    "${@:2}"
}

# put PATH [TEXT]: without a text, the file is missing.
put() {
    mkdir -p "${1%/*}"
    if (($# > 1)); then echo "$2" >"$1"; else ln -s nowhere "$1"; fi
}

unseen='all(.pair_records[].baseline.samples[]; [.busy_share, .jit_share, .asleep_share] == [null, null, null])
    and (.readings.jit_cpu_seconds_per_operation.baseline.unavailable | test("schedstat"))
    and any(.warnings[]; test("schedstat")) and .swap.levelled != true and .swap.suspected_bias == null'
by_the_clock='(.overhead.estimate + 1 | log) - ([.pair_records[] | [.profiled, .baseline |
    .samples | (map(.seconds) | add) / (map(.operations) | add)] | .[0] / .[1] | log] | add / length) |
    fabs < 1e-6'

put gvisor/thread/schedstat
put gvisor/thread/status $'Name:\tjava\nVmRSS:\t1000 kB'
put gvisor/proc/stat "$(printf '%s 0 0 0 0 0 0 0 0 0 0\n' 'cpu ' cpu{0..1023})"
put gvisor/proc/loadavg '0.00 0.00 0.00 0/0 0'
inside gvisor measure --workload compute
check "without schedstat, the threads' times are unavailable" first "$unseen"
check "and the estimate is the clock's" first "$by_the_clock"
check "cores of which nothing is counted are not busy" first \
    'all(.pair_records[]; .idle_share == null and all(.baseline.samples[]; .idle_share == null))'
check "nor is the load or tare's memory 0" json \
    '.machine.facts.load_average == null and .harness.peak_rss_bytes > 0'

put uncounted/thread/schedstat '0 0 0'
inside uncounted measure --workload compute
check "a schedstat of zeros is no idle JIT" first "$unseen"

put old/thread/children
# shellcheck disable=SC2016 # for the script
script='test ! -e /proc/$$/fd/7 && { setsid sh -c "sleep 600; echo" "$0" & java -version; }'
SANDBOX_OLD_KERNEL=1 inside old run overhead --json --pairs 2 --profiler none -- \
    sh -c "$script" "$scratch/daemon" 7</dev/null
check "without pidfd_open and close_range, a command runs and inherits no file" first '.pairs == 2'
check "without lists of children, no descendant is left" test -z "$(pgrep -f "$scratch/daemon")"

pod=/kubepods/$(printf 'burstable%.0s' {1..22})
put pod/proc/self/cgroup "$(printf "%s:$pod\n" {20..9}:other 4:memory 3:cpu,cpuacct)"
put "pod/sys/fs/cgroup/cpu$pod/cpu.cfs_quota_us" 150000
put "pod/sys/fs/cgroup/cpu$pod/cpu.cfs_period_us" 100000
put "pod/sys/fs/cgroup/memory$pod/memory.limit_in_bytes" $((1 << 30))
put v2/proc/self/cgroup 0::/pod/app
put v2/sys/fs/cgroup/pod/memory.max $((1 << 30))
inside pod measure --workload compute --heap 1g
check "a heap beyond the limit is refused, at the end of a long list of cgroups" \
    exits 2 "touch 1.00 GB" "can use 1.00 GB"
inside v2 run overhead --pairs 2 --profiler none -- java -Xms2g -XX:+AlwaysPreTouch -version
check "so is a command's own" exits 2 "touch 2.00 GB" "-XX:-AlwaysPreTouch"
inside v2 measure --workload compute --heap 600m --schedule turns
check "and two at once that do not fit" exits 2 "2 JVMs at once"
put v2/sys/fs/cgroup/pod/memory.max $((200 << 20))
inside v2 measure --workload compute --heap 64m
check "unless they may run in sequence" first \
    '.schedule == "sequential" and (.schedule_reason | test("2 JVMs at once"))'

# throttle SYSTEM FILE KEY AMOUNT: the count stands at AMOUNT, and is thrice that once a JVM has run.
throttle() {
    put "$1/$2" $'nr_throttled 7\n'"$3 $4"
    inside "$1" run overhead --json --pairs 2 --profiler none -- \
        sh -c "echo $3 $((3 * $4)) >'$1/$2'; java -version"
}
throttled='.throttled_seconds == 3 and any(.warnings[]; test("CPU quota.* 3.00 s"))'
check "what was not throttled has no such warning" first 'all(.warnings[]; test("quota") | not)'
throttle v2 sys/fs/cgroup/pod/cpu.stat throttled_usec 1500000
check "throttling by cgroup v2 is named" first "$throttled"
throttle pod "sys/fs/cgroup/cpu$pod/cpu.stat" throttled_time 1500000000
check "and by v1" first "$throttled"

done_testing
