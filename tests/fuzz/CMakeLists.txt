# A project of its own, since it needs clang and instruments only the sources that read files. See run.sh.
cmake_minimum_required(VERSION 3.22)
project(credence_fuzz LANGUAGES CXX)

find_package(Boost 1.74 REQUIRED CONFIG)
foreach(package ZLIB fmt yaml-cpp pugixml pegtl spdlog TBB)
  find_package(${package} REQUIRED)
endforeach()

set(CMAKE_CXX_STANDARD 20)
add_compile_options(-O1 -gline-tables-only -D_GLIBCXX_ASSERTIONS -fsanitize=fuzzer-no-link,address,undefined
                    -fno-sanitize-recover=all)
add_link_options(-fsanitize=fuzzer,address,undefined)

cmake_path(SET root NORMALIZE ${PROJECT_SOURCE_DIR}/../..)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${root}/lib/src/model/*.cpp ${root}/lib/src/io/*.cpp
     ${root}/lib/src/cases/*.cpp)
list(FILTER sources EXCLUDE REGEX "/(chart|svg|context|separation|size|score_cases)\\.cpp$")
foreach(name stats/beta stats/continuous stats/distribution stats/expression stats/notation stats/numerics
             system/resources system/threads)
  list(APPEND sources ${root}/lib/src/${name}.cpp)
endforeach()
# Not code that reads input, and slow to compile with the sanitizers.
foreach(name model/dag model/log stats/beta stats/continuous stats/numerics system/resources system/threads)
  set_source_files_properties(${root}/lib/src/${name}.cpp PROPERTIES COMPILE_OPTIONS "-O0;-fno-sanitize=all")
endforeach()
add_library(readers STATIC ${sources} ${root}/tests/support/reading_checks.cpp)
target_include_directories(readers PUBLIC ${root}/lib/include ${root}/lib/src ${root}/tests)
target_compile_definitions(readers PUBLIC CREDENCE_SOURCE_DIR="${root}")
target_link_libraries(readers PUBLIC Boost::headers ZLIB::ZLIB fmt::fmt yaml-cpp pugixml::pugixml taocpp::pegtl
                                     spdlog::spdlog TBB::tbb)

foreach(harness network distribution cases)
  add_executable(fuzz_${harness} fuzz_${harness}.cpp)
  target_link_libraries(fuzz_${harness} PRIVATE readers)
endforeach()
