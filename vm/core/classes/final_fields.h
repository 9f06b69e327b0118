// Before version 53, any method of a class may write the class's own final fields.
#pragma once

#include "vm/core/classes/class.h"

namespace tazza {

// Whether a method that is no initialiser writes this final field. The first call for a class reads
// all its bytecode, so this is for the compiler's thread alone.
bool isWrittenLate(const Field* field);

// From this version on, that is an IllegalAccessError.
constexpr uint16_t kStrictFinalFieldsVersion = classfile::kJava9;

inline std::string_view initializerNameOf(const Field& field) {
  return field.is(kStatic) ? "<clinit>" : "<init>";
}

}  // namespace tazza
