-- A replay's result, for people.
local fidelity = require "tare.replay.fidelity"
local native = require "tare.native"

local text = {}

local WIDTH = 100

---@param value any
---@return any value or nil for the NaN that stands for null
local function known(value)
  return value == value and value or nil
end

---@param unit string
---@param value number?
---@return string
local function amount(unit, value)
  if not known(value) or unit == "count" then
    return known(value) and ("%.0f"):format(value) or "-"
  end
  return native.format(unit == "time" and "time" or "size", value --[[@as number]])
    .. (unit == "rate" and "/s" or "")
end

---@param rows string[][] whose first and last columns are words, and the others figures
---@return string
local function table_of(rows)
  local widths, lines = {}, {}
  for _, row in ipairs(rows) do
    for column, cell in ipairs(row) do
      widths[column] = math.max(widths[column] or 0, utf8.len(cell) or #cell)
    end
  end
  for i, row in ipairs(rows) do
    local cells = {}
    for column, cell in ipairs(row) do
      local gap = (" "):rep(widths[column] - (utf8.len(cell) or #cell))
      cells[column] = (column == 1 or column == #row) and cell .. gap or gap .. cell
    end
    lines[i] = ("  " .. table.concat(cells, "  ")):gsub("%s+$", "") .. "\n"
  end
  return table.concat(lines)
end

---@param sentence string
---@param indent string? of the later lines
---@return string
local function wrapped(sentence, indent)
  local lines = {}
  for word in sentence:gmatch("%S+") do
    if lines[1] and #lines[#lines] + #word < WIDTH then
      lines[#lines] = lines[#lines] .. " " .. word
    else
      lines[#lines + 1] = (lines[1] and indent or "") .. word
    end
  end
  return table.concat(lines, "\n") .. "\n"
end

---@param trial { out_of_memory: boolean, work_done: number }
---@return string?
local function mishap(trial)
  return trial.work_done < 0.97 and ("%s after %.0f%% of the work"):format(
    trial.out_of_memory and "out of memory" or "out of time", 100 * trial.work_done)
    or trial.out_of_memory and "out of memory" or nil
end

---@param trial tare.Trial
---@return string
function text.outcome(trial)
  return mishap(trial) or ("%s collections, paused for %s"):format(
    amount("count", trial.summary.collections), amount("time", trial.summary.pause_seconds))
end

---It names nothing of the user's, so a bundle may hold it.
---@param result table<string, any>
---@return string
function text.fit(result)
  local scale, stretch = result.scale, known(result.stretch)
  local sentences = { ("The replay on JDK %s, with %s and a heap of %s, is a %s fit."):format(
    result.jdk_version, result.gc, amount("size", result.heap_bytes), result.fidelity) }
  sentences[#sentences + 1] = stretch
    and ("It covers the worst %s of the file's %s, which begin %s into it."):format(
      amount("time", stretch.seconds), amount("time", stretch.of_seconds),
      amount("time", stretch.from_seconds))
  sentences[#sentences + 1] = scale.size > 1
    and ("Sizes and times were divided by %d, and are scaled back here."):format(scale.size) or nil
  sentences[#sentences + 1] = scale.haste > 1
    and ("The GC was mostly idle, so the replay ran %.3g times as fast."):format(scale.haste) or nil
  local rows = { { "", "original", "replay", "" } }
  for i, figure in ipairs(result.figures) do
    rows[i + 1] = { figure.name, amount(figure.unit, figure.original),
      amount(figure.unit, figure.replay), figure.fidelity }
  end
  return wrapped(table.concat(sentences, " ")) .. "\n" .. table_of(rows)
end

---@param result table<string, any>
---@return string
local function ranking(result)
  local rows = { { "", "pauses", "worst", "stalls", "full GCs", "CPU", "" } }
  for i, arm in ipairs { result.baseline, table.unpack(result.arms) } do
    local summary = arm.summary or result.replay
    rows[(arm.rank or i) + 1] = {
      (arm.rank and arm.rank .. ". " or "") .. (arm.name or "as it was"),
      amount("time", summary.pause_seconds), amount("time", summary.worst_pause_seconds),
      amount("time", (known(summary.allocation_stalls) or {}).seconds),
      amount("count", (known(summary.kinds) or {}).full), amount("time", arm.cpu_seconds),
      mishap(arm) or "",
    }
  end
  return "On the replay, from one launch each:\n\n" .. table_of(rows)
end

---@param result table<string, any>
---@return string
local function verdict(result)
  local chosen, lines = known(result.recommendation), {}
  if result.fidelity == "poor" then
    return wrapped("The fit is poor, so tare recommends nothing, and no order of arms on this "
      .. "replay says anything of your program. Measure that with tare versus.")
  elseif not result.arms[1] then
    return "No cure was tried. Name one to try, as in --arm '--heap 2g'.\n"
  end
  for _, arm in ipairs(result.arms) do
    if chosen and arm.name == chosen.name and not arm.objection then
      local shares = { ("%.0f%%"):format(100 * arm.lost_seconds / result.baseline.lost_seconds) }
      for i, one in ipairs(arm.variations) do
        shares[i + 1] = one.baseline.lost_seconds < fidelity.noticeable_seconds(result.original)
          and "there was next to none with " .. one.name
          or ("%.0f%% with %s"):format(100 * one.lost_seconds / one.baseline.lost_seconds, one.name)
      end
      return wrapped(("Recommended: %s. Of the time lost in pauses and stalls, it left %s. "
        .. "Confirm it on the real program, without its own -Xmx:"):format(
        arm.name, table.concat(shares, "; "))) .. "\n  " .. chosen.versus .. "\n"
    end
    lines[#lines + 1] = arm.objection
      and wrapped(("- %s: %s."):format(arm.name, arm.objection), "  ")
  end
  return "tare recommends none of these.\n" .. table.concat(lines)
end

---@param result table<string, any>
---@return string
function text.of(result)
  local parts, hidden, notes = { text.fit(result) }, { "The file does not reveal:\n" }, {}
  parts[#parts + 1] = result.arms[1] and ranking(result)
  parts[#parts + 1] = not result.problem and verdict(result) or nil
  for i, one in ipairs(result.hidden) do
    hidden[i + 1] = wrapped("- " .. one.what .. (one.remedy and ": " .. one.remedy or ""), "  ")
  end
  for i, sentence in ipairs(result.notes) do
    notes[i] = wrapped("Note: " .. sentence .. ".", "  ")
  end
  parts[#parts + 1] = table.concat(hidden) .. table.concat(notes)
  parts[#parts + 1] = ("The replay's log: %s\n%s"):format(result.log,
    result.bundle and "Bundle: " .. result.bundle .. "\n" or "")
  return table.concat(parts, "\n")
end

return text
