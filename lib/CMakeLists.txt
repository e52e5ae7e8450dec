find_package(Boost 1.74 REQUIRED CONFIG)
find_package(ZLIB REQUIRED)
find_package(fmt REQUIRED)
find_package(spdlog REQUIRED)
find_package(yaml-cpp REQUIRED)
find_package(hwy REQUIRED)
find_package(TBB REQUIRED)
find_package(pugixml REQUIRED)
find_package(pegtl REQUIRED)
find_package(nlohmann_json REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
add_library(credence STATIC ${sources})
add_library(credence::credence ALIAS credence)
target_compile_features(credence PUBLIC cxx_std_20)
target_compile_options(credence PRIVATE $<IF:$<BOOL:${CREDENCE_SANITIZE}>,-O1,-O2>)
target_include_directories(credence PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> PRIVATE src)
target_link_libraries(
  credence PRIVATE ZLIB::ZLIB fmt::fmt spdlog::spdlog yaml-cpp hwy::hwy TBB::tbb pugixml::pugixml
                   $<BUILD_INTERFACE:Boost::headers> $<BUILD_INTERFACE:taocpp::pegtl>
                   $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
