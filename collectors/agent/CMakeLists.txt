add_library(dose MODULE dose.c)
target_link_libraries(dose PRIVATE Threads::Threads)
set_target_properties(dose PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${share})
