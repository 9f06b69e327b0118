#include "vm/jdk/thread_dump.h"

#include <fmt/core.h>

#include "reflect/callers.h"
#include "vm/core/heap/strings.h"
#include "vm/core/known.h"
#include "vm/core/library.h"
#include "vm/core/threads/parking.h"
#include "vm/jdk/thread_snapshot.h"

namespace tazza::jdk {
namespace {

std::string_view stateName(int32_t status) {
  switch (status) {
    case kThreadSleeping: return "TIMED_WAITING (sleeping)";
    case kThreadWaiting: return "WAITING (on object monitor)";
    case kThreadWaitingTimed: return "TIMED_WAITING (on object monitor)";
    case kThreadParked: return "WAITING (parking)";
    case kThreadParkedTimed: return "TIMED_WAITING (parking)";
    case kThreadBlocked: return "BLOCKED (on object monitor)";
    default: return "RUNNABLE";
  }
}

std::string nameOf(const ThreadSnapshot& thread) {
  return '"' + toUtf8(thread.javaThread->load(offsets::Thread_name)) + '"';
}

std::string spellLock(const Object* lock) {
  return fmt::format("<{:#018x}> (a {})", reinterpret_cast<uintptr_t>(lock),
                     lock->klass()->javaName());
}

std::string lockLine(const ThreadSnapshot& thread) {
  if (!thread.lock) {
    return {};
  }
  const char* verb = thread.status == kThreadBlocked ? "waiting to lock"
                     : thread.isParked()             ? "parking to wait for "
                                                     : "waiting on";
  return fmt::format("\t- {} {}{}\n", verb, spellLock(thread.lock.get()),
                     thread.lockOwner != nullptr ? ", held by " + nameOf(*thread.lockOwner) : "");
}

std::string describe(const ThreadSnapshot& thread) {
  Object* javaThread = thread.javaThread.get();
  std::string text =
      fmt::format("{} #{}{} prio={}\n   java.lang.Thread.State: {}\n", nameOf(thread), thread.id,
                  javaThread->field<bool>(libraryField(known::Thread, "daemon")) ? " daemon" : "",
                  javaThread->field<int32_t>(libraryField(known::Thread, "priority")),
                  stateName(thread.status));
  auto locked = thread.lockingFrames.begin();
  for (int32_t depth = 0; depth < std::ssize(thread.stack); depth++) {
    const BacktraceEntry frame = thread.stack[depth];
    text += "\tat " + reflect::spellFrame(frame.method, frame.bci) + '\n' +
            (depth == 0 ? lockLine(thread) : "");
    for (; locked != thread.lockingFrames.end() && locked->first == depth; ++locked) {
      text += fmt::format("\t- locked {}\n", spellLock(locked->second.get()));
    }
  }
  return text + '\n';
}

std::string describe(const Deadlock& deadlock) {
  std::string text = "Found one Java-level deadlock:\n=============================\n";
  for (const ThreadSnapshot* thread : deadlock) {
    text += nameOf(*thread) + ":\n" + lockLine(*thread);
  }
  return text + '\n';
}

}  // namespace

std::string dumpOfThreads(Thread& thread) {
  const HandleScope scope(thread);
  const std::vector<ThreadSnapshot> threads = snapshotThreads(thread, {.lockingFrames = true});
  std::string text = "Full thread dump tazza:\n\n";
  for (const ThreadSnapshot& each : threads) {
    text += describe(each);
  }
  for (const Deadlock& deadlock : findDeadlocks(threads, /*monitorsOnly=*/false)) {
    text += describe(deadlock);
  }
  return text;
}

}  // namespace tazza::jdk
