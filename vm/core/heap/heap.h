// Allocation, and the collector as the rest of the VM sees it.
//
// Whatever takes a `Thread&` may collect, and so move every object. A null result means that an
// exception is pending. New objects are zeroed; a thread's allocation buffer is zeroed when it is
// handed out, so allocating is a bump and a store of the class word. A new instance is in the
// nursery or has dirty cards, so compiled code fills it in without card marks.
#pragma once

#include "vm/core/classes/class.h"
#include "vm/core/heap/object.h"
#include "vm/core/heap/object_shape.h"
#include "vm/core/threads/thread.h"

namespace tazza {

// Reserves the heap and the card table, sized by the flags. The caller fills the first `oldUsed`
// bytes of the old space.
void initializeHeap(size_t oldUsed = 0);

// `size` zeroed bytes with the class word set, when the thread's buffer has too few.
[[nodiscard]] Object* allocateSlowly(Thread& thread, Class* klass, size_t size);

[[nodiscard]] inline Object* allocate(Thread& thread, Class* klass, size_t size) {
  if (size > static_cast<size_t>(thread.allocationEnd - thread.allocationTop)) [[unlikely]] {
    return allocateSlowly(thread, klass, size);
  }
  auto* object = reinterpret_cast<Object*>(thread.allocationTop);
  thread.allocationTop += size;
  object->classWord = lowAddress(klass);
  return object;
}

// Neither initialises the class nor runs a constructor.
[[nodiscard]] inline Object* newInstance(Thread& thread, Class* klass) {
  return allocate(thread, klass, klass->instanceSize);
}
// For an object whose class has a finalizer. Returns the object, which may have moved.
[[nodiscard]] Object* registerFinalizer(Thread& thread, Object* object);
// Throws NegativeArraySizeException or OutOfMemoryError.
[[nodiscard]] Array* newArray(Thread& thread, Class* arrayClass, int32_t length);
[[nodiscard]] Array* newMultiArray(Thread& thread, Class* arrayClass,
                                   std::span<const int32_t> lengths);
// A shallow copy. The caller has checked for Cloneable.
[[nodiscard]] Object* cloneObject(Thread& thread, Handle<Object> original);

// System.arraycopy, with all its checks. It collects only to throw, after it is done with both.
[[nodiscard]] bool copyArray(Thread& thread, Object* source, int32_t sourceIndex, Object* target,
                             int32_t targetIndex, int32_t length);
// The unchecked core of copyArray, for ranges in bounds whose elements need no type check. The
// ranges may overlap, and no element is ever seen half written.
void moveElements(Array* source, int32_t sourceIndex, Array* target, int32_t targetIndex,
                  int32_t length);

// A memmove in which a racing thread sees no aligned field or element half written.
void moveUntorn(void* target, const void* source, size_t size);

// A full collection, as System.gc asks for.
void collectGarbage(Thread& thread);
// Collects if metadata has grown much since the last full collection: a program can use up loaders
// while its heap stays small. Throws OutOfMemoryError if little room is left even then.
[[nodiscard]] bool makeRoomForMetadata(Thread& thread);

struct HeapUsage {
  size_t used;
  size_t committed;
  size_t limit;
};
HeapUsage heapUsage();

// The references that the collector has cleared, for the library's Reference Handler thread.
bool hasPendingReferences();
void waitForPendingReferences(Thread& thread);
Object* takePendingReferences();

}  // namespace tazza
