// JNI's methods and fields: finding them, calling, reading and writing, and registering natives.
#include <algorithm>
#include <boost/container/small_vector.hpp>
#include <cstdarg>

#include "reflect/members.h"
#include "vm/core/classes/initialization.h"
#include "vm/core/classes/lookup.h"
#include "vm/core/classes/selection.h"
#include "vm/core/exceptions.h"
#include "vm/jdk/builtin.h"
#include "vm/jdk/jni_checks.h"
#include "vm/jdk/jni_table.h"
#include "vm/jdk/library.h"
#include "vm/jdk/native_binding.h"

namespace tazza::jdk {
namespace {

template <typename T>
Value toValue(T native) {
  if constexpr (std::is_pointer_v<T>) {
    return objectOf(native);
  } else {
    return native;
  }
}

template <typename T>
T fromValue(JniEntry& entry, Value value) {
  if constexpr (std::is_pointer_v<T>) {
    return entry.local<T>(value.asObject());
  } else if constexpr (!std::is_void_v<T>) {
    return argumentAs<T>(value);
  }
}

// Finding members.

// JNI checks no access. A constructor is not inherited.
Method* findMethod(const Class* klass, const Symbol* name, const Symbol* descriptor) {
  if (name->text().starts_with('<')) {
    return klass->findMethod(name, descriptor);
  }
  Method* method = lookUpInClasses(klass, name, descriptor);
  return method != nullptr ? method : InterfaceMethods(klass, name, descriptor).any();
}

template <typename Id, auto kFind, bool kWantStatic>
Id getMemberId(JNIEnv* env, jclass mirror, const char* name, const char* descriptor) {
  const JniEntry entry(env);
  Class* klass = classOf(mirror);
  if (!ensureInitialized(entry.thread, klass)) {
    return nullptr;
  }
  auto* member = kFind(klass, intern(name), intern(descriptor));
  if (member == nullptr || member->is(kStatic) != kWantStatic) {
    constexpr bool kIsMethod = std::is_same_v<Id, jmethodID>;
    throwNew(entry.thread, kIsMethod ? "java/lang/NoSuchMethodError" : "java/lang/NoSuchFieldError",
             name);
    return nullptr;
  }
  return admitJniLookup(entry.thread, member, __builtin_return_address(0))
             ? reinterpret_cast<Id>(member)
             : nullptr;
}

// Whoever has an ID may use it at once, so its class must be initialised.
template <typename Id, auto kMemberOf>
Id fromReflected(JNIEnv* env, jobject reflected) {
  const JniEntry entry(env);
  auto* member = kMemberOf(objectOf(reflected));
  return ensureInitialized(entry.thread, member->holder) ? reinterpret_cast<Id>(member) : nullptr;
}

jobject toReflectedMethod(JNIEnv* env, jclass /*klass*/, jmethodID id, jboolean /*isStatic*/) {
  JniEntry entry(env);
  return entry.local(reflect::newReflectedMethod(entry.thread, methodOf(id)));
}

jobject toReflectedField(JNIEnv* env, jclass /*klass*/, jfieldID id, jboolean /*isStatic*/) {
  JniEntry entry(env);
  return entry.local(reflect::newReflectedField(entry.thread, fieldOf(id)));
}

// Calls. Each has three forms, which take `...`, a va_list or an array; the first two are turned
// into the third.

class ArgumentArray {
 public:
  ArgumentArray(jmethodID id, va_list list) {
    jvalue* next = values_;
    for (const BasicType type : methodOf(id)->signature().parameters) {
      switch (kindOf(type)) {
        // An int overlays the narrower members, which C has promoted.
        case Kind::Int: next->i = va_arg(list, jint); break;
        case Kind::Long: next->j = va_arg(list, jlong); break;
        case Kind::Float: next->f = static_cast<jfloat>(va_arg(list, jdouble)); break;
        case Kind::Double: next->d = va_arg(list, jdouble); break;
        default: next->l = va_arg(list, jobject);
      }
      next++;
    }
  }
  const jvalue* values() const { return values_; }

 private:
  jvalue values_[kMaxArguments];
};

Value argumentValue(BasicType type, const jvalue& argument) {
  switch (type) {
    case BasicType::Boolean: return argument.z != 0;
    case BasicType::Reference: return objectOf(argument.l);
    default: return loadValue(&argument, type);
  }
}

enum class Dispatch : uint8_t { Virtual, Exact };

// `target` is the receiver; for a static method it is ignored.
Value invoke(Thread& thread, Dispatch dispatch, Handle<Object> target, Method* method,
             const jvalue* arguments) {
  boost::container::small_vector<Value, 16> values;
  if (method->is(kStatic)) {
    if (!ensureInitialized(thread, method->holder)) {
      return {};
    }
  } else if (!target) {
    throwNullPointer(thread);
    return {};
  } else {
    if (dispatch == Dispatch::Virtual && !method->isStaticallyBound()) {
      method = selectMethod(thread, target->klass(), method);
    } else if (method->is(kAbstract)) {
      throwNew(thread, "java/lang/AbstractMethodError", "'" + method->sourceName() + "'");
      method = nullptr;
    }
    if (method == nullptr) {
      return {};
    }
    values.push_back(target.get());
  }
  for (const BasicType type : method->signature().parameters) {
    values.push_back(argumentValue(type, *arguments++));
  }
  // Careless native code calls Java with an exception pending. It stays pending unless the call
  // throws another.
  const auto pending = thread.handle(thread.takeException());
  const Value result = engine.invoke(thread, method, values.data());
  if (thread.hasException()) {
    return {};
  }
  thread.exception = pending.get();
  return result;
}

template <typename Result, typename Target, Dispatch kDispatch = Dispatch::Virtual>
Result callA(JNIEnv* env, Target target, jmethodID id, const jvalue* arguments) {
  JniEntry entry(env);
  return fromValue<Result>(
      entry, invoke(entry.thread, kDispatch, handleOf(target), methodOf(id), arguments));
}

template <typename Result>
Result callNonvirtualA(JNIEnv* env, jobject receiver, jclass /*klass*/, jmethodID id,
                       const jvalue* arguments) {
  return callA<Result, jobject, Dispatch::Exact>(env, receiver, id, arguments);
}

jobject newObjectA(JNIEnv* env, jclass mirror, jmethodID id, const jvalue* arguments) {
  JniEntry entry(env);
  const auto object = entry.thread.handle(instantiate(entry.thread, classOf(mirror)));
  if (object) {
    invoke(entry.thread, Dispatch::Exact, object, methodOf(id), arguments);
  }
  return entry.thread.hasException() ? nullptr : entry.local(object.get());
}

// The other two forms of `kCallA`, whose parameters between the JNIEnv and the ID are `Targets`.
template <auto kCallA, typename... Targets>
struct CallForms {
  using Result = decltype(kCallA(nullptr, Targets()..., nullptr, nullptr));

  static Result withList(JNIEnv* env, Targets... targets, jmethodID id, va_list list) {
    return kCallA(env, targets..., id, ArgumentArray(id, list).values());
  }
  static Result variadic(JNIEnv* env, Targets... targets, jmethodID id, ...) {
    va_list list;
    va_start(list, id);
    const ArgumentArray arguments(id, list);
    va_end(list);
    return kCallA(env, targets..., id, arguments.values());
  }
  static void install(decltype(&variadic)& plain, decltype(&withList)& list,
                      decltype(kCallA)& array) {
    plain = variadic;
    list = withList;
    array = kCallA;
  }
};

// Fields. JNI writes final ones too, which is how System.setOut works.

void* addressOf(const Field* field, jobject target) {
  Object* holder = field->is(kStatic) ? mirrorOf(field->holder) : objectOf(target);
  return &holder->field<char>(field->offset);
}

template <typename T, typename Target>
T getField(JNIEnv* env, Target target, jfieldID id) {
  JniEntry entry(env);
  return fromValue<T>(entry, loadValue(addressOf(fieldOf(id), target), fieldOf(id)->type));
}

template <typename T, typename Target>
void setField(JNIEnv* env, Target target, jfieldID id, T value) {
  const JniEntry entry(env);
  storeValue(addressOf(fieldOf(id), target), fieldOf(id)->type, toValue(value));
  if (fieldOf(id)->is(kVolatile)) {
    std::atomic_thread_fence(std::memory_order_seq_cst);
  }
}

// Natives.

jint registerNatives(JNIEnv* env, jclass mirror, const JNINativeMethod* natives, jint count) {
  const JniEntry entry(env);
  Class* klass = classOf(mirror);
  for (const JNINativeMethod& native : std::span(natives, std::max(count, 0))) {
    Method* method = findMethod(klass, intern(native.name), intern(native.signature));
    if (method == nullptr || !method->is(kNative)) {
      throwNew(entry.thread, "java/lang/NoSuchMethodError",
               method != nullptr ? "Method '" + method->sourceName() + "' is not declared as native"
                                 : "Method " + klass->javaName() + "." + native.name +
                                       native.signature + " not found");
      return JNI_ERR;
    }
    registerNative(method, native.fnPtr);
  }
  return JNI_OK;
}

jint unregisterNatives(JNIEnv* env, jclass mirror) {
  const JniEntry entry(env);
  for (Method& method : classOf(mirror)->methods) {
    if (method.is(kNative)) {
      registerNative(&method, nullptr);
    }
  }
  return JNI_OK;
}

}  // namespace

void addMemberFunctions(JNINativeInterface_& table) {
  table.GetMethodID = getMemberId<jmethodID, findMethod, false>;
  table.GetStaticMethodID = getMemberId<jmethodID, findMethod, true>;
  table.GetFieldID = getMemberId<jfieldID, lookUpField, false>;
  table.GetStaticFieldID = getMemberId<jfieldID, lookUpField, true>;
  table.FromReflectedMethod = fromReflected<jmethodID, reflect::methodOfReflected>;
  table.FromReflectedField = fromReflected<jfieldID, reflect::fieldOfReflected>;
  table.ToReflectedMethod = toReflectedMethod;
  table.ToReflectedField = toReflectedField;
  table.RegisterNatives = registerNatives;
  table.UnregisterNatives = unregisterNatives;

#define TAZZA_FORMS(name) table.name, table.name##V, table.name##A
#define TAZZA_CALLS(Name, Type)                                                           \
  CallForms<callA<Type, jobject>, jobject>::install(TAZZA_FORMS(Call##Name##Method));     \
  CallForms<callA<Type, jclass>, jclass>::install(TAZZA_FORMS(CallStatic##Name##Method)); \
  CallForms<callNonvirtualA<Type>, jobject, jclass>::install(                             \
      TAZZA_FORMS(CallNonvirtual##Name##Method));
#define TAZZA_CALLS_AND_FIELDS(Name, Type)               \
  TAZZA_CALLS(Name, Type)                                \
  table.Get##Name##Field = getField<Type, jobject>;      \
  table.Set##Name##Field = setField<Type, jobject>;      \
  table.GetStatic##Name##Field = getField<Type, jclass>; \
  table.SetStatic##Name##Field = setField<Type, jclass>;

  CallForms<newObjectA, jclass>::install(TAZZA_FORMS(NewObject));
  TAZZA_CALLS(Void, void)
  TAZZA_CALLS_AND_FIELDS(Object, jobject)
  TAZZA_JNI_PRIMITIVES(TAZZA_CALLS_AND_FIELDS)

#undef TAZZA_CALLS_AND_FIELDS
#undef TAZZA_CALLS
#undef TAZZA_FORMS
}

}  // namespace tazza::jdk
