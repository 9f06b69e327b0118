// The report is written by a signal handler in a broken process, so it trusts nothing. It allocates
// no memory and takes none of the VM's locks. A fault within one section ends only that section,
// and an alarm ends the process if the report is stuck for any other reason.
#include "vm/report/crash_report.h"

#include <unistd.h>
#include <unwind.h>

#include <charconv>
#include <csetjmp>
#include <csignal>
#include <cstring>

#include "vm/core/code/compiled_code.h"
#include "vm/core/heap/strings.h"
#include "vm/core/known.h"
#include "vm/core/threads/memory_faults.h"
#include "vm/core/threads/stack_walker.h"
#include "vm/report/native_symbols.h"
#include "vm/report/output_file.h"

namespace tazza::report {
namespace {

constexpr int kFaultSignals[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGTRAP, SIGABRT};
constexpr unsigned kSecondsToReport = 5;
constexpr int kMostFrames = 64;
constexpr int kMostNameLength = 80;

struct Fault {
  int signal;
  const siginfo_t* info;
  uintptr_t pc;
  uintptr_t stackPointer;
  Thread* thread;  // Null if it is not attached.
};

std::atomic<pid_t> reportingThread = 0;
Fault fault;
sigjmp_buf endOfSection;

struct Hex {
  uintptr_t value;
};

void putText(std::string_view text) { writeFully(STDERR_FILENO, text); }

template <typename Number>
void putNumber(Number number, int base) {
  char digits[sizeof "-9223372036854775808"];
  putText({digits, std::to_chars(digits, std::end(digits), number, base).ptr});
}

void put(std::string_view text) { putText(text); }
void put(int number) { putNumber(number, 10); }

void put(Hex number) {
  put("0x");
  putNumber(number.value, 16);
}

void put(const Method* method) {
  for (const char letter : method->holder->name->text()) {
    put(letter == '/' ? "." : std::string_view(&letter, 1));
  }
  put("::");
  put(method->name->text());
}

template <typename... Parts>
void print(const Parts&... parts) {
  (put(parts), ...);
}

void printSignal() {
  print("\ntazza: crashed with SIG", sigabbrev_np(fault.signal), " at pc ", Hex{fault.pc});
  if (fault.info->si_code > 0) {  // It comes from the processor, and not from `kill`.
    print(", address ", Hex{reinterpret_cast<uintptr_t>(fault.info->si_addr)});
  }
  print("\n");
}

void printThreadName() {
  if (fault.thread == nullptr || fault.thread->javaThread == nullptr) {
    return;
  }
  Object* name = fault.thread->javaThread->load(offsets::Thread_name);
  print("Thread: \"");
  for (int32_t index = 0; index < std::min(stringLength(name), kMostNameLength); index++) {
    const char16_t unit = stringCharAt(name, index);
    const char letter = unit >= u' ' && unit <= u'~' ? static_cast<char>(unit) : '?';
    print(std::string_view(&letter, 1));
  }
  print("\"\n");
}

void printCompilerState() {
  if (const CompiledCode* code = findCode(fault.pc)) {
    print("Running compiled code: ", code->source->method, " (compile ", code->identity.id,
          code->loopIndex >= 0 ? ", OSR" : "", ") + ", Hex{fault.pc - code->start}, "\n");
  }
  if (const Method* method = methodBeingCompiled.load()) {
    print("Compiling: ", method, "\n");
  }
}

void printJavaStack() {
  if (fault.thread == nullptr) {
    return;
  }
  print("Java stack:\n");
  if (const CompiledCode* code = findCode(fault.pc)) {
    // The frame is not at a stop, so the walk starts from its caller's.
    print("  ", code->source->method, ", compiled\n");
    fault.thread->compiledExit =
        reinterpret_cast<const uint8_t**>(fault.stackPointer) + code->frameWords;
  }
  StackWalker walker(*fault.thread);
  for (int depth = 0; depth < kMostFrames && walker.next(); depth++) {
    print("  ", walker.method);
    if (walker.bci < 0) {
      print(", native\n");
    } else {
      print(" @ ", walker.bci, ", line ", walker.method->lineNumber(walker.bci), "\n");
    }
  }
}

void printNativeFrame(uintptr_t pc) {
  const NativePlace place = findNativePlace(pc);
  if (const CompiledCode* code = findCode(pc)) {
    print("  ", Hex{pc}, " ", code->source->method);
  } else if (place.file == nullptr) {
    print("  ", Hex{pc});
  } else {
    print("  ", basename(place.file), "+", Hex{place.offset}, " ");
    writeDemangled(place.function != nullptr ? place.function : "?", putText);
  }
  print("\n");
}

// The unwinder stops at compiled code, which has no tables for it.
void printNativeStack() {
  print("Native stack:\n");
  printNativeFrame(fault.pc);
  const auto visit = [](_Unwind_Context* frame, void* context) {
    int& depth = *static_cast<int*>(context);
    const uintptr_t pc = _Unwind_GetIP(frame);
    if (depth > 0 && pc != 0) {
      printNativeFrame(pc - 1);  // Within the call.
    }
    depth += depth > 0 || pc == fault.pc ? 1 : 0;  // Before the fault come this report's frames.
    return depth < kMostFrames ? _URC_NO_REASON : _URC_END_OF_STACK;
  };
  int depth = 0;
  _Unwind_Backtrace(visit, &depth);
}

void printSection(void (*section)()) {
  if (sigsetjmp(endOfSection, 1) == 0) {
    section();
  } else {
    print("\n  (the rest could not be read)\n");
  }
}

[[noreturn]] void die(int /*signal*/) {
  std::signal(fault.signal, SIG_DFL);
  std::raise(fault.signal);
  _exit(128 + fault.signal);
}

void startWatchdog() {
  sigset_t alarmOnly;
  sigemptyset(&alarmOnly);
  sigaddset(&alarmOnly, SIGALRM);
  pthread_sigmask(SIG_UNBLOCK, &alarmOnly, nullptr);
  std::signal(SIGALRM, die);
  alarm(kSecondsToReport);
}

void handleFault(int signal, siginfo_t* info, void* context) {
  if (signal == SIGBUS && info->si_code == BUS_ADRERR && reportingThread != gettid() &&
      recoverFromMemoryFault(*static_cast<ucontext_t*>(context))) {
    return;
  }
  pid_t earlier = 0;
  if (!reportingThread.compare_exchange_strong(earlier, gettid())) {
    while (earlier != gettid()) {
      pause();
    }
    siglongjmp(endOfSection, 1);
  }
  const greg_t* registers = static_cast<const ucontext_t*>(context)->uc_mcontext.gregs;
  fault = {signal, info, static_cast<uintptr_t>(registers[REG_RIP]),
           static_cast<uintptr_t>(registers[REG_RSP]), nullptr};
  startWatchdog();
  fault.thread = Thread::current();
  for (const auto section :
       {printSignal, printThreadName, printCompilerState, printJavaStack, printNativeStack}) {
    printSection(section);
  }
  die(signal);
}

}  // namespace

void reportCrashes() {
  struct sigaction action = {};
  action.sa_sigaction = handleFault;
  action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER;
  for (const int signal : kFaultSignals) {
    struct sigaction previous = {};
    sigaction(signal, &action, &previous);
    if (previous.sa_handler != SIG_DFL) {
      sigaction(signal, &previous, nullptr);
    }
  }
}

}  // namespace tazza::report
