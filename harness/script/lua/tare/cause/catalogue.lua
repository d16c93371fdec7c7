-- Looks up causes by whatever users call them, and recipes by JDK and GC.
local check = require "tare.check"
local data = require "lib.causes"
local native = require "tare.native"

local catalogue = {}

---In the order in which tare prefers them. Serial and Parallel make storms of some causes.
catalogue.GCS = { "g1", "parallel", "serial", "z", "shenandoah", "cms" }

---@type tare.Cause[]
catalogue.causes = {}
---@type table<string, tare.Cause> by HotSpot's exact text
catalogue.by_name = {}
---@type table<string, tare.Cause>, table<string, tare.Cause>
local by_spelling, failures_by_spelling = {}, {}

---@param text string
---@return string
local function squash(text)
  return (text:lower():gsub("^gccause::", ""):gsub("^[%a.]*outofmemoryerror:", "")
    :gsub("[^%w]", ""))
end

for _, family in ipairs(data.families) do
  for _, cause in ipairs(family.causes) do
    table.insert(catalogue.causes, cause)
    catalogue.by_name[cause.name] = cause
    local into = cause.sign and failures_by_spelling or by_spelling
    for _, spellings in ipairs { { cause.name }, cause.enums or {}, cause.short or {} } do
      for _, spelling in ipairs(spellings) do
        into[squash(spelling)] = cause
      end
    end
  end
end

---@param typed string HotSpot's text, an enum name, a short form, or a part of just one text
---@param or_failure boolean? a failure will do too, though no collection has it as its cause
---@return tare.Cause
function catalogue.find(typed, or_failure)
  local wanted, holders, failures, names = squash(typed), {}, {}, {}
  for _, cause in ipairs(catalogue.causes) do
    if or_failure or not cause.sign then
      if wanted ~= "" and squash(cause.name):find(wanted, 1, true) then
        table.insert(cause.sign and failures or holders, cause.name)
      end
      names[#names + 1] = cause.name
      table.move(cause.short or {}, 1, #(cause.short or {}), #names + 1, names)
    end
  end
  holders = holders[1] and holders or failures
  local exact = or_failure and failures_by_spelling[wanted] or by_spelling[wanted]
  if exact or #holders == 1 then
    return exact or catalogue.by_name[holders[1]]
  elseif failures_by_spelling[wanted] then
    check.fail(typed, '"%s" is a failure, which no collection has as its cause; look for its line '
      .. "in the GC log, or use tare inspect --check", typed)
  elseif #holders > 1 then
    check.fail(typed, '"%s" is part of several causes; choose one of: %s', typed,
      table.concat(holders, ", "))
  end
  return check.fail(typed, 'unknown cause "%s"; did you mean "%s"? (tare list causes shows all)',
    typed, native.nearest(names, typed)) --[[@as tare.Cause]]
end

---@param text string
---@return boolean
local function is_spelling(text)
  return (by_spelling[squash(text)] or failures_by_spelling[squash(text)]) ~= nil
end

---The words of a cause's text need no quotes around them, and commas may separate causes.
---@param typed string[]
---@return tare.Cause[] causes each once
function catalogue.find_all(typed)
  local words, causes, taken = {}, {}, {}
  for word in table.concat(typed, ","):gmatch("[^,]*[^,%s][^,]*") do
    words[#words + 1] = word
  end
  local first = 1
  while first <= #words do
    local last = math.min(#words, first + 9)
    while last > first and not is_spelling(table.concat(words, "", first, last)) do
      last = last - 1
    end
    local cause = catalogue.find(table.concat(words, " ", first, last), true)
    causes[#causes + 1] = not taken[cause] and cause or nil
    taken[cause], first = true, last + 1
  end
  return causes
end

---@param jdks string "17", "8-21" or "11+"
---@return number first
---@return number last
local function range_of(jdks)
  local first, last = jdks:match("^(%d+)%-?(.*)$")
  return tonumber(first) or 0, last == "+" and math.huge or tonumber(last) or tonumber(first) or 0
end

---The checked versions on either side of this one; both are itself if it was checked.
---@param major integer
---@param gc string
---@return integer below
---@return integer above
local function checked_around(major, gc)
  local below, above
  for _, checked in ipairs(data.checked_jdks) do
    if checked >= (data.first_checked_jdk[gc] or 0) then
      below = checked <= major and checked or below
      above = above or checked >= major and checked or nil
    end
  end
  return assert(below or above), assert(above or below)
end

---@param major integer
---@param gc string
---@return boolean
function catalogue.is_checked(major, gc)
  return checked_around(major, gc) == major
end

---A JDK between two checked ones gets the recipe of either.
---@param cause tare.Cause
---@param major integer
---@param gc string
---@param of_any_jdk boolean? the nearest will do, however far
---@return tare.Recipe?
function catalogue.recipe(cause, major, gc, of_any_jdk)
  local below, above = checked_around(major, gc)
  local nearest, least = nil, math.huge
  for _, recipe in ipairs(cause.recipes or {}) do
    if recipe.on[gc] then
      local first, last = range_of(recipe.on[gc])
      local distance = math.max(first - major, major - last, 0)
      if (of_any_jdk or first <= above and last >= below) and distance < least then
        nearest, least = recipe, distance
      end
    end
  end
  return nearest
end

---@param cause tare.Cause
---@return table<string, string[]> gcs by checked version, where it has any
function catalogue.checked_on(cause)
  local where = {}
  for _, major in ipairs(data.checked_jdks) do
    local gcs = {}
    for _, gc in ipairs(catalogue.GCS) do
      if catalogue.is_checked(major, gc) and catalogue.recipe(cause, major, gc) then
        gcs[#gcs + 1] = gc
      end
    end
    where[tostring(major)] = gcs[1] and gcs
  end
  return where
end

---@param recipes tare.Recipe[]
---@return string text such as "g1 and z on JDK 17+; cms on JDK 8-11"
function catalogue.where(recipes)
  local ranges, gcs_of = {}, {}
  for _, recipe in ipairs(recipes) do
    for _, gc in ipairs(catalogue.GCS) do
      local range = recipe.on[gc]
      if range then
        ranges[#ranges + 1] = not gcs_of[range] and range or nil
        gcs_of[range] = (gcs_of[range] and gcs_of[range] .. ", " or "") .. gc
      end
    end
  end
  for i, range in ipairs(ranges) do
    ranges[i] = ("%s on JDK %s"):format(gcs_of[range]:gsub(", (%w+)$", " and %1"), range)
  end
  return table.concat(ranges, "; ")
end

return catalogue
