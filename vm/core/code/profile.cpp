#include "vm/core/code/profile.h"

#include "vm/core/classes/loader.h"

namespace tazza {

Profile* newProfile(const Code& code, Loader& owner) {
  return static_cast<Profile*>(
      owner.arena.allocate(sizeof(Profile) + code.siteCount * sizeof(CallSite)));
}

}  // namespace tazza
