// Making objects. Each thread bumps a pointer through its own buffer, a piece of eden. What is left
// of a buffer is simply dropped, since no collection walks through eden.
#include <algorithm>
#include <string>

#include "vm/core/classes/initialization.h"
#include "vm/core/engine.h"
#include "vm/core/exceptions.h"
#include "vm/core/flags.h"
#include "vm/core/heap/card_table.h"
#include "vm/core/heap/collector.h"
#include "vm/core/heap/heap.h"
#include "vm/core/heap/inspection.h"

namespace tazza {
namespace {

// Buffers start small, so that thousands of quiet threads fit in a small eden. At their largest
// they are still in the first-level cache, from being zeroed, when their objects are filled in.
constexpr uint32_t kLeastBuffer = 512;
constexpr uint32_t kLargestBuffer = 32 * kKiB;
// A larger object is allocated by itself, which bounds what is lost at the end of a buffer.
constexpr size_t kLargestBuffered = kLargestBuffer / 8;

constexpr int32_t kMaxArrayLength = INT32_MAX - 2;  // As on HotSpot.

// Null if the object does not belong in a buffer, or eden has no room for one.
char* allocateInNewBuffer(Thread& thread, size_t size) {
  if (size > kLargestBuffered || flags.StressGC) {
    return nullptr;
  }
  thread.bufferSize = std::clamp(2 * thread.bufferSize, kLeastBuffer, kLargestBuffer);
  const size_t bufferSize = alignUp(std::max<size_t>(thread.bufferSize, size), kLeastBuffer);
  char* buffer = spaces.eden.allocate(bufferSize);
  if (buffer != nullptr) {
    thread.allocatedBytes = bytesAllocatedBy(thread) + static_cast<int64_t>(bufferSize);
    thread.allocationTop = buffer + size;
    thread.allocationEnd = buffer + bufferSize;
  }
  return buffer;
}

[[gnu::cold]] void throwNegativeLength(Thread& thread, int32_t length) {
  throwNew(thread, "java/lang/NegativeArraySizeException", std::to_string(length));
}

Array* newNestedArrays(Thread& thread, Class* arrayClass, std::span<const int32_t> lengths) {
  const HandleScope scope(thread);
  const Handle<Array> array = thread.handle(newArray(thread, arrayClass, lengths.front()));
  if (!array || lengths.size() == 1) {
    return array.get();
  }
  for (int32_t index = 0; index < lengths.front(); ++index) {
    Array* row = newNestedArrays(thread, arrayClass->component, lengths.subspan(1));
    if (row == nullptr) {
      return nullptr;
    }
    array->put(index, row);
  }
  return array.get();
}

}  // namespace

Object* allocateSlowly(Thread& thread, Class* klass, size_t size) {
  char* memory = allocateInNewBuffer(thread, size);
  if (memory == nullptr) {
    memory = allocateMemory(thread, size);
    thread.allocatedBytes += memory != nullptr ? static_cast<int64_t>(size) : 0;
  }
  if (memory == nullptr) {
    throwOutOfMemory(thread, "Java heap space");
    return nullptr;
  }
  if (!isYoung(memory) && klass->layout != Layout::PrimitiveArray) {
    dirtyCards(memory, size);
  }
  objectAt(memory)->classWord = lowAddress(klass);
  return objectAt(memory);
}

Object* registerFinalizer(Thread& thread, Object* object) {
  static Method* const kRegister =
      known::Finalizer->findMethod("register", "(Ljava/lang/Object;)V");
  const HandleScope scope(thread);
  const Handle<Object> handle = thread.handle(object);
  if (ensureInitialized(thread, known::Finalizer)) {
    callJava(thread, kRegister, handle);
  }
  return thread.hasException() ? nullptr : handle.get();
}

Array* newArray(Thread& thread, Class* arrayClass, int32_t length) {
  if (length < 0) [[unlikely]] {
    throwNegativeLength(thread, length);
    return nullptr;
  }
  if (length > kMaxArrayLength) [[unlikely]] {
    throwOutOfMemory(thread, "Requested array size exceeds VM limit");
    return nullptr;
  }
  auto* array = static_cast<Array*>(allocate(thread, arrayClass, arraySize(arrayClass, length)));
  if (array != nullptr) {
    array->length = length;
  }
  return array;
}

Array* newMultiArray(Thread& thread, Class* arrayClass, std::span<const int32_t> lengths) {
  // JVMS 6.5: also a length that comes after a zero, and so is never used.
  for (const int32_t length : lengths) {
    if (length < 0) {
      throwNegativeLength(thread, length);
      return nullptr;
    }
  }
  return newNestedArrays(thread, arrayClass, lengths);
}

Object* cloneObject(Thread& thread, Handle<Object> original) {
  const size_t size = sizeOf(original.get());
  Object* copy = allocate(thread, original->klass(), size);
  if (copy != nullptr) {
    moveUntorn(addressOf(copy) + kHeaderSize, addressOf(original.get()) + kHeaderSize,
               size - kHeaderSize);
  }
  return copy != nullptr && copy->klass()->hasFinalizer ? registerFinalizer(thread, copy) : copy;
}

}  // namespace tazza
