#!/usr/bin/env bash
# --explain, on a program that calls one more method on the profiled side.
# shellcheck source=tests/lib/overhead.sh
source "$(dirname "$0")/../lib/overhead.sh"

cat >Twofold.java <<'END'
public class Twofold {
    static long sink;

    static void usual() {
        for (int i = 0; i < 20000000; i++) sink = sink * sink + i;
    }

    static void added() {
        for (int i = 0; i < 40000000; i++) sink = sink * sink + i;
    }

    public static void main(String[] args) {
        for (int i = 0; i < 4; i++) {
            usual();
            if (Boolean.getBoolean("add")) added();
        }
    }
}
END
javac Twofold.java

run overhead --explain --pairs 2 --out run --flags -Dadd=true -- java -cp . Twofold
check "the terminal ranks the frames" grep -E 'frame +\+[0-9.]+% \[.*\] +Twofold.added' out
check "the added method is first, and its launches are not among the pairs" json '.comparisons[0] |
    .explanation[0].frame == "Twofold.added" and .pairs == 2 and .stopped_by == "pairs" and
    (.explanation_flame | any(.frame == "Twofold.added" and .baseline == 0 and .share.low > 0))' run/result.json
check "only the extra launches are sampled" test \
    "$(grep -l libtare run/launches/*/*/command.txt | grep -c -v /explain-)" = 0

run overhead --explain --pairs 2 --profiler tare:cpu -- java -cp . Twofold
check "what cannot be explained keeps its verdict" exits 0 "The explanation is unavailable, because its sampler"

done_testing
