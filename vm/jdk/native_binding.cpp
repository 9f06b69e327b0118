#include "vm/jdk/native_binding.h"

#include <dlfcn.h>

#include <cctype>
#include <cstdio>
#include <cstring>
#include <mutex>
#include <unordered_map>

#include "reflect/natives.h"
#include "vm/core/classes/interception.h"
#include "vm/core/classes/loader.h"
#include "vm/core/exceptions.h"
#include "vm/core/fatal.h"
#include "vm/core/heap/strings.h"
#include "vm/core/known.h"
#include "vm/jdk/builtin.h"
#include "vm/jdk/library.h"

namespace tazza::jdk {

void* nativeFunctions[kMaxNativeFunctions];

namespace {

void* libjava = nullptr;

uint32_t indexOf(void* function) {
  static std::mutex mutex;
  static auto& indices = *new std::unordered_map<void*, uint32_t>();
  const std::lock_guard lock(mutex);
  const auto [entry, added] = indices.try_emplace(function, indices.size() + 1);
  if (added) {
    if (entry->second == kMaxNativeFunctions) {
      exitWithError("The program has bound more native functions than tazza has room for.");
    }
    nativeFunctions[entry->second] = function;
  }
  return entry->second;
}

bool isBootMethod(const Method* method) { return method->holder->loader->isBoot(); }

bool spells(const Symbol* symbol, const char* text) {
  return symbol->text()[0] == text[0] && std::strcmp(symbol->text().data(), text) == 0;
}

uint32_t findBuiltin(const Method* method) {
  if (!isBootMethod(method)) {
    return kUnbound;
  }
  for (const auto natives :
       {objectNatives(), systemNatives(), threadNatives(), traceNatives(), callerNatives(),
        referenceNatives(), unsafeNatives(), perfNatives(), reflect::builtinNatives(),
        accessControlNatives(), runtimeBeanNatives(), memoryBeanNatives(),
        memoryNotificationNatives(), threadBeanNatives(), interceptedMethods()}) {
    for (const BuiltinNative& native : natives) {
      if (spells(method->name, native.name) && spells(method->holder->name, native.className) &&
          (native.descriptor == nullptr || spells(method->descriptor, native.descriptor))) {
        return indexOf(reinterpret_cast<void*>(native.function)) | kBuiltinBit;
      }
    }
  }
  return kUnbound;
}

// Takes the UTF-16 unit that starts `text`, which is in modified UTF-8.
unsigned takeCodeUnit(std::string_view& text) {
  const auto first = static_cast<uint8_t>(text[0]);
  const size_t length = first < 0x80 ? 1 : first < 0xe0 ? 2 : 3;
  unsigned unit = length == 1 ? first : first & (0x7fU >> length);
  for (const char byte : text.substr(1, length - 1)) {
    unit = unit << 6 | (byte & 0x3f);
  }
  text.remove_prefix(length);
  return unit;
}

// JNI specification, "Resolving Native Method Names".
std::string mangle(std::string_view text) {
  std::string mangled;
  while (!text.empty()) {
    const unsigned unit = takeCodeUnit(text);
    if (unit < 0x80 && std::isalnum(static_cast<int>(unit)) != 0) {
      mangled += static_cast<char>(unit);
      continue;
    }
    switch (unit) {
      case '/': mangled += "_"; break;
      case '_': mangled += "_1"; break;
      case ';': mangled += "_2"; break;
      case '[': mangled += "_3"; break;
      default:
        char escape[sizeof "_0ffff"];
        std::snprintf(escape, sizeof escape, "_0%04x", unit & 0xffff);
        mangled += escape;
    }
  }
  return mangled;
}

void* findInLibraries(Thread& thread, const Method* method, const std::string& name) {
  if (isBootMethod(method)) {
    if (void* function = dlsym(libjava, name.c_str())) {
      return function;
    }
  }
  const auto nameString = thread.handle(newString(thread, name));
  if (!nameString) {
    return nullptr;
  }
  Method* findNative = libraryMethod(known::ClassLoader, "findNative",
                                     "(Ljava/lang/ClassLoader;Ljava/lang/String;)J");
  const Value address =
      callJava(thread, findNative, method->holder->loader->object.object, nameString);
  return thread.hasException() ? nullptr : reinterpret_cast<void*>(address.bits);
}

uint32_t findJniFunction(Thread& thread, const Method* method) {
  const std::string shortName =
      "Java_" + mangle(method->holder->name->text()) + "_" + mangle(method->name->text());
  void* function = findInLibraries(thread, method, shortName);
  if (function == nullptr && !thread.hasException()) {
    const std::string_view descriptor = method->descriptor->text();
    const std::string_view parameters = descriptor.substr(1, descriptor.rfind(')') - 1);
    function = findInLibraries(thread, method, shortName + "__" + mangle(parameters));
  }
  if (function == nullptr && !thread.hasException()) {
    throwNew(thread, "java/lang/UnsatisfiedLinkError", "'" + method->sourceName() + "'");
  }
  return function != nullptr ? indexOf(function) : kUnbound;
}

}  // namespace

void openLibjava(const std::string& javaHome) {
  libjava = dlopen((javaHome + "/lib/libjava.so").c_str(), RTLD_LAZY);
  if (libjava == nullptr) {
    exitWithError(std::string("Could not open the JDK's libjava: ") + dlerror());
  }
}

uint32_t bindNative(Thread& thread, Method* method) {
  uint32_t binding = findBuiltin(method);
  if (binding == kUnbound) {
    binding = findJniFunction(thread, method);
  }
  if (binding != kUnbound) {
    method->nativeBinding.store(binding, std::memory_order_release);
  }
  return binding;
}

void registerNative(Method* method, void* function) {
  uint32_t binding = findBuiltin(method);
  if (binding == kUnbound && function != nullptr) {
    binding = indexOf(function);
  }
  method->nativeBinding.store(binding, std::memory_order_release);
}

}  // namespace tazza::jdk
