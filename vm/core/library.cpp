#include "vm/core/library.h"

#include "vm/core/classes/initialization.h"
#include "vm/core/classes/loader.h"
#include "vm/core/fatal.h"
#include "vm/core/heap/heap.h"
#include "vm/core/heap/strings.h"
#include "vm/core/known.h"

namespace tazza {
namespace {

[[noreturn]] void exitForMissingMember(const Class* klass, std::string_view name) {
  exitWithError("This JDK's " + klass->javaName() + " lacks the member " + std::string(name) +
                ", which tazza needs. It runs on OpenJDK 17.");
}

}  // namespace

Class* libraryClass(Thread& thread, std::string_view name) {
  Class* klass = loadClass(thread, bootLoader(), intern(name));
  return klass != nullptr && ensureInitialized(thread, klass) ? klass : nullptr;
}

Method* libraryMethod(const Class* klass, std::string_view name, std::string_view descriptor) {
  Method* method = klass->findMethod(name, descriptor);
  if (method == nullptr) {
    exitForMissingMember(klass, name);
  }
  return method;
}

uint32_t libraryField(const Class* klass, std::string_view name) {
  const Field* field = klass->findField(name);
  if (field == nullptr) {
    exitForMissingMember(klass, name);
  }
  return field->offset;
}

Array* newArrayOf(Thread& thread, Class* element, size_t length) {
  Class* arrayClass = element != nullptr ? arrayClassOf(thread, element) : nullptr;
  return arrayClass != nullptr ? newArray(thread, arrayClass, static_cast<int32_t>(length))
                               : nullptr;
}

Array* newStringArray(Thread& thread, std::span<const std::string> texts) {
  return buildArray(thread, known::String, texts.size(),
                    [&](size_t index) { return newString(thread, texts[index]); });
}

}  // namespace tazza
