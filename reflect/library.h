// The library's classes, fields and methods that reflection touches, declared once. Unlike those of
// known.h, each is found when it is first used, so that a program loads only what it needs.
#pragma once

#include <atomic>
#include <string_view>

#include "vm/core/classes/class.h"
#include "vm/core/engine.h"

namespace tazza::reflect {

// No class file has a longer name or descriptor (JVMS 4.4.7). A Symbol is never freed, so longer
// text from a program is refused before it is interned.
constexpr size_t kLongestName = UINT16_MAX;

class LibraryClass {
 public:
  constexpr explicit LibraryClass(const char* name) : name_(name) {}

  const char* name() const { return name_; }
  // Loaded and initialised; null means that an exception is pending.
  [[nodiscard]] Class* get(Thread& thread);
  // No constructor runs.
  [[nodiscard]] Object* newInstance(Thread& thread);

  // Whether this is exactly the object's class. It loads nothing.
  bool isClassOf(const Object* object) {
    const Class* found = found_.load(std::memory_order_relaxed);
    return found != nullptr ? found == object->klass() : recognize(object->klass());
  }

 private:
  bool recognize(Class* klass);

  const char* name_;
  std::atomic<Class*> found_ = nullptr;
};

// An instance field of a class that has no subclasses, so that any instance leads to its offset.
class LibraryField {
 public:
  constexpr explicit LibraryField(const char* name) : name_(name) {}

  uint32_t offsetIn(const Object* object) {
    const uint32_t offset = offset_.load(std::memory_order_relaxed);
    return offset != 0 ? offset : find(object->klass());
  }
  template <typename T = int32_t>
  T& in(Object* object) {
    return object->field<T>(offsetIn(object));
  }
  template <typename T = Object>
  T* load(Object* object) {
    return object->load<T>(offsetIn(object));
  }
  // Takes a handle, so that working out `value` may collect.
  void store(Handle<Object> object, const Object* value) {
    object->store(offsetIn(object.get()), value);
  }

 private:
  uint32_t find(const Class* holder);

  const char* name_;
  std::atomic<uint32_t> offset_ = 0;
};

class LibraryMethod {
 public:
  constexpr LibraryMethod(LibraryClass& holder, const char* name, const char* descriptor)
      : holder_(holder), name_(name), descriptor_(descriptor) {}

  // Initialising the holder may collect, so objects come as handles, and classes stand for their
  // mirrors. Null may be the result: ask the thread about exceptions.
  template <typename... Arguments>
  Object* call(Thread& thread, const Arguments&... arguments) {
    Method* method = get(thread);
    return method != nullptr ? callJava(thread, method, pass(arguments)...).asObject() : nullptr;
  }

 private:
  static Value pass(int32_t number) { return number; }
  static Value pass(Handle<Object> object) { return object; }
  static Value pass(const Class* klass) { return klass->mirror.object; }
  Method* get(Thread& thread);

  LibraryClass& holder_;
  const char* name_;
  const char* descriptor_;
  std::atomic<Method*> found_ = nullptr;
};

// clang-format off
#define TAZZA_REFLECTION_CLASSES(X)                                              \
  X(Method,                    "java/lang/reflect/Method")                       \
  X(Constructor,               "java/lang/reflect/Constructor")                  \
  X(Field,                     "java/lang/reflect/Field")                        \
  X(Parameter,                 "java/lang/reflect/Parameter")                    \
  X(RecordComponent,           "java/lang/reflect/RecordComponent")              \
  X(InvocationTargetException, "java/lang/reflect/InvocationTargetException")    \
  X(ConstantPool,              "jdk/internal/reflect/ConstantPool")              \
  X(MethodType,                "java/lang/invoke/MethodType")                    \
  X(MethodHandleNatives,       "java/lang/invoke/MethodHandleNatives")

#define TAZZA_REFLECTION_FIELDS(X)                                                               \
  X(Method, name) X(Method, returnType) X(Method, annotationDefault)                             \
  X(Field, name) X(Field, type) X(Field, trustedFinal)                                           \
  X(Parameter, name) X(Parameter, modifiers) X(Parameter, executable) X(Parameter, index)        \
  X(RecordComponent, clazz) X(RecordComponent, name) X(RecordComponent, type)                    \
  X(RecordComponent, accessor) X(RecordComponent, signature)                                     \
  X(RecordComponent, annotations) X(RecordComponent, typeAnnotations)                            \
  X(ConstantPool, constantPoolOop)                                                               \
  X(MethodType, rtype) X(MethodType, ptypes)                                                     \
  X(MemberName, name) X(MemberName, type) X(MemberName, flags)

#define TAZZA_REFLECTION_METHODS(X)                                                              \
  X(InvocationTargetException, init, "<init>", "(Ljava/lang/Throwable;)V")                       \
  X(MethodHandleNatives, findMethodHandleType, "findMethodHandleType",                           \
    "(Ljava/lang/Class;[Ljava/lang/Class;)Ljava/lang/invoke/MethodType;")                        \
  X(MethodHandleNatives, linkMethodHandleConstant, "linkMethodHandleConstant",                   \
    "(Ljava/lang/Class;ILjava/lang/Class;Ljava/lang/String;Ljava/lang/Object;)"                  \
    "Ljava/lang/invoke/MethodHandle;")                                                           \
  X(MethodHandleNatives, linkMethod, "linkMethod",                                               \
    "(Ljava/lang/Class;ILjava/lang/Class;Ljava/lang/String;Ljava/lang/Object;"                   \
    "[Ljava/lang/Object;)Ljava/lang/invoke/MemberName;")                                         \
  X(MethodHandleNatives, linkCallSite, "linkCallSite",                                           \
    "(Ljava/lang/Object;ILjava/lang/Object;Ljava/lang/Object;Ljava/lang/Object;"                 \
    "Ljava/lang/Object;[Ljava/lang/Object;)Ljava/lang/invoke/MemberName;")                       \
  X(MethodHandleNatives, linkDynamicConstant, "linkDynamicConstant",                             \
    "(Ljava/lang/Object;ILjava/lang/Object;Ljava/lang/Object;Ljava/lang/Object;"                 \
    "Ljava/lang/Object;)Ljava/lang/Object;")
// clang-format on

// Method, Constructor and Field each declare these for themselves.
struct MemberFields {
  LibraryField clazz{"clazz"};
  LibraryField slot{"slot"};
  LibraryField modifiers{"modifiers"};
  LibraryField signature{"signature"};
  LibraryField annotations{"annotations"};
};
struct ExecutableFields : MemberFields {
  LibraryField parameterTypes{"parameterTypes"};
  LibraryField exceptionTypes{"exceptionTypes"};
  LibraryField parameterAnnotations{"parameterAnnotations"};
};

// library::Method is the class, and library::Method_name its field.
namespace library {
#define TAZZA_CLASS(id, name) inline constinit LibraryClass id{name};
#define TAZZA_FIELD(holder, name) inline constinit LibraryField holder##_##name{#name};
#define TAZZA_METHOD(holder, id, name, descriptor) \
  inline constinit LibraryMethod holder##_##id{holder, name, descriptor};
TAZZA_REFLECTION_CLASSES(TAZZA_CLASS)
TAZZA_REFLECTION_FIELDS(TAZZA_FIELD)
TAZZA_REFLECTION_METHODS(TAZZA_METHOD)
#undef TAZZA_CLASS
#undef TAZZA_FIELD
#undef TAZZA_METHOD

inline constinit ExecutableFields methodFields;
inline constinit ExecutableFields constructorFields;
inline constinit MemberFields fieldFields;
}  // namespace library

// Always null, for the caller to return.
std::nullptr_t throwIllegalArgument(Thread& thread, std::string_view message = {});

}  // namespace tazza::reflect
