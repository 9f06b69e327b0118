// A signal handler may do next to nothing, so ours counts the signal and posts a semaphore. A
// daemon thread waits on that and calls Signal.dispatch or, for QUIT, prints a thread dump.
#include "vm/jdk/signals.h"

#include <semaphore.h>

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstring>

#include "vm/core/fatal.h"
#include "vm/core/threads/thread_list.h"
#include "vm/jdk/java_threads.h"
#include "vm/jdk/jni_entry.h"
#include "vm/jdk/library.h"
#include "vm/jdk/thread_dump.h"

namespace tazza::jdk {
namespace {

// What the library passes in place of a handler. Its 0 and 1 are SIG_DFL and SIG_IGN.
constexpr intptr_t kDispatchToJava = 2;
constexpr intptr_t kRefused = -1;

std::atomic<int> pendingSignals[NSIG];

sem_t& signalArrived() {
  static sem_t semaphore;
  [[maybe_unused]] static const int status = sem_init(&semaphore, 0, 0);
  return semaphore;
}

void noteSignal(int signal) {
  const int savedErrno = errno;
  pendingSignals[signal]++;
  sem_post(&signalArrived());
  errno = savedErrno;
}

int awaitSignal(Thread& thread) {
  const SafeRegion safe(thread);
  while (true) {
    for (int signal = 1; signal < NSIG; signal++) {
      if (pendingSignals[signal] > 0) {
        pendingSignals[signal]--;
        return signal;
      }
    }
    sem_wait(&signalArrived());
  }
}

void printThreadDump(Thread& thread) {
  const std::string dump = dumpOfThreads(thread);
  const SafeRegion safe(thread);  // The output may be a full pipe.
  std::fwrite(dump.data(), 1, dump.size(), stdout);
  std::fflush(stdout);
}

[[noreturn]] void dispatchSignals(Thread& thread) {
  bool isJavaThread = false;  // Most runs see no signal, and so never pay for this.
  while (true) {
    const int32_t signal = awaitSignal(thread);
    if (signal == SIGQUIT) {
      printThreadDump(thread);
      continue;
    }
    const HandleScope scope(thread);
    isJavaThread =
        isJavaThread || createJavaThread(thread, systemThreadGroup(), "Signal Dispatcher", true);
    if (isJavaThread) {
      callLibrary(thread, "jdk/internal/misc/Signal", "dispatch", "(I)V", signal);
    }
    thread.takeException();
  }
}

// Returning from a handler of these would run the faulting instruction again. QUIT is by custom the
// VM's own.
bool isReserved(int signal) {
  return signal == SIGSEGV || signal == SIGFPE || signal == SIGILL || signal == SIGQUIT;
}

// A process started under nohup, or in the background, is meant to go on ignoring these.
bool staysIgnored(int signal) {
  struct sigaction current = {};
  return (signal == SIGHUP || signal == SIGINT || signal == SIGTERM) &&
         sigaction(signal, nullptr, &current) == 0 && current.sa_handler == SIG_IGN;
}

intptr_t setHandler(int signal, intptr_t handler) {
  signalArrived();  // Made now, because a handler must not.
  struct sigaction action = {};
  struct sigaction previous = {};
  action.sa_handler =
      handler == kDispatchToJava ? noteSignal : reinterpret_cast<sighandler_t>(handler);
  action.sa_flags = SA_RESTART;
  if (sigaction(signal, &action, &previous) != 0) {
    return kRefused;
  }
  return previous.sa_handler == noteSignal ? kDispatchToJava
                                           : reinterpret_cast<intptr_t>(previous.sa_handler);
}

}  // namespace

void startSignalDispatcher() {
  // Unlike SIG_IGN, an empty handler is not inherited by the programs that Java starts.
  const sighandler_t ignore = [](int) {};
  setHandler(SIGPIPE, reinterpret_cast<intptr_t>(ignore));
  setHandler(SIGXFSZ, reinterpret_cast<intptr_t>(ignore));
  setHandler(SIGQUIT, kDispatchToJava);
  if (!startThread({}, 0, dispatchSignals)) {
    exitWithError("Could not start the thread that dispatches signals.");
  }
}

TAZZA_EXPORT jint JVM_FindSignal(const char* name) {
  for (int signal = 1; signal < NSIG; signal++) {
    const char* abbreviation = sigabbrev_np(signal);
    if (abbreviation != nullptr && std::strcmp(abbreviation, name) == 0) {
      return signal;
    }
  }
  return -1;
}

TAZZA_EXPORT intptr_t JVM_RegisterSignal(jint signal, intptr_t handler) {
  if (isReserved(signal)) {
    return kRefused;
  }
  return staysIgnored(signal) ? reinterpret_cast<intptr_t>(SIG_IGN) : setHandler(signal, handler);
}

TAZZA_EXPORT jboolean JVM_RaiseSignal(jint signal) {
  return !staysIgnored(signal) && std::raise(signal) == 0;
}

}  // namespace tazza::jdk
