// Names for addresses in machine code. The VM exports almost none of its functions, so dladdr
// cannot name them, but the file's full symbol table can. Nothing here calls malloc.
#pragma once

#include <cstdint>
#include <string_view>

namespace tazza::report {

struct NativePlace {
  const char* file = nullptr;      // Null if no file is mapped there.
  uintptr_t offset = 0;            // In the file, as addr2line takes it.
  const char* function = nullptr;  // Mangled; null if unknown.
};

// It leaves the file mapped, so it is for a process that is about to end.
NativePlace findNativePlace(uintptr_t address);

// Writes the name as C++ spells it, in pieces.
void writeDemangled(const char* name, void (*write)(std::string_view));

}  // namespace tazza::report
