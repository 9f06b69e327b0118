// The memory of a VM that stands still, and starting another process's VM from it.
//
// Metadata and objects are plain data at fixed addresses, so a snapshot is a few ranges of bytes
// that need no relocation. Saved objects become the start of the old space, as after a full
// collection, and nothing treats them specially afterwards.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>

// Marks a global that a snapshot includes. It may hold numbers and addresses of metadata only.
#define TAZZA_SAVED [[gnu::section("tazza_saved")]]

namespace tazza {

struct Thread;

struct Snapshot {
  enum Part : uint8_t { kGlobals, kObjectStarts, kInternedStrings, kHeap, kMetadata, kPartCount };
  std::array<std::span<const char>, kPartCount> parts;

  // False only if no interned string has this text.
  bool mayHaveInterned(std::string_view latin1) const;
};

// Names metadata that nearly every run writes all over, so that its pages are copied in one go.
void expectWritesTo(std::span<const char> metadata);

// Collects the heap, and returns views of it and of the metadata. The calling thread must be the
// only one, and hold no frame or lock. No code may have been compiled.
Snapshot takeSnapshot(Thread& thread);

// In place of initializeMetadataSpace and initializeHeap. The snapshot is from this very build, and
// lies in a private, writable mapping that lasts, with heap and metadata on pages of their own.
// Those pages are moved, not copied.
void restoreSnapshot(const Snapshot& snapshot);

}  // namespace tazza
