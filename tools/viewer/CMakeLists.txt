include(GNUInstallDirs)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(httplib REQUIRED IMPORTED_TARGET cpp-httplib)

# cpp-httplib brings OpenSSL with it, so it lives in a module that only `serve` loads. The module has the same place
# relative to the program in the build tree and once installed.
file(RELATIVE_PATH module_from_program ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR}/credence)
add_library(credence_http MODULE http_module.cpp)
set_target_properties(credence_http PROPERTIES PREFIX "" OUTPUT_NAME http LIBRARY_OUTPUT_DIRECTORY
                                               ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/${module_from_program})
target_compile_options(credence_http PRIVATE -O1)
target_link_libraries(credence_http PRIVATE PkgConfig::httplib Threads::Threads)
install(TARGETS credence_http LIBRARY DESTINATION ${CMAKE_INSTALL_LIBDIR}/credence COMPONENT program)

file(GLOB page CONFIGURE_DEPENDS page/*.html page/*.css page/*.js page/*.svg)
add_custom_command(
  OUTPUT assets.cpp
  COMMAND ${CMAKE_COMMAND} "-DFILES=${page}" -DOUTPUT=assets.cpp -P ${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake
  DEPENDS ${page} embed.cmake
  VERBATIM)

add_library(credence_viewer STATIC api.cpp live_network.cpp server.cpp ${CMAKE_CURRENT_BINARY_DIR}/assets.cpp)
add_dependencies(credence_viewer credence_http)
target_include_directories(credence_viewer PUBLIC ..)
target_compile_definitions(credence_viewer PRIVATE CREDENCE_HTTP_MODULE="${module_from_program}/http.so")
target_compile_options(credence_viewer PRIVATE -O1)
target_link_libraries(credence_viewer PRIVATE credence fmt::fmt nlohmann_json::nlohmann_json ${CMAKE_DL_LIBS})
