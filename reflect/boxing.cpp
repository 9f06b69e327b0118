#include "reflect/boxing.h"

#include "reflect/library.h"

namespace tazza::reflect {
namespace {

struct Wrapper {
  BasicType type;
  // A type widens to every type of a higher rank. Boolean has none, and nothing widens to char.
  int rank;
  LibraryClass klass;
  LibraryField value{"value"};

  void* valueIn(Object* boxed) { return &value.in<char>(boxed); }
};

// In the order of BasicType.
constinit Wrapper wrappers[] = {
    {BasicType::Boolean, 0, LibraryClass("java/lang/Boolean")},
    {BasicType::Char, 2, LibraryClass("java/lang/Character")},
    {BasicType::Float, 5, LibraryClass("java/lang/Float")},
    {BasicType::Double, 6, LibraryClass("java/lang/Double")},
    {BasicType::Byte, 1, LibraryClass("java/lang/Byte")},
    {BasicType::Short, 2, LibraryClass("java/lang/Short")},
    {BasicType::Int, 3, LibraryClass("java/lang/Integer")},
    {BasicType::Long, 4, LibraryClass("java/lang/Long")},
};

Wrapper& wrapperOf(BasicType type) {
  return wrappers[static_cast<int>(type) - static_cast<int>(BasicType::Boolean)];
}

}  // namespace

bool widensTo(BasicType type, BasicType wanted) {
  return type != BasicType::Boolean && wanted != BasicType::Char &&
         wrapperOf(type).rank < wrapperOf(wanted).rank;
}

std::string_view wrapperName(BasicType type) { return wrapperOf(type).klass.name(); }

std::optional<BasicType> typeWrappedBy(const Class* klass) {
  for (const Wrapper& wrapper : wrappers) {
    if (klass->name->text() == wrapper.klass.name()) return wrapper.type;
  }
  return std::nullopt;
}

Object* box(Thread& thread, BasicType type, Value value) {
  if (type == BasicType::Reference) return value.asObject();
  if (type == BasicType::Void) return nullptr;
  Wrapper& wrapper = wrapperOf(type);
  Object* boxed = wrapper.klass.newInstance(thread);
  if (boxed != nullptr) storeValue(wrapper.valueIn(boxed), type, value);
  return boxed;
}

std::optional<Value> unbox(Thread& thread, Object* boxed, BasicType wanted) {
  if (boxed == nullptr) {
    throwIllegalArgument(thread);
    return std::nullopt;
  }
  if (Wrapper& exact = wrapperOf(wanted); exact.klass.isClassOf(boxed)) {
    return loadValue(exact.valueIn(boxed), wanted);
  }
  for (Wrapper& wrapper : wrappers) {
    if (wrapper.klass.isClassOf(boxed)) {
      return widen(thread, loadValue(wrapper.valueIn(boxed), wrapper.type), wrapper.type, wanted);
    }
  }
  throwArgumentMismatch(thread);
  return std::nullopt;
}

std::optional<Value> widen(Thread& thread, Value value, BasicType type, BasicType wanted) {
  if (type == wanted) return value;
  if (!widensTo(type, wanted)) {
    throwArgumentMismatch(thread);
    return std::nullopt;
  }
  if (type == BasicType::Float) return static_cast<double>(value.asFloat());
  const int64_t whole = type == BasicType::Long ? value.asLong() : value.asInt();
  switch (wanted) {
    case BasicType::Long: return whole;
    case BasicType::Float: return static_cast<float>(whole);
    case BasicType::Double: return static_cast<double>(whole);
    default: return value;
  }
}

void throwArgumentMismatch(Thread& thread) {
  throwIllegalArgument(thread, "argument type mismatch");
}

}  // namespace tazza::reflect
