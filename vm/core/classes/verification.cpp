#include "vm/core/classes/verification.h"

#include <algorithm>

#include "classfile/verifier/verifier.h"
#include "vm/core/activity.h"
#include "vm/core/classes/errors.h"
#include "vm/core/classes/load_cause.h"
#include "vm/core/classes/lookup.h"
#include "vm/core/classes/resolution.h"
#include "vm/core/engine.h"
#include "vm/core/flags.h"

namespace tazza {
namespace {

using classfile::MemberReference;
using classfile::VerificationError;

bool inheritsFrom(const Class* klass, const Class* ancestor) {
  return !ancestor->isInterface() && klass->isSubtypeOf(ancestor);
}

// Answers the verifier by loading classes as `subject_` would. Access to them is not checked.
class LoadedHierarchy final : public classfile::Hierarchy {
 public:
  LoadedHierarchy(Thread& thread, Class* subject) : thread_(thread), subject_(subject) {}

  std::optional<bool> isInterface(std::string_view name) override {
    const Class* klass = load(name);
    return klass != nullptr ? std::optional(klass->isInterface()) : std::nullopt;
  }

  std::optional<bool> isSubclass(std::string_view name, std::string_view ancestorName) override {
    const Class* ancestor = load(ancestorName);
    const Class* klass = ancestor != nullptr ? load(name) : nullptr;
    return klass != nullptr ? std::optional(inheritsFrom(klass, ancestor)) : std::nullopt;
  }

  std::optional<bool> isProtectedElsewhere(const MemberReference& member) override {
    if (!namesSuperclass(member.owner)) return false;
    const Class* owner = load(member.owner);
    if (owner == nullptr) return std::nullopt;
    if (!inheritsFrom(subject_, owner)) return false;
    const auto isGuarded = [&](const auto* found) {
      return found != nullptr && found->is(kProtected) &&
             found->holder->package != subject_->package;
    };
    const Symbol* name = intern(member.name);
    const Symbol* descriptor = intern(member.descriptor);
    return member.descriptor.starts_with('(') ? isGuarded(lookUpInClasses(owner, name, descriptor))
                                              : isGuarded(lookUpField(owner, name, descriptor));
  }

  bool declaresField(const MemberReference& field) override {
    return subject_->findField(intern(field.name), intern(field.descriptor)) != nullptr;
  }

  bool isDirectSuperinterface(std::string_view name) override {
    return std::any_of(subject_->interfaces.begin(), subject_->interfaces.end(),
                       [&](const Class* interface) { return interface->name->text() == name; });
  }

 private:
  Class* load(std::string_view name) {
    if (name == subject_->name->text()) return subject_;
    const Symbol* symbol = intern(name);
    const LoadRequest request(symbol, LoadCause::Verification, subject_->name);
    return loadClass(thread_, *subject_->loader, symbol);
  }

  bool namesSuperclass(std::string_view name) const {
    const Class* super = subject_->super;
    while (super != nullptr && super->name->text() != name) super = super->super;
    return super != nullptr;
  }

  Thread& thread_;
  Class* subject_;
};

bool needsVerification(const Class* klass) {
  if (klass->isReflectionAccessor || klass->isAssembledByVm) return false;
  return klass->loader->isBoot() ? flags.BytecodeVerificationLocal
                                 : flags.BytecodeVerificationRemote;
}

// A hidden class's own entry has been resolved from the start, and no other can name it.
uint16_t hiddenSelfEntry(const Class* klass) {
  for (uint16_t index = 1; klass->isHidden && index < klass->pool.count; ++index) {
    if (klass->pool.tag(index) == classfile::Tag::Class &&
        resolvedClassOrNull(klass, index) == klass) {
      return index;
    }
  }
  return 0;
}

std::optional<VerificationError> checkTypes(Thread& thread, Class* klass) {
  LoadedHierarchy hierarchy(thread, klass);
  const classfile::ClassToVerify owner{klass->pool, klass->majorVersion, klass->name->text(),
                                       klass->super != nullptr ? klass->super->name->text() : "",
                                       hiddenSelfEntry(klass)};
  for (const Method& method : klass->methods) {
    const auto code = method.codeAttribute();
    if (!code) continue;
    const classfile::MethodToVerify subject{method.name->text(), method.descriptor->text(),
                                            method.is(kStatic), *code};
    if (auto error = classfile::verifyMethod(owner, subject, hierarchy)) return error;
  }
  return std::nullopt;
}

}  // namespace

bool verifyClass(Thread& thread, Class* klass) {
  if (!needsVerification(klass)) return true;
  const ActivityTimer timer(Activity::Verifying);
  if (klass->majorVersion < classfile::kJava6) return engine.verifyByInference(thread, klass);
  const std::optional<VerificationError> error = checkTypes(thread, klass);
  if (!error) return true;
  if (error->kind == VerificationError::Kind::Loading) return false;
  // Tools of Java 6's time rewrote code and left its stack maps stale.
  if (klass->majorVersion == classfile::kJava6 &&
      error->kind != VerificationError::Kind::UnreadableStackMap) {
    if (engine.verifyByInference(thread, klass)) return true;
    // Of the two verifiers' complaints, the first says more.
    if (!isPending(thread, kVerifyError)) return false;
  }
  return fail(thread,
              error->kind == VerificationError::Kind::Verify ? kVerifyError : kClassFormatError,
              {error->message});
}

}  // namespace tazza
