# An outside project, which makes a program of each source file beside this one.
cmake_minimum_required(VERSION 3.22)
project(consumer LANGUAGES CXX)

if(CREDENCE_URL)
  include(FetchContent)
  FetchContent_Declare(credence GIT_REPOSITORY ${CREDENCE_URL} GIT_TAG main)
  FetchContent_MakeAvailable(credence)
else()
  find_package(credence 0.1 REQUIRED)
endif()

file(GLOB sources *.cpp)
foreach(source ${sources})
  cmake_path(GET source STEM name)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE credence::credence)
endforeach()
