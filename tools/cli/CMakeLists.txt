find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(credence_cli ${sources})
set_target_properties(credence_cli PROPERTIES OUTPUT_NAME credence)
target_include_directories(credence_cli PRIVATE .)
target_compile_definitions(credence_cli PRIVATE CREDENCE_VERSION="${PROJECT_VERSION}")
target_compile_options(credence_cli PRIVATE -O1) # the work is all in the library
target_link_libraries(credence_cli PRIVATE credence credence_viewer CLI11::CLI11 fmt::fmt)
target_link_options(credence_cli PRIVATE LINKER:--as-needed)
