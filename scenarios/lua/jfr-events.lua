-- Does each JFR event appear when it is provoked, with the values that it should have?
--
-- One line for each event. It runs on the default JDK if that can write the event, and otherwise on
-- the newest that can. With --jdk, what that JDK lacks is skipped. For one event, add
-- --filter NAME.
-- The events, and how each is provoked, are in lib/jfr_events/.
local tare = require "tare"
local occasion = require "lib.jfr_events.occasion"

for _, subject in ipairs { "threads", "classes", "flags", "heap", "g1", "concurrent", "compiler",
  "recorder", "periodic" } do
  for _, planned in ipairs(require("lib.jfr_events." .. subject)) do
    for _, event in ipairs(planned.events) do
      local name = "jdk." .. event[1]
      tare.test(name, {
        gc = planned.gc,
        timeout = "60s",
        needs = function(jdk)
          return occasion.can_write(jdk, event)
        end,
      }, function(t)
        local run = occasion.run(t, planned)
        if not run.declared[name] then
          t:skip(("JDK %s has no %s"):format(t.jdk.version, name))
        end
        local fields = event[2]
        t:expect_event(run.vm, name, type(fields) == "function" and fields(run, t) or fields)
      end)
    end
  end
end
