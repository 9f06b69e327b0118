#include <doctest/doctest.h>
#include <unistd.h>

#include "vm/core/clock.h"
#include "vm/core/heap/tracer.h"
#include "vm/core/threads/monitor.h"
#include "vm/core/threads/safepoint.h"
#include "vm/core/threads/thread_list.h"

namespace tazza {
namespace {

// Runs `body` as the one attached thread.
void attached(const std::function<void(Thread&)>& body) {
  body(attachCurrentThread(0));
  detachCurrentThread();
}

void waitFor(Thread& thread, const std::function<bool()>& condition) {
  const SafeRegion safe(thread);
  while (!condition()) {
    usleep(100);
  }
}

TEST_CASE("a permit is kept until it is taken, and does not add up") {
  Permit permit;
  permit.give();
  permit.give();
  permit.take(Deadline::never());
  CHECK_FALSE(permit.tryTake());

  const int64_t start = monotonicNanos();
  permit.take(Deadline::afterMillis(5));
  CHECK(monotonicNanos() - start >= 5 * kNanosPerMilli);
}

TEST_CASE("deadlines do not wrap around") {
  CHECK_FALSE(Deadline::afterMillis(INT64_MAX).hasPassed());
  CHECK_FALSE(Deadline::afterNanos(INT64_MAX).hasPassed());
  CHECK_FALSE(Deadline::atEpochMillis(INT64_MAX).hasPassed());
  CHECK(Deadline::afterNanos(INT64_MIN).hasPassed());
  CHECK(Deadline::atEpochMillis(INT64_MIN).hasPassed());
}

TEST_CASE("a handle stack shows the collector exactly its live slots") {
  Object object{};
  HandleStack handles;
  const auto count = [&] {
    int slots = 0;
    EachRoot visitor([&](Object*) { ++slots; });
    handles.visit(visitor);
    return slots;
  };
  const HandleStack::Mark empty = handles.mark();
  for (int pushed = 1; pushed <= 300; ++pushed) {
    handles.push(&object);
    const HandleStack::Mark mark = handles.mark();
    for (int more = 0; more < 200; ++more) {
      handles.push(&object);
    }
    handles.release(mark);
    REQUIRE(count() == pushed);
  }
  handles.release(empty);
  CHECK(count() == 0);
}

TEST_CASE("no thread runs while the world is stopped") {
  attached([](Thread& thread) {
    std::atomic<int> steps = 0;
    std::atomic<int> running = 2;
    std::atomic<bool> done = false;
    for (const bool polls : {true, false}) {
      REQUIRE(startThread({}, 0, [&, polls](Thread& other) {
        while (!done) {
          ++steps;
          if (!polls) {
            const SafeRegion safe(other);
          } else if (other.safepointWanted()) {
            blockForSafepoint(other);
          }
        }
        --running;
      }));
    }
    for (int round = 0; round < 20; ++round) {
      const int before = steps;
      waitFor(thread, [&] { return steps != before; });
      const StoppedWorld stopped(thread);
      const int frozen = steps;
      usleep(200);
      CHECK(steps == frozen);
    }
    done = true;
    waitFor(thread, [&] { return running == 0; });
  });
}

TEST_CASE("a stop waits for a critical region, even in native code") {
  attached([](Thread& thread) {
    enum Stage { kBefore, kInside, kLeaving };
    std::atomic<Stage> stage = kBefore;
    REQUIRE(startThread({}, 0, [&](Thread& other) {
      enterCritical(other);
      stage = kInside;
      waitFor(other, [] { return stopRequested != 0; });
      usleep(2000);
      stage = kLeaving;
      leaveCritical(other);
    }));
    waitFor(thread, [&] { return stage == kInside; });
    const StoppedWorld stopped(thread);
    CHECK(stage == kLeaving);
  });
}

TEST_CASE("a thin lock counts re-entries, and a thread's id is reused") {
  uint32_t firstWord = 0;
  attached([&](Thread& thread) {
    Object object{};
    monitorEnter(thread, &object);
    monitorEnter(thread, &object);
    CHECK(object.lockWord == thread.thinLockWord + kReentryUnit);
    CHECK(monitorExit(thread, &object));
    CHECK(monitorExit(thread, &object));
    CHECK(object.lockWord == 0);
    firstWord = thread.thinLockWord;
  });
  attached([&](Thread& thread) { CHECK(thread.thinLockWord == firstWord); });
}

}  // namespace
}  // namespace tazza
