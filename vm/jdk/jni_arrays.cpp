// JNI's arrays and direct buffers. Objects move, so native code gets a copy of an array's elements,
// except inside a critical region.
#include <cstdlib>
#include <cstring>

#include "vm/core/classes/loader.h"
#include "vm/core/exceptions.h"
#include "vm/jdk/jni_table.h"
#include "vm/jdk/library.h"

namespace tazza::jdk {
namespace {

jsize getArrayLength(JNIEnv* env, jarray array) {
  const JniEntry entry(env);
  return objectOf<Array>(array)->length;
}

jobjectArray newObjectArray(JNIEnv* env, jsize length, jclass element, jobject initial) {
  JniEntry entry(env);
  Array* array = newArrayOf(entry.thread, classOf(element), length);
  if (array != nullptr && initial != nullptr) {
    for (jsize index = 0; index < length; index++) {
      array->put(index, objectOf(initial));
    }
  }
  return entry.local<jobjectArray>(array);
}

[[nodiscard]] bool checkIndex(Thread& thread, const Array* array, jsize index) {
  if (index < 0 || index >= array->length) {
    throwIndexOutOfBounds(thread, index, array->length);
    return false;
  }
  return true;
}

jobject getObjectArrayElement(JNIEnv* env, jobjectArray reference, jsize index) {
  JniEntry entry(env);
  Array* array = objectOf<Array>(reference);
  return checkIndex(entry.thread, array, index) ? entry.local(array->at(index)) : nullptr;
}

void setObjectArrayElement(JNIEnv* env, jobjectArray reference, jsize index, jobject element) {
  const JniEntry entry(env);
  Array* array = objectOf<Array>(reference);
  const Object* value = objectOf(element);
  if (!checkIndex(entry.thread, array, index)) {
    return;
  }
  if (value != nullptr && !value->klass()->isSubtypeOf(array->klass()->component)) {
    throwArrayStore(entry.thread, value->klass());
    return;
  }
  array->put(index, value);
}

template <typename Reference, BasicType kType>
Reference newPrimitiveArray(JNIEnv* env, jsize length) {
  JniEntry entry(env);
  return entry.local<Reference>(newArray(entry.thread, primitiveArrayClass(kType), length));
}

template <typename Reference, typename T>
T* getElements(JNIEnv* env, Reference reference, jboolean* isCopy) {
  const JniEntry entry(env);
  Array* array = objectOf<Array>(reference);
  const size_t size = array->length * sizeof(T);
  void* copy = std::malloc(size + 1);  // An empty array must not look like a failure.
  if (copy == nullptr) {
    throwOutOfMemory(entry.thread, "C heap space");
    return nullptr;
  }
  if (isCopy != nullptr) {
    *isCopy = JNI_TRUE;
  }
  return static_cast<T*>(std::memcpy(copy, array->elements<T>(), size));
}

template <typename Reference, typename T>
void releaseElements(JNIEnv* env, Reference reference, T* copy, jint mode) {
  if (mode != JNI_ABORT) {
    const JniEntry entry(env);
    Array* array = objectOf<Array>(reference);
    std::memcpy(array->elements<T>(), copy, array->length * sizeof(T));
  }
  if (mode != JNI_COMMIT) {
    std::free(copy);
  }
}

// Whether there is anything to copy. It throws if the region is not within the array.
[[nodiscard]] bool checkRegion(Thread& thread, const Array* array, jsize start, jsize length) {
  if (length >= 0 && start >= 0 && start <= array->length - length) {
    return length != 0;
  }
  throwNew(thread, "java/lang/ArrayIndexOutOfBoundsException",
           length < 0 ? "Length " + std::to_string(length) + " is negative"
                      : "Array region " + std::to_string(start) + ".." +
                            std::to_string(int64_t{start} + length) + " out of bounds for length " +
                            std::to_string(array->length));
  return false;
}

template <typename Reference, typename T>
void getRegion(JNIEnv* env, Reference reference, jsize start, jsize length, T* buffer) {
  const JniEntry entry(env);
  Array* array = objectOf<Array>(reference);
  if (checkRegion(entry.thread, array, start, length)) {
    std::memcpy(buffer, array->elements<T>() + start, length * sizeof(T));
  }
}

template <typename Reference, typename T>
void setRegion(JNIEnv* env, Reference reference, jsize start, jsize length, const T* buffer) {
  const JniEntry entry(env);
  Array* array = objectOf<Array>(reference);
  if (checkRegion(entry.thread, array, start, length)) {
    std::memcpy(array->elements<T>() + start, buffer, length * sizeof(T));
  }
}

void* getArrayCritical(JNIEnv* env, jarray array, jboolean* isCopy) {
  const JniEntry entry(env);
  enterCritical(entry.thread);
  if (isCopy != nullptr) {
    *isCopy = JNI_FALSE;
  }
  return objectOf<Array>(array)->elements<char>();
}

void releaseArrayCritical(JNIEnv* env, jarray /*array*/, void* /*elements*/, jint /*mode*/) {
  const JniEntry entry(env);
  leaveCritical(entry.thread);
}

jobject newDirectByteBuffer(JNIEnv* env, void* address, jlong capacity) {
  JniEntry entry(env);
  if (capacity < 0 || capacity > INT32_MAX) {
    throwNew(entry.thread, "java/lang/IllegalArgumentException",
             "capacity out of range: " + std::to_string(capacity));
    return nullptr;
  }
  return entry.local(newDirectBuffer(entry.thread, address, static_cast<int32_t>(capacity)));
}

// A field of java.nio.Buffer, or null if the object is not a direct buffer.
template <typename T>
const T* directBufferField(jobject reference, std::string_view name) {
  Object* object = objectOf(reference);
  const Class* direct = loadedBootClass("sun/nio/ch/DirectBuffer");
  if (object == nullptr || direct == nullptr || !object->klass()->isSubtypeOf(direct)) {
    return nullptr;
  }
  const Class* buffer = loadedBootClass("java/nio/Buffer");
  return &object->field<T>(libraryField(buffer, name));
}

void* getDirectBufferAddress(JNIEnv* env, jobject buffer) {
  const JniEntry entry(env);
  void* const* address = directBufferField<void*>(buffer, "address");
  return address != nullptr ? *address : nullptr;
}

jlong getDirectBufferCapacity(JNIEnv* env, jobject buffer) {
  const JniEntry entry(env);
  const auto* capacity = directBufferField<int32_t>(buffer, "capacity");
  return capacity != nullptr ? *capacity : -1;
}

}  // namespace

void addArrayFunctions(JNINativeInterface_& table) {
  table.GetArrayLength = getArrayLength;
  table.NewObjectArray = newObjectArray;
  table.GetObjectArrayElement = getObjectArrayElement;
  table.SetObjectArrayElement = setObjectArrayElement;
  table.GetPrimitiveArrayCritical = getArrayCritical;
  table.ReleasePrimitiveArrayCritical = releaseArrayCritical;
  table.NewDirectByteBuffer = newDirectByteBuffer;
  table.GetDirectBufferAddress = getDirectBufferAddress;
  table.GetDirectBufferCapacity = getDirectBufferCapacity;

#define TAZZA_ARRAYS(Name, Type)                                            \
  table.New##Name##Array = newPrimitiveArray<Type##Array, BasicType::Name>; \
  table.Get##Name##ArrayElements = getElements<Type##Array, Type>;          \
  table.Release##Name##ArrayElements = releaseElements<Type##Array, Type>;  \
  table.Get##Name##ArrayRegion = getRegion<Type##Array, Type>;              \
  table.Set##Name##ArrayRegion = setRegion<Type##Array, Type>;
  TAZZA_JNI_PRIMITIVES(TAZZA_ARRAYS)
#undef TAZZA_ARRAYS
}

}  // namespace tazza::jdk
