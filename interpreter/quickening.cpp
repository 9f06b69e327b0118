// The resolver finds what a pool entry names. What is checked here is what the instruction itself
// demands of it: the "linking exceptions" of JVMS 6.5.

#include "interpreter/quickening.h"

#include "vm/core/classes/errors.h"
#include "vm/core/classes/final_fields.h"
#include "vm/core/classes/loader.h"
#include "vm/core/classes/resolution.h"
#include "vm/core/classes/selection.h"
#include "vm/core/code/code.h"
#include "vm/core/engine.h"
#include "vm/core/exceptions.h"
#include "vm/core/intrinsics.h"
#include "vm/core/known.h"

namespace tazza::interpreter {
namespace {

class Quickener {
 public:
  Quickener(Thread& thread, const Frame& frame)
      : thread_(thread), method_(frame.method), from_(method_->holder), instruction_(*frame.pc) {}

  bool run() {
    switch (instruction_.current()) {
      case Opcode::LinkConstant: return linkConstant();
      case Opcode::LinkGetField: return linkField(false, false);
      case Opcode::LinkPutField: return linkField(false, true);
      case Opcode::LinkGetStatic: return linkField(true, false);
      case Opcode::LinkPutStatic: return linkField(true, true);
      case Opcode::LinkNew: return linkNew();
      case Opcode::LinkNewArray: return linkNewArray();
      case Opcode::LinkNewMultiArray: return finish(Opcode::NewMultiArray, namedClass());
      case Opcode::LinkCheckCast: return finish(Opcode::CheckCast, namedClass());
      case Opcode::LinkInstanceOf: return finish(Opcode::InstanceOf, namedClass());
      case Opcode::LinkStatic: return linkStatic();
      case Opcode::LinkSpecial: return linkSpecial();
      case Opcode::LinkVirtual: return linkVirtual();
      case Opcode::LinkInterface: return finish(Opcode::CallInterface, namedMethod(false));
      case Opcode::LinkDynamic: return linkDynamic();
      default: return true;  // Another thread was quicker.
    }
  }

 private:
  bool finish(Opcode quick, const void* linked) {
    if (linked == nullptr) {
      return false;
    }
    propose(linked);
    instruction_.quicken(quick);
    return true;
  }

  // Threads may race to link a call site differently. The first to finish decides for all.
  void propose(const void* linked) {
    int32_t unlinked = 0;
    std::atomic_ref(instruction_.x)
        .compare_exchange_strong(unlinked, static_cast<int32_t>(lowAddress(linked)));
  }

  bool fail(std::string_view className, const std::string& message) {
    throwNew(thread_, className, message);
    return false;
  }

  Class* namedClass() { return resolveClass(thread_, from_, instruction_.c); }

  bool linkConstant() {
    const Root* root = resolveConstant(thread_, from_, instruction_.c);
    if (root == nullptr || instruction_.kind == Kind::Reference) {
      return finish(Opcode::LoadRoot, root);
    }
    instruction_.y = lowAddress(root->object->klass()->findField("value"));
    return finish(Opcode::LoadBoxed, root);
  }

  bool linkNew() {
    Class* klass = namedClass();
    if (klass != nullptr && (klass->is(kAbstract) || klass->isInterface())) {
      return fail("java/lang/InstantiationError", klass->javaName());
    }
    return finish(Opcode::New, klass);
  }

  bool linkNewArray() {
    Class* component = namedClass();
    return component != nullptr && finish(Opcode::NewArray, arrayClassOf(thread_, component));
  }

  bool linkField(bool isStatic, bool writes) {
    const Field* field = resolveField(thread_, from_, instruction_.c);
    if (field == nullptr) {
      return false;
    }
    if (field->is(kStatic) != isStatic) {
      return fail(kIncompatibleClassChangeError, std::string("Expected ") + staticness(isStatic) +
                                                     " field " + qualifiedName(*field));
    }
    if (writes && field->is(kFinal) && !mayWriteFinal(*field)) {
      return false;
    }
    instruction_.x = static_cast<int32_t>(field->offset);
    instruction_.y = lowAddress(field);
    instruction_.quicken(isStatic ? staticAccess(*field, writes) : instanceAccess(*field, writes));
    return true;
  }

  static const char* staticness(bool isStatic) { return isStatic ? "static" : "non-static"; }

  static std::string qualifiedName(const Field& field) {
    return field.holder->javaName() + "." + std::string(field.name->text());
  }

  bool mayWriteFinal(const Field& field) {
    const std::string_view initializer = initializerNameOf(field);
    const bool foreign = field.holder != from_;
    if (!foreign &&
        (from_->majorVersion < kStrictFinalFieldsVersion || method_->name->text() == initializer)) {
      return true;
    }
    const std::string culprit =
        foreign ? "class (" + from_->javaName() + ") than the field's declaring class"
                : "method (" + std::string(method_->name->text()) +
                      ") than the initializer method " + std::string(initializer) + " ";
    return fail(kIllegalAccessError, std::string("Update to ") + staticness(field.is(kStatic)) +
                                         " final field " + qualifiedName(field) +
                                         " attempted from a different " + culprit);
  }

  static Opcode staticAccess(const Field& field, bool writes) {
    if (writes) {
      return Opcode::PutStatic;
    }
    if (field.type == BasicType::Reference) {
      return Opcode::GetStaticReference;
    }
    return sizeShift(field.type) == 2 ? Opcode::GetStaticWord : Opcode::GetStatic;
  }

  // On x86-64 only a volatile write needs more than a plain access.
  static Opcode instanceAccess(const Field& field, bool writes) {
    if (writes && field.is(kVolatile)) {
      return Opcode::PutField;
    }
    if (field.type == BasicType::Reference) {
      return writes ? Opcode::PutFieldReference : Opcode::GetFieldReference;
    }
    switch (sizeShift(field.type)) {
      case 0: return writes ? Opcode::PutField : Opcode::GetFieldByte;
      case 1: return writes ? Opcode::PutField : Opcode::GetField;
      case 2: return writes ? Opcode::PutFieldWord : Opcode::GetFieldWord;
      default: return writes ? Opcode::PutFieldWide : Opcode::GetFieldWide;
    }
  }

  Method* namedMethod(bool isStatic) {
    Method* method = resolveMethod(thread_, from_, instruction_.c);
    if (method != nullptr && method->is(kStatic) != isStatic) {
      const bool isInterfaceCall = instruction_.current() == Opcode::LinkInterface;
      const bool isSpecial = instruction_.current() == Opcode::LinkSpecial;
      const char* expected = isStatic ? "Expected static method '"
                             : isInterfaceCall || isSpecial
                                 ? "Expected instance not static method '"
                                 : "Expecting non-static method '";
      fail(kIncompatibleClassChangeError, expected + method->sourceName() + "'");
      return nullptr;
    }
    return method;
  }

  bool linkStatic() {
    const Method* method = namedMethod(true);
    if (method != nullptr && isLinker(method->intrinsic)) {
      return finish(Opcode::CallLinker, method);
    }
    return finish(Opcode::CallStaticEarly, method);
  }

  bool linkSpecial() {
    Method* resolved = namedMethod(false);
    if (resolved == nullptr) {
      return false;
    }
    Class* named = resolvedClassOrNull(from_, from_->pool.first(instruction_.c));
    Method* target = selectSpecial(thread_, from_, named, resolved);
    return finish(Opcode::CallDirect, target);
  }

  bool linkVirtual() {
    const Method* method = namedMethod(false);
    if (method == nullptr) {
      return false;
    }
    if (isLinker(method->intrinsic)) {
      return finish(Opcode::CallLinker, method);
    }
    if (isSignaturePolymorphic(method)) {
      return finish(Opcode::CallHandle, engine.linkHandleCall(thread_, from_, instruction_.c));
    }
    return finish(method->isStaticallyBound() ? Opcode::CallDirect : Opcode::CallVirtual, method);
  }

  // A site whose linkage failed keeps failing in the same way (JVMS 5.4.3). Its LinkedCall has no
  // target, and the error in place of an appendix.
  bool linkDynamic() {
    if (instruction_.x == 0) {
      const LinkedCall* call = engine.linkCallSite(thread_, from_, instruction_.c);
      if (call == nullptr) {
        if (!thread_.exception->klass()->isSubtypeOf(known::LinkageError)) {
          return false;
        }
        call = from_->loader->arena.make<LinkedCall>(
            nullptr, newRoot(*from_->loader, thread_.takeException()));
      }
      propose(call);
    }
    const auto* outcome = instruction_.linked<LinkedCall>();
    if (outcome->target == nullptr) {
      thread_.exception = outcome->appendix->object;
      return false;
    }
    instruction_.quicken(Opcode::CallDynamic);
    return true;
  }

  Thread& thread_;
  const Method* method_;
  Class* from_;
  Instruction& instruction_;
};

}  // namespace

bool quicken(Thread& thread, const Frame& frame) {
  const HandleScope scope(thread);
  return Quickener(thread, frame).run();
}

}  // namespace tazza::interpreter
