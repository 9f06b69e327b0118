#include "vm/core/code/receiver_samples.h"

#include <mutex>
#include <unordered_map>
#include <utility>

#include "vm/core/code/code_roots.h"

namespace tazza {
namespace {

struct Samples {
  std::mutex mutex;
  std::unordered_map<const CallSite*, Object**> roots;
};

Samples& samples() {
  static auto* const instance = new Samples;
  return *instance;
}

}  // namespace

void sampleReceiver(CallSite& site, Object* receiver) {
  const std::lock_guard lock(samples().mutex);
  Object**& root = samples().roots[&site];
  if (root == nullptr) {
    root = newCodeRoot(receiver);
  } else if (*root != receiver) {
    *root = nullptr;
    site.missed = 1;
  }
}

Object* sampledReceiver(const CallSite& site) {
  const std::lock_guard lock(samples().mutex);
  const auto found = samples().roots.find(&site);
  return found != samples().roots.end() ? *found->second : nullptr;
}

void forgetSampledReceivers() {
  for (const auto& [site, root] : std::exchange(samples().roots, {})) {
    deleteCodeRoot(root);
  }
}

}  // namespace tazza
