// Splits a class file into its parts. This pass follows only counts and lengths, and makes sure
// that each part lies within the bytes. It is all that a boot class pays for; what the parts hold
// is the format checker's business.
#include "classfile/class_file.h"

#include <array>

#include "classfile/attributes.h"
#include "classfile/format_checker.h"
#include "classfile/reader.h"

namespace tazza::classfile {
namespace {

constexpr uint32_t kMagic = 0xcafebabe;
constexpr uint16_t kPreviewMinorVersion = 0xffff;

constexpr uint16_t kVisibilityFlags = kPublic | kPrivate | kProtected;
constexpr uint16_t kFieldFlags =
    kVisibilityFlags | kStatic | kFinal | kVolatile | kTransient | kSynthetic | kEnum;
constexpr uint16_t kMethodFlags = kVisibilityFlags | kStatic | kFinal | kSynchronized | kBridge |
                                  kVarargs | kNative | kAbstract | kStrict | kSynthetic;

struct EntryShape {
  uint8_t size;   // After the tag; a Utf8 entry's text comes on top.
  uint8_t since;  // The first major version that has the tag.
};

constexpr auto kEntryShapes = [] {
  std::array<EntryShape, 256> shapes{};
  shapes.fill({0, UINT8_MAX});
  const auto define = [&](std::initializer_list<Tag> tags, EntryShape shape) {
    for (const Tag tag : tags) shapes[static_cast<size_t>(tag)] = shape;
  };
  using enum Tag;
  define({Utf8, Class, String}, {2, kJava1});
  define({Integer, Float, Fieldref, Methodref, InterfaceMethodref, NameAndType}, {4, kJava1});
  define({Long, Double}, {8, kJava1});
  define({MethodHandle}, {3, kJava7});
  define({MethodType}, {2, kJava7});
  define({InvokeDynamic}, {4, kJava7});
  define({Module, Package}, {2, kJava9});
  define({Dynamic}, {4, kJava11});
  return shapes;
}();

bool checkVersion(int major, int minor, bool allowPreview, Complaint& complaint) {
  const auto unsupported = [&](const char* before, const char* between, auto... after) {
    return complaint.raise(FormatError::Kind::UnsupportedVersion, before, complaint.className,
                           between, " (class file version ", major, ".", minor, ")", after...);
  };
  if (major < kJava1) return unsupported("", "", " was compiled with an invalid major version");
  if (major > kNewestVersion) {
    return unsupported(
        "", " has been compiled by a more recent version of the Java Runtime",
        ", this version of the Java Runtime only recognizes class file versions up to ",
        kNewestVersion, ".0");
  }
  if (major < kJava12 || minor == 0) return true;
  if (minor != kPreviewMinorVersion) {
    return unsupported("", "", " was compiled with an invalid non-zero minor version");
  }
  if (major == kNewestVersion) {
    return allowPreview || unsupported("Preview features are not enabled for ", "",
                                       ". Try running with '--enable-preview'");
  }
  return unsupported("", "",
                     " was compiled with preview features that are unsupported. This version of "
                     "the Java Runtime only recognizes preview features for class file version ",
                     kNewestVersion, ".", kPreviewMinorVersion);
}

bool rejectTag(uint8_t tag, Complaint& complaint) {
  const bool isKnown = kEntryShapes[tag].size != 0 && Tag{tag} < Tag::Module;
  return complaint.inFile(
      isKnown ? "Class file version does not support constant tag " : "Unknown constant tag ", tag);
}

// Most of the time goes here, so the loop keeps its own cursor and checks it once an entry.
bool splitConstantPool(Reader& reader, ClassFile& file, Complaint& complaint) {
  const uint16_t count = reader.u2();
  if (reader.remaining() == 0) return complaint.truncated();
  if (count == 0) return complaint.inFile("Illegal constant pool size 0");
  file.constantOffsets.resize(count);
  uint32_t* offsets = file.constantOffsets.data();
  const uint8_t* bytes = file.bytes.data();
  const size_t size = file.bytes.size();
  const uint16_t version = file.majorVersion;
  const auto start = static_cast<size_t>(reader.position() - bytes);
  size_t offset = start;
  for (int index = 1; index < count; ++index) {
    if (offset + 3 > size) [[unlikely]]
      return complaint.truncated();
    const uint8_t tag = bytes[offset];
    offsets[index] = static_cast<uint32_t>(offset);
    if (Tag{tag} == Tag::Utf8) {
      offset += 3 + size_t{readU2(bytes + offset + 1)};
      continue;
    }
    const EntryShape shape = kEntryShapes[tag];
    if (version < shape.since) [[unlikely]]
      return rejectTag(tag, complaint);
    offset += 1 + size_t{shape.size};
    if (shape.size == 8 && ++index == count) {  // A long or a double takes two entries.
      return complaint.inFile("Invalid constant pool entry ", index - 1);
    }
  }
  return reader.skip(offset - start) || complaint.truncated();
}

void splitMembers(Reader& reader, uint16_t meaningfulFlags, std::vector<Member>& members) {
  members.resize(reader.u2());
  for (Member& member : members) {
    member.access = reader.u2() & meaningfulFlags;
    member.nameIndex = reader.u2();
    member.descriptorIndex = reader.u2();
    member.attributes = reader.attributes();
  }
}

bool split(ClassFile& file, bool allowPreview, Complaint& complaint) {
  Reader reader(file.bytes);
  const uint32_t magic = reader.u4();
  file.minorVersion = reader.u2();
  file.majorVersion = reader.u2();
  if (reader.truncated()) return complaint.truncated();
  if (magic != kMagic) return complaint.inFile("Incompatible magic value ", magic);
  if (!checkVersion(file.majorVersion, file.minorVersion, allowPreview, complaint) ||
      !splitConstantPool(reader, file, complaint)) {
    return false;
  }
  file.access = meaningfulClassFlags(reader.u2(), file.majorVersion, /*isNested=*/false);
  file.thisClass = reader.u2();
  file.superClass = reader.u2();
  file.interfaces.resize(reader.u2());
  for (uint16_t& interface : file.interfaces) interface = reader.u2();
  splitMembers(reader, kFieldFlags, file.fields);
  splitMembers(reader, kMethodFlags, file.methods);
  file.attributes = reader.attributes();
  if (reader.truncated()) return complaint.truncated();
  return reader.finished() ||
         complaint.malformed("Extra bytes at the end of class file ", complaint.className);
}

}  // namespace

void ClassFile::moveTo(Bytes copy) {
  const auto move = [&](Attributes& each) {
    each.table = copy.data() + (each.table - bytes.data());
  };
  move(attributes);
  for (std::vector<Member>* members : {&fields, &methods}) {
    for (Member& member : *members) {
      move(member.attributes);
    }
  }
  bytes = copy;
}

std::expected<ClassFile, FormatError> parseClassFile(Bytes bytes, std::string_view name,
                                                     Trust trust, bool allowPreview) {
  ClassFile file;
  file.bytes = bytes;
  Complaint complaint{name.empty() ? kUnknownClassName : name, {}};
  if (split(file, allowPreview, complaint) &&
      (trust == Trust::Trusted || FormatChecker(file, complaint).check())) {
    return file;
  }
  return std::unexpected(std::move(complaint.error));
}

}  // namespace tazza::classfile
