#include "vm/core/code/profile.h"

#include "vm/core/classes/loader.h"
#include "vm/core/flags.h"

namespace tazza {
namespace {

constexpr size_t kContextBudget = 4 * kMiB;

std::atomic<size_t> contextBytes = 0;

size_t profileSize(uint32_t siteCount) { return sizeof(Profile) + siteCount * sizeof(CallSite); }

bool claim(Receiver& receiver, uint64_t classAndTarget) {
  uint64_t found = receiver.classAndTarget.load(std::memory_order_relaxed);
  return (found == 0 && receiver.classAndTarget.compare_exchange_strong(found, classAndTarget)) ||
         found == classAndTarget;
}

// The receivers that stay move to the front, since an unused `first` means an empty cache.
void dropDeadReceivers(CallSite& site) {
  const auto at = [&](size_t index) -> Receiver& {
    return index == 0 ? site.first : site.otherReceivers()[index - 1];
  };
  size_t kept = 0;
  for (size_t index = 0; index <= site.otherReceivers().size(); ++index) {
    Receiver& receiver = at(index);
    if (receiver.klass() == nullptr) {
      return;
    }
    if (!receiver.klass()->loader->isLive) {
      receiver.clear();
    } else if (Receiver& place = at(kept++); &place != &receiver) {
      place.classAndTarget = receiver.classAndTarget.load();
      place.count = receiver.count;
      place.context = receiver.context;
      receiver.clear();
    }
  }
}

}  // namespace

Profile* newProfile(const Code& code, Loader& owner) {
  auto* profile = static_cast<Profile*>(owner.arena.allocate(profileSize(code.siteCount)));
  profile->siteCount = code.siteCount;
  profile->ownerAddress = lowAddress(&owner);
  profile->nextInOwner = owner.profiles.load(std::memory_order_relaxed);
  while (!owner.profiles.compare_exchange_weak(profile->nextInOwner, profile)) {
  }
  return profile;
}

Profile* newContext(const Profile& parent, const Receiver& receiver, const Code& callee) {
  if (contextBytes > kContextBudget) {
    return nullptr;
  }
  contextBytes += profileSize(callee.siteCount);
  const Class* klass = receiver.klass();
  const bool goesWithClass = klass != nullptr && klass->loader->isUnloadable();
  Profile* context = newProfile(callee, goesWithClass ? *klass->loader : parent.owner());
  context->depth = parent.depth + 1;
  return context;
}

size_t bytesInContexts() { return contextBytes; }

Receiver* recordReceiver(const Profile& profile, CallSite& site, Class* klass, Method* target) {
  const uint64_t classAndTarget = uint64_t{lowAddress(target)} << 32 | lowAddress(klass);
  if (flags.TypeProfileWidth > 0 && claim(site.first, classAndTarget)) {
    return &site.first;
  }
  if (flags.TypeProfileWidth > 1) {
    uint32_t absent = 0;
    if (site.others == absent) {
      site.others.compare_exchange_strong(
          absent, lowAddress(profile.owner().arena.array<Receiver>(kMaxReceivers - 1).data()));
    }
    for (Receiver& receiver : site.otherReceivers().first(flags.TypeProfileWidth - 1)) {
      if (claim(receiver, classAndTarget)) {
        return &receiver;
      }
    }
  }
  ++site.missed;
  return nullptr;
}

void sweepProfiles(const Loader& owner) {
  for (Profile* profile = owner.profiles; profile != nullptr; profile = profile->nextInOwner) {
    if (owner.isLive) {
      for (uint32_t index = 0; index < profile->siteCount; ++index) {
        dropDeadReceivers(profile->site(index));
      }
    } else if (profile->depth > 0) {
      contextBytes -= profileSize(profile->siteCount);
    }
  }
}

}  // namespace tazza
