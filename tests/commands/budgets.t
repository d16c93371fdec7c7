#!/usr/bin/env bash
# Budgets on any reading: how they are written, and their verdicts in each output.
# shellcheck source=tests/lib/overhead.sh
source "$(dirname "$0")/../lib/overhead.sh"

while IFS='|' read -r budget message; do
    echo "require('tare').overhead { workload = 'compute', profiler = 'none', budget = '$budget' }" >budget.lua
    run run --dry-run budget.lua
    check "--budget '$budget'" exits "$([[ $message ]] && echo 2 || echo 0)" "$message"
done <<'END'
2%, RSS = 50 MB; Start-Up:500ms throughput>9|
time=2%,time<1ms|
rss=50|needs its unit
rs=5%|did you mean "rss"
cpu=|cpu has no limit
2%,time=3%|time is given twice
startup>1s|write startup<1s
startup=50m/s|budget:
5ms|budget:
END
run overhead --profiler none --budget startup=1s -- java -jar "$puppet"
check "a command that is timed whole has no start-up" exits 2 "give it iterations or a load"

measure --workload compute --profiler none --out run --store history.db \
    --budget 'time=1000000000000%,peak-rss<2k,startup=10h,peak-rss=1000g'
check "one budget that is over fails the run" exits 1
check "each budget has its verdict and estimate" first '.budget == "over" and .budget_limit == 1e10 and
    (.budgets | map([.reading, .kind])) ==
        [["time", "share"], ["startup", "amount"], ["peak-rss", "amount"], ["peak-rss", "level"]] and
    (.budgets[1:] | map(.verdict)) == ["within", "within", "over"] and .budgets[0].estimate == .overhead and
    (.budgets[3].estimate.estimate - .readings.peak_rss_bytes.profiled.estimate | fabs) < 1'
for format in junit markdown; do
    run export run --format $format
    check "$format names the one that is over" grep -F "OVER the 2.00 KB ceiling for peak-rss" out
done
run export run --format csv
check "so does CSV" grep -F "startup within, peak-rss within, peak-rss over" out
run history --store history.db --json
check "each reading has one series" json '.series | map(.reading) == ["overhead", "startup", "peak-rss"]'

done_testing
