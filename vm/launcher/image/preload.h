// What an image holds beyond the boot: library classes that are loaded and linked, but not
// initialised, and methods that are translated, with their references resolved.
//
// A list names them, one a line: `java/util/ArrayList` or `java/util/ArrayList size ()I`. It is
// recorded from a run of Training.java, so the methods that a start needs come first and lie on few
// pages. That matters, because running a method writes its counters and so copies its page.
#pragma once

#include <string>
#include <string_view>

#include "vm/core/threads/thread.h"

namespace tazza::launcher {

// The boot loader's classes and translated methods, oldest first.
std::string listWhatHasRun();

// First drops all the code that has run, whose counters and profiles would mislead the compiler.
// Lines that name nothing in this JDK are passed over. False means an exception.
[[nodiscard]] bool preload(Thread& thread, std::string_view list);

}  // namespace tazza::launcher
