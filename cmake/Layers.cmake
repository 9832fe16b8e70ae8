# A layer is a folder and a target. Its sources are whatever is in the folder.

# Makes `target` quick to compile: as one unit, or else with the heavy headers precompiled once for all targets.
function(ahc_compile_quickly target)
  if(AHC_UNITY)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON)
    return()
  endif()
  if(NOT TARGET ahc_precompiled)
    file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/precompiled.cpp CONTENT "")
    add_library(ahc_precompiled OBJECT ${PROJECT_BINARY_DIR}/precompiled.cpp)
    target_link_libraries(ahc_precompiled PRIVATE ahc_warnings ${ahc_fmt} nlohmann_json::nlohmann_json)
    target_compile_options(ahc_precompiled PRIVATE -pthread)
    target_precompile_headers(ahc_precompiled PRIVATE <filesystem> <fstream> <iostream> <thread> <variant>
                              <nlohmann/json.hpp> ${PROJECT_SOURCE_DIR}/tools/support/format.hpp)
  endif()
  target_precompile_headers(${target} REUSE_FROM ahc_precompiled)
  # A precompiled header serves only units built with the same flags, and some libraries add this one.
  target_compile_options(${target} PRIVATE -pthread)
endfunction()

# ahc_add_layer(NAME FOLDER DEPENDENCY...) makes the library ahc_NAME from the sources in FOLDER, but for a main.cpp
# and what ahc_portable has.
function(ahc_add_layer name folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  list(REMOVE_ITEM sources ${ahc_portable_sources})
  add_library(ahc_${name} STATIC ${sources})
  target_link_libraries(ahc_${name} PUBLIC ${ARGN} PRIVATE ahc_warnings)
  ahc_compile_quickly(ahc_${name})
endfunction()

# In the layer, `#include "LAYER/FILE.inc"` gives the text of its FILE as a string literal.
function(ahc_add_text layer file)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${layer}/${file})
  file(READ ${layer}/${file} content)
  file(CONFIGURE OUTPUT texts/${layer}/${file}.inc CONTENT [[R"text(@content@)text"]] @ONLY)
  target_include_directories(ahc_${layer} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/texts)
endfunction()

# ahc_add_program(NAME IS_STATIC SOURCE...) makes a program that is installed.
function(ahc_add_program name is_static)
  add_executable(${name} ${ARGN})
  target_link_libraries(${name} PRIVATE ahc_warnings)
  target_link_options(${name} PRIVATE $<$<BOOL:${is_static}>:-static>)
  install(TARGETS ${name})
endfunction()
