// The layout of Java objects.
//
//   instance:  | class word | lock word | fields ...
//   array:     | class word | lock word | length | unused | elements ...
//              0            4           8        12       16
//
// Objects are aligned to 8 bytes. In the heap a reference is a `Ref`, the address shifted right by
// three; everywhere else (frames, handles, roots) it is a pointer. Every store of a reference into
// the heap dirties the card of the slot, so that a young collection need not scan the old space.
#pragma once

#include <cstdint>

#include "vm/core/address_space.h"
#include "vm/core/value.h"

namespace tazza {

struct Class;
struct Object;

constexpr int kRefShift = 3;
constexpr int kCardShift = 9;
constexpr uint8_t kDirtyCard = 1;  // A clean card is zero, like an untouched page.
constexpr uint32_t kObjectAlignment = 8;
constexpr uint32_t kHeaderSize = 8;
constexpr uint32_t kArrayLengthOffset = 8;
constexpr uint32_t kArrayDataOffset = 16;

enum class Ref : uint32_t { Null = 0 };

inline Ref compress(const Object* object) {
  return static_cast<Ref>(reinterpret_cast<uintptr_t>(object) >> kRefShift);
}
inline Object* decompress(Ref ref) {
  return reinterpret_cast<Object*>(static_cast<uintptr_t>(ref) << kRefShift);
}

inline uint8_t* cardOf(const void* address) {
  return reinterpret_cast<uint8_t*>(kCardTableStart +
                                    (reinterpret_cast<uintptr_t>(address) >> kCardShift));
}
inline void storeRef(Ref* slot, const Object* value) {
  *slot = compress(value);
  *cardOf(slot) = kDirtyCard;
}

// Log2 of the bytes that a field or an element takes.
constexpr int sizeShift(BasicType type) {
  switch (type) {
    case BasicType::Boolean:
    case BasicType::Byte: return 0;
    case BasicType::Char:
    case BasicType::Short: return 1;
    case BasicType::Long:
    case BasicType::Double: return 3;
    default: return 2;
  }
}

// A field or an element of any type. A store narrows an int and dirties a reference's card.
Value loadValue(const void* address, BasicType type);
void storeValue(void* address, BasicType type, Value value);

struct Object {
  uint32_t classWord;
  uint32_t lockWord;  // See threads/monitor.h.

  Class* klass() const { return fromLowAddress<Class>(classWord); }

  template <typename T>
  T& field(size_t offset) {
    return *reinterpret_cast<T*>(reinterpret_cast<char*>(this) + offset);
  }
  template <typename T = Object>
  T* load(size_t offset) {
    return static_cast<T*>(decompress(field<Ref>(offset)));
  }
  void store(size_t offset, const Object* value) { storeRef(&field<Ref>(offset), value); }
};

struct Array : Object {
  int32_t length;

  template <typename T>
  T* elements() {
    return &field<T>(kArrayDataOffset);
  }
  // For arrays of references.
  template <typename T = Object>
  T* at(int32_t index) {
    return static_cast<T*>(decompress(elements<Ref>()[index]));
  }
  void put(int32_t index, const Object* value) { storeRef(elements<Ref>() + index, value); }
};

}  // namespace tazza
