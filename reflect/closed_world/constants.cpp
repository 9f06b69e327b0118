#include "reflect/closed_world/constants.h"

#include <algorithm>
#include <set>

#include "vm/core/code/operand_origins.h"

namespace tazza::closed_world {
namespace {

using enum classfile::Bytecode;

// Bounds the work on a chain of values, which may even be a cycle in code that javac did not write.
constexpr int kMostSteps = 1000;

// These say where to look or what to make, not what to look for.
bool isBesideThePoint(std::string_view descriptor) {
  return descriptor == "Ljava/lang/ClassLoader;" ||
         descriptor == "Ljava/lang/reflect/InvocationHandler;";
}

class Analysis {
 public:
  explicit Analysis(const Method* method)
      : pool_(method->holder->pool),
        attribute_(*method->codeAttribute()),
        states_(findOperandOrigins(method, OperandOrigins::kUnknown)) {}

  bool isCallOf(int bci, std::string_view name) const {
    return at(bci).isBetween(invokevirtual, invokestatic) && memberName(bci) == name;
  }

  bool hasConstantArguments(int call) {
    const uint16_t entry = at(call).poolIndex();
    const auto parameters =
        classfile::splitMethodDescriptor(pool_.utf8(pool_.descriptorIndex(entry))).parameters;
    int depth = 0;
    for (auto type = parameters.rbegin(); type != parameters.rend(); ++type) {
      if (!isBesideThePoint(*type) && !isConstant(origin(call, depth))) return false;
      depth += wordsOf(*type);
    }
    return at(call).opcode == invokestatic || ownerName(call) == "sun/misc/Unsafe" ||
           ownerName(call) == "java/lang/invoke/MethodHandles$Lookup" ||
           isConstant(origin(call, depth));
  }

 private:
  DecodedBytecode at(int bci) const { return {attribute_.bytecode, bci}; }
  int origin(int bci, int depth) const {
    return states_[bci] ? states_[bci]->at(depth) : OperandOrigins::kUnknown;
  }
  std::string_view memberName(int bci) const {
    return pool_.utf8(pool_.nameIndex(at(bci).poolIndex()));
  }
  std::string_view ownerName(int bci) const {
    return pool_.className(pool_.first(at(bci).poolIndex()));
  }

  template <typename Predicate>
  std::vector<int> instructionsWhere(Predicate holds) const {
    std::vector<int> found;
    for (int bci = 0; bci < std::ssize(states_); ++bci) {
      if (states_[bci] && holds(at(bci), bci)) found.push_back(bci);
    }
    return found;
  }

  // The loads that may see what `local` holds on arrival at `start`.
  std::set<int> loadsReachedFrom(int start, int local) const {
    std::set<int> loads;
    std::set<int> seen;
    for (std::vector<int> pending = {start}; !pending.empty();) {
      const int bci = pending.back();
      pending.pop_back();
      if (!seen.insert(bci).second) continue;
      for (int index = 0; index < attribute_.handlerCount; ++index) {
        const classfile::ExceptionHandler handler = attribute_.handler(index);
        if (bci >= handler.start && bci < handler.end) pending.push_back(handler.handler);
      }
      if (at(bci).local == local && at(bci).opcode == astore) continue;
      if (at(bci).local == local && at(bci).opcode == aload) loads.insert(bci);
      for (const int next : successorsOf(attribute_.bytecode, bci)) pending.push_back(next);
    }
    return loads;
  }

  bool loadsConstant(int load) {
    const int local = at(load).local;
    const auto loadsAfter = [&](int store) {
      return loadsReachedFrom(store + classfile::instructionLength(attribute_.bytecode, store),
                              local);
    };
    const std::vector<int> stores = instructionsWhere([&](const DecodedBytecode& each, int bci) {
      return each.opcode == astore && each.local == local && loadsAfter(bci).contains(load);
    });
    if (stores.size() != 1 || loadsReachedFrom(0, local).contains(load)) return false;
    const int value = origin(stores.front(), 0);
    // Any other use of an array might change it.
    return isConstant(value) &&
           (at(value).opcode != anewarray || loadsAfter(stores.front()).size() == 1);
  }

  bool makesConstantArray(int creation) {
    const std::vector<int> stores = instructionsWhere([&](const DecodedBytecode& each, int bci) {
      return each.opcode == aastore && origin(bci, 2) == creation;
    });
    return isConstant(origin(creation, 0)) &&
           std::all_of(stores.begin(), stores.end(), [&](int bci) {
             return isConstant(origin(bci, 0)) && isConstant(origin(bci, 1));
           });
  }

  bool isFolded(int call) const {
    return (ownerName(call) == "java/lang/Class" && memberName(call) == "forName") ||
           (ownerName(call) == "java/lang/invoke/MethodType" && memberName(call) == "methodType");
  }

  // Whether the instruction pushes one.
  bool isConstant(int bci) {
    if (bci == OperandOrigins::kUnknown || ++steps_ > kMostSteps) return false;
    switch (at(bci).opcode) {
      case getstatic: return memberName(bci) == "TYPE" && ownerName(bci).starts_with("java/lang/");
      case aload: return loadsConstant(bci);
      case anewarray: return makesConstantArray(bci);
      case invokestatic: return isFolded(bci) && hasConstantArguments(bci);
      default: return at(bci).isBetween(aconst_null, ldc2_w);
    }
  }

  const classfile::ConstantPool& pool_;
  const classfile::CodeAttribute attribute_;
  const std::vector<std::optional<OperandOrigins>> states_;
  int steps_ = 0;
};

}  // namespace

bool callsWithConstants(const Method* method, int bci, const Method* callee) {
  Analysis analysis(method);
  return analysis.isCallOf(bci, callee->name->text()) && analysis.hasConstantArguments(bci);
}

}  // namespace tazza::closed_world
