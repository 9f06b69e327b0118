#include "vm/core/heap/object.h"

namespace tazza {

Value loadValue(const void* address, BasicType type) {
  switch (type) {
    case BasicType::Boolean: return *static_cast<const uint8_t*>(address);
    case BasicType::Byte: return *static_cast<const int8_t*>(address);
    case BasicType::Char: return *static_cast<const uint16_t*>(address);
    case BasicType::Short: return *static_cast<const int16_t*>(address);
    case BasicType::Int:
    case BasicType::Float: return *static_cast<const int32_t*>(address);
    case BasicType::Long:
    case BasicType::Double: return *static_cast<const int64_t*>(address);
    case BasicType::Reference: return decompress(*static_cast<const Ref*>(address));
    case BasicType::Void: break;
  }
  return {};
}

void storeValue(void* address, BasicType type, Value value) {
  switch (type) {
    case BasicType::Boolean: *static_cast<uint8_t*>(address) = value.bits & 1; break;
    case BasicType::Byte: *static_cast<uint8_t*>(address) = value.bits; break;
    case BasicType::Char:
    case BasicType::Short: *static_cast<uint16_t*>(address) = value.bits; break;
    case BasicType::Int:
    case BasicType::Float: *static_cast<uint32_t*>(address) = value.bits; break;
    case BasicType::Long:
    case BasicType::Double: *static_cast<uint64_t*>(address) = value.bits; break;
    case BasicType::Reference: storeRef(static_cast<Ref*>(address), value.asObject()); break;
    case BasicType::Void: break;
  }
}

}  // namespace tazza
