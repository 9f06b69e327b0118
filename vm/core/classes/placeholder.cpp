#include "vm/core/classes/placeholder.h"

#include "vm/core/classes/class_lock.h"

namespace tazza {

template <typename Predicate>
bool Placeholder::anyOther(Predicate matches) const {
  for (const Placeholder* other = newest_; other != nullptr; other = other->next_) {
    if (other != this && other->name_ == name_ && &other->loader_ == &loader_ && matches(*other)) {
      return true;
    }
  }
  return false;
}

Placeholder::Placeholder(Thread& thread, Loader& loader, const Symbol* name)
    : thread_(thread), loader_(loader), name_(name) {
  const std::lock_guard lock(classLock);
  isCircular_ = anyOther([&](const Placeholder& other) { return &other.thread_ == &thread; });
  next_ = std::exchange(newest_, this);
}

Placeholder::~Placeholder() {
  const std::lock_guard lock(classLock);
  Placeholder** link = &newest_;
  while (*link != this) {
    link = &(*link)->next_;
  }
  *link = next_;
  wakeWaiters(name_);
}

bool Placeholder::isClaimedByOther() const {
  return anyOther([](const Placeholder& other) { return other.isClaimed_; });
}

Class* Placeholder::claim() {
  while (true) {
    if (const std::lock_guard lock(classLock); !isClaimedByOther()) {
      Class* existing = loader_.classes.find(name_);
      isClaimed_ = existing == nullptr;
      return existing;
    }
    waitWhile(thread_, name_, [this] { return isClaimedByOther(); });
  }
}

}  // namespace tazza
