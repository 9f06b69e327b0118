// The natives of jdk.internal.misc.Unsafe. A location is an object and an offset into it or, with a
// null object, an address. Nothing collects between finding a location and using it.
//
// Every function's first Java argument is the Unsafe itself.
#include <algorithm>
#include <cstdlib>
#include <cstring>

#include "reflect/members.h"
#include "vm/core/classes/initialization.h"
#include "vm/core/classes/loader.h"
#include "vm/core/exceptions.h"
#include "vm/core/heap/collector.h"
#include "vm/core/heap/strings.h"
#include "vm/core/threads/memory_faults.h"
#include "vm/core/threads/parking.h"
#include "vm/jdk/builtin.h"
#include "vm/jdk/library.h"

namespace tazza::jdk {
namespace {

template <typename T = char>
T* locate(const Object* base, int64_t offset) {
  return reinterpret_cast<T*>(reinterpret_cast<uintptr_t>(base) + offset);
}

// Reading and writing. `T` is the type in memory; a float or a double is moved as its bits. The
// offset need not be aligned, which std::atomic_ref would insist on.

// The compiler's atomic operations take integers, not enumerations.
using StoredRef = std::underlying_type_t<Ref>;

template <typename T>
T* operand(const Value* arguments) {
  return locate<T>(arguments[1].asObject(), arguments[2].asLong());
}

template <typename T>
T toMemory(Value value) {
  if constexpr (std::is_same_v<T, StoredRef>) {
    return static_cast<T>(compress(value.asObject()));
  } else {
    return static_cast<T>(value.bits);
  }
}

template <typename T>
Value fromMemory(T stored) {
  if constexpr (std::is_same_v<T, StoredRef>) {
    return decompress(Ref{stored});
  } else if constexpr (std::is_same_v<T, jboolean>) {
    return stored != 0;
  } else {
    return stored;
  }
}

template <typename T>
void markCardIfReference(const Value* arguments) {
  if (std::is_same_v<T, StoredRef> && arguments[1].asObject() != nullptr) {
    *cardOf(operand<T>(arguments)) = kDirtyCard;
  }
}

// On x86-64 a volatile load is a plain one.
template <typename T>
Value get(Thread& /*thread*/, Value* arguments) {
  return fromMemory(__atomic_load_n(operand<T>(arguments), __ATOMIC_SEQ_CST));
}

template <typename T, int kOrder>
Value put(Thread& /*thread*/, Value* arguments) {
  __atomic_store_n(operand<T>(arguments), toMemory<T>(arguments[3]), kOrder);
  markCardIfReference<T>(arguments);
  return {};
}

// Returns what was there, or else whether that was the expected value.
template <typename T, bool kReturnWitness>
Value compareAndSwap(Thread& /*thread*/, Value* arguments) {
  T witness = toMemory<T>(arguments[3]);
  const bool swapped =
      __atomic_compare_exchange_n(operand<T>(arguments), &witness, toMemory<T>(arguments[4]), false,
                                  __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST);
  markCardIfReference<T>(arguments);
  return kReturnWitness ? fromMemory(witness) : Value(swapped);
}

// Memory outside the heap may be a mapped file.
template <auto kAccess>
Value guarded(Thread& thread, Value* arguments) {
  if (arguments[1].asObject() != nullptr) {
    return kAccess(thread, arguments);
  }
  Value result;
  guardMemoryAccess(thread, [&] { result = kAccess(thread, arguments); });
  return result;
}

template <std::memory_order kOrder>
void fence(Thread& /*thread*/) {
  std::atomic_thread_fence(kOrder);
}

// Blocks of memory. Java code has checked the sizes, and turns a null result into an error.

int64_t reallocateMemory(Thread& /*thread*/, Object* /*unsafe*/, int64_t address, int64_t size) {
  return reinterpret_cast<int64_t>(std::realloc(locate(nullptr, address), size));
}

int64_t allocateMemory(Thread& thread, Object* unsafe, int64_t size) {
  return reallocateMemory(thread, unsafe, 0, size);
}

void freeMemory(Thread& /*thread*/, Object* /*unsafe*/, int64_t address) {
  std::free(locate(nullptr, address));
}

void setMemory(Thread& thread, Object* /*unsafe*/, Object* base, int64_t offset, int64_t size,
               int8_t value) {
  guardMemoryAccess(thread, [&] { std::memset(locate(base, offset), value, size); });
}

void copyMemory(Thread& thread, Object* /*unsafe*/, Object* source, int64_t sourceOffset,
                Object* target, int64_t targetOffset, int64_t size) {
  guardMemoryAccess(thread, [&] {
    std::memmove(locate(target, targetOffset), locate(source, sourceOffset), size);
  });
}

void copySwapMemory(Thread& thread, Object* /*unsafe*/, Object* source, int64_t sourceOffset,
                    Object* target, int64_t targetOffset, int64_t size, int64_t elementSize) {
  guardMemoryAccess(thread, [&] {
    char* bytes = locate(target, targetOffset);
    std::memmove(bytes, locate(source, sourceOffset), size);
    for (int64_t at = 0; at < size; at += elementSize) {
      std::reverse(bytes + at, bytes + at + elementSize);
    }
  });
}

// Layout.

template <bool kWantStatic>
int64_t fieldOffset(Thread& thread, Object* /*unsafe*/, Object* reflected) {
  const Field* field = reflect::fieldOfReflected(reflected);
  if (field->is(kStatic) != kWantStatic) {
    throwNew(thread, "java/lang/IllegalArgumentException");
  }
  return field->offset;
}

int64_t namedFieldOffset(Thread& thread, Object* /*unsafe*/, Class* klass, Object* name) {
  const std::string text = toUtf8(name);
  const Field* field = klass->findField(text);
  if (field == nullptr) {
    throwNew(thread, "java/lang/InternalError", text);
    return 0;
  }
  return field->offset;
}

Object* staticFieldBase(Thread& thread, Object* unsafe, Object* reflected) {
  const Class* holder = reflect::fieldOfReflected(reflected)->holder;
  fieldOffset<true>(thread, unsafe, reflected);
  return mirrorOf(holder);
}

int32_t arrayIndexScale(Thread& thread, Object* /*unsafe*/, Class* klass) {
  if (!klass->isArray()) {
    throwNew(thread, "java/lang/IllegalArgumentException", klass->javaName() + " is not an array");
  }
  return 1 << klass->elementShift;
}

int32_t arrayBaseOffset(Thread& thread, Object* unsafe, Class* klass) {
  arrayIndexScale(thread, unsafe, klass);
  return kArrayDataOffset;
}

// Classes.

bool shouldBeInitialized(Thread& /*thread*/, Object* /*unsafe*/, Class* klass) {
  return !klass->isInitialized();
}

void ensureClassInitialized(Thread& thread, Object* /*unsafe*/, Class* klass) {
  static_cast<void>(ensureInitialized(thread, klass));
}

Object* allocateInstance(Thread& thread, Object* /*unsafe*/, Class* klass) {
  if (klass == nullptr) {
    throwNullPointer(thread);
    return nullptr;
  }
  return instantiate(thread, klass);
}

Object* defineUnsafeClass(Thread& thread, Object* /*unsafe*/, Object* name, Array* bytes,
                          int32_t start, int32_t length, Handle<Object> loader,
                          Handle<Object> protectionDomain) {
  if (start < 0 || length < 0 || start > bytes->length - length) {
    throwNew(thread, "java/lang/ArrayIndexOutOfBoundsException");
    return nullptr;
  }
  const uint8_t* first = bytes->elements<uint8_t>() + start;
  const std::vector<uint8_t> copy(first, first + length);
  const std::string expectedName = name != nullptr ? internalName(name) : "";
  ClassDefinition definition;
  definition.bytes = copy;
  definition.name = expectedName;
  definition.source = "__JVM_DefineClass__";
  definition.protectionDomain = protectionDomain;
  return checkMetadataLimit(thread)
             ? mirrorOf(defineClass(thread, loaderOf(loader.get()), definition))
             : nullptr;
}

// Threads.

void throwException(Thread& thread, Object* /*unsafe*/, Object* throwable) {
  thread.exception = throwable;
  if (throwable == nullptr) {
    throwNullPointer(thread);
  }
}

void parkThread(Thread& thread, Object* /*unsafe*/, bool absolute, int64_t time) {
  park(thread, absolute, time);
}

void unparkThread(Thread& /*thread*/, Object* /*unsafe*/, Object* javaThread) {
  if (javaThread != nullptr) {
    unpark(javaThread);
  }
}

int32_t getLoadAverage(Thread& /*thread*/, Object* /*unsafe*/, Array* averages, int32_t count) {
  return getloadavg(averages->elements<double>(), count);
}

constexpr const char* kUnsafe = "jdk/internal/misc/Unsafe";

// clang-format off
#define TAZZA_ACCESSORS(Name, Type)                                                 \
    {kUnsafe, "get" Name, nullptr, guarded<get<Type>>},                             \
    {kUnsafe, "get" Name "Volatile", nullptr, guarded<get<Type>>},                  \
    {kUnsafe, "put" Name, nullptr, guarded<put<Type, __ATOMIC_RELAXED>>},           \
    {kUnsafe, "put" Name "Volatile", nullptr, guarded<put<Type, __ATOMIC_SEQ_CST>>}
#define TAZZA_ATOMICS(Name, Type)                                                   \
    {kUnsafe, "compareAndSet" Name, nullptr, guarded<compareAndSwap<Type, false>>}, \
    {kUnsafe, "compareAndExchange" Name, nullptr, guarded<compareAndSwap<Type, true>>}
// clang-format on

constexpr BuiltinNative kNatives[] = {
    TAZZA_ACCESSORS("Boolean", jboolean),
    TAZZA_ACCESSORS("Byte", jbyte),
    TAZZA_ACCESSORS("Char", jchar),
    TAZZA_ACCESSORS("Short", jshort),
    TAZZA_ACCESSORS("Int", jint),
    TAZZA_ACCESSORS("Long", jlong),
    TAZZA_ACCESSORS("Float", jint),
    TAZZA_ACCESSORS("Double", jlong),
    TAZZA_ACCESSORS("Reference", StoredRef),
    TAZZA_ATOMICS("Int", jint),
    TAZZA_ATOMICS("Long", jlong),
    TAZZA_ATOMICS("Reference", StoredRef),
    {kUnsafe, "loadFence", nullptr, builtin<fence<std::memory_order_acquire>>},
    {kUnsafe, "storeFence", nullptr, builtin<fence<std::memory_order_release>>},
    {kUnsafe, "fullFence", nullptr, builtin<fence<std::memory_order_seq_cst>>},
    {kUnsafe, "allocateMemory0", nullptr, builtin<allocateMemory>},
    {kUnsafe, "reallocateMemory0", nullptr, builtin<reallocateMemory>},
    {kUnsafe, "freeMemory0", nullptr, builtin<freeMemory>},
    {kUnsafe, "setMemory0", nullptr, builtin<setMemory>},
    {kUnsafe, "copyMemory0", nullptr, builtin<copyMemory>},
    {kUnsafe, "copySwapMemory0", nullptr, builtin<copySwapMemory>},
    {kUnsafe, "objectFieldOffset0", nullptr, builtin<fieldOffset<false>>},
    {kUnsafe, "objectFieldOffset1", nullptr, builtin<namedFieldOffset>},
    {kUnsafe, "staticFieldOffset0", nullptr, builtin<fieldOffset<true>>},
    {kUnsafe, "staticFieldBase0", nullptr, builtin<staticFieldBase>},
    {kUnsafe, "arrayBaseOffset0", nullptr, builtin<arrayBaseOffset>},
    {kUnsafe, "arrayIndexScale0", nullptr, builtin<arrayIndexScale>},
    {kUnsafe, "shouldBeInitialized0", nullptr, builtin<shouldBeInitialized>},
    {kUnsafe, "ensureClassInitialized0", nullptr, builtin<ensureClassInitialized>},
    {kUnsafe, "allocateInstance", nullptr, builtin<allocateInstance>},
    {kUnsafe, "defineClass0", nullptr, builtin<defineUnsafeClass>},
    {kUnsafe, "throwException", nullptr, builtin<throwException>},
    {kUnsafe, "park", nullptr, builtin<parkThread>},
    {kUnsafe, "unpark", nullptr, builtin<unparkThread>},
    {kUnsafe, "getLoadAverage0", nullptr, builtin<getLoadAverage>},
    {kUnsafe, "registerNatives", nullptr, doNothing},
    {"jdk/internal/misc/ScopedMemoryAccess", "registerNatives", nullptr, doNothing},
};

#undef TAZZA_ATOMICS
#undef TAZZA_ACCESSORS

}  // namespace

std::span<const BuiltinNative> unsafeNatives() { return kNatives; }

}  // namespace tazza::jdk
