#!/usr/bin/env bash
# tare's own load, against a server on loopback.
# shellcheck source=tests/lib/overhead.sh
source "$(dirname "$0")/../lib/overhead.sh"

javac -d . "$root/tests/own/Known.java"
known=(-- java -XX:TieredStopAtLevel=1 -Xshare:auto -cp . Known '{port}')

# serve OPTION…
serve() {
    measure --profiler none "$@" "${known[@]}"
}

# refuses NAME MESSAGE OPTION…
refuses() {
    serve "${@:3}"
    check "$1" exits 2 "$2"
}

printf 'a "body"' >body.txt
printf '\xef\xbb\xbf' >mix.txt
printf '%s\r\n' '# the shop' '' "60%	get /echo/a" '0 /500' '20 /404 --status 404' \
    "20 POST /echo/b --body @body.txt --header 'x-tenant: own-secret'" >>mix.txt
http_proxy=http://127.0.0.1:1 run overhead "${briefly[@]}" --out mixed --mix mix.txt --rate 200 \
    --header 'X-Tenant: shared-secret' --flags '-Dstall.ms=60 -Dstall.requests=10' --rate 40 \
    "${known[@]}"
check "each rate is a comparison" json \
    '[.comparisons[] | [.variant, .operation, .verdict != "invalid"]] ==
    [["rate=200", "request", true], ["rate=40", "request", true]]' mixed/result.json
check "servers with {port} take turns" json 'all(.comparisons[]; .schedule == "turns")' \
    mixed/result.json
check "the server gets each method, header and body" diff - <(cat \
    mixed/launches/*/*/output.txt | sort -u) <<'TEXT'
GET /echo/a [shared-secret] 
POST /echo/b [own-secret] a "body"
TEXT
check "no header's value is shown or stored" test -z "$(grep -rl --exclude-dir=launches -e -secret mixed out err)"
check "a stall is in the latencies" json 'all(.comparisons[].pair_records[].profiled.readings;
    .latency_max_seconds >= 0.059 and .error_share == 0)' mixed/result.json

run overhead "${briefly[@]}" --out found --profiler none --url / "${known[@]}"
check "the bill is printed" exits 0 "CPU per request" "p99.9 latency" errors "time until warm"
# shellcheck disable=SC2016 # the variable is jq's
check "a rate that was found is the same in every launch" json '.comparisons[0] |
    ([.pair_records[] | .baseline, .profiled | .readings.load_asked_per_second] | unique) as $rates |
    ($rates | length) == 1 and (.load | endswith("--rate \($rates[0])"))' found/result.json

# A tenth of a core at 50 requests a second is 2 ms for each, and counted twice it would be 4.
run overhead --json --pairs 2 --warmup 300ms --window 1200ms --url / --rate 50 --flags -Dburn.ms=10 \
    "${known[@]}"
check "work that goes by the clock counts once" first '.readings | (.idle_utilisation.difference.estimate > 0) and
    (.cpu_seconds_per_operation.difference.estimate * .requests_per_second.profiled.estimate | . > 0.04 and . < 0.16)'

serve --url /404 --rate 10 --timeout 3s
check "a server that is never ready" exits 3 "was not ready after"
printf '/\n/500\n' >half.txt
serve --mix half.txt --rate 100
check "failed requests are not work" exits 3 "/500 had the status 500"

# fails_later FAULT OPTION…: once two pairs are done.
fails_later() {
    (await compgen -G "$1/launches/*/pair-003-baseline" && touch "$1.now") &
    run overhead --json --out "$1" --url / --rate 50 --pairs 6 --warmup 200ms --window 300ms \
        --flags "-Dfault=$1 -Dfault.file=$1.now" "${@:2}" "${known[@]}"
    wait
}

if runs_slow "a server that fails later"; then
    fails_later die
    check "a server that dies" exits 3 "exited with code 9"
    check "leaves the pairs that were done" first '.pair_records | length >= 2'
    fails_later hang --timeout 8s --ready 'sleep 1'
    check "a server that hangs" exits 3 "it hangs"
    run overhead --pairs 2 --warmup 200ms --window 1s --url / --rate 100 --profiler none \
        --jvm-flags -Dsleep.ms=15 "${known[@]}"
    check "a rate that the baseline cannot hold" exits 3 "cannot hold 100 requests a second"
    run overhead --url / --profiler none --timeout 11s --ready false "${known[@]}"
    check "progress reaches a log while a pair lasts" exits 3 "pair 1, starting"
fi

for load in 'ab -q -n 50' 'wrk -t1 -c1 -d1s'; do
    if ! command -v "${load%% *}" >/dev/null; then
        skip "the figures of $load" "it is not installed"
    elif [[ $load == ab* ]] || runs_slow "the figures of $load"; then
        serve --load "$load http://127.0.0.1:{port}/" --budget p99=5% --jvm-flags -Dsleep.ms=2
        check "the figures of $load" first 'all(.pair_records[].baseline.readings;
            .latency_p50_seconds >= 0.002 and .latency_p99_seconds >= .latency_p50_seconds and
            .requests_per_second < 500 and .error_share == 0)'
    fi
done

refuses "a URL off loopback" "is not on loopback" --url 'http://shop.invalid/'
refuses "a URL that is not HTTP" "is not an HTTP URL" --url ftp://localhost/
refuses "a rate with a thousands comma" "a comma parts two rates" --url / --rate 5,000
refuses "a header of two lines" "must be one line" --url / --header $'A: b\r\nC: d'
refuses "two loads" "leave one out" --url / --load 'true {port}'
run overhead --rate 5 "${known[@]}"
check "a rate without a URL" exits 2 "goes with url"
printf '/\n7 GET owners\n' >bad.txt
refuses "a bad line in a mix" "bad.txt:2: a line is" --mix bad.txt

done_testing
