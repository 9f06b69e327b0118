#include "interpreter/sampling.h"

#include "vm/core/code/receiver_samples.h"
#include "vm/core/flags.h"

namespace tazza::interpreter {
namespace {

// How many calls above a polymorphic site a method may be and still get a profile for each caller.
constexpr uint8_t kMaxDistanceToPolymorphism = 4;
constexpr uint32_t kMaxContextDepth = 8;
// A method's own hot calls wait this long for a context; those inside a context get one at once.
constexpr uint32_t kCallsBeforeContext = 4 * kCallsPerContextCheck;
// The calls that are interpreted to fill a new context, even if the callee is compiled.
constexpr uint32_t kSampleSize = 6 * kCallsPerContextCheck;

// Method.invoke, Constructor.newInstance and the accessors of Field all ask who calls them.
bool isReflective(const Instruction& call, const Method* callee) {
  return call.current() == Opcode::CallHandle ||
         (call.current() == Opcode::CallDirect && callee->has(kCallerSensitive) &&
          callee->holder->packageName() == "java/lang/reflect");
}

void considerContext(const Frame& frame, Receiver& receiver, Method* callee) {
  const Code* code = callee->code.load(std::memory_order_acquire);
  if (!flags.UseCallerProfiles || !flags.UseCompiler || receiver.context != 0 || code == nullptr ||
      code->distanceToPolymorphism == 0 || code->bytecodeSize > flags.FreqInlineSize ||
      callee == frame.method) {
    return;
  }
  // Being worth a context spreads from the callee to its caller.
  uint8_t& distance = frame.method->code.load()->distanceToPolymorphism;
  if (code->distanceToPolymorphism < kMaxDistanceToPolymorphism &&
      (distance == 0 || distance > code->distanceToPolymorphism)) {
    distance = code->distanceToPolymorphism + 1;
  }
  const uint32_t depth = frame.profile->depth;
  if (depth >= kMaxContextDepth || (depth == 0 && receiver.count < kCallsBeforeContext)) {
    return;
  }
  if (Profile* context = newContext(*frame.profile, receiver, *code)) {
    context->sampleUntil = receiver.count + kSampleSize;
    std::atomic_ref(receiver.context).store(lowAddress(context), std::memory_order_release);
  }
}

}  // namespace

void sampleCall(const Frame& frame, Receiver& receiver, Method* callee) {
  CallSite& site = frame.profile->site(frame.pc->y);
  if (flags.UseCompiler && flags.UseCallerProfiles && site.missed == 0 &&
      isReflective(*frame.pc, callee)) {
    Object* object = frame.registers[frame.pc->b].asObject();
    Code& code = *frame.method->code.load();
    // Each caller may still have an object of its own.
    if (sampleReceiver(site, object)) {
      code.distanceToPolymorphism = 1;
    }
    // The method's own compile serves all of them.
    if (frame.profile != code.profile) {
      sampleReceiver(code.profile->site(frame.pc->y), object);
    }
    // An uneven step, so that a program that goes round a table is not always met at one place.
    receiver.count += receiver.count / kCallsPerContextCheck % 2;
  }
  considerContext(frame, receiver, callee);
}

}  // namespace tazza::interpreter
