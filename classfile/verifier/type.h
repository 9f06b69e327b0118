// Verification types (JVMS 4.10.1.2). A type borrows its class's name from the class file, and
// counts an array's dimensions beside it, so making one neither allocates nor hashes.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace tazza::classfile::verifier {

class Type {
 public:
  // The first nine have the numbers that a StackMapTable gives them.
  enum class Kind : uint8_t {
    Top,
    Int,
    Float,
    Double,
    Long,
    Null,
    UninitializedThis,
    Object,  // A class, an interface or an array.
    Uninitialized,
    SecondHalf  // Always straight after a long or a double.
  };

  constexpr Type() = default;
  constexpr explicit Type(Kind kind) : kind_(kind) {}

  // `name` is as in a Class entry: an array's is its descriptor.
  static constexpr Type named(std::string_view name) {
    return name.starts_with('[') ? takeFrom(name) : object(name, 0);
  }
  // Consumes the field descriptor that starts `descriptors`.
  static constexpr Type takeFrom(std::string_view& descriptors) {
    uint8_t dimensions = 0;
    while (descriptors[dimensions] == '[') ++dimensions;
    const char element = descriptors[dimensions];
    descriptors.remove_prefix(dimensions + 1);
    if (element != 'L') return primitive(element, dimensions);
    const std::string_view name = descriptors.substr(0, descriptors.find(';'));
    descriptors.remove_prefix(name.size() + 1);
    return object(name, dimensions);
  }
  static constexpr Type ofDescriptor(std::string_view descriptor) { return takeFrom(descriptor); }
  static constexpr Type primitive(char descriptor, uint8_t dimensions) {
    if (dimensions == 0) {
      return Type(descriptor == 'J'   ? Kind::Long
                  : descriptor == 'D' ? Kind::Double
                  : descriptor == 'F' ? Kind::Float
                                      : Kind::Int);
    }
    Type array(Kind::Object);
    array.dimensions_ = dimensions;
    array.primitiveElement_ = descriptor;
    return array;
  }
  // The result of the `new` at `bci`, until its constructor has run.
  static Type uninitialized(int bci) {
    Type type(Kind::Uninitialized);
    type.creationSite_ = static_cast<uint16_t>(bci);
    return type;
  }

  bool is(Kind kind) const { return kind_ == kind; }
  bool isWide() const { return is(Kind::Long) || is(Kind::Double); }
  bool isUninitialized() const { return is(Kind::Uninitialized) || is(Kind::UninitializedThis); }
  bool isReference() const { return is(Kind::Object) || is(Kind::Null) || isUninitialized(); }
  bool isArray() const { return dimensions_ > 0; }
  bool isClass() const { return is(Kind::Object) && !isArray(); }

  int dimensions() const { return dimensions_; }
  int creationSite() const { return creationSite_; }
  // Of a class, or of an array's element class.
  std::string_view name() const { return {name_, nameLength_}; }
  // The descriptor of an array's components if they are primitive, else 'L'.
  char componentCode() const {
    return dimensions_ == 1 && primitiveElement_ != 0 ? primitiveElement_ : 'L';
  }
  // Of an array of references.
  Type component() const { return withDimensions(dimensions_ - 1); }
  Type arrayOf() const { return withDimensions(dimensions_ + 1); }

  bool operator==(const Type& other) const {
    return kind_ == other.kind_ && dimensions_ == other.dimensions_ &&
           primitiveElement_ == other.primitiveElement_ && creationSite_ == other.creationSite_ &&
           nameLength_ == other.nameLength_ && (name_ == other.name_ || name() == other.name());
  }

  // As HotSpot's messages spell it.
  std::string text() const;

 private:
  static constexpr Type object(std::string_view name, uint8_t dimensions) {
    Type type(Kind::Object);
    type.name_ = name.data();
    type.nameLength_ = static_cast<uint16_t>(name.size());
    type.dimensions_ = dimensions;
    return type;
  }
  Type withDimensions(int dimensions) const {
    Type type = *this;
    type.dimensions_ = static_cast<uint8_t>(dimensions);
    return type;
  }

  const char* name_ = nullptr;
  uint16_t nameLength_ = 0;
  uint16_t creationSite_ = 0;
  Kind kind_ = Kind::Top;
  uint8_t dimensions_ = 0;
  char primitiveElement_ = 0;
};

constexpr Type kTop;
constexpr Type kInt(Type::Kind::Int);
constexpr Type kLong(Type::Kind::Long);
constexpr Type kFloat(Type::Kind::Float);
constexpr Type kDouble(Type::Kind::Double);
constexpr Type kNull(Type::Kind::Null);
constexpr Type kUninitializedThis(Type::Kind::UninitializedThis);
constexpr Type kSecondHalf(Type::Kind::SecondHalf);
constexpr Type kObject = Type::named("java/lang/Object");
constexpr Type kThrowable = Type::named("java/lang/Throwable");

}  // namespace tazza::classfile::verifier
