#include "interpreter/sampling.h"

#include "interpreter/inline_cache.h"
#include "vm/core/code/receiver_samples.h"
#include "vm/core/flags.h"

namespace tazza::interpreter {
namespace {

// Method.invoke, Constructor.newInstance and the accessors of Field all ask who calls them.
bool isReflective(const Instruction& call, const Method* callee) {
  return call.current() == Opcode::CallHandle ||
         (call.current() == Opcode::CallDirect && callee->has(kCallerSensitive) &&
          callee->holder->packageName() == "java/lang/reflect");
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
