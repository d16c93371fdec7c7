---@meta tare.native
-- The functions of harness/script/native*.c, for the type checker.

---@alias tare.Unit "time"|"share"|"size"|"rate"|"count"

---@class tare.Jdk
---@field java string
---@field home string
---@field version string
---@field major integer
---@field default_gc string

---@class tare.Heap
---@field bytes number? nil leaves it to the JVM
---@field initial_bytes number? nil for a fixed heap
---@field is_given boolean? by the user, so it holds whatever else sizes the heap

---@class tare.Exit one of the two is set
---@field code integer?
---@field signal integer?

---@class tare.Process
---@field pid fun(self): integer
---@field argv fun(self): string[]
---@field wait fun(self, seconds: number): tare.Exit?
---@field send fun(self, text: string): integer? the bytes that fitted; nil if nothing reads them
---@field close_input fun(self)
---@field terminate fun(self) SIGTERM
---@field kill fun(self) SIGKILL, also for its descendants
---@field handles_signals fun(self): boolean whether a JVM has come that far

---@class tare.Pause
---@field name string
---@field seconds number
---@field uptime_seconds number?

---@class tare.Collection docs/gc-logs.md has all its keys
---@field id integer?
---@field kind string
---@field cause string?
---@field pause_seconds number?
---@field pauses tare.Pause[]
---@field heap_before_bytes integer?
---@field heap_after_bytes integer?
---@field complete boolean
---@field line string
---@field line_number integer

---@class tare.Sighting a line of a GC log that names a cause
---@field cause string
---@field cancellation boolean Shenandoah cancelled a cycle for this cause
---@field line string
---@field line_number integer

---@class tare.LogFacts
---@field gc string?
---@field gc_lines integer
---@field lines_not_understood integer
---@field pauses_unlogged boolean
---@field stalls integer of threads that waited for ZGC
---@field worst_stall_seconds number?

---@class tare.LogReader both give only what is new
---@field feed fun(self, bytes: string): tare.Collection[], tare.Sighting[]
---@field finish fun(self): tare.Collection[], tare.Sighting[]
---@field facts fun(self): tare.LogFacts

---@alias tare.Summary table<string, any> as `tare inspect --json --timeline` prints it
---@alias tare.Event table<string, any>

---@class tare.native
---@field parse fun(unit: tare.Unit, text: string): number?, string?
---@field format fun(unit: "time"|"size", value: number): string
---@field split fun(line: string): string[]?, string?
---@field nearest fun(candidates: string[], typed: string): string?
---@field gcs fun(): string[]
---@field options fun(): tare.Option[]
---@field readings fun(): tare.Reading[]
---@field counters fun(): string[]
---@field is_counter fun(name: string): boolean
---@field shipped fun(name: string): string
---@field find_file fun(path: string): string? its absolute path, if it can be read
---@field make_folder fun(path: string): string?, string? its absolute path
---@field scratch_folder fun(): string?, string? removed when tare exits
---@field check_pattern fun(regular_expression: string): boolean?, string?
---@field check_placement fun(text: string): string?, string? its proper spelling
---@field machine fun(): table?, string?
---@field quote fun(words: string[]): string as a shell reads them
---@field tail fun(path: string, lines: integer): string?
---@field check_output fun(path: string): boolean?, string? fails for a flood
---@field allow_seconds fun(seconds: number) for a user's code, between two waits
---@field array fun(list: table): table the same list, which is now [] in JSON when empty
---@field find_jdk fun(wanted: string?): tare.Jdk?, string?, integer?
---@field list_jdks fun(): tare.Jdk[]
---@field has_gc fun(java: string, gc: string): boolean
---@field gc_flags fun(java: string, gc: string): string[]?
---@field heap_flags fun(heap: tare.Heap, users_flags: string[]): string[]
---@field own_flags fun(java: string, gc: string?, heap: tare.Heap, users_flags: string[]): string[]
---@field selected_gc fun(flags: string[]): string?
---@field spawn fun(argv: string[], output_path: string, folder: string): tare.Process?, string?
---@field launch_jvm fun(java, arguments, environment, folder, working_folder): tare.Process?, any
---@field now fun(): number seconds on a monotonic clock
---@field sleep fun(seconds: number)
---@field gclog_reader fun(): tare.LogReader
---@field summarize fun(paths: string[], from: number?, to: number?): tare.Summary?, string?
---@field write_tarball fun(path: string, top: string, files: tare.BundleFile[]): string?, string?
---@field usable_memory fun(): number bytes
---@field read_jfr fun(path: string, event: string?): tare.Event[]?, any, any then counts and notes
local native = {}

return native
