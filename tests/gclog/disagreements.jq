# Lists where $log, the collections of a GC log, differs from $jfr, the jdk.GarbageCollection events
# of the same launch. Both number collections alike, so they are compared id by id.

def seconds: capture("PT(?<s>[0-9.]+)S").s | tonumber;

# Generational Shenandoah records a cycle's young and old parts as two events with one id.
def recorded:
  $jfr | map(.values) | group_by(.gcId)
  | map({id: .[0].gcId, name: .[0].name, cause: .[0].cause,
         pause_seconds: map(.sumOfPauses | seconds) | add});

# JDK 8's CMS logs each pause of a cycle as an entry of its own.
def logged:
  $log | group_by(.id)
  | map({id: .[0].id, kind: .[0].kind, cause: .[0].cause, complete: all(.complete),
         pause_seconds: map(.pause_seconds // 0) | add, pauses: map(.pauses[]) | length});

def causes_agree($event):
  .cause == $event.cause
  # The cycles of G1 and CMS name no cause in the log, or only the names of their pauses.
  or (.kind == "concurrent" and ($event.name == "G1Old" or $event.name == "ConcurrentMarkSweep"))
  # Generational Shenandoah records which allocation failed: a humongous one, or one in evacuation.
  or (.cause == "Allocation Failure"
      and ($event.cause | IN("unknown GCCause", "Allocation Failure During Evacuation")));

# The two timers start and stop a little apart, and a busy machine can pre-empt between them. So
# the pauses are compared in total, and one by one only in the median.
def pause_problems($pairs):
  ($pairs | map(.log.pause_seconds) | add) as $in_log
  | ($pairs | map(.event.pause_seconds) | add) as $in_recording
  | ($pairs | map(((.log.pause_seconds - .event.pause_seconds | fabs) - 0.03 * .event.pause_seconds)
                  / ([.log.pauses, 1] | max))
     | sort | .[length / 2 | floor]) as $median
  | select(($in_log - $in_recording | fabs) > 0.25 * $in_recording + 0.03 or $median > 0.001)
  | {$in_log, $in_recording, $median};

# Serial and CMS give up on a young collection that cannot succeed, and run a full one in its pause.
# JFR records only the full one. JDK 8 logs the two as one entry, under the young one's id.
def without_abandoned($event_ids):
  INDEX(.id) as $by_id
  | map(if $event_ids[.id | tostring] or $event_ids[.id + 1 | tostring].name != "SerialOld" then .
        elif $by_id[.id + 1 | tostring] then empty
        else .id += 1 end);

# If the young collection ran and its promotion failed, JFR records both halves of that entry.
def with_halves_joined($by_id):
  reduce .[] as $event ([];
    if $event.name == "SerialOld" and $by_id[$event.id | tostring] == null
       and .[-1].id == $event.id - 1 and $by_id[$event.id - 1 | tostring].kind == "full"
       and (.[-1].name | IN("DefNew", "ParNew"))
    then .[-1].pause_seconds += $event.pause_seconds
    else . + [$event] end);

(recorded | INDEX(.id)) as $event_ids
| (logged | without_abandoned($event_ids) | INDEX(.id)) as $by_id
| (recorded | with_halves_joined($by_id)) as $events
# A cycle of CMS that a full collection overtakes before its first pause logs nothing.
| [$events[] | select(.name != "ConcurrentMarkSweep" or .pause_seconds > 0)
   | {event: ., log: $by_id[.id | tostring]}] as $pairs
| [
    (select($pairs | length < 5) | "only \($pairs | length) collections were recorded"),
    ($pairs[] | select(.event as $event | .log | . == null or (causes_agree($event) | not))),
    # ZGC's pauses are too short for the comparison of totals to miss them.
    ($pairs[] | select(.log.complete and .log.pauses == 0 and .event.pause_seconds > 0)),
    # JFR misses what came before it started, and a cycle that was running at exit.
    ($by_id[] | select(.id > $events[0].id and .id < $events[-1].id and .complete
                       and $event_ids[.id | tostring] == null) | {unrecorded: .}),
    pause_problems($pairs | map(select(.log)))
  ]
