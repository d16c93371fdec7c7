-- The catalogue of GC causes. A new one is an entry in causes/; docs/cause.md lists the steps.

---@class tare.Recipe
---@field on table<string, string> each GC's JDKs, of those checked: "17", "8-21" or "11+"
---@field heap string? 64m unless given; the sizes of steps and flags may be shares of it
---@field flags string[]? {dir} stands for the launch's folder, and {jar} for the recipes' classes
---@field steps string[] for tare.causes.Recipe
---@field trigger string? the step or flag without which the cause must not appear
---@field cure string[]? flags with which this recipe runs without it

---@class tare.Cause
---@field name string as HotSpot prints it
---@field sign tare.Sign? what proves a failure, for which HotSpot has no cause
---@field finding string? the kind under which `tare inspect` reports that failure
---@field enums string[]? its names in HotSpot's GCCause
---@field short string[]? what else users may type
---@field meaning string
---@field when string? production meets it
---@field cure string?
---@field recorded_only boolean? a JFR recording names it, and the log does not
---@field timing boolean? a race or a heuristic decides, so the recipe may need another attempt
---@field recipes tare.Recipe[]?
---@field unreachable string? why HotSpot cannot produce it

---@class tare.CauseFamily
---@field title string
---@field causes tare.Cause[]

---@type tare.CauseFamily[]
local families = {}
for i, name in ipairs {
  "heap", "native", "requested", "g1", "z", "shenandoah", "cms", "failures", "testing",
  "unreachable",
} do
  families[i] = require("lib.causes." .. name)
end

return {
  ---The versions on which every recipe has been run.
  checked_jdks = { 8, 11, 17, 21, 25 },
  ---Some vendors add a GC to older versions, whose checked builds lack it.
  ---@type table<string, integer>
  first_checked_jdk = { shenandoah = 17 },
  families = families,
}
