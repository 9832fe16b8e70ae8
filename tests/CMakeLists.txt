include(GoogleTest)

# The properties in fuzz/ reach into several layers. fuzz_test tries them quickly, and scripts/fuzz at length.
add_library(ahc_fuzz INTERFACE)
target_include_directories(ahc_fuzz INTERFACE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(ahc_fuzz INTERFACE ahc_bundle ahc_hosts ahc_interop ahc_visualizer)
if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  add_executable(fuzzer EXCLUDE_FROM_ALL fuzz/fuzzer.cpp)
  target_link_libraries(fuzzer PRIVATE ahc_warnings ahc_fuzz -fsanitize=fuzzer)
endif()

# Every folder with *_test.cpp files is one test program, FOLDER_test. It gets the layer of that name, and
# the problems, whose generators and scorers are the independent check on the solvers.
file(GLOB test_sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*_test.cpp)
list(TRANSFORM test_sources REPLACE "/.*" "" OUTPUT_VARIABLE areas)
list(REMOVE_DUPLICATES areas)

foreach(area ${areas})
  file(GLOB sources CONFIGURE_DEPENDS ${area}/*_test.cpp)
  add_executable(${area}_test ${sources})
  target_include_directories(${area}_test PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
  target_link_libraries(${area}_test PRIVATE ahc_warnings ahc_search ahc_problems GTest::gmock GTest::gtest_main)
  if(TARGET ahc_${area})
    target_link_libraries(${area}_test PRIVATE ahc_${area})
  endif()
  # Tests keep the solvers' own consistency checks on, and are quick to compile rather than to run.
  target_compile_options(${area}_test PRIVATE -UNDEBUG -DAHC_DEBUG -Og)
  set_target_properties(${area}_test PROPERTIES UNITY_BUILD ${AHC_UNITY})
  gtest_discover_tests(${area}_test DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
                       WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endforeach()
