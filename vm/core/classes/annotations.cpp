#include "vm/core/classes/annotations.h"

#include <utility>

#include "vm/core/classes/method.h"

namespace tazza {
namespace {

constexpr std::pair<std::string_view, Annotation> kVmAnnotations[] = {
    {"Ljdk/internal/vm/annotation/Hidden;", kHidden},
    {"Ljava/lang/invoke/LambdaForm$Compiled;", kLambdaFormCompiled},
    {"Ljdk/internal/reflect/CallerSensitive;", kCallerSensitive},
    {"Ljdk/internal/vm/annotation/ForceInline;", kForceInline},
    {"Ljdk/internal/vm/annotation/DontInline;", kDontInline},
    {"Ljdk/internal/vm/annotation/Stable;", kStable},
};

// Walks a RuntimeVisibleAnnotations attribute (JVMS 4.7.16). No format check covers its contents,
// so whatever lies past its end reads as zero.
class AnnotationReader {
 public:
  explicit AnnotationReader(classfile::Bytes bytes) : bytes_(bytes) {}

  bool atEnd() const { return position_ >= bytes_.size(); }
  uint16_t readU2() {
    const uint8_t high = readU1();
    return static_cast<uint16_t>(high << 8 | readU1());
  }

  // Returns the pool index of its type.
  uint16_t readAnnotation() {
    const uint16_t type = readU2();
    for (int pairs = readU2(); pairs > 0 && !atEnd(); --pairs) {
      readU2();  // The element's name.
      skipElementValue();
    }
    return type;
  }

 private:
  uint8_t readU1() { return atEnd() ? 0 : bytes_[position_++]; }

  void skipElementValue() {
    switch (readU1()) {
      case '@': readAnnotation(); break;
      case '[':
        for (int values = readU2(); values > 0 && !atEnd(); --values) {
          skipElementValue();
        }
        break;
      case 'e': position_ += 4; break;
      default: position_ += 2; break;
    }
  }

  classfile::Bytes bytes_;
  size_t position_ = 0;
};

}  // namespace

uint8_t readVmAnnotations(const classfile::ConstantPool& pool, classfile::Attributes attributes) {
  const auto body = attributes.find(pool, "RuntimeVisibleAnnotations");
  if (!body) {
    return 0;
  }
  uint8_t found = 0;
  AnnotationReader reader(*body);
  for (int count = reader.readU2(); count > 0 && !reader.atEnd(); --count) {
    const uint16_t type = reader.readAnnotation();
    for (const auto& [descriptor, annotation] : kVmAnnotations) {
      if (pool.tag(type) == classfile::Tag::Utf8 && pool.utf8(type) == descriptor) {
        found |= annotation;
      }
    }
  }
  return found;
}

}  // namespace tazza
