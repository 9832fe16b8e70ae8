file(GLOB host_sources CONFIGURE_DEPENDS host/*.cpp)
add_library(ahc_host STATIC ${host_sources})
target_link_libraries(ahc_host PUBLIC ahc_search PRIVATE ahc_warnings Boost::program_options)
target_compile_definitions(ahc_host PRIVATE AHC_VERSION="${PROJECT_VERSION}")
set_target_properties(ahc_host PROPERTIES UNITY_BUILD ON)

# Parsed once, which takes seconds off every rebuild of a solver.
set(standard_headers <algorithm> <charconv> <chrono> <cmath> <fstream> <functional> <iostream> <map> <numeric>
    <optional> <span> <sstream> <variant> <vector>)
if(CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
  list(APPEND standard_headers <immintrin.h>)
endif()

# Every folder with a main.cpp is a problem, and gives NAME_solver.
file(GLOB mains CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */main.cpp)
foreach(main ${mains})
  cmake_path(GET main PARENT_PATH problem)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${problem}/*.cpp)
  ahc_add_program(${problem}_solver "${Boost_USE_STATIC_LIBS}" ${sources})
  target_precompile_headers(${problem}_solver PRIVATE ${standard_headers})
  target_link_libraries(${problem}_solver PRIVATE ahc_host ahc_search)
  target_compile_options(${problem}_solver PRIVATE ${AHC_SOLVER_FLAGS})
  # `ahc` warns of a solver that is older than any of these, so a build must renew it even if it includes none.
  file(GLOB_RECURSE headers CONFIGURE_DEPENDS ${problem}/*.hpp search/*.hpp core/*.hpp)
  set_target_properties(${problem}_solver PROPERTIES LINK_DEPENDS "${headers}")
endforeach()

# Users build these with `ahc`. The target is for the linter and for editors.
file(GLOB programs CONFIGURE_DEPENDS examples/*/main.cpp starters/*.cpp)
add_library(examples_and_starters OBJECT EXCLUDE_FROM_ALL ${programs})
target_link_libraries(examples_and_starters PRIVATE ahc_search ahc_warnings)
