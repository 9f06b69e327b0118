// Inline caches, which double as type profiles.
//
// A profile holds one CallSite for each call in a method, and a frame points to the profile that it
// feeds. Each method has a shared one. But one profile per bytecode makes shared code look
// megamorphic to everybody: a helper that takes a lambda sees every lambda in the program. So a hot
// call of a method that is near a polymorphic site gets a profile of its own for that callee, a
// context, and the contexts form a tree that the inliner follows down.
//
// Counts may race. A receiver's class and target are one atomic word, so they always agree.
#pragma once

#include <algorithm>
#include <atomic>
#include <span>

#include "vm/core/code/code.h"
#include "vm/core/events.h"

namespace tazza {

constexpr int kMaxReceivers = 8;

struct Receiver {
  std::atomic<uint64_t> classAndTarget;  // Two low addresses; 0 while unused.
  uint32_t count;
  uint32_t context;  // The low address of the callee's profile for this call, or 0.

  Class* klass() const { return fromLowAddress<Class>(static_cast<uint32_t>(classAndTarget)); }
  Method* target() const {
    return fromLowAddress<Method>(static_cast<uint32_t>(classAndTarget >> 32));
  }
  void clear() {
    classAndTarget = 0;
    count = context = 0;
  }
};

// Empty, monomorphic (`first` alone), polymorphic (`others` too) or megamorphic (some `missed`).
// A call without dispatch uses only the count and the context of `first`.
struct CallSite {
  Receiver first;
  std::atomic<uint32_t> others;  // The low address of kMaxReceivers - 1 more, or 0.
  uint32_t missed : 31;          // Calls whose receiver found no room.
  uint32_t guardFailed : 1;      // Compiled code took the profile for complete, and was wrong.

  std::span<Receiver> otherReceivers() const {
    auto* receivers = fromLowAddress<Receiver>(others.load(std::memory_order_acquire));
    return {receivers, receivers != nullptr ? kMaxReceivers - 1 : size_t{0}};
  }
  int classCount() const {
    const auto isUsed = [](const Receiver& each) { return each.klass() != nullptr; };
    return static_cast<int>(std::ranges::count_if(otherReceivers(), isUsed)) +
           (isUsed(first) ? 1 : 0);
  }
  CacheState state() const {
    return missed != 0 ? CacheState::Megamorphic
                       : static_cast<CacheState>(std::min(classCount(), 2));
  }
};

struct Profile {
  // A context is fed by interpreting the callee until its call has counted this far.
  uint32_t sampleUntil;
  uint32_t depth;  // In the tree; 0 for a method's shared profile.
  uint32_t siteCount;
  uint32_t ownerAddress;
  Profile* nextInOwner;

  // The loader in whose arena it lies, with its sites' other receivers.
  Loader& owner() const { return *fromLowAddress<Loader>(ownerAddress); }
  CallSite& site(uint32_t index) { return reinterpret_cast<CallSite*>(this + 1)[index]; }
};

// An empty profile for `code`, in the metadata of `owner`.
Profile* newProfile(const Code& code, Loader& owner);
// An empty context for a receiver in `parent`; null once contexts have used up their budget. It is
// freed with the parent or with the receiver's class, so a live receiver never has a dead context.
Profile* newContext(const Profile& parent, const Receiver& receiver, const Code& callee);

// What the contexts take of their budget.
size_t bytesInContexts();

// The class's entry in the site, which may be new; null if there is no room, which counts as a
// miss.
Receiver* recordReceiver(const Profile& profile, CallSite& site, Class* klass, Method* target);

// Profiles do not keep classes loaded. This takes the dead ones out of those that a loader owns.
void sweepProfiles(const Loader& owner);

}  // namespace tazza
