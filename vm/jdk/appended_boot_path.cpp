// The classes of -Xbootclasspath/a. No Java code can load them, since the boot loader has none, so
// jars are read through the C interface of the JDK's libzip.
#include <dlfcn.h>

#include <string>

#include "vm/core/fatal.h"
#include "vm/core/files.h"
#include "vm/jdk/boot.h"

namespace tazza::jdk {
namespace {

template <typename Function>
Function* zipFunction(const char* name) {
  static void* const library =
      dlopen((bootOptions().javaHome + "/lib/libzip.so").c_str(), RTLD_LAZY);
  void* function = library != nullptr ? dlsym(library, name) : nullptr;
  if (function == nullptr) {
    exitWithError(std::string("Could not find ") + name + " in the JDK's libzip");
  }
  return reinterpret_cast<Function*>(function);
}

// Null if the path is not a jar's.
void* openJar(const std::string& path) {
  char* complaint = nullptr;
  return zipFunction<void*(const char*, char**)>("ZIP_Open")(path.c_str(), &complaint);
}

std::vector<uint8_t> readFromJar(void* jar, const std::string& file) {
  static auto* const find =
      zipFunction<void*(void*, const char*, int32_t*, int32_t*)>("ZIP_FindEntry");
  static auto* const read = zipFunction<uint8_t(void*, void*, uint8_t*, char*)>("ZIP_ReadEntry");
  int32_t size = 0;
  int32_t nameLength = 0;
  void* entry = find(jar, file.c_str(), &size, &nameLength);
  if (entry == nullptr || size < 0) {
    return {};
  }
  std::vector<uint8_t> bytes(size);
  std::string name(nameLength, '\0');
  return read(jar, entry, bytes.data(), name.data()) != 0 ? bytes : std::vector<uint8_t>();
}

struct Place {
  std::string path;
  void* jar;

  std::vector<uint8_t> read(const std::string& file) const {
    if (jar != nullptr) {
      return readFromJar(jar, file);
    }
    const std::string bytes = readFile(path + "/" + file).value_or("");
    return {bytes.begin(), bytes.end()};
  }
};

const std::vector<Place>& places() {
  static const auto& all = *[] {
    auto* opened = new std::vector<Place>;
    for (const std::string& path : bootOptions().appendedBootPath) {
      opened->push_back({path, openJar(path)});
    }
    return opened;
  }();
  return all;
}

}  // namespace

AppendedClass findAppendedClass(std::string_view name) {
  for (const Place& place : places()) {
    if (std::vector<uint8_t> bytes = place.read(std::string(name) + ".class"); !bytes.empty()) {
      return {std::move(bytes), place.path};
    }
  }
  return {};
}

}  // namespace tazza::jdk
