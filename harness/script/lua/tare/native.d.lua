---@meta tare.native
-- The functions of harness/script/native.c, for the type checker.

---@alias tare.Unit "time"|"share"|"size"|"rate"|"count"

---@class tare.native
---@field parse fun(unit: tare.Unit, text: string): number?, string?
---@field split fun(line: string): string[]?, string?
---@field nearest fun(candidates: string[], typed: string): string?
---@field gcs fun(): string[]
---@field counters fun(): string[]
---@field is_counter fun(name: string): boolean
---@field shipped fun(name: string): string
---@field find_file fun(path: string): string? its absolute path, if it can be read
local native = {}

return native
