add_library(pmu_double MODULE pmu_double.c)
add_library(leak MODULE leak.c)

find_package(Java REQUIRED COMPONENTS Development)
include(UseJava)
set(CMAKE_JAVA_COMPILE_FLAGS --release 8 -Xlint:-options)
set(manifest ${CMAKE_CURRENT_BINARY_DIR}/manifest.txt)
file(CONFIGURE OUTPUT ${manifest} CONTENT "Premain-Class: Puppet\nMain-Class: Puppet\n")
add_jar(puppet SOURCES Puppet.java MANIFEST ${manifest})
