#include "vm/core/events.h"

#include <mutex>

namespace tazza::events {
namespace {

using Listeners = std::vector<std::function<void(const Event&)>>;

// Null until someone listens. Never destroyed: daemon threads publish until the process ends.
Listeners* listeners = nullptr;
std::mutex delivery;
unsigned details = 0;

unsigned bitOf(Detail detail) { return 1U << static_cast<unsigned>(detail); }

}  // namespace

void subscribe(std::function<void(const Event&)> listener) {
  if (listeners == nullptr) {
    listeners = new Listeners;
  }
  listeners->push_back(std::move(listener));
}

void askFor(Detail detail) { details |= bitOf(detail); }

bool wanted() { return listeners != nullptr; }

bool wanted(Detail detail) { return (details & bitOf(detail)) != 0; }

void publish(const Event& event) {
  if (!wanted()) {
    return;
  }
  const std::lock_guard lock(delivery);
  for (const auto& listener : *listeners) {
    listener(event);
  }
}

}  // namespace tazza::events
