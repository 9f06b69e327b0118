#include "vm/core/code/receiver_samples.h"

#include <mutex>
#include <unordered_map>
#include <utility>

#include "vm/core/code/code_roots.h"

namespace tazza {
namespace {

struct Samples {
  std::mutex mutex;
  std::unordered_map<const CallSite*, std::vector<Object**>> roots;
};

Samples& samples() {
  static auto* const instance = new Samples;
  return *instance;
}

}  // namespace

bool sampleReceiver(CallSite& site, Object* receiver) {
  const std::lock_guard lock(samples().mutex);
  std::vector<Object**>& roots = samples().roots[&site];
  if (std::none_of(roots.begin(), roots.end(),
                   [receiver](Object** root) { return *root == receiver; })) {
    if (roots.size() < kMaxReceivers) {
      roots.push_back(newCodeRoot(receiver));
    } else {
      site.missed = 1;
    }
  }
  return roots.size() > 1;
}

std::vector<Object*> sampledReceivers(const CallSite& site) {
  const std::lock_guard lock(samples().mutex);
  std::vector<Object*> receivers;
  if (const auto found = samples().roots.find(&site);
      found != samples().roots.end() && site.missed == 0) {
    std::transform(found->second.begin(), found->second.end(), std::back_inserter(receivers),
                   [](Object** root) { return *root; });
  }
  return receivers;
}

void forgetSampledReceivers() {
  for (const auto& [site, roots] : std::exchange(samples().roots, {})) {
    std::for_each(roots.begin(), roots.end(), deleteCodeRoot);
  }
}

}  // namespace tazza
