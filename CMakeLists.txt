cmake_minimum_required(VERSION 3.22)
project(
  ahc
  VERSION 1.0.0
  DESCRIPTION "A workspace for AtCoder heuristic contests"
  LANGUAGES CXX)

# The header-only search library. It is all that a project which fetches this one gets.
add_library(ahc_search INTERFACE)
target_compile_features(ahc_search INTERFACE cxx_std_20)
target_include_directories(ahc_search INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/solver>
                                                $<INSTALL_INTERFACE:share/ahc/solver>)
add_library(ahc::search ALIAS ahc_search)
if(NOT PROJECT_IS_TOP_LEVEL)
  return()
endif()

include(cmake/Options.cmake)
include(cmake/Dependencies.cmake)
include(cmake/Layers.cmake)

add_subdirectory(solver)
add_subdirectory(visualizer)
add_subdirectory(tools)
if(AHC_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(AHC_BUILD_BENCHMARKS)
  add_subdirectory(tests/benchmarks)
endif()
include(cmake/Install.cmake)
