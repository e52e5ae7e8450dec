add_subdirectory(viewer)
add_subdirectory(cli)
add_subdirectory(bench)
# An interpreter that was built without the sanitizers cannot load a module that has them.
if(CREDENCE_PYTHON AND NOT CREDENCE_SANITIZE)
  add_subdirectory(python)
endif()
