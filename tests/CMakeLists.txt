find_package(GTest REQUIRED)
find_package(fmt REQUIRED)
find_package(hwy REQUIRED)
include(GoogleTest)

file(GLOB support CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support STATIC ${support})
target_include_directories(test_support PUBLIC . ${PROJECT_SOURCE_DIR}/lib/src)
target_compile_definitions(test_support PUBLIC CREDENCE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(test_support PUBLIC credence fmt::fmt hwy::hwy GTest::gmock GTest::gtest_main)

# One program per folder. Test bodies are not worth optimising; the reference code in support/ is.
foreach(folder model plan run query stats io draw cases report)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*_test.cpp)
  if(sources)
    add_executable(test_${folder} ${sources})
    target_compile_options(test_${folder} PRIVATE -O0)
    target_link_libraries(test_${folder} PRIVATE test_support)
    gtest_discover_tests(test_${folder} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60)
  endif()
endforeach()

# The program, the docs' examples and the packages are tested from outside, by pytest: a ctest test for each file.
if(CREDENCE_TOOLS)
  find_package(Python3 REQUIRED COMPONENTS Interpreter)
  file(GLOB scripts CONFIGURE_DEPENDS */test_*.py)
  if(CREDENCE_SANITIZE) # outside projects cannot link an instrumented library
    list(FILTER scripts EXCLUDE REGEX "/package/[^/]*$")
  endif()
  foreach(script ${scripts})
    cmake_path(GET script STEM stem)
    cmake_path(GET script PARENT_PATH folder)
    cmake_path(GET folder FILENAME label)
    add_test(NAME ${label}.${stem} COMMAND Python3::Interpreter -m pytest -q -p no:cacheprovider ${script})
    set_tests_properties(${label}.${stem} PROPERTIES LABELS ${label} TIMEOUT 2400 COST 100
                                                     ENVIRONMENT CREDENCE_BUILD=${PROJECT_BINARY_DIR})
  endforeach()
endif()
