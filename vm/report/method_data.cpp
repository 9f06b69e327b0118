#include "vm/report/method_data.h"

#include <fmt/core.h>

#include <algorithm>

#include "vm/core/classes/loader.h"
#include "vm/core/code/profile.h"
#include "vm/core/engine.h"
#include "vm/report/bytecode_text.h"
#include "vm/report/printable.h"
#include "vm/report/wording.h"

namespace tazza::report {
namespace {

class ProfilePrinter {
 public:
  void printMethod(Code& code) {
    const Method& method = *code.method;
    line(0, fmt::format("{}{}: {} interpreted", nameOf(method),
                        printable(method.descriptor->text()), counted(code.calls, "call")));
    printProfile(code, *code.profile, 1);
  }

  std::string text;

 private:
  void line(size_t depth, std::string_view words) {
    text.append(2 * depth, ' ').append(words).append("\n");
  }

  // Branches are counted for the method as a whole, so a caller's profile has only calls.
  void printProfile(Code& code, Profile& profile, size_t depth) {
    for (uint32_t index = 0; index < code.length; ++index) {
      Instruction& instruction = code.at(index);
      const auto head = [&](std::string_view counts) {
        const int bci = code.bcis[index];
        line(depth, fmt::format("@ {} ({}) {}: {}", bci, sourceLineOf({code.method, bci}),
                                instructionText(*code.method, bci), counts));
      };
      if (instruction.isCall()) {
        printCall(instruction, profile.site(instruction.y), depth, head);
      } else if (instruction.info().flow == Flow::Branch && profile.depth == 0) {
        const BranchCounts counts = instruction.counts();
        head(fmt::format("taken {}, not taken {}", counts.taken, counts.notTaken));
      }
    }
  }

  template <typename Head>
  void printCall(const Instruction& call, const CallSite& site, size_t depth, Head head) {
    const Opcode opcode = call.current();
    if (opcode != Opcode::CallVirtual && opcode != Opcode::CallInterface) {
      if (site.first.count > 0) {
        const bool isLinked = opcode == Opcode::CallDynamic || opcode == Opcode::CallHandle;
        head(counted(site.first.count, "call"));
        printContext(site.first,
                     isLinked ? call.linked<LinkedCall>()->target : call.linked<Method>(),
                     depth + 1);
      }
      return;
    }
    if (site.state() == CacheState::Empty) {
      return;
    }
    head(std::string(nameOf(site.state())) + (site.guardFailed != 0 ? ", a guard has failed" : ""));
    const auto printReceiver = [&](const Receiver& receiver) {
      if (receiver.klass() != nullptr) {
        line(depth + 1, fmt::format("{} x {} -> {}", receiver.count, nameOf(receiver.klass()),
                                    nameOf(*receiver.target())));
        printContext(receiver, receiver.target(), depth + 2);
      }
    };
    printReceiver(site.first);
    std::ranges::for_each(site.otherReceivers(), printReceiver);
    if (site.missed > 0) {
      line(depth + 1, fmt::format("{} x other classes", uint32_t{site.missed}));
    }
  }

  void printContext(const Receiver& receiver, const Method* callee, size_t depth) {
    if (auto* context = fromLowAddress<Profile>(receiver.context)) {
      line(depth, nameOf(*callee) + ", for this caller alone:");
      printProfile(*callee->code, *context, depth + 1);
    }
  }
};

}  // namespace

std::string methodData(bool (*isWanted)(const Method& method)) {
  std::vector<const Class*> classes;
  forEachLoader([&](const Loader& loader) {
    for (const Class* klass = loader.definedClasses; klass != nullptr;
         klass = klass->nextInLoader) {
      classes.push_back(klass);
    }
  });
  std::ranges::stable_sort(classes, {}, [](const Class* klass) { return klass->name->text(); });
  ProfilePrinter printer;
  for (const Class* klass : classes) {
    for (const Method& method : klass->methods) {
      if (Code* code = method.code; code != nullptr && code->calls > 0 && isWanted(method)) {
        printer.printMethod(*code);
      }
    }
  }
  return printer.text;
}

}  // namespace tazza::report
