#include "vm/core/heap/references.h"

#include <utility>

#include "vm/core/clock.h"
#include "vm/core/heap/heap.h"
#include "vm/core/threads/safepoint.h"

namespace tazza {
namespace {

Object* pendingList = nullptr;  // Linked through Reference.discovered.
Permit pendingListFilled;

// SoftReference.clock, in milliseconds from the start. The library copies it into a reference's
// `timestamp` at each use.
const int64_t kSoftClockOrigin = monotonicNanos();
int64_t softClock = 0;

void addToPendingList(Object* reference) {
  reference->store(offsets::Reference_discovered, std::exchange(pendingList, reference));
}

// A final reference keeps its referent for the finalizer, so `next` is what marks it as done.
bool isFinalized(Object* finalReference) {
  return finalReference->load(offsets::Reference_next) != nullptr;
}

// A young collection can discover a reference twice, so settling one again must do no harm.
void clearUnreached(std::vector<Object*>& references, const Tracer& tracer) {
  for (Object* reference : references) {
    if (Object* referent = reference->load(offsets::Reference_referent)) {
      Object* survivor = tracer.reached(referent);
      reference->store(offsets::Reference_referent, survivor);
      if (survivor == nullptr) {
        addToPendingList(reference);
      }
    }
  }
  references.clear();
}

// It traces only at the end, so that objects which reach each other are finalized together.
void reviveForFinalization(std::vector<Object*>& references, Tracer& tracer) {
  for (Object* reference : references) {
    Object* referent = reference->load(offsets::Reference_referent);
    if (tracer.reached(referent) == nullptr) {
      reference->store(offsets::Reference_next, reference);
      addToPendingList(reference);
    }
    tracer.visit(&referent);
    reference->store(offsets::Reference_referent, referent);
  }
  references.clear();
  tracer.trace();
}

}  // namespace

bool ReferenceProcessor::isRecentlyUsed(Object* softReference) const {
  return softClock - softReference->field<int64_t>(offsets::SoftReference_timestamp) <=
         softLifeMillis_;
}

bool ReferenceProcessor::discover(Object* reference) {
  const Layout layout = reference->klass()->layout;
  if (reference->load(offsets::Reference_referent) == nullptr ||
      (layout == Layout::SoftReference && isRecentlyUsed(reference)) ||
      (layout == Layout::FinalReference && isFinalized(reference))) {
    return false;
  }
  switch (layout) {
    case Layout::FinalReference: final_.push_back(reference); break;
    case Layout::PhantomReference: phantom_.push_back(reference); break;
    default: weak_.push_back(reference); break;
  }
  return true;
}

void ReferenceProcessor::process(Tracer& tracer) {
  // What is revived can hold more references.
  while (!weak_.empty() || !final_.empty()) {
    clearUnreached(weak_, tracer);
    reviveForFinalization(final_, tracer);
  }
  clearUnreached(phantom_, tracer);
}

void visitPendingReferences(RootVisitor& visitor) { visitor.visit(&pendingList); }

void announceCollection() {
  softClock = (monotonicNanos() - kSoftClockOrigin) / kNanosPerMilli;
  known::SoftReference->mirror.object->field<int64_t>(offsets::SoftReference_clock) = softClock;
  if (pendingList != nullptr) {
    pendingListFilled.give();
  }
}

bool hasPendingReferences() { return pendingList != nullptr; }

void waitForPendingReferences(Thread& thread) {
  while (pendingList == nullptr) {
    const SafeRegion safe(thread);
    pendingListFilled.take(Deadline::never());
  }
}

Object* takePendingReferences() { return std::exchange(pendingList, nullptr); }

}  // namespace tazza
