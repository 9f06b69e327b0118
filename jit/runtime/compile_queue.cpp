#include "jit/runtime/compile_queue.h"

#include <pthread.h>

#include <algorithm>
#include <condition_variable>
#include <mutex>

#include "jit/pipeline.h"
#include "jit/runtime/code_cache.h"
#include "jit/x64/stubs.h"
#include "vm/core/activity.h"
#include "vm/core/classes/loader.h"
#include "vm/core/classes/unloading.h"
#include "vm/core/code/compiled_code.h"
#include "vm/core/compile_commands.h"
#include "vm/core/flags.h"
#include "vm/core/statistics.h"
#include "vm/core/threads/safepoint.h"
#include "vm/core/threads/thread_list.h"

namespace tazza::jit {
namespace {

// The builder recurses once for each level of inlining.
constexpr size_t kCompilerStackSize = 8 * kMiB;

struct Request {
  Code* code;
  int loopIndex;
  uint32_t heatWhenQueued;

  std::atomic<bool>& flag() const { return loopIndex < 0 ? code->queued : code->loopQueued; }
  uint32_t heatWhileWaiting() const { return code->heat() - heatWhenQueued; }
  bool isDone() const {
    const CompiledCode* compiled = code->compiled;
    return loopIndex < 0 ? compiled != nullptr && !(compiled->isProvisional && code->isVeryHot)
                         : code->at(loopIndex).y != 0;
  }
};

// Nobody waits for a safepoint while holding the mutex.
struct Queue {
  std::mutex mutex;
  std::condition_variable added;
  std::condition_variable finished;
  std::vector<Request> requests;
  size_t unfinished = 0;
  std::atomic<bool> started = false;
};

Queue& queue() {
  static auto* const instance = new Queue;
  return *instance;
}

void waitForRequest() {
  std::unique_lock lock(queue().mutex);
  queue().added.wait(lock, [] { return !queue().requests.empty(); });
}

// The method that has been interpreted most since it was queued goes first.
std::optional<Request> takeRequest() {
  const std::lock_guard lock(queue().mutex);
  std::vector<Request>& requests = queue().requests;
  if (requests.empty()) {
    return std::nullopt;
  }
  const auto hottest = std::max_element(
      requests.begin(), requests.end(), [](const Request& first, const Request& second) {
        return first.heatWhileWaiting() < second.heatWhileWaiting();
      });
  const Request request = *hottest;
  requests.erase(hottest);
  return request;
}

void fulfil(Thread& thread, const Request& request) {
  if (!request.isDone() && !isCodeCacheFull()) {
    const ActivityTimer timer(Activity::Compiling);
    const int64_t start = monotonicNanos();
    methodBeingCompiled = request.code->method;
    compile(thread, *request.code, request.loopIndex);
    methodBeingCompiled = nullptr;
    statistics.compileNanos += monotonicNanos() - start;
  }
  const std::lock_guard lock(queue().mutex);
  request.flag() = false;
  --queue().unfinished;
  queue().finished.notify_all();
}

[[noreturn]] void serve(Thread& thread) {
  pthread_setname_np(pthread_self(), "tazza compiler");
  generateStubs();  // Only compiled code needs them, and a short program has none.
  becomeSafe(thread);
  for (;;) {
    waitForRequest();
    const auto keepsClassesLoaded = lockUnloading();
    if (const std::optional<Request> request = takeRequest()) {
      fulfil(thread, *request);
    }
  }
}

template <typename Condition>
void waitUntil(Thread& thread, Condition condition) {
  const SafeRegion safe(thread);
  std::unique_lock lock(queue().mutex);
  queue().finished.wait(lock, condition);
}

// False if the system has no thread to give now. A later request tries again.
bool ensureStarted() {
  return queue().started.exchange(true) ||
         (queue().started = startThread({}, kCompilerStackSize, serve));
}

}  // namespace

void requestCompile(Thread& thread, Method* method, int loopIndex) {
  Code* code = method->code;
  const Request request{code, loopIndex, code->heat()};
  if (!request.flag() && isExcludedFromCompilation(method)) {
    code->uncompilable = true;
    if (events::wanted() && hasCompileCommand(CompileCommand::Exclude, method)) {
      events::publish(events::ExcludedFromCompilation{method});
    }
    return;
  }
  if (isCodeCacheFull()) {
    makeRoomForCode(thread);
    return;
  }
  if (!ensureStarted()) {
    return;
  }
  if (!request.flag().exchange(true)) {
    const std::lock_guard lock(queue().mutex);
    queue().requests.push_back(request);
    ++queue().unfinished;
    queue().added.notify_one();
  }
  if (!flags.BackgroundCompilation) {
    waitUntil(thread, [&] { return !request.flag(); });
  }
}

void drainQueue(Thread& thread) {
  waitUntil(thread, [] { return queue().unfinished == 0; });
}

void dropDeadRequests() {
  const std::lock_guard lock(queue().mutex);
  queue().unfinished -= std::erase_if(queue().requests, [](const Request& request) {
    return !request.code->method->holder->loader->isLive;
  });
  queue().finished.notify_all();
}

}  // namespace tazza::jit
