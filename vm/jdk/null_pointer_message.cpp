// The message of a NullPointerException that an instruction threw (JEP 358): what could not be
// done, and the expression that was null, rebuilt from the instructions that pushed it.
#include <algorithm>

#include "vm/core/code/operand_origins.h"
#include "vm/core/exceptions.h"
#include "vm/core/flags.h"
#include "vm/core/heap/strings.h"
#include "vm/jdk/builtin.h"

namespace tazza::jdk {
namespace {

using classfile::readU2;
using enum classfile::Bytecode;

// A chain of fields and elements is shown this far back.
constexpr int kMostLinks = 5;
// An index does not count as a link, and may nest to any depth. This bounds the native stack that
// an expression takes, and its length.
constexpr int kMostParts = 100;
// The analysis keeps a copy of the operand stack for each instruction. Where those might hold more
// words than this, the message leaves out what was null.
constexpr size_t kMostStackWords = size_t{1} << 24;

// The two commonest classes go without their package.
std::string shortened(std::string name) {
  constexpr std::string_view kPackage = "java.lang.";
  return name.starts_with("java.lang.Object") || name.starts_with("java.lang.String")
             ? name.substr(kPackage.size())
             : name;
}

class NullExplainer {
 public:
  NullExplainer(const Method* method, int bci)
      : method_(method),
        pool_(method->holder->pool),
        code_(*method->codeAttribute()),
        states_(code_.bytecode.size()) {
    if (code_.maxStack * code_.bytecode.size() <= kMostStackWords) {
      states_ = findOperandOrigins(method, bci);
    }
  }

  // Empty if the instruction cannot have thrown the exception itself.
  std::string explain(int bci) {
    const DecodedBytecode instruction(code_.bytecode, bci);
    std::string action = failedAction(instruction);
    if (action.empty()) {
      return action;
    }
    const int depth = wordsPopped(pool_, instruction) - 1;
    const std::string cause = expression(bci, depth, kMostLinks);
    if (cause.empty()) {
      return action;
    }
    const bool isResult = isCall(DecodedBytecode(code_.bytecode, states_[bci]->at(depth)));
    return action + " because " + (isResult ? "the return value of \"" : "\"") + cause +
           "\" is null";
  }

 private:
  static bool isCall(const DecodedBytecode& instruction) {
    return instruction.isBetween(invokevirtual, invokeinterface);
  }

  std::string failedAction(const DecodedBytecode& instruction) const {
    const auto arrayKind = [&](classfile::Bytecode first) {
      constexpr const char* kKinds[] = {"int",    "long",         "float", "double",
                                        "object", "byte/boolean", "char",  "short"};
      return std::string(kKinds[static_cast<int>(instruction.opcode) - static_cast<int>(first)]);
    };
    if (instruction.isBetween(iaload, saload)) {
      return "Cannot load from " + arrayKind(iaload) + " array";
    }
    if (instruction.isBetween(iastore, sastore)) {
      return "Cannot store to " + arrayKind(iastore) + " array";
    }
    switch (instruction.opcode) {
      case arraylength: return "Cannot read the array length";
      case athrow: return "Cannot throw exception";
      case monitorenter: return "Cannot enter synchronized block";
      case monitorexit: return "Cannot exit synchronized block";
      case getfield: return "Cannot read field \"" + memberName(instruction) + "\"";
      case putfield: return "Cannot assign field \"" + memberName(instruction) + "\"";
      case invokevirtual:
      case invokespecial:
      case invokeinterface:
        // A constructor here is that of the exception, which the program made itself.
        return memberName(instruction) == "<init>"
                   ? ""
                   : "Cannot invoke \"" + methodName(instruction) + "\"";
      default: return "";
    }
  }

  // The operand at `depth` of the instruction at `user`, as source code; empty if it is not simple.
  std::string expression(int user, int depth, int links) {
    const int bci =
        links > 0 && states_[user] ? states_[user]->at(depth) : OperandOrigins::kUnknown;
    if (bci == OperandOrigins::kUnknown || ++parts_ > kMostParts) {
      return "";
    }
    const DecodedBytecode origin(code_.bytecode, bci);
    if (origin.isBetween(iconst_m1, iconst_5)) {
      return std::to_string(static_cast<int>(origin.opcode) - static_cast<int>(iconst_0));
    }
    const auto orElse = [](const std::string& part, const char* other) {
      return part.empty() ? other : part;
    };
    switch (origin.opcode) {
      case aconst_null: return "null";
      case bipush: return std::to_string(static_cast<int8_t>(*origin.operands));
      case sipush: return std::to_string(static_cast<int16_t>(readU2(origin.operands)));
      case iload:
      case aload: return localName(origin.local, bci, *states_[user]);
      case iaload:
      case aaload: {
        const std::string array = orElse(expression(bci, 1, links - 1), "<array>");
        return array + "[" + orElse(expression(bci, 0, links), "...") + "]";
      }
      case getstatic: return holderName(origin) + "." + memberName(origin);
      case getfield: {
        const std::string object = expression(bci, 0, links - 1);
        return object + (object.empty() ? "" : ".") + memberName(origin);
      }
      default: return isCall(origin) ? methodName(origin) : "";
    }
  }

  std::string localName(int local, int bci, const OperandOrigins& state) const {
    if (const auto table = code_.attributes.find(pool_, "LocalVariableTable")) {
      constexpr size_t kEntrySize = 10;  // Start, length, name, descriptor and slot.
      for (size_t at = 2; at + kEntrySize <= table->size(); at += kEntrySize) {
        const uint8_t* entry = table->data() + at;
        if (readU2(entry + 8) == local && bci >= readU2(entry) &&
            bci <= readU2(entry) + readU2(entry + 2)) {
          return std::string(pool_.utf8(readU2(entry + 4)));
        }
      }
    }
    // A parameter that has been assigned to no longer holds what the caller passed.
    for (int argument = 0, slot = 0; argument < method_->argumentCount; argument++) {
      if (slot == local && !state.assignedLocals[slot]) {
        const int number = method_->is(kStatic) ? argument + 1 : argument;
        return number == 0 ? "this" : "<parameter" + std::to_string(number) + ">";
      }
      const Kind kind = method_->argumentKind(argument);
      slot += kind == Kind::Long || kind == Kind::Double ? 2 : 1;
    }
    return "<local" + std::to_string(local) + ">";
  }

  std::string memberName(const DecodedBytecode& instruction) const {
    return std::string(pool_.utf8(pool_.nameIndex(instruction.poolIndex())));
  }

  std::string holderName(const DecodedBytecode& instruction) const {
    std::string name(pool_.className(pool_.first(instruction.poolIndex())));
    std::replace(name.begin(), name.end(), '/', '.');
    return name == "java.lang.Object" || name == "java.lang.String" ? shortened(name) : name;
  }

  std::string methodName(const DecodedBytecode& instruction) const {
    const std::string_view descriptor = pool_.utf8(pool_.descriptorIndex(instruction.poolIndex()));
    std::string parameters;
    for (const std::string_view type : classfile::splitMethodDescriptor(descriptor).parameters) {
      parameters += (parameters.empty() ? "" : ", ") + shortened(classfile::sourceTypeName(type));
    }
    return holderName(instruction) + "." + memberName(instruction) + "(" + parameters + ")";
  }

  const Method* method_;
  const classfile::ConstantPool& pool_;
  classfile::CodeAttribute code_;
  std::vector<std::optional<OperandOrigins>> states_;
  int parts_ = 0;
};

Object* extendedMessage(Thread& thread, Object* exception) {
  const std::optional<BacktraceEntry> site = throwSiteOf(exception);
  if (!flags.ShowCodeDetailsInExceptionMessages || !site || site->bci < 0 ||
      !site->method->codeAttribute()) {
    return nullptr;
  }
  const std::string message = NullExplainer(site->method, site->bci).explain(site->bci);
  return message.empty() ? nullptr : newString(thread, message);
}

}  // namespace

TAZZA_EXPORT jobject JVM_GetExtendedNPEMessage(JNIEnv* env, jthrowable exception) {
  return callFromNative<extendedMessage>(env, exception);
}

}  // namespace tazza::jdk
