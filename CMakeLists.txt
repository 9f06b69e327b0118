cmake_minimum_required(VERSION 4.4)
project(tazza VERSION 0.1.0 LANGUAGES CXX)

if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 16)
  message(FATAL_ERROR "tazza needs GCC 16, but ${CMAKE_CXX_COMPILER} is ${CMAKE_CXX_COMPILER_VERSION}")
endif()

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/bin)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -g1")

find_program(CCACHE ccache)
if(CCACHE)
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CCACHE})
endif()

set(Boost_USE_STATIC_LIBS ON) # Each shared library costs start-up time.
find_package(Boost 1.81 REQUIRED COMPONENTS container json program_options)
find_package(fmt REQUIRED)
find_package(Threads REQUIRED)
find_path(JNI_HEADERS jni.h REQUIRED
          HINTS /usr/lib/jvm/java-17-openjdk-amd64/include $ENV{JAVA_HOME}/include)

# The VM reads one piece of memory as several types, and Java forbids fused multiply-add.
add_compile_options(-Wall -Wextra -Werror -fno-strict-aliasing -ffp-contract=off)
# The system's own C++ library may be older than the compiler's, and loading it takes time.
add_link_options(-static-libstdc++ -static-libgcc)
set_source_files_properties(vm/core/heap/full_collection.cpp vm/core/heap/live_map.cpp
                            PROPERTIES COMPILE_OPTIONS -mpopcnt) # Once for each reference moved.

# std::format takes four seconds to compile in each file that uses it. fmt's headers cost about as
# much, and its shared library costs start-up time. So one object holds fmt::format, and every other
# file includes only <fmt/core.h>.
file(CONFIGURE OUTPUT fmt.cpp CONTENT [[
#include <fmt/format.h>
std::string (*keepFormat)(fmt::string_view, fmt::format_args) = fmt::vformat;
void (*keepAssert)(const char*, int, const char*) = fmt::detail::assert_fail;
void (*keepThrow)(const char*) = fmt::detail::throw_format_error;
]])
add_library(format STATIC ${CMAKE_BINARY_DIR}/fmt.cpp)
target_link_libraries(format PRIVATE fmt::fmt-header-only)
target_include_directories(format SYSTEM INTERFACE
                           $<TARGET_PROPERTY:fmt::fmt-header-only,INTERFACE_INCLUDE_DIRECTORIES>)

# One part of the VM: every source file below `folder`, and the parts that it may include.
function(tazza_part name folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  add_library(${name} OBJECT ${sources})
  target_include_directories(${name} PUBLIC ${PROJECT_SOURCE_DIR})
  target_link_libraries(${name} PUBLIC format Boost::container Threads::Threads ${ARGN})
endfunction()

tazza_part(classfile classfile)
tazza_part(core vm/core classfile)
tazza_part(interpreter interpreter core)
tazza_part(jit jit interpreter)
tazza_part(reflect reflect core Boost::json)
tazza_part(jdk vm/jdk reflect ${CMAKE_DL_LIBS})
tazza_part(report vm/report core Boost::json ${CMAKE_DL_LIBS})
tazza_part(launcher vm/launcher jit jdk report Boost::program_options)
set(TAZZA_PARTS classfile core interpreter jit reflect jdk report launcher)

# The report's page, with its style and scripts in place of their names, as two C++ strings.
file(GLOB page_files CONFIGURE_DEPENDS vm/report/page/*)
add_custom_command(OUTPUT page_text.cpp DEPENDS ${page_files} VERBATIM
                   COMMAND ${CMAKE_COMMAND} -P ${PROJECT_SOURCE_DIR}/vm/report/page/embed.cmake)
target_sources(report PRIVATE ${CMAKE_BINARY_DIR}/page_text.cpp)

target_include_directories(jdk SYSTEM PUBLIC ${JNI_HEADERS} ${JNI_HEADERS}/linux)
set_source_files_properties(vm/jdk/boot.cpp vm/launcher/help.cpp PROPERTIES
                            COMPILE_DEFINITIONS TAZZA_VERSION="${PROJECT_VERSION}")
# Generated code addresses the fields of VM structures by offset.
target_compile_options(jit PRIVATE -Wno-invalid-offsetof)

# The JDK's native libraries bind to whichever loaded object is named libjvm.so. That is the
# executable itself, or else the library that another program has loaded.
set(as_libjvm -pie -Wl,--build-id -rdynamic -Wl,-soname,libjvm.so)
add_executable(tazza vm/launcher/main.cpp)
target_link_options(tazza PRIVATE ${as_libjvm})
add_library(jvm SHARED)
set_target_properties(jvm PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/lib)
# It is never unloaded, since its threads never all end. Debugging information doubles a link's time.
target_link_options(jvm PRIVATE -Wl,-z,nodelete -Wl,-z,defs -Wl,-Bsymbolic -Wl,--strip-debug)
foreach(vm tazza jvm)
  target_link_libraries(${vm} PRIVATE ${TAZZA_PARTS})
  target_link_options(${vm} PRIVATE -Wl,--version-script=${PROJECT_SOURCE_DIR}/vm/jdk/exports.map)
endforeach()

# The samples' package makes their classes land in build/samples.
find_program(JAVAC javac REQUIRED HINTS ${JNI_HEADERS}/../bin)
file(GLOB samples CONFIGURE_DEPENDS samples/*.java)
add_custom_command(OUTPUT samples/compiled DEPENDS ${samples} COMMENT "Compiling the samples"
                   COMMAND ${JAVAC} --release 17 -Xlint:all -Werror -d . ${samples}
                   COMMAND ${CMAKE_COMMAND} -E touch samples/compiled VERBATIM)
add_custom_target(sample-classes ALL DEPENDS samples/compiled)

# The start-up image (docs/start-up.md). A first one, of the boot alone, serves for a training run
# that lists what the real one is to hold.
set(training ${PROJECT_SOURCE_DIR}/vm/launcher/image/Training.java)
add_custom_command(OUTPUT training/Training.class DEPENDS ${training} VERBATIM
                   COMMAND ${JAVAC} --release 17 -encoding UTF-8 -Xlint:all -Werror -d training ${training})
add_custom_command(OUTPUT lib/tazza/boot.image BYPRODUCTS lib/tazza/preload.list
                   DEPENDS tazza training/Training.class COMMENT "Making the start-up image" VERBATIM
                   COMMAND ${CMAKE_COMMAND} -E make_directory lib/tazza
                   COMMAND truncate --size=0 lib/tazza/preload.list
                   COMMAND tazza --make-image lib/tazza/boot.image
                   COMMAND tazza -Xint -Xmx64m --record-preload-list lib/tazza/preload.list
                           -cp training Training training
                   COMMAND tazza --make-image lib/tazza/boot.image)
add_custom_target(image ALL DEPENDS lib/tazza/boot.image)

include(scripts/packaging/install.cmake)

# These link only with clang: see scripts/fuzz.sh. A target's own function replaces the VM's.
file(GLOB fuzz_sources CONFIGURE_DEPENDS tests/fuzz/*.cpp)
foreach(source ${fuzz_sources})
  cmake_path(GET source STEM name)
  add_executable(fuzz-${name} EXCLUDE_FROM_ALL ${source})
  target_link_libraries(fuzz-${name} PRIVATE ${TAZZA_PARTS})
  target_link_options(fuzz-${name} PRIVATE -fsanitize=fuzzer ${as_libjvm}
                      -Wl,--allow-multiple-definition)
endforeach()

# Built only when asked for: cmake --build build --target unit-tests
file(GLOB_RECURSE unit_test_sources CONFIGURE_DEPENDS tests/unit/*.cpp)
add_executable(unit-tests EXCLUDE_FROM_ALL ${unit_test_sources})
target_link_libraries(unit-tests PRIVATE ${TAZZA_PARTS})
target_compile_options(unit-tests PRIVATE -O0) # doctest's macros are slow to optimise.
target_link_options(unit-tests PRIVATE -pie)
# Merging the handlers' indirect jumps would give the branch predictor less to go by.
set_source_files_properties(interpreter/dispatch_loop.cpp PROPERTIES COMPILE_OPTIONS
                            "$<$<CXX_COMPILER_ID:GNU>:-fno-gcse;-fno-crossjumping;-fno-tree-vectorize>")
# At -O2 g++ vectorises no loop that needs a test for overlap.
set_source_files_properties(jit/runtime/string_routines.cpp PROPERTIES COMPILE_OPTIONS -O3)
