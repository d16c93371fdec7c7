include(${CMAKE_CURRENT_SOURCE_DIR}/fuzz/targets.cmake OPTIONAL)
if(NOT TARE_SANITIZE AND TARE_OS STREQUAL linux)
  add_subdirectory(overhead)
endif()

# Beside tare, since it finds the Lua code as tare does.
add_executable(replay replay/replay.c)
target_link_libraries(replay PRIVATE script)
set_target_properties(replay PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

pkg_check_modules(CMOCKA IMPORTED_TARGET cmocka)
if(NOT CMOCKA_FOUND)
  return()
endif()
# cmocka 2 deprecates macros whose successors cmocka 1 lacks.
target_compile_options(PkgConfig::CMOCKA INTERFACE -Wno-deprecated-declarations)

# One executable per file, because prove accepts only one plan from each.
add_custom_target(unit_tests)
file(GLOB unit_sources CONFIGURE_DEPENDS unit/*_test.c)
foreach(source ${unit_sources})
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} EXCLUDE_FROM_ALL ${source})
  target_link_libraries(${name} PRIVATE cli PkgConfig::CMOCKA Threads::Threads)
  add_dependencies(unit_tests ${name})
endforeach()

# Not from __FILE__, which ccache can make relative.
foreach(name explain_test gclog_property_test)
  target_compile_definitions(${name} PRIVATE TESTS_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}")
endforeach()

add_executable(procedure_test EXCLUDE_FROM_ALL simulation/procedure_test.c simulation/world.c)
target_link_libraries(procedure_test PRIVATE schedule PkgConfig::CMOCKA)
add_dependencies(unit_tests procedure_test)
