// Where everything lives. Code, metadata and the card table lie at fixed addresses below 2 GiB, so
// that a pointer to any of them is a 32-bit immediate in compiled code, an object's class word is
// its class's address, and a saved image of the metadata needs no relocation. A small heap also
// fits below 2 GiB, which is all that AddressSanitizer leaves free.
#pragma once

#include <cstddef>
#include <cstdint>

namespace tazza {

constexpr size_t kKiB = 1024;
constexpr size_t kMiB = 1024 * kKiB;
constexpr size_t kHugePageSize = 2 * kMiB;
constexpr size_t kGiB = 1024 * kMiB;
constexpr size_t kPageSize = 4 * kKiB;

constexpr uintptr_t kCodeStart = 0x0100'0000;
constexpr uintptr_t kMetadataStart = 0x1000'0000;
constexpr uintptr_t kCardTableStart = 0x4000'0000;  // One byte for each card from address 0.
constexpr uintptr_t kHeapStart = 0x4400'0000;
constexpr uintptr_t kHeapLimit = 32 * kGiB;  // What a shifted 32-bit reference can reach.
constexpr uintptr_t kModulesImageStart = 0x2000'0000'0000;  // The JDK's lib/modules.

// Maps zeroed, writable memory that costs nothing until it is touched. Ends the process with a
// message that names `purpose` if the range cannot be had.
void reserveFixed(uintptr_t start, size_t size, const char* purpose);

// The same at any address. Null if there is none to be had.
void* reserveAnywhere(size_t size);
void unreserve(void* start, size_t size);
// Puts the pages of a private mapping in place of reserved ones, without touching any.
void movePages(const void* start, size_t size, uintptr_t target);

// Gives whole pages back to the system. They read as zero afterwards.
void releasePages(void* start, size_t size);
// Reserved memory has small pages, so that a small program stays small, until this is called.
void preferHugePages(void* start, size_t size);

constexpr size_t alignUp(size_t size, size_t alignment) {
  return (size + alignment - 1) & ~(alignment - 1);
}

// A pointer to code or metadata as 32 bits, and back.
inline uint32_t lowAddress(const void* pointer) {
  return static_cast<uint32_t>(reinterpret_cast<uintptr_t>(pointer));
}
template <typename T>
T* fromLowAddress(uint32_t address) {
  return reinterpret_cast<T*>(uintptr_t{address});
}

}  // namespace tazza
