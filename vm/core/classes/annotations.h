// Reads the few annotations by which the library speaks to the VM.
#pragma once

#include "classfile/class_file.h"

namespace tazza {

// The `Annotation` bits of a member of a class that the VM trusts.
uint8_t readVmAnnotations(const classfile::ConstantPool& pool, classfile::Attributes attributes);

}  // namespace tazza
