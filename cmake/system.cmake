# Which back end stands behind os.h, and the names that differ between systems.
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  set(TARE_OS linux CACHE STRING "The back end: linux or posix")
else()
  set(TARE_OS posix CACHE STRING "The back end: linux or posix")
endif()

if(TARE_OS STREQUAL linux)
  set(other_os posix)
  add_compile_definitions(TARE_OPEN_TO_ENTER=O_PATH)
else()
  set(other_os linux)
  add_compile_definitions(TARE_OPEN_TO_ENTER=O_RDONLY)
endif()

if(APPLE)
  add_compile_definitions(TARE_JVM_CLOCK=CLOCK_UPTIME_RAW TARE_MAXRSS_BYTES=1 st_ctim=st_ctimespec
    TARE_JVM_HEEDS_TMPDIR=1)
else()
  add_compile_definitions(TARE_JVM_CLOCK=CLOCK_MONOTONIC TARE_MAXRSS_BYTES=1024
    TARE_JVM_HEEDS_TMPDIR=0)
endif()
