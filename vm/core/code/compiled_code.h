// What the rest of the VM knows about compiled code: where it lies, and its frames' layout.
//
//   higher | return address into the caller |
//          | spill slot n - 1 ... slot 0    |  words 1 to n
//          | return address into this code  |  word 0
//   lower  | saved registers                |  negative words, on a slow path only
//
// A call saves nothing for its caller, so at a call every value is in a spill slot. A slow path,
// such as a poll or a failed guard, saves all registers under its return address instead. Either
// way a value's place is a number of words from that return address.
#pragma once

#include <atomic>
#include <deque>
#include <forward_list>
#include <optional>
#include <vector>

#include "vm/core/code/code.h"
#include "vm/core/events.h"

namespace tazza {

class Tracer;

// Where a frame returns to once it has been told to deoptimise.
constexpr uintptr_t kLazyDeoptimizationEntry = kCodeStart + 0x100;

// A method at an instruction, and the calls through which it was inlined.
struct Scope {
  Code* code;
  Profile* profile;
  uint32_t index;
  // The method is synchronized, but compiled code skipped its lock since a caller holds it.
  bool lockIsOwed;
  const Scope* caller;
};

// Where deoptimisation finds a value.
struct ValueSource {
  enum Place : uint16_t { Word, Constant, Root, RemovedObject };
  static constexpr int kMaxIndex = (1 << 13) - 1;

  Place place : 2;
  int16_t index : 14;
};

// An allocation that the compiler removed, and deoptimisation has to make after all.
struct RemovedObject {
  struct Part {
    uint32_t offset;
    BasicType type;
    ValueSource source;
  };
  Class* klass;
  int32_t length;  // Of an array.
  ValueSource locks;
  std::vector<Part> parts;
  // A box takes its one part's place in this array, if it has one there.
  std::optional<ValueSource> cache;
  int32_t leastCached;
};

// A place where compiled code calls out, so that its frame can be walked and deoptimised.
struct StopPoint {
  CompiledCode* code;
  const Scope* scope;
  uint32_t returnAddress;
  // Ranges of the code's tables.
  uint32_t firstReference;
  uint32_t firstValue;  // Each scope's frame registers, innermost scope first.
  uint32_t firstRemovedObject;
  uint16_t referenceCount;
  uint16_t removedObjectCount;
  // The instruction is under way, and the interpreter goes on after it rather than repeat it.
  bool underWay;
  DeoptReason reason;  // Of a failed guard.
};

// Ten nanoseconds saved in each of so many more would pay for a large compile.
constexpr int32_t kProvisionalEntries = 300'000;

// Watches the calls that pass all of a site's type guards: see jit/runtime/stale_profiles.h.
struct MissCounter {
  Profile* profile;
  uint32_t site;
  Method* resolved;
  Class* named;  // A hit in the inline cache is taken as proof that the receiver is one.
  uint32_t profiledCalls;
  uint32_t misses = 0;
};

struct CompiledCode {
  CompileIdentity identity;
  Code* source = nullptr;
  int loopIndex = -1;  // For OSR code, the instruction that enters it.
  uintptr_t start = 0;
  size_t size = 0;
  uint32_t frameWords = 0;
  // To save time, the inliner stopped short of its full budget. The code counts its entries down,
  // and at zero asks for a better compile.
  bool isProvisional = false;
  int32_t entriesLeft = kProvisionalEntries;

  std::vector<StopPoint> stops;  // By address.
  std::deque<Scope> scopes;
  std::vector<int16_t> referenceWords;
  std::vector<ValueSource> values;
  std::vector<Value> constants;
  std::vector<RemovedObject> removedObjects;
  std::forward_list<MissCounter> missCounters;
  // These two keep objects and loaders alive only while the code has frames. Otherwise the code
  // dies with the first of them.
  std::vector<Object**> roots;
  std::vector<Loader*> loaders;  // Between them they keep alive all metadata that it refers to.
  // The call sites whose targets it took for constants, each with that target. Both are in `roots`.
  std::vector<std::pair<Object**, Object**>> callSiteTargets;

  std::atomic<bool> entrant = true;
  std::atomic<bool> isBroken = false;  // Not even the frames that it has may go on.
  std::atomic<bool> framesDeoptimized = false;
  // During a full collection.
  bool hasFrames = false;
  bool isDead = false;

  void mention(Loader& loader);
};

// The value in a stopped frame of the code. It must not be a removed object.
Value readValue(const CompiledCode& code, const uint8_t** returnSlot, ValueSource source);

// Enters the code in the map from addresses. Its `start` is a multiple of kCodeAlignment.
constexpr size_t kCodeAlignment = 64;
void registerCode(CompiledCode* code);
// The code that holds an address, which may be any; or null.
const CompiledCode* findCode(uintptr_t address);
// Null if the address is in a stub.
const StopPoint* findStopPoint(const uint8_t* returnAddress);

// For the report of a crash.
inline std::atomic<const Method*> methodBeingCompiled = nullptr;

// Sends future calls, or the loop, to the code.
void activate(CompiledCode* code);
// Sends them back to the interpreter, which will profile for a while and then compile again.
// Frames of the code go on running. Only the first call for a code does anything.
void makeNotEntrant(CompiledCode* code, DeoptReason reason, const Method* method, int bci,
                    const Class* culprit);
// Makes every frame of broken code, on every thread, deoptimise when control comes back to it.
void deoptimizeBrokenFrames(Thread& thread);

// In a full collection, after marking. Code is dead if it has no frames and is not entrant, or
// refers to something dead. The first tells whether there is any.
bool findDeadCode(const Tracer& marked);
void freeDeadCode();

}  // namespace tazza
