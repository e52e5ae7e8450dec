find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir OUTPUT_VARIABLE nanobind_ROOT
                OUTPUT_STRIP_TRAILING_WHITESPACE)
find_package(nanobind CONFIG REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS bindings/*.cpp)
nanobind_add_module(credence_python NB_SUPPRESS_WARNINGS NOMINSIZE ${sources})
target_compile_options(nanobind-static PRIVATE -w) # its warnings are not ours to fix
target_compile_definitions(credence_python PRIVATE CREDENCE_VERSION="${PROJECT_VERSION}")
target_compile_options(credence_python PRIVATE -O1)
set_source_files_properties(bindings/frame.cpp bindings/cases.cpp PROPERTIES COMPILE_OPTIONS -O2) # loops over cells
target_link_libraries(credence_python PRIVATE credence)
target_link_options(credence_python PRIVATE LINKER:--exclude-libs,ALL LINKER:--as-needed)

# The package as it stands in the sources, for PYTHONPATH=build/python.
set(package ${PROJECT_BINARY_DIR}/python/credence)
set_target_properties(credence_python PROPERTIES OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY ${package})
file(MAKE_DIRECTORY ${package})
file(GLOB modules CONFIGURE_DEPENDS credence/*.py credence/*.pyi credence/py.typed)
foreach(path ${modules} ${PROJECT_SOURCE_DIR}/networks)
  cmake_path(GET path FILENAME name)
  file(CREATE_LINK ${path} ${package}/${name} SYMBOLIC)
endforeach()

# What a wheel holds beside the Python files. The program finds its web server's module by their relative places.
if(SKBUILD)
  include(GNUInstallDirs)
  install(TARGETS credence_python DESTINATION credence COMPONENT python)
  install(TARGETS credence_cli DESTINATION credence/bin COMPONENT python)
  install(TARGETS credence_http DESTINATION credence/${CMAKE_INSTALL_LIBDIR}/credence COMPONENT python)
  install(DIRECTORY ${PROJECT_SOURCE_DIR}/networks DESTINATION credence COMPONENT python)
  install(FILES credence_command.py DESTINATION . COMPONENT python)
endif()
