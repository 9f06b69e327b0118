// The file is a perfect hash table from "/module/package/Name.class" to a resource:
//
//   | header | redirects: int32[n] | offsets: uint32[n] | locations | strings | resources |
//
// A name's hash picks a redirect, which gives an index or the seed for a second hash. The offset at
// that index leads to a location: a list of attributes that hold the name's parts and its place.
#include "vm/core/classes/modules_image.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstring>
#include <string>

#include "vm/core/address_space.h"
#include "vm/core/classes/class.h"
#include "vm/core/fatal.h"

namespace tazza {
namespace {

constexpr uint32_t kMagic = 0xcafedada;
constexpr uint32_t kVersion = 0x1'0000;
constexpr uint32_t kNameHashMultiplier = 0x0100'0193;

struct Image {
  uint32_t magic;
  uint32_t version;
  uint32_t flags;
  uint32_t resourceCount;
  uint32_t tableLength;
  uint32_t locationsSize;
  uint32_t stringsSize;

  const int32_t* redirects() const { return reinterpret_cast<const int32_t*>(this + 1); }
  const uint32_t* offsets() const {
    return reinterpret_cast<const uint32_t*>(redirects() + tableLength);
  }
  const uint8_t* locations() const {
    return reinterpret_cast<const uint8_t*>(offsets() + tableLength);
  }
  std::string_view string(uint64_t offset) const {
    return reinterpret_cast<const char*>(locations() + locationsSize + offset);
  }
  const uint8_t* resources() const { return locations() + locationsSize + stringsSize; }
};

const Image& image() { return *reinterpret_cast<const Image*>(kModulesImageStart); }

enum Attribute : uint8_t {
  kEnd,
  kModuleName,
  kPackageName,
  kBaseName,
  kExtension,
  kOffset,
  kCompressedSize,
  kSize,
  kAttributeCount
};
using Location = std::array<uint64_t, kAttributeCount>;

// Each attribute is a byte with its kind and its length less one, and then a big-endian number.
Location decodeLocation(const uint8_t* at) {
  Location location = {};
  for (uint8_t lead = *at++; lead >> 3 != kEnd; lead = *at++) {
    uint64_t& value = location[(lead >> 3) % kAttributeCount];
    for (int remaining = (lead & 7) + 1; remaining > 0; --remaining) {
      value = value << 8 | *at++;
    }
  }
  return location;
}

uint32_t indexOf(std::string_view module, std::string_view className, uint32_t seed) {
  for (const std::string_view part : {{"/"}, module, {"/"}, className, {".class"}}) {
    for (const char letter : part) {
      seed = (seed * kNameHashMultiplier) ^ static_cast<uint8_t>(letter);
    }
  }
  return (seed & INT32_MAX) % image().tableLength;
}

bool isLocationOf(const Location& location, std::string_view module, std::string_view className) {
  return image().string(location[kModuleName]) == module &&
         image().string(location[kPackageName]) == packageOfName(className) &&
         image().string(location[kBaseName]) == className.substr(className.rfind('/') + 1) &&
         image().string(location[kExtension]) == "class";
}

}  // namespace

void openModulesImage(std::string_view javaHome) {
  const std::string path = std::string(javaHome) + "/lib/modules";
  const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  struct stat status = {};
  if (file < 0 || fstat(file, &status) != 0 ||
      mmap(reinterpret_cast<void*>(kModulesImageStart), status.st_size, PROT_READ,
           MAP_PRIVATE | MAP_FIXED_NOREPLACE, file, 0) == MAP_FAILED) {
    exitWithError("Cannot map " + path + ": " + std::strerror(errno));
  }
  close(file);
  if (image().magic != kMagic || image().version != kVersion || image().tableLength == 0 ||
      reinterpret_cast<uintptr_t>(image().resources()) > kModulesImageStart + status.st_size) {
    exitWithError(path + " is not a JDK's run-time image");
  }
}

classfile::Bytes findInModulesImage(std::string_view module, std::string_view className) {
  const int32_t redirect = image().redirects()[indexOf(module, className, kNameHashMultiplier)];
  if (redirect == 0) {
    return {};
  }
  const uint32_t index = redirect < 0 ? -1 - redirect : indexOf(module, className, redirect);
  const Location location = decodeLocation(image().locations() + image().offsets()[index]);
  // An absent name can lead to another's entry.
  if (!isLocationOf(location, module, className)) {
    return {};
  }
  if (location[kCompressedSize] != 0) {
    exitWithError("A run-time image made with jlink --compress is not supported");
  }
  return {image().resources() + location[kOffset], location[kSize]};
}

}  // namespace tazza
