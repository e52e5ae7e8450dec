# find_package(credence) gives the target credence::credence. The library is static, so what it links is found too.
include(CMakeFindDependencyMacro)
foreach(dependency ZLIB fmt spdlog yaml-cpp hwy TBB pugixml)
  find_dependency(${dependency})
endforeach()
include(${CMAKE_CURRENT_LIST_DIR}/credence-targets.cmake)
