// The stack trace that a Throwable carries. It is only methods and bytecode indices: names and
// lines are looked up if the program asks for them.
#include <algorithm>
#include <array>
#include <boost/container/small_vector.hpp>

#include "vm/core/classes/loader.h"
#include "vm/core/exceptions.h"
#include "vm/core/flags.h"
#include "vm/core/heap/heap.h"
#include "vm/core/known.h"
#include "vm/core/threads/stack_walker.h"

namespace tazza {
namespace {

constexpr size_t kUsualBacktraceDepth = Flags().MaxJavaStackTraceDepth;

// A backtrace is a long[] of these. One more than `depth` says that the top frame was hidden.
struct PackedFrame {
  uint32_t method;
  int32_t bci;
};

// Moves the walker past the frames that are making a throwable of `klass`. False if that is all.
bool skipConstruction(StackWalker& walker, const Class* klass) {
  static const std::array<const Symbol*, 2> kSkipped = {intern("fillInStackTrace"),
                                                        intern("<init>")};
  bool more = walker.next();
  for (const Symbol* name : kSkipped) {
    while (more && walker.method->name == name && klass->isSubtypeOf(walker.method->holder)) {
      more = walker.next();
    }
  }
  return more;
}

}  // namespace

void fillInBacktrace(Thread& thread, Handle<Object> throwable) {
  boost::container::small_vector<PackedFrame, kUsualBacktraceDepth> frames;
  const int64_t limit =
      flags.MaxJavaStackTraceDepth != 0 ? flags.MaxJavaStackTraceDepth : INT32_MAX;
  StackWalker walker(thread);
  bool more = skipConstruction(walker, throwable->klass());
  const bool topIsHidden = more && walker.method->isHidden();
  for (; more && std::ssize(frames) < limit; more = walker.next()) {
    if (!walker.method->isHidden()) {
      frames.push_back({lowAddress(walker.method), walker.bci});
    }
  }

  auto depth = static_cast<int32_t>(frames.size());
  Array* backtrace =
      newArray(thread, primitiveArrayClass(BasicType::Long), depth + (topIsHidden ? 1 : 0));
  if (backtrace == nullptr) {
    thread.exception = nullptr;
    depth = 0;
  } else {
    std::copy_n(frames.begin(), depth, backtrace->elements<PackedFrame>());
  }
  throwable->store(offsets::Throwable_backtrace, backtrace);
  throwable->field<int32_t>(offsets::Throwable_depth) = depth;
}

std::vector<BacktraceEntry> backtraceOf(Object* throwable) {
  std::vector<BacktraceEntry> entries;
  if (auto* backtrace = throwable->load<Array>(offsets::Throwable_backtrace)) {
    const int32_t depth =
        std::min(throwable->field<int32_t>(offsets::Throwable_depth), backtrace->length);
    for (const PackedFrame& frame : std::span(backtrace->elements<PackedFrame>(), depth)) {
      entries.push_back({fromLowAddress<Method>(frame.method), frame.bci});
    }
  }
  return entries;
}

std::optional<BacktraceEntry> throwSiteOf(Object* throwable) {
  const std::vector<BacktraceEntry> entries = backtraceOf(throwable);
  if (entries.empty() ||
      std::ssize(entries) != throwable->load<Array>(offsets::Throwable_backtrace)->length) {
    return std::nullopt;
  }
  return entries.front();
}

}  // namespace tazza
