-- The catalogue for readers: `tare list causes`, and the page docs/gc-causes.md.
local catalogue = require "tare.cause.catalogue"
local data = require "lib.causes"
local native = require "tare.native"
local setup = require "tare.cause.setup"
local vm = require "tare.vm"

local listing = {}

local INTRODUCTION = [[
# GC causes

Every cause that HotSpot can name in a GC log or a recording, the [failures](#failures), and how
[`tare cause`](cause.md) makes each happen. The recipes are checked on JDK %s.
A range of JDKs means the checked versions in it, and generational modes count as `z` or
`shenandoah`. The heap is 64m unless stated. [Steps](cause.md#recipes) run in order, and the
cause must not appear once the one in bold is left out. A percentage is a share of the heap.

This page is generated from `scenarios/lua/lib/causes/`:

    tare list causes --markdown >docs/gc-causes.md
]]

---@param cause tare.Cause
---@param jdks tare.Jdk[]
---@return string?
local function why_unavailable(cause, jdks)
  for _, jdk in ipairs(jdks) do
    for _, gc in ipairs(catalogue.GCS) do
      if catalogue.recipe(cause, jdk.major, gc) and vm.has_gc(jdk, gc) then
        return nil
      end
    end
  end
  return cause.unreachable or ("it needs " .. catalogue.where(cause.recipes))
end

---@param cause tare.Cause
---@return string
local function source_of_proof(cause)
  return cause.recorded_only and "recording" or (cause.sign or {}).in_output and "output" or "log"
end

---@return table[]
function listing.list()
  local list, jdks = {}, native.list_jdks()
  for i, cause in ipairs(catalogue.causes) do
    list[i] = {
      name = cause.name, reason = why_unavailable(cause, jdks),
      summary = (cause.meaning:match("^(.-)%. %u") or cause.meaning):gsub("`", ""):gsub("%.$", ""),
      kind = cause.sign and "failure" or "cause", enums = native.array(cause.enums or {}),
      short = native.array(cause.short or {}), meaning = cause.meaning,
      when = cause.when, cure = cause.cure, gcs = catalogue.checked_on(cause),
      timing = cause.timing == true, reachable = not cause.unreachable,
      proof = cause.recipes and source_of_proof(cause),
    }
  end
  return list
end

---@param words string[]
---@param trigger string?
---@param separator string
---@return string
local function as_code(words, trigger, separator)
  local marked = {}
  for i, word in ipairs(words) do
    local is_trigger = setup.name_of(word) == trigger
    marked[i] = (is_trigger and "**`%s`**" or "`%s`"):format(word)
  end
  return table.concat(marked, separator)
end

---@param cause tare.Cause
---@return string
local function section_of(cause)
  local names = { table.unpack(cause.short or {}) }
  table.move(cause.enums or {}, 1, #(cause.enums or {}), #names + 1, names)
  local lines = {
    "### " .. cause.name, "", cause.meaning, "",
    "- **When:** " .. cause.when,
    "- **To try:** " .. cause.cure,
    "- **Also typed as:** " .. as_code(names, nil, ", "),
    ("- **Proof:** the %s%s."):format(source_of_proof(cause),
      cause.timing and "; timing decides, so there are up to three attempts" or ""),
    "", "| Where | Flags | Steps |" .. (cause.sign and " Stays away with |" or ""),
    "|---|---|---|" .. (cause.sign and "---|" or ""),
  }
  for _, recipe in ipairs(cause.recipes) do
    local flags = { table.unpack(recipe.flags or {}) }
    if recipe.heap then
      table.insert(flags, 1, "-Xmx" .. recipe.heap)
    end
    lines[#lines + 1] = ("| %s | %s | %s |"):format(catalogue.where { recipe },
      as_code(flags, recipe.trigger, " "), as_code(recipe.steps, recipe.trigger, " "))
      .. (recipe.cure and (" %s |"):format(as_code(recipe.cure, nil, " ")) or "")
  end
  return table.concat(lines, "\n") .. "\n"
end

---@return string
function listing.markdown()
  local parts = { INTRODUCTION:format(table.concat(data.checked_jdks, ", ")) }
  for _, family in ipairs(data.families) do
    parts[#parts + 1] = ("## %s\n"):format(family.title)
    local rows = ""
    for _, cause in ipairs(family.causes) do
      if cause.unreachable then
        rows = rows .. ("| %s | %s | %s | %s |\n"):format(cause.name,
          as_code(cause.enums, nil, ", "), cause.meaning, cause.unreachable)
      else
        parts[#parts + 1] = section_of(cause)
      end
    end
    if rows ~= "" then
      parts[#parts + 1] = "| Cause | Enum | Meaning | Unreachable, because |\n|---|---|---|---|\n"
        .. rows
    end
  end
  return table.concat(parts, "\n")
end

return listing
