# The core and its Catch2 tests, without R. From the top of the checkout:
#   cmake -S tests/cpp -B build/cpp && cmake --build build/cpp && ctest --test-dir build/cpp
cmake_minimum_required(VERSION 3.20)
project(yudo_core CXX)

set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(SANITIZE "" CACHE STRING "Sanitizers, as -fsanitize takes them")
set(LEVEL 1 CACHE STRING "The level of optimisation. R compiles at 2")

find_package(Boost REQUIRED)
find_package(Catch2 2.13 REQUIRED)
find_package(Eigen3 REQUIRED NO_MODULE)
find_package(Threads REQUIRED)

file(STRINGS warnings.txt warnings)
add_compile_options(-O${LEVEL} -g1 ${warnings})
# The two-lane formulas serve Windows and ARM, so they are tested here too.
add_compile_definitions(YUDO_FULL_BASELINE)
if(SANITIZE)
  add_compile_options(-fsanitize=${SANITIZE} -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=${SANITIZE})
endif()

# Each layer is one unit, as in src/Makevars.
cmake_path(SET src NORMALIZE ${PROJECT_SOURCE_DIR}/../../src)
file(GLOB core CONFIGURE_DEPENDS ${src}/units/*.cc ${src}/targets/*.cpp)
list(REMOVE_ITEM core ${src}/units/bindings.cc)
file(GLOB tests CONFIGURE_DEPENDS */*_test.cpp)

# A sanitizer's checks, inlined into every formula, would take many minutes to compile.
if(SANITIZE)
  file(GLOB targets ${src}/targets/*.cpp)
  set_source_files_properties(${targets} PROPERTIES COMPILE_DEFINITIONS flatten=unused)
endif()

set_source_files_properties(main.cpp PROPERTIES COMPILE_OPTIONS "-O0;-fno-sanitize=all")

add_executable(core_tests main.cpp ${tests} ${core})
target_include_directories(core_tests PRIVATE ${src} ${PROJECT_SOURCE_DIR})
target_link_libraries(core_tests PRIVATE
  Boost::headers Catch2::Catch2 Eigen3::Eigen Threads::Threads)

enable_testing()
include(Catch)
catch_discover_tests(core_tests)
